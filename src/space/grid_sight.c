/* Lines of sight. Walls are endlessly tall; low cover and raised floors have a top. */
#include "space/grid_trace.h"

/* Along the edge before column (axis 1) or row (axis 0) `edge`. */
static bool edge_is_clear(const gr_plane *plane, int32_t axis, int32_t edge, int32_t a, int32_t b) {
    int32_t end = (gr_greater(a, b) + GR_FIXED_ONE - 1) >> GR_FIXED_BITS;
    int32_t before = 0;
    for (int32_t i = gr_lesser(a, b) >> GR_FIXED_BITS; i < end; i++) {
        int32_t sides = axis ? gr_plane_get(plane, edge - 1, i) | gr_plane_get(plane, edge, i) << 1
                             : gr_plane_get(plane, i, edge - 1) | gr_plane_get(plane, i, edge) << 1;
        if ((sides | before) == 3) return false;
        before = sides;
    }
    return true;
}

bool gr_trace_clear(const gr_plane *plane, gr_fixed a, gr_fixed b) {
    if (gr_on_edge(a.x, b.x)) return edge_is_clear(plane, 1, a.x >> GR_FIXED_BITS, a.y, b.y);
    if (gr_on_edge(a.y, b.y)) return edge_is_clear(plane, 0, a.y >> GR_FIXED_BITS, a.x, b.x);
    if (gr_plane_plainly_clear(plane, gr_lesser(a.x, b.x) >> GR_FIXED_BITS,
                               gr_lesser(a.y, b.y) >> GR_FIXED_BITS,
                               (gr_greater(a.x, b.x) - 1) >> GR_FIXED_BITS,
                               (gr_greater(a.y, b.y) - 1) >> GR_FIXED_BITS))
        return true;
    for (gr_trace trace = gr_trace_start(a, b);; gr_trace_step(&trace)) {
        if (gr_plane_get(plane, trace.x, trace.y)) return false;
        if (trace.left == 0) return true;
        if (trace.lead == 0 && gr_plane_get(plane, trace.x + trace.step_x, trace.y) &&
            gr_plane_get(plane, trace.x, trace.y + trace.step_y))
            return false;
    }
}

static double top_of(const grue_grid *grid, int32_t x, int32_t y) {
    const grue_terrain *terrain = gr_grid_terrain(grid, x, y);
    if (!terrain || gr_grid_opaque(grid, x, y)) return INFINITY;
    if (terrain->cover > 0) return terrain->height + terrain->cover;
    return terrain->pit ? -INFINITY : terrain->height;
}

/* A game that leaves z at 0 still has its bodies on the floor. */
static double feet_of(const grue_grid *grid, grue_vec3 at) {
    const grue_terrain *terrain = gr_grid_terrain_at(grid, at);
    double ground = terrain ? terrain->height : 0;
    return at.z > ground && isfinite(at.z) ? at.z : ground;
}

/* The share of the line that lies before it leaves the present cell. */
static double share_at_exit(const gr_trace *trace, gr_fixed a) {
    if (trace->lead <= 0)
        return (double)(gr_trace_gap(a.x, trace->x, trace->step_x) * GR_FIXED_ONE) /
               (double)trace->wide;
    return (double)(gr_trace_gap(a.y, trace->y, trace->step_y) * GR_FIXED_ONE) /
           (double)trace->high;
}

/* The lowest height at `b` that shows over everything between, or `feet`. The cells of the two
 * ends hide nothing, so that a body on a perch sees, and is seen from, the ground below. */
static double horizon(const grue_grid *grid, gr_fixed a, gr_fixed b, double eye, double feet) {
    int32_t beside_x = gr_on_edge(a.x, b.x);
    int32_t beside_y = gr_on_edge(a.y, b.y);
    double harmless = gr_min(eye, feet);
    double lowest = feet;
    double behind = -INFINITY;
    for (gr_trace trace = gr_trace_start(a, b); trace.left > 0;) {
        gr_trace leaving = trace;
        gr_trace_step(&trace);
        double ahead = trace.left > 0 ? top_of(grid, trace.x, trace.y) : -INFINITY;
        if (beside_x || beside_y)
            ahead = gr_min(ahead, top_of(grid, trace.x - beside_x, trace.y - beside_y));
        double top = gr_max(behind, ahead);
        if (leaving.lead == 0)
            top = gr_max(
                top, gr_min(top_of(grid, trace.x, leaving.y), top_of(grid, leaving.x, trace.y)));
        if (top > harmless) lowest = gr_max(lowest, eye + (top - eye) / share_at_exit(&leaving, a));
        behind = ahead;
    }
    return lowest;
}

double gr_grid_sight(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float eye, float height) {
    if (grid->width == 0) return 1;
    gr_fixed a;
    gr_fixed b;
    if (!gr_fixed_of(grid, gr_grid_point(grid, from), &a) ||
        !gr_fixed_of(grid, gr_grid_point(grid, to), &b) ||
        !gr_trace_clear(&grid->planes[GR_PLANE_OPAQUE], a, b))
        return 0;
    if (!grid->has_relief) return 1;
    double feet = feet_of(grid, to);
    double eye_level = feet_of(grid, from) + (eye > 0 ? gr_min(eye, 1e9) : 0);
    double hidden = horizon(grid, a, b, eye_level, feet) - feet;
    if (hidden <= 1e-6) return 1;
    return height > hidden ? 1 - hidden / height : 0;
}
