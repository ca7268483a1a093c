/* Runs lanes, on the game's threads if it has any, and commits what they put out in slot order. */
#ifndef GR_WORKERS_H
#define GR_WORKERS_H

#include "state/lane.h"

typedef struct gr_worker {
    gr_lane lane;
    gr_spool spool; /* the output of the lanes that it has run, until that is committed */
    int32_t direct; /* the lane of the batch whose output it need not spool */
    char gap[128];  /* keeps the next worker's off this one's cache lines */
} gr_worker;

/* Calls `run` for each lane's share of the slots from `first` to before `end`. */
void gr_run_lanes(grue_world *world, uint32_t first, uint32_t end, void (*run)(gr_lane *lane));
void gr_workers_free(grue_world *world);

#endif
