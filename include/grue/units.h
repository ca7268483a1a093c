/* A game's own axes and unit of length. Content is always in metres with z up. Given
 * grue_world_def.units, a world converts every point, length, speed and facing that passes between
 * it and the game: arguments, structs, intents, points in values, questions and answers.
 *
 * What belongs to content is not converted: packs, the grid, numbers in values, all of goal.h and
 * the values of a fact or verb, and explanations (the trace, terms, grue_view and grue_why). */
#ifndef GRUE_UNITS_H
#define GRUE_UNITS_H

#include "grue/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum grue_axes {
    /* The floor is x and y. A facing of 0 is +x, and 90 is +y. */
    GRUE_AXES_Z_UP,
    /* The floor is x and z, so content's y and z change places. A facing is a turn about y: 0 is
     * +z, and 90 is +x. */
    GRUE_AXES_Y_UP
} grue_axes;

/* All zero means content's own. */
typedef struct grue_units {
    float per_metre; /* 100 for centimetres, 32 if a metre is 32 pixels; 0.001 to a million */
    grue_axes axes;
} grue_units;

/* For what a world does not convert. `units` may be null. */
GRUE_API grue_vec3 grue_point_to_game(const grue_units *units, grue_vec3 point);
GRUE_API grue_vec3 grue_point_from_game(const grue_units *units, grue_vec3 point);
GRUE_API float grue_facing_to_game(const grue_units *units, float facing);
GRUE_API float grue_facing_from_game(const grue_units *units, float facing);

#ifdef __cplusplus
}
#endif
#endif
