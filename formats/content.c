/* Objects to sections of content. */
#include "objects.h"

#include <string.h>

static const struct {
    const char *section, *noun;
} roles[GR_ROLE_NONE] = {
    {"actors", "actor"},   {"routes", "route"}, {"lamps", "lamp"},
    {"regions", "region"}, {"marks", "mark"},
};

typedef struct writer {
    gr_import *import;
    grue_loader *loader;
    double cell; /* in metres */
    grue_node *sections[GR_ROLE_NONE];
    gr_dictionary names[GR_ROLE_NONE]; /* an entry has a value once its name is taken */
    gr_dictionary by_id, unused;
    grue_source first_unused;
} writer;

/* The field of a section whose name matches in any letter case, or null. */
static const grue_field *field_of(const gr_import *import, const char *section, const char *name) {
    const grue_schema *schema = grue_loader_schema(import->loader);
    const grue_type *type = NULL;
    for (int32_t i = 0; (type = grue_schema_type(schema, section, i)) != NULL; i++)
        for (int32_t j = 0; j < type->field_count; j++)
            if (gr_text_same(type->fields[j].name, name)) return &type->fields[j];
    return NULL;
}

const char *gr_role_section(const gr_import *import, gr_role role) {
    if (role == GR_ROLE_NONE) return NULL;
    const char *section = roles[role].section;
    return grue_schema_type(grue_loader_schema(import->loader), section, 0) ? section : NULL;
}

/* ---- Names ---- */

static const char *take_name(writer *w, gr_role role, const char *name) {
    gr_dictionary_entry *entry = gr_dictionary_add(w->import, &w->names[role], name);
    if (!entry || entry->value) return NULL;
    entry->value = entry;
    return name;
}

/* The first free name of `stem#1`, `stem#2`... An object called just `stem` counts as the first. */
static const char *take_numbered(writer *w, gr_role role, const char *stem) {
    gr_dictionary_entry *counter = gr_dictionary_add(w->import, &w->names[role], stem);
    if (counter && counter->value && !counter->count) counter->count = 1;
    const char *name = NULL;
    while (counter && !name && gr_import_ok(w->import))
        name = take_name(w, role, gr_import_format(w->import, "%s#%d", stem, ++counter->count));
    return name ? name : "";
}

static void name_objects(writer *w, gr_object *first) {
    for (gr_object *object = first; object; object = object->next)
        if (object->name[0]) object->content_name = take_name(w, object->role, object->name);
    for (gr_object *object = first; object; object = object->next) {
        const char *stem = object->creature ? object->creature : roles[object->role].noun;
        if (!object->content_name)
            object->content_name =
                take_numbered(w, object->role, object->name[0] ? object->name : stem);
        if (object->id[0]) gr_dictionary_set(w->import, &w->by_id, object->id, object);
    }
}

/* ---- Values ---- */

static grue_node *number_node(const writer *w, grue_source source, double number) {
    char text[GRUE_NUMBER_TEXT];
    return grue_loader_scalar(w->loader, source, grue_format_number(text, number, 4));
}

static grue_node *point_node(const writer *w, grue_source source, gr_point point) {
    grue_node *pair = grue_loader_list(w->loader, source);
    grue_loader_put(w->loader, pair, NULL, number_node(w, source, point.x * w->cell));
    grue_loader_put(w->loader, pair, NULL, number_node(w, source, point.y * w->cell));
    return pair;
}

static void put_text(const writer *w, grue_node *entry, const char *key, const char *text) {
    if (!grue_node_get(entry, key))
        grue_loader_put(w->loader, entry, key,
                        grue_loader_scalar(w->loader, grue_node_source(entry), text));
}

static grue_node *reference_node(writer *w, const gr_item *item) {
    const gr_object *target = gr_dictionary_get(&w->by_id, item->text);
    if (target) return grue_loader_scalar(w->loader, item->source, target->content_name);
    gr_import_fail(w->import, item->source, "bad-map",
                   "this refers to the object %.40s, which is not an actor, route, lamp, region or "
                   "mark of this level",
                   item->text);
    return NULL;
}

/* Editors write null, nothing or an empty list for a property that was never filled in. */
static bool is_unset(const gr_item *item) { return !item->first && !item->length; }

static grue_node *value_node(writer *w, const gr_item *item) {
    enum { CELLS_FOR_EACH = 256 };
    if (!gr_import_spend(w->import, CELLS_FOR_EACH + (int64_t)item->length * 4, item->source))
        return NULL;
    if (item->kind == GR_ITEM_REFERENCE) return reference_node(w, item);
    if (item->kind == GR_ITEM_POINT) {
        double x = gr_item_number(w->import, item, "cx", 0);
        double y = gr_item_number(w->import, item, "cy", 0);
        return point_node(w, item->source, (gr_point){x, y});
    }
    if (item->kind == GR_ITEM_UNREAD)
        item = gr_json_parse(w->import, gr_item_span(item), item->source);
    if (!item) return NULL;
    if (item->text) return grue_loader_scalar(w->loader, item->source, item->text);
    bool map = item->kind == GR_ITEM_MAP;
    grue_node *node = (map ? grue_loader_map : grue_loader_list)(w->loader, item->source);
    for (const gr_item *child = item->first; child; child = child->next)
        if (!is_unset(child))
            grue_loader_put(w->loader, node, map ? child->name : NULL, value_node(w, child));
    return node;
}

/* Editors capitalise the values of their enums. */
static grue_node *choice_node(writer *w, const grue_field *field, const gr_item *item) {
    for (const char *word = field->of; *word;) {
        size_t length = strcspn(word, "|");
        const char *choice = gr_import_copy(w->import, (gr_span){word, length});
        if (gr_text_same(choice, item->text))
            return grue_loader_scalar(w->loader, item->source, choice);
        word += length + (word[length] != '\0');
    }
    return value_node(w, item);
}

static void put_property(writer *w, const char *section, grue_node *entry, const gr_item *item) {
    if (is_unset(item)) return;
    const grue_field *field = field_of(w->import, section, item->name);
    if (!field) {
        if (!w->unused.count) w->first_unused = item->source;
        gr_dictionary_add(w->import, &w->unused, item->name);
    } else if (!grue_node_get(entry, field->name)) {
        bool choice = field->kind == GRUE_FIELD_CHOICE && item->kind == GR_ITEM_TEXT;
        grue_loader_put(w->loader, entry, field->name,
                        choice ? choice_node(w, field, item) : value_node(w, item));
    }
}

/* ---- Entries ---- */

static grue_node *add_entry(writer *w, gr_role role, const char *name, grue_source source) {
    if (!w->sections[role]) {
        w->sections[role] = grue_loader_map(w->loader, source);
        grue_loader_put(w->loader, grue_map_content(w->import->map), roles[role].section,
                        w->sections[role]);
    }
    grue_node *entry = grue_loader_map(w->loader, source);
    grue_loader_put(w->loader, w->sections[role], name, entry);
    return entry;
}

static void put_route(const writer *w, grue_node *entry, const gr_object *object) {
    grue_node *points = grue_loader_list(w->loader, object->source);
    for (int32_t i = 0; i < object->route_count; i++)
        grue_loader_put(w->loader, points, NULL, point_node(w, object->source, object->route[i]));
    grue_loader_put(w->loader, entry, "points", points);
}

static void put_mode(const writer *w, grue_node *entry, const gr_object *object) {
    put_text(w, entry, "mode", object->route_loops ? "loop" : "back_and_forth");
}

static void put_area(const writer *w, grue_node *entry, const gr_object *object) {
    gr_point from = object->points[0], to = from;
    for (int32_t i = 1; i < object->point_count; i++) {
        gr_point p = object->points[i];
        from = (gr_point){p.x < from.x ? p.x : from.x, p.y < from.y ? p.y : from.y};
        to = (gr_point){p.x > to.x ? p.x : to.x, p.y > to.y ? p.y : to.y};
    }
    grue_node *area = grue_loader_map(w->loader, object->source);
    grue_loader_put(w->loader, area, "from", point_node(w, object->source, from));
    grue_loader_put(w->loader, area, "to", point_node(w, object->source, to));
    grue_loader_put(w->loader, entry, "area", area);
}

/* An actor that was drawn with a path gets a route of its own. */
static void give_route(writer *w, grue_node *actor, const gr_object *object) {
    if (object->route_count < 2 || grue_node_get(actor, "route") ||
        !gr_role_section(w->import, GR_ROLE_ROUTE))
        return;
    const char *stem = gr_import_format(w->import, "%s_route", object->content_name);
    const char *name = take_name(w, GR_ROLE_ROUTE, stem);
    if (!name) name = take_numbered(w, GR_ROLE_ROUTE, stem);
    grue_node *route = add_entry(w, GR_ROLE_ROUTE, name, object->source);
    put_route(w, route, object);
    put_mode(w, route, object);
    put_text(w, actor, "route", name);
}

/* Where an object stands comes first, then its properties, then what they may override. */
static void write_object(writer *w, const gr_object *object) {
    gr_role role = object->role;
    grue_node *entry = add_entry(w, role, object->content_name, object->source);
    if (role == GR_ROLE_ACTOR) put_text(w, entry, "creature", object->creature);
    if (role == GR_ROLE_ROUTE)
        put_route(w, entry, object);
    else if (role == GR_ROLE_REGION)
        put_area(w, entry, object);
    else
        grue_loader_put(w->loader, entry, "at", point_node(w, object->source, object->at));
    for (int i = 0; i < GR_PROPERTY_LISTS; i++)
        for (const gr_item *item = object->properties[i]; item; item = item->next)
            put_property(w, roles[role].section, entry, item);
    char number[GRUE_NUMBER_TEXT];
    if (object->facing != 0 && field_of(w->import, roles[role].section, "facing"))
        put_text(w, entry, "facing", grue_format_number(number, object->facing, 4));
    if (role == GR_ROLE_LAMP && object->shape == GR_SHAPE_ELLIPSE) {
        double radius = gr_outline_distance(object->points[0], object->points[1]) / 2 * w->cell;
        put_text(w, entry, "radius", grue_format_number(number, radius, 4));
    }
    if (role == GR_ROLE_ROUTE) put_mode(w, entry, object);
    if (role == GR_ROLE_ACTOR) give_route(w, entry, object);
}

/* A value that is no distance is reported when `level` is decoded. */
static double cell_size(const gr_import *import) {
    gr_span text = gr_span_of(grue_node_text(grue_node_get(import->options, "cell")));
    double size = 1;
    return gr_span_distance(text, &size) && size > 0 && size <= 1000 ? size : 1;
}

void gr_objects_write(gr_objects *objects) {
    gr_import *import = objects->import;
    writer w = {.import = import, .loader = import->loader, .cell = cell_size(import)};
    name_objects(&w, objects->first);
    for (const gr_object *object = objects->first; object && gr_import_ok(import);
         object = object->next)
        write_object(&w, object);
    gr_listing names = {0};
    for (const gr_dictionary_entry *entry = w.unused.first; entry; entry = entry->next)
        gr_listing_add(&names, entry->key);
    if (names.length)
        gr_import_warn(import, w.first_unused, "unused-property",
                       "skipped properties of objects that mean nothing to Grue: %s", names.text);
}
