/* Finds the keys of a record that nothing reads, and works out what they were meant to be. */
#include "content/load.h"

enum { MOST_LISTED = 12 };

/* A search through the keys that a shape allows. */
typedef struct search {
    gr_suggestion suggestion;
    const grue_field *field; /* of the suggestion, if it is a field */
    int32_t kind;            /* or its kind, if it is a section */
    gr_phrase all;
    int32_t count;
} search;

static const char *nested_section(const grue_loader *loader, const gr_shape *shape, int32_t kind) {
    return shape->section ? gr_section_key(gr_schema_kind(loader->schema, kind), shape->section)
                          : NULL;
}

static bool is_known(const grue_loader *loader, const gr_shape *shape, const char *key) {
    for (int32_t i = 0; i < shape->part_count; i++)
        if (gr_type_field(shape->parts[i].type, key)) return true;
    if (shape->extends && strcmp(key, "extends") == 0) return true;
    for (int32_t kind = 0; kind < loader->pack->kind_count; kind++) {
        const char *name = nested_section(loader, shape, kind);
        if (name && strcmp(name, key) == 0) return true;
    }
    return false;
}

static void consider(search *found, const char *name, const grue_field *field, int32_t kind) {
    if (!name) return;
    if (found->count++ < MOST_LISTED)
        gr_phrase_add(&found->all, "%s%s", found->count > 1 ? ", " : "; its keys are ", name);
    gr_suggest(&found->suggestion, name, strlen(name));
    if (found->suggestion.best != name) return;
    found->field = field;
    found->kind = kind;
}

static void doubt(grue_loader *loader, int32_t kind) {
    if (kind >= 0) loader->vocabularies[kind].doubtful = true;
}

/* The names that a misspelt field would have declared are not worth errors of their own. */
static void doubt_declarations(grue_loader *loader, const grue_field *field) {
    if (field && field->flags & GRUE_DECLARES)
        doubt(loader, gr_schema_find_kind(loader->schema, field->keys ? field->keys : field->of));
}

/* `hp:100` is one word to YAML, and `level.light` one key. */
static const char *advice_for(const char *key) {
    if (strstr(key, "\xC2\xA0")) return GR_NO_BREAK_ADVICE;
    if (strchr(key, ':')) return "; a colon needs a space after it";
    if (strchr(key, '=')) return "; write 'key: value'";
    return strchr(key, '.') ? "; in a file, nest the keys of a dotted path" : NULL;
}

static bool report_key(grue_loader *loader, const gr_shape *shape, const grue_node *key) {
    search found = {.suggestion = {key->text, (size_t)key->count}, .kind = -1};
    for (int32_t i = 0; i < shape->part_count; i++) {
        const grue_type *type = shape->parts[i].type;
        for (int32_t j = 0; j < type->field_count; j++)
            consider(&found, type->fields[j].name, &type->fields[j], -1);
    }
    for (int32_t kind = 0; kind < loader->pack->kind_count; kind++)
        consider(&found, nested_section(loader, shape, kind), NULL, kind);
    if (shape->extends) consider(&found, "extends", NULL, -1);
    const char *advice = advice_for(key->text);
    gr_phrase hint = gr_hint(&found.suggestion);
    if (!found.suggestion.best && found.count <= MOST_LISTED) hint = found.all;
    if (!advice && !found.suggestion.best && loader->pack->own_schema)
        advice = "; if it is the arena's or an addon's, load with a schema that has their keys";
    gr_error(loader, key, "unknown-key", "unknown key '%s'%s%s%s", key->text,
             *shape->noun ? " in this " : "", shape->noun, advice ? advice : hint.text);
    doubt(loader, found.kind);
    doubt_declarations(loader, found.field);
    return found.suggestion.best || advice;
}

bool gr_check_keys(grue_loader *loader, const gr_shape *shape, const grue_node *node) {
    if (!gr_is_map(node)) return false;
    bool misspelt = false;
    for (int32_t i = 0; i < node->count; i++)
        if (!is_known(loader, shape, node->pairs[i].key->text))
            misspelt |= report_key(loader, shape, node->pairs[i].key);
    for (const gr_link *idle = node->leftovers ? node->leftovers->idle_keys : NULL; idle;
         idle = idle->earlier)
        if (!is_known(loader, shape, idle->node->text)) (void)report_key(loader, shape, idle->node);
    return misspelt;
}
