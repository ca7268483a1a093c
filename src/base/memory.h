/* Allocation that can fail: growable arrays, and a pile that is freed all at once. */
#ifndef GR_MEMORY_H
#define GR_MEMORY_H

#include "grue/base.h"

#define GR_COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

#ifdef __GNUC__
/* Without the empty instruction, GCC drops a call to a function that only prefetches. */
#define GR_PREFETCH(address)                                                                       \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#else
#define GR_PREFETCH(address) ((void)(address))
#endif

enum { GR_CACHE_LINE = 64 };

static inline void gr_prefetch_bytes(const void *from, size_t size) {
    for (size_t at = 0; at < size; at += GR_CACHE_LINE) GR_PREFETCH((const char *)from + at);
    GR_PREFETCH((const char *)from + size - 1);
}

/* Zeroed; null on failure or overflow. */
void *gr_alloc(const grue_allocator *allocator, size_t count, size_t size);
void gr_free(const grue_allocator *allocator, void *block);

/* An array of one type, named at each use. All zero is empty. */
typedef struct gr_array {
    void *items;
    int32_t count, capacity;
} gr_array;

bool gr_array_reserve(const grue_allocator *allocator, gr_array *array, size_t size, int64_t count);
/* The same with a sixteenth to spare rather than a half, for an array that is large or slow to
 * grow. */
bool gr_array_fit(const grue_allocator *allocator, gr_array *array, size_t size, int64_t count);
/* Gives it room for exactly `capacity`, which is at least its count and at least 1. */
bool gr_array_set_room(const grue_allocator *allocator, gr_array *array, size_t size,
                       int64_t capacity);
/* Adds `count` zeroed items and returns the first, or null. Earlier items may move. */
void *gr_array_add(const grue_allocator *allocator, gr_array *array, size_t size, int32_t count);
void gr_array_drop_front(gr_array *array, size_t size, int32_t count);
void gr_array_free(const grue_allocator *allocator, gr_array *array);

/* The room to keep for what a step makes for some of its actors. In a large world that is a steady
 * share of them; a small one's peaks do not average out, so it has room for all. */
static inline int32_t gr_room_for(int32_t slots, int32_t share) {
    enum { SMALL_WORLD = 1024 };
    int32_t all = slots < SMALL_WORLD ? slots : SMALL_WORLD;
    return slots / share > all ? slots / share : all;
}

#define GR_PUSH(allocator, array, type) ((type *)gr_array_add(allocator, array, sizeof(type), 1))
#define GR_AT(array, type, index) (&((type *)(array)->items)[index])

typedef struct gr_pile {
    grue_allocator allocator;
    struct gr_pile_block *top;
    size_t used, size;
} gr_pile;

/* Zeroed, aligned for any member we use, and never moved. */
void *gr_pile_alloc(gr_pile *pile, size_t size);
char *gr_pile_text(gr_pile *pile, const char *text, size_t length);
void gr_pile_free(gr_pile *pile);

static inline bool gr_can_fill(const void *theirs, size_t size) {
    return theirs && size > sizeof size;
}

/* Whether a caller's list can be filled. Its count is zeroed, for a call that is then refused. */
static inline bool gr_can_list(const void *items, int32_t capacity, int32_t *count) {
    if (count) *count = 0;
    return count && capacity >= 0 && (items || capacity == 0);
}

#endif
