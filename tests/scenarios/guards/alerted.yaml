# A guard who has seen an intruder.
grue: 1
include: yard.yaml
actors:
  hero: {creature: thief, at: [18.5, 5.5], player: true}

cases:
  a_clear_sighting_skips_confusion:
    creatures: {sentry: {sight: {cones: {ahead: {notice: 0s}}}}}
    expect+:
      - see: {event: state, from: normal, to: alerted}
      - {see: {event: state}, count: 1}

  chases:
    script: [{at: 3s, actor: hero, do: 'move_to([36.5, 2.5])'}]
    expect+: [{actor: gus, is: self.state == alerted and hero.distance < 2.5m, between: [3s, 40s]}]

  attacks_and_stands_down_after_the_kill:
    creatures: {sentry: {battle: approach(); use(club)}}
    actors: {hero: {hp: 30}}
    expect+:
      - {see: {actor: hero, event: hit, by: gus}, count: 3}
      - {actor: gus, is: self.state == normal and self.from_home < 0.2m}

  captures_once_and_goes_back:
    creatures: {sentry: {battle: guard_capture}}
    expect+:
      - {see: {actor: gus, event: capture, who: hero}, count: 1}
      - {see: {event: state, to: alerted}, count: 1}
      - {actor: gus, is: self.state == normal and self.from_home < 0.2m}

  recaptures_a_prisoner_who_gets_free:
    creatures: {sentry: {battle: guard_capture}}
    script: [{at: 20s, do: cure(hero)}]
    expect+: [{see: {event: capture}, count: 1, between: [20s, 40s]}]

  a_prisoner_alerts_nobody:
    script: [{do: 'apply(hero, captured)'}]
    expect+: [{never: {event: state, to: alerted}}, {never: {event: state}, between: [10s, 40s]}]

  captures_two_thieves:
    creatures: {sentry: {battle: guard_capture}}
    actors: {mate: {creature: thief, at: [21.5, 5.5]}}
    expect+:
      - {see: {event: capture}, count: 2}
      - is: hero.has(captured) and mate.has(captured)
      - {actor: gus, is: self.state == normal and self.from_home < 0.2m, between: [30s, 40s]}

  turns_to_the_second_thief_when_the_first_is_dead:
    creatures: {sentry: {battle: approach(); use(club)}}
    actors: {hero: {hp: 20}, mate: {creature: thief, at: [21.5, 5.5]}}
    expect+:
      - see: {actor: hero, event: die}
      - see: {actor: mate, event: hit}
      - never: {event: state, from: alerted}

  turns_on_a_nearer_attacker:
    actors: {mate: {creature: thief, at: [8.5, 5.5]}}
    script: [{at: 1.2s, do: 'damage(gus, 5, by=mate)'}]
    expect+:
      - {at: 1.1s, actor: gus, is: target == hero}
      - {at: 1.3s, actor: gus, is: target == mate}

  loses_its_target_searches_and_goes_home:
    script: [{at: 1.5s, do: 'cloud(at=[20.5, 5.5], radius=4m, lasts=9s, opaque=true)'}, {at: 4.6s, do: remove(hero)}]
    expect+:
      - {see: {event: state, from: alerted, to: confused}, between: [4.4s, 6s]}
      - {actor: gus, is: self.state == normal and self.from_home < 0.2m and self.facing == 0deg}

  raises_the_alarm_and_the_others_come: &alarm
    marks: {bell: {kind: alarm, at: [5.5, 5.5]}}
    creatures: {sentry: {alarm_range: 10m}}
    actors:
      ida: {creature: sentry, at: [6.5, 10.5], facing: 180deg}
      sleeper: {creature: sentry, at: [2.5, 1.5], asleep: true}
    expect+:
      - {see: {event: alarm}, count: 1}
      - see: {actor: ida, event: told, by: gus, about: hero, x: 18.5, y: 5.5}
      - see: {actor: sleeper, event: state, from: unconscious, to: alerted}
      - {at: 12s, is: 'distance_between(ida, hero) < 2.5m and distance_between(gus, hero) < 2.5m'}

  the_alarm_tells_where_he_was_last_seen:
    <<: *alarm
    creatures: {sentry: {alarm_range: 10m, memory: {certain: 0s}}}
    script: [{at: 1.5s, do: 'teleport(hero, to=[30.5, 10.5])'}]
    expect+:
      - see: {actor: ida, event: told, x: 18.5, y: 5.5}
      - see: {actor: ida, event: state, from: alerted, to: confused}
      - {actor: ida, is: self.state == normal and self.from_home < 0.2m}

  an_alarm_carries_only_so_far:
    <<: *alarm
    creatures: {sentry: {alarm_range: 10m, alarm_carry: 6m}}
    expect+: [{see: {actor: sleeper, event: told}}, {never: {actor: ida, event: told}}]

  an_alarm_out_of_range_is_left_alone:
    <<: *alarm
    creatures: {sentry: {alarm_range: 4m}}
    expect+: [{never: {event: alarm}}, {at: 4s, actor: gus, is: hero.distance < 2m}]

  only_one_of_two_runs_to_the_alarm:
    <<: *alarm
    actors: {ida: {creature: sentry, at: [10.5, 6.5]}}
    expect+:
      - {see: {event: alarm}, count: 1}
      - {at: 3.5s, actor: ida, is: hero.distance < 2m}

  waits_below_a_tree:
    creatures: {sentry: {battle: approach(); use(club)}}
    actors: {hero: {at: [18.5, 3.5]}}
    expect+:
      - never: {event: use}
      - {actor: gus, is: self.state == alerted and hero.distance < 3.5m and not self.moving, between: [5s, 40s]}

  shoots_up_a_tree_and_clubs_on_the_ground:
    creatures: {sentry: {battle: approach(); use(club), out_of_reach: approach(within=10m); use(bolt)}}
    actors: {hero: {at: [18.5, 3.5]}}
    script: [{at: 10s, do: 'teleport(hero, to=[19.5, 4.5])'}]
    expect+:
      - {see: {actor: hero, event: hit, action: bolt}, between: [0s, 10s]}
      - {never: {event: use, action: bolt}, between: [10.1s, 40s]}
      - see: {actor: hero, event: hit, action: club}

  stands_down_for_a_truce_and_no_longer:
    script:
      - {at: 3s, do: 'relate(keep, intruders, neutral)'}
      - {at: 15s, do: 'relate(keep, intruders, hostile)'}
    expect+:
      - {see: {event: state, from: alerted, to: normal}, between: [3s, 3.1s]}
      - {see: {event: state, to: alerted}, between: [15s, 16.1s]}

  a_short_truce_ends_with_the_enemy_still_in_sight:
    script:
      - {at: 1.1s, do: 'relate(keep, intruders, neutral)'}
      - {at: 1.5s, do: 'relate(keep, intruders, hostile)'}
    expect+: [{see: {event: state, from: normal, to: alerted}, between: [1.5s, 1.6s]}]

  answers_an_alarm_about_a_neutral:
    factions: {keep: {hostile: []}}
    actors: {ida: {creature: sentry, at: [5.5, 5.5]}}
    script: [{at: 1s, actor: ida, do: 'tell(about=hero, radius=10m)'}]
    expect+: [{actor: gus, is: self.state == alerted and hero.distance < 2m}]

  attacks_one_in_sight_once_it_is_allowed_to:
    script:
      - {at: 0s, do: 'behaviour(attack_on_sight, false, gus)'}
      - {at: 20s, do: 'behaviour(attack_on_sight, true, gus)'}
    expect+:
      - {never: {event: state, to: alerted}, between: [0s, 19.9s]}
      - {see: {event: state, to: alerted}, between: [20s, 20.1s]}

  a_new_brain_is_told_of_an_enemy_in_sight:
    creatures: {sentry: {brain: fighter}}
    script: [{at: 5s, actor: gus, do: become(guard)}]
    expect+: [{see: {event: state, to: alerted}, between: [5s, 5.2s]}]
