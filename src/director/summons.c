/* An action's `summons`, and the verbs by which a creature makes others or unmakes itself. */
#include "director/regions.h"
#include "mind/think.h"

#define MOST_SUMMONED 10000
#define WIDEST_SUMMONS 1000 /* metres */
#define RECALL_WITHIN 2

typedef struct summons {
    const grue_id *creatures;
    int32_t kinds, count;
    grue_vec3 at;
    double radius;
    grue_id brain;
    bool minions;
} summons;

static bool summon_one(gr_lane *lane, uint32_t user, const summons *what, grue_id creature,
                       gr_scatter *scatter) {
    grue_world *world = lane->world;
    grue_random random = user == GR_NOBODY
                             ? (grue_random){grue_random_next(&gr_clock_of(world)->random), 0}
                             : gr_fresh_random(world, user);
    grue_actor_def def = gr_actor_def(creature);
    def.position = gr_find_spot(scatter, &random);
    def.brain = what->brain;
    if (user != GR_NOBODY) def.facing = world->bodies[user].facing;
    if (user != GR_NOBODY && what->minions) {
        def.master = gr_handle(world, user);
        if (world->sections.creatures[creature].faction == GRUE_NONE)
            def.faction = world->bodies[user].faction;
    }
    uint32_t slot = gr_create(lane, &def, random.key, GR_SUMMONED);
    if (slot == GR_NOBODY) return false;
    if (def.master.generation) gr_join_region(world, slot, GRUE_NONE);
    gr_arrive(lane, slot, true);
    return true;
}

static void summon_all(gr_lane *lane, grue_actor by, const summons *what) {
    const grue_world *world = lane->world;
    uint32_t user = gr_slot(world, by);
    if (by.generation && user == GR_NOBODY) return;
    double widest = 0;
    for (int32_t i = 0; i < what->kinds; i++)
        widest = gr_max(widest, world->sections.creatures[what->creatures[i]].radius);
    gr_survey(lane);
    gr_scatter scatter = gr_scatter_round(lane, what->at, what->radius, widest, what->count);
    for (int32_t i = 0; i < what->count; i++)
        if (!summon_one(lane, user, what, what->creatures[i % what->kinds], &scatter)) return;
}

/* ---- The field ---- */

static void commit_landing(gr_lane *lane, const gr_deferred *change) {
    const gr_summons_def *def = &gr_lives_of(lane->world)->summons[change->id];
    summon_all(lane, change->self,
               &(summons){def->creatures.items, def->creatures.count, change->detail,
                          change->value.point, def->radius, GRUE_NONE, def->minions});
}

void gr_summon_on_landing(gr_context *context, const grue_event *event) {
    if (event->event != GRUE_EVENT_USED || event->action == GRUE_NONE) return;
    const gr_summons_def *def = &gr_lives_of(context->world)->summons[event->action];
    if (def->creatures.count == 0) return;
    double count = def->count ? gr_eval_number(&context->base, def->count) : def->creatures.count;
    if (!(count >= 1)) return;
    gr_defer(context->lane,
             &(gr_deferred){.commit = commit_landing,
                            .self = context->base.self,
                            .id = event->action,
                            .detail = (int32_t)gr_min(count, MOST_SUMMONED),
                            .value = gr_point(context->world->bodies[context->slot].position)});
}

static void check_summons(grue_loader *loader, void *record, const grue_node *node) {
    const gr_summons_def *def = record;
    grue_value count;
    if (def->creatures.count == 0)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "bad-value",
                           "there is no creature to summon");
    if (def->count && gr_expr_constant(def->count, &count) &&
        !(count.number >= 0 && count.number <= MOST_SUMMONED))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "count"),
                           "out-of-range", "`count` must be from 0 to %d", MOST_SUMMONED);
}

#define AT(member) offsetof(gr_summons_def, member)
static const grue_field summons_fields[] = {
    {"creatures", GRUE_FIELD_NAME, AT(creatures), "The kinds that come, taken in turn.",
     .flags = GRUE_LIST | GRUE_REQUIRED, .of = "creatures"},
    {"count", GRUE_FIELD_EXPR, AT(count), "How many come; else one of each kind.", .of = "number"},
    {"radius", GRUE_FIELD_NUMBER, AT(radius), "How far from its user they appear, room permitting.",
     "2m", GRUE_UNIT_DISTANCE, 0, WIDEST_SUMMONS},
    {"minions", GRUE_FIELD_BOOL, AT(minions), "Whether its user is their master.", "true"},
};
#undef AT
static const grue_type summons_type = {GR_TYPE("summons", gr_summons_def, summons_fields),
                                       "creatures", check_summons};

static const grue_field action_fields[] = {
    {"summons", GRUE_FIELD_RECORD, 0, "Creatures that appear round its user as it lands.",
     .type = &summons_type},
};
const grue_type gr_summoner_type = {GR_TYPE("action", gr_summons_def, action_fields)};

/* ---- The verbs ---- */

/* `value` carries the brain and the place, and the event's amount whether they are minions. */
static void commit_summon(gr_lane *lane, const gr_deferred *change) {
    summon_all(lane, change->self,
               &(summons){&change->id, 1, change->detail, change->value.point, change->amount,
                          change->value.name, change->event.amount != 0});
}

static grue_result summon(grue_context *base, grue_value *args) {
    const gr_context *context = gr_context_of(base);
    gr_deferred change = {.commit = commit_summon,
                          .self = base->self,
                          .id = gr_name_of(&args[0]),
                          .amount = args[3].number,
                          .value = {.name = gr_name_of(&args[4])},
                          .event = {.amount = args[2].number}};
    if (change.id == GRUE_NONE) return grue_goal_fail(base, "it has no creature to summon");
    if (!(args[1].number <= MOST_SUMMONED))
        return grue_goal_fail(base, "at most 10,000 can be summoned at once");
    if (!(change.amount >= 0 && change.amount <= WIDEST_SUMMONS))
        return grue_goal_fail(base, "the radius must be from 0 to 1000m");
    if (change.value.name != GRUE_NONE &&
        !gr_minds_of(context->world)->brains[change.value.name].whole)
        return grue_goal_fail(base, "that brain is only a trait");
    if (!grue_context_locate(base, &args[5], &change.value.point))
        return grue_goal_fail(base, "it does not know where that is");
    change.detail = (int32_t)gr_clamp(args[1].number, 0, INT32_MAX);
    gr_defer(context->lane, &change);
    return GRUE_SUCCEEDED;
}

static grue_result change_self(grue_context *base, gr_commit_fn *commit, grue_id id) {
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return grue_goal_fail(base, "it needs an actor to do it");
    gr_defer(context->lane, &(gr_deferred){.commit = commit, .self = base->self, .id = id});
    return GRUE_SUCCEEDED;
}

static gr_fate *fate_if_present(gr_lane *lane, grue_actor actor) {
    uint32_t slot = gr_slot(lane->world, actor);
    return slot == GR_NOBODY || gr_life_of(lane->world, slot)->away ? NULL
                                                                    : gr_plan_fate(lane, slot);
}

static void commit_morph(gr_lane *lane, const gr_deferred *change) {
    gr_fate *fate = fate_if_present(lane, change->self);
    if (fate) fate->becomes = change->id;
}

static grue_result morph(grue_context *base, grue_value *args) {
    if (args->type != GRUE_VALUE_NAME) return grue_goal_fail(base, "it has no creature to become");
    return change_self(base, commit_morph, args->name);
}

static void commit_vanish(gr_lane *lane, const gr_deferred *change) {
    gr_fate *fate = fate_if_present(lane, change->self);
    if (fate) fate->flags |= GR_VANISHES;
}

static grue_result vanish(grue_context *base, grue_value *args) {
    (void)args;
    return change_self(base, commit_vanish, GRUE_NONE);
}

static void warp_beside(gr_lane *lane, uint32_t minion, uint32_t master, grue_id output) {
    const grue_world *world = lane->world;
    float radius = world->bodies[minion].radius;
    gr_scatter scatter =
        gr_scatter_round(lane, world->bodies[master].position, RECALL_WITHIN, radius, 1);
    grue_random random = gr_fresh_random(world, minion);
    grue_value to = gr_point(gr_find_spot(&scatter, &random));
    gr_take_spot(lane, to.point, radius);
    grue_intent *intent = gr_intend(lane, GRUE_INTENT_OUTPUT, minion);
    if (intent) intent->name = output;
    gr_intend_values(lane, intent, &to, 1);
    grue_trace *trace = gr_trace(lane, GRUE_TRACE_EVENTS, minion, "warp", NULL);
    gr_trace_value(trace, "to", to);
}

static void commit_recall(gr_lane *lane, const gr_deferred *change) {
    const grue_world *world = lane->world;
    uint32_t master = gr_slot(world, change->self);
    if (master == GR_NOBODY) return;
    gr_survey(lane);
    for (uint32_t slot = GR_NOBODY; (slot = gr_next_minion(world, master, slot)) != GR_NOBODY;)
        if (!(world->bodies[slot].flags & (GR_DEAD | GR_ABSENT)))
            warp_beside(lane, slot, master, change->id);
}

static grue_result recall(grue_context *base, grue_value *args) {
    (void)args;
    const grue_pack *pack = gr_context_of(base)->world->pack;
    const grue_calls *warp = gr_calls_by_name(pack, "warp");
    if (!warp || warp->items->kind != GR_CALL_OUTPUT || warp->items->arg_count != 1 ||
        !warp->items->params->type.place)
        return grue_goal_fail(base, "it needs the output warp(to: place)");
    return change_self(base, commit_recall, warp->items->id);
}

static const grue_verb verbs[] = {
    {"summon(creature: creature, count: number = 1, minion: bool = true, radius: distance = 2m, "
     "brain: brain = none, at: place = self)",
     "Makes creatures on free floor round a place, as its minions unless told otherwise.", summon},
    {"morph(creature: creature)",
     "Becomes another creature where it stands: whole, and with no target or delays.", morph},
    {"vanish()", "Leaves the level without dying, until it respawns or the world rests.", vanish},
    {"recall()", "Has its minions warp to its side.", recall},
};

grue_status gr_summons_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "actions", &gr_summoner_type);
    return status ? status : grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}
