# Content for the suites of all three bindings.
grue: 1
factions: {watch: {hostile: [thieves]}, thieves: {}}
stats: {mana: {default: 3}}
variables:
  friend: {type: actor}
  spot: {type: point}
  favourite: {type: action}
  cross: {default: false}
outputs:
  shout: {params: {loudness: number, at: point}}
effects:
  stunned: {disables: true}
actions:
  jab: {range: 50m, windup: 0.5s}
creatures:
  guard:
    brain: guard
    battle: guard_capture
    faction: watch
    sight: {cones: {ahead: {arc: 70deg, range: 12m, notice: 0.5s}}}
  thief: {faction: thieves, hp: 40}
