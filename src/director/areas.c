/* Unloading and loading regions. An actor is away while any region that holds its home is. */
#include "director/detail.h"
#include "director/regions.h"
#include "state/nearby.h"

enum { LONGEST_CHAIN = 16 };

/* A summoned minion goes wherever its master does. */
static uint32_t leader_of(const grue_world *world, uint32_t slot) {
    for (int32_t i = 0; i < LONGEST_CHAIN; i++) {
        uint32_t master = gr_slot(world, world->actors[slot].master);
        if (master == GR_NOBODY) break;
        bool follows = gr_life_of(world, slot)->origin == GR_SUMMONED ||
                       world->bodies[master].flags & GR_PLAYER;
        if (!follows) break;
        slot = master;
    }
    return slot;
}

static bool is_shut(const gr_regions *self, grue_id region) {
    int32_t row = region == GRUE_NONE ? 0 : self->rows[region];
    return row && GR_ROW(&self->regions, gr_region, row - 1)->unloaded;
}

bool gr_is_unloaded(const grue_world *world, uint32_t slot) {
    const gr_regions *self = gr_regions_of(world);
    if (self->unloaded_count == 0) return false;
    slot = leader_of(world, slot);
    if (world->bodies[slot].flags & GR_PLAYER) return false;
    const gr_life *life = gr_life_of(world, slot);
    if (life->origin == GR_FILLED && is_shut(self, life->region)) return true;
    grue_vec3 home = world->actors[slot].home;
    gr_box_walk walk;
    gr_regions_about(&walk, world, home);
    for (grue_id id; (id = gr_boxes_next(&walk)) != GRUE_NONE;)
        if (is_shut(self, id) && grue_area_holds(&world->sections.regions[id], home)) return true;
    return false;
}

void gr_plan_unload(gr_lane *lane, grue_id region, bool unload) {
    if (gr_complete_regions(lane)) gr_region_of(lane->world, region)->to_unload = unload;
}

/* Distance acts only as a player crosses it, so the game's own calls stand until then. */
void gr_watch_areas(gr_lane *lane) {
    const grue_world *world = lane->world;
    const gr_regions *self = gr_regions_of(world);
    for (int32_t i = 0; i < self->regions.rows.count; i++) {
        gr_region *row = GR_ROW(&self->regions, gr_region, i);
        double limit = self->defs[row->region].rules.unload_beyond;
        if (limit == 0 && !row->beyond) continue;
        double distance = gr_player_distance(world, &world->sections.regions[row->region]);
        if (limit > 0 && isinf(distance)) continue;
        bool beyond = limit > 0 && distance > (row->beyond ? limit : limit * GR_LEEWAY);
        if (beyond != row->beyond) row->to_unload = row->beyond = beyond;
    }
}

static void load_actor(gr_lane *lane, uint32_t slot, bool *indexed) {
    const grue_world *world = lane->world;
    const gr_regions *self = gr_regions_of(world);
    gr_resume_fate(lane, slot);
    uint32_t others = gr_life_of(world, slot)->away & ~(uint32_t)GR_UNLOADED;
    if (!others && !(world->bodies[slot].flags & GR_DEAD) && self->place_by_schedule) {
        if (!*indexed) gr_nearby_refresh(lane);
        *indexed = true;
        (void)self->place_by_schedule(lane, slot);
    }
    gr_set_away(lane, slot, others);
}

static bool take_up_plans(gr_regions *self) {
    bool changed = false;
    for (int32_t i = 0; i < self->regions.rows.count; i++) {
        gr_region *row = GR_ROW(&self->regions, gr_region, i);
        changed |= row->unloaded != row->to_unload;
        self->unloaded_count += row->to_unload - row->unloaded;
        row->unloaded = row->to_unload;
    }
    return changed;
}

void gr_apply_areas(gr_lane *lane) {
    const grue_world *world = lane->world;
    bool indexed = false;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        uint32_t away = gr_life_of(world, slot)->away;
        if (!(world->bodies[slot].flags & GR_EXISTS) || away & GR_ARRIVING) continue;
        bool unloaded = gr_is_unloaded(world, slot);
        if (away & GR_UNLOADED && !unloaded) load_actor(lane, slot, &indexed);
        if (unloaded) gr_set_away(lane, slot, away | GR_UNLOADED);
    }
}

void gr_settle_areas(gr_lane *lane) {
    if (take_up_plans(gr_regions_of(lane->world))) gr_apply_areas(lane);
}
