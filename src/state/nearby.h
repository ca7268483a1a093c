/* Finds the bodies near a point, as they stood when the step began. */
#ifndef GR_NEARBY_H
#define GR_NEARBY_H

#include "state/world.h"

extern const gr_module gr_nearby_module;

typedef struct gr_nearby_entry {
    float x, y;
    uint32_t slot : 26;
    uint32_t faction : 6; /* the number of its gr_faction_bit */
} gr_nearby_entry;

typedef struct gr_nearby {
    const gr_nearby_entry *entries;
    const int32_t *starts; /* of the next row's buckets, from the leftmost that is wanted */
    int32_t width, columns, rows_left;
    int32_t at, stop;
    float x, y, reach_squared;
    uint64_t factions;
} gr_nearby;

#define GR_ALL_FACTIONS UINT64_MAX

/* Walks the bodies, dead ones too, whose centres are within `radius` on the floor and whose
 * gr_faction_bit is in `factions`. The order is not by id: callers break their own ties. */
gr_nearby gr_nearby_from(const grue_world *world, grue_vec3 centre, double radius,
                         uint64_t factions);

/* The next row of candidates, which no test has yet been put to; null ends it. */
static inline const gr_nearby_entry *gr_nearby_run(gr_nearby *walk, int32_t *count) {
    if (walk->rows_left == 0) return NULL;
    const int32_t *starts = walk->starts;
    if (--walk->rows_left > 0) walk->starts += walk->columns;
    *count = starts[walk->width] - starts[0];
    return walk->entries + starts[0];
}

uint32_t gr_nearby_next(gr_nearby *walk); /* GR_NOBODY ends it */

/* In a large world the index is out of the cache. A loop may ask for a walk's buckets several
 * actors ahead, and for its entries, which reads those buckets, a few ahead. */
static inline void gr_nearby_prefetch_buckets(const gr_nearby *walk) {
    for (int32_t row = 0; row < walk->rows_left; row++)
        GR_PREFETCH(walk->starts + (ptrdiff_t)row * walk->columns);
}

static inline void gr_nearby_prefetch_entries(const gr_nearby *walk) {
    for (int32_t row = 0; row < walk->rows_left; row++)
        GR_PREFETCH(walk->entries + walk->starts[(ptrdiff_t)row * walk->columns]);
}

/* Says that a body moved, came or went. The index is rebuilt when a step begins, or on refresh. */
void gr_nearby_touch(grue_world *world, uint32_t slot);
void gr_nearby_refresh(gr_lane *lane);

#endif
