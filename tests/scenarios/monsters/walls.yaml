# Loot behind a wall, and an archer across a pit.
grue: 1
include: meadow.yaml

level:
  legend: {"~": {pit: true}}
  grid: |
    ..................~...
    ..................~...
    ......#...........~...
    ......#...........~...
    ......#...........~...
    ......#...........~...
    ..................~...

creatures:
  beast: {brain: mob_looter}

actors:
  mob: {at: [4.5, 3.5]}
  ann: {at: [0.5, 0.5]}
  bob: {at: [19.5, 0.5]}

cases:
  walks_round_a_wall_to_loot_and_drops_it_on_death:
    script: [{at: 1s, do: 'drop(loot, at=[8.5, 3.5])'}, {at: 6s, do: kill(mob)}]
    expect:
      - {see: {event: state, to: loot}, between: [1s, 1s]}
      - {see: {event: take_loot}, count: 1}
      - {at: 5s, actor: mob, is: loot_held == 1 and not nearest_mark(loot) and self.state == idle}
      - {see: {event: drop_loot}, between: [6s, 6s]}
      - {actor: mob, is: loot_held == 0 and nearest_mark(loot).distance < 0.1m}

  does_not_freeze_if_the_loot_goes:
    creatures: {beast: {wander_pause: 2s}}
    marks: {coin: {kind: loot, at: [12.5, 3.5]}}
    script: [{at: 1s, do: 'take(coin)'}]
    expect:
      - {see: {event: state, from: loot, to: idle}, between: [1s, 1.1s]}
      - see: {event: state, to: walk}
      - never: {event: take_loot}

  takes_the_oldest_first_and_keeps_only_so_many:
    creatures: {beast: {loot_holds: 2, loot_kind: gem}}
    script: [{do: 'drop(gem, at=[10.5, 0.5]); drop(gem, at=[4.5, 4.5]); drop(gem, at=[3.5, 4.5]); drop(loot, at=[3.5, 3.5])'}]
    expect:
      - {never: {event: take_loot}, between: [0s, 1.5s]}
      - {see: {event: take_loot}, count: 3}
      - {actor: mob, is: loot_held == 2}

  leaves_loot_that_is_too_far_or_cut_off:
    creatures: {beast: {loot_range: 5m}}
    actors: {mob: {at: [16.5, 3.5]}}
    script: [{do: 'drop(loot, at=[10.5, 3.5]); drop(loot, at=[19.5, 3.5])'}]
    expect: [never: {event: state}]

  blindness_leaves_its_loot_range_alone:
    creatures: {beast: {aggro_range: 1m, chase_range: 1m}}
    script: [{do: 'apply(mob, blind); drop(loot, at=[14.5, 3.5])'}]
    expect: [see: {event: take_loot}]

  two_looters_never_take_one_item:
    actors: {rival: {creature: beast, at: [4.5, 5.5]}}
    script: [{at: 1s, do: 'drop(loot, at=[2.5, 4.5])'}]
    expect: [{see: {event: take_loot}, count: 1}, {is: mob.state == idle and rival.state == idle}]

  leaves_its_loot_to_fight:
    script: [{do: 'drop(loot, at=[14.5, 3.5])'}, {at: 0.5s, do: 'damage(mob, 1, by=ann)'}]
    expect: [see: {event: state, from: loot, to: chase}, never: {event: take_loot}]

  chases_round_a_wall:
    actors: {ann: {at: [7.5, 3.5]}}
    creatures: {beast: {speed: 1}}
    script: [{do: 'damage(mob, 1, by=ann)'}]
    expect: [see: {actor: ann, event: hit}]

  teleports_from_an_archer_it_cannot_reach:
    creatures: {beast: {skills: [{use: roar, event: rude_hit, do: mob_teleport()}]}}
    actors: {mob: {at: [15.5, 0.5]}}
    script: [{at: 1s, actor: bob, do: 'use(arrow, aim=mob)'}]
    expect: [{see: {actor: mob, event: teleport}, between: [1s, 1.3s]}]

  does_not_flee_without_a_row_for_it:
    creatures: {beast: {brain: mob_aggressive}}
    actors: {mob: {at: [15.5, 0.5]}}
    script: [{at: 1s, every: 1s, actor: bob, do: 'use(arrow, aim=mob)'}]
    expect: [see: {actor: mob, event: hit}, {between: [0s, 10s], actor: mob, is: from_home == 0 and not target}]
