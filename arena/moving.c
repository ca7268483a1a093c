/* Moving bodies: walks, turns, footsteps, dashes and teleports. */
#include "state.h"

#define STRIDE 0.75  /* metres from one footstep to the next */
#define DASH_GAP 0.1 /* left between a dashing body and its aim */

void gr_arena_put(grue_arena *arena, gr_body *body, grue_vec3 position) {
    body->pose.position = position;
    body->flags |= GR_BODY_CHANGED;
    arena->nearby.fresh = false;
}

static void make_footsteps(grue_arena *arena, gr_body *body, double walked) {
    body->walked += (float)walked;
    if (body->walked < STRIDE) return;
    body->walked = (float)fmod((double)body->walked, STRIDE);
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = body->pose.position;
    sound.radius = (float)arena->rules.scenario->all_stances[body->stance].footsteps;
    sound.sound = GRUE_SOUND_FOOTSTEPS;
    sound.source = body->pose.actor;
    if (sound.radius > 0) gr_arena_note(arena, grue_world_make_sound(arena->world, &sound));
}

void gr_arena_step_to(grue_arena *arena, gr_body *body, grue_vec3 to) {
    grue_vec3 from = body->pose.position;
    gr_arena_put(arena, body, to);
    make_footsteps(arena, body, flat_distance(from, body->pose.position));
    gr_arena_tread(arena, body, from);
}

static void walk_to(grue_arena *arena, gr_body *body, grue_vec3 to) {
    const grue_grid *grid = grue_world_grid(arena->world);
    gr_arena_step_to(arena, body,
                     grid ? grue_grid_slide(grid, body->pose.position, to, body->radius) : to);
}

static void follow_move(grue_arena *arena, gr_body *body, grue_time dt) {
    const gr_stride *stride = &body->stride;
    double share = arena->rules.scenario->all_stances[body->stance].speed;
    grue_intent move = {.kind = GRUE_INTENT_MOVE,
                        .actor = body->pose.actor,
                        .velocity = moved_by((grue_vec3){0}, stride->velocity, share),
                        .point = stride->point,
                        .destination = stride->destination,
                        .speed = (float)(stride->speed * share),
                        .amount = stride->near_enough};
    grue_body pose = body->pose;
    grue_intent_apply(arena->world, &move, &pose, dt);
    body->pose.facing = pose.facing;
    walk_to(arena, body, pose.position);
}

static void turn(const grue_arena *arena, gr_body *body, float angle, float speed, grue_time dt) {
    grue_intent face = {
        .kind = GRUE_INTENT_FACE, .actor = body->pose.actor, .angle = angle, .speed = speed};
    grue_intent_apply(arena->world, &face, &body->pose, dt);
    body->flags |= GR_BODY_CHANGED;
}

/* A person's body runs, slowed by its stance and effects, and is held by its action's locks. */
static void drive(grue_arena *arena, gr_body *body, grue_time dt) {
    const grue_creature *creature = grue_pack_creature(arena->pack, body->creature);
    const grue_action *action = grue_pack_action(arena->pack, body->act.action);
    uint32_t locks = action ? action->locks : 0;
    double mobility = gr_arena_mobility(arena, body);
    if (mobility == 0) return;
    if (!(locks & GRUE_LOCK_TURN))
        turn(arena, body, (float)heading((grue_vec3){0}, body->drive), (float)creature->turning,
             dt);
    if (locks & GRUE_LOCK_MOVE) return;
    double share = mobility * arena->rules.scenario->all_stances[body->stance].speed;
    double length = creature->speed.run * share * seconds_of(dt);
    walk_to(arena, body, moved_by(body->pose.position, body->drive, length));
}

void gr_arena_move(grue_arena *arena, gr_body *body, grue_time dt) {
    uint32_t flags = body->flags;
    body->flags &= ~(uint32_t)(GR_BODY_MOVING | GR_BODY_TURNING);
    if (is_alive(body) && arena->clock.now > body->staggered_until) {
        if (flags & GR_BODY_DRIVEN) drive(arena, body, dt);
        if ((flags & (GR_BODY_MOVING | GR_BODY_DRIVEN)) == GR_BODY_MOVING)
            follow_move(arena, body, dt);
        if (flags & GR_BODY_TURNING)
            turn(arena, body, body->stride.angle, body->stride.turning, dt);
    }
    body->stride = (gr_stride){0};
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

/* Asks the grid for a point. Without a grid or an answer, it is `otherwise`. */
static grue_vec3 ask_point(const grue_arena *arena, const grue_question *question,
                           grue_vec3 otherwise) {
    const grue_grid *grid = grue_world_grid(arena->world);
    grue_answer answer = {0};
    if (!grid) return question->to;
    grue_grid_ask(grid, NULL, question, &answer);
    bool found = answer.status == GRUE_ANSWER_WHOLE || answer.status == GRUE_ANSWER_PARTIAL;
    return found ? gr_arena_on_floor(arena, answer.point) : otherwise;
}

void gr_arena_dash(grue_arena *arena, gr_body *body, grue_time since) {
    const gr_act *act = &body->act;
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
