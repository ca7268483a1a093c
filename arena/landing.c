/* Whom an action reaches as it lands: its aim, everyone in an arc or an area, or nobody yet. */
#include "state.h"

#define FRONT 180.0 /* the arc of an action that names none */
#define SLACK 0.01  /* positions are floats, and a mind starts an action at exactly its range */

static bool harms(const gr_action_rules *rules) {
    return has_roll(rules->damage) || rules->poise > 0 || rules->buildup.count > 0;
}

static bool touches(const gr_action_rules *rules) {
    return harms(rules) || has_roll(rules->heal) || rules->applies.count || rules->cures.count;
}

bool gr_arena_is_thrown(const gr_action_rules *rules) { return rules->area > 0 || !touches(rules); }

bool gr_arena_is_hostile(const grue_arena *arena, const gr_blow *blow, const gr_body *other) {
    grue_actor actor = other->pose.actor;
    if (same_actor(blow->by, actor)) return false;
    return grue_actor_is_hostile(arena->world, blow->by, actor) ||
           grue_actor_is_hostile(arena->world, actor, blow->by);
}

static double reach_of(const grue_arena *arena, grue_id action) {
    double reach = arena->rules.actions[action].reach;
    return reach > 0 ? reach : grue_pack_action(arena->pack, action)->range;
}

static bool in_reach(const grue_arena *arena, const gr_body *user, grue_id action,
                     const gr_body *other) {
    grue_vec3 from = user->pose.position, to = other->pose.position;
    int32_t measure = grue_pack_action(arena->pack, action)->measure;
    double apart =
        grue_pack_distance(arena->pack, measure, from, to, (double)user->radius + other->radius);
    return apart <= reach_of(arena, action) + SLACK && gr_arena_clear_share(arena, from, to) == 1;
}

/* Help reaches a friend whichever way its user faces. */
static bool strike_aim(grue_arena *arena, gr_body *user, const gr_blow *blow) {
    gr_body *aim = gr_arena_body(arena, blow->aim);
    if (aim == user) return gr_arena_strike(arena, blow, user);
    if (!is_alive(aim) || !in_reach(arena, user, blow->action, aim)) return false;
    bool attack =
        harms(&arena->rules.actions[blow->action]) || gr_arena_is_hostile(arena, blow, aim);
    if (attack && !gr_arena_faces(user, aim->pose.position, FRONT)) return false;
    gr_arena_strike(arena, blow, aim);
    return true;
}

/* Strikes the enemies in an arc, or with `one` only the nearest. */
static bool sweep(grue_arena *arena, gr_body *user, const gr_blow *blow, double arc, bool one) {
    /* Wide enough for every measure: a range in cells reaches to the corners of a square. */
    double wide = 1.5 * (reach_of(arena, blow->action) + grue_pack_level(arena->pack)->cell);
    int32_t count;
    const int32_t *found = gr_arena_nearby(arena, blow->from, wide + user->radius, &count);
    gr_body *nearest = NULL;
    for (int32_t i = 0; i < count; i++) {
        gr_body *other = body_at(arena, found[i]);
        bool wanted =
            same_actor(blow->aim, other->pose.actor) || gr_arena_is_hostile(arena, blow, other);
        if (other == user || !wanted || !gr_arena_faces(user, other->pose.position, arc) ||
            !in_reach(arena, user, blow->action, other))
            continue;
        if (!one) gr_arena_strike(arena, blow, other);
        if (!nearest || flat_distance(blow->from, other->pose.position) <
                            flat_distance(blow->from, nearest->pose.position))
            nearest = other;
    }
    if (one && nearest) gr_arena_strike(arena, blow, nearest);
    return nearest != NULL;
}

/* An area that only heals or cures is for friends. Any other spares a user who is its centre. */
bool gr_arena_area_takes_in(const grue_arena *arena, const gr_blow *blow, const gr_body *other) {
    const gr_action_rules *rules = &arena->rules.actions[blow->action];
    bool hostile = gr_arena_is_hostile(arena, blow, other);
    if (!harms(rules) && (has_roll(rules->heal) || rules->cures.count)) return !hostile;
    if (same_actor(blow->by, other->pose.actor) && same_actor(blow->by, blow->aim)) return false;
    return hostile || rules->friendly_fire || same_actor(blow->aim, other->pose.actor);
}

static void strike_area(grue_arena *arena, const gr_blow *blow, grue_vec3 at) {
    double radius = arena->rules.actions[blow->action].area + SLACK;
    gr_blow blast = *blow;
    blast.melee = false;
    int32_t count;
    const int32_t *found = gr_arena_nearby(arena, at, radius, &count);
    for (int32_t i = 0; i < count; i++) {
        gr_body *other = body_at(arena, found[i]);
        grue_vec3 there = other->pose.position;
        if (full_distance(at, there) > radius || !gr_arena_area_takes_in(arena, blow, other))
            continue;
        blast.from = flat_distance(at, there) > other->radius + 0.25 ? at : blow->from;
        if (gr_arena_clear_share(arena, at, there) == 1) gr_arena_strike(arena, &blast, other);
    }
}

void gr_arena_burst(grue_arena *arena, const gr_blow *blow, grue_vec3 at) {
    const gr_action_rules *rules = &arena->rules.actions[blow->action];
    grue_actor maker = same_actor(blow->by, blow->aim) ? blow->by : (grue_actor){0};
    if (!gr_arena_set_off(arena, blow, at) && rules->area > 0) strike_area(arena, blow, at);
    if (rules->spreads != GRUE_NONE) gr_arena_spread(arena, blow, at);
    if (rules->noise > 0) gr_arena_sound(arena, at, rules->noise, rules->sound, maker);
    if (rules->cloud.radius > 0) gr_arena_cloud(arena, &rules->cloud, at, blow->by);
    if (rules->leaves != GRUE_NONE) gr_arena_drop(arena, blow->by, rules->leaves, at);
}

/* A body follows its aim by eye, and keeps to the spot that it was given once a wall is between. */
static grue_vec3 aimed_spot(const grue_arena *arena, const gr_body *user) {
    const gr_body *aim = gr_arena_body(arena, act_of(arena, user)->aim);
    if (aim && gr_arena_clear_share(arena, user->pose.position, aim->pose.position) == 1)
        return aim->pose.position;
    return act_of(arena, user)->point;
}

/* Where something sent at `to` comes down, within its reach and short of any wall. */
static grue_vec3 fall(const grue_arena *arena, const gr_blow *blow, grue_vec3 to) {
    double length = flat_distance(blow->from, to), reach = reach_of(arena, blow->action);
    double clear = gr_arena_clear_share(arena, blow->from, to);
    bool centres = grue_pack_action(arena->pack, blow->action)->measure == GRUE_BETWEEN_CENTRES;
    if (clear == 1 && (!centres || length <= reach + SLACK)) return to;
    double flown = greater(0, lesser(reach, length * clear - SLACK));
    return gr_arena_on_floor(arena,
                             moved_by(blow->from, unit_along(heading(blow->from, to)), flown));
}

void gr_arena_land(grue_arena *arena, gr_body *user) {
    const gr_act *act = act_of(arena, user);
    const gr_action_rules *rules = &arena->rules.actions[act->action];
    gr_blow blow = {act->action, user->pose.actor, act->aim, user->pose.position, act->poise};
    grue_vec3 spot = aimed_spot(arena, user);
    if (gr_record_begin(arena, "land", blow.by)) {
        gr_record_name(arena, "action", "actions", blow.action);
        gr_record_actor(arena, "aim", blow.aim);
        gr_record_end(arena);
    }
    grue_vec3 falls = fall(arena, &blow, spot);
    bool reacts = gr_arena_would_react(arena, &blow, falls);
    if (rules->projectile > 0 && !reacts && !arena->battle.on) {
        gr_arena_launch(arena, &blow, spot, reach_of(arena, blow.action));
        return;
    }
    if (!gr_arena_is_thrown(rules) && !reacts) {
        blow.melee = true;
        bool met = rules->arc > 0          ? sweep(arena, user, &blow, rules->arc, false)
                   : is_somebody(blow.aim) ? strike_aim(arena, user, &blow)
                                           : sweep(arena, user, &blow, FRONT, true);
        if (!met) gr_arena_tell(arena, blow.by, GR_ATTACK_MISSED, blow.aim, blow.action);
    }
    gr_arena_burst(arena, &blow, falls);
}
