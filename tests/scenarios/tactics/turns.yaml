# Turns in the arena, and each of the things that `best` weighs. Scores are worked out by hand.
grue: 1
rounds: 1

factions:
  red: {hostile: [blue]}
  blue: {hostile: [red]}

effects:
  burning: {lasts: 3turns, damage: 2}
  stunned: {lasts: 1turn, disables: true}
  blessed: {lasts: 2turns, worth: 7}
  slowed: {lasts: 2turns, speed: 0.5}

surfaces:
  oil: {reacts_to: fire, damage: 10, becomes: embers}
  embers: {hazard: 3}

actions:
  jab: {range: 1.5m, damage: 4}
  shot: {range: 6m, damage: 5}
  kick: {range: 1.5m, damage: 2, bonus: true}
  ember: {range: 12m, damage: 1, aim: [enemy, surface], tags: [fire]}
  daze: {range: 12m, chance: 50%, applies: stunned}
  bless: {aim: [self], applies: blessed}
  douse: {range: 5m, aim: [ally], cures: burning}
  flask: {range: 10m, area: 1m, aim: [point], spreads: oil}
  blast: {range: 10m, area: 1.5m, damage: 6, aim: [point]}
  sweep: {range: 1.5m, arc: 180deg, damage: 3}
  mend: {range: 10m, aim: [ally], heal: 10}

goals:
  turn:
    best: {own_actions: true, score: enemy_damage - 2 * ally_damage - 0.1 * moved}

creatures:
  raider:
    brain: tactician
    battle: turn
    faction: red
    hp: 30
    initiative: 10
    move: 6m
    actions: [shot]
    sight:
      cones:
        all: {arc: 360deg, range: 30m, notice: 0s}
  dummy: {faction: blue, hp: 100}

level:
  legend:
    o: {surface: oil}
    e: {surface: embers}
  size: [30, 9]

actors:
  me: {creature: raider, at: [2.5, 4.5]}
  knight: {creature: dummy, at: [7.5, 4.5], player: true}

cases:
  one_action_a_round:
    rounds: 3
    expect:
      - {see: {actor: me, event: use}, count: 3}
      - {see: {actor: me, event: use}, count: 1, between: [1turn, 1turn]}
      - {at: 1turn, is: knight.hp == 90}
      - is: world.time == 18s

  initiative_decides_who_strikes_first:
    actors:
      me: {hp: 5}
      knight: {creature: raider, faction: blue, player: false, initiative: 11}
    expect:
      - see: {actor: me, event: die}
      - never: {actor: me, event: use}

  plain_goals_keep_to_the_turn:
    rounds: 3
    creatures:
      raider: {battle: 'approach(within=1.5m); use(jab)'}
    actors:
      knight: {at: [12.5, 4.5]}
    expect:
      - {at: 0s, is: me.position.x == 8.5}
      - {see: {actor: me, event: use}, count: 2}

  effects_tick_as_the_turn_begins:
    rounds: 5
    creatures:
      raider: {actions: []}
    script:
      - do: apply(knight, burning)
    expect:
      - {see: {actor: knight, event: hit, effect: burning}, count: 3, between: [0s, 2turns]}
      - is: knight.hp == 94

  a_stun_costs_one_turn:
    rounds: 3
    script:
      - do: apply(me, stunned)
    expect:
      - {never: {event: use}, between: [0s, 0s]}
      - {see: {event: use}, count: 2}

  with_nothing_in_reach_it_advances:
    rounds: 3
    actors:
      knight: {at: [25.5, 4.5]}
    expect:
      - {see: {event: choose, option: advance, moved: 6}, count: 2}
      - see: {event: choose, option: shot, moved: 5}

  unless_told_not_to:
    goals: {turn: {best: {advance: false}}}
    actors:
      knight: {at: [25.5, 4.5]}
    expect:
      - see: {event: choose, option: hold}

  it_advances_round_a_wall:
    rounds: 4
    creatures:
      raider: {actions: [jab]}
    level:
      size: null
      legend: {'~': {pit: true}}
      grid: |
        .....~......
        .....~......
        .....~......
        .....~......
        .....~......
        .....~......
        .....~......
        .....~......
        .....~......
        .....~......
        .....~......
        ............
    expect:
      - see: {actor: knight, event: hit}

  slowing_shortens_the_move:
    actors:
      knight: {at: [25.5, 4.5]}
    script:
      - do: apply(me, slowed)
    expect:
      - see: {event: choose, moved: 3}

  it_steps_out_shoots_and_steps_back:
    goals: {turn: {best: {score: enemy_damage + 3 * cover - 0.1 * moved}}}
    script:
      - do: terrain([3.5, 3.5], solid=true, to=[3.5, 3.5]); teleport(knight, [9.5, 4.5])
    expect:
      - see: {event: choose, option: shot, moved: 3, score: 7.7, x: 3.5, y: 4.5}
      - see: {actor: knight, event: hit}
      - {see: {actor: me, event: walk}, count: 2}

  an_action_and_a_bonus_action: # 5 from here, or 4m for 5 + 2
    creatures:
      raider: {actions: [shot, kick]}
    expect:
      - see: {event: choose, option: shot, bonus: kick, moved: 4, score: 6.6}
      - is: knight.hp == 93

  a_kill_is_worth_only_the_hit_points_left:
    actors:
      weak: {creature: dummy, at: [5.5, 4.5], hp: 2}
    expect:
      - see: {event: choose, aim: knight, score: 5}

  unless_the_score_wants_kills:
    goals: {turn: {best: {score: enemy_damage + 4 * kill_chance}}}
    actors:
      weak: {creature: dummy, at: [5.5, 4.5], hp: 2}
    expect:
      - see: {event: choose, aim: weak, score: 6}

  an_area_between_two:
    creatures:
      raider: {actions: [shot, blast]}
    actors:
      other: {creature: dummy, at: [9.5, 4.5]}
    expect:
      - see: {event: choose, option: blast, aim: point, score: 12}
      - {see: {event: hit, damage: 6}, count: 2}

  an_arc_through_two:
    creatures:
      raider: {actions: [jab, sweep]}
    actors:
      other: {creature: dummy, at: [7.5, 5.5]}
    expect:
      - see: {event: choose, option: sweep, score: 5.6}
      - {see: {event: hit, damage: 3}, count: 2}

  a_disable_is_not_counted_twice:
    goals: {turn: {best: {score: disable_worth}}}
    creatures:
      raider: {actions: [daze]}
    actors:
      other: {creature: dummy, at: [9.5, 4.5]}
    script:
      - do: apply(knight, stunned)
    expect:
      - see: {event: choose, aim: other, score: 2.5}

  nor_is_a_buff:
    rounds: 2
    goals: {turn: {best: {score: enemy_damage + buff_worth}}}
    creatures:
      raider: {actions: [shot, bless]}
    expect:
      - {see: {event: choose, option: bless, score: 7}, count: 1}
      - {see: {event: choose, option: shot}, count: 1}

  a_cure_is_worth_a_turn_of_the_harm:
    goals: {turn: {best: {score: buff_worth}}}
    creatures:
      raider: {actions: [douse]}
    actors:
      pal: {creature: dummy, faction: red, at: [2.5, 6.5]}
    script:
      - do: apply(pal, burning)
    expect:
      - see: {event: choose, option: douse, aim: pal, score: 2}
      - never: {event: hit}

  costs_count:
    goals: {turn: {best: {score: enemy_damage - 0.1 * action_cost - 2 * charges_spent}}}
    actions:
      shot: {stamina: 10, charges: 1}
    expect:
      - see: {event: choose, option: shot, score: 2}

  it_walks_round_a_hazard:
    goals: {turn: {best: {score: enemy_damage - hazard_damage - 0.1 * moved}}}
    creatures:
      raider: {actions: [jab]}
    script:
      - do: terrain([4.5, 4.5], becomes=e)
    expect:
      - see: {actor: knight, event: hit}
      - never: {actor: me, event: hit}

  or_through_it_if_the_score_does_not_care:
    creatures:
      raider: {actions: [jab]}
    script:
      - do: terrain([4.5, 4.5], becomes=e)
    expect:
      - see: {actor: me, event: hit, damage: 3}

  leaving_reach_draws_a_free_attack: # 4 for the blow, against 0.5 a metre for 6m
    goals: {turn: {best: {score: enemy_damage + 0.5 * enemy_distance}}}
    creatures:
      dummy: {free_attack: jab}
    actors:
      me: {at: [6.5, 4.5]}
    expect:
      - {see: {actor: knight, event: free_attack, aim: me}, count: 1}

  so_it_stays_if_the_score_cares:
    goals: {turn: {best: {score: enemy_damage + 0.5 * enemy_distance - free_attack_damage}}}
    creatures:
      dummy: {free_attack: jab}
    actors:
      me: {at: [6.5, 4.5]}
    expect:
      - never: {event: free_attack}

  it_keeps_out_of_danger_and_in_reach_of_its_next_turn: # a jab reaches 7.5m, its own shot 12m
    goals: {turn: {best: {score: enemy_damage - danger + next_turn - 0.1 * moved}}}
    creatures:
      dummy: {actions: [jab], move: 6m}
    actors:
      me: {at: [12.5, 4.5]}
    expect:
      - see: {event: choose, option: shot, moved: 3, score: 9.7}

  an_unseen_enemy_in_the_way:
    creatures:
      raider: {actions: [jab]}
    effects:
      veiled: {hides: true}
    actors:
      lurker: {creature: dummy, at: [4.5, 4.5]}
    script:
      - do: apply(lurker, veiled)
    expect:
      - see: {event: choose, aim: knight, moved: 4}
      - see: {event: walk, blocker: lurker, length: 1}
      - see: {actor: lurker, event: hit}

  it_walks_toward_a_sound:
    creatures:
      raider: {sight: {cones: {all: {range: 2m}}}}
    actors:
      knight: {at: [20.5, 4.5]}
    script:
      - do: sound(at=knight, radius=30m, by=knight)
    expect:
      - is: me.position.x == 8.5
      - never: {event: use}

  unless_it_has_a_task:
    creatures:
      raider: {sight: {cones: {all: {range: 2m}}}, task: tactician_operate}
    marks:
      winch: {kind: lever, at: [2.5, 0.5]}
    script:
      - do: sound(at=knight, radius=30m, by=knight)
    expect:
      - see: {actor: me, event: operate, mark: winch}

  it_escapes:
    rounds: 2
    creatures:
      raider: {task: tactician_escape}
    marks:
      gate: {kind: exit, at: [2.5, 8.5]}
    expect:
      - is: distance_between(me, gate) <= 1m
      - never: {event: use}

  it_flees_when_hurt:
    creatures:
      raider: {flee_below: 50%}
    actors:
      me: {hp: 10, at: [12.5, 4.5]}
    expect:
      - is: distance_between(me, knight) > 9m
      - never: {event: use}

  allies_focus_fire:
    creatures:
      raider: {battle: tactician_aggression}
    actors:
      pal: {creature: raider, at: [12.5, 4.5], initiative: 5}
      other: {creature: dummy, at: [16.5, 4.5]}
    expect:
      - {see: {actor: knight, event: hit}, count: 2}

  but_not_without_teamwork:
    creatures:
      raider: {battle: tactician_aggression, teamwork: 0}
    actors:
      pal: {creature: raider, at: [12.5, 4.5], initiative: 5}
      other: {creature: dummy, at: [16.5, 4.5]}
    expect:
      - see: {actor: other, event: hit}

  one_lays_oil_for_another:
    creatures:
      raider: {battle: tactician_aggression, actions: [shot, flask]}
      mage: {extends: raider, actions: [ember], initiative: 5}
    actors:
      pal: {creature: mage, at: [2.5, 6.5]}
    expect:
      - see: {actor: me, event: spread, surface: oil}
      - see: {actor: pal, event: react, surface: oil}
      - see: {actor: knight, event: hit, damage: 10}

  support_heals_first_and_once:
    creatures:
      raider: {battle: tactician_support, actions: [shot, mend]}
    actors:
      pal: {creature: raider, at: [2.5, 6.5]}
      hurt: {creature: dummy, faction: red, at: [1.5, 5.5], hp: 96}
    expect:
      - {see: {event: heal, amount: 4}, count: 1}
      - {see: {event: use, action: shot}, count: 1}

  aggression_leaves_a_scratch:
    creatures:
      raider: {battle: tactician_aggression, actions: [shot, mend]}
    actors:
      hurt: {creature: dummy, faction: red, at: [1.5, 5.5], hp: 96}
    expect:
      - never: {event: heal}

  difficulty_picks_among_near_plans: # 5 and 4.6 are near; 1 is not
    rounds: 16
    actions:
      jab: {range: 6m, damage: 4.6}
    creatures:
      raider: {actions: [shot, jab, ember], difficulty: 80%}
    expect:
      - see: {event: use, action: shot}
      - see: {event: use, action: jab}
      - never: {event: use, action: ember}

  from_real_time_to_turns_and_back:
    rounds: null
    duration: 40s
    routes:
      beat: {points: [[2.5, 4.5], [22.5, 4.5]]}
    creatures:
      raider: {routine: tactician_patrol, sight: {cones: {all: {range: 8m}}}}
    actors:
      me: {route: beat}
      knight: {at: [16.5, 6.5], hp: 14}
    script:
      - {on: {event: spot}, do: begin_turns()}
      - {on: {event: die}, do: end_turns()}
    expect:
      - {at: 2s, is: me.position.x > 5}
      - {see: {actor: knight, event: hit}, between: [10s, 20s], count: 2}
      - {see: {actor: me, event: turn}, count: 3}
      - {at: 25s, is: me.state == idle and me.moving}

  real_time_follows_the_rounds:
    duration: 8s
    actions:
      shot: {recover: 1s}
    expect:
      - {see: {actor: me, event: turn}, count: 1}
      - {see: {actor: me, event: done}, between: [6s, 8s]}

  a_guard_keeps_its_post_and_a_loafer_strolls:
    rounds: 4
    creatures:
      raider: {sight: {cones: {all: {range: 1m}}}, routine: tactician_guard}
    actors:
      loafer: {creature: raider, at: [20.5, 4.5], routine: tactician_relax}
      reserve: {creature: raider, at: [27.5, 1.5], routine: tactician_stand_by}
    expect:
      - {at: 1turn, is: me.facing == 60deg}
      - see: {actor: loafer, event: walk}
      - never: {actor: [me, reserve], event: walk}
