# A stealth guard: keeps its post or route, looks into what it half notices, and hunts what it sees.
grue: 1

settings:
  alarm_range:
    type: distance
    default: 0m
    min: 0
    help: A guard that spots an intruder runs first to a mark of kind `alarm` within this distance.
  alarm_carry:
    type: distance
    default: 40m
    min: 0
    help: How far the alarm that it raises can be heard.
  asleep:
    type: bool
    default: false
    help: It starts asleep, and wakes to a loud noise, an alarm or a hit.
  wakes_at:
    type: distance
    default: 4m
    min: 0
    help: A sound wakes a sleeper if it would have carried this much further.
  ignores_trail:
    type: time
    default: 30s
    min: 0
    help: Having followed a scent to its end, it follows none for this long.

variables:
  guard_alarmed: {default: false, help: It has raised or heard the alarm since it was last calm.}
  guard_strayed: {default: false, help: It has been called away from its duty.}
  guard_suspect: {type: actor, help: Whom it last glimpsed.}
  guard_fallen: {type: actor, help: A fallen ally whom it has yet to see to.}
  guard_captive: {type: actor, help: A prisoner whom it has in view.}
  guard_sniffs_from: {type: time, help: When it will follow a scent again.}

events:
  guard_trail_cold: {help: It has reached the place where its target was last known to be.}

outputs:
  alarm: {params: {mark: mark}, help: It sounds the alarm at a mark.}

goals:
  guard_duty:
    steps:
      - when(guard_strayed and not self.route, try(go_home()))
      - set(guard_strayed, false)
      - when(guard_captive, guard_mind_captive(), otherwise=routine())

  guard_mind_captive: # forgetting one who gets free lets it spot them afresh
    steps:
      - until(not guard_captive.has(captured), repeat((try(routine()); wait(0.25s))))
      - forget(guard_captive); set(guard_captive, none)

  # ---- Confused ----

  guard_investigate:
    steps:
      - guard_look_into()
      - when(guard_suspect.visible and not guard_suspect.known, guard_close_in())
      - when(guard_fallen, guard_tend())
      - when(event.name == heard and scent and world.time >= guard_sniffs_from, guard_track())

  guard_look_into: # `event` is what made it suspicious
    first:
      - {when: event.name == glimpsed, do: guard_peer()}
      - {when: event.name == heard, do: guard_check(event.at)}
      - {when: guard_fallen, do: guard_tend()}
      - {when: event.name == smelled or (scent and world.time >= guard_sniffs_from), do: guard_track()}
      - when: event.name == recovered # what is before its eyes comes first
        do: at_most(memory_search, (wait(2s); stock_search()))
      - do: stock_search()

  guard_peer: # for as long as looking tells it more; a glimpse cone stops at 90%
    steps:
      - until(not guard_suspect.visible or guard_suspect.awareness > 89%, stock_watch(guard_suspect))
      - stock_watch(guard_suspect, lasts=memory_search)

  guard_close_in:
    steps: try(approach(within=1m, to=guard_suspect, pace=walk)); stock_search()

  guard_check:
    params: {spot: point}
    # It sets off at once, but gives a game that answers late a moment to say that the spot is in view.
    steps: >-
      try((until(spot.in_view, guard_walk_over(spot), timeout=0.25s); stock_watch(spot, lasts=memory_search)),
          otherwise=(guard_walk_over(spot); stock_search()))

  guard_walk_over:
    params: {spot: point}
    steps: try(move_to(spot, within=0.75m, partial=true, facing=spot))

  guard_track:
    steps:
      - try(repeat((require(scent); together(wait(0.25s), move_to(scent)))))
      - set(guard_sniffs_from, world.time + ignores_trail)
      - stock_search()

  guard_tend:
    steps:
      - >-
        try((approach(within=1.2m, to=guard_fallen); stock_watch(guard_fallen, lasts=1s);
             when(guard_fallen.alive and guard_fallen.disabled, rouse(guard_fallen))))
      - set(guard_fallen, none)
      - stock_search()

  # ---- Alerted ----

  guard_engage:
    steps:
      - >-
        when(alarm_range > 0m and not guard_alarmed and nearest_mark(alarm, within=alarm_range),
             (try(guard_raise_alarm(nearest_mark(alarm))); set(guard_alarmed, true)))
      - guard_hunt()

  guard_raise_alarm:
    params: {bell: mark}
    while: not guard_alarmed
    steps: >-
      holding(bell, (move_to(bell, pace=run, within=1m); alarm(bell);
                     tell(about=target, radius=alarm_carry, at=bell)))

  guard_hunt:
    recheck: true
    first:
      - {when: target.known, do: stock_attack()}
      - do: guard_pursue()

  guard_pursue:
    steps: try(move_to(target.position, pace=run, within=0.75m, partial=true)); raise(guard_trail_cold)
    interrupts: # ending here starts the hunt again, from the fresher news
      - {event: glimpsed, when: event.source == target, do: wait(0s)}
      - {event: heard, when: target.unseen_for < 1s, cooldown: 1s, do: wait(0s)}

  # A `battle` for guards who arrest rather than fight.
  guard_capture:
    steps: approach(within=0.5m, measure=edges); capture(target); stock_watch(lasts=0.5s)

brains:
  guard:
    start: normal
    rules:
      - {event: died, to: dead}
      - {event: disabled, except: [unconscious, dead], to: unconscious}
      - event: damaged
        behaviour: retaliate
        from: [normal, confused, unconscious]
        when: event.source and not event.source.allied and self.alive and not self.disabled
        do: grudge(event.source); engage(event.source)
        to: alerted
      - {event: damaged, from: [normal, unconscious], when: self.alive and not self.disabled, to: confused}
      - {event: spotted, behaviour: attack_on_sight, from: [normal, confused], when: not event.source.has(captured), do: engage(event.source), to: alerted}
      - {event: spotted, when: event.source.has(captured), do: 'set(guard_captive, event.source)'}
      - event: told # an ally's quarrel with a neutral becomes its own
        behaviour: answer_alarms
        when: event.source and not event.source.hostile and not event.source.allied
        do: grudge(event.source)
      - event: told
        behaviour: answer_alarms
        from: [normal, confused, unconscious]
        when: not self.disabled and not event.source.has(captured)
        do: engage(event.source); set(guard_alarmed, true)
        to: alerted
      - {event: glimpsed, from: [normal, confused], do: 'set(guard_suspect, event.source)'}
      - event: found # the living come first
        when: not guard_fallen.disabled or not guard_fallen.alive
        do: set(guard_fallen, event.source)

    states:
      normal:
        enter: engage(none); set(guard_alarmed, false); set(guard_suspect, none)
        leave: set(guard_strayed, true)
        goal: guard_duty()
        rules:
          - {event: spawned, when: asleep, to: unconscious}
          - {event: glimpsed, behaviour: investigate, when: event.source.awareness < 1, to: confused}
          - {event: spotted, when: event.source == guard_captive, to: normal} # to keep an eye on them
          - {event: [heard, found], behaviour: investigate, to: confused}
          - {event: smelled, behaviour: investigate, when: world.time >= guard_sniffs_from, to: confused}

      confused:
        goal: guard_investigate()
        rules:
          - {event: glimpsed, to: confused}
          - {event: spotted, when: event.source == guard_captive and guard_suspect == guard_captive and not guard_fallen, to: normal}
          - {event: found, when: event.source == guard_fallen and not guard_suspect.visible, to: confused}
          - event: heard
            when: event.sound != footsteps or (state_time > 0.5s and not guard_suspect.visible)
            to: confused
          - {event: [done, failed], to: normal}

      alerted:
        goal: guard_engage()
        rules:
          - {event: told, do: 'set(guard_alarmed, true)'}
          - event: [spotted, told]
            when: >-
              not event.source.has(captured) and
              (not target.known or (not target.reachable and event.source.reachable))
            do: engage(event.source)
            to: alerted
          - event: damaged
            when: >-
              event.source and event.source != target and not event.source.allied and
              (not target.known or not target.reachable or event.source.distance < target.distance)
            do: grudge(event.source); engage(event.source)
          - {event: [lost, gone], when: nearest_enemy and not target.known, do: engage(nearest_enemy), to: alerted}
          - {event: guard_trail_cold, to: confused}
          - {when: target.has(captured) and enemies() > 1, do: forget(target); engage(nearest_enemy), to: alerted, cooldown: 0.1s}
          - {when: target.has(captured) and enemies() <= 1, do: 'set(guard_captive, target)', to: normal}
          - {when: not target or not target.alive, do: engage(none); raise(guard_trail_cold)}
          - when: target and not target.hostile and state_time > 0s and not ordered # a grudge takes a step
            to: normal

      unconscious:
        down: true
        senses: {sight: 0, smell: 0}
        enter: engage(none)
        rules:
          - {event: recovered, to: confused}
          - {event: heard, when: event.amount >= wakes_at, to: confused}

      dead:
        down: true
        enter: engage(none)
