# The sunken arcade for a day, with a visitor who wanders, fights and cannot die.
grue: 1
include: ../../examples/arcade/arcade.yaml
tick: 100ms
detail: {near: 15m, far: 22m, asleep: 30m}
director: {refill_after: 20s, unseen_within: 15m}

actions:
  wrench: {range: 2m, windup: 0.2s, recover: 0.3s, damage: 35}
goals:
  roam:
    recheck: true
    first:
      - when: nearest_stranger(4m).hostile and nearest_stranger(4m).in_view
        do: try(at_most(3s, settle_with(nearest_stranger(4m)))); wait(0.1s)
      - when: self.attacker.alive and self.attacker.present and self.attacker.distance < 15m
        do: try(at_most(3s, settle_with(self.attacker))); wait(0.1s)
      - do: try(wander(radius=45m)); wait(1s..20s)
  settle_with:
    params: {foe: actor}
    steps: approach(within=1.2m, to=foe); face(foe); use(wrench, aim=foe)

creatures:
  visitor: {hp: 100000}
  caisson: {class: protector, routine: 'try(wander(radius=12m)); wait(2s)'}
regions:
  cistern:
    unload_beyond: 20m
    population: {protector: 1}
    points+: [{at: [36.5, 20.5], creatures: {caisson: 1, harpooner: 1}}]
  chandlery: {unload_beyond: 25m}
actors:
  tobb: {route: fountain_walk}
  caisson: {respawn: 3min}
script+:
  - {actor: visitor, breaks: nothing, do: repeat(roam())}
  - {every: 10s, at: 10s, do: heal(visitor)}
  - {every: 17min, at: 4min, do: 'damage(caisson, 1, by=visitor)'}
  - {every: 47min, at: 5min, do: skip_to(time_of_day + 7h)}
