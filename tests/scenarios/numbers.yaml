# Small scenes, each of which turns on one or two numbers that no other scenario writes.
grue: 1
duration: 6s

factions:
  home: {hostile: [away]}
  away: {}
events: {poke: {}}
effects: {dazed: {lasts: 1min, sight: 100%, hearing: 100%}}

brains:
  doer: {states: {busy: {goal: battle()}}}
  listener:
    states:
      still:
        rules:
          - {event: [heard, smelled, spotted], do: bark(there)}

creatures:
  lookout:
    brain: listener
    faction: home
    sight: {cones: {ahead: {arc: 60deg, range: 10m, notice: 1s}}}
  worker: {brain: doer}
  stranger: {faction: away}

level: {size: [30, 12]}

cases:
  rows_wait_and_roll:
    goals:
      pick:
        timeout: 3s
        first:
          - {do: bark(rare); wait(), chance: 100%, cooldown: 2s}
          - wait()
        interrupts:
          - {event: poke, do: bark(ouch), chance: 100%, cooldown: 2s}
    brains:
      doer:
        rules: [{event: spawned, do: bark(hello), chance: 100%}, {when: true, do: bark(tick), cooldown: 2s}]
        states: {busy: {rules: [{event: failed, do: bark(again), chance: 100%, cooldown: 4s}]}}
    actors: {wes: {creature: worker, at: [1.5, 1.5], battle: pick}}
    script: [{at: 0.5s, every: 1s, do: 'report(wes, poke)'}]
    expect:
      - {see: {event: bark, line: rare}, count: 3} # at 0, 3 and 6 s
      - {see: {event: bark, line: ouch}, count: 3} # at 0.5, 2.5 and 4.5 s
      - {see: {event: bark, line: again}, count: 1}
      - {see: {event: bark, line: tick}, count: 4}

  a_wheel_without_a_table:
    goals:
      pick:
        wheel:
          options:
            often: {do: wait(0.1s), weight: 5, repeat: 90%}
            seldom: {do: wait(0.1s), weight: 100, cooldown: 2s}
          adjust: [{times: {seldom: 100}}]
    actors: {wes: {creature: worker, at: [1.5, 1.5], battle: pick}}
    expect:
      - {see: {event: choose, option: seldom}, count: 4}

  a_turn_is_a_round_long:
    round: 2s
    actors: {wes: {creature: worker, at: [1.5, 1.5], battle: wait(1turn); bark(time)}}
    expect:
      - {see: {event: bark}, count: 3}

  sneaks_and_turns:
    creatures: {worker: {speed: {sneak: 0.5}, turning: 45}}
    actors: {wes: {creature: worker, at: [1.5, 1.5], battle: 'turn(90deg); bark(turned); move_to([1.5, 10.5], pace=sneak)'}}
    expect:
      - {see: {event: bark}, between: [2s, 2.1s]}
      - {at: 6s, is: abs(wes.y - 3.5) < 0.1}

  a_wide_body_keeps_out_of_a_gap:
    level: {size: null, cell: 1m, step: 0.5m, legend: {s: {height: 0.4m}}, grid: "..#..\n..s..\n..#..\n"}
    creatures: {worker: {radius: 0.4m}}
    actors: {wes: {creature: worker, at: [0.5, 1.5], battle: 'move_to([4.5, 1.5]); bark(through); wait()'}}
    expect:
      - see: {event: bark}

  the_floor_ends:
    level: {size: [12, 12]}
    actors: {wes: {creature: worker, at: [1.5, 1.5], battle: 'move_to([20.5, 1.5]); bark(there)'}}
    expect:
      - never: {event: bark}

  a_door_muffles:
    level: {size: null, legend: {D: {door: true, muffle: 2m}}, grid: "..D..\n"}
    actors: {lou: {creature: lookout, at: [0.5, 0.5]}}
    script: [{at: 1s, do: 'sound(at=[4.5, 0.5], radius=7m)'}]
    expect:
      - see: {event: hear, amount: 1} # 7 - 4 - 2

  a_bright_patch:
    level: {size: null, light: 0, legend: {o: {light: 50%}}, grid: "....o\n"}
    creatures: {lookout: {sight: {dark: 0}}}
    actors: {lou: {creature: lookout, at: [0.5, 0.5]}, sam: {creature: stranger, at: [4.5, 0.5]}}
    expect:
      - {see: {event: spot}, between: [2s, 2.05s]}

  a_lamp_over_a_low_wall:
    level: {size: null, light: 0, legend: {c: {cover: 1.5m}}, grid: ".......\n.....c.\n.......\n"}
    lamps: {post: {at: [6.5, 1.5], radius: 8m, brightness: 100%, height: 3m}}
    creatures: {lookout: {sight: {dark: 0}}}
    actors: {lou: {creature: lookout, at: [0.5, 1.5]}, sam: {creature: stranger, at: [3.5, 1.5]}}
    expect:
      - see: {event: spot}

  eyes_above_cover:
    level: {size: null, legend: {c: {cover: 1.2m}, p: {height: 3m}}, grid: ".c...p\n"}
    creatures: {lookout: {sight: {eye: 90%, fade: 20%, cones: {ahead: {facing: 20deg, vertical: 100deg}}}}}
    actors:
      lou: {creature: lookout, at: [0.5, 0.5]}
      sam: {creature: stranger, at: [3.5, 0.5]}
      pat: {creature: stranger, at: [5.5, 0.5]}
    script:
      - {at: 0.6s, do: 'teleport(sam, to=[0.1, 0.5])'}
      - {at: 1.6s, do: 'teleport(sam, to=[3.5, 0.5])'}
    expect:
      - {see: {event: spot}, count: 2}

  a_brain_sharpens_the_senses:
    creatures: {lookout: {smell: 2m}, stranger: {scent: 20s}}
    brains: {listener: {senses: {sight: 2, hearing: 2, smell: 3, around: 6m}}}
    actors: &crowd
      lou: {creature: lookout, at: [8.5, 6.5]}
      far: {creature: stranger, at: [24.5, 6.5]}
      behind: {creature: stranger, at: [3.5, 6.5]}
    script: &noises
      - {at: 0s, actor: behind, do: 'move_to([3.5, 9.5])'}
      - {at: 1s, do: 'sound(at=[8.5, 0.5], radius=4m)'}
    expect: &all_noticed
      - see: {event: spot, about: far}
      - see: {event: spot, about: behind}
      - see: {event: hear, sound: noise}
      - see: {event: smell}

  a_state_sharpens_them:
    creatures: {lookout: {smell: 2m}, stranger: {scent: 20s}}
    brains: {listener: {states: {still: {senses: {sight: 2, hearing: 2, smell: 3, around: 6m}}}}}
    actors: *crowd
    script: *noises
    expect: *all_noticed

  an_effect_sharpens_them:
    effects: {dazed: {sight: 200%, hearing: 200%}}
    actors: *crowd
    script:
      - {at: 0s, do: 'apply(lou, dazed)'}
      - {at: 1s, do: 'sound(at=[8.5, 0.5], radius=4m)'}
    expect:
      - see: {event: spot, about: far}
      - see: {event: hear, sound: noise}

  a_tight_path_budget_staggers_a_crowd:
    path_budget: 1
    level: {size: null, grid: "..........#.........\n..........#.........\n..........#.........\n....................\n"}
    creatures: {worker: {battle: 'move_to([18.5, 0.5], within=3m); wait()'}}
    spawns: [{creature: worker, count: 12, area: {from: [0, 0], to: [9, 3]}}]
    expect:
      - {at: 0.5s, is: 'worker#12.from_home > 0m'}

  skills_roll:
    actions: {hum: {aim: self}}
    creatures: {worker: {skills: [{use: hum, chance: 100%}]}}
    actors: {wes: {creature: worker, at: [1.5, 1.5], battle: wait()}}
    expect:
      - {see: {event: use, action: hum}, between: [0s, 2.5s], count: 3}

  stamina_comes_back:
    actions: {heave: {aim: self, stamina: 10, windup: 0.1s}}
    creatures: {worker: {stamina: 10, stamina_recovery: 5}}
    actors: {wes: {creature: worker, at: [1.5, 1.5], battle: 'until(stamina >= 10); use(heave)'}}
    expect:
      - {see: {event: use, action: heave}, between: [0s, 3s], count: 2}

  a_wide_guard_covers_the_flank:
    actions: {shield: {aim: self, blocks: true, recover: 5s}, cut: {damage: 5}}
    creatures: {worker: {guard: {arc: 200deg}}}
    actors:
      wes: {creature: worker, at: [1.5, 1.5], battle: use(shield)}
      sam: {creature: stranger, at: [1.5, 2.5], facing: -90deg}
    script: [{at: 1s, actor: sam, do: 'use(cut, aim=wes)'}]
    expect:
      - see: {event: blocked}

  regions_place_face_and_unload:
    creatures: {worker: {class: hand, battle: 'when(self.facing == 90, bark(south)); wait()'}}
    regions:
      shed:
        area: {from: [0, 0], to: [4, 4]}
        population: {hand: 1}
        unload_beyond: 10m
        wake: 5m
        points: [{at: [1.5, 1.5], creatures: {worker: 1}, facing: 90deg}]
    actors: {sam: {creature: stranger, at: [6.5, 1.5], player: true}}
    script: [{at: 2s, do: 'teleport(sam, to=[28.5, 1.5])'}]
    expect:
      - see: {event: bark, line: south}
      - see: {event: despawn}

  a_hit_stirs_a_sleeper:
    detail: {near: 2m, far: 4m, asleep: 8m, stirred: 2s}
    actors:
      wes: {creature: worker, at: [1.5, 1.5], battle: bark(awake); wait(0.5s)}
      sam: {creature: stranger, at: [28.5, 1.5], player: true}
    script: [{at: 1s, do: 'damage(wes, 1)'}]
    expect:
      - {see: {event: bark}, between: [1s, 3s]}
      - {never: {event: bark}, between: [4s, 6s]}

  best_in_real_time:
    actions: {dart: {range: 6m, damage: 5, windup: 0.2s}, pebble: {range: 6m, damage: 4.8, windup: 0.2s}}
    goals: {pick: {best: {actions: [dart, pebble], score: enemy_damage - 0.01 * moved, move: 5m, difficulty: 100%}}}
    creatures: {lookout: {brain: fighter, battle: pick}}
    actors: {lou: {creature: lookout, at: [1.5, 1.5]}, sam: {creature: stranger, at: [10.5, 1.5]}}
    expect:
      - see: {event: choose, option: dart, moved: 4}
      - never: {event: use, action: pebble}

  a_tactician_weighs_kills_and_charges:
    rounds: 1
    duration: null
    actions: {dart: {range: 9m, damage: 5}, bomb: {range: 9m, damage: 9, charges: 1}}
    creatures: {lookout: {brain: tactician, battle: tactician_aggression, actions: [dart, bomb], bloodlust: 10, thrift: 5, sight: {cones: {ahead: {notice: 0s}}}}}
    actors: {lou: {creature: lookout, at: [1.5, 1.5]}, sam: {creature: stranger, at: [6.5, 1.5], hp: 9}}
    expect:
      - see: {event: choose, option: bomb}

  a_bully_picks_on_the_weak:
    brains: {bully: {extends: [mob_aggressive, mob_prefers_weak]}}
    creatures: {lookout: {brain: bully, level: 10, weak_by: 3}, stranger: {level: 5}}
    actors: {lou: {creature: lookout, at: [1.5, 1.5]}, sam: {creature: stranger, at: [6.5, 1.5]}}
    expect:
      - see: {event: state, to: chase}

  lines_have_weights:
    voices: {gruff: {pools: {idle: {every: 0.5s, state: busy, lines: [{line: a, weight: 50}, b, c]}}}}
    creatures: {worker: {voice: gruff}}
    actors: {wes: {creature: worker, at: [1.5, 1.5], battle: wait()}}
    expect:
      - see: {event: bark, line: a}

  a_looter_drops_what_it_kept:
    brains: {magpie: {extends: [mob_passive, mob_loots]}}
    creatures: {worker: {brain: magpie, loot_holds: 2}}
    actors: {wes: {creature: worker, at: [1.5, 1.5]}}
    script:
      - {do: 'drop(loot, at=[2.5, 1.5]); drop(loot, at=[2.5, 2.5]); drop(loot, at=[1.5, 2.5])'}
      - {at: 5s, actor: wes, do: 'when(loot_held == 2, bark(two))'}
    expect:
      - see: {event: bark, line: two}

  every_region_unloads:
    director: {unload_beyond: 10m, wake: 5m}
    regions: {shed: {area: {from: [0, 0], to: [4, 4]}}}
    actors:
      wes: {creature: worker, at: [1.5, 1.5], battle: wait()}
      sam: {creature: stranger, at: [28.5, 1.5], player: true}
    expect:
      - see: {actor: wes, event: despawn}
