/* What a game tells and asks an online-game monster, beyond events and intents. */
#ifndef GRUE_MONSTERS_H
#define GRUE_MONSTERS_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Gives an actor a target, and tells it where that is; a zero handle drops the target. Call it for
 * players too, so that they count among a monster's `pursuers` and their minions join in. */
GRUE_API grue_status grue_actor_engage(grue_world *world, grue_actor actor, grue_actor target);

/* How much is left of the delay that a skill row put on an action. */
GRUE_API grue_status grue_actor_skill_delay(const grue_world *world, grue_actor actor,
                                            grue_id action, grue_time *left);

/* For threat that is not damage, such as healing. A negative amount lowers it. */
GRUE_API grue_status grue_actor_add_threat(grue_world *world, grue_actor actor, grue_actor who,
                                           double amount);
GRUE_API grue_status grue_actor_threat(const grue_world *world, grue_actor actor, grue_actor who,
                                       double *amount);

/* The id of a mark that it picked up and still holds, oldest first; 0 past the end. */
GRUE_API uint64_t grue_actor_loot(const grue_world *world, grue_actor actor, int32_t index);

#ifdef __cplusplus
}
#endif
#endif
