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
  crowd:
    level: {size: [200, 200]}
    spawns: [{creature: wanderer, count: 2000}]
