/* Points, counting-sorted into square buckets over the box that holds them all. Buckets are stored
 * row by row, so each row of a search is one run of entries. Bodies and marks are found this way.
 */
#ifndef GR_BUCKETS_H
#define GR_BUCKETS_H

#include "state/folds.h"

#include <string.h>

enum { GR_MOST_ENTRIES = 1 << 26 };
enum { GR_SPARE_BUCKETS = 64 }; /* beyond two for each point */

typedef struct gr_nearby_entry {
    float x, y;
    uint32_t slot : 26;   /* or a mark's row */
    uint32_t faction : 6; /* the number of its gr_faction_bit; 0 for a mark */
} gr_nearby_entry;

/* A search. */
typedef struct gr_nearby {
    const gr_nearby_entry *entries;
    const int32_t *starts; /* of the next row's buckets, from the leftmost that is wanted */
    int32_t width, columns, rows_left;
    int32_t at, stop;
    float x, y, reach_squared;
    uint64_t factions;
} gr_nearby;

typedef struct gr_buckets {
    gr_array entries;      /* gr_nearby_entry */
    gr_array starts;       /* int32_t for each bucket, and one more */
    gr_array folding;      /* room for gr_folds, if it can hold enough points to need them */
    const gr_folds *folds; /* if not null, buckets are laid over the folded axes */
    float left, top, per_metre;
    int32_t columns, rows;
    uint64_t factions; /* of those in it; 0 while it is empty */
} gr_buckets;

/* ---- Sorting ---- */

/* Room for `most` points, and for `spare` entries after them. */
bool gr_buckets_reserve(gr_buckets *index, const grue_allocator *memory, int32_t most,
                        int32_t spare);
void gr_buckets_free(gr_buckets *index, const grue_allocator *memory);

/* Folds that have been begun, if the points are so thinly spread that those may help; or null. */
gr_folds *gr_buckets_begin_folds(const gr_buckets *index, gr_box all, int32_t count);
void gr_buckets_end_folds(gr_folds *folds);

/* For one who sorts in parts. `fit` lays the buckets out, over the folds if there are any and they
 * do help. `add_up` turns the counts of a run of buckets into where each ends, given how many
 * points come before. */
void gr_buckets_fit(gr_buckets *index, gr_box all, int32_t count, const gr_folds *folds);
void gr_buckets_add_up(const gr_buckets *index, int32_t first, int32_t end, int32_t before);

/* For a point that has been folded, or needs no folding. */
static inline int32_t gr_bucket_at(const gr_buckets *index, float x, float y) {
    return gr_part_along(y - index->top, index->per_metre, index->rows) * index->columns +
           gr_part_along(x - index->left, index->per_metre, index->columns);
}

static inline int32_t gr_bucket_of(const gr_buckets *index, float x, float y) {
    if (!index->folds) return gr_bucket_at(index, x, y);
    return gr_bucket_at(index, gr_folded(&index->folds->x, x), gr_folded(&index->folds->y, y));
}

typedef gr_nearby_entry gr_entry_fn(const void *points, int32_t number);

/* These two are inline so that `entry_of` is too. */
static inline const gr_folds *gr_buckets_fold(const gr_buckets *index, gr_box all,
                                              gr_entry_fn *entry_of, const void *points,
                                              int32_t count) {
    gr_folds *folds = gr_buckets_begin_folds(index, all, count);
    if (!folds) return NULL;
    for (int32_t i = 0; i < count; i++) {
        gr_nearby_entry at = entry_of(points, i);
        gr_folds_note(folds, at.x, at.y);
    }
    gr_buckets_end_folds(folds);
    return folds;
}

/* All in one go. */
static inline void gr_buckets_sort(gr_buckets *index, gr_entry_fn *entry_of, const void *points,
                                   int32_t count) {
    gr_box bounds = GR_NO_BOX;
    index->factions = 0;
    if (count == 0) return;
    for (int32_t i = 0; i < count; i++) {
        gr_nearby_entry at = entry_of(points, i);
        gr_widen(&bounds, (gr_box){at.x, at.y, at.x, at.y});
        index->factions |= UINT64_C(1) << at.faction;
    }
    gr_buckets_fit(index, bounds, count, gr_buckets_fold(index, bounds, entry_of, points, count));
    int32_t *starts = index->starts.items, total = index->columns * index->rows;
    memset(starts, 0, (size_t)total * sizeof *starts);
    for (int32_t i = 0; i < count; i++) {
        gr_nearby_entry at = entry_of(points, i);
        starts[gr_bucket_of(index, at.x, at.y)]++;
    }
    gr_buckets_add_up(index, 0, total, 0);
    for (int32_t i = count; i-- > 0;) {
        gr_nearby_entry at = entry_of(points, i);
        *GR_AT(&index->entries, gr_nearby_entry, --starts[gr_bucket_of(index, at.x, at.y)]) = at;
    }
}

/* ---- Searching ---- */

/* Walks those within `radius` on the floor whose bit is in `factions`, in no useful order. */
void gr_buckets_search(gr_nearby *walk, const gr_buckets *index, grue_vec3 centre, double radius,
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

#endif
