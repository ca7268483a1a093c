/* The values of stats and variables. */
#ifndef GR_VARIABLES_H
#define GR_VARIABLES_H

#include "state/lane.h"

extern const gr_module gr_variables_module;

const gr_variable *gr_variable_def(const grue_world *world, grue_id variable); /* or null */
bool gr_value_fits(const grue_world *world, gr_value_type type, const grue_value *value);

/* As of the last commit. `slot` is the actor, a member of the group, or anything for the world. */
grue_value gr_variable_get(const grue_world *world, grue_id variable, uint32_t slot);
void gr_variable_set(gr_lane *lane, grue_id variable, uint32_t slot, const grue_value *value);
/* The same for a number or bool of many actors. Bad entries are skipped, and the first one's error
 * returned. */
grue_status gr_variable_write_all(gr_lane *lane, grue_id variable, const grue_actor *actors,
                                  const double *numbers, int32_t count);
/* For each variable, doubles by slot: as much of the stats as is cached, and NaN for the rest. Good
 * until the world is next bound. */
const gr_array *gr_stat_numbers(const grue_world *world);
void gr_fetch_stats(const grue_world *world, uint32_t slot); /* into the processor's cache */

/* For a mind: changes wait for the commit, but it reads its own at once. */
grue_value gr_variable_read(const gr_context *context, grue_id variable, uint32_t slot);
double gr_own_number(grue_context *context, grue_id variable);
void gr_variable_write(gr_context *context, grue_id variable, uint32_t slot,
                       const grue_value *value, bool add);

#endif
