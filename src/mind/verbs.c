/* Instant verbs: targets, speech, signals, and changes to the actor itself. */
#include "mind/think.h"
#include "state/relations.h"

#define VERB(name) static grue_result name(grue_context *base, grue_value *args)

static grue_result no_actor(grue_context *base) {
    return grue_goal_fail(base, "it needs an actor to do it");
}

/* Defers a change to the actor itself. */
static grue_result change_self(grue_context *base, gr_deferred change) {
    if (gr_context_of(base)->slot == GR_NOBODY) return no_actor(base);
    change.self = base->self;
    gr_defer(gr_context_of(base)->lane, &change);
    return GRUE_SUCCEEDED;
}

static grue_actor actor_in(const grue_value *value) {
    return value->type == GRUE_VALUE_ACTOR ? value->actor : (grue_actor){0};
}

VERB(engage) {
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return no_actor(base);
    grue_world *world = context->world;
    uint32_t other = gr_value_slot(world, args);
    grue_actor target = gr_handle(world, other == context->slot ? GR_NOBODY : other);
    if (gr_same(target, world->own[context->slot].target)) return GRUE_SUCCEEDED;
    world->own[context->slot].target = target;
    gr_wake(world, context->slot);
    gr_trace_actor(gr_trace(context->lane, GRUE_TRACE_DECISIONS, context->slot, "target", NULL),
                   "target", target);
    return GRUE_SUCCEEDED;
}

static grue_result express(grue_context *base, grue_intent_kind kind, const char *event,
                           const char *key, const grue_value *name) {
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return no_actor(base);
    if (name->type != GRUE_VALUE_NAME) return GRUE_SUCCEEDED;
    grue_intent *intent = gr_intend(context->lane, kind, context->slot);
    if (intent) intent->name = name->name;
    grue_trace *trace = gr_trace(context->lane, GRUE_TRACE_EVENTS, context->slot, event, NULL);
    gr_trace_name(context->lane, trace, key, kind == GRUE_INTENT_BARK ? "lines" : "emotes",
                  name->name);
    return GRUE_SUCCEEDED;
}

VERB(bark) { return express(base, GRUE_INTENT_BARK, "bark", "line", args); }
VERB(emote) { return express(base, GRUE_INTENT_EMOTE, "emote", "emote", args); }

/* ---- Events ---- */

static grue_event event_from(grue_context *base, const grue_value *name, const grue_value *about) {
    const gr_context *context = gr_context_of(base);
    grue_event event = gr_event(name->name);
    event.source = base->self;
    event.other = actor_in(about);
    if (!grue_context_locate(base, about, &event.at))
        event.at = context->slot == GR_NOBODY ? (grue_vec3){0}
                                              : context->world->bodies[context->slot].position;
    return event;
}

VERB(raise_event) {
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return no_actor(base);
    if (args->type != GRUE_VALUE_NAME) return GRUE_SUCCEEDED;
    grue_event event = event_from(base, args, &args[1]);
    gr_post(context->lane, context->slot, &event);
    return GRUE_SUCCEEDED;
}

VERB(send_event) {
    if (args->type != GRUE_VALUE_NAME || args[1].type != GRUE_VALUE_ACTOR) return GRUE_SUCCEEDED;
    grue_event event = event_from(base, args, &args[2]);
    gr_send(gr_context_of(base)->lane, args[1].actor, &event);
    return GRUE_SUCCEEDED;
}

static void commit_signal(gr_lane *lane, const gr_deferred *change) {
    const grue_world *world = lane->world;
    uint32_t self = gr_slot(world, change->self);
    if (self == GR_NOBODY) return;
    grue_id group = world->actors[self].group;
    int32_t count;
    const uint32_t *members = gr_members(world, group, &count);
    for (int32_t i = 0; i < count; i++)
        if (members[i] != self) gr_post(lane, members[i], &change->event);
    for (uint32_t other = GR_NOBODY; (other = gr_next_minion(world, self, other)) != GR_NOBODY;)
        if (group == GRUE_NONE || world->actors[other].group != group)
            gr_post(lane, other, &change->event);
}

VERB(signal_group) {
    if (args->type != GRUE_VALUE_NAME) return GRUE_SUCCEEDED;
    const gr_context *context = gr_context_of(base);
    gr_trace_name(context->lane,
                  gr_trace(context->lane, GRUE_TRACE_EVENTS, context->slot, "signal", NULL),
                  "signal", "events", args->name);
    return change_self(
        base, (gr_deferred){.commit = commit_signal, .event = event_from(base, args, &args[1])});
}

/* ---- Changes to the actor ---- */

#define COMMIT(name, statement)                                                                    \
    static void name(gr_lane *lane, const gr_deferred *change) {                                   \
        grue_world *world = lane->world;                                                           \
        uint32_t slot = gr_slot(world, change->self);                                              \
        if (slot == GR_NOBODY) return;                                                             \
        gr_wake(world, slot);                                                                      \
        statement;                                                                                 \
    }

COMMIT(commit_grudge, gr_set_grudge(lane, slot, change->other, change->detail))
COMMIT(commit_brain, world->actors[slot].brain = change->id)
COMMIT(commit_route, world->actors[slot].route = change->id)
COMMIT(commit_master, gr_set_master(lane, slot, change->other))
COMMIT(commit_home, world->actors[slot].home = change->value.point;
       world->actors[slot].home_facing = (float)change->amount)

VERB(grudge) {
    if (args->type != GRUE_VALUE_ACTOR) return GRUE_SUCCEEDED;
    const gr_context *context = gr_context_of(base);
    if (gr_hostile(context->world, context->slot, gr_value_slot(context->world, args)))
        return GRUE_SUCCEEDED;
    return change_self(
        base, (gr_deferred){.commit = commit_grudge, .other = args->actor, .detail = true});
}

VERB(forgive) {
    return change_self(base, (gr_deferred){.commit = commit_grudge, .other = actor_in(args)});
}
VERB(become) {
    return change_self(base, (gr_deferred){.commit = commit_brain, .id = gr_name_of(args)});
}
VERB(take_route) {
    return change_self(base, (gr_deferred){.commit = commit_route, .id = gr_name_of(args)});
}
VERB(serve) {
    return change_self(base, (gr_deferred){.commit = commit_master, .other = actor_in(args)});
}

VERB(settle) {
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return no_actor(base);
    gr_deferred change = {.commit = commit_home,
                          .amount = context->world->bodies[context->slot].facing};
    if (args[1].type == GRUE_VALUE_NUMBER) change.amount = grue_wrap_angle(args[1].number);
    if (!grue_context_locate(base, args, &change.value.point))
        return grue_goal_fail(base, "it does not know where that is");
    return change_self(base, change);
}

static void commit_relation(gr_lane *lane, const gr_deferred *change) {
    gr_set_relation(lane, change->id, change->value.name, (grue_relation)change->detail);
}

VERB(relate) {
    for (int32_t i = 0; i < 3; i++)
        if (args[i].type != GRUE_VALUE_NAME)
            return grue_goal_fail(base, "it needs two factions and a relation");
    gr_defer(gr_context_of(base)->lane, &(gr_deferred){.commit = commit_relation,
                                                       .id = args[0].name,
                                                       .value = args[1],
                                                       .detail = args[2].name});
    return GRUE_SUCCEEDED;
}

static const grue_verb verbs[] = {
    {"engage(who: actor)", "Makes them its target; `none` drops the target.", engage},
    {"bark(line: line)", "Speaks a line.", bark},
    {"emote(emote: emote)", "Shows an emote, or starts an idle animation.", emote},
    {"raise(event: event, about: place = none)", "Gives itself an event, at once.", raise_event},
    {"send(event: event, to: actor, about: place = none)",
     "Gives another actor an event; `about` becomes its `other` and `at`.", send_event},
    {"signal(event: event, about: place = none)", "Sends an event to its group and its minions.",
     signal_group},
    {"grudge(who: actor)", "Counts them as an enemy from now on, whatever their faction.", grudge},
    {"forgive(who: actor = none)", "Drops a grudge, or all of them.", forgive},
    {"relate(faction: faction, other: faction, relation: relation)",
     "Changes how one faction regards another.", relate},
    {"become(brain: brain)",
     "Swaps its brain from the next step, keeping its target, memory and delays.", become},
    {"take_route(route: route)", "Changes the route that it patrols.", take_route},
    {"serve(master: actor)", "Takes a master; `none` frees it.", serve},
    {"settle(at: place = self, facing: angle = none)", "Makes a place its home.", settle},
};

grue_status gr_verbs_describe(grue_schema *schema) {
    static const grue_kind relations = {"relations", "relation", "How one faction regards another.",
                                        0, "neutral|hostile|allied"};
    grue_status status = grue_schema_add_kind(schema, &relations);
    return status ? status : grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}
