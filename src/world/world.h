/* Making and stepping a world, for the other files of this layer. */
#ifndef GR_WORLD_WORLD_H
#define GR_WORLD_WORLD_H

#include "state/lane.h"

/* A world whose tables are empty and whose modules are not yet bound. */
grue_status gr_world_allocate(const grue_world_def *def, grue_world **world);
grue_status gr_world_bind(grue_world *world);

/* A world's state points back at the world, so it works only at that address. It can be set aside
 * in a copy of the struct, while the settings, attachments and recording stay. `furnish` gives the
 * world empty tables, forgetting those it had; `discard` frees a state that was set aside. */
grue_status gr_world_furnish(grue_world *world, const grue_pack *pack);
void gr_world_swap(grue_world *world, grue_world *other);
void gr_world_discard(grue_world *world, grue_world *other);

/* Advances the clock by `dt` and runs the phases of a step: all, or only those that run alone. */
grue_status gr_world_advance(grue_world *world, grue_time dt, bool real_time);

/* api_actors.c: gr_check_actor for two actors, who must not be the same. */
grue_status gr_check_pair(const grue_world *world, grue_actor actor, grue_actor other);

/* outbox.c: the kind that an intent's `name` is in, or null. */
const char *gr_intent_name_kind(grue_intent_kind kind);

#endif
