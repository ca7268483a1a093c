/* Polygons and lines to cells. */
#include "ground.h"

#include <math.h>
#include <string.h>

/* The first cell whose centre is not before `edge`, within 0 to `size`. The slack keeps an edge
 * that lies on a centre from falling either way with rounding. */
static int64_t cell_after(double edge, int64_t size) {
    double cell = ceil(edge - 0.5 - 1e-9);
    return cell <= 0 ? 0 : cell >= (double)size ? size : (int64_t)cell;
}

typedef struct span_of_cells {
    int64_t from, to;
} span_of_cells;

/* Even-odd filling of part of one row: each edge that crosses it flips all that lies beyond. */
static void fill_row(gr_ground *ground, const gr_point *points, int32_t count, int64_t y,
                     span_of_cells columns, gr_brush *brush) {
    enum { WIDEST = 8192 };
    bool flips[WIDEST + 1];
    int64_t width = columns.to - columns.from;
    if (width > WIDEST) width = WIDEST;
    memset(flips, 0, (size_t)width + 1);
    for (int32_t i = 0; i < count; i++) {
        gr_point a = points[i], b = points[(i + 1) % count];
        if ((cell_after(a.y, ground->height) <= y) == (cell_after(b.y, ground->height) <= y))
            continue;
        double x = a.x + (b.x - a.x) * ((double)y + 0.5 - a.y) / (b.y - a.y);
        flips[cell_after(x - (double)columns.from, width)] ^= true;
    }
    flips[width] = true;
    for (int64_t x = 0; x < width;) {
        int64_t from = (bool *)memchr(flips + x, true, (size_t)(width + 1 - x)) - flips;
        if (from == width) break;
        x = (bool *)memchr(flips + from + 1, true, (size_t)(width - from)) - flips;
        gr_ground_paint_row(ground, columns.from + from, columns.from + x++, y, brush);
    }
}

static void include(span_of_cells *span, int64_t cell) {
    if (cell < span->from) span->from = cell;
    if (cell > span->to) span->to = cell;
}

void gr_ground_fill(gr_ground *ground, const gr_point *points, int32_t count, gr_brush *brush) {
    if (count < 3) return;
    span_of_cells columns = {ground->width, 0}, rows = {ground->height, 0};
    for (int32_t i = 0; i < count; i++) {
        include(&columns, cell_after(points[i].x, ground->width));
        include(&rows, cell_after(points[i].y, ground->height));
    }
    int64_t work = (rows.to - rows.from) * (columns.to - columns.from + count);
    if (!gr_import_spend(ground->import, work, brush->look.source)) return;
    for (int64_t y = rows.from; y < rows.to; y++)
        fill_row(ground, points, count, y, columns, brush);
}

/* The cell that holds a coordinate: -1 before the level and `size` after it. A line drawn along
 * the far edge belongs to the last cell. */
static int64_t cell_at(double value, int64_t size) {
    if (value < 0) return -1;
    return value > (double)size ? size : value == (double)size ? size - 1 : (int64_t)value;
}

/* The cells between two coordinates, not counting one that is only touched at the far end. */
static span_of_cells cells_between(double a, double b, int64_t size) {
    double low = a < b ? a : b, high = a < b ? b : a;
    int64_t from = cell_at(low, size), last = cell_at(high - low > 1e-6 ? high - 1e-9 : low, size);
    return (span_of_cells){from < 0 ? 0 : from, last < size ? last + 1 : size};
}

static double x_at(gr_point top, gr_point bottom, double y) {
    if (y <= top.y) return top.x;
    if (y >= bottom.y) return bottom.x;
    return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
}

void gr_ground_trace(gr_ground *ground, gr_point from, gr_point to, gr_brush *brush) {
    gr_point top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    span_of_cells rows = cells_between(top.y, bottom.y, ground->height);
    for (int64_t y = rows.from; y < rows.to; y++) {
        double enters = y == rows.from && top.y >= 0 ? top.x : x_at(top, bottom, (double)y);
        double leaves = top.y == bottom.y ? bottom.x : x_at(top, bottom, (double)y + 1);
        span_of_cells columns = cells_between(enters, leaves, ground->width);
        if (!gr_import_spend(ground->import, columns.to - columns.from + 1, brush->look.source))
            return;
        for (int64_t x = columns.from; x < columns.to; x++) gr_ground_paint(ground, x, y, brush);
    }
}
