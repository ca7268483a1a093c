/* Work for the game's threads that puts nothing out, so that its order cannot matter. */
#ifndef GR_TASKS_H
#define GR_TASKS_H

#include "state/world.h"

/* Calls `task` for each index below `count`, in any order. */
void gr_run_tasks(grue_world *world, grue_task_fn *task, void *data, int32_t count);

/* For the rebuilding of a cache that one thread must do whole, in memory that it already has. In a
 * large world it waits to be done beside the next tasks, so it must share nothing that they change.
 * Those added as a step begins are finished with the index of bodies. */
void gr_add_chore(grue_world *world, gr_chore_fn *chore);
void gr_finish_chores(grue_world *world);

#endif
