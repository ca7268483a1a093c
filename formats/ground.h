/* The level's cells while layers are painted onto them. Each distinct outcome of painting becomes
 * one entry of `level.legend` at the end. */
#ifndef GR_FORMATS_GROUND_H
#define GR_FORMATS_GROUND_H

#include "dictionary.h"
#include "document.h"

enum { GR_LOOK_AMOUNTS = 5, GR_GROUND_LOOKS = 254 };

/* What a tile says about a cell, or all that has been said about one. */
typedef struct gr_look {
    uint32_t given, on; /* a bit for each terrain field: has it a value, and is that true */
    double amounts[GR_LOOK_AMOUNTS];
    const char *legend; /* an entry of the content's legend, which stands for all of the above */
    grue_source source;
} gr_look;

/* A look, and what it last did to a cell: most cells are like their neighbours. */
typedef struct gr_brush {
    gr_look look;
    bool used;
    uint8_t from, to;
} gr_brush;

typedef struct gr_point {
    double x, y;
} gr_point;

typedef struct gr_ground {
    gr_import *import;
    int64_t width, height;
    uint8_t *cells; /* indices into `looks`, until the end */
    gr_look *looks;
    int32_t look_count;
    gr_dictionary legend;      /* the content's own entries */
    gr_dictionary named_walls; /* level.walls; an entry's count is how often it was met */
    gr_listing layers;
    bool warned_of_property, warned_of_outside;
} gr_ground;

bool gr_ground_start(gr_ground *ground, gr_import *import);
bool gr_ground_size(gr_ground *ground, int64_t width, int64_t height, grue_source source);
/* Gives the cells their terrains, and reports names of walls never met, or a lack of walls. */
bool gr_ground_finish(gr_ground *ground, grue_source source);

/* True if a layer or value of this name holds walls; and if that is because the content says so. */
bool gr_ground_is_wall(gr_ground *ground, const char *name);
bool gr_ground_is_named(gr_ground *ground, const char *name);

/* Adds to a look what a list of properties says. Earlier lists win. */
void gr_look_read(gr_ground *ground, gr_look *look, const gr_item *properties);
/* Adds what a name says: it may be an entry of the content's legend. */
void gr_look_name(const gr_ground *ground, gr_look *look, const char *name);
/* Adds what a word such as `door` or `pit` says. */
void gr_look_word(gr_look *look, const char *word);
/* True if it stops a walker or a look, or hides. */
bool gr_look_is_obstacle(const gr_look *look);

/* The brush for a look. In a layer of walls it is solid unless it blocks in a way of its own. */
gr_brush gr_brush_of(gr_look look, bool wall);
static inline bool gr_brush_is_blank(const gr_brush *brush) {
    return !brush->look.given && !brush->look.legend;
}

void gr_ground_paint(gr_ground *ground, int64_t x, int64_t y, gr_brush *brush);
/* The same for cells `from` up to `to` of a row, all of them inside the level. */
void gr_ground_paint_row(gr_ground *ground, int64_t from, int64_t to, int64_t y, gr_brush *brush);
/* Paints the cells whose centres are inside a polygon; those that a line passes through. Both
 * take cells as their unit, and clip to the level. */
void gr_ground_fill(gr_ground *ground, const gr_point *points, int32_t count, gr_brush *brush);
void gr_ground_trace(gr_ground *ground, gr_point from, gr_point to, gr_brush *brush);

#endif
