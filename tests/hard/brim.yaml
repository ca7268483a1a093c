# For test_brim.c, which adds the goals that nest.
grue: 1
variables: {n: 0}
outputs:
  show: {params: {what: any}}
events: {poke: {}}
factions:
  us: {hostile: [them]}
  them: {hostile: [us]}
marks:
  stone: {kind: gem, at: [1, 1]}
actions: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}}
goals:
  spin: {wheel: {options: {one: {do: wait(0.1s)}, two: {do: wait(0.1s)}}}}
  gamble: repeat(spin)
  hoard: repeat((leave(gem); wait(0.1s); pocket(nearest_mark(gem), 5000)))
  measure: |
    show([1, 0].path_length + [2, 0].path_length + [3, 0].path_length)
    show([4, 0].path_length + [5, 0].path_length + [6, 0].path_length)
  survey: repeat((measure; wait(0.1s)))
  journey: move_to([500, 0])
brains:
  plain:
    start: idle
    states: {idle: {}}
    rules: [{event: poke, do: 'add_threat(event.source, event.amount)'}]
creatures:
  post: {faction: them}
  subject: {brain: plain, faction: us, scent: forever, speed: {run: 100}}
  dozer:
    extends: subject
    reaction: 1h
    memory: {certain: 0.1s}
    sight: {cones: {all: {arc: 360deg, range: 30m, notice: 0.5s}}}
