/* Ways over the grid: a bounded flood between cell centres, in 8 directions and cutting no corner.
 * It keeps the shortest way to each cell, and each longer one that is safer than all before it. */
#include "mind/best.h"
#include "space/ask.h"
#include "space/grid.h"
#include "space/motion.h"

enum {
    WIDEST = 96,    /* cells from the middle of the window to its edge */
    LOOK_AHEAD = 6, /* cells beyond its walk at which it aims to rejoin a long path */
    MOST_WAYS = 16, /* to one cell */
    INDEX_BITS = 24
};
enum { KNOWN = 1 << 0, TAKEN = 1 << 1, BARRED = 1 << 2, HAS_EXITS = 1 << 3 };

#define DIAGONAL 1.4142135623730951
#define SLACK 1e-4
#define METRES_A_POINT 3.0 /* how far out of its way it goes to spare itself one hit point */

typedef struct tile {
    uint64_t threats; /* a bit for each figure whose free attack reaches it */
    double hazard;
    double least_harm; /* these four are of the flood with this stamp */
    double tried_moved, tried_harm;
    uint32_t stamp;
    int32_t spot; /* + 1 */
    uint8_t ways, flags, exits;
} tile;

static const int8_t steps[8][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                   {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

/* ---- Tiles ---- */

static int32_t middle_of(const gr_search *search) { return search->side * search->side / 2; }

static tile *tile_at(const gr_search *search, int32_t index) {
    return GR_AT(&search->tiles, tile, index);
}

static int32_t tile_under(const gr_search *search, grue_vec3 at) {
    const grue_grid *grid = gr_grid(search->world);
    int32_t x = gr_grid_index(grid, at.x) - search->left;
    int32_t y = gr_grid_index(grid, at.y) - search->top;
    return x >= 0 && y >= 0 && x < search->side && y < search->side ? y * search->side + x : -1;
}

/* The cell that it stands in is wherever it stands, so staying put is always free. */
static grue_vec3 centre_of(const gr_search *search, int32_t index) {
    if (index == middle_of(search)) return search->view.figures[0].at;
    const grue_grid *grid = gr_grid(search->world);
    int32_t x = search->left + index % search->side;
    int32_t y = search->top + index / search->side;
    const grue_terrain *terrain = gr_grid_terrain(grid, x, y);
    return (grue_vec3){(float)((x + 0.5) * grid->cell), (float)((y + 0.5) * grid->cell),
                       terrain ? (float)terrain->height : 0};
}

static void occupy(gr_search *search, grue_vec3 at, uint8_t flags) {
    int32_t index = tile_under(search, at);
    if (index >= 0 && index != middle_of(search)) tile_at(search, index)->flags |= flags;
}

static double free_attack_of(const gr_search *search, const gr_figure *figure) {
    if (figure->side != GR_ENEMY || !search->view.in_turn ||
        !(search->reads & GR_TERM(GR_FREE_ATTACKS)))
        return 0;
    grue_id action = gr_turn_creature_of(search->world, figure->actor.slot)->free_attack;
    bool able = !(search->world->bodies[figure->actor.slot].flags & GR_DISABLED);
    return able && action != GRUE_NONE ? gr_harm_from(search, figure, action, GRUE_NONE) : 0;
}

bool gr_open_window(gr_search *search, double length) {
    const grue_grid *grid = gr_grid(search->world);
    const gr_view *view = &search->view;
    int32_t half = (int32_t)gr_min(length * grid->per_metre + 2, WIDEST);
    search->left = gr_grid_index(grid, view->figures[0].at.x) - half;
    search->top = gr_grid_index(grid, view->figures[0].at.y) - half;
    search->side = 2 * half + 1;
    search->stamp = 0;
    search->tiles.count = 0;
    if (!gr_search_grow(search, &search->tiles, sizeof(tile), search->side * search->side))
        return false;
    for (int32_t i = 1; i < view->figure_count; i++) {
        const gr_figure *figure = &view->figures[i];
        search->free_attacks[i] = free_attack_of(search, figure);
        if (figure->side == GR_REMEMBERED) continue;
        occupy(search, figure->at, figure->side == GR_ALLY ? TAKEN : TAKEN | BARRED);
        occupy(search, figure->claimed, TAKEN);
    }
    return true;
}

static void learn_tile(gr_search *search, int32_t index) {
    const grue_world *world = search->world;
    const gr_view *view = &search->view;
    tile *self = tile_at(search, index);
    grue_vec3 at = centre_of(search, index);
    self->flags |= KNOWN;
    grue_id surface = search->reads & GR_TERM(GR_HAZARDS) ? gr_surface_at(world, at) : GRUE_NONE;
    if (surface != GRUE_NONE) self->hazard = gr_harm_from(search, NULL, GRUE_NONE, surface);
    for (int32_t i = 1; i < view->figure_count; i++) {
        if (search->free_attacks[i] <= 0) continue;
        const gr_figure *enemy = &view->figures[i];
        const grue_action *action =
            &world->sections.actions[gr_turn_creature_of(world, enemy->actor.slot)->free_attack];
        if (grue_pack_distance(world->pack, action->measure, enemy->at, at,
                               (double)enemy->radius + view->figures[0].radius) <=
            action->range + SLACK)
            self->threats |= UINT64_C(1) << i;
    }
    search->harmful |= self->hazard > 0 || self->threats;
}

static bool is_floor(const gr_search *search, int32_t x, int32_t y) {
    const grue_grid *grid = gr_grid(search->world);
    int plane = search->body.flags & GRUE_QUESTION_OPENS_DOORS ? GR_PLANE_BARRED : GR_PLANE_BLOCKED;
    return gr_grid_inside(grid, search->left + x, search->top + y) &&
           !gr_plane_get(&grid->planes[plane], search->left + x, search->top + y);
}

static void find_exits(gr_search *search, int32_t index) {
    const grue_grid *grid = gr_grid(search->world);
    bool careful = grid->has_ledges || search->body.radius > grid->cell / 2;
    int32_t x = index % search->side;
    int32_t y = index / search->side;
    tile *self = tile_at(search, index);
    self->flags |= HAS_EXITS;
    if (x == 0 || y == 0 || x == search->side - 1 || y == search->side - 1) return;
    for (int32_t i = 0; i < 8; i++) {
        int32_t across = x + steps[i][0];
        int32_t down = y + steps[i][1];
        int32_t next = down * search->side + across;
        if (tile_at(search, next)->flags & BARRED || !is_floor(search, across, down)) continue;
        if (i >= 4 && !(is_floor(search, across, y) && is_floor(search, x, down))) continue;
        if (careful && !gr_grid_walkable(grid, centre_of(search, index), centre_of(search, next),
                                         search->body.radius, search->body.flags))
            continue;
        self->exits |= (uint8_t)(1U << i);
        if (!(tile_at(search, next)->flags & KNOWN)) learn_tile(search, next);
    }
}

/* ---- The flood ---- */

static void heap_push(uint64_t *heap, int32_t at, uint64_t key) {
    for (; at > 0 && key < heap[(at - 1) / 2]; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

static int32_t heap_pop(gr_array *array) {
    uint64_t *heap = array->items;
    uint64_t top = heap[0];
    uint64_t key = heap[--array->count];
    int32_t at = 0;
    for (int32_t child; (child = 2 * at + 1) < array->count; at = child) {
        child += child + 1 < array->count && heap[child + 1] < heap[child];
        if (key <= heap[child]) break;
        heap[at] = heap[child];
    }
    heap[at] = key;
    return (int32_t)(top & ((1U << INDEX_BITS) - 1));
}

static double harm_of(const gr_way *way) { return way->hazards + way->free_attacks; }

/* There is room for it in the flood and the heap. */
static void try_way(gr_search *search, gr_flood *flood, const gr_way *way) {
    tile *end = tile_at(search, way->tile);
    double harm = harm_of(way);
    if (end->stamp != search->stamp) {
        end->stamp = search->stamp;
        end->least_harm = end->tried_moved = end->tried_harm = INFINITY;
        end->ways = 0;
    }
    if (harm >= end->least_harm - GR_TIE ||
        (harm >= end->tried_harm - GR_TIE && way->moved >= end->tried_moved - GR_TIE))
        return;
    end->tried_moved = way->moved;
    end->tried_harm = harm;
    uint64_t key = (uint64_t)(way->moved * 1e6 + 0.5) << INDEX_BITS | (uint32_t)flood->ways.count;
    *GR_AT(&flood->ways, gr_way, flood->ways.count++) = *way;
    heap_push(search->heap.items, search->heap.count++, key);
}

static bool make_room(gr_search *search, gr_array *array, size_t size) {
    bool room = array->capacity - array->count >= 8 ||
                gr_array_reserve(gr_allocator(search->world), array, size, array->count + 8);
    search->lane->failed |= !room;
    return room;
}

static bool has_room(gr_search *search, gr_flood *flood) {
    return make_room(search, &flood->ways, sizeof(gr_way)) &&
           make_room(search, &flood->found, sizeof(int32_t)) &&
           make_room(search, &search->heap, sizeof(uint64_t));
}

static void go_on(gr_search *search, gr_flood *flood, int32_t index, double length, double cell) {
    gr_way from = *gr_way_of(flood, index);
    const tile *here = tile_at(search, from.tile);
    int32_t middle = middle_of(search);
    if (from.moved + cell / 2 > length + SLACK) return;
    if (!(here->flags & HAS_EXITS)) find_exits(search, from.tile);
    for (int32_t i = 0; i < 8; i++) {
        if (!(here->exits >> i & 1)) continue;
        gr_way way = from;
        way.previous = index;
        way.tile += steps[i][1] * search->side + steps[i][0];
        way.moved +=
            from.tile == middle || way.tile == middle
                ? gr_floor_distance(centre_of(search, from.tile), centre_of(search, way.tile))
                : cell * (i < 4 ? 1 : DIAGONAL);
        if (way.moved > length + SLACK) continue;
        const tile *there = tile_at(search, way.tile);
        way.hazards += there->hazard;
        uint64_t escaped = here->threats & ~there->threats;
        for (int32_t figure = 0; escaped; figure++, escaped >>= 1)
            if (escaped & 1) way.free_attacks += search->free_attacks[figure];
        try_way(search, flood, &way);
    }
}

static void make_spot(gr_search *search, int32_t index) {
    gr_spot *spot = GR_SEARCH_PUSH(search, &search->spots, gr_spot);
    if (!spot) return;
    spot->at = centre_of(search, index);
    tile_at(search, index)->spot = search->spots.count;
}

void gr_flood_ways(gr_search *search, gr_flood *flood, const gr_way *start, double length,
                   bool spots) {
    double cell = gr_grid(search->world)->cell;
    gr_way first = start ? *start : (gr_way){.tile = middle_of(search)};
    first.previous = -1;
    flood->ways.count = flood->found.count = search->heap.count = 0;
    search->stamp++;
    if (!(tile_at(search, first.tile)->flags & KNOWN)) learn_tile(search, first.tile);
    if (has_room(search, flood)) try_way(search, flood, &first);
    while (search->heap.count && has_room(search, flood)) {
        int32_t index = heap_pop(&search->heap);
        gr_way *way = GR_AT(&flood->ways, gr_way, index);
        tile *end = tile_at(search, way->tile);
        if (harm_of(way) >= end->least_harm - GR_TIE || end->ways == MOST_WAYS) continue;
        end->least_harm = harm_of(way);
        end->ways++;
        if (spots && !end->spot && !(end->flags & TAKEN)) make_spot(search, way->tile);
        way->spot = end->spot - 1;
        *GR_AT(&flood->found, int32_t, flood->found.count++) = index;
        go_on(search, flood, index, length, cell);
    }
}

void gr_add_corners(gr_search *search, const gr_flood *flood, int32_t way) {
    int32_t first = search->corners.count;
    int32_t heading = 0;
    for (const gr_way *at = gr_way_of(flood, way); at->previous >= 0;) {
        const gr_way *before = gr_way_of(flood, at->previous);
        bool off_centre = before->tile == middle_of(search) || at->tile == middle_of(search);
        if (at->tile - before->tile != heading || off_centre) {
            grue_vec3 *corner = GR_SEARCH_PUSH(search, &search->corners, grue_vec3);
            if (corner) *corner = centre_of(search, at->tile);
        }
        heading = off_centre ? 0 : at->tile - before->tile;
        at = before;
    }
    grue_vec3 *corners = search->corners.items;
    for (int32_t last = search->corners.count - 1; first < last; first++, last--) {
        grue_vec3 swapped = corners[first];
        corners[first] = corners[last];
        corners[last] = swapped;
    }
}

/* ---- Toward somewhere further off ---- */

/* The point `length` along the level's own path, which knows nothing of bodies. */
static grue_vec3 waypoint_to(gr_search *search, grue_vec3 to, double length, bool *whole) {
    grue_question question = search->body;
    grue_answer answer;
    question.kind = GRUE_ASK_PATH;
    question.flags |= GRUE_QUESTION_ALLOWS_PARTIAL;
    question.to = to;
    (void)gr_ask(search->lane, search->slot, 0, &question, &answer);
    grue_vec3 at = question.from;
    *whole = false;
    for (int32_t i = 0; i < answer.path_count; at = answer.path[i++]) {
        double leg = gr_floor_distance(at, answer.path[i]);
        if (leg > length)
            return gr_add(at, gr_scale(gr_sub(answer.path[i], at), (float)(length / leg)));
        length -= leg;
    }
    *whole = true;
    return at;
}

static bool arrives(const gr_search *search, int32_t index, grue_vec3 to, double within) {
    grue_vec3 at = centre_of(search, index);
    float eye = search->body.eye;
    return gr_floor_distance(at, to) <= within &&
           gr_grid_sight(gr_grid(search->world), at, to, eye, eye) > 0;
}

int32_t gr_way_toward(gr_search *search, grue_vec3 to, double within, double length, bool *whole) {
    const gr_flood *flood = &search->onward;
    double ahead = LOOK_AHEAD * gr_grid(search->world)->cell;
    bool ends;
    grue_vec3 waypoint = waypoint_to(search, to, length + ahead, &ends);
    if (!gr_open_window(search, 1.1 * length + 2 * ahead)) return -1;
    gr_flood_ways(search, &search->onward, NULL, 1.1 * length + 2 * ahead, false);
    int32_t best = -1;
    double least = INFINITY;
    for (int32_t i = 0; i < flood->found.count; i++) {
        int32_t index = *GR_AT(&flood->found, int32_t, i);
        const gr_way *way = gr_way_of(flood, index);
        if (tile_at(search, way->tile)->flags & TAKEN) continue;
        double cost = way->moved + METRES_A_POINT * harm_of(way);
        if (cost < least && !arrives(search, way->tile, to, within))
            cost += 1e6 + 1e3 * gr_floor_distance(centre_of(search, way->tile), waypoint);
        if (cost >= least) continue;
        least = cost;
        best = index;
    }
    *whole = (ends || least < 1e6) && best >= 0 && gr_way_of(flood, best)->moved <= length + SLACK;
    while (best >= 0 && (gr_way_of(flood, best)->moved > length + SLACK ||
                         tile_at(search, gr_way_of(flood, best)->tile)->flags & TAKEN))
        best = gr_way_of(flood, best)->previous;
    return best;
}

/* A walk may end off a cell's centre. */
static void add_last_stride(gr_search *search, const gr_way *way, grue_vec3 to, double within,
                            double length) {
    grue_vec3 at = centre_of(search, way->tile);
    double left = gr_floor_distance(at, to);
    if (left <= within || tile_under(search, to) != way->tile || way->moved + left > length + SLACK)
        return;
    grue_vec3 *corner = GR_SEARCH_PUSH(search, &search->corners, grue_vec3);
    if (corner) *corner = (grue_vec3){to.x, to.y, at.z};
}

void gr_give_way_toward(gr_lane *lane, uint32_t slot, grue_vec3 to, double within, double length) {
    gr_search *search =
        gr_search_open(&gr_bests_of(lane->world)->searches[lane->worker], lane, slot);
    if (!search) return;
    search->reads = GR_WAY_TERMS;
    gr_view_figures(&search->view, lane->world, slot,
                    1.1 * length + 2 * LOOK_AHEAD * gr_grid(lane->world)->cell);
    bool whole;
    int32_t way = gr_way_toward(search, to, within, length, &whole);
    if (way < 0) return;
    const gr_way *end = gr_way_of(&search->onward, way);
    gr_add_corners(search, &search->onward, way);
    if (whole) add_last_stride(search, end, to, within, length);
    gr_give_walk(lane, slot, search->corners.items, search->corners.count);
    /* It is as near as it can get. Beside another who stands on the spot, that is near enough. */
    if (search->corners.count || !whole || tile_under(search, to) == end->tile) return;
    bool beside = gr_floor_distance(search->body.from, to) <= 1.5 * gr_grid(lane->world)->cell;
    gr_walk_end(lane, slot, beside ? GR_WALK_ARRIVED : GR_WALK_BLOCKED);
}
