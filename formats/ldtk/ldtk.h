/* What the parts of the LDtk reader share. */
#ifndef GR_FORMATS_LDTK_H
#define GR_FORMATS_LDTK_H

#include "objects.h"

typedef struct gr_ldtk {
    gr_import *import;
    gr_ground ground;
    gr_objects objects;
    double cell;                          /* in pixels */
    gr_dictionary layer_defs, field_defs; /* by uid, as text */
} gr_ldtk;

typedef struct gr_ldtk_layer {
    const gr_item *item;
    const char *name, *type;
    double grid;     /* in pixels */
    gr_point offset; /* in pixels */
    bool walls;
} gr_ldtk_layer;

/* The level that the content asks for, read from its own file if it has one; or null. */
const gr_item *gr_ldtk_choose_level(gr_import *import, const gr_item *project);
void gr_ldtk_read_entities(gr_ldtk *ldtk, const gr_ldtk_layer *layer);

#endif
