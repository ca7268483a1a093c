# A little of everything that has a place, a length or a facing.
grue: 1
factions: {watch: {hostile: [thieves]}, thieves: {}}
variables:
  spot: {type: point}
outputs:
  flare: {params: {at: point}}
surfaces:
  tar: {}
actions:
  shot: {range: 5m}
goals:
  signal: {params: {at: point}, steps: flare(at)}
  fight: {best: {actions: [shot], score: enemy_damage - 0.1 * moved}}
creatures:
  watchman:
    brain: guard
    battle: guard_capture
    faction: watch
    radius: 0.5m
    height: 2m
    sight: {cones: {ahead: {arc: 60deg, range: 10m, notice: 0.5s, facing: 15deg}}}
  archer:
    brain: tactician
    battle: fight
    faction: watch
    move: 6m
    sight: {cones: {all: {arc: 360deg, range: 30m, notice: 0s}}}
  thief: {faction: thieves, scent: 30s}
level:
  grid: |
    ####################
    #..................#
    #..................#
    #.......#..........#
    #.......#..........#
    #..................#
    #...............+..#
    ####################
  legend: {"+": {door: true}}
lamps:
  porch: {at: [4.5, 1.5], radius: 3m}
marks:
  bell: {kind: alarm, at: [2.5, 6.5], facing: 30deg}
routes:
  beat: [[2.5, 3.5], [12.5, 3.5]]
regions:
  store: {area: {from: [14, 1], to: [18, 3]}}
actors:
  gus: {creature: watchman, at: [2.5, 3.5], route: beat}
  tam: {creature: thief, at: [16.5, 4.5], facing: 120deg}
