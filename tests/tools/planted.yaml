# Ten dead numbers among live ones. Each line that ends in "dead" has one.
grue: 1
duration: 6s
factions:
  wild: {hostile: [men]}
  men: {hostile: [wild]}
effects:
  dazed: {lasts: 4s} # dead
actions:
  bite:
    range: 2m
    windup: 0.3s
    recover: 0.4s
    damage: 3..5
  pounce:
    damage: 20 # dead
goals:
  hunt:
    first:
      - when: self.health < 50%
        do: wait(1s) # dead
      - do: approach(within=1.5m, pace=run); use(bite)
      - do: wait(2s) # dead
brains:
  lynx:
    extends: fighter
    states:
      dozing:
        goal: wait(3s) # dead
creatures:
  cat:
    brain: lynx
    battle: hunt
    faction: wild
    speed:
      run: 4
    hp: 30 # dead
    sight:
      cones:
        ahead: {arc: 90deg, range: 12m, notice: 0.5s}
  kitten:
    extends: cat
    hp: 7 # dead
  tom:
    extends: cat
  hunter:
    faction: men
    hp: 100
    speed:
      walk: 1.2 # dead
level:
  size: [20, 10]
  light: 10% # dead
actors:
  tib: {creature: tom, at: [4.5, 4.5]}
  hugh: {creature: hunter, at: [10.5, 5.5], player: true}
cases:
  dusk:
    level: {light: 60%}
    creatures:
      tom: {hearing: 3} # dead
