grue: 1
include: yard.yaml

events:
  whistle: {}
outputs:
  salute: {params: {whom: actor, firmly: true, times: 2}}
brains:
  saluting:
    states:
      waiting:
        rules:
          - {event: whistle, do: salute(event.source)}
regions:
  east: {area: {from: [15, 1], to: [29, 7]}}

cases:
  at_and_every:
    script:
      - {at: 0.52s, do: "damage(bob, 1)"}
      - {at: 1s, every: 2s, do: "damage(ann, 1)"}
    expect:
      - {see: {actor: bob, event: hit}, between: [0.55s, 0.55s]}
      - {see: {actor: ann, event: hit}, count: 3}

  on_an_event:
    script:
      - {at: 1s, every: 1s, do: "damage(bob, 10)"}
      - {on: {event: hit, actor: bob}, do: "heal(self, 3)"}
      - {on: {event: hit, actor: bob, hp: 0..75}, once: false, do: "damage(ann, 1)"}
    expect:
      - {see: {actor: bob, event: heal, amount: 3}, between: [1.05s, 5s], count: 1}
      - {see: {actor: ann, event: hit}, count: 2}

  a_player_enters:
    script:
      - {at: 1s, do: "teleport(bob, to=[20.5, 3.5])"}
      - {at: 2s, every: 2s, do: "teleport(ann, to=[20.5, 5.5])"}
      - {at: 3s, do: "teleport(ann, to=[10.5, 5.5])"}
      - {enters: east, once: false, do: "damage(self, 1)"}
      - {enters: east, who: bob, do: "damage(self, 2)"}
    expect:
      - {see: {actor: ann, event: hit, damage: 1}, count: 2}
      - {see: {actor: bob, event: hit}, count: 1}
      - {see: {actor: bob, event: hit, damage: 2}, between: [1s, 1s]}

  when_it_becomes_true:
    script:
      - {at: 1s, every: 2s, do: "damage(bob, 60)"}
      - {at: 2s, every: 2s, do: heal(bob)}
      - {when: bob.hp < 50, once: false, do: "damage(ann, 1)"}
    expect:
      - {see: {actor: ann, event: hit}, count: 2}

  damage_breaks_an_order:
    script:
      - {actor: bob, do: "move_to([25.5, 3.5], pace=walk)"}
      - {at: 1s, do: "damage(bob, 1)"}
    expect:
      - {actor: bob, is: self.x < 14}

  nothing_breaks_an_order:
    script:
      - {actor: bob, do: "move_to([25.5, 3.5], pace=walk)", breaks: nothing}
      - {at: 1s, do: "damage(bob, 1)"}
    expect:
      - {actor: bob, is: self.x > 20}

  spotting_breaks_an_order:
    creatures:
      dummy: {sight: {cones: {all: {arc: 360deg, range: 5m, notice: 0s}}}}
    actors: {bob: {brain: saluting, at: [20.5, 3.5]}}
    script:
      - {actor: bob, do: "move_to([2.5, 3.5], pace=walk)", breaks: spotting}
    expect:
      - see: {actor: bob, event: order, result: broken}
      - {actor: bob, is: self.x > 15 and self.x < 16}

  an_order_resumes:
    script:
      - {actor: bob, do: "move_to([25.5, 3.5], pace=walk)", resumes: true}
      - {at: 1s, do: "damage(bob, 1)"}
    expect:
      - {actor: bob, is: self.x > 19}

  an_order_says_where_its_enemy_is:
    actors: {bob: {brain: saluting, at: [20.5, 3.5]}}
    script:
      - {actor: bob, do: "approach(within=2m, to=ann)"}
    expect:
      - {see: {actor: bob, event: told, about: ann}, count: 1}
      - {actor: bob, is: self.x < 12.6}

  spawn_and_remove:
    script:
      - {at: 1s, do: "spawn(dummy, at=[20.5, 3.5], name=cat, facing=90deg); damage(cat, 5)"}
      - {at: 2s, do: "remove(cat); spawn(dummy, at=[10.5, 8.5])"}
    expect:
      - {see: {actor: cat, event: spawn, creature: dummy, x: 20.5}, count: 1}
      - {at: 1s, actor: cat, is: self.hp == 95 and self.facing == 90deg}
      - {see: {actor: cat, event: despawn}, between: [2s, 2s]}
      - {actor: "dummy#1", is: abs(self.x - 10.5) > 0.5}

  kill_in_a_region:
    actors:
      one: {creature: dummy, at: [20.5, 2.5]}
      two: {creature: dummy, at: [21.5, 2.5]}
      three: {creature: dummy, at: [22.5, 2.5]}
    script:
      - {at: 1s, do: "kill(region=east, count=2)"}
      - {at: 2s, do: "kill(bob, by=ann)"}
    expect:
      - {see: {event: die, actor: [one, two]}, count: 2}
      - see: {event: die, actor: bob, by: ann}
      - {see: {event: die}, count: 3}

  report:
    actors: {bob: {brain: saluting}}
    script:
      - {at: 1s, do: "report(bob, whistle, source=ann)"}
    expect:
      - {see: {actor: bob, event: salute, whom: ann, firmly: true, times: 2}, between: [1s, 1s]}

  door_terrain_and_drop:
    script:
      - do: |
          door([26.5, 7.5]); door([26.5, 7.5], open=false)
          terrain([13.5, 1.5], solid=true, to=[13.5, 9.5])
          drop(coin, at=bob)
      - {at: 1s, actor: bob, do: "move_to([20.5, 3.5])"}
    expect:
      - {see: {event: door}, count: 2}
      - see: {event: drop, kind: coin, x: 11.5}
      - {actor: bob, is: self.x < 13}

  rest:
    script:
      - {at: 1s, do: "kill(bob); damage(ann, 30); teleport(ann, to=[20.5, 3.5])"}
      - {at: 2s, do: rest()}
      - {at: 3s, do: "damage(bob, 1)"}
    expect:
      - {between: [1s, 1.95s], is: bob.hp == 0 and ann.hp == 70}
      - {between: [2s, 2.95s], is: bob.hp == 100 and ann.hp == 100 and ann.x == 10.5}
      - {is: bob.hp == 99}
