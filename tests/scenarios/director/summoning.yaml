# Summons, as a field of an action and as verbs.
grue: 1
duration: 8s
factions: {coven: {}, strays: {}}
brains:
  blank: {states: {calm: {}}}
actions:
  call:
    aim: self
    windup: 1s
    summons: {creatures: [imp, toad], count: self.level + 1, radius: 3m}
creatures:
  witch: {faction: coven, level: 4}
  imp: {}
  toad: {faction: strays}
level:
  grid: |
    ######################
    #........#...........#
    #........#...........#
    #........#...........#
    #........#...........#
    #........#...........#
    #....................#
    ######################
actors:
  hag: {creature: witch, at: [8.5, 2.5], respawn: 2s}
script: [{at: 1s, actor: hag, do: use(call)}]

cases:
  kinds_take_turns_on_its_side_of_the_wall:
    expect:
      - {see: {event: spawn, creature: imp, x: 5.5..8.5}, between: [2s, 2.1s], count: 3}
      - {see: {event: spawn, creature: toad, x: 5.5..8.5}, between: [2s, 2.1s], count: 2}
      - is: hag.minions == 5 and imp#1.master == hag
      - is: imp#1.faction == coven and toad#1.faction == strays

  not_as_minions:
    actions: {call: {summons: {minions: false, count: null}}}
    expect:
      - {see: {event: spawn}, between: [2s, 3s], count: 2}
      - is: hag.minions == 0 and not imp#1.faction

  the_verb:
    script:
      - at: 1s
        actor: hag
        do: summon(imp, 2, radius=1m, brain=blank, at=[15.5, 3.5]); summon(toad, minion=false)
    expect:
      - {see: {event: spawn, creature: imp, x: 14.5..16.5, y: 2.5..4.5}, count: 2}
      - is: imp#2.brain == blank and hag.minions == 2 and not toad#1.master

  leftovers_go_when_their_master_respawns:
    script+: [{at: 3s, actor: imp#1, do: serve(none)}, {at: 4s, do: kill(hag)}]
    expect:
      - {never: {event: despawn}, between: [0s, 5.9s]}
      - {see: {event: despawn}, between: [6s, 6.1s], count: 4}
      - is: imp#1.alive and hag.minions == 0

  or_is_removed:
    script+: [{at: 4s, do: remove(hag)}]
    expect:
      - {see: {event: despawn}, between: [4s, 4.1s], count: 6}

  but_not_when_it_morphs:
    script+: [{at: 4s, actor: hag, do: morph(toad)}]
    expect:
      - is: hag.creature == toad and hag.minions == 5

  their_bodies_are_cleared:
    director: {corpse: 2s}
    script+: [{at: 3s, do: kill(imp#1)}]
    expect:
      - {see: {actor: imp#1, event: despawn}, between: [5s, 5s]}
      - {never: {event: spawn}, between: [3s, 8s]}

  recall:
    script+: [{at: 3s, do: "teleport(hag, to=[17.5, 3.5])"}, {at: 4s, actor: hag, do: recall()}]
    expect:
      - {see: {event: teleport, x: 15.5..19.5}, between: [4s, 4.1s], count: 5}
