/* One actor, saved alone and put into another world. Its record is a save with one slot, which is
 * read and checked in a world of its own before the real one is touched. */
#include "state/actors.h"
#include "world/save.h"
#include "world/tape.h"
#include "world/units.h"
#include "world/world.h"

#include <string.h>

/* Tables that hold nothing about other actors, places or goals, and so are copied as they are. */
static const char *const luggage[] = {"values",      "effects", "spendings",      "timers",
                                      "recent_uses", "choices", "behaviours_off", "skill_delays"};

static bool travels(const gr_table_def *table) {
    static const char *const papers[] = {"clock", "bodies", "actors", "own", "names"};
    for (int32_t i = 0; i < GR_COUNT(papers); i++)
        if (strcmp(table->name, papers[i]) == 0) return true;
    for (int32_t i = 0; i < GR_COUNT(luggage); i++)
        if (strcmp(table->name, luggage[i]) == 0) return true;
    return false;
}

grue_status grue_actor_save(const grue_world *world, grue_actor actor, const void *chunk,
                            size_t chunk_size, grue_buffer *save) {
    grue_status status = gr_check_actor(world, actor);
    gr_save_def def = {chunk, chunk_size, actor.slot, travels};
    return status ? status : gr_write_save(world, &def, save);
}

/* Times keep their distance from the present, and handles mean nothing in another world. */
static void adapt(const gr_column *column, void *cell, grue_time shift) {
    grue_value *value = cell;
    grue_time *time = cell;
    if (column->type == GR_VALUE &&
        (value->type == GRUE_VALUE_ACTOR || value->type == GRUE_VALUE_MARK))
        *value = (grue_value){0};
    if (column->nature != GR_TIME_CELL || *time == GRUE_NEVER) return;
    *time = shift > 0 ? gr_later(*time, shift) : *time + shift;
    if (*time < 0) *time = -1; /* before this world began */
}

static bool unpack(grue_world *world, uint32_t slot, const grue_world *from, const char *name) {
    gr_table *table = gr_table_named(world, name);
    int32_t count = 0;
    const void *theirs = gr_list(gr_table_named(from, name), 0, &count);
    if (!gr_list_assign(table, slot, theirs, count)) return false;
    char *rows = gr_list(table, slot, &count);
    for (int32_t i = 0; i < count; i++)
        for (int32_t c = 0; c < table->def->column_count; c++)
            adapt(&table->def->columns[c],
                  rows + (size_t)i * table->row_size + table->def->columns[c].offset,
                  world->now - from->now);
    return true;
}

static grue_actor_def papers_of(const grue_world *from, grue_actor_def def) {
    const gr_body *body = &from->bodies[0];
    def.creature = body->creature;
    def.hp = body->flags & GR_DEAD ? 0 : body->hp;
    def.player = body->flags & GR_PLAYER;
    def.brain = from->actors[0].brain;
    def.faction = body->faction;
    def.placement = from->actors[0].placement;
    return def;
}

static grue_status arrive(gr_audit *audit, const grue_world *from, grue_actor_def def,
                          grue_actor *actor) {
    grue_world *world = audit->world;
    const char *name = gr_actor_name(from, 0);
    bool renamed =
        !def.name && (gr_actor_named(world, name) != GR_NOBODY || strlen(name) > GRUE_MAX_NAME);
    if (!def.name && !renamed) def.name = name;
    grue_status status = grue_actor_create(world, &def, actor);
    if (status) return status;
    uint32_t slot = actor->slot;
    world->own[slot].random = from->own[0].random;
    for (int32_t i = 0; i < GR_COUNT(luggage); i++)
        world->lane.failed |= !unpack(world, slot, from, luggage[i]);
    gr_mend_values(audit, slot);
    gr_feel_effects(&world->lane, slot);
    if (renamed) gr_note(audit, slot, "renamed", "the name '%s' was taken", name);
    status = gr_outcome(world);
    if (!status && !audit->status) return GRUE_OK;
    (void)grue_actor_destroy(world, *actor);
    *actor = (grue_actor){0};
    return status;
}

static grue_status load_actor(gr_audit *audit, grue_world *from, const void *save, size_t size,
                              const grue_actor_def *where, grue_actor *actor) {
    grue_world *world = audit->world;
    gr_reading reading = {audit, .one_actor = true};
    audit->world = from;
    bool fine = gr_read_save(&reading, save, size);
    if (fine && (from->slots != 1 || gr_next_slot(from, GR_NOBODY) != 0))
        fine = gr_fault(audit, GR_NOBODY, "it does not hold exactly one actor");
    gr_reading_free(&reading);
    audit->world = world;
    return fine ? arrive(audit, from, papers_of(from, *where), actor) : audit->status;
}

grue_status grue_actor_load(grue_world *world, const void *save, size_t save_size,
                            const grue_actor_def *where, grue_actor *actor, grue_notes **notes) {
    if (notes) *notes = NULL;
    if (actor) *actor = (grue_actor){0};
    grue_status status = gr_check_world(world);
    if (status) return status;
    grue_actor_def def = gr_actor_def(GRUE_NONE);
    if (!actor || (!save && save_size) || !grue_sized_take(&def, sizeof def, where))
        return GRUE_ERROR_ARGUMENT;
    /* The save supplies these, and nonsense in them would keep the call from being replayed. */
    def.creature = def.brain = def.faction = def.placement = GRUE_NONE;
    def.hp = 0;
    def.player = false;
    GR_RECORD(world, save, save_size, GR_IN(gr_actor_def_in, world, &def, &(grue_actor_def){0}));
    grue_world *from = NULL;
    status = gr_world_allocate(&world->def, &from);
    gr_audit audit = gr_audit_begin(world, notes);
    struct gr_tape *tape = world->tape;
    world->tape = NULL; /* the calls that this one is made of are not recorded again */
    if (!status) status = load_actor(&audit, from, save, save_size, &def, actor);
    world->tape = tape;
    grue_world_destroy(from);
    return gr_audit_end(&audit, status, notes);
}
