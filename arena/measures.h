#ifndef GR_ARENA_MEASURES_H
#define GR_ARENA_MEASURES_H

#include "grue/measures.h"

grue_status gr_arena_add_measures(grue_schema *schema);

#endif
