# A watchman on his rounds, and a burglar who crosses the yard.
grue: 1
duration: 30s

factions:
  house: {hostile: [street]}
  street: {hostile: [house]}

creatures:
  watchman:
    brain: guard # `grue stock guard` prints it
    battle: guard_capture
    faction: house
    speed: {walk: 1.4, run: 4}
    sight:
      cones:
        near: {arc: 70deg, range: 6m, notice: 0.4s}
        far: {arc: 50deg, range: 14m, notice: 2s}
      dark: 10% # how well he sees with no light at all
    memory: {certain: 3s, search: 5s}
  burglar:
    faction: street
    speed: {walk: 1.6, run: 3.5}

level:
  light: 60%
  grid: |
    ########################
    #......................#
    #......................#
    #.......####...........#
    #.......####...........#
    #......................#
    #......................#
    #......................#
    ########################

routes:
  rounds:
    - {at: [14.5, 1.5], wait: 1.0s..3s}
    - {at: [21.5, 1.5], wait: 1.0s..3s}
    - {at: [21.5, 5.5], wait: 1.0s..3s}
    - {at: [14.5, 5.5], wait: 1.0s..3s}

actors:
  walt: {creature: watchman, at: [14.5, 1.5], route: rounds}
  bea: {creature: burglar, at: [1.5, 7.5], player: true, stance: stealth}

script:
  - {at: 1s, actor: bea, do: 'move_to([22.5, 7.5])'}

# Each case is laid over the content above. `grue test` checks them all.
cases:
  caught_in_daylight:
    level: {light: 100%}
    expect:
      - see: {actor: walt, event: state, to: alerted}
      - see: {actor: walt, event: capture, who: bea}

  safe_behind_the_shed:
    script:
      - {at: 0s, do: 'teleport(bea, to=[7.5, 4.0])'}
    expect:
      - never: {actor: walt, event: state}

  lured_by_a_noise:
    script:
      - {at: 1s, do: 'sound(at=[9.5, 6.5], radius=15m)'}
    expect:
      - see: {actor: walt, event: state, to: confused}
        between: [1s, 1.2s]
