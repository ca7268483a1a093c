# What a row can ask. In each case nothing is used before 3s, when the condition is made true.
grue: 1
include: meadow.yaml
duration: 6s

stats:
  feinting: false

creatures:
  kin: {faction: wild, hp: 100}

actors:
  pal: {creature: kin, at: [10.5, 13.5]}
  far_pal: {creature: kin, at: [10.5, 19.5], hp: 1}

expect:
  - {never: {actor: mob, event: use, action: [roar, mend]}, between: [0s, 2.9s]}
  - {see: {actor: mob, event: use, action: [roar, mend]}, between: [3s, 4.1s]}

cases:
  own_health:
    creatures: {beast: {skills: [{use: roar, when: health <= 30%}]}}
    script: [{at: 1s, do: 'damage(mob, 699)'}, {at: 3s, do: 'damage(mob, 1)'}]

  a_comrades_health:
    creatures: {beast: {skills: [{use: mend, when: comrade.health <= 50%, aim: comrade}]}}
    actors: {near_pal: {creature: kin, at: [10.5, 11.5]}}
    script: [{at: 3s, do: 'damage(pal, 50)'}]
    expect+: [{see: {event: use, aim: pal}, count: 1}]

  a_comrade_further_off:
    creatures: {beast: {casting: {comrades: 9m, first: 3s}, skills: [{use: mend, when: comrade.health <= 50%, aim: comrade}]}}
    expect+: [see: {event: use, aim: far_pal}]

  a_comrades_status:
    creatures: {beast: {skills: [{use: mend, when: comrade.under(ailment), aim: comrade}]}}
    script: [{at: 1s, do: 'apply(mob, venom); apply(ann, venom)'}, {at: 3s, do: 'apply(pal, venom)'}]

  its_masters_health:
    creatures: {beast: {skills: [{use: roar, when: master and master.health < 50%}]}}
    actors: {mob: {master: pal}}
    script: [{at: 3s, do: 'damage(pal, 51)'}]

  its_target_acts:
    actions: {sip: {aim: [self], windup: 0.3s}}
    creatures: {beast: {skills: [{use: roar, event: target_acts}]}}
    script:
      - {at: 1s, do: 'damage(mob, 1, by=ann)'}
      - {at: 3s, actor: ann, do: 'use(sip, aim=self)', breaks: nothing}

  its_master_was_hit:
    creatures: {beast: {skills: [{use: roar, event: ally_hurt, when: event.other == master}]}}
    actors: {mob: {master: pal}}
    script: [{at: 3s, do: 'damage(pal, 1, by=ann)'}]

  its_master_is_pursued:
    creatures: {beast: {skills: [{use: roar, when: master.pursuers > 0}]}}
    actors: {mob: {master: pal}}
    script: [{at: 3s, actor: ann, do: engage(pal)}]

  enemies_in_reach:
    creatures: {beast: {brain: mob_aggressive, skills: [{use: roar, when: enemies(2m) >= 2}]}}
    actors: {ann: {at: [11.5, 10.5]}}
    script: [{at: 3s, do: 'teleport(bob, to=[9.5, 10.5])'}]

  few_minions:
    creatures: {beast: {skills: [{use: roar, when: minions <= 1}]}}
    actors: {pal: {master: mob}, far_pal: {master: mob}}
    script: [{at: 3s, do: kill(pal)}]

  monsters_nearby:
    creatures: {beast: {skills: [{use: roar, when: allies(14m) + 1 > 3}]}}
    script: [{at: 3s, do: 'spawn(kin, at=[5.5, 5.5])'}]

  hiding:
    creatures: {beast: {skills: [{use: roar, when: hidden}]}}
    script: [{at: 3s, do: 'apply(mob, cloak)'}]

  a_cast_is_aimed_at_it:
    creatures: {beast: {skills: [{use: roar, event: cast_at}]}}
    actions: {arrow: {damage: 0}}
    script: [{at: 1s, actor: ann, do: 'use(arrow, aim=mob)'}, {at: 3s, actor: ann, do: 'use(bolt, aim=mob)'}]

  hit_from_afar:
    creatures: {beast: {skills: [{use: roar, event: damaged, when: event.action.is(ranged)}]}}
    script: [{at: 1s, do: 'damage(mob, 1, by=ann, action=sword)'}, {at: 3s, do: 'damage(mob, 1, by=ann, action=arrow)'}]

  hit_in_melee_while_it_was_idle:
    creatures: {beast: {skills: [{use: roar, states: idle, event: damaged, when: event.action.is(melee)}]}}
    script: [{at: 1s, do: 'damage(mob, 1, action=arrow)'}, {at: 3s, do: 'damage(mob, 1, by=ann, action=sword)'}]

  hit_by_a_given_skill:
    creatures: {beast: {skills: [{use: roar, event: [damaged, affected], when: event.action == hex}]}}
    script: [{at: 1s, do: 'damage(mob, 1, action=bash)'}, {at: 3s, do: 'report(mob, affected, source=ann, action=hex)'}]

  hit_hard:
    creatures: {beast: {skills: [{use: roar, event: damaged, when: event.amount > 50}]}}
    script: [{at: 1s, do: 'damage(mob, 50)'}, {at: 3s, do: 'damage(mob, 51)'}]

  a_rude_hit:
    creatures: {beast: {skills: [{use: roar, event: rude_hit}]}}
    script: [{at: 1s, do: 'damage(mob, 1, by=ann)'}, {at: 3s, do: 'damage(mob, 1, by=bob)'}]
    expect+: [{between: [1s, 6s], actor: mob, is: target == ann}]

  one_rude_hit_waits_for_a_check_and_a_second_does_not:
    creatures:
      beast:
        rude_after: 2
        skills: [{use: roar, event: rude_hit, periodic: true, when: rude_hits > 0, do: 'set(rude_hits, 0)'}]
    script: [{at: 2.5s, do: 'damage(mob, 1, by=bob)'}, {at: 4.3s, do: 'damage(mob, 1, by=bob)'}, {at: 4.5s, do: 'damage(mob, 1, by=bob)'}]
    expect+: [{see: {event: use}, count: 2}, {see: {event: use}, between: [4.5s, 4.5s]}]

  after_a_given_skill:
    creatures: {beast: {skills: [{use: roar, when: last_skill == hex}, {use: hex, aim: self, cast: 2.5s}]}}

  a_player_summoned_it_and_it_is_hurt:
    creatures: {beast: {skills: [{use: roar, when: master.player and health < 100%}]}}
    actors: {mob: {master: ann, faction: heroes}}
    script: [{at: 3s, do: 'damage(mob, 1)'}]

  a_flag_that_the_game_sets:
    creatures: {beast: {skills: [{use: roar, when: feinting}]}}
    script: [{at: 3s, do: 'set(mob.feinting, true)'}]

  a_resource_is_refilled:
    events: {recharged: {help: Its energy is back.}}
    creatures: {beast: {skills: [{use: roar, event: recharged}]}}
    script: [{at: 3s, do: 'report(mob, recharged)'}]
