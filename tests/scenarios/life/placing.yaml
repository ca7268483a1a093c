# One who is loaded is placed by its schedule, among the bodies as they then are.
grue: 1
duration: 1s
day: {starts: 07:00, lasts: forever}
level: {size: [100, 10]}
factions: {town: {}}
schedules:
  work: [{from: 07:00, at: home}, {from: 08:00, at: nearest_ally(60m)}]
creatures:
  clerk: {brain: guard, faction: town, schedule: work}
  porter: {faction: town}
regions:
  west: {area: {from: [0, 0], to: [10, 10]}}
  middle: {area: {from: [20, 0], to: [30, 10]}}
actors:
  una: {creature: clerk, at: [2, 8]}
  bo: {creature: porter, at: [25, 2]}
  cy: {creature: porter, at: [50, 2]}
  ada: {creature: clerk, at: [2, 2]}
script:
  - {at: 0s, do: unload(west)}
  - {at: 0.05s, do: set_time(09:00)}

cases:
  beside_the_nearest:
    actors: {una: null}
    script+: [{at: 0.5s, do: load(west)}]
    expect: [{at: 0.5s, is: 'distance_between(ada, bo) < 1m'}]

  not_beside_one_who_leaves_in_the_same_step:
    actors: {una: null}
    script+: [{at: 0.5s, do: unload(middle); load(west)}]
    expect: [{at: 0.5s, is: 'distance_between(ada, cy) < 1m'}]

  nor_beside_one_who_leaves_after_another_was_placed:
    script+: [{at: 0.5s, do: unload(middle); load(west)}]
    expect: [{at: 0.5s, is: 'distance_between(ada, cy) < 1m'}]

  nor_beside_one_who_has_just_respawned_far_off:
    actors: {una: null, cy: null, bo: {at: [90, 2], respawn: 0.3s}}
    script+:
      - {at: 0.1s, do: 'teleport(bo, [12, 2])'}
      - {at: 0.2s, do: kill(bo)}
      - {at: 0.5s, do: load(west)}
    expect: [{at: 0.5s, is: 'bo.alive and distance_between(ada, [2, 2]) < 1m'}]
