# The toll road: four brigands wait by a ruined gatehouse for two travellers. It begins in real time,
# passes to turns when they are seen, and back when the fight is over.
#
#   grue run examples/ambush/ambush.yaml --events -
#   grue why examples/ambush/ambush.yaml --actor sel --at 9s
grue: 1
duration: 120s

factions:
  brigands: {hostile: [travellers]}
  travellers: {hostile: [brigands]}

effects:
  alight: {lasts: 2turns, damage: 1..3}
  hobbled: {lasts: 2turns, speed: 0.5, worth: -3}

surfaces:
  tar: {reacts_to: fire, damage: 8, applies: alight, becomes: cinders}
  cinders: {hazard: 1..2}

actions:
  cinder_dart: {range: 14m, damage: 3..7, chance: 75%, aim: [enemy, surface], tags: [fire]}
  hailburst: {range: 12m, area: 2m, damage: 4..8, chance: 80%, aim: [enemy, point], charges: 1}
  longshot: {range: 16m, damage: 3..8, chance: 75%}
  bolas: {range: 8m, chance: 60%, applies: hobbled, cooldown: 3turns, bonus: true}
  tar_pot: {range: 10m, area: 1.5m, aim: [point], spreads: tar, charges: 1}
  poultice: {range: 6m, heal: 6..10, aim: [ally, self], cures: alight, charges: 3}
  cudgel: {range: 1.5m, damage: 2..5, chance: 70%}
  sabre: {range: 1.5m, damage: 5..10, chance: 75%}
  sling: {range: 12m, damage: 2..6, chance: 70%}

creatures:
  person:
    brain: tactician
    battle: tactician_aggression
    move: 8m
    memory: {certain: 2turns}
    sight:
      cones:
        round: {arc: 360deg, range: 13m, notice: 0s}
  brigand: {extends: person, faction: brigands, hp: 22, routine: tactician_stand_by}

  hedge_mage:
    extends: brigand
    actions: [cinder_dart, hailburst]
    initiative: 12
    hp: 18
    caution: 2
  bonesetter:
    extends: brigand
    battle: tactician_support
    actions: [poultice, tar_pot, cudgel]
    free_attack: cudgel
    initiative: 14
  poacher:
    extends: brigand
    routine: tactician_guard
    actions: [longshot, bolas]
    initiative: 10
    bloodlust: 15
  lookout:
    extends: brigand
    routine: tactician_patrol
    task: tactician_alarm
    actions: [sling, cudgel]
    initiative: 18
    flee_below: 40%

  traveller:
    extends: person
    faction: travellers
    hp: 45
    actions: [sabre, sling]
    free_attack: sabre
    initiative: 11
    sight: {cones: {round: {range: 10m}}}
    routine: 'move_to([30.5, 7.5], within=1.5m); wait()'

level:
  legend:
    '=': {cover: 1m}
    t: {surface: tar}
  grid: |
    ################################
    #..................#...........#
    #..................#...........#
    #.......#..........#....##.....#
    #.................==....##.....#
    #..............................#
    #.........ttt..................#
    #.........ttt..................#
    #.........ttt..................#
    #..............................#
    #....#............==...........#
    #..................#....##.....#
    #..................#...........#
    ################################

marks:
  gong: {kind: alarm, at: [27.5, 2.5]}

routes:
  crossing: {points: [[19.5, 5.5], [19.5, 9.5]]}

actors:
  sel: {creature: hedge_mage, at: [22.5, 7.5], facing: 180deg}
  orrin: {creature: bonesetter, at: [21.5, 9.5], facing: 180deg}
  maud: {creature: poacher, at: [20.5, 4.5], facing: 180deg}
  pip: {creature: lookout, at: [19.5, 6.5], route: crossing}
  edda: {creature: traveller, at: [2.5, 7.5]}
  tolly: {creature: traveller, at: [1.5, 6.5]}

script:
  - {on: {event: spot}, do: begin_turns()}
  - {when: not edda.alive and not tolly.alive, do: end_turns()}
  - {when: not (sel.alive or orrin.alive or maud.alive or pip.alive), do: end_turns()}

expect:
  - {never: {event: turn}, between: [0s, 2s]}
  - {see: {actor: pip, event: alarm, mark: gong}, count: 1}
  - see: {actor: sel, event: react, surface: tar}
  - see: {actor: maud, event: use, action: longshot}
  - see: {actor: orrin, event: use, action: poultice}
  - never: {actor: [sel, orrin, maud, pip], event: hit, by: sel}

cases:
  sprung: {}
  take_command: # play the travellers yourself, in `grue studio`
    actors:
      edda: {player: true}
      tolly: {player: true}
    expect:
      - never: {event: turn} # the brigands lie in wait until you walk in
