/* A body's conditions: effects, gauges that build up to them, gases breathed and regions entered.
 * They are linked by index in one pool, as most bodies have none. */
#include "state.h"

#define MOST_MULTIPLIED 1000 /* by all of a body's effects, as for a mind */

static gr_condition *condition_at(const grue_arena *arena, int32_t index) {
    return index < 0 ? NULL : AT(arena->conditions, gr_condition, index);
}

static gr_condition *first_of(const grue_arena *arena, const gr_body *body) {
    return body->activity ? condition_at(arena, activity_of(arena, body)->first_condition) : NULL;
}

static gr_condition *find(const grue_arena *arena, const gr_body *body, gr_condition_kind kind,
                          int32_t id) {
    gr_condition *condition = first_of(arena, body);
    while (condition && (condition->kind != kind || condition->id != id))
        condition = condition_at(arena, condition->next);
    return condition;
}

/* The link that points at `index`; for -1, the end of the list. */
static int32_t *link_to(const grue_arena *arena, gr_body *body, int32_t index) {
    int32_t *link = &activity_of(arena, body)->first_condition;
    while (*link != index) link = &AT(arena->conditions, gr_condition, *link)->next;
    return link;
}

static gr_condition *add(grue_arena *arena, gr_body *body, gr_condition_kind kind, int32_t id) {
    if (!gr_arena_stir(arena, body)) return NULL;
    int32_t index = arena->free_condition;
    if (index >= 0)
        arena->free_condition = AT(arena->conditions, gr_condition, index)->next;
    else if (PUSH(arena, arena->conditions, gr_condition))
        index = arena->conditions.count - 1;
    else
        return NULL;
    *link_to(arena, body, -1) = index;
    gr_condition *condition = AT(arena->conditions, gr_condition, index);
    *condition = (gr_condition){.next = -1, .kind = kind, .id = id, .next_time = GRUE_NEVER};
    return condition;
}

static void release(grue_arena *arena, gr_body *body, gr_condition *condition) {
    int32_t index = (int32_t)(condition - condition_at(arena, 0));
    *link_to(arena, body, index) = condition->next;
    condition->next = arena->free_condition;
    arena->free_condition = index;
}

void gr_arena_forget_conditions(grue_arena *arena, gr_body *body) {
    while (first_of(arena, body)) release(arena, body, first_of(arena, body));
}

/* ---- Effects ---- */

static grue_time period_of(const grue_arena *arena, grue_id effect) {
    grue_time every = arena->rules.effects[effect].every;
    return every > 0 ? every : grue_pack_round(arena->pack);
}

void gr_arena_apply(grue_arena *arena, gr_body *body, grue_id effect, grue_actor by) {
    if (!is_alive(body)) return;
    const gr_effect_rules *rules = &arena->rules.effects[effect];
    gr_condition *condition = find(arena, body, GR_EFFECT, effect);
    bool renewed = condition != NULL;
    if (!renewed) condition = add(arena, body, GR_EFFECT, effect);
    if (!condition) return;
    condition->by = by;
    /* Turns are counted from the body's last, so that its next one is the effect's first. */
    bool to_play = arena->battle.on && !(body->flags & GR_BODY_PLAYED);
    grue_time began = arena->clock.now - (to_play ? grue_pack_round(arena->pack) : 0);
    condition->until = rules->lasts > 0 ? began + rules->lasts : GRUE_NEVER;
    if (renewed) return;
    if (has_roll(rules->damage) || has_roll(rules->heal))
        condition->next_time = began + period_of(arena, effect);
    gr_arena_note(arena, grue_actor_set_effect(arena->world, body->pose.actor, effect, true));
    if (grue_pack_effect(arena->pack, effect)->disables) gr_arena_interrupt(arena, body);
    if (!gr_record_begin(arena, "effect", body->pose.actor)) return;
    gr_record_name(arena, "effect", "effects", effect);
    gr_record_actor(arena, "by", by);
    gr_record_end(arena);
}

static void end(grue_arena *arena, gr_body *body, gr_condition *condition) {
    grue_id effect = condition->id;
    bool is_effect = condition->kind == GR_EFFECT;
    release(arena, body, condition);
    if (!is_effect) return;
    gr_arena_note(arena, grue_actor_set_effect(arena->world, body->pose.actor, effect, false));
    if (!gr_record_begin(arena, "effect_end", body->pose.actor)) return;
    gr_record_name(arena, "effect", "effects", effect);
    gr_record_end(arena);
}

void gr_arena_cure(grue_arena *arena, gr_body *body, grue_id effect) {
    gr_condition *condition = find(arena, body, GR_EFFECT, effect);
    if (!condition) condition = find(arena, body, GR_GAUGE, effect);
    if (condition) end(arena, body, condition);
}

void gr_arena_cure_all(grue_arena *arena, gr_body *body, gr_effect_test *test, grue_id spared) {
    for (gr_condition *condition = first_of(arena, body), *next; condition; condition = next) {
        next = condition_at(arena, condition->next);
        if (condition->kind != GR_EFFECT || condition->id == spared) continue;
        if (!test || test(arena, condition->id)) end(arena, body, condition);
    }
}

static void pulse(grue_arena *arena, gr_body *body, gr_condition *condition) {
    const gr_effect_rules *rules = &arena->rules.effects[condition->id];
    gr_cause cause = {condition->by, GRUE_NONE, condition->id};
    grue_time period = period_of(arena, condition->id), now = arena->clock.now;
    grue_time last = condition->until < now ? condition->until : now;
    int64_t skipped = (last - condition->next_time) / period + 1 - GR_MOST_REPEATS;
    condition->next_time += period * (skipped > 0 ? skipped + 1 : 1);
    gr_arena_damage(arena, body, grue_random_roll(&body->random, rules->damage), cause);
    gr_arena_heal(arena, body, grue_random_roll(&body->random, rules->heal), cause);
}

void gr_arena_advance_effects(grue_arena *arena, gr_body *body, grue_time ends) {
    grue_time now = arena->clock.now;
    gr_condition *condition = first_of(arena, body);
    while (condition) {
        bool due = condition->kind == GR_EFFECT && condition->next_time <= now &&
                   condition->next_time <= condition->until;
        if (due)
            pulse(arena, body, condition);
        else if (condition->until <= ends)
            end(arena, body, condition);
        else {
            condition = condition_at(arena, condition->next);
            continue;
        }
        condition = first_of(arena, body); /* damage may have ended any of them */
    }
}

bool gr_arena_is_disabled(const grue_arena *arena, const gr_body *body) {
    for (const gr_condition *c = first_of(arena, body); c; c = condition_at(arena, c->next))
        if (c->kind == GR_EFFECT && grue_pack_effect(arena->pack, c->id)->disables) return true;
    return false;
}

double gr_arena_mobility(const grue_arena *arena, const gr_body *body) {
    double mobility = gr_arena_is_disabled(arena, body) ? 0 : 1;
    for (const gr_condition *c = first_of(arena, body); c; c = condition_at(arena, c->next))
        if (c->kind == GR_EFFECT) mobility *= grue_pack_effect(arena->pack, c->id)->speed;
    return lesser(mobility, MOST_MULTIPLIED);
}

/* ---- Build-up ---- */

double gr_arena_gauge(const grue_arena *arena, const gr_body *body, grue_id effect) {
    const gr_condition *gauge = find(arena, body, GR_GAUGE, effect);
    if (!gauge) return 0;
    double lost =
        arena->rules.effects[effect].decay * seconds_of(arena->clock.now - gauge->next_time);
    return greater(0, gauge->level - lost);
}

static double resistance(const grue_arena *arena, const gr_body *body, grue_id effect) {
    const grue_list *resists = &arena->rules.creatures[body->creature].resists;
    for (int32_t i = 0; i < resists->count; i++)
        if (resists->key_ids[i] == effect) return *AT(*resists, const double, i);
    return arena->rules.effects[effect].threshold;
}

void gr_arena_build_up(grue_arena *arena, gr_body *body, grue_id effect, double amount,
                       grue_actor by) {
    if (!is_alive(body) || amount <= 0 || find(arena, body, GR_EFFECT, effect)) return;
    double level = gr_arena_gauge(arena, body, effect) + amount;
    gr_condition *gauge = find(arena, body, GR_GAUGE, effect);
    if (level >= resistance(arena, body, effect)) {
        if (gauge) release(arena, body, gauge);
        gr_arena_apply(arena, body, effect, by);
        return;
    }
    if (!gauge) gauge = add(arena, body, GR_GAUGE, effect);
    if (!gauge) return;
    double decay = arena->rules.effects[effect].decay;
    bool drains = level < decay * GR_LONGEST;
    gauge->level = level;
    gauge->next_time = arena->clock.now;
    gauge->until = drains ? arena->clock.now + (grue_time)ceil(level / decay * 1e6) : GRUE_NEVER;
}

bool gr_arena_breathe(grue_arena *arena, gr_body *body, const gr_gas *gas) {
    if (find(arena, body, GR_BREATHED, gas->id)) return false;
    gr_condition *breath = add(arena, body, GR_BREATHED, gas->id);
    if (breath) breath->until = time_after(gas->until, 1);
    return breath != NULL;
}

bool gr_arena_cross(grue_arena *arena, gr_body *body, int32_t entry, bool inside) {
    gr_condition *stay = find(arena, body, GR_INSIDE, entry);
    if (stay && !inside) release(arena, body, stay);
    if (stay || !inside) return false;
    stay = add(arena, body, GR_INSIDE, entry);
    if (stay) stay->until = GRUE_NEVER;
    return stay != NULL;
}
