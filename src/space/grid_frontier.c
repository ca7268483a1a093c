#include "space/grid_frontier.h"

#include <string.h>

enum { LEAST_NODE_BITS = 8 };

static int32_t bits_for(int32_t nodes) {
    int32_t bits = LEAST_NODE_BITS;
    while (bits <= GR_NODE_BITS && (1 << bits) < nodes) bits++;
    return bits;
}

bool gr_frontier_prepare(gr_frontier *frontier, const grue_allocator *allocator, int32_t nodes) {
    int32_t bits = bits_for(nodes);
    return bits <= GR_NODE_BITS &&
           gr_array_reserve(allocator, &frontier->nodes, sizeof(gr_node), 1 << bits) &&
           gr_array_reserve(allocator, &frontier->heap, sizeof(uint64_t), 1 << bits) &&
           gr_array_reserve(allocator, &frontier->slots, sizeof(uint32_t),
                            1 << (bits + GR_SPARSENESS_BITS));
}

/* The table is no wider than searches have needed, so that it stays in the cache. */
static void widen_table(gr_frontier *frontier, int32_t nodes) {
    frontier->slot_bits = bits_for(nodes) + GR_SPARSENESS_BITS;
    frontier->slots.count = 1 << frontier->slot_bits;
    uint32_t *slots = frontier->slots.items;
    memset(slots, 0, (size_t)frontier->slots.count * sizeof *slots);
    int32_t count = frontier->nodes.count;
    for (int32_t i = 0; i < count; i++) {
        gr_node *node = gr_frontier_node(frontier, i);
        frontier->nodes.count = i;
        (void)gr_frontier_probe(frontier, node->x, node->y, &node->slot);
        slots[node->slot] = (uint32_t)i;
    }
    frontier->nodes.count = count;
}

bool gr_frontier_grow(gr_frontier *frontier, const grue_allocator *allocator, int32_t more) {
    int32_t needed = frontier->nodes.count + more;
    if (!gr_frontier_prepare(frontier, allocator, needed)) return false;
    if (needed > frontier->slots.count >> GR_SPARSENESS_BITS) widen_table(frontier, needed);
    return gr_array_reserve(allocator, &frontier->heap, sizeof(uint64_t),
                            frontier->heap.count + more);
}

void gr_frontier_free(gr_frontier *frontier, const grue_allocator *allocator) {
    gr_array_free(allocator, &frontier->nodes);
    gr_array_free(allocator, &frontier->heap);
    gr_array_free(allocator, &frontier->slots);
    *frontier = (gr_frontier){0};
}
