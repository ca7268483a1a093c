/* Turns: rounds, initiative, and carrying out each step of a plan at once. One tick is one turn,
 * and the clock stands still until a round is over. */
#include "state.h"

#define SLACK 1e-4

static grue_actor actor_of(const gr_body *body) { return body->pose.actor; }

/* A call that is part of a step drops what has been read, so all is read before and after it. */
static void before_call(grue_arena *arena) {
    gr_arena_write_bodies(arena);
    gr_arena_listen(arena);
    arena->stepping = true;
}

static void after_call(grue_arena *arena, grue_status status, bool keeps_trace) {
    arena->stepping = false;
    if (status != GRUE_OK && status != GRUE_ERROR_MEMORY) return;
    gr_arena_note(arena, status);
    arena->intents_read = 0;
    if (!keeps_trace) arena->traces_read = 0;
    gr_arena_listen(arena);
}

/* ---- Walking ---- */

static bool in_one_cell(const grue_arena *arena, grue_vec3 a, grue_vec3 b) {
    double cell = grue_pack_level(arena->pack)->cell;
    return floor(a.x / cell) == floor(b.x / cell) && floor(a.y / cell) == floor(b.y / cell);
}

static const gr_body *enemy_at(const grue_arena *arena, const gr_body *walker, grue_vec3 at) {
    if (!grue_world_grid(arena->world) || in_one_cell(arena, walker->pose.position, at))
        return NULL;
    for (int32_t i = 0; i < arena->bodies.count; i++) {
        const gr_body *other = body_at(arena, i);
        if (is_alive(other) && in_one_cell(arena, other->pose.position, at) &&
            grue_actor_is_hostile(arena->world, actor_of(walker), actor_of(other)))
            return other;
    }
    return NULL;
}

static bool in_range(const grue_arena *arena, const gr_body *user, const grue_action *action,
                     const gr_body *walker, grue_vec3 at) {
    return grue_pack_distance(arena->pack, action->measure, user->pose.position, at,
                              (double)user->radius + walker->radius) <= action->range + SLACK;
}

static void free_attack(grue_arena *arena, gr_body *user, gr_body *walker, grue_vec3 to) {
    grue_id id = grue_pack_free_attack(arena->pack, user->creature);
    const grue_action *action = grue_pack_action(arena->pack, id);
    gr_blow blow = {id, actor_of(user), actor_of(walker), user->pose.position, .melee = true};
    if (!action || !in_range(arena, user, action, walker, walker->pose.position) ||
        in_range(arena, user, action, walker, to) || gr_arena_is_disabled(arena, user) ||
        !gr_arena_is_hostile(arena, &blow, walker) ||
        gr_arena_clear_share(arena, blow.from, walker->pose.position) < 1)
        return;
    if (gr_record_begin(arena, "free_attack", blow.by)) {
        gr_record_name(arena, "action", "actions", id);
        gr_record_actor(arena, "aim", blow.aim);
        gr_record_end(arena);
    }
    gr_arena_strike(arena, &blow, walker);
}

static bool can_act(const grue_arena *arena, const gr_body *body) {
    return is_alive(body) && !gr_arena_is_disabled(arena, body);
}

/* False if it gets no further, and then `blocker` is whoever is in the way. */
static bool stride(grue_arena *arena, gr_body *body, grue_vec3 to, grue_actor *blocker) {
    const gr_body *enemy = enemy_at(arena, body, to);
    if (enemy) *blocker = actor_of(enemy);
    for (int32_t i = 0; !enemy && i < arena->bodies.count && is_alive(body); i++)
        if (is_alive(body_at(arena, i))) free_attack(arena, body_at(arena, i), body, to);
    if (enemy || !can_act(arena, body)) return false;
    const grue_grid *grid = grue_world_grid(arena->world);
    double cell = grue_pack_level(arena->pack)->cell;
    if (grid && !grue_grid_cell(grid, (int32_t)(to.x / cell), (int32_t)(to.y / cell)).walkable)
        gr_arena_door(arena, actor_of(body), to, true);
    body->pose.facing = (float)heading(body->pose.position, to);
    gr_arena_step_to(arena, body, to);
    gr_arena_advance_gases(arena);
    return can_act(arena, body);
}

/* A cell at a time, so that nothing on the way is passed over. */
static bool walk_leg(grue_arena *arena, gr_body *body, grue_vec3 to, grue_actor *blocker) {
    grue_vec3 from = body->pose.position;
    grue_vec3 way = {to.x - from.x, to.y - from.y, to.z - from.z};
    double longest = greater(fabs((double)way.x), fabs((double)way.y));
    int32_t strides = (int32_t)lesser(longest / grue_pack_level(arena->pack)->cell + 0.5, 1e4);
    for (int32_t i = 1; i < strides; i++) {
        grue_vec3 next = gr_arena_on_floor(arena, moved_by(from, way, (double)i / strides));
        if (!stride(arena, body, next, blocker)) return false;
    }
    return stride(arena, body, to, blocker);
}

static void walk(grue_arena *arena, gr_body *body, const grue_plan *plan) {
    const grue_plan_step *step = &plan->steps[0];
    grue_actor blocker = {0};
    double length = 0;
    bool going = true;
    for (int32_t i = 0; going && i < step->corner_count; i++) {
        grue_vec3 from = body->pose.position;
        going = walk_leg(arena, body, plan->corners[step->first_corner + i], &blocker);
        length += flat_distance(from, body->pose.position);
    }
    if (gr_record_begin(arena, "walk", actor_of(body))) {
        gr_record_point(arena, "at", body->pose.position);
        gr_record_number(arena, "length", length);
        gr_record_actor(arena, "blocker", blocker);
        gr_record_end(arena);
    }
    gr_arena_write_bodies(arena);
    if (!going) gr_arena_note(arena, grue_turn_rethink(arena->world, actor_of(body), blocker));
}

/* ---- A turn ---- */

static void finish_action(grue_arena *arena, gr_body *body) {
    if (act_of(arena, body)->action == GRUE_NONE) return;
    gr_act *act = &activity_of(arena, body)->act;
    if (!act->landed && !same_actor(act->aim, actor_of(body)) &&
        flat_distance(body->pose.position, act->point) > SLACK)
        body->pose.facing = (float)heading(body->pose.position, act->point);
    note_change(arena, body, GR_BODY_CHANGED);
    act->lands = act->ends = arena->clock.now;
    act->begins = act->lands - 1;
    if (!act->landed) gr_arena_dash(arena, body, act->begins);
    gr_arena_advance_action(arena, body, 0);
    gr_arena_advance_gases(arena);
}

static void play_steps(grue_arena *arena, grue_actor actor) {
    for (grue_plan plan = {.step_count = 1}; plan.step_count > 0;) {
        plan.step_count = 0;
        before_call(arena);
        after_call(arena, grue_turn_next(arena->world, actor, 0, &plan, sizeof plan), true);
        gr_body *body = gr_arena_body(arena, actor);
        if (!body) return;
        finish_action(arena, body);
        if (plan.step_count && plan.steps[0].kind == GRUE_PLAN_WALK) walk(arena, body, &plan);
        if (plan.step_count && plan.steps[0].kind == GRUE_PLAN_FACE) {
            body->pose.facing = plan.steps[0].angle;
            note_change(arena, body, GR_BODY_CHANGED);
        }
    }
}

static double initiative_of(const grue_arena *arena, const gr_body *body) {
    grue_actor_info info;
    bool placed = grue_actor_get(arena->world, actor_of(body), &info, sizeof info) == GRUE_OK &&
                  info.placement != GRUE_NONE;
    const grue_value *own = placed ? &arena->rules.placements[info.placement].initiative : NULL;
    return own && own->type == GRUE_VALUE_NUMBER
               ? own->number
               : arena->rules.creatures[body->creature].initiative;
}

/* The dead have a turn too, in which their minds learn of it. Ties go to the first to arrive. */
static gr_body *next_to_play(const grue_arena *arena) {
    gr_body *next = NULL;
    double highest = 0;
    for (int32_t i = 0; i < arena->bodies.count; i++) {
        gr_body *body = body_at(arena, i);
        if (body->flags & (GR_BODY_GONE | GR_BODY_PLAYED)) continue;
        double initiative = initiative_of(arena, body);
        if (next && initiative <= highest) continue;
        next = body;
        highest = initiative;
    }
    return next;
}

static void begin_turn(grue_arena *arena, gr_body *body) {
    grue_actor actor = actor_of(body);
    arena->battle.whose = actor;
    arena->battle.ending = false;
    body->flags = (body->flags | GR_BODY_PLAYED) & ~(uint32_t)(GR_BODY_MOVING | GR_BODY_TURNING);
    if (is_alive(body) && gr_record_begin(arena, "turn", actor)) {
        gr_record_number(arena, "round", arena->battle.round);
        gr_record_end(arena);
    }
    gr_arena_advance_effects(arena, body, arena->clock.now - 1);
    if (act_of(arena, body)->action == GRUE_NONE && body->flags & GR_BODY_TIRED)
        gr_arena_advance_action(arena, body, grue_pack_round(arena->pack));
    finish_action(arena, body); /* one that it began in real time */
    before_call(arena);
    after_call(arena, grue_turn_begin(arena->world, actor), false);
}

static void end_turn(grue_arena *arena) {
    gr_body *body = gr_arena_body(arena, arena->battle.whose);
    gr_arena_note(arena, grue_turn_end(arena->world, arena->battle.whose));
    arena->battle.whose = (grue_actor){0};
    arena->battle.ending = false;
    if (body) gr_arena_advance_effects(arena, body, arena->clock.now);
}

bool gr_arena_play_turn(grue_arena *arena) {
    gr_battle *battle = &arena->battle;
    gr_body *body = is_somebody(battle->whose) ? NULL : next_to_play(arena);
    if (body) begin_turn(arena, body);
    if (is_somebody(battle->whose)) play_steps(arena, battle->whose);
    body = gr_arena_body(arena, battle->whose);
    bool waits = battle->awaits_players && !battle->ending && can_act(arena, body) &&
                 body->flags & GR_BODY_PLAYER;
    if (!waits && is_somebody(battle->whose)) end_turn(arena);
    gr_arena_write_bodies(arena);
    gr_arena_listen(arena);
    return waits || next_to_play(arena);
}

/* ---- Rounds ---- */

static void clear_round(grue_arena *arena) {
    for (int32_t i = 0; i < arena->bodies.count; i++)
        body_at(arena, i)->flags &= ~(uint32_t)GR_BODY_PLAYED;
}

void gr_arena_begin_turns(grue_arena *arena, int32_t rounds) {
    if (!arena->battle.on) arena->battle.round = 1;
    arena->battle.on = true;
    arena->battle.last_round = rounds ? arena->battle.round - 1 + rounds : 0;
}

void gr_arena_end_turns(grue_arena *arena) {
    if (is_somebody(arena->battle.whose)) end_turn(arena);
    arena->battle = (gr_battle){.awaits_players = arena->battle.awaits_players};
    clear_round(arena);
}

/* A run that its caller cuts short still plays the round at its last moment, as the whole would. */
bool gr_arena_has_round(const grue_arena *arena) {
    const gr_clock *clock = &arena->clock;
    return clock->now < clock->duration || (clock->duration < arena->rules.scenario->duration &&
                                            clock->now == grue_world_time(arena->world));
}

void gr_arena_next_round(grue_arena *arena) {
    gr_battle *battle = &arena->battle;
    clear_round(arena);
    if (arena->clock.now - grue_world_time(arena->world) >= grue_pack_round(arena->pack)) {
        before_call(arena);
        after_call(arena, grue_world_next_round(arena->world), false);
    }
    gr_arena_fly(arena);
    gr_arena_advance_gases(arena);
    if (!gr_arena_has_round(arena)) return;
    if (battle->round == battle->last_round)
        gr_arena_end_turns(arena);
    else if (battle->round < GR_MOST_ROUNDS)
        battle->round++;
}

/* ---- For a person who plays ---- */

static grue_status check(const grue_arena *arena) {
    return !arena ? GRUE_ERROR_ARGUMENT : arena->stepping ? GRUE_ERROR_BUSY : GRUE_OK;
}

grue_status grue_arena_await_players(grue_arena *arena, bool await) {
    grue_status status = check(arena);
    if (status == GRUE_OK) arena->battle.awaits_players = await;
    return status;
}

grue_status grue_arena_end_turn(grue_arena *arena) {
    grue_status status = check(arena);
    if (status != GRUE_OK) return status;
    arena->battle.ending = is_somebody(arena->battle.whose);
    return arena->battle.ending ? GRUE_OK : GRUE_ERROR_NOT_FOUND;
}

int32_t grue_arena_round(const grue_arena *arena) { return arena ? arena->battle.round : 0; }

grue_actor grue_arena_awaited(const grue_arena *arena) {
    return arena ? arena->battle.whose : (grue_actor){0};
}
