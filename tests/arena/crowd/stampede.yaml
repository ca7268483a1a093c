# Enough runners, with nothing to hold a move back, for threads to share every pass over them.
grue: 1
include: crowd.yaml
duration: 1.5s

level: {legend: {^: {surface: null}}}
creatures:
  stray: {avoids: false}
  watcher: {brain: roamer, faction: red, radius: 0.2m, avoids: false}
spawns:
  - {creature: stray, count: 5000}
  - {creature: watcher, count: 20}
  - {creature: stray, count: 10, player: true, brain: roamer}
