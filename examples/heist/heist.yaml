# The Counting House. Wren steals the guild's seal from under four pairs of eyes and one nose.
#   grue run examples/heist/heist.yaml --watch     plays the heist
#   grue test examples/heist/heist.yaml            tries each trick by itself
grue: 1
duration: 62s

factions:
  guild: {hostile: [thieves]}
  thieves: {hostile: [guild]}

effects:
  gassed: {lasts: 40s, disables: true}

actions:
  cudgel: {range: 1.6m, windup: 0.5s, recover: 0.7s, damage: 15}
  bite: {range: 1.4m, windup: 0.3s, recover: 0.9s, damage: 8}
  crossbow: {range: 14m, windup: 1s, recover: 1.5s, damage: 20, projectile: 25m/s}
  pebble: {aim: point, range: 14m, windup: 0.4s, projectile: 12m/s, noise: 9m, sound: clatter}
  smoke_pot: {aim: point, range: 8m, windup: 0.2s, projectile: 12m/s, cloud: {radius: 2.5m, lasts: 9s, opaque: true}}
  poppy_flask: {aim: point, range: 8m, windup: 0.3s, projectile: 12m/s, cloud: {radius: 1.5m, lasts: 1s, applies: gassed}}

creatures:
  watchman:
    brain: guard
    faction: guild
    speed: {walk: 1.3, run: 3.6}
    opens_doors: true
    sight:
      cones:
        near: {arc: 70deg, range: 6m, notice: 0.5s}
        far: {arc: 40deg, range: 14m, notice: 1.5s}
        side: {arc: 170deg, range: 6m, notice: 1.5s, glimpse: true}
    reaction: 0.3s
    memory: {certain: 1.5s, search: 5s}
    alarm_range: 14m
    battle: approach(within=1.3m); use(cudgel)
    out_of_reach: approach(within=10m); use(crossbow)
  warden: {extends: watchman, alarm_range: 0m, battle: guard_capture}
  mastiff:
    brain: guard
    faction: guild
    height: 0.8m
    speed: {walk: 2.2, run: 4.4}
    sight: {cones: {ahead: {arc: 100deg, range: 5m, notice: 0.7s}}, dark: 40%}
    smell: 1.5m
    memory: {search: 1s}
    investigates: [footsteps] # it has heard pebbles before
    battle: approach(within=1.1m); use(bite)
  burglar:
    faction: thieves
    speed: {walk: 3, run: 5.5}
    opens_doors: true
    scent: 45s

level:
  light: 10%
  legend:
    D: {door: true}
    c: {cover: 1.1m} # hedges and plinths
    h: {hiding: true}
    T: {height: 3m} # the walnut tree
    ",": {loudness: 2} # gravel
    ":": {loudness: 1.5} # marble
    "=": {loudness: 0.3} # carpet
  grid: |
    ######################################
    #..............#..........#..........#
    #.h.....T......#..........#..........#
    #..............#..........#..........#
    #....cccc......#..........#..........#
    #..............#####D######..........#
    #..............#::::::::::######D#####
    ,,,,,,,,,,,,,,,D:::::::::::::::::::::#
    #..............#::::::cc::::cc:::::::#
    #..............#=====================#
    #....cccccc....#####D#############D###
    #..............#.......#.............#
    #..............#.......#...cc........#
    #h.............D.......D.......h.....#
    #..............#.......#.............#
    ######################################

lamps:
  porch: {at: [12.5, 9.5], radius: 8m}
  sconce: {at: [21.5, 9.5], radius: 8m}
  chandelier: {at: [33.5, 7.5], radius: 7m}
  candle: {at: [31.5, 2.5], radius: 6m}
  hearth: {at: [17.5, 1.5], radius: 5m}

marks:
  bell: {kind: alarm, at: [18.5, 6.5]}
  seal: {kind: loot, at: [35.5, 1.5]}
  walnut: {kind: perch, at: [8.5, 2.5]}

routes:
  hall:
    mode: back_and_forth
    points: [{at: [17.5, 7.5], wait: 3s, facing: 180deg}, {at: [35.5, 7.5], wait: 2s, facing: 90deg}]
  garden: [{at: [3.5, 1.5], wait: 24s, facing: 0deg}, [2.5, 6.5], [3.5, 12.5], [12.5, 12.5], [12.5, 2.5], [11.5, 1.5]]

actors:
  porter: {creature: watchman, at: [13.5, 6.5], facing: 150deg}
  hobb: {creature: watchman, at: [35.5, 7.5], facing: 90deg, route: hall}
  sleeper: {creature: watchman, at: [18.5, 2.5], asleep: true}
  keeper: {creature: warden, at: [31.5, 2.5], facing: -90deg}
  mutt: {creature: mastiff, at: [3.5, 1.5], route: garden}
  wren: {creature: burglar, at: [2.5, 11.5], player: true, stance: stealth}

goals:
  break_in:
    steps: |
      move_to([9.5, 11.5])
      use(pebble, aim=[13.5, 1.5]); wait(1.5s)
      move_to([20.5, 11.5])
  cross_the_hall:
    steps: |
      until(hobb.position.x < 19)
      move_to([21.5, 9.5]); lamp(sconce, false)
      move_to([31.5, 9.5]); move_to([32.5, 5.5])
  take_the_seal:
    steps: |
      use(poppy_flask, aim=[31.5, 2.5]); wait(1.5s)
      move_to(seal, within=0.8m); take(seal); bark(got_it)
  get_away:
    steps: |
      stance(normal); move_to([32.5, 5.5])
      until(hobb.position.x > 27)
      move_to([33.5, 8.5]); until(hobb.state == alerted, timeout=4s); wait(2s)
      move_to([34.5, 9.5]); use(smoke_pot, aim=[33.5, 8.5])
      stance(stealth); move_to([31.5, 13.5]); wait(3s)
      stance(normal); move_to([9.5, 2.5], pace=run); warp(walnut)
      until(mutt.distance < 4m); wait(8s); bark(over_the_wall)

script:
  - {actor: wren, breaks: nothing, do: break_in(); cross_the_hall(); take_the_seal(); get_away()}
  - {on: {event: bark, line: over_the_wall}, do: remove(wren)}

cases:
  the_heist:
    expect:
      - see: {actor: porter, event: hear, sound: clatter}
      - see: {actor: keeper, event: effect, effect: gassed}
      - {see: {actor: hobb, event: alarm}, count: 1}
      - see: {actor: sleeper, event: state, from: unconscious, to: alerted}
      - see: {actor: mutt, event: smell}
      - see: {actor: wren, event: bark, line: over_the_wall}
      - never: {actor: wren, event: hit}

  # The rest put Wren somewhere and try one thing, most of them both ways.
  seen_under_the_porch_lamp:
    duration: 5s
    actors: {wren: {at: [9.5, 8.5], stance: normal}}
    script: []
    expect: [{see: {actor: porter, event: spot}, between: [0s, 1s]}]
  unseen_for_longer_with_it_out:
    duration: 5s
    actors: {wren: {at: [9.5, 8.5], stance: normal}}
    script: [{actor: wren, do: 'lamp(porch, false)'}]
    expect: [{never: {actor: porter, event: spot}, between: [0s, 2.5s]}]

  standing_behind_a_hedge:
    duration: 10s
    level: {light: 100%}
    actors: {wren: {at: [7.5, 11.4], stance: normal}, porter: {at: [7.5, 6.5], facing: 90deg}}
    script: []
    expect: [{see: {actor: porter, event: spot}}]
  crouching_behind_it:
    duration: 10s
    level: {light: 100%}
    actors: {wren: {at: [7.5, 11.4]}, porter: {at: [7.5, 5.5], facing: 90deg}}
    script: []
    expect: [{never: {actor: porter, event: [glimpse, spot]}}]

  marble_is_loud:
    duration: 2s
    actors: {wren: {at: [24.5, 7.5], stance: normal}, hobb: {at: [33.5, 7.5], facing: 0deg, route: null}}
    script: [{actor: wren, do: 'move_to([27.5, 7.5])'}]
    expect: [{see: {actor: hobb, event: hear, sound: footsteps}}]
  carpet_is_soft:
    duration: 2s
    actors: {wren: {at: [24.5, 9.5], stance: normal}, hobb: {at: [33.5, 7.5], facing: 0deg, route: null}}
    script: [{actor: wren, do: 'move_to([30.5, 9.5])'}]
    expect: [{never: {actor: hobb, event: hear}}]

  a_shut_door_muffles:
    duration: 4s
    script:
      - {at: 1s, do: &thud 'sound(at=[32.5, 7.5], radius=6m)'}
      - {at: 2s, do: 'door(at=[32.5, 6.5], open=true)'}
      - {at: 3s, do: *thud}
    expect:
      - {never: {actor: keeper, event: hear}, between: [0s, 2.9s]}
      - see: {actor: keeper, event: hear}

  a_pebble_turns_the_porter_but_not_the_dog:
    duration: 10s
    script: [{actor: wren, do: 'use(pebble, aim=[9.5, 1.5])'}]
    expect:
      - {at: 4s, actor: porter, is: self.state == confused and self.facing < -90deg}
      - never: {actor: mutt, event: state}
      - {actor: porter, is: self.state == normal and self.facing == 150deg}

  the_patrol_comes_and_goes:
    duration: 36s
    script: []
    expect:
      - {at: 17s, actor: hobb, is: self.position.x < 18 and abs(self.facing) == 180deg}
      - {at: 34s, actor: hobb, is: self.position.x > 35 and self.facing == 90deg}

  tiptoeing_past_the_sleeper:
    duration: 5s
    actors: {wren: {at: [23.5, 3.5]}}
    script: [{actor: wren, do: 'move_to([17.5, 3.5])'}]
    expect: [{actor: sleeper, is: self.state == unconscious, between: [0s, 5s]}]
  stamping_past_him:
    duration: 5s
    actors: {wren: {at: [23.5, 3.5], stance: normal}}
    script: [{actor: wren, do: 'move_to([17.5, 3.5])'}]
    expect: [{see: {actor: sleeper, event: state, from: unconscious}}]

  without_gas_the_keeper_arrests_her:
    duration: 10s
    actors: {wren: {at: [31.5, 1.2]}}
    script: []
    expect: [{see: {actor: keeper, event: capture, who: wren}, count: 1}]
  gas_wears_off:
    duration: 45s
    actors: {wren: {at: [32.5, 5.5]}}
    script: [{actor: wren, do: 'use(poppy_flask, aim=[31.5, 2.5])'}]
    expect:
      - {actor: keeper, is: self.state == unconscious, between: [1s, 40s]}
      - see: {actor: keeper, event: state, from: unconscious}

  the_patrol_wakes_a_gassed_porter:
    duration: 25s
    actors: {porter: {at: [18.5, 8.5]}}
    script: [{do: 'cloud(at=porter, radius=1m, lasts=1s, applies=gassed)'}]
    expect: [{see: {actor: hobb, event: rouse, who: porter}}]

  smoke_breaks_his_sight:
    duration: 6s
    actors: {wren: {at: [9.5, 8.5], stance: normal}, porter: {alarm_range: 0m}}
    script: [{on: {actor: porter, event: spot}, actor: wren, do: 'use(smoke_pot, aim=[10.5, 8.5])', breaks: nothing}]
    expect: [{see: {actor: porter, event: lose}, between: [2s, 3.5s]}]

  up_the_tree_the_dog_waits_and_the_porter_shoots:
    duration: 20s
    level: {light: 100%}
    actors: {wren: {at: [8.5, 2.5], stance: normal}, mutt: {at: [5.5, 2.5], route: null}, porter: {facing: -140deg, alarm_range: 0m}}
    script: []
    expect:
      - see: {actor: wren, event: hit, action: crossbow}
      - never: {actor: mutt, event: use}
      - {at: 8s, actor: mutt, is: self.state == alerted and wren.distance < 3.5m}
