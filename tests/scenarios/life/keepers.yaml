# The protector and the gatherer, clause by clause.
grue: 1
duration: 60s

factions:
  keepers: {}
  raiders: {hostile: [guests]}
  guests: {hostile: [raiders]}
actions:
  maul: {range: 2m, windup: 0.4s, recover: 0.6s, damage: 40}
  ram: {range: 10m, reach: 2m, dash: 9m, windup: 0.8s, recover: 0.5s, cooldown: 6s, damage: 30}
  rivet: {range: 12m, projectile: 30m/s, windup: 0.4s, recover: 0.6s, damage: 25}
  club: {range: 1.5m, windup: 0.5s, recover: 0.5s, damage: 10}
goals:
  pound: approach(within=1.5m); use(maul)
  brawl: approach(within=1m); use(club)
creatures:
  gleaner: {brain: gatherer, faction: keepers, hp: 50, speed: {walk: 1.2, run: 3}}
  hulk:
    brain: protector
    ward: gleaner
    battle: pound
    faction: keepers
    hp: 900
    speed: {walk: 1, run: 6}
    sight: {cones: {ahead: {arc: 90deg, range: 20m, notice: 0s}}}
  raider:
    brain: guard
    battle: brawl
    faction: raiders
    hp: 60
    sight: {cones: {all: {arc: 360deg, range: 8m, notice: 0s}}}
  guest: {faction: guests, hp: 100, speed: {walk: 1.5, run: 5}}
level:
  grid: |
    ########################################
    #...................#..................#
    #...................#..................#
    #...................#..................#
    #...................#......######......#
    #...................#...........#......#
    #...................#...........#......#
    #...................#############......#
    #......................................#
    #.............................###......#
    #.............................#.#......#
    ########################################
marks:
  hatch: {kind: vent, at: [1.5, 1.5]}
  near: {kind: body, at: [9.5, 2.5]}
  far: {kind: body, at: [17.5, 2.5]}
actors:
  bo: {creature: hulk, at: [4.5, 1.5]}
  hero: {creature: guest, at: [10.5, 9.5], player: true}

cases:
  escorts_from_body_to_body:
    duration: 150s
    expect:
      - {see: {event: spawn, creature: gleaner, x: 1..2, y: 1..2}, count: 1}
      - {see: {event: gather, mark: near}, between: [0s, 20s], count: 1}
      - {see: {event: gather, mark: far}, between: [20s, 35s], count: 1}
      - {between: [5s, 35s], actor: bo, is: minion.distance < 6.5m}
      - {between: [0s, 4s], actor: bo, is: self.from_home <= world.time * 1.01m/s}
      - {see: {actor: 'gleaner#1', event: emote, emote: climb}}
      - {see: {actor: 'gleaner#1', event: despawn}}
      - {never: {event: state, to: enraged}}

  calls_again_for_a_new_body:
    duration: 150s
    script: [{at: 120s, do: 'drop(body, at=[5.5, 5.5])'}]
    expect:
      - {see: {event: spawn, creature: gleaner}, between: [120s, 130s], count: 1}
      - {see: {event: gather}, count: 3}

  takes_up_a_ward_that_was_placed:
    actors: {ida: {creature: gleaner, at: [7.5, 3.5]}}
    script: [{at: 8s, do: 'damage(ida, 1, by=hero)'}]
    expect:
      - {at: 1s, is: ida.master == bo}
      - {never: {event: spawn}, between: [0.1s, 20s]}
      - {see: {actor: bo, event: state, to: enraged}, between: [8s, 8.1s]}

  two_do_not_share_a_placed_ward:
    actors:
      ida: {creature: gleaner, at: [7.5, 3.5]}
      cy: {creature: hulk, at: [4.5, 4.5]}
    expect:
      - {at: 15s, is: ida.master.alive and bo.minions == 1 and cy.minions == 1}

  waits_out_its_delay:
    creatures: {hulk: {ward_delay: 12s}}
    script: [{at: 5s, do: kill(gleaner#1)}]
    expect:
      - {never: {event: spawn}, between: [4s, 17s]}
      - {see: {event: spawn, creature: gleaner}, between: [17s, 25s]}

  calm_it_is_all_but_deaf_and_blind:
    factions: {keepers: {hostile: [guests]}}
    creatures: {hulk: {ward: null}}
    script:
      - {at: 0.5s, do: 'teleport(hero, to=[7.5, 1.5])'}
      - {at: 1s, do: 'sound(at=[7.5, 1.5], radius=30m)'}
      - {at: 2s, do: 'sound(at=[5.5, 1.5], radius=30m)'}
    expect:
      - {never: {actor: bo, event: spot}}
      - {see: {actor: bo, event: hear}, count: 1}
      - {never: {event: state}}

  warns_off_whoever_crowds_the_ward:
    script: [{at: 12s, do: 'teleport(hero, to=[10.5, 3.5])'}]
    expect:
      - {never: {actor: bo, event: emote, emote: warn}, between: [0s, 11.9s]}
      - {see: {actor: bo, event: emote, emote: warn}, between: [12s, 13s]}
      - {never: {event: hit}}
      - {see: {event: gather, mark: far}}

  a_hurt_ward_enrages_it:
    script: [{at: 12s, do: 'damage(gleaner#1, 1, by=hero)'}]
    expect:
      - {see: {actor: bo, event: state, to: enraged}, between: [12s, 12s]}
      - {see: {actor: 'gleaner#1', event: state, to: hiding}, between: [12s, 12s]}
      - {at: 12.5s, is: not near.holder}
      - {see: {actor: hero, event: die, by: bo}, between: [12s, 17s]}
      - {see: {actor: bo, event: state, to: calm}, between: [12s, 17s]}
      - {see: {event: gather}, count: 3} # the fallen guest too

  the_ward_hides_behind_it:
    creatures: {guest: {hp: 10000}}
    script: [{at: 12s, do: 'damage(bo, 1, by=hero)'}]
    expect:
      - between: [18s, 60s]
        actor: bo
        is: minion.distance < 3m and distance_between(minion, hero) > hero.distance + 1m

  it_does_not_let_go:
    duration: 240s
    actors: {hero: {at: [6.5, 1.5]}}
    script:
      - {at: 1s, do: 'damage(bo, 1, by=hero)'}
      - {at: 1.1s, do: 'teleport(hero, to=[18.5, 9.5])'}
      - {at: 1.2s, actor: hero, breaks: nothing, do: 'move_to([25.5, 8.5], pace=run)'}
      - {at: 5s, do: 'cancel_order(hero); teleport(hero, to=[12.5, 4.5])'}
      - {at: 5.1s, do: 'cloud(at=[12.5, 4.5], radius=1m, lasts=40s, opaque=true)'}
    expect:
      - {between: [1.1s, 240s], is: bo.state == enraged or not hero.alive}
      - {see: {actor: hero, event: die, by: bo}}

  it_hunts_down_one_it_has_lost:
    duration: 240s
    creatures: {hulk: {memory: {certain: 0s}}}
    script:
      - {at: 1s, do: 'damage(bo, 1, by=hero)'}
      - {at: 1.2s, do: 'teleport(hero, to=[22.5, 5.5])'}
    expect:
      - {see: {actor: bo, event: lose}}
      - {between: [1.1s, 240s], is: bo.state == enraged or not hero.alive}
      - {see: {actor: hero, event: die, by: bo}}

  it_settles_with_each_attacker:
    actors: {rogue: {creature: guest, at: [2.5, 9.5], player: true}}
    script:
      - {at: 1s, do: 'damage(bo, 1, by=hero)'}
      - {at: 2s, do: 'damage(bo, 1, by=rogue)'}
    expect:
      - {see: {event: die, by: bo}, count: 2}
      - {see: {actor: bo, event: state, to: calm}, count: 1}

  it_charges:
    creatures: {hulk: {battle: 'protector_charge(ram, maul)'}}
    script: [{at: 1s, do: 'damage(bo, 1, by=hero)'}]
    expect:
      - {see: {actor: hero, event: hit, action: ram}, count: 1}
      - {see: {actor: hero, event: hit, action: maul}, count: 2}

  it_shoots_and_moves_to_regain_its_line:
    creatures: {hulk: {battle: protector_shoot(rivet)}, guest: {hp: 200}}
    actors: {bo: {at: [14.5, 5.5]}, hero: {at: [19.5, 8.5]}}
    script:
      - {at: 0s, do: 'damage(bo, 1, by=hero)'}
      - {at: 2s, actor: hero, breaks: nothing, do: 'move_to([25.5, 8.5], pace=run)'}
    expect:
      - {at: 1.9s, is: bo.from_home < 0.5m}
      - {see: {actor: hero, event: hit, action: rivet}, count: 8}
      - {is: 'bo.y > 6.5 or not hero.alive'}
      - {between: [0s, 8s], is: 'distance_between(bo, hero) > 3m'}

  the_ward_mourns_and_goes_back:
    script: [{at: 12s, do: kill(bo)}]
    expect:
      - {see: {actor: bo, event: state, to: dead}}
      - {see: {actor: 'gleaner#1', event: emote, emote: mourn}, between: [12s, 15s]}
      - {at: 20s, is: 'distance_between(gleaner#1, bo) < 1.3m'}
      - {see: {actor: 'gleaner#1', event: state, to: leaving}, between: [22s, 25s]}
      - {see: {actor: 'gleaner#1', event: despawn}}
      - {never: {event: gather}}

  two_never_claim_one_body:
    marks: {far: null}
    actors:
      bo: null
      ann: {creature: gleaner, at: [6.5, 2.5]}
      eve: {creature: gleaner, at: [12.5, 2.5]}
    expect:
      - {see: {event: gather}, count: 1}
      - {at: 1s, is: near.holder == ann and eve.state == following}

  a_claim_ends_with_its_holder:
    marks: {far: null}
    creatures: {gleaner: {leaves: none}}
    actors:
      bo: null
      ann: {creature: gleaner, at: [6.5, 2.5]}
      eve: {creature: gleaner, at: [12.5, 2.5]}
    script: [{at: 4s, do: kill(ann)}]
    expect:
      - {see: {actor: eve, event: gather, mark: near}}
      - {see: {event: gather}, count: 1}

  a_body_out_of_reach_is_passed_over:
    marks: {near: {at: [31.5, 10.5]}}
    actors: {bo: null, ann: {creature: gleaner, at: [28.5, 9.5]}}
    expect:
      - {see: {event: gather, mark: far}}
      - {never: {event: gather, mark: near}}

  aggressors_leave_it_alone:
    actors: {hero: null, rat: {creature: raider, at: [8.5, 4.5]}}
    expect:
      - {never: {event: hit}}
      - {never: {actor: rat, event: state}}
      - {see: {event: gather}, count: 2}

  a_grudge_is_against_one_actor:
    actors:
      hero: null
      rat: {creature: raider, at: [8.5, 4.5]}
      mouse: {creature: raider, at: [8.5, 6.5]}
    script: [{at: 1s, do: 'damage(bo, 1, by=rat)'}]
    expect:
      - {at: 1.2s, actor: bo, is: rat.hostile and not mouse.hostile}
      - {see: {actor: rat, event: die, by: bo}}
      - {never: {actor: mouse, event: hit}}

  factions_change_while_running:
    actors: {hero: null, rat: {creature: raider, at: [6.5, 4.5]}}
    script: [{at: 2s, do: 'relate(raiders, keepers, hostile)'}]
    expect:
      - {never: {actor: rat, event: state}, between: [0s, 1.9s]}
      - {see: {actor: rat, event: state, to: alerted}, between: [2s, 2.1s]}
      - {see: {actor: rat, event: die, by: bo}}

  a_truce_holds:
    actors: {rat: {creature: raider, at: [35.5, 2.5]}}
    script:
      - {at: 1s, do: 'relate(raiders, guests, neutral)'}
      - {at: 2s, do: 'teleport(hero, to=[36.5, 2.5])'}
    expect: [{never: {actor: rat, event: state}}]
