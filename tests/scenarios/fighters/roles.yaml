# Friendlies, spectators, followers, invaders and groups.
grue: 1
include: field.yaml

cases:
  a_friendly_is_provoked_and_forgives:
    actors: {sol: {brain: friendly, faction: town}}
    script:
      - {at: 1s, do: &hit 'damage(sol, 1, by=hero)'}
      - {at: 2s, do: *hit}
      - {at: 5s, do: *hit}
      - {at: 10s, do: 'report(sol, forgiven)'}
      - {at: 15s, do: *hit}
    expect+:
      - {never: {event: state}, between: [0s, 4.9s]}
      - {see: {actor: hero, event: hit}, between: [5s, 6s]}
      - {never: {event: use}, between: [10s, 30s]}
      - {see: {event: state, to: battle}, count: 1}
      - {actor: sol, is: self.state == idle and not hero.hostile}

  a_touchy_friendly_on_the_same_side:
    actors: {sol: {brain: friendly, faction: travellers, tolerates: 0}}
    script: [{at: 1s, do: *hit}]
    expect+: [{see: {event: state}, count: 1}, {see: {actor: hero, event: hit}}]

  a_spectator_never_reacts:
    actors: {sol: {brain: spectator}}
    script: [{at: 1s, do: *hit}, {at: 2s, do: 'sound(at=hero, radius=9m)'}, {at: 5s, do: 'kill(sol, by=hero)'}]
    expect+:
      - {see: {event: state}, count: 1}
      - {actor: sol, is: self.state == dead and self.from_home == 0m and self.facing == 0deg}

  an_entourage_follows:
    routes: {beat: [[10.5, 15.5], {at: [10.5, 2.5], wait: 60s}]}
    actors:
      hero: {at: [58.5, 28.5]}
      sol: {route: beat}
      page: {creature: soldier, brain: entourage, master: sol, at: [8.5, 15.5], follows_at: 5m}
    expect+: [{actor: page, is: master.distance > 3m and master.distance <= 5m and self.from_home > 8m}]

  it_attacks_when_its_master_does:
    actors: &page
      hero: {at: [20.5, 15.5]}
      sol: {wakes_within: 3m}
      page: {creature: soldier, brain: entourage, master: sol, at: [8.5, 16.5]}
    script: [{at: 5s, do: *hit}]
    expect+:
      - {never: {event: state}, between: [0s, 4.9s]}
      - see: {actor: hero, event: hit, by: page}

  or_only_on_a_signal:
    actors: *page
    creatures: {soldier: {gives_leave: false}}
    script:
      - {at: 1s, do: *hit}
      - {at: 10s, actor: sol, do: signal(leave_given)}
      - {at: 20s, actor: sol, do: signal(leave_withdrawn)}
    expect+:
      - {never: {actor: page, event: use}, between: [0s, 10s]}
      - {see: {actor: page, event: use}, between: [10s, 20s]}
      - {never: {actor: page, event: use}, between: [20.2s, 30s]}

  it_copes_with_its_masters_death:
    actors: *page
    creatures: {soldier: {bereaved: 'animate(wail, 2s)'}}
    script: [{at: 5s, do: kill(sol)}]
    expect+:
      - {see: {actor: page, event: emote}, count: 1}
      - {never: {event: use}, between: [0s, 7s]}
      - see: {actor: hero, event: hit, by: page}

  a_companion_fights_for_a_player_and_goes_with_him:
    actors:
      hero: {at: [40.5, 15.5]}
      sol: {hp: 30}
      ally: {creature: soldier, brain: companion, faction: travellers, master: hero, at: [42.5, 15.5], facing: 180deg}
    script:
      - {actor: hero, do: 'move_to([22.5, 15.5]); wait(5s); move_to([22.5, 2.5])', breaks: nothing}
      - {at: 28s, do: kill(hero)}
    expect+:
      - see: {actor: sol, event: die, by: ally}
      - {at: 27s, actor: ally, is: hero.distance <= 3m}
      - {see: {actor: ally, event: despawn}, between: [28s, 29s]}

  without_a_master_it_is_a_fighter:
    actors: {sol: {brain: companion}}
    expect+: [{never: {event: despawn}}, {see: {event: hit, by: sol}}]

  an_invader_hunts_one_player_across_the_level:
    actors:
      hero: {at: [58.5, 2.5], hp: 30}
      bystander: {creature: knight, at: [14.5, 15.5], player: true}
      sol: {brain: invader, quarry: hero, leash: 5m}
    expect+:
      - see: {actor: hero, event: die}
      - never: {actor: bystander, event: hit}
      - see: {actor: sol, event: despawn}

  two_attack_while_the_rest_circle:
    groups: {pack: {attackers: 2}}
    creatures: {soldier: {circles_at: 6m}}
    actors: &pack
      hero: {at: [18.5, 15.5]}
      sol: {group: pack}
      b: {creature: soldier, group: pack, at: [10.5, 13.5]}
      c: {creature: soldier, group: pack, at: [10.5, 17.5]}
      d: {creature: soldier, group: pack, at: [8.5, 15.5]}
    expect+:
      - {is: sol.doing(jab) + b.doing(jab) + c.doing(jab) + d.doing(jab) <= 2, between: [0s, 30s]}
      - see: {event: hit, by: sol}
      - see: {event: hit, by: b}
      - see: {event: hit, by: c}
      - see: {event: hit, by: d}
      - {at: 2s, actor: d, is: hero.distance > 4.5m and self.moving}

  an_exclusive_role_passes_on_at_death:
    groups: {pack: {roles: {archer: 1}}}
    creatures: {soldier: {waking: seek_role(archer); wait(0.2s), battle: 'when(has_role(archer), use(bolt), otherwise=(approach(); use(jab)))'}}
    actors: *pack
    script: [{at: 10s, do: kill(sol)}]
    expect+:
      - {never: {actor: [b, c, d], event: use, action: bolt}, between: [0s, 10s]}
      - see: {actor: sol, event: use, action: bolt}
      - see: {actor: b, event: use, action: bolt}
      - never: {actor: [c, d], event: use, action: bolt}

  a_signal_reaches_the_group:
    events: {scatter: {}}
    groups: {pack: {}}
    goals:
      brawl:
        steps: approach(); use(jab)
        interrupts: [{event: damaged, do: signal(scatter)}, {event: scatter, do: bark(run); keep_distance(8m)}]
    creatures: {soldier: {battle: brawl}}
    actors: {<<: *pack, d: {creature: soldier, at: [8.5, 15.5]}}
    script: [{at: 5s, do: *hit}]
    expect+: [{see: {actor: [b, c], event: bark}, count: 2}, {never: {actor: [sol, d], event: bark}}]

  a_call_for_help_says_who_told_whom:
    creatures: {soldier: {calls_for_help: 8m}}
    actors:
      near: {creature: soldier, at: [5.5, 15.5], facing: 180deg}
      far: {creature: soldier, at: [0.5, 1.5], facing: 180deg}
    expect+:
      - see: {actor: near, event: told, by: sol, about: hero, x: 12, y: 15.5}
      - see: {event: hit, by: near}
      - never: {actor: far, event: state}
