/* Where the players are, and how closely each actor is simulated because of it. */
#ifndef GR_DETAIL_H
#define GR_DETAIL_H

#include "state/lane.h"

/* Going out past a distance takes this much more than coming in, so that nothing flickers. */
#define GR_LEEWAY 1.1

/* All caches. */
typedef struct gr_player_index {
    gr_array slots;  /* uint32_t, in order */
    gr_array points; /* of those with bodies, as this step began, in the tree's order */
    gr_array boxes;  /* the tree: node n has children 2n + 1 and 2n + 2 */
    /* The same points by square, row after row, when a reach is given. */
    gr_array squared, starts;
    float left, top, per_metre;
    int32_t columns, rows;
    bool listed; /* `slots` is up to date */
} gr_player_index;

typedef struct gr_detail {
    gr_table details, stirrings;
    const struct gr_detail_def *def;
    gr_player_index players;
    gr_array calms; /* cache: for each lane, no stirring ends before this; 0 if that is not known */
    uint64_t beats; /* cache: a bit for each phase whose beat falls in this step */
    bool at_rest;   /* cache: it is off, and nobody is left in a tier */
} gr_detail;

static inline gr_detail *gr_detail_of(const grue_world *world) {
    return world->states[GR_MODULE_DETAIL];
}

/* A dead player still has a camera. */
static inline bool gr_is_watching(const gr_body *body) {
    return (body->flags & (GR_EXISTS | GR_PLAYER | GR_ABSENT)) == (GR_EXISTS | GR_PLAYER);
}

/* ---- players.c ---- */

/* `reach` is for gr_player_close_by, or 0 if that will not be called. */
void gr_index_players(gr_lane *lane, float reach);
void gr_free_players(grue_world *world);
/* The slots of the players as this step began. */
const uint32_t *gr_players(const grue_world *world, int32_t *count);
/* From a box to the nearest player, on the floor; infinite if there is none. */
double gr_player_distance(const grue_world *world, const grue_area *area);
/* The same from a point, during a step, and exact only from `enough` up to `limit`. */
float gr_player_distance_between(const grue_world *world, grue_vec3 at, float enough, float limit);
/* The same, sooner: exact up to the reach, and beyond it perhaps too large. Negative in a crowd. */
float gr_player_close_by(const grue_world *world, grue_vec3 at);

/* ---- detail.c ---- */

/* Has its tier worked out before it next thinks. */
void gr_review_soon(const grue_world *world, uint32_t slot);

#endif
