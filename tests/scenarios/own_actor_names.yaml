# An actor or mark keeps its name, though a fact or a stock setting has it too.
grue: 1
duration: 1s
creatures:
  post: {}
  pointer: {brain: pointing}
brains:
  pointing:
    start: looking
    states:
      looking:
        goal: 'when(distance_between(self, foe) == 3m and not target, emote(point)); wait()'
marks:
  comrade: {at: [0, 6]}
  cover: {at: [0, 7]}
actors:
  pip: {creature: pointer, at: [0, 0]}
  foe: {creature: post, at: [3, 0]}
  ward: {creature: post, at: [4, 0]}
  target: {creature: post, at: [5, 0]}
  quarry: {creature: post, at: [8, 0]}
expect:
  - see: {actor: pip, event: emote, emote: point}
  - {at: 1s, actor: pip, is: 'distance_between(self, ward) == 4m and ward.alive'}
  - {at: 1s, actor: pip, is: 'distance_between(self, target) == 5m'}
  - {at: 1s, actor: pip, is: 'distance_between(self, comrade) == 6m'}
  - {at: 1s, actor: pip, is: 'distance_between(self, cover) == 7m'}
  - {at: 1s, actor: pip, is: 'distance_between(self, quarry) == 8m'}
