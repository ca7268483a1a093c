# What the fighter tests share: open ground, a soldier, and a knight who cannot be killed.
grue: 1
duration: 30s

factions:
  beasts: {hostile: [travellers]}
  travellers: {hostile: [beasts]}
  town: {}
effects:
  unseen: {hides: true}
actions:
  jab: {range: 2m, windup: 0.4s, recover: 0.4s, damage: 10, tags: [melee]}
  maul: {range: 2m, windup: 1s, recover: 0.5s, damage: 40, poise: 50, tags: [melee]}
  bolt: {range: 25m, windup: 0.5s, recover: 0.5s, damage: 5, projectile: 15m/s}
  roll: {aim: self, dodges: 0.5s, recover: 0.6s}
  shield: {aim: self, blocks: true, recover: 5s, locks: []}
  deflect: {aim: self, parries: 0.3s, recover: 0.5s}
  flask: {aim: self, windup: 1s, heal: 30, interruptible: false, tags: [item]}

creatures:
  soldier:
    brain: fighter
    faction: beasts
    hp: 1000
    speed: {walk: 2, run: 4}
    sight: {cones: {ahead: {arc: 140deg, range: 20m, notice: 0s}}}
    battle: approach(); use(jab)
  knight: {faction: travellers, hp: 100000, speed: {walk: 2, run: 6}}

level: {size: [60, 30]}

actors:
  sol: {creature: soldier, at: [10.5, 15.5]}
  hero: {creature: knight, at: [12, 15.5], facing: 180deg, player: true}

expect:
  - never: {event: loop}
  - never: {event: error}
