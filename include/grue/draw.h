/* Debug drawing: what minds sense and plan, as shapes in the game's units. */
#ifndef GRUE_DRAW_H
#define GRUE_DRAW_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum grue_layer {
    GRUE_LAYER_BODIES = 1 << 0,  /* each body's rim and facing */
    GRUE_LAYER_LABELS = 1 << 1,  /* "name: state", at its head */
    GRUE_LAYER_CONES = 1 << 2,   /* cut by the walls of the built-in grid, if there is one */
    GRUE_LAYER_PATHS = 1 << 3,   /* the way that it has still to walk */
    GRUE_LAYER_BELIEFS = 1 << 4, /* a line to where it believes each enemy is */
    GRUE_LAYER_SCENT = 1 << 5,
    GRUE_LAYER_SOUNDS = 1 << 6, /* a ring for each of the last second */
    GRUE_LAYER_CLOUDS = 1 << 7,
    GRUE_LAYER_LAMPS = 1 << 8,
    GRUE_LAYER_MARKS = 1 << 9,
    GRUE_LAYER_ROUTES = 1 << 10,
    GRUE_LAYER_REGIONS = 1 << 11,
    GRUE_LAYER_WALLS = 1 << 12 /* the edge of what can be walked on the built-in grid */
} grue_layer;

typedef enum grue_shape_kind {
    GRUE_SHAPE_LINE, /* through each point in turn */
    /* Triangles about the first point. The last point is the first again, so a game that has only
     * lines can draw it as one. */
    GRUE_SHAPE_FAN,
    GRUE_SHAPE_TEXT /* at its one point */
} grue_shape_kind;

/* It lives until the callback returns. */
typedef struct grue_shape {
    size_t size;
    grue_shape_kind kind;
    grue_layer layer;
    grue_actor actor; /* whose it is, if anyone's */
    const grue_vec3 *points;
    int32_t point_count;
    uint32_t colour;  /* 0xRRGGBBAA */
    const char *text; /* null but for GRUE_SHAPE_TEXT */
} grue_shape;

typedef struct grue_draw_def {
    size_t size;
    void (*draw)(void *user, const grue_shape *shape); /* may read the world, but not change it */
    void *user;
    uint32_t layers;  /* grue_layer bits; by default all but the walls */
    grue_actor actor; /* if given, nobody else's shapes are drawn */
    /* If `range` is above 0, only what stands or reaches that near to `centre` is drawn. */
    grue_vec3 centre;
    float range;
} grue_draw_def;

GRUE_API void grue_draw_defaults(grue_draw_def *def, size_t size);
/* Draws from back to front. It changes nothing and allocates nothing. */
GRUE_API grue_status grue_world_draw(const grue_world *world, const grue_draw_def *def);

#ifdef __cplusplus
}
#endif
#endif
