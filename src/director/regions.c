/* The regions' module: its rows, and who counts toward each population. */
#include "director/regions.h"

gr_region *gr_region_of(const grue_world *world, grue_id region) {
    const gr_regions *self = gr_regions_of(world);
    return self->rows[region] ? GR_ROW(&self->regions, gr_region, self->rows[region] - 1) : NULL;
}

static bool add_quotas(const grue_world *world, grue_id region, const gr_spawn_point *point) {
    gr_table *quotas = &gr_regions_of(world)->quotas;
    for (int32_t i = 0; i < point->creatures.count; i++) {
        grue_id class_id = gr_lives_of(world)->creatures[point->creatures.key_ids[i]].class_id;
        if (class_id == GRUE_NONE || gr_tally_of(world, region, class_id)->quota) continue;
        gr_quota *quota = gr_rows_add(quotas);
        if (!quota) return false;
        *quota = (gr_quota){.region = region, .class_id = class_id, .wanted = -1, .eager = true};
        gr_tally_of(world, region, class_id)->quota = quotas->rows.count;
    }
    return true;
}

static bool add_rows(const grue_world *world, grue_id id) {
    gr_regions *self = gr_regions_of(world);
    if (!self->rows[id]) {
        gr_region *row = gr_rows_add(&self->regions);
        if (!row) return false;
        *row = (gr_region){.refill_after = -1, .region = id};
        self->rows[id] = self->regions.rows.count;
    }
    const grue_list *points = &self->defs[id].points;
    for (int32_t i = 0; i < points->count; i++)
        if (!add_quotas(world, id, (const gr_spawn_point *)points->items + i)) return false;
    return true;
}

bool gr_complete_regions(gr_lane *lane) {
    gr_regions *self = gr_regions_of(lane->world);
    for (grue_id id = 0; !self->complete && id < lane->world->sections.region_count; id++) {
        if (add_rows(lane->world, id)) continue;
        lane->failed = true;
        return false;
    }
    self->complete = true;
    return true;
}

/* ---- Members ---- */

/* By what it first was, so that a morph is no loss. */
static grue_id class_of(const grue_world *world, uint32_t slot) {
    const gr_life *life = gr_life_of(world, slot);
    bool known = life->born && life->creature != GRUE_NONE;
    return gr_lives_of(world)
        ->creatures[known ? life->creature : world->bodies[slot].creature]
        .class_id;
}

/* Where regions overlap, one that supplies its class comes first, and then the smallest. */
grue_id gr_region_for(const grue_world *world, uint32_t slot) {
    grue_id class_id = class_of(world, slot), best = GRUE_NONE;
    if (class_id == GRUE_NONE || world->bodies[slot].flags & GR_PLAYER) return GRUE_NONE;
    bool best_supplies = false;
    float best_size = INFINITY;
    gr_box_walk walk;
    gr_regions_about(&walk, world, world->actors[slot].home);
    for (grue_id id; (id = gr_boxes_next(&walk)) != GRUE_NONE;) {
        const grue_area *area = &world->sections.regions[id];
        if (!grue_area_holds(area, world->actors[slot].home)) continue;
        bool supplies = gr_supplier_count(&gr_regions_of(world)->defs[id],
                                          gr_lives_of(world)->creatures, class_id) > 0;
        float size = (area->to.x - area->from.x) * (area->to.y - area->from.y);
        if (supplies == best_supplies ? size >= best_size : best_supplies) continue;
        best = id;
        best_supplies = supplies;
        best_size = size;
    }
    return best;
}

static void uncount(const grue_world *world, uint32_t slot) {
    gr_life *life = gr_life_of(world, slot);
    if (life->counted) gr_regions_of(world)->tallies[life->counted - 1].members--;
    life->counted = 0;
}

/* One that is going to respawn keeps its place, or its return would double it. */
void gr_recount(const grue_world *world, uint32_t slot) {
    gr_life *life = gr_life_of(world, slot);
    uncount(world, slot);
    grue_id class_id = class_of(world, slot);
    if (life->region == GRUE_NONE || class_id == GRUE_NONE) return;
    bool lost = world->bodies[slot].flags & GR_DEAD || life->away & GR_LEFT;
    if (lost && !gr_will_respawn(world, slot)) return;
    gr_class_tally *tally = gr_tally_of(world, life->region, class_id);
    tally->members++;
    life->counted = (int32_t)(tally - gr_regions_of(world)->tallies) + 1;
}

void gr_join_region(grue_world *world, uint32_t slot, grue_id region) {
    gr_life_of(world, slot)->region = region;
    gr_recount(world, slot);
}

int32_t gr_wanted(const grue_world *world, grue_id region, grue_id class_id) {
    const gr_regions *self = gr_regions_of(world);
    const gr_lives *lives = gr_lives_of(world);
    int32_t row = gr_tally_of(world, region, class_id)->quota;
    int32_t count = row ? GR_ROW(&self->quotas, gr_quota, row - 1)->wanted : -1;
    if (count < 0) count = gr_listed_count(&self->defs[region].rules.population, class_id);
    if (count < 0) count = gr_listed_count(&lives->director->rules.population, class_id);
    return count > 0 && gr_supplier_count(&self->defs[region], lives->creatures, class_id) ? count
                                                                                           : 0;
}

bool gr_is_surplus(const grue_world *world, uint32_t slot) {
    const gr_life *life = gr_life_of(world, slot);
    if (life->origin != GR_FILLED || !life->counted) return false;
    return gr_regions_of(world)->tallies[life->counted - 1].members >
           gr_wanted(world, life->region, class_of(world, slot));
}

/* ---- The module ---- */

static void start(gr_lane *lane) { (void)gr_complete_regions(lane); }
static void added(gr_lane *lane, uint32_t slot) { gr_recount(lane->world, slot); }
static void removed(gr_lane *lane, uint32_t slot) { uncount(lane->world, slot); }

static void settle(gr_lane *lane) {
    if (!gr_complete_regions(lane)) return;
    gr_watch_areas(lane);
    gr_settle_areas(lane);
    gr_refill(lane);
}

static void release(grue_world *world) {
    gr_regions *self = gr_regions_of(world);
    gr_free(gr_allocator(world), self->rows);
    gr_free(gr_allocator(world), self->tallies);
    gr_boxes_free(&self->areas, gr_allocator(world));
}

static bool index_areas(const grue_world *world) {
    gr_boxes *areas = &gr_regions_of(world)->areas;
    if (!gr_boxes_reserve(areas, gr_allocator(world), world->sections.region_count)) return false;
    for (grue_id id = 0; id < world->sections.region_count; id++)
        gr_boxes_add(areas, gr_box_of(&world->sections.regions[id]));
    gr_boxes_sort(areas);
    return true;
}

static void index_rows(const grue_world *world) {
    gr_regions *self = gr_regions_of(world);
    self->unloaded_count = 0;
    for (int32_t i = 0; i < self->regions.rows.count; i++) {
        const gr_region *row = GR_ROW(&self->regions, gr_region, i);
        self->rows[row->region] = i + 1;
        self->unloaded_count += row->unloaded;
    }
    for (int32_t i = 0; i < self->quotas.rows.count; i++) {
        gr_quota *quota = GR_ROW(&self->quotas, gr_quota, i);
        gr_tally_of(world, quota->region, quota->class_id)->quota = i + 1;
    }
    for (int32_t i = 0; i < self->openings.rows.count; i++) {
        const gr_opening *opening = GR_ROW(&self->openings, gr_opening, i);
        gr_tally_of(world, opening->region, opening->class_id)->openings++;
    }
}

static grue_status bind(grue_world *world) {
    gr_regions *self = gr_regions_of(world);
    size_t regions = (size_t)world->sections.region_count;
    release(world);
    self->defs = grue_pack_part(world->pack, "regions", &gr_region_type);
    self->class_count = grue_pack_count(world->pack, "classes");
    self->complete = false;
    self->rows = gr_alloc(gr_allocator(world), regions + 1, sizeof *self->rows);
    self->tallies = gr_alloc(gr_allocator(world), regions * (size_t)self->class_count + 1,
                             sizeof *self->tallies);
    if (!self->rows || !self->tallies || !index_areas(world)) return GRUE_ERROR_MEMORY;
    index_rows(world);
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        gr_life_of(world, slot)->counted = 0;
        if (world->bodies[slot].flags & GR_EXISTS) gr_recount(world, slot);
    }
    return GRUE_OK;
}

static grue_status describe(grue_schema *schema) {
    grue_status status = gr_region_fields_describe(schema);
    return status ? status : gr_region_verbs_describe(schema);
}

static const gr_column region_columns[] = {
    GR_COLUMN(gr_region, refill_after, GR_U64), GR_COLUMN(gr_region, region, GR_KEY, "regions"),
    GR_COLUMN(gr_region, woken, GR_U8),         GR_COLUMN(gr_region, unloaded, GR_U8),
    GR_COLUMN(gr_region, to_unload, GR_U8),     GR_COLUMN(gr_region, beyond, GR_U8),
};
static const gr_column quota_columns[] = {
    GR_COLUMN(gr_quota, retry, GR_U64),
    GR_COLUMN(gr_quota, region, GR_KEY, "regions"),
    GR_COLUMN(gr_quota, class_id, GR_KEY, "classes"),
    GR_COLUMN(gr_quota, wanted, GR_U32),
    GR_COLUMN(gr_quota, placed, GR_U32),
    GR_COLUMN(gr_quota, attempts, GR_U32),
    GR_COLUMN(gr_quota, spot, GR_VEC3),
    GR_COLUMN(gr_quota, watcher, GR_U32),
    GR_COLUMN(gr_quota, phase, GR_U8),
    GR_COLUMN(gr_quota, eager, GR_U8),
};
static const gr_column opening_columns[] = {
    GR_COLUMN(gr_opening, due, GR_U64),
    GR_COLUMN(gr_opening, region, GR_KEY, "regions"),
    GR_COLUMN(gr_opening, class_id, GR_KEY, "classes"),
};
static const gr_table_def tables[] = {
    GR_TABLE(gr_regions, regions, GR_ROWS, gr_region, region_columns),
    GR_TABLE(gr_regions, quotas, GR_ROWS, gr_quota, quota_columns),
    GR_TABLE(gr_regions, openings, GR_ROWS, gr_opening, opening_columns),
};

const gr_module gr_regions_module = {
    .size = sizeof(gr_regions),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .release = release,
    .check = gr_check_regions,
    .mend = gr_mend_regions,
    .start = start,
    .added = added,
    .removed = removed,
    .settle = settle,
};
