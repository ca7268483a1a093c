/* Which nodes are joined. Paths cut no corners, so it is enough to look in four directions.
 *
 * Each tile is cut into patches, and joined patches share a region number. After a change, a flood
 * over patches starts from all sides of it at once and stops as soon as a single old region is
 * left spreading. So a door costs the way round it, or the smaller of the two parts it divides.
 * Region numbers and the order of patches have a history, so no answer may depend on them. */
#include "space/grid_parts.h"

#include <string.h>

enum { LAST = GR_TILE - 1, SPARE_PATCHES = 16 };

static gr_patch *patch_at(const gr_graph *graph, int32_t index) {
    return GR_AT(&graph->patches, gr_patch, index);
}

/* ---- Cutting a tile ---- */

typedef struct tile_map {
    uint32_t left[GR_TILE];  /* open nodes that are in no patch yet */
    uint32_t right[GR_TILE]; /* no ledge after the node, along the row */
    uint32_t below[GR_TILE]; /* no ledge after the row */
} tile_map;

static uint32_t tile_row(const gr_plane *plane, int32_t tile_x, int32_t y) {
    return (uint16_t)(*gr_plane_word(plane, tile_x / 4, y) >> (tile_x % 4 * GR_TILE));
}

static uint32_t spread_along(uint32_t bits, uint32_t open, uint32_t right) {
    uint32_t up = open & right << 1;
    uint32_t down = open & right;
    for (int32_t shift = 1; shift < GR_TILE; shift *= 2) {
        bits |= (bits << shift & up) | (bits >> shift & down);
        up &= up << shift;
        down &= down >> shift;
    }
    return bits;
}

/* Takes out of the map all that is joined to the first node left in row `top`. */
static void take_patch(tile_map *map, int32_t top, uint16_t rows[GR_TILE]) {
    uint32_t seeds[GR_TILE] = {0};
    seeds[top] = map->left[top] & (0 - map->left[top]);
    for (uint32_t waiting = 1U << top; waiting;) {
        int32_t y = gr_lowest_bit(waiting);
        waiting &= waiting - 1;
        uint32_t bits = seeds[y] & map->left[y];
        if (bits != map->left[y]) bits = spread_along(bits, map->left[y], map->right[y]);
        rows[y] |= (uint16_t)bits;
        map->left[y] &= ~bits;
        for (int32_t next = y - 1; next <= y + 1; next += 2) {
            if (next < 0 || next > LAST) continue;
            uint32_t reached = bits & map->left[next] & map->below[gr_lesser(y, next)];
            seeds[next] |= reached;
            waiting |= (uint32_t)(reached != 0) << next;
        }
    }
}

static gr_patch *add_patch(gr_graph *graph, int32_t tile, const grue_allocator *allocator) {
    int32_t index = graph->spare;
    if (index != GRUE_NONE)
        graph->spare = patch_at(graph, index)->next;
    else if (GR_PUSH(allocator, &graph->patches, gr_patch))
        index = graph->patches.count - 1;
    else
        return NULL;
    gr_patch *patch = patch_at(graph, index);
    *patch = (gr_patch){.tile = tile, .next = graph->tiles[tile], .group = GRUE_NONE};
    graph->tiles[tile] = index;
    return patch;
}

static bool cut_tile(gr_graph *graph, const grue_grid *grid, int32_t tile_x, int32_t tile_y,
                     const grue_allocator *allocator) {
    int32_t tile = tile_y * graph->tiles_wide + tile_x;
    graph->sole[tile] = 0;
    while (graph->tiles[tile] != GRUE_NONE) {
        int32_t index = graph->tiles[tile];
        graph->tiles[tile] = patch_at(graph, index)->next;
        patch_at(graph, index)->next = graph->spare;
        graph->spare = index;
    }
    tile_map map;
    for (int32_t i = 0; i < GR_TILE; i++) {
        int32_t y = tile_y * GR_TILE + i;
        map.left[i] = tile_row(&graph->blocked[0], tile_x, y) ^ UINT16_MAX;
        map.right[i] = map.below[i] = UINT16_MAX;
        if (!graph->has_ledges) continue;
        map.right[i] ^= tile_row(&grid->planes[GR_PLANE_LEDGE_X], tile_x, y);
        map.below[i] ^= tile_row(&grid->planes[GR_PLANE_LEDGE_Y], tile_x, y);
    }
    for (int32_t top = 0; top < GR_TILE; top++) {
        while (map.left[top]) {
            gr_patch *patch = add_patch(graph, tile, allocator);
            if (!patch) return false;
            take_patch(&map, top, patch->rows);
        }
    }
    return true;
}

/* ---- Mending regions ---- */

/* Whether `b`, in the tile after that of `a` on this axis, can be walked to from it. */
static bool touches(const gr_graph *graph, const grue_grid *grid, const gr_patch *a,
                    const gr_patch *b, int32_t axis) {
    uint32_t bits = a->rows[LAST] & b->rows[0];
    if (axis == 0) {
        bits = 0;
        for (int32_t i = 0; i < GR_TILE; i++)
            bits |= (uint32_t)(a->rows[i] >> LAST & b->rows[i]) << i;
    }
    if (!graph->has_ledges) return bits != 0;
    int32_t x = a->tile % graph->tiles_wide * GR_TILE;
    int32_t y = a->tile / graph->tiles_wide * GR_TILE;
    for (; bits; bits &= bits - 1) {
        int32_t i = gr_lowest_bit(bits);
        if (axis == 0 ? !gr_plane_get(&grid->planes[GR_PLANE_LEDGE_X], x + LAST, y + i)
                      : !gr_plane_get(&grid->planes[GR_PLANE_LEDGE_Y], x + i, y + LAST))
            return true;
    }
    return false;
}

static int32_t leader(const gr_graph *graph, int32_t index) {
    gr_patch *patch = patch_at(graph, index);
    while (patch->group != index) {
        index = patch->group = patch_at(graph, patch->group)->group;
        patch = patch_at(graph, index);
    }
    return index;
}

static void enqueue(gr_graph *graph, int32_t index, int32_t group) {
    patch_at(graph, index)->group = group;
    *GR_AT(&graph->queue, int32_t, graph->queue.count++) = index;
}

static void flood_from(gr_graph *graph, const grue_grid *grid, int32_t index) {
    const gr_patch *patch = patch_at(graph, index);
    const int32_t place[2] = {patch->tile % graph->tiles_wide, patch->tile / graph->tiles_wide};
    const int32_t limit[2] = {graph->tiles_wide, graph->tiles_high};
    int32_t group = leader(graph, index);
    for (int32_t side = 0; side < 4; side++) {
        int32_t axis = side / 2;
        int32_t step = side % 2 ? 1 : -1;
        if (place[axis] + step < 0 || place[axis] + step >= limit[axis]) continue;
        int32_t other = graph->tiles[patch->tile + step * (axis ? graph->tiles_wide : 1)];
        for (; other != GRUE_NONE; other = patch_at(graph, other)->next) {
            const gr_patch *beside = patch_at(graph, other);
            if (beside->group == group) continue;
            if (!(step > 0 ? touches(graph, grid, patch, beside, axis)
                           : touches(graph, grid, beside, patch, axis)))
                continue;
            if (beside->group == GRUE_NONE) {
                enqueue(graph, other, group);
            } else {
                int32_t joined = leader(graph, other);
                patch_at(graph, group)->group = joined;
                group = joined;
            }
        }
    }
}

/* Whether the patches still waiting are of one group and one old region. */
static bool is_settled(const gr_graph *graph, int32_t head) {
    const int32_t *queue = graph->queue.items;
    for (int32_t i = head + 1; i < graph->queue.count; i++) {
        if (patch_at(graph, queue[i])->region != patch_at(graph, queue[head])->region ||
            leader(graph, queue[i]) != leader(graph, queue[head]))
            return false;
    }
    return true;
}

static void note_region(gr_graph *graph, int32_t index) {
    const gr_patch *patch = patch_at(graph, index);
    bool alone = graph->tiles[patch->tile] == index && patch->next == GRUE_NONE;
    graph->sole[patch->tile] = alone && patch->region <= INT32_MAX ? (int32_t)patch->region : 0;
}

/* The group that is still spreading keeps its old number; those that ran dry get new ones. */
static void renumber(gr_graph *graph, int32_t head) {
    const int32_t *queue = graph->queue.items;
    int32_t count = graph->queue.count;
    uint64_t kept = head < count ? patch_at(graph, queue[head])->region : 0;
    for (int32_t i = 0; i < count; i++)
        if (leader(graph, queue[i]) == queue[i])
            patch_at(graph, queue[i])->region = ++graph->last_region;
    if (head < count) patch_at(graph, leader(graph, queue[head]))->region = kept;
    for (int32_t i = 0; i < count; i++)
        patch_at(graph, queue[i])->region = patch_at(graph, leader(graph, queue[i]))->region;
    for (int32_t i = 0; i < count; i++) patch_at(graph, queue[i])->group = GRUE_NONE;
    for (int32_t i = 0; i < count; i++) note_region(graph, queue[i]);
}

static void mend(gr_graph *graph, const grue_grid *grid, gr_rect tiles) {
    graph->queue.count = 0;
    for (int32_t y = tiles.y0 - 1; y <= tiles.y1 + 1; y++) {
        int32_t margin = y >= tiles.y0 && y <= tiles.y1;
        if (y < 0 || y >= graph->tiles_high) continue;
        int32_t last = gr_lesser(tiles.x1 + margin, graph->tiles_wide - 1);
        for (int32_t x = gr_greater(tiles.x0 - margin, 0); x <= last; x++) {
            int32_t index = graph->tiles[y * graph->tiles_wide + x];
            for (; index != GRUE_NONE; index = patch_at(graph, index)->next)
                enqueue(graph, index, index);
        }
    }
    int32_t head = 0;
    do {
        for (int32_t end = graph->queue.count; head < end; head++)
            flood_from(graph, grid, *GR_AT(&graph->queue, int32_t, head));
    } while (!is_settled(graph, head));
    renumber(graph, head);
}

bool gr_regions_refresh(gr_graph *graph, const grue_grid *grid, gr_rect tiles,
                        const grue_allocator *allocator) {
    bool first = graph->patches.items == NULL;
    for (int32_t y = tiles.y0; y <= tiles.y1; y++)
        for (int32_t x = tiles.x0; x <= tiles.x1; x++)
            if (!cut_tile(graph, grid, x, y, allocator)) return false;
    /* With some to spare, doors that open and shut allocate nothing. */
    int64_t room = graph->patches.count + (first ? SPARE_PATCHES + graph->patches.count / 8 : 0);
    if (!gr_array_reserve(allocator, &graph->patches, sizeof(gr_patch), room) ||
        !gr_array_reserve(allocator, &graph->queue, sizeof(int32_t), graph->patches.capacity))
        return false;
    mend(graph, grid, tiles);
    return true;
}

/* ---- Reading ---- */

uint64_t gr_region_at(const gr_graph *graph, int32_t x, int32_t y) {
    if (!gr_graph_open(graph, x, y)) return 0;
    int32_t tile = y / GR_TILE * graph->tiles_wide + x / GR_TILE;
    if (graph->sole[tile]) return (uint64_t)graph->sole[tile];
    const gr_patch *patch = patch_at(graph, graph->tiles[tile]);
    while (!(patch->rows[y % GR_TILE] >> x % GR_TILE & 1)) patch = patch_at(graph, patch->next);
    return patch->region;
}

bool gr_region_rows(const gr_graph *graph, uint64_t region, int32_t tile_x, int32_t tile_y,
                    uint16_t rows[GR_TILE]) {
    bool any = false;
    memset(rows, 0, GR_TILE * sizeof *rows);
    int32_t index = graph->tiles[tile_y * graph->tiles_wide + tile_x];
    for (; index != GRUE_NONE; index = patch_at(graph, index)->next) {
        const gr_patch *patch = patch_at(graph, index);
        if (region != 0 && patch->region != region) continue;
        for (int32_t i = 0; i < GR_TILE; i++) rows[i] |= patch->rows[i];
        any = true;
    }
    return any;
}
