/* Gathers the documents to merge, lowest first: stock, includes, the file, its case, overrides. */
#include "content/load.h"
#include "content/stock.h"

/* The files that are being included, innermost first. */
typedef struct includer {
    const char *name;
    const struct includer *outer;
    int32_t depth;
} includer;

static void add_document(grue_loader *loader, const grue_node *document, const includer *chain);

void gr_add_layer(grue_loader *loader, const grue_node *layer) {
    const grue_node **slot = layer ? gr_push(loader, &loader->layers, sizeof(void *)) : NULL;
    if (slot) *slot = layer;
}

static void check_version(grue_loader *loader, const grue_node *document, bool required) {
    const grue_node *version = grue_node_get(document, "grue");
    const char *text = grue_node_text(version);
    double number = 0;
    if (!version) {
        if (required)
            gr_error(loader, document, "version",
                     "the format version is missing; start the file with 'grue: %d'",
                     GR_FORMAT_VERSION);
    } else if (!text || grue_parse_number(text, strlen(text), &number) != strlen(text) ||
               number < GR_FORMAT_VERSION) {
        gr_error(loader, version, "version", "'grue' is the format version; write 'grue: %d'",
                 GR_FORMAT_VERSION);
    } else if (number > GR_FORMAT_VERSION) {
        gr_error(loader, version, "version",
                 "this file is in format %s, which is newer than the format %d that Grue %s reads",
                 text, GR_FORMAT_VERSION, GRUE_VERSION);
        loader->incomplete = true;
    }
}

static void write_chain(gr_phrase *cycle, const includer *link, const char *first) {
    if (link->name != first) write_chain(cycle, link->outer, first);
    gr_phrase_add(cycle, "%s -> ", link->name);
}

/* File names are interned, so they compare as pointers. */
static bool may_include(grue_loader *loader, const char *name, grue_source asked_at,
                        const includer *chain) {
    for (const includer *link = chain; link; link = link->outer) {
        if (link->name != name) continue;
        gr_phrase cycle = {""};
        write_chain(&cycle, chain, name);
        gr_error_at(loader, asked_at, "cycle", "'include' goes round in a cycle: %s%s", cycle.text,
                    name);
        return false;
    }
    if (!chain || chain->depth < GR_MAX_DEPTH) return true;
    gr_error_at(loader, asked_at, "limit", "'include' goes deeper than the limit of %d",
                GR_MAX_DEPTH);
    loader->incomplete = true;
    return false;
}

static void add_file(grue_loader *loader, const char *path, grue_source asked_at,
                     const includer *chain) {
    gr_file *file = path ? gr_file_named(loader, path, &path) : NULL;
    if (!file || !may_include(loader, path, asked_at, chain) || file->included) return;
    file->included = true;
    size_t size = 0;
    const char *text = grue_loader_read(loader, path, asked_at, &size);
    const grue_node *document =
        text ? gr_parse_yaml(loader, text, size, (grue_source){path, 1, 1}) : NULL;
    if (!gr_is_null(document) && !gr_is_map(document)) {
        gr_error(loader, document, "wrong-type",
                 "content is a map of sections, such as 'creatures:', but this file holds %s",
                 gr_node_noun(document));
        document = NULL;
    }
    if (!document) {
        loader->incomplete = true;
        return;
    }
    check_version(loader, document, path == loader->def.path);
    includer link = {path, chain, chain ? chain->depth + 1 : 0};
    if (gr_is_map(document)) add_document(loader, document, &link);
}

static void add_stock(grue_loader *loader, int32_t index, grue_source asked_at,
                      const includer *chain) {
    const char *name = NULL;
    gr_file *file = gr_file_named(loader, gr_stock_source_name(index).text, &name);
    if (!file) return;
    file->text = gr_stock[index].text;
    file->size = gr_stock[index].size;
    add_file(loader, name, asked_at, chain);
}

static void include_stock(grue_loader *loader, const grue_node *item, const includer *chain) {
    const char *wanted = item->text + strlen(GR_STOCK_PREFIX);
    int32_t found = gr_stock_find(wanted);
    if (found >= 0) {
        add_stock(loader, found, item->source, chain);
        return;
    }
    gr_phrase known = {""};
    for (int32_t i = 0; gr_stock[i].path; i++) {
        if (strchr(gr_stock[i].path, '/'))
            gr_phrase_add(&known, "%s%s", *known.text ? ", " : "; there is ",
                          gr_stock_source_name(i).text);
    }
    gr_error(loader, item, "unknown-name", "unknown stock file '%s'%s", wanted, known.text);
    loader->incomplete = true;
}

static void add_includes(grue_loader *loader, const grue_node *list, const includer *chain) {
    for (int32_t i = 0; i < gr_many_count(list); i++) {
        const grue_node *item = gr_many_item(list, i);
        if (!gr_is_scalar(item)) {
            gr_error(loader, item, "wrong-type", "'include' takes a path or a list of paths");
            loader->incomplete = true;
        } else if (strncmp(item->text, GR_STOCK_PREFIX, strlen(GR_STOCK_PREFIX)) == 0) {
            include_stock(loader, item, chain);
        } else {
            add_file(loader, grue_loader_path(loader, item->source.file, item->text), item->source,
                     chain);
        }
    }
}

static void add_document(grue_loader *loader, const grue_node *document, const includer *chain) {
    add_includes(loader, grue_node_get(document, "include"), chain);
    add_includes(loader, grue_node_get(document, "include+"), chain);
    gr_add_layer(loader, document);
}

static void add_map_as_level(grue_loader *loader, grue_source top) {
    grue_node *level = grue_loader_map(loader, top);
    grue_node *document = grue_loader_map(loader, top);
    grue_loader_put(loader, level, "file", grue_loader_scalar(loader, top, gr_base_name(top.file)));
    grue_loader_put(loader, document, "level", level);
    gr_add_layer(loader, document);
}

static void add_case_layers(grue_loader *loader, const gr_link *history) {
    if (!history) return;
    add_case_layers(loader, history->earlier);
    if (gr_is_map(history->node)) add_document(loader, history->node, NULL);
}

static void check_cases(grue_loader *loader, const grue_node *cases) {
    for (int32_t i = 0; gr_is_map(cases) && i < cases->count; i++) {
        const grue_node *overlay = cases->pairs[i].value;
        if (!gr_is_map(overlay))
            gr_error(loader, overlay, "wrong-type",
                     "a case is a map of what it changes, but this is %s", gr_node_noun(overlay));
        const grue_node *inner = grue_node_key(overlay, gr_map_find(overlay, "cases", 5));
        if (inner) gr_error(loader, inner, "unknown-key", "a case cannot have cases of its own");
    }
}

static void add_case(grue_loader *loader, const grue_node *cases, const char *name) {
    const grue_node *key = grue_node_key(cases, gr_map_find(cases, name, strlen(name)));
    if (key) {
        add_case_layers(loader, key->history);
        return;
    }
    gr_phrase hint = gr_hint_from_keys(cases, name);
    if (!*hint.text) {
        gr_phrase_add(&hint, grue_node_count(cases) ? "; the cases are" : "; there are no cases");
        for (int32_t i = 0; gr_is_map(cases) && i < cases->count; i++)
            gr_phrase_add(&hint, "%s %s", i ? "," : "", cases->pairs[i].key->text);
    }
    gr_error(loader, cases, "unknown-case", "unknown case '%s'%s", name, hint.text);
    loader->incomplete = true;
}

void gr_gather_layers(grue_loader *loader) {
    grue_source top = {loader->def.path, 1, 1};
    /* Stock is brains and what they need, which a schema without them could not read. */
    bool has_brains = gr_schema_find_kind(loader->schema, "brains") >= 0;
    for (int32_t i = 0; has_brains && gr_stock[i].path; i++)
        if (!strchr(gr_stock[i].path, '/')) add_stock(loader, i, top, NULL);
    loader->stock_layers = loader->layers.count;
    if (gr_schema_reader_for(loader->schema, top.file))
        add_map_as_level(loader, top);
    else
        add_file(loader, top.file, top, NULL);
    if (loader->incomplete) return;
    const grue_node *cases = grue_node_get(gr_merge_layers(loader, "cases", true), "cases");
    check_cases(loader, cases);
    if (loader->def.case_name) add_case(loader, cases, loader->def.case_name);
    gr_add_overrides(loader, cases);
}
