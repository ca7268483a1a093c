/* The life of a slot: taken, reset, freed. */
#include "state/audit.h"
#include "state/nearby.h"
#include "state/renames.h"
#include "state/roster.h"

#include <string.h>

gr_clock *gr_clock_of(const grue_world *world) {
    return GR_ROW(&gr_roster_of(world)->clock, gr_clock, 0);
}

static void point_at_rows(grue_world *world) {
    const gr_roster *roster = gr_roster_of(world);
    world->bodies = roster->bodies.rows.items;
    world->actors = roster->actors.rows.items;
    world->own = roster->own.rows.items;
}

int32_t gr_slot_room(const grue_world *world) { return gr_roster_of(world)->bodies.rows.capacity; }

/* A step's output has room for an intent from everyone, and for values with a few of them. */
static bool reserve_output(grue_world *world, int32_t slots) {
    gr_lane *lane = &world->lane;
    return gr_lane_fit(lane, &lane->intents, sizeof(grue_intent), slots) &&
           gr_lane_fit(lane, &lane->values, sizeof(grue_value), slots / 16 + 16);
}

bool gr_reserve_slots(grue_world *world, int64_t count) {
    int32_t slots = count < GRUE_MAX_ACTORS ? (int32_t)count : GRUE_MAX_ACTORS;
    bool reserved = gr_table_reserve(&gr_roster_of(world)->bodies, slots);
    slots = gr_slot_room(world);
    gr_table_walk walk = {0};
    for (gr_table *table; reserved && (table = gr_next_table(world, &walk));)
        reserved = gr_table_reserve(table, slots);
    point_at_rows(world);
    return reserved && reserve_output(world, slots) && gr_store_reserve(&world->store, slots);
}

/* The bodies grow last, as their count is the number of slots. */
static bool add_slot(grue_world *world) {
    gr_roster *roster = gr_roster_of(world);
    int32_t slots = (int32_t)world->slots + 1;
    bool grown = slots <= gr_slot_room(world) || gr_reserve_slots(world, slots);
    gr_table_walk walk = {0};
    for (gr_table *table; grown && (table = gr_next_table(world, &walk));)
        grown = table == &roster->bodies || gr_table_grow(table, slots);
    grown = grown && gr_table_grow(&roster->bodies, slots);
    point_at_rows(world);
    if (!grown) return false;
    world->slots++;
    roster->free_count++;
    return true;
}

/* Always the lowest, so that the choice follows from the state alone. */
static grue_status find_free_slot(grue_world *world, uint32_t *slot) {
    gr_roster *roster = gr_roster_of(world);
    if (roster->free_count == 0) {
        if (world->slots >= GRUE_MAX_ACTORS) return GRUE_ERROR_LIMIT;
        roster->lowest_free = world->slots;
        if (!add_slot(world)) return GRUE_ERROR_MEMORY;
    }
    if (!gr_roll_grow(&roster->vacant, gr_allocator(world), (uint32_t)gr_slot_room(world)))
        return GRUE_ERROR_MEMORY;
    for (;;) {
        *slot = roster->lowest_free =
            gr_roll_next(&roster->vacant, roster->lowest_free, world->slots);
        if (!(world->bodies[*slot].flags & GR_EXISTS)) return GRUE_OK;
        gr_roll_drop(&roster->vacant, *slot);
    }
}

static void wipe(grue_world *world, uint32_t slot, bool all) {
    uint32_t generation = world->bodies[slot].generation;
    gr_table_walk walk = {0};
    for (gr_table *table; (table = gr_next_table(world, &walk));)
        if (all || !table->def->kept) gr_table_wipe(table, slot);
    world->bodies[slot].generation = generation;
    gr_nearby_touch(world, slot);
}

static void begin_life(gr_lane *lane, uint32_t slot, grue_id creature, double hp) {
    grue_world *world = lane->world;
    gr_body *body = &world->bodies[slot];
    gr_actor *actor = &world->actors[slot];
    const grue_creature *def = &world->sections.creatures[creature];
    *body = (gr_body){.position = actor->home,
                      .previous = actor->home,
                      .facing = actor->home_facing,
                      .flags = GR_EXISTS | (body->flags & GR_PLAYER),
                      .hp = hp < 0 ? def->hp : hp,
                      .generation = body->generation,
                      .creature = creature,
                      .faction = body->faction,
                      .radius = (float)def->radius};
    actor->attacker = actor->target = world->own[slot].target = (grue_actor){0};
    actor->state = actor->action = GRUE_NONE;
    for (int32_t i = 0; i < GR_MODULE_COUNT; i++)
        if (world->modules[i]->added) world->modules[i]->added(lane, slot);
    grue_event spawned = gr_event(GRUE_EVENT_SPAWNED);
    spawned.at = world->bodies[slot].position;
    gr_post(lane, slot, &spawned);
    gr_nearby_touch(world, slot);
    if (hp == 0) gr_actor_die(lane, slot);
}

static void end_life(gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    for (int32_t i = GR_MODULE_COUNT - 1; i >= 0; i--)
        if (world->modules[i]->removed) world->modules[i]->removed(lane, slot);
}

grue_actor_def gr_actor_def(grue_id creature) {
    return (grue_actor_def){.size = sizeof(grue_actor_def),
                            .creature = creature,
                            .hp = -1,
                            .brain = GRUE_NONE,
                            .faction = GRUE_NONE,
                            .route = GRUE_NONE,
                            .group = GRUE_NONE,
                            .placement = GRUE_NONE};
}

static void fill_in(grue_world *world, uint32_t slot, const grue_actor_def *def) {
    const grue_creature *creature = &world->sections.creatures[def->creature];
    grue_id own_brain = def->player ? GRUE_NONE : creature->brain;
    gr_body *body = &world->bodies[slot];
    body->generation = body->generation == UINT32_MAX ? 1 : body->generation + 1;
    body->flags = GR_EXISTS | (def->player ? GR_PLAYER : 0);
    body->faction = def->faction == GRUE_NONE ? creature->faction : def->faction;
    world->actors[slot] = (gr_actor){.home = def->position,
                                     .home_facing = (float)grue_wrap_angle(def->facing),
                                     .master = def->master,
                                     .brain = def->brain == GRUE_NONE ? own_brain : def->brain,
                                     .placement = def->placement,
                                     .group = def->group,
                                     .route = def->route};
}

static void free_slot(grue_world *world, uint32_t slot) {
    gr_roster *roster = gr_roster_of(world);
    gr_leave(world, slot);
    gr_drop_actor_name(world, slot);
    wipe(world, slot, true);
    roster->free_count++;
    gr_roll_add(&roster->vacant, slot);
    if (slot < roster->lowest_free) roster->lowest_free = slot;
}

grue_status gr_actor_create(gr_lane *lane, const grue_actor_def *def, uint64_t stream,
                            uint32_t *slot) {
    grue_world *world = lane->world;
    char name[GR_NAME_BYTES] = "";
    if (def->name) {
        size_t length = strlen(def->name);
        if (length > GRUE_MAX_NAME) return GRUE_ERROR_LIMIT;
        if (length == 0 || gr_actor_named(world, def->name) != GR_NOBODY)
            return GRUE_ERROR_ARGUMENT;
        memcpy(name, def->name, length + 1);
    }
    grue_status status = find_free_slot(world, slot);
    if (status) return status;
    if (!def->name && !gr_make_name(world, def->creature, name)) return GRUE_ERROR_MEMORY;
    if (!gr_give_actor_name(world, *slot, name)) return GRUE_ERROR_MEMORY;
    gr_roster_of(world)->free_count--;
    fill_in(world, *slot, def);
    if (!gr_join(world, *slot)) {
        free_slot(world, *slot);
        return GRUE_ERROR_MEMORY;
    }
    uint64_t seed = gr_clock_of(world)->seed;
    world->own[*slot].random =
        stream ? (grue_random){grue_hash_word(seed, stream), 0} : grue_random_stream(seed, name);
    begin_life(lane, *slot, def->creature, def->hp);
    return GRUE_OK;
}

void gr_actor_destroy(gr_lane *lane, uint32_t slot) {
    grue_actor actor = gr_handle(lane->world, slot);
    end_life(lane, slot);
    if (gr_slot(lane->world, actor) == slot) free_slot(lane->world, slot);
}

/* A brain or faction that came from the old creature follows the new one. */
static void change_creature(grue_world *world, uint32_t slot, grue_id creature) {
    const grue_creature *old = gr_creature_of(world, slot);
    const grue_creature *next = &world->sections.creatures[creature];
    if (old == next) return;
    if (!(world->bodies[slot].flags & GR_PLAYER)) world->actors[slot].brain = next->brain;
    if (world->bodies[slot].faction == old->faction) world->bodies[slot].faction = next->faction;
}

void gr_actor_reset(gr_lane *lane, uint32_t slot, grue_id creature) {
    grue_world *world = lane->world;
    bool nested = world->resetting;
    world->resetting = true;
    end_life(lane, slot);
    wipe(world, slot, false);
    change_creature(world, slot, creature);
    begin_life(lane, slot, creature, -1);
    world->resetting = nested;
}

void gr_announce_spawn(gr_lane *lane, uint32_t slot, grue_id region) {
    const gr_body *body = &lane->world->bodies[slot];
    grue_intent *intent = gr_intend(lane, GRUE_INTENT_SPAWN, slot);
    if (intent) {
        intent->name = body->creature;
        intent->point = body->position;
        intent->angle = body->facing;
        intent->amount = body->hp;
        intent->other = lane->world->actors[slot].master;
        intent->detail = region;
    }
    grue_trace *trace = gr_trace(lane, GRUE_TRACE_EVENTS, slot, "spawn", NULL);
    gr_trace_name(lane, trace, "creature", "creatures", body->creature);
    gr_trace_number(trace, "x", body->position.x);
    gr_trace_number(trace, "y", body->position.y);
    gr_trace_name(lane, trace, "region", "regions", region);
    if (body->flags & GR_DEAD) gr_trace_value(trace, "dead", gr_bool(true));
}

void gr_announce_despawn(gr_lane *lane, uint32_t slot) {
    (void)gr_intend(lane, GRUE_INTENT_DESPAWN, slot);
    (void)gr_trace(lane, GRUE_TRACE_EVENTS, slot, "despawn", NULL);
}

/* ---- The module ---- */

static grue_status bind(grue_world *world) {
    gr_roster *roster = gr_roster_of(world);
    point_at_rows(world);
    world->slots = (uint32_t)roster->bodies.rows.count;
    world->now = gr_clock_of(world)->now;
    roster->free_count = roster->lowest_free = 0;
    roster->vacant.words.count = 0;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        gr_body *body = &world->bodies[slot];
        if (body->flags & GR_EXISTS) {
            body->radius = (float)gr_creature_of(world, slot)->radius;
        } else {
            roster->free_count++;
        }
    }
    bool indexed = (world->slots == 0 || gr_reserve_slots(world, world->slots)) &&
                   gr_table_grow(&roster->minions, (int32_t)world->slots) &&
                   gr_index_names(world) && gr_index_ties(world);
    return indexed ? GRUE_OK : GRUE_ERROR_MEMORY;
}

static void release(grue_world *world) {
    gr_free(gr_allocator(world), gr_roster_of(world)->by_name);
    gr_array_free(gr_allocator(world), &gr_roster_of(world)->vacant.words);
    gr_free_ties(world);
}

static void start(gr_lane *lane) {
    uint64_t seed = lane->world->def.seed;
    *gr_clock_of(lane->world) = (gr_clock){.seed = seed, .random = grue_random_stream(seed, "")};
}

static void place(gr_lane *lane, grue_id id) {
    const gr_placement *placement = &lane->world->sections.placements[id];
    grue_actor_def def = {.creature = placement->creature,
                          .name = grue_pack_name(lane->world->pack, "actors", id),
                          .position = placement->at,
                          .facing = (float)placement->facing,
                          .hp = placement->hp.type ? placement->hp.number : -1,
                          .player = placement->player,
                          .brain = placement->brain,
                          .faction = placement->faction,
                          .route = placement->route,
                          .group = placement->group,
                          .placement = id};
    uint32_t slot = 0;
    def.position = gr_on_the_floor(lane->world->pack, def.position);
    if (gr_actor_create(lane, &def, 0, &slot) == GRUE_ERROR_MEMORY) lane->failed = true;
}

/* Masters are tied once everyone exists, as an actor may name one that comes after it. */
static void populate(gr_lane *lane) {
    grue_world *world = lane->world;
    for (grue_id id = 0; id < world->sections.placement_count; id++) place(lane, id);
    for (grue_id id = 0; id < world->sections.placement_count; id++) {
        uint32_t slot = gr_actor_named(world, grue_pack_name(world->pack, "actors", id));
        if (slot == GR_NOBODY || world->actors[slot].placement != id) continue;
        const char *master =
            grue_pack_name(world->pack, "actors", world->sections.placements[id].master);
        if (master) gr_set_master(lane, slot, gr_handle(world, gr_actor_named(world, master)));
        gr_announce_spawn(lane, slot, GRUE_NONE);
    }
}

static const gr_column clock_columns[] = {
    GR_COLUMN(gr_clock, now, GR_U64),        GR_COLUMN(gr_clock, seed, GR_U64),
    GR_COLUMN(gr_clock, random.key, GR_U64), GR_COLUMN(gr_clock, random.counter, GR_U64),
    GR_COLUMN(gr_clock, serial, GR_U64),
};
static const gr_column body_columns[] = {
    GR_COLUMN(gr_body, generation, GR_U32),
    GR_COLUMN(gr_body, flags, GR_U32),
    GR_COLUMN(gr_body, position, GR_VEC3),
    GR_COLUMN(gr_body, facing, GR_F32),
    GR_COLUMN(gr_body, velocity, GR_VEC3),
    GR_COLUMN(gr_body, crouch, GR_F32),
    GR_COLUMN(gr_body, previous, GR_VEC3),
    GR_COLUMN(gr_body, hp, GR_F64),
    GR_COLUMN(gr_body, creature, GR_KEY, "creatures"),
    GR_COLUMN(gr_body, faction, GR_NAME, "factions"),
};
static const gr_column actor_columns[] = {
    GR_COLUMN(gr_actor, home, GR_VEC3),
    GR_COLUMN(gr_actor, home_facing, GR_F32),
    GR_COLUMN(gr_actor, master, GR_ACTOR),
    GR_COLUMN(gr_actor, attacker, GR_ACTOR),
    GR_COLUMN(gr_actor, target, GR_ACTOR),
    GR_COLUMN(gr_actor, state, GR_NAME, "states"),
    GR_COLUMN(gr_actor, action, GR_NAME, "actions"),
    GR_COLUMN(gr_actor, brain, GR_NAME, "brains"),
    GR_COLUMN(gr_actor, placement, GR_NAME, "actors"),
    GR_COLUMN(gr_actor, group, GR_NAME, "groups"),
    GR_COLUMN(gr_actor, route, GR_NAME, "routes"),
};
static const gr_column own_columns[] = {
    GR_COLUMN(gr_own, wake, GR_U64),
    GR_COLUMN(gr_own, random.key, GR_U64),
    GR_COLUMN(gr_own, random.counter, GR_U64),
    GR_COLUMN(gr_own, target, GR_ACTOR),
};
static const gr_column name_columns[] = {
    GR_COLUMN(gr_name_piece, text, GR_U8, NULL, sizeof(gr_name_piece))};
static const gr_column tally_columns[] = {
    GR_COLUMN(gr_tally, creature, GR_KEY, "creatures"),
    GR_COLUMN(gr_tally, count, GR_U32),
};
static const gr_column letter_columns[] = {GR_EVENT_COLUMNS(gr_letter, event)};
static const gr_column effect_columns[] = {{"effect", 0, GR_KEY, "effects"}};

static const gr_table_def tables[] = {
    GR_TABLE(gr_roster, clock, GR_SINGLE, gr_clock, clock_columns),
    GR_HOT_TABLE(gr_roster, bodies, gr_body, body_columns, true,
                 GR_REVIEWING | GR_THINKING | GR_WAKING | GR_COMMITTING),
    GR_HOT_TABLE(gr_roster, actors, gr_actor, actor_columns, true, GR_WAKING | GR_COMMITTING),
    GR_HOT_TABLE(gr_roster, own, gr_own, own_columns, true,
                 GR_REVIEWING | GR_THINKING | GR_COMMITTING),
    {"names", offsetof(gr_roster, names), GR_LISTS, sizeof(gr_name_piece), name_columns,
     GR_COUNT(name_columns), .kept = true, .pinned = true},
    GR_TABLE(gr_roster, tallies, GR_ROWS, gr_tally, tally_columns),
    GR_TABLE(gr_roster, inbox, GR_LISTS, gr_letter, letter_columns),
    GR_TABLE(gr_roster, effects, GR_LISTS, grue_id, effect_columns),
    {"minions", offsetof(gr_roster, minions), GR_LISTS, sizeof(uint32_t), .kept = true},
};

const gr_module gr_actors_module = {
    .size = sizeof(gr_roster),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .bind = bind,
    .release = release,
    .start = start,
    .populate = populate,
    .describe = gr_renames_describe,
    .check = gr_check_actors,
    .mend = gr_mend_actors,
};
