/* Bodies are counting-sorted into square buckets over the box that holds them all. Buckets are
 * stored row by row, so each row of a query is one run of entries. */
#include "state/nearby.h"

#include "state/relations.h"

#include <string.h>

#define SMALLEST_BUCKET 4.0F
#define FEW_SHARE 6 /* "few" is up to a sixth of all bodies */
/* A jump faster than this is a teleport, not a velocity to steer around. */
#define FASTEST_BODY 100.0F

typedef struct entry {
    float x, y;
    uint32_t slot;
    grue_id faction;
} entry;

typedef struct gr_nearby_index {
    gr_array entries; /* entry */
    gr_array starts;  /* int32_t for each bucket, and one more */
    float left, top, per_metre;
    int32_t columns, rows;
    uint64_t factions; /* of those in it */
} gr_nearby_index;

/* A horde that looks for a few players would wade through itself, so the factions with few bodies
 * have a second, coarser index of their own. */
typedef struct nearby {
    gr_nearby_index all, few;
    gr_array unsorted; /* entry */
    bool fresh;
    bool still; /* no body has a velocity */
} nearby;

static nearby *nearby_of(const grue_world *world) { return world->states[GR_MODULE_NEARBY]; }

void gr_nearby_touch(grue_world *world) {
    nearby_of(world)->fresh = nearby_of(world)->still = false;
}

static int32_t bucket_along(float offset, float per_metre, int32_t count) {
    float bucket = offset * per_metre;
    if (!(bucket > 0)) return 0;
    return bucket < (float)count ? (int32_t)bucket : count - 1;
}

static int32_t bucket_of(const gr_nearby_index *index, const entry *at) {
    return bucket_along(at->y - index->top, index->per_metre, index->rows) * index->columns +
           bucket_along(at->x - index->left, index->per_metre, index->columns);
}

static int32_t most_buckets(int32_t bodies) { return 2 * bodies + 64; }

static void fit(gr_nearby_index *index, const entry *entries, int32_t count) {
    float left = entries->x, top = entries->y, right = left, bottom = top;
    uint64_t factions = 0;
    for (const entry *at = entries; at < entries + count; at++) {
        left = at->x < left ? at->x : left;
        right = at->x > right ? at->x : right;
        top = at->y < top ? at->y : top;
        bottom = at->y > bottom ? at->y : bottom;
        factions |= gr_faction_bit(at->faction);
    }
    float side = SMALLEST_BUCKET;
    while (((right - left) / side + 1) * ((bottom - top) / side + 1) > (float)most_buckets(count))
        side *= 1.25F;
    index->factions = factions;
    index->left = left;
    index->top = top;
    index->per_metre = 1 / side;
    index->columns = (int32_t)((right - left) / side) + 1;
    index->rows = (int32_t)((bottom - top) / side) + 1;
}

/* Room is made for `most` bodies, so that a count that wavers does not allocate. */
static bool build(const grue_world *world, gr_nearby_index *index, const entry *entries,
                  int32_t count, int32_t most) {
    if (count == 0) return true;
    if (!gr_array_reserve(gr_allocator(world), &index->entries, sizeof(entry), most) ||
        !gr_array_reserve(gr_allocator(world), &index->starts, sizeof(int32_t),
                          most_buckets(most) + 8))
        return false;
    fit(index, entries, count);
    const gr_nearby_index shape = *index;
    int32_t buckets = shape.columns * shape.rows;
    int32_t *starts = shape.starts.items;
    memset(starts, 0, (size_t)(buckets + 1) * sizeof *starts);
    for (int32_t i = 0; i < count; i++) starts[bucket_of(&shape, &entries[i])]++;
    for (int32_t i = 1; i <= buckets; i++) starts[i] += starts[i - 1];
    for (int32_t i = count; i-- > 0;)
        *GR_AT(&shape.entries, entry, --starts[bucket_of(&shape, &entries[i])]) = entries[i];
    return true;
}

/* Keeps only the entries of the factions with few bodies, and returns how many those are. */
static int32_t keep_the_few(entry *entries, int32_t count, const int32_t sizes[64]) {
    uint64_t few = 0;
    int32_t kept = 0;
    for (int32_t bit = 0; bit < 64; bit++) {
        if (sizes[bit] == 0 || kept + sizes[bit] > count / FEW_SHARE) continue;
        few |= UINT64_C(1) << bit;
        kept += sizes[bit];
    }
    for (int32_t i = 0, to = 0; to < kept; i++)
        if (few & gr_faction_bit(entries[i].faction)) entries[to++] = entries[i];
    return kept;
}

void gr_nearby_refresh(gr_lane *lane) {
    const grue_world *world = lane->world;
    nearby *self = nearby_of(world);
    if (self->fresh) return;
    self->all.factions = self->few.factions = 0;
    int32_t slots = (int32_t)world->slots;
    int32_t sizes[64] = {0};
    int32_t count = 0;
    bool room = gr_array_reserve(gr_allocator(world), &self->unsorted, sizeof(entry), slots);
    entry *entries = self->unsorted.items;
    for (uint32_t slot = 0; room && slot < world->slots; slot++) {
        const gr_body *body = &world->bodies[slot];
        if ((body->flags & (GR_EXISTS | GR_ABSENT)) != GR_EXISTS) continue;
        entries[count++] = (entry){body->position.x, body->position.y, slot, body->faction};
        sizes[body->faction & 63]++;
    }
    self->fresh =
        room && build(world, &self->all, entries, count, slots) &&
        build(world, &self->few, entries, keep_the_few(entries, count, sizes), slots / FEW_SHARE);
    lane->failed |= !self->fresh;
}

gr_nearby gr_nearby_from(const grue_world *world, grue_vec3 centre, double radius,
                         uint64_t factions) {
    const nearby *self = nearby_of(world);
    const gr_nearby_index *index =
        factions & self->all.factions & ~self->few.factions ? &self->all : &self->few;
    if (!(factions & index->factions) || !(radius >= 0))
        return (gr_nearby){.index = index, .row = 1};
    float reach = (float)gr_min(radius, 4 * GRUE_MAX_COORDINATE);
    float margin = reach * 1.001F + 0.01F; /* so that rounding never leaves out an edge bucket */
    float x = centre.x - index->left;
    float y = centre.y - index->top;
    return (gr_nearby){.index = index,
                       .x = centre.x,
                       .y = centre.y,
                       .reach_squared = reach * reach,
                       .factions = factions,
                       .left = bucket_along(x - margin, index->per_metre, index->columns),
                       .right = bucket_along(x + margin, index->per_metre, index->columns),
                       .row = bucket_along(y - margin, index->per_metre, index->rows),
                       .last_row = bucket_along(y + margin, index->per_metre, index->rows)};
}

uint32_t gr_nearby_next(gr_nearby *walk) {
    for (;;) {
        while (walk->at < walk->stop) {
            const entry *next = GR_AT(&walk->index->entries, entry, walk->at++);
            if (!(walk->factions & gr_faction_bit(next->faction))) continue;
            float dx = next->x - walk->x;
            float dy = next->y - walk->y;
            if (dx * dx + dy * dy <= walk->reach_squared) return next->slot;
        }
        if (walk->row > walk->last_row) return GR_NOBODY;
        const int32_t *starts =
            GR_AT(&walk->index->starts, int32_t, walk->row++ * walk->index->columns);
        walk->at = starts[walk->left];
        walk->stop = starts[walk->right + 1];
    }
}

static void measure_velocities(grue_world *world) {
    float per_second = (float)(1 / gr_seconds(world->dt));
    bool still = true;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        gr_body *body = &world->bodies[slot];
        grue_vec3 velocity = gr_scale(gr_sub(body->position, body->previous), per_second);
        float squared = gr_dot(velocity, velocity);
        body->velocity =
            squared > 0 && squared < FASTEST_BODY * FASTEST_BODY ? velocity : (grue_vec3){0};
        body->previous = body->position;
        still &= squared == 0;
    }
    nearby_of(world)->still = still;
}

static void begin(gr_lane *lane) {
    if (lane->world->dt > 0 && !nearby_of(lane->world)->still) measure_velocities(lane->world);
    gr_nearby_refresh(lane);
}

static grue_status bind(grue_world *world) {
    gr_nearby_touch(world);
    nearby_of(world)->all.factions = nearby_of(world)->few.factions = 0;
    return GRUE_OK;
}

static void release(grue_world *world) {
    nearby *self = nearby_of(world);
    gr_array *arrays[] = {&self->all.entries, &self->all.starts, &self->few.entries,
                          &self->few.starts, &self->unsorted};
    for (int32_t i = 0; i < GR_COUNT(arrays); i++) gr_array_free(gr_allocator(world), arrays[i]);
}

const gr_module gr_nearby_module = {
    .size = sizeof(nearby), .bind = bind, .release = release, .begin = begin};
