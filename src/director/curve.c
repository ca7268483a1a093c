#include "director/curve.h"

#include "base/maths.h"

enum { SIDE = 1 << 16, DIGITS = 256 };

static void sort_by_byte(const gr_stop *from, gr_stop *to, int32_t count, int32_t shift) {
    int32_t ends[DIGITS] = {0};
    for (int32_t i = 0; i < count; i++) ends[(from[i].key >> shift) % DIGITS]++;
    for (int32_t i = 1; i < DIGITS; i++) ends[i] += ends[i - 1];
    for (int32_t i = count; i-- > 0;) to[--ends[(from[i].key >> shift) % DIGITS]] = from[i];
}

void gr_sort_stops(gr_stop *stops, gr_stop *spare, int32_t count) {
    for (int32_t shift = 0; shift < 32; shift += 16) {
        sort_by_byte(stops, spare, count, shift);
        sort_by_byte(spare, stops, count, shift + 8);
    }
}

/* Each round picks a quadrant, and turns the point so that the curve there starts at the origin. */
static uint32_t along_curve(uint32_t x, uint32_t y) {
    uint32_t along = 0;
    for (uint32_t half = SIDE / 2; half > 0; half /= 2) {
        uint32_t right = (x & half) != 0, down = (y & half) != 0;
        along = along * 4 + (3 * right ^ down);
        if (down) continue;
        uint32_t was = x;
        x = right ? ~y : y;
        y = right ? ~was : was;
    }
    return along;
}

void gr_sort_along_curve(gr_stop *stops, gr_stop *spare, int32_t count) {
    double left = INFINITY, top = INFINITY, side = 1;
    for (int32_t i = 0; i < count; i++) {
        left = gr_min(left, stops[i].at.x);
        top = gr_min(top, stops[i].at.y);
    }
    for (int32_t i = 0; i < count; i++)
        side = gr_max(side, gr_max(stops[i].at.x - left, stops[i].at.y - top));
    double scale = (SIDE - 1) / side;
    for (int32_t i = 0; i < count; i++)
        stops[i].key = along_curve((uint32_t)((stops[i].at.x - left) * scale),
                                   (uint32_t)((stops[i].at.y - top) * scale));
    gr_sort_stops(stops, spare, count);
}
