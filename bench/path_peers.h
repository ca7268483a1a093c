/* The searches that the grid's paths are timed against. */
#ifndef BENCH_PATH_PEERS_H
#define BENCH_PATH_PEERS_H

#include "grue/content.h"

typedef struct path_query {
    int32_t from_x, from_y, to_x, to_y;
    double length; /* the published one */
} path_query;

/* Any cell but 0 is a wall. `length` is negative where there is no path. A peer whose library
 * is absent has only its name. */
typedef struct path_peer {
    const char *name;
    void *(*create)(const grue_level *level);
    double (*length)(void *self, const path_query *query);
    void (*destroy)(void *self);
} path_peer;

extern const path_peer plain_astar, libtcod_astar;

#endif
