# Ann's blow lands at 1.5s.
grue: 1
include: yard.yaml

actions:
  blow: {range: 2m, windup: 0.5s, recover: 1s, damage: 20}
  ward: {aim: self, windup: 0.2s, recover: 2s}
script:
  - {at: 1s, actor: ann, do: "use(blow, aim=bob)", breaks: nothing}
  - {at: 1s, actor: bob, do: use(ward), breaks: nothing}

cases:
  block:
    actions: {ward: {blocks: true, recover: 2s}}
    expect:
      - never: {event: [hit, staggered]}
      - see: {actor: bob, event: blocked, source: ann, action: blow}
      - see: {actor: ann, event: bounced, source: bob}
      - {at: 1.1s, actor: bob, is: not self.guarding}
      - {at: 2s, actor: bob, is: self.guarding and self.stamina == 80}
      - {at: 3.2s, actor: bob, is: not self.guarding}

  poor_guard:
    actions: {ward: {blocks: true}}
    creatures: {dummy: {guard: {absorbs: 75%, cost: 2}}}
    expect:
      - {at: 2s, actor: bob, is: self.hp == 95 and self.stamina == 60}

  round_the_guard: # 60deg off his nose
    actions: {ward: {blocks: true}}
    creatures: {dummy: {guard: {arc: 100deg}}}
    actors: {bob: {facing: 120deg}}
    expect:
      - see: {event: hit, damage: 20}

  guard_break: # he can pay for a quarter
    actions: {ward: {blocks: true}}
    creatures: {dummy: {stamina: 5}}
    expect:
      - see: {actor: bob, event: guard_broken}
      - see: {actor: bob, event: staggered}
      - {see: {actor: bob, event: cancel, action: ward}, between: [1.5s, 1.5s]}
      - see: {event: hit, damage: 15}

  repelled:
    actions: {ward: {blocks: true}}
    creatures: {dummy: {guard: {repels: true}}}
    expect:
      - see: {actor: ann, event: staggered, source: bob}

  parry:
    actions: {ward: {parries: 0.3s}}
    expect:
      - never: {event: hit}
      - see: {actor: ann, event: parried, source: bob}
      - see: {actor: ann, event: staggered}

  parry_too_early:
    actions: {ward: {parries: 0.25s}}
    expect:
      - see: {event: hit}

  dodge:
    actions: {ward: {dodges: 0.3s}}
    expect:
      - never: {event: hit}
      - see: {actor: bob, event: dodged}

  dodge_too_late:
    actions: {ward: {windup: 0.55s, dodges: 1s}}
    expect:
      - see: {event: hit}

  poise_holds_then_breaks:
    creatures: {dummy: {poise: 50}}
    actions: {blow: {poise: 30}}
    script:
      - {at: 1s, actor: ann, do: "use(blow, aim=bob); use(blow, aim=bob)"}
    expect:
      - {see: {actor: bob, event: staggered}, count: 1}
      - {see: {actor: bob, event: staggered}, between: [3s, 3s]}

  poise_returns:
    creatures: {dummy: {poise: 50, poise_recovery: 1s}}
    actions: {blow: {poise: 30}}
    script:
      - {at: 1s, actor: ann, do: "use(blow, aim=bob); use(blow, aim=bob)"}
    expect:
      - never: {event: staggered}

  stagger_holds_up_the_next_action:
    creatures: {dummy: {stagger: 0.7s}}
    actions: {blow: {poise: 1}}
    script+:
      - {at: 1.6s, actor: bob, do: "use(blow, aim=ann)"}
    expect:
      - {see: {actor: bob, event: cancel, action: ward}, between: [1.5s, 1.5s]}
      - {see: {actor: ann, event: hit}, between: [2.7s, 2.7s]}

  stagger_stops_a_walk:
    actions: {blow: {poise: 1}}
    script+:
      - {at: 1.6s, actor: bob, do: "move_to([20.5, 3.5])"}
    expect:
      - {at: 2.5s, actor: bob, is: self.x == 11.5}
      - {actor: bob, is: self.x > 13}

  not_interruptible:
    actions: {blow: {poise: 1}, ward: {interruptible: false}}
    expect:
      - never: {event: [staggered, cancel]}
      - see: {actor: bob, event: done, action: ward}
