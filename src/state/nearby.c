/* Bodies are counting-sorted into square buckets over the box that holds them all. Buckets are
 * stored row by row, so each row of a query is one run of entries. */
#include "state/nearby.h"

#include "state/relations.h"

#include <string.h>

#define SMALLEST_BUCKET 4.0F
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
    uint64_t factions; /* of those present */
    bool fresh;
    bool still; /* no body has a velocity */
} gr_nearby_index;

static gr_nearby_index *index_of(const grue_world *world) {
    return world->states[GR_MODULE_NEARBY];
}

void gr_nearby_touch(grue_world *world) { index_of(world)->fresh = index_of(world)->still = false; }

static bool present(const gr_body *body) {
    return (body->flags & (GR_EXISTS | GR_ABSENT)) == GR_EXISTS;
}

static int32_t bucket_along(float offset, float per_metre, int32_t count) {
    float bucket = offset * per_metre;
    if (!(bucket > 0)) return 0;
    return bucket < (float)count ? (int32_t)bucket : count - 1;
}

static int32_t bucket_of(const gr_nearby_index *index, grue_vec3 at) {
    return bucket_along(at.y - index->top, index->per_metre, index->rows) * index->columns +
           bucket_along(at.x - index->left, index->per_metre, index->columns);
}

static int32_t most_buckets(const grue_world *world) { return 2 * (int32_t)world->slots + 64; }

static void fit(gr_nearby_index *index, const grue_world *world) {
    float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    index->factions = 0;
    for (const gr_body *body = world->bodies; body < world->bodies + world->slots; body++) {
        if (!present(body)) continue;
        left = body->position.x < left ? body->position.x : left;
        right = body->position.x > right ? body->position.x : right;
        top = body->position.y < top ? body->position.y : top;
        bottom = body->position.y > bottom ? body->position.y : bottom;
        index->factions |= gr_faction_bit(body->faction);
    }
    if (!index->factions) left = right = top = bottom = 0;
    float side = SMALLEST_BUCKET;
    while (((right - left) / side + 1) * ((bottom - top) / side + 1) > (float)most_buckets(world))
        side *= 1.25F;
    index->left = left;
    index->top = top;
    index->per_metre = 1 / side;
    index->columns = (int32_t)((right - left) / side) + 1;
    index->rows = (int32_t)((bottom - top) / side) + 1;
}

static void sort_bodies(gr_nearby_index *index, const grue_world *world) {
    int32_t buckets = index->columns * index->rows;
    int32_t *starts = index->starts.items;
    memset(starts, 0, (size_t)(buckets + 1) * sizeof *starts);
    for (uint32_t slot = 0; slot < world->slots; slot++)
        if (present(&world->bodies[slot])) starts[bucket_of(index, world->bodies[slot].position)]++;
    for (int32_t i = 1; i <= buckets; i++) starts[i] += starts[i - 1];
    for (uint32_t slot = world->slots; slot-- > 0;) {
        const gr_body *body = &world->bodies[slot];
        if (!present(body)) continue;
        *GR_AT(&index->entries, entry, --starts[bucket_of(index, body->position)]) =
            (entry){body->position.x, body->position.y, slot, body->faction};
    }
}

void gr_nearby_refresh(gr_lane *lane) {
    const grue_world *world = lane->world;
    gr_nearby_index *index = index_of(world);
    if (index->fresh) return;
    index->factions = 0;
    if (world->slots == 0) return;
    if (!gr_array_reserve(gr_allocator(world), &index->entries, sizeof(entry), world->slots) ||
        !gr_array_reserve(gr_allocator(world), &index->starts, sizeof(int32_t),
                          most_buckets(world) + 8)) {
        lane->failed = true;
        return;
    }
    fit(index, world);
    sort_bodies(index, world);
    index->fresh = true;
}

gr_nearby gr_nearby_from(const grue_world *world, grue_vec3 centre, double radius,
                         uint64_t factions) {
    const gr_nearby_index *index = index_of(world);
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
    index_of(world)->still = still;
}

static void begin(gr_lane *lane) {
    if (lane->world->dt > 0 && !index_of(lane->world)->still) measure_velocities(lane->world);
    gr_nearby_refresh(lane);
}

static grue_status bind(grue_world *world) {
    gr_nearby_touch(world);
    index_of(world)->factions = 0;
    return GRUE_OK;
}

static void release(grue_world *world) {
    gr_array_free(gr_allocator(world), &index_of(world)->entries);
    gr_array_free(gr_allocator(world), &index_of(world)->starts);
}

const gr_module gr_nearby_module = {
    .size = sizeof(gr_nearby_index), .bind = bind, .release = release, .begin = begin};
