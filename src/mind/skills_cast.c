/* Carrying out a skill row, and the normal attack whose beat its checks keep. */
#include "mind/actions.h"
#include "mind/skills.h"
#include "mind/turns.h"
#include "space/motion.h"

#define QUICKEST_BLOWS (GRUE_SECOND / 10)

/* ---- Delays ---- */

grue_time gr_skill_delay_of(const grue_world *world, uint32_t slot, grue_id action) {
    int32_t count = 0;
    const gr_skill_delay *delays = gr_list(&gr_skills_of(world)->skill_delays, slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (delays[i].action == action && delays[i].until > world->now) return delays[i].until;
    return 0;
}

static grue_time delay_length(const grue_world *world, uint32_t slot, const gr_skill *used) {
    const gr_skill_table *table = gr_skill_table_of(world, slot);
    if (table->casting.delay_of == GR_DELAY_OF_ROW) return used->delay;
    for (int32_t i = 0; i < table->rows.count; i++) {
        const gr_skill *skill = gr_skill_at(table, i);
        if (skill->action == used->action && gr_skill_fits(skill, gr_mind_of(world, slot)->state))
            return skill->delay;
    }
    return 0;
}

static void start_delay(gr_context *context, const gr_skill *skill) {
    const grue_world *world = context->world;
    grue_time length = delay_length(world, context->slot, skill);
    if (length == 0) return;
    gr_table *table = &gr_skills_of(world)->skill_delays;
    int32_t count = 0;
    gr_skill_delay *delays = gr_list(table, context->slot, &count);
    int32_t at = 0;
    while (at < count && delays[at].until > world->now) at++;
    gr_skill_delay *delay = at < count ? &delays[at] : gr_list_add(table, context->slot);
    if (delay) *delay = (gr_skill_delay){gr_later(world->now, length), skill->action};
    context->lane->failed |= !delay;
}

/* ---- What a row does besides its action ---- */

static void express(gr_context *context, grue_intent_kind kind, grue_id name) {
    if (name == GRUE_NONE) return;
    bool spoken = kind == GRUE_INTENT_BARK;
    grue_intent *intent = gr_intend(context->lane, kind, context->slot);
    if (intent) intent->name = name;
    grue_trace *trace =
        gr_trace(context->lane, GRUE_TRACE_EVENTS, context->slot, spoken ? "bark" : "emote", NULL);
    gr_trace_name(context->lane, trace, spoken ? "line" : "emote", spoken ? "lines" : "emotes",
                  name);
}

static void commit_brain(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->self);
    if (slot == GR_NOBODY) return;
    lane->world->actors[slot].brain = change->id;
    gr_wake(lane->world, slot);
}

static const gr_casting *casting_of(const gr_context *context) {
    return &gr_skill_table_of(context->world, context->slot)->casting;
}

static void on_landing(gr_context *context, const gr_skill *skill) {
    gr_caster_of(context->world, context->slot)->last_skill = skill->action;
    if (casting_of(context)->talk_at == GR_AT_END) express(context, GRUE_INTENT_BARK, skill->talk);
    express(context, GRUE_INTENT_EMOTE, skill->emote);
    if (skill->brain != GRUE_NONE)
        gr_defer(
            context->lane,
            &(gr_deferred){.commit = commit_brain, .self = context->base.self, .id = skill->brain});
}

static gr_use use_of(const gr_skill *skill, const grue_value *aim) {
    return (gr_use){skill->action,
                    *aim,
                    skill->cast,
                    skill->level,
                    skill->values.items,
                    skill->values.count,
                    .source = grue_node_source(skill->row.source)};
}

/* ---- Facing the aim through a wind-up ---- */

static void let_go(gr_context *context, grue_value *facing) {
    if (facing->type) gr_face_release(context->lane, context->slot);
    *facing = (grue_value){0};
}

static void track(gr_context *context, const grue_value *aim, grue_value *facing) {
    const grue_world *world = context->world;
    grue_vec3 here = world->bodies[context->slot].position;
    grue_vec3 there;
    bool inward = gr_value_slot(world, aim) == context->slot;
    grue_goal_sleep(&context->base, aim->type == GRUE_VALUE_ACTOR && !inward ? 0 : GRUE_NEVER);
    if (inward || !grue_context_locate(&context->base, aim, &there)) return;
    if (here.x == there.x && here.y == there.y) return;
    gr_face(context->lane, context->slot, gr_angle_to(here, there));
    *facing = gr_bool(true);
}

/* ---- A cast ---- */

/* ENDED is when it landed or was broken. */
enum { ROW, AIM, ID, FACING, ENDED, CAST_END };

static const gr_skill *skill_in(const gr_context *context, const grue_value *values) {
    const gr_skill_table *table = gr_skill_table_of(context->world, context->slot);
    for (int32_t i = 0; i < table->rows.count; i++)
        if (gr_skill_at(table, i)->row.site == gr_name_of(&values[ROW]))
            return gr_skill_at(table, i);
    return NULL;
}

static bool breaks_on_damage(const grue_world *world, const gr_skill *skill) {
    const grue_action *action = &world->sections.actions[skill->action];
    return skill->interruptible && action->interruptible &&
           (skill->cast < 0 ? action->windup : skill->cast) > 0;
}

static void start_casting(gr_think *think, const gr_skill *skill, grue_value *values) {
    gr_context *context = &think->context;
    gr_use use = use_of(skill, &values[AIM]);
    if (skill->interruptible) use.flags |= GRUE_USE_INTERRUPTIBLE;
    if (breaks_on_damage(context->world, skill)) use.flags |= GRUE_USE_BREAKS_ON_DAMAGE;
    values[ID] = gr_number(gr_start_action(think, &use));
    if (casting_of(context)->talk_at == GR_AT_START)
        express(context, GRUE_INTENT_BARK, skill->talk);
    if (casting_of(context)->delay_from == GR_AT_START) start_delay(context, skill);
}

/* However a cast ends, its delay and the wait for the next blow start then. */
static void stop_casting(gr_context *context, const gr_skill *skill, grue_value *values) {
    gr_caster *caster = gr_caster_of(context->world, context->slot);
    values[ENDED] = gr_number(gr_seconds(context->world->now));
    let_go(context, &values[FACING]);
    if (casting_of(context)->delay_from == GR_AT_END) start_delay(context, skill);
    caster->next_blow = gr_later(context->world->now, gr_micros(caster->between_blows));
    if (caster->flags & GR_PACED) caster->next_check = caster->next_blow;
}

static grue_result stand_afterwards(gr_context *context, const grue_value *values) {
    grue_time end = gr_later(gr_micros(values[ENDED].number), casting_of(context)->pause);
    bool pausing = context->world->now < end;
    if (!pausing && !gr_action_busy(context->world, context->slot)) return GRUE_SUCCEEDED;
    grue_goal_sleep(&context->base, pausing ? end : GRUE_NEVER);
    return GRUE_RUNNING;
}

static grue_result update_cast(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    uint32_t slot = context->slot;
    const gr_skill *skill = skill_in(context, values);
    if (!skill) return grue_goal_fail(base, "its creature has no such row");
    if (values[ENDED].type) return stand_afterwards(context, values);
    grue_goal_sleep(base, GRUE_NEVER);
    if (!values[ID].type && gr_action_busy(world, slot)) return GRUE_RUNNING;
    if (!values[ID].type) start_casting(gr_think_of(base), skill, values);
    uint32_t id = gr_whole_of(&values[ID]);
    if (gr_action_has_landed(world, slot, id)) {
        stop_casting(context, skill, values);
        on_landing(context, skill);
        bool goes_on = skill->row.calls && !grue_goal_push(base, skill->row.calls, GRUE_QUEUE_BACK);
        return goes_on ? GRUE_RUNNING : stand_afterwards(context, values);
    }
    if (world->bodies[slot].flags & GR_SILENCED) gr_cancel_action(context->lane, slot, id, true);
    if (gr_action_phase_of(world, slot, id) == GR_ACTION_BROKEN)
        return grue_goal_fail(base, "the cast was broken");
    track(context, &values[AIM], &values[FACING]);
    return GRUE_RUNNING;
}

static void finish_cast(grue_context *base, grue_value *values, grue_result result) {
    gr_context *context = gr_context_of(base);
    const gr_skill *skill = skill_in(context, values);
    gr_caster *caster = gr_caster_of(context->world, context->slot);
    if (skill && values[ID].type && !values[ENDED].type) stop_casting(context, skill, values);
    let_go(context, &values[FACING]);
    if (values[ID].type && result != GRUE_SUCCEEDED)
        gr_cancel_action(context->lane, context->slot, gr_whole_of(&values[ID]), true);
    /* The check for the next blow is owed even if a long pause has made it late. */
    if (caster->flags & GR_PACED) caster->flags |= GR_ARMED;
    caster->flags &= ~(uint32_t)GR_PACED;
    uint64_t events = gr_skill_table_of(context->world, context->slot)->events;
    if (result != GRUE_SUCCEEDED || !(events & gr_id_bit(GRUE_EVENT_USED))) return;
    caster->flags |= GR_CHAINS;
    gr_wake_by(gr_think_of(base), 0);
}

bool gr_begin_cast(gr_think *think, const gr_skill *skill, const grue_value *aim) {
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    grue_value args[] = {
        {.type = GRUE_VALUE_NAME, .kind = think->minds->site_kind, .name = skill->row.site}, *aim};
    if (!gr_take_over(think, GR_SKILL_ROLE, gr_skills_of(world)->cast, args, GR_COUNT(args)))
        return false;
    gr_caster *caster = gr_caster_of(world, slot);
    if (caster->between_blows > 0 && caster->next_check == caster->next_blow)
        caster->flags |= GR_PACED;
    if (think->event && skill->row.calls) gr_keep_event(think);
    return true;
}

void gr_disturb_cast(gr_think *think, const grue_event *event) {
    const gr_context *context = &think->context;
    if (think->frame_count == 0 || think->frames[0].value_count < CAST_END) return;
    const grue_value *values = gr_values_at(think, 0);
    const gr_skill *skill = skill_in(context, values);
    uint32_t id = gr_whole_of(&values[ID]);
    if (!skill || !values[ID].type || gr_action_has_landed(context->world, context->slot, id))
        return;
    if (grue_list_holds(&skill->broken_by, event->event) ||
        (event->event == GRUE_EVENT_DAMAGED && breaks_on_damage(context->world, skill)))
        gr_cancel_action(context->lane, context->slot, id, true);
}

/* ---- A dying skill ---- */

static void intend_dying(gr_context *context, const gr_skill *skill, const grue_event *used) {
    gr_lane *lane = context->lane;
    grue_intent *intent = gr_intend(lane, GRUE_INTENT_USE, context->slot);
    if (intent) {
        intent->name = skill->action;
        intent->other = used->other;
        intent->point = used->at;
        intent->amount = skill->level;
        intent->flags = GRUE_USE_DYING;
    }
    gr_intend_values(lane, intent, skill->values.items, skill->values.count);
    grue_trace *trace = gr_trace(lane, GRUE_TRACE_EVENTS, context->slot, "use", skill->row.source);
    gr_trace_name(lane, trace, "action", "actions", skill->action);
    gr_trace_actor(trace, "aim", used->other);
    gr_trace_number(trace, "level", skill->level);
}

void gr_cast_dying(gr_think *think, const gr_skill *skill, const grue_value *aim) {
    gr_context *context = &think->context;
    grue_event used = gr_event(GRUE_EVENT_USED);
    used.action = skill->action;
    used.source = context->base.self;
    if (aim->type == GRUE_VALUE_ACTOR) used.other = aim->actor;
    (void)grue_context_locate(&context->base, aim, &used.at);
    gr_drop_top(think);
    intend_dying(context, skill, &used);
    if (casting_of(context)->talk_at == GR_AT_START)
        express(context, GRUE_INTENT_BARK, skill->talk);
    on_landing(context, skill);
    const grue_calls *then = context->world->sections.actions[skill->action].then;
    if (then) (void)gr_run_instant(think, then, 0);
    gr_post(context->lane, context->slot, &used);
    const grue_calls *calls = skill->row.calls;
    int32_t rest = calls ? gr_run_instant(think, calls, 0) : -1;
    if (rest >= 0 && rest < calls->count && gr_take_over(think, GR_REACTION_ROLE, calls, NULL, 0))
        think->frames[0].item = (uint16_t)rest;
}

/* ---- The normal attack ---- */

enum { STRIKE_AIM, STRIKE_ID, STRIKE_FACING, STRIKE_OVER, STRIKE_END };

static void expect_blow(gr_caster *caster, grue_time when) {
    caster->next_blow = caster->next_check = when;
    caster->flags |= GR_ARMED;
}

/* The action's cooldown is part of the beat, and so is not asked about. */
static const char *strike_hindrance(grue_context *base, const grue_value *values) {
    const gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    grue_id id = gr_skill_table_of(world, context->slot)->normal_attack;
    if (id == GRUE_NONE) return "it has no normal attack";
    const grue_action *action = &world->sections.actions[id];
    if (action->charges && !gr_action_charges(world, context->slot, id))
        return "it has no charges left";
    if (!gr_turn_permits(world, context->slot, id)) return "its turn has no room for it";
    if (!gr_eval_bool(base, action->condition)) return "what the action `requires` does not hold";
    return values[STRIKE_AIM].type ? NULL : "it has nothing to aim at";
}

static grue_result swing(gr_think *think, grue_value *values) {
    gr_context *context = &think->context;
    const grue_world *world = context->world;
    const gr_skill_table *table = gr_skill_table_of(world, context->slot);
    const char *hindrance = strike_hindrance(&context->base, values);
    if (hindrance) return grue_goal_fail(&context->base, hindrance);
    if (!gr_within(context, &values[STRIKE_AIM], table->ranges_in, table->attack_range))
        return grue_goal_fail(&context->base, "its aim is out of range");
    const grue_action *action = &world->sections.actions[table->normal_attack];
    grue_time between = action->windup + action->recover + action->cooldown;
    if (between < QUICKEST_BLOWS) between = QUICKEST_BLOWS;
    /* A blow that is late only because steps are coarse keeps the beat. */
    gr_caster *caster = gr_caster_of(world, context->slot);
    bool on_the_beat = caster->between_blows > 0 && world->now - caster->next_blow < world->dt;
    expect_blow(caster, gr_later(on_the_beat ? caster->next_blow : world->now, between));
    caster->between_blows = (float)gr_seconds(between);
    gr_use use = {table->normal_attack, values[STRIKE_AIM], -1, .flags = GRUE_USE_INTERRUPTIBLE,
                  .source = gr_call_at(think, think->at)->source};
    values[STRIKE_ID] = gr_number(gr_start_action(think, &use));
    return GRUE_RUNNING;
}

/* If the game's animation ran long, the cooldown still follows it in full. */
static void end_swing(gr_context *context, grue_value *values) {
    const grue_world *world = context->world;
    gr_caster *caster = gr_caster_of(world, context->slot);
    grue_id action = gr_skill_table_of(world, context->slot)->normal_attack;
    grue_time cooldown = action == GRUE_NONE ? 0 : world->sections.actions[action].cooldown;
    grue_time ready = gr_later(world->now, cooldown);
    if (cooldown > 0 && ready - 2 * world->dt > caster->next_blow) expect_blow(caster, ready);
    values[STRIKE_OVER] = gr_bool(true);
}

static grue_result update_strike(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    const gr_caster *caster = gr_caster_of(world, context->slot);
    bool busy = gr_action_busy(world, context->slot);
    if (!values[STRIKE_ID].type && !busy && world->now >= caster->next_blow) {
        if (swing(gr_think_of(base), values) == GRUE_FAILED) return GRUE_FAILED;
        busy = true;
    }
    if (values[STRIKE_ID].type) {
        uint32_t id = gr_whole_of(&values[STRIKE_ID]);
        if (gr_action_phase_of(world, context->slot, id) == GR_ACTION_WINDING_UP) {
            track(context, &values[STRIKE_AIM], &values[STRIKE_FACING]);
            return GRUE_RUNNING;
        }
        let_go(context, &values[STRIKE_FACING]);
        if (!busy && !values[STRIKE_OVER].type) end_swing(context, values);
        if (!busy && world->now >= caster->next_blow) return GRUE_SUCCEEDED;
    }
    grue_goal_sleep(base, busy ? GRUE_NEVER : caster->next_blow);
    return GRUE_RUNNING;
}

static void finish_strike(grue_context *base, grue_value *values, grue_result result) {
    gr_context *context = gr_context_of(base);
    let_go(context, &values[STRIKE_FACING]);
    if (result == GRUE_ABANDONED && values[STRIKE_ID].type)
        gr_cancel_action(context->lane, context->slot, gr_whole_of(&values[STRIKE_ID]), false);
}

static const grue_verb verbs[] = {
    {"cast_skill_row(row: site, aim: place = none)",
     "What a row of `skills` runs as, once a check has taken it.", NULL, update_cast, finish_cast,
     .locals = CAST_END - ID},
    {"strike(aim: place = target)",
     "Deals one normal attack and waits until the next is due, which is when skills are checked.",
     NULL, update_strike, finish_strike, NULL, strike_hindrance, .locals = STRIKE_END - STRIKE_ID},
};

grue_status gr_describe_casts(grue_schema *schema) {
    return grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}
