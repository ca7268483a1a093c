/* The content's own level, be it a grid or a space that its reader gave it. */
#ifndef GR_LEVEL_H
#define GR_LEVEL_H

#include "state/world.h"

/* What a world is to ask in place of a game's space; all zero unless the level has a space. */
grue_space gr_level_space(grue_world *world);

/* As grue_world_ask and grue_world_slide. */
grue_status gr_ask_level(const grue_world *world, const grue_question *question,
                         grue_answer *answer);
grue_vec3 gr_slide(const grue_world *world, grue_vec3 from, grue_vec3 to, float radius);

#endif
