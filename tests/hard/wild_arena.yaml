# For test_wild_arena.c: a brawl that uses each of the arena's rules within its first ticks.
# The test says where everyone stands, and sets numbers to their extremes.
grue: 1
tick: 100ms
duration: 100000000s
variables:
  a: {scope: world, default: 0}
  b: {scope: world, default: 1}
events: {poke: {}}
factions:
  us: {hostile: [them]}
  them: {hostile: [us]}
stances: {odd: {speed: 90%}}
effects:
  venom: {lasts: 1s, damage: 1, heal: 1, every: 0.1s}
  haste: {speed: 200%}
surfaces:
  oil: {reacts_to: fire, damage: 1, applies: venom, becomes: embers}
  embers: {hazard: 1}
actions:
  jab: {range: 3m, windup: 0.1s, recover: 0.1s, damage: 1, poise: 1, buildup: {venom: 60}, dash: 1m}
  leap: {aim: [self], windup: 0.2s, dash: 3m, applies: haste}
  bolt: {range: 9m, projectile: 8, damage: 1, aim: [enemy, point, surface], tags: [fire]}
  pot:
    range: 9m
    aim: [enemy, point]
    projectile: 8
    area: 1m
    damage: 1
    noise: 3m
    spreads: oil
    leaves: shard
    cloud: {radius: 2m, lasts: 0.5s, opaque: true, applies: venom}
  ward: {aim: [self], recover: 0.4s, blocks: true, parries: 0.1s, catches: 0.4s}
goals:
  brawl: repeat((use(leap); use(bolt, aim=bob, anyway=true); use(jab, aim=bob, anyway=true)))
  stunts: |
    warp([a / b, 1.5, a / b]); use(leap, dash=a / b, poise=a / b); face([a / b, 1])
    use(bolt, aim=[1.5, a / b, a / b], anyway=true); use(pot, aim=[a / b, 1.5], anyway=true)
creatures:
  post: {}
  fighter: {hp: 1000, stance: odd, faction: us, brain: guard, normal_attack: jab}
actors:
  ann: {creature: fighter, at: [13.5, 13.5], player: true}
  bob: {creature: fighter, at: [14.5, 13.5], faction: them, facing: -180deg}
  cat: {creature: fighter, at: [14.5, 14.5], facing: 270deg}
  dan: {creature: fighter, at: [12.5, 13.5]}
  eve: {creature: fighter, at: [12.5, 14.5], facing: -360deg}
script:
  - {actor: bob, breaks: nothing, do: repeat(use(ward))}
  - {actor: cat, breaks: nothing, do: brawl}
  - {actor: dan, breaks: nothing, do: 'repeat((use(pot, aim=bob, anyway=true); wait(0.2s)))'}
  - {actor: eve, breaks: nothing, do: stunts}
  - at: 0.2s
    do: |
      spawn(post, at=[a / b, 1.5, a / b], name=fay); spawn(post, at=[2.5, 2.5], facing=a / b)
      damage(dan, a / b); heal(dan, a / b); report(cat, poke, amount=a / b, at=[a / b, 1])
      sound(at=[a / b, 1], radius=1m); sound(at=bob, radius=a / b); drop(shard, at=[a / b, a / b])
      cloud(at=[a / b, 1], radius=a / b, opaque=true, applies=venom)
      cloud(at=bob, radius=2m, lasts=a / b, opaque=true, applies=venom)
      door(at=[a / b, 1]); terrain(at=[1, 1], to=[a / b, a / b], solid=true)
  - {at: 0.6s, do: 'teleport(bob, to=[a / b, a / b, a / b]); remove(fay); begin_turns(a / b)'}
inputs:
  - {after: 1, do: walk, actor: ann, direction: [1, 1]}
