# The Sexton, who stays dead, and the Tide Queen, who rises at half health.
grue: 1

variables:
  phase: 1

actions:
  toll: {range: 2.5m, arc: 120deg, windup: 1s, recover: 1.2s, damage: 50, poise: 60, tags: [melee]}
  lunge: {range: 8m, reach: 2.5m, dash: 6m, windup: 0.7s, recover: 1.4s, damage: 45, tags: [melee]}
  sweep: {range: 3.5m, arc: 160deg, windup: 0.7s, recover: 0.7s, damage: 35..45, tags: [melee]}
  tail: {range: 3.5m, arc: 360deg, windup: 0.6s, recover: 1s, damage: 30, tags: [melee]}
  crush: {range: 3.5m, windup: 1.3s, recover: 1.4s, damage: 80, poise: 100, tags: [melee]}
  spit: {range: 14m, windup: 0.8s, recover: 0.8s, projectile: 14m/s, damage: 25}
  wave: {range: 12m, area: 3m, friendly_fire: false, windup: 1.5s, recover: 1.5s, damage: 55}
  ebb: {aim: self, dash: -4m, dodges: 0.4s, recover: 0.6s}
  rise: {aim: self, windup: 2s, interruptible: false, then: 'set(phase, 2)'}

goals:
  sexton_battle:
    steps: approach(within=2.2m, pace=walk); use(toll)
    interrupts:
      - {event: target_acts, when: event.action.is(item) and in_range(lunge), do: use(lunge)}

  sweeps:
    while: target.distance < 5m
    steps: use(sweep); maybe(if(phase == 2, 80%, 40%), (use(sweep); maybe(50%, use(crush))))

  queen_wheel:
    wheel:
      options:
        sweep: approach(within=3m); sweeps()
        crush: {do: approach(within=3m); use(crush), repeat: 25%}
        tail: use(tail)
        lunge: approach(within=7m); use(lunge)
        spit: use(spit)
        ebb: {do: use(ebb), cooldown: 8s}
        wave: {do: use(wave), when: phase == 2, cooldown: 10s}
      table:
        - {when: target.distance <= 3.5m and abs(target.bearing) > 100deg, weights: {tail: 70, ebb: 30}}
        - {when: target.distance <= 3.5m, weights: {sweep: 50, crush: 25, tail: 10, ebb: 15, wave: 20}}
        - {when: target.distance <= 8m, weights: {sweep: 25, lunge: 45, spit: 30, wave: 40}}
        - {weights: {lunge: 30, spit: 70, wave: 70}}
      adjust:
        - {when: target.guarding and target.stamina < 40, times: {crush: 3}}
        - {when: 'target.used(item, within=2s)', times: {lunge: 4, spit: 2}}
        - {when: target.inside(shallows), times: {wave: 3}}
        - {when: last_choice == ebb, times: {lunge: 3}}

  queen_battle:
    first:
      - {when: phase == 1 and self.health <= 50%, do: bark(the_tide_turns); use(rise)}
      - do: queen_wheel()
    interrupts:
      - {event: projectile, when: not self.action, chance: 50%, do: dodge(ebb)}
      - {event: staggered, cooldown: 10s, do: dodge(ebb)}

creatures:
  champion:
    brain: fighter
    faction: drowned
    radius: 0.5m
    height: 2.6m
    poise: 120
    speed: {walk: 1.6, run: 3.5}
    sight: {cones: {all: {arc: 360deg, range: 9m, notice: 0s}}}
    respawns: false
  sexton: {extends: champion, hp: 400, leash: 8m, battle: sexton_battle}
  tide_queen: {extends: champion, hp: 1400, turning: 150deg/s, battle: queen_battle}
