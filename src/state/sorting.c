#include "state/sorting.h"

#include "state/actors.h"
#include "state/tasks.h"

enum { MOST_BANDS = 8, BODIES_A_BAND = 4096, LANES_A_TASK = 8 };

/* A lane's bodies, band after band. */
typedef struct parted {
    int32_t starts[MOST_BANDS + 1];
    struct sortee {
        int32_t bucket;
        gr_nearby_entry entry;
    } bodies[GR_LANE_SLOTS];
} parted;

typedef struct sorting {
    const gr_whereabouts *places;
    const gr_buckets *index;
    parted *lanes;
    int32_t band_count;
    int32_t firsts[MOST_BANDS + 1]; /* the first bucket of each band */
} sorting;

static int32_t bands_for(const grue_world *world, int32_t bodies) {
    int32_t most = gr_workers(world) < MOST_BANDS ? gr_workers(world) : MOST_BANDS;
    return bodies / BODIES_A_BAND < most ? bodies / BODIES_A_BAND + 1 : most;
}

/* For every place up to the last that is taken, as such a loop can be vectorised. Returns how many
 * those are. */
static int32_t find_buckets(gr_buckets shape, const gr_lane_places *restrict lane,
                            int32_t *restrict buckets) {
    int32_t places = lane->count > 0 ? lane->present[lane->count - 1] + 1 : 0;
    if (shape.folds) {
        for (int32_t place = 0; place < places; place++)
            buckets[place] = gr_bucket_of(&shape, lane->x[place], lane->y[place]);
    } else {
        for (int32_t place = 0; place < places; place++)
            buckets[place] = gr_bucket_at(&shape, lane->x[place], lane->y[place]);
    }
    return places;
}

/* ---- On one thread ---- */

/* A lane's entries are all found before any is filled, so that their waits on memory overlap. */
static void place_lane(const sorting *work, int32_t index) {
    const gr_lane_places *lane = gr_places_at(work->places, index);
    int32_t *starts = work->index->starts.items, buckets[GR_LANE_SLOTS], count = lane->count;
    gr_nearby_entry *entries = work->index->entries.items, *to[GR_LANE_SLOTS];
    (void)find_buckets(*work->index, lane, buckets);
    for (int32_t i = count; i-- > 0;) {
        to[i] = &entries[--starts[buckets[lane->present[i]]]];
        GR_PREFETCH(to[i]);
    }
    for (int32_t i = count; i-- > 0;) *to[i] = gr_entry_at(lane, index, lane->present[i]);
}

static void sort_whole(const sorting *work) {
    int32_t *starts = work->index->starts.items, buckets[GR_LANE_SLOTS];
    memset(starts, 0, (size_t)work->firsts[1] * sizeof *starts);
    for (int32_t index = 0; index < work->places->lanes.count; index++) {
        const gr_lane_places *lane = gr_places_at(work->places, index);
        (void)find_buckets(*work->index, lane, buckets);
        for (int32_t i = 0, count = lane->count; i < count; i++)
            starts[buckets[lane->present[i]]]++;
    }
    gr_buckets_add_up(work->index, 0, work->firsts[1], 0);
    for (int32_t index = work->places->lanes.count; index-- > 0;) place_lane(work, index);
}

/* ---- In bands ---- */

static void part_lane(const sorting *work, int32_t index) {
    const gr_lane_places *lane = gr_places_at(work->places, index);
    parted *to = &work->lanes[index];
    int32_t buckets[GR_LANE_SLOTS], count = to->starts[0] = 0;
    int32_t places = find_buckets(*work->index, lane, buckets);
    uint8_t inside[GR_LANE_SLOTS] = {0};
    for (int32_t band = 0; band < work->band_count; band++) {
        int32_t first = work->firsts[band], end = work->firsts[band + 1];
        for (int32_t place = 0; place < places; place++)
            inside[place] = (uint8_t)((lane->factions[place] != 0) & (buckets[place] >= first) &
                                      (buckets[place] < end));
        for (uint32_t word = 0; word < GR_LANE_SLOTS; word += 64)
            for (uint64_t bits = gr_bits_of(inside + word); bits; bits &= bits - 1) {
                uint32_t place = word + (uint32_t)gr_lowest_bit(bits);
                to->bodies[count++] =
                    (struct sortee){buckets[place], gr_entry_at(lane, index, place)};
            }
        to->starts[band + 1] = count;
    }
}

static void part_lanes(void *work, int32_t first, int32_t end, int32_t worker) {
    (void)worker;
    for (int32_t i = first; i < end; i++) part_lane(work, i);
}

/* Another thread may have written it. */
static void send_for_part(const sorting *work, int32_t index, int32_t band) {
    if (index < 0 || index >= work->places->lanes.count) return;
    const parted *lane = &work->lanes[index];
    int32_t count = lane->starts[band + 1] - lane->starts[band];
    if (count > 0)
        gr_prefetch_bytes(&lane->bodies[lane->starts[band]], (size_t)count * sizeof *lane->bodies);
}

static void place_part(const sorting *work, const parted *lane, int32_t band) {
    int32_t *starts = work->index->starts.items;
    int32_t first = lane->starts[band], end = lane->starts[band + 1];
    gr_nearby_entry *entries = work->index->entries.items, *to[GR_LANE_SLOTS];
    for (int32_t i = end; i-- > first;) {
        to[i] = &entries[--starts[lane->bodies[i].bucket]];
        GR_PREFETCH(to[i]);
    }
    for (int32_t i = end; i-- > first;) *to[i] = lane->bodies[i].entry;
}

static void sort_band(void *data, int32_t band, int32_t worker) {
    const sorting *work = data;
    int32_t *starts = work->index->starts.items, above = 0;
    int32_t first = work->firsts[band], end = work->firsts[band + 1];
    (void)worker;
    memset(starts + first, 0, (size_t)(end - first) * sizeof *starts);
    for (int32_t index = 0; index < work->places->lanes.count; index++)
        above += work->lanes[index].starts[band];
    for (int32_t index = 0; index < work->places->lanes.count; index++) {
        const parted *lane = &work->lanes[index];
        send_for_part(work, index + 1, band);
        for (int32_t i = lane->starts[band], stop = lane->starts[band + 1]; i < stop; i++)
            starts[lane->bodies[i].bucket]++;
    }
    gr_buckets_add_up(work->index, first, end, above);
    for (int32_t index = work->places->lanes.count; index-- > 0;) {
        send_for_part(work, index - 1, band);
        place_part(work, &work->lanes[index], band);
    }
}

/* ---- Either ---- */

bool gr_sorting_reserve(const grue_world *world, gr_array *scratch) {
    int32_t room = gr_slot_room(world);
    return bands_for(world, room) == 1 ||
           gr_array_fit(gr_allocator(world), scratch, sizeof(parted), gr_lanes_for(room));
}

void gr_sort_bodies(grue_world *world, const gr_whereabouts *places, int32_t count,
                    const gr_buckets *index, const gr_array *scratch) {
    sorting work = {places, index, scratch->items,
                    gr_has_threads(world) ? bands_for(world, count) : 1};
    for (int32_t band = 1; band <= work.band_count; band++)
        work.firsts[band] = index->rows * band / work.band_count * index->columns;
    if (work.band_count == 1) {
        sort_whole(&work);
        return;
    }
    gr_run_spans(world, part_lanes, &work, places->lanes.count, LANES_A_TASK);
    gr_run_tasks(world, sort_band, &work, work.band_count);
}
