# A tactical RPG's enemy, for turns or real time. Its `routine` and `battle` pick its behaviour type
# from the goals below, and its weights are its personality.
grue: 1

settings:
  task:
    type: goal
    default: none
    help: A job that a tactician does before it fights, such as tactician_alarm or tactician_escape.
  flee_below:
    type: share
    default: 0%
    min: 0
    max: 1
    help: A tactician with less health than this runs away.
  bloodlust:
    type: number
    default: 8
    help: What a kill is worth to a tactician, in hit points.
  caution:
    type: number
    default: 1
    help: How much a tactician minds being hurt, seen or within reach.
  teamwork:
    type: number
    default: 1
    help: How much a tactician minds its allies' targets, wounds and safety.
  thrift:
    type: number
    default: 1
    help: How loath a tactician is to spend charges and stamina.

variables:
  tactician_lead: {type: point, help: Where a tactician last had news of an enemy that it cannot see.}
  tactician_task_done: {default: false, help: A tactician has done its `task` or given it up.}

outputs:
  operate: {params: {mark: mark}, help: It works the lever or other device at a mark.}

goals:
  # Out of combat
  tactician_patrol: patrol()
  tactician_stand_by: wait()
  tactician_guard:
    steps: try(go_home()); wait(2s); turn(self.facing + 60deg); wait(2s); turn(self.facing - 120deg); wait(2s)
  tactician_relax:
    steps: try(wander(radius=4m, around=self.home)); wait(3.0s..8s)

  # In combat
  tactician_aggression: tactician_fight(harm=1, help=0.6)
  tactician_support: tactician_fight(harm=0.4, help=2)

  tactician_fight:
    params: {harm: number, help: number}
    best:
      own_actions: true
      score: >-
        harm * (enemy_damage + 0.6 * later_damage + disable_worth + bloodlust * kill_chance)
        + teamwork * (0.25 * harm * focus_damage + 0.7 * setup_damage + help * (healing_done + buff_worth))
        - (1 + teamwork) * (ally_damage + 0.6 * ally_later_damage + 10 * ally_kill_chance)
        - thrift * (2 * charges_spent + 0.02 * action_cost)
        - caution * (hazard_damage + free_attack_damage)
        - caution * (0.15 * danger + 0.1 * exposure) + 0.1 * next_turn - 0.02 * moved

  # Tasks
  tactician_alarm:
    params: {bell: mark = nearest_mark(alarm)}
    steps: move_to(bell, pace=run, within=1m); alarm(bell); tell(about=target, radius=alarm_carry, at=bell)
  tactician_operate:
    params: {device: mark = nearest_mark(lever)}
    steps: move_to(device, pace=run, within=1m); operate(device)
  tactician_escape:
    params: {way_out: mark = nearest_mark(exit)}
    steps: move_to(way_out, pace=run, within=1m); wait()

  tactician_engage:
    recheck: true
    first:
      - when: task and not tactician_task_done
        do: try(task()); set(tactician_task_done, true)
      - when: self.health < flee_below and (nearest_enemy or tactician_lead)
        do: when(nearest_enemy, try(flee(from=nearest_enemy)), otherwise=try(flee(from=tactician_lead))); set(tactician_lead, none)
      # A bare battle() would rule the row out for want of a target, before it could take one.
      - when: nearest_enemy
        do: when(not target.known, engage(nearest_enemy)); when(target.known, battle())
      - when: tactician_lead
        do: tactician_seek(tactician_lead)

  tactician_seek:
    params: {spot: point}
    while: tactician_lead and distance_between(spot, tactician_lead) < 1m
    steps: >-
      face(spot); try(repeat(tactician_stalk(spot), times=15));
      try(move_to(spot, pace=run, within=1m, partial=true)); set(tactician_lead, none)

  # The last 30m go 2m at a time, as in a turn it senses only between steps.
  tactician_stalk:
    params: {spot: point}
    first:
      - when: distance_between(self, spot) > 3m
        do: move_to(spot, pace=run, within=min(30m, distance_between(self, spot) - 2m), partial=true)

brains:
  tactician:
    start: idle
    rules:
      - {event: died, to: dead}
      - {event: [heard, told, lost], except: dead, do: 'set(tactician_lead, event.at)'}
    states:
      idle:
        enter: engage(none)
        goal: routine()
        rules:
          - {event: [spotted, damaged, told], when: event.source.hostile, do: engage(event.source), to: battle}
          - {event: heard, to: battle}
      battle:
        goal: tactician_engage()
        rules:
          - event: [done, failed]
            when: not nearest_enemy and not tactician_lead
            to: idle
      dead:
        down: true
        enter: engage(none)
