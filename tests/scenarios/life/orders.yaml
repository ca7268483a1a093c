# What a script can ask of an actor, and how each order ends.
grue: 1
duration: 20s

factions:
  watch: {hostile: [guests]}
  guests: {}
events:
  bell: {help: A bell rang.}
actions:
  club: {range: 1.5m, windup: 0.3s, recover: 0.3s, damage: 10}
goals:
  brawl: approach(within=1m); use(club)
  stroll: move_to([12.5, 1.5]); bark(here); move_to([12.5, 5.5])
  fidget:
    recheck: true
    first:
      - {behaviour: humming, do: emote(hum); wait(100s)}
      - do: emote(yawn); wait(100s)
brains:
  jumpy:
    states:
      idle:
        goal: fidget()
        rules:
          - {behaviour: [startle, nerves], event: bell, do: emote(jump)}
          - {behaviour: nerves, when: world.time > 2s, do: emote(shiver)}
creatures:
  warder:
    brain: guard
    battle: brawl
    faction: watch
    speed: {walk: 2, run: 4}
    sight: {cones: {ahead: {arc: 90deg, range: 6m, notice: 0s}}}
  guest: {faction: guests, hp: 1000, speed: {walk: 2, run: 5}}
level: {size: [40, 10]}
regions:
  porch: {area: {from: [30, 0], to: [33, 10]}}
actors:
  wyn: {creature: warder, at: [2.5, 1.5]}
  hero: {creature: guest, at: [36.5, 8.5], player: true}

cases:
  goes_faces_waits_and_speaks:
    script: [{actor: wyn, do: 'move_to([6.5, 1.5]); face([6.5, 9]); wait(3s); bark(halt)'}]
    expect:
      - {at: 4s, actor: wyn, is: self.from_home > 3.8m and abs(self.facing - 90deg) < 2deg}
      - {see: {event: bark, line: halt}, between: [5s, 5.5s]}
      - {see: {event: order, result: done}, between: [5s, 5.5s], count: 1}
      - {actor: wyn, is: self.from_home < 0.2m}

  attacks:
    script: [{actor: wyn, do: engage(hero); brawl()}]
    expect:
      - {see: {actor: hero, event: hit, by: wyn}}
      - {see: {event: order, result: done}}

  a_goal_is_started_and_cancelled:
    script:
      - {actor: wyn, do: stroll()}
      - {at: 2s, do: cancel_order(wyn)}
    expect:
      - {see: {event: order, result: cancelled}, between: [2s, 2s]}
      - {never: {event: bark}}
      - {at: 5s, is: wyn.from_home < 0.2m}

  a_newer_order_cancels_it:
    script:
      - {actor: wyn, do: stroll()}
      - {at: 2s, actor: wyn, do: wait(1s)}
    expect:
      - {see: {event: order, result: cancelled}, between: [2s, 2s]}
      - {see: {event: order, result: done}, between: [3s, 3s]}

  an_order_fails:
    script: [{actor: wyn, do: wait(1s); fail()}]
    expect: [{see: {event: order, result: failed}, between: [1s, 1s]}]

  damage_breaks_it_and_memory_is_intact:
    actors: {hero: {at: [9.5, 3.5]}}
    script:
      - {actor: wyn, do: stroll()}
      - {at: 3s, do: 'damage(wyn, 1)'}
    expect:
      - {at: 2.9s, actor: wyn, is: ordered and hero.known}
      - {see: {event: order, result: broken, reason: damaged}, between: [3s, 3s]}
      - {see: {actor: hero, event: hit}, between: [3s, 4s]}

  spotting_breaks_it:
    actors: {hero: {at: [12.5, 1.5]}}
    script: [{actor: wyn, do: stroll(), breaks: spotting}]
    expect:
      - {see: {event: order, result: broken, reason: spotted}, between: [1.9s, 2.2s]}
      - {see: {actor: hero, event: hit}}

  nothing_breaks_it:
    actors: {hero: {at: [9.5, 3.5]}}
    script:
      - {actor: wyn, do: stroll(), breaks: nothing}
      - {at: 3s, do: 'damage(wyn, 1, by=hero)'}
    expect:
      - {see: {event: order}, count: 1}
      - {see: {event: order, result: done}}
      - {never: {actor: hero, event: hit}, between: [0s, 6.5s]}

  it_resumes_where_it_was:
    duration: 30s
    script:
      - {actor: wyn, do: stroll(), resumes: true}
      - {at: 6s, do: 'damage(wyn, 1)'}
    expect:
      - {see: {event: order, result: suspended}, between: [6s, 6s]}
      - {see: {event: order, result: done}, between: [11s, 30s]}
      - {see: {event: bark, line: here}, count: 1}

  a_sense_is_switched:
    actors: {hero: {at: [5.5, 1.5]}}
    creatures: {warder: {sight: {cones: {ahead: {notice: 0.5s}}}}}
    script:
      - {actor: wyn, do: 'sense(sight, false)'}
      - {at: 5s, actor: wyn, do: 'sense(sight, true)'}
    expect:
      - {never: {event: spot}, between: [0s, 5s]}
      - {see: {event: spot}, between: [5s, 6s]}

  a_guard_is_told_to_ignore_things:
    script:
      - {do: 'behaviour(investigate, false, who=wyn); behaviour(attack_on_sight, false, who=wyn)'}
      - {do: 'behaviour(answer_alarms, false, who=wyn); behaviour(retaliate, false, who=wyn)'}
      - {at: 1s, do: 'sound(at=[4, 4], radius=9m); teleport(hero, to=[5.5, 1.5])'}
      - {at: 2s, do: 'report(wyn, told, source=hero)'}
      - {at: 4s, do: 'damage(wyn, 1, by=hero)'}
      - {at: 6s, do: 'behaviour(retaliate, true, who=wyn); damage(wyn, 1, by=hero)'}
    expect:
      - {never: {event: state}, between: [0s, 3.9s]}
      - {see: {event: state, to: alerted}, between: [0s, 6s], count: 1}
      - {see: {event: state, to: alerted}, between: [6s, 6s]}

  a_named_rule_is_switched:
    actors: {wyn: {brain: jumpy}}
    script:
      - {at: 1s, every: 2s, do: 'report(wyn, bell)'}
      - {at: 2s, do: 'behaviour(startle, false, who=wyn)'}
      - {at: 6s, actor: wyn, do: 'behaviour(startle, true)'}
    expect:
      - {see: {event: emote, emote: jump}, between: [0s, 6s], count: 1}
      - {at: 4s, actor: wyn, is: not enabled(startle) and enabled(nerves)}
      - {see: {event: emote, emote: jump}, between: [7s, 7s]}

  a_watch_that_was_off_fires_once_it_is_on:
    actors: {wyn: {brain: jumpy}}
    script:
      - {do: 'behaviour(nerves, false, who=wyn)'}
      - {at: 3s, do: 'report(wyn, bell)'}
      - {at: 6s, do: 'behaviour(nerves, true, who=wyn)'}
    expect:
      - {never: {event: emote, emote: [jump, shiver]}, between: [0s, 5.9s]}
      - {see: {event: emote, emote: shiver}, between: [6s, 6s]}

  a_running_row_is_switched:
    actors: {wyn: {brain: jumpy}}
    script:
      - {at: 4s, do: 'behaviour(humming, false, who=wyn)'}
      - {at: 8s, do: 'behaviour(humming, true, who=wyn)'}
    expect:
      - {see: {event: emote, emote: yawn}, between: [4s, 4s]}
      - {see: {event: emote, emote: hum}, between: [1s, 8s], count: 1}

  scripts_start_on_an_event_and_on_entering:
    script:
      - {actor: hero, do: 'move_to([28.5, 8.5])'}
      - {enters: porch, actor: wyn, do: bark(who_goes_there)}
      - {on: {event: bark, line: who_goes_there}, actor: wyn, do: emote(salute)}
    expect:
      - {see: {event: bark}, between: [1.7s, 1.9s], count: 1}
      - {see: {event: emote, emote: salute}, between: [1.75s, 2s], count: 1}
