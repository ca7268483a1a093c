/* What a world's own searches need beyond gr_search_prepare. */
#ifndef GR_GRID_ROOM_H
#define GR_GRID_ROOM_H

#include "space/grid.h"

#define GR_LARGEST_PARTY 1024

/* Takes the memory for a sound that carries 128 cells. From then on the search keeps the floods of
 * only the latest sound. */
grue_status gr_search_prepare_sounds(grue_search *search, const grue_grid *grid);
/* Takes the memory for the largest party. */
grue_status gr_search_prepare_party(grue_search *search, const grue_grid *grid);

#endif
