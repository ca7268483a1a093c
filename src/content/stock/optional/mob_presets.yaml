# More mixes of the traits in `grue stock mob`.
grue: 1

brains:
  mob_immobile: {extends: mob}
  mob_turret: {extends: [mob, mob_fights, mob_seeks]}
  mob_looter: {extends: [mob_passive, mob_loots]}
  mob_pack: {extends: [mob_passive, mob_assists, mob_switches_in_melee]}
  mob_wary: {extends: [mob_passive, mob_senses_casts]}
  mob_angry: {extends: [mob_aggressive, mob_angers, mob_switches_in_melee]}
  mob_bully: {extends: [mob_aggressive, mob_prefers_weak, mob_switches_in_melee]}
  mob_guardian:
    extends: [mob, mob_moves, mob_keeps_post, mob_fights, mob_seeks, mob_switches_in_chase]
  mob_boss:
    extends: [mob_aggressive, mob_senses_casts, mob_senses_casts_in_chase, mob_switches_in_reach,
              mob_switches_in_melee, mob_detects]
