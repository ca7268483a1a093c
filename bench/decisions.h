/* The decision benchmark: the same five branches in Grue and in its peers. */
#ifndef BENCH_DECISIONS_H
#define BENCH_DECISIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { GUARDS = 10000 };
enum { HEALTH, DISTANCE, VISIBLE, NOISE, FACTS };
enum { FLEE, ATTACK, CHASE, INVESTIGATE, PATROL, BRANCHES };

/* What the host knows in one tick. */
typedef struct facts {
    double of[FACTS][GUARDS];
} facts;

typedef struct decider {
    const char *name;
    void *(*open)(void); /* null if this peer is not installed */
    /* Takes the facts, decides, and brings `branches` up to date. */
    bool (*tick)(void *self, const facts *now, int32_t *branches);
    void (*close)(void *self);
} decider;

extern const decider lua_decider, luajit_decider;

#endif
