/* Bodies are counting-sorted into square buckets over the box that holds them all. Buckets are
 * stored row by row, so each row of a query is one run of entries. */
#include "state/nearby.h"

#include "state/actors.h"
#include "state/relations.h"
#include "state/workers.h"

#include <string.h>

#define SMALLEST_BUCKET 4.0F
#define FEW_SHARE 6 /* "few" is up to a sixth of all bodies */
/* A jump faster than this is a teleport, not a velocity to steer around. */
#define FASTEST_BODY 100.0F

/* A large index is sorted in bands of rows, which threads can share and which fit in the cache. */
enum { LANES_A_TASK = 8, MOST_BANDS = 32, BODIES_A_BAND = 4096 };

_Static_assert(GRUE_MAX_ACTORS <= 1 << 26, "an entry has room for any slot");

typedef struct box {
    float left, top, right, bottom;
} box;

static const box no_box = {INFINITY, INFINITY, -INFINITY, -INFINITY};

/* One lane's bodies on their way into the index, in a borrowed page. */
typedef struct unsorted {
    gr_nearby_entry entries[GR_LANE_SLOTS];
    uint16_t sizes[64];             /* of the factions */
    uint16_t bands[MOST_BANDS + 1]; /* where each starts, once the entries are grouped by band */
    box bounds;
    int32_t count;
    bool still;
} unsorted;

_Static_assert(sizeof(unsorted) <= GR_PAGE, "a lane's bodies fit in a page");

typedef struct buckets {
    gr_array entries; /* gr_nearby_entry */
    gr_array starts;  /* int32_t for each bucket, and one more */
    float left, top, per_metre;
    int32_t columns, rows;
    uint64_t factions; /* of those in it */
} buckets;

/* A horde that looks for a few players would wade through itself, so the factions with few bodies
 * have a second, coarser index of their own. */
typedef struct nearby {
    buckets all, few;
    gr_array lanes;                 /* unsorted *, while it is rebuilt */
    int32_t band_shift, band_count; /* from a row of `all` to its band */
    int32_t band_starts[MOST_BANDS + 1];
    int32_t few_count;
    bool fresh;
    bool still;     /* no body has a velocity */
    bool measuring; /* this rebuild also works out velocities */
} nearby;

static nearby *nearby_of(const grue_world *world) { return world->states[GR_MODULE_NEARBY]; }

void gr_nearby_touch(grue_world *world) {
    nearby_of(world)->fresh = nearby_of(world)->still = false;
}

static unsorted **lane_at(const nearby *self, int32_t index) {
    return (unsorted **)self->lanes.items + index;
}

/* ---- Reading the bodies, a lane at a time ---- */

static void widen(box *bounds, box by) {
    bounds->left = by.left < bounds->left ? by.left : bounds->left;
    bounds->top = by.top < bounds->top ? by.top : bounds->top;
    bounds->right = by.right > bounds->right ? by.right : bounds->right;
    bounds->bottom = by.bottom > bounds->bottom ? by.bottom : bounds->bottom;
}

/* Returns whether it stood still. */
static bool measure_velocity(gr_body *body, float per_second) {
    grue_vec3 velocity = gr_scale(gr_sub(body->position, body->previous), per_second);
    float squared = gr_dot(velocity, velocity);
    /* Chosen by index, as a branch on who is moving could not be predicted. */
    const grue_vec3 either[2] = {{0}, velocity};
    body->velocity = either[(squared > 0) & (squared < FASTEST_BODY * FASTEST_BODY)];
    body->previous = body->position;
    return squared == 0;
}

static void read_lane(const grue_world *world, unsorted *to, uint32_t first) {
    uint32_t end = first + GR_LANE_SLOTS < world->slots ? first + GR_LANE_SLOTS : world->slots;
    bool measuring = nearby_of(world)->measuring, still = true;
    float per_second = measuring ? (float)(1 / gr_seconds(world->dt)) : 0;
    box bounds = no_box;
    int32_t count = 0;
    memset(to->sizes, 0, sizeof to->sizes);
    for (uint32_t slot = first; slot < end; slot++) {
        gr_body *body = &world->bodies[slot];
        if (measuring) still &= measure_velocity(body, per_second);
        if ((body->flags & (GR_EXISTS | GR_ABSENT)) != GR_EXISTS) continue;
        float x = body->position.x, y = body->position.y;
        to->entries[count++] = (gr_nearby_entry){x, y, slot & 0x3FFFFFF, body->faction & 63};
        to->sizes[body->faction & 63]++;
        widen(&bounds, (box){x, y, x, y});
    }
    to->bounds = bounds;
    to->count = count;
    to->bands[0] = 0;
    to->bands[1] = (uint16_t)count;
    to->still = still;
}

static void read_lanes(void *data, int32_t index, int32_t worker) {
    const grue_world *world = data;
    const nearby *self = nearby_of(world);
    (void)worker;
    for (int32_t i = index * LANES_A_TASK; i < (index + 1) * LANES_A_TASK && i < self->lanes.count;
         i++)
        read_lane(world, *lane_at(self, i), (uint32_t)i * GR_LANE_SLOTS);
}

/* ---- Sorting them ---- */

static int32_t bucket_along(float offset, float per_metre, int32_t count) {
    float bucket = offset * per_metre, last = (float)(count - 1);
    bucket = bucket > 0 ? bucket : 0;
    return (int32_t)(bucket < last ? bucket : last);
}

static int32_t bucket_of(const buckets *index, const gr_nearby_entry *at) {
    return bucket_along(at->y - index->top, index->per_metre, index->rows) * index->columns +
           bucket_along(at->x - index->left, index->per_metre, index->columns);
}

static int32_t most_buckets(int32_t bodies) { return 2 * bodies + 64; }

static void fit(buckets *index, box all, int32_t count) {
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

static void group_by_band(const nearby *self, unsorted *lane) {
    const buckets shape = self->all;
    gr_nearby_entry entries[GR_LANE_SLOTS];
    uint8_t bands[GR_LANE_SLOTS];
    uint16_t starts[MOST_BANDS + 1] = {0};
    int32_t count = lane->count, shift = self->band_shift;
    memcpy(entries, lane->entries, (size_t)count * sizeof *entries);
    for (int32_t i = 0; i < count; i++)
        bands[i] =
            (uint8_t)(bucket_along(entries[i].y - shape.top, shape.per_metre, shape.rows) >> shift);
    for (int32_t i = 0; i < count; i++) starts[bands[i]]++;
    for (int32_t i = 1; i <= MOST_BANDS; i++) starts[i] += starts[i - 1];
    for (int32_t i = count; i-- > 0;) lane->entries[--starts[bands[i]]] = entries[i];
    memcpy(lane->bands, starts, sizeof starts);
}

static void group_lanes(void *data, int32_t index, int32_t worker) {
    const nearby *self = data;
    (void)worker;
    for (int32_t i = index * LANES_A_TASK; i < (index + 1) * LANES_A_TASK && i < self->lanes.count;
         i++)
        group_by_band(self, *lane_at(self, i));
}

/* Turns the counts of a run of buckets into where each ends. */
static void add_up(int32_t *starts, int32_t first, int32_t end, int32_t sum) {
    for (int32_t i = first; i < end; i++) starts[i] = sum += starts[i];
}

static void sort_band(const nearby *self, int32_t band) {
    enum { AHEAD = 4 };
    const buckets shape = self->all;
    int32_t *starts = shape.starts.items;
    int32_t first = (band << self->band_shift) * shape.columns;
    int32_t end =
        (band + 1 < self->band_count ? (band + 1) << self->band_shift : shape.rows) * shape.columns;
    memset(starts + first, 0, (size_t)(end - first) * sizeof *starts);
    for (int32_t i = 0; i < self->lanes.count; i++) {
        const unsorted *lane = *lane_at(self, i);
        const unsorted *later = *lane_at(self, i + AHEAD < self->lanes.count ? i + AHEAD : i);
        GR_PREFETCH(&later->entries[later->bands[band]]);
        GR_PREFETCH(&later->entries[(later->bands[band] + later->bands[band + 1]) / 2]);
        GR_PREFETCH(&later->entries[later->bands[band + 1]]);
        for (int32_t j = lane->bands[band], stop = lane->bands[band + 1]; j < stop; j++)
            starts[bucket_of(&shape, &lane->entries[j])]++;
    }
    add_up(starts, first, end, self->band_starts[band]);
    for (int32_t i = self->lanes.count; i-- > 0;) {
        const unsorted *lane = *lane_at(self, i);
        for (int32_t j = lane->bands[band + 1], stop = lane->bands[band]; j-- > stop;)
            *GR_AT(&shape.entries, gr_nearby_entry,
                   --starts[bucket_of(&shape, &lane->entries[j])]) = lane->entries[j];
    }
}

/* Lists them at the far end of their own array, which has room for them twice. */
static const gr_nearby_entry *pick_the_few(const nearby *self, box *bounds) {
    uint64_t factions = self->few.factions;
    gr_nearby_entry *picked = GR_AT(&self->few.entries, gr_nearby_entry, self->few_count);
    gr_nearby_entry *to = picked;
    for (int32_t i = 0; i < self->lanes.count; i++) {
        const unsorted *lane = *lane_at(self, i);
        int32_t left = 0;
        for (int32_t bit = 0; bit < 64 && factions >> bit; bit++)
            if (factions >> bit & 1) left += lane->sizes[bit];
        for (const gr_nearby_entry *at = lane->entries; left > 0; at++) {
            if (!(factions >> at->faction & 1)) continue;
            widen(bounds, (box){at->x, at->y, at->x, at->y});
            *to++ = *at;
            left--;
        }
    }
    return picked;
}

static void sort_the_few(nearby *self) {
    buckets *index = &self->few;
    box bounds = no_box;
    const gr_nearby_entry *picked = pick_the_few(self, &bounds);
    fit(index, bounds, self->few_count);
    int32_t *starts = index->starts.items;
    int32_t total = index->columns * index->rows;
    memset(starts, 0, (size_t)total * sizeof *starts);
    for (int32_t i = 0; i < self->few_count; i++) starts[bucket_of(index, &picked[i])]++;
    add_up(starts, 0, total, 0);
    for (int32_t i = self->few_count; i-- > 0;)
        *GR_AT(&index->entries, gr_nearby_entry, --starts[bucket_of(index, &picked[i])]) =
            picked[i];
}

static void sort_part(void *data, int32_t index, int32_t worker) {
    nearby *self = data;
    (void)worker;
    if (index > 0) sort_band(self, index - 1);
    if (index == 0 && self->few_count > 0) sort_the_few(self);
}

/* Returns how many bodies there are. */
static int32_t take_census(nearby *self, box *bounds) {
    int32_t sizes[64] = {0};
    int32_t count = self->few_count = 0;
    if (self->measuring) self->still = true;
    for (int32_t i = 0; i < self->lanes.count; i++) {
        const unsorted *lane = *lane_at(self, i);
        for (int32_t bit = 0; bit < 64; bit++) sizes[bit] += lane->sizes[bit];
        count += lane->count;
        widen(bounds, lane->bounds);
        self->still &= lane->still;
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

static void choose_bands(nearby *self, int32_t count) {
    int32_t most = count / BODIES_A_BAND < MOST_BANDS ? count / BODIES_A_BAND + 1 : MOST_BANDS;
    self->band_shift = 0;
    while ((self->all.rows - 1) >> self->band_shift >= most) self->band_shift++;
    self->band_count = ((self->all.rows - 1) >> self->band_shift) + 1;
}

static void sort(const grue_world *world, nearby *self) {
    int32_t tasks = (self->lanes.count + LANES_A_TASK - 1) / LANES_A_TASK;
    box bounds = no_box;
    gr_run_tasks(world, read_lanes, (void *)world, tasks);
    int32_t count = take_census(self, &bounds);
    if (count == 0) return;
    fit(&self->all, bounds, count);
    choose_bands(self, count);
    memset(self->band_starts, 0, sizeof self->band_starts);
    if (self->band_count == 1) {
        sort_part(self, 0, 0);
        sort_part(self, 1, 0);
        return;
    }
    gr_run_tasks(world, group_lanes, self, tasks);
    for (int32_t i = 0; i < self->lanes.count; i++)
        for (int32_t band = 0; band < MOST_BANDS; band++)
            self->band_starts[band] += (*lane_at(self, i))->bands[band];
    gr_run_tasks(world, sort_part, self, self->band_count + 1);
}

/* Room is made for `most` bodies, so that a count that wavers does not allocate. */
static bool make_room(const grue_world *world, buckets *index, int32_t most, int32_t copies) {
    return gr_array_fit(gr_allocator(world), &index->entries, sizeof(gr_nearby_entry),
                        (int64_t)most * copies) &&
           gr_array_fit(gr_allocator(world), &index->starts, sizeof(int32_t),
                        most_buckets(most) + 8);
}

static bool borrow_pages(grue_world *world, nearby *self) {
    int32_t room = gr_slot_room(world);
    if (!make_room(world, &self->all, room, 1) ||
        !make_room(world, &self->few, room / FEW_SHARE, 2) ||
        !gr_array_fit(gr_allocator(world), &self->lanes, sizeof(unsorted *),
                      room / GR_LANE_SLOTS + 1))
        return false;
    while ((uint32_t)self->lanes.count * GR_LANE_SLOTS < world->slots) {
        unsorted *page = gr_page_take(&world->store.reserve);
        if (!page) return false;
        *lane_at(self, self->lanes.count++) = page;
    }
    return true;
}

static void rebuild(gr_lane *lane, bool measuring) {
    grue_world *world = lane->world;
    nearby *self = nearby_of(world);
    self->all.factions = self->few.factions = 0;
    self->measuring = measuring;
    self->fresh = borrow_pages(world, self);
    lane->failed |= !self->fresh;
    if (self->fresh) sort(world, self);
    while (self->lanes.count > 0)
        gr_page_give(&world->store.reserve, *lane_at(self, --self->lanes.count));
}

void gr_nearby_refresh(gr_lane *lane) {
    if (!nearby_of(lane->world)->fresh) rebuild(lane, false);
}

static void begin(gr_lane *lane) {
    bool measuring = lane->world->dt > 0 && !nearby_of(lane->world)->still;
    if (measuring || !nearby_of(lane->world)->fresh) rebuild(lane, measuring);
}

/* ---- Asking ---- */

gr_nearby gr_nearby_from(const grue_world *world, grue_vec3 centre, double radius,
                         uint64_t factions) {
    const nearby *self = nearby_of(world);
    const buckets *index =
        factions & self->all.factions & ~self->few.factions ? &self->all : &self->few;
    if (!(factions & index->factions) || !(radius >= 0)) return (gr_nearby){0};
    float reach = (float)gr_min(radius, 4 * GRUE_MAX_COORDINATE);
    float margin = reach * 1.001F + 0.01F; /* so that rounding never leaves out an edge bucket */
    float x = centre.x - index->left;
    float y = centre.y - index->top;
    int32_t left = bucket_along(x - margin, index->per_metre, index->columns);
    int32_t top = bucket_along(y - margin, index->per_metre, index->rows);
    return (gr_nearby){
        .entries = index->entries.items,
        .starts = GR_AT(&index->starts, int32_t, top * index->columns + left),
        .width = bucket_along(x + margin, index->per_metre, index->columns) - left + 1,
        .columns = index->columns,
        .rows_left = bucket_along(y + margin, index->per_metre, index->rows) - top + 1,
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

static grue_status bind(grue_world *world) {
    gr_nearby_touch(world);
    nearby_of(world)->all.factions = nearby_of(world)->few.factions = 0;
    return GRUE_OK;
}

static void release(grue_world *world) {
    nearby *self = nearby_of(world);
    gr_array *arrays[] = {&self->all.entries, &self->all.starts, &self->few.entries,
                          &self->few.starts, &self->lanes};
    for (int32_t i = 0; i < GR_COUNT(arrays); i++) gr_array_free(gr_allocator(world), arrays[i]);
}

const gr_module gr_nearby_module = {
    .size = sizeof(nearby), .bind = bind, .release = release, .begin = begin};
