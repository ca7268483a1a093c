/* Daily life and named behaviours. docs/living-levels.md describes the content that uses them. */
#ifndef GRUE_LIFE_H
#define GRUE_LIFE_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A time of day is the time since midnight, from 0 to GRUE_DAY, which is midnight again. */
#define GRUE_HOUR (3600 * GRUE_SECOND)
#define GRUE_DAY (24 * GRUE_HOUR)

GRUE_API grue_time grue_world_time_of_day(const grue_world *world);

/* Those whose hour has changed break off and walk. A game with a clock of its own can call this
 * every frame. */
GRUE_API grue_status grue_world_set_time_of_day(grue_world *world, grue_time time);

/* The same, but in the next step everyone who is following a schedule is put where it has them,
 * each with the output `warp`. The world's own clock, and so every timer, is untouched. */
GRUE_API grue_status grue_world_skip_to(grue_world *world, grue_time time);

/* How much of the world's time a whole day takes: at least a second, or GRUE_NEVER to stop it. */
GRUE_API grue_status grue_world_set_day_length(grue_world *world, grue_time length);

/* Switches the rules and rows with a name in "behaviours". A reset switches them all on. */
GRUE_API grue_status grue_actor_set_behaviour(grue_world *world, grue_actor actor,
                                              grue_id behaviour, bool on);

#ifdef __cplusplus
}
#endif
#endif
