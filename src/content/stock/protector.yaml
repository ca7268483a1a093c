# A heavy escort. It calls its ward out of a vent and minds it, and harms nobody until provoked.
grue: 1

settings:
  ward:
    type: creature
    default: none
    help: The creature that a protector calls out of a mark of kind `vent`, as its minion.
  ward_delay:
    type: time
    default: 30s
    min: 0
    help: How long a protector goes without a ward before it calls another, once there is a body.
  ward_space:
    type: distance
    default: 2.5m
    min: 0
    help: A protector warns off any stranger who comes this near its ward.
  calm_senses:
    type: share
    default: 5%
    min: 0
    help: How much of its sight and hearing a calm protector uses.
  rage_sight:
    type: distance
    default: 30m
    min: 0
    help: How far an enraged protector sees all round, beyond what its cones give.

variables:
  protector_had_ward: {default: false, help: It has called a ward before.}
  protector_next: {type: actor, help: Another who provoked it while it was busy.}
  protector_reach: {default: 0m, help: How far from the last known place it is hunting.}

events:
  protector_provoked: {help: "Someone has hurt a protector or its ward. other: who."}
  ward_claimed: {help: A protector with no ward has found one that has no master.}
  ward_called: {help: A protector has knocked at a vent.}
  ward_crowded: {help: "A protector warns someone off its ward. other: whom."}

goals:
  protector_duty:
    recheck: true
    first:
      - {behaviour: warn_off, when: 'minion and nearest_stranger(ward_space, minion).in_view', do: protector_warn()}
      - {when: 'minion and minion.state in [gathering, leaving]', do: 'follow(minion, within=2.5m)'}
      - {behaviour: call_ward, when: 'ward and not minion and nearest_mark(vent, free=false)', do: protector_fetch()}
      - do: routine()

  protector_warn:
    steps: >-
      raise(ward_crowded, about=nearest_stranger(ward_space, minion));
      try(face(nearest_stranger(ward_space, minion))); emote(warn);
      at_most(3s, try(follow(minion, within=1.5m)))

  protector_fetch:
    steps:
      - >-
        when(protector_had_ward, (at_most(ward_delay, protector_pass_time());
                                  until(nearest_mark(body), protector_pass_time())))
      - try(protector_call(nearest_mark(vent, reachable=true)), otherwise=at_most(5s, protector_pass_time()))

  protector_pass_time:
    steps: repeat((try(routine()); wait(0.5s)))

  protector_call:
    params: {hatch: mark}
    steps: >-
      holding(hatch, (approach(within=1.5m, to=hatch, pace=walk); face(hatch);
                      emote(knock); raise(ward_called); wait(1s);
                      summon(ward, at=hatch, radius=0m); set(protector_had_ward, true); wait(0.5s)))

  protector_hunt:
    recheck: true
    first:
      - when: target.known
        do: >-
          set(protector_reach, 0m);
          when(target.visible,
               try(battle(), otherwise=together(wait(0.25s), face(target))),
               otherwise=protector_regain_sight())
      - when: protector_reach == 0m
        do: try(move_to(target.position, pace=run, within=1m, partial=true)); set(protector_reach, 6m)
      - do: >-
          try(wander(radius=protector_reach, around=if(target.position, target.position, self.position), pace=run));
          wait(0.25s); set(protector_reach, min(protector_reach + 3m, 200m))

  # Close up it fights by touch, as in smoke.
  protector_regain_sight:
    steps: >-
      until(target.visible, (try(approach(within=1.2m)); try(battle()); wait(0.25s); fail()))

  # Two ways to fill `battle`.
  protector_charge:
    params: {rush: action, blow: action}
    first:
      - when: target.distance > blow.range * 2
        do: approach(within=rush.range * 80%); face(target); use(rush)
      - do: approach(within=blow.range * 75%); use(blow)

  protector_shoot:
    params: {shot: action}
    while: target.visible
    steps: approach(within=shot.range * 80%); face(target); until(ready(shot), face(target)); use(shot)

brains:
  protector:
    start: calm
    rules:
      - {event: died, to: dead}
      - behaviour: retaliate
        event: [damaged, ally_hurt]
        except: dead
        when: >-
          event.source.alive and not event.source.allied
          and (event.name == damaged or event.other.master == self)
        do: grudge(event.source); learn(event.source); raise(protector_provoked, about=event.source)

    states:
      calm:
        senses: {sight: calm_senses, hearing: calm_senses}
        enter: engage(none); forgive(); set(protector_next, none)
        goal: protector_duty()
        rules:
          - {event: protector_provoked, do: engage(event.other), to: enraged}
          - when: ward and not minion and nearest_ally(15m, ward) and not nearest_ally(15m, ward).master
            cooldown: 1s
            do: send(ward_claimed, nearest_ally(15m, ward))

      enraged:
        senses: {around: rage_sight}
        goal: protector_hunt()
        rules:
          - {event: protector_provoked, when: event.other != target, do: 'set(protector_next, event.other)'}
          - event: heard
            when: not target.known
            do: until(target.known, try(move_to(event.at, pace=run, within=1m, partial=true)), timeout=5s)
          - when: not target.alive and protector_next.alive
            do: engage(protector_next); set(protector_next, none); set(protector_reach, 0m)
          - {when: not target.alive and not protector_next.alive and nearest_enemy, do: engage(nearest_enemy)}
          - {when: not target.alive, to: calm}

      dead:
        down: true
        enter: engage(none)
