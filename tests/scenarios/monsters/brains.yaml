# The states of `mob`, and what each trait adds.
grue: 1
include: meadow.yaml

cases:
  immobile_does_nothing:
    creatures: {beast: {brain: mob_immobile}}
    script: [{at: 1s, do: 'damage(mob, 1, by=ann)'}]
    expect: [never: {event: state}]

  passive_waits_to_be_hit_then_chases_and_attacks:
    script: [{at: 2s, do: 'damage(mob, 1, by=ann)'}, {at: 6.5s, do: kill(ann)}]
    expect:
      - {never: {event: state}, between: [0s, 1.9s]}
      - {see: {event: state, from: idle, to: chase}, between: [2s, 2s]}
      - {see: {event: state, from: chase, to: attack}, between: [2.8s, 3.1s]}
      - {see: {event: use, action: bite}, count: 4}
      - {see: {event: state, from: attack, to: idle}, between: [6.5s, 6.6s]}

  chases_again_when_its_target_steps_away:
    script: [{do: 'damage(mob, 1, by=ann)'}, {at: 3s, do: 'teleport(ann, to=[20.5, 10.5])'}]
    expect:
      - {see: {event: state, from: attack, to: chase}, between: [3s, 4.1s]}
      - {see: {actor: ann, event: hit}, between: [5s, 10s]}

  answers_a_neutral_attacker:
    factions: {wild: {hostile: []}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [see: {actor: ann, event: hit}]

  just_chases_with_no_attack:
    creatures: {beast: {normal_attack: null, attack_range: 3m}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [never: {event: use}, {actor: mob, is: self.state == attack and target.distance > 2.5m and target.distance <= 3m}]

  fights_with_its_own_battle_goal:
    creatures: {beast: {battle: 'use(arrow); wait(1s)', normal_attack: null, attack_range: 8m}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [{see: {event: use, action: arrow}, count: 10}]

  comes_near_enough_for_its_battle_goal:
    actions: {nip: {range: 1m, recover: 1s}}
    creatures: {beast: {battle: use(nip), normal_attack: null}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [see: {event: use, action: nip}]

  comes_no_nearer_than_its_battle_goal_needs:
    goals: {snipe: {first: [{when: hidden, do: use(roar)}, {do: 'try(use(hex)); wait(1s)'}]}}
    creatures: {beast: {battle: snipe, normal_attack: null}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [see: {event: use, action: hex}, {actor: mob, is: from_home == 0 and attack_range == 9m}]

  the_shortest_of_its_attacks_sets_its_reach:
    goals: {mixed: {wheel: {options: {far: use(arrow), near: use(sword)}}}}
    creatures: {beast: {battle: mixed, normal_attack: null}}
    expect: [{actor: mob, is: attack_range == 2m}]

  goes_after_prey_that_is_beyond_its_chase_range:
    creatures: {beast: {brain: mob_aggressive, aggro_range: 30m}}
    actors: {ann: {at: [35.5, 10.5]}}
    expect: [see: {event: hit, by: mob}, {see: {event: state, to: chase}, count: 1}]

  a_turret_keeps_prey_that_is_beyond_its_chase_range:
    creatures: {beast: {brain: mob_turret, aggro_range: 30m}}
    actors: {ann: {at: [35.5, 10.5]}}
    expect: [{see: {event: state}, count: 1}]

  wanders_with_pauses:
    creatures: {beast: {wander_pause: null, wander_range: 3m}}
    duration: 30s
    expect:
      - {between: [0s, 4s], actor: mob, is: from_home == 0}
      - {see: {event: state, from: idle, to: walk}, between: [4s, 5.1s]}
      - {see: {event: state, from: walk, to: idle}, between: [4s, 6.5s]}
      - {at: 7s, actor: mob, is: from_home > 0 and from_home <= 3.2m}
      - {see: {event: state, to: walk}, between: [20s, 30s]}

  follows_its_own_routine_in_place_of_wandering:
    creatures: {beast: {wander_pause: 1s, routine: 'move_to([20.5, 3.5])'}}
    expect: [{actor: mob, is: 'distance_between(self, [20.5, 3.5]) < 0.2m'}]

  aggressive_takes_the_nearest_in_its_aggro_range:
    creatures: {beast: {brain: mob_aggressive, aggro_range: 4m}}
    script: [{at: 2s, do: 'teleport(bob, to=[10.5, 14.5]); teleport(ann, to=[13.5, 10.5])'}]
    expect: [{never: {event: state}, between: [0s, 1.9s]}, {at: 2s, actor: mob, is: target == ann and self.state == chase}]

  aggressive_turns_to_the_next_when_one_falls:
    creatures: {beast: {brain: mob_aggressive}}
    actors: {bob: {at: [18.5, 10.5]}}
    script: [{at: 3s, do: kill(ann)}]
    expect: [{see: {actor: bob, event: hit}, between: [3s, 5s]}]

  measures_in_cells_if_asked:
    creatures: {beast: {brain: mob_aggressive, aggro_range: 4m, ranges_in: cells}}
    script: [{at: 2s, do: 'teleport(ann, to=[14.5, 14.5])'}]
    expect: [{never: {event: state}, between: [0s, 1.9s]}, {see: {event: state, to: chase}, between: [2s, 2.2s]}]

  chases_beyond_its_aggro_range:
    creatures: {beast: {brain: mob_aggressive, aggro_range: 5m, chase_range: 20m}}
    script: [{at: 0.1s, actor: ann, do: 'move_to([40.5, 10.5])', breaks: nothing}]
    expect: [{between: [0.1s, 10s], actor: mob, is: target == ann}]

  gives_up_beyond_its_chase_range:
    creatures: {beast: {brain: mob_aggressive, aggro_range: 5m, chase_range: 7m}}
    script: [{at: 0.1s, actor: ann, do: 'move_to([50.5, 10.5])', breaks: nothing}]
    expect: [{between: [4s, 10s], actor: mob, is: not target and self.state == idle}]

  gives_up_on_one_who_teleports:
    script: [{do: 'damage(mob, 1, by=ann)'}, {at: 2s, do: 'teleport(ann, to=[50.5, 10.5])'}]
    expect: [{between: [3.1s, 10s], actor: mob, is: not target and from_home < 5m}]

  goes_after_a_new_attacker_only_within_its_answer_range:
    creatures: {beast: {answer_range: 4m}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [never: {event: state}, {actor: mob, is: rude_hits == 1}]

  blindness_shrinks_its_aggro_range:
    creatures: {beast: {brain: mob_aggressive}}
    script: [{do: 'apply(mob, blind)'}, {at: 5s, do: 'teleport(ann, to=[11.5, 10.5])'}]
    expect: [{never: {event: state}, between: [0s, 4.9s]}, see: {event: state, to: attack}]

  blindness_shrinks_its_chase_range:
    creatures: {beast: {brain: mob_aggressive, chase_range: 20m}}
    script: [{at: 0.1s, actor: ann, do: 'move_to([30.5, 10.5])', breaks: nothing}, {at: 0.5s, do: 'apply(mob, blind)'}]
    expect: [{between: [3s, 10s], actor: mob, is: not target}]

  only_a_detector_sees_the_hidden:
    brains: {keen: {extends: [mob_aggressive, mob_detects]}}
    creatures: {beast: {brain: mob_aggressive}}
    actors: {hound: {creature: beast, brain: keen, at: [20.5, 10.5]}}
    script: [{at: 0.3s, do: 'apply(ann, cloak)'}]
    expect:
      - {at: 0.2s, actor: mob, is: target == ann}
      - {between: [0.4s, 10s], actor: mob, is: not target}
      - {see: {event: hit, by: hound}, between: [8s, 10s]}

  bully_picks_only_on_the_weak:
    creatures: {beast: {brain: mob_bully}, hero: {level: 5}, novice: {extends: hero, level: 4}}
    actors: {bob: {creature: novice}}
    script: [{at: 3s, do: 'teleport(bob, to=[10.5, 18.5])'}]
    expect: [{never: {event: state}, between: [0s, 2.9s]}, {at: 3s, actor: mob, is: target == bob}]

  immobile_shoots_what_comes_in_reach:
    creatures: {beast: {brain: mob_turret, normal_attack: arrow, attack_range: 4m}}
    script: [{at: 3s, do: 'teleport(ann, to=[13.5, 10.5])'}]
    expect:
      - {never: {event: use}, between: [0s, 2.9s]}
      - {see: {event: hit, actor: ann}, between: [3s, 3.5s]}
      - {actor: mob, is: from_home == 0}

  is_helpless_while_stunned_and_forgets_its_target:
    script: [{do: 'damage(mob, 1, by=ann)'}, {at: 2s, do: 'apply(mob, stun)'}]
    expect:
      - {see: {event: state, to: helpless}, between: [2s, 2s]}
      - {see: {event: state, from: helpless, to: idle}, between: [4s, 4s]}
      - {never: {event: use}, between: [2s, 10s]}

  snared_gives_up_after_two_seconds:
    script: [{do: 'damage(mob, 1, by=ann)'}, {at: 0.3s, do: 'apply(mob, snare)'}]
    expect: [{see: {event: state, from: chase, to: idle}, between: [2.3s, 2.4s]}]

  respawns_calm:
    actors: {mob: {respawn: 2s}}
    script: [{do: 'damage(mob, 1, by=ann)'}, {at: 3s, do: 'kill(mob, by=ann)'}]
    expect:
      - {see: {event: state, to: dead}, between: [3s, 3s]}
      - {between: [5.1s, 10s], actor: mob, is: alive and not target and self.state == idle}

  respawns_still_after_its_enemy_if_it_keeps_its_state:
    actors: {mob: {respawn: 2s, keeps_state: true}}
    script: [{do: 'damage(mob, 1, by=ann)'}, {at: 3s, do: 'kill(mob, by=ann)'}]
    expect: [{at: 5.1s, actor: mob, is: target == ann}, {see: {event: hit, actor: ann}, between: [5s, 8s]}]

  gives_an_output_before_it_changes_state:
    outputs: {note: {params: {during: state}}}
    brains: {noting: {extends: mob, rules+: [{event: taunted, do: note(self.state), to: walk}]}}
    creatures: {beast: {brain: noting}}
    script: [{at: 1s, do: 'report(mob, taunted)'}]
    expect: [see: {event: note, during: idle}, {at: 1s, actor: mob, is: self.state == walk}]

  senses_a_cast_when_idle:
    creatures: {beast: {brain: mob_wary}}
    script: [{at: 1s, actor: ann, do: 'use(bolt, aim=mob)'}]
    expect: [{see: {event: state, to: chase}, between: [1s, 1.1s]}]

  misses_a_cast_that_is_too_short:
    creatures: {beast: {brain: mob_wary, sensed_cast: 1.5s}}
    script: [{at: 1s, actor: ann, do: 'use(bolt, aim=mob)'}]
    expect: [{never: {event: state}, between: [0s, 1.9s]}]

  senses_a_cast_while_chasing:
    brains: {wary: {extends: [mob_passive, mob_senses_casts_in_chase]}}
    creatures: {beast: {brain: wary, speed: 1}}
    actors: {bob: {at: [10.5, 18.5]}}
    script: [{do: 'damage(mob, 1, by=ann)'}, {at: 1s, actor: bob, do: 'use(bolt, aim=mob)'}]
    expect: [{at: 0.9s, actor: mob, is: target == ann}, {at: 1.2s, actor: mob, is: target == bob}]

  calls_its_own_kind_when_it_attacks_not_when_hit:
    creatures: {beast: {brain: mob_pack}, cousin: {extends: beast}}
    actors:
      kin: {creature: beast, at: [10.5, 15.5]}
      far_kin: {creature: beast, at: [27.5, 10.5]}
      other: {creature: cousin, at: [10.5, 5.5]}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    duration: 2s
    expect:
      - {never: {actor: kin, event: state}, between: [0s, 1s]}
      - {actor: kin, is: target == ann}
      - never: {actor: [other, far_kin], event: state}

  can_call_its_own_kind_when_hit:
    brains: {pack: {extends: [mob_passive, mob_assists, mob_cries_out]}}
    creatures: {beast: {brain: pack}}
    actors: {kin: {creature: beast, at: [10.5, 15.5]}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [{at: 0.2s, actor: kin, is: target == ann}]

  guardian_spares_its_owners_and_returns_to_its_post:
    factions: {wild: {allied: [owners]}, owners: {}}
    creatures: {beast: {brain: mob_guardian, wander_pause: 1s}}
    actors: {bob: {faction: owners, at: [11.5, 12.5]}}
    script: [{at: 3s, do: kill(ann)}]
    expect: [see: {actor: ann, event: hit}, never: {actor: bob, event: hit}, {actor: mob, is: from_home < 0.2m}]

  stand_in_player_hunts:
    creatures: {hero: {normal_attack: sword, wander_pause: 1s}}
    actions: {sword: {damage: 400, recover: 0.5s}}
    actors: {ann: {brain: mob_hunter}}
    expect: [see: {actor: mob, event: die, by: ann}, see: {actor: ann, event: state, to: walk}]
