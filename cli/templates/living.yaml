# A level that refills itself out of the player's sight.
grue: 1
duration: 60s

factions:
  squatters: {hostile: [visitors]}
  visitors: {hostile: [squatters]}

actions:
  cudgel: {range: 1.5m, windup: 0.5s, recover: 0.7s, damage: 10}

creatures:
  squatter:
    brain: guard
    battle: approach(within=1m); use(cudgel)
    class: aggressor
    faction: squatters
    hp: 60
    speed: {walk: 1.3, run: 4}
    sight:
      cones:
        near: {arc: 60deg, range: 8m, notice: 0.3s}
  big_squatter: {extends: squatter, hp: 120}
  visitor: {faction: visitors}

level:
  grid: |
    ##############################
    #............#...............#
    #............#...............#
    #............#...............#
    #............#...............#
    #............................#
    ##############################

routes:
  rounds: [[20.5, 1.5], [27.5, 1.5], [27.5, 3.5], [20.5, 3.5]]

regions:
  boiler_room:
    area: {from: [14, 1], to: [29, 6]}
    population: {aggressor: 3}
    refill_after: 15s
    points:
      - {at: [26.5, 1.5], creatures: {squatter: 80, big_squatter: 20}, route: rounds}

actors:
  hero: {creature: visitor, at: [3.5, 1.5], player: true}

# Each case is laid over the content above. `grue test` checks them all.
cases:
  fills_at_once:
    expect:
      - see: {event: spawn, region: boiler_room}
        count: 3

  refills_after_a_loss:
    script:
      - {at: 10s, do: 'kill(region=boiler_room, count=1)'}
    expect:
      - see: {event: spawn, region: boiler_room}
        between: [25s, 30s]
        count: 1
