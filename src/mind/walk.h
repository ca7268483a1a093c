/* The verbs and facts of movement. */
#ifndef GR_WALK_H
#define GR_WALK_H

#include "state/lane.h"

enum { GR_KEPT_VERDICTS = 4 }; /* places of which an actor remembers whether it could walk there */

extern const gr_module gr_walking_module;

/* Whether no wall or floor stands between the actor and a place that is at `point`. In the game's
 * own space it goes by the last answer, and is false before the first. */
bool gr_open_to(gr_context *context, const grue_value *place, grue_vec3 point);

/* The game's own space cannot say at once, so there it can until a walk has lately shown otherwise.
 */
bool gr_can_walk_to(const gr_context *context, grue_vec3 point);

#endif
