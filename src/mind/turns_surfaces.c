/* Surfaces: what the legend lays on each cell, the changes since, and connected patches. */
#include "mind/actions.h"
#include "mind/turns.h"
#include "space/ask.h"
#include "space/grid.h"

#include <string.h>

enum { MARKS = 4 * GRUE_MAX_PATCH };

static const grue_field surface_fields[] = {
    {"reacts_to", GRUE_FIELD_NAME, offsetof(gr_surface_def, reacts_to),
     "An action with one of these tags, aimed at it, sets off the whole connected patch.",
     .flags = GRUE_LIST, .of = "tags"},
};
static const grue_type surface_type = {GR_TYPE("surface", gr_surface_def, surface_fields)};

static const grue_field terrain_fields[] = {
    {"surface", GRUE_FIELD_NAME, 0, "What covers it at the start.", .of = "surfaces"},
};
static const grue_type terrain_type = {GR_TYPE("terrain", grue_id, terrain_fields)};

grue_status gr_surfaces_describe(grue_schema *schema) {
    static const grue_kind surfaces = {"surfaces", "surface",
                                       "What can cover the floor, such as oil, water or fire.",
                                       GRUE_KIND_SECTION | GRUE_KIND_EXTENDS};
    grue_status status = grue_schema_add_kind(schema, &surfaces);
    if (!status) status = grue_schema_add_fields(schema, "surfaces", &surface_type);
    return status ? status : grue_schema_add_fields(schema, "level.legend", &terrain_type);
}

void gr_surfaces_bind(grue_world *world) {
    gr_turns *turns = gr_turns_of(world);
    turns->surface_defs = grue_pack_part(world->pack, "surfaces", &surface_type);
    turns->terrain_surfaces = grue_pack_part(world->pack, "level.legend", &terrain_type);
    turns->surface_count = grue_pack_count(world->pack, "surfaces");
}

bool gr_surface_reacts(const grue_world *world, grue_id surface, grue_id action) {
    const grue_list *tags = &gr_turns_of(world)->surface_defs[surface].reacts_to;
    for (int32_t i = 0; i < tags->count; i++)
        if (gr_action_tagged(world, action, ((const grue_id *)tags->items)[i])) return true;
    return false;
}

/* ---- Cells ---- */

static bool cell_at(const grue_level *level, grue_vec3 at, int32_t *x, int32_t *y) {
    double column = floor(at.x / level->cell);
    double row = floor(at.y / level->cell);
    if (!(column >= 0 && column < level->width && row >= 0 && row < level->height)) return false;
    *x = (int32_t)column;
    *y = (int32_t)row;
    return true;
}

static grue_id terrain_of(const grue_world *world, int32_t x, int32_t y) {
    const grue_level *level = grue_pack_level(world->pack);
    const grue_grid *grid = gr_grid(world);
    return (grid ? grid->cells : level->cells)[(size_t)y * (size_t)level->width + (size_t)x];
}

/* Where the cell's change is, or would go. */
static bool find_change(const gr_table *table, int32_t x, int32_t y, int32_t *index) {
    const gr_surface_change *rows = table->rows.items;
    int32_t low = 0;
    for (int32_t high = table->rows.count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (rows[middle].y < y || (rows[middle].y == y && rows[middle].x < x))
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < table->rows.count && rows[low].x == x && rows[low].y == y;
}

static grue_id surface_of(const grue_world *world, int32_t x, int32_t y) {
    const gr_turns *turns = gr_turns_of(world);
    int32_t index;
    return find_change(&turns->surfaces, x, y, &index)
               ? GR_ROW(&turns->surfaces, gr_surface_change, index)->surface
               : turns->terrain_surfaces[terrain_of(world, x, y)];
}

grue_id gr_surface_at(const grue_world *world, grue_vec3 at) {
    int32_t x, y;
    return gr_turns_of(world)->surface_count && cell_at(grue_pack_level(world->pack), at, &x, &y)
               ? surface_of(world, x, y)
               : GRUE_NONE;
}

grue_status gr_set_surface(grue_world *world, grue_vec3 at, grue_id surface) {
    gr_turns *turns = gr_turns_of(world);
    gr_table *table = &turns->surfaces;
    int32_t x, y, index;
    if (!cell_at(grue_pack_level(world->pack), at, &x, &y)) return GRUE_ERROR_ARGUMENT;
    bool found = find_change(table, x, y, &index);
    if (surface == turns->terrain_surfaces[terrain_of(world, x, y)]) {
        if (found) gr_rows_remove(table, index);
        return GRUE_OK;
    }
    if (!found && !gr_rows_add(table)) return GRUE_ERROR_MEMORY;
    gr_surface_change *row = GR_ROW(table, gr_surface_change, index);
    if (!found) memmove(row + 1, row, (size_t)(table->rows.count - 1 - index) * sizeof *row);
    *row = (gr_surface_change){x, y, surface};
    return GRUE_OK;
}

/* ---- Patches ---- */

/* False if the cell was marked already. */
static bool mark(uint32_t *marks, int32_t x, int32_t y) {
    uint32_t key = ((uint32_t)y << 16 | (uint32_t)x) + 1;
    uint32_t at = (key * 2654435761U >> 16) % MARKS;
    while (marks[at] && marks[at] != key) at = (at + 1) % MARKS;
    bool fresh = marks[at] == 0;
    marks[at] = key;
    return fresh;
}

static bool add_cell(const grue_world *world, gr_array *cells, int32_t x, int32_t y) {
    const grue_level *level = grue_pack_level(world->pack);
    grue_vec3 *centre = GR_PUSH(gr_allocator(world), cells, grue_vec3);
    if (centre)
        *centre = (grue_vec3){(float)((x + 0.5) * level->cell), (float)((y + 0.5) * level->cell),
                              (float)level->terrains[terrain_of(world, x, y)].height};
    return centre != NULL;
}

bool gr_find_patch(const grue_world *world, grue_vec3 at, gr_array *cells, gr_array *marks) {
    static const int8_t ways[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const grue_level *level = grue_pack_level(world->pack);
    grue_id surface = gr_surface_at(world, at);
    int32_t first = cells->count;
    int32_t x, y;
    if (surface == GRUE_NONE || !cell_at(level, at, &x, &y)) return true;
    marks->count = 0;
    if (!gr_array_add(gr_allocator(world), marks, sizeof(uint32_t), MARKS)) return false;
    (void)mark(marks->items, x, y);
    bool whole = add_cell(world, cells, x, y);
    for (int32_t i = first; whole && i < cells->count; i++) {
        (void)cell_at(level, *GR_AT(cells, grue_vec3, i), &x, &y);
        for (int32_t way = 0; whole && way < 4 && cells->count - first < GRUE_MAX_PATCH; way++) {
            int32_t next_x = x + ways[way][0];
            int32_t next_y = y + ways[way][1];
            if (next_x < 0 || next_y < 0 || next_x >= level->width || next_y >= level->height)
                continue;
            if (surface_of(world, next_x, next_y) == surface && mark(marks->items, next_x, next_y))
                whole = add_cell(world, cells, next_x, next_y);
        }
    }
    return whole;
}
