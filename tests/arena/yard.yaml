# Two bodies without brains, a metre apart and face to face. The files that include this one order
# them about, and each of their expectations was worked out by hand.
grue: 1
duration: 5s

factions:
  red: {hostile: [blue]}
  blue: {hostile: [red]}

creatures:
  dummy: {hp: 100, radius: 0.4m, speed: {walk: 2, run: 4}}

level:
  legend:
    D: {door: true}
    _: {pit: true}
    ^: {height: 0.2m}
    T: {solid: true}
  grid: |
    ##############################
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #.........#.........######D###
    #.........#....._...#........#
    #..^^^....#....._...#........#
    ##############################

actors:
  ann: {creature: dummy, faction: red, at: [10.5, 3.5], player: true}
  bob: {creature: dummy, faction: blue, at: [11.5, 3.5], facing: 180deg}
