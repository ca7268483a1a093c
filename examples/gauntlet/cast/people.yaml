# The player, a merchant, and a knight whose part depends on where she is met.
grue: 1

actions:
  cut: {range: 2m, windup: 0.35s, recover: 0.45s, damage: 35..45, poise: 20, stamina: 15, tags: [melee]}
  draught: {aim: self, windup: 1.2s, heal: 1500, charges: 5, interruptible: false, tags: [item]}
  yardstick: {range: 1.8m, windup: 0.5s, recover: 0.8s, damage: 15, tags: [melee]}

goals:
  duel: # stands in for a person at the controls
    params: {foe: actor}
    steps: until(not foe.alive, repeat(try(trade_blows(foe), otherwise=wait(0.3s))))
  trade_blows:
    params: {foe: actor}
    first:
      - {when: self.health < 40%, do: use(draught)}
      - do: approach(within=1.7m, to=foe); use(cut, aim=foe)

brains:
  pedlar:
    extends: friendly
    rules+:
      - {event: damaged, from: idle, when: friendly_provoked <= tolerates, do: bark(mind_yourself)}

creatures:
  pilgrim: {faction: pilgrims, hp: 4000, poise: 50, speed: {walk: 2, run: 4.5}}
  person:
    speed: {walk: 1.8, run: 4}
    sight: {cones: {ahead: {arc: 220deg, range: 14m, notice: 0.2s}}}
  pedlar: {extends: person, brain: pedlar, faction: traders, hp: 150, battle: approach(); use(yardstick)}
  dame_maren:
    extends: person
    faction: pilgrims
    hp: 600
    poise: 50
    battle: approach(within=1.7m); use(cut); maybe(40%, strafe(1s))
