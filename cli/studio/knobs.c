/* The controls for one entry of a section, from the loader's own descriptors. */
#include "studio/session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 12, MAX_KNOBS = 2000 };

typedef struct walk {
    const grue_pack *pack;
    json_t *path, *knobs;
    json_t *usual; /* by field: defaults that depend on the entry */
} walk;

static void visit_type(walk *self, const grue_type *type, const grue_node *node);

static const char *unit_of(const grue_field *field) {
    static const char *const types[] = {"", "distance", "time", "angle", "share", "speed"};
    static const char *const units[] = {"", "m", "s", "deg", "%", "m/s", "deg/s"};
    if (field->kind == GRUE_FIELD_TIME) return "s";
    for (size_t i = 1; field->of && i < sizeof types / sizeof *types; i++)
        if (!strcmp(field->of, types[i])) return units[i];
    return units[field->unit];
}

/* Null for a field that gets no control. Expressions and steps get one only where written. */
static const char *kind_of(const grue_field *field, const grue_node *node) {
    bool numeric = field->of && (*unit_of(field) || !strcmp(field->of, "number"));
    switch (field->kind) {
    case GRUE_FIELD_BOOL: return "bool";
    case GRUE_FIELD_INT: return "whole";
    case GRUE_FIELD_NUMBER:
    case GRUE_FIELD_TIME:
    case GRUE_FIELD_ROLL: return "number";
    case GRUE_FIELD_VALUE:
        if (field->of && !strcmp(field->of, "bool")) return "bool";
        if (numeric) return "number";
        return node ? "text" : NULL;
    case GRUE_FIELD_EXPR:
        if (!node) return NULL;
        return numeric ? "number" : "text";
    case GRUE_FIELD_CALLS: return node ? "text" : NULL;
    default: return NULL;
    }
}

static json_t *quantity(double number, const char *unit) {
    char text[GRUE_NUMBER_TEXT];
    return json_sprintf("%s%s", grue_format_number(text, number, 6), unit);
}

static json_t *bound(double number) {
    return fabs(number) < 1e15 ? quantity(number, "") : json_null();
}

static void add_knob(walk *self, const grue_field *field, const grue_node *node) {
    const char *kind = kind_of(field, node);
    if (!kind || (node && !grue_node_text(node)) || json_array_size(self->knobs) >= MAX_KNOBS)
        return;
    const grue_node *setting =
        field->kind == GRUE_FIELD_VALUE
            ? grue_node_get(grue_node_get(grue_pack_root(self->pack), "settings"), field->name)
            : NULL;
    const char *fallback =
        setting ? grue_node_text(grue_node_get(setting, "default")) : field->fallback;
    if (json_object_get(self->usual, field->name)) fallback = studio_text(self->usual, field->name);
    bool bounded = field->min != 0 || field->max != 0;
    json_t *least = bounded ? bound(field->min) : studio_json_node(grue_node_get(setting, "min"));
    json_t *most = bounded ? bound(field->max) : studio_json_node(grue_node_get(setting, "max"));
    json_array_append_new(
        self->knobs,
        json_pack("{so ss ss so so so so so so}", "path", json_copy(self->path), "kind", kind,
                  "unit", unit_of(field), "help", cli_json_text(field->help), "value",
                  cli_json_text(node ? grue_node_text(node) : fallback), "min", least, "max", most,
                  "source", studio_json_source(grue_node_source(node)), "stock",
                  studio_json_source(grue_node_source(setting))));
}

static void push(walk *self, const char *key, int32_t index) {
    json_array_append_new(self->path, key ? cli_json_text(key) : json_sprintf("%d", (int)index));
}

static void pop(walk *self) { json_array_remove(self->path, json_array_size(self->path) - 1); }

static void visit_field(walk *self, const grue_field *field, const grue_node *node);

static void visit_value(walk *self, const grue_field *field, const grue_node *node) {
    bool is_list = grue_node_type_of(node) == GRUE_NODE_LIST;
    if (field->kind == GRUE_FIELD_RECORD) {
        visit_type(self, field->type, node);
    } else if (is_list && (field->kind == GRUE_FIELD_CALLS || field->kind == GRUE_FIELD_POINT)) {
        grue_field item = *field;
        if (field->kind == GRUE_FIELD_POINT)
            item = (grue_field){field->name, GRUE_FIELD_NUMBER, .help = field->help,
                                .unit = GRUE_UNIT_DISTANCE};
        item.flags = GRUE_LIST;
        visit_field(self, &item, node);
    } else {
        add_knob(self, field, node);
    }
}

static void visit_field(walk *self, const grue_field *field, const grue_node *node) {
    bool many = field->flags & (GRUE_LIST | GRUE_MAP);
    grue_node_type wanted = field->flags & GRUE_MAP ? GRUE_NODE_MAP : GRUE_NODE_LIST;
    if (!many || grue_node_type_of(node) != wanted) {
        if (!many || node) visit_value(self, field, node);
        return;
    }
    for (int32_t i = 0; i < grue_node_count(node); i++) {
        push(self, wanted == GRUE_NODE_MAP ? grue_node_text(grue_node_key(node, i)) : NULL, i);
        visit_value(self, field, grue_node_item(node, i));
        pop(self);
    }
}

/* A record in its short form has only the one value, since a second would change its layout. */
static void visit_type(walk *self, const grue_type *type, const grue_node *node) {
    if (json_array_size(self->path) > MAX_DEPTH) return;
    bool is_short =
        grue_node_type_of(node) == GRUE_NODE_SCALAR || grue_node_type_of(node) == GRUE_NODE_LIST;
    for (const grue_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (!field->name || (json_array_size(self->path) == 0 && !strcmp(field->name, "inputs")))
            continue;
        if (is_short) {
            if (type->shorthand && !strcmp(type->shorthand, field->name))
                visit_field(self, field, node);
            continue;
        }
        const grue_node *value = grue_node_get(node, field->name);
        push(self, field->name, 0);
        visit_field(self, field, grue_node_type_of(value) == GRUE_NODE_NULL ? NULL : value);
        pop(self);
    }
}

/* Stances are a field of the file, and three of them exist without being written. */
static void visit_stance(walk *self, const char *name, const grue_node *node) {
    grue_arena_stance stance;
    if (grue_arena_stance_get(self->pack, grue_pack_find(self->pack, "stances", name), &stance,
                              sizeof stance))
        return;
    self->usual =
        json_pack("{so so so}", "speed", quantity(100 * stance.speed, "%"), "crouch",
                  quantity(100 * stance.crouch, "%"), "footsteps", quantity(stance.footsteps, "m"));
    const grue_type *type = NULL;
    for (int32_t i = 0; (type = grue_pack_type(self->pack, "", i)); i++)
        for (const grue_field *field = type->fields; field < type->fields + type->field_count;
             field++)
            if (field->name && !strcmp(field->name, "stances")) visit_type(self, field->type, node);
    json_decref(self->usual);
}

static json_t *knobs_of(const grue_pack *pack, const char *section, const char *name) {
    walk entry = {pack, json_array(), json_array()};
    if (*section) push(&entry, section, 0);
    if (*name) push(&entry, name, 0);
    const grue_node *node = studio_node_at(pack, entry.path, json_array_size(entry.path));
    const grue_type *type = NULL;
    for (int32_t i = 0; (type = grue_pack_type(pack, section, i)); i++)
        visit_type(&entry, type, node);
    if (!strcmp(section, "stances")) visit_stance(&entry, name, node);
    json_decref(entry.path);
    return entry.knobs;
}

void studio_send_knobs(studio *self) {
    const char *section = json_string_value(json_array_get(self->tuned, 0));
    const char *name = json_string_value(json_array_get(self->tuned, 1));
    if (!section) return;
    studio_server_send(self->server, "knobs",
                       json_pack("{ss ss so}", "section", section, "name", name, "knobs",
                                 knobs_of(self->scenario.pack, section, name)));
}

/* Its entry is the top of the file, a single section, or a name within a section. */
bool studio_is_knob(const grue_pack *pack, const json_t *path) {
    const char *first = json_string_value(json_array_get(path, 0));
    const char *second = json_string_value(json_array_get(path, 1));
    bool found = false;
    for (int steps = second ? 2 : 1; first && !found && steps >= 0; steps--) {
        json_t *knobs = knobs_of(pack, steps > 0 ? first : "", steps > 1 ? second : "");
        for (size_t i = 0; i < json_array_size(knobs); i++)
            found |= json_equal(json_object_get(json_array_get(knobs, i), "path"), path);
        json_decref(knobs);
    }
    return found;
}
