# rAthena's rules, which imported monsters of either server run by. A cell is a metre.
grue: 1

factions:
  monsters: {hostile: [players]}
  players: {hostile: [monsters]}

settings:
  id: {default: 0, help: Its number in the server's tables.}
  rude_after: {default: 2}
  aggro_range: {default: 10m}
  chase_range: {default: 12m}

director: {corpse: 5s, marks_last: 1min}

variables:
  trickcasting: {default: false, help: The game sets this during the fake cast of npc_randommove.}

# The statuses that rows ask about. The game gives them.
effects:
  stone: {tags: [status, ailment], disables: true}
  freeze: {tags: [status, ailment], disables: true}
  stun: {tags: [status, ailment], disables: true}
  sleep: {tags: [status, ailment], disables: true}
  poison: {tags: [status, ailment]}
  curse: {tags: [status, ailment]}
  silence: {tags: [status, ailment], silences: true}
  confusion: {tags: [status, ailment]}
  blind: {tags: [status, ailment], sight: 10%}
  hiding: {tags: [status], hides: true}
  sight: {tags: [status]}

# What the attacks and skills extend.
actions:
  melee_attack: {measure: cells, range: 1m, tags: [melee]}
  ranged_attack: {measure: cells, tags: [ranged]}
  skill: {measure: cells, range: 9m, aim: [enemy, ally, self], tags: [skill]}
  self_skill: {extends: skill, aim: [self]}
  ground_skill: {extends: skill, aim: [enemy, point], tags+: [ground]}
  magic: {tags+: [magic]}
  melee: {tags+: [melee]}
  ranged: {tags+: [ranged]}

brains:
  detector_minion: {extends: [mob_minion, mob_detects]}

# The skills that change a monster's mind or its company.
goals:
  summon_slaves:
    params: {kind: creature, count: 1, mind: brain = mob_minion}
    steps: summon(kind, count=count, minion=true, radius=2m, brain=mind)
  summon_monsters:
    params: {kind: creature, count: 1}
    steps: summon(kind, count=count, minion=false, radius=2m)
