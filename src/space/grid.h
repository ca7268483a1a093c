/* The built-in grid, as the rest of the core sees it.
 *
 * The level's cells are copied, and what they block is kept in bit planes. Every answer depends on
 * the present cells and the question alone: caches and preparation change only the time taken.
 * A grid of a level without cells leaves every question unanswered and stops nobody. */
#ifndef GR_GRID_H
#define GR_GRID_H

#include "base/memory.h"
#include "grue/space.h"

/* One bit a cell, with a margin of one row above and below and one word left and right. Words are
 * stored a column at a time, so that the rows round a place share a cache line. */
typedef struct gr_plane {
    uint64_t *words;  /* the word of cell (0, 0) */
    ptrdiff_t stride; /* from a word to the one on its right */
} gr_plane;

enum {
    GR_PLANE_BLOCKED, /* cannot be walked as it is now */
    GR_PLANE_BARRED,  /* cannot be walked even by one who opens doors */
    GR_PLANE_OPAQUE,
    GR_PLANE_DEAF,     /* stops or muffles sound */
    GR_PLANE_MUFFLING, /* only muffles it */
    GR_PLANE_HIDING,
    GR_PLANE_OPEN,    /* an open door */
    GR_PLANE_LEDGE_X, /* too high a step between (x, y) and (x + 1, y) */
    GR_PLANE_LEDGE_Y, /* and between (x, y) and (x, y + 1) */
    GR_PLANE_CHANGED, /* differs from the level */
    GR_PLANE_COUNT
};

struct grue_grid {
    const grue_level *level;
    int32_t width, height;
    double cell, per_metre; /* the side of a cell, and its inverse */
    uint8_t *cells;         /* terrain ids as they are now, row by row */
    gr_plane planes[GR_PLANE_COUNT];
    bool has_doors, has_hiding, has_muffling; /* whether the legend has any such terrain */
    bool has_loudness, has_light;             /* or any with its own */
    bool has_relief;                          /* low cover or floors off zero */
    bool has_ledges;                          /* floors further apart in height than a step */
    int32_t change_count;                     /* cells that differ from the level */
    uint64_t revision;
    gr_array graphs; /* of gr_graph: one for each prepared kind of body */
    uint64_t *plane_memory;
    grue_allocator allocator;
};

/* ---- Cells ---- */

static inline uint64_t *gr_plane_word(const gr_plane *plane, int32_t word, int32_t y) {
    return plane->words + word * plane->stride + y;
}

static inline bool gr_plane_get(const gr_plane *plane, int32_t x, int32_t y) {
    uint32_t at = (uint32_t)(x + 64);
    return *gr_plane_word(plane, (int32_t)(at >> 6) - 1, y) >> (at & 63) & 1;
}

static inline bool gr_grid_inside(const grue_grid *grid, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)grid->width && (uint32_t)y < (uint32_t)grid->height;
}

/* The column or row of a coordinate in metres; -1 if it is negative, far off or not a number. */
static inline int32_t gr_grid_index(const grue_grid *grid, float metres) {
    double cells = metres * grid->per_metre;
    return cells >= 0 && cells < 1e6 ? (int32_t)cells : -1;
}

static inline bool gr_grid_blocked(const grue_grid *grid, int32_t x, int32_t y) {
    if (!gr_grid_inside(grid, x, y)) return grid->width > 0;
    return gr_plane_get(&grid->planes[GR_PLANE_BLOCKED], x, y);
}

static inline bool gr_grid_opaque(const grue_grid *grid, int32_t x, int32_t y) {
    if (!gr_grid_inside(grid, x, y)) return grid->width > 0;
    return gr_plane_get(&grid->planes[GR_PLANE_OPAQUE], x, y);
}

/* Null outside the level. */
static inline const grue_terrain *gr_grid_terrain(const grue_grid *grid, int32_t x, int32_t y) {
    if (!gr_grid_inside(grid, x, y)) return NULL;
    return &grid->level->terrains[grid->cells[(size_t)y * (size_t)grid->width + (size_t)x]];
}

static inline const grue_terrain *gr_grid_terrain_at(const grue_grid *grid, grue_vec3 at) {
    return gr_grid_terrain(grid, gr_grid_index(grid, at.x), gr_grid_index(grid, at.y));
}

static inline bool gr_grid_blocked_at(const grue_grid *grid, grue_vec3 at) {
    return gr_grid_blocked(grid, gr_grid_index(grid, at.x), gr_grid_index(grid, at.y));
}

/* In a large level the cells round a place are out of the cache. This sends for so many rows above
 * and below it, a multiple of 4. */
static inline void gr_grid_prefetch(const grue_grid *grid, int32_t plane, grue_vec3 at,
                                    int32_t rows) {
    if (!grid) return;
    int32_t x = gr_grid_index(grid, at.x), y = gr_grid_index(grid, at.y);
    if (!gr_grid_inside(grid, x, y) || y < rows || y + rows >= grid->height) return;
    for (int32_t row = -rows; row <= rows; row += 8)
        GR_PREFETCH(gr_plane_word(&grid->planes[plane], x / 64, y + row));
}

/* A flag or member that only a later release could give a meaning to. */
static inline bool gr_uses_spare(const grue_question *question) {
    return question->flags >= 2 * GRUE_QUESTION_NO_LINKS || question->reserved[0] != 0 ||
           question->reserved[1] != 0;
}

/* ---- Short cuts past grue_grid_ask, with the same answers ---- */

/* GRUE_ASK_SIGHT. */
double gr_grid_sight(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float eye, float height);

/* Whether GRUE_ASK_LINE would get all the way. */
bool gr_grid_walkable(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius,
                      uint32_t flags);

/* The point that GRUE_ASK_LINE gets to, with all doors as they are. Both must be finite. */
grue_vec3 gr_grid_advance(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius);

/* Whether GRUE_ASK_PATH would find a whole path, without searching for it. For a body that was not
 * prepared this allocates and takes as long as preparing; out of memory, it says yes. */
bool gr_grid_reachable(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius,
                       uint32_t flags);

/* The first shut door that a body touches going straight from `from` to `to`, if there is one. */
bool gr_grid_first_door(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius,
                        int32_t *x, int32_t *y);

/* ---- One search for many ----
 * Begin; add path questions that are smoothed, have no range and differ only in `from`; search,
 * with any one of them; then take their answers by number. Each is a shortest path, smoothed, but
 * may not be the one that the question would get alone. */

void gr_party_begin(grue_search *search);
grue_status gr_party_add(const grue_grid *grid, grue_search *search, const grue_question *question);
grue_status gr_party_search(const grue_grid *grid, grue_search *search,
                            const grue_question *question);
grue_status gr_party_answer(const grue_grid *grid, grue_search *search, int32_t index,
                            const grue_question *question, grue_answer *answer);

/* ---- Preparation and budgets ---- */

/* Builds, and from then on keeps up to date, what paths need for bodies of this radius and with
 * this GRUE_QUESTION_OPENS_DOORS. Free when already done, as it is from the start up to half a
 * cell. Without it each search builds its own copy, again after every change. */
grue_status gr_grid_prepare(grue_grid *grid, float radius, uint32_t flags);

/* Takes the memory that everyday paths on this grid need, so that a step seldom has to.
 */
grue_status gr_search_prepare(grue_search *search, const grue_grid *grid);

/* What the last question cost, in iterations: at least 1, and the same whatever was cached. */
int32_t gr_search_work(const grue_search *search);

/* ---- Changes ---- */

/* A hash of the present cells and doors. It has no history, so it survives a save: compare it for
 * equality only. */
static inline uint64_t gr_grid_revision(const grue_grid *grid) { return grid->revision; }

typedef struct gr_grid_change {
    int32_t x, y;
    grue_id terrain;
    bool open;
} gr_grid_change;

/* Visits, row by row, the grid->change_count cells that differ from the level. Start with
 * *cursor = 0. To restore one, set its terrain and then, if that is a door, its door. */
bool gr_grid_next_change(const grue_grid *grid, int64_t *cursor, gr_grid_change *change);

#endif
