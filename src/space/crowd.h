/* The bodies that a walker has to reckon with. */
#ifndef GR_CROWD_H
#define GR_CROWD_H

#include "space/mover.h"

enum { GR_NEIGHBOURS = 8, GR_CANDIDATES = 24, GR_OUTLOOKS = 16 };

typedef struct gr_neighbour {
    grue_vec3 offset, velocity;
    float distance;
    float keep; /* the distance that the walker keeps from it */
    uint32_t slot;
    bool first;    /* it has the right of way */
    bool trailing; /* it comes behind, the same way */
} gr_neighbour;

typedef struct gr_crowd {
    gr_neighbour items[GR_NEIGHBOURS]; /* nearest first */
    int32_t count;
} gr_crowd;

/* The search for one walker's crowd. */
typedef struct gr_outlook {
    gr_nearby search;
    float look; /* metres ahead */
    int32_t candidate_count;
    uint32_t candidates[GR_CANDIDATES];
    uint64_t nearest[GR_NEIGHBOURS]; /* the bits of a distance, above a slot */
} gr_outlook;

/* The outlook of walkers[at], for each `at` in turn from 0. In a large world every stage of a
 * search would wait on memory, so those of later walkers are begun ahead, in `ring`. */
gr_outlook *gr_look_about(const gr_walker *walkers, int32_t count, int32_t at,
                          gr_outlook ring[GR_OUTLOOKS]);
void gr_find_crowd(const gr_walker *walker, gr_outlook *outlook, gr_crowd *near);

/* avoid.c */
typedef struct gr_stride {
    grue_vec3 velocity;
    grue_vec3 point; /* it is safe to go this far */
} gr_stride;

gr_stride gr_avoid(const gr_walker *walker, gr_outlook *outlook);

static inline grue_vec3 gr_way_of(const gr_course *course) {
    return (grue_vec3){course->x, course->y, 0};
}

#endif
