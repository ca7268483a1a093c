/* Local avoidance, in three layers.
 *
 * Looking ahead, a walker turns to the direction that gets it nearest its aim before it would meet
 * anyone. Close up, it may not move into a neighbour; but of any two walkers one has the right of
 * way and may press a little, which makes the other back off, and so a crowd opens. Last, one who
 * is held up all the same squeezes past, so that bodies alone never stop a walk. */
#include "space/ask.h"
#include "space/crowd.h"

/* GCC unrolls a short loop before it would think of vectors. */
#if defined(__GNUC__) && !defined(__clang__)
#define GR_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define GR_KEEP_LOOP
#endif

#define FEW 3           /* neighbours, beyond which they are a throng */
#define ELBOW_ROOM 0.1F /* metres that it likes to pass by */
#define EASING 0.08F    /* seconds */
#define PROBE 1.0F      /* metres to the side */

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

/* How far it goes at this velocity before it comes too near a neighbour; endless if it never does.
 * There is no branch, so that compilers try several directions at once. */
static inline float run_to(const gr_neighbour *other, float x, float y, float speed) {
    float closing_x = x - other->velocity.x, closing_y = y - other->velocity.y;
    float approach = closing_x * other->offset.x + closing_y * other->offset.y;
    float rate = closing_x * closing_x + closing_y * closing_y;
    float room = other->keep + ELBOW_ROOM;
    float root = approach * approach - rate * (other->distance * other->distance - room * room);
    float run = speed * (approach - sqrtf(fabsf(root))) / (rate + 1e-30F);
    return (run + fabsf(run)) / 2 + (((approach > 1e-6F) & (root > 0)) ? 0 : INFINITY);
}

static bool bars_the_way(const gr_neighbour *other) { return !other->trailing && other->keep != 0; }

/* The first that it would meet on its course, within `*run`, which becomes the distance to it. */
static const gr_neighbour *first_met(const gr_walker *walker, const gr_crowd *near, float *run) {
    const gr_course *course = &walker->mover->course;
    const gr_neighbour *met = NULL;
    float speed = walker->walk->speed;
    for (const gr_neighbour *other = near->items; other < near->items + near->count; other++) {
        if (!bars_the_way(other)) continue;
        float until = run_to(other, course->x * speed, course->y * speed, speed);
        met = until < *run ? other : met;
        *run = until < *run ? until : *run;
    }
    return met;
}

enum { TURNS = 16 };

/* The directions that it tries: ever further round, to the favoured side and the other by turns. */
typedef struct fan {
    float x[TURNS], y[TURNS];
    float runs[TURNS]; /* before it meets anyone */
    float gains[TURNS];
} fan;

static const float cosines[TURNS] = {0.9962F, 0.9962F, 0.9781F, 0.9781F, 0.9397F, 0.9397F,
                                     0.8660F, 0.8660F, 0.7431F, 0.7431F, 0.5736F, 0.5736F,
                                     0.3420F, 0.3420F, 0.1392F, 0.1392F};
static const float sines[TURNS] = {0.0872F, -0.0872F, 0.2079F, -0.2079F, 0.3420F, -0.3420F,
                                   0.5000F, -0.5000F, 0.6691F, -0.6691F, 0.8192F, -0.8192F,
                                   0.9397F, -0.9397F, 0.9903F, -0.9903F};
static const float worths[TURNS] = {1, 0.8F, 1, 0.8F, 1, 0.8F, 1, 0.8F,
                                    1, 0.8F, 1, 0.8F, 1, 0.8F, 1, 0.8F};

static void open_fan(fan *ways, const gr_walker *walker, const gr_crowd *near, float look,
                     float side) {
    gr_course ahead = walker->mover->course;
    float speed = walker->walk->speed;
    for (int32_t i = 0; i < TURNS; i++) {
        ways->x[i] = ahead.x * cosines[i] - ahead.y * (sines[i] * side);
        ways->y[i] = ahead.x * (sines[i] * side) + ahead.y * cosines[i];
        ways->runs[i] = look;
    }
    for (int32_t k = 0; k < near->count; k++) {
        gr_neighbour other = near->items[k];
        if (!bars_the_way(&other)) continue;
        GR_KEEP_LOOP
        for (int32_t i = 0; i < TURNS; i++) {
            float run = run_to(&other, ways->x[i] * speed, ways->y[i] * speed, speed);
            ways->runs[i] = run < ways->runs[i] ? run : ways->runs[i];
        }
    }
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
    grue_vec3 to = gr_add(position, gr_scale(way, run));
    return gr_flat_distance(position,
                            gr_grid_advance(walker->grid, position, to, walker->body->radius));
}

/* What a run is worth that is turned by an angle of this cosine: how much nearer it brings a point
 * `look` ahead; or to the bold, who turn early and far, mainly how free it is. */
static inline float gain(float look, float run, float cosine, bool bold) {
    if (bold) return run * run / look * (1 + 2 * cosine) / 3;
    run = run < look * cosine ? run : look * cosine;
    float left = look * look + run * run - 2 * look * run * cosine;
    return look - sqrtf((left + fabsf(left)) / 2);
}

static grue_vec3 choose_way(const gr_walker *walker, const gr_crowd *near, float look) {
    gr_walk *walk = walker->walk;
    grue_vec3 best = gr_way_of(&walker->mover->course);
    /* Everyone favours the same hand at first, and then the side already taken. */
    int8_t favoured = walk->side ? walk->side : -1;
    walk->side = 0;
    float run = look;
    const gr_neighbour *met = first_met(walker, near, &run);
    if (!met) return best;
    /* In a throng, going round one walker only leads into the next, so it queues instead. */
    bool bold =
        near->count <= FEW || !gr_has_course(&gr_mover_of(walker->world, met->slot)->course);
    float best_gain = gain(look, run, 1, bold);
    fan ways;
    open_fan(&ways, walker, near, look, favoured);
    GR_KEEP_LOOP
    for (int32_t i = 0; i < TURNS; i++)
        ways.gains[i] = gain(look, ways.runs[i], cosines[i], bold) * worths[i];
    for (int32_t i = 0; i < TURNS; i++) {
        if (ways.gains[i] <= best_gain) continue;
        grue_vec3 way = {ways.x[i], ways.y[i], 0};
        float gained =
            gain(look, run_to_wall(walker, way, ways.runs[i]), cosines[i], bold) * worths[i];
        if (gained <= best_gain) continue;
        best = way;
        best_gain = gained;
        walk->side = (int8_t)(i % 2 ? -favoured : favoured);
    }
    return best;
}

/* ---- Close up ---- */

/* Takes out of a velocity what would bring it too near anyone. The nearest has the last word. */
static grue_vec3 keep_clear(const gr_walker *walker, const gr_crowd *near, grue_vec3 velocity) {
    float time = (float)gr_max(0.15, 2 * gr_walk_dt(walker->world));
    float speed = walker->walk->speed;
    for (int32_t i = near->count - 1; i >= 0; i--) {
        const gr_neighbour *other = &near->items[i];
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

static grue_vec3 steer(const gr_walker *walker, const gr_crowd *near, float look,
                       bool was_hindered) {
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

gr_stride gr_avoid(const gr_walker *walker, gr_outlook *outlook) {
    gr_walk *walk = walker->walk;
    gr_crowd near;
    gr_find_crowd(walker, outlook, &near);
    if (!near.count && walker->world->def.space.ask) walk->room[ONWARD] = 0;
    bool was_hindered = walk->path & GR_PATH_HINDERED;
    walk->path &= (uint16_t) ~(GR_PATH_HINDERED | GR_PATH_YIELDING | GR_PATH_ALONE);
    /* One who is remote has not looked, and the one whom it seeks is never of the crowd. */
    if (!near.count && !(walker->body->flags & GR_REMOTE) && !walk->toward.generation)
        walk->path |= GR_PATH_ALONE;
    grue_vec3 velocity = near.count ? steer(walker, &near, outlook->look, was_hindered)
                                    : gr_scale(gr_way_of(&walker->mover->course), walk->speed);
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
