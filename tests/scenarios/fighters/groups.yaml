# What a group's members hear of each other, and how they count and queue.
grue: 1
duration: 2s
events: {bell: {}}
groups: {band: {roles: {lead: 2}}, rivals: {roles: {lead: 1}}}
actions: {wail: {aim: [self]}}
brains:
  deaf: {states: {calm: {goal: wait(), rules: [{event: bell, do: emote(nod)}]}}}
creatures:
  post: {hp: 1000}
  mate: {brain: deaf}
level: {size: [40, 40]}
actors:
  ivo: {creature: post, at: [1.5, 1.5], group: band}
  una: {creature: mate, at: [30.5, 30.5], group: band}
  rex: {creature: mate, at: [2.5, 1.5], group: rivals}
script: [{at: 0.5s, do: 'damage(ivo, 1)'}, {at: 1s, do: kill(ivo)}]

cases:
  by_a_rule: &winces
    brains: {deaf: {rules: [{event: [ally_hurt, ally_died], do: emote(wince)}]}}
    expect:
      - {see: {actor: una, event: emote}, count: 2}
      - {never: {actor: rex, event: emote}}

  once_though_it_is_the_master_too:
    <<: *winces
    actors: {ivo: {master: una}}

  once_though_it_is_a_minion_too:
    <<: *winces
    actors: {una: {master: ivo}}

  by_an_interrupt:
    goals: {rest: {steps: wait(), interrupts: [{event: ally_hurt, do: emote(wince)}]}}
    brains: {deaf: {states: {calm: {goal: rest}}}}
    expect: [{see: {actor: una, event: emote}, count: 1}]

  by_a_bark:
    voices: {soft: {pools: {grief: {event: ally_died, moods: sob}}}}
    creatures: {mate: {voice: soft}}
    expect: [{see: {actor: una, event: bark}, count: 1}]

  by_a_skill:
    creatures: {mate: {brain: mob_immobile, skills: [{use: wail, event: ally_hurt}]}}
    expect: [{see: {actor: una, event: use}, count: 1}]

  one_who_cannot_answer_is_not_swamped:
    script:
      - {at: 0.5s, do: 'report(una, bell)'}
      - {at: 0.451s, every: 0.5ms, do: 'damage(ivo, 0.1)'}
    expect: [{see: {actor: una, event: emote, emote: nod}, count: 1}]

  a_large_group_counts_its_living:
    spawns: [{creature: post, count: 50, group: band}]
    brains:
      deaf:
        rules:
          - {when: group.members == 52, do: emote(all)}
          - {when: group.members == 51, do: emote(fewer)}
    expect:
      - {see: {actor: una, emote: all}, between: [0s, 0s]}
      - {see: {actor: una, emote: fewer}, between: [1s, 1s]}
      - {actor: una, is: group.members == 51}

  each_group_has_its_own_queue_in_the_order_of_asking: &queues
    actors: {eva: {creature: mate, at: [9.5, 9.5], group: band}}
    script:
      - {at: 0.1s, actor: eva, do: seek_role(lead)}
      - {at: 0.2s, actor: una, do: seek_role(lead)}
      - {at: 0.3s, actor: ivo, do: seek_role(lead)}
      - {at: 0.4s, actor: rex, do: seek_role(lead)}
      - {at: 1s, actor: eva, do: drop_role(lead); seek_role(lead)}
      - {at: 1.5s, do: kill(una)}
    expect:
      - at: 0.9s
        is: eva.has_role(lead) and una.has_role(lead) and rex.has_role(lead) and not ivo.has_role(lead)
      - {at: 1.4s, is: ivo.has_role(lead) and una.has_role(lead) and not eva.has_role(lead)}
      - {at: 1.6s, is: ivo.has_role(lead) and eva.has_role(lead) and not una.has_role(lead)}

  a_large_group_hands_out_roles_in_the_same_order:
    <<: *queues
    spawns: [{creature: post, count: 50, group: band}]
    brains: {deaf: {rules: [{when: self.has_role(lead), do: emote(lead)}]}}
    expect:
      - {see: {actor: eva, emote: lead}, between: [0.15s, 0.15s]}
      - {see: {actor: una, emote: lead}, between: [0.25s, 0.25s]}
      - {never: {actor: eva, emote: lead}, between: [0.2s, 1.45s]}
      - {see: {actor: eva, emote: lead}, between: [1.5s, 1.5s]}
