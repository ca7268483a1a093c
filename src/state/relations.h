/* Who is whose enemy: factions, changes to them, and grudges. Changed only by a lane alone. */
#ifndef GR_RELATIONS_H
#define GR_RELATIONS_H

#include "state/lane.h"

enum { GR_MAX_GRUDGES = 32 }; /* of one actor; the oldest goes */

extern const gr_module gr_relations_module;

/* A faction is allied to itself unless it says otherwise. GRUE_NONE is neutral to all. */
grue_relation gr_relation(const grue_world *world, grue_id faction, grue_id other);
/* The gr_faction_bit of each faction that the actor may be hostile to; all if it has a grudge. */
uint64_t gr_hostile_mask(const grue_world *world, uint32_t slot);
/* The reverse: for each gr_faction_bit, those of the factions in which anyone may be hostile to it.
 */
void gr_enemy_masks(const grue_world *world, uint64_t masks[64]);
static inline uint64_t gr_faction_bit(grue_id faction) { return UINT64_C(1) << (faction & 63); }

bool gr_hostile(const grue_world *world, uint32_t slot, uint32_t other);
/* Itself, its master and minions, its group, and allied factions; never an enemy. */
bool gr_allied(const grue_world *world, uint32_t slot, uint32_t other);

void gr_set_relation(gr_lane *lane, grue_id faction, grue_id other, grue_relation relation);
/* With `against` zero and `held` false, forgives everyone. */
void gr_set_grudge(gr_lane *lane, uint32_t slot, grue_actor against, bool held);

#endif
