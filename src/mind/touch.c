/* A creature with a `touch_range` gets `touched` once from each body that comes within it. */
#include "mind/modules.h"
#include "state/actors.h"
#include "state/nearby.h"

#define MOST_A_STEP 32 /* half an inbox, so that a crowd's arrival loses no event */
#define STEP_BACK 0.25 /* metres past the range, so that one on its edge touches only once */

typedef struct touch_def {
    double range;
} touch_def;

typedef struct touching {
    gr_table touchers;
    const touch_def *defs;
    grue_id event; /* GRUE_NONE if no creature feels touches */
} touching;

static touching *touching_of(const grue_world *world) { return world->states[GR_MODULE_TOUCH]; }

static bool is_near(const grue_world *world, uint32_t slot, uint32_t other, double range) {
    return other != GR_NOBODY && other != slot &&
           !(world->bodies[other].flags & (GR_DEAD | GR_ABSENT | GR_HIDDEN)) &&
           gr_distance(world->bodies[slot].position, world->bodies[other].position) <= range;
}

static void drop_leavers(const grue_world *world, uint32_t slot, double range) {
    gr_table *table = &touching_of(world)->touchers;
    int32_t count = 0;
    int32_t kept = 0;
    grue_actor *touchers = gr_list(table, slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (is_near(world, slot, gr_slot(world, touchers[i]), range + STEP_BACK))
            touchers[kept++] = touchers[i];
    if (kept < count) (void)gr_list_resize(table, slot, kept);
}

/* The one with the lowest id, or GR_NOBODY. */
static uint32_t next_newcomer(const grue_world *world, uint32_t slot, double range) {
    int32_t count = 0;
    const grue_actor *touchers = gr_list(&touching_of(world)->touchers, slot, &count);
    uint32_t first = GR_NOBODY;
    gr_nearby walk = gr_nearby_from(world, world->bodies[slot].position, range, GR_ALL_FACTIONS);
    for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;) {
        if (other > first || !is_near(world, slot, other, range)) continue;
        int32_t at = 0;
        while (at < count && touchers[at].slot != other) at++;
        if (at == count) first = other;
    }
    return first;
}

static void feel(gr_lane *lane, uint32_t slot, double range) {
    const grue_world *world = lane->world;
    touching *self = touching_of(world);
    drop_leavers(world, slot, range);
    for (int32_t i = 0; i < MOST_A_STEP; i++) {
        uint32_t other = next_newcomer(world, slot, range);
        if (other == GR_NOBODY || gr_list_count(&self->touchers, slot) == GR_MAX_LIST) return;
        grue_actor *toucher = gr_list_add(&self->touchers, slot);
        lane->failed |= !toucher;
        if (!toucher) return;
        grue_event event = gr_event(self->event);
        event.source = *toucher = gr_handle(world, other);
        event.at = world->bodies[other].position;
        gr_post(lane, slot, &event);
    }
}

static void sense(gr_lane *lane) {
    const grue_world *world = lane->world;
    const touching *self = touching_of(world);
    if (self->event == GRUE_NONE) return;
    for (uint32_t slot = lane->first; slot < lane->end && slot < world->slots; slot++) {
        const gr_body *body = &world->bodies[slot];
        if (!gr_awake(body) || body->flags & GR_DEAD) continue;
        if (self->defs[body->creature].range > 0)
            feel(lane, slot, self->defs[body->creature].range);
    }
}

static const grue_field fields[] = {
    {"touch_range", GRUE_FIELD_NUMBER, offsetof(touch_def, range),
     "It gets `touched` from each body that comes this near; 0 leaves that to the game.", NULL,
     GRUE_UNIT_DISTANCE, 0, 100},
};
static const grue_type type = {GR_TYPE("creature", touch_def, fields)};

static grue_status describe(grue_schema *schema) {
    return grue_schema_add_fields(schema, "creatures", &type);
}

static grue_status bind(grue_world *world) {
    touching *self = touching_of(world);
    self->defs = grue_pack_part(world->pack, "creatures", &type);
    bool wanted = false;
    for (grue_id id = 0; id < world->sections.creature_count; id++)
        wanted |= self->defs[id].range > 0;
    self->event = wanted ? grue_pack_find(world->pack, "events", "touched") : GRUE_NONE;
    return GRUE_OK;
}

static const gr_column columns[] = {{"who", 0, GR_ACTOR}};
static const gr_table_def tables[] = {GR_TABLE(touching, touchers, GR_LISTS, grue_actor, columns)};

const gr_module gr_touch_module = {
    .size = sizeof(touching),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .sense = sense,
};
