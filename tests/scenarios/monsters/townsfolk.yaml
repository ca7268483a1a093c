grue: 1
include: meadow.yaml

groups:
  party: {}

routes:
  street: [[10.5, 10.5], [40.5, 10.5]]

creatures:
  beast: {brain: townsfolk, faction: heroes, speed: 1}

cases:
  stops_to_talk_and_walks_on:
    actors: {mob: {route: street}, ann: {at: [12.5, 15.5]}}
    script: [{at: 2s, do: 'report(mob, clicked, source=ann)'}]
    expect:
      - see: {event: on_click, who: ann}
      - never: {event: open_shop}
      - {between: [2.5s, 6.9s], actor: mob, is: not moving and abs(ann.bearing) < 1deg}
      - {at: 8s, actor: mob, is: moving}

  walks_on_when_the_talk_ends:
    actors: {mob: {route: street}}
    script: [{at: 2s, do: 'report(mob, clicked, source=ann)'}, {at: 3s, do: 'report(mob, talk_ended)'}]
    expect: [{see: {event: state, from: talking, to: idle}, between: [3s, 3s]}]

  can_answer_without_stopping:
    creatures: {beast: {talk_time: 0s}}
    script: [{at: 2s, do: 'report(mob, clicked, source=ann)'}]
    expect: [see: {event: on_click}, never: {event: state}]

  opens_its_shop:
    creatures: {beast: {keeps_shop: true}}
    script: [{at: 2s, do: 'report(mob, clicked, source=ann)'}]
    expect: [see: {event: open_shop, who: ann}, never: {event: on_click}]

  is_touched_once_by_each_who_comes:
    creatures: {beast: {touch_range: 2m}}
    actors: {bob: {group: party}, crier: {creature: hero, at: [3.5, 3.5]}}
    script:
      - {at: 1s, do: 'teleport(ann, to=[11.5, 10.5])'}
      - {at: 2s, do: 'teleport(bob, to=[9.5, 10.5])'}
      - {at: 3s, do: 'teleport(crier, to=[10.5, 9.5])'}
      - {at: 4s, do: 'teleport(ann, to=[15.5, 10.5])'}
      - {at: 5s, do: 'teleport(ann, to=[11.5, 10.5])'}
    expect:
      - {see: {event: on_touch}, count: 4}
      - {see: {event: on_touch, who: ann, player: true}, count: 2}
      - {see: {event: on_touch, party: party}, count: 1}
      - {see: {event: on_touch, who: crier, player: false}, between: [3s, 3s]}

  hears_that_a_match_began:
    script: [{at: 2s, do: 'report(mob, match_began)'}]
    expect: [{see: {event: on_match}, count: 1}]
