# A listener five metres from Ann's walk.
grue: 1
include: yard.yaml

creatures:
  listener: {brain: listening, faction: blue, hearing: 1}
brains:
  listening:
    states: {listening: {}}
actors:
  bob: null
  ann: {at: [5.5, 1.5]}
  ear: {creature: listener, at: [8.5, 6.5]}
script:
  - {actor: ann, do: "move_to([25.5, 1.5], pace=walk)"}

cases:
  normal_is_fast_and_loud:
    expect:
      - {at: 4s, actor: ann, is: self.x > 13.3 and self.x < 13.6}
      - see: {actor: ear, event: hear, sound: footsteps}

  stealth_is_slow_and_quiet:
    actors: {ann: {stance: stealth}}
    expect:
      - {at: 4s, actor: ann, is: self.x > 9.3 and self.x < 9.6}
      - never: {event: hear}

  a_creatures_own_stance:
    stances: {stamp: {speed: 25%, footsteps: 20m}}
    creatures: {dummy: {stance: stamp}}
    expect:
      - {at: 4s, actor: ann, is: self.x > 7.4 and self.x < 7.6 and self.stance == stamp}
      - see: {event: hear}

  a_stance_retuned:
    stances: {normal: {footsteps: 4m}}
    expect:
      - {at: 4s, actor: ann, is: self.x > 13.3}
      - never: {event: hear}

  changing_stance:
    script:
      - {at: 1s, actor: ann, do: stance(combat)}
      - {at: 2s, do: "set_stance(ann, stealth)"}
    expect:
      - {at: 1s, actor: ann, is: self.stance == combat}
      - {at: 2s, actor: ann, is: self.stance == stealth}
      - {see: {actor: ann, event: stance}, count: 2}

  feet_follow_the_floor:
    actors: {ann: {at: [1.5, 9.5]}}
    script:
      - {actor: ann, do: "move_to([4.5, 9.5])"}
    expect:
      - {actor: ann, is: self.z == 0.2}

  opens_a_door:
    creatures: {dummy: {opens_doors: true}}
    actors: {ann: {at: [26.5, 5.5]}}
    script:
      - {actor: ann, do: "move_to([26.5, 9.5])"}
    expect:
      - {see: {actor: ann, event: door, open: true}, count: 1}
      - {actor: ann, is: self.y > 9}

  warp_and_perish:
    script:
      - {at: 1s, actor: ann, do: "warp([20.5, 4.5]); wait(1s); perish()"}
    expect:
      - {at: 1s, actor: ann, is: self.x == 20.5}
      - {see: {actor: ann, event: die}, between: [2s, 2s]}

  standing_shows_over_cover:
    level: {legend: {T: {solid: false, cover: 1.2m}}}
    creatures:
      listener: {sight: {cones: {all: {arc: 360deg, range: 20m, notice: 0s}}}}
    actors: {ann: {at: [5.5, 3.5], stance: combat}, ear: {at: [15.5, 3.5]}}
    script:
      - do: terrain([6.5, 3.5], becomes=T)
    expect:
      - see: {actor: ear, event: spot, about: ann}

  crouching_hides_behind_it:
    level: {legend: {T: {solid: false, cover: 1.2m}}}
    creatures:
      listener: {sight: {cones: {all: {arc: 360deg, range: 20m, notice: 0s}}}}
    stances: {combat: {crouch: 60%}}
    actors: {ann: {at: [5.5, 3.5], stance: combat}, ear: {at: [15.5, 3.5]}}
    script:
      - do: terrain([6.5, 3.5], becomes=T)
    expect:
      - never: {actor: ear, event: [spot, glimpse]}
