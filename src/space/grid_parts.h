/* What the grid's own files share. Lengths here are in cells, not metres. */
#ifndef GR_GRID_PARTS_H
#define GR_GRID_PARTS_H

#include "base/bits.h"
#include "base/maths.h"
#include "space/grid.h"

enum { GR_GRID_LIMIT = 8192, GR_WIDEST_BODY = 64 };

/* How far a body may overlap a wall and still fit. It covers the rounding of a float at the far
 * end of the largest level, so that a body exactly as wide as a gap gets through. */
#define GR_SKIN (1.0 / 1024)
/* The least radius: no body slips between two walls that touch at a corner. */
#define GR_THINNEST (4 * GR_SKIN)

/* ---- Bits ---- */

static inline int32_t gr_words(int32_t bits) { return (bits + 63) / 64; }
static inline int32_t gr_lesser(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t gr_greater(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t gr_sign(int32_t a) { return (a > 0) - (a < 0); }

/* Rounds down into low..high, without the call that floor() is on some targets. */
static inline int32_t gr_floor_within(double value, int32_t low, int32_t high) {
    return (int32_t)(gr_clamp(value, low, high) - low) + low;
}

/* The 64 cells from x on, for x from -64 to the last cell of the row's last word. */
static inline uint64_t gr_plane_window(const gr_plane *plane, int32_t x, int32_t y) {
    uint32_t at = (uint32_t)(x + 64);
    const uint64_t *word = gr_plane_word(plane, (int32_t)(at >> 6) - 1, y);
    return (at & 63) ? word[0] >> (at & 63) | word[plane->stride] << (64 - (at & 63)) : word[0];
}

/* Rows come in whole blocks of 64. The margin is a cache line, so that columns do not collide. */
static inline ptrdiff_t gr_plane_stride(int32_t height) { return gr_words(height) * 64 + 8; }

/* The words that a plane takes with its margin. */
static inline size_t gr_plane_size(int32_t width, int32_t height) {
    return (size_t)(gr_words(width) + 2) * (size_t)gr_plane_stride(height);
}

/* Lays a plane of all ones or all zeros at *memory, and moves that past it. */
gr_plane gr_plane_place(uint64_t **memory, int32_t width, int32_t height, bool ones);

/* A short cut that may say no for a large box. */
static inline bool gr_plane_plainly_clear(const gr_plane *plane, int32_t x0, int32_t y0, int32_t x1,
                                          int32_t y1) {
    if (x1 - x0 > 63 || y1 - y0 > 15) return false;
    const uint64_t *word = gr_plane_word(plane, x0 >> 6, y0);
    ptrdiff_t second = ((x1 >> 6) - (x0 >> 6)) * plane->stride;
    uint64_t head = ~UINT64_C(0) << (x0 & 63), tail = ~UINT64_C(0) >> (63 - (x1 & 63));
    uint64_t left = 0, right = 0;
    for (int32_t y = y0; y <= y1; y++) {
        left |= word[y - y0];
        right |= word[y - y0 + second];
    }
    return second ? !(left & head) && !(right & tail) : !(left & head & tail);
}

/* ---- Points and bodies ---- */

typedef struct gr_point {
    double x, y;
} gr_point;

/* A cell, a node or a corner. */
typedef struct gr_place {
    int32_t x, y;
} gr_place;

typedef struct gr_rect {
    int32_t x0, y0, x1, y1; /* inclusive */
} gr_rect;

static inline double gr_point_distance2(gr_point a, gr_point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline double gr_point_distance(gr_point a, gr_point b) {
    return sqrt(gr_point_distance2(a, b));
}

static inline gr_point gr_point_between(gr_point a, gr_point b, double share) {
    return (gr_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static inline bool gr_placed(grue_vec3 at) { return isfinite(at.x) && isfinite(at.y); }

static inline gr_point gr_grid_point(const grue_grid *grid, grue_vec3 at) {
    return (gr_point){at.x * grid->per_metre, at.y * grid->per_metre};
}

/* Brings a far-off point to just outside the level. */
static inline gr_point gr_grid_near_point(const grue_grid *grid, grue_vec3 at) {
    gr_point point = gr_grid_point(grid, at);
    return (gr_point){gr_clamp(point.x, -1, grid->width + 1),
                      gr_clamp(point.y, -1, grid->height + 1)};
}

/* A question's range in cells: 0 if it is negative or not a number, and never infinite. */
static inline double gr_grid_range(const grue_grid *grid, float range) {
    return range > 0 ? gr_min(range * grid->per_metre, 1e8) : 0;
}

/* Back to metres, on the floor. */
static inline grue_vec3 gr_grid_position(const grue_grid *grid, gr_point point) {
    grue_vec3 at = {(float)(point.x * grid->cell), (float)(point.y * grid->cell), 0};
    const grue_terrain *terrain = grid->has_relief ? gr_grid_terrain_at(grid, at) : NULL;
    if (terrain) at.z = (float)terrain->height;
    return at;
}

typedef struct gr_body {
    const grue_grid *grid;
    const gr_plane *walls;
    double radius;
    int32_t size; /* the side of the square of cells that holds it */
    bool opens_doors;
} gr_body;

gr_body gr_body_of(const grue_grid *grid, float radius, uint32_t flags);
/* Whether its centre is in a cell that it cannot walk. */
bool gr_body_buried(const gr_body *body, gr_point at);
bool gr_body_fits(const gr_body *body, gr_point at);
/* A body that starts too near a wall may walk away from it. */
bool gr_body_passes(const gr_body *body, gr_point from, gr_point to);
/* Where it stops on the straight way. */
gr_point gr_body_advance(const gr_body *body, gr_point from, gr_point to);
/* Moves it off the walls that it overlaps. False, with no move, if that does not make it fit. */
bool gr_body_push_out(const gr_body *body, gr_point *at);
void gr_grid_line(const grue_grid *grid, const grue_question *question, grue_answer *answer);

/* ---- The graph for one kind of body ----
 * Node (x, y) is the square of `size` cells a side whose first cell is (x, y). */

enum { GR_TILE = 16 };

/* The nodes of one tile that are joined inside it. */
typedef struct gr_patch {
    uint16_t rows[GR_TILE];
    uint64_t region; /* shared by all patches that are joined anywhere */
    int32_t tile;
    int32_t next;  /* in its tile or among the spare ones, or GRUE_NONE */
    int32_t group; /* used while regions are mended; otherwise GRUE_NONE */
} gr_patch;

/* Pairs are indexed by axis: 0 holds rows, and 1 the same bits by columns. */
typedef struct gr_graph {
    int32_t size;
    bool opens_doors;
    bool has_ledges; /* between nodes; a wide body's ledges just block the nodes that span them */
    int32_t extent[2];
    gr_plane blocked[2];
    gr_plane rough[2];    /* beside a ledge; only with has_ledges */
    gr_plane stops[2][2]; /* where a straight run ends, going up the axis and going down it */
    uint64_t *memory;     /* null if the graph is not built */
    int32_t tiles_wide, tiles_high;
    int32_t *tiles; /* the first patch of each */
    int32_t *sole;  /* its region if it has just one patch, or 0: a short cut, in the same block */
    gr_array patches, queue;
    int32_t spare;
    uint64_t last_region;
} gr_graph;

bool gr_graph_build(gr_graph *graph, const gr_body *body, const grue_allocator *allocator);
void gr_graph_free(gr_graph *graph, const grue_allocator *allocator);
/* After a change to one cell. Out of memory, it frees the graph. */
void gr_graph_update(gr_graph *graph, const grue_grid *grid, int32_t x, int32_t y);
/* The nodes at which a search can turn, and so the most that it can meet; counted up to `most`. */
int32_t gr_graph_turns(const gr_graph *graph, int32_t most);
/* Null if the body was not prepared. */
const gr_graph *gr_grid_graph(const gr_body *body);

static inline bool gr_graph_serves(const gr_graph *graph, const gr_body *body) {
    return graph->memory && graph->size == body->size && graph->opens_doors == body->opens_doors;
}

static inline bool gr_graph_open(const gr_graph *graph, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)graph->extent[0] && (uint32_t)y < (uint32_t)graph->extent[1] &&
           !gr_plane_get(&graph->blocked[0], x, y);
}

static inline gr_point gr_node_centre(int32_t size, int32_t x, int32_t y) {
    return (gr_point){x + size * 0.5, y + size * 0.5};
}

/* Cuts these tiles into patches anew, and mends the regions. */
bool gr_regions_refresh(gr_graph *graph, const grue_grid *grid, gr_rect tiles,
                        const grue_allocator *allocator);
/* 0 for a node that is blocked or outside. */
uint64_t gr_region_at(const gr_graph *graph, int32_t x, int32_t y);
/* The nodes of a tile that are in a region. False if there are none. */
bool gr_region_rows(const gr_graph *graph, uint64_t region, int32_t tile_x, int32_t tile_y,
                    uint16_t rows[GR_TILE]);

/* ---- Places ---- */

/* A point where a body fits, and a node that it can walk straight to from there. */
typedef struct gr_anchor {
    gr_point at;
    int32_t x, y;
} gr_anchor;

/* A search for the open node nearest to `to`. */
typedef struct gr_nearest {
    const gr_body *body;
    const gr_graph *graph; /* null for any cell that the body's centre may be in */
    uint64_t region;       /* 0 for any */
    gr_point to;
    gr_point side;   /* of equally near nodes, the one nearer to this wins */
    double distance; /* in: the furthest to look; out: to the node's centre */
    int32_t x, y;
    int32_t work;
} gr_nearest;

bool gr_nearest_find(gr_nearest *nearest);
/* The anchor of an open node that is as near to `to` as the body can get from it. */
gr_anchor gr_anchor_toward(const gr_body *body, int32_t x, int32_t y, gr_point to);
/* The anchor at or near a point, never across a wall. False if the point is buried. */
bool gr_anchor_at(const gr_body *body, const gr_graph *graph, gr_point at, gr_anchor *anchor);

/* ---- Searches ---- */

typedef struct gr_node {
    int64_t cost;
    int16_t x, y;
    int32_t parent;
    uint32_t slot;
    int8_t dx, dy; /* the last step */
    bool closed;
} gr_node;

/* The nodes that a search has met, found by place, and a queue of them. See grid_frontier.h. */
typedef struct gr_frontier {
    gr_array nodes, heap;
    gr_array slots; /* of uint32_t; its count is the part in use, 1 << slot_bits */
    int32_t slot_bits;
} gr_frontier;

/* A sound, spread as far as its listeners have needed so far. See grid_flood.h. */
typedef struct gr_flood {
    uint64_t revision;
    uint64_t used; /* when it was last asked for; 0 if it holds nothing */
    gr_point from;
    float limit;
    gr_rect window;         /* the corners that it might reach */
    gr_array costs, labels; /* for each of those: a float, and the index of its origin */
    gr_array origins, heap, beams;
} gr_flood;

/* One of those who share a search. */
typedef struct gr_member {
    gr_point from;
    gr_anchor start;
    int64_t cost;
    int32_t parent;  /* the node that the search reached it from, if it did */
    int32_t next[2]; /* in its row and in its column */
    int32_t way;     /* its first waypoint; GRUE_NONE if it needs a search of its own, or none */
    bool sought, whole;
} gr_member;

typedef struct gr_party {
    gr_array members;
    int32_t size; /* how many of them are sought */
    gr_anchor goal;
    gr_array lines; /* the first member in each row of the box round them, then in each column */
    gr_array ways;  /* the waypoint of each node */
    gr_array waypoints;
} gr_party;

/* Takes the memory for a party whose search meets this many nodes. */
bool gr_party_prepare(gr_party *party, const grue_grid *grid, const grue_allocator *allocator,
                      int32_t members, int32_t nodes);
void gr_party_free(gr_party *party, const grue_allocator *allocator);

enum { GR_SEARCH_GRAPHS = 4, GR_SEARCH_FLOODS = 8 };

struct grue_search {
    grue_allocator allocator;
    int64_t work;
    uint64_t clock;
    gr_frontier frontier;
    gr_array corners; /* of gr_point */
    gr_array path;    /* of grue_vec3 */
    gr_party party;
    gr_flood floods[GR_SEARCH_FLOODS];
    bool sound_by_sound; /* it is asked about all the listeners of one before the next */
    struct gr_spare_graph {
        gr_graph graph;
        uint64_t revision, used;
    } graphs[GR_SEARCH_GRAPHS]; /* for bodies that the grid was not prepared for */
};

/* The grid's graph for the body, or else the search's own. Null when out of memory. */
const gr_graph *gr_search_graph(grue_search *search, const gr_body *body);

/* Appends to search->corners the turns of a shortest path, from the goal's centre back to the
 * start's. GRUE_ERROR_NOT_FOUND if there is none within `limit`. */
grue_status gr_jump_search(grue_search *search, const grue_grid *grid, const gr_graph *graph,
                           gr_anchor start, gr_anchor goal, double limit);

/* Searches from the party's goal until each member has its parent. False when out of memory. */
bool gr_jump_to_party(grue_search *search, const grue_grid *grid, const gr_graph *graph);
/* Where the way from a parent to the node (x, y) turns from diagonal to straight, if it does. */
bool gr_jump_bend(int32_t size, const gr_node *parent, int32_t x, int32_t y, gr_point *bend);

/* Each is given finite positions and an answer that says failed. */
grue_status gr_grid_path(const grue_grid *grid, grue_search *search, const grue_question *question,
                         grue_answer *answer);
grue_status gr_grid_sound(const grue_grid *grid, grue_search *search, const grue_question *question,
                          grue_answer *answer);
grue_status gr_grid_nearest(const grue_grid *grid, grue_search *search,
                            const grue_question *question, grue_answer *answer);
grue_status gr_grid_sample(const grue_grid *grid, grue_search *search,
                           const grue_question *question, grue_answer *answer);

#endif
