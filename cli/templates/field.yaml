# An online game's field: monsters made of a preset brain and a table of skills.
grue: 1
tick: 100ms
duration: 60s

factions:
  wild: {hostile: [players]}
  players: {hostile: [wild]}

actions:
  nip: {range: 1.5m, windup: 0.4s, recover: 0.8s, damage: 4..6}
  call_young: {aim: self, summons: {creatures: [mossling], count: 3}}

creatures:
  puffcap: {brain: mob_passive, faction: wild, hp: 40, normal_attack: nip}
  mossling: {brain: mob_minion, faction: wild, hp: 20, normal_attack: nip, speed: {walk: 2.5}}
  mossmother:
    brain: mob_aggressive # `grue stock mob_aggressive` prints it
    faction: wild
    hp: 800
    speed: {walk: 2}
    normal_attack: nip
    aggro_range: 8m
    skills:
      - {use: call_young, states: [chase, attack], when: minions == 0, cast: 1s, delay: 30s, emote: roar}
  wanderer: {faction: players, hp: 2000}

level:
  size: [40, 40]

spawns:
  - {creature: puffcap, count: 8, respawn: 10s}

actors:
  mother: {creature: mossmother, at: [20.5, 20.5]}
  hero: {creature: wanderer, at: [26.5, 20.5], player: true}

# Each case is laid over the content above. `grue test` checks them all.
cases:
  calls_her_young:
    expect:
      - see: {event: spawn, creature: mossling}
        count: 3
      - see: {actor: hero, event: hit, by: mother}

  puffcaps_come_back:
    script:
      - {at: 1s, do: 'kill(puffcap#1)'}
    expect:
      - see: {actor: 'puffcap#1', event: spawn}
        between: [11s, 11.5s]
