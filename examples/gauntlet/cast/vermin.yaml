# Two rats that differ only in what their bite builds up, and a crab worth catching.
grue: 1

effects:
  poison: {lasts: 20s, damage: 2, every: 1s}
  toxic: {lasts: 30s, damage: 5, every: 1s}

actions:
  foul_bite: &bite {range: 1.3m, windup: 0.4s, recover: 0.8s, damage: 6, buildup: {poison: 40}, tags: [melee]}
  black_bite: {<<: *bite, buildup: {toxic: 40}}

settings:
  bite: {type: action, default: none, help: What a rat bites with.}

creatures:
  rat:
    brain: fighter
    faction: drowned
    hp: 50
    radius: 0.25m
    height: 0.4m
    speed: {walk: 1.5, run: 4.5}
    sight: {cones: {ahead: {arc: 200deg, range: 6m, notice: 0.2s}}}
    leash: 8m
    battle: approach(within=1m); use(bite); maybe(30%, keep_distance(2.5m))
  bilge_rat: {extends: rat, bite: foul_bite}
  plague_rat: {extends: rat, bite: black_bite}
  pearl_crab:
    brain: fighter
    faction: drowned
    hp: 30
    height: 0.4m
    speed: {walk: 1, run: 3.5}
    wakes_within: 5m
    escapes_at: 9m
    respawns: false
