# A boar whose first move is a gore one time in four, and a hound that is no kin of his.
grue: 1
duration: 2s
factions:
  wild: {hostile: [men]}
  men: {hostile: [wild]}
actions:
  gore: {range: 3m, windup: 0.5s, recover: 5s, damage: 10}
  stamp: {range: 3m, windup: 1s, recover: 5s, damage: 4}
  bellow: {aim: self, requires: self.health < 50%}
goals:
  rampage:
    wheel:
      options:
        gore: {do: use(gore), weight: 1, repeat: 0}
        stamp: {do: use(stamp), weight: 3}
      adjust:
        - when: target.distance > 2.5m
          times: {gore: 3}
creatures:
  beast:
    brain: fighter
    faction: wild
    sight:
      cones:
        ahead: {arc: 90deg, range: 16m, notice: 0s}
  boar: {extends: beast, battle: rampage}
  sow: {extends: beast}
  hound:
    brain: fighter
    faction: wild
    sight:
      cones:
        ahead: {arc: 90deg, range: 16m, notice: 0s}
  hunter: {faction: men, hp: 100}
level: {size: [30, 10]}
actors:
  tusk: {creature: boar, at: [10.5, 5.5]}
  hugh: {creature: hunter, at: [12.5, 5.5], player: true}
measures:
  gored: {rate: {event: use, action: gore}}
  first_blow: {time: {event: hit}}
  blows: {count: {event: hit}}
  mix: {share: {event: use}, by: action}
  left: {value: hugh.hp}
  hale: {is: hugh.hp > 95}
