/* Sorts every body of a gr_whereabouts into buckets, each of which then has its own in slot order.
 * Threads share a large index: they part each lane's bodies into bands of rows, and then sort a
 * band each. */
#ifndef GR_SORTING_H
#define GR_SORTING_H

#include "state/whereabouts.h"

/* `scratch` is an array that only these use. False if memory ran out. */
bool gr_sorting_reserve(const grue_world *world, gr_array *scratch);
/* The index has been fitted to the `count` bodies. */
void gr_sort_bodies(grue_world *world, const gr_whereabouts *places, int32_t count,
                    const gr_buckets *index, const gr_array *scratch);

#endif
