/* Where the players are. */
#ifndef GR_PLAYERS_H
#define GR_PLAYERS_H

#include "state/lane.h"

/* A dead player still has a camera. */
static inline bool gr_is_watching(const gr_body *body) {
    return (body->flags & (GR_EXISTS | GR_PLAYER | GR_ABSENT)) == (GR_EXISTS | GR_PLAYER);
}

/* The slots of the players as this step began. */
const uint32_t *gr_players(const grue_world *world, int32_t *count);
/* Whether any of them had a body then. */
bool gr_is_watched(const grue_world *world);
/* From a box to the nearest player, on the floor; infinite if there is none. */
double gr_player_distance(const grue_world *world, const grue_area *area);
/* The same from a point, during a step, and exact only from `enough` up to `limit`. */
float gr_player_distance_between(const grue_world *world, grue_vec3 at, float enough, float limit);
/* The same, sooner: exact up to gr_detail_reach, and beyond it perhaps too large. Negative in a
 * crowd. */
float gr_player_close_by(const grue_world *world, grue_vec3 at);

#endif
