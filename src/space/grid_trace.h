/* The cells that a line passes through, in exact integer arithmetic, so that a line and its reverse
 * agree and a line through a corner is known to be one. */
#ifndef GR_GRID_TRACE_H
#define GR_GRID_TRACE_H

#include "space/grid_parts.h"

enum { GR_FIXED_BITS = 16, GR_FIXED_ONE = 1 << GR_FIXED_BITS };

/* A point inside the level or on its border. */
typedef struct gr_fixed {
    int32_t x, y;
} gr_fixed;

static inline bool gr_fixed_of(const grue_grid *grid, gr_point at, gr_fixed *fixed) {
    if (!(at.x >= 0 && at.y >= 0 && at.x <= grid->width && at.y <= grid->height)) return false;
    *fixed = (gr_fixed){(int32_t)(at.x * GR_FIXED_ONE + 0.5), (int32_t)(at.y * GR_FIXED_ONE + 0.5)};
    return true;
}

/* Whether a line lies on the edge between two columns or two rows. */
static inline bool gr_on_edge(int32_t a, int32_t b) { return a == b && a % GR_FIXED_ONE == 0; }

typedef struct gr_trace {
    int32_t x, y;
    int32_t step_x, step_y;
    int32_t left;       /* edges still to cross */
    int64_t lead;       /* negative if a column's edge comes next, 0 if a corner does */
    int64_t wide, high; /* the line's extent, scaled as `lead` is */
} gr_trace;

static inline int32_t gr_trace_cell(int32_t at, int32_t toward) {
    return (at - (toward < at)) >> GR_FIXED_BITS;
}

/* How far it is to the edge by which a line leaves a cell. */
static inline int64_t gr_trace_gap(int32_t at, int32_t cell, int32_t step) {
    return step > 0 ? (cell + 1) * GR_FIXED_ONE - at : at - cell * GR_FIXED_ONE;
}

static inline gr_trace gr_trace_start(gr_fixed a, gr_fixed b) {
    gr_trace trace = {.x = gr_trace_cell(a.x, b.x),
                      .y = gr_trace_cell(a.y, b.y),
                      .step_x = b.x < a.x ? -1 : 1,
                      .step_y = b.y < a.y ? -1 : 1};
    int64_t wide = (b.x - a.x) * trace.step_x;
    int64_t high = (b.y - a.y) * trace.step_y;
    trace.left = (gr_trace_cell(b.x, a.x) - trace.x) * trace.step_x +
                 (gr_trace_cell(b.y, a.y) - trace.y) * trace.step_y;
    trace.lead = gr_trace_gap(a.x, trace.x, trace.step_x) * high -
                 gr_trace_gap(a.y, trace.y, trace.step_y) * wide;
    trace.wide = wide * GR_FIXED_ONE;
    trace.high = high * GR_FIXED_ONE;
    return trace;
}

static inline void gr_trace_step(gr_trace *trace) {
    int32_t across = trace->lead <= 0;
    int32_t down = trace->lead >= 0;
    trace->x += across * trace->step_x;
    trace->y += down * trace->step_y;
    trace->lead += across * trace->high - down * trace->wide;
    trace->left -= across + down;
}

/* False if the line enters a set cell, or passes between two that touch. */
bool gr_trace_clear(const gr_plane *plane, gr_fixed a, gr_fixed b);

#endif
