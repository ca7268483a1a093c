# What the guard tests share: a yard with a wall, a hut with a door, a hiding place and a tree.
grue: 1
duration: 40s

factions:
  keep: {hostile: [intruders]}
  intruders: {hostile: [keep]}
effects:
  knocked_out: {lasts: 10s, disables: true}
  out_cold: {disables: true}
actions:
  club: {range: 1.6m, windup: 0.4s, recover: 0.6s, damage: 10}
  bolt: {range: 15m, windup: 0.8s, recover: 0.7s, damage: 10, projectile: 30m/s}

creatures:
  sentry:
    brain: guard
    faction: keep
    speed: {walk: 1.5, run: 4}
    sight:
      cones:
        ahead: {arc: 90deg, range: 12m, notice: 1s}
        side: {arc: 175deg, range: 8m, notice: 1s, glimpse: true}
  thief: {faction: intruders, hp: 1000, speed: {walk: 1.5, run: 6}}

level:
  legend:
    D: {door: true}
    h: {hiding: true}
    T: {height: 3m}
  grid: |
    ########################################
    #......................................#
    #......................................#
    #.................T....................#
    #......................................#
    #......................................#
    #......................................#
    #......................................#
    #...########...............#####D####..#
    #..........................#........#..#
    #..........................#........#..#
    #..h.......................#........#..#
    ########################################

actors:
  gus: {creature: sentry, at: [10.5, 5.5]}

expect:
  - never: {event: loop}
