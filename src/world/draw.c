/* Debug drawing: the pen, and the walk over layers and actors. */
#include "world/draw.h"

#include "grue/director.h"

enum { RING_SIDES = 24, DEGREES_A_RAY = 3 };

_Static_assert(360 / DEGREES_A_RAY + 3 <= GR_MAX_SHAPE, "a whole circle is one fan");

bool gr_pen_wants(const gr_pen *pen, grue_vec3 at, double reach) {
    return pen->def.range == 0 ||
           gr_length(gr_flat(gr_sub(at, pen->def.centre))) <= pen->def.range + reach;
}

static void emit(gr_pen *pen, grue_shape_kind kind, uint32_t colour, const char *text) {
    grue_shape shape = {sizeof shape, kind,       pen->layer, pen->actor,
                        pen->points,  pen->count, colour,     text};
    gr_points_out(pen->world, pen->points, pen->count);
    pen->def.draw(pen->def.user, &shape);
    pen->count = 0;
}

void gr_pen_stroke(gr_pen *pen, uint32_t colour) {
    if (pen->count > 1) emit(pen, GRUE_SHAPE_LINE, colour, NULL);
    pen->count = 0;
}

void gr_pen_line_to(gr_pen *pen, grue_vec3 point, uint32_t colour) {
    if (pen->count == GR_MAX_SHAPE) {
        grue_vec3 last = pen->points[pen->count - 1];
        gr_pen_stroke(pen, colour);
        pen->points[pen->count++] = last;
    }
    pen->points[pen->count++] = point;
}

void gr_pen_segment(gr_pen *pen, grue_vec3 from, grue_vec3 to, uint32_t colour) {
    gr_pen_line_to(pen, from, colour);
    gr_pen_line_to(pen, to, colour);
    gr_pen_stroke(pen, colour);
}

static grue_vec3 ahead(grue_vec3 from, double angle, double length) {
    return gr_add(from, gr_scale(gr_heading(angle), (float)length));
}

void gr_pen_ring(gr_pen *pen, grue_vec3 centre, double radius, uint32_t colour) {
    for (int32_t i = 0; i <= RING_SIDES; i++)
        gr_pen_line_to(pen, ahead(centre, 360.0 * (i % RING_SIDES) / RING_SIDES, radius), colour);
    gr_pen_stroke(pen, colour);
}

void gr_pen_fan(gr_pen *pen, const grue_grid *grid, grue_vec3 from, double facing, double arc,
                double range, uint32_t colour) {
    if (!(range > 0 && arc > 0)) return;
    int32_t slices = (int32_t)ceil(gr_min(arc, 360) / DEGREES_A_RAY);
    pen->points[pen->count++] = from;
    for (int32_t i = 0; i <= slices; i++) {
        double angle = facing + arc * ((double)i / slices - 0.5);
        pen->points[pen->count++] =
            ahead(from, angle, grue_grid_sight_range(grid, from, angle, range));
    }
    pen->points[pen->count++] = from;
    emit(pen, GRUE_SHAPE_FAN, colour, NULL);
}

void gr_pen_text(gr_pen *pen, grue_vec3 at, const char *text, uint32_t colour) {
    pen->points[pen->count++] = at;
    emit(pen, GRUE_SHAPE_TEXT, colour, text);
}

/* ---- The walk ---- */

static void paint_actor(gr_pen *pen, const gr_painter *painter, grue_actor actor) {
    const grue_world *world = pen->world;
    grue_actor_info who;
    if (!grue_actor_is_present(world, actor) || grue_actor_get(world, actor, &who, sizeof who))
        return;
    who.position = gr_point_in(world, who.position);
    who.facing = gr_facing_in(world, who.facing);
    who.radius = gr_length_in(world, who.radius);
    who.height = gr_length_in(world, who.height);
    pen->actor = actor;
    painter->actor(pen, &who);
    pen->actor = (grue_actor){0};
}

static void paint(gr_pen *pen, const gr_painter *painter) {
    pen->layer = painter->layer;
    if (painter->level) {
        painter->level(pen);
    } else if (pen->def.actor.generation) {
        paint_actor(pen, painter, pen->def.actor);
    } else {
        for (grue_actor at = {0}; (at = grue_actor_next(pen->world, at)).generation;)
            paint_actor(pen, painter, at);
    }
}

void grue_draw_defaults(grue_draw_def *def, size_t size) {
    grue_draw_def defaults = {.layers = GRUE_LAYER_WALLS - 1};
    grue_sized_give(def, size, &defaults, sizeof defaults);
}

grue_status grue_world_draw(const grue_world *world, const grue_draw_def *def) {
    gr_pen pen = {world};
    grue_draw_defaults(&pen.def, sizeof pen.def);
    grue_status status = gr_check_world(world);
    if (status) return status;
    if (!grue_sized_take(&pen.def, sizeof pen.def, def) || !pen.def.draw)
        return GRUE_ERROR_ARGUMENT;
    pen.def.centre = gr_point_in(world, pen.def.centre);
    pen.def.range = gr_length_in(world, pen.def.range);
    if (!gr_valid_point(pen.def.centre) || !(pen.def.range >= 0)) return GRUE_ERROR_ARGUMENT;
    if (pen.def.actor.generation && gr_slot(world, pen.def.actor) == GR_NOBODY)
        return GRUE_ERROR_STALE;
    const gr_painter *painter;
    for (int32_t i = 0; (painter = gr_painter_at(i)); i++)
        if (pen.def.layers & painter->layer) paint(&pen, painter);
    return GRUE_OK;
}
