/* Boxes on the floor, in a tree that halves them again and again. It suits things of any size that
 * lie anywhere: lamps, clouds, trails, regions and players. For a multitude of points that move in
 * every step, buckets.h is quicker to sort. */
#ifndef GR_BOXES_H
#define GR_BOXES_H

#include "state/world.h"

typedef struct gr_box {
    float left, top, right, bottom;
} gr_box;

#define GR_NO_BOX ((gr_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline void gr_widen(gr_box *bounds, gr_box by) {
    bounds->left = by.left < bounds->left ? by.left : bounds->left;
    bounds->top = by.top < bounds->top ? by.top : bounds->top;
    bounds->right = by.right > bounds->right ? by.right : bounds->right;
    bounds->bottom = by.bottom > bounds->bottom ? by.bottom : bounds->bottom;
}

static inline gr_box gr_box_at(grue_vec3 point) {
    return (gr_box){point.x, point.y, point.x, point.y};
}

static inline gr_box gr_box_of(const grue_area *area) {
    return (gr_box){area->from.x, area->from.y, area->to.x, area->to.y};
}

/* It holds all within `reach` of the point, however their distance is rounded. */
gr_box gr_box_round(grue_vec3 centre, double reach);
/* The square of the distance between two. */
float gr_box_gap(gr_box a, gr_box b);

typedef struct gr_boxed {
    gr_box box;
    int32_t number; /* in the order they were added */
} gr_boxed;

typedef struct gr_boxes {
    gr_array items; /* gr_boxed */
    gr_array nodes; /* gr_box: the first holds all, and node n has children 2n + 1 and 2n + 2 */
    bool sorted;
} gr_boxes;

/* ---- Building: clear it, add each box, and sort ---- */

bool gr_boxes_reserve(gr_boxes *tree, const grue_allocator *memory, int32_t count);
void gr_boxes_free(gr_boxes *tree, const grue_allocator *memory);

static inline void gr_boxes_clear(gr_boxes *tree) {
    tree->items.count = 0;
    tree->sorted = false;
}

/* There must be room. */
static inline void gr_boxes_add(gr_boxes *tree, gr_box box) {
    int32_t number = tree->items.count++;
    *GR_AT(&tree->items, gr_boxed, number) = (gr_boxed){box, number};
}

void gr_boxes_sort(gr_boxes *tree);

/* ---- Asking ---- */

/* The least gr_box_gap from any, or `most` if none is less. It stops at one of `enough`. */
float gr_boxes_nearest(const gr_boxes *tree, gr_box from, float enough, float most);

typedef struct gr_box_walk {
    int32_t at, count;
    bool picked; /* they are in `numbers`; if not, it walks every one */
    int32_t numbers[64];
} gr_box_walk;

/* Walks at least those that touch `area`, by rising number. If the tree is not sorted, as while it
 * is out of date, that is all `count` of them. */
void gr_boxes_walk(gr_box_walk *walk, const gr_boxes *tree, gr_box area, int32_t count);

/* GRUE_NONE ends it. */
static inline int32_t gr_boxes_next(gr_box_walk *walk) {
    if (walk->at == walk->count) return GRUE_NONE;
    return walk->picked ? walk->numbers[walk->at++] : walk->at++;
}

#endif
