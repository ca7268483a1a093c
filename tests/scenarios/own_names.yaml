# A user's names never collide with the stock content's.
grue: 1
duration: 2s
variables: {asleep: 3}
brains:
  companion: {start: waving, states: {waving: {goal: 'when(asleep == 3, emote(wave)); wait()'}}}
creatures:
  pal: {brain: companion}
  dozer: {brain: guard, asleep: true}
actors:
  pip: {creature: pal, at: [0, 0]}
  dot: {creature: dozer, at: [5, 0]}
expect:
  - see: {actor: pip, event: emote, emote: wave}
  - never: {actor: pip, event: state}
  - {at: 1s, actor: dot, is: self.state == unconscious and asleep == 3}
