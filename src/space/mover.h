/* The motion module's state. A step takes a walker through four stages:
 *   sense   track.c   how the last intent went: has it arrived, or is it stuck?
 *   decide  follow.c  which corner it makes for, and whether it needs a new path
 *   settle  queue.c   paths, under the budget
 *   move    crowd.c   who is near, and who goes first
 *           avoid.c   the velocity that keeps clear of them; then motion.c issues the intents
 * Walkers read each other's gr_course only in the last stage, which never changes one. */
#ifndef GR_MOVER_H
#define GR_MOVER_H

#include "space/grid.h"
#include "space/motion.h"
#include "space/space.h"
#include "state/nearby.h"

typedef struct gr_course {
    float x, y;       /* the way it wants to go; zero if it stands */
    float to_x, to_y; /* its destination */
} gr_course;

enum {
    GR_MOVER_WALKING = 1 << 0, /* it has a gr_walk */
    GR_MOVER_MOVING = 1 << 1,  /* the game has been told to move it, and not yet to stop */
    GR_MOVER_HOLDS = 1 << 2,   /* its facing */
    GR_MOVER_TURNING = 1 << 3,
    GR_MOVER_WANTS_PATH = 1 << 4,
    GR_MOVER_CROSSING = 1 << 5, /* it has a gr_crossing */
    GR_MOVER_IN_TURN = 1 << 6
};

/* Every actor has one. With no flag set it costs a step nothing more. */
typedef struct gr_mover {
    gr_course course;
    float facing;
    uint32_t id;
    uint8_t flags, locks;
    uint8_t state; /* a gr_walk_state */
} gr_mover;

enum {
    GR_PATH_PLANNED = 1 << 0,   /* it has had one for this walk, or the game has the destination */
    GR_PATH_SHORT = 1 << 1,     /* ends short of the destination */
    GR_PATH_CLIPPED = 1 << 2,   /* goes on past the corners that are kept */
    GR_PATH_ASKED = 1 << 3,     /* of the game, which has yet to answer */
    GR_PATH_NO_DOORS = 1 << 4,  /* a door would not open, so it goes round them */
    GR_PATH_ASTRAY = 1 << 5,    /* the body has left it */
    GR_PATH_DRIFTED = 1 << 6,   /* the destination moved in this step */
    GR_PATH_HINDERED = 1 << 7,  /* other bodies changed its last stride, */
    GR_PATH_YIELDING = 1 << 8,  /* and one of them had the right of way */
    GR_PATH_INHERITED = 1 << 9, /* its question was an earlier walk's */
    GR_PATH_ALONE = 1 << 10     /* its last stride met nobody, so no huddle is at hand */
};

/* Only a walker has one. Times are seconds of walking. A stride on the grid needs only the
 * members before `room`. */
typedef struct gr_walk {
    grue_actor toward;
    grue_vec3 destination;
    grue_vec3 aim; /* how far along the line to the next corner it may go */
    float within, speed;
    grue_id pace;
    uint16_t path;
    uint8_t options;
    int8_t side;  /* that it last stepped to */
    float held;   /* slowed while it had the right of way */
    float waited; /* giving way */
    /* In the game's space: how far it may leave that line to the right and left, and how far along
     * it may get while off it (0 for no limit). */
    float room[3];
    grue_vec3 from;    /* where that line began */
    grue_time asked;   /* when it last wanted a path */
    grue_vec3 planned; /* the destination that the path is for */
    grue_vec3 anchor;  /* where it last was seen to be getting on */
    grue_vec3 trail;   /* its position, averaged over the last two seconds */
    float stalled;     /* near the anchor */
    float at_door;
    float lease;       /* what a game that navigates has left to report in */
    uint32_t revision; /* of the grid that the path is for */
    uint8_t retries;
} gr_walk;

/* Only one who is on a link has one: see links.c. */
typedef struct gr_crossing {
    grue_vec3 from, to, anchor;
    uint32_t link;
    grue_id pace;
    float speed, stalled;
} gr_crossing;

typedef struct gr_motion_settings {
    int32_t path_budget;
    grue_time move_timeout;
} gr_motion_settings;

typedef struct gr_motion_creature {
    bool avoids, masters_speed, takes_links;
} gr_motion_creature;

typedef struct gr_path_queue {
    uint32_t next; /* the slot whose turn it is */
} gr_path_queue;

typedef struct gr_motion {
    gr_table movers, walks, crossings;
    gr_table corners; /* gr_corner, the last first */
    gr_table path_queue;
    const gr_motion_settings *settings;
    const gr_motion_creature *creatures;
    float widest;              /* radius of any creature */
    gr_roll busy, wanting;     /* those who may have any flag; and GR_MOVER_WANTS_PATH */
    gr_array requests, picked; /* the queue's scratch */
} gr_motion;

typedef struct gr_corner {
    grue_vec3 at;
    uint32_t link; /* that leads to it, plus 1; 0 if the way is walked */
} gr_corner;

#define GR_AT_CORNER 0.02F /* metres */

static inline gr_motion *gr_motion_of(const grue_world *world) {
    return world->states[GR_MODULE_MOTION];
}

static inline gr_mover *gr_mover_of(const grue_world *world, uint32_t slot) {
    return GR_ROW(&gr_motion_of(world)->movers, gr_mover, slot);
}

/* Whether the game finds the way. A turn's plan needs the path, so there its space is asked. */
static inline bool gr_navigates(const grue_world *world, uint32_t slot) {
    return world->def.navigates && !(gr_mover_of(world, slot)->flags & GR_MOVER_IN_TURN);
}

/* One actor's walk with all that goes with it. Good until its walk starts or ends. */
typedef struct gr_walker {
    gr_lane *lane;
    grue_world *world;
    const grue_grid *grid;
    const gr_body *body;
    gr_mover *mover;
    gr_walk *walk;
    uint32_t slot;
} gr_walker;

static inline gr_walker gr_walker_of(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    int32_t count;
    gr_walk *walk = gr_list(&gr_motion_of(world)->walks, slot, &count);
    return (gr_walker){
        lane, world, gr_space_of(world)->grid, &world->bodies[slot], gr_mover_of(world, slot),
        walk, slot};
}

/* For one who is known to have a walk. */
gr_walker gr_walking(gr_lane *lane, uint32_t slot);

/* What a step counts for on a walker's timers: one long step must not run them out. */
static inline float gr_walk_dt(const grue_world *world) {
    return (float)gr_min(gr_seconds(world->dt), 0.5);
}

static inline const gr_corner *gr_corners(const gr_walker *walker, int32_t *count) {
    return gr_list(&gr_motion_of(walker->world)->corners, walker->slot, count);
}

static inline void gr_forget_room(gr_walk *walk) {
    walk->room[0] = walk->room[1] = walk->room[2] = 0;
}

static inline bool gr_has_course(const gr_course *course) {
    return course->x != 0 || course->y != 0;
}

/* Whether a body is upright in the level, to be walked round. */
static inline bool gr_in_the_way(const gr_body *body) {
    return !(body->flags & (GR_DEAD | GR_DOWN | GR_ABSENT | GR_HIDDEN));
}

/* track.c */
bool gr_no_wall_between(const grue_world *world, uint32_t slot, grue_vec3 from, grue_vec3 point);
bool gr_is_there(const gr_walker *walker);
void gr_track(const gr_walker *walker);

/* follow.c */
/* Whether it just keeps its course, as a dormant mind does until something needs a look. */
bool gr_coasts(const gr_walker *walker);
/* If it is near enough its destination to join a huddle there, the search for one. */
bool gr_seek_huddle(const gr_walker *walker, gr_nearby *search);
/* Either may end the walk. */
void gr_keep_to_path(const gr_walker *walker);
void gr_set_course(const gr_walker *walker);

/* paths.c */
uint32_t gr_path_flags(const gr_walker *walker); /* for questions about its way */
void gr_want_path(const gr_walker *walker);
void gr_drop_path(const gr_walker *walker);
void gr_go_straight(const gr_walker *walker);
grue_question gr_path_question(const gr_walker *walker);
/* Asks that question, and takes the answer if it comes at once. Either may end the walk. */
void gr_ask_for_path(gr_lane *lane, uint32_t slot);
void gr_take_answer(gr_lane *lane, uint32_t slot, const grue_answer *answer);

/* queue.c */
void gr_serve_paths(gr_lane *lane);

#endif
