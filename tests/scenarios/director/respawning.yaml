# Spawns, corpses, remains and respawn timers.
grue: 1
duration: 10s
factions: {wild: {hostile: [folk]}, folk: {}}
routes: {beat: [[3.5, 3.5], [9.5, 3.5]]}
groups: {pack: {}}
regions:
  den: {area: {from: [1, 1], to: [6, 6]}}
brains:
  sulking:
    states:
      calm: {rules: [{event: damaged, to: cross, do: engage(event.source)}]}
      cross: {}
  blank: {states: {calm: {}}}
creatures:
  rat: {brain: sulking, faction: wild, hp: 20}
  moth: {hp: 5}
  walker: {faction: folk}
level: {size: [20, 20]}
actors:
  hero: {creature: walker, at: [15.5, 15.5], player: true}
  king: {creature: rat, at: [10.5, 10.5], facing: 90deg}
spawns:
  - {creature: rat, count: 4, area: {from: [1, 1], to: [6, 6]}, respawn: 3s}

cases:
  placed_in_their_area:
    expect:
      - {see: {event: spawn, creature: rat, x: 1..6, y: 1..6}, between: [0s, 0s], count: 4}

  every_field_of_an_entry:
    spawns:
      - {creature: moth, count: 2, at: [12.2, 3.7], facing: 45deg, route: beat, group: pack}
      - {creature: walker, player: true, brain: blank, faction: wild, respawn: 1s}
    script: [{at: 1s, do: kill(walker#1)}]
    expect:
      - see: {actor: moth#1, event: spawn, x: 12.2, y: 3.7}
      - is: distance_between(moth#1, moth#2) >= 0.7m and distance_between(moth#1, moth#2) < 2m
      - is: moth#2.facing == 45deg and moth#2.route == beat and moth#2.squad == pack
      - is: walker#1.player and not moth#1.player
      - is: walker#1.alive and walker#1.brain == blank and walker#1.faction == wild

  the_same_actor_returns:
    script: [{at: 1s, do: "damage(rat#2, 5, by=hero)"}, {at: 2s, do: kill(rat#2)}]
    expect:
      - {see: {actor: rat#2, event: spawn, x: 1..6, y: 1..6}, between: [5s, 5s]}
      - {see: {event: spawn}, between: [1s, 10s], count: 1}
      - never: {event: despawn}
      - {at: 4.9s, is: not rat#2.alive and rat#2.present}
      - {actor: rat#2, is: self.hp == 20 and self.state == calm and not target}

  keeps_state:
    spawns: [{creature: rat, respawn: 3s, keeps_state: true}]
    script: [{at: 1s, do: "damage(rat#1, 5, by=hero)"}, {at: 2s, do: kill(rat#1)}]
    expect:
      - {at: 5.1s, actor: rat#1, is: self.hp == 20 and self.state == cross and target == hero}

  a_rolled_timer:
    spawns: [{creature: rat, count: 30, area: {from: [0, 0], to: [6, 6]}, respawn: 2.0s..6s}]
    script: [{at: 1s, do: kill(region=den)}]
    expect:
      - {never: {event: spawn}, between: [0.1s, 2.95s]}
      - {see: {event: spawn}, between: [3s, 4s]}
      - {see: {event: spawn}, between: [6s, 7s]}
      - {is: rat#1.alive and rat#30.alive, at: 7s}

  a_named_actor_returns_to_its_place:
    actors: {king: {respawn: 2s}}
    script: [{at: 1s, do: "teleport(king, to=[17.5, 2.5]); kill(king)"}]
    expect:
      - {see: {actor: king, event: spawn, x: 10.5, y: 10.5}, between: [3s, 3s]}
      - is: king.facing == 90deg

  with_its_first_brain:
    script: [{at: 1s, actor: rat#1, do: become(blank)}, {at: 2s, do: kill(rat#1)}]
    expect:
      - {at: 1.9s, is: rat#1.brain == blank}
      - is: rat#1.brain == sulking

  bodies_stay_by_default:
    script: [{at: 1s, do: kill(king)}]
    expect:
      - never: {event: despawn}
      - is: king.present and not king.alive

  a_corpse_goes:
    creatures: {rat: {corpse: 1s}}
    script: [{at: 1s, do: kill(king); kill(rat#1)}]
    expect:
      - {see: {event: despawn}, between: [2s, 2s], count: 2}
      - {at: 3s, is: not rat#1.present}
      - is: rat#1.present and rat#1.alive and not king.present

  marked_not_to_respawn:
    actors: {king: {respawns: false}}
    script: [{at: 1s, do: kill(king)}]
    expect:
      - {see: {actor: king, event: despawn}, between: [1s, 1s]}

  remains_last_a_while:
    director: {marks_last: 4s}
    creatures: {rat: {leaves: bones}}
    script: [{at: 1s, do: kill(king)}]
    expect:
      - {at: 0.9s, actor: hero, is: not nearest_mark(bones)}
      - {at: 4.5s, actor: hero, is: "distance_between(nearest_mark(bones), [10.5, 10.5]) < 0.1m"}
      - {at: 5.1s, actor: hero, is: not nearest_mark(bones)}

  claimed_remains_are_spared:
    director: {marks_last: 2s}
    creatures: {rat: {leaves: bones}}
    script:
      - {at: 1s, do: kill(king)}
      - {at: 2s, actor: hero, do: claim(nearest_mark(bones)); wait()}
    expect:
      - {actor: hero, is: claimed.exists}

  vanishing:
    script: [{at: 1s, actor: rat#1, do: vanish()}, {at: 1s, actor: king, do: vanish()}]
    expect:
      - {see: {event: despawn}, between: [1s, 1s], count: 2}
      - never: {event: die}
      - {see: {actor: rat#1, event: spawn}, between: [4s, 4s]}
      - is: not king.present

  morphing:
    script:
      - {at: 1s, do: "teleport(rat#1, to=[17.5, 2.5]); damage(rat#1, 5, by=hero)"}
      - {at: 2s, actor: rat#1, do: morph(moth)}
      - {at: 3s, do: kill(rat#1)}
    expect:
      - {see: {actor: rat#1, event: spawn, creature: moth, x: 17.5, y: 2.5}, between: [2s, 2s]}
      - {at: 2.5s, actor: rat#1, is: self.hp == 5 and not target and self.from_home > 10m}
      - {see: {actor: rat#1, event: spawn, creature: rat}, between: [6s, 6s]}
      - is: rat#1.brain == sulking and rat#1.faction == wild

  a_scavenger_gives_the_dead_something_to_leave:
    brains: {picking: {scavenges: bones, states: {calm: {}}}}
    creatures: {crow: {brain: picking}, rat: {leaves: none}}
    spawns: [{creature: moth}]
    script: [{at: 1s, do: kill(king)}, {at: 2s, do: kill(moth#1)}]
    expect:
      - {at: 1.5s, actor: hero, is: not nearest_mark(bones)}
      - {actor: hero, is: nearest_mark(bones).exists}

  those_who_return_together_to_one_point_fill_the_nearest_spots:
    spawns: [{creature: moth, count: 9, at: [3.5, 3.5], respawn: 1s}]
    script: [{at: 1s, do: kill(region=den)}]
    expect:
      - {see: {event: spawn, creature: moth, x: 2.5..4.5, y: 2.5..4.5}, between: [2s, 2s], count: 9}
      - {see: {event: spawn, creature: moth, x: 3.5, y: 3.5}, between: [2s, 2s], count: 1}
