# An action game's enemy: waits, fights what wakes it, gives up beyond its leash and walks home.
grue: 1

settings:
  leash:
    type: distance
    default: 30m
    min: 0
    help: It gives up a fight when it is this far from home.

goals:
  fighter_battle:
    steps: in_turn(attacker, battle(), meanwhile=strafe())

brains:
  fighter:
    start: idle
    rules:
      - {event: died, to: dead}
    states:
      idle:
        goal: routine()
        rules:
          - {event: [spotted, damaged], when: event.source.hostile, do: engage(event.source), to: battle}
      battle:
        goal: fighter_battle()
        rules:
          - {when: self.from_home > leash or not target.known, to: returning}
      returning:
        enter: engage(none)
        goal: go_home(pace=walk)
        rules:
          - {event: [done, failed], to: idle}
      dead:
        down: true
