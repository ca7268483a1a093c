# A blind, deaf hound crosses a thief's cold trail and follows it round a corner.
grue: 1
duration: 26s
factions:
  keep: {hostile: [intruders]}
  intruders: {}
creatures:
  hound: {brain: guard, faction: keep, smell: 1.5m, hearing: 0}
  thief: {faction: intruders, scent: 60s, speed: {run: 5}}
level: {size: [30, 20]}
regions:
  far_leg: {area: {from: [19, 6], to: [22, 16]}}
actors:
  rex: {creature: hound, at: [8.5, 12.5]}
  hero: {creature: thief, at: [2.5, 2.5], player: true}
script:
  - {at: 0s, actor: hero, do: 'move_to([20.5, 2.5], pace=run); move_to([20.5, 15.5], pace=run)'}
  - {at: 10s, do: 'teleport(rex, to=[8.5, 3.5])'}
cases:
  fresh_enough:
    expect:
      - never: {actor: rex, event: smell}
        between: [0s, 9.9s]
      - {at: 25s, actor: rex, is: self.inside(far_leg)}
  faded:
    creatures: {thief: {scent: 5s}}
    expect:
      - never: {actor: rex, event: smell}
