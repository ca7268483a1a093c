# What scripts/surface.py runs. It has something for each key that the command can print.
grue: 1
duration: 6s
factions: {herd: {hostile: [people]}, people: {hostile: [herd]}}
actions:
  gore: {range: 2m, windup: 200ms, recover: 200ms, damage: 30}
goals:
  attack:
    wheel:
      options:
        gore: emote(snort); bark(bellow); approach(within=1.5m); use(gore)
        rest: {do: wait(1s), weight: 0 * target.distance}
creatures:
  bull:
    brain: fighter
    battle: attack
    faction: herd
    hp: 100
    speed: {walk: 1, run: 4}
    sight: {cones: {ahead: {arc: 360deg, range: 20m, notice: 100ms}}}
  matador: {faction: people, hp: 60}
level: {size: [12, 5]}
actors:
  bull: {creature: bull, at: [1.5, 2.5]}
  matador: {creature: matador, at: [7.5, 2.5], player: true}
measures:
  left: {value: matador.hp}
cases:
  fight:
    expect:
      - see: {actor: matador, event: die}
