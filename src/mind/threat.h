/* A monster's threat table: who has earned its attention, fading with time. */
#ifndef GR_THREAT_H
#define GR_THREAT_H

#include "state/lane.h"

enum { GR_MAX_THREATS = 64 }; /* in one table; the least goes */

double gr_threat_of(const grue_world *world, uint32_t slot, grue_actor who);
/* A negative amount lowers it, to no less than 0. From a lane, only for the actor at hand. */
void gr_add_threat(gr_lane *lane, uint32_t slot, grue_actor who, double amount);

#endif
