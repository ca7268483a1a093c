#include "state/world.h"

gr_table *gr_next_table(const grue_world *world, gr_table_walk *walk) {
    for (; walk->module < GR_MODULE_COUNT; walk->module++, walk->table = 0) {
        const gr_module *module = world->modules[walk->module];
        char *state = world->states[walk->module];
        if (state && walk->table < module->table_count)
            return (gr_table *)(void *)(state + module->tables[walk->table++].offset);
    }
    return NULL;
}

grue_status gr_check_actor(const grue_world *world, grue_actor actor) {
    grue_status status = gr_check_world(world);
    if (status) return status;
    return gr_slot(world, actor) == GR_NOBODY ? GRUE_ERROR_STALE : GRUE_OK;
}

grue_status gr_outcome(grue_world *world) {
    bool failed = world->lane.failed;
    world->lane.failed = false;
    return failed ? GRUE_ERROR_MEMORY : GRUE_OK;
}
