/* Spreads a sound as light would go if every corner that it reached lit up in turn.
 *
 * A shortest way bends only at corners that jut out. Cheapest first, each of those casts a beam
 * into the shadow behind it. The beam goes a row at a time, split by the walls that it meets, and
 * gives its cost to the corners that it covers, so distances are exact at any angle. Cells that
 * muffle stop beams too, and are crossed from corner to corner.
 *
 * The order never varies and a settled corner never changes, so an answer is the same however far
 * the flood had come. */
#include "space/grid_flood.h"

#include "space/grid_frontier.h"

#include <string.h>

#define LEVEL 1e10 /* the slope of a ray that runs along a row */
#define HAIR 1e-9  /* a corner on the edge of a beam is in it, however doubles round */
/* A beam that comes this much too late to a corner is too late for a cell to either side. */
#define HOPELESS 2.01F

/* The rays between two slopes, in columns for each row, that are about to reach a line. */
typedef struct beam {
    double low, high;
    int32_t y, step;
} beam;

typedef struct spread {
    gr_flood *flood;
    const grue_grid *grid;
    const grue_allocator *allocator;
    gr_origin origin; /* the one that is casting, */
    int32_t label;    /* and its index */
    bool starved;
} spread;

/* ---- Corners ---- */

/* The tolls of the cells round a corner, as [row][column]. */
typedef struct corner {
    double tolls[2][2];
} corner;

static corner corner_at(const grue_grid *grid, int32_t x, int32_t y) {
    return (corner){{{gr_toll(grid, x - 1, y - 1), gr_toll(grid, x, y - 1)},
                     {gr_toll(grid, x - 1, y), gr_toll(grid, x, y)}}};
}

/* A bit for each of those cells that is set in a plane: 2 * row + column. */
static uint32_t cells_round(const gr_plane *plane, int32_t x, int32_t y) {
    return (uint32_t)((gr_plane_window(plane, x - 1, y - 1) & 3) |
                      (gr_plane_window(plane, x - 1, y) & 3) << 2);
}

double gr_pinch(const grue_grid *grid, int32_t x, int32_t y) {
    uint32_t deaf = cells_round(&grid->planes[GR_PLANE_DEAF], x, y);
    if ((deaf & 9) != 9 && (deaf & 6) != 6) return 0;
    corner c = corner_at(grid, x, y);
    for (int32_t i = 0; i < 2; i++) {
        double cheaper = gr_min(c.tolls[0][i], c.tolls[1][1 - i]);
        if (cheaper > gr_max(c.tolls[0][1 - i], c.tolls[1][i])) return cheaper;
    }
    return 0;
}

static bool holds(const gr_rect *window, int32_t x, int32_t y) {
    return x >= window->x0 && x <= window->x1 && y >= window->y0 && y <= window->y1;
}

static int32_t index_of(const gr_rect *window, int32_t x, int32_t y) {
    return (y - window->y0) * (window->x1 - window->x0 + 1) + x - window->x0;
}

/* Floats above zero sort as their bits do. */
static uint64_t entry_of(float cost, int32_t index) {
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return (uint64_t)bits << 32 | (uint32_t)index;
}

static bool has_room(spread *s, gr_array *array, size_t size) {
    s->starved |= array->count == array->capacity &&
                  !gr_array_reserve(s->allocator, array, size, array->count + 1);
    return !s->starved;
}

static void enqueue(spread *s, int32_t index) {
    gr_array *heap = &s->flood->heap;
    if (has_room(s, heap, sizeof(uint64_t)))
        gr_heap_push(heap, entry_of(*GR_AT(&s->flood->costs, float, index), index));
}

/* Offers a corner a cost that includes a toll. */
static void offer(spread *s, int32_t x, int32_t y, double cost) {
    gr_flood *flood = s->flood;
    if (!holds(&flood->window, x, y)) return;
    int32_t index = index_of(&flood->window, x, y);
    if (!((float)cost < *GR_AT(&flood->costs, float, index))) return;
    *GR_AT(&flood->costs, float, index) = (float)cost;
    *GR_AT(&flood->labels, int32_t, index) = GRUE_NONE;
    enqueue(s, index);
}

/* The shadow that a lone wall at a corner throws from `light`. False if it throws none there. */
static bool shadow_of(uint32_t walls, gr_point light, int32_t x, int32_t y, beam *shadow) {
    if (walls == 0 || walls & (walls - 1)) return false;
    int32_t wall_x = walls & 10 ? 1 : -1, wall_y = walls & 12 ? 1 : -1;
    double dx = x - light.x, dy = y - light.y;
    bool passes_side = dx * wall_x < 0;
    if (passes_side == (dy * wall_y < 0)) return false;
    if (!shadow) return true;
    int32_t step = passes_side ? wall_y : -wall_y;
    double ray = dy == 0 ? -wall_x * LEVEL : dx / fabs(dy);
    double face = passes_side ? 0 : wall_x * LEVEL;
    *shadow = (beam){gr_min(ray, face), gr_max(ray, face), y + step, step};
    return true;
}

/* ---- Painting a line of corners ---- */

/* For 63 corners from x on, whether an odd number of the cells round each are set; and any. */
static uint64_t odd_round(const gr_plane *plane, int32_t x, int32_t y) {
    uint64_t one = gr_plane_window(plane, x - 1, y - 1) ^ gr_plane_window(plane, x - 1, y);
    return one ^ one >> 1;
}

static uint64_t any_round(const gr_plane *plane, int32_t x, int32_t y) {
    uint64_t either = gr_plane_window(plane, x - 1, y - 1) | gr_plane_window(plane, x - 1, y);
    return either | either >> 1;
}

/* Queues the corners just won from which the sound can go somewhere new. */
static void enqueue_turns(spread *s, int32_t first, int32_t last, int32_t y) {
    const gr_plane *deaf = &s->grid->planes[GR_PLANE_DEAF];
    for (int32_t x = first; x <= last; x += 63) {
        uint64_t porous =
            s->grid->has_muffling ? any_round(&s->grid->planes[GR_PLANE_MUFFLING], x, y) : 0;
        uint64_t bits = odd_round(deaf, x, y) | porous;
        for (bits &= ~UINT64_C(0) >> (63 - gr_lesser(last - x, 62)); bits; bits &= bits - 1) {
            int32_t bit = gr_lowest_bit(bits), index = index_of(&s->flood->window, x + bit, y);
            if (*GR_AT(&s->flood->labels, int32_t, index) == s->label &&
                (porous >> bit & 1 ||
                 shadow_of(cells_round(deaf, x + bit, y), s->origin.at, x + bit, y, NULL)))
                enqueue(s, index);
        }
    }
}

/* The origin as one line of corners sees it. */
typedef struct lamp {
    int32_t column;
    float past, rise2, cost; /* how far past that column it is; the square of its rows away */
} lamp;

static lamp lamp_for(const spread *s, int32_t y) {
    gr_point at = s->origin.at;
    int32_t column = (int32_t)at.x;
    return (lamp){column, (float)(at.x - column), (float)((y - at.y) * (y - at.y)),
                  (float)s->origin.cost};
}

static inline float cost_from(lamp from, int32_t x) {
    float across = (float)(x - from.column) - from.past;
    return from.cost + sqrtf(across * across + from.rise2);
}

/* The loop has no branch, so that compilers do several corners at once. */
static void paint(spread *s, int32_t first, int32_t last, int32_t y) {
    lamp from = lamp_for(s, y);
    int32_t index = index_of(&s->flood->window, first, y), label = s->label, won = 0;
    float *costs = GR_AT(&s->flood->costs, float, index);
    int32_t *labels = GR_AT(&s->flood->labels, int32_t, index);
    for (int32_t i = 0; i <= last - first; i++) {
        float cost = cost_from(from, first + i), old = costs[i];
        int32_t wins = -(cost < old);
        costs[i] = cost < old ? cost : old;
        labels[i] = (label & wins) | (labels[i] & ~wins);
        won |= wins;
    }
    if (won) enqueue_turns(s, first, last, y);
}

/* Paints what a beam covers of its line, and drops the edges of it that others have long beaten.
 * False if nothing is left. */
static bool land(spread *s, beam *b, double rise) {
    const gr_rect *window = &s->flood->window;
    double x = s->origin.at.x;
    int32_t first = gr_floor_within(x + b->low * rise + (1 - HAIR), window->x0, window->x1);
    int32_t last = gr_floor_within(x + b->high * rise + HAIR, window->x0, window->x1);
    if (first > last) return true;
    lamp from = lamp_for(s, b->y);
    const float *costs = GR_AT(&s->flood->costs, float, index_of(window, first, b->y));
    int32_t left = first, right = last;
    while (left <= right && cost_from(from, left) > costs[left - first] + HOPELESS) left++;
    if (left > right) return false;
    while (cost_from(from, right) > costs[right - first] + HOPELESS) right--;
    if (left > first) b->low = (left - 1 - x) / rise;
    if (right < last) b->high = (right + 1 - x) / rise;
    paint(s, left, right, b->y);
    return true;
}

/* ---- Beams ---- */

/* The first cell from x to `last` whose bit, flipped by `flip`, is set; else one past `last`. */
static int32_t scan_right(const gr_plane *plane, int32_t x, int32_t last, int32_t y,
                          uint64_t flip) {
    for (; x <= last; x += 64) {
        uint64_t bits = gr_plane_window(plane, x, y) ^ flip;
        if (bits) return gr_lesser(x + gr_lowest_bit(bits), last + 1);
    }
    return last + 1;
}

/* Where the run of clear cells that ends before x begins, back to `first` at most. */
static int32_t scan_left(const gr_plane *plane, int32_t x, int32_t first, int32_t y) {
    for (; x > first; x -= 64) {
        uint64_t bits = gr_plane_window(plane, x - 64, y);
        if (bits) return gr_greater(x - 63 + gr_highest_bit(bits), first);
    }
    return first;
}

/* Takes through a run of open cells those rays that stay in it from `near` rows away to `far`. */
static void pass_run(spread *s, beam b, int32_t left, int32_t right, double near, double far) {
    double x = s->origin.at.x;
    double to_left = left - x, to_right = right - x;
    if (near == 0 && (to_left > 0 || to_right < 0)) return;
    if (near == 0 && far == 1) /* the origin is a corner, so it also sees along its own line */
        paint(s, b.low == -LEVEL ? left : (int32_t)x, b.high == LEVEL ? right : (int32_t)x,
              b.y - b.step);
    double at_left = to_left > 0 ? near : far, at_right = to_right < 0 ? near : far;
    if (b.low * at_left < to_left) b.low = to_left / at_left;
    if (b.high * at_right > to_right) b.high = to_right / at_right;
    /* A beam of no width would slip between two walls that touch. */
    if (b.high - b.low <= 1e-12 * (1 + fabs(b.low)) || !land(s, &b, far)) return;
    b.y += b.step;
    gr_array *beams = &s->flood->beams;
    if (has_room(s, beams, sizeof b)) *GR_AT(beams, beam, beams->count++) = b;
}

static void cross_row(spread *s, beam b) {
    const gr_rect *window = &s->flood->window;
    if (b.y < window->y0 || b.y > window->y1) return;
    const gr_plane *deaf = &s->grid->planes[GR_PLANE_DEAF];
    int32_t row = b.y - (b.step > 0), least = window->x0, most = window->x1 - 1;
    double x = s->origin.at.x, far = fabs(b.y - s->origin.at.y), near = gr_max(far - 1, 0);
    int32_t enters = gr_floor_within(x + b.low * near - HAIR, least, most);
    int32_t enters_last = gr_floor_within(x + b.high * near, least, most);
    int32_t leaves = gr_floor_within(x + b.low * far - 1, least, most);
    int32_t last = gr_greater(gr_floor_within(x + b.high * far + 1, least, most), enters_last);
    for (int32_t at = enters;
         (at = scan_right(deaf, at, enters_last, row, ~UINT64_C(0))) <= enters_last;) {
        int32_t left = at == enters ? scan_left(deaf, at, gr_lesser(leaves, at), row) : at;
        at = scan_right(deaf, at, last, row, 0);
        pass_run(s, b, left, at, near, far);
    }
}

static void cast(spread *s, beam first) {
    gr_array *beams = &s->flood->beams;
    beams->count = 0;
    cross_row(s, first);
    while (beams->count > 0) cross_row(s, *GR_AT(beams, beam, --beams->count));
}

static bool light_up(spread *s, gr_point at, double cost) {
    gr_array *origins = &s->flood->origins;
    if (!has_room(s, origins, sizeof(gr_origin))) return false;
    s->label = origins->count++;
    s->origin = *GR_AT(origins, gr_origin, s->label) = (gr_origin){at, cost};
    return true;
}

/* ---- Going on from a corner ---- */

/* To the next corner: across a cell, or along the cheaper side of an edge. */
static double edge_toll(const corner *c, int32_t dx, int32_t dy) {
    if (dx == 0) return gr_min(c->tolls[dy > 0][0], c->tolls[dy > 0][1]);
    if (dy == 0) return gr_min(c->tolls[0][dx > 0], c->tolls[1][dx > 0]);
    return c->tolls[dy > 0][dx > 0];
}

static void pay_tolls(spread *s, int32_t x, int32_t y, double cost) {
    corner c = corner_at(s->grid, x, y);
    for (int32_t i = 0; i < 9; i++) {
        int32_t dx = i % 3 - 1, dy = i / 3 - 1;
        double toll = dx || dy ? edge_toll(&c, dx, dy) : 0;
        if (toll > 0) offer(s, x + dx, y + dy, cost + toll + sqrt(dx * dx + dy * dy));
    }
}

static void go_on(spread *s, int32_t index) {
    const gr_flood *flood = s->flood;
    int32_t across = flood->window.x1 - flood->window.x0 + 1;
    int32_t x = flood->window.x0 + index % across, y = flood->window.y0 + index / across;
    int32_t label = *GR_AT(&flood->labels, int32_t, index);
    double pinch = gr_pinch(s->grid, x, y), cost = *GR_AT(&flood->costs, float, index) + pinch;
    if (cost >= flood->limit) return;
    if (cells_round(&s->grid->planes[GR_PLANE_MUFFLING], x, y)) pay_tolls(s, x, y, cost);
    uint32_t walls = cells_round(&s->grid->planes[GR_PLANE_DEAF], x, y);
    beam shadow;
    if (label != GRUE_NONE && pinch == 0) {
        if (shadow_of(walls, GR_AT(&flood->origins, gr_origin, label)->at, x, y, &shadow) &&
            light_up(s, (gr_point){x, y}, cost))
            cast(s, shadow);
    } else if (walls != 15 && light_up(s, (gr_point){x, y}, cost)) {
        for (int32_t i = 0; i < 4; i++) {
            int32_t step = i / 2 * 2 - 1;
            if (!(walls >> i & 1))
                cast(s, (beam){i % 2 ? 0 : -LEVEL, i % 2 ? LEVEL : 0, y + step, step});
        }
    }
}

/* ---- The flood ---- */

static bool clear(gr_flood *flood, const grue_grid *grid, const grue_allocator *allocator) {
    gr_point from = flood->from;
    double reach = flood->limit + 1;
    flood->window = (gr_rect){gr_floor_within(from.x - reach, 0, grid->width),
                              gr_floor_within(from.y - reach, 0, grid->height),
                              gr_floor_within(from.x + reach, 0, grid->width),
                              gr_floor_within(from.y + reach, 0, grid->height)};
    int32_t count = index_of(&flood->window, flood->window.x1, flood->window.y1) + 1;
    if (!gr_array_reserve(allocator, &flood->costs, sizeof(float), count) ||
        !gr_array_reserve(allocator, &flood->labels, sizeof(int32_t), count))
        return false;
    float *costs = flood->costs.items, limit = flood->limit;
    for (int32_t i = 0; i < count; i++) costs[i] = limit;
    memset(flood->labels.items, 0xFF, (size_t)count * sizeof(int32_t));
    flood->heap.count = flood->origins.count = 0;
    return true;
}

bool gr_flood_begin(gr_flood *flood, const grue_grid *grid, const grue_allocator *allocator) {
    if (!clear(flood, grid, allocator)) return false;
    spread s = {flood, grid, allocator};
    int32_t x = (int32_t)flood->from.x, y = (int32_t)flood->from.y;
    if (gr_toll(grid, x, y) > 0) {
        for (int32_t i = 0; i < 4; i++) {
            gr_place next = {x + i % 2, y + i / 2};
            double distance = gr_point_distance(flood->from, (gr_point){next.x, next.y});
            offer(&s, next.x, next.y, gr_own_toll(grid, x, y) + distance);
        }
    } else if (light_up(&s, flood->from, 0)) {
        cast(&s, (beam){-LEVEL, LEVEL, y, -1});
        cast(&s, (beam){-LEVEL, LEVEL, y + 1, 1});
    }
    return !s.starved;
}

bool gr_flood_reach(gr_flood *flood, const grue_grid *grid, const grue_allocator *allocator,
                    gr_place at, double *cost, int32_t *origin) {
    *cost = INFINITY;
    *origin = GRUE_NONE;
    if (!holds(&flood->window, at.x, at.y)) return true;
    spread s = {flood, grid, allocator};
    const float *costs = flood->costs.items;
    int32_t index = index_of(&flood->window, at.x, at.y);
    while (!s.starved && flood->heap.count > 0 &&
           *GR_AT(&flood->heap, uint64_t, 0) < entry_of(costs[index], 0)) {
        uint64_t entry = gr_heap_pop(&flood->heap);
        int32_t next = (int32_t)(uint32_t)entry;
        if (entry == entry_of(costs[next], next)) go_on(&s, next);
    }
    if (costs[index] < flood->limit) {
        *cost = costs[index];
        *origin = *GR_AT(&flood->labels, int32_t, index);
    }
    return !s.starved;
}

bool gr_flood_prepare(gr_flood *flood, const grue_grid *grid, const grue_allocator *allocator,
                      int32_t turns) {
    enum { SIDE = 2 * (128 + 4), MOST_TURNS = 8192 };
    int32_t corners = gr_lesser(grid->width + 1, SIDE) * gr_lesser(grid->height + 1, SIDE);
    turns = gr_lesser(turns, MOST_TURNS);
    return gr_array_reserve(allocator, &flood->costs, sizeof(float), corners) &&
           gr_array_reserve(allocator, &flood->labels, sizeof(int32_t), corners) &&
           gr_array_reserve(allocator, &flood->origins, sizeof(gr_origin), turns) &&
           gr_array_reserve(allocator, &flood->heap, sizeof(uint64_t), 2 * (int64_t)turns) &&
           gr_array_reserve(allocator, &flood->beams, sizeof(beam), gr_lesser(turns, SIDE));
}

void gr_flood_free(gr_flood *flood, const grue_allocator *allocator) {
    gr_array *arrays[] = {&flood->costs, &flood->labels, &flood->origins, &flood->heap,
                          &flood->beams};
    for (int32_t i = 0; i < GR_COUNT(arrays); i++) gr_array_free(allocator, arrays[i]);
}
