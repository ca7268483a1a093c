/* Objects to cells. */
#include "objects.h"

#include <math.h>

static gr_point between(gr_point a, gr_point b, double share) {
    return (gr_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

double gr_outline_distance(gr_point a, gr_point b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/* Half of a side of a box, but at least half a cell, so that a thin wall still covers a row of
 * centres. A side of no length lies across the other one. */
static gr_point half_side(gr_point corner, gr_point along, gr_point across) {
    double length = gr_outline_distance(corner, along), other = gr_outline_distance(corner, across);
    if (length == 0 && other == 0) return (gr_point){0, 0};
    if (length == 0)
        return (gr_point){(corner.y - across.y) / other / 2, (across.x - corner.x) / other / 2};
    double scale = length < 1 ? 0.5 / length : 0.5;
    return (gr_point){(along.x - corner.x) * scale, (along.y - corner.y) * scale};
}

static void paint_box(gr_ground *ground, const gr_object *object, gr_brush *brush) {
    enum { ELLIPSE_POINTS = 64 };
    const gr_point *corners = object->points;
    gr_point centre = between(corners[0], corners[2], 0.5), outline[ELLIPSE_POINTS];
    gr_point u = half_side(corners[0], corners[1], corners[3]);
    gr_point v = half_side(corners[0], corners[3], corners[1]);
    bool round = object->shape == GR_SHAPE_ELLIPSE;
    int32_t count = round ? ELLIPSE_POINTS : 4;
    for (int32_t i = 0; i < count; i++) {
        double a = round ? grue_cos(360.0 * i / count) : i == 1 || i == 2 ? 1 : -1;
        double b = round ? grue_sin(360.0 * i / count) : i >= 2 ? 1 : -1;
        outline[i] = (gr_point){centre.x + a * u.x + b * v.x, centre.y + a * u.y + b * v.y};
    }
    gr_ground_fill(ground, outline, count, brush);
    if (round) gr_ground_trace(ground, centre, centre, brush);
}

/* True of a polygon under a cell thick on average, which could slip between the centres. */
static bool is_thin(const gr_point *points, int32_t count) {
    double twice_area = 0, perimeter = 0;
    for (int32_t i = 0; i < count; i++) {
        gr_point a = points[i], b = points[(i + 1) % count];
        twice_area += a.x * b.y - b.x * a.y;
        perimeter += gr_outline_distance(a, b);
    }
    return fabs(twice_area) < perimeter / 2;
}

static void paint_polygon(gr_ground *ground, const gr_point *points, int32_t count,
                          gr_brush *brush) {
    gr_ground_fill(ground, points, count, brush);
    if (!is_thin(points, count)) return;
    gr_point middle = points[0];
    for (int32_t i = 1; i < count; i++) middle = between(middle, points[i], 1.0 / (i + 1));
    /* Drawn a little inward, so that an edge on a cell's border takes only the inner cell. */
    for (int32_t i = 0; i < count; i++)
        gr_ground_trace(ground, between(points[i], middle, 1e-4),
                        between(points[(i + 1) % count], middle, 1e-4), brush);
}

void gr_object_paint(gr_ground *ground, const gr_object *object, gr_brush *brush) {
    if (object->shape == GR_SHAPE_BOX || object->shape == GR_SHAPE_ELLIPSE)
        paint_box(ground, object, brush);
    if (object->shape == GR_SHAPE_POLYGON)
        paint_polygon(ground, object->points, object->point_count, brush);
    for (int32_t i = 1; object->shape == GR_SHAPE_POLYLINE && i < object->point_count; i++)
        gr_ground_trace(ground, object->points[i - 1], object->points[i], brush);
}
