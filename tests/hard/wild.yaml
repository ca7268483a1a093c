# For test_wild.c, which adds a goal for each number and place that a verb or a fact takes.
# Here `a / b` goes into the fields that take an expression.
grue: 1
variables:
  a: {scope: world, default: 0}
  b: {scope: world, default: 1}
  spot: {type: point}
outputs:
  show: {params: {what: any}}
events: {poke: {}}
factions:
  us: {hostile: [them]}
  them: {hostile: [us]}
marks:
  stone: {kind: gem, at: [1.5, 1.5]}
regions:
  yard: {area: {from: [0, 0], to: [4, 4]}}
actions:
  jab: {range: 2m, windup: 0.3s, damage: 1, tags: [melee]}
  mend: {aim: [ally, self], range: 5m, heal: 1}
  call: {aim: [self], summons: {creatures: [post], count: 'min(3, a / b)'}}
schedules:
  errands: {hours: [{from: '00:00', to: '23:00', at: '[a / b, 1]'}]}
goals:
  own_timeout: {timeout: a / b, steps: wait()}
  own_first: {first: [{chance: a / b, cooldown: a / b, do: wait(0.1s)}, {cooldown: a / b, do: wait()}]}
  own_wheel:
    wheel: {options: {one: {do: wait(0.1s), weight: a / b}, two: {do: wait(0.1s), repeat: a / b}}}
  own_rest: {wheel: {options: {one: {do: wait(0.1s), cooldown: a / b}}}}
  own_score: {best: {actions: [jab, mend], score: enemy_damage + healing_done + a / b}}
  own_move: {best: {actions: [jab], score: enemy_damage, move: a / b, advance: true}}
  own_difficulty: {best: {actions: [jab], score: enemy_damage, difficulty: a / b}}
  own_measure: repeat((show([3, 3].path_length); wait(0.1s)))
  own_call: use(call)
  own_day: follow_schedule(errands)
  own_spot: 'set(spot, [a / b, a / b, a / b]); move_to(spot)'
  own_home: settle(self + [a / b, 0]); go_home()
brains:
  odd:
    start: idle
    senses: {sight: a / b, hearing: a / b, smell: a / b, around: a / b}
    states: {idle: {}}
    rules: [{event: poke, chance: a / b, cooldown: a / b, do: show(event.at)}]
creatures:
  post: {faction: them}
  subject:
    brain: odd
    faction: us
    normal_attack: jab
    skills: [{use: jab, aim: '[a / b, 1]', chance: a / b}]
