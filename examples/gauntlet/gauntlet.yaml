# The Drowned Keep: from the camp fire, past the garrison and the cellar, to the Tide Queen.
#   grue run examples/gauntlet/gauntlet.yaml --watch     a pilgrim fights through it
#   grue test examples/gauntlet/gauntlet.yaml            meets each enemy alone
grue: 1
include: [cast/garrison.yaml, cast/vermin.yaml, cast/bosses.yaml, cast/people.yaml]
duration: 4min

factions:
  drowned: {hostile: [pilgrims]}
  pilgrims: {hostile: [drowned]}
  traders: {}

level:
  legend:
    ^: {height: 2m}
    "~": {pit: true}
  grid: |
    ######################################
    #.......#.........#.......^^#........#
    #.................#.......^^#........#
    #.......#.........#..................#
    #.......#.........#.........#........#
    #.......#.........#.........#........#
    #.......#...................#........#
    #.......#.........#..~~~~...#........#
    ###################################.##
    #...............#.........#..........#
    #...............#.........#..........#
    #~........................#..........#
    #~~.............#.........#..........#
    #~~.............#.........#..........#
    #~~.............#.........#...###....#
    #~..............#.........#...#......#
    #...............#....................#
    #...............#.........#..........#
    ######################################

regions:
  camp_fire: {area: {from: [1, 1], to: [3, 3]}}
  cellar: {area: {from: [27, 9], to: [37, 18]}}
  summoning_stone: {area: {from: [16, 11], to: [17, 12]}}
  shallows: {area: {from: [1, 9], to: [6, 18]}}

groups:
  gate: {attackers: 1}

actors:
  hero: {creature: pilgrim, at: [4.5, 4.5], player: true}
  oswin: {creature: pedlar, at: [2.5, 6.5], facing: -45deg}
  maren: {creature: dame_maren, at: [6.5, 6.5], facing: -135deg, brain: friendly, faction: traders}
  sword: {creature: swordsman, at: [14.5, 4.5], facing: -150deg, group: gate}
  axe: {creature: axeman, at: [16.5, 6.5], facing: 90deg, group: gate}
  bomb: {creature: bomber, at: [26.5, 5.5], facing: 180deg}
  bow: {creature: crossbowman, at: [26.5, 2.5], facing: 150deg}
  spear: {creature: spearman, at: [34.5, 1.5], facing: 140deg}
  wall: {creature: shieldbearer, at: [35.5, 6.5], facing: -140deg}
  rat: {creature: bilge_rat, at: [33.5, 12.5], facing: -60deg}
  pale_rat: {creature: plague_rat, at: [28.5, 16.5], facing: 0deg}
  crab: {creature: pearl_crab, at: [31.5, 10.5], facing: 0deg}
  sexton: {creature: sexton, at: [20.5, 13.5], facing: 30deg}
  queen: {creature: tide_queen, at: [6.5, 13.5], facing: -10deg}

script:
  - {enters: camp_fire, once: false, do: rest()}
  - {enters: summoning_stone, do: 'summon(dame_maren, brain=companion)'}
  - actor: hero
    breaks: nothing
    do: |
      move_to([10.5, 2.5]); duel(sword); duel(axe)
      duel(bomb); duel(spear); duel(wall)
      duel(rat); duel(pale_rat); duel(sexton)
      duel(queen); bark(victory)

cases:
  the_whole_keep:
    expect:
      - see: {actor: hero, event: bark, line: victory}
      - never: {event: [loop, error]}

  sword_and_shield:
    duration: 60s
    actors: {hero: {at: [12.5, 3.5]}, axe: null}
    script: [{at: 1s, every: 4s, actor: hero, do: 'use(cut, aim=sword, anyway=true)', breaks: nothing}]
    expect:
      - see: {actor: hero, event: hit, action: slash}
      - see: {actor: sword, event: blocked}

  axe_answers_a_call_and_waits_his_turn:
    duration: 40s
    actors: {hero: {at: [12.5, 3.5]}}
    script: []
    expect:
      - see: {actor: axe, event: told, by: sword}
      - see: {actor: hero, event: hit, action: chop}
      - {is: not (sword.doing(melee) and axe.doing(melee)), between: [0s, 40s]}

  firebomb_from_afar_and_a_knife_up_close:
    duration: 20s
    actors: {hero: {at: [20.5, 5.5]}, bow: null}
    script: [{at: 10s, actor: hero, do: 'follow(bomb, within=1.2m, pace=run)', breaks: nothing}]
    expect:
      - {see: {actor: hero, event: hit, action: firebomb}, between: [0s, 10s]}
      - {never: {actor: bomb, event: equip}, between: [0s, 10s]}
      - see: {actor: hero, event: hit, action: stab}

  the_crossbow_keeps_his_perch:
    duration: 20s
    actors: {hero: {at: [20.5, 4.5]}, bomb: null}
    script: [{at: 5s, do: 'damage(bow, 10, by=hero)'}]
    expect:
      - see: {actor: hero, event: hit, action: quarrel}
      - {is: bow.from_home == 0m, between: [0s, 20s]}

  the_spear_keeps_his_distance:
    duration: 30s
    actors: {hero: {at: [31.5, 4.5]}, wall: null}
    script: []
    expect:
      - see: {actor: hero, event: hit, action: thrust}
      - {is: 'distance_between(spear, hero) > 2m', between: [0s, 30s]}

  the_great_shield_throws_blows_back:
    duration: 30s
    actors: {hero: {at: [33.5, 5]}, spear: null}
    script: [{at: 1s, every: 3s, actor: hero, do: 'use(cut, aim=wall, anyway=true)', breaks: nothing}]
    expect:
      - see: {actor: hero, event: bounced}
      - see: {actor: hero, event: hit, action: bash}

  one_rat_poisons:
    duration: 15s
    actors: {hero: {at: [34.5, 10.5]}, pale_rat: null}
    script: []
    expect:
      - {see: {actor: hero, event: effect, effect: poison}, between: [2s, 15s]}
      - never: {event: effect, effect: toxic}
  the_other_is_toxic:
    duration: 15s
    actors: {hero: {at: [30.5, 16.5]}, rat: null}
    script: []
    expect:
      - {see: {actor: hero, event: effect, effect: toxic}, between: [2s, 15s]}
      - never: {event: effect, effect: poison}

  the_crab_escapes:
    duration: 15s
    actors: {hero: {at: [35.5, 9.5]}, rat: null, pale_rat: null}
    script: []
    expect:
      - see: {actor: crab, event: despawn}
      - never: {actor: crab, event: [use, die]}

  the_pedlar_bears_two_blows_and_forgives:
    duration: 20s
    actors: {hero: {at: [3.5, 5.5]}}
    script:
      - {at: 1s, do: &blow 'damage(oswin, 5, by=hero)'}
      - {at: 3s, do: *blow}
      - {at: 5s, do: *blow}
      - {at: 12s, do: 'report(oswin, forgiven)'}
    expect:
      - {see: {actor: oswin, event: bark, line: mind_yourself}, count: 2}
      - {never: {actor: oswin, event: use}, between: [0s, 4.9s]}
      - see: {actor: hero, event: hit, by: oswin}
      - {never: {actor: oswin, event: use}, between: [12.1s, 20s]}

  a_rest_brings_back_all_but_the_sexton:
    duration: 10s
    script:
      - {at: 1s, do: 'kill(sexton, by=hero); kill(sword, by=hero); damage(axe, 30); teleport(axe, to=[10.5, 6.5])'}
      - {at: 2s, actor: hero, do: 'move_to([2.5, 2.5])'}
      - {enters: camp_fire, do: rest()}
    expect:
      - {at: 2s, is: not sword.alive and not sexton.present}
      - is: sword.alive and sword.state == idle and axe.health == 100% and axe.from_home == 0m
      - {never: {actor: sexton, event: spawn}, between: [1s, 10s]}

  the_cellar_unloads_and_keeps_its_dead:
    duration: 10s
    script:
      - {at: 1s, do: kill(rat)}
      - {at: 2s, do: unload(cellar)}
      - {at: 5s, do: load(cellar)}
    expect:
      - {at: 4s, is: not pale_rat.present}
      - is: pale_rat.present and pale_rat.alive and rat.present and not rat.alive

  the_sexton_punishes_a_drink:
    duration: 5s
    actors: {hero: {at: [25.5, 16.5]}}
    script: [{at: 0.2s, actor: hero, do: use(draught), breaks: nothing}]
    expect: [{see: {actor: sexton, event: use, action: lunge}, between: [0.2s, 0.4s]}]

  the_queen_has_two_phases:
    duration: 2min
    actors: {hero: {at: [10.5, 13.5]}}
    script: [{at: 60s, do: 'damage(queen, 700, by=hero)'}]
    expect:
      - see: {actor: queen, event: choose, option: sweep}
      - {never: {actor: queen, event: use, action: [rise, wave]}, between: [0s, 59.9s]}
      - {see: {actor: queen, event: use, action: rise}, count: 1}
      - see: {actor: hero, event: hit, action: wave}

  dame_maren_is_summoned_against_her:
    duration: 30s
    actors: {hero: {at: [18.5, 11.5]}, sexton: null}
    script:
      - {enters: summoning_stone, do: 'summon(dame_maren, brain=companion)'}
      - {actor: hero, do: 'move_to([12.5, 11.5])', breaks: nothing}
    expect:
      - see: {actor: queen, event: hit, by: dame_maren#1}
      - never: {actor: maren, event: state}

  or_invades:
    duration: 30s
    actors: {maren: {at: [34.5, 16.5], brain: invader, faction: drowned, quarry: hero}}
    script: []
    expect: [{see: {actor: hero, event: hit, by: maren}}]
