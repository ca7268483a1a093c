/* A blow that has reached someone: dodge, parry, chance, block, then damage, poise and effects. */
#include "state.h"

static const char *const news_names[GR_NEWS_COUNT] = {"staggered",  "blocked",      "bounced",
                                                      "parried",    "guard_broken", "dodged",
                                                      "projectile", "attack_missed"};

void gr_arena_find_news(const grue_pack *pack, grue_id news[GR_NEWS_COUNT]) {
    for (int32_t i = 0; i < GR_NEWS_COUNT; i++)
        news[i] = grue_pack_find(pack, "events", news_names[i]);
}

void gr_arena_tell(grue_arena *arena, grue_actor actor, gr_news news, grue_actor source,
                   grue_id action) {
    const gr_body *other = gr_arena_body(arena, source);
    grue_event event;
    grue_event_defaults(&event, sizeof event);
    event.event = arena->rules.news[news];
    event.action = action;
    if (other) {
        event.source = source;
        event.at = other->pose.position;
    }
    gr_arena_note(arena, grue_event_report(arena->world, actor, &event));
    if (!gr_record_begin(arena, news_names[news], actor)) return;
    gr_record_actor(arena, "source", source);
    gr_record_name(arena, "action", "actions", action);
    gr_record_end(arena);
}

bool gr_arena_faces(const gr_body *body, grue_vec3 point, double arc) {
    if (flat_distance(body->pose.position, point) < 0.001) return true;
    double off = grue_wrap_angle(heading(body->pose.position, point) - body->pose.facing);
    return fabs(off) <= arc / 2 + 0.001;
}

/* ---- Poise ---- */

static void stagger(grue_arena *arena, gr_body *body, grue_actor by, grue_id action) {
    bool firm = act_of(arena, body)->action != GRUE_NONE &&
                !(act_of(arena, body)->flags & GRUE_USE_INTERRUPTIBLE);
    gr_activity *activity = is_alive(body) && !firm ? gr_arena_stir(arena, body) : NULL;
    if (!activity) return;
    activity->poise_lost = 0;
    activity->staggered_until = arena->clock.now + arena->rules.creatures[body->creature].stagger;
    gr_arena_interrupt(arena, body);
    gr_arena_tell(arena, body->pose.actor, GR_STAGGERED, by, action);
}

static void shake(grue_arena *arena, const gr_blow *blow, gr_body *victim) {
    const gr_creature_rules *rules = &arena->rules.creatures[victim->creature];
    gr_activity *activity = blow->poise > 0 ? gr_arena_stir(arena, victim) : NULL;
    if (!activity) return;
    if (arena->clock.now >= activity->poise_returns) activity->poise_lost = 0;
    activity->poise_lost += blow->poise;
    activity->poise_returns = arena->clock.now + rules->poise_recovery;
    if (activity->poise_lost >= rules->poise) stagger(arena, victim, blow->by, blow->action);
}

/* ---- Defence ---- */

/* The rules of the action that a body holds: past its wind-up and not yet over. Or null. */
static const gr_action_rules *held(const grue_arena *arena, const gr_body *body) {
    const gr_act *act = act_of(arena, body);
    bool holding =
        act->action != GRUE_NONE && arena->clock.now >= act->lands && arena->clock.now <= act->ends;
    return holding ? &arena->rules.actions[act->action] : NULL;
}

static bool in_window(const grue_arena *arena, const gr_body *body, grue_time window) {
    return window > 0 && arena->clock.now <= act_of(arena, body)->lands + window;
}

bool gr_arena_catches(grue_arena *arena, const gr_blow *blow, const gr_body *victim) {
    const gr_action_rules *defence = held(arena, victim);
    if (!defence || !in_window(arena, victim, defence->catches)) return false;
    if (!gr_arena_faces(victim, blow->from, 180)) return false;
    if (!gr_record_begin(arena, "caught", victim->pose.actor)) return true;
    gr_record_actor(arena, "source", blow->by);
    gr_record_name(arena, "action", "actions", blow->action);
    gr_record_end(arena);
    return true;
}

bool gr_arena_dodges(grue_arena *arena, const gr_blow *blow, const gr_body *victim) {
    const gr_action_rules *defence = held(arena, victim);
    if (!defence || !in_window(arena, victim, defence->dodges)) return false;
    gr_arena_tell(arena, victim->pose.actor, GR_DODGED, blow->by, blow->action);
    return true;
}

static const gr_guard *guard_of(const grue_arena *arena, const gr_body *body) {
    return &arena->rules.creatures[body->creature].guard;
}

static const gr_action_rules *held_against(const grue_arena *arena, const gr_blow *blow,
                                           const gr_body *victim) {
    const gr_action_rules *defence = held(arena, victim);
    return defence && gr_arena_faces(victim, blow->from, guard_of(arena, victim)->arc) ? defence
                                                                                       : NULL;
}

static bool parries(grue_arena *arena, const gr_blow *blow, const gr_body *victim) {
    const gr_action_rules *defence = held_against(arena, blow, victim);
    if (!blow->melee || !defence || !in_window(arena, victim, defence->parries)) return false;
    gr_arena_tell(arena, blow->by, GR_PARRIED, victim->pose.actor, blow->action);
    stagger(arena, gr_arena_body(arena, blow->by), victim->pose.actor,
            act_of(arena, victim)->action);
    return true;
}

/* True if the guard took the blow, whose damage is then cut to what gets through. A guard that
 * cannot pay in full breaks, and stops only the share that it could pay for. */
static bool blocks(grue_arena *arena, const gr_blow *blow, gr_body *victim, double *damage) {
    const gr_action_rules *defence = held_against(arena, blow, victim);
    if (!defence || !defence->blocks) return false;
    const gr_guard *guard = guard_of(arena, victim);
    grue_actor actor = victim->pose.actor;
    grue_id shield = act_of(arena, victim)->action;
    double cost = *damage * guard->cost;
    double stamina = activity_of(arena, victim)->stamina;
    bool broken = cost > stamina;
    *damage -= *damage * guard->absorbs * (broken ? stamina / cost : 1);
    gr_arena_tire(arena, victim, cost);
    gr_arena_tell(arena, actor, broken ? GR_GUARD_BROKEN : GR_BLOCKED, blow->by, blow->action);
    if (broken) stagger(arena, victim, blow->by, blow->action);
    if (broken || !blow->melee) return true;
    gr_arena_tell(arena, blow->by, GR_BOUNCED, actor, blow->action);
    if (guard->repels) stagger(arena, gr_arena_body(arena, blow->by), actor, shield);
    return true;
}

/* ---- Hits ---- */

/* Rolls come from the user's stream, or from the victim's once the user has left the world. */
static grue_random *dice(const grue_arena *arena, const gr_blow *blow, gr_body *victim) {
    gr_body *user = gr_arena_body(arena, blow->by);
    return user ? &user->random : &victim->random;
}

static void afflict(grue_arena *arena, const gr_blow *blow, gr_body *victim) {
    const gr_action_rules *rules = &arena->rules.actions[blow->action];
    for (int32_t i = 0; i < rules->cures.count; i++)
        gr_arena_cure(arena, victim, *AT(rules->cures, const grue_id, i));
    for (int32_t i = 0; i < rules->applies.count; i++)
        gr_arena_apply(arena, victim, *AT(rules->applies, const grue_id, i), blow->by);
    for (int32_t i = 0; i < rules->buildup.count; i++)
        gr_arena_build_up(arena, victim, rules->buildup.key_ids[i],
                          *AT(rules->buildup, const double, i), blow->by);
}

static void hit(grue_arena *arena, const gr_blow *blow, gr_body *victim, bool attack) {
    const gr_action_rules *rules = &arena->rules.actions[blow->action];
    gr_cause cause = {blow->by, blow->action, GRUE_NONE};
    double damage = grue_random_roll(dice(arena, blow, victim), rules->damage);
    bool blocked = attack && blocks(arena, blow, victim, &damage);
    gr_arena_damage(arena, victim, damage, cause);
    if (blocked) return;
    shake(arena, blow, victim);
    if (has_roll(rules->heal)) {
        double amount = grue_random_roll(dice(arena, blow, victim), rules->heal);
        gr_arena_heal(arena, attack ? gr_arena_body(arena, blow->by) : victim, amount, cause);
    }
    afflict(arena, blow, victim);
}

bool gr_arena_strike(grue_arena *arena, const gr_blow *blow, gr_body *victim) {
    const gr_action_rules *rules = &arena->rules.actions[blow->action];
    bool other = !same_actor(blow->by, victim->pose.actor);
    bool attack = other && (has_roll(rules->damage) || gr_arena_is_hostile(arena, blow, victim));
    if (attack && gr_arena_dodges(arena, blow, victim)) return false;
    if (attack && parries(arena, blow, victim)) return true;
    bool met = false;
    for (int32_t i = 0; i < rules->hits && is_alive(victim); i++) {
        bool sure = !other || rules->chance >= 1;
        if (!sure && grue_random_unit(dice(arena, blow, victim)) >= rules->chance) continue;
        met = true;
        hit(arena, blow, victim, attack);
    }
    if (!met) gr_arena_tell(arena, blow->by, GR_ATTACK_MISSED, victim->pose.actor, blow->action);
    return true;
}
