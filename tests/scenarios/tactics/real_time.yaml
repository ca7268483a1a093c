# `best` without turns: places alone, claims between allies, and actions.
grue: 1
duration: 6s

factions:
  raiders: {hostile: [town]}
  town: {hostile: [raiders]}

actions:
  shoot: {range: 6m, damage: 5, windup: 0.3s, recover: 0.7s}
  mend: {range: 8m, heal: 20, aim: [ally], windup: 1s, recover: 9s}

goals:
  hide:
    best: {where: cover == 100%, score: -moved}
  skirmish:
    best: {actions: [shoot], score: enemy_damage - 0.1 * moved}
  tend:
    best: {actions: [mend], score: healing_done - 0.1 * moved}

creatures:
  raider:
    brain: fighter
    faction: raiders
    hp: 30
    speed: 4
    battle: hide(); wait()
    memory: {certain: 60s}
    sight:
      cones:
        all: {arc: 360deg, range: 30m, notice: 0s}
  watchman: {faction: town, hp: 100}

level:
  grid: |
    ########################
    #......................#
    #......................#
    #.....#................#
    #......................#
    #......................#
    ########################

actors:
  one: {creature: raider, at: [4.5, 1.5]}
  watch: {creature: watchman, at: [20.5, 3.5], player: true}

cases:
  takes_the_nearest_cover:
    expect:
      - see: {actor: one, event: choose, goal: hide, option: move, moved: 2, x: 4.5, y: 3.5}
      - {actor: one, is: 'distance_between(self, [4.5, 3.5]) < 0.15m'}

  two_do_not_take_one_spot:
    actors:
      two: {creature: raider, at: [4.5, 5.5]}
    expect:
      - {actor: one, is: 'distance_between(self, [4.5, 3.5]) < 0.15m'}
      - {actor: two, is: 'abs(self.position.y - 3.5) < 0.15 and distance_between(self, one) > 0.7m'}

  fails_with_no_cover_in_reach:
    creatures:
      raider: {move: 1m}
    expect:
      - never: {event: choose, goal: hide}

  advances_and_then_shoots:
    creatures:
      raider: {battle: skirmish, move: 5m}
    expect:
      - see: {actor: one, event: choose, option: advance}
      - see: {actor: one, event: choose, option: shoot, aim: watch}
      - see: {actor: watch, event: hit, damage: 5}
      - never: {event: attack_missed}

  one_wound_is_healed_once:
    creatures:
      raider: {battle: tend}
    actors:
      two: {creature: raider, at: [4.5, 5.5]}
      hurt: {creature: raider, at: [2.5, 2.5], hp: 20, battle: wait()}
    expect:
      - {see: {event: use, action: mend, aim: hurt}, count: 1}
