# A region's population, and unloading it.
grue: 1
duration: 20s
routes: {beat: [[25.5, 1.5], [28.5, 1.5]]}
groups: {gang: {}}
creatures:
  thug: {class: brute}
  ogre: {class: brute}
  bat: {class: pest}
  walker: {}
level:
  grid: |
    ##############################
    #..................#.........#
    #..................#.........#
    #..................#.........#
    #..................#.........#
    #............................#
    ##############################
director: {refill_after: 5s}
regions:
  hall:
    area: {from: [20, 1], to: [29, 6]}
    population: {brute: 3}
    points: [{at: [27.5, 1.5], creatures: {thug: 1, ogre: 0, bat: 1}}]
actors:
  hero: {creature: walker, at: [2.5, 1.5], player: true}

cases:
  fills_when_a_player_comes_near_seen_or_not:
    regions: {hall: {wake: 5m}}
    script:
      - {at: 2s, every: 4s, do: "teleport(hero, to=[22.5, 1.5])"}
      - {at: 4s, every: 4s, do: "teleport(hero, to=[2.5, 1.5])"}
    expect:
      - {see: {event: spawn, region: hall, creature: thug}, between: [2s, 2s], count: 3}
      - {see: {event: spawn, region: hall}, count: 3}

  those_already_there_count_wherever_they_go:
    actors: {chief: {creature: ogre, at: [22.5, 2.5]}}
    spawns: [{creature: ogre, at: [23.5, 3.5]}]
    script: [{at: 1s, do: "teleport(chief, to=[5.5, 3.5])"}]
    expect:
      - {see: {event: spawn, region: hall}, count: 1}
      - is: population(hall, brute) == 3 and chief.class == brute

  a_scripted_spawn_takes_an_open_place:
    script:
      - {at: 1s, do: "kill(region=hall, count=2)"}
      - {at: 2s, do: "spawn(ogre, at=[22.5, 2.5])"}
    expect:
      - {see: {event: spawn, region: hall}, between: [1s, 20s], count: 1}

  one_that_will_respawn_is_no_loss:
    actors: {chief: {creature: ogre, at: [22.5, 2.5], respawn: 10s}}
    script: [{at: 1s, do: kill(chief)}]
    expect:
      - {see: {event: spawn, region: hall}, count: 2}

  each_loss_has_its_own_wait:
    script: [{at: 1s, do: kill(thug#1)}, {at: 3s, do: kill(thug#2)}]
    expect:
      - {see: {actor: thug#4, event: spawn}, between: [6s, 6s]}
      - {see: {actor: thug#5, event: spawn}, between: [8s, 8s]}

  a_region_overrides_the_level:
    director: {population: {brute: 9, pest: 2}}
    regions: {hall: {refill_after: 1s}}
    script: [{at: 1s, do: kill(thug#1)}]
    expect:
      - {see: {actor: thug#4, event: spawn}, between: [2s, 2s]}
      - is: population(hall, brute) == 3 and population(hall, pest) == 2

  never_refills_in_view:
    script:
      - {at: 1s, do: "teleport(hero, to=[21.5, 2.5]); kill(thug#1)"}
      - {at: 12s, do: "teleport(hero, to=[2.5, 1.5])"}
    expect:
      - {see: {actor: thug#4, event: spawn}, between: [12s, 12.3s]}

  unless_the_player_is_too_far_to_tell:
    regions: {hall: {unseen_within: 3m}}
    script: [{at: 1s, do: "teleport(hero, to=[21.5, 2.5]); kill(thug#1)"}]
    expect:
      - {see: {actor: thug#4, event: spawn}, between: [6s, 6s]}

  or_another_point_is_hidden:
    regions: {hall: {points+: [{at: [3.5, 1.5], creatures: {thug: 1}}]}}
    script: [{at: 1s, do: "teleport(hero, to=[21.5, 2.5]); kill(region=hall)"}]
    expect:
      - {see: {event: spawn, x: 1..6}, between: [6s, 6.5s], count: 3}

  a_point_sets_them_up:
    regions:
      hall:
        population: {brute: 1}
        points:
          - {at: [27.5, 1.5], creatures: {thug: 1}, facing: 90deg, route: beat, group: gang,
             orders: "wait(1s); move_to([21.5, 4.5])"}
    expect:
      - {at: 0.5s, is: thug#1.facing == 90deg and thug#1.route == beat and thug#1.squad == gang}
      - see: {actor: thug#1, event: order, result: done}
      - is: distance_between(thug#1, [21.5, 4.5]) < 1m

  what_breaks_opening_orders:
    regions:
      hall:
        points:
          - {at: [27.5, 1.5], creatures: {thug: 1}, orders: wait(3s)}
          - {at: [22.5, 1.5], creatures: {bat: 1}, orders: wait(3s), breaks: []}
        population: {pest: 1}
    script: [{at: 1s, do: "damage(thug#1, 1); damage(bat#1, 1)"}]
    expect:
      - see: {actor: thug#1, event: order, result: broken}
      - see: {actor: bat#1, event: order, result: done}

  changes_while_running:
    script:
      - {at: 1s, do: "set_population(hall, pest, 2); set_population(hall, brute, 2)"}
      - {at: 2s, do: "set_refill(hall, 1s); kill(thug#1)"}
      - {at: 4s, do: kill(thug#2)}
    expect:
      - {see: {event: spawn, creature: bat}, between: [1s, 1s], count: 2}
      - {see: {event: spawn, creature: thug}, between: [1s, 20s], count: 1}
      - {see: {actor: thug#4, event: spawn}, between: [5s, 5s]}

  unloading_and_loading:
    director: {corpse: 3s}
    script:
      - {at: 1s, do: "teleport(thug#1, to=[22.5, 3.5]); kill(thug#1); damage(thug#2, 30)"}
      - {at: 2s, do: unload(hall)}
      - {at: 10s, do: load(hall)}
    expect:
      - {see: {event: despawn}, between: [2s, 2s], count: 3}
      - {never: {event: spawn}, between: [1s, 9.9s]}
      - {at: 5s, is: not loaded(hall) and not thug#2.present and hero.present}
      - {see: {actor: thug#1, event: spawn, dead: true, x: 22.5, y: 3.5}, between: [10s, 10s]}
      - is: thug#2.hp == 70 and population(hall, brute) == 3 and loaded(hall)

  unloading_by_distance:
    regions: {hall: {unload_beyond: 10m}}
    script:
      - {at: 2s, every: 8s, do: "teleport(hero, to=[15.5, 1.5])"}
      - {at: 6s, do: "teleport(hero, to=[2.5, 1.5])"}
    expect:
      - {see: {event: spawn, region: hall}, between: [0s, 2s], count: 3}
      - {see: {event: despawn}, between: [6s, 6s], count: 3}
      - {see: {actor: thug#3, event: spawn}, between: [10s, 10s]}
      - never: {actor: thug#4, event: spawn}
