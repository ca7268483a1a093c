# There is no level here: the game has its own, and answers questions about it.
grue: 1
factions: {watch: {hostile: [thieves]}, thieves: {}}
creatures:
  watchman:
    brain: guard
    battle: guard_capture
    faction: watch
    speed: {walk: 1.4, run: 4}
    sight: {cones: {ahead: {arc: 70deg, range: 14m, notice: 1s}}}
  thief: {faction: thieves}
