# Each field of a skill row, and of `casting`.
grue: 1
include: meadow.yaml

variables:
  tally: 0

cases:
  is_ready_again_after_its_cast_and_delay:
    creatures: {beast: {casting: {every: 0.1s}, skills: [{use: roar, cast: 1.5s, delay: 5s}]}}
    expect:
      - {see: {actor: mob, event: land, action: roar}, between: [1.5s, 1.5s]}
      - {never: {actor: mob, event: use}, between: [0.1s, 6.4s]}
      - {see: {actor: mob, event: use, action: roar}, between: [6.5s, 6.5s]}

  counts_its_delay_from_the_break:
    creatures: {beast: {casting: {every: 0.1s}, skills: [{use: roar, cast: 1.5s, delay: 5s, emote: grr}]}}
    script: [{at: 0.7s, do: 'damage(mob, 1)'}]
    expect:
      - {see: {actor: mob, event: cancel, action: roar}, between: [0.7s, 0.7s]}
      - {never: {actor: mob, event: use}, between: [0.1s, 5.6s]}
      - {see: {actor: mob, event: use, action: roar}, between: [5.7s, 5.7s]}
      - {never: {event: emote}, between: [0s, 7.1s]}

  keeps_its_delay_when_the_target_hides:
    creatures: {beast: {casting: {every: 0.1s}, skills: [{use: hex, cast: 1.5s, delay: 5s, aim: 'if(target, target, self)'}]}}
    script:
      - {at: 0s, do: 'damage(mob, 1, by=ann)'}
      - {at: 0.7s, do: 'apply(ann, cloak)'}
    expect:
      - {see: {actor: mob, event: use, action: hex, aim: ann}, between: [0s, 0s]}
      - {never: {actor: mob, event: use, action: hex}, between: [0.1s, 6.4s]}
      - {see: {actor: mob, event: use, action: hex}, between: [6.5s, 6.5s]}

  keeps_its_target_through_its_own_cast:
    creatures: {beast: {skills: [{use: hex, states: chase, cast: 5s, delay: 1min}]}}
    script:
      - {at: 0s, do: 'damage(mob, 1, by=ann)'}
      - {at: 0.5s, do: 'teleport(ann, to=[40.5, 10.5])'}
      - {at: 4.8s, do: 'teleport(ann, to=[17.5, 10.5])'}
    expect:
      - {between: [0.1s, 10s], actor: mob, is: target == ann}
      - see: {actor: ann, event: hit, action: bite}

  is_not_broken_by_damage_if_it_says_so:
    creatures: {beast: {skills: [{use: roar, cast: 1.5s, delay: 1min, interruptible: false}]}}
    script:
      - {at: 0.5s, do: 'damage(mob, 1)'}
      - {at: 0.7s, do: 'report(mob, dispelled)'}
    expect:
      - never: {event: cancel}
      - see: {event: land, action: roar}

  is_broken_by_a_dispel_if_it_says_so:
    creatures: {beast: {skills: [{use: roar, cast: 1.5s, delay: 1min, interruptible: false, broken_by: dispelled}]}}
    script: [{at: 0.7s, do: 'report(mob, dispelled)'}]
    expect:
      - {see: {event: cancel, action: roar}, between: [0.7s, 0.7s]}
      - never: {event: land}

  talks_first_and_emotes_last:
    creatures: {beast: {skills: [{use: roar, level: 3, cast: 1s, delay: 1min, talk: beware, emote: grr, do: 'add(tally, 1)'}]}}
    expect:
      - see: {event: use, level: 3}
      - {see: {event: bark, line: beware}, between: [0s, 0s]}
      - {see: {event: emote, emote: grr}, between: [1s, 1s]}
      - {at: 0.9s, actor: mob, is: tally == 0}
      - {at: 1s, actor: mob, is: tally == 1}

  can_talk_last:
    creatures: {beast: {casting: {talk_at: end}, skills: [{use: roar, cast: 1s, delay: 1min, talk: beware}]}}
    expect:
      - {see: {event: bark}, count: 1}
      - {see: {event: bark}, between: [1s, 1s]}

  can_count_its_delay_from_the_start:
    creatures: {beast: {casting: {delay_from: start}, skills: [{use: roar, cast: 2s, delay: 5s}]}}
    expect:
      - {see: {event: use}, between: [0.1s, 5s], count: 1}
      - {see: {event: use}, between: [5s, 5s]}

  shares_a_delay_among_the_rows_of_an_action:
    creatures: {beast: {skills: [{use: roar, delay: 1min}, {use: roar, delay: 1s}]}}
    expect: [{see: {event: use}, count: 1}]

  can_take_its_delay_from_the_first_row_that_fits:
    creatures:
      beast:
        casting: {delay_of: first_row}
        skills:
          - {use: roar, states: attack, delay: 1s}
          - {use: roar, states: idle, chance: 0%, delay: 1min}
          - {use: roar, event: spawned, delay: 1s}
    expect: [{at: 1s, actor: mob, is: skill_delay(roar) == 59.1s}]

  goes_on_past_a_row_with_no_aim:
    creatures: {beast: {skills: [hex, roar]}}
    expect: [{see: {event: use, action: roar}, count: 11}, never: {event: use, action: hex}]

  can_stop_at_a_row_with_no_aim:
    creatures: {beast: {casting: {no_aim: stop}, skills: [hex, roar]}}
    expect: [never: {event: use}]

  can_wait_for_its_first_check:
    creatures: {beast: {casting: {first: 0.4s, every: 3s}, skills: [roar]}}
    expect:
      - {see: {event: use}, count: 4}
      - {see: {event: use}, between: [3.4s, 3.4s]}

  can_pause_after_a_cast:
    creatures: {beast: {casting: {pause: 2s}, skills: [{use: hex, cast: 1s, delay: 1min}]}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect:
      - {between: [0s, 3s], actor: mob, is: from_home < 0.01m}
      - {at: 3.5s, actor: mob, is: from_home > 1m}

  takes_a_range_of_its_own:
    creatures: {beast: {skills: [{use: hex, range: 4m, aim: '[15.5, 10.5]'}, {use: mend, aim: '[15.5, 10.5]'}]}}
    expect: [never: {event: use, action: hex}, see: {event: use, action: mend}]

  replaces_a_blow_but_never_the_first:
    creatures: {beast: {skills: [{use: hex, states: attack, delay: 1.5s}]}}
    actors: {ann: {at: [11.5, 10.5]}}
    script: [{at: 0.5s, do: 'damage(mob, 1, by=ann)'}]
    duration: 4s
    expect:
      - {see: {event: use, action: bite}, between: [0.5s, 0.5s]}
      - {see: {event: use, action: hex}, between: [1.5s, 1.5s]}
      - {never: {event: use}, between: [1.6s, 2.5s]}
      - {see: {event: use, action: bite}, between: [2.6s, 2.6s]}
      - {see: {event: use, action: hex}, between: [3.6s, 3.6s]}

  is_checked_in_attack_with_no_normal_attack:
    creatures: {beast: {normal_attack: null, skills: [{use: hex, states: attack}]}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [{see: {event: use, action: hex}, between: [2s, 10s], count: 9}]

  runs_beside_any_brain:
    creatures: {beast: {brain: fighter, skills: [{use: roar, states: battle, delay: 1min}]}}
    script: [{at: 2.5s, do: 'damage(mob, 1, by=ann)'}]
    expect: [{see: {event: use, action: roar}, between: [3s, 3s]}, {see: {event: use}, count: 1}]

  follows_another_skill:
    creatures:
      beast:
        skills:
          - {use: roar, cast: 1s, delay: 1min}
          - {use: mend, event: used, when: event.action == roar}
    expect: [{see: {event: use, action: mend}, between: [1s, 1.1s]}, {see: {event: use, action: mend}, count: 1}]

  fires_on_spawning:
    actors: {mob: {respawn: 2s}}
    creatures: {beast: {skills: [{use: roar, event: spawned, states: idle, delay: 1min}]}}
    script: [{at: 3s, do: kill(mob)}]
    expect: [{see: {event: use}, count: 2}, {see: {event: use}, between: [5s, 5.1s]}]

  fires_once_on_dying:
    actions: {split: {aim: self, summons: {creatures: [drop], count: 2, minions: false}}}
    creatures:
      drop: {faction: wild}
      beast: {skills: [{use: split, states: dead, emote: pop, do: 'maybe(100%, bark(farewell))'}]}
    script: [{at: 3s, do: kill(mob)}]
    expect:
      - {see: {event: use}, count: 1}
      - {see: {event: emote, emote: pop}, between: [3s, 3s]}
      - {see: {event: bark, line: farewell}, count: 1}
      - {see: {event: spawn, creature: drop}, count: 2}

  can_be_switched_off_by_name:
    creatures: {beast: {skills: [{use: roar, behaviour: roaring}]}}
    script: [{at: 2.5s, actor: mob, do: 'behaviour(roaring, false)'}]
    expect: [{see: {event: use}, count: 3}]

  lands_a_dying_blow:
    actions: {burst: {aim: self, area: 6m, damage: 50}}
    creatures: {beast: {skills: [{use: burst, event: died}]}}
    script: [{at: 3s, do: kill(mob)}]
    expect: [{see: {actor: ann, event: hit, damage: 50}, count: 1}, never: {event: refuse}]

  is_not_used_while_silenced_stunned_or_dead:
    creatures: {beast: {skills: [roar]}}
    script:
      - {at: 0.5s, do: 'apply(mob, mute)'}
      - {at: 3.5s, do: 'cure(mob); apply(mob, stun)'}
      - {at: 7.5s, do: kill(mob)}
    expect: [{see: {event: use}, count: 3}, {see: {event: use}, between: [6s, 7s], count: 2}]

  is_broken_by_silence:
    creatures: {beast: {skills: [{use: roar, cast: 2s, interruptible: false}]}}
    script: [{at: 0.5s, do: 'apply(mob, mute)'}]
    expect: [see: {event: cancel}, never: {event: land}]

  is_not_used_by_a_brain_without_skills:
    brains: {dull: {extends: [mob_passive, mob_no_skills]}}
    creatures: {beast: {brain: dull, skills: [roar, {use: roar, states: dead}]}}
    script: [{at: 5s, do: kill(mob)}]
    expect: [never: {event: use}]

  swaps_its_brain_keeping_target_and_delays:
    creatures:
      beast:
        skills:
          - {use: hex, states: attack, delay: 1min}
          - {use: roar, when: health < 50%, delay: 1min, become: mob_aggressive}
    script:
      - {at: 0s, do: 'damage(mob, 1, by=ann)'}
      - {at: 5s, do: 'damage(mob, 600, by=ann)'}
    expect:
      - {at: 4.9s, actor: mob, is: self.brain == mob_passive}
      - {at: 7s, actor: mob, is: self.brain == mob_aggressive and self.state == attack}
      - {between: [0s, 10s], actor: mob, is: target == ann}
      - {see: {event: use, action: hex}, count: 1}
      - {see: {event: use, action: bite}, between: [8s, 10s]}

  turns_into_another:
    creatures:
      moth: {extends: beast, hp: 7, skills: []}
      beast: {skills: [{use: roar, cast: 1s, do: morph(moth)}]}
    expect: [{at: 2s, actor: mob, is: self.creature == moth and hp == 7}]

  finishes_its_flight_before_turning_back:
    creatures: {beast: {brain: mob_aggressive, skills: [{use: roar, states: attack, delay: 1min, do: mob_run(7m)}]}}
    actors: {ann: {at: [11.5, 10.5]}}
    expect:
      - {see: {event: use, action: roar}, between: [1s, 1s]}
      - {never: {actor: mob, event: state, to: chase}, between: [1s, 2.8s]}
      - {at: 2.9s, actor: mob, is: from_home > 6.5m}
      - {see: {event: use, action: bite}, between: [4s, 10s]}

  aims_at_its_master_a_random_enemy_or_a_spot:
    actions: {quake: {aim: point, range: 9m, leaves: crack}}
    creatures:
      beast:
        brain: mob_aggressive
        speed: 0
        skills:
          - {use: mend, aim: master, delay: 1min}
          - {use: quake, aim: 'spot_near(target, 2m)', delay: 1min}
          - {use: hex, aim: random_enemy(9m)}
        attack_range: 9m
        normal_attack: null
    actors:
      elder: {creature: hero, faction: wild, at: [8.5, 10.5]}
      mob: {master: elder}
      bob: {at: [10.5, 17.5]}
    duration: 20s
    expect:
      - see: {event: use, action: mend, aim: elder}
      - see: {event: drop, kind: crack, x: 13.5..17.5, y: 8.5..12.5}
      - see: {event: use, action: hex, aim: ann}
      - see: {event: use, action: hex, aim: bob}
