/* The space module's state, shared by its two halves: the level (space.c) and questions (ask.c). */
#ifndef GR_SPACE_H
#define GR_SPACE_H

#include "space/ask.h"
#include "space/grid.h"

/* A question to the game, and then its answer. */
typedef struct gr_asked {
    grue_question question; /* its ticket is 0 until it is sent */
    uint64_t key;
    grue_time since; /* it was asked, or answered */
    double value;
    grue_vec3 point;
    grue_answer_status status; /* GRUE_ANSWER_LATER while it waits */
    int32_t steps;             /* since then */
} gr_asked;

/* A corner of the path that answers a ticket. */
typedef struct gr_asked_corner {
    uint64_t ticket;
    grue_vec3 at;
    int32_t link; /* that leads to it, or GRUE_NONE */
} gr_asked_corner;

typedef struct gr_space_worker {
    grue_search *search;
    gr_array path;  /* grue_vec3: the last one given out that is not the search's */
    gr_array links; /* int32_t, for each of those corners */
} gr_space_worker;

typedef struct gr_space_counts {
    uint64_t tickets;
} gr_space_counts;

typedef struct gr_space_settings {
    grue_time answer_timeout;
} gr_space_settings;

typedef struct gr_space_creature {
    bool opens_doors;
} gr_space_creature;

typedef struct gr_space {
    gr_table changes; /* gr_grid_change, row by row */
    gr_table counts;
    gr_table asked, corners;               /* by actor */
    gr_table nobody_asked, nobody_corners; /* the same, for questions that have no asker */
    grue_grid *grid;
    grue_space level; /* made from `maker`, for a level that is no grid */
    const grue_level_space *maker;
    const gr_space_settings *settings;
    const gr_space_creature *creatures;
    gr_space_worker *workers;
    int32_t worker_count;
    gr_array questions, answers; /* the batch */
    /* Those who may have a question to send; and one that ages even while the clock stands still.
     */
    gr_roll unsent, ageing;
} gr_space;

static inline gr_space *gr_space_of(const grue_world *world) {
    return world->states[GR_MODULE_SPACE];
}

/* Changes a cell: its terrain unless that is GRUE_NONE, else its door. */
grue_status gr_space_change(grue_world *world, gr_grid_change change);

const grue_question *gr_question_of(const grue_world *world, uint64_t ticket); /* or null */
grue_status gr_space_answer(gr_lane *lane, uint64_t ticket, const grue_answer *answer);
/* Gives up on answers that have not come, and forgets those that nobody collected. */
void gr_space_expire(gr_lane *lane);

/* lint.c: a check that warns of routes through walls. */
void gr_lint_routes(grue_loader *loader);

#endif
