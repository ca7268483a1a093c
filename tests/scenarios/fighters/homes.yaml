# Leashes, and the way home.
grue: 1
include: field.yaml
duration: 60s
actors:
  sol: {leash: 10m, facing: 20deg}

cases:
  gives_up_and_takes_its_old_facing:
    script: [{at: 1s, actor: hero, do: 'move_to([55.5, 15.5], pace=run)', breaks: nothing}]
    expect+:
      - {actor: sol, is: self.from_home < 10.5m, between: [0s, 60s]}
      - {see: {event: state}, count: 3}
      - {actor: sol, is: self.state == idle and self.from_home < 0.2m and self.facing == 20deg}

  an_enemy_who_stands_just_outside:
    actors: {hero: {at: [23, 15.5]}}
    expect+: [{see: {event: state}, count: 3}, {actor: sol, is: self.state == idle}]

  an_enemy_who_dances_on_the_edge:
    actors: {hero: {at: [23, 15.5]}}
    script: [{actor: hero, breaks: nothing, do: 'repeat((move_to([24, 15.5]); move_to([21, 15.5])))'}]
    expect+: [{never: {event: state}, between: [20s, 60s]}]

  wakes_again_when_he_steps_inside:
    actors: {hero: {at: [23, 15.5]}}
    script: [{at: 30s, actor: hero, do: 'move_to([18, 15.5])'}]
    expect+: [{see: {event: state, to: battle}, count: 1, between: [31.2s, 31.5s]}]

  turns_on_one_who_follows_it_home:
    actors: {hero: {at: [23, 15.5]}}
    script: [{on: {event: state, to: returning}, actor: hero, do: 'move_to([15, 15.5], pace=run)'}]
    expect+: [{see: {event: state, from: returning, to: battle}, count: 1}]

  an_archer_outside: &archer
    actors: {hero: {at: [27, 15.5]}}
    script: [{actor: hero, do: 'repeat(use(bolt, aim=sol))'}]
    expect+:
      - {see: {event: state}, count: 3}
      - {see: {actor: sol, event: hit}, between: [50s, 60s]}
      - {actor: sol, is: self.state == idle and self.from_home < 0.2m}

  shields_itself_from_an_archer_outside:
    <<: *archer
    creatures: {soldier: {under_fire: 'block(shield, lasts=4s)'}}
    expect+:
      - {see: {event: state}, count: 3}
      - {see: {actor: sol, event: blocked}, between: [20s, 60s]}

  a_long_patrol_carries_the_leash_along:
    routes: {beat: [[10.5, 15.5], [45.5, 15.5]]}
    actors: {sol: {route: beat}, hero: {at: [55.5, 15.5]}}
    script: [{at: 14s, do: 'teleport(hero, to=[42.5, 15.5])'}, {at: 20s, do: remove(hero)}]
    expect+:
      - see: {actor: hero, event: hit}
      - {see: {event: state}, count: 3}
      - {at: 25s, actor: sol, is: self.state == idle and self.from_home > 28m}

  searches_for_one_it_has_lost:
    actors: {sol: {leash: 30m}, hero: {at: [25.5, 15.5]}}
    script: [{at: 0.5s, do: 'apply(hero, unseen)'}]
    creatures: {soldier: {memory: {certain: 1s}}}
    expect+:
      - {at: 4s, actor: sol, is: self.from_home > 13m}
      - {see: {event: state, to: returning}, between: [8s, 9.5s]}

  goes_home_after_the_kill:
    actors: {hero: {hp: 20, at: [16, 15.5]}}
    expect+: [{see: {event: state}, count: 3}, {at: 10s, actor: sol, is: self.state == idle and self.from_home < 0.2m}]

  does_not_walk_off_a_drop:
    level:
      legend: {^: {height: 3m}, '~': {pit: true}}
      grid: |
        ^^^^^^...~~..
        ^^^^^^...~~..
        ^^^^^^...~~..
    actions: {jab: {dash: 3m, range: 6m}}
    creatures: {soldier: {battle: try(approach()); use(jab)}}
    actors:
      sol: {at: [4.5, 1.5]}
      hero: {at: [7.5, 1.5]}
      far: {creature: soldier, at: [12.5, 1.5], facing: 180deg}
    expect+:
      - {is: sol.position.x < 6 and far.position.x > 11, between: [0s, 60s]}
      - is: sol.state == battle and sol.position.x > 5 and far.position.x < 12
