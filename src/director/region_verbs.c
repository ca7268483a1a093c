/* What content can ask of regions and do to them. */
#include "director/regions.h"

static const char no_region[] = "it needs a region";

static void commit_unload(gr_lane *lane, const gr_deferred *change) {
    gr_plan_unload(lane, change->id, change->detail);
}

static void commit_population(gr_lane *lane, const gr_deferred *change) {
    (void)gr_set_population(lane, change->id, change->value.name, change->detail);
}

static void commit_refill(gr_lane *lane, const gr_deferred *change) {
    gr_set_refill(lane, change->id, gr_micros(change->amount));
}

static grue_result change_region(grue_context *base, const grue_value *region, gr_deferred change) {
    change.id = gr_name_of(region);
    if (change.id == GRUE_NONE) return grue_goal_fail(base, no_region);
    gr_defer(gr_context_of(base)->lane, &change);
    return GRUE_SUCCEEDED;
}

static grue_result unload(grue_context *base, grue_value *args) {
    return change_region(base, args, (gr_deferred){.commit = commit_unload, .detail = true});
}

static grue_result load(grue_context *base, grue_value *args) {
    return change_region(base, args, (gr_deferred){.commit = commit_unload});
}

static grue_result set_population(grue_context *base, grue_value *args) {
    const grue_world *world = gr_context_of(base)->world;
    grue_id region = gr_name_of(&args[0]), class_id = gr_name_of(&args[1]);
    double count = args[2].number;
    if (region == GRUE_NONE || class_id == GRUE_NONE)
        return grue_goal_fail(base, "it needs a region and a class");
    if (!(count >= 0 && count <= GRUE_MAX_ACTORS))
        return grue_goal_fail(base, "the count must be from 0 to a million");
    if (count >= 1 && !gr_supplier_count(&gr_regions_of(world)->defs[region],
                                         gr_lives_of(world)->creatures, class_id))
        return grue_goal_fail(base, "no point of that region has a creature of that class");
    return change_region(
        base, args,
        (gr_deferred){.commit = commit_population, .value = args[1], .detail = (int32_t)count});
}

static grue_result set_refill(grue_context *base, grue_value *args) {
    if (!(args[1].number >= 0)) return grue_goal_fail(base, "the time cannot be negative");
    return change_region(base, args,
                         (gr_deferred){.commit = commit_refill, .amount = args[1].number});
}

static const grue_verb verbs[] = {
    {"unload(region: region)", "Takes those who live in a region out of the level.", unload},
    {"load(region: region)", "Brings an unloaded region's actors back as they were.", load},
    {"set_population(region: region, class: class, count: number)",
     "Changes how many of a class a region keeps. Any surplus lives on.", set_population},
    {"set_refill(region: region, after: time)",
     "Changes how long a region waits to replace its later losses.", set_refill},
};

static void population(grue_context *base, const grue_value *args, grue_value *out) {
    grue_id region = gr_name_of(&args[0]), class_id = gr_name_of(&args[1]);
    if (region != GRUE_NONE && class_id != GRUE_NONE)
        out->number = gr_tally_of(gr_context_of(base)->world, region, class_id)->members;
}

static void loaded(grue_context *base, const grue_value *args, grue_value *out) {
    if (args->type != GRUE_VALUE_NAME) return;
    const gr_region *region = gr_region_of(gr_context_of(base)->world, args->name);
    out->number = !region || !region->unloaded;
}

static void class_of(grue_context *base, const grue_value *args, grue_value *out) {
    const grue_world *world = gr_context_of(base)->world;
    uint32_t slot = gr_value_slot(world, args);
    if (slot != GR_NOBODY)
        gr_give_name(out, gr_lives_of(world)->creatures[world->bodies[slot].creature].class_id);
}

static void present(grue_context *base, const grue_value *args, grue_value *out) {
    const grue_world *world = gr_context_of(base)->world;
    uint32_t slot = gr_value_slot(world, args);
    out->number = slot != GR_NOBODY && !(world->bodies[slot].flags & GR_ABSENT);
}

static const grue_fact facts[] = {
    {"population(region: region, class: class) -> number",
     "How many of a class count toward a region's population.", population},
    {"loaded(region: region) -> bool", "Whether a region is loaded.", loaded},
    {"actor.class -> class", "The class of its creature.", class_of},
    {"actor.present -> bool", "Whether it has a body in the level, living or dead.", present},
};

grue_status gr_region_verbs_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
    return status ? status : grue_schema_add_facts(schema, facts, GR_COUNT(facts));
}
