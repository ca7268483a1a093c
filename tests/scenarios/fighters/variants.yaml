# How a fighter waits and what wakes it. Every variant is data alone.
grue: 1
include: field.yaml
actors:
  hero: {at: [2.5, 15.5]}

cases:
  by_sight_only:
    script: [{at: 1s, do: 'sound(at=hero, radius=30m, by=hero)'}, {at: 5s, do: 'teleport(hero, to=[25.5, 15.5])'}]
    expect+:
      - {never: {event: state}, between: [0s, 4.9s]}
      - {see: {event: state, to: battle}, between: [5s, 5.1s]}

  by_noise_too:
    actors: {sol: {wakes_to_noise: true}}
    script: [{at: 1s, do: 'sound(at=[5.5, 15.5], radius=30m)'}]
    expect+:
      - {see: {event: state, to: battle}, between: [1s, 1.1s]}
      - see: {actor: hero, event: hit}

  a_noise_that_was_nothing:
    actors: {sol: {wakes_to_noise: true}, hero: {at: [58.5, 1.5]}}
    script: [{at: 1s, do: 'sound(at=[10.5, 22.5], radius=30m)'}]
    expect+:
      - {at: 4s, actor: sol, is: self.from_home > 5m}
      - {see: {event: state}, count: 3}
      - {actor: sol, is: self.state == idle and self.from_home < 0.2m and self.facing == 0deg}

  only_when_approached:
    actors: {sol: {wakes_within: 3m, waking: 'animate(get_up, 1s)'}, hero: {at: [23.5, 15.5]}}
    script: [{actor: hero, do: 'move_to([12, 15.5])'}]
    expect+:
      - {see: {event: state, to: battle}, between: [4.9s, 5.2s]}
      - {see: {event: emote, emote: get_up}, count: 1}
      - {never: {event: use}, between: [0s, 5.9s]}

  approached_from_behind:
    actors: {sol: {wakes_within: 3m}}
    script: [{actor: hero, do: 'move_to([9, 15.5])'}]
    expect+: [{see: {event: state, to: battle}, between: [2.4s, 2.7s]}]

  in_ambush:
    actions:
      lie_low: {aim: self, applies: unseen}
      spring: {aim: self, cures: unseen, recover: 0.5s}
    actors: {sol: {wakes_within: 3m, routine: use(lie_low); wait(), waking: use(spring)}}
    script: [{actor: hero, do: 'move_to([9, 15.5])'}]
    expect+:
      - {is: sol.hidden, between: [0.2s, 2.4s]}
      - {is: not sol.hidden, between: [3s, 30s]}
      - see: {actor: hero, event: hit}

  plays_an_animation_while_it_waits:
    actors: {sol: {routine: animate(pray)}}
    expect+: [{see: {event: emote, emote: pray}, count: 1}]

  a_hit_from_behind_wakes_it:
    script: [{at: 1s, do: 'damage(sol, 5, by=hero)'}]
    expect+: [{see: {event: state, to: battle}, between: [1s, 1.1s]}]

  a_stranger_who_hits_it_becomes_an_enemy:
    actors: {hero: {faction: town}}
    script: [{at: 1s, do: 'damage(sol, 5, by=hero)'}]
    expect+: [{see: {event: state}, count: 1}, {see: {actor: hero, event: hit}}]

  never_leaves_its_perch:
    actors: {sol: {perched: use(bolt)}, hero: {at: [20.5, 15.5]}}
    script: [{at: 2s, every: 2s, do: 'damage(sol, 5, by=hero)'}, {at: 10s, do: 'teleport(hero, to=[50.5, 15.5])'}]
    expect+:
      - see: {actor: hero, event: hit, action: bolt}
      - {actor: sol, is: self.from_home == 0m, between: [0s, 30s]}

  leaves_its_perch_when_provoked:
    actors: {sol: {perched: use(bolt), leaves_perch_after: 2}, hero: {at: [20.5, 15.5]}}
    script: [{at: 2s, every: 3s, do: 'damage(sol, 5, by=hero)'}]
    expect+:
      - {actor: sol, is: self.from_home == 0m, between: [0s, 5s]}
      - see: {actor: hero, event: hit, action: jab}

  flees_past_its_leash_and_vanishes:
    actors: {sol: {escapes_at: 15m, leash: 5m, facing: 180deg}, hero: {at: [6.5, 15.5]}}
    expect+:
      - never: {event: use}
      - {see: {actor: sol, event: despawn}, between: [2.6s, 3.5s]}

  does_not_vanish_while_it_is_chased:
    actors: {sol: {escapes_at: 15m, facing: 180deg}, hero: {at: [6.5, 15.5]}}
    script: [{actor: hero, do: 'follow(sol, within=4m, pace=run)'}]
    expect+: [{never: {event: despawn}}, {at: 5s, actor: sol, is: self.from_home > 15m}]

  a_long_stun_does_not_make_it_overlook_its_enemy:
    effects: {stunned: {lasts: 10s, disables: true}}
    actors: {hero: {at: [12, 15.5]}}
    creatures: {soldier: {sight: {cones: {ahead: {arc: 60deg, notice: 0.4s}, side: {arc: 175deg, range: 8m, notice: 1s, glimpse: true}}}}}
    script: [{at: 2s, do: 'apply(sol, stunned)'}]
    expect+: [{see: {actor: sol, event: use, action: jab}, between: [12s, 13s]}]
