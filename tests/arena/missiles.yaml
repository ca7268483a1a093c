grue: 1
include: yard.yaml

effects:
  dazed: {lasts: 1s, disables: true}
actions:
  bolt: {range: 15m, windup: 0.5s, damage: 10, projectile: 10}
  pot: {aim: point, range: 8m, windup: 0.5s, projectile: 10, noise: 5m}
  roll: {aim: self, recover: 1s, dodges: 0.5s}
actors:
  bob: {at: [20.5, 3.5]}
script:
  - {at: 1s, actor: ann, do: "use(bolt, aim=bob)"}

cases:
  flies_and_warns:
    expect:
      - {see: {actor: bob, event: projectile, source: ann}, between: [1.5s, 1.5s]}
      - {see: {actor: bob, event: hit, by: ann}, between: [2.45s, 2.5s]}

  misses_one_who_steps_aside: # and falls at the end of its 15m
    script+:
      - {at: 2s, do: "teleport(bob, to=[20.5, 4.5])"}
    expect:
      - never: {event: hit}
      - {see: {actor: ann, event: attack_missed}, between: [3s, 3.05s]}

  stopped_by_a_wall:
    script+:
      - {at: 1.6s, do: "terrain([15.5, 3.5], becomes=T)"}
    expect:
      - never: {event: hit}
      - {see: {event: attack_missed}, between: [1.95s, 2s]}

  crosses_a_pit:
    actors: {ann: {at: [12.5, 8.5]}, bob: {at: [18.5, 8.5]}}
    expect:
      - see: {event: hit}

  passes_friends_but_not_enemies:
    actors:
      friend: {creature: dummy, faction: red, at: [12.5, 3.5]}
      shield: {creature: dummy, faction: blue, at: [15.5, 3.7]}
    expect:
      - {see: {event: hit}, count: 1}
      - see: {event: hit, actor: shield}

  too_fast_to_slip_through:
    actions: {bolt: {projectile: 5000}}
    expect:
      - {see: {event: hit}, between: [1.55s, 1.55s]}

  flies_on_past_a_dodge:
    actors:
      behind: {creature: dummy, faction: blue, at: [23.5, 3.5]}
    script+:
      - {at: 2.2s, actor: bob, do: use(roll)}
    expect:
      - {see: {actor: bob, event: dodged}, count: 1}
      - {see: {event: hit}, count: 1}
      - see: {event: hit, actor: behind}

  bursts:
    actions: {bolt: {area: 2m}}
    actors:
      beside: {creature: dummy, faction: blue, at: [20.5, 5]}
    expect:
      - {see: {event: hit}, count: 2, between: [2.45s, 2.55s]}

  noise_maker:
    actions: {pot: {sound: clatter, leaves: shard}}
    script:
      - {at: 1s, actor: ann, do: "use(pot, aim=[16.5, 3.5])"}
    expect:
      - {see: {event: sound, x: 16.5, y: 3.5, radius: 5m, sound: clatter}, between: [2.1s, 2.15s]}
      - see: {event: drop, kind: shard, x: 16.5}

  gas_bomb:
    actions:
      pot: {range: 12m, cloud: {radius: 2m, lasts: 3s, opaque: true, applies: dazed}}
    script:
      - {at: 1s, actor: ann, do: "use(pot, aim=[19.5, 3.5])"}
    expect:
      - see: {event: cloud, x: 19.5, radius: 2m, opaque: true}
      - {see: {event: effect, actor: bob, effect: dazed, by: ann}, count: 1}
