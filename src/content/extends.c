/* Resolves `extends`. An entry's ancestors are put in line, depth first and each once, and then
 * each one's own layers are merged in that order. So traits that append to one list all do, and a
 * base that two of them share does not undo the first. */
#include "content/load.h"

typedef struct entry {
    const grue_node *parents; /* as written */
    int32_t visited_for;      /* the entry being resolved, plus one */
    bool in_cycle;
} entry;

typedef struct resolver {
    grue_loader *loader;
    const grue_kind *kind;
    grue_node *section;
    entry *entries;
    gr_array layers; /* const grue_node *, for the entry being resolved */
    int32_t trail[GR_MAX_DEPTH + 1];
    bool partial;
} resolver;

static const char *name_of(const resolver *r, int32_t id) {
    return r->section->pairs[id].key->text;
}

static void report_cycle(resolver *r, const grue_node *at, int32_t from, int32_t depth) {
    bool known = true;
    gr_phrase cycle = {""};
    for (int32_t i = from; i <= depth; i++) {
        known &= r->entries[r->trail[i]].in_cycle;
        r->entries[r->trail[i]].in_cycle = true;
        gr_phrase_add(&cycle, "%s -> ", name_of(r, r->trail[i]));
    }
    if (!known)
        gr_error(r->loader, at, "cycle", "'extends' goes round in a cycle: %s%s", cycle.text,
                 name_of(r, r->trail[from]));
}

static int32_t find_parent(resolver *r, const grue_node *name, int32_t depth) {
    if (!gr_is_scalar(name)) {
        gr_error(r->loader, name, "wrong-type", "'extends' takes a name or a list of names");
        return -1;
    }
    int32_t parent = gr_map_find(r->section, name->text, (size_t)name->count);
    if (parent < 0) {
        gr_phrase hint = {""};
        if (!gr_errors_are_full(r->loader)) hint = gr_hint_from_keys(r->section, name->text);
        gr_error(r->loader, name, "unknown-name", "unknown %s '%s'%s", r->kind->noun, name->text,
                 hint.text);
        return -1;
    }
    for (int32_t i = 0; i <= depth; i++) {
        if (r->trail[i] != parent) continue;
        report_cycle(r, name, i, depth);
        return -1;
    }
    if (depth < GR_MAX_DEPTH) return parent;
    gr_error(r->loader, name, "limit", "'extends' goes deeper than the limit of %d", GR_MAX_DEPTH);
    r->loader->incomplete = true;
    return -1;
}

static void add_own_layers(resolver *r, int32_t id) {
    int32_t first = r->layers.count;
    for (const gr_link *link = r->section->pairs[id].key->history; link; link = link->earlier) {
        const grue_node **slot = gr_push(r->loader, &r->layers, sizeof(void *));
        if (slot) *slot = link->node;
    }
    const grue_node **layers = r->layers.items;
    for (int32_t low = first, high = r->layers.count - 1; low < high; low++, high--) {
        const grue_node *swapped = layers[low];
        layers[low] = layers[high];
        layers[high] = swapped;
    }
}

static void line_up(resolver *r, int32_t id, int32_t depth) {
    r->trail[depth] = id;
    r->entries[id].visited_for = r->trail[0] + 1;
    const grue_node *parents = r->entries[id].parents;
    for (int32_t i = 0; i < gr_many_count(parents); i++) {
        int32_t parent = find_parent(r, gr_many_item(parents, i), depth);
        if (parent < 0)
            r->partial = true;
        else if (r->entries[parent].visited_for != r->trail[0] + 1)
            line_up(r, parent, depth + 1);
    }
    add_own_layers(r, id);
}

static const grue_node *resolve(resolver *r, int32_t id) {
    r->layers.count = 0;
    r->partial = false;
    line_up(r, id, 0);
    gr_merge merge = gr_merge_begin(r->loader, r->partial);
    const grue_node *merged = NULL;
    for (int32_t i = 0; i < r->layers.count; i++)
        merged = gr_merge_value(&merge, merged, *GR_AT(&r->layers, const grue_node *, i));
    if (!gr_is_map(merged) || gr_is_null(r->entries[id].parents)) return merged;

    /* The result names its own parents, whatever its ancestors named. */
    grue_node *map =
        merged->owner == merge.id ? (grue_node *)merged : gr_node_copy(r->loader, merged, 0);
    int32_t at = gr_map_find(map, "extends", strlen("extends"));
    if (at >= 0) map->pairs[at].value = r->entries[id].parents;
    if (map && r->partial) map->flags |= GR_NODE_PARTIAL;
    return map;
}

static void resolve_section(grue_loader *loader, const grue_kind *kind, grue_node *section) {
    resolver r = {.loader = loader, .kind = kind, .section = section};
    r.entries = gr_scratch(loader, (size_t)section->count * sizeof *r.entries);
    if (!r.entries) return;
    for (int32_t id = 0; id < section->count; id++)
        r.entries[id].parents = grue_node_get(section->pairs[id].value, "extends");
    for (int32_t id = 0; id < section->count && !loader->incomplete; id++) {
        const grue_node *resolved = resolve(&r, id);
        if (resolved) section->pairs[id].value = resolved;
    }
    gr_array_free(loader->allocator, &r.layers);
}

void gr_resolve_extends(grue_loader *loader, const grue_node *root) {
    const grue_kind *kind = NULL;
    for (int32_t i = 0; (kind = gr_schema_kind(loader->schema, i)); i++) {
        const grue_node *section = gr_node_at(root, kind->name);
        /* A section's map is always the merge's own copy, so it may be changed. */
        if (kind->flags & GRUE_KIND_EXTENDS && gr_is_map(section))
            resolve_section(loader, kind, (grue_node *)section);
    }
}
