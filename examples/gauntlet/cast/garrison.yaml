# Six soldiers from one base.
grue: 1

actions:
  slash: {range: 2m, windup: 0.5s, recover: 0.5s, damage: 18..22, poise: 15, tags: [melee]}
  pommel: {range: 2m, windup: 0.8s, recover: 1s, damage: 30, poise: 30, tags: [melee]}
  chop: {range: 2.2m, arc: 90deg, windup: 0.9s, recover: 1s, damage: 35..45, poise: 40, tags: [melee]}
  stab: {range: 1.6m, windup: 0.3s, recover: 0.6s, damage: 10, weapon: knife, tags: [melee]}
  firebomb: {range: 10m, windup: 1s, recover: 1.5s, projectile: 9m/s, area: 1.5m, friendly_fire: false, damage: 30, weapon: bombs}
  quarrel: {range: 16m, windup: 1.2s, recover: 1.8s, projectile: 25m/s, damage: 25}
  thrust: {range: 3m, windup: 0.6s, recover: 0.6s, damage: 22, tags: [melee]}
  bash: {range: 1.8m, windup: 0.6s, recover: 1s, damage: 20, poise: 60, tags: [melee]}
  raise_shield: {aim: self, blocks: true, recover: 3s, locks: []}
  tonic: {aim: self, windup: 1.5s, heal: 50, charges: 1, interruptible: false, tags: [item]}

goals:
  flurry: # may stop after one cut, or run on to its closer
    while: target.distance < 3m
    steps: use(slash); maybe(60%, (use(slash); maybe(50%, use(pommel))))

  sword_and_shield:
    wheel:
      options:
        attack: {do: approach(); flurry(), weight: 60}
        circle: {do: 'block(raise_shield, meanwhile=strafe())', weight: 40, repeat: 30%}
        drink: {do: keep_distance(3m); use(tonic), when: self.health < 40%, weight: 200}
    interrupts:
      - {event: target_acts, when: event.action.is(melee) and not self.doing(melee), chance: 60%, do: 'block(raise_shield, lasts=1s)'}
      - {event: blocked, chance: 50%, do: flurry()}
      - {event: [bounced, guard_broken], do: keep_distance(3m)}

  swing_axe: # one attack, told how to come in
    params: {from: 2m, dash: 0m, poise: 40}
    steps: approach(within=from); use(chop, anyway=true, dash=dash, poise=poise)

  axe_work:
    wheel:
      options:
        standing: {do: swing_axe(), weight: 5}
        stepping: {do: 'swing_axe(from=3m, dash=1.5m)', weight: 3}
        leaping: {do: 'swing_axe(from=5m, dash=4m, poise=80)', weight: target.distance, cooldown: 6s}

  bombs_then_knife:
    first:
      - {when: target.distance < 2.5m, do: switch_weapon(knife); approach(); use(stab)}
      - do: switch_weapon(bombs); approach(within=9m); use(firebomb)

  wary_spear:
    steps:
      - try(keep_distance(3.5m, pace=walk))
      - block(raise_shield, lasts=1.0s..2.5s, meanwhile=strafe(3s))
      - approach(within=2.8m, pace=walk); use(thrust)

  shield_wall:
    steps: block(raise_shield, lasts=3s, meanwhile=(approach(pace=walk); wait())); maybe(40%, use(bash))
    interrupts:
      - {event: blocked, do: use(bash)}

creatures:
  soldier:
    brain: fighter
    faction: drowned
    hp: 120
    poise: 30
    speed: {walk: 1.4, run: 3.5}
    sight: {cones: {ahead: {arc: 130deg, range: 10m, notice: 0.3s}}}
    leash: 10m
    circles_at: 3m
  swordsman: {extends: soldier, battle: sword_and_shield, calls_for_help: 6m}
  axeman: {extends: soldier, battle: axe_work, poise: 60, routine: animate(slump)}
  bomber: {extends: soldier, battle: bombs_then_knife, weapons: [bombs, knife]}
  crossbowman: {extends: soldier, perched: use(quarrel)}
  spearman: {extends: soldier, battle: wary_spear, wakes_to_noise: true}
  shieldbearer: {extends: soldier, battle: shield_wall, stamina: 160, guard: {repels: true}}
