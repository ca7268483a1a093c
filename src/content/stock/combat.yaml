# The words that minds and a game's combat rules share. The arena carries them out, and any other
# game may answer to the same ones.
grue: 1

stats:
  stamina: {default: 100, help: What actions and blocked blows are paid from.}
  guarding: {default: false, help: It is holding a block.}
  weapon: {type: weapon, help: The weapon set in its hands.}

events:
  staggered: {help: "A blow broke its poise, its guard or its swing. source: whose."}
  blocked: {help: "Its guard took a blow. source: the attacker."}
  guard_broken: {help: "It could not pay for a block. source: the attacker."}
  dodged: {help: "A blow passed through its dodge. source: the attacker."}
  bounced: {help: "Its melee attack was blocked. source: the defender."}
  parried: {help: "Its melee attack was parried. source: the defender."}
  attack_missed: {help: "Its attack hit nobody. source: its aim."}
  projectile: {help: "Something is flying at it. source: who let it fly."}

effects:
  captured: {disables: true}

outputs:
  stance:
    help: Change how it moves.
    params: {stance: stance}
  equip:
    help: Take up another of the weapon sets that it carries.
    params: {weapon: weapon}
  rouse:
    help: End the effects that disable someone.
    params: {who: actor}
  capture:
    help: Take someone prisoner.
    params: {who: actor, effect: effect = captured}
  warp:
    help: Be somewhere else at once.
    params: {to: place}
  perish:
    help: Die.
