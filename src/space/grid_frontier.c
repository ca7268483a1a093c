#include "space/grid_frontier.h"

/* The table has four slots for each node there is room for. */
enum { SPARSENESS_BITS = 2, LEAST_NODE_BITS = 8 };

static bool grow_nodes(gr_frontier *frontier, const grue_allocator *allocator, int32_t needed) {
    int32_t bits = LEAST_NODE_BITS;
    while (bits <= GR_NODE_BITS && (1 << bits) < needed) bits++;
    if (bits > GR_NODE_BITS) return false;
    uint32_t *slots = gr_alloc(allocator, (size_t)1 << (bits + SPARSENESS_BITS), sizeof *slots);
    if (!slots || !gr_array_reserve(allocator, &frontier->nodes, sizeof(gr_node), 1 << bits)) {
        gr_free(allocator, slots);
        return false;
    }
    gr_free(allocator, frontier->slots);
    frontier->slots = slots;
    frontier->slot_bits = bits + SPARSENESS_BITS;
    int32_t count = frontier->nodes.count;
    for (int32_t i = 0; i < count; i++) {
        gr_node *node = gr_frontier_node(frontier, i);
        frontier->nodes.count = i;
        (void)gr_frontier_probe(frontier, node->x, node->y, &node->slot);
        slots[node->slot] = (uint32_t)i;
    }
    frontier->nodes.count = count;
    return true;
}

bool gr_frontier_grow(gr_frontier *frontier, const grue_allocator *allocator, int32_t more) {
    int32_t needed = frontier->nodes.count + more;
    if (needed > frontier->nodes.capacity && !grow_nodes(frontier, allocator, needed)) return false;
    return gr_array_reserve(allocator, &frontier->heap, sizeof(uint64_t),
                            gr_greater(frontier->heap.count + more, frontier->nodes.capacity));
}

void gr_frontier_free(gr_frontier *frontier, const grue_allocator *allocator) {
    gr_array_free(allocator, &frontier->nodes);
    gr_array_free(allocator, &frontier->heap);
    gr_free(allocator, frontier->slots);
    *frontier = (gr_frontier){0};
}
