# What the monsters' tests share: one beast, which stands still until provoked, and two players.
grue: 1
tick: 100ms
duration: 10s

factions:
  wild: {hostile: [heroes]}
  heroes: {hostile: [wild]}

effects:
  stun: {disables: true, lasts: 2s}
  cloak: {hides: true}
  mute: {silences: true}
  blind: {sight: 10%}
  snare: {speed: 0%}
  venom: {tags: [ailment]}

actions:
  bite: {range: 1.5m, windup: 0.2s, recover: 0.3s, cooldown: 0.5s, damage: 1, tags: [melee]}
  sword: {range: 2m, damage: 1, tags: [melee]}
  arrow: {range: 20m, damage: 1, tags: [ranged]}
  bash: {range: 2m, damage: 1, tags: [melee, skill]}
  bolt: {range: 20m, windup: 1s, damage: 1, tags: [magic]}
  hex: {range: 9m}
  roar: {aim: self}
  mend: {aim: ally, range: 9m, heal: 10}

creatures:
  beast:
    brain: mob_passive
    faction: wild
    hp: 1000
    level: 10
    speed: 4
    normal_attack: bite
    wander_pause: 1h
  hero: {faction: heroes, hp: 1000, level: 10, speed: 6}

level: {size: [60, 21]}

actors:
  mob: {creature: beast, at: [10.5, 10.5]}
  ann: {creature: hero, at: [15.5, 10.5], facing: 180deg, player: true}
  bob: {creature: hero, at: [55.5, 10.5], facing: 180deg, player: true}
