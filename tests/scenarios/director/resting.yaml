# The rest verb of the arena.
grue: 1
duration: 5s
level: {size: [20, 20]}
creatures: {rat: {}}
actors: {king: {creature: rat, at: [10.5, 10.5], respawns: false}}
spawns: [{creature: rat, count: 2}]
script:
  - {at: 1s, do: kill(king); kill(rat#1)}
  - {at: 1s, actor: rat#2, do: vanish()}
  - {at: 3s, do: rest()}
expect:
  - {see: {event: spawn, creature: rat}, between: [3s, 3s], count: 2}
  - is: rat#1.alive and rat#2.present and not king.alive and not king.present
