/* The director: regions that keep up their populations, areas that unload, and rest. Regions and
 * classes are ids in "regions" and "classes". */
#ifndef GRUE_DIRECTOR_H
#define GRUE_DIRECTOR_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Puts everyone but players back home, alive and whole, each with a spawn intent, and removes
 * whatever was summoned. Those who died marked `respawns: false` stay dead. Regions are full again
 * after the next step. */
GRUE_API grue_status grue_world_rest(grue_world *world);

/* Unloading gives a despawn intent for each actor whose home is in the region; they then cost no
 * time. Loading gives a spawn intent for each, with an amount of 0 for the dead. */
GRUE_API grue_status grue_region_set_loaded(grue_world *world, grue_id region, bool loaded);
GRUE_API bool grue_region_is_loaded(const grue_world *world, grue_id region);

/* New places are filled as soon as they can be unseen; any surplus lives on. GRUE_ERROR_NOT_FOUND
 * if no point of the region has a creature of the class. */
GRUE_API grue_status grue_region_set_population(grue_world *world, grue_id region, grue_id class_id,
                                                int32_t count);
/* Replaces its `refill_after`, for later losses. */
GRUE_API grue_status grue_region_set_refill(grue_world *world, grue_id region, grue_time after);
/* How many of a class it has, and how many it keeps. Either pointer may be null. */
GRUE_API grue_status grue_region_population(const grue_world *world, grue_id region,
                                            grue_id class_id, int32_t *count, int32_t *wanted);

/* Whether it has a body in the level, living or dead. */
GRUE_API bool grue_actor_is_present(const grue_world *world, grue_actor actor);

#ifdef __cplusplus
}
#endif
#endif
