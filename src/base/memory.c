#include "base/memory.h"

#include <string.h>

enum { PILE_BLOCK = 32 * 1024, PILE_ALIGN = 8, LARGEST_DEF = 4096 };

struct gr_pile_block {
    struct gr_pile_block *below;
    uint64_t data[];
};

void *gr_alloc(const grue_allocator *allocator, size_t count, size_t size) {
    if (size > 0 && count > SIZE_MAX / size) return NULL;
    size_t bytes = count * size > 0 ? count * size : 1;
    void *block = grue_resize(allocator, NULL, bytes);
    if (block) memset(block, 0, bytes);
    return block;
}

void gr_free(const grue_allocator *allocator, void *block) {
    (void)grue_resize(allocator, block, 0);
}

bool gr_array_set_room(const grue_allocator *allocator, gr_array *array, size_t size,
                       int64_t capacity) {
    if (capacity > INT32_MAX || (uint64_t)capacity > SIZE_MAX / size) return false;
    void *items = grue_resize(allocator, array->items, (size_t)capacity * size);
    if (!items) return false;
    array->items = items;
    array->capacity = (int32_t)capacity;
    return true;
}

static bool grow(const grue_allocator *allocator, gr_array *array, size_t size, int64_t count,
                 int32_t more) {
    if (count <= array->capacity && array->items) return true;
    int64_t capacity = (int64_t)array->capacity + more + 8;
    return gr_array_set_room(allocator, array, size, capacity < count ? count : capacity);
}

/* Half of a large array is too much to leave idle. */
bool gr_array_reserve(const grue_allocator *allocator, gr_array *array, size_t size,
                      int64_t count) {
    enum { LARGE = 1 << 20 };
    bool large = (uint64_t)array->capacity * size >= LARGE;
    return grow(allocator, array, size, count, array->capacity / (large ? 16 : 2));
}

bool gr_array_fit(const grue_allocator *allocator, gr_array *array, size_t size, int64_t count) {
    return grow(allocator, array, size, count, array->capacity / 16);
}

void *gr_array_add(const grue_allocator *allocator, gr_array *array, size_t size, int32_t count) {
    if (!gr_array_reserve(allocator, array, size, (int64_t)array->count + count)) return NULL;
    char *first = (char *)array->items + (size_t)array->count * size;
    memset(first, 0, (size_t)count * size);
    array->count += count;
    return first;
}

void gr_array_drop_front(gr_array *array, size_t size, int32_t count) {
    array->count -= count;
    if (count && array->count)
        memmove(array->items, (char *)array->items + (size_t)count * size,
                (size_t)array->count * size);
}

void gr_array_free(const grue_allocator *allocator, gr_array *array) {
    gr_free(allocator, array->items);
    *array = (gr_array){0};
}

void *gr_pile_alloc(gr_pile *pile, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    size = (size + PILE_ALIGN - 1) & ~(size_t)(PILE_ALIGN - 1);
    if (!pile->top || size > pile->size - pile->used) {
        size_t room = size > PILE_BLOCK ? size : PILE_BLOCK;
        struct gr_pile_block *block = gr_alloc(&pile->allocator, 1, sizeof *block + room);
        if (!block) return NULL;
        block->below = pile->top;
        pile->top = block;
        pile->used = 0;
        pile->size = room;
    }
    pile->used += size;
    return (char *)pile->top->data + pile->used - size;
}

char *gr_pile_text(gr_pile *pile, const char *text, size_t length) {
    char *copy = gr_pile_alloc(pile, length + 1);
    if (copy && length > 0) memcpy(copy, text, length);
    return copy;
}

void gr_pile_free(gr_pile *pile) {
    while (pile->top) {
        struct gr_pile_block *below = pile->top->below;
        gr_free(&pile->allocator, pile->top);
        pile->top = below;
    }
    pile->used = pile->size = 0;
}

bool grue_sized_take(void *ours, size_t our_size, const void *theirs) {
    size_t size = 0;
    if (theirs) memcpy(&size, theirs, sizeof size);
    if (!ours || size <= sizeof size || size > LARGEST_DEF) return false;
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return true;
}

grue_status grue_sized_give(void *theirs, size_t size, const void *ours, size_t our_size) {
    if (!theirs || !ours || size <= sizeof size) return GRUE_ERROR_ARGUMENT;
    memset(theirs, 0, size);
    memcpy(theirs, ours, size < our_size ? size : our_size);
    memcpy(theirs, &size, sizeof size);
    return GRUE_OK;
}
