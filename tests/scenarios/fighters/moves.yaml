# The stock moves, and each interrupt.
grue: 1
include: field.yaml
duration: 6s
goals:
  stand: {steps: stock_watch()}
creatures:
  soldier: {battle: stand}
script:
  - {at: 1s, actor: hero, do: 'use(maul, aim=sol)', breaks: nothing}

cases:
  damaged:
    goals: {stand: {interrupts: [{event: damaged, when: event.amount > 30, do: keep_distance(5m)}]}}
    script+: [{at: 0.5s, do: 'damage(sol, 5, by=hero)'}]
    expect+: [{at: 1.9s, is: sol.from_home == 0m}, {is: sol.from_home > 3m}]

  staggered:
    creatures: {soldier: {poise: 30}}
    goals: {stand: {interrupts: [{event: staggered, do: dodge(roll)}]}}
    expect+: [{see: {actor: sol, event: use, action: roll}, count: 1, between: [2s, 3.1s]}]

  dodges_an_attack_as_it_lands:
    goals: {stand: {interrupts: [{event: target_acts, when: event.action.is(melee), do: 'dodge(roll, after=event.amount - 0.3s)'}]}}
    expect+: [{see: {actor: sol, event: dodged}}, {never: {event: hit}}]

  parries_and_ripostes:
    goals: {stand: {interrupts: [{event: target_acts, do: 'parry(deflect, riposte=jab, after=event.amount - 0.25s)'}]}}
    expect+: [{see: {actor: hero, event: parried}}, {see: {actor: hero, event: hit, action: jab}}]

  dodges_a_projectile:
    actors: {hero: {at: [16.5, 15.5]}}
    goals: {stand: {interrupts: [{event: projectile, do: dodge(roll)}]}}
    script: [{at: 1s, actor: hero, do: 'use(bolt, aim=sol)'}]
    expect+: [{see: {actor: sol, event: dodged}}, {never: {event: hit}}]

  punishes_an_item:
    goals: {stand: {interrupts: [{event: target_acts, when: event.action.is(item), do: use(jab)}]}}
    script+: [{at: 3s, actor: hero, do: use(flask), breaks: nothing}]
    expect+:
      - {see: {actor: sol, event: use}, count: 1}
      - {see: {actor: hero, event: hit}, between: [3s, 4s]}
      - see: {actor: hero, event: heal}

  bounced:
    goals: {stand: {steps: wait(0.5s); use(jab); use(jab), interrupts: [{event: bounced, do: keep_distance(5m); wait()}]}}
    script: [{actor: hero, do: use(shield)}]
    expect+: [{see: {actor: sol, event: use}, count: 1}, {is: sol.from_home > 3m}]

  counters_after_a_block:
    goals: {stand: {steps: 'block(shield, lasts=9s)', interrupts: [{event: blocked, do: use(jab)}]}}
    expect+: [{never: {actor: sol, event: hit}}, {see: {actor: hero, event: hit}, count: 1, between: [2s, 2.6s]}]

  backs_off_when_its_guard_breaks:
    creatures: {soldier: {stamina: 20}}
    goals: {stand: {steps: 'block(shield, lasts=9s)', interrupts: [{event: guard_broken, do: keep_distance(5m)}]}}
    expect+: [{see: {actor: sol, event: guard_broken}}, {is: sol.from_home > 3m}]

  an_interrupt_has_a_chance: # 200 hits at 25%: 50, with a deviation of 6.1
    duration: 20s
    variables: {flinches: 0}
    goals: {stand: {interrupts: [{event: damaged, chance: 25%, do: 'add(flinches, 1)'}]}}
    script: [{at: 0.1s, every: 0.1s, do: 'damage(sol, 1, by=hero)'}]
    expect+: [{is: sol.flinches > 30 and sol.flinches < 70}]

  the_inner_goal_answers_first:
    goals:
      inner: {steps: wait(), interrupts: [{event: damaged, when: event.amount > 30, do: bark(inner)}]}
      stand: {steps: inner(), interrupts: [{event: damaged, do: bark(outer)}]}
    script+: [{at: 4s, do: 'damage(sol, 5, by=hero)'}]
    expect+:
      - {see: {event: bark, line: inner}, count: 1}
      - {see: {event: bark, line: outer}, count: 1}

  strafes_behind_its_shield:
    goals: {stand: {steps: 'block(shield, lasts=3s, meanwhile=strafe(3s)); wait()'}}
    expect+:
      - {is: sol.guarding and sol.moving, between: [0.3s, 2.9s]}
      - {is: not sol.guarding}

  switches_weapon:
    actions: {jab: {weapon: knife}, bolt: {weapon: bow}}
    creatures: {soldier: {weapons: [bow, knife]}}
    goals: {stand: {steps: switch_weapon(knife); use(jab)}}
    expect+:
      - {see: {event: equip}, count: 1}
      - never: {event: refuse}
      - {see: {actor: hero, event: hit}, between: [0.9s, 1.1s]}

  an_action_may_share_the_name_of_a_move:
    actions: {dodge: {aim: self, recover: 1s}, block: {aim: self, recover: 1s}}
    goals: {stand: {steps: dodge(dodge); use(block); wait()}}
    expect+: [{see: {event: use, action: dodge}}, {see: {event: use, action: block}}]

  a_goal_of_the_same_name_replaces_a_move:
    goals:
      dodge: use(roll)
      block: {wheel: {options: {only: use(deflect)}}}
      stand: {steps: dodge(); block(); wait()}
    expect+: [{see: {event: use, action: roll}}, {see: {event: use, action: deflect}}]
