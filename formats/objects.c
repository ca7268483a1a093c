/* What each object means. */
#include "objects.h"

static void index_keys(gr_import *import, gr_dictionary *table, const grue_node *map) {
    table->any_case = true;
    for (int32_t i = 0; i < grue_node_count(map); i++) {
        const char *key = grue_node_text(grue_node_key(map, i));
        if (key && !gr_dictionary_find(table, key))
            gr_dictionary_set(import, table, key, (void *)grue_node_item(map, i));
    }
}

static const grue_node *creatures_of(const gr_import *import) {
    return grue_node_get(grue_map_context(import->map), "creatures");
}

void gr_objects_start(gr_objects *objects, gr_ground *ground) {
    gr_import *import = ground->import;
    *objects = (gr_objects){.import = import, .ground = ground};
    index_keys(import, &objects->creatures, creatures_of(import));
    index_keys(import, &objects->mapped, grue_node_get(import->options, "objects"));
}

const gr_item *gr_object_property(const gr_object *object, const char *name) {
    for (int i = 0; i < GR_PROPERTY_LISTS; i++)
        for (const gr_item *item = object->properties[i]; item; item = item->next)
            if (gr_text_same(item->name, name) && item->length) return item;
    return NULL;
}

/* ---- Roles ---- */

/* The content's spelling of a creature's name, or null. */
static const char *creature_called(const gr_objects *objects, const char *name) {
    const gr_dictionary_entry *entry = gr_dictionary_find(&objects->creatures, name);
    if (!entry) return NULL;
    return grue_node_get(creatures_of(objects->import), name) ? name : entry->key;
}

static gr_role role_of_class(const gr_object *object) {
    if (gr_text_among(object->class_name, "lamp|light")) return GR_ROLE_LAMP;
    if (gr_text_same(object->class_name, "region") && object->point_count > 2)
        return GR_ROLE_REGION;
    if (gr_text_same(object->class_name, "mark") && gr_object_property(object, "kind"))
        return GR_ROLE_MARK;
    if (gr_text_among(object->class_name, "route|patrol|path") && object->route_count > 1)
        return GR_ROLE_ROUTE;
    return GR_ROLE_NONE;
}

static gr_role role_of(gr_objects *objects, gr_object *object) {
    gr_dictionary_entry *mapped = gr_dictionary_find(&objects->mapped, object->class_name);
    if (mapped) mapped->count++;
    object->creature =
        creature_called(objects, mapped ? grue_node_text(mapped->value) : object->class_name);
    if (mapped && !object->creature) /* a misspelling, reported when `level` is decoded */
        return GR_ROLE_ACTOR;
    if (!object->creature && role_of_class(object) != GR_ROLE_NONE) return role_of_class(object);
    /* A map that is checked alone has no creatures to name. */
    const gr_item *named = objects->creatures.count ? gr_object_property(object, "creature") : NULL;
    if (named) {
        const char *known = creature_called(objects, named->text);
        object->creature = known ? known : named->text;
    }
    return object->creature ? GR_ROLE_ACTOR : GR_ROLE_NONE;
}

static gr_role role_of_shape(const gr_object *object) {
    if (object->in_regions && object->name[0] && object->shape == GR_SHAPE_BOX)
        return GR_ROLE_REGION;
    bool drawn = object->shape == GR_SHAPE_POLYGON || object->shape == GR_SHAPE_POLYLINE;
    return drawn && object->route_count > 1 ? GR_ROLE_ROUTE : GR_ROLE_NONE;
}

static bool paint_if_obstacle(gr_objects *objects, const gr_object *object) {
    if (object->shape == GR_SHAPE_POINT) return false;
    gr_look look = {.source = object->source};
    for (int i = 0; i < GR_PROPERTY_LISTS; i++)
        gr_look_read(objects->ground, &look, object->properties[i]);
    gr_look_name(objects->ground, &look, object->class_name);
    if (!object->in_walls && !gr_look_is_obstacle(&look)) return false;
    gr_brush brush = gr_brush_of(look, object->in_walls);
    gr_object_paint(objects->ground, object, &brush);
    return true;
}

/* ---- The list ---- */

/* A template or a tile shares its class, properties and points among any number of objects. */
static int64_t cost_of(const gr_object *object) {
    enum { CELLS_FOR_A_POINT = 512 };
    int64_t cost = (int64_t)object->route_count * CELLS_FOR_A_POINT;
    cost += gr_item_weight(&(gr_item){.name = object->class_name});
    for (int i = 0; i < GR_PROPERTY_LISTS; i++)
        for (const gr_item *item = object->properties[i]; item; item = item->next)
            cost += gr_item_weight(item);
    return cost;
}

static void skip(gr_objects *objects, const gr_object *object) {
    if (!objects->skipped.count) objects->first_skipped = object->source;
    const char *name = object->class_name[0] ? object->class_name : "without a class";
    gr_dictionary_entry *entry = gr_dictionary_add(objects->import, &objects->skipped, name);
    if (entry) entry->count++;
}

void gr_objects_add(gr_objects *objects, const gr_object *object) {
    if (!gr_import_spend(objects->import, cost_of(object), object->source)) return;
    gr_object read = *object;
    read.role = role_of(objects, &read);
    if (read.role == GR_ROLE_ACTOR && !read.creature) return;
    if (read.role == GR_ROLE_NONE && paint_if_obstacle(objects, &read)) return;
    if (read.role == GR_ROLE_NONE) read.role = role_of_shape(&read);
    if (!gr_role_section(objects->import, read.role)) {
        skip(objects, &read);
        return;
    }
    gr_object *kept = gr_import_alloc(objects->import, sizeof *kept);
    if (!kept) return;
    *kept = read;
    *(objects->last ? &objects->last->next : &objects->first) = kept;
    objects->last = kept;
}

void gr_objects_finish(gr_objects *objects) {
    gr_import *import = objects->import;
    gr_objects_write(objects);
    for (const gr_dictionary_entry *entry = objects->mapped.first; entry; entry = entry->next)
        if (!entry->count)
            gr_import_warn(import, grue_node_source(entry->value), "unknown-class",
                           "the map has no object of the class '%.80s'", entry->key);
    gr_listing classes = {0};
    for (const gr_dictionary_entry *entry = objects->skipped.first; entry; entry = entry->next)
        gr_listing_add(&classes, gr_import_format(import, "%d %.80s", entry->count, entry->key));
    if (classes.length)
        gr_import_warn(import, objects->first_skipped, "skipped-objects",
                       "skipped objects that mean nothing to Grue: %s (level.objects can give a "
                       "class a creature)",
                       classes.text);
}
