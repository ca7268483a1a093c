/* Finds the bodies near a point, as they stood when the step began. */
#ifndef GR_NEARBY_H
#define GR_NEARBY_H

#include "state/buckets.h"

extern const gr_module gr_nearby_module;

#define GR_ALL_FACTIONS UINT64_MAX

/* Walks the bodies, dead ones too, whose centres are within `radius` on the floor and whose
 * gr_faction_bit is in `factions`. The order is not by id: callers break their own ties. */
void gr_nearby_begin(gr_nearby *walk, const grue_world *world, grue_vec3 centre, double radius,
                     uint64_t factions);

/* Not for a walk that is kept elsewhere: copying one that was just made stalls the processor. */
static inline gr_nearby gr_nearby_from(const grue_world *world, grue_vec3 centre, double radius,
                                       uint64_t factions) {
    gr_nearby walk;
    gr_nearby_begin(&walk, world, centre, radius, factions);
    return walk;
}

/* The gr_faction_bit of each faction that has a body in the index besides players'. */
uint64_t gr_minded_factions(const grue_world *world);

/* Says that a body moved, came or went. The index is rebuilt when a step begins, or on refresh. */
void gr_nearby_touch(grue_world *world, uint32_t slot);
/* The same from any thread that has that slot's word of a roll to itself. It counts only with a
 * gr_nearby_touch, of any slot, before the index is next used. */
void gr_nearby_touch_too(const grue_world *world, uint32_t slot);
void gr_nearby_refresh(gr_lane *lane);
/* Refreshes only between steps. A commit must use this: thousands that each move one body may come
 * in one step, and the index as that step began will do. */
void gr_nearby_catch_up(gr_lane *lane);

#endif
