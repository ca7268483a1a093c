# 200 guards and 20 thieves on a game's map, which the test names. Everyone always has somewhere to
# go: guards roam and cut down the thieves they catch, and thieves roam and come back to life.
grue: 1
duration: 10min

factions:
  keep: {hostile: [intruders]}
  intruders: {hostile: [keep]}

actions:
  club: {range: 1.5m, windup: 0.4s, recover: 0.4s, damage: 25}

goals:
  beat: {steps: approach(within=1.2m); use(club)}
  roam: {steps: try(wander(radius=15m)); wait(0..3)}
  slink: {steps: 'try(wander(radius=30m, pace=run)); wait(0..3)'}

creatures:
  sentry:
    brain: guard
    battle: beat
    routine: roam
    faction: keep
    hp: 100
    speed: {walk: 1.4, run: 4}
    sight:
      cones:
        near: {arc: 60deg, range: 8m, notice: 0.3s}
        far: {arc: 40deg, range: 20m, notice: 1.5s}
        side: {arc: 175deg, range: 10m, notice: 1s, glimpse: true}
    memory: {certain: 3s, search: 5s}
  thief:
    brain: spectator
    routine: slink
    faction: intruders
    hp: 100
    speed: {walk: 1.4, run: 5}

spawns:
  - {creature: sentry, count: 200}
  - {creature: thief, count: 20, respawn: 20s}
