grue: 1
include: yard.yaml
duration: 20s

effects:
  venom: {lasts: 3s, damage: 5, every: 1s}
  asleep: {disables: true}
actions:
  bite: {range: 2m, windup: 0.5s, recover: 0.5s, buildup: {venom: 40}}
script:
  - {at: 1s, do: "apply(bob, venom, by=ann)"}

cases:
  hurts_and_ends:
    expect:
      - {see: {actor: bob, event: hit, effect: venom, by: ann, damage: 5}, count: 3}
      - {see: {event: hit}, between: [2s, 2s]}
      - {see: {event: effect_end}, between: [4s, 4s]}

  once_a_round:
    effects: {venom: {lasts: 2turns, every: null}}
    expect:
      - {see: {event: hit}, count: 2}
      - {see: {event: hit}, between: [7s, 7s]}

  faster_than_the_tick:
    effects: {venom: {lasts: 1s, damage: 0.5, every: 10ms}}
    expect:
      - {actor: bob, is: self.hp == 50}

  renewed:
    script+:
      - {at: 3.5s, do: "apply(bob, venom)"}
    expect:
      - {see: {event: hit}, count: 5}
      - {see: {event: effect_end}, between: [6.5s, 6.5s]}

  heals:
    effects: {venom: {damage: 0, heal: 4}}
    actors: {bob: {hp: 50}}
    expect:
      - {actor: bob, is: self.hp == 62}

  ends_on_damage_but_its_own:
    effects: {venom: {ends_on_damage: true}}
    script+:
      - {at: 2.5s, do: "damage(bob, 1)"}
    expect:
      - {see: {event: effect_end}, between: [2.5s, 2.5s]}

  ends_with_its_bearer:
    actors: {bob: {hp: 7}}
    expect:
      - {see: {event: hit}, count: 2}
      - {see: {event: die, by: ann}, between: [3s, 3s]}

  cured:
    script+:
      - {at: 1s, do: "apply(bob, asleep)"}
      - {at: 2.5s, do: "cure(bob, venom)"}
      - {at: 9s, do: cure(bob)}
    expect:
      - {see: {event: effect_end, effect: venom}, between: [2.5s, 2.5s]}
      - {see: {event: effect_end, effect: asleep}, between: [9s, 9s]}

  disabling_stops_an_action:
    script:
      - {at: 1s, actor: ann, do: "use(bite, aim=bob)"}
      - {at: 1.2s, do: "apply(ann, asleep)"}
    expect:
      - never: {event: land}

  builds_up: # 40, 35 + 40, 70 + 40
    script:
      - {at: 0s, every: 1s, actor: ann, do: "use(bite, aim=bob)"}
    duration: 3s
    expect:
      - {at: 1.5s, actor: bob, is: self.buildup(venom) == 75}
      - {see: {event: effect, effect: venom}, between: [2.5s, 2.5s]}
      - {actor: bob, is: self.buildup(venom) == 0}

  decays:
    effects: {venom: {decay: 40}}
    script:
      - {at: 0s, every: 1s, actor: ann, do: "use(bite, aim=bob)"}
    expect:
      - never: {event: effect}

  threshold:
    effects: {venom: {threshold: 40}}
    script:
      - {actor: ann, do: "use(bite, aim=bob)"}
    expect:
      - see: {event: effect}

  resisted:
    effects: {venom: {threshold: 40}}
    creatures: {dummy: {resists: {venom: 41}}}
    script:
      - {actor: ann, do: "use(bite, aim=bob)"}
    expect:
      - never: {event: effect}

  gas_affects_each_body_once:
    script:
      - {at: 1s, do: "cloud(at=[12.5, 3.5], radius=1.5m, lasts=10s, applies=venom)"}
      - {at: 6s, do: "teleport(ann, to=[12.5, 4.5])"}
      - {at: 12s, do: "spawn(dummy, at=[13.5, 3.5])"}
    expect:
      - {see: {event: effect, actor: bob}, between: [1s, 1s]}
      - {see: {event: effect, actor: ann}, between: [6s, 6s]}
      - {see: {event: effect}, count: 2}

  rouse_ends_only_what_disables:
    script+:
      - {at: 1s, do: "apply(bob, asleep)"}
      - {at: 2s, actor: ann, do: rouse(bob)}
    expect:
      - {see: {event: effect_end, effect: asleep}, between: [2s, 2s]}
      - {see: {event: effect_end, effect: venom}, between: [4s, 4s]}

  capture:
    script:
      - {at: 2s, actor: ann, do: capture(bob)}
    expect:
      - see: {actor: ann, event: capture, who: bob}
      - see: {actor: bob, event: effect, effect: captured, by: ann}
      - never: {event: effect_end}
