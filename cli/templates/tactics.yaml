# Turn-based: where to stand, what to use and what to aim at are one decision.
grue: 1
rounds: 3

factions:
  raiders: {hostile: [company]}
  company: {hostile: [raiders]}

actions:
  sling: {range: 9m, damage: 3..5, chance: 90%}
  flask: {range: 6m, area: 2m, damage: 4..6, aim: [enemy, point]}

goals:
  slinger_turn:
    best:
      actions: [sling, flask]
      score: enemy_damage - 3 * ally_damage - 0.1 * moved

creatures:
  slinger:
    brain: tactician # `grue stock tactician` prints it
    battle: slinger_turn
    faction: raiders
    hp: 20
    initiative: 15
    move: 6m
    sight:
      cones:
        all: {arc: 360deg, range: 25m, notice: 0s}
  porter: {faction: raiders, hp: 30}
  pikeman: {faction: company, hp: 40}

level:
  size: [20, 9]

actors:
  sly: {creature: slinger, at: [2.5, 4.5]}
  hero: {creature: pikeman, at: [12.5, 4.5], player: true}

# Each case is laid over the content above. `grue test` checks them all.
cases:
  bombs_a_pair:
    actors:
      mate: {creature: pikeman, at: [13.5, 4.5], player: true}
    expect:
      - see: {actor: sly, event: choose, option: flask}

  spares_its_own:
    actors:
      friend: {creature: porter, at: [12.5, 5.5]}
    expect:
      - see: {actor: hero, event: hit, by: sly}
      - never: {actor: friend, event: hit}
