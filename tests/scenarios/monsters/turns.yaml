# A skill takes the place of the turn's attack.
grue: 1
rounds: 3

factions:
  wild: {hostile: [heroes]}
  heroes: {}

actions:
  bite: {damage: 1}
  hex: {range: 9m}

creatures:
  beast: {brain: mob_aggressive, faction: wild, normal_attack: bite, skills: [{use: hex, delay: 3turns}]}
  hero: {faction: heroes}

level: {size: [8, 8]}

actors:
  mob: {creature: beast, at: [2.5, 2.5]}
  ann: {creature: hero, at: [3.5, 2.5], player: true}

script: [{do: 'damage(mob, 1, by=ann)'}]

expect:
  - {see: {actor: mob, event: use, action: hex}, count: 1}
  - {see: {actor: mob, event: use}, count: 3}
