/* Finds free floor for new bodies. Spots are the nodes of a lattice: the level's cells, or metres
 * where there is no level. All of it needs a lane alone. */
#ifndef GR_FLOOR_H
#define GR_FLOOR_H

#include "state/lane.h"

/* The spots given out since the index of nearby bodies was last built. A cache. */
typedef struct gr_crowd {
    struct gr_crowd_entry *entries;
    uint32_t capacity, count;
    float widest; /* radius of any creature */
} gr_crowd;

void gr_crowd_clear(gr_crowd *crowd);
bool gr_crowd_reserve(const grue_world *world, gr_crowd *crowd, uint32_t count);
void gr_crowd_free(const grue_world *world, gr_crowd *crowd);

/* One search, which remembers how far it has got, so that placing many costs no more each. */
typedef struct gr_scatter {
    gr_lane *lane;
    const grue_level *level;
    const grue_grid *grid;
    grue_area box;
    grue_vec3 centre, floor;
    bool round, has_floor;
    float radius, within;
    double pitch;
    int32_t size; /* the side of the square of cells that the body needs */
    int32_t left, top, columns, rows;
    int64_t swept, cursor;
    int32_t pass, ring, on_ring, last_ring;
} gr_scatter;

/* The latest searches of a batch, so that each goes on from where the last for its source stopped.
 * Start with no sources. */
enum { GR_KEPT_SEARCHES = 16 };

typedef struct gr_searches {
    const void *sources[GR_KEPT_SEARCHES];
    gr_scatter scatters[GR_KEPT_SEARCHES];
} gr_searches;

/* `number` is the source's place in its list. Unless `*begun`, the caller must begin the search. */
static inline gr_scatter *gr_search_for(gr_searches *all, const void *source, ptrdiff_t number,
                                        bool *begun) {
    *begun = all->sources[number % GR_KEPT_SEARCHES] == source;
    all->sources[number % GR_KEPT_SEARCHES] = source;
    return &all->scatters[number % GR_KEPT_SEARCHES];
}

/* Call before a batch of searches: between steps, it catches up with where bodies are. */
void gr_survey(gr_lane *lane);

/* Anywhere in an area. */
gr_scatter gr_scatter_over(gr_lane *lane, const grue_area *area, double radius);
/* Anywhere `within` of a point and not behind a wall, or else as near as there is room for `count`.
 */
gr_scatter gr_scatter_round(gr_lane *lane, grue_vec3 centre, double within, double radius,
                            int32_t count);
/* Always gives a spot: a shared one if none is free. */
grue_vec3 gr_find_spot(gr_scatter *scatter, grue_random *random);
/* Keeps later searches off a spot. */
void gr_take_spot(gr_lane *lane, grue_vec3 at, float radius);

/* Whether a level, as written, has room in an area for a body. True if there is no level. */
bool gr_area_has_floor(const grue_level *level, const grue_area *area, double radius);
/* The same, for the ground round a point. */
bool gr_point_has_floor(const grue_level *level, grue_vec3 at, double radius);

#endif
