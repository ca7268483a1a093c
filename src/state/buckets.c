#include "state/buckets.h"

#define SMALLEST_BUCKET 4.0F

static int32_t most_buckets(int32_t points) { return 2 * points + 64; }

bool gr_buckets_reserve(gr_buckets *index, const grue_allocator *memory, int32_t most,
                        int32_t spare) {
    return gr_array_fit(memory, &index->entries, sizeof(gr_nearby_entry), (int64_t)most + spare) &&
           gr_array_fit(memory, &index->starts, sizeof(int32_t), most_buckets(most) + 8);
}

void gr_buckets_free(gr_buckets *index, const grue_allocator *memory) {
    gr_array_free(memory, &index->entries);
    gr_array_free(memory, &index->starts);
}

void gr_buckets_fit(gr_buckets *index, gr_box all, int32_t count) {
    float width = all.right - all.left, height = all.bottom - all.top;
    float side = SMALLEST_BUCKET;
    while ((width / side + 1) * (height / side + 1) > (float)most_buckets(count)) side *= 1.25F;
    index->left = all.left;
    index->top = all.top;
    index->per_metre = 1 / side;
    index->columns = (int32_t)(width / side) + 1;
    index->rows = (int32_t)(height / side) + 1;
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
    float x = centre.x - index->left;
    float y = centre.y - index->top;
    int32_t left = gr_bucket_along(x - margin, index->per_metre, index->columns);
    int32_t top = gr_bucket_along(y - margin, index->per_metre, index->rows);
    *walk = (gr_nearby){
        .entries = index->entries.items,
        .starts = GR_AT(&index->starts, int32_t, top * index->columns + left),
        .width = gr_bucket_along(x + margin, index->per_metre, index->columns) - left + 1,
        .columns = index->columns,
        .rows_left = gr_bucket_along(y + margin, index->per_metre, index->rows) - top + 1,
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
