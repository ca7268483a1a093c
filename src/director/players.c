/* A tree of the players, built as each step begins, which stays quick whether they crowd into
 * one town or are spread over a continent. Level of detail asks so often that it has a grid too,
 * which answers sooner wherever they are not crowded. */
#include "director/detail.h"
#include "director/modules.h"
#include "state/folds.h"
#include "state/tasks.h"

enum { CROWDED = 64 };

typedef struct point {
    float x, y;
} point;

/* All caches. */
typedef struct player_index {
    gr_array slots; /* uint32_t, in order */
    gr_boxes tree;  /* of those with bodies, as this step began */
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

bool gr_is_watched(const grue_world *world) { return index_of(world)->tree.items.count > 0; }

/* ---- Building ---- */

static int32_t most_squares(int32_t players) { return players / 2 + 16; }

static point point_at(const player_index *index, int32_t at) {
    const gr_box *box = &GR_AT(&index->tree.items, gr_boxed, at)->box;
    return (point){box->left, box->top};
}

static int32_t square_of(const player_index *index, point at) {
    return gr_part_along(at.y - index->top, index->per_metre, index->rows) * index->columns +
           gr_part_along(at.x - index->left, index->per_metre, index->columns);
}

/* Squares are wider than the reach, so the nine around a point hold all that matter to it. */
static void build_grid(player_index *index, float reach) {
    const gr_box *all = index->tree.nodes.items;
    int32_t *starts = index->starts.items, count = index->tree.items.count;
    float width = all->right - all->left, height = all->bottom - all->top;
    float side = reach * 1.05F + 1;
    while ((width / side + 1) * (height / side + 1) > (float)most_squares(count)) side *= 1.25F;
    index->left = all->left;
    index->top = all->top;
    index->per_metre = 1 / side;
    index->columns = (int32_t)(width / side) + 1;
    index->rows = (int32_t)(height / side) + 1;
    int32_t squares = index->columns * index->rows;
    for (int32_t i = 0; i <= squares; i++) starts[i] = 0;
    for (int32_t i = 0; i < count; i++) starts[square_of(index, point_at(index, i))]++;
    for (int32_t i = 1; i <= squares; i++) starts[i] += starts[i - 1];
    for (int32_t i = 0; i < count; i++) {
        point at = point_at(index, i);
        *GR_AT(&index->squared, point, --starts[square_of(index, at)]) = at;
    }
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
           (gr_boxes_reserve(&index->tree, gr_allocator(world), count) &&
            gr_array_reserve(gr_allocator(world), &index->squared, sizeof(point), count) &&
            gr_array_reserve(gr_allocator(world), &index->starts, sizeof(int32_t),
                             most_squares(count) + 8));
}

static void build_both(grue_world *world) {
    float reach = gr_detail_reach(world);
    gr_boxes_sort(&index_of(world)->tree);
    if (reach > 0) build_grid(index_of(world), reach);
}

static void begin(gr_lane *lane) {
    grue_world *world = lane->world;
    player_index *index = index_of(world);
    gr_boxes_clear(&index->tree);
    if (!index->listed) index->listed = list_players(world, index);
    lane->failed |= !index->listed;
    for (int32_t i = 0; index->listed && i < index->slots.count; i++) {
        const gr_body *body = &world->bodies[*GR_AT(&index->slots, uint32_t, i)];
        if (gr_is_watching(body)) gr_boxes_add(&index->tree, gr_box_at(body->position));
    }
    if (gr_is_watched(world)) gr_add_chore(world, build_both);
}

/* ---- Asking ---- */

float gr_player_close_by(const grue_world *world, grue_vec3 at) {
    const player_index *index = index_of(world);
    const point *points = index->squared.items;
    int32_t column = gr_part_along(at.x - index->left, index->per_metre, index->columns);
    int32_t middle = gr_part_along(at.y - index->top, index->per_metre, index->rows);
    int32_t left = column - (column > 0), end = column + 1 + (column + 1 < index->columns);
    float least = INFINITY;
    for (int32_t row = middle - (middle > 0); row <= middle + 1 && row < index->rows; row++) {
        const int32_t *starts = GR_AT(&index->starts, int32_t, row * index->columns);
        if (starts[end] - starts[left] > CROWDED) return -1;
        for (int32_t i = starts[left]; i < starts[end]; i++) {
            float x = at.x - points[i].x, y = at.y - points[i].y;
            least = x * x + y * y < least ? x * x + y * y : least;
        }
    }
    return sqrtf(least);
}

float gr_player_distance_between(const grue_world *world, grue_vec3 at, float enough, float limit) {
    return sqrtf(
        gr_boxes_nearest(&index_of(world)->tree, gr_box_at(at), enough * enough, limit * limit));
}

/* Between steps the game moves bodies, so the tree is out of date. */
double gr_player_distance(const grue_world *world, const grue_area *area) {
    gr_box from = gr_box_of(area);
    if (world->stepping) return sqrtf(gr_boxes_nearest(&index_of(world)->tree, from, 0, INFINITY));
    const player_index *index = index_of(world);
    int32_t count = index->listed ? index->slots.count : (int32_t)world->slots;
    double best = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = index->listed ? *GR_AT(&index->slots, uint32_t, i) : (uint32_t)i;
        const gr_body *body = &world->bodies[slot];
        if (gr_is_watching(body)) best = gr_min(best, gr_box_gap(from, gr_box_at(body->position)));
    }
    return sqrtf((float)best);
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
    gr_boxes_free(&index->tree, gr_allocator(world));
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
