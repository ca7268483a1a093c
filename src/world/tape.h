/* What the public calls need of a recording.
 *
 * A call that changes a world starts with GR_RECORD and its arguments, and has a row in calls.c.
 * One without arguments passes 0. It is recorded whether or not it goes on to succeed. */
#ifndef GR_TAPE_H
#define GR_TAPE_H

#include "state/world.h"

#define GR_RECORD(world, ...) GR_RECORD_AS(__func__, world, __VA_ARGS__)
#define GR_RECORD_AS(name, world, ...)                                                             \
    ((world) && (world)->tape ? gr_tape_call(world, name, __VA_ARGS__) : (void)0)

/* `name` is static. */
void gr_tape_call(grue_world *world, const char *name, ...);

/* These do nothing unless the world is being recorded. */
void gr_tape_stepped(grue_world *world); /* at the very end of a step or turn */
void gr_tape_state(grue_world *world);   /* after a load, reload or rollback */

/* Whether a step is one of the game's own verbs, and the world is being recorded. A replay has no
 * game to run it, so it gets the calls that the verb makes instead. */
bool gr_tape_skips(const grue_world *world, const gr_call *call);

#endif
