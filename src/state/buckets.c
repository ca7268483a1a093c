#include "state/buckets.h"

#define SMALLEST_BUCKET 4.0F
#define COARSE_BUCKET 32.0F /* from which folding is tried */

enum { FEWEST_TO_FOLD = 256 };

static int32_t most_buckets(int32_t points) { return 2 * points + GR_SPARE_BUCKETS; }

bool gr_buckets_reserve(gr_buckets *index, const grue_allocator *memory, int32_t most,
                        int32_t spare) {
    return gr_array_fit(memory, &index->entries, sizeof(gr_nearby_entry), (int64_t)most + spare) &&
           gr_array_fit(memory, &index->starts, sizeof(int32_t), most_buckets(most) + 8) &&
           (most < FEWEST_TO_FOLD || index->folding.items ||
            gr_array_set_room(memory, &index->folding, sizeof(gr_folds), 1));
}

void gr_buckets_free(gr_buckets *index, const grue_allocator *memory) {
    gr_array_free(memory, &index->entries);
    gr_array_free(memory, &index->starts);
    gr_array_free(memory, &index->folding);
}

static float side_for(gr_box all, int32_t count) {
    float width = all.right - all.left, height = all.bottom - all.top;
    float side = SMALLEST_BUCKET;
    while ((width / side + 1) * (height / side + 1) > (float)most_buckets(count)) side *= 1.25F;
    return side;
}

gr_folds *gr_buckets_begin_folds(const gr_buckets *index, gr_box all, int32_t count) {
    if (count < FEWEST_TO_FOLD || side_for(all, count) < COARSE_BUCKET) return NULL;
    gr_folds_begin(index->folding.items, all);
    return index->folding.items;
}

/* Without a gap, points that stand in ranks would all fold to one place. */
void gr_buckets_end_folds(gr_folds *folds) { gr_folds_end(folds, SMALLEST_BUCKET); }

void gr_buckets_fit(gr_buckets *index, gr_box all, int32_t count, const gr_folds *folds) {
    float side = side_for(all, count);
    index->folds = folds && 2 * side_for(gr_folded_box(folds, all), count) < side ? folds : NULL;
    if (index->folds) {
        all = gr_folded_box(folds, all);
        side = side_for(all, count);
    }
    float width = all.right - all.left, height = all.bottom - all.top;
    index->left = all.left;
    index->top = all.top;
    index->per_metre = 1 / side;
    index->columns = (int32_t)(width * index->per_metre) + 1;
    index->rows = (int32_t)(height * index->per_metre) + 1;
    *GR_AT(&index->starts, int32_t, index->columns * index->rows) = count;
}

void gr_buckets_add_up(const gr_buckets *index, int32_t first, int32_t end, int32_t before) {
    int32_t *starts = index->starts.items;
    for (int32_t i = first; i < end; i++) starts[i] = before += starts[i];
}

void gr_buckets_search(gr_nearby *walk, const gr_buckets *index, grue_vec3 centre, double radius,
                       uint64_t factions) {
    if (!(factions & index->factions) || !(radius >= 0)) {
        *walk = (gr_nearby){0};
        return;
    }
    float reach = (float)gr_min(radius, 4 * GRUE_MAX_COORDINATE);
    float margin = reach * 1.001F + 0.01F; /* so that rounding never leaves out an edge bucket */
    gr_box box = {centre.x - margin, centre.y - margin, centre.x + margin, centre.y + margin};
    if (index->folds) box = gr_folded_box(index->folds, box);
    int32_t left = gr_part_along(box.left - index->left, index->per_metre, index->columns);
    int32_t top = gr_part_along(box.top - index->top, index->per_metre, index->rows);
    *walk = (gr_nearby){
        .entries = index->entries.items,
        .starts = GR_AT(&index->starts, int32_t, top * index->columns + left),
        .width =
            gr_part_along(box.right - index->left, index->per_metre, index->columns) - left + 1,
        .columns = index->columns,
        .rows_left =
            gr_part_along(box.bottom - index->top, index->per_metre, index->rows) - top + 1,
        .x = centre.x,
        .y = centre.y,
        .reach_squared = reach * reach,
        .factions = factions};
}

uint32_t gr_nearby_next(gr_nearby *walk) {
    for (int32_t at = walk->at, stop = walk->stop;;) {
        for (; at < stop; at++) {
            const gr_nearby_entry *next = &walk->entries[at];
            float dx = next->x - walk->x;
            float dy = next->y - walk->y;
            if (!(dx * dx + dy * dy <= walk->reach_squared) ||
                !(walk->factions >> next->faction & 1))
                continue;
            walk->at = at + 1;
            walk->stop = stop;
            return next->slot;
        }
        int32_t count = 0;
        const gr_nearby_entry *run = gr_nearby_run(walk, &count);
        walk->at = walk->stop = 0;
        if (!run) return GR_NOBODY;
        at = (int32_t)(run - walk->entries);
        stop = at + count;
    }
}
