/* The memory that a world's searches take beforehand, from what the level implies, so that no step
 * has to. It is bounded whatever the level's size; a search that needs more grows. */
#include "space/grid_room.h"

#include "space/grid_flood.h"
#include "space/grid_frontier.h"

/* The most nodes that a search may meet, with some to spare for wide bodies and changed cells. */
static int32_t nodes_for(const grue_grid *grid) {
    enum { SPARE = 128, MOST = 16384 };
    int32_t turns = 0;
    for (uint32_t doors = 0; doors < 2; doors++) {
        gr_body body = gr_body_of(grid, 0, doors ? GRUE_QUESTION_OPENS_DOORS : 0);
        const gr_graph *graph = gr_grid_graph(&body);
        if (graph && (!doors || grid->has_doors))
            turns = gr_greater(turns, gr_graph_turns(graph, MOST - SPARE));
    }
    return turns + SPARE;
}

grue_status gr_search_prepare(grue_search *search, const grue_grid *grid) {
    enum { MOST_CORNERS = 2048 };
    const grue_allocator *allocator = &search->allocator;
    int32_t nodes = nodes_for(grid), corners = gr_lesser(2 * nodes, MOST_CORNERS);
    bool room = gr_frontier_prepare(&search->frontier, allocator, nodes) &&
                gr_array_reserve(allocator, &search->corners, sizeof(gr_point), corners) &&
                gr_array_reserve(allocator, &search->path, sizeof(grue_vec3), corners);
    return room ? GRUE_OK : GRUE_ERROR_MEMORY;
}

grue_status gr_search_prepare_sounds(grue_search *search, const grue_grid *grid) {
    search->sound_by_sound = true;
    bool room = gr_flood_prepare(&search->floods[0], grid, &search->allocator, nodes_for(grid));
    return room ? GRUE_OK : GRUE_ERROR_MEMORY;
}

grue_status gr_search_prepare_party(grue_search *search, const grue_grid *grid) {
    int32_t members = gr_lesser(grid->width * grid->height / 4 + 1, GR_LARGEST_PARTY);
    bool room =
        gr_party_prepare(&search->party, grid, &search->allocator, members, nodes_for(grid));
    return room ? GRUE_OK : GRUE_ERROR_MEMORY;
}
