/* A k-d tree of the players, built as each step begins, which stays quick whether they crowd into
 * one town or are spread over a continent. Level of detail asks so often that it has a grid too,
 * which answers sooner wherever they are not crowded. */
#include "director/detail.h"
#include "director/modules.h"
#include "state/tasks.h"

enum { LEAF = 8, DEEPEST = 32, CROWDED = 64 };

typedef struct point {
    float along[2];
} point;

typedef struct box {
    float low[2], high[2];
} box;

typedef struct branch {
    int32_t node, first, end;
    float gap; /* squared */
} branch;

/* All caches. */
typedef struct player_index {
    gr_array slots;  /* uint32_t, in order */
    gr_array points; /* of those with bodies, as this step began, in the tree's order */
    gr_array boxes;  /* the tree: node n has children 2n + 1 and 2n + 2 */
    /* The same points by square, row after row, when a reach is given. */
    gr_array squared, starts;
    float left, top, per_metre;
    int32_t columns, rows;
    bool listed; /* `slots` is up to date */
} player_index;

static player_index *index_of(const grue_world *world) { return world->states[GR_MODULE_PLAYERS]; }

const uint32_t *gr_players(const grue_world *world, int32_t *count) {
    *count = index_of(world)->slots.count;
    return index_of(world)->slots.items;
}

bool gr_is_watched(const grue_world *world) { return index_of(world)->points.count > 0; }

/* ---- Building ---- */

/* Quickselect: afterwards nothing before `middle` is above it, and nothing after is below. */
static void split(point *points, int32_t low, int32_t high, int32_t middle, int32_t axis) {
    while (low < high) {
        float pivot = points[middle].along[axis];
        int32_t i = low, j = high;
        while (i <= j) {
            while (points[i].along[axis] < pivot) i++;
            while (points[j].along[axis] > pivot) j--;
            if (i > j) break;
            point swapped = points[i];
            points[i++] = points[j];
            points[j--] = swapped;
        }
        if (j < middle) low = i;
        if (middle < i) high = j;
    }
}

static box bound(const point *points, int32_t first, int32_t end) {
    box all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int32_t i = first; i < end; i++) {
        for (int32_t axis = 0; axis < 2; axis++) {
            float along = points[i].along[axis];
            all.low[axis] = along < all.low[axis] ? along : all.low[axis];
            all.high[axis] = along > all.high[axis] ? along : all.high[axis];
        }
    }
    return all;
}

static void build(player_index *index) {
    branch stack[DEEPEST] = {{0, 0, index->points.count}};
    for (int32_t depth = 1; depth > 0;) {
        branch at = stack[--depth];
        box all = bound(index->points.items, at.first, at.end);
        *GR_AT(&index->boxes, box, at.node) = all;
        if (at.end - at.first <= LEAF) continue;
        int32_t middle = (at.first + at.end) / 2;
        split(index->points.items, at.first, at.end - 1, middle,
              all.high[1] - all.low[1] > all.high[0] - all.low[0]);
        stack[depth++] = (branch){2 * at.node + 1, at.first, middle};
        stack[depth++] = (branch){2 * at.node + 2, middle, at.end};
    }
}

static int32_t most_squares(int32_t players) { return players / 2 + 16; }

static int32_t square_along(float offset, float per_metre, int32_t count) {
    float square = offset * per_metre, last = (float)(count - 1);
    square = square > 0 ? square : 0;
    return (int32_t)(square < last ? square : last);
}

static int32_t square_of(const player_index *index, point at) {
    return square_along(at.along[1] - index->top, index->per_metre, index->rows) * index->columns +
           square_along(at.along[0] - index->left, index->per_metre, index->columns);
}

/* Squares are wider than the reach, so the nine around a point hold all that matter to it. */
static void build_grid(player_index *index, float reach) {
    const box *all = index->boxes.items;
    const point *points = index->points.items;
    int32_t *starts = index->starts.items;
    float width = all->high[0] - all->low[0], height = all->high[1] - all->low[1];
    float side = reach * 1.05F + 1;
    while ((width / side + 1) * (height / side + 1) > (float)most_squares(index->points.count))
        side *= 1.25F;
    index->left = all->low[0];
    index->top = all->low[1];
    index->per_metre = 1 / side;
    index->columns = (int32_t)(width / side) + 1;
    index->rows = (int32_t)(height / side) + 1;
    int32_t squares = index->columns * index->rows;
    for (int32_t i = 0; i <= squares; i++) starts[i] = 0;
    for (int32_t i = 0; i < index->points.count; i++) starts[square_of(index, points[i])]++;
    for (int32_t i = 1; i <= squares; i++) starts[i] += starts[i - 1];
    for (int32_t i = 0; i < index->points.count; i++)
        *GR_AT(&index->squared, point, --starts[square_of(index, points[i])]) = points[i];
}

static bool list_players(const grue_world *world, player_index *index) {
    index->slots.count = 0;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        if (!(world->bodies[slot].flags & GR_PLAYER)) continue;
        uint32_t *added = GR_PUSH(gr_allocator(world), &index->slots, uint32_t);
        if (!added) return false;
        *added = slot;
    }
    int32_t count = index->slots.count;
    return count == 0 ||
           (gr_array_reserve(gr_allocator(world), &index->points, sizeof(point), count) &&
            gr_array_reserve(gr_allocator(world), &index->squared, sizeof(point), count) &&
            gr_array_reserve(gr_allocator(world), &index->starts, sizeof(int32_t),
                             most_squares(count) + 8) &&
            gr_array_reserve(gr_allocator(world), &index->boxes, sizeof(box), count / 2 + 2));
}

static void build_both(grue_world *world) {
    float reach = gr_detail_reach(world);
    build(index_of(world));
    if (reach > 0) build_grid(index_of(world), reach);
}

static void begin(gr_lane *lane) {
    grue_world *world = lane->world;
    player_index *index = index_of(world);
    index->points.count = 0;
    if (!index->listed) index->listed = list_players(world, index);
    lane->failed |= !index->listed;
    for (int32_t i = 0; index->listed && i < index->slots.count; i++) {
        const gr_body *body = &world->bodies[*GR_AT(&index->slots, uint32_t, i)];
        if (gr_is_watching(body))
            *GR_AT(&index->points, point, index->points.count++) =
                (point){{body->position.x, body->position.y}};
    }
    if (index->points.count > 0) gr_add_chore(world, build_both);
}

/* ---- Asking ---- */

static float larger(float a, float b) { return a > b ? a : b; }

static float gap_to(const box *from, const float low[2], const float high[2]) {
    float x = larger(larger(low[0] - from->high[0], from->low[0] - high[0]), 0);
    float y = larger(larger(low[1] - from->high[1], from->low[1] - high[1]), 0);
    return x * x + y * y;
}

static branch branch_at(const player_index *index, const box *from, branch at) {
    const box *all = GR_AT(&index->boxes, box, at.node);
    at.gap = gap_to(from, all->low, all->high);
    return at;
}

/* All three distances are squared. */
static float nearest(const player_index *index, const box *from, float enough, float best) {
    const point *points = index->points.items;
    branch stack[DEEPEST];
    stack[0] = (branch){0, 0, index->points.count};
    for (int32_t depth = 1; depth > 0 && best > enough;) {
        branch at = stack[--depth];
        if (at.gap >= best) continue;
        if (at.end - at.first <= LEAF) {
            for (int32_t i = at.first; i < at.end; i++) {
                float gap = gap_to(from, points[i].along, points[i].along);
                best = gap < best ? gap : best;
            }
            continue;
        }
        int32_t middle = (at.first + at.end) / 2;
        branch low = branch_at(index, from, (branch){2 * at.node + 1, at.first, middle});
        branch high = branch_at(index, from, (branch){2 * at.node + 2, middle, at.end});
        stack[depth++] = low.gap < high.gap ? high : low;
        stack[depth++] = low.gap < high.gap ? low : high;
    }
    return best;
}

float gr_player_close_by(const grue_world *world, grue_vec3 at) {
    const player_index *index = index_of(world);
    const point *points = index->squared.items;
    int32_t column = square_along(at.x - index->left, index->per_metre, index->columns);
    int32_t middle = square_along(at.y - index->top, index->per_metre, index->rows);
    int32_t left = column - (column > 0), end = column + 1 + (column + 1 < index->columns);
    float least = INFINITY;
    for (int32_t row = middle - (middle > 0); row <= middle + 1 && row < index->rows; row++) {
        const int32_t *starts = GR_AT(&index->starts, int32_t, row * index->columns);
        if (starts[end] - starts[left] > CROWDED) return -1;
        for (int32_t i = starts[left]; i < starts[end]; i++) {
            float x = at.x - points[i].along[0], y = at.y - points[i].along[1];
            least = x * x + y * y < least ? x * x + y * y : least;
        }
    }
    return sqrtf(least);
}

float gr_player_distance_between(const grue_world *world, grue_vec3 at, float enough, float limit) {
    box from = {{at.x, at.y}, {at.x, at.y}};
    return sqrtf(nearest(index_of(world), &from, enough * enough, limit * limit));
}

/* Between steps the game moves bodies, so the tree is out of date. */
double gr_player_distance(const grue_world *world, const grue_area *area) {
    box from = {{area->from.x, area->from.y}, {area->to.x, area->to.y}};
    if (world->stepping) return sqrtf(nearest(index_of(world), &from, 0, INFINITY));
    float best = INFINITY;
    for (const gr_body *body = world->bodies; body && body < world->bodies + world->slots; body++) {
        const float at[2] = {body->position.x, body->position.y};
        if (gr_is_watching(body) && gap_to(&from, at, at) < best) best = gap_to(&from, at, at);
    }
    return sqrtf(best);
}

/* ---- The module ---- */

static void note_player(gr_lane *lane, uint32_t slot) {
    if (lane->world->bodies[slot].flags & GR_PLAYER) index_of(lane->world)->listed = false;
}

static grue_status bind(grue_world *world) {
    index_of(world)->listed = false;
    return GRUE_OK;
}

static void release(grue_world *world) {
    player_index *index = index_of(world);
    gr_array_free(gr_allocator(world), &index->slots);
    gr_array_free(gr_allocator(world), &index->points);
    gr_array_free(gr_allocator(world), &index->boxes);
    gr_array_free(gr_allocator(world), &index->squared);
    gr_array_free(gr_allocator(world), &index->starts);
}

const gr_module gr_players_module = {
    .size = sizeof(player_index),
    .bind = bind,
    .release = release,
    .added = note_player,
    .removed = note_player,
    .begin = begin,
};
