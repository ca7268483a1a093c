/* The pool of activities, which bodies borrow while they have something going on. */
#include "state.h"

gr_activity gr_arena_at_rest(const grue_arena *arena, grue_id creature) {
    const gr_creature_rules *rules = &arena->rules.creatures[creature];
    return (gr_activity){.act = {GRUE_NONE},
                         .first_condition = -1,
                         .weapon = rules->weapons.count ? *AT(rules->weapons, const grue_id, 0)
                                                        : GRUE_NONE,
                         .stamina = rules->stamina};
}

gr_activity gr_arena_activity(const grue_arena *arena, const gr_body *body) {
    return body->activity ? *activity_of(arena, body) : gr_arena_at_rest(arena, body->creature);
}

gr_activity *gr_arena_stir(grue_arena *arena, gr_body *body) {
    if (body->activity) return activity_of(arena, body);
    if (!arena->free_activity && !PUSH(arena, arena->activities, gr_activity)) return NULL;
    body->activity = arena->free_activity ? arena->free_activity : arena->activities.count;
    gr_activity *activity = activity_of(arena, body);
    arena->free_activity = activity->next_free;
    *activity = gr_arena_at_rest(arena, body->creature);
    enlist(arena, GR_ACTIVE, index_of(arena, body));
    return activity;
}

void gr_arena_forget_activity(grue_arena *arena, gr_body *body) {
    if (!body->activity) return;
    gr_arena_forget_conditions(arena, body);
    activity_of(arena, body)->next_free = arena->free_activity;
    arena->free_activity = body->activity;
    body->activity = 0;
    delist(arena, GR_ACTIVE, index_of(arena, body));
}

void gr_arena_rest_if_idle(grue_arena *arena, gr_body *body) {
    const gr_activity *now = activity_of(arena, body);
    if (!now || now->act.action != GRUE_NONE || now->first_condition >= 0 ||
        body->flags & (GR_BODY_DRIVEN | GR_BODY_TIRED))
        return;
    gr_activity rest = gr_arena_at_rest(arena, body->creature);
    if (now->weapon == rest.weapon && now->stamina == rest.stamina && now->poise_lost == 0 &&
        now->poise_returns == 0 && now->staggered_until == 0)
        gr_arena_forget_activity(arena, body);
}
