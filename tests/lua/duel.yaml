grue: 1
duration: 8s
level: {size: [10, 10]}
actions:
  jab: {range: 2m, windup: 0.2s, recover: 0.3s, damage: 1}
  slam: {range: 2m, windup: 0.2s, recover: 0.3s, damage: 3}
goals:
  duel:
    lua:
      file: duel.lua
      variables: {swings: 0}
      read: {foe: dummy}
      steps: {rest: bark(phew); wait(1s)}
brains:
  duellist: {start: fighting, states: {fighting: {goal: duel}}}
creatures:
  fencer: {brain: duellist}
  post: {hp: 1000}
actors:
  ann: {creature: fencer, at: [2, 2]}
  dummy: {creature: post, at: [3, 2]}
cases:
  it_rests_after_three_swings:
    expect:
      - {see: {event: use, actor: ann}, between: [0s, 2s], count: 3}
      - {see: {event: bark, line: phew}, between: [1s, 2s], count: 1}
      - {never: {event: error}}
  an_endless_loop_fails_the_goal:
    goals: {duel: {lua: {file: null, script: function update() while true do end end}}}
    expect:
      - {see: {event: error, actor: ann}}
