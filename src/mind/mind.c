/* The mind's module: its tables, and its place in a step. */
#include "mind/actions.h"

#include "content/loader.h"
#include "mind/mend.h"
#include "state/variables.h"

/* The few minds that are due lie scattered in memory, so their rows are asked for ahead. */
static void fetch(const gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    int32_t count = 0;
    const uint32_t *tree = gr_list(&gr_minds_of(world)->trees, slot, &count);
    GR_PREFETCH(tree);
    if (tree) GR_PREFETCH(tree + count - 1);
    if (world->own[slot].wake != GR_STIRRED) {
        gr_fetch_actor(lane, GR_WAKING, slot);
        return;
    }
    GR_PREFETCH(&gr_mind_of(world, slot)->brain);
    gr_prefetch_bytes(&world->bodies[slot], offsetof(gr_body, facing));
    gr_fetch_stats(world, slot);
}

static void decide(gr_lane *lane) {
    enum { AHEAD = 3 };
    const grue_world *world = lane->world;
    const gr_own *own = world->own;
    grue_time now = world->now;
    uint32_t due[GR_LANE_SLOTS];
    int32_t count = 0;
    for (uint32_t slot = lane->first, end = lane->end; slot < end; slot++) {
        due[count] = slot;
        count += own[slot].wake <= now;
    }
    for (int32_t i = 0; i < count && i < AHEAD; i++) fetch(lane, due[i]);
    for (int32_t i = 0; i < count; i++) {
        if (i + AHEAD < count) fetch(lane, due[i + AHEAD]);
        if (gr_awake(&world->bodies[due[i]])) gr_think_for(lane, due[i]);
    }
}

static void added(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    *gr_mind_of(world, slot) = (gr_mind){
        .entered = world->now, .brain = GRUE_NONE, .state = GRUE_NONE, .event = GRUE_NONE};
    /* It enters that state when it first thinks, but reads and senses as being there from the
     * start. */
    grue_id brain = world->actors[slot].brain;
    const gr_brain *def = brain == GRUE_NONE ? NULL : &gr_minds_of(world)->brains[brain];
    if (!def || !def->whole) return;
    world->actors[slot].state = gr_mind_of(world, slot)->state = def->start;
    gr_think think;
    gr_think_init(&think, lane, slot);
    gr_set_acuity(&think.context, gr_senses_in(def, gr_find_state(def, def->start)));
}

void gr_end_goals(gr_lane *lane, uint32_t slot) {
    gr_think think;
    gr_think_init(&think, lane, slot);
    gr_load_frames(&think);
    gr_drop_top(&think);
    gr_store_frames(&think);
    gr_wake(lane->world, slot);
}

/* A hook may want anything. */
static uint64_t events_of(const gr_goal *goal) {
    uint64_t events = goal->driver->interrupt ? UINT64_MAX : 0;
    for (int32_t i = 0; i < goal->interrupts.count; i++)
        events |= gr_event_bits(((const gr_interrupt *)goal->interrupts.items)[i].row.events);
    return events;
}

static void find_awaited(const grue_world *world, gr_minds *minds) {
    minds->awaited = minds->awaited_by_all = 0;
    for (grue_id id = 0; id < world->sections.brain_count; id++)
        minds->awaited |= minds->brains[id].events;
    for (grue_id id = 0; id < grue_pack_count(world->pack, "goals"); id++)
        gr_await(world, events_of(&minds->goals[id]));
    const grue_verb *verb;
    for (int32_t i = 0; (verb = gr_schema_verb(gr_pack_schema(world->pack), i)); i++)
        if (verb->interrupt) gr_await(world, UINT64_MAX);
}

static void release(grue_world *world) {
    gr_minds *minds = gr_minds_of(world);
    for (int32_t i = 0; minds->scratch && i < minds->scratch_count; i++) {
        for (gr_scratch *scratch; (scratch = minds->scratch[i]);) {
            minds->scratch[i] = scratch->next;
            gr_free(gr_allocator(world), scratch->block);
            gr_free(gr_allocator(world), scratch);
        }
    }
    gr_free(gr_allocator(world), (void *)minds->scratch);
}

static grue_status bind(grue_world *world) {
    gr_minds *minds = gr_minds_of(world);
    minds->brains = grue_pack_part(world->pack, "brains", &gr_brain_type);
    minds->goals = grue_pack_part(world->pack, "goals", &gr_goal_type);
    minds->calls = gr_all_calls(world->pack, &minds->calls_count);
    minds->stats = gr_stat_numbers(world);
    minds->site_kind = (uint16_t)grue_pack_kind(world->pack, "sites");
    minds->listener_count = minds->thinker_count = minds->closer_count = 0;
    for (int32_t i = 0; i < GR_MODULE_COUNT; i++) {
        if (world->modules[i]->on_event)
            minds->listeners[minds->listener_count++] = world->modules[i];
        if (world->modules[i]->on_think)
            minds->thinkers[minds->thinker_count++] = world->modules[i];
        if (world->modules[i]->after_think)
            minds->closers[minds->closer_count++] = world->modules[i];
    }
    release(world);
    minds->scratch_count = gr_workers(world);
    minds->scratch =
        (gr_scratch **)gr_alloc(gr_allocator(world), (size_t)gr_workers(world), sizeof(void *));
    if (!minds->scratch || !gr_pack_trees(world)) return GRUE_ERROR_MEMORY;
    find_awaited(world, minds);
    return GRUE_OK;
}

static grue_status describe(grue_schema *schema) {
    grue_status status = gr_brains_describe(schema);
    if (!status) status = gr_facts_describe(schema);
    if (!status) status = gr_verbs_describe(schema);
    if (!status) status = gr_flow_describe(schema);
    return status ? status : gr_mark_verbs_describe(schema);
}

static const gr_column mind_columns[] = {
    GR_COLUMN(gr_mind, entered, GR_U64),          GR_COLUMN(gr_mind, brain, GR_NAME, "brains"),
    GR_COLUMN(gr_mind, state, GR_NAME, "states"), GR_COLUMN(gr_mind, role, GR_U32),
    GR_COLUMN(gr_mind, event, GR_NAME, "events"), GR_COLUMN(gr_mind, event_at, GR_VEC3),
};
static const gr_column detail_columns[] = {
    GR_COLUMN(gr_event_detail, source, GR_ACTOR),
    GR_COLUMN(gr_event_detail, other, GR_ACTOR),
    GR_COLUMN(gr_event_detail, amount, GR_F64),
    GR_COLUMN(gr_event_detail, action, GR_NAME, "actions"),
    GR_COLUMN(gr_event_detail, sound, GR_NAME, "sounds"),
};
static const gr_column frame_columns[] = {
    GR_COLUMN(gr_frame, began, GR_U64),
    GR_COLUMN(gr_frame, deadline, GR_U64),
    GR_COLUMN(gr_frame, calls, GR_NAME, "calls"),
    GR_COLUMN(gr_frame, item, GR_U16),
    GR_COLUMN(gr_frame, depth, GR_U8),
    GR_COLUMN(gr_frame, flags, GR_U8),
    GR_COLUMN(gr_frame, last, GR_U8),
    GR_COLUMN(gr_frame, value_count, GR_U8),
};
static const gr_column value_columns[] = {{"value", 0, GR_VALUE}};
static const gr_column timer_columns[] = {GR_COLUMN(gr_timer, until, GR_U64),
                                          GR_COLUMN(gr_timer, site, GR_KEY, "sites")};

#define VIEW(member, row, columns, show)                                                           \
    {                                                                                              \
#member, offsetof(gr_minds, member), GR_LISTS, sizeof(row), columns, GR_COUNT(columns),    \
            .view = (show)                                                                         \
    }

static const gr_table_def tables[] = {
    GR_HOT_TABLE(gr_minds, minds, gr_mind, mind_columns, false, GR_WAKING),
    GR_TABLE(gr_minds, event_details, GR_LISTS, gr_event_detail, detail_columns),
    {"trees", offsetof(gr_minds, trees), GR_LISTS, sizeof(uint32_t)},
    VIEW(frames, gr_frame, frame_columns, gr_view_frames),
    VIEW(frame_values, grue_value, value_columns, gr_view_frame_values),
    GR_TABLE(gr_minds, timers, GR_LISTS, gr_timer, timer_columns),
};

const gr_module gr_mind_module = {
    .size = sizeof(gr_minds),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .release = release,
    .added = added,
    .removed = gr_end_goals,
    .decide = decide,
    .check = gr_check_minds,
    .mend = gr_mend_minds,
};
