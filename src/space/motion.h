/* Walking and turning: follows paths, avoids others, and issues move, face and open intents. */
#ifndef GR_MOTION_H
#define GR_MOTION_H

#include "state/lane.h"

enum { GR_KEPT_CORNERS = 64 }; /* of a path; the rest is asked for again */

extern const gr_module gr_motion_module;

/* Turns to an angle, and holds it even while walking, until released. */
void gr_face(gr_lane *lane, uint32_t slot, float degrees);
/* From now on it faces the way it walks. */
void gr_face_release(gr_lane *lane, uint32_t slot);
void gr_move_stop(gr_lane *lane, uint32_t slot);
/* GRUE_LOCK_ bits, set by the action in progress. A locked walk waits and then goes on. */
void gr_motion_lock(gr_lane *lane, uint32_t slot, uint32_t locks);

/* Whether it faces this angle, as nearly as turning makes it. Reaching a held one wakes the mind.
 */
bool gr_faces(const grue_world *world, uint32_t slot, float degrees);

/* ---- Walks. An actor has one at a time, and its end wakes the mind. ---- */

enum {
    GR_WALK_PARTIAL = 1 << 0, /* if it cannot get there, it first goes as near as it can */
    GR_WALK_SHARES = 1 << 1,  /* if others stand on the spot, beside them is near enough */
    GR_WALK_STRAIGHT = 1 << 2 /* the line is known to be clear, so no path is asked for */
};

typedef struct gr_walk_def {
    grue_vec3 destination;
    float within;
    grue_id pace;
    uint32_t options;
    grue_actor toward; /* the body at the destination, which is not to be avoided */
} gr_walk_def;

typedef enum gr_walk_state {
    GR_WALK_NONE, /* stopped, or never begun */
    GR_WALK_UNDER_WAY,
    GR_WALK_ARRIVED,
    GR_WALK_UNREACHABLE,
    GR_WALK_BLOCKED
} gr_walk_state;

/* Replaces any walk, and returns the new one's id. It may have ended already. */
uint32_t gr_walk_start(gr_lane *lane, uint32_t slot, const gr_walk_def *def);
/* Moves the destination and sets the pace of the walk under way. Cheap enough for every step. */
void gr_walk_steer(gr_lane *lane, uint32_t slot, grue_vec3 destination, grue_id pace);
/* From the sense phase: it is only now told of something that happened this long ago, so the time
 * counts toward its wait for any path that it wants in this step. */
void gr_count_as_waited(gr_lane *lane, uint32_t slot, grue_time late);
/* The latest walk, and how it stands. */
uint32_t gr_walk_id(const grue_world *world, uint32_t slot);
gr_walk_state gr_walk_state_of(const grue_world *world, uint32_t slot);
void gr_walk_end(gr_lane *lane, uint32_t slot, gr_walk_state state);
/* As grue_actor_path. */
int32_t gr_walk_path(const grue_world *world, uint32_t slot, grue_vec3 *corners, int32_t capacity);

/* On the grid, whether no wall stands between an actor and a point. Elsewhere, true. */
bool gr_in_the_open(const grue_world *world, uint32_t slot, grue_vec3 point);

/* A difference in height beyond which a point is taken to be on another floor than an actor. */
static inline double gr_storey(const grue_world *world, uint32_t slot) {
    return gr_max(gr_creature_of(world, slot)->height, 1);
}

static inline float gr_flat_distance(grue_vec3 a, grue_vec3 b) {
    return gr_length(gr_flat(gr_sub(a, b)));
}

/* The unit vector on the floor from one point to another; zero if they are one. */
static inline grue_vec3 gr_direction(grue_vec3 from, grue_vec3 to) {
    grue_vec3 way = gr_flat(gr_sub(to, from));
    float length = gr_length(way);
    return length > 1e-6F ? gr_scale(way, 1 / length) : (grue_vec3){0};
}

/* The point of a segment that is nearest to `point`, seen from above. */
static inline grue_vec3 gr_nearest_on(grue_vec3 from, grue_vec3 to, grue_vec3 point) {
    grue_vec3 way = gr_direction(from, to);
    double along = gr_clamp(gr_dot(gr_sub(point, from), way), 0, gr_flat_distance(from, to));
    return gr_add(from, gr_scale(way, (float)along));
}

#endif
