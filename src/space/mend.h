/* Checks and repairs of the space and its walkers. */
#ifndef GR_SPACE_MEND_H
#define GR_SPACE_MEND_H

#include "state/audit.h"

void gr_check_space(gr_audit *audit);
void gr_mend_space(gr_audit *audit);
void gr_check_motion(gr_audit *audit);

/* In place of the space's `bind`, when its tables were overwritten but the content is the same:
 * it changes only the cells that differ. */
grue_status gr_space_rewind(grue_world *world);

#endif
