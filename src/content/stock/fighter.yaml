# An action game's enemy: waits, fights what wakes it, gives up beyond its leash and walks home.
grue: 1

settings:
  leash:
    type: distance
    default: 30m
    min: 0
    help: It gives up a fight when it is this far from home.
  wakes_to_noise:
    type: bool
    default: false
    help: A noise within its leash wakes it, and it goes to look.
  wakes_within:
    type: distance
    default: 0m
    min: 0
    help: It wakes to an enemy this near, on any side, and to no sight of one further off. 0 leaves waking to its eyes.
  waking:
    type: goal
    default: none
    help: What it does first when woken, such as getting up or springing from hiding.
  perched:
    type: goal
    default: none
    help: What it does in place of `battle`, from where it stands.
  leaves_perch_after:
    type: number
    default: 0
    min: 0
    help: So many hits bring it down from its perch to `battle`. With 0 it never comes.
  escapes_at:
    type: distance
    default: 0m
    min: 0
    help: It only flees, and vanishes when this far from its enemy. With 0 it fights.
  calls_for_help:
    type: distance
    default: 0m
    min: 0
    help: On finding an enemy it tells the allies in this earshot where it believes they are.
  circles_at:
    type: distance
    default: 4m
    min: 0
    help: How far off it circles while others of its group attack.
  under_fire:
    type: goal
    default: none
    help: What it does at home when hit by one whom it has given up on, such as raising a shield.

variables:
  fighter_anchor: {type: point, help: "Where its leash is tied: its home, or where it left its route."}
  fighter_noise: {type: point, help: The noise that woke it.}
  fighter_hits: {default: 0, help: The hits that it has taken since it was last idle at home.}
  fighter_wary: {default: false, help: It may know of an enemy who has not woken it.}
  fighter_woken: {default: false, help: It has been through `waking`.}
  fighter_called: {default: false, help: It has called for help in this fight.}
  fighter_shy_until: {type: time, help: "Until then, only enemies inside its leash wake it."}

events:
  fighter_roused: {help: "Something is worth a fight. other: who."}
  fighter_gives_up: {help: It has searched and found nobody.}

goals:
  fighter_wait:
    steps: together((try(routine(), otherwise=wait(0.25s))), fighter_look_out())

  fighter_look_out: # sleeps unless an enemy is about, whom it then watches come nearer
    steps: |
      repeat((
        until(fighter_wary);
        until(not nearest_enemy or nearest_enemy.distance <= if(wakes_within > 0m, wakes_within, leash));
        set(fighter_wary, false);
        when(nearest_enemy, raise(fighter_roused, nearest_enemy))))

  fighter_battle:
    steps:
      - when(not fighter_called and target.known, fighter_call())
      - when(not fighter_woken, (set(fighter_woken, true); when(waking, try(waking()))))
      - fighter_act()

  fighter_call: # only what it has found for itself, or one call would cross the level
    steps: set(fighter_called, true); when(calls_for_help > 0m, try(tell(radius=calls_for_help)))

  fighter_act:
    recheck: true
    first:
      - {when: escapes_at > 0m and target, do: fighter_escape()}
      - when: perched and (leaves_perch_after == 0 or fighter_hits < leaves_perch_after)
        do: fighter_hold_perch()
      - when: target.known
        do: when(not fighter_called, fighter_call()); in_turn(attacker, stock_attack(), meanwhile=fighter_circle())
      - do: fighter_hunt(if(target, target.position, fighter_noise))

  fighter_escape:
    steps: try((flee(distance=escapes_at); vanish()), otherwise=stock_watch(lasts=0.5s))

  fighter_hold_perch:
    recheck: true
    first:
      - {when: target.known, do: 'try(perched(), otherwise=stock_watch(lasts=0.1s))'}
      - do: stock_watch(if(target, target.position, fighter_noise), lasts=memory_search); raise(fighter_gives_up)

  fighter_circle:
    first:
      - {when: target.distance > circles_at * 1.25, do: 'try(approach(within=circles_at), otherwise=stock_watch(lasts=0.5s))'}
      - {when: target.distance < circles_at * 0.75, do: 'try(keep_distance(circles_at, pace=walk), otherwise=strafe(1s))'}
      - do: strafe(1.0s..2s)

  fighter_hunt:
    params: {spot: point}
    steps:
      - try(move_to(spot, pace=if(target, run, walk), within=1m, partial=true))
      - when(escapes_at == 0m, stock_search())
      - raise(fighter_gives_up)
    interrupts: # the cooldown lets it give up on one who stays too faint to make out
      - {event: glimpsed, when: event.source == target, cooldown: 30s, do: stock_watch(lasts=2s)}

brains:
  fighter:
    start: idle
    senses: {around: wakes_within}
    rules:
      - {event: died, to: dead}
      - event: damaged
        from: [idle, returning]
        when: event.source and self.alive and not event.source.allied and not event.source.hostile
        do: grudge(event.source); raise(fighter_roused, event.source)

    states:
      idle:
        enter: |
          engage(none); set(fighter_wary, true); set(fighter_woken, false); set(fighter_called, false)
          set(fighter_hits, 0)
          set(fighter_shy_until, min(fighter_shy_until, world.time + 10s))
        leave: set(fighter_anchor, if(self.route or self.from_home > leash, self.position, self.home))
        goal: fighter_wait()
        rules:
          - {event: damaged, when: event.source, do: 'add(fighter_hits, 1)'}
          - {event: [spotted, damaged], do: 'set(fighter_wary, true)'}
          # While the one it gave up on keeps at it from outside, it stays shy.
          - event: [spotted, damaged, lost]
            when: world.time < fighter_shy_until
            do: set(fighter_shy_until, world.time + 10s)
          - event: spotted
            when: wakes_within == 0m and world.time >= fighter_shy_until
            do: engage(event.source)
            to: battle
          - event: damaged
            when: event.source.hostile and self.alive and (world.time >= fighter_shy_until or event.source.distance <= leash)
            do: engage(event.source)
            to: battle
          - event: damaged
            when: under_fire and event.source.hostile and world.time < fighter_shy_until and event.source.distance > leash
            do: engage(event.source); try(under_fire()); engage(none)
          - {event: fighter_roused, do: engage(event.other), to: battle}
          - event: told
            when: event.source.hostile and (world.time >= fighter_shy_until or event.source.distance <= leash)
            do: engage(event.source)
            to: battle
          - event: heard
            when: wakes_to_noise and event.at.distance <= leash
            do: set(fighter_noise, event.at)
            to: battle

      battle:
        enter: set(fighter_anchor, if(fighter_anchor, fighter_anchor, self.home))
        goal: fighter_battle()
        rules:
          - {event: damaged, when: event.source, do: 'add(fighter_hits, 1)'}
          - {event: [spotted, damaged], when: event.source.hostile and not target.known, do: engage(event.source)}
          - {event: fighter_roused, do: engage(event.other)}
          - {event: told, when: event.source.hostile and not target.known, do: engage(event.source), to: battle}
          - event: damaged
            when: >-
              event.source.hostile and event.source != target and
              (event.source.distance < target.distance + 1m or not target.reachable)
            cooldown: 4s
            do: engage(event.source)
          - {event: [lost, gone], when: nearest_enemy and not target.known, do: engage(nearest_enemy)}
          - {event: gone, when: not target, to: returning}
          - {event: fighter_gives_up, to: returning}
          - {when: target and not (target.alive and (target.hostile or state_time == 0s)), to: returning} # a grudge takes a step
          # A detour or a leap backwards may take it past the leash while its enemy is well inside.
          - when: >-
              escapes_at == 0m and fighter_anchor.distance > leash and
              (distance_between(target, fighter_anchor) > leash * 80% or fighter_anchor.distance > leash * 2)
            do: set(fighter_shy_until, forever)
            to: returning

      returning:
        enter: engage(none)
        goal: when(self.route, move_to(fighter_anchor), otherwise=go_home())
        rules:
          - {event: [done, failed], to: idle}
          # Well inside the leash, so that it cannot flicker at the edge.
          - when: >-
              nearest_enemy and (escapes_at > 0m or (state_time >= 0.5s and fighter_anchor.distance <= leash * 80% and
              distance_between(nearest_enemy, fighter_anchor) <= leash * 80%))
            do: engage(nearest_enemy)
            to: battle
          - event: [spotted, damaged]
            when: event.source.hostile and world.time >= fighter_shy_until
            do: engage(event.source)
            to: battle

      dead:
        down: true
        enter: engage(none)
