/* The `use` verb, and the facts about actions. */
#include "mind/actions.h"
#include "mind/turns.h"
#include "space/motion.h"

enum { ACTION, AIM, ANYWAY, DASH, POISE, ID, FACING };

/* Without an aim of its own it goes to the target, or to the user if the action is not for foes. */
static grue_value aim_of(const gr_think *think, grue_id action, const grue_value *given) {
    if (given->type != GRUE_VALUE_NONE) return *given;
    const grue_world *world = think->context.world;
    uint32_t aims = world->sections.actions[action].aim;
    uint32_t target = gr_slot(world, world->own[think->context.slot].target);
    bool outward = aims & (GRUE_AIM_ENEMY | GRUE_AIM_POINT | GRUE_AIM_SURFACE);
    if (outward && (target != GR_NOBODY || !(aims & GRUE_AIM_SELF)))
        return gr_actor_value(gr_handle(world, target));
    return gr_actor_value(think->context.base.self);
}

static const char *hindrance(grue_context *context, const grue_value *values) {
    gr_think *think = gr_think_of(context);
    grue_id action = gr_name_of(&values[ACTION]);
    const char *reason = gr_action_hindrance(think, action);
    if (reason || values[ANYWAY].number || think->foreseeing) return reason;
    return aim_of(think, action, &values[AIM]).type == GRUE_VALUE_NONE ? "it has nothing to aim at"
                                                                       : NULL;
}

/* Where a blow at nobody goes. */
static grue_value straight_ahead(const gr_context *context, grue_id action) {
    const gr_body *body = &context->world->bodies[context->slot];
    float range = (float)context->world->sections.actions[action].range;
    return gr_point(gr_add(body->position, gr_scale(gr_heading(body->facing), range)));
}

static void face_aim(gr_think *think, grue_value *values) {
    const gr_context *context = &think->context;
    grue_vec3 here = context->world->bodies[context->slot].position;
    grue_vec3 there;
    if (!grue_context_locate(&think->context.base, &values[AIM], &there)) return;
    if (here.x == there.x && here.y == there.y) return;
    gr_face(context->lane, context->slot, gr_angle_to(here, there));
    values[FACING] = gr_bool(true);
}

static void stop_facing(gr_think *think, grue_value *values) {
    if (values[FACING].type) gr_face_release(think->context.lane, think->context.slot);
    values[FACING] = (grue_value){0};
}

static grue_result begin(gr_think *think, grue_value *values) {
    grue_context *context = &think->context.base;
    const char *reason = hindrance(context, values);
    if (reason) return grue_goal_fail(context, reason);
    if (think->context.world->bodies[think->context.slot].flags & (GR_DEAD | GR_DISABLED))
        return grue_goal_fail(context, "it cannot act");
    grue_id action = gr_name_of(&values[ACTION]);
    values[AIM] = aim_of(think, action, &values[AIM]);
    if (values[AIM].type == GRUE_VALUE_NONE) values[AIM] = straight_ahead(&think->context, action);
    if (!values[ANYWAY].number && !gr_action_reaches(think, action, &values[AIM]))
        return grue_goal_fail(context, "its aim is out of range");
    gr_use use = {action, values[AIM], -1, .flags = GRUE_USE_INTERRUPTIBLE,
                  .source = gr_call_at(think, think->at)->source};
    if (values[DASH].type || values[POISE].type) {
        use.values = &values[DASH];
        use.value_count = 2;
    }
    values[ID] = gr_number(gr_start_action(think, &use));
    return GRUE_RUNNING;
}

static grue_result update(grue_context *context, grue_value *values) {
    gr_think *think = gr_think_of(context);
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    if (values[ID].type == GRUE_VALUE_NONE) {
        grue_goal_sleep(context, GRUE_NEVER);
        if (gr_action_busy(world, slot) ||
            !gr_turn_permits(world, slot, gr_name_of(&values[ACTION])))
            return GRUE_RUNNING;
        if (begin(think, values) == GRUE_FAILED) return GRUE_FAILED;
    }
    gr_action_phase phase = gr_action_phase_of(world, slot, gr_whole_of(&values[ID]));
    if (phase == GR_ACTION_BROKEN) return grue_goal_fail(context, "the action did not finish");
    if (phase == GR_ACTION_FINISHED || phase == GR_ACTION_OPEN) return GRUE_SUCCEEDED;
    /* It tracks its aim through the wind-up, and is committed after that. */
    bool tracking = phase == GR_ACTION_WINDING_UP && gr_value_slot(world, &values[AIM]) != slot;
    if (tracking) {
        face_aim(think, values);
    } else {
        stop_facing(think, values);
    }
    grue_goal_sleep(context, tracking ? 0 : GRUE_NEVER);
    return GRUE_RUNNING;
}

static void finish(grue_context *context, grue_value *values, grue_result result) {
    gr_think *think = gr_think_of(context);
    stop_facing(think, values);
    if (result == GRUE_ABANDONED && values[ID].type)
        gr_cancel_action(think->context.lane, think->context.slot, gr_whole_of(&values[ID]), false);
}

static const grue_verb verbs[] = {
    {"use(action: action, aim: place = none, anyway: bool = false, dash: distance = none, poise: "
     "number = none)",
     "Uses an action, on the target unless given an aim. It fails out of range unless `anyway`, "
     "which with no target aims straight ahead. The game gets `dash` and `poise` as the intent's "
     "values.",
     NULL, update, finish, NULL, hindrance, .locals = 2},
};

/* ---- Facts ---- */

static grue_id action_of(grue_context *base, const grue_value *who) {
    const gr_context *context = gr_context_of(base);
    uint32_t slot = gr_known(base, who);
    if (slot == GR_NOBODY) return GRUE_NONE;
    return slot == context->slot ? gr_action_in_progress(context->world, slot)
                                 : context->world->actors[slot].action;
}

static void read_action(grue_context *context, const grue_value *args, grue_value *out) {
    gr_give_name(out, action_of(context, args));
}

static void read_doing(grue_context *context, const grue_value *args, grue_value *out) {
    out->number = gr_action_tagged(gr_context_of(context)->world, action_of(context, args),
                                   gr_name_of(&args[1]));
}

static void read_used(grue_context *context, const grue_value *args, grue_value *out) {
    const grue_world *world = gr_context_of(context)->world;
    uint32_t slot = gr_known(context, args);
    grue_time began = slot == GR_NOBODY ? -1 : gr_last_use(world, slot, gr_name_of(&args[1]));
    out->number = began >= 0 && world->now - began <= gr_micros(args[2].number);
}

static void read_is(grue_context *context, const grue_value *args, grue_value *out) {
    out->number =
        gr_action_tagged(gr_context_of(context)->world, gr_name_of(args), gr_name_of(&args[1]));
}

static void read_range(grue_context *context, const grue_value *args, grue_value *out) {
    if (args->type == GRUE_VALUE_NAME)
        out->number = gr_context_of(context)->world->sections.actions[args->name].range;
}

static void read_ready(grue_context *context, const grue_value *args, grue_value *out) {
    out->number = !gr_action_hindrance(gr_think_of(context), gr_name_of(args));
}

static void read_charges(grue_context *base, const grue_value *args, grue_value *out) {
    const gr_context *context = gr_context_of(base);
    if (args->type == GRUE_VALUE_NAME && context->slot != GR_NOBODY)
        out->number = gr_action_charges(context->world, context->slot, args->name);
}

static void read_in_range(grue_context *context, const grue_value *args, grue_value *out) {
    gr_think *think = gr_think_of(context);
    out->number = args->type == GRUE_VALUE_NAME && think->context.slot != GR_NOBODY &&
                  gr_action_reaches(think, args->name, &args[1]);
}

static const grue_fact facts[] = {
    {"actor.action -> action", "The action that it is in the middle of.", read_action},
    {"actor.doing(what: tag) -> bool", "Whether that action has this tag or name.", read_doing},
    {"actor.used(what: tag, within: time = 2s) -> bool",
     "Whether it lately began an action with this tag or name; its last four kinds are remembered.",
     read_used},
    {"action.is(what: tag) -> bool", "Whether the action has this tag or name.", read_is,
     GRUE_FACT_STEADY},
    {"action.range -> distance", "The action's range.", read_range, GRUE_FACT_STEADY},
    {"ready(action: action) -> bool",
     "Whether its cooldown, charges and `requires` allow the action.", read_ready},
    {"charges(action: action) -> number", "How many of the action's charges are left.",
     read_charges, GRUE_FACT_STEADY},
    {"in_range(action: action, aim: place = target) -> bool",
     "Whether the aim is within the action's range.", read_in_range},
};

grue_status gr_use_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
    return status ? status : grue_schema_add_facts(schema, facts, GR_COUNT(facts));
}
