/* Fills structs from nodes, as their descriptors say. */
#include "content/language.h"
#include "content/load.h"

#include <stdio.h>

/* A field's default, parsed and (unless it is a record) decoded when first needed. */
typedef struct fallback {
    const grue_node *node;
    void *value;
    bool broken;
} fallback;

typedef struct plan {
    const grue_type *type;
    fallback *fallbacks; /* by field */
} plan;

static size_t item_size(const grue_field *field) {
    switch (field->kind) {
    case GRUE_FIELD_BOOL: return sizeof(bool);
    case GRUE_FIELD_NUMBER:
    case GRUE_FIELD_TIME: return sizeof(int64_t);
    case GRUE_FIELD_ROLL: return sizeof(grue_roll);
    case GRUE_FIELD_POINT: return sizeof(grue_vec3);
    case GRUE_FIELD_VALUE: return sizeof(grue_value);
    case GRUE_FIELD_RECORD: return field->type->size;
    case GRUE_FIELD_INT:
    case GRUE_FIELD_CHOICE:
    case GRUE_FIELD_FLAGS:
    case GRUE_FIELD_NAME:
    case GRUE_FIELD_SITE: return sizeof(int32_t);
    default: return sizeof(void *);
    }
}

size_t gr_field_size(const grue_field *field) {
    return field->flags & (GRUE_LIST | GRUE_MAP) ? sizeof(grue_list) : item_size(field);
}

int32_t gr_path_enter(grue_loader *loader, const char *step) {
    gr_array *path = &loader->path;
    int32_t before = path->count;
    size_t length = strlen(step);
    if (!gr_array_reserve(loader->allocator, path, 1, (int64_t)before + (int64_t)length + 2)) {
        gr_loader_out_of_memory(loader);
        return before;
    }
    if (before > 0) *GR_AT(path, char, path->count++) = '.';
    memcpy(GR_AT(path, char, path->count), step, length + 1);
    path->count += (int32_t)length;
    return before;
}

void gr_path_leave(grue_loader *loader, int32_t length) {
    loader->path.count = length;
    if (loader->path.items) *GR_AT(&loader->path, char, length) = '\0';
}

static const char *path_text(const grue_loader *loader) {
    return loader->path.items ? loader->path.items : "";
}

static grue_id decode_name(grue_loader *loader, const char *kind_name, const grue_node *node,
                           bool declares) {
    int32_t kind = gr_schema_find_kind(loader->schema, kind_name);
    if (kind < 0) {
        gr_error(loader, node, "unknown-name", "'%s' is one of the %s, which this program lacks",
                 node->text, kind_name);
        return GRUE_NONE;
    }
    if (declares && !(gr_schema_kind(loader->schema, kind)->flags & GRUE_KIND_SECTION))
        return gr_loader_declare_name(loader, kind, node->text, (size_t)node->count);
    return gr_loader_use_name(loader, kind, node->text, (size_t)node->count, node->source);
}

static void decode_nested(gr_decoder *d, const grue_type *type, const grue_node *node, void *out) {
    gr_part part = {NULL, type, out};
    gr_decode_record(d, &(gr_shape){.noun = type->name, .parts = &part, .part_count = 1}, node);
}

static void decode_compiled(gr_decoder *d, const grue_field *field, const grue_node *node,
                            void *out) {
    gr_where where = {path_text(d->loader), d->section, d->entry, d->scripted};
    const char *type = field->of ? field->of : "any";
    if (gr_is_null(node))
        gr_error(d->loader, node, "wrong-type", "a value is missing here in '%s'", field->name);
    else if (field->kind == GRUE_FIELD_VALUE)
        (void)gr_compile_value(d->loader, node, type, &where, out);
    else if (field->kind == GRUE_FIELD_EXPR)
        *(const grue_expr **)out = gr_compile_expr(d->loader, node, type, &where);
    else
        *(const grue_calls **)out = gr_compile_calls(d->loader, node, &where);
}

static void decode_item(gr_decoder *d, const grue_field *field, const grue_node *node, void *out) {
    grue_loader *loader = d->loader;
    if (!gr_spend(loader, 1, node)) return;
    switch (field->kind) {
    case GRUE_FIELD_RECORD: decode_nested(d, field->type, node, out); break;
    case GRUE_FIELD_NODE: *(const grue_node **)out = node; break;
    case GRUE_FIELD_VALUE:
    case GRUE_FIELD_EXPR:
    case GRUE_FIELD_CALLS: decode_compiled(d, field, node, out); break;
    case GRUE_FIELD_NAME:
        *(grue_id *)out = GRUE_NONE;
        if (gr_expect_scalar(loader, field, node, "a name"))
            *(grue_id *)out =
                decode_name(loader, field->of, node, field->flags & GRUE_DECLARES && !field->keys);
        break;
    default: gr_decode_scalar(loader, field, node, out);
    }
}

/* Whether one item may be written `[x, y]`. */
static bool takes_point(const grue_field *field) {
    if (field->kind == GRUE_FIELD_VALUE || field->kind == GRUE_FIELD_EXPR)
        return field->of && gr_word_index("point|place", field->of) >= 0;
    if (field->kind != GRUE_FIELD_RECORD) return field->kind == GRUE_FIELD_POINT;
    const grue_field *inner = gr_type_field(field->type, field->type->shorthand);
    return inner && inner->kind != GRUE_FIELD_RECORD && takes_point(inner);
}

static void decode_list(gr_decoder *d, const grue_field *field, const grue_node *node,
                        grue_list *out) {
    if (gr_is_map(node) && node->leftovers && gr_is_list(node->leftovers->shorthand)) {
        gr_error(d->loader, node, "no-such-item", "'%s' is a list; name an item by number, from 0",
                 field->name);
        return;
    }
    if (gr_is_map(node) && node->flags & GR_NODE_PATH) {
        gr_error(d->loader, node, "no-such-item", "'%s' has no items to set; give it a whole list",
                 field->name);
        return;
    }
    bool lone = gr_node_is_number(grue_node_item(node, 0)) && takes_point(field);
    int32_t count = lone ? 1 : gr_many_count(node);
    size_t size = item_size(field);
    char *items = count ? grue_loader_alloc(d->loader, (size_t)count * size) : NULL;
    if (!items) return;
    *out = (grue_list){.items = items, .count = count};
    for (int32_t i = 0; i < count; i++) {
        char number[16];
        (void)snprintf(number, sizeof number, "%d", (int)i);
        int32_t path = gr_path_enter(d->loader, number);
        decode_item(d, field, lone ? node : gr_many_item(node, i), items + (size_t)i * size);
        gr_path_leave(d->loader, path);
    }
}

/* An override may add a whole entry to a map, but a path through a missing one is a slip. */
static void report_nothing_set(gr_decoder *d, const grue_field *field, const grue_node *map,
                               const grue_node *key) {
    gr_suggestion suggestion = {key->text, (size_t)key->count};
    for (int32_t i = 0; i < map->count; i++)
        if (map->pairs[i].key != key)
            gr_suggest(&suggestion, map->pairs[i].key->text, (size_t)map->pairs[i].key->count);
    gr_error(d->loader, key, "unknown-name", "'%s' has no '%s' to set%s", field->name, key->text,
             gr_hint(&suggestion).text);
}

static bool always_exists(const gr_decoder *d, const grue_field *field, const grue_node *key) {
    const grue_schema *schema = d->loader->schema;
    int32_t kind = field->keys ? gr_schema_find_kind(schema, field->keys) : -1;
    return kind >= 0 && gr_word_index(gr_schema_kind(schema, kind)->builtin, key->text) >= 0;
}

static void decode_map_value(gr_decoder *d, const grue_field *field, const grue_node *map,
                             gr_pair pair, void *out) {
    int32_t path = gr_path_enter(d->loader, pair.key->text);
    if (pair.value->flags & GR_NODE_PATH && !always_exists(d, field, pair.key)) {
        if (!d->partial) report_nothing_set(d, field, map, pair.key);
    } else if (field->flags & GRUE_LIST) {
        decode_list(d, field, pair.value, out);
    } else {
        decode_item(d, field, pair.value, out);
    }
    gr_path_leave(d->loader, path);
}

static void decode_map(gr_decoder *d, const grue_field *field, const grue_node *node,
                       grue_list *out) {
    grue_loader *loader = d->loader;
    if (!gr_is_map(node)) {
        gr_error(loader, node, "wrong-type", "'%s' takes a map of names to values, not %s",
                 field->name, gr_node_noun(node));
        return;
    }
    for (const gr_link *idle = node->leftovers ? node->leftovers->idle_keys : NULL; idle;
         idle = idle->earlier)
        if (idle->node->flags & GR_NODE_SET) report_nothing_set(d, field, node, idle->node);
    size_t count = (size_t)node->count;
    size_t size = field->flags & GRUE_LIST ? sizeof(grue_list) : item_size(field);
    char *items = grue_loader_alloc(loader, count * size);
    const char **keys = grue_loader_alloc(loader, count * sizeof *keys);
    grue_id *ids = field->keys ? grue_loader_alloc(loader, count * sizeof *ids) : NULL;
    if (!items || !keys || (field->keys && !ids)) return;
    *out = (grue_list){items, keys, ids, node->count};
    for (size_t i = 0; i < count; i++) {
        gr_pair pair = node->pairs[i];
        keys[i] = pair.key->text;
        if (ids) ids[i] = decode_name(loader, field->keys, pair.key, field->flags & GRUE_DECLARES);
        decode_map_value(d, field, node, pair, items + i * size);
    }
}

static void decode_field(gr_decoder *d, const grue_field *field, const grue_node *node, void *out) {
    gr_decoder inner = *d;
    inner.scripted |= (field->flags & GRUE_SCRIPTED) != 0;
    int32_t path = gr_path_enter(d->loader, field->name);
    if (field->flags & GRUE_MAP)
        decode_map(&inner, field, node, out);
    else if (field->flags & GRUE_LIST)
        decode_list(&inner, field, node, out);
    else
        decode_item(&inner, field, node, out);
    gr_path_leave(d->loader, path);
}

static fallback *fallbacks_of(grue_loader *loader, const grue_type *type) {
    for (int32_t i = 0; i < loader->plans.count; i++)
        if (GR_AT(&loader->plans, plan, i)->type == type)
            return GR_AT(&loader->plans, plan, i)->fallbacks;
    fallback *fallbacks = gr_scratch(loader, (size_t)type->field_count * sizeof *fallbacks);
    plan *added = fallbacks ? gr_push(loader, &loader->plans, sizeof *added) : NULL;
    if (added) *added = (plan){type, fallbacks};
    return fallbacks;
}

static const grue_node *parse_fallback(grue_loader *loader, const grue_type *type,
                                       const grue_field *field) {
    gr_phrase name = {""};
    gr_phrase_add(&name, "default:%s.%s", type->name, field->name);
    grue_source start = {NULL, 1, 1};
    gr_file *file = gr_file_named(loader, name.text, &start.file);
    if (!file) return NULL;
    if (!file->text) *file = (gr_file){.text = field->fallback, .size = strlen(field->fallback)};
    return gr_parse_yaml(loader, field->fallback, strlen(field->fallback), start);
}

/* A shared default is named after its type, not after whichever entry happened to need it first. */
static void decode_shared(gr_decoder *d, const grue_type *type, const grue_field *field,
                          fallback *known) {
    grue_loader *loader = d->loader;
    known->value = gr_scratch(loader, gr_field_size(field));
    if (!known->value) return;
    gr_array path = loader->path;
    loader->path = (gr_array){0};
    (void)gr_path_enter(loader, "default");
    (void)gr_path_enter(loader, type->name);
    int64_t errors = loader->errors;
    gr_decoder shared = {loader, "", GRUE_NONE, d->scripted, false};
    decode_field(&shared, field, known->node, known->value);
    known->broken = loader->errors > errors;
    gr_array_free(loader->allocator, &loader->path);
    loader->path = path;
}

static void decode_left_out(gr_decoder *d, const grue_field *field, void *out) {
    int32_t path = gr_path_enter(d->loader, field->name);
    decode_nested(d, field->type, NULL, out);
    gr_path_leave(d->loader, path);
}

static void decode_absent(gr_decoder *d, const grue_type *type, const grue_field *field,
                          fallback *known, void *out) {
    if (field->fallback && !known->node) known->node = parse_fallback(d->loader, type, field);
    if (gr_is_null(known->node)) {
        if (field->flags & (GRUE_LIST | GRUE_MAP)) return;
        if (field->kind == GRUE_FIELD_NAME) *(grue_id *)out = GRUE_NONE;
        if (field->kind == GRUE_FIELD_RECORD) decode_left_out(d, field, out);
    } else if (field->kind == GRUE_FIELD_RECORD) {
        decode_field(d, field, known->node, out); /* each has its own sites */
    } else {
        if (!known->value) decode_shared(d, type, field, known);
        if (known->value) memcpy(out, known->value, gr_field_size(field));
        d->loader->errors += known->broken;
    }
}

/* A record as written: its keys, and the value that stands for its shorthand field. */
typedef struct written {
    const grue_node *node;
    const grue_field *short_field;
    const grue_node *short_value;
    bool required; /* whether to report the required keys that it lacks */
} written;

static grue_id site_here(grue_loader *loader) {
    return gr_loader_declare_name(loader, gr_schema_find_kind(loader->schema, "sites"),
                                  path_text(loader), (size_t)loader->path.count);
}

static void decode_fields(gr_decoder *d, const gr_shape *shape, const grue_type *type,
                          const written *record, char *base) {
    grue_loader *loader = d->loader;
    fallback *fallbacks = fallbacks_of(loader, type);
    for (int32_t i = 0; fallbacks && i < type->field_count; i++) {
        const grue_field *field = &type->fields[i];
        void *out = base + field->offset;
        const grue_node *value = grue_node_get(record->node, field->name);
        if (!value && field == record->short_field) value = record->short_value;
        if (field->kind == GRUE_FIELD_SOURCE) {
            *(const grue_node **)out = record->node;
        } else if (field->kind == GRUE_FIELD_SITE) {
            *(grue_id *)out = record->node ? site_here(loader) : GRUE_NONE;
        } else if (!gr_is_null(value)) {
            decode_field(d, field, value, out);
        } else {
            if (field->flags & GRUE_REQUIRED && record->required)
                gr_error(loader, record->node, "missing-key", "%s%s needs '%s'",
                         *shape->noun ? "this " : "the file", shape->noun, field->name);
            decode_absent(d, type, field, &fallbacks[i], out);
        }
    }
}

/* False if the record is not a map and has no shorthand to be. */
static bool find_shorthand(gr_decoder *d, const gr_shape *shape, written *record) {
    const grue_node *node = record->node;
    if (!node || node->type == GRUE_NODE_NULL) return true;
    if (!gr_is_map(node))
        record->short_value = node;
    else if (node->leftovers)
        record->short_value = node->leftovers->shorthand;
    if (!record->short_value) return true;
    for (int32_t i = 0; i < shape->part_count && !record->short_field; i++)
        record->short_field = gr_type_field(shape->parts[i].type, shape->parts[i].type->shorthand);
    if (record->short_field) return true;
    gr_error(d->loader, record->short_value, "wrong-type",
             "this %s must be a map of keys and values, not %s", shape->noun,
             gr_node_noun(record->short_value));
    return false;
}

void gr_decode_record(gr_decoder *decoder, const gr_shape *shape, const grue_node *node) {
    grue_loader *loader = decoder->loader;
    int64_t errors = loader->errors;
    gr_decoder d = *decoder;
    d.partial |= gr_is_map(node) && node->flags & GR_NODE_PARTIAL;
    written record = {.node = node};
    bool readable = find_shorthand(&d, shape, &record);
    bool misspelt = !shape->open && gr_check_keys(loader, shape, node);
    record.required = node && readable && !misspelt && !d.partial;
    for (int32_t i = 0; i < shape->part_count; i++) {
        const gr_part *part = &shape->parts[i];
        char *base = (char *)part->records + (size_t)shape->index * part->type->size;
        decode_fields(&d, shape, part->type, &record, base);
    }
    if (loader->errors > errors || loader->incomplete || d.partial) return;
    for (int32_t i = 0; (node || shape->section) && i < shape->part_count; i++) {
        const gr_part *part = &shape->parts[i];
        char *base = (char *)part->records + (size_t)shape->index * part->type->size;
        if (part->type->check && !loader->out_of_memory) part->type->check(loader, base, node);
    }
}
