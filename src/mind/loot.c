/* Looting. A looter does not scan for marks: a new one wakes those nearby whose rules look for one.
 */
#include "mind/loot.h"

#include "mind/modules.h"
#include "mind/skills.h"
#include "mind/walk.h"
#include "state/marks.h"
#include "state/nearby.h"

#define NOTICED_FROM 48.0 /* metres: the corner of a square 32 each way, and a little more */

/* Whether a brain watches for marks, and how far off. */
typedef struct lookout {
    bool looks;
    const grue_expr *within; /* null if that cannot be told without a think */
} lookout;

typedef struct looting {
    gr_table loot, newest_mark;
    lookout *lookouts; /* by brain */
    double reach;      /* nobody further from a new mark would notice it */
} looting;

static looting *looting_of(const grue_world *world) { return world->states[GR_MODULE_LOOT]; }

const gr_loot *gr_loot_held(const grue_world *world, uint32_t slot, int32_t *count) {
    return gr_list(&looting_of(world)->loot, slot, count);
}

static void read_oldest(grue_context *base, const grue_value *args, grue_value *out) {
    const gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    *out = (grue_value){0};
    if (context->slot == GR_NOBODY) return;
    const gr_mark *oldest = NULL;
    double within = args[1].number;
    gr_marks_near walk =
        gr_marks_from(world, gr_name_of(args), world->bodies[context->slot].position,
                      gr_covering(world, context->slot, within) + 1);
    for (const gr_mark *mark; (mark = gr_marks_next(&walk));) {
        if (oldest && oldest->id <= mark->id) continue;
        if (gr_away(world, context->slot, mark->at, GR_NOBODY) <= within &&
            gr_can_walk_to(context, mark->at))
            oldest = mark;
    }
    *out = gr_mark_value(oldest);
}

static void read_held(grue_context *base, const grue_value *args, grue_value *out) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    if (context->slot != GR_NOBODY)
        out->number = gr_list_count(&looting_of(context->world)->loot, context->slot);
}

static void commit_pocket(gr_lane *lane, const gr_deferred *change) {
    gr_table *table = &looting_of(lane->world)->loot;
    uint32_t slot = gr_slot(lane->world, change->self);
    const gr_mark *mark = gr_mark_find(lane->world, change->value.mark);
    if (slot == GR_NOBODY || !mark) return;
    gr_loot *item = gr_list_add(table, slot);
    lane->failed |= !item;
    if (!item) return;
    *item = (gr_loot){mark->id, mark->kind};
    (void)gr_mark_destroy(lane, mark->id);
    while (gr_list_count(table, slot) > change->detail) gr_list_remove(table, slot, 0);
}

static grue_result pocket(grue_context *base, grue_value *args) {
    const gr_context *context = gr_context_of(base);
    const gr_mark *mark =
        args->type == GRUE_VALUE_MARK ? gr_mark_find(context->world, args->mark) : NULL;
    if (!mark) return grue_goal_fail(base, "there is no such mark");
    if (mark->holder.generation && !gr_same(mark->holder, base->self))
        return grue_goal_fail(base, "another has claimed it");
    gr_defer(context->lane,
             &(gr_deferred){.commit = commit_pocket,
                            .self = base->self,
                            .value = *args,
                            .detail = (int32_t)gr_clamp(args[1].number, 0, GR_MAX_LOOT)});
    return GRUE_SUCCEEDED;
}

static void commit_spill(gr_lane *lane, const gr_deferred *change) {
    grue_world *world = lane->world;
    uint32_t slot = gr_slot(world, change->self);
    if (slot == GR_NOBODY) return;
    int32_t count = 0;
    const gr_loot *items = gr_loot_held(world, slot, &count);
    for (int32_t i = 0; i < count; i++) {
        gr_mark *mark = gr_mark_create(lane, items[i].kind, world->bodies[slot].position, 0);
        if (mark) mark->owner = change->self;
    }
    gr_table_wipe(&looting_of(world)->loot, slot);
}

static grue_result spill(grue_context *base, grue_value *args) {
    (void)args;
    gr_defer(gr_context_of(base)->lane, &(gr_deferred){.commit = commit_spill, .self = base->self});
    return GRUE_SUCCEEDED;
}

static const grue_fact facts[] = {
    {"oldest_mark(kind: mark_kind, within: distance) -> mark",
     "The oldest such mark that I can walk to and nobody has claimed. A rule that watches this "
     "is woken by a new mark within that distance, up to 32m.",
     read_oldest, GRUE_FACT_STEADY},
    {"loot_held -> number", "How many marks I have pocketed.", read_held, GRUE_FACT_STEADY},
};

static const grue_verb verbs[] = {
    {"pocket(mark: mark, most: number = 10)",
     "Takes a mark and keeps it; beyond `most`, the oldest is lost.", pocket},
    {"spill()", "Leaves a mark where it stands for each that it has pocketed.", spill},
};

static bool would_notice(gr_lane *lane, uint32_t slot, grue_vec3 at) {
    const grue_world *world = lane->world;
    grue_id brain = world->actors[slot].brain;
    const lookout *own = brain == GRUE_NONE ? NULL : &looting_of(world)->lookouts[brain];
    if (!own || !own->within) return own && own->looks;
    gr_think think;
    gr_think_init(&think, lane, slot);
    return gr_away(world, slot, at, GR_NOBODY) <= gr_eval_number(&think.context.base, own->within);
}

static void wake_lookers(gr_lane *lane, grue_vec3 at) {
    gr_nearby walk =
        gr_nearby_from(lane->world, at, looting_of(lane->world)->reach, GR_ALL_FACTIONS);
    for (uint32_t slot; (slot = gr_nearby_next(&walk)) != GR_NOBODY;)
        if (would_notice(lane, slot, at)) gr_wake(lane->world, slot);
}

static void begin(gr_lane *lane) {
    uint64_t *newest = GR_ROW(&looting_of(lane->world)->newest_mark, uint64_t, 0);
    int32_t count = 0;
    const gr_mark *marks = gr_marks(lane->world, &count);
    if (count == 0 || marks[count - 1].id <= *newest) return;
    gr_nearby_refresh(lane);
    for (int32_t i = count - 1; i >= 0 && marks[i].id > *newest; i--)
        wake_lookers(lane, marks[i].at);
    *newest = marks[count - 1].id;
}

static bool is_same_range(const grue_expr *a, const grue_expr *b) {
    return a && a->op == b->op && a->id == b->id && a->value.number == b->value.number;
}

static void note_looks(lookout *own, const grue_expr *expr) {
    if (expr->op == GR_OP_FACT && expr->fact == &facts[0]) {
        const grue_expr *within = expr->args[1];
        bool fixed = within->op == GR_OP_CONSTANT ||
                     (within->op == GR_OP_SETTING && within->of_self && !gr_must_poll(within));
        own->within = fixed && (!own->looks || is_same_range(own->within, within)) ? within : NULL;
        own->looks = true;
    }
    for (int32_t i = 0; i < expr->count; i++) note_looks(own, expr->args[i]);
}

static lookout lookout_of(const gr_brain *brain) {
    lookout own = {0};
    for (int32_t i = 0; i < brain->states.count; i++) {
        const gr_state *state = (const gr_state *)brain->states.items + i;
        for (int32_t j = 0; j < state->watch_count; j++)
            note_looks(&own, state->watches[j]->row.when);
    }
    return own;
}

/* The most that a range can be for anyone, as a distance between centres. */
static double widest(const grue_world *world, const grue_expr *within) {
    if (!within) return NOTICED_FROM;
    const gr_sections *content = &world->sections;
    bool set = within->op == GR_OP_SETTING;
    double range = within->value.number, margin = grue_pack_level(world->pack)->cell;
    for (grue_id id = 0; id < content->creature_count; id++) {
        margin = gr_max(margin, content->creatures[id].radius);
        if (set) range = gr_max(range, gr_setting(world->pack, within->id, id, GRUE_NONE)->number);
    }
    for (grue_id id = 0; set && id < content->placement_count; id++)
        range = gr_max(range, gr_setting(world->pack, within->id, GRUE_NONE, id)->number);
    return gr_clamp((range + margin) * 1.415, 0, NOTICED_FROM);
}

static void release(grue_world *world) {
    gr_free(gr_allocator(world), looting_of(world)->lookouts);
}

static grue_status bind(grue_world *world) {
    release(world);
    lookout *all = gr_alloc(gr_allocator(world), (size_t)world->sections.brain_count, sizeof *all);
    looting_of(world)->lookouts = all;
    if (!all) return GRUE_ERROR_MEMORY;
    double reach = 0;
    const grue_expr *measured = NULL;
    for (grue_id id = 0; id < world->sections.brain_count; id++) {
        all[id] = lookout_of(&gr_minds_of(world)->brains[id]);
        if (!all[id].looks || (all[id].within && is_same_range(measured, all[id].within))) continue;
        measured = all[id].within;
        reach = gr_max(reach, widest(world, measured));
    }
    looting_of(world)->reach = reach;
    return GRUE_OK;
}

static grue_status describe(grue_schema *schema) {
    grue_status status = grue_schema_add_facts(schema, facts, GR_COUNT(facts));
    return status ? status : grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}

static const gr_column loot_columns[] = {GR_COLUMN(gr_loot, mark, GR_U64),
                                         GR_COLUMN(gr_loot, kind, GR_KEY, "mark_kinds")};
static const gr_column newest_columns[] = {{"id", 0, GR_U64}};
static const gr_table_def tables[] = {
    GR_TABLE(looting, loot, GR_LISTS, gr_loot, loot_columns),
    GR_TABLE(looting, newest_mark, GR_SINGLE, uint64_t, newest_columns),
};

const gr_module gr_loot_module = {
    .size = sizeof(looting),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .release = release,
    .begin = begin,
};
