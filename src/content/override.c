/* Turns each `--set a.b.c=value` into the layer `{a: {b: {c: value}}}`. Together the overrides
 * make a file named "--set", one to a line, so that their errors have places like any other. */
#include "content/load.h"

typedef struct override {
    const grue_node *steps[GR_MAX_DEPTH];
    int32_t count;
    const grue_node *value;
} override;

/* A step in quotes may hold dots and equals signs. Returns what follows it, or null. */
static const char *read_step(grue_loader *loader, override *set, const char *at,
                             grue_source source) {
    bool quoted = *at == '"' || *at == '\'';
    const char *end = quoted ? strchr(at + 1, *at) : at + strcspn(at, ".=");
    if (!end || set->count == GR_MAX_DEPTH) return NULL;
    const char *first = at + quoted;
    size_t length = (size_t)(end - first);
    while (!quoted && length > 0 && first[length - 1] == ' ') length--;
    const grue_node *step = length ? gr_node_scalar(loader, source, first, length) : NULL;
    if (!step) return NULL;
    set->steps[set->count++] = step;
    return end + quoted;
}

static bool read_override(grue_loader *loader, override *set, const char *text, grue_source start) {
    const char *at = text;
    do {
        at += set->count > 0;
        at = read_step(loader, set, at, gr_source_of_byte(start, text, (size_t)(at - text)));
    } while (at && *at == '.');
    if (!at || *at != '=' || !at[1 + strspn(at + 1, " ")]) {
        gr_error_at(loader, start, "bad-set",
                    "an override is written dotted.path=value, with null as the value to delete");
        return false;
    }
    at++;
    set->value =
        gr_parse_yaml(loader, at, strlen(at), gr_source_of_byte(start, text, (size_t)(at - text)));
    return set->value != NULL;
}

static bool step_is(const override *set, int32_t index, const char *text) {
    return index < set->count && text && strcmp(set->steps[index]->text, text) == 0;
}

/* `cases.NAME.rest` is `rest` when that case is loaded. Returns the first step to use, or -1. */
static int32_t first_step(grue_loader *loader, const override *set, const grue_node *cases) {
    bool in_case = step_is(set, 0, "cases") && set->count > 2;
    int32_t first = in_case ? 2 : 0;
    if (step_is(set, first, "cases") || step_is(set, first, "include") ||
        step_is(set, first, "include+") || step_is(set, first, "grue")) {
        gr_error(loader, set->steps[first], "bad-set", "'%s' is read before any override",
                 set->steps[first]->text);
        return -1;
    }
    if (in_case && !grue_node_get(cases, set->steps[1]->text))
        gr_error(loader, set->steps[1], "unknown-case", "unknown case '%s'%s", set->steps[1]->text,
                 gr_hint_from_keys(cases, set->steps[1]->text).text);
    return !in_case || step_is(set, 1, loader->def.case_name) ? first : -1;
}

static void add_override(grue_loader *loader, const char *text, grue_source start,
                         const grue_node *cases) {
    override set = {.count = 0};
    if (!read_override(loader, &set, text, start)) return;
    int32_t first = first_step(loader, &set, cases);
    if (first < 0) return;
    ((grue_node *)set.steps[set.count - 1])->flags |= GR_NODE_SET;
    const grue_node *layer = set.value;
    for (int32_t i = set.count - 1; i >= first; i--) {
        grue_node *map = gr_node_new(loader, GRUE_NODE_MAP, set.steps[i]->source);
        gr_map_set(loader, map, set.steps[i], layer);
        if (!map || loader->out_of_memory) return;
        map->flags = GR_NODE_PATCH | GR_NODE_PATH;
        layer = map;
    }
    gr_add_layer(loader, layer);
}

void gr_add_overrides(grue_loader *loader, const grue_node *cases) {
    const grue_load_def *def = &loader->def;
    if (def->set_count == 0) return;
    size_t size = 0;
    for (int32_t i = 0; i < def->set_count; i++) size += strlen(def->sets[i]) + 1;
    grue_source start = {NULL, 1, 1};
    char *lines = gr_scratch(loader, size + 1);
    gr_file *file = lines ? gr_file_named(loader, GR_SET_FILE, &start.file) : NULL;
    if (!file) return;
    if (!file->owned) *file = (gr_file){.text = lines, .size = size};
    for (int32_t i = 0; i < def->set_count; i++) {
        size_t length = strlen(def->sets[i]);
        memcpy(lines, def->sets[i], length);
        lines[length] = '\n';
        add_override(loader, def->sets[i], start, cases);
        start = gr_source_of_byte(start, lines, length + 1);
        lines += length + 1;
    }
}
