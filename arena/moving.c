/* Moving bodies: walks, turns, footsteps, dashes and teleports. */
#include "state.h"

#define STRIDE 0.75  /* metres from one footstep to the next */
#define DASH_GAP 0.1 /* left between a dashing body and its aim */

enum { STRIDING = GR_BODY_MOVING | GR_BODY_TURNING };

void gr_arena_put(grue_arena *arena, gr_body *body, grue_vec3 position) {
    body->pose.position = nearest_place(position);
    note_change(arena, body, GR_BODY_CHANGED);
    arena->nearby.fresh = false;
}

/* True if that much further brings it to a footstep that makes a sound. */
static bool add_to_walk(const grue_arena *arena, gr_body *body, double length) {
    body->walked += (float)length;
    if (body->walked < STRIDE) return false;
    /* Both are exact, and the first is much the quicker. */
    double walked = body->walked;
    body->walked = (float)(walked < 2 * STRIDE ? walked - STRIDE : fmod(walked, STRIDE));
    return (float)stance_of(arena, body)->footsteps > 0;
}

static void pack_footstep(const grue_arena *arena, gr_body *body, void *item) {
    *(grue_sound *)item = (grue_sound){sizeof(grue_sound), body->pose.position,
                                       (float)stance_of(arena, body)->footsteps,
                                       GRUE_SOUND_FOOTSTEPS, body->pose.actor};
}

static grue_status send_footsteps(grue_world *world, const void *items, int32_t count) {
    return grue_world_make_sounds(world, items, count);
}

void gr_arena_step_to(grue_arena *arena, gr_body *body, grue_vec3 to) {
    grue_vec3 from = body->pose.position;
    gr_arena_put(arena, body, to);
    if (add_to_walk(arena, body, flat_distance(from, to))) {
        grue_sound step;
        pack_footstep(arena, body, &step);
        gr_arena_note(arena, send_footsteps(arena->world, &step, 1));
    }
    gr_arena_tread(arena, body, from);
}

/* Without a grid, the world's edge may be all that stops it. */
static grue_vec3 slide(const grue_arena *arena, const grue_grid *grid, const gr_body *body,
                       grue_vec3 to) {
    if (grid) return grue_grid_slide(grid, body->pose.position, to, body->radius);
    return grue_world_slide(arena->world, body->pose.position, nearest_place(to), body->radius);
}

/* Where its stride would end if no wall were in the way. */
static grue_vec3 free_stride(const grue_arena *arena, const gr_body *body, grue_time dt) {
    const gr_stride *stride = &body->stride;
    grue_intent move = {
        .kind = GRUE_INTENT_MOVE,
        .velocity = moved_by((grue_vec3){0}, stride->velocity, stance_of(arena, body)->speed),
        .point = {stride->to_x, stride->to_y, stride->to_z},
        .flags = body->flags & GR_BODY_ON_LINK ? GRUE_MOVE_ON_LINK : 0};
    grue_body pose = {.position = body->pose.position};
    grue_intent_apply(arena->world, &move, &pose, dt);
    return pose.position;
}

static grue_vec3 end_of_stride(const grue_arena *arena, const grue_grid *grid, const gr_body *body,
                               grue_vec3 to) {
    return body->flags & GR_BODY_ON_LINK ? to : slide(arena, grid, body, to);
}

static void turn(grue_arena *arena, gr_body *body, float angle, float speed, grue_time dt) {
    grue_intent face = {.kind = GRUE_INTENT_FACE, .angle = angle, .speed = speed};
    grue_body pose = {.facing = body->pose.facing};
    grue_intent_apply(arena->world, &face, &pose, dt);
    body->pose.facing = pose.facing;
    note_change(arena, body, GR_BODY_CHANGED);
}

/* A person's body runs, slowed by its stance and effects, and is held by its action's locks. */
static void drive(grue_arena *arena, gr_body *body, grue_time dt) {
    const grue_creature *creature = grue_pack_creature(arena->pack, body->creature);
    const grue_action *action = grue_pack_action(arena->pack, act_of(arena, body)->action);
    grue_vec3 direction = activity_of(arena, body)->drive;
    uint32_t locks = action ? action->locks : 0;
    double mobility = gr_arena_mobility(arena, body);
    if (mobility == 0) return;
    if (!(locks & GRUE_LOCK_TURN))
        turn(arena, body, (float)heading((grue_vec3){0}, direction), (float)creature->turning, dt);
    if (locks & GRUE_LOCK_MOVE) return;
    double share = mobility * stance_of(arena, body)->speed;
    double length = creature->speed.run * share * seconds_of(dt);
    grue_vec3 to = moved_by(body->pose.position, direction, length);
    gr_arena_step_to(arena, body, slide(arena, grue_world_grid(arena->world), body, to));
}

static bool can_move(const grue_arena *arena, const gr_body *body) {
    const gr_activity *activity = activity_of(arena, body);
    return is_alive(body) && arena->clock.now > (activity ? activity->staggered_until : 0);
}

static void move(grue_arena *arena, gr_body *body, grue_time dt) {
    uint32_t flags = body->flags;
    body->flags &= ~(uint32_t)STRIDING;
    if (!can_move(arena, body)) return;
    if (flags & GR_BODY_DRIVEN) drive(arena, body, dt);
    if ((flags & (GR_BODY_MOVING | GR_BODY_DRIVEN)) == GR_BODY_MOVING)
        gr_arena_step_to(arena, body,
                         end_of_stride(arena, grue_world_grid(arena->world), body,
                                       free_stride(arena, body, dt)));
    if (flags & GR_BODY_TURNING) turn(arena, body, body->stride.angle, body->stride.turning, dt);
}

/* ---- Dashes ---- */

/* The share of a dash that is done by `time`. It fills the wind-up, or else the recovery. */
static double dash_progress(const gr_act *act, grue_time time) {
    grue_time ends = act->lands > act->begins ? act->lands : act->ends;
    if (time <= act->begins) return 0;
    return time >= ends ? 1 : (double)(time - act->begins) / (double)(ends - act->begins);
}

/* How far a body can go along `direction` before it comes too near to `other`. */
static double room_before(const gr_body *body, grue_vec3 direction, const gr_body *other) {
    double x = (double)other->pose.position.x - body->pose.position.x;
    double y = (double)other->pose.position.y - body->pose.position.y;
    double along = x * direction.x + y * direction.y, aside = x * direction.y - y * direction.x;
    double gap = (double)body->radius + other->radius + DASH_GAP;
    if (along <= 0 || fabs(aside) >= gap) return HUGE_VAL;
    return greater(0, along - sqrt(gap * gap - aside * aside));
}

/* Asks the level for a point. Without an answer, it is `otherwise`. */
static grue_vec3 ask_point(const grue_arena *arena, const grue_question *question,
                           grue_vec3 otherwise) {
    grue_answer answer = {0};
    if (grue_world_ask(arena->world, question, &answer) == GRUE_ERROR_NOT_FOUND)
        return question->to;
    bool found = answer.status == GRUE_ANSWER_WHOLE || answer.status == GRUE_ANSWER_PARTIAL;
    return found ? gr_arena_on_floor(arena, answer.point) : otherwise;
}

void gr_arena_dash(grue_arena *arena, gr_body *body, grue_time since) {
    const gr_act *act = act_of(arena, body);
    double length = act->dash * (dash_progress(act, arena->clock.now) - dash_progress(act, since));
    if (length <= 0) return;
    grue_vec3 from = body->pose.position, direction = unit_along(act->dash_heading);
    const gr_body *aim = gr_arena_body(arena, act->aim);
    if (is_alive(aim) && aim != body) length = lesser(length, room_before(body, direction, aim));
    grue_question line = {.kind = GRUE_ASK_LINE,
                          .from = from,
                          .to = moved_by(from, direction, length),
                          .radius = body->radius};
    gr_arena_put(arena, body, ask_point(arena, &line, from));
}

void gr_arena_teleport(grue_arena *arena, gr_body *body, grue_vec3 to) {
    gr_arena_put(arena, body, gr_arena_free_spot(arena, to, body->radius));
    body->flags &= ~(uint32_t)GR_BODY_MOVING;
    if (!gr_record_begin(arena, "teleport", body->pose.actor)) return;
    gr_record_point(arena, "at", body->pose.position);
    gr_record_end(arena);
}

/* ---- Everyone at once ----
 *
 * Most moves touch nothing but the mover, and those are made in lanes, on any thread. The rest are
 * held back, and then made in order of arrival, among the footsteps of the others. */

enum { MOVE_BATCH = 16 };
enum { LANE = 1024 }; /* bodies; whole words of a roster, so that lanes share none */

typedef struct moves {
    grue_arena *arena;
    const grue_grid *grid;
    grue_time dt;
    bool surfaces;
    bool mesh; /* which only one thread can ask */
} moves;

/* A dash stops short of its aim, who must not have moved out of turn. */
static void hold_back_the_active(grue_arena *arena) {
    for (int32_t i = -1; (i = gr_arena_next(arena, GR_ACTIVE, i)) >= 0;) {
        const gr_body *body = body_at(arena, i);
        const gr_act *act = act_of(arena, body);
        if (act->dash != 0 || body->flags & GR_BODY_DRIVEN) enlist(arena, GR_HELD_BACK, i);
        const gr_body *aim = act->dash != 0 ? gr_arena_body(arena, act->aim) : NULL;
        if (aim) enlist(arena, GR_HELD_BACK, index_of(arena, aim));
    }
}

/* False, with nothing done, if it ends on a surface. */
static bool move_quietly(const moves *work, gr_body *body, grue_vec3 to) {
    grue_arena *arena = work->arena;
    bool able = can_move(arena, body);
    if (able && body->flags & GR_BODY_MOVING) {
        if (work->surfaces && grue_world_surface(arena->world, to) != GRUE_NONE) return false;
        if (add_to_walk(arena, body, flat_distance(body->pose.position, to)))
            enlist(arena, GR_STEPPED, index_of(arena, body));
        body->pose.position = to;
        note_change(arena, body, GR_BODY_CHANGED);
    }
    if (able && body->flags & GR_BODY_TURNING)
        turn(arena, body, body->stride.angle, body->stride.turning, work->dt);
    body->flags &= ~(uint32_t)STRIDING;
    return true;
}

static void fetch_body(const grue_arena *arena, int32_t index) {
    PREFETCH(&body_at(arena, index)->stride);
    PREFETCH(&body_at(arena, index)->flags);
    PREFETCH(&body_at(arena, index)->activity);
}

/* In a large world each slide waits on the grid's memory. Made back to back, they wait together,
 * and the bodies of the next batch are sent for meanwhile. */
static void move_batch(const moves *work, const int32_t *indices, int32_t left) {
    grue_arena *arena = work->arena;
    int32_t count = left < MOVE_BATCH ? left : MOVE_BATCH;
    grue_vec3 ends[MOVE_BATCH];
    bool walks[MOVE_BATCH];
    for (int32_t i = 0; i < count; i++) {
        const gr_body *body = body_at(arena, indices[i]);
        walks[i] = body->flags & GR_BODY_MOVING && can_move(arena, body);
        ends[i] = walks[i] ? free_stride(arena, body, work->dt) : body->pose.position;
    }
    for (int32_t i = 0; i < count; i++) {
        if (i + MOVE_BATCH < left) fetch_body(arena, indices[i + MOVE_BATCH]);
        if (walks[i])
            ends[i] = end_of_stride(arena, work->grid, body_at(arena, indices[i]), ends[i]);
    }
    for (int32_t i = 0; i < count; i++)
        if (!move_quietly(work, body_at(arena, indices[i]), ends[i]))
            enlist(arena, GR_HELD_BACK, indices[i]);
}

/* Takes them off the roster. Those held back make their moves later. */
static int32_t list_striders(grue_arena *arena, int32_t first, int32_t indices[LANE]) {
    int32_t count = 0;
    for (int32_t word = first / 64; word < (first + LANE) / 64 && word < arena->rosters.count;
         word++) {
        gr_rosters *rosters = AT(arena->rosters, gr_rosters, word);
        for (uint64_t held = rosters->bits[GR_HELD_BACK], i = 0; held; held >>= 1, i++)
            rosters->striding[i] &= !(held & 1);
        for (int32_t i = 0; i < 64; i++) {
            indices[count] = word * 64 + i;
            count += rosters->striding[i];
        }
        memset(rosters->striding, 0, sizeof rosters->striding);
    }
    return count;
}

static void move_lane(void *data, int32_t lane, int32_t worker) {
    (void)worker;
    const moves *work = data;
    int32_t indices[LANE], count = list_striders(work->arena, lane * LANE, indices);
    if (work->mesh) {
        for (int32_t i = 0; i < count; i++) enlist(work->arena, GR_HELD_BACK, indices[i]);
        return;
    }
    for (int32_t i = 0; i < count && i < MOVE_BATCH; i++) fetch_body(work->arena, indices[i]);
    for (int32_t i = 0; i < count; i += MOVE_BATCH) move_batch(work, indices + i, count - i);
}

static void finish_moves(grue_arena *arena, grue_time dt) {
    static const gr_courier footsteps = {sizeof(grue_sound), pack_footstep, send_footsteps};
    int32_t sounded = 0;
    for (int32_t i = -1; (i = gr_arena_next(arena, GR_HELD_BACK, i)) >= 0; sounded = i) {
        gr_body *body = body_at(arena, i);
        delist(arena, GR_HELD_BACK, i);
        gr_arena_send(arena, GR_STEPPED, sounded, i, &footsteps);
        move(arena, body, dt);
        if (act_of(arena, body)->dash != 0) gr_arena_dash(arena, body, arena->clock.now - dt);
    }
    gr_arena_send(arena, GR_STEPPED, sounded, arena->bodies.count, &footsteps);
}

void gr_arena_move_all(grue_arena *arena, grue_time dt) {
    moves work = {arena, grue_world_grid(arena->world), dt,
                  grue_pack_count(arena->pack, "surfaces") > 0, gr_arena_on_mesh(arena)};
    hold_back_the_active(arena);
    gr_arena_share_out(arena, move_lane, &work, (arena->bodies.count + LANE - 1) / LANE);
    arena->nearby.fresh = false;
    finish_moves(arena, dt);
}
