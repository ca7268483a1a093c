# Pools of lines. tests/life/test_barks.c covers the weights and the repeats.
grue: 1
duration: 20s

factions:
  watch: {hostile: [guests]}
  guests: {}
events:
  bell: {help: A bell rang.}
effects:
  gagged: {silences: true}
voices:
  gruff:
    pools:
      dying: {event: died, urgent: true, moods: groan}
      alarm: {state: alerted, lines: i_see_you, moods: snarl}
      puzzled: {state: confused, lines: i_will_look}
      hurt: {event: damaged, state: alerted, when: event.amount > 5, moods: ouch, cooldown: 5s}
      chime: {event: bell, lines: time_to_go, lasts: 3s}
creatures:
  warder:
    brain: guard
    voice: gruff
    faction: watch
    sight: {cones: {ahead: {arc: 90deg, range: 6m, notice: 0s}}}
  guest: {faction: guests}
level: {size: [60, 10]}
actors:
  wyn: {creature: warder, at: [2.5, 1.5]}
  hero: {creature: guest, at: [30.5, 9.5], player: true}

cases:
  tells_its_intent:
    script: [{at: 2s, do: 'teleport(hero, to=[5.5, 1.5])'}]
    expect:
      - {see: {event: bark}, count: 1}
      - {see: {event: bark, line: i_see_you}, between: [2s, 2s]}

  shows_only_its_mood:
    creatures: {warder: {speaks: mood}}
    script:
      - {at: 1s, do: 'report(wyn, bell)'}
      - {at: 2s, do: 'teleport(hero, to=[5.5, 1.5])'}
    expect:
      - {see: {event: bark}, count: 1}
      - {see: {event: bark, line: snarl}, between: [2s, 2s]}

  an_actor_overrides_its_creature:
    creatures: {warder: {speaks: mood, voice: null}}
    actors: {wyn: {speaks: intent, voice: gruff}}
    script: [{at: 1s, do: 'report(wyn, bell)'}]
    expect: [{see: {event: bark, line: time_to_go}}]

  conditions_and_cooldowns:
    script:
      - {at: 1s, do: 'teleport(hero, to=[5.5, 1.5])'}
      - {at: 4s, do: 'damage(wyn, 1, by=hero)'}
      - {at: 12s, every: 1s, do: 'damage(wyn, 6, by=hero)'}
    expect:
      - {see: {event: bark, line: ouch}, count: 2}
      - {see: {event: bark, line: ouch}, between: [17s, 17s]}

  the_first_pool_wins:
    script: [{at: 1s, do: 'damage(wyn, 6, by=hero)'}]
    expect:
      - {see: {event: bark}, between: [1s, 2s], count: 1}
      - {see: {event: bark, line: i_see_you}}

  a_limit_on_who_speaks_at_once:
    speech: {at_once: 1, within: 10m}
    actors:
      xan: {creature: warder, at: [2.5, 4.5]}
      yon: {creature: warder, at: [50.5, 1.5]}
    script:
      - {at: 1s, do: 'report(yon, bell); report(xan, bell); report(wyn, bell)'}
      - {at: 3.9s, do: 'report(xan, bell); report(wyn, bell)'}
      - {at: 4s, do: 'report(xan, bell)'}
      - {at: 5s, do: kill(wyn)}
      - {at: 9s, do: 'report(wyn, bell)'}
    expect:
      - {see: {actor: [wyn, yon], event: bark}, between: [1s, 1s], count: 2}
      - {see: {actor: xan, event: bark}, between: [4s, 4s]}
      - {see: {actor: wyn, event: bark, line: groan}, between: [5s, 5s]}
      - {see: {event: bark, line: time_to_go}, count: 3}

  a_shared_cooldown:
    voices: {gruff: {pools: {chime: {shared_cooldown: 10s}}}}
    actors: {yon: {creature: warder, at: [50.5, 1.5]}}
    script: [{every: 1s, at: 1s, do: 'report(yon, bell); report(wyn, bell)'}]
    expect: [{see: {event: bark}, count: 2}]

  a_scripted_line_is_not_talked_over:
    speech: {at_once: 1}
    actors: {xan: {creature: warder, at: [2.5, 4.5]}}
    script:
      - {at: 1s, actor: xan, do: bark(listen)}
      - {at: 1s, every: 1s, do: 'report(wyn, bell)'}
    expect:
      - {never: {actor: wyn, event: bark}, between: [0s, 2.9s]}
      - {see: {actor: wyn, event: bark}, between: [3s, 3s]}

  idle_talk_stops_with_its_state:
    voices: {gruff: {pools: {idle: {state: normal, every: 3s, moods: hum}}}}
    script: [{at: 10s, do: 'teleport(hero, to=[5.5, 1.5])'}]
    expect: [{see: {event: bark, line: hum}, count: 3}]

  the_silenced_say_nothing:
    script: [{at: 1s, do: 'apply(wyn, gagged); report(wyn, bell)'}]
    expect: [{never: {event: bark}}]
