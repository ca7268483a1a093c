# Four kinds of aggressor to extend: melee, ranged, grenadier and assassin. Each is a guard that
# needs only a faction. Shots and blasts spare neutrals, and fire has no source, so they never
# provoke a protector by accident.
grue: 1

settings:
  main_attack:
    type: action
    default: none
    help: The action that an archetype attacks with.
  keeps_away:
    type: distance
    default: 5m
    min: 0
    help: A ranged archetype gives ground to a target who comes nearer than this.
  hides_for:
    type: time
    default: 1.0s..2s
    min: 0
    help: How long it stays in cover before it peeks.
  retreats_below:
    type: share
    default: 50%
    min: 0
    max: 1
    help: The health at which a grenadier retreats under smoke, once.
  rushes_below:
    type: share
    default: 20%
    min: 0
    max: 1
    help: The health at which a grenadier makes its last rush.

events:
  taking_cover: {help: It is making for cover.}
  peeking: {help: It is leaning out to attack.}
  retreating: {help: It is falling back.}
  last_rush: {help: It is running at its target to blow itself up.}
  flanking: {help: It has vanished to come at its target from the side or behind.}

effects:
  alight: {lasts: 3s, damage: 3, every: 1s}
  unseen: {hides: true, speed: 2, lasts: 6s, ends_on_damage: true}

actions:
  melee_swing: {range: 1.6m, windup: 0.5s, recover: 0.6s, damage: 12}
  ranged_shot: {range: 14m, projectile: 40m/s, windup: 0.4s, recover: 0.4s, damage: 8, noise: 10m}
  grenade: {range: 12m, projectile: 8m/s, area: 2.5m, friendly_fire: false, windup: 0.7s, recover: 0.8s, cooldown: 2s, damage: 25, noise: 15m, tags: catchable}
  fire_bomb: {range: 12m, projectile: 8m/s, windup: 0.7s, recover: 0.8s, cooldown: 12s, cloud: {radius: 1.5m, lasts: 5s, opaque: false, applies: alight}}
  smoke_bomb: {aim: self, windup: 0.3s, recover: 0.2s, charges: 1, tags: smoke, cloud: {radius: 2.5m, lasts: 6s, opaque: true}}
  last_blast: {aim: self, area: 3m, friendly_fire: false, windup: 0.5s, damage: 50, noise: 20m, interruptible: false, then: perish()}
  catch_grenade: {aim: self, recover: 1.6s, catches: 1.6s}
  fade_out: {aim: self, windup: 0.4s, cooldown: 5s, applies: unseen}
  fade_in: {aim: self, windup: 0.1s, recover: 0.3s, cures: unseen}
  assassin_stab: {range: 1.6m, windup: 0.3s, recover: 0.5s, damage: 18}

goals:
  # ---- Places. `best` claims the one that it picks, so allies spread out. ----

  find_cover:
    best:
      move: 8m
      where: cover >= 75% and enemy_distance >= keeps_away
      score: -moved - 0.3 * enemy_distance

  find_firing_spot:
    params: {reach: distance}
    best:
      move: 8m
      where: >-
        target_view >= 75% and enemy_distance >= min(keeps_away, reach / 2)
        and distance_between(destination, target) <= reach * 90%
      score: -moved + 0.3 * min(ally_distance, 3m)

  find_retreat:
    best:
      move: 10m
      score: min(enemy_distance, 2 * keeps_away) + 3 * cover - 0.3 * moved

  find_flank:
    best:
      move: 20m
      where: flank_angle >= 90deg and target_view > 0 and enemy_distance >= 1m
      score: flank_angle / 45 - 2 * distance_between(destination, target) - 0.05 * moved

  # ---- Ways to fight ----

  melee_battle:
    steps: >-
      in_turn(attacker, (approach(within=main_attack.range * 75%); use(main_attack)),
              meanwhile=(approach(within=4m); strafe(lasts=1s)))

  # From a place with a line of fire, or else from as near as it takes to get one.
  ranged_attack:
    params: {move: action}
    steps: >-
      try(find_firing_spot(move.range), otherwise=approach(within=move.range * 60%));
      face(target); use(move)

  ranged_hide:
    steps: >-
      try((find_cover(); raise(taking_cover); try(until(target.distance < keeps_away * 75%, timeout=hides_for));
           raise(peeking)))

  ranged_give_ground:
    steps: raise(retreating); try(at_most(3s, find_retreat()))

  ranged_battle:
    first:
      - {when: target.distance < keeps_away * 75%, cooldown: 4s, do: ranged_give_ground()}
      - when: target.distance < keeps_away * 75% # cornered, or only just chased off
        do: face(target); use(main_attack)
      - do: ranged_attack(main_attack); try(use(main_attack)); ranged_hide()

  grenadier_battle:
    recheck: true
    first:
      - behaviour: last_rush
        when: self.health < rushes_below
        do: raise(last_rush); at_most(6s, try(approach(within=1.5m))); use(last_blast)
      - when: self.health < retreats_below and (charges(smoke_bomb) > 0 or self.used(smoke, within=3.5s))
        do: grenadier_retreat()
      - do: grenadier_throw()

  grenadier_retreat:
    steps: when(charges(smoke_bomb) > 0, (use(smoke_bomb); ranged_give_ground())); wait(0.5s)

  grenadier_throw:
    first:
      - {when: target.distance < 3m, cooldown: 4s, do: ranged_give_ground()}
      - {when: ready(fire_bomb), chance: 35%, do: ranged_attack(fire_bomb)}
      - do: ranged_attack(main_attack); ranged_hide()
      - do: together(wait(0.25s), face(target))

  assassin_battle:
    first:
      - behaviour: vanish
        do: use(fade_out); raise(flanking); try(at_most(5s, find_flank())); use(fade_in); assassin_strike()
      - do: assassin_strike()

  assassin_strike:
    steps: approach(within=main_attack.range * 75%); use(main_attack)

brains:
  # A trait: `extends: [guard, catcher]`.
  catcher:
    rules+:
      - behaviour: catch
        event: projectile
        when: event.action.is(catchable) and self.alive and not self.disabled
        do: together(use(catch_grenade), face(event.at))

creatures:
  archetype:
    brain: guard
    class: aggressor
    hp: 60
    speed: {walk: 1.3, run: 4}
    sight:
      cones:
        ahead: {arc: 110deg, range: 16m, notice: 0.5s}
        near: {arc: 360deg, range: 2.5m, notice: 0.3s}
    # Long enough to duck into cover or smoke without losing the target.
    memory: {certain: 8s}
  melee: {extends: archetype, battle: melee_battle, main_attack: melee_swing, hp: 80}
  ranged: {extends: archetype, battle: ranged_battle, main_attack: ranged_shot}
  grenadier: {extends: archetype, battle: grenadier_battle, main_attack: grenade, hp: 100}
  assassin: {extends: archetype, battle: assassin_battle, main_attack: assassin_stab, hp: 50}
