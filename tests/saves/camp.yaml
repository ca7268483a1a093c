# The world of the save tests. version_1.save was made from it, at 3s, and must always load under it.
grue: 1
duration: 20s
factions:
  camp: {hostile: [raiders]}
  raiders: {hostile: [camp]}
variables:
  tally: {type: number, default: 0}
effects:
  chilled: {lasts: 15s, speed: 0.5}
actions:
  chop: {range: 2m, windup: 2s, recover: 1s, cooldown: 10s, damage: 10}
goals:
  work: ['add(tally, 1)', 'use(chop, anyway=true)', 'wait(30s)']
brains:
  worker:
    start: resting
    states:
      resting: {goal: wait(1s), rules: [{event: done, to: working}]}
      working: {goal: work}
      fallen: {down: true}
    rules: [{event: died, to: fallen}]
creatures:
  cutter:
    brain: worker
    faction: camp
    hp: 50
    sight: {cones: {ahead: {arc: 90deg, range: 12m, notice: 0.5s}}}
  raider: {faction: raiders, hp: 30}
  crow: {hp: 1}
level:
  legend: {D: {door: true}}
  grid: |
    ##############
    #........#...#
    #........D...#
    #........#...#
    ##############
marks:
  log: {kind: timber, at: [3.5, 1.5]}
actors:
  cora: {creature: cutter, at: [1.5, 2.5]}
  rusk: {creature: raider, at: [7.5, 2.5], player: true}
  caw: {creature: crow, at: [11.5, 1.5]}
script:
  - {at: 0.5s, do: 'apply(cora, chilled); door([9.5, 2.5])'}
  - {at: 2s, actor: rusk, do: 'move_to([12.5, 3.5]); wait(1s)'}
expect:
  - {see: {actor: cora, event: state, to: working}, count: 1}
  - {actor: rusk, is: 'distance_between(self, [12.5, 3.5]) < 0.5m'}
