/* Finds marks by place. The free marks of each kind have buckets of their own, and so have the held
 * ones, so that a rare sort is not sought among all the rest. It is a cache, which marks.c keeps.
 */
#ifndef GR_MARK_INDEX_H
#define GR_MARK_INDEX_H

#include "state/marks.h"

enum { GR_MARK_SETS = 64 }; /* further kinds share */

typedef struct gr_mark_index {
    gr_buckets room;               /* which holds the memory */
    gr_buckets sets[GR_MARK_SETS]; /* stretches of it */
} gr_mark_index;

bool gr_mark_index_reserve(gr_mark_index *index, const grue_world *world, int32_t most);
void gr_mark_index_sort(gr_mark_index *index, const gr_mark *marks, int32_t count);

static inline uint32_t gr_mark_set(grue_id kind, bool held) {
    return (2 * (uint32_t)kind + held) % GR_MARK_SETS;
}

#endif
