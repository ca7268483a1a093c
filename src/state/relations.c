#include "state/relations.h"

typedef struct change {
    grue_id faction, other;
    uint32_t relation;
} change;

typedef struct relations {
    gr_table relation_changes, grudges;
    uint8_t *matrix; /* caches */
    uint64_t *masks;
} relations;

static relations *relations_of(const grue_world *world) {
    return world->states[GR_MODULE_RELATIONS];
}

static uint8_t *cell(const grue_world *world, grue_id faction, grue_id other) {
    return &relations_of(world)
                ->matrix[(size_t)faction * (size_t)world->sections.faction_count + (size_t)other];
}

grue_relation gr_relation(const grue_world *world, grue_id faction, grue_id other) {
    return faction < 0 || other < 0 ? GRUE_RELATION_NEUTRAL
                                    : (grue_relation)*cell(world, faction, other);
}

uint64_t gr_hostile_mask(const grue_world *world, uint32_t slot) {
    const relations *self = relations_of(world);
    if (gr_list_count(&self->grudges, slot)) return UINT64_MAX;
    grue_id faction = world->bodies[slot].faction;
    return faction < 0 ? 0 : self->masks[faction];
}

void gr_enemy_masks(const grue_world *world, uint64_t masks[64]) {
    const relations *self = relations_of(world);
    for (int32_t bit = 0; bit < 64; bit++) masks[bit] = 0;
    for (grue_id faction = 0; faction < world->sections.faction_count; faction++)
        for (int32_t bit = 0; bit < 64 && self->masks[faction] >> bit; bit++)
            if (self->masks[faction] >> bit & 1) masks[bit] |= gr_faction_bit(faction);
    for (uint32_t slot = 0;
         (slot = gr_next_list(&self->grudges, slot, world->slots)) < world->slots; slot++) {
        int32_t count = 0;
        const grue_actor *grudges = gr_list(&self->grudges, slot, &count);
        while (count-- > 0)
            if (gr_slot(world, grudges[count]) != GR_NOBODY)
                masks[world->bodies[grudges[count].slot].faction & 63] |=
                    gr_faction_bit(world->bodies[slot].faction);
    }
}

static int32_t find_grudge(const grue_world *world, uint32_t slot, grue_actor against) {
    int32_t count = 0;
    const grue_actor *grudges = gr_list(&relations_of(world)->grudges, slot, &count);
    while (--count >= 0 && !gr_same(grudges[count], against)) {
    }
    return count;
}

static bool tied(const grue_world *world, uint32_t slot, uint32_t other) {
    const gr_actor *a = &world->actors[slot];
    const gr_actor *b = &world->actors[other];
    return gr_slot(world, a->master) == other || gr_slot(world, b->master) == slot ||
           (a->master.generation && gr_same(a->master, b->master)) ||
           (a->group != GRUE_NONE && a->group == b->group);
}

bool gr_hostile(const grue_world *world, uint32_t slot, uint32_t other) {
    if (slot == other || slot == GR_NOBODY || other == GR_NOBODY) return false;
    if (((world->bodies[slot].flags | world->bodies[other].flags) & (GR_REMOTE | GR_PLAYER)) ==
        GR_REMOTE)
        return false;
    if (gr_relation(world, world->bodies[slot].faction, world->bodies[other].faction) ==
        GRUE_RELATION_HOSTILE)
        return !tied(world, slot, other);
    return find_grudge(world, slot, gr_handle(world, other)) >= 0;
}

bool gr_allied(const grue_world *world, uint32_t slot, uint32_t other) {
    if (slot == GR_NOBODY || other == GR_NOBODY) return false;
    if (slot == other) return true;
    if (find_grudge(world, slot, gr_handle(world, other)) >= 0) return false;
    return gr_relation(world, world->bodies[slot].faction, world->bodies[other].faction) ==
               GRUE_RELATION_ALLIED ||
           tied(world, slot, other);
}

static void refresh_mask(const grue_world *world, grue_id faction) {
    uint64_t mask = 0;
    for (grue_id other = 0; other < world->sections.faction_count; other++)
        if (*cell(world, faction, other) == GRUE_RELATION_HOSTILE) mask |= gr_faction_bit(other);
    relations_of(world)->masks[faction] = mask;
}

void gr_set_relation(gr_lane *lane, grue_id faction, grue_id other, grue_relation relation) {
    grue_world *world = lane->world;
    gr_table *changes = &relations_of(world)->relation_changes;
    change *row = NULL;
    for (int32_t i = 0; i < changes->rows.count && !row; i++) {
        change *old = GR_ROW(changes, change, i);
        if (old->faction == faction && old->other == other) row = old;
    }
    if (!row) row = gr_rows_add(changes);
    lane->failed |= !row;
    if (!row) return;
    *row = (change){faction, other, relation};
    *cell(world, faction, other) = (uint8_t)relation;
    refresh_mask(world, faction);
    for (uint32_t slot = 0; slot < world->slots; slot++)
        if (world->bodies[slot].flags & GR_EXISTS && world->bodies[slot].faction == faction)
            gr_wake(world, slot);
}

void gr_set_grudge(gr_lane *lane, uint32_t slot, grue_actor against, bool held) {
    gr_table *grudges = &relations_of(lane->world)->grudges;
    int32_t at = find_grudge(lane->world, slot, against);
    gr_wake(lane->world, slot);
    if (!held && !against.generation) gr_table_wipe(grudges, slot);
    if (!held && at >= 0) gr_list_remove(grudges, slot, at);
    if (!held || at >= 0 || gr_slot(lane->world, against) == GR_NOBODY) return;
    if (gr_list_count(grudges, slot) >= GR_MAX_GRUDGES) gr_list_remove(grudges, slot, 0);
    grue_actor *added = gr_list_add(grudges, slot);
    if (added) *added = against;
    lane->failed |= !added;
}

static void release(grue_world *world) {
    relations *self = relations_of(world);
    gr_free(gr_allocator(world), self->matrix);
    gr_free(gr_allocator(world), self->masks);
}

static void relate(const grue_world *world, grue_id faction, grue_list others,
                   grue_relation relation) {
    for (int32_t i = 0; i < others.count; i++)
        *cell(world, faction, ((const grue_id *)others.items)[i]) = (uint8_t)relation;
}

static grue_status bind(grue_world *world) {
    relations *self = relations_of(world);
    int32_t count = world->sections.faction_count;
    release(world);
    self->matrix = gr_alloc(gr_allocator(world), (size_t)count, (size_t)count);
    self->masks = gr_alloc(gr_allocator(world), (size_t)count, sizeof *self->masks);
    if (!self->matrix || !self->masks) return GRUE_ERROR_MEMORY;
    for (grue_id faction = 0; faction < count; faction++) {
        *cell(world, faction, faction) = GRUE_RELATION_ALLIED;
        relate(world, faction, world->sections.factions[faction].allied, GRUE_RELATION_ALLIED);
        relate(world, faction, world->sections.factions[faction].hostile, GRUE_RELATION_HOSTILE);
    }
    for (int32_t i = 0; i < self->relation_changes.rows.count; i++) {
        const change *row = GR_ROW(&self->relation_changes, change, i);
        *cell(world, row->faction, row->other) = (uint8_t)row->relation;
    }
    for (grue_id faction = 0; faction < count; faction++) refresh_mask(world, faction);
    return GRUE_OK;
}

static const gr_column change_columns[] = {
    GR_COLUMN(change, faction, GR_KEY, "factions"),
    GR_COLUMN(change, other, GR_KEY, "factions"),
    GR_COLUMN(change, relation, GR_U32),
};
static const gr_column grudge_columns[] = {{"against", 0, GR_ACTOR}};
static const gr_table_def tables[] = {
    GR_TABLE(relations, relation_changes, GR_ROWS, change, change_columns),
    GR_TABLE(relations, grudges, GR_LISTS, grue_actor, grudge_columns),
};

const gr_module gr_relations_module = {
    .size = sizeof(relations),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .bind = bind,
    .release = release,
};
