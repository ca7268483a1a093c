# What weights can read, and what combos can do. Each wheel has one slice at a time, so its choice is certain.
grue: 1
include: field.yaml
duration: 4s
variables: {reading: false, phase: 1, rounds: 0, jabs: 0, closers: 0}
regions: {pool: {area: {from: [20, 10], to: [30, 20]}}}
goals:
  pick:
    wheel:
      options: {low: wait(0.25s), high: wait(0.25s)}
      table: [{weights: {high: 1}}, {weights: {low: 1}}]
  combo:
    while: target.distance < 3m
    steps: |
      add(rounds, 1); use(jab)
      maybe(75%, (add(jabs, 1); use(jab); maybe(50%, (add(closers, 1); use(maul)), otherwise=use(roll))))
creatures:
  soldier: {battle: pick, sight: {cones: {ahead: {arc: 360deg}}}}

cases:
  distance:
    goals: {pick: {wheel: {table: {0: {when: target.distance > 5m}}}}}
    script: &far [{at: 2s, do: 'teleport(hero, to=[25.5, 15.5])'}]
    expect+: &changes
      - {never: {event: choose, option: high}, between: [0s, 1.95s]}
      - {see: {event: choose, option: low}}
      - {see: {event: choose, option: high}, between: [2s, 2.6s]}
  bearing:
    goals: {pick: {wheel: {table: {0: {when: abs(target.bearing) > 120deg}}}}}
    script: [{at: 2s, do: 'teleport(hero, to=[8.5, 15.5])'}]
    expect+: *changes
  height:
    goals: {pick: {wheel: {table: {0: {when: target.above > 1m}}}}}
    level: {legend: {^: {height: 2m}}}
    script: [{at: 2s, do: 'terrain(at=[14.5, 15.5], becomes="^"); teleport(hero, to=[14.5, 15.5])'}]
    expect+: *changes
  region:
    goals: {pick: {wheel: {table: {0: {when: target.inside(pool)}}}}}
    script: *far
    expect+: *changes
  what_it_did:
    goals: {pick: {wheel: {table: {0: {when: 'target.used(item, within=1s)'}}}}}
    script: [{at: 2s, actor: hero, do: use(flask)}]
    expect+: *changes
  its_guard:
    goals: {pick: {wheel: {table: {0: {when: target.guarding}}}}}
    script: [{at: 2s, actor: hero, do: use(shield)}]
    expect+: *changes
  its_stamina:
    actions: {roll: {stamina: 80}}
    goals: {pick: {wheel: {table: {0: {when: target.stamina < 50}}}}}
    script: [{at: 2s, actor: hero, do: use(roll)}]
    expect+: *changes
  the_phase:
    goals: {pick: {wheel: {table: {0: {when: phase == 2}}}}}
    script: [{at: 2s, do: 'set(sol.phase, 2)'}]
    expect+: *changes
  my_last_choices:
    goals: {pick: {wheel: {table: {0: {when: streak(low) == 8}}}}}
    expect+: *changes

  no_slice_at_all_leaves_it_facing_its_enemy:
    goals: {pick: {wheel: {table: [{weights: {low: 0}}]}}}
    actors: {hero: {at: [10.5, 12.5]}}
    expect+: [{never: {event: choose}}, {actor: sol, is: self.state == battle and self.facing == -90deg}]

  a_combo_branches_and_ends_on_rolls: # about 300 rounds; both bands are four deviations wide
    duration: 10min
    creatures: {soldier: {battle: combo}}
    expect+:
      - {actor: sol, is: abs(100 * jabs / rounds - 75) < 10}
      - {actor: sol, is: abs(100 * closers / jabs - 50) < 14}

  one_attack_with_different_parameters:
    duration: 30s
    actions: {jab: {range: 8m, reach: 2m}}
    creatures: {knight: {poise: 40}}
    actors: {hero: {at: [16.5, 15.5]}}
    goals:
      thrust:
        params: {from: 1.5m, dash: 0m, poise: 0}
        steps: approach(within=from); use(jab, dash=dash, poise=poise); wait()
      pick: {wheel: {options: {low: thrust(), high: 'thrust(from=7m, dash=5m, poise=50)'}}}
    expect+:
      - {see: {actor: sol, event: use}, between: [0s, 0.1s]}
      - see: {actor: hero, event: staggered}
