# A guard who half notices something.
grue: 1
include: yard.yaml

cases:
  stares_at_a_noise_in_view:
    script: [{at: 1s, do: 'sound(at=[10.5, 1.5], radius=8m)'}]
    expect+:
      - {actor: gus, is: self.state == confused and self.facing == -90deg, between: [1.5s, 5.9s]}
      - {actor: gus, is: self.from_home == 0m, between: [0s, 40s]}
      - {at: 7s, actor: gus, is: self.state == normal and self.facing == 0deg}

  walks_over_facing_a_hidden_noise:
    script: [{at: 1s, do: 'sound(at=[9.5, 10.5], radius=20m)'}]
    expect+:
      - {actor: gus, is: 'self.moving and abs([9.5, 10.5].bearing) < 10deg', between: [1.6s, 4.5s]}
      - {at: 6s, actor: gus, is: self.position.y > 9}
      - {see: {event: state}, count: 2}
      - {actor: gus, is: self.from_home < 0.2m and self.facing == 0deg}

  keeps_walking_while_the_noise_goes_on:
    script: [{at: 1s, every: 0.6s, do: 'sound(at=[6.5, 9.5], radius=20m)'}]
    expect+: [{at: 3.2s, actor: gus, is: self.from_home > 2.9m}]

  searches_a_hiding_place:
    creatures: {sentry: {memory: {search: 10s}, search_radius: 7m, sight: {dark: 0%, cones: {touch: {arc: 360deg, range: 1m}}}}}
    level: {light: 0}
    regions: {nook: {area: {from: [3, 11], to: [4, 12]}}}
    script:
      - {at: 1s, do: 'sound(at=[9.5, 10.5], radius=20m)'}
      - {enters: nook, who: gus, do: 'sound(at=[1.5, 1.5], radius=0.1m, sound=looked)'}
    expect+: [{see: {event: sound, sound: looked}}]

  searches_no_further_than_its_radius:
    creatures: {sentry: {memory: {search: 10s}, search_radius: 2m}}
    script: [{at: 1s, do: 'sound(at=[9.5, 10.5], radius=20m)'}]
    expect+: [{actor: gus, is: self.position.x > 7.5, between: [0s, 40s]}]

  turns_to_a_glimpse_and_so_spots:
    actors: {hero: {creature: thief, at: [11.5, 1.5], player: true}}
    expect+:
      - {see: {event: state, to: confused}, between: [0.35s, 0.5s]}
      - {see: {event: state, to: alerted}, between: [0.9s, 1.2s]}

  does_not_give_up_on_a_half_seen_thief: # 5% of the rate: glimpsed at 8 s and spotted at 20 s
    level: {light: 0}
    creatures: {sentry: {sight: {dark: 5%}}}
    actors: {hero: {creature: thief, at: [20.5, 5.5], player: true}}
    expect+:
      - {actor: gus, is: self.state == confused, between: [8.1s, 19.8s]}
      - {see: {event: state, to: alerted}, between: [19.8s, 20.2s]}

  walks_up_to_what_it_cannot_make_out:
    creatures: {sentry: {sight: {cones: {ahead: {range: 4m}}}}}
    actors: {hero: {creature: thief, at: [17.5, 5.5], player: true}}
    expect+:
      - never: {event: state, to: normal}
      - {see: {event: state, to: alerted}, between: [7s, 9s]}

  forgets_a_glimpse_that_is_gone:
    actors: {hero: {creature: thief, at: [20.5, 5.5], player: true}}
    script: [{at: 0.6s, do: 'teleport(hero, to=[30.5, 10.5])'}]
    expect+:
      - never: {event: state, to: alerted}
      - {see: {event: state, to: normal}, between: [5.5s, 6s]}

  minds_only_its_own_sound_tags:
    creatures: {sentry: {investigates: [glass]}}
    script:
      - {at: 1s, do: 'sound(at=[10.5, 1.5], radius=8m, sound=wind)'}
      - {at: 3s, do: 'sound(at=[10.5, 1.5], radius=8m, sound=glass)'}
    expect+:
      - {never: {event: state}, between: [0s, 2.9s]}
      - {see: {event: state, to: confused}, between: [3s, 3.1s]}

  reacts_after_its_delay:
    creatures: {sentry: {reaction: 0.8s}}
    script: [{at: 1s, do: 'sound(at=[10.5, 1.5], radius=8m)'}]
    expect+: [{see: {event: state, to: confused}, between: [1.8s, 1.9s]}]

  opens_a_door_to_look:
    creatures: {sentry: {opens_doors: true}}
    actors: {gus: {at: [30.5, 5.5]}}
    script: [{at: 1s, do: 'sound(at=[30.5, 10.5], radius=25m)'}]
    expect+:
      - see: {actor: gus, event: door, open: true}
      - {at: 5s, actor: gus, is: self.position.y > 9}
      - {actor: gus, is: self.state == normal and self.from_home < 0.2m}

  gives_up_at_a_door_it_cannot_open:
    actors: {gus: {at: [30.5, 5.5]}}
    script: [{at: 1s, do: 'sound(at=[30.5, 10.5], radius=25m)'}]
    expect+:
      - never: {event: door}
      - see: {event: state, to: confused}
      - {actor: gus, is: self.state == normal and self.from_home < 0.2m}

  a_dog_follows_a_trail_to_the_thief:
    creatures: {sentry: {smell: 2m, hearing: 0}, thief: {scent: 60s}}
    actors: {gus: {facing: 180deg}, hero: {creature: thief, at: [12, 6], player: true}}
    script: [{actor: hero, do: 'move_to([13.5, 10.5], pace=run); move_to([5.5, 10.5], pace=run)'}]
    expect+:
      - see: {actor: gus, event: smell}
      - {see: {actor: gus, event: state, to: alerted}, between: [2s, 12s]}

  a_dog_does_not_run_one_trail_over_and_over: &cold_trail
    creatures: {sentry: {smell: 2m, hearing: 0, sight: null}, thief: {scent: 60s}}
    actors: {hero: {creature: thief, at: [12, 6], player: true}}
    script:
      - {actor: hero, do: 'move_to([20.5, 6], pace=run)'}
      - {at: 1.5s, do: 'teleport(hero, to=[30.5, 10.5])'}
    duration: 30s
    expect+:
      - {see: {event: state, to: confused}, count: 1}
      - {actor: gus, is: self.from_home < 0.2m}

  unless_it_never_tires_of_it:
    <<: *cold_trail
    creatures: {sentry: {smell: 2m, hearing: 0, sight: null, ignores_trail: 0s}, thief: {scent: 60s}}
    expect+: [{see: {event: state, to: confused}, between: [5s, 30s]}]

  a_dog_that_loses_sight_goes_by_its_nose:
    creatures: {sentry: {smell: 2m, hearing: 0, memory: {certain: 0s}, speed: {run: 2}}, thief: {scent: 60s}}
    actors: {hero: {creature: thief, at: [16.5, 5.5], player: true}}
    script:
      - {at: 1.1s, actor: hero, do: 'move_to([30.5, 2.5], pace=run); move_to([37.5, 10.5], pace=run)'}
    expect+:
      - never: {event: state, to: normal}
      - {actor: gus, is: self.state == alerted and hero.distance < 2m}

  a_second_pebble_close_behind_the_first_turns_its_head:
    script:
      - {at: 1s, do: 'sound(at=[5.5, 5.5], radius=10m)'}
      - {at: 1.3s, do: 'sound(at=[10.5, 1.5], radius=10m)'}
    expect+: [{at: 3s, actor: gus, is: abs(self.facing + 90deg) < 5deg}]
