/* One path question on its way to an answer. Lengths are in cells. */
#ifndef GR_GRID_TRIP_H
#define GR_GRID_TRIP_H

#include "space/grid_parts.h"

typedef struct gr_trip {
    gr_body body;
    const gr_graph *graph;
    gr_point from, to;
    gr_anchor start, goal;
    bool smooth;
    bool direct; /* a straight line joins the anchors' points */
    bool whole;  /* it gets there, and not only as near as it can */
    int64_t work;
} gr_trip;

/* Finds the two ends. GRUE_ERROR_NOT_FOUND if no path will answer the question. */
grue_status gr_trip_begin(gr_trip *t, const grue_grid *grid, grue_search *search,
                          const grue_question *question);
bool gr_can_walk(gr_trip *t, gr_point from, gr_point to);
/* Moves a corner as far inside its turn as the walls let it. */
gr_point gr_tighten(gr_trip *t, gr_point before, gr_point corner, gr_point after);
bool gr_add_corner(grue_search *search, gr_point at);
/* Answers with search->corners, the first of which is where the asker is. */
grue_status gr_give_path(const grue_grid *grid, grue_search *search, grue_vec3 from, bool whole,
                         grue_answer *answer);

#endif
