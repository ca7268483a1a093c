grue: 1
include: meadow.yaml

creatures:
  imp: {extends: beast, brain: mob_minion, skills: []}

actors:
  imp: {creature: imp, at: [9.5, 9.5], master: mob}
  ann: {at: [22.5, 10.5]}

cases:
  joins_in_as_its_master_starts_to_chase:
    creatures: {beast: {brain: mob_aggressive, aggro_range: 6m}}
    script: [{at: 2.2s, do: 'teleport(ann, to=[16.5, 10.5])'}]
    expect:
      - {see: {actor: imp, event: state, to: chase}, between: [2.2s, 2.3s]}
      - {never: {event: hit}, between: [0s, 3s]}
      - see: {event: hit, by: imp}

  goes_at_its_masters_speed_if_told:
    creatures: {imp: {speed: 1, masters_speed: true}}
    script: [{actor: imp, do: 'move_to([9.5, 1.5]); serve(none); move_to([19.5, 1.5])'}]
    expect:
      - {at: 1s, is: imp.position.y < 6 and imp.position.y > 5}
      - {at: 5.2s, is: imp.position.x > 12.4 and imp.position.x < 13.2}

  crosses_any_distance_to_its_masters_fight:
    actors: {imp: {at: [47.5, 10.5]}, ann: {at: [20.5, 10.5]}, mob: {at: [19.5, 10.5]}, bob: null}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [see: {event: hit, by: imp}, {never: {actor: imp, event: state, to: idle}, between: [0.2s, 10s]}]

  leaves_alone_one_whom_only_its_master_can_see:
    creatures: {beast: {brain: mob_boss}, imp: {brain: mob_minion}}
    script: [{do: 'apply(ann, cloak); damage(mob, 1, by=ann)'}]
    expect:
      - see: {event: hit, by: mob}
      - never: {event: hit, by: imp}
      - never: {event: loop}
      - {is: 'distance_between(imp, mob) < 2.5m'}

  defends_its_master:
    creatures: {beast: {brain: mob}}
    script: [{at: 2s, do: 'damage(mob, 1, by=ann)'}]
    expect: [{at: 2s, actor: imp, is: target == ann}]

  shares_a_players_fight:
    actors: {imp: {master: ann, faction: heroes, at: [21.5, 10.5]}}
    script: [{at: 2s, actor: ann, do: engage(mob)}]
    expect: [{at: 2.7s, actor: imp, is: target == mob}]

  follows_its_master:
    script: [{at: 1s, actor: mob, do: 'move_to([30.5, 3.5])'}]
    expect: [{at: 4s, actor: imp, is: self.state == escort}, {actor: imp, is: self.state == idle and master.distance <= 2m}]

  looks_for_targets_as_it_follows:
    brains: {keen: {extends: [mob_minion, mob_seeks]}}
    creatures: {imp: {brain: keen, aggro_range: 5m}}
    script: [{at: 1s, actor: mob, do: 'move_to([30.5, 12.5])'}]
    expect: [see: {actor: imp, event: state, from: escort, to: chase}]

  warps_to_a_master_far_away:
    script: [{at: 1s, do: 'teleport(mob, to=[50.5, 3.5])'}]
    expect: [{at: 1.8s, actor: imp, is: master.distance < 3m}]

  teleports_with_its_master:
    creatures: {beast: {skills: [{use: roar, delay: 1min, do: mob_teleport()}]}}
    expect: [{see: {event: teleport}, count: 2, between: [0s, 0.3s]}, {at: 0.4s, actor: imp, is: master.distance < 3m}]

  dies_with_its_master:
    script: [{at: 2s, do: kill(mob)}]
    expect: [{see: {actor: imp, event: die}, between: [2s, 2.1s]}]
