# Those who have to ask a game's own space.
grue: 1
brains: {roving: {states: {walking: {goal: 'move_to([9, 9]); wait()'}}}}
creatures: {rat: {}, rover: {brain: roving}}

cases:
  arrivals:
    spawns: [{creature: rat, count: 3, area: {from: [0, 0], to: [9, 9]}}]
  walkers:
    actors: {ann: {creature: rover, at: [1, 1]}, bob: {creature: rover, at: [3, 1]}}
