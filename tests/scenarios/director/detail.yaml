# Level of detail: a truce, slow thinking and sleep, by distance from the player.
grue: 1
duration: 12s
factions: {reds: {hostile: [blues]}, blues: {hostile: [reds]}}
actions:
  jab: {range: 2m, windup: 0.2s, recover: 0.3s, damage: 1}
variables: {thoughts: 0}
goals:
  brawl: {steps: approach(within=1.5m); use(jab)}
brains:
  fidget: {states: {busy: {goal: "add(thoughts, 1); face(self)"}}}
  clock: {states: {ticking: {goal: wait(1.3s); emote(tick)}}}
  pacer: {states: {out: {goal: "move_to([50.5, 19.5]); emote(there); wait()"}}}
creatures:
  red:
    brain: guard
    battle: brawl
    faction: reds
    sight: {cones: {all: {arc: 360deg, range: 8m, notice: 0s}}}
  blue: {extends: red, faction: blues}
  thing: {speed: {walk: 2}}
level: {size: [200, 20]}
detail: {near: 20m, far: 40m, asleep: 80m, every: 1s, stirred: 3s}
actors:
  hero: {creature: thing, at: [0.5, 0.5], player: true}

cases:
  no_fights_until_a_player_comes:
    actors: &pair
      ruby: {creature: red, at: [30.5, 5.5]}
      sky: {creature: blue, at: [33.5, 5.5]}
    script:
      - {at: 3s, do: "teleport(hero, to=[25.5, 0.5])"}
      - {at: 6s, do: "teleport(hero, to=[0.5, 0.5])"}
      - {at: 9s, do: "teleport(hero, to=[25.5, 0.5])"}
    expect:
      - {never: {event: use}, between: [0s, 3s]}
      - {see: {event: hit}, between: [3s, 6s]}
      - {never: {event: use}, between: [7.1s, 9s]}
      - {at: 8s, is: not ruby.target and not sky.target}
      - {see: {event: hit}, between: [9s, 12s]}

  off_unless_turned_on:
    detail: null
    actors: *pair
    expect: [{see: {event: hit}, between: [0s, 3s]}]

  or_when_turned_off:
    detail: {enabled: false}
    actors: *pair
    expect: [{see: {event: hit}, between: [0s, 3s]}]

  and_without_players:
    actors: *pair
    script: [{at: 3s, do: remove(hero)}]
    expect:
      - {never: {event: use}, between: [0s, 3s]}
      - {see: {event: hit}, between: [3s, 6s]}

  thinking_thins_out:
    actors:
      close: {creature: thing, brain: fidget, at: [30.5, 0.5]}
      distant: {creature: thing, brain: fidget, at: [50.5, 0.5]}
      sleeper: {creature: thing, brain: fidget, at: [100.5, 0.5]}
    expect:
      - is: close.thoughts >= 240 and distant.thoughts == 12 and sleeper.thoughts == 0
      - is: distant.player_distance == 50m

  timers_stay_true:
    actors: {bell: {creature: thing, brain: clock, at: [30.5, 0.5]}}
    script: [{at: 0.1s, do: "teleport(bell, to=[50.5, 0.5])"}]
    expect:
      - {see: {event: emote}, between: [9.1s, 9.1s]}
      - {see: {event: emote}, count: 9}

  walks_go_on_between_thoughts:
    actors: {rover: {creature: thing, brain: pacer, at: [50.5, 3.5]}}
    expect:
      - {see: {event: emote, emote: there}, between: [7s, 10s]}
      - is: distance_between(rover, [50.5, 19.5]) < 0.6m

  a_sleeper_stands_still:
    actors: {rover: {creature: thing, brain: pacer, at: [50.5, 3.5]}}
    script: [{at: 2s, do: "teleport(hero, to=[199.5, 0.5])"}]
    expect:
      - is: rover.from_home > 1m and rover.from_home < 6.1m and not rover.moving

  damage_wakes_a_sleeper_for_a_while:
    actors: {sleeper: {creature: thing, brain: fidget, at: [100.5, 0.5]}}
    script: [{at: 2s, do: "damage(sleeper, 1)"}]
    expect:
      - {at: 2s, is: sleeper.thoughts == 1}
      - is: sleeper.thoughts >= 59 and sleeper.thoughts <= 62

  so_do_an_order_and_a_death:
    actors:
      ruby: {creature: red, at: [100.5, 5.5]}
      sky: {creature: blue, at: [130.5, 5.5]}
    script: [{at: 2s, actor: ruby, do: emote(yawn)}, {at: 3s, do: kill(sky)}]
    expect:
      - {see: {actor: ruby, event: emote, emote: yawn}, between: [2s, 2s]}
      - {see: {actor: sky, event: state, to: dead}, between: [3s, 3s]}
