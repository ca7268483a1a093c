/* The time of day, and the schedules that follow it. */
#ifndef GR_SCHEDULES_H
#define GR_SCHEDULES_H

#include "grue/life.h"
#include "state/lane.h"

grue_time gr_time_of_day(const grue_world *world);
/* These need the world to be between steps, or a lane that is alone. */
void gr_set_time_of_day(grue_world *world, grue_time time, bool skip);
void gr_set_day_length(grue_world *world, grue_time length);

/* Alone: puts a body where its schedule has it now, and claims the mark there. The caller tells the
 * game. False, with no change, if it has no schedule or that gives it nowhere to be. A whole town
 * may be placed at once, so the caller refreshes the index of bodies, once. */
bool gr_schedule_place(gr_lane *lane, uint32_t slot);

#endif
