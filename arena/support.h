/* The containers and small maths that the arena needs. The core's own are private to it. */
#ifndef GR_ARENA_SUPPORT_H
#define GR_ARENA_SUPPORT_H

#include <math.h>
#include <string.h>

#include "grue/base.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))
#define AT(vector, type, index) (&((type *)(vector).items)[index])

/* A growable array of one type, named at each use. All zero is empty. */
typedef struct gr_vector {
    void *items;
    int32_t count, capacity;
} gr_vector;

/* Adds `count` zeroed items and returns the first, or null. Earlier items may move. */
void *gr_vector_add(const grue_allocator *allocator, gr_vector *vector, size_t size, int32_t count);
/* Gives it room for just that many items, or for those it has. Failing changes nothing. */
bool gr_vector_fit(const grue_allocator *allocator, gr_vector *vector, size_t size,
                   int32_t capacity);
void gr_vector_free(const grue_allocator *allocator, gr_vector *vector);

/* Memory that never moves, and is kept for reuse when it is emptied. */
typedef struct gr_scratch {
    struct gr_scratch_block *first, *current;
    size_t used;
} gr_scratch;

void *gr_scratch_take(const grue_allocator *allocator, gr_scratch *scratch, size_t size);
size_t gr_scratch_size(const gr_scratch *scratch);
void gr_scratch_empty(gr_scratch *scratch);
void gr_scratch_free(const grue_allocator *allocator, gr_scratch *scratch);

/* Appends to the text in a buffer of `size` bytes, cutting between characters if it must. */
void gr_text_append(char *text, size_t size, const char *format, ...);
/* Appends a time as `1.5s`. */
void gr_text_append_time(char *text, size_t size, grue_time time);

/* Finds the candidate closest to a misspelt word. Start it as {word}. */
typedef struct gr_guess {
    const char *word;
    char best[64]; /* empty if nothing is close */
    int32_t distance;
} gr_guess;

void gr_guess_try(gr_guess *guess, const char *candidate, size_t length);

static inline double seconds_of(grue_time time) { return (double)time / (double)GRUE_SECOND; }

static inline bool is_somebody(grue_actor actor) {
    return actor.slot != 0 || actor.generation != 0;
}

static inline bool same_actor(grue_actor a, grue_actor b) {
    return a.slot == b.slot && a.generation == b.generation;
}

/* `now + span`, where the span may be GRUE_NEVER. */
static inline grue_time time_after(grue_time now, grue_time span) {
    return span > GRUE_NEVER - now ? GRUE_NEVER : now + span;
}

static inline double lesser(double a, double b) { return a < b ? a : b; }

static inline double greater(double a, double b) { return a > b ? a : b; }

static inline double flat_distance(grue_vec3 a, grue_vec3 b) {
    double x = (double)b.x - a.x, y = (double)b.y - a.y;
    return sqrt(x * x + y * y);
}

static inline double full_distance(grue_vec3 a, grue_vec3 b) {
    double x = (double)b.x - a.x, y = (double)b.y - a.y, z = (double)b.z - a.z;
    return sqrt(x * x + y * y + z * z);
}

static inline double heading(grue_vec3 from, grue_vec3 to) {
    return grue_atan2((double)to.y - from.y, (double)to.x - from.x);
}

static inline grue_vec3 unit_along(double degrees) {
    return (grue_vec3){(float)grue_cos(degrees), (float)grue_sin(degrees), 0};
}

static inline double bounded(double a, double most) { return greater(-most, lesser(a, most)); }

static inline grue_vec3 moved_by(grue_vec3 from, grue_vec3 direction, double length) {
    return (grue_vec3){(float)(from.x + direction.x * length),
                       (float)(from.y + direction.y * length),
                       (float)(from.z + direction.z * length)};
}

#endif
