# Sleepers, the knocked out and the dead, and those who find them.
grue: 1
include: yard.yaml

cases:
  a_sleeper_sees_nothing_and_sleeps_through_a_soft_noise:
    actors: {gus: {asleep: true}, hero: {creature: thief, at: [12.5, 5.5], player: true}}
    script: [{at: 1s, do: 'sound(at=[10.5, 2.5], radius=6m)'}]
    expect+: [{actor: gus, is: self.state == unconscious, between: [0s, 40s]}]

  a_light_sleeper_does_not:
    actors: {gus: {asleep: true, wakes_at: 2m}}
    script: [{at: 1s, do: 'sound(at=[10.5, 2.5], radius=6m)'}]
    expect+: [{see: {event: state, from: unconscious, to: confused}}]

  a_loud_noise_wakes_a_sleeper:
    actors: {gus: {asleep: true}}
    script: [{at: 1s, do: 'sound(at=[10.5, 2.5], radius=8m)'}]
    expect+:
      - {at: 2s, actor: gus, is: self.state == confused and self.facing == -90deg}
      - {actor: gus, is: self.state == normal}

  a_hit_wakes_a_sleeper:
    actors: {gus: {asleep: true}, hero: {creature: thief, at: [8.5, 5.5], player: true}}
    script: [{at: 1s, do: 'damage(gus, 5, by=hero)'}]
    expect+: [{see: {event: state, from: unconscious, to: alerted}, between: [1s, 1.1s]}]

  a_sleeper_is_not_taken_for_fallen:
    actors: {ida: {creature: sentry, at: [14.5, 5.5], asleep: true}}
    expect+: [{never: {actor: gus, event: state}}]

  only_time_ends_a_knock_out:
    actors: {hero: {creature: thief, at: [30.5, 10.5], player: true}}
    script:
      - {at: 1s, do: 'apply(gus, knocked_out)'}
      - {at: 3s, do: 'sound(at=[10.5, 4.5], radius=30m); damage(gus, 5, by=hero)'}
    expect+:
      - {actor: gus, is: self.state == unconscious, between: [1s, 10.9s]}
      - {see: {event: state, from: unconscious, to: confused}, between: [11s, 11.1s]}
      - {actor: gus, is: self.state == normal and self.from_home < 0.2m}

  the_dead_stay_dead:
    actors: {hero: {creature: thief, at: [8.5, 5.5], player: true}}
    script:
      - {at: 1s, do: 'damage(gus, 500, by=hero)'}
      - {at: 2s, do: 'sound(at=[10.5, 4.5], radius=30m); damage(gus, 5, by=hero); apply(gus, knocked_out)'}
      - {at: 3s, do: 'report(gus, told, source=hero); report(gus, recovered)'}
    expect+:
      - {see: {event: state}, count: 1}
      - {actor: gus, is: self.state == dead}

  finds_a_body_and_searches:
    actors: {ida: {creature: sentry, at: [18.5, 5.5], hp: 0}}
    expect+:
      - {see: {actor: gus, event: state, to: confused}, count: 1}
      - {at: 2.5s, actor: gus, is: ida.distance < 1.3m}
      - never: {event: rouse}
      - {is: gus.state == normal and gus.from_home < 0.2m and ida.state == dead}

  wakes_one_who_is_knocked_out:
    actors: {ida: {creature: sentry, at: [18.5, 5.5]}}
    script: [{at: 1s, do: 'apply(ida, out_cold)'}]
    expect+:
      - {see: {actor: ida, event: state, from: unconscious}, between: [3s, 5s]}
      - is: gus.state == normal and ida.state == normal

  comes_back_to_the_fallen_after_a_distraction:
    actors: {ida: {creature: sentry, at: [18.5, 5.5]}}
    script: [{at: 1s, do: 'apply(ida, out_cold)'}, {at: 2s, do: 'sound(at=[14.5, 1.5], radius=8m)'}]
    expect+: [{see: {actor: gus, event: rouse, who: ida}, between: [7s, 12s]}]

  everyone_who_was_gassed_gets_up:
    actors:
      ida: {creature: sentry, at: [18.5, 5.5]}
      jon: {creature: sentry, at: [18.5, 7]}
      kit: {creature: sentry, at: [20, 6]}
    script: [{at: 1s, do: 'cloud(at=[19, 6], radius=2m, lasts=0.2s, applies=out_cold)'}]
    expect+: [{is: not ida.disabled and not jon.disabled and not kit.disabled}]

  comes_round_and_sees_who_stands_before_it:
    actors: {hero: {creature: thief, at: [20.5, 5.5], player: true}}
    script: [{at: 0s, do: 'apply(gus, knocked_out)'}]
    expect+: [{see: {actor: gus, event: state, to: alerted}, between: [10.9s, 11.1s]}]
