#include "mind/switches.h"

#include "mind/orders.h"

typedef struct switches {
    gr_table behaviours_off;
} switches;

static gr_table *table_of(const grue_world *world) {
    return &((switches *)world->states[GR_MODULE_SWITCHES])->behaviours_off;
}

/* Its place among those that are off, or -1. */
static int32_t find(const grue_world *world, uint32_t slot, grue_id behaviour) {
    int32_t count = 0;
    const grue_id *off = gr_list(table_of(world), slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (off[i] == behaviour) return i;
    return -1;
}

bool gr_switched_off(const grue_world *world, uint32_t slot, grue_list behaviours) {
    for (int32_t i = 0; slot != GR_NOBODY && i < behaviours.count; i++)
        if (find(world, slot, ((const grue_id *)behaviours.items)[i]) >= 0) return true;
    return false;
}

void gr_switch_behaviour(gr_lane *lane, uint32_t slot, grue_id behaviour, bool on) {
    int32_t at = find(lane->world, slot, behaviour);
    if (on == (at < 0)) return;
    gr_wake(lane->world, slot);
    if (on) {
        gr_list_remove(table_of(lane->world), slot, at);
        gr_notice_afresh(lane->world, slot);
        return;
    }
    grue_id *added = gr_list_add(table_of(lane->world), slot);
    if (added) *added = behaviour;
    lane->failed |= !added;
}

static void commit_switch(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->other);
    if (slot != GR_NOBODY) gr_switch_behaviour(lane, slot, change->id, change->detail != 0);
}

static grue_result switch_behaviour(grue_context *base, grue_value *args) {
    const gr_context *context = gr_context_of(base);
    uint32_t who = gr_value_slot(context->world, &args[2]);
    if (who == GR_NOBODY || gr_name_of(args) == GRUE_NONE)
        return grue_goal_fail(base, "it needs a behaviour and an actor");
    gr_deferred change = {.commit = commit_switch,
                          .other = args[2].actor,
                          .id = args->name,
                          .detail = args[1].number != 0};
    if (who == context->slot) {
        commit_switch(context->lane, &change);
    } else {
        gr_defer(context->lane, &change);
    }
    return GRUE_SUCCEEDED;
}

static void commit_cancel(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->other);
    if (slot != GR_NOBODY) gr_cancel_order(lane, slot);
}

static grue_result cancel_order(grue_context *base, grue_value *args) {
    const gr_context *context = gr_context_of(base);
    if (gr_value_slot(context->world, args) == GR_NOBODY)
        return grue_goal_fail(base, "there is no such actor");
    gr_defer(context->lane, &(gr_deferred){.commit = commit_cancel, .other = args->actor});
    return GRUE_SUCCEEDED;
}

static void read_enabled(grue_context *base, const grue_value *args, grue_value *out) {
    const gr_context *context = gr_context_of(base);
    grue_id name = gr_name_of(args);
    out->number =
        !gr_switched_off(context->world, context->slot, (grue_list){.items = &name, .count = 1});
}

static grue_status describe(grue_schema *schema) {
    static const grue_kind names = {"behaviours", "behaviour",
                                    "Names given to rules and rows, to switch them off by."};
    static const grue_verb verbs[] = {
        {"behaviour(which: behaviour, on: bool, who: actor = self)",
         "Switches the rules and rows with this `behaviour` on or off.", switch_behaviour},
        {"cancel_order(who: actor)",
         "Ends their order, if any, and hands them back to their brain.", cancel_order},
    };
    static const grue_fact enabled = {"enabled(which: behaviour) -> bool",
                                      "Whether a named behaviour of mine is on.", read_enabled,
                                      GRUE_FACT_STEADY};
    grue_status status = grue_schema_add_kind(schema, &names);
    if (!status) status = grue_schema_add_facts(schema, &enabled, 1);
    return status ? status : grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}

static const gr_column columns[] = {{"behaviour", 0, GR_KEY, "behaviours"}};
static const gr_table_def tables[] = {
    GR_TABLE(switches, behaviours_off, GR_LISTS, grue_id, columns)};

const gr_module gr_switches_module = {.size = sizeof(switches),
                                      .tables = tables,
                                      .table_count = GR_COUNT(tables),
                                      .describe = describe};
