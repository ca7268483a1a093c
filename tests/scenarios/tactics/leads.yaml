# How a tactician finds its next enemy: it looks as it follows up a sound or a blow.
grue: 1
rounds: 2

factions:
  red: {hostile: [blue]}
  blue: {hostile: [red]}
actions:
  shot: {range: 9m, damage: 5}
goals:
  turn:
    best: {actions: [shot], score: enemy_damage - 0.1 * moved}
creatures:
  archer:
    brain: tactician
    battle: turn
    faction: red
    initiative: 10
    move: 12m
    sight: {cones: {front: {arc: 120deg, range: 9m, notice: 0s}}}
  scout: {faction: blue, hp: 30}
level: {size: [20, 5]}
actors:
  archer: {creature: archer, at: [1.5, 2.5]}
  scout: {creature: scout, at: [13.5, 2.5], player: true}

cases:
  it_stops_once_it_sees_who_made_the_sound:
    script:
      - {at: 0s, do: 'sound(at=scout, radius=30m)'}
    expect:
      - see: {actor: scout, event: hit}
        count: 2
      - {at: 6s, actor: archer, is: 'distance_between(self, scout) > 6m'}

  shot_in_the_back_it_turns_round:
    actors:
      archer: {at: [6.5, 2.5], facing: 180deg}
    script:
      - {at: 0s, actor: scout, do: 'use(shot, archer)'}
    expect:
      - see: {actor: scout, event: hit}
      - never: {actor: archer, event: walk}

  a_sound_from_above_leads_to_the_floor_beneath:
    actors: {scout: null}
    script:
      - {at: 0s, do: 'sound(at=[8.5, 2.5, 3], radius=30m)'}
    expect:
      - see: {actor: archer, event: state, to: idle}
      - never: {event: loop}

  a_battle_of_plain_steps_goes_on_to_the_next_enemy:
    rounds: 3
    goals:
      turn: {best: null, steps: use(shot)}
    actors:
      scout: {at: [4.5, 2.5], hp: 5}
      second: {creature: scout, at: [8.5, 2.5], hp: 5}
    expect:
      - see: {actor: scout, event: die}
      - see: {actor: second, event: die}
