/* An LDtk level's layers. Each may have a grid of its own: the level takes the finest one that
 * holds walls or terrain, and the others are scaled to it. */
#include "cells.h"
#include "ldtk.h"
#include "readers.h"

#include <math.h>

enum { LARGEST_SIDE = 1 << 30, MOST_VALUES = 4096 };

typedef struct value_brush {
    uint32_t value;
    gr_brush brush;
} value_brush;

typedef struct painter {
    gr_ldtk *ldtk;
    gr_ldtk_layer layer;
    value_brush *brushes; /* the IntGrid values that mean something, in order */
    int32_t brush_count;
    gr_brush other; /* for any other value, and for tiles */
    bool paints;
    struct painter *next;
} painter;

static void index_by_uid(gr_import *import, gr_dictionary *table, const gr_item *parent,
                         const char *list) {
    gr_items items = gr_items_in(import, parent, list, NULL);
    for (const gr_item *item; (item = gr_items_next(&items)) != NULL;)
        gr_dictionary_set(import, table, gr_item_text(import, item, "uid"), (void *)item);
}

static void index_definitions(gr_ldtk *ldtk, const gr_item *defs) {
    index_by_uid(ldtk->import, &ldtk->layer_defs, defs, "layers");
    gr_items entities = gr_items_in(ldtk->import, defs, "entities", NULL);
    for (const gr_item *entity; (entity = gr_items_next(&entities)) != NULL;)
        index_by_uid(ldtk->import, &ldtk->field_defs, entity, "fieldDefs");
}

/* ---- What each layer means ---- */

static void add_value(painter *p, const gr_item *item, const gr_dictionary *groups,
                      int32_t position) {
    gr_import *import = p->ldtk->import;
    gr_ground *ground = &p->ldtk->ground;
    const gr_item *group = gr_dictionary_get(groups, gr_item_text(import, item, "groupUid"));
    const char *names[2];
    names[0] = gr_item_text(import, group, "identifier");
    names[1] = gr_item_text(import, item, "identifier");
    gr_look look = {.source = item->source};
    bool wall = p->layer.walls;
    for (int i = 0; i < 2; i++) {
        if (!names[i][0]) continue;
        const char *path = gr_import_format(import, "%.200s/%s", p->layer.name, names[i]);
        if (i == 1) gr_listing_add(&ground->layers, path);
        wall |= gr_ground_is_wall(ground, names[i]);
        wall |= gr_ground_is_named(ground, path);
        gr_look_word(&look, names[i]);
        gr_look_name(ground, &look, names[i]);
    }
    value_brush added = {(uint32_t)position, gr_brush_of(look, wall)};
    if (gr_item_get(item, "value"))
        added.value = (uint32_t)gr_item_whole(import, item, "value", 0, UINT32_MAX);
    if (gr_brush_is_blank(&added.brush)) return;
    int32_t at = p->brush_count++;
    for (; at > 0 && p->brushes[at - 1].value > added.value; at--)
        p->brushes[at] = p->brushes[at - 1];
    p->brushes[at] = added;
}

static void read_values(painter *p) {
    gr_import *import = p->ldtk->import;
    const gr_item *def =
        gr_dictionary_get(&p->ldtk->layer_defs, gr_item_text(import, p->layer.item, "layerDefUid"));
    /* Any number of layers may share a definition. */
    if (!gr_import_spend(import, gr_item_weight(def), p->layer.item->source)) return;
    gr_dictionary groups = {0};
    index_by_uid(import, &groups, def, "intGridValuesGroups");
    gr_items values = gr_items_in(import, def, "intGridValues", NULL), counted = values;
    size_t count = 0;
    for (const gr_item *item; (item = gr_items_next(&counted)) != NULL;)
        if (++count > MOST_VALUES)
            gr_import_fail(import, item->source, "limit",
                           "the layer passes the limit of %d IntGrid values", MOST_VALUES);
    p->brushes = gr_import_alloc(import, count * sizeof *p->brushes);
    int32_t position = 0;
    for (const gr_item *item; p->brushes && (item = gr_items_next(&values)) != NULL;)
        add_value(p, item, &groups, ++position);
}

static painter *read_layer(gr_ldtk *ldtk, const gr_item *item) {
    gr_import *import = ldtk->import;
    painter *p = gr_import_alloc(import, sizeof *p);
    if (!p) return NULL;
    gr_ldtk_layer *layer = &p->layer;
    p->ldtk = ldtk;
    layer->item = item;
    layer->name = gr_item_text(import, item, "__identifier");
    layer->type = gr_item_text(import, item, "__type");
    layer->grid = (double)gr_item_whole(import, item, "__gridSize", 1, LARGEST_SIDE);
    layer->offset.x = gr_item_number(import, item, "__pxTotalOffsetX", 0);
    layer->offset.y = gr_item_number(import, item, "__pxTotalOffsetY", 0);
    /* An auto-layer is a picture of another layer's cells, and may spill past them. */
    bool picture = gr_text_same(layer->type, "AutoLayer");
    layer->walls = (picture ? gr_ground_is_named : gr_ground_is_wall)(&ldtk->ground, layer->name);
    gr_listing_add(&ldtk->ground.layers, layer->name);
    if (!gr_text_among(layer->type, "IntGrid|Entities|Tiles|AutoLayer"))
        gr_import_fail(
            import, item->source, "bad-map",
            "layer '%.80s' has the type '%.40s', not IntGrid, Entities, Tiles or AutoLayer",
            layer->name, layer->type);
    if (gr_text_same(layer->type, "IntGrid")) read_values(p);
    p->other = gr_brush_of((gr_look){.source = item->source}, layer->walls);
    p->paints = layer->walls || p->brush_count > 0;
    return p;
}

/* ---- Painting ---- */

/* The first cell of the level whose centre is not before a pixel. */
static int64_t cell_from(const gr_ldtk *ldtk, double pixel) {
    return (int64_t)ceil(pixel / ldtk->cell - 0.5);
}

static void paint_square(painter *p, gr_point corner, gr_brush *brush) {
    gr_ldtk *ldtk = p->ldtk;
    double x = corner.x + p->layer.offset.x, y = corner.y + p->layer.offset.y;
    int64_t left = cell_from(ldtk, x), right = cell_from(ldtk, x + p->layer.grid);
    int64_t top = cell_from(ldtk, y), bottom = cell_from(ldtk, y + p->layer.grid);
    /* A coarse grid overhangs a level whose size it does not divide. */
    if (right > ldtk->ground.width && left < ldtk->ground.width) right = ldtk->ground.width;
    if (bottom > ldtk->ground.height && top < ldtk->ground.height) bottom = ldtk->ground.height;
    int64_t extra = (right - left) * (bottom - top) - 1;
    if (extra > 0 && !gr_import_spend(ldtk->import, extra, p->layer.item->source)) return;
    for (int64_t row = top; row < bottom; row++)
        for (int64_t column = left; column < right; column++)
            gr_ground_paint(&ldtk->ground, column, row, brush);
}

static void paint_value(void *user, int64_t x, int64_t y, uint32_t value) {
    painter *p = user;
    gr_brush *brush = &p->other;
    for (int32_t low = 0, high = p->brush_count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (p->brushes[middle].value == value) brush = &p->brushes[middle].brush;
        if (p->brushes[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    if (!gr_brush_is_blank(brush))
        paint_square(p, (gr_point){(double)x * p->layer.grid, (double)y * p->layer.grid}, brush);
}

static void paint_int_grid(painter *p) {
    gr_import *import = p->ldtk->import;
    const gr_item *item = p->layer.item, *data = gr_item_get(item, "intGridCsv");
    if (!data && gr_item_get(item, "intGrid"))
        gr_import_fail(import, item->source, "unsupported-map",
                       "this layer is from an LDtk older than 0.8: save it with a newer one");
    if (!gr_item_need(import, item, "intGridCsv") || !data) return;
    gr_cells cells = {import, p->layer.name, data->source, .visit = paint_value, .user = p};
    cells.width = gr_item_whole(import, item, "__cWid", 0, LARGEST_SIDE);
    cells.height = gr_item_whole(import, item, "__cHei", 0, LARGEST_SIDE);
    if (gr_import_spend(import, cells.width * cells.height, item->source))
        gr_cells_read_csv(&cells, data);
}

static void paint_tiles(painter *p, const char *list) {
    gr_items tiles = gr_items_in(p->ldtk->import, p->layer.item, list, NULL);
    double px[2];
    for (const gr_item *tile; (tile = gr_items_next(&tiles)) != NULL;)
        if (gr_item_pair(p->ldtk->import, tile, "px", px))
            paint_square(p, (gr_point){px[0], px[1]}, &p->other);
}

static void paint_layer(painter *p) {
    const char *type = p->layer.type;
    if (gr_text_same(type, "IntGrid")) paint_int_grid(p);
    if (gr_text_same(type, "Tiles") && p->paints) paint_tiles(p, "gridTiles");
    if (gr_text_same(type, "AutoLayer") && p->paints) paint_tiles(p, "autoLayerTiles");
    if (gr_text_same(type, "Entities")) gr_ldtk_read_entities(p->ldtk, &p->layer);
}

/* ---- The level ---- */

static double choose_cell(gr_import *import, const gr_item *project, const painter *layers) {
    double painted = 0, int_grid = 0;
    for (const painter *p = layers; p; p = p->next) {
        if (p->paints && (painted == 0 || p->layer.grid < painted)) painted = p->layer.grid;
        if (gr_text_same(p->layer.type, "IntGrid")) int_grid = p->layer.grid;
    }
    if (painted != 0 || int_grid != 0) return painted != 0 ? painted : int_grid;
    if (layers && !gr_item_get(project, "defaultGridSize")) return layers->layer.grid;
    return (double)gr_item_whole(import, project, "defaultGridSize", 1, LARGEST_SIDE);
}

static int64_t side_of(gr_ldtk *ldtk, const gr_item *level, const char *name) {
    return (int64_t)ceil((double)gr_item_whole(ldtk->import, level, name, 1, LARGEST_SIDE) /
                         ldtk->cell);
}

void gr_ldtk_read(gr_import *import, const gr_item *root) {
    gr_ldtk ldtk = {.import = import};
    const gr_item *level = gr_ldtk_choose_level(import, root);
    if (!level || !gr_ground_start(&ldtk.ground, import)) return;
    index_definitions(&ldtk, gr_item_get(root, "defs"));

    painter *layers = NULL; /* the file lists them from the top; this list starts at the bottom */
    gr_items items = gr_items_in(import, level, "layerInstances", NULL);
    for (const gr_item *item; (item = gr_items_next(&items)) != NULL;) {
        painter *p = read_layer(&ldtk, item);
        if (!p) return;
        p->next = layers;
        layers = p;
    }
    ldtk.cell = choose_cell(import, root, layers);
    int64_t width = side_of(&ldtk, level, "pxWid"), height = side_of(&ldtk, level, "pxHei");
    if (!gr_ground_size(&ldtk.ground, width, height, level->source)) return;
    gr_objects_start(&ldtk.objects, &ldtk.ground);
    for (painter *p = layers; p && gr_import_ok(import); p = p->next) paint_layer(p);
    gr_objects_finish(&ldtk.objects);
    gr_ground_finish(&ldtk.ground, level->source);
}
