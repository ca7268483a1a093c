/* Object layers and object templates. */
#include "tiled.h"

#include <string.h>

typedef struct object_template {
    const gr_item *object, *properties;
    gr_tilesets tilesets;
} object_template;

/* An object as written, over its template. */
typedef struct written {
    gr_tiled *tiled;
    const gr_item *item;
    const object_template *base;
    gr_point origin; /* in cells */
    double rotation; /* clockwise on the screen, about the origin */
} written;

static const object_template *load_template(gr_tiled *tiled, const gr_item *reference) {
    gr_import *import = tiled->import;
    object_template *loaded = reference->kind == GR_ITEM_TEXT
                                  ? gr_dictionary_get(&tiled->template_files, reference->text)
                                  : NULL;
    if (loaded) return loaded;
    const gr_item *root = gr_document_follow(import, reference);
    loaded = gr_import_alloc(import, sizeof *loaded);
    if (!root || !loaded) return NULL;
    loaded->object = gr_item_get(root, "object");
    if (!loaded->object || loaded->object->kind != GR_ITEM_MAP)
        gr_import_fail(import, root->source, "bad-map", "this file is not a Tiled object template");
    loaded->properties = gr_tiled_properties(import, loaded->object);
    gr_tilesets_read(tiled, root, &loaded->tilesets);
    gr_dictionary_set(import, &tiled->template_files, reference->text, loaded);
    return loaded;
}

/* The object if it says `name` itself, or else its template. */
static const gr_item *owner_of(const written *w, const char *name) {
    return gr_item_get(w->item, name) || !w->base ? w->item : w->base->object;
}

static double number_of(const written *w, const char *name) {
    return gr_item_number(w->tiled->import, owner_of(w, name), name, 0);
}

/* An empty element in XML, true in JSON. */
static bool has_flag(const written *w, const char *name) {
    const gr_item *flag = gr_item_get(owner_of(w, name), name);
    return flag && !gr_text_same(flag->text, "false");
}

/* ---- Places ---- */

/* An isometric map measures both of its axes in tile heights. */
static gr_point in_cells(const gr_tiled *tiled, gr_point pixels) {
    double across = tiled->isometric ? tiled->tile_size.y : tiled->tile_size.x;
    return (gr_point){pixels.x / across, pixels.y / tiled->tile_size.y};
}

/* Where a point, given in cells from the object's origin, lies once the object is turned. */
static gr_point placed(const written *w, gr_point local) {
    if (w->rotation != 0) {
        gr_point p = gr_tiled_to_screen(w->tiled, local);
        double sine = grue_sin(w->rotation), cosine = grue_cos(w->rotation);
        local = gr_tiled_to_cells(w->tiled,
                                  (gr_point){p.x * cosine - p.y * sine, p.x * sine + p.y * cosine});
    }
    return (gr_point){w->origin.x + local.x, w->origin.y + local.y};
}

static void set_box(const written *w, gr_object *object, gr_point corner, gr_point size) {
    object->at = placed(w, (gr_point){corner.x + size.x / 2, corner.y + size.y / 2});
    if (size.x == 0 && size.y == 0) return;
    object->points = gr_import_alloc(w->tiled->import, 4 * sizeof *object->points);
    if (!object->points) return;
    for (int i = 0; i < 4; i++)
        object->points[i] = placed(w, (gr_point){corner.x + (i == 1 || i == 2 ? size.x : 0),
                                                 corner.y + (i >= 2 ? size.y : 0)});
    object->point_count = 4;
    object->shape = has_flag(w, "ellipse") ? GR_SHAPE_ELLIPSE : GR_SHAPE_BOX;
}

static void set_tile(const written *w, gr_object *object, gr_point size) {
    gr_tiled *tiled = w->tiled;
    const gr_item *owner = owner_of(w, "gid");
    uint32_t gid = (uint32_t)gr_item_whole(tiled->import, owner, "gid", 0, UINT32_MAX);
    const gr_tileset plain = {.anchor = {tiled->isometric ? 0.5 : 0, 1},
                              .tile_size = tiled->tile_size};
    const gr_tileset *tileset = &plain;
    const gr_tile *tile =
        gr_tilesets_find(owner == w->item ? &tiled->tilesets : &w->base->tilesets, gid, &tileset);
    if (tile) object->properties[2] = tile->properties;
    if (tile && !object->class_name[0]) object->class_name = tile->class_name;
    if (size.x == 0 && size.y == 0) size = tileset->tile_size;
    gr_point corner = {-tileset->anchor.x * size.x, -tileset->anchor.y * size.y};
    if (!tiled->isometric) {
        set_box(w, object, in_cells(tiled, corner), in_cells(tiled, size));
        return;
    }
    /* The picture stands upright, on the cell whose near corner is at its foot. */
    gr_point foot = gr_tiled_to_cells(tiled, (gr_point){corner.x + size.x / 2, corner.y + size.y});
    set_box(w, object, (gr_point){foot.x - 1, foot.y - 1}, (gr_point){1, 1});
}

/* ---- Polygons and polylines ---- */

/* From XML: "0,0 32,0 32,16". With null `points`, it counts. */
static int32_t read_text_points(gr_import *import, const gr_item *line, gr_point *points) {
    gr_span rest = gr_span_of(gr_item_text(import, line, "points")), word;
    int32_t count = 0;
    for (; gr_span_take_word(&rest, &word); count++) {
        if (!points) continue;
        const char *comma = memchr(word.text, ',', word.length);
        size_t first = comma ? (size_t)(comma - word.text) : 0;
        gr_point *point = &points[count];
        if (comma && gr_span_number((gr_span){word.text, first}, &point->x) &&
            gr_span_number((gr_span){comma + 1, word.length - first - 1}, &point->y) &&
            point->x * point->x + point->y * point->y < 1e24)
            continue;
        gr_import_fail(import, line->source, "bad-map",
                       "a point must be written as x,y in pixels, not '%.*s'", gr_span_shown(word),
                       word.text);
        return 0;
    }
    return count;
}

static int32_t read_points(gr_import *import, const gr_item *line, gr_point *points) {
    if (line->kind != GR_ITEM_LIST) return read_text_points(import, line, points);
    gr_items items = {import, line->first};
    int32_t count = 0;
    for (const gr_item *item; (item = gr_items_next(&items)) != NULL; count++) {
        if (!points || !gr_item_need(import, item, "x") || !gr_item_need(import, item, "y"))
            continue;
        points[count].x = gr_item_number(import, item, "x", 0);
        points[count].y = gr_item_number(import, item, "y", 0);
    }
    return count;
}

static void set_line(const written *w, gr_object *object, const gr_item *line, gr_shape shape) {
    gr_import *import = w->tiled->import;
    int32_t count = read_points(import, line, NULL);
    if (count == 0) return;
    gr_point *points = gr_import_alloc(import, (size_t)count * sizeof *points);
    if (!points || read_points(import, line, points) != count) return;
    for (int32_t i = 0; i < count; i++) points[i] = placed(w, in_cells(w->tiled, points[i]));
    object->shape = shape;
    object->at = points[0];
    object->points = object->route = points;
    object->point_count = object->route_count = count;
    object->route_loops = shape == GR_SHAPE_POLYGON;
}

/* ---- Objects ---- */

static void set_shape(const written *w, gr_object *object) {
    const gr_item *polygon = gr_item_get(owner_of(w, "polygon"), "polygon");
    const gr_item *polyline = gr_item_get(owner_of(w, "polyline"), "polyline");
    gr_point size;
    size.x = number_of(w, "width");
    size.y = number_of(w, "height");
    object->at = w->origin;
    if (polygon && !gr_item_get(w->item, "polyline"))
        set_line(w, object, polygon, GR_SHAPE_POLYGON);
    else if (polyline)
        set_line(w, object, polyline, GR_SHAPE_POLYLINE);
    else if (number_of(w, "gid") != 0)
        set_tile(w, object, size);
    else if (!has_flag(w, "point"))
        set_box(w, object, (gr_point){0, 0}, in_cells(w->tiled, size));
}

static void read_object(gr_tiled *tiled, const gr_tiled_layer *layer, const gr_item *item) {
    gr_import *import = tiled->import;
    const gr_item *reference = gr_item_get(item, "template");
    written w = {tiled, item, reference ? load_template(tiled, reference) : NULL};
    if (w.base && !gr_import_spend(import, gr_item_weight(w.base->object), item->source)) return;
    w.origin.x = gr_item_number(import, item, "x", 0);
    w.origin.y = gr_item_number(import, item, "y", 0);
    w.origin = in_cells(tiled, w.origin);
    w.origin = (gr_point){w.origin.x + layer->offset.x, w.origin.y + layer->offset.y};
    w.rotation = number_of(&w, "rotation");

    gr_object object = {.source = item->source, .in_walls = layer->walls};
    object.in_regions = layer->regions;
    object.id = gr_item_text(import, item, "id");
    object.name = gr_item_text(import, owner_of(&w, "name"), "name");
    object.name = gr_import_copy(import, gr_span_trim(gr_span_of(object.name)));
    object.class_name = gr_tiled_class(import, item);
    if (w.base && !object.class_name[0]) object.class_name = gr_tiled_class(import, w.base->object);
    object.properties[0] = gr_tiled_properties(import, item);
    object.properties[1] = w.base ? w.base->properties : NULL;
    gr_point ahead = placed(&w, (gr_point){1, 0});
    if (w.rotation != 0) object.facing = grue_atan2(ahead.y - w.origin.y, ahead.x - w.origin.x);
    set_shape(&w, &object);
    gr_objects_add(&tiled->objects, &object);
}

void gr_tiled_read_objects(gr_tiled *tiled, const gr_tiled_layer *layer) {
    gr_items items = gr_items_in(tiled->import, layer->item, "objects", "object");
    for (const gr_item *item; (item = gr_items_next(&items)) != NULL;)
        read_object(tiled, layer, item);
}
