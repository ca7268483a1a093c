/* Links: the ladders, jumps and drops on a path from a space other than the grid. */
#ifndef GR_LINKS_H
#define GR_LINKS_H

#include "space/mover.h"

/* Called when the next corner is at the end of a link. */
void gr_begin_crossing(const gr_walker *walker);
/* Ends the crossing if the body has got over, or never will. True while it goes on. */
bool gr_track_crossing(const gr_walker *walker);
void gr_issue_crossing(const gr_walker *walker);
void gr_end_crossing(const gr_walker *walker);

bool gr_takes_links(const grue_world *world, uint32_t slot);
/* A turn's plan has no way to say that a step is a link, so there a walker takes none. */
void gr_set_in_turn(gr_lane *lane, uint32_t slot, bool in_turn);

#endif
