#include "state/nearby.h"

#include "state/actors.h"
#include "state/relations.h"
#include "state/whereabouts.h"
#include "state/workers.h"

#include <string.h>

#define FEW_SHARE 6 /* "few" is up to a sixth of all bodies */

/* Threads share the sorting of a large index, a band of rows each. */
enum { MOST_BANDS = 8, BODIES_A_BAND = 4096 };

_Static_assert(GRUE_MAX_ACTORS <= GR_MOST_ENTRIES, "an entry has room for any slot");

/* A horde that looks for a few players would wade through itself, so the factions with few bodies
 * have a second, coarser index of their own. */
typedef struct nearby {
    gr_buckets all, few;
    gr_whereabouts places;
    uint64_t minded;
    int32_t band_count;
    int32_t few_count;
    bool fresh;
    bool still; /* no body has a velocity */
} nearby;

static nearby *nearby_of(const grue_world *world) { return world->states[GR_MODULE_NEARBY]; }

void gr_nearby_touch(grue_world *world, uint32_t slot) {
    nearby *self = nearby_of(world);
    self->fresh = self->still = false;
    gr_whereabouts_touch(&self->places, slot);
}

static const gr_lane_places *lane_at(const nearby *self, int32_t index) {
    return GR_AT(&self->places.lanes, gr_lane_places, index);
}

static gr_nearby_entry entry_at(const gr_lane_places *lane, int32_t index, uint32_t place) {
    uint32_t slot = (uint32_t)index * GR_LANE_SLOTS + place;
    return (gr_nearby_entry){lane->x[place], lane->y[place], slot & 0x3FFFFFF,
                             lane->factions[place] & 63};
}

/* ---- Sorting ---- */

typedef struct band {
    gr_buckets shape;
    int32_t first, end; /* its buckets */
} band;

/* The bodies of a lane that fall in a band. Those above it are only counted. */
typedef struct sifted {
    int32_t count, above;
    const uint8_t *places;
    uint8_t chosen[GR_LANE_SLOTS];
    int32_t buckets[GR_LANE_SLOTS]; /* by place */
} sifted;

static void sift(band rows, const gr_lane_places *restrict lane, sifted *restrict kept) {
    int32_t lowest = gr_bucket_of(&rows.shape, lane->bounds.left, lane->bounds.top);
    int32_t highest = gr_bucket_of(&rows.shape, lane->bounds.right, lane->bounds.bottom);
    kept->count = highest < rows.first || lowest >= rows.end ? 0 : lane->count;
    kept->above = highest < rows.first ? lane->count : 0;
    kept->places = lane->present;
    if (kept->count == 0) return;
    int32_t last = lane->present[lane->count - 1];
    for (int32_t place = 0; place <= last; place++)
        kept->buckets[place] = gr_bucket_of(&rows.shape, lane->x[place], lane->y[place]);
    if (lowest >= rows.first && highest < rows.end) return;
    uint8_t inside[GR_LANE_SLOTS] = {0};
    int32_t above = 0, count = 0;
    for (int32_t place = 0; place <= last; place++) {
        int32_t bucket = kept->buckets[place], present = lane->factions[place] != 0;
        above += present & (bucket < rows.first);
        inside[place] = (uint8_t)(present & (bucket >= rows.first) & (bucket < rows.end));
    }
    for (int32_t first = 0; first < GR_LANE_SLOTS; first += 64)
        for (uint64_t bits = gr_bits_of(inside + first); bits; bits &= bits - 1)
            kept->chosen[count++] = (uint8_t)(first + gr_lowest_bit(bits));
    kept->places = kept->chosen;
    kept->count = count;
    kept->above = above;
}

/* Returns how many bodies lie above the band. */
static int32_t count_bodies(const nearby *self, band rows) {
    int32_t *starts = rows.shape.starts.items;
    int32_t above = 0;
    memset(starts + rows.first, 0, (size_t)(rows.end - rows.first) * sizeof *starts);
    for (int32_t i = 0; i < self->places.lanes.count; i++) {
        sifted kept;
        sift(rows, lane_at(self, i), &kept);
        above += kept.above;
        for (int32_t j = 0; j < kept.count; j++) starts[kept.buckets[kept.places[j]]]++;
    }
    return above;
}

/* A lane's entries are all found before any is filled, so that their waits on memory overlap. */
static void place_bodies(const nearby *self, band rows) {
    int32_t *starts = rows.shape.starts.items;
    gr_nearby_entry *entries = rows.shape.entries.items;
    for (int32_t i = self->places.lanes.count; i-- > 0;) {
        const gr_lane_places *lane = lane_at(self, i);
        sifted kept;
        sift(rows, lane, &kept);
        gr_nearby_entry *to[GR_LANE_SLOTS];
        for (int32_t j = kept.count; j-- > 0;) {
            to[j] = &entries[--starts[kept.buckets[kept.places[j]]]];
            GR_PREFETCH(to[j]);
        }
        for (int32_t j = kept.count; j-- > 0;) *to[j] = entry_at(lane, i, kept.places[j]);
    }
}

static void sort_band(const nearby *self, int32_t index) {
    const gr_buckets *all = &self->all;
    band rows = {*all, all->rows * index / self->band_count * all->columns,
                 all->rows * (index + 1) / self->band_count * all->columns};
    gr_buckets_add_up(all, rows.first, rows.end, count_bodies(self, rows));
    place_bodies(self, rows);
}

/* Lists them at the far end of their own array, which has room for them twice. */
static const gr_nearby_entry *pick_the_few(const nearby *self) {
    uint64_t factions = self->few.factions;
    gr_nearby_entry *picked = GR_AT(&self->few.entries, gr_nearby_entry, self->few_count);
    gr_nearby_entry *to = picked;
    for (int32_t i = 0; i < self->places.lanes.count; i++) {
        const gr_lane_places *lane = lane_at(self, i);
        int32_t left = 0;
        for (int32_t bit = 0; bit < 64 && factions >> bit; bit++)
            if (factions >> bit & 1) left += lane->sizes[bit];
        for (const uint8_t *place = lane->present; left > 0; place++) {
            gr_nearby_entry at = entry_at(lane, i, *place);
            if (!(factions >> at.faction & 1)) continue;
            *to++ = at;
            left--;
        }
    }
    return picked;
}

static gr_nearby_entry picked_entry(const void *picked, int32_t number) {
    return ((const gr_nearby_entry *)picked)[number];
}

static void sort_part(void *data, int32_t index, int32_t worker) {
    nearby *self = data;
    (void)worker;
    if (index > 0) sort_band(self, index - 1);
    if (index == 0 && self->few_count > 0)
        gr_buckets_sort(&self->few, picked_entry, pick_the_few(self), self->few_count);
}

/* Returns how many bodies there are. */
static int32_t take_census(nearby *self, gr_box *bounds) {
    int32_t sizes[64] = {0};
    int32_t count = self->few_count = 0;
    self->still = true;
    self->minded = 0;
    for (int32_t i = 0; i < self->places.lanes.count; i++) {
        const gr_lane_places *lane = lane_at(self, i);
        for (int32_t bit = 0; bit < 64; bit++) sizes[bit] += lane->sizes[bit];
        count += lane->count;
        self->minded |= lane->minded;
        gr_widen(bounds, lane->bounds);
        self->still &= !lane->restless;
    }
    for (int32_t bit = 0; bit < 64; bit++) {
        if (sizes[bit] == 0) continue;
        self->all.factions |= gr_faction_bit(bit);
        if (self->few_count + sizes[bit] > count / FEW_SHARE) continue;
        self->few.factions |= gr_faction_bit(bit);
        self->few_count += sizes[bit];
    }
    return count;
}

static void sort(const grue_world *world, nearby *self) {
    gr_box bounds = GR_NO_BOX;
    int32_t count = take_census(self, &bounds);
    if (count == 0) return;
    gr_buckets_fit(&self->all, bounds, count);
    int32_t most = gr_workers(world) < MOST_BANDS ? gr_workers(world) : MOST_BANDS;
    self->band_count = count / BODIES_A_BAND < most ? count / BODIES_A_BAND + 1 : most;
    if (self->band_count == 1) {
        sort_part(self, 0, 0);
        sort_part(self, 1, 0);
        return;
    }
    gr_run_tasks(world, sort_part, self, self->band_count + 1);
}

static void rebuild(gr_lane *lane, bool measuring) {
    grue_world *world = lane->world;
    nearby *self = nearby_of(world);
    self->all.factions = self->few.factions = 0;
    int32_t room = gr_slot_room(world);
    self->fresh =
        gr_buckets_reserve(&self->all, gr_allocator(world), room, 0) &&
        gr_buckets_reserve(&self->few, gr_allocator(world), room / FEW_SHARE, room / FEW_SHARE) &&
        gr_whereabouts_read(&self->places, world, measuring);
    lane->failed |= !self->fresh;
    if (self->fresh) sort(world, self);
}

void gr_nearby_refresh(gr_lane *lane) {
    if (!nearby_of(lane->world)->fresh) rebuild(lane, false);
}

static void begin(gr_lane *lane) {
    bool measuring = lane->world->dt > 0 && !nearby_of(lane->world)->still;
    if (measuring || !nearby_of(lane->world)->fresh) rebuild(lane, measuring);
}

/* ---- Asking ---- */

uint64_t gr_minded_factions(const grue_world *world) { return nearby_of(world)->minded; }

gr_nearby gr_nearby_from(const grue_world *world, grue_vec3 centre, double radius,
                         uint64_t factions) {
    const nearby *self = nearby_of(world);
    const gr_buckets *index =
        factions & self->all.factions & ~self->few.factions ? &self->all : &self->few;
    return gr_buckets_search(index, centre, radius, factions);
}

static grue_status bind(grue_world *world) {
    nearby *self = nearby_of(world);
    gr_whereabouts_forget(&self->places);
    self->fresh = self->still = false;
    self->all.factions = self->few.factions = 0;
    return GRUE_OK;
}

static void release(grue_world *world) {
    nearby *self = nearby_of(world);
    gr_buckets_free(&self->all, gr_allocator(world));
    gr_buckets_free(&self->few, gr_allocator(world));
    gr_whereabouts_free(&self->places, gr_allocator(world));
}

const gr_module gr_nearby_module = {
    .size = sizeof(nearby), .bind = bind, .release = release, .begin = begin};
