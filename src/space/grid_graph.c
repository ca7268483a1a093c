/* The planes that paths are searched on, for one width of body and one way with doors.
 *
 * Every bit depends only on the cells near it, so building the graph and mending it after a change
 * are one routine, run on a larger or smaller rectangle. */
#include "space/grid_parts.h"

static gr_rect clip(const gr_graph *graph, gr_rect area) {
    return (gr_rect){gr_greater(area.x0, 0), gr_greater(area.y0, 0),
                     gr_lesser(area.x1, graph->extent[0] - 1),
                     gr_lesser(area.y1, graph->extent[1] - 1)};
}

/* For 64 places at once: whether any bit is set in the box of this size that starts there. */
static uint64_t any_in_box(const gr_plane *plane, int32_t word, int32_t y, int32_t wide,
                           int32_t high) {
    uint64_t low = 0;
    uint64_t next = 0;
    for (int32_t row = y; row < y + high; row++) {
        low |= *gr_plane_word(plane, word, row);
        next |= *gr_plane_word(plane, word + 1, row);
    }
    uint64_t any = low;
    for (int32_t shift = 1; shift < wide; shift++) any |= low >> shift | next << (64 - shift);
    return any;
}

static uint64_t blocked_word(const gr_graph *graph, const grue_grid *grid, int32_t word,
                             int32_t y) {
    int32_t size = graph->size;
    if (y + size > grid->height) return ~UINT64_C(0);
    int32_t walls = graph->opens_doors ? GR_PLANE_BARRED : GR_PLANE_BLOCKED;
    uint64_t bits = any_in_box(&grid->planes[walls], word, y, size, size);
    if (size == 1 || !grid->has_ledges) return bits;
    return bits | any_in_box(&grid->planes[GR_PLANE_LEDGE_X], word, y, size - 1, size) |
           any_in_box(&grid->planes[GR_PLANE_LEDGE_Y], word, y, size, size - 1);
}

/* Cells with a ledge anywhere inside the three by three cells around them. */
static uint64_t rough_word(const grue_grid *grid, int32_t word, int32_t y) {
    uint64_t bits = 0;
    for (int32_t row = y - 1; row <= y + 1; row++) {
        for (int32_t dx = -1; dx <= 1; dx++) {
            int32_t x = word * 64 + dx;
            if (dx < 1) bits |= gr_plane_window(&grid->planes[GR_PLANE_LEDGE_X], x, row);
            if (row <= y) bits |= gr_plane_window(&grid->planes[GR_PLANE_LEDGE_Y], x, row);
        }
    }
    return bits;
}

/* Copies one block of 64 by 64 from rows to columns, by swapping ever smaller quarters. */
static void transpose(const gr_plane planes[2], int32_t block_x, int32_t block_y) {
    uint64_t rows[64];
    for (int32_t i = 0; i < 64; i++)
        rows[i] = *gr_plane_word(&planes[0], block_x, block_y * 64 + i);
    uint64_t mask = UINT32_MAX;
    for (int32_t half = 32; half > 0; half /= 2, mask ^= mask << half) {
        for (int32_t i = 0; i < 64; i = (i + half + 1) & ~half) {
            uint64_t differ = (rows[i] >> half ^ rows[i + half]) & mask;
            rows[i] ^= differ << half;
            rows[i + half] ^= differ;
        }
    }
    for (int32_t i = 0; i < 64; i++)
        *gr_plane_word(&planes[1], block_y, block_x * 64 + i) = rows[i];
}

/* A run ends at a wall, beside a ledge, or just past the end of a wall at its side: only there can
 * a shortest path need to turn. */
static void mark_stops(gr_graph *graph, int32_t axis, int32_t word, int32_t line) {
    const gr_plane *blocked = &graph->blocked[axis];
    uint64_t up = *gr_plane_word(blocked, word, line);
    if (graph->has_ledges) up |= *gr_plane_word(&graph->rough[axis], word, line);
    uint64_t down = up;
    for (int32_t side = -1; side <= 1; side += 2) {
        const uint64_t *beside = gr_plane_word(blocked, word, line + side);
        up |= ~beside[0] & (beside[0] << 1 | beside[-blocked->stride] >> 63);
        down |= ~beside[0] & (beside[0] >> 1 | beside[blocked->stride] << 63);
    }
    *gr_plane_word(&graph->stops[axis][0], word, line) = up;
    *gr_plane_word(&graph->stops[axis][1], word, line) = down;
}

/* Brings the graph up to date with a rectangle of cells. */
static bool refresh(gr_graph *graph, const grue_grid *grid, gr_rect cells,
                    const grue_allocator *allocator) {
    int32_t size = graph->size;
    gr_rect area =
        clip(graph, (gr_rect){cells.x0 - size, cells.y0 - size, cells.x1 + 1, cells.y1 + 1});
    for (int32_t y = area.y0; y <= area.y1; y++) {
        for (int32_t word = area.x0 / 64; word <= area.x1 / 64; word++) {
            *gr_plane_word(&graph->blocked[0], word, y) = blocked_word(graph, grid, word, y);
            if (graph->has_ledges)
                *gr_plane_word(&graph->rough[0], word, y) = rough_word(grid, word, y);
        }
    }
    for (int32_t y = area.y0 / 64; y <= area.y1 / 64; y++) {
        for (int32_t x = area.x0 / 64; x <= area.x1 / 64; x++) {
            transpose(graph->blocked, x, y);
            if (graph->has_ledges) transpose(graph->rough, x, y);
        }
    }
    for (int32_t y = area.y0; y <= area.y1; y++)
        for (int32_t word = area.x0 / 64; word <= area.x1 / 64; word++)
            mark_stops(graph, 0, word, y);
    for (int32_t x = area.x0; x <= area.x1; x++)
        for (int32_t word = area.y0 / 64; word <= area.y1 / 64; word++)
            mark_stops(graph, 1, word, x);
    gr_rect tiles = {gr_greater(cells.x0 - size + 1, 0) / GR_TILE,
                     gr_greater(cells.y0 - size + 1, 0) / GR_TILE, cells.x1 / GR_TILE,
                     cells.y1 / GR_TILE};
    return gr_regions_refresh(graph, grid, tiles, allocator);
}

static void place_planes(gr_graph *graph) {
    uint64_t *memory = graph->memory;
    for (int32_t axis = 0; axis < 2; axis++) {
        int32_t along = graph->extent[axis];
        int32_t across = graph->extent[1 - axis];
        graph->blocked[axis] = gr_plane_place(&memory, along, across, true);
        graph->stops[axis][0] = gr_plane_place(&memory, along, across, true);
        graph->stops[axis][1] = gr_plane_place(&memory, along, across, true);
        if (graph->has_ledges) graph->rough[axis] = gr_plane_place(&memory, along, across, false);
    }
}

bool gr_graph_build(gr_graph *graph, const gr_body *body, const grue_allocator *allocator) {
    const grue_grid *grid = body->grid;
    *graph = (gr_graph){.size = body->size,
                        .opens_doors = body->opens_doors,
                        .has_ledges = grid->has_ledges && body->size == 1,
                        .extent = {grid->width, grid->height},
                        .tiles_wide = (grid->width + GR_TILE - 1) / GR_TILE,
                        .tiles_high = (grid->height + GR_TILE - 1) / GR_TILE,
                        .spare = GRUE_NONE};
    size_t pair = gr_plane_size(graph->extent[0], graph->extent[1]) +
                  gr_plane_size(graph->extent[1], graph->extent[0]);
    size_t tiles = (size_t)graph->tiles_wide * (size_t)graph->tiles_high;
    graph->memory = gr_alloc(allocator, pair * (graph->has_ledges ? 4 : 3), sizeof(uint64_t));
    graph->tiles = gr_alloc(allocator, 2 * tiles, sizeof *graph->tiles);
    if (graph->memory && graph->tiles) {
        place_planes(graph);
        for (size_t i = 0; i < tiles; i++) graph->tiles[i] = GRUE_NONE;
        graph->sole = graph->tiles + tiles;
        if (refresh(graph, grid, (gr_rect){0, 0, grid->width - 1, grid->height - 1}, allocator))
            return true;
    }
    gr_graph_free(graph, allocator);
    return false;
}

void gr_graph_free(gr_graph *graph, const grue_allocator *allocator) {
    gr_free(allocator, graph->memory);
    gr_free(allocator, graph->tiles);
    gr_array_free(allocator, &graph->patches);
    gr_array_free(allocator, &graph->queue);
    *graph = (gr_graph){0};
}

void gr_graph_update(gr_graph *graph, const grue_grid *grid, int32_t x, int32_t y) {
    if (!refresh(graph, grid, (gr_rect){x, y, x, y}, &grid->allocator))
        gr_graph_free(graph, &grid->allocator);
}

/* The open nodes beside a ledge, or diagonally next to a corner that juts out. */
static uint64_t turns_word(const gr_graph *graph, int32_t word, int32_t y) {
    const gr_plane *blocked = &graph->blocked[0];
    uint64_t turns = graph->has_ledges ? *gr_plane_word(&graph->rough[0], word, y) : 0;
    for (int32_t i = 0; i < 4; i++) {
        int32_t x = word * 64 + i % 2 * 2 - 1, row = y + i / 2 * 2 - 1;
        turns |= gr_plane_window(blocked, x, row) & ~gr_plane_window(blocked, x, y) &
                 ~*gr_plane_word(blocked, word, row);
    }
    return turns & ~*gr_plane_word(blocked, word, y);
}

int32_t gr_graph_turns(const gr_graph *graph, int32_t most) {
    int32_t count = 0;
    for (int32_t word = 0; word < gr_words(graph->extent[0]) && count < most; word++)
        for (int32_t y = 0; y < graph->extent[1]; y++)
            for (uint64_t bits = turns_word(graph, word, y); bits; bits &= bits - 1) count++;
    return gr_lesser(count, most);
}

const gr_graph *gr_grid_graph(const gr_body *body) {
    const gr_array *graphs = &body->grid->graphs;
    for (int32_t i = 0; i < graphs->count; i++)
        if (gr_graph_serves(GR_AT(graphs, gr_graph, i), body)) return GR_AT(graphs, gr_graph, i);
    return NULL;
}

grue_status gr_grid_prepare(grue_grid *grid, float radius, uint32_t flags) {
    gr_body body = gr_body_of(grid, radius, flags);
    if (grid->width == 0 || gr_grid_graph(&body)) return GRUE_OK;
    gr_graph *graph = NULL;
    for (int32_t i = 0; i < grid->graphs.count; i++)
        if (!GR_AT(&grid->graphs, gr_graph, i)->memory) graph = GR_AT(&grid->graphs, gr_graph, i);
    if (!graph) graph = GR_PUSH(&grid->allocator, &grid->graphs, gr_graph);
    return graph && gr_graph_build(graph, &body, &grid->allocator) ? GRUE_OK : GRUE_ERROR_MEMORY;
}
