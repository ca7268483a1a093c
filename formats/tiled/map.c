/* A Tiled map and its layers. The layers are walked twice: once to measure them, so that an
 * oversize map is refused before anything is decoded, and once to paint. */
#include "cells.h"
#include "readers.h"
#include "tiled.h"

#include <math.h>

enum { LARGEST_SIDE = 1 << 30, BRUSHES = 1024 };

/* A rectangle of cells: a whole layer, or one chunk of an infinite map's. */
typedef struct piece {
    const gr_item *item, *data;
    int64_t x, y, width, height;
} piece;

typedef struct reader {
    gr_tiled tiled;
    bool measuring, chunked;
    int64_t width, height;            /* as the map declares */
    int64_t left, top, right, bottom; /* of its chunks */
    const gr_tiled_layer *layer;
    piece piece;
    /* Brushes for the tiles met lately, by their number and whether they lay in a wall layer. */
    uint32_t *brush_keys;
    gr_brush *brushes;
} reader;

gr_point gr_tiled_to_cells(const gr_tiled *tiled, gr_point pixels) {
    gr_point p = {pixels.x / tiled->tile_size.x, pixels.y / tiled->tile_size.y};
    return tiled->isometric ? (gr_point){p.y + p.x, p.y - p.x} : p;
}

gr_point gr_tiled_to_screen(const gr_tiled *tiled, gr_point cells) {
    if (tiled->isometric) cells = (gr_point){(cells.x - cells.y) / 2, (cells.x + cells.y) / 2};
    return (gr_point){cells.x * tiled->tile_size.x, cells.y * tiled->tile_size.y};
}

/* ---- Tile layers ---- */

static void paint_tile(void *user, int64_t x, int64_t y, uint32_t gid) {
    reader *r = user;
    gid &= GR_TILED_ID_BITS;
    if (gid == 0) return;
    uint32_t key = gid * 2 + r->layer->walls;
    gr_brush *brush = &r->brushes[key % BRUSHES];
    if (r->brush_keys[key % BRUSHES] != key) {
        const gr_tile *tile = gr_tilesets_find(&r->tiled.tilesets, gid, NULL);
        gr_look plain = {.source = r->layer->item->source};
        *brush = gr_brush_of(tile ? tile->look : plain, r->layer->walls);
        r->brush_keys[key % BRUSHES] = key;
    }
    if (!gr_brush_is_blank(brush))
        gr_ground_paint(&r->tiled.ground, r->piece.x + x, r->piece.y + y, brush);
}

static void paint_piece(reader *r, const gr_item *format) {
    gr_import *import = r->tiled.import;
    const piece *p = &r->piece;
    gr_cells cells = {import, r->layer->path, p->item->source, p->width, p->height, paint_tile, r};
    const char *encoding = gr_item_text(import, format, "encoding");
    const char *compression = gr_item_text(import, format, "compression");
    if (gr_text_same(encoding, "base64"))
        gr_cells_read_base64(&cells, p->data, compression);
    else if (gr_text_among(encoding, "|csv"))
        gr_cells_read_csv(&cells, p->data);
    else
        gr_import_fail(import, format->source, "bad-map",
                       "layer '%.80s' has the encoding '%.40s', not csv or base64", r->layer->path,
                       encoding);
}

static void measure_chunk(reader *r) {
    const piece *p = &r->piece;
    if (!r->chunked || p->x < r->left) r->left = p->x;
    if (!r->chunked || p->y < r->top) r->top = p->y;
    if (!r->chunked || p->x + p->width > r->right) r->right = p->x + p->width;
    if (!r->chunked || p->y + p->height > r->bottom) r->bottom = p->y + p->height;
    r->chunked = true;
}

/* The nearest whole number of cells; half a cell is a nudge for the eye, and moves nothing. */
static int64_t whole_cells(double cells) {
    return (int64_t)(cells < 0 ? floor(cells + 0.5) : ceil(cells - 0.5));
}

static int64_t side_of(const reader *r, const gr_item *item, const char *name, int64_t fallback) {
    if (!gr_item_get(item, name) && fallback) return fallback;
    return gr_item_whole(r->tiled.import, item, name, 0, LARGEST_SIDE);
}

static void read_piece(reader *r, const gr_item *item, const gr_item *format, bool is_chunk) {
    gr_import *import = r->tiled.import;
    piece *p = &r->piece;
    const gr_item *holder = is_chunk ? item : format;
    *p = (piece){item, gr_item_get(holder, "data")};
    if (!p->data) p->data = gr_item_get(holder, GR_ITEM_BODY);
    p->x = is_chunk ? gr_item_whole(import, item, "x", -LARGEST_SIDE, LARGEST_SIDE) : 0;
    p->y = is_chunk ? gr_item_whole(import, item, "y", -LARGEST_SIDE, LARGEST_SIDE) : 0;
    p->x += whole_cells(r->layer->offset.x) - (r->measuring ? 0 : r->left);
    p->y += whole_cells(r->layer->offset.y) - (r->measuring ? 0 : r->top);
    p->width = side_of(r, item, "width", is_chunk ? 0 : r->width);
    p->height = side_of(r, item, "height", is_chunk ? 0 : r->height);
    if (!r->measuring) {
        paint_piece(r, format);
        return;
    }
    gr_import_spend(import, p->width * p->height, item->source);
    if (is_chunk) measure_chunk(r);
}

static void read_tile_layer(reader *r, const gr_tiled_layer *layer, bool infinite) {
    /* XML has an element for the encoding and the chunks; JSON has them on the layer. */
    const gr_item *format = gr_item_get(layer->item, "data");
    if (!format || format->kind != GR_ITEM_MAP) format = layer->item;
    gr_items chunks = gr_items_in(r->tiled.import, format, "chunks", "chunk");
    r->layer = layer;
    bool any = false;
    for (const gr_item *chunk; (chunk = gr_items_next(&chunks)) != NULL; any = true)
        read_piece(r, chunk, format, true);
    bool blank = !gr_item_get(format, "data") &&
                 !gr_span_trim(gr_item_span(gr_item_get(format, GR_ITEM_BODY))).length;
    if (!any && !(infinite && blank)) read_piece(r, layer->item, format, false);
    r->layer = NULL;
}

/* ---- The tree of layers ---- */

static gr_tiled_layer enter(reader *r, const gr_tiled_layer *group, const gr_item *item) {
    gr_import *import = r->tiled.import;
    gr_tiled_layer layer = *group;
    layer.item = item;
    layer.name =
        gr_import_copy(import, gr_span_trim(gr_span_of(gr_item_text(import, item, "name"))));
    layer.path =
        group->path ? gr_import_format(import, "%.200s/%s", group->path, layer.name) : layer.name;
    gr_point pixels;
    pixels.x = gr_item_number(import, item, "offsetx", 0);
    pixels.y = gr_item_number(import, item, "offsety", 0);
    gr_point offset = gr_tiled_to_cells(&r->tiled, pixels);
    layer.offset = (gr_point){group->offset.x + offset.x, group->offset.y + offset.y};
    layer.walls |= gr_ground_is_wall(&r->tiled.ground, layer.name);
    layer.walls |= gr_ground_is_named(&r->tiled.ground, layer.path);
    layer.regions |= gr_text_same(layer.name, "regions");
    if (r->measuring) gr_listing_add(&r->tiled.ground.layers, layer.path);
    return layer;
}

static void read_layers(reader *r, const gr_tiled_layer *group, bool infinite) {
    gr_import *import = r->tiled.import;
    gr_items items = gr_items_in(import, group->item, "layers", "layer|objectgroup|group");
    for (const gr_item *item; (item = gr_items_next(&items)) != NULL;) {
        const char *type = item->name ? item->name : gr_item_text(import, item, "type");
        if (gr_text_same(type, "imagelayer")) continue;
        gr_tiled_layer layer = enter(r, group, item);
        if (gr_text_same(type, "group")) {
            read_layers(r, &layer, infinite);
        } else if (gr_text_among(type, "layer|tilelayer")) {
            read_tile_layer(r, &layer, infinite);
        } else if (!gr_text_same(type, "objectgroup")) {
            gr_import_fail(import, item->source, "bad-map",
                           "layer '%.80s' has the type '%.40s', not tilelayer, objectgroup, "
                           "imagelayer or group",
                           layer.path, type);
        } else if (!r->measuring) {
            layer.offset.x -= (double)r->left;
            layer.offset.y -= (double)r->top;
            gr_tiled_read_objects(&r->tiled, &layer);
        }
    }
}

/* ---- The map ---- */

static bool check_kind(gr_import *import, const gr_item *root) {
    const char *type = root->name ? root->name : gr_item_text(import, root, "type");
    if (gr_text_among(type, "tileset|template|world"))
        return gr_import_fail(import, root->source, "bad-map", "this is a Tiled %s, not a map",
                              type);
    if (!gr_text_same(type, "map") && (type[0] || !gr_item_get(root, "layers")))
        return gr_import_fail(import, root->source, "bad-map",
                              "this is neither a Tiled map nor an LDtk project");
    const char *orientation = gr_item_text(import, root, "orientation");
    if (!gr_text_among(orientation, "|orthogonal|isometric"))
        return gr_import_fail(import, gr_item_get(root, "orientation")->source, "unsupported-map",
                              "%.40s maps cannot be simulated; orthogonal and isometric ones can",
                              orientation);
    return gr_import_refuse_option(import, "name", "a Tiled map, which holds one level");
}

static bool measure(reader *r, const gr_item *root, bool infinite) {
    gr_import *import = r->tiled.import;
    r->width = gr_item_whole(import, root, "width", !infinite, LARGEST_SIDE);
    r->height = gr_item_whole(import, root, "height", !infinite, LARGEST_SIDE);
    /* Only an infinite map waits for its layers, so that the simplest cause is the one named. */
    if (!infinite && !gr_ground_size(&r->tiled.ground, r->width, r->height, root->source))
        return false;
    r->measuring = true;
    read_layers(r, &(gr_tiled_layer){root}, infinite);
    r->measuring = false;
    if (!infinite) r->left = r->top = 0;
    if (!infinite) return gr_import_ok(import);
    return gr_ground_size(&r->tiled.ground, r->chunked ? r->right - r->left : r->width,
                          r->chunked ? r->bottom - r->top : r->height, root->source);
}

void gr_tiled_read(gr_import *import, const gr_item *root) {
    reader r = {.tiled.import = import};
    gr_tiled *tiled = &r.tiled;
    if (!check_kind(import, root) || !gr_ground_start(&tiled->ground, import)) return;
    bool infinite = gr_text_among(gr_item_text(import, root, "infinite"), "1|true");
    tiled->isometric = gr_text_same(gr_item_text(import, root, "orientation"), "isometric");
    tiled->tile_size.x = (double)gr_item_whole(import, root, "tilewidth", 1, LARGEST_SIDE);
    tiled->tile_size.y = (double)gr_item_whole(import, root, "tileheight", 1, LARGEST_SIDE);
    r.brush_keys = gr_import_alloc(import, BRUSHES * sizeof *r.brush_keys);
    r.brushes = gr_import_alloc(import, BRUSHES * sizeof *r.brushes);
    if (!r.brush_keys || !r.brushes || !measure(&r, root, infinite)) return;
    gr_tilesets_read(tiled, root, &tiled->tilesets);
    gr_objects_start(&tiled->objects, &tiled->ground);
    read_layers(&r, &(gr_tiled_layer){root}, infinite);
    gr_objects_finish(&tiled->objects);
    gr_ground_finish(&tiled->ground, root->source);
}
