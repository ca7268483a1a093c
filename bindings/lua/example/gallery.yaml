# Content is in metres, whatever the game's units: here a metre is 32 pixels.
grue: 1
factions: {watch: {hostile: [thieves]}, thieves: {}}
creatures:
  watchman:
    brain: guard
    battle: guard_capture
    faction: watch
    radius: 0.35m
    speed: {walk: 1.5, run: 3.7}
    turning: 270deg/s
    reaction: 0.3s
    memory: {certain: 1s, search: 4s}
    sight:
      dark: 30%
      cones:
        ahead: {arc: 70deg, range: 7m, notice: 0.5s}
        near: {arc: 200deg, range: 1.5m, notice: 0.4s}
  thief: {faction: thieves, radius: 0.35m}
routes:
  hall: [[11.5, 4], {at: [20.5, 4], wait: 1s}, [20.5, 16.5], {at: [11.5, 16.5], wait: 1s}]
  east:
    mode: back_and_forth
    points: [{at: [28, 4.5], wait: 2s, facing: 180deg}, {at: [28, 16.5], wait: 2s, facing: 180deg}]
  west:
    mode: back_and_forth
    points: [{at: [2.5, 7.5], wait: 3s, facing: -90deg}, {at: [8.25, 7.5], wait: 3s, facing: 0deg}]
