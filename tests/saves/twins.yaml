# Pairs that each have state, and the edits that make one of each pair or bring them together.
grue: 1
duration: 60s
variables:
  tally: {default: false}
  mood: {scope: group, default: 0}
  key: {scope: group, default: 0}
actions:
  fire: {aim: [self], recover: 0.2s}
  ice: {aim: [self], recover: 0.2s}
  jab: {cooldown: 1s, recover: 0.1s}
  poke: {cooldown: 50s, recover: 0.1s}
groups: {choir: {roles: {alto: 2, tenor: 2}}, duet: {roles: {alto: 1}}}
creatures:
  post: {}
  mage:
    brain: mob_immobile
    casting: {every: 0.1s}
    skills: [{use: fire, delay: 1s, when: not last_skill}, {use: ice, delay: 50s}]
marks:
  cot: {kind: bed, at: [1, 5]}
  bunk: {kind: bed, at: [3, 5]}
actors:
  ann: {creature: post, at: [0, 0], group: choir}
  bob: {creature: post, at: [5, 0], group: choir}
  pup: {creature: post, at: [6, 0], master: bob}
  ilse: {creature: mage, at: [9, 0]}
  cy: {creature: post, at: [12, 0], group: duet, master: ann}
script:
  - {actor: ann, do: 'seek_role(alto); seek_role(tenor); use(jab, anyway=true); use(poke, anyway=true)'}
  - {at: 1s, actor: bob, do: seek_role(alto)}
  - {at: 2s, actor: cy, do: seek_role(alto)}
  - {at: 2.1s, actor: bob, do: 'set(group.mood, 1); set(group.key, 2)'}
  - {at: 2.2s, actor: cy, do: 'set(group.mood, 3); set(group.key, 4)'}

cases:
  one_mark:
    marks: {bunk: null}
    renamed: {marks: {bunk: cot}}
  one_mark_moved:
    marks: {bunk: null, cot: {at: [20, 5]}}
  one_actor:
    actors: {bob: null, pup: {master: ann}, cy: {master: null}}
    script: []
    renamed: {actors: {bob: ann}}
  one_actor_by_the_later_name:
    actors: {ann: null, cy: {master: bob}}
    script: []
    renamed: {actors: {ann: bob}}
  one_of_each_action:
    actions: {fire: null, jab: null}
    creatures: {mage: {skills: [{use: ice, delay: 50s}]}}
    script: [{at: 3.5s, actor: ann, do: 'set(tally, not ready(poke))'}]
    renamed: {actions: {fire: ice, jab: poke}}
  one_role:
    groups: {choir: {roles: {tenor: null}}}
    script: [{at: 3.5s, actor: ann, do: 'set(tally, self.has_role(alto) and bob.has_role(alto))'}]
    renamed: {roles: {tenor: alto}}
  another_group:
    actors: {ann: {group: duet}}
    script: [{at: 3.5s, actor: ann, do: 'set(tally, cy.has_role(alto) and not self.has_role(alto))'}]
  another_type:
    variables: {mood: {default: false}}
    script:
      - {at: 3.3s, actor: ann, do: 'set(tally, group.key == 2 and not group.mood)'}
      - {at: 3.3s, actor: cy, do: 'set(tally, group.key == 4 and not group.mood)'}
