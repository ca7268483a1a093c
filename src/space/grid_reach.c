/* How far a level ray goes before the grid stops it, for drawing cones and lamps. */
#include "base/maths.h"
#include "grue/space.h"

/* A ray's progress along one axis of the grid. */
typedef struct crossing {
    int32_t cell, step;
    double next, stride; /* distances along the ray */
} crossing;

static crossing begin_crossing(double from, double direction, double side) {
    double cell = gr_clamp(floor(from / side), -2, 1 << 20);
    if (fabs(direction) < 1e-12) return (crossing){(int32_t)cell, 0, INFINITY, 0};
    return (crossing){(int32_t)cell, direction > 0 ? 1 : -1,
                      ((cell + (direction > 0)) * side - from) / direction, side / fabs(direction)};
}

/* Beyond the level all is wall, so the walk ends. */
double grue_grid_sight_range(const grue_grid *grid, grue_vec3 from, double angle, double range) {
    if (!grid || !gr_finite(from) || !isfinite(angle)) return range;
    double side = grue_grid_level(grid)->cell;
    crossing x = begin_crossing(from.x, grue_cos(angle), side);
    crossing y = begin_crossing(from.y, grue_sin(angle), side);
    for (;;) {
        crossing *first = x.next < y.next ? &x : &y;
        if (first->next >= range) return range;
        first->cell += first->step;
        if (!grue_grid_cell(grid, x.cell, y.cell).clear) return gr_max(first->next, 0);
        first->next += first->stride;
    }
}
