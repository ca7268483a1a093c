# A boss whose odds are a table, and who fights harder when hurt.
grue: 1
duration: 40s

factions:
  ruin: {hostile: [pilgrims]}
  pilgrims: {hostile: [ruin]}

actions:
  sweep: {range: 3.5m, arc: 180deg, windup: 0.7s, recover: 0.9s, damage: 20..30}
  crush: {range: 3m, windup: 1.3s, recover: 1.4s, damage: 50..60}
  lunge: {range: 9m, dash: 7m, windup: 0.9s, recover: 1.2s, damage: 35}

goals:
  warden_battle:
    wheel:
      options:
        sweep: approach(within=3m); use(sweep)
        crush: {do: approach(within=2.5m); use(crush), repeat: 30%}
        lunge: approach(within=8m); use(lunge)
        circle: strafe(1.5s)
      table: # the first row that fits gives the weights
        - when: target.distance <= 4m
          weights: {sweep: 50, crush: 30, circle: 20}
        - weights: {sweep: 20, lunge: 70, circle: 10}
      adjust: # every row that fits multiplies them
        - when: self.health < 50%
          times: {crush: 3, circle: 0}

creatures:
  warden:
    brain: fighter # `grue stock fighter` prints it
    battle: warden_battle
    faction: ruin
    hp: 2000
    leash: 15m
    speed: {walk: 1.5, run: 3.5}
    sight:
      cones:
        all: {arc: 360deg, range: 12m, notice: 0s}
  pilgrim: {faction: pilgrims, hp: 5000, speed: {walk: 1.5, run: 5}}

level:
  size: [60, 20]

actors:
  boss: {creature: warden, at: [10.5, 10.5]}
  hero: {creature: pilgrim, at: [18.5, 10.5], player: true}

# Each case is laid over the content above. `grue test` checks them all.
cases:
  fights:
    expect:
      - see: {actor: hero, event: hit, by: boss}

  never_circles_when_hurt:
    actors:
      boss: {hp: 500}
    expect:
      - see: {actor: boss, event: choose, option: crush}
      - never: {actor: boss, event: choose, option: circle}

  goes_home:
    script:
      - {at: 1s, actor: hero, do: 'move_to([58.5, 10.5], pace=run)', breaks: nothing}
    expect:
      - {at: 39s, actor: boss, is: self.state == idle and self.from_home < 0.5m}
