/* What the parts of the Tiled reader share. XML and JSON name nearly everything alike, and the
 * document's accessors hide that one has elements where the other has arrays. */
#ifndef GR_FORMATS_TILED_H
#define GR_FORMATS_TILED_H

#include "objects.h"

/* The top four bits of a tile's number flip and turn its picture. */
#define GR_TILED_ID_BITS 0x0FFFFFFFU

typedef struct gr_tile {
    const char *class_name;
    const gr_item *properties;
    gr_look look;
} gr_tile;

typedef struct gr_tileset {
    gr_dictionary tiles; /* by id, as text */
    gr_point anchor;     /* of its objects, as a share of their size */
    gr_point tile_size;
} gr_tileset;

/* The tilesets of a map or a template, in order of their first tile. */
typedef struct gr_tilesets {
    struct gr_tileset_use {
        uint32_t first;
        const gr_tileset *tileset;
    } * uses;
    int32_t count;
} gr_tilesets;

typedef struct gr_tiled {
    gr_import *import;
    gr_ground ground;
    gr_objects objects;
    bool isometric;
    gr_point tile_size; /* in pixels */
    gr_tilesets tilesets;
    gr_dictionary tileset_files, template_files;
} gr_tiled;

/* A layer, with what it inherits from its groups. */
typedef struct gr_tiled_layer {
    const gr_item *item;
    const char *name, *path; /* "Rocks", "Cliffs/Rocks" */
    gr_point offset;         /* in cells */
    bool walls, regions;
} gr_tiled_layer;

/* The cells crossed by a move on the screen, and back. */
gr_point gr_tiled_to_cells(const gr_tiled *tiled, gr_point pixels);
gr_point gr_tiled_to_screen(const gr_tiled *tiled, gr_point cells);

/* The custom properties of anything, as a chain of named values. */
const gr_item *gr_tiled_properties(gr_import *import, const gr_item *owner);
/* Tiled 1.9 called it `class`; the versions before and after, `type`. */
const char *gr_tiled_class(gr_import *import, const gr_item *owner);

void gr_tilesets_read(gr_tiled *tiled, const gr_item *owner, gr_tilesets *tilesets);
/* The tile with a number, or null if nothing is said about it. `tileset` may be null. */
const gr_tile *gr_tilesets_find(const gr_tilesets *tilesets, uint32_t gid,
                                const gr_tileset **tileset);

void gr_tiled_read_objects(gr_tiled *tiled, const gr_tiled_layer *layer);

#endif
