/* The parts of a step that a turn is made of. step.c has them. */
#ifndef GR_TURN_STEP_H
#define GR_TURN_STEP_H

#include "state/lane.h"

/* A step of one actor with the clock stopped and no steering. It thinks only if `decides`, and
 * senses as if `sensed` had passed. The step lasts until gr_world_end_pass. */
void gr_world_begin_pass(grue_world *world, bool keeps_trace);
void gr_world_pass(grue_world *world, uint32_t slot, grue_time sensed, bool decides);
grue_status gr_world_end_pass(grue_world *world);

/* Only the phases in which an actor changes its own rows, for the slots of a lane. */
void gr_lane_think(gr_lane *lane);

#endif
