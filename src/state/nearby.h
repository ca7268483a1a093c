/* Finds the bodies near a point, as they stood when the step began. */
#ifndef GR_NEARBY_H
#define GR_NEARBY_H

#include "state/buckets.h"

extern const gr_module gr_nearby_module;

#define GR_ALL_FACTIONS UINT64_MAX

/* Walks the bodies, dead ones too, whose centres are within `radius` on the floor and whose
 * gr_faction_bit is in `factions`. The order is not by id: callers break their own ties. */
gr_nearby gr_nearby_from(const grue_world *world, grue_vec3 centre, double radius,
                         uint64_t factions);

/* The gr_faction_bit of each faction that has a body in the index besides players'. */
uint64_t gr_minded_factions(const grue_world *world);

/* Says that a body moved, came or went. The index is rebuilt when a step begins, or on refresh. */
void gr_nearby_touch(grue_world *world, uint32_t slot);
void gr_nearby_refresh(gr_lane *lane);

#endif
