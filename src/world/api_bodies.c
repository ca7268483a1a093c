/* The public call that writes bodies. All are moved before any dies, so threads can share a long
 * list: each goes through the whole of it, for the entries in its own range of slots. */
#include "state/actors.h"
#include "state/nearby.h"
#include "state/tasks.h"
#include "world/tape.h"
#include "world/units.h"

enum { MOST_PARTS = 8, BODIES_A_PART = 2048, SAMPLES = 64, AHEAD = 32 };

typedef struct part {
    uint32_t first, last; /* slots */
    uint32_t moved;       /* any one whose place changed, or GR_NOBODY */
    int32_t first_bad;    /* entry, or the count */
    bool kills;
} part;

typedef struct writing {
    grue_world *world;
    const grue_body *bodies;
    int32_t count;
    part parts[MOST_PARTS];
} writing;

static bool has_hp(const grue_body *given) { return !(given->flags & GRUE_BODY_KEEPS_HP); }

static inline grue_status check_body(const grue_world *world, const grue_body *given) {
    if (gr_slot(world, given->actor) == GR_NOBODY) return GRUE_ERROR_STALE;
    bool valid = !(given->flags & ~(uint32_t)GRUE_BODY_KEEPS_HP) &&
                 gr_valid_point(given->position) && isfinite(given->facing) &&
                 (!has_hp(given) || isfinite(given->hp)) && given->crouch >= 0 &&
                 given->crouch <= 1;
    return valid ? GRUE_OK : GRUE_ERROR_ARGUMENT;
}

static bool changes_hp(const gr_body *body, const grue_body *given) {
    return has_hp(given) && body->hp != given->hp && !(body->flags & GR_DEAD);
}

static void set_hp(grue_world *world, const grue_body *given) {
    world->bodies[given->actor.slot].hp = given->hp;
    gr_wake(world, given->actor.slot);
}

/* All but its death. */
static void write_body(grue_world *world, part *own, const grue_body *given) {
    gr_body *body = &world->bodies[given->actor.slot];
    if (body->position.x != given->position.x || body->position.y != given->position.y ||
        body->position.z != given->position.z) {
        body->position = given->position;
        own->moved = given->actor.slot;
        gr_nearby_touch_too(world, own->moved);
    }
    body->facing =
        fabsf(given->facing) < 180 ? given->facing : (float)grue_wrap_angle(given->facing);
    body->crouch = given->crouch;
    if (!changes_hp(body, given)) return;
    if (given->hp > 0)
        set_hp(world, given);
    else
        own->kills = true;
}

static bool is_own(const part *own, const grue_body *given) {
    return given->actor.slot - own->first <= own->last - own->first;
}

static void write_part(void *data, int32_t index, int32_t worker) {
    writing *work = data;
    grue_world *world = work->world;
    const grue_body *bodies = work->bodies;
    part own = work->parts[index];
    (void)worker;
    for (int32_t i = -AHEAD, count = work->count; i < count; i++) {
        if (i < count - AHEAD && is_own(&own, &bodies[i + AHEAD]))
            gr_prefetch_body(world, bodies[i + AHEAD].actor);
        if (i < 0 || !is_own(&own, &bodies[i])) continue;
        if (!check_body(world, &bodies[i]))
            write_body(world, &own, &bodies[i]);
        else if (i < own.first_bad)
            own.first_bad = i;
    }
    work->parts[index] = own;
}

/* Slots from all through the list, in order. Each starts a word of a roll. */
static void take_samples(const writing *work, uint32_t samples[SAMPLES]) {
    for (int32_t i = 0; i < SAMPLES; i++) {
        uint32_t slot = work->bodies[(int64_t)work->count * i / SAMPLES].actor.slot / 64 * 64;
        int32_t at = i;
        for (; at > 0 && samples[at - 1] > slot; at--) samples[at] = samples[at - 1];
        samples[at] = slot;
    }
}

/* Gives each about as many entries, and returns how many parts that makes. */
static int32_t cut_parts(writing *work) {
    int32_t most = gr_has_threads(work->world) ? gr_workers(work->world) : 1, count = 1;
    if (most > MOST_PARTS) most = MOST_PARTS;
    if (most > work->count / BODIES_A_PART) most = work->count / BODIES_A_PART;
    work->parts[0] = (part){0, UINT32_MAX, GR_NOBODY, work->count};
    uint32_t samples[SAMPLES];
    if (most > 1) take_samples(work, samples);
    for (int32_t i = 1; i < most; i++) {
        uint32_t first = samples[SAMPLES * i / most];
        if (first == work->parts[count - 1].first) continue;
        work->parts[count - 1].last = first - 1;
        work->parts[count++] = (part){first, UINT32_MAX, GR_NOBODY, work->count};
    }
    return count;
}

static void kill_in_order(const writing *work) {
    grue_world *world = work->world;
    for (const grue_body *given = work->bodies; given < work->bodies + work->count; given++) {
        if (given->hp > 0 || check_body(world, given) ||
            !changes_hp(&world->bodies[given->actor.slot], given))
            continue;
        set_hp(world, given);
        gr_actor_die(&world->lane, given->actor.slot);
    }
}

static grue_status write_all(writing *work) {
    grue_world *world = work->world;
    int32_t count = cut_parts(work), first_bad = work->count;
    bool kills = false;
    gr_run_tasks(world, write_part, work, count);
    for (const part *done = work->parts; done < work->parts + count; done++) {
        if (done->moved != GR_NOBODY) gr_nearby_touch(world, done->moved);
        if (done->first_bad < first_bad) first_bad = done->first_bad;
        kills |= done->kills;
    }
    grue_status first =
        first_bad < work->count ? check_body(world, &work->bodies[first_bad]) : GRUE_OK;
    if (kills) kill_in_order(work);
    return first;
}

grue_status grue_world_write_bodies(grue_world *world, const grue_body *bodies, int32_t count) {
    if (gr_bodies_in(world, &bodies, count)) return GRUE_ERROR_MEMORY;
    GR_RECORD(world, bodies, count);
    grue_status first = gr_check_world(world);
    if (first) return first;
    if (count < 0 || (count > 0 && !bodies)) return GRUE_ERROR_ARGUMENT;
    first = write_all(&(writing){world, bodies, count});
    grue_status outcome = gr_outcome(world);
    return first ? first : outcome;
}
