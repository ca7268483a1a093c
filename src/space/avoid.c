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
#define FEW 3            /* neighbours, beyond which they are a throng */
#define FORESIGHT 1.5F   /* seconds */
#define FURTHEST 4.0F    /* metres of it */
#define ELBOW_ROOM 0.1F  /* metres that it likes to pass by */
#define PRESS 0.85F      /* the share of their distance that the right of way leaves two bodies, */
#define SHOULDERS 0.4F   /* and that two need to pass sideways */
#define HELD_LIMIT 1.5F  /* seconds before it squeezes past those that it need not wait for, */
#define WAIT_LIMIT 20.0F /* and past anyone */
#define EASING 0.08F     /* seconds */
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

static grue_vec3 left_to_go(const grue_world *world, uint32_t slot) {
    const gr_course *course = &gr_mover_of(world, slot)->course;
    grue_vec3 position = world->bodies[slot].position;
    return (grue_vec3){course->to_x - position.x, course->to_y - position.y, 0};
}

/* Says which of two walkers goes first. Both reach the same verdict. */
static void settle_right_of_way(const gr_walker *walker, neighbour *other) {
    const gr_course *mine = &walker->mover->course;
    const gr_course *theirs = &gr_mover_of(walker->world, other->slot)->course;
    grue_vec3 my_rest = left_to_go(walker->world, walker->slot);
    grue_vec3 their_rest = left_to_go(walker->world, other->slot);
    /* Two who close on one door from its sides look alike, but for where they are bound. */
    float alike = gr_dot(way_of(mine), way_of(theirs));
    bool same_way = alike > (gr_dot(my_rest, their_rest) > 0 ? 0 : 0.9F);
    /* Ranking by destination lets a whole party through before the one that it meets. The slant
     * keeps rows and columns from tying. */
    float lead = 0.92F * (theirs->to_x - mine->to_x) + 0.39F * (theirs->to_y - mine->to_y);
    if (same_way)
        lead = gr_dot(other->offset, gr_add(way_of(mine), way_of(theirs)));
    else if (lead == 0)
        lead = gr_length(my_rest) - gr_length(their_rest);
    other->first = lead > 0 || (lead == 0 && other->slot < walker->slot);
    other->trailing = same_way && !other->first;
}

/* The share of its distance that it still keeps: shoulder to shoulder first, and in the end none.
 */
static float squeeze(float delay, float limit) {
    float over = delay - limit;
    return (float)(over < 2 ? gr_clamp(1 - over, SHOULDERS, 1) : gr_max(SHOULDERS + 2 - over, 0));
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
        settle_right_of_way(walker, other);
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

enum { RIGHT, LEFT, ONWARD };

/* A direction, taken from the line that it is following. */
static grue_vec3 axis_of(const gr_walk *walk, int32_t axis) {
    grue_vec3 way = gr_direction(walk->from, walk->aim);
    if (axis == ONWARD) return way;
    return axis == LEFT ? (grue_vec3){-way.y, way.x, 0} : (grue_vec3){way.y, -way.x, 0};
}

/* Feels about for as long as anyone is near. */
static void probe(const gr_walker *walker) {
    gr_walk *walk = walker->walk;
    grue_question line = gr_question(walker->world, walker->slot, GRUE_ASK_LINE);
    grue_vec3 ahead = gr_add(line.from, gr_scale(axis_of(walk, ONWARD), PROBE / 2));
    int32_t corners;
    gr_corners(walker, &corners);
    for (int32_t axis = RIGHT; axis <= ONWARD; axis++) {
        line.to = gr_add(ahead, gr_scale(axis_of(walk, axis), PROBE));
        /* An answer is of use only on the line that it was asked about. */
        uint64_t key = grue_hash_word(walker->mover->id, (uint64_t)corners * 3 + (uint64_t)axis);
        grue_answer answer;
        if (!gr_ask(walker->lane, walker->slot, key, &line, &answer)) continue;
        float reached = gr_dot(gr_sub(answer.point, walk->from), axis_of(walk, axis));
        bool unlimited = axis == ONWARD && answer.status == GRUE_ANSWER_WHOLE;
        walk->room[axis] = unlimited ? 0 : (float)gr_max(1e-3, reached);
    }
}

/* How much further it may go that way. */
static float room_to(const gr_walker *walker, int32_t axis) {
    const gr_walk *walk = walker->walk;
    if (!walker->world->def.space.ask) return INFINITY;
    if (axis == ONWARD && (walk->room[axis] == 0 || !(walk->path & GR_PATH_ASTRAY)))
        return INFINITY;
    float out = gr_dot(gr_sub(walker->body->position, walk->from), axis_of(walk, axis));
    return (float)gr_max(0, walk->room[axis] - out);
}

static grue_vec3 keep_to_room(const gr_walker *walker, grue_vec3 velocity, float time) {
    for (int32_t axis = RIGHT; axis <= ONWARD; axis++) {
        grue_vec3 way = axis_of(walker->walk, axis);
        float excess = gr_dot(velocity, way) - room_to(walker, axis) / time;
        if (excess > 0) velocity = gr_sub(velocity, gr_scale(way, excess));
    }
    return velocity;
}

/* ---- Looking ahead ---- */

/* How far it can go along `way` before it meets anyone, up to `look`. */
static float free_run(const crowd *near, grue_vec3 way, float speed, float look,
                      const neighbour **met) {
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
        float run = (float)gr_max(speed * (approach - sqrtf(root)) / rate, 0);
        if (run >= look) continue;
        look = run;
        *met = other;
    }
    return look;
}

static float run_to_wall(const gr_walker *walker, grue_vec3 way, float run) {
    grue_vec3 position = walker->body->position;
    const gr_walk *walk = walker->walk;
    if (!walker->grid) {
        float left = gr_dot(way, axis_of(walk, LEFT));
        return left == 0
                   ? run
                   : (float)gr_min(run, room_to(walker, left > 0 ? LEFT : RIGHT) / fabsf(left));
    }
    grue_question line = {.kind = GRUE_ASK_LINE,
                          .from = position,
                          .to = gr_add(position, gr_scale(way, run)),
                          .radius = walker->body->radius};
    grue_answer answer;
    gr_ask(walker->lane, walker->slot, 0, &line, &answer);
    return gr_flat_distance(position, answer.point);
}

/* What a run is worth that is turned by an angle of this cosine: how much nearer it brings a point
 * `look` ahead; or to the bold, who turn early and far, mainly how free it is. */
static float gain(float look, float run, float cosine, bool bold) {
    if (bold) return run * run / look * (1 + 2 * cosine) / 3;
    run = (float)gr_min(run, look * cosine);
    return look - sqrtf((float)gr_max(0, look * look + run * run - 2 * look * run * cosine));
}

static grue_vec3 choose_way(const gr_walker *walker, const crowd *near, float look) {
    static const float turns[][2] = {{0.9962F, 0.0872F}, {0.9781F, 0.2079F}, {0.9397F, 0.3420F},
                                     {0.8660F, 0.5000F}, {0.7431F, 0.6691F}, {0.5736F, 0.8192F},
                                     {0.3420F, 0.9397F}, {0.1392F, 0.9903F}};
    gr_walk *walk = walker->walk;
    grue_vec3 ahead = way_of(&walker->mover->course), best = ahead;
    const neighbour *met = NULL;
    float best_gain = free_run(near, ahead, walk->speed, look, &met);
    /* In a throng, going round one walker only leads into the next, so it queues instead. */
    bool bold = met && (near->count <= FEW ||
                        !gr_has_course(&gr_mover_of(walker->world, met->slot)->course));
    best_gain = gain(look, best_gain, 1, bold);
    /* Everyone favours the same hand at first, and then the side already taken. */
    int8_t favoured = walk->side ? walk->side : -1;
    walk->side = 0;
    for (int32_t i = 0; i < 2 * GR_COUNT(turns); i++) {
        int8_t side = (int8_t)(i % 2 ? -favoured : favoured);
        float cosine = turns[i / 2][0], sine = turns[i / 2][1] * side;
        float worth = i % 2 ? 0.8F : 1;
        if (gain(look, look, cosine, bold) * worth <= best_gain) continue;
        grue_vec3 way = {ahead.x * cosine - ahead.y * sine, ahead.x * sine + ahead.y * cosine, 0};
        float run = free_run(near, way, walk->speed, look, &met);
        if (gain(look, run, cosine, bold) * worth <= best_gain) continue;
        float gained = gain(look, run_to_wall(walker, way, run), cosine, bold) * worth;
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
        /* It may follow one who moves off, and must retreat as fast as one who goes first comes. */
        float receding = gr_dot(walker->world->bodies[other->slot].velocity, toward);
        if (receding > 0 || (other->first && other->distance < other->keep + ELBOW_ROOM))
            allowed += receding * 0.9F;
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
    time = (float)gr_min(time, gr_flat_distance(position, walk->aim) / walk->speed);
    if (!walker->grid) {
        velocity = keep_to_room(walker, velocity, time);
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
    /* Being pushed out of a wall must not count as speed. */
    time = (float)gr_max(time, gr_flat_distance(position, end) / walk->speed);
    return (gr_stride){gr_scale(gr_sub(end, position), 1 / time), end};
}

/* In a crowd the best way changes from step to step, and a body that took each would shiver. */
static grue_vec3 ease_into(const gr_walker *walker, grue_vec3 velocity) {
    grue_vec3 change = gr_sub(gr_flat(walker->body->velocity), velocity);
    return gr_add(velocity, gr_scale(change, EASING / (EASING + gr_walk_dt(walker->world))));
}

static gr_stride straight_on(const gr_walker *walker) {
    grue_vec3 position = walker->body->position, aim = walker->walk->aim;
    if (walker->grid) aim.z = position.z;
    grue_vec3 way = gr_sub(aim, position);
    return (gr_stride){gr_scale(way, walker->walk->speed / gr_length(way)), aim};
}

static grue_vec3 steer(const gr_walker *walker, const crowd *near, float look, bool was_hindered) {
    gr_walk *walk = walker->walk;
    if (walker->world->def.space.ask) probe(walker);
    look = (float)gr_min(look, gr_flat_distance(walker->body->position, walk->aim));
    grue_vec3 way = choose_way(walker, near, look);
    grue_vec3 wish = gr_scale(way, walk->speed);
    if (was_hindered) wish = ease_into(walker, wish);
    grue_vec3 velocity = keep_clear(walker, near, wish);
    if (walk->side || gr_distance(velocity, wish) > 1e-4F) walk->path |= GR_PATH_HINDERED;
    return velocity;
}

gr_stride gr_avoid(const gr_walker *walker) {
    gr_walk *walk = walker->walk;
    float look = (float)gr_min(walk->speed * FORESIGHT, FURTHEST);
    crowd near;
    find_crowd(walker, look, &near);
    if (!near.count) walk->room[ONWARD] = 0;
    bool was_hindered = walk->path & GR_PATH_HINDERED;
    walk->path &= (uint16_t) ~(GR_PATH_HINDERED | GR_PATH_YIELDING);
    grue_vec3 velocity = near.count ? steer(walker, &near, look, was_hindered)
                                    : gr_scale(way_of(&walker->mover->course), walk->speed);
    if (!was_hindered && !(walk->path & (GR_PATH_HINDERED | GR_PATH_ASTRAY)))
        return straight_on(walker);

    /* Sliding along a wall or off one body may lead into another. */
    gr_stride stride = keep_inside(walker, velocity);
    for (int32_t round = 0; round < 2 && near.count; round++) {
        velocity = keep_clear(walker, &near, stride.velocity);
        if (gr_distance(velocity, stride.velocity) < 0.01F) break;
        stride = keep_inside(walker, velocity);
    }
    return stride;
}
