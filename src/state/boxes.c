#include "state/boxes.h"

enum { LEAF = 8, DEEPEST = 32 };

typedef struct branch {
    int32_t node, first, end;
    float gap;
} branch;

static bool is_leaf(branch at) { return at.end - at.first <= LEAF; }

static branch lower_half(branch at) {
    return (branch){2 * at.node + 1, at.first, (at.first + at.end) / 2};
}

static branch upper_half(branch at) {
    return (branch){2 * at.node + 2, (at.first + at.end) / 2, at.end};
}

gr_box gr_box_round(grue_vec3 centre, double reach) {
    float margin = (float)gr_min(reach * 1.001 + 0.01, 4 * GRUE_MAX_COORDINATE);
    return (gr_box){centre.x - margin, centre.y - margin, centre.x + margin, centre.y + margin};
}

static float larger(float a, float b) { return a > b ? a : b; }

float gr_box_gap(gr_box a, gr_box b) {
    float x = larger(larger(b.left - a.right, a.left - b.right), 0);
    float y = larger(larger(b.top - a.bottom, a.top - b.bottom), 0);
    return x * x + y * y;
}

/* ---- Building ---- */

bool gr_boxes_reserve(gr_boxes *tree, const grue_allocator *memory, int32_t count) {
    return count == 0 || (gr_array_reserve(memory, &tree->items, sizeof(gr_boxed), count) &&
                          gr_array_reserve(memory, &tree->nodes, sizeof(gr_box), count / 2 + 2));
}

void gr_boxes_free(gr_boxes *tree, const grue_allocator *memory) {
    gr_array_free(memory, &tree->items);
    gr_array_free(memory, &tree->nodes);
    tree->sorted = false;
}

static float middle_of(const gr_boxed *item, bool down) {
    return down ? item->box.top + item->box.bottom : item->box.left + item->box.right;
}

/* Quickselect: afterwards nothing before `middle` is above it, and nothing after is below. */
static void split(gr_boxed *items, int32_t low, int32_t high, int32_t middle, bool down) {
    while (low < high) {
        float pivot = middle_of(&items[middle], down);
        int32_t i = low, j = high;
        while (i <= j) {
            while (middle_of(&items[i], down) < pivot) i++;
            while (middle_of(&items[j], down) > pivot) j--;
            if (i > j) break;
            gr_boxed swapped = items[i];
            items[i++] = items[j];
            items[j--] = swapped;
        }
        if (j < middle) low = i;
        if (middle < i) high = j;
    }
}

void gr_boxes_sort(gr_boxes *tree) {
    gr_boxed *items = tree->items.items;
    branch stack[DEEPEST] = {{0, 0, tree->items.count}};
    tree->sorted = true;
    for (int32_t depth = tree->items.count > 0; depth > 0;) {
        branch at = stack[--depth];
        gr_box all = GR_NO_BOX;
        for (int32_t i = at.first; i < at.end; i++) gr_widen(&all, items[i].box);
        *GR_AT(&tree->nodes, gr_box, at.node) = all;
        if (is_leaf(at)) continue;
        split(items, at.first, at.end - 1, lower_half(at).end,
              all.bottom - all.top > all.right - all.left);
        stack[depth++] = lower_half(at);
        stack[depth++] = upper_half(at);
    }
}

/* ---- Asking ---- */

float gr_boxes_nearest(const gr_boxes *tree, gr_box from, float enough, float most) {
    const gr_boxed *items = tree->items.items;
    const gr_box *nodes = tree->nodes.items;
    branch stack[DEEPEST];
    stack[0] = (branch){0, 0, tree->items.count};
    for (int32_t depth = 1; depth > 0 && most > enough;) {
        branch at = stack[--depth];
        if (at.gap >= most) continue;
        if (is_leaf(at)) {
            for (int32_t i = at.first; i < at.end; i++) {
                float gap = gr_box_gap(from, items[i].box);
                most = gap < most ? gap : most;
            }
            continue;
        }
        branch low = lower_half(at), high = upper_half(at);
        low.gap = gr_box_gap(from, nodes[low.node]);
        high.gap = gr_box_gap(from, nodes[high.node]);
        stack[depth++] = low.gap < high.gap ? high : low;
        stack[depth++] = low.gap < high.gap ? low : high;
    }
    return most;
}

static bool touch(gr_box a, gr_box b) {
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

/* False if there is no room for it. */
static bool pick(gr_box_walk *walk, int32_t number) {
    if (walk->count == GR_COUNT(walk->numbers)) return false;
    int32_t at = walk->count++;
    for (; at > 0 && walk->numbers[at - 1] > number; at--)
        walk->numbers[at] = walk->numbers[at - 1];
    walk->numbers[at] = number;
    return true;
}

static bool pick_all(gr_box_walk *walk, const gr_boxes *tree, gr_box area) {
    const gr_boxed *items = tree->items.items;
    branch stack[DEEPEST];
    stack[0] = (branch){0, 0, tree->items.count};
    for (int32_t depth = tree->items.count > 0; depth > 0;) {
        branch at = stack[--depth];
        if (!touch(*GR_AT(&tree->nodes, gr_box, at.node), area)) continue;
        if (!is_leaf(at)) {
            stack[depth++] = lower_half(at);
            stack[depth++] = upper_half(at);
            continue;
        }
        for (int32_t i = at.first; i < at.end; i++)
            if (touch(items[i].box, area) && !pick(walk, items[i].number)) return false;
    }
    return true;
}

void gr_boxes_walk(gr_box_walk *walk, const gr_boxes *tree, gr_box area, int32_t count) {
    walk->at = walk->count = 0;
    walk->picked = tree->sorted && pick_all(walk, tree, area);
    if (!walk->picked) walk->count = count;
}
