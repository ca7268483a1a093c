# What every scene starts from: gus looks along +x at hero, 5 m away, and notes each event he gets.
grue: 1

factions:
  keep: {hostile: [intruders]}
  intruders: {hostile: [keep]}
  town: {}

effects:
  knocked_out: {disables: true}
  cloaked: {hides: true}
  dazzled: {sight: 0.5}
  sharp_ears: {hearing: 2}
  drugged: {}

brains:
  noting:
    start: awake
    rules:
      - {event: glimpsed, do: note()}
      - {event: spotted, do: note()}
      - {event: lost, do: note()}
      - {event: gone, do: note()}
      - {event: found, do: note()}
      - {event: told, do: note()}
      - {event: heard, do: note()}
      - {event: smelled, do: note()}
    states:
      awake: {}

creatures:
  watcher:
    brain: noting
    faction: keep
    hp: 100
    height: 2m
    radius: 0.5m
    sight:
      cones:
        main: {arc: 90deg, range: 10m, notice: 1s}
  thief: {faction: intruders, hp: 100, height: 2m, radius: 0.25m}
  baker: {faction: town, hp: 100}

level:
  size: [60, 30]
  legend:
    c: {cover: 1m}
    d: {door: true, muffle: 6m}
    g: {loudness: 2}
    s: {light: 0.25}

actors:
  gus: {creature: watcher, at: [10.5, 10.5], facing: 0deg}
  hero: {creature: thief, at: [15.5, 10.5], player: true}
