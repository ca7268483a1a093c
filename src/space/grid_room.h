/* What the search of the lane that runs alone needs beyond gr_search_prepare. */
#ifndef GR_GRID_ROOM_H
#define GR_GRID_ROOM_H

#include "space/grid.h"

#define GR_LARGEST_PARTY 1024

/* Takes the memory for a party of up to that many, and for a sound that carries 128 cells. From
 * then on the search keeps the floods of only the latest sound. */
grue_status gr_search_prepare_alone(grue_search *search, const grue_grid *grid);

#endif
