/* Orders places along a Hilbert curve, so that those near in the order are near on the floor. */
#ifndef GR_CURVE_H
#define GR_CURVE_H

#include "base/memory.h"

typedef struct gr_stop {
    grue_vec3 at;
    uint32_t key;
    uint32_t item; /* the caller's */
} gr_stop;

/* Both keep ties in order, and need as many `spare` stops as there are to sort. */
void gr_sort_stops(gr_stop *stops, gr_stop *spare, int32_t count); /* by key */
void gr_sort_along_curve(gr_stop *stops, gr_stop *spare, int32_t count);

#endif
