/* When a skill table is checked, and which row a check takes. */
#include "mind/skills.h"

#include "mind/actions.h"
#include "mind/choose.h"
#include "mind/modules.h"
#include "mind/turns.h"
#include "state/audit.h"
#include "state/nearby.h"
#include "state/relations.h"

/* A step longer than the period owes several checks, up to this many. */
#define MOST_CHECKS_A_STEP 64

/* ---- One row ---- */

static bool suits(gr_think *think, const gr_skill *skill, uint32_t other) {
    gr_caster_of(think->context.world, think->context.slot)->comrade = other + 1;
    /* Allies come in no fixed order, so each is tried with the same draws. */
    grue_random before = *think->context.base.random;
    bool holds = gr_eval_bool(&think->context.base, skill->row.when);
    *think->context.base.random = before;
    return holds;
}

/* The nearest ally of whom the row's `when` holds. */
static uint32_t find_comrade(gr_think *think, const gr_skill *skill) {
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    const gr_skill_table *table = gr_skill_table_of(world, slot);
    grue_vec3 here = world->bodies[slot].position;
    double within = table->casting.comrades;
    double nearest = INFINITY;
    uint32_t found = GR_NOBODY;
    gr_nearby walk = gr_nearby_from(world, here, gr_covering(world, slot, within), GR_ALL_FACTIONS);
    for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;) {
        const gr_body *body = &world->bodies[other];
        if (other == slot || body->flags & (GR_DEAD | GR_ABSENT) || !gr_allied(world, slot, other))
            continue;
        double distance = gr_distance(here, body->position);
        if (distance > nearest || (distance == nearest && other > found)) continue;
        if (gr_away(world, slot, body->position, other) > within || !suits(think, skill, other))
            continue;
        nearest = distance;
        found = other;
    }
    return found;
}

static const char *objection_to(gr_think *think, const gr_skill *skill) {
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    if (gr_skill_delay_of(world, slot, skill->action)) return "its delay is not over";
    const char *hindrance = gr_action_hindrance(think, skill->action);
    if (hindrance) return hindrance;
    if (!(world->bodies[slot].flags & GR_DEAD) && !gr_turn_permits(world, slot, skill->action))
        return "its turn has no room for it";
    if (skill->needs_comrade) {
        uint32_t comrade = find_comrade(think, skill);
        gr_caster_of(world, slot)->comrade = comrade + 1;
        if (comrade == GR_NOBODY) return "its `when` holds of no ally nearby";
    }
    return gr_row_objection(think, &skill->row, false);
}

static grue_value aim_of(gr_think *think, const gr_skill *skill) {
    grue_value aim = {0};
    if (skill->aim) {
        gr_eval(&think->context.base, skill->aim, &aim);
        return aim;
    }
    uint32_t aims = think->context.world->sections.actions[skill->action].aim;
    bool outward = aims & (GRUE_AIM_ENEMY | GRUE_AIM_POINT | GRUE_AIM_SURFACE);
    if (outward) aim = gr_foe(think);
    bool inward = !outward || (aim.type == GRUE_VALUE_NONE && aims & GRUE_AIM_SELF);
    return inward ? gr_actor_value(think->context.base.self) : aim;
}

static const char *objection_to_aim(gr_think *think, const gr_skill *skill, const grue_value *aim) {
    const grue_world *world = think->context.world;
    uint32_t other = gr_value_slot(world, aim);
    if (other == think->context.slot) return NULL;
    if (aim->type == GRUE_VALUE_NONE || gr_concealed(world, think->context.slot, other))
        return "it has nothing to aim at";
    const grue_action *action = &world->sections.actions[skill->action];
    double range = skill->range < 0 ? action->range : skill->range;
    return gr_within(&think->context, aim, action->measure, range) ? NULL
                                                                   : "its aim is out of range";
}

/* ---- One check ---- */

static bool is_death(const grue_event *event) { return event && event->event == GRUE_EVENT_DIED; }

/* The brain has answered an event before the table sees it, so a row may name either the state that
 * the event found it in or the one that it led to. */
static bool applies(const gr_think *think, const gr_skill *skill, const grue_event *event) {
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    grue_id state = gr_mind_of(world, slot)->state;
    if (!event) return skill->periodic && gr_skill_fits(skill, state);
    if (grue_list_holds(&skill->row.events, event->event))
        return gr_skill_fits(skill, state) || gr_skill_fits(skill, world->actors[slot].state);
    return is_death(event) && skill->periodic && grue_list_holds(&skill->states, state) &&
           gr_state_of(world, slot)->down;
}

static void record(gr_think *think, const gr_skill *skill, int32_t index, const char *objection) {
    gr_lane *lane = think->context.lane;
    if (!gr_tracing(lane, objection ? GRUE_TRACE_DECISIONS : GRUE_TRACE_EVENTS)) return;
    const char *name = grue_pack_name(lane->world->pack, "actions", skill->action);
    gr_trace_number(gr_trace_option(think, skill->row.source, name, objection), "row", index);
    if (!objection)
        gr_trace_number(gr_trace_choice(think, skill->row.source, "skills", name), "row", index);
}

/* With a null event it is a periodic check. Returns whether a row was used. */
static bool check(gr_think *think, const grue_event *event) {
    const grue_world *world = think->context.world;
    const gr_skill_table *table = gr_skill_table_of(world, think->context.slot);
    for (int32_t i = 0; i < table->rows.count; i++) {
        const gr_skill *skill = gr_skill_at(table, i);
        if (!applies(think, skill, event)) continue;
        const char *objection = objection_to(think, skill);
        bool passed = !objection;
        grue_value aim = {0};
        if (passed) {
            aim = aim_of(think, skill);
            objection = objection_to_aim(think, skill, &aim);
        }
        gr_caster_of(world, think->context.slot)->comrade = 0;
        record(think, skill, i, objection);
        if (!objection && !is_death(event)) return gr_begin_cast(think, skill, &aim);
        if (!objection) gr_cast_dying(think, skill, &aim);
        if (!objection || (passed && table->casting.no_aim == GR_STOP_CHECK)) return !objection;
    }
    return false;
}

/* ---- When ---- */

static bool has_casting_brain(const grue_world *world, uint32_t slot) {
    grue_id brain = gr_mind_of(world, slot)->brain;
    return brain != GRUE_NONE && gr_skills_of(world)->tempers[brain].casts;
}

static bool is_free(const grue_world *world, uint32_t slot) {
    return gr_mind_of(world, slot)->role < GR_SKILL_ROLE && has_casting_brain(world, slot) &&
           !(world->bodies[slot].flags & (GR_DEAD | GR_DISABLED | GR_SILENCED)) &&
           !gr_state_of(world, slot)->down;
}

/* Whether periodic checks are wanted just now. Those that fell while they were not are skipped, so
 * that the rest keep their beat. */
static bool arm(const grue_world *world, uint32_t slot) {
    const gr_skill_table *table = gr_skill_table_of(world, slot);
    gr_caster *caster = gr_caster_of(world, slot);
    if (!(table->periodic_states & gr_id_bit(gr_mind_of(world, slot)->state)) ||
        !is_free(world, slot)) {
        caster->flags &= ~(uint32_t)GR_ARMED;
        return false;
    }
    grue_time every = table->casting.every;
    if (!(caster->flags & GR_ARMED) && caster->next_check < world->now)
        caster->next_check += (world->now - caster->next_check + every - 1) / every * every;
    caster->flags |= GR_ARMED;
    return true;
}

static void run_due_checks(gr_think *think) {
    const grue_world *world = think->context.world;
    gr_caster *caster = gr_caster_of(world, think->context.slot);
    grue_time every = gr_skill_table_of(world, think->context.slot)->casting.every;
    grue_time due = (world->now - caster->next_check) / every + 1;
    /* Those that it missed by being busy or far from any player are not made up. */
    grue_time owed = (world->dt + every - 1) / every;
    for (grue_time i = 0; i < due && i < MOST_CHECKS_A_STEP && (i == 0 || i < owed); i++)
        if (check(think, NULL)) break;
    caster->next_check += due * every;
}

static void follow_up(gr_think *think, gr_caster *caster) {
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    caster->flags &= ~(uint32_t)GR_CHAINS;
    if (!is_free(world, slot)) return;
    grue_event used = gr_event(GRUE_EVENT_USED);
    used.action = caster->last_skill;
    used.source = think->context.base.self;
    used.at = world->bodies[slot].position;
    think->event = &used;
    (void)check(think, &used);
    think->event = NULL;
}

static void on_think(gr_context *context) {
    const grue_world *world = context->world;
    uint32_t slot = context->slot;
    if (gr_skill_table_of(world, slot)->rows.count == 0) return;
    gr_think *think = gr_think_of(&context->base);
    gr_caster *caster = gr_caster_of(world, slot);
    if (caster->flags & GR_CHAINS) follow_up(think, caster);
    if (arm(world, slot) && caster->next_check <= world->now && !gr_action_busy(world, slot))
        run_due_checks(think);
}

/* Only a state with rows of its own is woken for them. */
static void after_think(gr_context *context) {
    const grue_world *world = context->world;
    uint32_t slot = context->slot;
    if (!gr_skill_table_of(world, slot)->periodic_states || !arm(world, slot)) return;
    grue_time next = gr_caster_of(world, slot)->next_check;
    if (next > world->now || !gr_action_busy(world, slot))
        gr_wake_by(gr_think_of(&context->base), next);
}

static void on_event(gr_context *context, const grue_event *event) {
    const grue_world *world = context->world;
    uint32_t slot = context->slot;
    const gr_skill_table *table = gr_skill_table_of(world, slot);
    if (table->rows.count == 0) return;
    gr_think *think = gr_think_of(&context->base);
    if (gr_mind_of(world, slot)->role == GR_SKILL_ROLE) gr_disturb_cast(think, event);
    if (is_death(event) ? has_casting_brain(world, slot)
                        : table->events & gr_id_bit(event->event) && is_free(world, slot))
        (void)check(think, event);
}

/* ---- The module ---- */

static void added(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    const gr_skill_table *table = gr_skill_table_of(world, slot);
    gr_caster *caster = gr_caster_of(world, slot);
    *caster = (gr_caster){.last_skill = GRUE_NONE};
    if (table->rows.count == 0) return;
    double wait = grue_random_roll(&world->own[slot].random, table->casting.first);
    caster->next_check = gr_later(world->now, gr_micros(wait));
    caster->flags = GR_ARMED;
}

static void await_events(const grue_world *world, const gr_skill_table *table) {
    for (int32_t i = 0; i < table->rows.count; i++) {
        const gr_skill *skill = gr_skill_at(table, i);
        gr_await(world, gr_event_bits(skill->row.events) | gr_event_bits(skill->broken_by));
    }
}

static grue_status bind(grue_world *world) {
    gr_skills *skills = gr_skills_of(world);
    skills->tables = grue_pack_part(world->pack, "creatures", &gr_skill_table_type);
    skills->tempers = grue_pack_part(world->pack, "brains", &gr_temper_type);
    skills->cast = gr_calls_by_name(world->pack, "cast_skill_row");
    for (grue_id id = 0; id < world->sections.creature_count; id++)
        await_events(world, &skills->tables[id]);
    return GRUE_OK;
}

static void audit_casters(gr_audit *audit) {
    GR_EACH_SLOT(audit->world, slot) {
        const gr_caster *caster = gr_caster_of(audit->world, slot);
        if (caster->comrade || caster->next_check < 0 || caster->next_blow < 0)
            (void)gr_fault(audit, slot, "its skills are checked at an impossible time");
    }
}

static grue_status describe(grue_schema *schema) {
    grue_status status = gr_describe_skill_fields(schema);
    if (!status) status = gr_describe_skill_facts(schema);
    return status ? status : gr_describe_casts(schema);
}

static const gr_column caster_columns[] = {
    GR_COLUMN(gr_caster, next_check, GR_U64),
    GR_COLUMN(gr_caster, next_blow, GR_U64),
    GR_COLUMN(gr_caster, between_blows, GR_F32),
    GR_COLUMN(gr_caster, last_skill, GR_NAME, "actions"),
    GR_COLUMN(gr_caster, comrade, GR_U32),
    GR_COLUMN(gr_caster, flags, GR_U32),
};
static const gr_column delay_columns[] = {GR_COLUMN(gr_skill_delay, until, GR_U64),
                                          GR_COLUMN(gr_skill_delay, action, GR_KEY, "actions")};
static const gr_table_def tables[] = {
    GR_HOT_TABLE(gr_skills, casters, gr_caster, caster_columns, false, GR_WAKING),
    GR_TABLE(gr_skills, skill_delays, GR_LISTS, gr_skill_delay, delay_columns),
};

const gr_module gr_skills_module = {
    .size = sizeof(gr_skills),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .added = added,
    .check = audit_casters,
    .on_event = on_event,
    .on_think = on_think,
    .after_think = after_think,
};
