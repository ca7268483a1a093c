# An hour takes 10s, from 07:00.
grue: 1
duration: 60s
day: {starts: 07:00, lasts: 4min}

factions:
  town: {hostile: [thieves]}
  thieves: {}
schedules:
  trader:
    - {from: 08:30, to: 5pm, at: counter, do: emote(serve); wait(5s)}
    - {from: 22:00, to: 7:30 AM, at: nearest_mark(bed), do: emote(sleep)}
  rounds:
    - {from: 7am, at: [5.5, 8.5], pace: run}
    - {from: 9, do: wander(radius=2m); emote(look)}
creatures:
  clerk: {brain: guard, faction: town, schedule: trader, speed: {walk: 2, run: 4}}
  thief: {faction: thieves}
level: {size: [30, 10]}
regions:
  street: {area: {from: [0, 0], to: [20, 10]}}
marks:
  counter: {kind: counter, at: [15.5, 1.5], facing: 90deg}
  cot: {kind: bed, at: [1.5, 1.5]}
  bunk: {kind: bed, at: [1.5, 5.5], facing: 180deg}
actors:
  ada: {creature: clerk, at: [3.5, 1.5]}
  hero: {creature: thief, at: [28.5, 8.5], player: true}

cases:
  keeps_its_hours:
    duration: 250s
    expect:
      - {at: 4s, is: 'cot.holder == ada and distance_between(ada, cot) < 0.2m'}
      - {at: 5s, is: time_of_day == 07:30 and not cot.holder}
      - {at: 14s, is: ada.from_home < 0.2m}
      - {between: [23s, 99s], is: 'counter.holder == ada and ada.facing == 90deg and during(08:30, 17:00)'}
      - {see: {event: emote, emote: serve}, count: 16}
      - {at: 100.1s, is: not counter.holder and ada.moving}
      - {between: [152s, 244s], is: 'cot.holder == ada and during(22:00, 07:30)'}
      - {see: {event: emote, emote: sleep}, count: 2}

  one_actor_to_each_mark:
    actors:
      ben: {creature: clerk, at: [3.5, 2.5]}
      cy: {creature: clerk, at: [3.5, 3.5]}
    script: [{at: 30s, do: kill(ada)}]
    expect:
      - {at: 4s, is: cot.holder == ada and bunk.holder == ben and cy.from_home == 0m}
      - {at: 29s, is: counter.holder == ada and ben.from_home < 0.2m}
      - {is: 'distance_between(counter.holder, counter) < 1m and counter.holder.alive'}

  an_actor_has_its_own:
    actors: {ada: {schedule: rounds}}
    expect:
      - {at: 2.2s, is: 'distance_between(ada, [5.5, 8.5]) < 0.2m'}
      - {never: {event: emote}, between: [0s, 20s]}
      - {see: {event: emote, emote: look}, between: [20s, 23s]}

  setting_the_time_makes_it_walk:
    script: [{at: 2s, do: set_time(12:00)}]
    expect:
      - {never: {event: teleport}}
      - {at: 3s, is: ada.moving and ada.x < 5}
      - {see: {event: emote, emote: serve}, between: [8s, 10s]}

  a_skip_puts_it_there:
    actors: {ben: {creature: clerk, at: [3.5, 2.5]}}
    script:
      - {at: 2s, do: skip_to(12:00)}
      - {at: 10s, do: skip_to(23:00)}
    expect:
      - {at: 2.1s, is: 'distance_between(ada, counter) < 0.1m and counter.holder == ada'}
      - {see: {actor: ada, event: emote, emote: serve}, between: [2s, 2.7s]}
      - {at: 10.1s, is: 'distance_between(ada, nearest_mark(bed, to=ada, free=false)) < 0.1m'}
      - {at: 10.1s, is: cot.holder and bunk.holder and not counter.holder}
      - {see: {event: emote, emote: sleep}, between: [10s, 11s], count: 2}

  a_skip_before_the_first_step:
    script: [{do: skip_to(12:00)}]
    expect: [{at: 0.1s, is: 'distance_between(ada, counter) < 0.1m'}]

  trouble_comes_first:
    duration: 90s
    script: [{at: 30s, do: 'damage(ada, 1)'}]
    expect:
      - {at: 30.1s, is: ada.state == confused and not counter.holder}
      - {is: 'counter.holder == ada and distance_between(ada, counter) < 0.2m'}

  after_an_unload:
    regions: {street: {unload_beyond: 9m}}
    actors: {hero: {at: [25.5, 8.5]}}
    level: {size: [60, 10]}
    script:
      - {at: 2s, do: 'teleport(hero, to=[58, 8])'}
      - {at: 40s, do: 'teleport(hero, to=[25, 8])'}
    expect:
      - {see: {actor: ada, event: despawn}, between: [2s, 3s]}
      - {see: {actor: ada, event: spawn, x: 15.5, y: 1.5}, between: [40s, 41s]}
      - {at: 41s, is: counter.holder == ada and ada.facing == 90deg and not cot.holder}

  one_who_is_loaded_in_alarm_keeps_no_claim:
    script:
      - {at: 2s, do: 'damage(ada, 1)'}
      - {at: 3s, do: unload(street)}
      - {at: 4s, do: load(street)}
    expect: [{at: 4.2s, is: ada.present and ada.state == confused and not cot.holder}]

  a_sleeper_is_moved_as_its_hour_changes:
    level: {size: [90, 10]}
    detail: {near: 5m}
    actors: {hero: {at: [88.5, 8.5]}}
    expect:
      - {at: 15.2s, is: 'counter.holder == ada and distance_between(ada, counter) < 0.1m'}

  a_sleeper_is_seen_in_the_step_that_moves_it:
    level: {size: [90, 10]}
    detail: {near: 5m}
    factions: {thieves: {hostile: [town]}}
    creatures: {thief: {sight: {cones: {all: {arc: 360deg, range: 5m, notice: 0s}}}}}
    marks: {counter: {at: [86.5, 8.5]}}
    actors: {hero: {at: [88.5, 8.5]}}
    expect:
      - {see: {actor: ada, event: warp}, between: [15s, 15s]}
      - {see: {actor: hero, event: spot}, between: [15s, 15s]}

  a_day_that_stands_still:
    day: {lasts: forever}
    expect: [{is: time_of_day == 07:00 and cot.holder == ada}]
