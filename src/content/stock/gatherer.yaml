# A harmless scavenger. It harvests marks of kind `body`, with its master for a shield.
grue: 1

settings:
  gather_time:
    type: time
    default: 5s
    min: 0
    help: How long a gatherer works on one body.
  gather_patience:
    type: time
    default: 20s
    min: 0
    help: How long a gatherer goes without a body before it returns to a vent.
  mourn_time:
    type: time
    default: 10s
    min: 0
    help: How long a gatherer stays by its dead protector.

outputs:
  gather: {params: {mark: mark}, help: "It has harvested the body at a mark, and the mark is gone."}

goals:
  gatherer_harvest:
    params: {corpse: mark}
    steps:
      - >-
        holding(corpse, (gatherer_walk(corpse); face(corpse); emote(harvest); wait(gather_time);
                         gather(corpse); take(corpse)))

  # It stops whenever its protector has fallen behind, but not for ever.
  gatherer_walk:
    params: {spot: mark}
    steps: >-
      until(spot.distance <= 1m and spot.in_view,
            repeat((until(master.alive and master.distance > 6m, approach(within=0.9m, to=spot, pace=walk), timeout=2min);
                    at_most(10s, until(not master.alive or master.distance < 4m));
                    at_most(2s, approach(within=0.9m, to=spot, pace=walk)))))

  gatherer_hide:
    first:
      - when: master.alive and master.target.position and distance_between(master, master.target) > 0.1m
        do: >-
          together(wait(0.4s),
                   move_to(master.position + (master.position - master.target.position)
                                             * (2m / distance_between(master, master.target)),
                           pace=run, within=0.5m, partial=true))
      - when: master.alive
        do: together(wait(1s), follow(master, pace=run))
      - do: try(at_most(5s, flee(from=attacker, distance=8m))); wait(0.5s)

brains:
  gatherer:
    start: gathering
    scavenges: body
    rules:
      - {event: died, to: dead}
      - {event: ward_claimed, except: dead, when: not master, do: serve(event.source)}
      - {event: ally_died, except: dead, when: event.other == master, to: mourning}
      - {event: damaged, from: [gathering, following], to: hiding}
      - {event: damaged, from: mourning, to: leaving}
      - {from: [gathering, following, leaving], when: master.alive and master.target, to: hiding}

    states:
      gathering:
        goal: gatherer_harvest(nearest_mark(body, reachable=true))
        rules:
          - {event: failed, to: following}

      following:
        goal: when(master.alive, together(wait(1s), follow(master)), otherwise=wait(1s))
        rules:
          - {event: done, when: 'nearest_mark(body, reachable=true)', to: gathering}
          - {event: done, when: 'state_time >= gather_patience and nearest_mark(vent, free=false, reachable=true)', to: leaving}

      hiding:
        enter: emote(cower)
        goal: gatherer_hide()
        rules:
          - {event: [done, failed], when: state_time > 2s and not (master.alive and master.target), to: gathering}

      mourning:
        goal: try(at_most(20s, approach(within=1.2m, to=event.at))); emote(mourn); wait(mourn_time)
        rules:
          - {event: [done, failed], to: leaving}

      leaving:
        goal: >-
          try((approach(within=0.75m, to=nearest_mark(vent, free=false, reachable=true), pace=walk);
               emote(climb); wait(1s); vanish(); wait()),
              otherwise=wait(1s))
        rules:
          - {event: done, to: following}

      dead:
        down: true
