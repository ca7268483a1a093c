/* Each member of a large group would read all the rest, so groups.c and roles.c work out what they
 * ask about it once, as a step in real time begins. */
#ifndef GR_GROUPS_H
#define GR_GROUPS_H

#include "mind/think.h"

enum { GR_LARGE_GROUP = 32 };

/* Whether that still holds: not in a commit, a turn or a preview, nor between steps. */
static inline bool gr_sees_step_begin(const gr_context *context) {
    return context->world->real_time && !context->lane->alone;
}

#endif
