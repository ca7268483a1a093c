/* Entities and their fields. */
#include "ldtk.h"

typedef struct entity {
    gr_ldtk *ldtk;
    const gr_ldtk_layer *layer;
    const gr_item *item;
    gr_object object;
} entity;

static gr_point in_cells(const entity *e, double x, double y) {
    return (gr_point){(x + e->layer->offset.x) / e->ldtk->cell,
                      (y + e->layer->offset.y) / e->ldtk->cell};
}

/* A point field names a cell of the entity's layer. */
static gr_point point_of(const entity *e, const gr_item *value) {
    gr_import *import = e->ldtk->import;
    double x = (double)gr_item_whole(import, value, "cx", INT32_MIN, INT32_MAX);
    double y = (double)gr_item_whole(import, value, "cy", INT32_MIN, INT32_MAX);
    return in_cells(e, (x + 0.5) * e->layer->grid, (y + 0.5) * e->layer->grid);
}

/* An entity stands within a cell of its pivot, however large its picture. */
static void set_place(entity *e) {
    gr_import *import = e->ldtk->import;
    double px[2] = {0}, pivot[2] = {0}, grid = e->layer->grid;
    gr_item_pair(import, e->item, "px", px);
    if (gr_item_get(e->item, "__pivot")) gr_item_pair(import, e->item, "__pivot", pivot);
    double width = gr_item_number(import, e->item, "width", grid);
    double height = gr_item_number(import, e->item, "height", grid);
    e->object.at = in_cells(e, px[0] + (0.5 - pivot[0]) * (width < grid ? width : grid),
                            px[1] + (0.5 - pivot[1]) * (height < grid ? height : grid));
    gr_point *corners = gr_import_alloc(import, 4 * sizeof *corners);
    if (!corners) return;
    for (int i = 0; i < 4; i++)
        corners[i] = in_cells(e, px[0] + ((i == 1 || i == 2) - pivot[0]) * width,
                              px[1] + ((i >= 2) - pivot[1]) * height);
    e->object.shape = GR_SHAPE_BOX;
    e->object.points = corners;
    e->object.point_count = 4;
}

/* ---- Fields ---- */

static gr_item *coordinate(gr_import *import, const char *name, double value, grue_source source) {
    char text[GRUE_NUMBER_TEXT];
    gr_item *item = gr_item_create(import, GR_ITEM_TEXT, name, source);
    if (item)
        gr_item_set_text(item,
                         gr_import_copy(import, gr_span_of(grue_format_number(text, value, 6))));
    return item;
}

static gr_item *read_value(const entity *e, const char *name, const gr_item *value) {
    gr_import *import = e->ldtk->import;
    gr_item *read = gr_item_create(import, GR_ITEM_NULL, name, value->source);
    if (!read) return NULL;
    if (value->kind == GR_ITEM_TEXT) {
        read->kind = GR_ITEM_TEXT;
        gr_item_set_text(read, value->text);
    } else if (value->kind == GR_ITEM_LIST) {
        read->kind = GR_ITEM_LIST;
        gr_item **tail = &read->first;
        for (const gr_item *child = value->first; child; child = child->next) {
            *tail = read_value(e, NULL, child);
            if (*tail) tail = &(*tail)->next;
        }
    } else if (gr_item_get(value, "entityIid")) {
        read->kind = GR_ITEM_REFERENCE;
        gr_item_set_text(read, gr_item_text(import, value, "entityIid"));
    } else if (gr_item_get(value, "cx")) {
        gr_point point = point_of(e, value);
        read->kind = GR_ITEM_POINT;
        read->first = coordinate(import, "cx", point.x, value->source);
        if (read->first) read->first->next = coordinate(import, "cy", point.y, value->source);
    }
    return read;
}

/* The array of points to walk: one named for that, or else the first. */
static const gr_item *route_field(const entity *e) {
    gr_import *import = e->ldtk->import;
    const gr_item *chosen = NULL;
    gr_items fields = gr_items_in(import, e->item, "fieldInstances", NULL);
    for (const gr_item *field; (field = gr_items_next(&fields)) != NULL;) {
        if (!gr_text_same(gr_item_text(import, field, "__type"), "Array<Point>")) continue;
        if (gr_text_among(gr_item_text(import, field, "__identifier"), "patrol|route|path"))
            return field;
        if (!chosen) chosen = field;
    }
    return chosen;
}

/* The editor draws a path from the entity itself, and closes it if the field is shown as a loop. */
static void set_route(entity *e, const gr_item *field) {
    gr_import *import = e->ldtk->import;
    gr_object *object = &e->object;
    const gr_item *first = gr_items_in(import, field, "__value", NULL).next;
    size_t count = 1;
    for (const gr_item *value = first; value; value = value->next) count++;
    object->route = gr_import_alloc(import, count * sizeof *object->route);
    if (!object->route) return;
    object->route[object->route_count++] = object->at;
    for (const gr_item *value = first; value; value = value->next) {
        if (value->kind == GR_ITEM_NULL) continue;
        gr_point point = point_of(e, value), last = object->route[object->route_count - 1];
        if (point.x != last.x || point.y != last.y) object->route[object->route_count++] = point;
    }
    const gr_item *def =
        gr_dictionary_get(&e->ldtk->field_defs, gr_item_text(import, field, "defUid"));
    if (!gr_import_spend(import, gr_item_weight(def), field->source)) return;
    object->route_loops =
        gr_text_same(gr_item_text(import, def, "editorDisplayMode"), "PointPathLoop");
}

static void read_fields(entity *e) {
    gr_import *import = e->ldtk->import;
    const gr_item *route = route_field(e);
    if (route) set_route(e, route);
    gr_item *first = NULL, **tail = &first;
    gr_items fields = gr_items_in(import, e->item, "fieldInstances", NULL);
    for (const gr_item *field; (field = gr_items_next(&fields)) != NULL;) {
        const char *name = gr_item_text(import, field, "__identifier");
        const gr_item *value = gr_item_get(field, "__value");
        if (field == route || !value) continue;
        if (gr_text_same(name, "name") && value->kind == GR_ITEM_TEXT) {
            e->object.name = gr_import_copy(import, gr_span_trim(gr_item_span(value)));
            continue;
        }
        *tail = read_value(e, name, value);
        if (*tail) tail = &(*tail)->next;
    }
    e->object.properties[0] = first;
}

void gr_ldtk_read_entities(gr_ldtk *ldtk, const gr_ldtk_layer *layer) {
    gr_import *import = ldtk->import;
    gr_items items = gr_items_in(import, layer->item, "entityInstances", NULL);
    for (const gr_item *item; (item = gr_items_next(&items)) != NULL;) {
        entity e = {ldtk, layer, item, {.name = "", .source = item->source}};
        e.object.id = gr_item_text(import, item, "iid");
        e.object.class_name = gr_item_text(import, item, "__identifier");
        e.object.in_walls = layer->walls;
        e.object.in_regions = gr_text_same(layer->name, "regions");
        set_place(&e);
        read_fields(&e);
        gr_objects_add(&ldtk->objects, &e.object);
    }
}
