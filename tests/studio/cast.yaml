factions:
  keep: {hostile: [thieves]}
  thieves: {hostile: [keep]}

stats:
  mana: {default: 40, help: What spells are paid from.}

effects:
  asleep: {lasts: 9s, disables: true}

actions:
  slash: {range: 4m, windup: 0.6s, recover: 0.8s, damage: 1}
  charge: {range: 9m, windup: 0.9s, recover: 1s, damage: 1}
  spark: {range: 6m, damage: 4}
  pebble: {aim: point, range: 20m, projectile: 20m/s, noise: 2m, leaves: pebble}
  dart: {aim: point, range: 20m, projectile: 30m/s, damage: 2, leaves: dart}
  smoke: {aim: point, range: 20m, projectile: 20m/s, cloud: {radius: 2m, lasts: 5s, opaque: true}}
  gas: {aim: point, range: 20m, projectile: 20m/s, cloud: {radius: 2m, lasts: 5s, applies: asleep}}
  salve: {aim: self, heal: 3}
  shield: {aim: self, recover: 2s, blocks: true}
  roll: {aim: self, recover: 2s, dodges: 2s}

goals:
  roam: wander(radius=10m); wait(1.0s..2s)
  wolf_battle:
    wheel:
      options: {slash: use(slash), charge: use(charge)}
      table:
        - when: target.distance <= 4m
          weights: {slash: 45, charge: 55}
        - weights: {slash: 10, charge: 90}
  mage_turn:
    best: {actions: [spark], score: enemy_damage - 0.2 * moved}

creatures:
  sentry:
    brain: guard
    faction: keep
    sight:
      dark: 0%
      cones:
        far: {arc: 90deg, range: 20m, notice: 0.3s} # wide, as the café is
    hearing: 1
  captain: {extends: sentry, hp: 160}
  wanderer: {extends: sentry, routine: roam}
  keen: {faction: keep, sight: &eyes {dark: 100%, cones: {all: {arc: 360deg, range: 30m, notice: 0s}}}}
  wolf:
    extends: keen
    brain: fighter
    battle: wolf_battle
    skills: [{use: spark, when: health < 50%, delay: 5s}]
  pup: {extends: wolf}
  mage: {faction: keep, sight: *eyes, brain: tactician, battle: mage_turn, initiative: 20}
  thief: {faction: thieves, speed: {walk: 2, run: 4}, actions: [pebble, spark, dart, smoke, gas, salve, shield, roll]}
