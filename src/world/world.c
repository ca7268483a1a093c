/* A world's life: creation, population, attachments and the end. */
#include "world/world.h"

#include "grue/replay.h"
#include "space/level.h"
#include "state/workers.h"
#include "world/modules.h"
#include "world/tape.h"
#include "world/units.h"

enum { MAX_WORKERS = 256 };

typedef struct attachment {
    const void *key;
    void *data;
    void (*release)(void *data);
} attachment;

void grue_world_defaults(grue_world_def *def, size_t size) {
    grue_world_def defaults = {0};
    grue_sized_give(def, size, &defaults, sizeof defaults);
}

static bool allocate_module(grue_world *world, gr_module_id id) {
    const gr_module *module = world->modules[id];
    char *state = gr_alloc(gr_allocator(world), 1, module->size);
    world->states[id] = state;
    bool ready = state != NULL;
    for (int32_t i = 0; ready && i < module->table_count; i++) {
        gr_table *table = (gr_table *)(void *)(state + module->tables[i].offset);
        ready = gr_table_init(table, &module->tables[i], gr_allocator(world));
        gr_store_adopt(&world->store, table);
    }
    return ready;
}

grue_status gr_world_furnish(grue_world *world, const grue_pack *pack) {
    *world = (grue_world){.def = world->def,
                          .pack = pack,
                          .lane = {.world = world, .alone = true},
                          .store = {.reserve = {gr_allocator(world)}},
                          .attachments = world->attachments,
                          .tape = world->tape};
    world->def.pack = pack;
    for (int32_t i = 0; i < GR_MODULE_COUNT; i++) world->modules[i] = gr_module_at(i);
    for (int32_t i = 0; i < GR_MODULE_COUNT; i++)
        if (!allocate_module(world, i)) return GRUE_ERROR_MEMORY;
    return GRUE_OK;
}

void gr_world_swap(grue_world *world, grue_world *other) {
    grue_world was = *world;
    *world = *other;
    world->def = was.def;
    world->def.pack = other->pack;
    world->def.seed = other->def.seed;
    world->attachments = was.attachments;
    world->tape = was.tape;
    *other = was;
}

static void free_state(grue_world *world) {
    const grue_allocator *allocator = gr_allocator(world);
    grue_world *spare = world->spare;
    if (spare) gr_world_discard(world, spare);
    gr_free(allocator, spare);
    for (int32_t i = GR_MODULE_COUNT - 1; i >= 0; i--)
        if (world->states[i] && world->modules[i]->release) world->modules[i]->release(world);
    gr_table_walk walk = {0};
    for (gr_table *table; (table = gr_next_table(world, &walk));) gr_table_free(table);
    for (int32_t i = 0; i < GR_MODULE_COUNT; i++) gr_free(allocator, world->states[i]);
    gr_lane_free(&world->lane);
    gr_workers_free(world);
    gr_store_free(&world->store);
}

void gr_world_discard(grue_world *world, grue_world *other) {
    gr_world_swap(world, other);
    free_state(world);
    gr_world_swap(world, other);
}

grue_status gr_world_allocate(const grue_world_def *def, grue_world **out) {
    grue_world *world = gr_alloc(&def->allocator, 1, sizeof *world);
    if (!world) return GRUE_ERROR_MEMORY;
    world->def = *def;
    grue_status status = gr_world_furnish(world, def->pack);
    if (status) {
        grue_world_destroy(world);
    } else {
        *out = world;
    }
    return status;
}

grue_status gr_world_bind(grue_world *world) {
    grue_status status = GRUE_OK;
    world->sections = gr_sections_of(world->pack);
    for (int32_t i = 0; !status && i < GR_MODULE_COUNT; i++)
        if (world->modules[i]->bind) status = world->modules[i]->bind(world);
    world->lane.end = world->slots;
    return status;
}

static bool take_def(grue_world_def *def, const grue_world_def *given) {
    if (!grue_sized_take(def, sizeof *def, given) || !def->pack || !gr_take_units(&def->units))
        return false;
    if (!def->jobs.run) def->jobs.workers = 1;
    return def->jobs.workers >= 1 && def->jobs.workers <= MAX_WORKERS &&
           (uint32_t)def->trace <= GRUE_TRACE_DECISIONS;
}

grue_status grue_world_create(const grue_world_def *given, grue_world **out) {
    grue_world_def def = {0};
    if (out) *out = NULL;
    if (!out || !take_def(&def, given)) return GRUE_ERROR_ARGUMENT;
    grue_world *world = NULL;
    grue_status status = gr_world_allocate(&def, &world);
    if (status) return status;
    status = gr_edge_open(world);
    if (!def.space.ask) world->def.space = gr_level_space(world);
    if (!status) status = gr_world_bind(world);
    for (int32_t i = 0; !status && i < GR_MODULE_COUNT; i++)
        if (world->modules[i]->start) world->modules[i]->start(&world->lane);
    if (!status) status = gr_outcome(world);
    if (status) {
        grue_world_destroy(world);
    } else {
        *out = world;
    }
    return status;
}

void grue_world_destroy(grue_world *world) {
    if (!world || world->stepping) return;
    grue_allocator allocator = world->def.allocator;
    (void)grue_world_end_recording(world);
    for (int32_t i = 0; i < world->attachments.count; i++) {
        const attachment *attached = GR_AT(&world->attachments, attachment, i);
        if (attached->release) attached->release(attached->data);
    }
    free_state(world);
    gr_array_free(&allocator, &world->attachments);
    gr_free(&allocator, world);
}

grue_status grue_world_populate(grue_world *world) {
    GR_RECORD(world, 0);
    grue_status status = gr_check_world(world);
    if (status) return status;
    if (world->populated) return GRUE_ERROR_ARGUMENT;
    world->populated = true;
    for (int32_t i = 0; i < GR_MODULE_COUNT; i++) {
        world->lane.end = world->slots;
        if (world->modules[i]->populate) world->modules[i]->populate(&world->lane);
    }
    return gr_outcome(world);
}

grue_time grue_world_time(const grue_world *world) { return world ? world->now : 0; }
const grue_pack *grue_world_pack(const grue_world *world) { return world ? world->pack : NULL; }

static attachment *attachment_for(const grue_world *world, const void *key) {
    for (int32_t i = 0; world && i < world->attachments.count; i++)
        if (GR_AT(&world->attachments, attachment, i)->key == key)
            return GR_AT(&world->attachments, attachment, i);
    return NULL;
}

grue_status grue_world_attach(grue_world *world, const void *key, void *data,
                              void (*release)(void *data)) {
    grue_status status = gr_check_world(world);
    if (status) return status;
    attachment *attached = attachment_for(world, key);
    if (attached && attached->release && attached->data != data) attached->release(attached->data);
    if (!attached) attached = GR_PUSH(gr_allocator(world), &world->attachments, attachment);
    if (!attached) return GRUE_ERROR_MEMORY;
    *attached = (attachment){key, data, release};
    return GRUE_OK;
}

void *grue_world_attached(const grue_world *world, const void *key) {
    const attachment *attached = attachment_for(world, key);
    return attached ? attached->data : NULL;
}
