# An online game's monster. `mob` has every state but does almost nothing; each trait adds one
# habit, and a preset is a mix of traits. Nothing here polls while it has no target.
grue: 1

settings:
  aggro_range: {type: distance, default: 10m, min: 0, help: How far off a monster picks a fight.}
  chase_range:
    type: distance
    default: 12m
    min: 0
    help: A monster whose target gets further off than this walks to where it was, and gives up there.
  answer_range:
    type: distance
    default: 14m
    min: 0
    help: A monster does not go after a new attacker who is further off than this.
  assist_range: {type: distance, default: 11m, min: 0, help: How far a monster's call for help carries.}
  loot_range: {type: distance, default: 12m, min: 0, max: 32m, help: How far a looter goes for loot.}
  loot_kind: {type: mark_kind, default: loot, help: The marks that a looter picks up.}
  loot_holds: {type: number, default: 10, min: 1, max: 1000, help: How many it keeps; the oldest makes way.}
  wander_range: {type: distance, default: 7m, min: 0, help: How far a monster's random walk goes.}
  wander_pause: {type: time, default: 4.0s..5s, min: 0, help: How long it stands between walks.}
  weak_by: {type: number, default: 5, help: The weak are more than this many levels below a monster.}
  rude_after: {type: number, default: 1, min: 1, help: The count of `rude_hits` from which each raises `rude_hit`.}
  sensed_cast: {type: time, default: 0s, min: 0, help: The shortest cast at it that a monster senses.}
  escort_range: {type: distance, default: 2m, min: 0, help: How near its master a minion stays.}
  escort_warp: {type: distance, default: 30m, min: 0, help: From further off than this it warps to its master.}

variables:
  rude_hits: {default: 0, help: "Hits that this monster could not answer, less those that it has since."}

events:
  taunted: {help: "From the game: the source provoked it. amount: for how many seconds."}
  affected: {help: "From the game: the source's action landed on it without doing damage."}
  dispelled: {help: "From the game: the source used something on it that can break a cast."}
  cast_at: {help: "A monster sensed a skill being aimed at it. other: by whom."}
  provoked: {help: "A monster was hit or taunted, and can answer. other: by whom."}
  rude_hit: {help: "A monster was hit by someone it can neither strike nor get to. other: by whom."}
  mob_hit: {help: "A monster was hit or taunted by someone who is no ally. other: by whom."}
  mob_rally: {help: A monster has set off after a target.}

outputs:
  take_loot: {params: {item: mark}, help: It has picked up the item that a mark stands for.}
  drop_loot: {help: "It lets go of all that it picked up; a new mark, which it owns, is made for each."}

goals:
  # A seeker keeps a target that it would only pick again.
  mob_stand:
    while: target.known and target.away <= max(chase_range, if(tagged(seeker), aggro_range, 0m)) * sight_left
    steps: repeat((require(not target.in_reach); wait(0.2s)))

  mob_pursue:
    recheck: true
    first:
      - {when: rooted, do: 'until(target.in_reach, timeout=2s)'}
      - when: >-
          target.known and
          target.away <= max(max(chase_range, if(tagged(seeker), aggro_range, 0m)) * sight_left, attack_range)
        do: try(approach(within=attack_range, measure=ranges_in), otherwise=until(target.in_reach, timeout=2s))
      # It does not cross the map after one who teleported, unless to its master's fight.
      - when: target.away <= max(max(chase_range, answer_range), aggro_range) + 2m or target == master.target
        do: move_to(target.position, pace=run, within=0.5m); fail()

  mob_blow:
    first:
      - {when: not is_stock(battle), do: battle()}
      - {when: normal_attack, do: 'try(face(target)); strike()'}
      - do: mob_glare()

  mob_glare: together(wait(0.25s), face(target))

  mob_roam:
    steps: >-
      when(is_stock(routine) and not self.route and not self.schedule, wander(radius=wander_range),
           otherwise=routine())

  mob_fetch:
    params: {item: mark}
    steps: holding(item, (move_to(item, within=0.3m); take_loot(item); pocket(item, loot_holds)))

  # For a skill row's `do`.
  mob_run:
    params: {far: distance, from: 'point = if(foe, foe, attacker).position'}
    steps: engage(none); flee(from=from, distance=from.distance + far)

  mob_teleport:
    params: {radius: distance = 500m}
    steps: engage(none); warp(spot_near(self, radius)); wait(0.01s); recall()

brains:
  mob:
    start: idle
    senses: {around: 'if(target, covering(chase_range), 0m)'}
    rules:
      - {event: died, when: loot_held > 0, do: drop_loot(); spill()}
      - {event: died, to: dead}
      - {event: disabled, except: dead, do: engage(none), to: helpless}
      - event: [damaged, taunted]
        except: dead
        when: event.source.alive and not event.source.allied
        do: grudge(event.source); learn(event.source); raise(mob_hit, event.source)
      - event: mob_hit
        except: [helpless, dead]
        when: >-
          not (event.other.in_reach or (tagged(mobile) and not rooted and event.other.reachable and
               event.other.away <= if(event.other == target, chase_range, answer_range)))
        do: add(rude_hits, 1); raise(if(rude_hits >= rude_after, rude_hit, none), event.other)
      - event: mob_hit
        except: [helpless, dead]
        when: >-
          not event.other.concealed and
          (event.other.in_reach or (tagged(mobile) and not rooted and event.other.reachable and
           event.other.away <= if(event.other == target, chase_range, answer_range)))
        do: raise(provoked, event.other)
      - {event: provoked, when: rude_hits > 0, do: 'add(rude_hits, -1)'}
      - event: targeted
        when: >-
          (event.action.is(skill) or event.action.is(magic)) and event.amount >= sensed_cast and
          not event.source.allied
        do: learn(event.source); raise(cast_at, event.source)
      - {event: mob_rally, when: minions > 0 and event.source == self, do: 'signal(mob_rally, target)'}
      - from: [chase, attack, follow, angry]
        when: not target or target.concealed
        do: engage(none)
        to: idle
    states:
      idle:
        rules:
          - {when: target and not tagged(angers), to: chase}
      walk:
        rules:
          - {when: target and not tagged(angers), to: chase}
          - {event: [done, failed], to: idle}
      loot:
        rules:
          - {when: target and not tagged(angers), to: chase}
          - {event: [done, failed], to: idle}
      escort:
        rules:
          - {when: target and not tagged(angers), to: chase}
          - {event: [done, failed], to: idle}
      chase:
        enter: raise(mob_rally)
        goal: mob_stand()
        rules:
          - {event: [done, failed], when: target.in_reach, to: attack}
          - {event: failed, do: clear_threat(target); engage(none), to: idle}
      attack:
        goal: mob_glare()
        rules:
          - {event: [done, failed, lost], when: not target.in_reach, to: chase}
      follow:
        enter: raise(mob_rally)
        goal: mob_stand()
        rules:
          - {event: [done, failed], when: target.in_reach, to: angry}
          - {event: failed, do: clear_threat(target); engage(none), to: idle}
      angry:
        goal: mob_glare()
        rules:
          - {event: [done, failed, lost], when: not target.in_reach, to: follow}
      helpless:
        down: true
        rules:
          - {when: not self.disabled, to: idle}
      dead:
        down: true
        rules:
          - {event: spawned, when: self.hp > 0, to: idle}

  # ---- Traits ----

  mob_moves:
    tags+: [mobile]
    states:
      chase: {goal: mob_pursue()}
      follow: {goal: mob_pursue()}

  mob_wanders:
    states:
      idle:
        goal: wait(wander_pause)
        rules+:
          - {event: done, to: walk}
      walk: {goal: mob_roam()}

  mob_fights:
    rules+:
      - {event: provoked, from: [idle, walk, loot, escort, follow, angry], do: engage(event.other), to: chase}
    states:
      attack: {goal: mob_blow()}
      angry: {goal: mob_blow()}

  mob_seeks:
    tags+: [seeker]
    senses: {around: 'covering(if(target, max(chase_range, aggro_range), aggro_range))'}
    rules+:
      - from: [idle, walk, escort]
        when: not target and prey(aggro_range, if(tagged(bully), level - weak_by - 1, 1e9), tagged(mobile))
        cooldown: 0s
        do: engage(prey(aggro_range, if(tagged(bully), level - weak_by - 1, 1e9), tagged(mobile)))

  mob_prefers_weak:
    tags+: [bully]

  mob_loots:
    rules+:
      - from: [idle, walk]
        when: not target and tagged(mobile) and not rooted and oldest_mark(loot_kind, loot_range)
        cooldown: 0.5s
        to: loot
    states:
      loot: {goal: 'mob_fetch(oldest_mark(loot_kind, loot_range))'}

  mob_assists:
    rules+:
      - event: used
        from: [attack, angry]
        cooldown: 1s
        do: tell(radius=assist_range, kin=true)
      - event: told
        from: [idle, walk, loot, escort]
        when: not target
        do: grudge(event.source); learn(event.source); engage(event.source)

  mob_cries_out:
    rules+:
      - {event: mob_hit, cooldown: 1s, do: 'tell(about=event.other, radius=assist_range, kin=true)'}

  mob_senses_casts:
    rules+:
      - {event: cast_at, from: [idle, walk], do: grudge(event.other); engage(event.other), to: chase}

  mob_senses_casts_in_chase:
    rules+:
      - {event: cast_at, from: [chase, follow], do: grudge(event.other); engage(event.other), to: chase}

  mob_no_skills:
    casts: false

  mob_angers:
    tags+: [angers]
    rules+:
      - {from: [idle, walk, loot, escort], when: target, to: follow}
      - {from: follow, when: state_time == 0s and target.in_reach, to: attack}
      - from: follow
        when: >-
          target and not top_threat and
          prey(aggro_range, if(tagged(bully), level - weak_by - 1, 1e9)).distance < target.distance - 0.5m
        do: engage(prey(aggro_range, if(tagged(bully), level - weak_by - 1, 1e9)))
        to: follow

  mob_switches_in_reach:
    rules+:
      - from: [chase, follow]
        when: target and not top_threat and prey(attack_range).in_reach and not target.in_reach
        do: engage(prey(attack_range))
        to: attack

  mob_switches_in_chase:
    rules+:
      - {event: provoked, from: chase, when: event.other != target, do: engage(event.other), to: chase}

  mob_switches_in_melee:
    rules+:
      - event: [damaged, taunted]
        from: attack
        when: >-
          event.source != target and not event.source.allied and event.source.in_reach(1m) and
          not event.source.concealed and
          (event.name == taunted or not (event.action.is(skill) or event.action.is(magic)))
        do: engage(event.source)

  mob_picks_at_random:
    rules+:
      - {event: done, from: [attack, angry], when: enemies(attack_range) > 1, do: engage(random_enemy(attack_range))}

  mob_detects:
    senses: {detects: true}

  mob_keeps_threat:
    rules+:
      - event: damaged
        when: event.source.alive and not event.source.allied
        do: add_threat(event.source, event.amount)
      - {event: taunted, when: not event.source.allied, do: 'heed_taunt(event.source, event.amount)'}
      - {event: gone, when: event.source, do: clear_threat(event.source)}
      - except: [helpless, dead]
        when: top_threat and top_threat != target
        cooldown: 0s
        do: engage(top_threat); learn(top_threat)

  mob_serves:
    rules+:
      - {event: ally_died, except: dead, when: event.other == master, do: perish()}
      - {event: spawned, when: master and not master.alive, do: perish()}
      - event: ally_hurt
        from: [idle, walk, loot, escort]
        when: not target and event.other == master and event.source.alive and not event.source.allied
        do: grudge(event.source); learn(event.source); engage(event.source)
      - event: [mob_rally, done, failed]
        from: [idle, walk, loot, escort]
        when: not target and master.target.alive and not master.target.allied and not master.target.concealed
        do: grudge(master.target); learn(master.target); engage(master.target)
      - event: [done, failed]
        from: [idle, escort]
        when: master and master.away > escort_warp
        do: warp(spot_near(master, escort_range))
        to: idle
      - event: done
        from: [idle, escort]
        when: not target and master and tagged(mobile) and master.away > escort_range
        to: escort
    states:
      idle: {goal: 'wait(if(master, 0.5s, wander_pause))'}
      escort: {goal: 'at_most(0.5s, approach(within=escort_range, to=master, measure=ranges_in))'}

  mob_keeps_post:
    states:
      idle:
        goal: wait(wander_pause)
        rules+:
          - event: done
            when: self.from_home > 0.5m or self.route or self.schedule or not is_stock(routine)
            to: walk
      walk: {goal: routine()}

  # ---- Presets ----

  mob_passive: {extends: [mob, mob_moves, mob_wanders, mob_fights]}
  mob_aggressive: {extends: [mob_passive, mob_seeks, mob_switches_in_chase]}
  mob_minion: {extends: [mob, mob_moves, mob_fights, mob_serves]}
  mob_hunter: {extends: [mob_aggressive, mob_switches_in_reach]}
  mob_immobile: {extends: mob}
  mob_turret: {extends: [mob, mob_fights, mob_seeks]}
  mob_looter: {extends: [mob_passive, mob_loots]}
  mob_pack: {extends: [mob_passive, mob_assists, mob_switches_in_melee]}
  mob_wary: {extends: [mob_passive, mob_senses_casts]}
  mob_angry: {extends: [mob_aggressive, mob_angers, mob_switches_in_melee]}
  mob_bully: {extends: [mob_aggressive, mob_prefers_weak, mob_switches_in_melee]}
  mob_guardian:
    extends: [mob, mob_moves, mob_keeps_post, mob_fights, mob_seeks, mob_switches_in_chase]
  mob_boss:
    extends: [mob_aggressive, mob_senses_casts, mob_senses_casts_in_chase, mob_switches_in_reach,
              mob_switches_in_melee, mob_detects]
