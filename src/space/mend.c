#include "space/mend.h"

#include "space/mover.h"
#include "space/space.h"

static bool comes_before(const gr_grid_change *a, const gr_grid_change *b) {
    return a->y != b->y ? a->y < b->y : a->x < b->x;
}

void gr_check_space(gr_audit *audit) {
    const gr_space *space = gr_space_of(audit->world);
    const gr_grid_change *rows = space->changes.rows.items;
    for (int32_t i = 0; i < space->changes.rows.count; i++) {
        if (i > 0 && !comes_before(&rows[i - 1], &rows[i]))
            gr_fault(audit, GR_NOBODY, "the changed cells are out of order");
        if (space->grid && !audit->unmended && !gr_grid_inside(space->grid, rows[i].x, rows[i].y))
            gr_fault(audit, GR_NOBODY, "a changed cell is outside the level");
    }
}

/* The grid has taken those changes that still mean something, so it is asked which they were. */
void gr_mend_space(gr_audit *audit) {
    gr_space *space = gr_space_of(audit->world);
    gr_array *rows = &space->changes.rows;
    int32_t outside = 0, kept = 0;
    for (int32_t i = 0; i < rows->count; i++) {
        const gr_grid_change *row = GR_AT(rows, gr_grid_change, i);
        outside += !space->grid || !gr_grid_inside(space->grid, row->x, row->y);
    }
    gr_grid_change change;
    for (int64_t cursor = 0;
         space->grid && kept < rows->count && gr_grid_next_change(space->grid, &cursor, &change);)
        *GR_AT(rows, gr_grid_change, kept++) = change;
    rows->count = kept;
    if (outside)
        gr_note(audit, GR_NOBODY, "cells-dropped", "changed cells now outside the level: %d",
                (int)outside);
}

static bool is_listed(const gr_grid_change *rows, int32_t count, int32_t *from,
                      const gr_grid_change *cell) {
    while (*from < count && comes_before(&rows[*from], cell)) ++*from;
    return *from < count && !comes_before(cell, &rows[*from]);
}

grue_status gr_space_rewind(grue_world *world) {
    gr_space *space = gr_space_of(world);
    grue_grid *grid = space->grid;
    space->unsent.words.count = space->ageing.words.count = 0;
    if (!grid) return GRUE_OK;
    const gr_grid_change *rows = space->changes.rows.items;
    int32_t count = space->changes.rows.count, at = 0;
    bool *failed = &world->lane.failed;
    gr_grid_change old;
    for (int64_t cursor = 0; gr_grid_next_change(grid, &cursor, &old);)
        if (!is_listed(rows, count, &at, &old))
            *failed |= grue_grid_set_terrain(grid, old.x, old.y, grid->level->cells[cursor - 1]) ==
                       GRUE_ERROR_MEMORY;
    for (int32_t i = 0; i < count; i++) {
        if (grue_grid_cell(grid, rows[i].x, rows[i].y).terrain != rows[i].terrain)
            *failed |= grue_grid_set_terrain(grid, rows[i].x, rows[i].y, rows[i].terrain) ==
                       GRUE_ERROR_MEMORY;
        *failed |=
            grue_grid_set_door(grid, rows[i].x, rows[i].y, rows[i].open) == GRUE_ERROR_MEMORY;
    }
    GR_EACH_SLOT(world, slot) gr_space_module.added(&world->lane, slot);
    return gr_outcome(world);
}

void gr_check_motion(gr_audit *audit) {
    const gr_motion *motion = gr_motion_of(audit->world);
    GR_EACH_SLOT(audit->world, slot) {
        const gr_mover *mover = gr_mover_of(audit->world, slot);
        bool walks = gr_list_count(&motion->walks, slot) > 0;
        bool flagged = mover->flags & GR_MOVER_WALKING;
        if (walks != flagged || walks != (mover->state == GR_WALK_UNDER_WAY) ||
            (!walks && mover->flags & GR_MOVER_WANTS_PATH))
            gr_fault(audit, slot, "it is both walking and not");
    }
}
