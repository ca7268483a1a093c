/* A set of distinct strings, numbered in the order they were added. */
#ifndef GR_NAMES_H
#define GR_NAMES_H

#include "base/memory.h"

typedef struct gr_name {
    const char *text;
    uint64_t hash; /* grue_hash_bytes(0, text): what the world's hash sees in place of an id */
} gr_name;

typedef struct gr_names {
    gr_array names; /* gr_name */
    int32_t *buckets;
    uint32_t mask;
} gr_names;

grue_id gr_names_find(const gr_names *set, const char *text, size_t length);
/* Finds or adds; the text is copied into the pile. GRUE_NONE if memory runs out. */
grue_id gr_names_add(gr_names *set, gr_pile *pile, const char *text, size_t length);
void gr_names_free(gr_names *set, const grue_allocator *allocator);

static inline const gr_name *gr_names_get(const gr_names *set, grue_id id) {
    return id >= 0 && id < set->names.count ? GR_AT(&set->names, gr_name, id) : NULL;
}

#endif
