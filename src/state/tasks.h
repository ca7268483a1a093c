/* Work for the game's threads that puts nothing out, so that its order cannot matter. */
#ifndef GR_TASKS_H
#define GR_TASKS_H

#include "state/world.h"

/* Calls `task` for each index below `count`, in any order. */
void gr_run_tasks(grue_world *world, grue_task_fn *task, void *data, int32_t count);

/* The same for items too small to be a task each: `span` gets up to `size` neighbours at a time. */
typedef void gr_span_fn(void *data, int32_t first, int32_t end, int32_t worker);
void gr_run_spans(grue_world *world, gr_span_fn *span, void *data, int32_t count, int32_t size);

/* For the rebuilding of a cache that one thread must do whole, in memory that it already has. In a
 * large world it waits to be done beside the next tasks, so it must share nothing that they change.
 * Those added as a step begins are finished with the index of bodies. */
void gr_add_chore(grue_world *world, gr_chore_fn *chore);
void gr_finish_chores(grue_world *world);

#endif
