# A guard with nothing wrong: posts, patrols and routines.
grue: 1
include: yard.yaml

cases:
  holds_its_post:
    expect+:
      - never: {event: state}
      - {actor: gus, is: self.from_home == 0m and self.facing == 0deg, between: [0s, 40s]}

  loops_with_waits_and_facings: # 6 m, a wait, 3 m, and 6.7 m straight back
    routes: {beat: [[10.5, 5.5], {at: [16.5, 5.5], wait: 3s, facing: 90deg}, [16.5, 2.5]]}
    actors: {gus: {route: beat}}
    expect+:
      - {actor: gus, is: self.position.x > 16.3 and self.facing == 90deg, between: [4.6s, 6.8s]}
      - {at: 11.2s, actor: gus, is: 'distance_between(self, [13.5, 4]) < 0.6m'}

  goes_back_and_forth:
    routes: {beat: {mode: back_and_forth, points: [[10.5, 5.5], [16.5, 5.5], [16.5, 2.5]]}}
    actors: {gus: {route: beat}}
    expect+:
      - {actor: gus, is: self.position.x > 16.2 or self.position.y > 5.2, between: [0s, 40s]}
      - {at: 6s, actor: gus, is: self.position.y < 3}
      - {at: 11.8s, actor: gus, is: self.from_home < 0.6m}

  takes_up_its_patrol_again:
    routes: {beat: [[10.5, 5.5], {at: [25.5, 5.5], wait: 60s}]}
    actors: {gus: {route: beat}}
    script: [{at: 4s, do: 'sound(at=[16.5, 1.5], radius=8m)'}]
    expect+:
      - {actor: gus, is: not self.moving, between: [4.2s, 9s]}
      - {actor: gus, is: self.from_home > 5.5m, between: [4s, 40s]}
      - {at: 16s, actor: gus, is: self.from_home > 14.5m}

  runs_its_routine_and_only_at_its_post:
    creatures: {sentry: {routine: 'when(self.from_home > 0.2m, bark(astray)); emote(yawn); wait(2s)'}}
    script: [{at: 5s, do: 'sound(at=[8.5, 10.5], radius=20m)'}]
    expect+:
      - {see: {event: emote}, count: 3, between: [0s, 5s]}
      - never: {event: bark}
      - {see: {event: emote}, between: [30s, 40s]}
      - {actor: gus, is: self.from_home < 0.2m and self.facing == 0deg}

  comes_home_when_the_way_opens:
    actors: {gus: {at: [30.5, 10.5]}}
    script:
      - {at: 1s, do: 'teleport(gus, to=[32.5, 5.5]); sound(at=[34.5, 5.5], radius=5m)'}
      - {at: 20s, do: 'door(at=[32.5, 8.5], open=true)'}
    expect+:
      - {at: 19s, actor: gus, is: self.state == normal and self.from_home > 3m}
      - {actor: gus, is: self.from_home < 0.2m}
