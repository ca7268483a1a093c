/* Finds marks by kind and place. Each kind has buckets of its own, so that a rare one is not sought
 * among all the rest. It is a cache, which marks.c keeps. */
#ifndef GR_MARK_INDEX_H
#define GR_MARK_INDEX_H

#include "state/marks.h"

enum { GR_KIND_SETS = 64 }; /* further kinds share */

typedef struct gr_mark_index {
    gr_buckets room;               /* which holds the memory */
    gr_buckets sets[GR_KIND_SETS]; /* stretches of it */
} gr_mark_index;

bool gr_mark_index_reserve(gr_mark_index *index, const grue_world *world, int32_t most);
void gr_mark_index_sort(gr_mark_index *index, const gr_mark *marks, int32_t count);

static inline const gr_buckets *gr_marks_of_kind(const gr_mark_index *index, grue_id kind) {
    return &index->sets[(uint32_t)kind % GR_KIND_SETS];
}

#endif
