/* The open and closed nodes of a best-first search. Memory follows the nodes met, not the level.
 *
 * The table of slots is never cleared: a slot counts only if the node it names points back at it.
 * A queue entry is one word, the priority above the node's number, so that the order of nodes is
 * total and owes nothing to the table's size. Of equal priorities the newest node comes first. */
#ifndef GR_GRID_FRONTIER_H
#define GR_GRID_FRONTIER_H

#include "space/grid_parts.h"

enum { GR_NODE_BITS = 26, GR_NODE_MASK = (1 << GR_NODE_BITS) - 1 };

/* The table has four slots for each node that it can take. */
enum { GR_SPARSENESS_BITS = 2 };

/* Takes the memory for this many nodes, and touches none of it until a search needs it. */
bool gr_frontier_prepare(gr_frontier *frontier, const grue_allocator *allocator, int32_t nodes);
bool gr_frontier_grow(gr_frontier *frontier, const grue_allocator *allocator, int32_t more);
void gr_frontier_free(gr_frontier *frontier, const grue_allocator *allocator);

/* Makes room for `more` nodes and as many entries in the queue. Nodes may move. */
static inline bool gr_frontier_reserve(gr_frontier *frontier, const grue_allocator *allocator,
                                       int32_t more) {
    return (frontier->nodes.count + more <= frontier->slots.count >> GR_SPARSENESS_BITS &&
            frontier->heap.count + more <= frontier->heap.capacity) ||
           gr_frontier_grow(frontier, allocator, more);
}

static inline void gr_frontier_clear(gr_frontier *frontier) {
    frontier->nodes.count = frontier->heap.count = 0;
}

static inline gr_node *gr_frontier_node(const gr_frontier *frontier, int32_t index) {
    return GR_AT(&frontier->nodes, gr_node, index);
}

/* The node at a place; or GRUE_NONE, and in *slot where it would go. */
static inline int32_t gr_frontier_probe(const gr_frontier *frontier, int32_t x, int32_t y,
                                        uint32_t *slot) {
    uint32_t at =
        ((uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U) >> (32 - frontier->slot_bits);
    for (;; at = (at + 1) & ((1U << frontier->slot_bits) - 1)) {
        uint32_t index = *GR_AT(&frontier->slots, uint32_t, at);
        if (index >= (uint32_t)frontier->nodes.count) break;
        const gr_node *node = gr_frontier_node(frontier, (int32_t)index);
        if (node->slot != at) break;
        if (node->x == x && node->y == y) return (int32_t)index;
    }
    *slot = at;
    return GRUE_NONE;
}

/* The node at a place, which is added at an endless cost if it is new. */
static inline int32_t gr_frontier_meet(gr_frontier *frontier, int32_t x, int32_t y) {
    uint32_t slot = 0;
    int32_t index = gr_frontier_probe(frontier, x, y, &slot);
    if (index != GRUE_NONE) return index;
    index = frontier->nodes.count++;
    *GR_AT(&frontier->slots, uint32_t, slot) = (uint32_t)index;
    *gr_frontier_node(frontier, index) = (gr_node){
        .cost = INT64_MAX, .x = (int16_t)x, .y = (int16_t)y, .parent = GRUE_NONE, .slot = slot};
    return index;
}

static inline void gr_heap_raise(uint64_t *heap, int32_t at, uint64_t entry) {
    for (; at > 0 && heap[(at - 1) >> 1] > entry; at = (at - 1) >> 1)
        heap[at] = heap[(at - 1) >> 1];
    heap[at] = entry;
}

/* A heap of words, the least first. There must be room. */
static inline void gr_heap_push(gr_array *heap, uint64_t entry) {
    gr_heap_raise(heap->items, heap->count++, entry);
}

static inline uint64_t gr_heap_pop(gr_array *from) {
    uint64_t *heap = from->items;
    uint64_t first = heap[0];
    int32_t count = --from->count;
    int32_t hole = 0;
    /* Sinking the hole to a leaf needs no branch that depends on the entries. */
    for (int32_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1] < heap[child];
        heap[hole] = heap[child];
        hole = child;
    }
    if (hole < count) gr_heap_raise(heap, hole, heap[count]);
    return first;
}

/* A priority has 38 bits. */
static inline void gr_frontier_push(gr_frontier *frontier, int32_t index, int64_t priority) {
    gr_heap_push(&frontier->heap,
                 (uint64_t)priority << GR_NODE_BITS | (uint64_t)(GR_NODE_MASK - index));
}

/* Takes the first entry of a queue that is not empty. A node may be in it more than once. */
static inline int32_t gr_frontier_pop(gr_frontier *frontier, int64_t *priority) {
    uint64_t first = gr_heap_pop(&frontier->heap);
    *priority = (int64_t)(first >> GR_NODE_BITS);
    return GR_NODE_MASK - (int32_t)(first & GR_NODE_MASK);
}

#endif
