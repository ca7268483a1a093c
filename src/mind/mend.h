/* Checks and repairs of minds, with their orders, actions and roles. */
#ifndef GR_MIND_MEND_H
#define GR_MIND_MEND_H

#include "state/audit.h"

void gr_check_minds(gr_audit *audit);
void gr_mend_minds(gr_audit *audit);

#endif
