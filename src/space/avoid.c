/* Local avoidance, in three layers.
 *
 * Looking ahead, a walker turns to the direction that gets it nearest its aim before it would meet
 * anyone. Close up, it may not move into a neighbour; but of any two walkers one has the right of
 * way and may press a little, which makes the other back off, and so a crowd opens. Last, one who
 * is held up all the same squeezes past, so that bodies alone never stop a walk. */
#include "space/ask.h"
#include "space/mover.h"
#include "state/nearby.h"

#define NEIGHBOURS 8
#define FORESIGHT 1.5F   /* seconds */
#define FURTHEST 4.0F    /* metres of it */
#define ELBOW_ROOM 0.1F  /* metres that it likes to pass by */
#define PRESS 0.85F      /* the share of their distance that the right of way leaves two bodies */
#define HELD_LIMIT 1.0F  /* seconds before it starts to squeeze past those it need not wait for, */
#define WAIT_LIMIT 20.0F /* and past anyone */
#define PROBE 1.0F       /* metres to the side */

typedef struct neighbour {
    grue_vec3 offset, velocity;
    float distance;
    float keep; /* the distance that the walker keeps from it */
    uint32_t slot;
    bool first;    /* it has the right of way */
    bool trailing; /* it comes behind, the same way */
} neighbour;

typedef struct crowd {
    neighbour items[NEIGHBOURS];
    int32_t count;
} crowd;

static grue_vec3 way_of(const gr_course *course) { return (grue_vec3){course->x, course->y, 0}; }

/* ---- Who is near ---- */

static bool is_nearer(const neighbour *a, const neighbour *b) {
    return a->distance < b->distance || (a->distance == b->distance && a->slot < b->slot);
}

static void add_neighbour(crowd *near, const neighbour *other) {
    if (near->count == NEIGHBOURS && !is_nearer(other, &near->items[NEIGHBOURS - 1])) return;
    int32_t at = near->count < NEIGHBOURS ? near->count++ : NEIGHBOURS - 1;
    for (; at > 0 && is_nearer(other, &near->items[at - 1]); at--)
        near->items[at] = near->items[at - 1];
    near->items[at] = *other;
}

/* Both of a pair reach the same verdict. */
static bool goes_first(const gr_walker *walker, const neighbour *other, bool same_way) {
    const gr_course *mine = &walker->mover->course;
    const gr_course *theirs = &gr_mover_of(walker->world, other->slot)->course;
    float lead = theirs->rank - mine->rank;
    if (same_way)
        lead = gr_dot(other->offset, gr_add(way_of(mine), way_of(theirs)));
    else if (lead == 0)
        lead = mine->remaining - theirs->remaining;
    return lead > 0 || (lead == 0 && other->slot < walker->slot);
}

static float squeeze(float delay, float limit) {
    return (float)gr_clamp(1 - (delay - limit), 0, 1);
}

static void size_up(const gr_walker *walker, neighbour *other) {
    const gr_body *body = &walker->world->bodies[other->slot];
    const gr_course *course = &gr_mover_of(walker->world, other->slot)->course;
    other->keep = walker->body->radius + body->radius;
    other->velocity = gr_flat(body->velocity);
    if (gr_has_course(course)) {
        /* Reckoning with its course, not its last side step, keeps two from mirroring each other.
         */
        grue_vec3 way = way_of(course);
        other->velocity = gr_scale(way, (float)gr_max(0, gr_dot(other->velocity, way)));
        bool same_way = gr_dot(way, way_of(&walker->mover->course)) > 0;
        other->first = goes_first(walker, other, same_way);
        other->trailing = same_way && !other->first;
        if (!other->first) other->keep *= PRESS;
    }
    if (!other->first) other->keep *= squeeze(walker->walk->held, HELD_LIMIT);
    other->keep *= squeeze(walker->walk->waited, WAIT_LIMIT);
}

static void find_crowd(const gr_walker *walker, float look, crowd *near) {
    const grue_world *world = walker->world;
    const gr_motion *motion = gr_motion_of(world);
    const gr_body *body = walker->body;
    near->count = 0;
    if (!motion->creatures[body->creature].avoids) return;
    float height = (float)gr_creature_of(world, walker->slot)->height;
    uint32_t sought = gr_slot(world, walker->walk->toward);
    gr_nearby search = gr_nearby_from(world, body->position, look + body->radius + motion->widest,
                                      GR_ALL_FACTIONS);
    for (uint32_t slot; (slot = gr_nearby_next(&search)) != GR_NOBODY;) {
        const gr_body *other = &world->bodies[slot];
        if (slot == walker->slot || slot == sought || !gr_in_the_way(other)) continue;
        grue_vec3 offset = gr_sub(other->position, body->position);
        if (fabsf(offset.z) >= height) continue;
        neighbour found = {.offset = gr_flat(offset), .slot = slot};
        found.distance = gr_length(found.offset);
        bool behind = gr_dot(found.offset, way_of(&walker->mover->course)) < 0;
        if (behind && found.distance > 2 * (body->radius + other->radius)) continue;
        add_neighbour(near, &found);
    }
    for (int32_t i = 0; i < near->count; i++) size_up(walker, &near->items[i]);
}

/* ---- Walls in the game's own space, which are known only from late answers ---- */

/* Square to the line that it is following; side 0 is the right. */
static grue_vec3 aside_of(const gr_walk *walk, int32_t side) {
    grue_vec3 way = gr_direction(walk->from, walk->aim);
    return side ? (grue_vec3){-way.y, way.x, 0} : (grue_vec3){way.y, -way.x, 0};
}

/* Feels ahead on both sides for as long as anyone is near. */
static void probe(const gr_walker *walker) {
    gr_walk *walk = walker->walk;
    grue_question line = gr_question(walker->world, walker->slot, GRUE_ASK_LINE);
    grue_vec3 ahead = gr_add(line.from, gr_scale(way_of(&walker->mover->course), PROBE / 2));
    int32_t corners;
    gr_corners(walker, &corners);
    for (int32_t side = 0; side < 2; side++) {
        grue_vec3 aside = aside_of(walk, side);
        line.to = gr_add(ahead, gr_scale(aside, PROBE));
        /* An answer is of use only on the line that it was asked about. */
        uint64_t key = grue_hash_word(walker->mover->id, (uint64_t)corners * 2 + (uint64_t)side);
        grue_answer answer;
        if (!gr_ask(walker->lane, walker->slot, key, &line, &answer)) continue;
        walk->room[side] = (float)gr_max(0, gr_dot(gr_sub(answer.point, walk->from), aside));
    }
}

/* How much further it may step to one side. */
static float room_to(const gr_walker *walker, int32_t side) {
    const gr_walk *walk = walker->walk;
    if (!walker->world->def.space.ask) return INFINITY;
    float out = gr_dot(gr_sub(walker->body->position, walk->from), aside_of(walk, side));
    return (float)gr_max(0, walk->room[side] - out);
}

/* ---- Looking ahead ---- */

/* How far it can go along `way` before it meets anyone, up to `look`. */
static float free_run(const crowd *near, grue_vec3 way, float speed, float look) {
    for (int32_t i = 0; i < near->count; i++) {
        const neighbour *other = &near->items[i];
        if (other->trailing || other->keep == 0) continue;
        grue_vec3 closing = gr_sub(gr_scale(way, speed), other->velocity);
        float approach = gr_dot(closing, other->offset), rate = gr_dot(closing, closing);
        if (approach <= 1e-6F) continue;
        float room = other->keep + ELBOW_ROOM;
        float gap = other->distance * other->distance - room * room;
        float root = approach * approach - rate * gap;
        if (root <= 0) continue;
        look = (float)gr_clamp(speed * (approach - sqrtf(root)) / rate, 0, look);
    }
    return look;
}

static float run_to_wall(const gr_walker *walker, grue_vec3 way, float run) {
    grue_vec3 position = walker->body->position;
    const gr_walk *walk = walker->walk;
    if (!walker->grid) {
        float left = gr_dot(way, aside_of(walk, 1));
        return left == 0 ? run : (float)gr_min(run, room_to(walker, left > 0) / fabsf(left));
    }
    grue_question line = {.kind = GRUE_ASK_LINE,
                          .from = position,
                          .to = gr_add(position, gr_scale(way, run)),
                          .radius = walker->body->radius};
    grue_answer answer;
    gr_ask(walker->lane, walker->slot, 0, &line, &answer);
    return gr_flat_distance(position, answer.point);
}

/* How much nearer a run that is turned by an angle of this cosine brings a point `look` ahead. */
static float gain(float look, float run, float cosine) {
    run = (float)gr_min(run, look * cosine);
    return look - sqrtf((float)gr_max(0, look * look + run * run - 2 * look * run * cosine));
}

static grue_vec3 choose_way(const gr_walker *walker, const crowd *near, float look) {
    static const float turns[][2] = {{0.9962F, 0.0872F}, {0.9781F, 0.2079F}, {0.9397F, 0.3420F},
                                     {0.8660F, 0.5000F}, {0.7431F, 0.6691F}, {0.5736F, 0.8192F},
                                     {0.3420F, 0.9397F}, {0.1392F, 0.9903F}};
    gr_walk *walk = walker->walk;
    grue_vec3 ahead = way_of(&walker->mover->course), best = ahead;
    float best_gain = free_run(near, ahead, walk->speed, look);
    /* Everyone favours the same hand at first, and then the side already taken. */
    int8_t favoured = walk->side ? walk->side : -1;
    walk->side = 0;
    for (int32_t i = 0; i < 2 * GR_COUNT(turns); i++) {
        int8_t side = (int8_t)(i % 2 ? -favoured : favoured);
        float cosine = turns[i / 2][0], sine = turns[i / 2][1] * side;
        float worth = i % 2 ? 0.8F : 1;
        if (gain(look, look, cosine) * worth <= best_gain) continue;
        grue_vec3 way = {ahead.x * cosine - ahead.y * sine, ahead.x * sine + ahead.y * cosine, 0};
        float run = free_run(near, way, walk->speed, look);
        if (gain(look, run, cosine) * worth <= best_gain) continue;
        float gained = gain(look, run_to_wall(walker, way, run), cosine) * worth;
        if (gained <= best_gain) continue;
        best = way;
        best_gain = gained;
        walk->side = side;
    }
    return best;
}

/* ---- Close up ---- */

/* Takes out of a velocity what would bring it too near anyone. The nearest has the last word. */
static grue_vec3 keep_clear(const gr_walker *walker, const crowd *near, grue_vec3 velocity) {
    float time = (float)gr_max(0.15, 2 * gr_walk_dt(walker->world));
    float speed = walker->walk->speed;
    for (int32_t i = near->count - 1; i >= 0; i--) {
        const neighbour *other = &near->items[i];
        if (other->keep == 0) continue;
        grue_vec3 toward = {0.6F, 0.8F, 0};
        if (other->distance > 1e-4F)
            toward = gr_scale(other->offset, 1 / other->distance);
        else if (other->slot < walker->slot)
            toward = gr_scale(toward, -1);
        float allowed = (float)gr_max((other->distance - other->keep) / time, -speed);
        allowed += (float)gr_max(0, gr_dot(other->velocity, toward));
        float excess = gr_dot(velocity, toward) - allowed;
        if (excess <= 0) continue;
        velocity = gr_sub(velocity, gr_scale(toward, excess));
        if (other->first) walker->walk->path |= GR_PATH_YIELDING;
    }
    float length = gr_length(velocity);
    return length > speed ? gr_scale(velocity, speed / length) : velocity;
}

/* Slides a velocity along the walls. */
static gr_stride keep_inside(const gr_walker *walker, grue_vec3 velocity) {
    const gr_walk *walk = walker->walk;
    grue_vec3 position = walker->body->position;
    float time = (float)gr_max(0.1, gr_walk_dt(walker->world)), radius = walker->body->radius;
    if (!walker->grid) {
        int32_t side = gr_dot(velocity, aside_of(walk, 1)) > 0;
        grue_vec3 aside = aside_of(walk, side);
        float excess = (float)gr_max(0, gr_dot(velocity, aside) - room_to(walker, side) / time);
        velocity = gr_sub(velocity, gr_scale(aside, excess));
        return (gr_stride){velocity, gr_add(position, gr_scale(velocity, time))};
    }
    /* A slide may bend round a corner that a straight step would cut, so that one is shortened. */
    grue_vec3 end;
    for (int32_t tries = 3;; tries--, time /= 3) {
        end = gr_add(position, gr_scale(velocity, time));
        end = grue_grid_slide(walker->grid, position, end, radius);
        if (tries == 1 || gr_grid_walkable(walker->grid, position, end, radius, 0)) break;
    }
    end.z = position.z;
    return (gr_stride){gr_scale(gr_sub(end, position), 1 / time), end};
}

static gr_stride straight_on(const gr_walker *walker) {
    grue_vec3 position = walker->body->position, aim = walker->walk->aim;
    if (walker->grid) aim.z = position.z;
    grue_vec3 way = gr_sub(aim, position);
    return (gr_stride){gr_scale(way, walker->walk->speed / gr_length(way)), aim};
}

gr_stride gr_avoid(const gr_walker *walker) {
    gr_walk *walk = walker->walk;
    float look = (float)gr_min(walk->speed * FORESIGHT, FURTHEST);
    float to_aim = gr_flat_distance(walker->body->position, walk->aim);
    crowd near;
    find_crowd(walker, look, &near);
    walk->path &= (uint8_t)~GR_PATH_YIELDING;

    grue_vec3 wish = gr_scale(way_of(&walker->mover->course), walk->speed), velocity = wish;
    if (near.count) {
        if (walker->world->def.space.ask) probe(walker);
        velocity = gr_scale(choose_way(walker, &near, (float)gr_min(look, to_aim)), walk->speed);
        velocity = keep_clear(walker, &near, velocity);
    }
    bool scrapes = walker->grid && walk->path & GR_PATH_ASTRAY;
    if (velocity.x == wish.x && velocity.y == wish.y && !scrapes) return straight_on(walker);
    /* Sliding along a wall or off one body may lead into another. */
    gr_stride stride = keep_inside(walker, velocity);
    for (int32_t round = 0; round < 2 && near.count; round++) {
        velocity = keep_clear(walker, &near, stride.velocity);
        if (gr_distance(velocity, stride.velocity) < 0.01F) break;
        stride = keep_inside(walker, velocity);
    }
    return stride;
}
