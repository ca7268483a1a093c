/* The core's sections, as a game reads them from a pack. Later versions add members only at the
 * end, and each getter returns null for an id that is out of range. All is in metres with z up,
 * whatever a world's units are. */
#ifndef GRUE_DEFS_H
#define GRUE_DEFS_H

#include "grue/content.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GRUE_PACE_SNEAK, GRUE_PACE_WALK, GRUE_PACE_RUN }; /* the ids of "paces" */

typedef struct grue_speeds {
    double sneak, walk, run;
} grue_speeds;

typedef struct grue_creature {
    const grue_node *source;
    grue_id brain, faction;
    double hp;
    double radius, height;
    grue_speeds speed;
    double turning;
    int32_t level;
    const char *title;
} grue_creature;

enum {
    GRUE_AIM_ENEMY = 1 << 0,
    GRUE_AIM_ALLY = 1 << 1,
    GRUE_AIM_SELF = 1 << 2,
    GRUE_AIM_SURFACE = 1 << 3,
    GRUE_AIM_POINT = 1 << 4
};
enum { GRUE_LOCK_MOVE = 1 << 0, GRUE_LOCK_TURN = 1 << 1 };
enum { GRUE_BETWEEN_CENTRES, GRUE_BETWEEN_EDGES, GRUE_BETWEEN_CELLS };

typedef struct grue_action {
    const grue_node *source;
    uint32_t aim;
    double range;
    int32_t measure;
    grue_time windup, recover, cooldown, timeout;
    int32_t charges; /* 0 for no limit */
    bool interruptible;
    uint32_t locks;
    grue_list tags;             /* grue_id in "tags" */
    const grue_expr *condition; /* what must hold for it to be used */
    const grue_calls *then;     /* what its user does as it lands */
} grue_action;

typedef struct grue_effect {
    bool disables, hides, silences;
    double speed, sight, hearing; /* multipliers */
    grue_list tags;
} grue_effect;

typedef struct grue_waypoint {
    const grue_node *source;
    grue_vec3 at;
    grue_roll wait;
    grue_value facing; /* a number, or none */
    const void *reserved;
} grue_waypoint;

enum { GRUE_ROUTE_LOOP, GRUE_ROUTE_BACK_AND_FORTH };

typedef struct grue_route {
    grue_list points; /* grue_waypoint */
    int32_t mode;
} grue_route;

/* A box on the floor, from its least corner to its greatest. */
typedef struct grue_area {
    const grue_node *source; /* null if it was not given */
    grue_vec3 from, to;
} grue_area;

GRUE_API const grue_creature *grue_pack_creature(const grue_pack *pack, grue_id creature);
GRUE_API const grue_action *grue_pack_action(const grue_pack *pack, grue_id action);
GRUE_API const grue_effect *grue_pack_effect(const grue_pack *pack, grue_id effect);
GRUE_API const grue_route *grue_pack_route(const grue_pack *pack, grue_id route);
GRUE_API const grue_area *grue_pack_region(const grue_pack *pack, grue_id region);

GRUE_API bool grue_area_holds(const grue_area *area, grue_vec3 point);
GRUE_API bool grue_list_holds(const grue_list *ids, grue_id id);

/* The distance between two bodies by a GRUE_BETWEEN_: centre to centre; edge to edge; or the
 * greater of the distances along x and y between the centres of their cells. */
GRUE_API double grue_pack_distance(const grue_pack *pack, int32_t measure, grue_vec3 from,
                                   grue_vec3 to, double both_radii);

#ifdef __cplusplus
}
#endif
#endif
