# Thistle Meadow: a looter, a pack, a summoner that enrages, and a shopkeeper at the gate.
#   grue test examples/field/field.yaml
#   grue run examples/field/field.yaml --case a_busy_afternoon --events -
grue: 1
tick: 100ms
duration: 30s

factions:
  wild: {hostile: [travellers]}
  travellers: {hostile: [wild]}
  town: {}

effects:
  entangled: {speed: 0%, lasts: 2s}

actions:
  nip: {windup: 0.3s, recover: 0.3s, cooldown: 0.9s, damage: 2..4, tags: [melee]}
  maul: {range: 2m, windup: 0.4s, recover: 0.4s, cooldown: 0.7s, damage: 10..14, tags: [melee]}
  sword: {range: 2m, windup: 0.3s, recover: 0.5s, damage: 25, tags: [melee]}
  bow: {range: 14m, windup: 0.5s, recover: 0.5s, damage: 10, tags: [ranged]}
  scurry: {aim: self}
  lick_wounds: {aim: ally, range: 8m, heal: 30}
  sow: {aim: self, summons: {creatures: [thornling], count: 3}}
  entangle: {range: 9m, applies: entangled, tags: [magic]}
  enrage: {aim: self}
  burrow: {aim: self}

creatures:
  magpie_rat:
    brain: mob_looter
    faction: wild
    hp: 60
    speed: 3
    normal_attack: nip
    skills:
      - {use: scurry, event: damaged, when: health < 50%, delay: 20s, emote: yelp, do: mob_run(8m)}

  moor_hound:
    brain: mob_pack
    faction: wild
    hp: 120
    speed: 5
    normal_attack: nip
    wander_range: 2m
    skills:
      - {use: lick_wounds, states: idle, when: comrade.health < 70%, aim: comrade, cast: 1s, delay: 5s}

  thornling: {brain: mob_minion, faction: wild, hp: 25, speed: 4, normal_attack: nip}

  bramble_queen:
    brain: mob_passive
    faction: wild
    hp: 1000
    speed: 2.5
    normal_attack: maul
    wander_range: 2m
    skills:
      - {use: sow, when: minions == 0, cast: 1.5s, delay: 20s, interruptible: false}
      - use: enrage
        when: health <= 30% and self.brain != mob_boss
        become: mob_boss
        talk: you_will_feed_my_roots
        emote: fury
      - {use: entangle, states: chase, chance: 40%, cast: 0.8s, delay: 6s}
      - {use: burrow, event: rude_hit, do: mob_teleport(12m)}

  pedlar: {brain: townsfolk, faction: town, speed: 1, keeps_shop: true, touch_range: 3m}

  traveller: {faction: travellers, hp: 2000, speed: 5, normal_attack: sword, wander_pause: 1s}

level:
  legend: {"~": {pit: true}}
  grid: |
    ########################################
    #.......#..............................#
    #.......#..............................#
    #......................................#
    #.......#..............................#
    #########..............................#
    #......................................#
    #..........#...........................#
    #..........#...........................#
    #..........#...........................#
    #......................................#
    #.............................~~~~~~~~~#
    #.............................~........#
    #.............................~........#
    ########################################

routes:
  stalls: [{at: [2.5, 1.5], wait: 3s}, {at: [6.5, 4.5], wait: 3s}]

actors:
  odo: {creature: pedlar, at: [2.5, 1.5], route: stalls}
  rat: {creature: magpie_rat, at: [8.5, 8.5], respawn: 10.0s..15s}
  queen: {creature: bramble_queen, at: [33.5, 5.5], respawn: 10min}
  wren: {creature: traveller, at: [12.5, 3.5], player: true}

spawns:
  - {creature: moor_hound, count: 3, at: [19.5, 8.5], respawn: 20.0s..30s}

cases:
  the_rat_steals_and_gives_back:
    script:
      - {at: 1s, do: 'drop(loot, at=[13.5, 8.5])'}
      - {at: 8s, do: 'kill(rat, by=wren)'}
    expect:
      - {see: {actor: rat, event: take_loot}, between: [1s, 5s]}
      - {see: {actor: rat, event: drop_loot}, between: [8s, 8s]}
      - {see: {actor: rat, event: spawn}, between: [18s, 23.1s]}

  the_rat_runs_when_hurt:
    script: [{at: 1s, do: 'teleport(wren, to=[6.5, 8.5]); damage(rat, 40, by=wren)'}]
    expect:
      - see: {actor: rat, event: emote, emote: yelp}
      - {at: 4s, is: 'distance_between(rat, wren) > 7m'}

  the_pack_fights_as_one:
    script: [{at: 1s, actor: wren, do: 'use(bow, aim=moor_hound#1)'}]
    expect:
      - see: {actor: wren, event: hit, by: moor_hound#1}
      - see: {actor: wren, event: hit, by: moor_hound#2}
      - see: {actor: wren, event: hit, by: moor_hound#3}
      - never: {actor: wren, event: hit, by: rat}

  the_pack_tends_its_wounded:
    script: [{at: 1s, do: 'damage(moor_hound#1, 60)'}]
    expect: [see: {actor: moor_hound#1, event: heal}]

  the_queen_summons_and_enrages:
    script:
      - {at: 5s, do: 'teleport(wren, to=[28.5, 5.5]); damage(queen, 100, by=wren)'}
      - {at: 15s, do: 'damage(queen, 650, by=wren)'}
      - {at: 25s, do: 'kill(queen, by=wren)'}
    expect:
      - {see: {event: spawn, creature: thornling}, count: 3}
      - see: {actor: wren, event: hit, by: thornling#1}
      - {see: {actor: queen, event: emote, emote: fury}, count: 1}
      - {at: 18s, actor: queen, is: self.brain == mob_boss and target == wren}
      - {see: {event: die}, between: [25s, 25.1s], count: 4}

  the_queen_will_not_be_shot_from_the_island:
    actors: {wren: {at: [34.5, 12.5]}}
    script: [{at: 3s, actor: wren, do: 'use(bow, aim=queen)'}]
    expect: [{see: {actor: queen, event: teleport}, count: 1}]

  the_pedlar_trades:
    script:
      - {at: 0s, actor: wren, do: 'approach(within=2m, to=odo)'}
      - {at: 4s, do: 'report(odo, clicked, source=wren)'}
    expect:
      - see: {actor: odo, event: on_touch, who: wren}
      - see: {actor: odo, event: open_shop, who: wren}
      - {between: [4.5s, 8.9s], actor: odo, is: not moving}

  a_busy_afternoon:
    duration: 5min
    actors: {wren: {brain: mob_hunter, respawn: 5s}}
    expect:
      - see: {event: die, by: wren}
      - never: {event: loop}
