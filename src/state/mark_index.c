#include "state/mark_index.h"

typedef struct census {
    int32_t counts[GR_MARK_SETS];
    gr_box bounds[GR_MARK_SETS], all;
} census;

static uint32_t set_of(const gr_mark *mark) {
    return gr_mark_set(mark->kind, mark->holder.generation != 0);
}

static gr_nearby_entry entry_of(const void *marks, int32_t row) {
    grue_vec3 at = ((const gr_mark *)marks)[row].at;
    return (gr_nearby_entry){at.x, at.y, (uint32_t)row & (GR_MOST_ENTRIES - 1)};
}

bool gr_mark_index_reserve(gr_mark_index *index, const grue_world *world, int32_t most) {
    int32_t sets = (int32_t)gr_min(2 * grue_pack_count(world->pack, "mark_kinds"), GR_MARK_SETS);
    return gr_buckets_reserve(&index->room, gr_allocator(world), most + sets * GR_SPARE_BUCKETS, 0);
}

static void take_census(census *found, const gr_mark *marks, int32_t count) {
    *found = (census){.all = GR_NO_BOX};
    for (int32_t i = 0; i < GR_MARK_SETS; i++) found->bounds[i] = GR_NO_BOX;
    for (const gr_mark *mark = marks; mark < marks + count; mark++) {
        found->counts[set_of(mark)]++;
        gr_widen(&found->bounds[set_of(mark)], gr_box_at(mark->at));
    }
    for (int32_t i = 0; i < GR_MARK_SETS; i++) gr_widen(&found->all, found->bounds[i]);
}

static void lay_out(gr_mark_index *index, const census *found, const gr_folds *folds) {
    gr_nearby_entry *entries = index->room.entries.items;
    int32_t *starts = index->room.starts.items;
    for (int32_t i = 0; i < GR_MARK_SETS; i++) {
        gr_buckets *set = &index->sets[i];
        *set = (gr_buckets){{entries}, {starts}, .factions = found->counts[i] > 0};
        if (!set->factions) continue;
        gr_buckets_fit(set, found->bounds[i], found->counts[i], folds);
        size_t buckets = (size_t)set->columns * (size_t)set->rows;
        memset(starts, 0, buckets * sizeof *starts);
        entries += found->counts[i];
        starts += buckets + 1;
    }
}

static int32_t *start_for(const gr_mark_index *index, const gr_mark *mark) {
    const gr_buckets *set = &index->sets[set_of(mark)];
    return GR_AT(&set->starts, int32_t, gr_bucket_of(set, mark->at.x, mark->at.y));
}

void gr_mark_index_sort(gr_mark_index *index, const gr_mark *marks, int32_t count) {
    census found;
    take_census(&found, marks, count);
    lay_out(index, &found, gr_buckets_fold(&index->room, found.all, entry_of, marks, count));
    for (int32_t i = 0; i < count; i++) ++*start_for(index, &marks[i]);
    for (const gr_buckets *set = index->sets; set < index->sets + GR_MARK_SETS; set++)
        gr_buckets_add_up(set, 0, set->columns * set->rows, 0);
    for (int32_t i = count; i-- > 0;)
        *GR_AT(&index->sets[set_of(&marks[i])].entries, gr_nearby_entry,
               --*start_for(index, &marks[i])) = entry_of(marks, i);
}
