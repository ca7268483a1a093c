grue: 1
include: yard.yaml

effects:
  soaked: {lasts: 2s}
actions:
  blow: {range: 2m, windup: 0.5s, recover: 1s, damage: 10}
script:
  - {at: 1s, actor: ann, do: "use(blow, aim=bob)"}

cases:
  starts_lands_and_ends:
    expect:
      - {see: {actor: ann, event: use, action: blow}, between: [1s, 1s], count: 1}
      - see: {actor: bob, event: hit, by: ann, damage: 10, action: blow, hp: 90}
        between: [1.5s, 1.5s]
      - {see: {actor: ann, event: done, action: blow}, between: [2.5s, 2.5s]}
      - {at: 1.45s, actor: bob, is: self.hp == 100}
      - {at: 1.5s, actor: bob, is: self.hp == 90}

  no_windup_lands_in_the_next_tick:
    actions: {blow: {windup: 0s}}
    expect:
      - {see: {event: hit}, between: [1.05s, 1.05s]}
      - {see: {event: done}, between: [2s, 2s]}

  a_blow_at_nobody_goes_straight_ahead:
    script: [{at: 1s, actor: ann, do: "use(blow, anyway=true)"}]
    expect:
      - {see: {actor: bob, event: hit, by: ann}, count: 1}
      - {actor: ann, is: self.hp == 100}

  a_blow_at_nobody_may_meet_only_air:
    actors: {ann: {facing: 180deg}}
    script: [{at: 1s, actor: ann, do: "use(blow, anyway=true)"}]
    expect:
      - see: {actor: ann, event: done, action: blow}
      - never: {event: hit}

  kills:
    actions: {blow: {damage: 500}}
    expect:
      - {see: {actor: bob, event: die, by: ann}, count: 1}
      - {actor: bob, is: self.hp == 0}

  several_rolled_hits:
    actions: {blow: {damage: 1..2, hits: 40}}
    expect:
      - {see: {event: hit, damage: [1, 2]}, count: 40}
      - see: {event: hit, damage: 1}
      - see: {event: hit, damage: 2}

  chance: # 1000 hits at 30% take 300, give or take 14.5
    creatures: {dummy: {hp: 1000}}
    actions: {blow: {damage: 1, hits: 1000, chance: 30%}}
    expect:
      - {actor: bob, is: self.hp > 640 and self.hp < 760}

  no_chance:
    actions: {blow: {chance: 0%}}
    expect:
      - never: {event: hit}
      - see: {actor: ann, event: attack_missed, source: bob}

  out_of_range_when_it_lands:
    script+:
      - {at: 1.2s, do: "teleport(bob, to=[12.6, 3.5])"}
    expect:
      - never: {event: hit}
      - {see: {actor: ann, event: attack_missed}, between: [1.5s, 1.5s]}

  range_between_edges:
    actions: {blow: {measure: edges}}
    script+:
      - {at: 1.2s, do: "teleport(bob, to=[13.2, 3.5])"}
    expect:
      - see: {event: hit}

  shorter_reach:
    actions: {blow: {reach: 0.9m}}
    expect:
      - see: {event: attack_missed}

  behind_when_it_lands:
    actions: {blow: {locks: [move, turn]}}
    script+:
      - {at: 1.2s, do: "teleport(bob, to=[9.5, 3.5])"}
    expect:
      - see: {event: attack_missed}

  wall_between_when_it_lands:
    actors: {bob: {at: [12.5, 3.5]}}
    script+:
      - {at: 1.2s, do: "terrain([11.5, 3.5], solid=true)"}
    expect:
      - see: {event: attack_missed}

  arc:
    actions: {blow: {arc: 100deg}}
    actors:
      inside: {creature: dummy, faction: blue, at: [11.5, 4.5]}
      outside: {creature: dummy, faction: blue, at: [11, 2.5]}
      friend: {creature: dummy, faction: red, at: [12, 3]}
    expect:
      - {see: {event: hit, actor: [bob, inside]}, count: 2}
      - never: {event: hit, actor: [outside, friend, ann]}

  area:
    actions: {blow: {range: 10m, area: 2m}}
    actors:
      bob: {at: [15.5, 3.5]}
      friend: {creature: dummy, faction: red, at: [17.4, 3.5]}
      far: {creature: dummy, faction: blue, at: [17.6, 4.5]}
    expect:
      - {see: {event: hit, actor: [bob, friend]}, count: 2}
      - never: {event: hit, actor: [far, ann]}

  area_without_friendly_fire:
    actions: {blow: {area: 3m, friendly_fire: false}}
    actors:
      friend: {creature: dummy, faction: red, at: [12.5, 3.5]}
    expect:
      - {see: {event: hit}, count: 1}
      - see: {event: hit, actor: bob}

  area_stops_at_walls:
    actions: {blow: {range: 10m, area: 4m}}
    actors:
      ann: {at: [3.5, 8.5]}
      bob: {at: [9.5, 8.5]}
      sheltered: {creature: dummy, faction: blue, at: [11.5, 8.5]}
    expect:
      - see: {event: hit, actor: bob}
      - never: {event: hit, actor: sheltered}

  drains:
    actions: {blow: {heal: 5}}
    actors: {ann: {hp: 50}}
    expect:
      - {is: ann.hp == 55 and bob.hp == 90}

  heals_no_more_than_is_lost:
    actions: {blow: {damage: 0, heal: 60, aim: ally}}
    actors: {bob: {hp: 70, faction: red}}
    expect:
      - see: {actor: bob, event: heal, amount: 30, by: ann, hp: 100}

  applies:
    actions: {blow: {applies: soaked}}
    expect:
      - {see: {actor: bob, event: effect, effect: soaked, by: ann}, between: [1.5s, 1.5s]}

  cures:
    actions: {blow: {cures: soaked}}
    script+:
      - {at: 1s, do: "apply(bob, soaked)"}
    expect:
      - {see: {actor: bob, event: effect_end, effect: soaked}, between: [1.5s, 1.5s]}

  dash_stops_short_of_its_aim:
    actions: {blow: {range: 9m, dash: 8m}}
    actors: {bob: {at: [16.5, 3.5]}}
    expect:
      - {at: 1.25s, actor: ann, is: self.x == 14.5}
      - {actor: ann, is: self.x == 15.6}

  dash_back:
    actions: {blow: {dash: -3m}}
    expect:
      - {actor: ann, is: self.x == 7.5 and self.y == 3.5}

  dash_aside_stops_at_a_wall:
    actions: {blow: {dash: 9m, dash_angle: -90deg}}
    expect:
      - {actor: ann, is: self.x == 10.5 and self.y > 1.35 and self.y < 1.55}

  dash_fills_the_recovery_without_a_windup:
    actions: {blow: {windup: 0s, dash: -4m}}
    expect:
      - {at: 1.5s, actor: ann, is: self.x == 8.5}

  tuned_for_one_use:
    script:
      - at: 1s
        actor: ann
        do: use(blow, aim=bob, dash=-0.5m, poise=1); use(blow, aim=bob)
    expect:
      - {see: {event: hit}, count: 2}
      - {see: {event: staggered}, count: 1}
      - {actor: ann, is: self.x == 10}

  follow_up:
    actions: {blow: {follow_up: 0.2s}}
    script:
      - {at: 1s, actor: ann, do: "use(blow, aim=bob); use(blow, aim=bob)"}
    expect:
      - {see: {event: use}, between: [1.7s, 1.7s]}
      - {see: {event: hit}, between: [2.2s, 2.2s]}

  cancelled:
    script+:
      - {at: 1.2s, actor: ann, do: wait(1s)}
    expect:
      - see: {event: cancel, action: blow}
      - never: {event: [hit, land]}

  stamina:
    creatures: {dummy: {stamina: 50, stamina_recovery: 10}}
    actions: {blow: {stamina: 30}}
    script:
      - {at: 1s, actor: ann, do: "use(blow, aim=bob); use(blow, aim=bob)"}
    expect:
      - {at: 0s, actor: ann, is: self.stamina == 50}
      - {at: 2.5s, actor: ann, is: self.stamina == 20}
      - {see: {event: refuse, action: blow, reason: stamina}, between: [2.5s, 2.5s]}
      - {at: 3.5s, actor: ann, is: self.stamina == 30}
      - {see: {event: hit}, count: 1}

  weapon_sets:
    creatures: {dummy: {weapons: [bow, sword]}}
    actions: {blow: {weapon: sword}}
    script+:
      - {at: 2s, actor: ann, do: "equip(sword); wait(0.1s); use(blow, aim=bob)"}
    expect:
      - {at: 0s, actor: ann, is: self.weapon == bow}
      - {see: {event: refuse, reason: weapon}, between: [1s, 1s]}
      - {see: {event: hit}, count: 1}
      - {actor: ann, is: self.weapon == sword}
