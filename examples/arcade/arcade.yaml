# The Low Tide Arcade: a sunken shopping hall with wreckers, a salvage pair and one shop still open.
# The floor plan, routes, marks and named actors are in arcade.tmx, which opens in Tiled.
#   grue run examples/arcade/arcade.yaml --case a_walk_through --watch
grue: 1
include: stock:archetypes
duration: 90s
level: {file: arcade.tmx}
day: {starts: 07:30, lasts: 24min}

factions:
  wreckers: {hostile: [visitors]}
  visitors: {hostile: [wreckers]}
  salvagers: {}
  traders: {}

actions:
  anchor_swing: {range: 2m, windup: 0.5s, recover: 0.7s, damage: 45}
  anchor_charge: {range: 9m, reach: 2m, dash: 8m, windup: 0.9s, recover: 0.6s, cooldown: 6s, damage: 30}
  harpoon: {range: 14m, projectile: 30m/s, windup: 0.6s, recover: 0.9s, damage: 30}

voices:
  wrecker:
    pools:
      dying: {event: died, urgent: true, moods: [wrecker_gasp, wrecker_groan]}
      last_rush: {event: last_rush, urgent: true, lines: wrecker_take_you_with_me}
      spots: {state: alerted, lines: [wrecker_there, wrecker_dry_boots], moods: wrecker_snarl}
      cover: {event: taking_cover, chance: 50%, cooldown: 8s, lines: [wrecker_get_down, wrecker_reloading]}
      flank: {event: flanking, lines: wrecker_going_round, moods: [wrecker_giggle, wrecker_hiss]}
      puzzled: {state: confused, shared_cooldown: 10s, lines: [wrecker_who_is_there, wrecker_just_pipes]}
      idle: {state: normal, every: 15s..40s, moods: [{line: wrecker_mutter, weight: 3}, wrecker_shanty, wrecker_cough]}
  caisson:
    pools:
      rage: {state: enraged, urgent: true, moods: caisson_horn}
      warning: {event: ward_crowded, moods: [caisson_rumble, caisson_clank]}

schedules:
  chandler:
    - {from: 06:00, at: stove, do: emote(cook); wait(20s)}
    - {from: 08:00, to: 18:30, at: counter, do: emote(polish); wait(10s..20s)}
    - {from: 22:00, to: 06:00, at: nearest_mark(bed), do: emote(sleep)}

creatures:
  archetype: {faction: wreckers, voice: wrecker}
  wrecker: {extends: melee}
  flare_gunner: {extends: ranged}
  powder_monkey: {extends: grenadier}
  eel: {extends: assassin, speaks: mood}
  tidepicker: {brain: gatherer, faction: salvagers, hp: 50, speed: {walk: 1.2, run: 3}}
  caisson:
    brain: protector
    ward: tidepicker
    battle: protector_charge(anchor_charge, anchor_swing)
    voice: caisson
    faction: salvagers
    hp: 900
    speed: {walk: 1, run: 6}
    sight: {cones: {visor: {arc: 100deg, range: 20m}}}
  harpooner: {extends: caisson, battle: protector_shoot(harpoon)}
  chandler: {brain: guard, faction: traders, schedule: chandler, hp: 80}
  visitor: {faction: visitors, hp: 400, speed: {walk: 1.5, run: 5}}

director: {refill_after: 30s, wake: 20m}
regions:
  promenade:
    population: {aggressor: 2} # Tobb is one of them
    points: [{at: [28.5, 12.5], creatures: {wrecker: 70, flare_gunner: 30}, route: fountain_walk}]
  gallery:
    population: {aggressor: 2}
    points:
      - {at: [45.5, 1.5], creatures: {flare_gunner: 1}, route: gallery_walk}
      - {at: [45.5, 8.5], creatures: {powder_monkey: 1}, route: gallery_walk}
  cistern:
    population: {aggressor: 1}
    points: [{at: [45.5, 20.5], creatures: {eel: 1}, route: cistern_walk}]

goals:
  shake_down_the_machine:
    steps:
      - move_to(fortune_machine, within=0.5m); turn(270deg)
      - bark(tobb_tell_my_fortune); wait(2s)
      - repeat((emote(kick); shout(6m, sound=clatter); wait(1.5s)), times=3)
      - bark(tobb_same_as_yesterday); take_route(fountain_walk)

script:
  # The staged scene. Seen or hurt, Tobb drops the act and fights like any other wrecker.
  - {enters: threshold, actor: tobb, do: shake_down_the_machine(), breaks: [damage, spotting]}

cases:
  a_walk_through:
    duration: 70s
    creatures: {visitor: {hp: 5000}}
    script+:
      - actor: visitor
        breaks: nothing
        do: >-
          move_to([8.5, 4.5]); wait(8s); move_to([37.5, 5.5], pace=run); wait(15s);
          move_to([40.5, 14.5], pace=run); turn(90deg); wait()
    expect:
      - see: {actor: visitor, event: hit, action: melee_swing}
      - see: {actor: visitor, event: hit, action: ranged_shot}
      - see: {actor: visitor, event: hit, action: grenade}
      - see: {actor: visitor, event: hit, action: assassin_stab}
      - see: {event: bark, line: [wrecker_there, wrecker_dry_boots]}
      - never: {event: bark, line: wrecker_going_round}
      - never: {actor: caisson, event: state}

  the_scene_plays_out:
    script+:
      - {at: 1s, do: 'teleport(visitor, to=[7.5, 4.5])'}
      - {at: 1.1s, do: 'teleport(visitor, to=[2.5, 1.5])'}
    expect:
      - {see: {actor: tobb, event: emote, emote: kick}, count: 3}
      - see: {actor: tobb, event: order, result: done}
      - {is: tobb.route == fountain_walk}

  the_scene_gives_way:
    script+:
      - {at: 1s, do: 'teleport(visitor, to=[7.5, 4.5])'}
      - {at: 1.1s, do: 'teleport(visitor, to=[2.5, 1.5])'}
      - {at: 8s, do: 'damage(tobb, 5, by=visitor)'}
    expect:
      - {see: {actor: tobb, event: order, result: broken}, between: [8s, 8s]}
      - {see: {actor: tobb, event: state, to: alerted}, between: [8s, 8s]}
      - never: {event: bark, line: tobb_same_as_yesterday}

  the_chandler_keeps_hours:
    actors: {visitor: {at: [2.5, 1.5]}}
    script+: [{at: 60s, do: skip_to(23:00)}]
    expect:
      - {at: 20s, is: stove.holder == odile}
      - {between: [45s, 59s], is: 'counter.holder == odile and distance_between(odile, counter) < 0.2m'}
      - {at: 60.1s, is: 'distance_between(odile, hammock) < 0.2m'}

  the_salvagers_work_in_peace:
    actors: {visitor: {at: [2.5, 1.5]}}
    expect:
      - see: {event: gather, mark: drowned_usher}
      - see: {event: gather, mark: drowned_porter}
      - never: {event: hit}

  a_harpooner_is_provoked:
    actors: {caisson: {creature: harpooner}, visitor: {at: [30.5, 17.5]}}
    script+: [{at: 12s, do: 'damage(tidepicker#1, 1, by=visitor)'}]
    expect:
      - {see: {event: bark, line: caisson_horn}, between: [12s, 12s]}
      - see: {actor: visitor, event: hit, action: harpoon}
      - see: {actor: visitor, event: die}
