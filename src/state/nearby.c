#include "state/nearby.h"

#include "state/actors.h"
#include "state/relations.h"
#include "state/sorting.h"
#include "state/tasks.h"

#define FEW_SHARE 6 /* "few" is up to a sixth of all bodies */

/* A horde that looks for a few players would wade through itself, so the factions with few bodies
 * have a second, coarser index of their own. */
typedef struct nearby {
    gr_buckets all, few;
    gr_whereabouts places;
    gr_array scratch; /* for sorting */
    uint64_t minded;
    int32_t few_count;
    bool fresh;
    bool still; /* no body has a velocity */
} nearby;

static nearby *nearby_of(const grue_world *world) { return world->states[GR_MODULE_NEARBY]; }

void gr_nearby_touch_too(const grue_world *world, uint32_t slot) {
    gr_whereabouts_touch(&nearby_of(world)->places, slot);
}

void gr_nearby_touch(grue_world *world, uint32_t slot) {
    nearby_of(world)->fresh = nearby_of(world)->still = false;
    gr_nearby_touch_too(world, slot);
}

/* ---- Sorting ---- */

/* Lists them at the far end of their own array, which has room for them twice. */
static const gr_nearby_entry *pick_the_few(const nearby *self) {
    uint64_t factions = self->few.factions;
    gr_nearby_entry *picked = GR_AT(&self->few.entries, gr_nearby_entry, self->few_count);
    gr_nearby_entry *to = picked;
    for (int32_t i = 0; i < self->places.lanes.count; i++) {
        const gr_lane_places *lane = gr_places_at(&self->places, i);
        int32_t left = 0;
        for (int32_t bit = 0; bit < 64 && factions >> bit; bit++)
            if (factions >> bit & 1) left += lane->sizes[bit];
        for (const uint8_t *place = lane->present; left > 0; place++) {
            gr_nearby_entry at = gr_entry_at(lane, i, *place);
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

static void sort_the_few(grue_world *world) {
    nearby *self = nearby_of(world);
    gr_buckets_sort(&self->few, picked_entry, pick_the_few(self), self->few_count);
}

/* Returns how many bodies there are. */
static int32_t take_census(nearby *self, gr_box *bounds) {
    int32_t sizes[64] = {0};
    int32_t count = self->few_count = 0;
    self->still = true;
    self->minded = 0;
    for (int32_t i = 0; i < self->places.lanes.count; i++) {
        const gr_lane_places *lane = gr_places_at(&self->places, i);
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

static const gr_folds *fold(const nearby *self, gr_box bounds, int32_t count) {
    gr_folds *folds = gr_buckets_begin_folds(&self->all, bounds, count);
    if (!folds) return NULL;
    for (int32_t i = 0; i < self->places.lanes.count; i++) {
        const gr_lane_places *lane = gr_places_at(&self->places, i);
        for (const uint8_t *place = lane->present; place < lane->present + lane->count; place++)
            gr_folds_note(folds, lane->x[*place], lane->y[*place]);
    }
    gr_buckets_end_folds(folds);
    return folds;
}

static void sort(grue_world *world, nearby *self) {
    gr_box bounds = GR_NO_BOX;
    int32_t count = take_census(self, &bounds);
    if (count == 0) return;
    gr_buckets_fit(&self->all, bounds, count, fold(self, bounds, count));
    if (self->few_count > 0) gr_add_chore(world, sort_the_few);
    gr_sort_bodies(world, &self->places, count, &self->all, &self->scratch);
    gr_finish_chores(world);
}

static void rebuild(gr_lane *lane, bool measuring) {
    grue_world *world = lane->world;
    nearby *self = nearby_of(world);
    self->all.factions = self->few.factions = 0;
    int32_t room = gr_slot_room(world);
    self->fresh =
        gr_buckets_reserve(&self->all, gr_allocator(world), room, 0) &&
        gr_buckets_reserve(&self->few, gr_allocator(world), room / FEW_SHARE, room / FEW_SHARE) &&
        gr_sorting_reserve(world, &self->scratch) &&
        gr_whereabouts_read(&self->places, world, measuring);
    lane->failed |= !self->fresh;
    if (self->fresh) sort(world, self);
}

void gr_nearby_refresh(gr_lane *lane) {
    if (!nearby_of(lane->world)->fresh) rebuild(lane, false);
}

void gr_nearby_catch_up(gr_lane *lane) {
    if (!lane->world->stepping) gr_nearby_refresh(lane);
}

static void begin(gr_lane *lane) {
    bool measuring = lane->world->dt > 0 && !nearby_of(lane->world)->still;
    if (measuring || !nearby_of(lane->world)->fresh) rebuild(lane, measuring);
    gr_finish_chores(lane->world);
}

/* ---- Asking ---- */

uint64_t gr_minded_factions(const grue_world *world) { return nearby_of(world)->minded; }

void gr_nearby_begin(gr_nearby *walk, const grue_world *world, grue_vec3 centre, double radius,
                     uint64_t factions) {
    const nearby *self = nearby_of(world);
    const gr_buckets *index =
        factions & self->all.factions & ~self->few.factions ? &self->all : &self->few;
    gr_buckets_search(walk, index, centre, radius, factions);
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
    gr_array_free(gr_allocator(world), &self->scratch);
    gr_whereabouts_free(&self->places, gr_allocator(world));
}

const gr_module gr_nearby_module = {
    .size = sizeof(nearby), .bind = bind, .release = release, .begin = begin};
