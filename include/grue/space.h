/* How minds see space: one set of questions, answered by the built-in grid or by the game. */
#ifndef GRUE_SPACE_H
#define GRUE_SPACE_H

#include "grue/content.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Positions are at a body's feet. Each kind gives its answer, then the fallback that is used when
 * the game leaves the question unanswered. */
typedef enum grue_question_kind {
    /* value: the share, 0 to 1, of a body `height` tall at `to` that shows from an eye `eye` above
     * `from`. Fallback 1. */
    GRUE_ASK_SIGHT,
    /* value: the light at `to`, 0 to 1. Fallback: the level's light and its lamps. */
    GRUE_ASK_LIGHT,
    /* path: the corners after `from` on the way to `to`, for a body of `radius`; value: its length,
     * or 0 to have it measured. Fallback: a straight line. */
    GRUE_ASK_PATH,
    /* value: how far a sound travels from `from` to `to`; failed if beyond `range`. Fallback: the
     * straight distance. */
    GRUE_ASK_SOUND,
    /* point: the nearest to `to`, within `range`, where a body of `radius` can stand.
     * Fallback `to`. */
    GRUE_ASK_NEAREST,
    /* point: how far a body of `radius` gets walking straight from `from` to `to`; partial if it is
     * stopped short. Fallback `to`. */
    GRUE_ASK_LINE,
    /* point: one within `range` of `to` that a body of `radius` at `from` can reach, picked by
     * `seed`. Fallback: any point of that disc. */
    GRUE_ASK_SAMPLE
} grue_question_kind;

enum {
    GRUE_QUESTION_OPENS_DOORS = 1 << 0,    /* shut doors that are not locked are no obstacle */
    GRUE_QUESTION_ALLOWS_PARTIAL = 1 << 1, /* a path may end at the nearest reachable point */
    GRUE_QUESTION_UNSMOOTHED = 1 << 2,     /* a path keeps to 8 directions between cell centres */
    GRUE_QUESTION_HIDDEN = 1 << 3,         /* a sample should be out of sight of `from` */
    GRUE_QUESTION_NO_LINKS = 1 << 4        /* the way must be walked: no ladders or jumps */
};

typedef struct grue_question {
    uint64_t ticket; /* to answer it later with */
    uint64_t seed;
    grue_actor asker;
    grue_actor subject; /* the body being looked at, if any */
    grue_question_kind kind;
    uint32_t flags;
    grue_vec3 from, to;
    float radius, range, eye, height;
    float reserved[2]; /* zero */
} grue_question;

typedef enum grue_answer_status {
    GRUE_ANSWER_NONE, /* use the fallback */
    GRUE_ANSWER_WHOLE,
    GRUE_ANSWER_PARTIAL,
    GRUE_ANSWER_FAILED, /* there is no such path or point */
    GRUE_ANSWER_LATER   /* it will come through grue_world_answer */
} grue_answer_status;

#define GRUE_MAX_CORNERS 4096 /* in one answer */

typedef struct grue_answer {
    grue_answer_status status;
    int32_t path_count;
    double value;
    grue_vec3 point;
    /* The answerer's memory, as `links` is. Those of a batch are copied only once `ask` has
     * returned, so each needs storage of its own that outlasts the call. */
    const grue_vec3 *path;
    /* Optional, one for each corner: the game's number, 0 or more, for the ladder, jump or other
     * link that leads to it from the corner before; GRUE_NONE where the way is walked. */
    const int32_t *links;
    const void *reserved; /* null */
} grue_answer;

/* A game's own space. `ask` is called on the thread that called the world, with a batch of
 * questions whose answers arrive as GRUE_ANSWER_NONE. It must not call into the world. */
typedef struct grue_space {
    void (*ask)(void *user, const grue_question *questions, grue_answer *answers, int32_t count);
    void *user;
} grue_space;

/* What a level reader gives a level that is no grid: see grue_map_set_space. Each world makes a
 * space from it, which works in metres with z up and answers at once. Worlds on several threads may
 * call `create` together. `destroy` is called once for each space that was made. */
struct grue_level_space {
    size_t size;          /* sizeof */
    uint64_t fingerprint; /* of the level's shape, to tell when that has changed */
    grue_status (*create)(const grue_pack *pack, const grue_allocator *allocator,
                          grue_space *space);
    void (*destroy)(grue_space *space);
};

/* ---- The built-in grid, which is always in metres with z up ---- */

typedef struct grue_grid grue_grid;
typedef struct grue_search grue_search; /* one thread's scratch memory for questions */

/* For tools, as a world makes its own. The level must be that of a pack that outlives the grid. */
GRUE_API grue_status grue_grid_create(const grue_level *level, const grue_allocator *allocator,
                                      grue_grid **grid);
GRUE_API void grue_grid_destroy(grue_grid *grid);
GRUE_API grue_status grue_grid_set_terrain(grue_grid *grid, int32_t x, int32_t y, grue_id terrain);
GRUE_API grue_status grue_grid_set_door(grue_grid *grid, int32_t x, int32_t y, bool open);

GRUE_API grue_status grue_search_create(const grue_allocator *allocator, grue_search **search);
GRUE_API void grue_search_destroy(grue_search *search);

/* Answers at once. Threads may share a grid, each with its own search. A path lives in the search
 * until its next question. Sight, light and lines need no search. */
GRUE_API grue_status grue_grid_ask(const grue_grid *grid, grue_search *search,
                                   const grue_question *question, grue_answer *answer);

typedef struct grue_cell {
    grue_id terrain; /* outside the level, GRUE_TERRAIN_WALL */
    bool walkable;   /* as it is now: a shut door is not */
    bool clear;      /* does not block sight */
    bool open;       /* an open door */
    uint8_t reserved;
} grue_cell;

GRUE_API const grue_level *grue_grid_level(const grue_grid *grid);
GRUE_API grue_cell grue_grid_cell(const grue_grid *grid, int32_t x, int32_t y);

/* For drawing: how far a level ray goes before a cell that blocks sight, up to `range`. */
GRUE_API double grue_grid_sight_range(const grue_grid *grid, grue_vec3 from, double angle,
                                      double range);

/* For a game without physics: where a round body ends up when it tries to go from `from` to `to`,
 * sliding along what it cannot walk through. z follows the floor. */
GRUE_API grue_vec3 grue_grid_slide(const grue_grid *grid, grue_vec3 from, grue_vec3 to,
                                   float radius);

#ifdef __cplusplus
}
#endif
#endif
