#include "state/whereabouts.h"

#include "state/actors.h"
#include "state/tasks.h"

#include <string.h>

/* A jump faster than this is a teleport, not a velocity to steer around. */
#define FASTEST_BODY 100.0F

enum { LANES_A_TASK = 8, AHEAD = 24 };

typedef struct reading {
    gr_whereabouts *self;
    const grue_world *world;
    float per_second; /* 0 unless velocities are measured */
} reading;

/* Returns whether it stood still. */
static bool measure_velocity(gr_body *body, float per_second) {
    grue_vec3 velocity = gr_scale(gr_sub(body->position, body->previous), per_second);
    float squared = gr_dot(velocity, velocity);
    body->velocity =
        squared > 0 && squared < FASTEST_BODY * FASTEST_BODY ? velocity : (grue_vec3){0};
    body->previous = body->position;
    return squared == 0;
}

/* Returns whether it came, went or changed sides. */
static bool copy_place(gr_lane_places *to, uint32_t place, const gr_body *body) {
    bool present = (body->flags & (GR_EXISTS | GR_ABSENT)) == GR_EXISTS;
    uint8_t was = to->factions[place];
    to->x[place] = body->position.x;
    to->y[place] = body->position.y;
    int32_t flags = GR_PLACE_TAKEN | (body->flags & GR_PLAYER ? 0 : GR_PLACE_MINDED);
    to->factions[place] = present ? (uint8_t)(flags | (body->faction & 63)) : 0;
    return to->factions[place] != was;
}

static void list_present(gr_lane_places *lane) {
    memset(lane->sizes, 0, sizeof lane->sizes);
    lane->count = 0;
    lane->minded = 0;
    for (int32_t place = 0; place < GR_LANE_SLOTS; place++) {
        if (!lane->factions[place]) continue;
        lane->present[lane->count++] = (uint8_t)place;
        lane->sizes[lane->factions[place] & 63]++;
        if (lane->factions[place] & GR_PLACE_MINDED)
            lane->minded |= UINT64_C(1) << (lane->factions[place] & 63);
    }
}

static void bound(gr_lane_places *lane) {
    gr_box bounds = GR_NO_BOX;
    for (int32_t i = 0; i < lane->count; i++) {
        float x = lane->x[lane->present[i]], y = lane->y[lane->present[i]];
        gr_widen(&bounds, (gr_box){x, y, x, y});
    }
    lane->bounds = bounds;
}

static void send_for(const gr_body *body) { gr_prefetch_bytes(body, sizeof *body); }

static void read_lane(const reading *work, int32_t index) {
    gr_whereabouts *self = work->self;
    gr_body *bodies = work->world->bodies;
    gr_lane_places *to = GR_AT(&self->lanes, gr_lane_places, index);
    uint32_t first = (uint32_t)index * GR_LANE_SLOTS, slots[GR_LANE_SLOTS];
    uint32_t end =
        first + GR_LANE_SLOTS < work->world->slots ? first + GR_LANE_SLOTS : work->world->slots;
    bool measuring = work->per_second > 0, changed = false;
    int32_t count = gr_roll_list(measuring ? &self->restless : &self->stale, first, end, slots);
    int32_t still = 0;
    if (count == 0) return;
    for (int32_t i = 0; i < count && i < AHEAD; i++) send_for(&bodies[slots[i]]);
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        if (i + AHEAD < count) send_for(&bodies[slots[i + AHEAD]]);
        changed |= copy_place(to, slot - first, &bodies[slot]);
        gr_roll_drop(&self->stale, slot);
        if (!measuring || !measure_velocity(&bodies[slot], work->per_second)) continue;
        gr_roll_drop(&self->restless, slot);
        still++;
    }
    to->restless = still < count;
    if (changed) list_present(to);
    bound(to);
}

static void read_lanes(void *work, int32_t first, int32_t end, int32_t worker) {
    (void)worker;
    for (int32_t i = first; i < end; i++) read_lane(work, i);
}

static bool cover(gr_whereabouts *self, const grue_world *world) {
    const grue_allocator *allocator = gr_allocator(world);
    int32_t lanes = gr_lanes_for((int32_t)world->slots);
    int32_t room = gr_lanes_for(gr_slot_room(world));
    if (room > self->lanes.capacity &&
        !gr_array_set_room(allocator, &self->lanes, sizeof(gr_lane_places), room))
        return false;
    while (self->lanes.count < lanes)
        *GR_AT(&self->lanes, gr_lane_places, self->lanes.count++) = (gr_lane_places){GR_NO_BOX};
    return gr_roll_grow(&self->stale, allocator, world->slots) &&
           gr_roll_grow(&self->restless, allocator, world->slots);
}

bool gr_whereabouts_read(gr_whereabouts *self, grue_world *world, bool measuring) {
    reading work = {self, world, measuring ? (float)(1 / gr_seconds(world->dt)) : 0};
    if (!cover(self, world)) return false;
    gr_run_spans(world, read_lanes, &work, self->lanes.count, LANES_A_TASK);
    return true;
}

void gr_whereabouts_forget(gr_whereabouts *self) {
    self->lanes.count = self->stale.words.count = self->restless.words.count = 0;
}

void gr_whereabouts_free(gr_whereabouts *self, const grue_allocator *allocator) {
    gr_array_free(allocator, &self->lanes);
    gr_array_free(allocator, &self->stale.words);
    gr_array_free(allocator, &self->restless.words);
}
