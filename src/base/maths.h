/* Small vector helpers. Of libm only sqrt, floor, ceil, fabs and fmod may be used anywhere in the
 * simulation: they are exact, so they agree between platforms. */
#ifndef GR_MATHS_H
#define GR_MATHS_H

#include "grue/base.h"

#include <math.h>

static inline grue_vec3 gr_add(grue_vec3 a, grue_vec3 b) {
    return (grue_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline grue_vec3 gr_sub(grue_vec3 a, grue_vec3 b) {
    return (grue_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline grue_vec3 gr_scale(grue_vec3 a, float by) {
    return (grue_vec3){a.x * by, a.y * by, a.z * by};
}

static inline float gr_dot(grue_vec3 a, grue_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float gr_length(grue_vec3 a) { return sqrtf(gr_dot(a, a)); }
static inline float gr_distance(grue_vec3 a, grue_vec3 b) { return gr_length(gr_sub(a, b)); }
static inline grue_vec3 gr_flat(grue_vec3 a) { return (grue_vec3){a.x, a.y, 0}; }
static inline bool gr_finite(grue_vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline grue_vec3 gr_heading(double degrees) {
    return (grue_vec3){(float)grue_cos(degrees), (float)grue_sin(degrees), 0};
}

static inline float gr_angle_to(grue_vec3 from, grue_vec3 to) {
    return (float)grue_atan2((double)to.y - from.y, (double)to.x - from.x);
}

static inline double gr_min(double a, double b) { return a < b ? a : b; }
static inline double gr_max(double a, double b) { return a > b ? a : b; }
static inline double gr_clamp(double x, double low, double high) {
    return gr_min(gr_max(x, low), high);
}

static inline double gr_seconds(grue_time time) { return (double)time / 1e6; }

/* Rounds; a span too long to matter becomes GRUE_NEVER, and one below zero (or NaN) zero. */
static inline grue_time gr_micros(double seconds) {
    if (!(seconds > 0)) return 0;
    return seconds < 1e12 ? (grue_time)(seconds * 1e6 + 0.5) : GRUE_NEVER;
}

/* Adds a span of zero or more without overflowing past GRUE_NEVER. */
static inline grue_time gr_later(grue_time time, grue_time span) {
    return time > GRUE_NEVER - span ? GRUE_NEVER : time + span;
}

static inline bool gr_same(grue_actor a, grue_actor b) {
    return a.slot == b.slot && a.generation == b.generation;
}

#endif
