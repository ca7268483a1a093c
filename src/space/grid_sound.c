/* How far a sound travels.
 *
 * Where no clear line joins the two ends, the sound spreads over the corners of cells, since that
 * is where a shortest way bends. A corner takes its neighbour's parent for its own if the line from
 * there proves clear (Lazy Theta*), which gives distances at any angle. A flood stops once it has
 * reached its listener and goes on for the next. Its steps always come in the same order and a
 * closed corner never changes, so an answer is the same however far the flood had come. */
#include "space/grid_frontier.h"
#include "space/grid_trace.h"

enum { SOURCE = 0, PRIORITY_SHIFT = 6 };
enum { LINE_UNCHECKED, LINE_CLEAR, LINE_PAID }; /* the last: with muffling, and counted */

/* Further than any range, and small enough to add a few of. */
#define ENDLESS (INT64_C(1) << 56)

typedef struct spread {
    const grue_grid *grid;
    const gr_plane *deaf;
    gr_frontier *frontier;
    const grue_allocator *allocator;
    gr_fixed source;
    int64_t limit;
} spread;

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

static int64_t length_of(gr_fixed a, gr_fixed b) {
    int64_t dx = a.x - b.x;
    int64_t dy = a.y - b.y;
    return (int64_t)sqrt((double)(dx * dx + dy * dy));
}

/* What it costs to pass through a cell. */
static int64_t toll(const spread *s, int32_t x, int32_t y) {
    if (!gr_plane_get(s->deaf, x, y)) return 0;
    const grue_terrain *terrain = gr_grid_terrain(s->grid, x, y);
    if (!terrain || !(terrain->muffle > 0)) return ENDLESS;
    return (int64_t)(gr_min(terrain->muffle * s->grid->per_metre, 1e9) * GR_FIXED_ONE);
}

/* A sound made inside a wall, as by an arrow, gets out of it. */
static int64_t own_toll(const spread *s, int32_t x, int32_t y) {
    int64_t cost = toll(s, x, y);
    return cost == ENDLESS ? 0 : cost;
}

/* The tolls of the cells round a corner, as [row][column]. */
typedef struct corner {
    int64_t tolls[2][2];
} corner;

static corner corner_at(const spread *s, int32_t x, int32_t y) {
    return (corner){
        {{toll(s, x - 1, y - 1), toll(s, x, y - 1)}, {toll(s, x - 1, y), toll(s, x, y)}}};
}

/* What it costs to squeeze between two cells that touch only here. */
static int64_t pinch(const spread *s, int32_t x, int32_t y) {
    uint64_t above = gr_plane_window(s->deaf, x - 1, y - 1) & 3;
    uint64_t below = gr_plane_window(s->deaf, x - 1, y) & 3;
    if (!above || !below) return 0;
    corner c = corner_at(s, x, y);
    for (int32_t i = 0; i < 2; i++) {
        int64_t cheaper = least(c.tolls[0][i], c.tolls[1][1 - i]);
        if (cheaper > most(c.tolls[0][1 - i], c.tolls[1][i])) return cheaper;
    }
    return 0;
}

/* To the next corner: across a cell, or along the cheaper side of an edge. */
static int64_t edge_toll(const corner *c, int32_t dx, int32_t dy) {
    if (dx == 0) return least(c->tolls[dy > 0][0], c->tolls[dy > 0][1]);
    if (dy == 0) return least(c->tolls[0][dx > 0], c->tolls[1][dx > 0]);
    return c->tolls[dy > 0][dx > 0];
}

static gr_fixed corner_point(int32_t x, int32_t y) {
    return (gr_fixed){x * GR_FIXED_ONE, y * GR_FIXED_ONE};
}

static gr_fixed point_of(const spread *s, int32_t index) {
    const gr_node *node = gr_frontier_node(s->frontier, index);
    return index == SOURCE ? s->source : corner_point(node->x, node->y);
}

static int64_t cost_via(const spread *s, int32_t index, gr_fixed to) {
    return gr_frontier_node(s->frontier, index)->cost + length_of(point_of(s, index), to);
}

static int32_t closed_at(const spread *s, int32_t x, int32_t y) {
    uint32_t slot;
    int32_t index = gr_frontier_probe(s->frontier, x, y, &slot);
    return index != GRUE_NONE && gr_frontier_node(s->frontier, index)->closed ? index : GRUE_NONE;
}

static void offer(const spread *s, int32_t x, int32_t y, int32_t parent, int64_t extra,
                  uint8_t line) {
    if (extra >= ENDLESS) return;
    int32_t index = gr_frontier_meet(s->frontier, x, y);
    gr_node *node = gr_frontier_node(s->frontier, index);
    if (node->closed || (node->parent == parent && node->line == LINE_UNCHECKED && extra == 0))
        return;
    int64_t cost = cost_via(s, parent, corner_point(x, y)) + extra;
    if (cost < node->cost) cost += pinch(s, x, y);
    if (cost >= node->cost || cost > s->limit) return;
    node->cost = cost;
    node->parent = parent;
    node->line = line;
    gr_frontier_push(s->frontier, index, cost >> PRIORITY_SHIFT);
}

static bool shares_line(const spread *s, int32_t x, int32_t y, int32_t parent) {
    int32_t index = closed_at(s, x, y);
    if (index == GRUE_NONE) return false;
    const gr_node *node = gr_frontier_node(s->frontier, index);
    return node->parent == parent && node->line == LINE_CLEAR && pinch(s, x, y) == 0;
}

/* No cell fits between clear lines to two neighbouring corners, which saves most long traces. */
static bool sees_parent(const spread *s, const gr_node *node) {
    gr_fixed here = corner_point(node->x, node->y);
    gr_fixed there = point_of(s, node->parent);
    int32_t sx = gr_sign(there.x - here.x);
    int32_t sy = gr_sign(there.y - here.y);
    int32_t wide = (there.x - here.x) * sx;
    int32_t high = (there.y - here.y) * sy;
    if (gr_lesser(wide, high) > 2 * GR_FIXED_ONE &&
        !gr_plane_get(s->deaf, node->x - (sx < 0), node->y - (sy < 0)) &&
        shares_line(s, node->x + sx, node->y + sy, node->parent) &&
        shares_line(s, node->x + (wide >= high) * sx, node->y + (wide < high) * sy, node->parent))
        return true;
    return gr_trace_clear(s->deaf, there, here);
}

/* After its line proved blocked, a corner takes the best that its closed neighbours offer. */
static void reconsider(const spread *s, gr_node *node) {
    corner c = corner_at(s, node->x, node->y);
    gr_fixed here = corner_point(node->x, node->y);
    int32_t refused = node->parent;
    node->cost = INT64_MAX;
    node->parent = GRUE_NONE;
    for (int32_t i = 0; i < 9; i++) {
        int32_t dx = i % 3 - 1;
        int32_t dy = i / 3 - 1;
        int32_t index = closed_at(s, node->x + dx, node->y + dy);
        if (index == GRUE_NONE) continue;
        int64_t extra = edge_toll(&c, dx, dy);
        int32_t beyond = gr_frontier_node(s->frontier, index)->parent;
        if (extra == 0 && beyond != refused && cost_via(s, beyond, here) < node->cost &&
            gr_trace_clear(s->deaf, point_of(s, beyond), here))
            index = beyond;
        offer(s, node->x, node->y, index, extra, extra ? LINE_PAID : LINE_CLEAR);
    }
}

static void step(const spread *s) {
    int64_t priority;
    int32_t index = gr_frontier_pop(s->frontier, &priority);
    gr_node *node = gr_frontier_node(s->frontier, index);
    if (node->closed || priority != node->cost >> PRIORITY_SHIFT) return;
    if (node->line == LINE_UNCHECKED) {
        if (!sees_parent(s, node)) {
            reconsider(s, node);
            return;
        }
        node->line = LINE_CLEAR;
    }
    node->closed = true;
    corner c = corner_at(s, node->x, node->y);
    for (int32_t i = 0; i < 9; i++) {
        int32_t dx = i % 3 - 1;
        int32_t dy = i / 3 - 1;
        if (dx == 0 && dy == 0) continue;
        int64_t extra = edge_toll(&c, dx, dy);
        bool direct = extra == 0 && node->line == LINE_CLEAR;
        offer(s, node->x + dx, node->y + dy, direct ? node->parent : index, extra,
              direct  ? LINE_UNCHECKED
              : extra ? LINE_PAID
                      : LINE_CLEAR);
    }
}

/* A point on the face of a wall belongs to the open side. */
static gr_fixed cell_of(const spread *s, gr_fixed at) {
    gr_fixed best = {at.x >> GR_FIXED_BITS, at.y >> GR_FIXED_BITS};
    for (int32_t i = 1; i < 4; i++) {
        gr_fixed other = {((at.x + GR_FIXED_ONE - i % 2) >> GR_FIXED_BITS) - 1,
                          ((at.y + GR_FIXED_ONE - i / 2) >> GR_FIXED_BITS) - 1};
        if (!gr_grid_inside(s->grid, best.x, best.y) ||
            toll(s, other.x, other.y) < toll(s, best.x, best.y))
            best = other;
    }
    return best;
}

static bool begin(const spread *s) {
    gr_frontier_clear(s->frontier);
    if (!gr_frontier_reserve(s->frontier, s->allocator, 5)) return false;
    gr_fixed cell = cell_of(s, s->source);
    gr_node *source = gr_frontier_node(s->frontier, gr_frontier_meet(s->frontier, -9, -9));
    source->cost = own_toll(s, cell.x, cell.y);
    source->parent = SOURCE;
    uint8_t line = toll(s, cell.x, cell.y) ? LINE_PAID : LINE_CLEAR;
    for (int32_t i = 0; i < 4; i++) offer(s, cell.x + i % 2, cell.y + i / 2, SOURCE, 0, line);
    return true;
}

/* Spreads until a corner is closed or cannot be. False when out of memory. */
static bool reach(const spread *s, int32_t x, int32_t y) {
    if (pinch(s, x, y) == ENDLESS) return true;
    if (!gr_frontier_reserve(s->frontier, s->allocator, 1)) return false;
    while (s->frontier->heap.count > 0 && closed_at(s, x, y) == GRUE_NONE) {
        if (!gr_frontier_reserve(s->frontier, s->allocator, 9)) return false;
        step(s);
    }
    return true;
}

static bool hear(const spread *s, gr_fixed to, int64_t *best) {
    gr_fixed cell = cell_of(s, to);
    int32_t tried = GRUE_NONE;
    for (int32_t i = 0; i < 4; i++) {
        if (!reach(s, cell.x + i % 2, cell.y + i / 2)) return false;
        int32_t index = closed_at(s, cell.x + i % 2, cell.y + i / 2);
        if (index == GRUE_NONE) continue;
        *best = least(*best, cost_via(s, index, to) + own_toll(s, cell.x, cell.y));
        int32_t parent = gr_frontier_node(s->frontier, index)->parent;
        if (parent != tried && cost_via(s, parent, to) < *best &&
            gr_trace_clear(s->deaf, point_of(s, parent), to))
            *best = cost_via(s, parent, to);
        tried = parent;
    }
    return true;
}

/* The tolls on the straight line, which is exact for a door between the two ends. */
static int64_t straight_toll(const spread *s, gr_fixed to) {
    if (gr_on_edge(s->source.x, to.x) || gr_on_edge(s->source.y, to.y)) return ENDLESS;
    int64_t sum = 0;
    for (gr_trace trace = gr_trace_start(s->source, to); sum < ENDLESS; gr_trace_step(&trace)) {
        sum += toll(s, trace.x, trace.y);
        if (trace.left == 0) break;
        if (trace.lead == 0)
            sum += least(toll(s, trace.x + trace.step_x, trace.y),
                         toll(s, trace.x, trace.y + trace.step_y));
    }
    return sum;
}

/* The flood of this sound, or else the one longest unused, emptied. */
static gr_flood *flood_for(grue_search *search, const grue_grid *grid, gr_point from,
                           double range) {
    gr_flood *oldest = search->floods;
    for (gr_flood *flood = search->floods; flood < search->floods + GR_SEARCH_FLOODS; flood++) {
        if (flood->used && flood->revision == grid->revision && flood->range == range &&
            flood->from.x == from.x && flood->from.y == from.y)
            return flood;
        if (flood->used < oldest->used) oldest = flood;
    }
    *oldest = (gr_flood){oldest->frontier, grid->revision, 0, from, range};
    return oldest;
}

grue_status gr_grid_sound(const grue_grid *grid, grue_search *search, const grue_question *question,
                          grue_answer *answer) {
    gr_point from = gr_grid_point(grid, question->from);
    gr_point to = gr_grid_point(grid, question->to);
    double range = gr_grid_range(grid, question->range);
    double distance = gr_point_distance(from, to);
    spread s = {grid, &grid->planes[GR_PLANE_DEAF], NULL, &search->allocator};
    gr_fixed end;
    if (distance > range + 1e-6 || !gr_fixed_of(grid, from, &s.source) ||
        !gr_fixed_of(grid, to, &end))
        return GRUE_OK;
    if (!gr_trace_clear(s.deaf, s.source, end)) {
        gr_flood *flood = flood_for(search, grid, from, range);
        s.frontier = &flood->frontier;
        /* A listener within range may be heard through a corner of its cell that is not. */
        s.limit = (int64_t)((range + 1.5) * GR_FIXED_ONE);
        int64_t best = length_of(s.source, end) + straight_toll(&s, end);
        bool done = (flood->used || begin(&s)) && hear(&s, end, &best);
        flood->used = done ? ++search->clock : 0;
        if (!done) return GRUE_ERROR_MEMORY;
        distance = gr_max(distance, (double)best / GR_FIXED_ONE);
        if (distance > range + 1e-6) return GRUE_OK;
    }
    double rise =
        isfinite(question->to.z - question->from.z) ? question->to.z - question->from.z : 0;
    double metres = sqrt(distance * grid->cell * distance * grid->cell + rise * rise);
    if (metres > (range + 1e-6) * grid->cell) return GRUE_OK;
    answer->status = GRUE_ANSWER_WHOLE;
    answer->value = metres;
    return GRUE_OK;
}
