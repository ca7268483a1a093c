/* A JSON Schema (draft 7) of one file. Any file may be an overlay on others, so nothing is
 * required, every key may be null, and every list may be appended to with `key+`. */
#include "describe/describe.h"

#include <stdlib.h>
#include <string.h>

typedef struct builder {
    const grue_schema *schema;
    const grue_pack *pack;
    json_t *definitions;
    const grue_type *types[512]; /* those defined so far */
    int32_t type_count;
} builder;

static json_t *reference(const char *name) {
    char *path = cli_format("#/definitions/%s", name);
    json_t *result = json_pack("{ss}", "$ref", path);
    free(path);
    return result;
}

static json_t *either(json_t *a, json_t *b) { return json_pack("{s[oo]}", "anyOf", a, b); }
static json_t *scalar(void) {
    return json_pack("{s[ssss]}", "type", "string", "number", "boolean", "null");
}

/* An overlay may change some items of a list, with a map from their indices. */
static json_t *indexed(json_t *list) {
    json_object_set_new(list, "type", json_pack("[sss]", "array", "object", "null"));
    json_object_set_new(list, "patternProperties",
                        json_pack("{sO}", "^[0-9]+$", json_object_get(list, "items")));
    json_object_set_new(list, "additionalProperties", json_false());
    return list;
}

static json_t *list_of(json_t *item) {
    return either(json_incref(item), indexed(json_pack("{so}", "items", item)));
}
static json_t *map_of(json_t *item) {
    return json_pack("{s[ss] so}", "type", "object", "null", "additionalProperties", item);
}

static json_t *number(const grue_field *field) {
    static const char *const units[] = {"",    "m|cm|km", "s|ms|min|h|turns?", "deg", "%",
                                        "m/s", "deg/s"};
    grue_unit unit = field->kind == GRUE_FIELD_TIME ? GRUE_UNIT_TIME : field->unit;
    char *one = cli_format("[-+]?[0-9]*\\.?[0-9]+([eE][-+]?[0-9]+)? *(%s)?", units[unit]);
    char *pattern =
        field->kind == GRUE_FIELD_ROLL
            ? cli_format("^ *%s( *\\.\\. *%s)? *$", one, one)
            : cli_format("^ *(%s%s) *$", one, field->kind == GRUE_FIELD_TIME ? "|forever" : "");
    json_t *result =
        json_pack("{s[sss] ss}", "type", field->kind == GRUE_FIELD_INT ? "integer" : "number",
                  "string", "null", "pattern", pattern);
    if (cli_has_min(field))
        json_object_set_new(result, field->flags & GRUE_ABOVE_MIN ? "exclusiveMinimum" : "minimum",
                            cli_json_number(field->min, 9));
    if (cli_has_max(field)) json_object_set_new(result, "maximum", cli_json_number(field->max, 9));
    free(one);
    free(pattern);
    return result;
}

static json_t *words(const char *list) {
    json_t *choices = json_pack("[n]");
    for (const char *word = list; *word; word += *word == '|') {
        size_t length = strcspn(word, "|");
        json_array_append_new(choices, json_stringn(word, length));
        word += length;
    }
    return json_pack("{so}", "enum", choices);
}

/* The stock names are offered for completion, and any other is allowed. */
static json_t *name_in(const builder *self, const char *kind) {
    json_t *result = scalar();
    json_t *examples = json_array();
    for (grue_id id = 0; id < grue_pack_count(self->pack, kind) && id < 200; id++)
        json_array_append_new(examples, cli_json_text(grue_pack_name(self->pack, kind, id)));
    if (json_array_size(examples)) json_object_set(result, "examples", examples);
    json_decref(examples);
    return result;
}

static json_t *record(builder *self, const grue_type *type);

static json_t *item(builder *self, const grue_field *field) {
    switch (field->kind) {
    case GRUE_FIELD_BOOL:
        return json_pack("{s[sss] ss}", "type", "boolean", "string", "null", "pattern",
                         "^([Tt](rue|RUE)|[Ff](alse|ALSE)|[Yy](es|ES)|[Nn][Oo]|[Oo]([Nn]|ff|FF))$");
    case GRUE_FIELD_INT:
    case GRUE_FIELD_NUMBER:
    case GRUE_FIELD_TIME:
    case GRUE_FIELD_ROLL: return number(field);
    case GRUE_FIELD_POINT:
        return indexed(json_pack(
            "{si si so}", "minItems", 2, "maxItems", 3, "items",
            number(&(grue_field){.kind = GRUE_FIELD_NUMBER, .unit = GRUE_UNIT_DISTANCE})));
    case GRUE_FIELD_TEXT: return scalar();
    case GRUE_FIELD_NAME: return name_in(self, field->of);
    case GRUE_FIELD_CHOICE: return words(field->of);
    case GRUE_FIELD_FLAGS: return list_of(words(field->of));
    case GRUE_FIELD_VALUE:
    case GRUE_FIELD_EXPR:
    case GRUE_FIELD_CALLS: return list_of(scalar());
    case GRUE_FIELD_RECORD: return record(self, field->type);
    default: return json_object();
    }
}

static json_t *value_of(builder *self, const grue_field *field) {
    json_t *result = item(self, field);
    if (field->flags & GRUE_LIST) result = list_of(result);
    return field->flags & GRUE_MAP ? map_of(result) : result;
}

/* In draft 7 a reference hides what stands beside it, so it is wrapped. */
static json_t *described(json_t *value, const char *help, const char *fallback) {
    if (json_object_get(value, "$ref")) value = json_pack("{s[o]}", "allOf", value);
    char *text = fallback ? cli_format("%s Default: %s.", help ? help : "", fallback)
                          : cli_format("%s", help ? help : "");
    json_object_set_new(value, "description", cli_json_text(text));
    free(text);
    return value;
}

static void add_fields(builder *self, json_t *object, const grue_type *type) {
    for (const grue_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (!field->name) continue;
        json_object_set_new(json_object_get(object, "properties"), field->name,
                            described(value_of(self, field), field->help, field->fallback));
        bool listlike = field->flags & GRUE_LIST || field->kind == GRUE_FIELD_CALLS ||
                        field->kind == GRUE_FIELD_FLAGS || field->kind == GRUE_FIELD_NODE ||
                        field->kind == GRUE_FIELD_VALUE;
        if (!listlike) continue;
        char *key = cli_format("%s+", field->name);
        json_object_set_new(json_object_get(object, "properties"), key,
                            described(value_of(self, field), "Adds to the list beneath.", NULL));
        free(key);
    }
}

static json_t *empty_object(void) {
    return json_pack("{s[ss] s{} s{s{}} sb}", "type", "object", "null", "properties",
                     "patternProperties", "^<<$", "additionalProperties", 0);
}

/* A record that is not written as a map stands for its shorthand field. */
static json_t *with_shorthand(builder *self, json_t *object, const grue_type *type) {
    for (const grue_field *field = type->fields;
         type->shorthand && field < type->fields + type->field_count; field++)
        if (field->name && strcmp(field->name, type->shorthand) == 0)
            return json_pack("{s{ss} so so}", "if", "type", "object", "then", object, "else",
                             value_of(self, field));
    return object;
}

static json_t *record(builder *self, const grue_type *type) {
    int32_t index = 0;
    while (index < self->type_count && self->types[index] != type) index++;
    if (index == sizeof self->types / sizeof(void *)) return json_object();
    char *name = cli_format("record%d", (int)index);
    if (index == self->type_count) {
        self->types[self->type_count++] = type;
        json_t *object = empty_object();
        add_fields(self, object, type);
        json_object_set_new(self->definitions, name, with_shorthand(self, object, type));
    }
    json_t *result = reference(name);
    free(name);
    return result;
}

static json_t *entry(builder *self, const char *section, uint32_t flags);

static void add_sections(builder *self, json_t *object, const char *parent) {
    size_t length = strlen(parent);
    const grue_kind *kind = NULL;
    for (int32_t i = 0; (kind = grue_schema_kind(self->schema, i)); i++) {
        if (!(kind->flags & GRUE_KIND_SECTION) ||
            (length && (strncmp(kind->name, parent, length) != 0 || kind->name[length] != '.')))
            continue;
        const char *key = kind->name + length + (length > 0);
        if (strchr(key, '.')) continue;
        json_t *one =
            strcmp(key, "cases") == 0 ? reference("file") : entry(self, kind->name, kind->flags);
        json_object_set_new(
            json_object_get(object, "properties"), key,
            described(kind->flags & GRUE_KIND_SINGLE ? one : map_of(one), kind->help, NULL));
    }
}

static bool takes_settings(const char *section) {
    return strcmp(section, "creatures") == 0 || strcmp(section, "actors") == 0;
}

static json_t *entry(builder *self, const char *section, uint32_t flags) {
    json_t *object = empty_object();
    const grue_type *type = NULL;
    const grue_type *lone = NULL;
    for (int32_t i = 0; (type = grue_pack_type(self->pack, section, i)); i++) {
        add_fields(self, object, type);
        if (!lone && type->shorthand) lone = type;
    }
    if (flags & GRUE_KIND_EXTENDS)
        json_object_set_new(json_object_get(object, "properties"), "extends",
                            described(list_of(name_in(self, section)),
                                      "The entries that it builds on, in order.", NULL));
    add_sections(self, object, section);
    if (takes_settings(section)) {
        /* Which further keys are wrong depends on the rest of the file: see strict_keys. */
        json_t *keys = json_pack("[s]", "<<");
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(json_object_get(object, "properties"), key, value)
            json_array_append_new(keys, json_string(key));
        char *name = cli_format("%s_keys", section);
        json_object_set_new(
            self->definitions, name,
            json_pack("{s{s{so}}}", "additionalProperties", "propertyNames", "enum", keys));
        free(name);
        json_object_del(object, "additionalProperties");
    }
    return lone ? with_shorthand(self, object, lone) : object;
}

/* A file that declares no settings and includes nothing can use only the keys that we know of. */
static json_t *strict_keys(void) {
    return json_pack("{s{s[{s[s]}{s[s]}]} s{s{soso}}}", "if", "anyOf", "required", "settings",
                     "required", "include", "else", "properties", "creatures",
                     reference("creatures_keys"), "actors", reference("actors_keys"));
}

json_t *cli_json_schema(const grue_schema *schema, const grue_pack *pack) {
    builder self = {schema, pack, json_object()};
    json_t *file = entry(&self, "", 0);
    json_object_set_new(self.definitions, "file", file);
    return json_pack("{ss ss s[oo] so}", "$schema", "http://json-schema.org/draft-07/schema#",
                     "title", "Grue content", "allOf", reference("file"), strict_keys(),
                     "definitions", self.definitions);
}
