/* Paths: the Moving AI queries, answered by the grid and by two A* searches.
 *
 * Every answer is compared with the published length. The grid takes every query in each round.
 * The peers would need minutes for that, so each round gives them another even sample, and the
 * ratio compares them with the grid on that same sample. */
#include "bench.h"
#include "grue/space.h"
#include "path_peers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 3, SAMPLE = 80, PEERS = 2, MOST_QUERIES = 8192, LONGEST_SIDE = 1024, DOOR = 2 };

static const grue_terrain terrains[] = {{0}, {.solid = true}, {.door = true}};

typedef struct course {
    const char *name;
    grue_level level;
    uint8_t cells[LONGEST_SIDE * LONGEST_SIDE];
    path_query queries[MOST_QUERIES];
    int32_t count;
    int32_t wrong;
} course;

typedef struct grid_user {
    grue_grid *grid;
    grue_search *search;
    uint32_t flags;
} grid_user;

static double microseconds(void) { return bench_now() * 1e6; }

static FILE *open_data(const char *folder, const char *name, const char *ending) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/movingai/%s%s", folder, name, ending);
    return fopen(path, "r");
}

static bool read_map(course *c, FILE *file) {
    char line[LONGEST_SIDE + 3];
    int32_t sizes[4] = {0};
    for (int32_t i = 0; i < 4 && fgets(line, sizeof line, file); i++)
        sizes[i] = (int32_t)strtol(line + strcspn(line, " "), NULL, 10);
    if (sizes[1] > LONGEST_SIDE || sizes[2] > LONGEST_SIDE) return false;
    c->level = (grue_level){sizes[2], sizes[1], 1, 1, 0, c->cells, terrains, DOOR + 1};
    for (int32_t y = 0; y < c->level.height && fgets(line, sizeof line, file); y++)
        for (int32_t x = 0; x < c->level.width; x++)
            c->cells[y * c->level.width + x] = line[x] != '.';
    return true;
}

static bool read_queries(course *c, FILE *file) {
    c->count = 0;
    for (char line[256]; c->count < MOST_QUERIES && fgets(line, sizeof line, file);) {
        char *next = strstr(line, ".map");
        if (!next) continue;
        next += strlen(".map");
        double n[7];
        for (int32_t i = 0; i < 7; i++) n[i] = strtod(next, &next);
        c->queries[c->count++] =
            (path_query){(int32_t)n[2], (int32_t)n[3], (int32_t)n[4], (int32_t)n[5], n[6]};
    }
    return c->count > 0;
}

static bool read_course(course *c, const char *folder, const char *name) {
    c->name = name;
    FILE *map = open_data(folder, name, ".map");
    FILE *queries = open_data(folder, name, ".map.scen");
    bool read = map && queries && read_map(c, map) && read_queries(c, queries);
    if (map) (void)fclose(map);
    if (queries) (void)fclose(queries);
    return read;
}

static double grid_length(void *self, const path_query *query) {
    grid_user *user = self;
    grue_question question = {.kind = GRUE_ASK_PATH,
                              .flags = user->flags,
                              .radius = 0.4F,
                              .from = {query->from_x + 0.5F, query->from_y + 0.5F},
                              .to = {query->to_x + 0.5F, query->to_y + 0.5F}};
    grue_answer answer;
    (void)grue_grid_ask(user->grid, user->search, &question, &answer);
    return answer.status == GRUE_ANSWER_WHOLE ? answer.value : -1;
}

static const path_peer grid_peer = {.length = grid_length};

/* Microseconds a query. A smoothed path may be shorter than the published one. */
static double time_queries(course *c, const path_peer *peer, void *self, int32_t first,
                           int32_t stride, bool exact) {
    int32_t asked = 0;
    double start = microseconds();
    for (int32_t i = first; i < c->count; i += stride, asked++) {
        double length = peer->length(self, &c->queries[i]);
        double excess = length - c->queries[i].length;
        c->wrong += length < 0 || (exact ? fabs(excess) : excess) > 0.01;
    }
    return (microseconds() - start) / asked;
}

static void report(bench *self, const course *c, const char *what, const char *unit,
                   double *samples, int32_t count) {
    char name[96];
    (void)snprintf(name, sizeof name, "%s: %s", c->name, what);
    (void)bench_report(self, name, unit, samples, count);
}

static void time_grid(bench *self, course *c, grid_user *user, bool smooth) {
    double times[ROUNDS];
    user->flags = smooth ? 0 : GRUE_QUESTION_UNSMOOTHED;
    for (int32_t i = 0; i < ROUNDS; i++)
        times[i] = time_queries(c, &grid_peer, user, 0, 1, !smooth);
    report(self, c, smooth ? "Grue, smoothed" : "Grue", "us", times, ROUNDS);
}

static bool time_peers(bench *self, course *c, grid_user *user) {
    static const path_peer *const peers[PEERS] = {&plain_astar, &libtcod_astar};
    int32_t stride = c->count / (self->small ? 4 : SAMPLE) + 1;
    double ratios[ROUNDS];
    for (int32_t i = 0; i < ROUNDS; i++) ratios[i] = INFINITY;
    for (int32_t p = 0; p < PEERS; p++) {
        if (!peers[p]->create) continue;
        void *peer = peers[p]->create(&c->level);
        if (!peer) return false;
        double times[ROUNDS];
        for (int32_t i = 0; i < ROUNDS; i++) {
            times[i] = time_queries(c, peers[p], peer, i * stride / ROUNDS, stride, true);
            ratios[i] = fmin(ratios[i], times[i]);
        }
        peers[p]->destroy(peer);
        report(self, c, peers[p]->name, "us", times, ROUNDS);
    }
    user->flags = GRUE_QUESTION_UNSMOOTHED;
    for (int32_t i = 0; i < ROUNDS; i++)
        ratios[i] /= time_queries(c, &grid_peer, user, i * stride / ROUNDS, stride, true);
    report(self, c, "the faster A* over Grue", "times", ratios, ROUNDS);
    return true;
}

/* Microseconds to open or shut a door put at a query's goal. */
static double time_doors(const course *c, grue_grid *grid) {
    enum { SWINGS = 20, DOORS = 100 };
    double total = 0;
    for (int32_t i = 0; i < DOORS; i++) {
        const path_query *query = &c->queries[i * c->count / DOORS];
        (void)grue_grid_set_terrain(grid, query->to_x, query->to_y, DOOR);
        double start = microseconds();
        for (int32_t swing = 0; swing < SWINGS; swing++)
            (void)grue_grid_set_door(grid, query->to_x, query->to_y, swing % 2 == 0);
        total += microseconds() - start;
        (void)grue_grid_set_terrain(grid, query->to_x, query->to_y, GRUE_TERRAIN_FLOOR);
    }
    return total / (SWINGS * DOORS);
}

static bool measure(bench *self, course *c) {
    bench_meter meter = {0};
    grue_allocator allocator = bench_allocator(&meter);
    grid_user user = {0};
    double start = microseconds();
    bool ran = grue_grid_create(&c->level, &allocator, &user.grid) == GRUE_OK &&
               grue_search_create(&allocator, &user.search) == GRUE_OK;
    double setup = microseconds() - start;
    if (ran) {
        time_grid(self, c, &user, false);
        time_grid(self, c, &user, true);
        ran = time_peers(self, c, &user);
        double door = time_doors(c, user.grid);
        double memory = (double)meter.bytes / 1024;
        report(self, c, "set-up", "us", &setup, 1);
        report(self, c, "memory of the grid and a search", "KiB", &memory, 1);
        report(self, c, "opening or shutting a door", "us", &door, 1);
    }
    grue_search_destroy(user.search);
    grue_grid_destroy(user.grid);
    return ran && c->wrong == 0;
}

bool bench_paths(bench *self) {
    static const char *const names[] = {"arena",    "den312d",    "lak303d",     "ost003d",
                                        "den520d",  "brc202d",    "AR0011SR",    "AR0602SR",
                                        "IceFloes", "Aftershock", "maze512-8-0", "16room_000"};
    if (!self->data) {
        bench_skip(self, "Moving AI queries", "the data folder is absent");
        return true;
    }
    if (!libtcod_astar.create) bench_skip(self, libtcod_astar.name, "libtcod is not installed");
    course *c = calloc(1, sizeof *c);
    bool ran = c != NULL;
    size_t count = self->small ? 2 : sizeof names / sizeof *names;
    for (size_t i = 0; ran && i < count; i++) {
        if (read_course(c, self->data, names[i]))
            ran = measure(self, c);
        else
            bench_skip(self, names[i], "its map or queries cannot be read");
    }
    free(c);
    return ran;
}
