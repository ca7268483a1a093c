/* The verbs and facts of movement. */
#ifndef GR_WALK_H
#define GR_WALK_H

#include "state/lane.h"

extern const gr_module gr_walking_module;

#endif
