# What a person played, played again.
grue: 1
duration: 2s
level: {size: [20, 20], light: 0}
factions:
  red: {hostile: [blue]}
  blue: {hostile: [red]}
actions:
  jab: {range: 2m, damage: 7}
creatures:
  person: {hp: 100, speed: {walk: 1, run: 4}}
  sentry: {brain: guard, sight: {dark: 0%, cones: {ahead: {arc: 90deg, range: 9m, notice: 0s}}}}
lamps:
  porch: {at: [5, 5], radius: 3m, lit: false}
actors:
  ann: {creature: person, faction: red, at: [5, 5], player: true}
  bob: {creature: person, faction: blue, at: [6, 5]}

cases:
  walks: # ten ticks at 4 m/s, then ten at half of that
    script: [{at: 1.5s, actor: ann, do: 'move_to([1, 1])'}]
    inputs:
      - {after: 1, do: control, actor: ann}
      - {after: 1, do: walk, actor: ann, direction: [0, 1]}
      - {after: 11, do: stance, actor: ann, stance: stealth}
      - {after: 21, do: walk, actor: ann, direction: [0, 0]}
      - {after: 40, do: release, actor: ann}
    expect: [{actor: ann, is: abs(self.position.y - 8) < 0.01 and self.position.x == 5}]
  strikes_and_rests:
    inputs:
      - {after: 1, do: use, actor: ann, action: jab, aim: bob}
      - {after: 10, do: put, actor: ann, at: [9, 9]}
      - {after: 20, do: rest}
    expect:
      - {at: 0.9s, is: bob.hp == 93 and ann.position.x == 9}
      - {is: bob.hp == 100 and ann.position.x == 5}
  lights_a_lamp:
    actors: {bob: {creature: sentry, at: [1, 5]}}
    inputs: [{after: 20, do: lamp, lamp: porch, lit: true}]
    expect:
      - {never: {event: spot}, between: [0s, 0.95s]}
      - see: {actor: bob, event: spot}
  makes_a_noise:
    actors: {bob: {creature: sentry}}
    inputs: [{after: 20, do: noise, at: [6, 9], radius: 5m}]
    expect: [{see: {actor: bob, event: hear}, between: [1s, 1s]}]
  plays_a_turn:
    duration: null
    rounds: 2
    inputs:
      - {after: 0, do: control, actor: ann}
      - {after: 1, do: use, actor: ann, action: jab, aim: bob}
      - {after: 2, do: go, actor: ann, at: [5.5, 8.5]}
      - {after: 3, do: end_turn}
      - {after: 5, do: release, actor: ann}
    expect:
      - {see: {actor: bob, event: hit, damage: 7}, between: [0s, 0s]}
      - {see: {actor: ann, event: walk, y: 8.5}, between: [0s, 0s]}
