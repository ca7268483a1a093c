/* A grid's cells: making them from a level, changing them, and listing the changes. */
#include "space/grid_parts.h"

#include <string.h>

enum { MOST_TERRAINS = 256, TRAIT_PLANES = GR_PLANE_OPEN + 1 };

gr_plane gr_plane_place(uint64_t **memory, int32_t width, int32_t height, bool ones) {
    ptrdiff_t stride = gr_plane_stride(height);
    gr_plane plane = {*memory + stride + 1, stride};
    if (ones) memset(*memory, 0xFF, gr_plane_size(width, height) * sizeof **memory);
    *memory += gr_plane_size(width, height);
    return plane;
}

static void put_bit(gr_plane *plane, int32_t x, int32_t y, bool value) {
    uint64_t *word = gr_plane_word(plane, x / 64, y);
    *word = (*word & ~(UINT64_C(1) << x % 64)) | (uint64_t)value << x % 64;
}

/* A door that is also marked solid is still a door. */
static bool is_solid(const grue_terrain *terrain) { return terrain->solid && !terrain->door; }

static bool has_floor(const grue_terrain *terrain) {
    return !is_solid(terrain) && !terrain->pit && !(terrain->cover > 0);
}

static bool starts_open(const grue_terrain *terrain) { return terrain->door && terrain->open; }

/* A bit for each of the planes that depend on one cell alone. */
static uint8_t traits_of(const grue_terrain *terrain, bool open) {
    bool shut = terrain->door && !open;
    const bool traits[TRAIT_PLANES] = {
        [GR_PLANE_BLOCKED] = !has_floor(terrain) || shut,
        [GR_PLANE_BARRED] = !has_floor(terrain) || (shut && terrain->locked),
        [GR_PLANE_OPAQUE] = is_solid(terrain) || terrain->opaque || shut,
        [GR_PLANE_DEAF] = is_solid(terrain) || (terrain->muffle > 0 && !open),
        [GR_PLANE_MUFFLING] = terrain->muffle > 0 && !open,
        [GR_PLANE_HIDING] = terrain->hiding,
        [GR_PLANE_OPEN] = open,
    };
    uint8_t bits = 0;
    for (int32_t i = 0; i < TRAIT_PLANES; i++) bits |= traits[i] ? 1U << i : 0;
    return bits;
}

static bool is_ledge(const grue_grid *grid, const grue_terrain *a, const grue_terrain *b) {
    return a && b && a != b && has_floor(a) && has_floor(b) &&
           fabs(a->height - b->height) > gr_max(grid->level->step, 0) + 1e-9;
}

/* The edges after a cell, on both axes. */
static void mark_ledges(grue_grid *grid, int32_t x, int32_t y) {
    const grue_terrain *here = gr_grid_terrain(grid, x, y);
    if (!here) return;
    put_bit(&grid->planes[GR_PLANE_LEDGE_X], x, y,
            is_ledge(grid, here, gr_grid_terrain(grid, x + 1, y)));
    put_bit(&grid->planes[GR_PLANE_LEDGE_Y], x, y,
            is_ledge(grid, here, gr_grid_terrain(grid, x, y + 1)));
}

/* ---- Making a grid ---- */

static grue_status check_level(const grue_level *level) {
    if (!level || level->width < 0 || level->height < 0) return GRUE_ERROR_ARGUMENT;
    if (level->width > GR_GRID_LIMIT || level->height > GR_GRID_LIMIT) return GRUE_ERROR_LIMIT;
    size_t count = (size_t)level->width * (size_t)level->height;
    if (count == 0) return GRUE_OK;
    if (!level->cells || !level->terrains || !(level->cell > 1e-9 && level->cell < 1e9))
        return GRUE_ERROR_ARGUMENT;
    uint8_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = level->cells[i] > highest ? level->cells[i] : highest;
    return highest < level->terrain_count ? GRUE_OK : GRUE_ERROR_ARGUMENT;
}

static uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return grue_hash_word(hash, bits);
}

/* Notes what the legend can ask of the grid, and starts the revision. A search may be taken from
 * one grid to another, so the revision covers all that its caches depend on. */
static void read_legend(grue_grid *grid, uint8_t traits[MOST_TERRAINS]) {
    const grue_level *level = grid->level;
    uint64_t hash = hash_number(hash_number((uint64_t)grid->width, level->cell), level->step);
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int32_t i = 0; i < gr_lesser(level->terrain_count, MOST_TERRAINS); i++) {
        const grue_terrain *terrain = &level->terrains[i];
        traits[i] = traits_of(terrain, starts_open(terrain));
        grid->has_doors |= terrain->door;
        grid->has_muffling |= terrain->muffle > 0;
        grid->has_loudness |= terrain->loudness != 1;
        grid->has_light |= terrain->light >= 0;
        grid->has_hiding |= terrain->hiding;
        grid->has_relief |= terrain->cover > 0 || terrain->height != 0;
        lowest = gr_min(lowest, terrain->height);
        highest = gr_max(highest, terrain->height);
        hash = grue_hash_word(hash, (uint64_t)traits[i] << 8 | traits_of(terrain, false));
        hash = grue_hash_word(hash, (uint64_t)terrain->solid << 1 | has_floor(terrain));
        hash = hash_number(hash_number(hash, terrain->height), terrain->muffle);
    }
    grid->has_ledges = highest - lowest > gr_max(level->step, 0);
    grid->revision = grue_hash_bytes(hash, grid->cells, (size_t)grid->width * grid->height);
}

/* Spreads the traits of up to 64 cells over the planes, eight cells to a multiplication. */
static void fill_word(grue_grid *grid, const uint8_t *traits, int32_t word, int32_t y) {
    const uint8_t *cells = grid->cells + (size_t)y * grid->width + word * 64;
    int32_t count = gr_lesser(64, grid->width - word * 64);
    uint64_t bits[TRAIT_PLANES] = {0};
    for (int32_t first = 0; first < count; first += 8) {
        uint64_t eight = 0;
        for (int32_t i = 0; i < gr_lesser(8, count - first); i++)
            eight |= (uint64_t)traits[cells[first + i]] << (8 * i);
        for (int32_t plane = 0; plane < TRAIT_PLANES; plane++)
            bits[plane] |= gr_low_bits(eight >> plane) << first;
    }
    uint64_t outside = count < 64 ? ~UINT64_C(0) << count : 0;
    for (int32_t plane = 0; plane < TRAIT_PLANES; plane++) {
        uint64_t *target = gr_plane_word(&grid->planes[plane], word, y);
        *target = (*target & outside) | bits[plane];
    }
}

static grue_status fill(grue_grid *grid) {
    size_t count = (size_t)grid->width * (size_t)grid->height;
    grid->cells = grue_resize(&grid->allocator, NULL, count);
    grid->plane_memory = gr_alloc(&grid->allocator, gr_plane_size(grid->width, grid->height),
                                  GR_PLANE_COUNT * sizeof(uint64_t));
    if (!grid->cells || !grid->plane_memory) return GRUE_ERROR_MEMORY;
    memcpy(grid->cells, grid->level->cells, count);
    uint64_t *memory = grid->plane_memory;
    for (int32_t i = 0; i < GR_PLANE_COUNT; i++)
        grid->planes[i] = gr_plane_place(&memory, grid->width, grid->height, i <= GR_PLANE_DEAF);
    uint8_t traits[MOST_TERRAINS] = {0};
    read_legend(grid, traits);
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t word = 0; word < gr_words(grid->width); word++)
            fill_word(grid, traits, word, y);
        for (int32_t x = 0; grid->has_ledges && x < grid->width; x++) mark_ledges(grid, x, y);
    }
    grue_status status = gr_grid_prepare(grid, 0, 0);
    return status == GRUE_OK ? gr_grid_prepare(grid, 0, GRUE_QUESTION_OPENS_DOORS) : status;
}

grue_status grue_grid_create(const grue_level *level, const grue_allocator *allocator,
                             grue_grid **grid) {
    if (!grid) return GRUE_ERROR_ARGUMENT;
    *grid = NULL;
    grue_status status = check_level(level);
    if (status != GRUE_OK) return status;
    grue_grid *made = gr_alloc(allocator, 1, sizeof *made);
    if (!made) return GRUE_ERROR_MEMORY;
    if (allocator) made->allocator = *allocator;
    made->level = level;
    made->cell = made->per_metre = 1;
    if (level->width > 0 && level->height > 0) {
        made->width = level->width;
        made->height = level->height;
        made->cell = level->cell;
        made->per_metre = 1 / level->cell;
        status = fill(made);
    }
    if (status == GRUE_OK)
        *grid = made;
    else
        grue_grid_destroy(made);
    return status;
}

void grue_grid_destroy(grue_grid *grid) {
    if (!grid) return;
    grue_allocator allocator = grid->allocator;
    for (int32_t i = 0; i < grid->graphs.count; i++)
        gr_graph_free(GR_AT(&grid->graphs, gr_graph, i), &allocator);
    gr_array_free(&allocator, &grid->graphs);
    gr_free(&allocator, grid->plane_memory);
    gr_free(&allocator, grid->cells);
    gr_free(&allocator, grid);
}

const grue_level *grue_grid_level(const grue_grid *grid) { return grid ? grid->level : NULL; }

grue_cell grue_grid_cell(const grue_grid *grid, int32_t x, int32_t y) {
    if (!grid || !gr_grid_inside(grid, x, y)) return (grue_cell){.terrain = GRUE_TERRAIN_WALL};
    return (grue_cell){.terrain = grid->cells[(size_t)y * grid->width + x],
                       .walkable = !gr_grid_blocked(grid, x, y),
                       .clear = !gr_grid_opaque(grid, x, y),
                       .open = gr_plane_get(&grid->planes[GR_PLANE_OPEN], x, y)};
}

/* ---- Changes ---- */

static uint64_t hash_cell(size_t index, grue_id terrain, bool open) {
    return grue_hash_word(index, (uint64_t)terrain << 1 | open);
}

/* False if memory ran out for a graph, which is then dropped. */
static bool write_cell(grue_grid *grid, int32_t x, int32_t y, grue_id id, bool open) {
    const grue_terrain *terrains = grid->level->terrains;
    size_t index = (size_t)y * grid->width + x;
    grue_cell old = grue_grid_cell(grid, x, y);
    if (old.terrain == id && old.open == open) return true;
    grid->revision ^= hash_cell(index, old.terrain, old.open) ^ hash_cell(index, id, open);
    grid->cells[index] = (uint8_t)id;

    bool changed = id != grid->level->cells[index] || open != starts_open(&terrains[id]);
    grid->change_count += changed - gr_plane_get(&grid->planes[GR_PLANE_CHANGED], x, y);
    put_bit(&grid->planes[GR_PLANE_CHANGED], x, y, changed);

    uint8_t traits = traits_of(&terrains[id], open);
    for (int32_t i = 0; i < TRAIT_PLANES; i++) put_bit(&grid->planes[i], x, y, traits >> i & 1);
    bool reshaped = grid->has_ledges && id != old.terrain;
    if (reshaped) {
        mark_ledges(grid, x, y);
        mark_ledges(grid, x - 1, y);
        mark_ledges(grid, x, y - 1);
    }
    int32_t flipped = traits ^ traits_of(&terrains[old.terrain], old.open);
    bool whole = true;
    for (int32_t i = 0; i < grid->graphs.count; i++) {
        gr_graph *graph = GR_AT(&grid->graphs, gr_graph, i);
        int32_t walls = graph->opens_doors ? GR_PLANE_BARRED : GR_PLANE_BLOCKED;
        if (!graph->memory || !(reshaped || flipped >> walls & 1)) continue;
        gr_graph_update(graph, grid, x, y);
        whole &= graph->memory != NULL;
    }
    return whole;
}

static grue_status set_cell(grue_grid *grid, int32_t x, int32_t y, grue_id id, bool open) {
    grue_cell old = grue_grid_cell(grid, x, y);
    if (write_cell(grid, x, y, id, open)) return GRUE_OK;
    (void)write_cell(grid, x, y, old.terrain, old.open);
    return GRUE_ERROR_MEMORY;
}

grue_status grue_grid_set_terrain(grue_grid *grid, int32_t x, int32_t y, grue_id terrain) {
    if (!grid || !gr_grid_inside(grid, x, y) || terrain < 0 ||
        terrain >= gr_lesser(grid->level->terrain_count, MOST_TERRAINS))
        return GRUE_ERROR_ARGUMENT;
    return set_cell(grid, x, y, terrain, starts_open(&grid->level->terrains[terrain]));
}

grue_status grue_grid_set_door(grue_grid *grid, int32_t x, int32_t y, bool open) {
    const grue_terrain *terrain = grid ? gr_grid_terrain(grid, x, y) : NULL;
    if (!terrain || !terrain->door) return GRUE_ERROR_ARGUMENT;
    return set_cell(grid, x, y, grue_grid_cell(grid, x, y).terrain, open);
}

bool gr_grid_next_change(const grue_grid *grid, int64_t *cursor, gr_grid_change *change) {
    if (grid->change_count == 0) return false;
    int32_t x = (int32_t)(*cursor % grid->width);
    for (int32_t y = (int32_t)(*cursor / grid->width); y < grid->height; y++, x = 0) {
        for (; x < grid->width; x += 64) {
            uint64_t bits = gr_plane_window(&grid->planes[GR_PLANE_CHANGED], x, y);
            if (!bits) continue;
            x += gr_lowest_bit(bits);
            grue_cell cell = grue_grid_cell(grid, x, y);
            *change = (gr_grid_change){x, y, cell.terrain, cell.open};
            *cursor = (int64_t)y * grid->width + x + 1;
            return true;
        }
    }
    return false;
}
