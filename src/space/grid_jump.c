/* Shortest paths in eight directions, by jump point search (Harabor and Grastien).
 *
 * Of equally short paths only the one that takes its diagonal steps first is followed, so a path
 * turns only just past the end of a wall. The graph marks those places in bit planes, and a
 * straight run is a search for the next set bit. The bend from a diagonal into a straight run is
 * never queued: it is worked out again from its two ends. Beside a ledge the rule does not hold,
 * so runs stop there and every direction is tried. */
#include "space/grid_frontier.h"

/* Whole costs make equal paths exactly equal. Their ratio is the root of 2 to seven digits. */
enum { STRAIGHT = 2378, DIAGONAL = 3363 };

typedef struct jumper {
    const grue_grid *grid;
    const gr_graph *graph;
    gr_frontier *frontier;
    const grue_allocator *allocator;
    int32_t goal[2];         /* off the level, for a party */
    int32_t low[2], high[2]; /* the box round all that is sought */
    gr_party *party;
    int32_t unmet; /* of its members */
    int64_t limit;
    int32_t parent; /* the node being expanded */
    int64_t work;
    bool starved;
} jumper;

static inline int64_t estimate(const jumper *j, int32_t x, int32_t y) {
    int32_t dx = gr_greater(gr_greater(x - j->high[0], j->low[0] - x), 0);
    int32_t dy = gr_greater(gr_greater(y - j->high[1], j->low[1] - y), 0);
    return STRAIGHT * gr_greater(dx, dy) + (DIAGONAL - STRAIGHT) * gr_lesser(dx, dy);
}

/* Returns the least that the place is now known to cost. */
static int64_t arrive(jumper *j, int32_t x, int32_t y, int32_t dx, int32_t dy, int64_t cost) {
    int64_t total = cost + estimate(j, x, y);
    if (total > j->limit) return cost;
    if (!gr_frontier_reserve(j->frontier, j->allocator, 1)) {
        j->starved = true;
        return cost;
    }
    int32_t index = gr_frontier_meet(j->frontier, x, y);
    gr_node *node = gr_frontier_node(j->frontier, index);
    if (cost >= node->cost) return node->cost;
    node->cost = cost;
    node->parent = j->parent;
    node->dx = (int8_t)dx;
    node->dy = (int8_t)dy;
    gr_frontier_push(j->frontier, index, total);
    return cost;
}

/* The first member on a line inside the box. */
static int32_t *line_head(const jumper *j, int32_t axis, int32_t line) {
    int32_t rows = j->high[1] - j->low[1] + 1;
    return GR_AT(&j->party->lines, int32_t, axis * rows + line - j->low[1 - axis]);
}

static void meet_members(jumper *j, int32_t axis, int32_t line, int32_t at, int32_t stop,
                         int64_t cost) {
    if (line < j->low[1 - axis] || line > j->high[1 - axis]) return;
    for (int32_t index = *line_head(j, axis, line); index != GRUE_NONE;) {
        gr_member *member = GR_AT(&j->party->members, gr_member, index);
        int32_t place = axis ? member->start.y : member->start.x;
        index = member->next[axis];
        if ((place - at) * (stop - place) < 0) continue;
        int64_t total = cost + STRAIGHT * gr_greater(place - at, at - place);
        if (total >= member->cost) continue;
        j->unmet -= member->parent == GRUE_NONE;
        member->cost = total;
        member->parent = j->parent;
    }
}

/* All that a straight run in one direction reads, copied so that a loop can keep it at hand. */
typedef struct track {
    const uint64_t *stops, *blocked;
    ptrdiff_t stride;
    int32_t axis, step;
    int32_t goal_line;
    bool for_party;
} track;

static inline track track_of(const jumper *j, int32_t axis, int32_t step) {
    const gr_plane *stops = &j->graph->stops[axis][step < 0];
    return (track){stops->words,
                   j->graph->blocked[axis].words,
                   stops->stride,
                   axis,
                   step,
                   j->goal[1 - axis],
                   j->party != NULL};
}

/* The first stop after `at` on a line, and whether it is blocked. The margin always holds one. */
static inline int32_t next_stop(const track *t, int32_t line, int32_t at, bool *blocked) {
    ptrdiff_t word = (at >> 6) * t->stride + line;
    int32_t first = at & ~63, bit;
    if (t->step > 0) {
        uint64_t bits = t->stops[word] & ~UINT64_C(1) << (at & 63);
        for (; !bits; first += 64) bits = t->stops[word += t->stride];
        bit = gr_lowest_bit(bits);
    } else {
        uint64_t bits = t->stops[word] & ~(~UINT64_C(0) << (at & 63));
        for (; !bits; first -= 64) bits = t->stops[word -= t->stride];
        bit = gr_highest_bit(bits);
    }
    *blocked = t->blocked[word] >> bit & 1;
    return first + bit;
}

/* False if no diagonal step should be taken beside it: its first step is blocked, or it ends at a
 * node so cheap that coming back from there, and turning aside, beats that diagonal. */
static inline bool run_on(jumper *j, const track *t, int32_t line, int32_t at, int64_t cost) {
    bool blocked;
    int32_t stop = next_stop(t, line, at, &blocked), step = t->step;
    if (t->for_party) meet_members(j, t->axis, line, at, stop, cost);
    if (line == t->goal_line && (j->goal[t->axis] - at) * step > 0 &&
        (stop - j->goal[t->axis]) * step > 0)
        stop = j->goal[t->axis];
    else if (blocked)
        return stop != at + step;
    int64_t length = STRAIGHT * (stop - at) * step;
    int64_t least = t->axis == 0 ? arrive(j, stop, line, step, 0, cost + length)
                                 : arrive(j, line, stop, 0, step, cost + length);
    return least + length >= cost + DIAGONAL;
}

/* Runs straight along an axis. */
static inline bool run(jumper *j, int32_t axis, int32_t line, int32_t at, int32_t step,
                       int64_t cost) {
    track t = track_of(j, axis, step);
    return run_on(j, &t, line, at, cost);
}

/* Goes diagonally from a node whose two straight steps that way are open. */
static inline void run_diagonal(jumper *j, int32_t x, int32_t y, int32_t dx, int32_t dy,
                                int64_t cost) {
    const track across = track_of(j, 0, dx), down = track_of(j, 1, dy);
    const gr_plane blocked = j->graph->blocked[0];
    const gr_plane *rough = j->graph->has_ledges ? &j->graph->rough[0] : NULL;
    int64_t steps = 0;
    for (bool open = true; open && !gr_plane_get(&blocked, x + dx, y + dy); steps++) {
        x += dx;
        y += dy;
        cost += DIAGONAL;
        if ((x == down.goal_line && y == across.goal_line) ||
            (rough && gr_plane_get(rough, x, y))) {
            (void)arrive(j, x, y, dx, dy, cost);
            break;
        }
        open = run_on(j, &across, y, x, cost);
        open &= run_on(j, &down, x, y, cost);
    }
    j->work += steps;
}

static bool ledge_ahead(const jumper *j, int32_t x, int32_t y, int32_t dx, int32_t dy) {
    return j->graph->has_ledges &&
           gr_plane_get(&j->grid->planes[dx ? GR_PLANE_LEDGE_X : GR_PLANE_LEDGE_Y], x - (dx < 0),
                        y - (dy < 0));
}

static void expand_fully(jumper *j, int32_t x, int32_t y, int64_t cost) {
    bool open[2][2];
    for (int32_t i = 0; i < 2; i++) {
        int32_t step = 2 * i - 1;
        open[0][i] = !ledge_ahead(j, x, y, step, 0) && run(j, 0, y, x, step, cost);
        open[1][i] = !ledge_ahead(j, x, y, 0, step) && run(j, 1, x, y, step, cost);
    }
    for (int32_t i = 0; i < 4; i++) {
        int32_t dx = i % 2 * 2 - 1;
        int32_t dy = i / 2 * 2 - 1;
        if (open[0][i % 2] && open[1][i / 2] && !ledge_ahead(j, x + dx, y, 0, dy) &&
            !ledge_ahead(j, x, y + dy, dx, 0))
            run_diagonal(j, x, y, dx, dy, cost);
    }
}

/* Goes on, and turns round the end of the wall on either side. */
static inline void expand_along(jumper *j, int32_t axis, int32_t line, int32_t at, int32_t step,
                                int64_t cost) {
    const gr_plane *blocked = &j->graph->blocked[axis];
    bool ahead = run(j, axis, line, at, step, cost);
    for (int32_t side = -1; side <= 1; side += 2) {
        if (!gr_plane_get(blocked, at - step, line + side) ||
            gr_plane_get(blocked, at, line + side))
            continue;
        (void)run(j, 1 - axis, at, line, side, cost);
        if (!ahead) continue;
        if (axis == 0)
            run_diagonal(j, at, line, step, side, cost);
        else
            run_diagonal(j, line, at, side, step, cost);
    }
}

static void expand(jumper *j, gr_node node) {
    if (node.parent == GRUE_NONE ||
        (j->graph->has_ledges && gr_plane_get(&j->graph->rough[0], node.x, node.y)))
        expand_fully(j, node.x, node.y, node.cost);
    else if (node.dx)
        expand_along(j, 0, node.y, node.x, node.dx, node.cost);
    else
        expand_along(j, 1, node.x, node.y, node.dy, node.cost);
}

bool gr_jump_bend(int32_t size, const gr_node *parent, int32_t x, int32_t y, gr_point *bend) {
    int32_t dx = gr_sign(x - parent->x);
    int32_t dy = gr_sign(y - parent->y);
    int32_t wide = (x - parent->x) * dx;
    int32_t high = (y - parent->y) * dy;
    int32_t diagonal = gr_lesser(wide, high);
    *bend = gr_node_centre(size, parent->x + dx * diagonal, parent->y + dy * diagonal);
    return diagonal > 0 && wide != high;
}

static bool list_corners(const jumper *j, int32_t index, gr_array *corners) {
    int32_t size = j->graph->size;
    for (const gr_node *node = gr_frontier_node(j->frontier, index);;) {
        if (!gr_array_reserve(j->allocator, corners, sizeof(gr_point), corners->count + 2))
            return false;
        *GR_AT(corners, gr_point, corners->count++) = gr_node_centre(size, node->x, node->y);
        if (node->parent == GRUE_NONE) return true;
        const gr_node *parent = gr_frontier_node(j->frontier, node->parent);
        if (gr_jump_bend(size, parent, node->x, node->y, GR_AT(corners, gr_point, corners->count)))
            corners->count++;
        node = parent;
    }
}

/* Closes the next node and makes it the parent. Null if there is none. */
static const gr_node *close_next(jumper *j) {
    while (!j->starved && j->frontier->heap.count > 0) {
        int64_t total;
        j->parent = gr_frontier_pop(j->frontier, &total);
        gr_node *node = gr_frontier_node(j->frontier, j->parent);
        if (node->closed) continue;
        node->closed = true;
        j->work++;
        return total <= j->limit ? node : NULL;
    }
    return NULL;
}

grue_status gr_jump_search(grue_search *search, const grue_grid *grid, const gr_graph *graph,
                           gr_anchor start, gr_anchor goal, double limit) {
    jumper j = {grid,
                graph,
                &search->frontier,
                &search->allocator,
                .goal = {goal.x, goal.y},
                .low = {goal.x, goal.y},
                .high = {goal.x, goal.y},
                .limit = (int64_t)(gr_min(limit, 1e8) * STRAIGHT),
                .parent = GRUE_NONE};
    gr_frontier_clear(j.frontier);
    (void)arrive(&j, start.x, start.y, 0, 0, 0);
    const gr_node *node;
    while ((node = close_next(&j)) && (node->x != goal.x || node->y != goal.y)) expand(&j, *node);
    search->work += j.work;
    if (!node) return j.starved ? GRUE_ERROR_MEMORY : GRUE_ERROR_NOT_FOUND;
    return list_corners(&j, j.parent, &search->corners) ? GRUE_OK : GRUE_ERROR_MEMORY;
}

/* ---- A search for a whole party ---- */

static void draw_box(jumper *j) {
    j->low[0] = j->low[1] = GR_GRID_LIMIT;
    for (int32_t i = 0; i < j->party->members.count; i++) {
        const gr_member *member = GR_AT(&j->party->members, gr_member, i);
        for (int32_t axis = 0; member->sought && axis < 2; axis++) {
            int32_t place = axis ? member->start.y : member->start.x;
            j->low[axis] = gr_lesser(j->low[axis], place);
            j->high[axis] = gr_greater(j->high[axis], place);
        }
    }
}

static bool line_up(jumper *j) {
    int32_t lines = j->high[0] - j->low[0] + j->high[1] - j->low[1] + 2;
    if (!gr_array_reserve(j->allocator, &j->party->lines, sizeof(int32_t), lines)) return false;
    for (int32_t i = 0; i < lines; i++) *GR_AT(&j->party->lines, int32_t, i) = GRUE_NONE;
    for (int32_t i = 0; i < j->party->members.count; i++) {
        gr_member *member = GR_AT(&j->party->members, gr_member, i);
        member->cost = INT64_MAX;
        for (int32_t axis = 0; member->sought && axis < 2; axis++) {
            int32_t *head = line_head(j, axis, axis ? member->start.x : member->start.y);
            member->next[axis] = *head;
            *head = i;
        }
    }
    return true;
}

static int64_t dearest(const gr_party *party) {
    int64_t most = 0;
    for (int32_t i = 0; i < party->members.count; i++) {
        const gr_member *member = GR_AT(&party->members, gr_member, i);
        if (member->sought && member->cost > most) most = member->cost;
    }
    return most;
}

bool gr_jump_to_party(grue_search *search, const grue_grid *grid, const gr_graph *graph) {
    gr_party *party = &search->party;
    jumper j = {grid,
                graph,
                &search->frontier,
                &search->allocator,
                .goal = {-9, -9},
                .party = party,
                .unmet = party->size,
                .limit = INT64_MAX,
                .parent = GRUE_NONE};
    draw_box(&j);
    if (!line_up(&j)) return false;
    gr_frontier_clear(j.frontier);
    (void)arrive(&j, party->goal.x, party->goal.y, 0, 0, 0);
    for (const gr_node *node; (node = close_next(&j));) {
        expand(&j, *node);
        /* Once all are met, it goes on only while a shorter way to one might yet turn up. */
        if (j.unmet == 0 && j.limit == INT64_MAX) j.limit = dearest(party);
    }
    search->work += j.work;
    return !j.starved;
}
