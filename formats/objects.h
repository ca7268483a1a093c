/* A map's objects, whichever editor made them, and how they become walls and content. */
#ifndef GR_FORMATS_OBJECTS_H
#define GR_FORMATS_OBJECTS_H

#include "ground.h"

typedef enum gr_shape {
    GR_SHAPE_POINT,
    GR_SHAPE_BOX,     /* its points are the four corners, in order around it */
    GR_SHAPE_ELLIPSE, /* those of the box around it */
    GR_SHAPE_POLYGON,
    GR_SHAPE_POLYLINE
} gr_shape;

typedef enum gr_role {
    GR_ROLE_ACTOR,
    GR_ROLE_ROUTE,
    GR_ROLE_LAMP,
    GR_ROLE_REGION,
    GR_ROLE_MARK,
    GR_ROLE_NONE
} gr_role;

enum { GR_PROPERTY_LISTS = 3 };

/* Positions are in cells. Texts are never null. */
typedef struct gr_object {
    const char *id, *name, *class_name;
    grue_source source;
    bool in_walls, in_regions; /* what its layer is for */
    gr_shape shape;
    gr_point at;
    double facing;
    gr_point *points, *route;
    int32_t point_count, route_count;
    bool route_loops;
    const gr_item *properties[GR_PROPERTY_LISTS]; /* its own, then those it inherits */
    /* Filled in when it is added. */
    gr_role role;
    const char *creature, *content_name;
    struct gr_object *next;
} gr_object;

typedef struct gr_objects {
    gr_import *import;
    gr_ground *ground;
    gr_object *first, *last;
    gr_dictionary creatures, mapped; /* the content's, and level.objects */
    gr_dictionary skipped;           /* counts by class */
    grue_source first_skipped;
} gr_objects;

void gr_objects_start(gr_objects *objects, gr_ground *ground);
/* Keeps a copy of an object that means something, and paints one that is a wall. */
void gr_objects_add(gr_objects *objects, const gr_object *object);
/* Writes the content, and warns of what was left out. */
void gr_objects_finish(gr_objects *objects);

const gr_item *gr_object_property(const gr_object *object, const char *name);
double gr_outline_distance(gr_point a, gr_point b);
/* Paints what an object covers. */
void gr_object_paint(gr_ground *ground, const gr_object *object, gr_brush *brush);
/* The section for a role, or null if the schema has none. */
const char *gr_role_section(const gr_import *import, gr_role role);
void gr_objects_write(gr_objects *objects);

#endif
