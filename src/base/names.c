#include "base/names.h"

#include <string.h>

/* Buckets hold id + 1, so that zero is empty. They are never more than half full. */
static uint32_t bucket_of(const gr_names *set, uint64_t hash, const char *text, size_t length) {
    uint32_t at = (uint32_t)hash & set->mask;
    for (; set->buckets[at]; at = (at + 1) & set->mask) {
        const gr_name *name = GR_AT(&set->names, gr_name, set->buckets[at] - 1);
        if (name->hash == hash && strncmp(name->text, text, length) == 0 && !name->text[length])
            break;
    }
    return at;
}

static bool make_room(gr_names *set, const grue_allocator *allocator) {
    if (set->buckets && (uint32_t)set->names.count < set->mask / 2) return true;
    uint32_t size = set->buckets ? (set->mask + 1) * 2 : 16;
    int32_t *buckets = gr_alloc(allocator, size, sizeof *buckets);
    if (!buckets) return false;
    for (int32_t id = 0; id < set->names.count; id++) {
        uint32_t at = (uint32_t)GR_AT(&set->names, gr_name, id)->hash & (size - 1);
        while (buckets[at]) at = (at + 1) & (size - 1);
        buckets[at] = id + 1;
    }
    gr_free(allocator, set->buckets);
    set->buckets = buckets;
    set->mask = size - 1;
    return true;
}

grue_id gr_names_find(const gr_names *set, const char *text, size_t length) {
    if (!set->buckets) return GRUE_NONE;
    return set->buckets[bucket_of(set, grue_hash_bytes(0, text, length), text, length)] - 1;
}

grue_id gr_names_add(gr_names *set, gr_pile *pile, const char *text, size_t length) {
    if (!make_room(set, &pile->allocator)) return GRUE_NONE;
    uint64_t hash = grue_hash_bytes(0, text, length);
    uint32_t at = bucket_of(set, hash, text, length);
    if (set->buckets[at]) return set->buckets[at] - 1;
    const char *copy = gr_pile_text(pile, text, length);
    gr_name *name = copy ? GR_PUSH(&pile->allocator, &set->names, gr_name) : NULL;
    if (!name) return GRUE_NONE;
    *name = (gr_name){copy, hash};
    set->buckets[at] = set->names.count;
    return set->names.count - 1;
}

void gr_names_free(gr_names *set, const grue_allocator *allocator) {
    gr_array_free(allocator, &set->names);
    gr_free(allocator, set->buckets);
    *set = (gr_names){0};
}
