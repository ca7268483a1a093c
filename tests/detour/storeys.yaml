# The stock brains on the keep's two storeys.
grue: 1
include: ../../examples/keep/keep.grue
duration: 30s
actions:
  club: {range: 1.5m, windup: 0.2s, recover: 0.3s, damage: 10}
  bolt: {range: 15m, windup: 0.2s, recover: 0.3s, damage: 10, projectile: 20}
creatures:
  sentry: {sight: {cones: {ahead: {arc: 360deg, vertical: 180deg}}}}
actors:
  gus: {creature: sentry, at: [5, 5, 0]}
  hero: {creature: thief, at: [6, 5, 3], player: true}

cases:
  a_guard_does_not_see_or_hear_through_the_floor:
    script: [{at: 1s, do: 'sound(at=hero, radius=10m)'}]
    expect: [{never: {actor: gus, event: state, from: normal}}]

  a_guard_takes_the_stairs_to_a_noise_and_comes_back:
    script: [{at: 1s, do: 'sound(at=hero, radius=30m)'}]
    expect:
      - {actor: gus, at: 2s, is: self.state == confused and self.position.z == 0}
      - {actor: gus, at: 4.5s, is: self.position.y < 2 and self.position.z > 0}
      - {see: {actor: gus, event: capture}, count: 1}
      - {actor: gus, is: self.state == normal and self.from_home < 0.2m}

  a_narrow_cone_misses_one_on_the_balcony:
    creatures: {sentry: {sight: {cones: {ahead: {vertical: 30deg}}}}}
    actors: {gus: {at: [16, 7.75, 0]}, hero: {at: [13.5, 7.75, 3]}}
    expect: [{never: {actor: gus, event: state, from: normal}}]

  a_tall_cone_sees_him_and_the_guard_takes_the_ladder:
    actors: {gus: {at: [16, 7.75, 0]}, hero: {at: [13.4, 7, 3]}}
    expect: [{see: {actor: gus, event: capture}, between: [0s, 3s]}]

  a_guard_who_cannot_get_there_goes_as_near_as_he_can:
    creatures: {sentry: {out_of_reach: emote(shake_fist); wait(1s)}}
    actors: {gus: {at: [14, 13, 0]}, hero: {at: [19.5, 13, 4]}}
    expect:
      - {actor: gus, at: 1s, is: self.state == alerted}
      - {actor: gus, at: 2.5s, is: not hero.reachable and self.position.x > 18.4}
      - see: {actor: gus, event: emote, emote: shake_fist}
      - never: {event: capture}

  a_walk_does_not_end_under_its_place:
    actors: {gus: {creature: thief}}
    script: [{actor: gus, do: 'move_to([5, 5, 3], within=4m)'}]
    expect: [{is: gus.position.z > 1 and gus.position.y < 2}] # in sight of it, from the stairs

  a_follower_does_not_wait_under_its_master:
    creatures: {page: {brain: entourage, faction: thieves, follows_at: 5m}}
    actors: {gus: {creature: page, master: hero}}
    expect: [{is: gus.position.z > 1 and gus.position.y < 2}] # in sight of it, from the stairs

  a_monster_does_not_strike_through_the_floor:
    creatures: {rat: {brain: mob_turret, faction: watch, normal_attack: club, attack_range: 4m}}
    actors: {gus: {creature: rat}}
    script: [{at: 1s, do: 'damage(gus, 1, by=hero)'}]
    expect: [{never: {actor: gus, event: use}}]

  a_tactician_comes_up_for_a_shot:
    creatures: {sentry: {brain: tactician, battle: tactician_aggression, actions: [bolt]}}
    script: [{at: 1s, do: 'sound(at=hero, radius=30m)'}]
    expect: [{see: {actor: hero, event: die}}, {never: {event: use}, between: [0s, 2s]}]

  a_bolt_flies_under_one_upstairs:
    actors: {mate: {creature: thief, at: [10, 5, 0]}, hero: {at: [7, 5, 3]}}
    creatures: {sentry: {battle: use(bolt)}}
    expect: [{see: {actor: mate, event: hit}}, {never: {actor: hero, event: hit}}]

  allies_upstairs_are_not_near:
    actors: {hero: {creature: sentry, player: false}}
    expect: [{actor: gus, is: not nearest_ally(2m) and nearest_ally(4m) == hero}]

  those_on_other_floors_are_not_in_the_way:
    actors: {gus: {creature: thief, at: [3, 5, 0]}}
    script: [{actor: gus, do: 'move_to([9, 5, 0])'}]
    expect: [{is: abs(gus.position.y - 5) < 0.01, between: [0s, 5s]}, {is: gus.position.x > 8.8}]

  a_crowd_gets_up_the_stairs:
    duration: 60s
    creatures: {clerk: {brain: spectator, faction: thieves, takes_links: false, routine: 'move_to([6, 7, 3]); wait()'}}
    actors: {gus: null, hero: null}
    spawns: [{creature: clerk, count: 12, area: {from: [13, 1], to: [23, 15]}}]
    expect:
      - {actor: clerk#1, is: self.position.z == 3 and allies(4m) == 11}

  a_lamp_below_does_not_light_the_floor_above:
    level: {light: 0}
    lamps: {torch: {at: [6, 5, 0], radius: 20m}}
    actors: {mate: {creature: thief, at: [8, 5, 0]}}
    expect: [{actor: gus, is: mate.light > 50% and hero.light == 0, between: [1s, 1s]}]
