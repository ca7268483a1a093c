/* The action clock: a use starts, lands and ends, and the mind is told of each. */
#include "state.h"

enum { TUNE_DASH, TUNE_POISE }; /* what `use` can say in place of its action's own numbers */

static void report(grue_arena *arena, const gr_body *body, uint32_t id, grue_action_news news) {
    gr_arena_note(arena, grue_action_report(arena->world, body->pose.actor, id, news));
}

static void set_guarding(grue_arena *arena, gr_body *body, bool guarding) {
    if (guarding == ((body->flags & GR_BODY_GUARDING) != 0)) return;
    body->flags ^= GR_BODY_GUARDING;
    note_change(arena, body, GR_BODY_STATS_CHANGED);
}

void gr_arena_drop_action(grue_arena *arena, gr_body *body) {
    if (body->activity) activity_of(arena, body)->act = (gr_act){GRUE_NONE};
    set_guarding(arena, body, false);
}

void gr_arena_interrupt(grue_arena *arena, gr_body *body) {
    if (act_of(arena, body)->action == GRUE_NONE) return;
    report(arena, body, act_of(arena, body)->id, GRUE_ACTION_INTERRUPTED);
    gr_arena_drop_action(arena, body);
}

void gr_arena_tire(grue_arena *arena, gr_body *body, double cost) {
    gr_activity *activity = cost > 0 ? gr_arena_stir(arena, body) : NULL;
    if (!activity) return;
    activity->stamina = greater(0, activity->stamina - cost);
    body->flags |= GR_BODY_TIRED;
    note_change(arena, body, GR_BODY_STATS_CHANGED);
}

/* ---- Starting ---- */

const char *gr_arena_obstacle(const grue_arena *arena, const gr_body *body,
                              const gr_action_rules *rules) {
    if (!is_alive(body) || gr_arena_is_disabled(arena, body)) return "helpless";
    gr_activity activity = gr_arena_activity(arena, body);
    if (rules->weapon != GRUE_NONE && rules->weapon != activity.weapon) return "weapon";
    return rules->stamina > activity.stamina ? "stamina" : NULL;
}

static void refuse(grue_arena *arena, const gr_body *body, const grue_intent *use,
                   const char *reason) {
    report(arena, body, use->id, GRUE_ACTION_REFUSED);
    if (!gr_record_begin(arena, "refuse", body->pose.actor)) return;
    gr_record_name(arena, "action", "actions", use->name);
    gr_record_text(arena, "reason", reason);
    gr_record_end(arena);
}

static float tuned(const grue_value *tuning, int32_t index, double otherwise) {
    bool given =
        tuning && tuning[index].type == GRUE_VALUE_NUMBER && fabs(tuning[index].number) < 1e15;
    return (float)(given ? tuning[index].number : otherwise);
}

static void aim_dash(const gr_body *body, gr_act *act, const gr_action_rules *rules, float dash) {
    bool ahead = same_actor(act->aim, body->pose.actor) ||
                 flat_distance(body->pose.position, act->point) < 0.001;
    double forward = ahead ? body->pose.facing : heading(body->pose.position, act->point);
    act->dash = (float)lesser(fabs((double)dash), 1000);
    act->dash_heading = (float)grue_wrap_angle(forward + rules->dash_angle + (dash < 0 ? 180 : 0));
}

/* The skill of one who has just died lands at once. */
static void land_dying(grue_arena *arena, gr_body *body, const grue_intent *use) {
    activity_of(arena, body)->act = (gr_act){.action = use->name,
                                             .aim = use->other,
                                             .point = use->point,
                                             .poise = (float)arena->rules.actions[use->name].poise,
                                             .landed = true};
    gr_arena_land(arena, body);
    gr_arena_drop_action(arena, body);
}

void gr_arena_start_action(grue_arena *arena, gr_body *body, const grue_intent *use,
                           const grue_value *tuning) {
    gr_activity *activity = gr_arena_stir(arena, body);
    if (!activity) return;
    if (use->flags & GRUE_USE_DYING) {
        land_dying(arena, body, use);
        return;
    }
    const gr_action_rules *rules = &arena->rules.actions[use->name];
    const char *reason = gr_arena_obstacle(arena, body, rules);
    if (reason) {
        refuse(arena, body, use, reason);
        return;
    }
    gr_arena_drop_action(arena, body);
    gr_arena_tire(arena, body, rules->stamina);
    /* Refusing a staggered body would only have its mind ask again every tick. */
    grue_time begins = arena->clock.now;
    if (activity->staggered_until > begins) begins = activity->staggered_until;
    grue_time lands = time_after(begins, use->duration);
    activity->act =
        (gr_act){.action = use->name,
                 .id = use->id,
                 .flags = use->flags,
                 .aim = use->other,
                 .point = use->point,
                 .poise = tuned(tuning, TUNE_POISE, rules->poise),
                 .begins = begins,
                 .lands = lands,
                 .ends = time_after(lands, grue_pack_action(arena->pack, use->name)->recover)};
    aim_dash(body, &activity->act, rules, tuned(tuning, TUNE_DASH, rules->dash));
    set_guarding(arena, body, rules->blocks && lands <= arena->clock.now);
}

/* ---- Going on ---- */

static void recover_stamina(grue_arena *arena, gr_body *body, grue_time dt) {
    const gr_creature_rules *rules = &arena->rules.creatures[body->creature];
    gr_activity *activity = activity_of(arena, body);
    activity->stamina =
        lesser(rules->stamina, activity->stamina + rules->stamina_recovery * seconds_of(dt));
    note_change(arena, body, GR_BODY_STATS_CHANGED);
    if (activity->stamina == rules->stamina || rules->stamina_recovery == 0)
        body->flags &= ~(uint32_t)GR_BODY_TIRED;
}

void gr_arena_advance_action(grue_arena *arena, gr_body *body, grue_time dt) {
    if (!gr_arena_stir(arena, body)) return;
    gr_act *act = &activity_of(arena, body)->act;
    grue_time now = arena->clock.now;
    if (act->action == GRUE_NONE) {
        recover_stamina(arena, body, dt);
        return;
    }
    const gr_action_rules *rules = &arena->rules.actions[act->action];
    if (!act->landed && now >= act->lands) {
        act->landed = true;
        set_guarding(arena, body, rules->blocks);
        report(arena, body, act->id, GRUE_ACTION_LANDED);
        gr_arena_land(arena, body);
        act = &activity_of(arena, body)->act; /* a parry or its own blast may have ended it */
    }
    if (!act->landed) return;
    if (now >= act->ends) {
        report(arena, body, act->id, GRUE_ACTION_FINISHED);
        gr_arena_drop_action(arena, body);
    } else if (rules->follows && !act->opened && now >= act->lands + rules->follow_up) {
        act->opened = true;
        report(arena, body, act->id, GRUE_ACTION_OPEN);
    }
}
