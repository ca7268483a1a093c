/* A sound spread over the corners of cells. Lengths are in cells. */
#ifndef GR_GRID_FLOOD_H
#define GR_GRID_FLOOD_H

#include "space/grid_parts.h"

/* Where the sound sets out in straight lines: its source, or a corner that it bends round. */
typedef struct gr_origin {
    gr_point at;
    double cost;
} gr_origin;

/* What it costs to pass through a cell; infinite for a wall. */
static inline double gr_toll(const grue_grid *grid, int32_t x, int32_t y) {
    if (!gr_plane_get(&grid->planes[GR_PLANE_DEAF], x, y)) return 0;
    const grue_terrain *terrain = gr_grid_terrain(grid, x, y);
    if (!terrain || !(terrain->muffle > 0)) return INFINITY;
    return gr_min(terrain->muffle * grid->per_metre, 1e9);
}

/* The same for the cell of either end. A sound made inside a wall, as by an arrow, gets out. */
static inline double gr_own_toll(const grue_grid *grid, int32_t x, int32_t y) {
    double toll = gr_toll(grid, x, y);
    return isinf(toll) ? 0 : toll;
}

/* What it costs to squeeze between two cells that touch only at this corner. */
double gr_pinch(const grue_grid *grid, int32_t x, int32_t y);

/* Starts from `flood->from`, which is strictly inside a cell, to go as far as `flood->limit`. This
 * and the next are false when out of memory, and the flood must then be begun again. */
bool gr_flood_begin(gr_flood *flood, const grue_grid *grid, const grue_allocator *allocator);
/* Spreads until a corner's cost is settled, and gives that: infinite if it is beyond the limit.
 * `origin` is the one of `flood->origins` in plain view that it comes from, or GRUE_NONE. */
bool gr_flood_reach(gr_flood *flood, const grue_grid *grid, const grue_allocator *allocator,
                    gr_place corner, double *cost, int32_t *origin);
/* Takes the memory for a sound that carries 128 cells, on a grid with this many corners that jut.
 */
bool gr_flood_prepare(gr_flood *flood, const grue_grid *grid, const grue_allocator *allocator,
                      int32_t turns);
void gr_flood_free(gr_flood *flood, const grue_allocator *allocator);

#endif
