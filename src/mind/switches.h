/* Named behaviours. Rules and rows can carry names, and an actor passes over those with a name that
 * is switched off for it. */
#ifndef GR_SWITCHES_H
#define GR_SWITCHES_H

#include "state/lane.h"

extern const gr_module gr_switches_module;

/* Whether any of these ids in "behaviours" is off. In a lane, only for the actor at hand. */
bool gr_switched_off(const grue_world *world, uint32_t slot, grue_list behaviours);
void gr_switch_behaviour(gr_lane *lane, uint32_t slot, grue_id behaviour, bool on);

#endif
