# A sentry who looks east, along a dark yard with a lamp at its far end. Café rules apply.
grue: 1
include: cast.yaml

level:
  light: 0
  legend: {T: {solid: true}, ^: {height: 3m}}
  grid: |
    ##########################
    #........................#
    #........................#
    #........................#
    #........................#
    #.....T..................#
    #.......................^#
    ##########################

lamps:
  porch: {at: [17.5, 1.5], radius: 4m}

actors:
  gus: {creature: sentry, at: [10.5, 3.5], facing: 0deg}
  wren: {creature: thief, at: [22.5, 5.5], player: true, stance: stealth}

cases:
  boss:
    actors:
      gus: null
      wolf: {creature: wolf, at: [19.5, 5.5]}
  markup:
    creatures:
      <img src=x onerror=alert(1)>: {extends: sentry}
    actors:
      <img src=x onerror=alert(2)>: {creature: <img src=x onerror=alert(1)>, at: [2.5, 2.5]}
  turns:
    rounds: 3
    actors:
      gus: null
      mage: {creature: mage, at: [12.5, 3.5]}
  duel:
    creatures: {wolf: {battle: use(slash)}}
    actors:
      gus: null
      wren: {facing: 180deg}
      wolf: {creature: wolf, at: [20.5, 5.5]}
  trails:
    creatures: {thief: {scent: 60s}, sentry: {smell: 1.5m}}
    actors:
      kit: {creature: thief, at: [11.5, 3.5]}
  layers: # everything that can be drawn, 0.6s in
    creatures: {thief: {scent: 60s}, wolf: {battle: use(charge)}, sentry: {memory: {certain: 0s}}}
    marks: {bell: {kind: alarm, at: [2.5, 1.5]}}
    regions: {shed: {area: {from: [1, 4], to: [4, 7]}}}
    actors:
      wolf: {creature: wolf, at: [16.5, 5.5]}
      mage: {creature: mage, at: [19.5, 2.5]}
      kit: {creature: thief, at: [17.5, 1.5]}
    script:
      - {actor: wren, do: 'bark(hello); move_to([22.5, 1.5])', breaks: nothing}
      - {at: 0.4s, do: 'sound(at=[5, 3], radius=3m); cloud(at=[7, 2], radius=1m, opaque=true)'}
      - {at: 0.4s, do: 'teleport(kit, to=[7, 2])'}
  crowd:
    level: {size: [200, 200]}
    spawns: [{creature: wanderer, count: 2000}]
