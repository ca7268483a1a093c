/* A drawing in progress. Shapes are built in content's units, and converted as they go out. */
#ifndef GR_DRAW_H
#define GR_DRAW_H

#include "grue/draw.h"
#include "world/units.h"

enum { GR_MAX_SHAPE = 128 }; /* points */

typedef struct gr_pen {
    const grue_world *world;
    grue_draw_def def;
    grue_layer layer;
    grue_actor actor;
    int32_t count;
    grue_vec3 points[GR_MAX_SHAPE];
} gr_pen;

/* draw.c */
bool gr_pen_wants(const gr_pen *pen, grue_vec3 at, double reach);
/* A line of any length: add its points, then stroke it. */
void gr_pen_line_to(gr_pen *pen, grue_vec3 point, uint32_t colour);
void gr_pen_stroke(gr_pen *pen, uint32_t colour);
void gr_pen_segment(gr_pen *pen, grue_vec3 from, grue_vec3 to, uint32_t colour);
void gr_pen_ring(gr_pen *pen, grue_vec3 centre, double radius, uint32_t colour);
/* Cut short by the walls of `grid`, which may be null. */
void gr_pen_fan(gr_pen *pen, const grue_grid *grid, grue_vec3 from, double facing, double arc,
                double range, uint32_t colour);
void gr_pen_text(gr_pen *pen, grue_vec3 at, const char *text, uint32_t colour);

typedef struct gr_painter {
    grue_layer layer;
    void (*level)(gr_pen *pen);                             /* one of these two */
    void (*actor)(gr_pen *pen, const grue_actor_info *who); /* its place and sizes in metres */
} gr_painter;

/* draw_layers.c: from back to front; null past the last. */
const gr_painter *gr_painter_at(int32_t index);

#endif
