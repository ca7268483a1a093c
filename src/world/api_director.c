/* The public calls of the director. */
#include "director/regions.h"
#include "grue/director.h"
#include "world/tape.h"

static bool has_region(const grue_world *world, grue_id region) {
    return region >= 0 && region < world->sections.region_count;
}

static bool has_class(const grue_world *world, grue_id class_id) {
    return class_id >= 0 && class_id < gr_regions_of(world)->class_count;
}

static grue_status check_region(const grue_world *world, grue_id region) {
    grue_status status = gr_check_world(world);
    return status || has_region(world, region) ? status : GRUE_ERROR_NOT_FOUND;
}

/* A script's `load` or `unload` that came before this call takes effect before it. */
grue_status grue_world_rest(grue_world *world) {
    GR_RECORD(world, 0);
    grue_status status = gr_check_world(world);
    if (status) return status;
    gr_settle_areas(&world->lane);
    gr_rest_world(&world->lane);
    return gr_outcome(world);
}

grue_status grue_region_set_loaded(grue_world *world, grue_id region, bool loaded) {
    GR_RECORD(world, region, loaded);
    grue_status status = check_region(world, region);
    if (status) return status;
    gr_plan_unload(&world->lane, region, !loaded);
    gr_settle_areas(&world->lane);
    return gr_outcome(world);
}

bool grue_region_is_loaded(const grue_world *world, grue_id region) {
    if (!world || !has_region(world, region)) return false;
    const gr_region *row = gr_region_of(world, region);
    return !row || !row->unloaded;
}

grue_status grue_region_set_population(grue_world *world, grue_id region, grue_id class_id,
                                       int32_t count) {
    GR_RECORD(world, region, class_id, count);
    grue_status status = check_region(world, region);
    if (status) return status;
    if (!has_class(world, class_id)) return GRUE_ERROR_NOT_FOUND;
    if (count < 0) return GRUE_ERROR_ARGUMENT;
    if (count > GRUE_MAX_ACTORS) return GRUE_ERROR_LIMIT;
    status = gr_set_population(&world->lane, region, class_id, count);
    grue_status outcome = gr_outcome(world);
    return status ? status : outcome;
}

grue_status grue_region_set_refill(grue_world *world, grue_id region, grue_time after) {
    GR_RECORD(world, region, after);
    grue_status status = check_region(world, region);
    if (status) return status;
    if (after < 0) return GRUE_ERROR_ARGUMENT;
    gr_set_refill(&world->lane, region, after);
    return gr_outcome(world);
}

grue_status grue_region_population(const grue_world *world, grue_id region, grue_id class_id,
                                   int32_t *count, int32_t *wanted) {
    if (!world) return GRUE_ERROR_ARGUMENT;
    if (!has_region(world, region) || !has_class(world, class_id)) return GRUE_ERROR_NOT_FOUND;
    if (count) *count = gr_tally_of(world, region, class_id)->members;
    if (wanted) *wanted = gr_wanted(world, region, class_id);
    return GRUE_OK;
}

bool grue_actor_is_present(const grue_world *world, grue_actor actor) {
    uint32_t slot = world ? gr_slot(world, actor) : GR_NOBODY;
    return slot != GR_NOBODY && !(world->bodies[slot].flags & GR_ABSENT);
}
