/* What the C twins of the bindings' examples share. Any failure ends the program. */
#ifndef TWIN_H
#define TWIN_H

#include <grue/grue.h>

void twin_check(grue_status status, const char *doing);
/* Loads the content and makes a world of it, with the rest of `def`. */
grue_world *twin_begin(const char *path, grue_world_def *def);
/* One with no brain is a player. `route` may be null. */
grue_body twin_spawn(grue_world *world, const char *creature, const char *name, const char *route,
                     grue_vec3 at, float facing);
void twin_sound(grue_world *world, grue_vec3 at, float radius, grue_id kind, grue_actor source);
/* Steps, and moves `body` by its intents. Returns whether anyone was captured. */
bool twin_step(grue_world *world, grue_body *body, grue_time dt);
/* Prints the hash, and frees everything. */
void twin_end(grue_world *world);

#endif
