# A stealth guard: keeps its post or route, looks into what it half notices, and hunts what it sees.
grue: 1

settings:
  out_of_reach:
    type: goal
    default: none
    help: What it does to a target that it cannot walk to, such as shooting. Without this it tries `battle`, and otherwise waits below.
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
  search_radius:
    type: distance
    default: 5m
    min: 0
    help: How far from a spot it looks for hiding places.
  asleep:
    type: bool
    default: false
    help: It starts asleep, and wakes to a loud noise or a hit.
  wakes_at:
    type: distance
    default: 4m
    min: 0
    help: A sound wakes a sleeper if it would have carried this much further.

variables:
  alarm_raised: {default: false, help: This guard has raised or heard the alarm since it was last calm.}

events:
  trail_cold: {help: It has reached the place where its target was last known to be.}

outputs:
  alarm: {params: {mark: mark}, help: It sounds the alarm at a mark.}

goals:
  guard_investigate: # `event` is what made it suspicious
    first:
      - when: event.name in [glimpsed, heard]
        do: guard_check(event.at)
      - when: event.name == smelled
        do: guard_track()
      - when: event.name == found
        do: guard_tend(event.source)
      - do: search(around=self.position, radius=search_radius, lasts=memory_search)

  guard_check:
    params: {spot: point}
    # The short wait lets a game that answers questions late say whether the spot can be seen.
    steps: >-
      try((together(until(spot.in_view, timeout=0.25s), face(spot));
           together(wait(memory_search), face(spot))),
          otherwise=(try(move_to(spot, within=0.75m, partial=true));
                     search(around=self.position, radius=search_radius, lasts=memory_search)))

  guard_track:
    steps:
      - try(repeat((require(scent); together(wait(0.25s), move_to(scent)))))
      - search(around=self.position, radius=search_radius, lasts=memory_search)

  guard_tend:
    params: {fallen: actor}
    steps:
      - try((approach(within=1.2m, to=fallen); face(fallen); wait(1s); when(fallen.alive, rouse(fallen))))
      - search(around=self.position, radius=search_radius, lasts=memory_search)

  guard_engage:
    recheck: true
    first:
      - when: alarm_range > 0m and not alarm_raised and (claimed or nearest_mark(alarm, within=alarm_range))
        do: guard_raise_alarm(nearest_mark(alarm))
      - when: not target.known
        do: try(move_to(target.position, pace=run, within=0.75m, partial=true)); raise(trail_cold)
      - do: when(target.reachable, battle(), otherwise=guard_besiege())

  guard_raise_alarm:
    params: {bell: mark}
    steps:
      - >-
        try(holding(bell, (move_to(bell, pace=run, within=1m); alarm(bell);
                           tell(about=target, radius=alarm_carry, at=bell))))
      - set(alarm_raised, true)

  guard_besiege:
    steps: try(out_of_reach(), otherwise=try(battle(), otherwise=together(wait(0.5s), face(target))))

  # A `battle` for guards who arrest rather than fight.
  guard_capture:
    steps: approach(within=1.2m); capture(target); wait(0.5s)

brains:
  guard:
    start: normal
    rules:
      - {event: died, to: dead}
      - {event: disabled, except: dead, to: unconscious}
      - event: damaged
        from: [normal, confused, unconscious]
        when: event.source and not event.source.allied and not self.disabled
        do: grudge(event.source); engage(event.source)
        to: alerted
      - {event: damaged, from: [normal, unconscious], when: not self.disabled, to: confused}
      - {event: spotted, from: [normal, confused], do: engage(event.source), to: alerted}
      - event: told
        from: [normal, confused]
        do: engage(event.source); set(alarm_raised, true)
        to: alerted

    states:
      normal:
        enter: engage(none); set(alarm_raised, false)
        goal: routine()
        rules:
          - {event: spawned, when: asleep, to: unconscious}
          - {event: glimpsed, when: event.source.awareness < 1, to: confused}
          - {event: [heard, smelled, found], to: confused}

      confused:
        goal: guard_investigate()
        rules:
          - {event: [glimpsed, found], to: confused}
          - {event: heard, when: state_time > 0.5s, to: confused}
          - {event: [done, failed], to: normal}

      alerted:
        goal: guard_engage()
        rules:
          - {event: told, do: 'set(alarm_raised, true)'}
          - {event: [spotted, told], when: not target.known, do: engage(event.source), to: alerted}
          - event: damaged
            when: event.source and not event.source.allied and not target.known
            do: grudge(event.source); engage(event.source)
          - {event: [lost, gone], when: nearest_enemy and not target.known, do: engage(nearest_enemy), to: alerted}
          - {event: trail_cold, to: confused}
          - {when: not target or not target.alive, do: engage(none); raise(trail_cold)}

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
