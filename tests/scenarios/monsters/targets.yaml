# When a monster changes its target. It starts on ann, and bob is beside it.
grue: 1
include: meadow.yaml
duration: 6s

brains:
  tank: {extends: [mob_passive, mob_keeps_threat]}

actors:
  ann: {at: [11.5, 10.5]}
  bob: {at: [9.5, 10.5]}

script: [{do: 'damage(mob, 100, by=ann, action=sword)'}]

cases:
  plain_monster_ignores_a_second_attacker_and_a_taunt:
    script+:
      - {at: 2s, do: 'damage(mob, 1, by=bob, action=sword)'}
      - {at: 3s, do: 'report(mob, taunted, source=bob)'}
    expect: [{between: [0s, 6s], actor: mob, is: target == ann}]

  boss_switches_to_a_normal_hit_from_close_by:
    creatures: {beast: {brain: mob_boss}}
    script+: [{at: 2s, do: 'damage(mob, 1, by=bob, action=sword)'}]
    expect: [{between: [2s, 6s], actor: mob, is: target == bob}, see: {actor: bob, event: hit}]

  boss_ignores_skills_and_anything_from_afar:
    creatures: {beast: {brain: mob_boss}}
    script+:
      - {at: 1s, do: 'damage(mob, 1, by=bob, action=bash)'}
      - {at: 2s, do: 'teleport(bob, to=[4.5, 10.5])'}
      - {at: 3s, do: 'damage(mob, 1, by=bob, action=bolt)'}
      - {at: 4s, do: 'damage(mob, 1, by=bob, action=arrow)'}
      - {at: 5s, do: 'report(mob, taunted, source=bob)'}
    expect: [{between: [0s, 6s], actor: mob, is: target == ann}]

  boss_switches_to_a_taunt_from_close_by:
    creatures: {beast: {brain: mob_boss}}
    script+: [{at: 2s, do: 'report(mob, taunted, source=bob)'}]
    expect: [{at: 2s, actor: mob, is: target == bob}]

  taunt_rouses_an_idle_monster:
    script: [{at: 2s, do: 'report(mob, taunted, source=bob)'}]
    expect: [{at: 2s, actor: mob, is: target == bob}]

  keeps_chasing_without_the_trait:
    actors: {ann: {at: [20.5, 10.5]}}
    script+: [{at: 0.5s, do: 'damage(mob, 1, by=bob); report(mob, taunted, source=bob)'}]
    expect: [{between: [0s, 6s], actor: mob, is: target == ann}]

  switches_in_a_chase_with_the_trait:
    brains: {fickle: {extends: [mob_passive, mob_switches_in_chase]}}
    creatures: {beast: {brain: fickle}}
    actors: {ann: {at: [20.5, 10.5]}}
    script+: [{at: 0.5s, do: 'damage(mob, 1, by=bob)'}]
    expect: [{at: 0.5s, actor: mob, is: target == bob}]

  switches_to_whoever_it_passes:
    brains: {fickle: {extends: [mob_passive, mob_switches_in_reach]}}
    creatures: {beast: {brain: fickle}}
    actors: {ann: {at: [20.5, 10.5]}, bob: {at: [15.5, 11.5]}}
    expect: [see: {actor: bob, event: hit}, never: {actor: ann, event: hit}]

  hits_anyone_in_reach:
    brains: {wild: {extends: [mob_passive, mob_picks_at_random]}}
    creatures: {beast: {brain: wild}}
    duration: 20s
    expect: [{see: {actor: bob, event: hit}, between: [5s, 20s]}, {see: {actor: ann, event: hit}, between: [5s, 20s]}]

  angry_goes_for_the_nearest_until_it_is_hit:
    creatures: {beast: {brain: mob_angry, speed: 2}}
    actors: {ann: {at: [18.5, 10.5]}, bob: {at: [30.5, 10.5]}}
    script:
      - {at: 1s, do: 'teleport(bob, to=[12.5, 13.5])'}
      - {at: 4s, do: 'damage(mob, 1, by=bob)'}
    expect:
      - {at: 0.9s, actor: mob, is: self.state == follow and target == ann}
      - {at: 1.1s, actor: mob, is: self.state == follow and target == bob}
      - {at: 3.9s, actor: mob, is: self.state == angry}
      - {at: 4.1s, actor: mob, is: self.state == attack}

  angry_skips_the_phase_for_a_target_already_in_reach:
    creatures: {beast: {brain: mob_angry}}
    script: []
    expect: [{at: 0.2s, actor: mob, is: self.state == attack}, never: {event: state, to: angry}]

  threat_must_be_passed_by_the_margin:
    creatures: {beast: {brain: tank, threat: {half_life: forever, margin: 20%}}}
    script+: [{at: 1s, do: 'damage(mob, 120, by=bob)'}, {at: 3s, do: 'damage(mob, 1, by=bob)'}]
    expect: [{between: [0s, 2.9s], actor: mob, is: target == ann}, {between: [3s, 6s], actor: mob, is: target == bob}]

  threat_fades:
    creatures: {beast: {brain: tank, threat: {half_life: 2s}}}
    script+: [{at: 4s, do: 'damage(mob, 30, by=bob)'}]
    expect:
      - {at: 1s, actor: mob, is: ann.threat == 70.71}
      - {at: 4s, actor: mob, is: ann.threat == 25 and target == bob}

  taunt_holds_it_for_a_time:
    creatures: {beast: {brain: tank}}
    script+: [{at: 1s, do: 'report(mob, taunted, source=bob, amount=3)'}, {at: 2s, do: 'damage(mob, 500, by=ann)'}]
    expect: [{between: [1s, 3.9s], actor: mob, is: target == bob}, {between: [4.1s, 6s], actor: mob, is: target == ann}]

  turns_to_the_next_threat_when_the_first_falls:
    creatures: {beast: {brain: tank}}
    script+: [{at: 1s, do: 'damage(mob, 5, by=bob)'}, {at: 3s, do: kill(ann)}]
    expect: [{between: [3.1s, 6s], actor: mob, is: target == bob}]
