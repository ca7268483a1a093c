# Each archetype against a guest who stands and takes it.
grue: 1
include: stock:archetypes
duration: 30s

factions:
  raiders: {hostile: [guests]}
  guests: {hostile: [raiders]}
creatures:
  archetype: {faction: raiders}
  guest: {faction: guests, hp: 2000, speed: {walk: 1.5, run: 3}}
level:
  grid: |
    ##########################
    #........................#
    #........................#
    #...#....................#
    #...#....................#
    #........................#
    #........................#
    #........................#
    #........................#
    #........................#
    #........................#
    ##########################
actors:
  rat: {creature: melee, at: [6.5, 6.5]}
  hero: {creature: guest, at: [14.5, 5.5], facing: 180deg, player: true}

cases:
  melee_closes_in:
    expect:
      - {see: {actor: hero, event: hit, action: melee_swing}, between: [2s, 4s]}

  melee_takes_turns:
    groups: {gang: {attackers: 1}}
    actors:
      rat: {group: gang}
      mouse: {creature: melee, at: [6.5, 8.5], group: gang}
    expect:
      - {between: [0s, 30s], is: not (rat.action and mouse.action)}
      - {see: {event: hit, by: rat}}
      - {see: {event: hit, by: mouse}}

  ranged_takes_cover_and_peeks:
    voices: {plain: {pools: {duck: {event: taking_cover, lines: duck, lasts: 0s}}}}
    actors: {rat: {creature: ranged, voice: plain}}
    expect:
      - {between: [0s, 30s], is: 'distance_between(rat, hero) >= 5m'}
      - {see: {event: bark, line: duck}, between: [20s, 30s]}
      - {see: {event: hit, action: ranged_shot}, between: [0s, 2s]}
      - {see: {event: hit, action: ranged_shot}, between: [25s, 30s]}

  two_do_not_take_one_spot:
    actors:
      rat: {creature: ranged, at: [6.5, 1.5]}
      mouse: {creature: ranged, at: [6.5, 6.5]}
      vole: {creature: ranged, at: [7.5, 6.5]}
    expect:
      - between: [0s, 30s]
        is: >-
          (rat.moving or mouse.moving or distance_between(rat, mouse) > 0.7m) and
          (rat.moving or vole.moving or distance_between(rat, vole) > 0.7m) and
          (vole.moving or mouse.moving or distance_between(vole, mouse) > 0.7m)
      - {see: {event: hit, by: rat}, between: [20s, 30s]}
      - {see: {event: hit, by: mouse}, between: [20s, 30s]}
      - {see: {event: hit, by: vole}, between: [20s, 30s]}

  ranged_keeps_its_distance:
    actors: {rat: {creature: ranged, at: [12.5, 5.5]}}
    expect:
      - {between: [3s, 30s], is: 'distance_between(rat, hero) >= 4.9m'}
      - {see: {event: hit, action: ranged_shot}}

  grenadier_throws_both_kinds:
    duration: 60s
    actors: {rat: {creature: grenadier}}
    expect:
      - {see: {actor: hero, event: hit, action: grenade}}
      - {see: {actor: hero, event: hit, effect: alight}}
      - {never: {actor: rat, event: [use, land], action: [smoke_bomb, last_blast]}}

  a_grenade_is_caught_and_thrown_back:
    duration: 6s
    level: {grid: null, size: [26, 12]}
    actions: {fire_bomb: {requires: 'false'}}
    actors: {rat: {creature: grenadier}}
    script: [{on: {event: projectile, actor: hero}, actor: hero, do: use(catch_grenade)}]
    expect:
      - {see: {actor: hero, event: caught, action: grenade, source: rat}, count: 1}
      - {see: {actor: rat, event: hit, action: grenade, by: hero}, count: 1}
      - {never: {actor: hero, event: hit}, between: [0s, 4s]}

  a_creature_catches_too:
    duration: 8s
    brains: {juggler: {extends: [guard, catcher]}}
    actors: {rat: {creature: ranged, brain: juggler}}
    script: [{at: 0s, actor: hero, breaks: nothing, do: 'use(grenade, aim=rat)'}]
    expect:
      - {see: {actor: rat, event: caught}, count: 1}
      - {see: {actor: hero, event: hit, action: grenade, by: rat}}

  grenadier_retreats_under_smoke:
    actors: {rat: {creature: grenadier, at: [9.5, 5.5]}}
    script: [{at: 3s, do: 'damage(rat, 55, by=hero)'}]
    expect:
      - {see: {actor: rat, event: cloud, opaque: true}, count: 1}
      - {at: 7s, is: 'distance_between(rat, hero) > 8m'}
      - {see: {actor: hero, event: hit}, between: [12s, 30s]}

  grenadier_makes_a_last_rush:
    actors: {rat: {creature: grenadier}}
    script: [{at: 3s, do: 'damage(rat, 85, by=hero)'}]
    expect:
      - {see: {actor: hero, event: hit, action: last_blast}, between: [3s, 8s], count: 1}
      - {see: {actor: rat, event: die}, between: [3s, 8s]}

  assassin_reappears_on_a_flank:
    actors: {rat: {creature: assassin}}
    expect:
      - {at: 1.5s, is: rat.hidden}
      - {see: {actor: rat, event: effect_end, effect: unseen}, between: [1.5s, 3.5s]}
      - {at: 3.5s, actor: hero, is: abs(rat.bearing) >= 90deg and rat.distance < 2m and not rat.hidden}
      - {see: {actor: hero, event: hit, action: assassin_stab}, between: [2s, 4s]}

  two_assassins_take_two_flanks:
    actors:
      rat: {creature: assassin}
      mouse: {creature: assassin, at: [6.5, 4.5]}
    expect:
      - {at: 4s, actor: hero, is: 'abs(rat.bearing) >= 90deg and abs(mouse.bearing) >= 90deg'}
      - {at: 4s, is: 'distance_between(rat, mouse) > 0.7m'}
