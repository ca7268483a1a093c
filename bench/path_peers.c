#include "path_peers.h"

#include <math.h>
#include <stdlib.h>

#define ROOT_2 1.4142135623730951

/* ---- A* on a binary heap: a walled border, stamps in place of clearing, ties to the deeper ----
 */

typedef struct entry {
    float total, cost;
    int32_t cell;
} entry;

typedef struct visit {
    double cost;
    int32_t parent;
    uint32_t stamp; /* the search's own while open, and one more once closed */
} visit;

typedef struct astar {
    int32_t width;
    uint8_t *open;
    visit *visits;
    entry *heap;
    int32_t count;
    uint32_t stamp;
} astar;

static void astar_destroy(void *self) {
    astar *a = self;
    free(a->open);
    free(a->visits);
    free(a->heap);
    free(a);
}

static void *astar_create(const grue_level *level) {
    astar *a = calloc(1, sizeof *a);
    if (!a) return NULL;
    size_t cells = (size_t)(level->width + 2) * (size_t)(level->height + 2);
    *a = (astar){level->width + 2, calloc(cells, 1), calloc(cells, sizeof(visit)),
                 calloc(cells * 8, sizeof(entry))};
    if (!a->open || !a->visits || !a->heap) {
        astar_destroy(a);
        return NULL;
    }
    for (int32_t y = 0; y < level->height; y++)
        for (int32_t x = 0; x < level->width; x++)
            a->open[(y + 1) * a->width + x + 1] = level->cells[y * level->width + x] == 0;
    return a;
}

static bool before(entry a, entry b) {
    return a.total < b.total || (a.total == b.total && a.cost > b.cost);
}

static void push(astar *a, entry item) {
    int32_t at = a->count++;
    for (; at > 0 && before(item, a->heap[(at - 1) / 2]); at = (at - 1) / 2)
        a->heap[at] = a->heap[(at - 1) / 2];
    a->heap[at] = item;
}

static int32_t pop(astar *a) {
    int32_t cell = a->heap[0].cell;
    entry last = a->heap[--a->count];
    int32_t at = 0;
    for (int32_t child = 1; child < a->count; at = child, child = 2 * at + 1) {
        if (child + 1 < a->count && before(a->heap[child + 1], a->heap[child])) child++;
        if (!before(a->heap[child], last)) break;
        a->heap[at] = a->heap[child];
    }
    a->heap[at] = last;
    return cell;
}

static void expand(astar *a, int32_t cell, const path_query *query) {
    static const int8_t steps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                       {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    int32_t x = cell % a->width - 1;
    int32_t y = cell / a->width - 1;
    for (int32_t i = 0; i < 8; i++) {
        int32_t next = cell + steps[i][0] + steps[i][1] * a->width;
        if (!a->open[next] ||
            (i >= 4 && !(a->open[cell + steps[i][0]] && a->open[next - steps[i][0]])))
            continue;
        double cost = a->visits[cell].cost + (i < 4 ? 1 : ROOT_2);
        visit *seen = &a->visits[next];
        if (seen->stamp > a->stamp || (seen->stamp == a->stamp && seen->cost <= cost + 1e-9))
            continue;
        *seen = (visit){cost, cell, a->stamp};
        int32_t dx = abs(x + steps[i][0] - query->to_x);
        int32_t dy = abs(y + steps[i][1] - query->to_y);
        double rest = dx + dy + (ROOT_2 - 2) * (dx < dy ? dx : dy);
        push(a, (entry){(float)(cost + rest), (float)cost, next});
    }
}

static double astar_length(void *self, const path_query *query) {
    astar *a = self;
    int32_t start = (query->from_y + 1) * a->width + query->from_x + 1;
    int32_t goal = (query->to_y + 1) * a->width + query->to_x + 1;
    a->stamp += 2;
    a->count = 0;
    a->visits[start] = (visit){0, start, a->stamp};
    push(a, (entry){0, 0, start});
    while (a->count > 0) {
        int32_t cell = pop(a);
        if (cell == goal) return a->visits[cell].cost;
        if (a->visits[cell].stamp > a->stamp) continue;
        a->visits[cell].stamp++;
        expand(a, cell, query);
    }
    return -1;
}

const path_peer plain_astar = {"plain A*", astar_create, astar_length, astar_destroy};

/* ---- libtcod. On its own maps it cuts corners, so it is given a cost function. ---- */

#ifdef BENCH_HAS_TCOD
#include <libtcod/path.h>

static float tcod_cost(int from_x, int from_y, int to_x, int to_y, void *user) {
    const grue_level *level = user;
    return !(level->cells[to_y * level->width + to_x] | level->cells[from_y * level->width + to_x] |
             level->cells[to_y * level->width + from_x]);
}

static void *tcod_create(const grue_level *level) {
    return TCOD_path_new_using_function(level->width, level->height, tcod_cost, (void *)level,
                                        (float)ROOT_2);
}

static double tcod_length(void *self, const path_query *query) {
    int x = query->from_x;
    int y = query->from_y;
    if (!TCOD_path_compute(self, x, y, query->to_x, query->to_y)) return -1;
    double length = 0;
    for (int next_x, next_y; TCOD_path_walk(self, &next_x, &next_y, false); x = next_x, y = next_y)
        length += next_x != x && next_y != y ? ROOT_2 : 1;
    return length;
}

static void tcod_destroy(void *self) { TCOD_path_delete(self); }

const path_peer libtcod_astar = {"libtcod A*", tcod_create, tcod_length, tcod_destroy};
#else
const path_peer libtcod_astar = {"libtcod A*"};
#endif
