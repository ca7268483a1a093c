/* The stages of a load, and the loader's memory. A failed allocation marks the load and returns
 * null; every stage copes with that null, and no stage starts after one. */
#include "content/load.h"

void gr_loader_out_of_memory(grue_loader *loader) {
    loader->out_of_memory = loader->incomplete = true;
}

static void *checked(grue_loader *loader, void *block) {
    if (!block) gr_loader_out_of_memory(loader);
    return block;
}

void *grue_loader_alloc(grue_loader *loader, size_t size) {
    return loader ? checked(loader, gr_pile_alloc(&loader->pack->pile, size)) : NULL;
}

void *gr_scratch(grue_loader *loader, size_t size) {
    return checked(loader, gr_pile_alloc(&loader->scratch, size));
}

void *gr_push(grue_loader *loader, gr_array *array, size_t size) {
    return checked(loader, gr_array_add(loader->allocator, array, size, 1));
}

bool gr_spend(grue_loader *loader, int32_t values, const grue_node *node) {
    loader->spent += values;
    if (loader->spent > GR_MAX_VALUES && !loader->incomplete) {
        gr_error(loader, node, "limit", "content expands past the limit of 20 million values");
        loader->incomplete = true;
    }
    return !loader->incomplete;
}

bool gr_loader_lints(const grue_loader *loader) { return loader->def.lint; }

gr_pile *gr_loader_pile(grue_loader *loader) { return &loader->pack->pile; }

void gr_loader_set_language(grue_loader *loader, gr_language *language) {
    loader->pack->language = language;
}

const grue_pack *grue_loader_pack(const grue_loader *loader) {
    return loader ? loader->pack : NULL;
}

const grue_schema *grue_loader_schema(const grue_loader *loader) {
    return loader ? loader->schema : NULL;
}

const grue_allocator *grue_loader_allocator(const grue_loader *loader) {
    return loader ? loader->allocator : NULL;
}

void *grue_loader_part(grue_loader *loader, const char *section, const grue_type *type) {
    return (void *)grue_pack_part(grue_loader_pack(loader), section, type);
}

static const char *keep_text(grue_loader *loader, const char *text) {
    return text ? checked(loader, gr_pile_text(&loader->pack->pile, text, strlen(text))) : NULL;
}

static void keep_origin(grue_loader *loader) {
    const grue_load_def *def = &loader->def;
    const char **sets = grue_loader_alloc(loader, (size_t)def->set_count * sizeof *sets);
    for (int32_t i = 0; sets && i < def->set_count; i++) sets[i] = keep_text(loader, def->sets[i]);
    loader->pack->origin = (grue_load_def){.path = def->path,
                                           .case_name = keep_text(loader, def->case_name),
                                           .sets = sets,
                                           .set_count = def->set_count};
}

static void start(grue_loader *loader) {
    grue_pack *pack = loader->pack;
    size_t kinds = (size_t)loader->schema->kinds.count;
    pack->names = grue_loader_alloc(loader, kinds * sizeof *pack->names);
    loader->vocabularies = gr_scratch(loader, kinds * sizeof *loader->vocabularies);
    if (loader->out_of_memory) return;
    pack->kind_count = (int32_t)kinds;
    loader->tidy_path = grue_loader_path(loader, NULL, loader->def.path);
    (void)gr_file_named(loader, loader->def.path, &loader->def.path);
    keep_origin(loader);
}

static void merge(grue_loader *loader) {
    grue_node *root = gr_merge_layers(loader, NULL, false);
    int32_t include = gr_map_find(root, "include", strlen("include"));
    if (include >= 0) { /* spent, and only one file's anyway */
        root->pairs[include].value = NULL;
        gr_map_compact(root);
    }
    loader->pack->root = root;
    if (!loader->out_of_memory) gr_resolve_extends(loader, root);
}

static void prepare(grue_loader *loader) {
    const gr_array *hooks = &loader->schema->prepares;
    for (int32_t i = 0; i < hooks->count && !loader->out_of_memory; i++)
        GR_AT(hooks, gr_hook, i)->run(loader);
}

/* A check may rely on those before it having passed. */
static void check(grue_loader *loader) {
    const gr_array *hooks = &loader->schema->checks;
    for (int32_t i = 0; i < hooks->count && loader->errors == 0 && !loader->out_of_memory; i++)
        GR_AT(hooks, gr_hook, i)->run(loader);
    if (loader->errors == 0) gr_report_undeclared(loader);
}

static void run_stages(grue_loader *loader) {
    static void (*const stages[])(grue_loader *) = {
        start,   gr_gather_layers,   gr_read_level_file, merge, gr_name_entries,
        prepare, gr_decode_sections, gr_finish_level,    check};
    for (int32_t i = 0; i < GR_COUNT(stages) && !loader->incomplete; i++) stages[i](loader);
}

static void release(grue_loader *loader) {
    const grue_allocator *allocator = loader->allocator;
    for (int32_t i = 0; i < loader->pack->kind_count; i++)
        gr_array_free(allocator, &loader->vocabularies[i].declared);
    gr_array_free(allocator, &loader->layers);
    gr_array_free(allocator, &loader->uses);
    gr_array_free(allocator, &loader->plans);
    gr_array_free(allocator, &loader->path);
    gr_array_free(allocator, &loader->reports);
    gr_files_free(loader);
    gr_pile_free(&loader->scratch);
}

void grue_load_defaults(grue_load_def *def, size_t size) {
    grue_load_def defaults = {0};
    grue_sized_give(def, size, &defaults, sizeof defaults);
}

static bool def_is_valid(const grue_load_def *def) {
    if ((!def->path && !def->text) || def->set_count < 0) return false;
    for (int32_t i = 0; i < def->set_count; i++)
        if (!def->sets || !def->sets[i]) return false;
    return !def->files.open == !def->files.read;
}

grue_status grue_pack_load(const grue_load_def *def, grue_pack **pack,
                           grue_diagnostics **diagnostics) {
    if (pack) *pack = NULL;
    if (diagnostics) *diagnostics = NULL;
    grue_loader loader = {.failure = GRUE_ERROR_CONTENT};
    if (!pack || !grue_sized_take(&loader.def, sizeof loader.def, def) ||
        !def_is_valid(&loader.def))
        return GRUE_ERROR_ARGUMENT;
    if (!loader.def.path) loader.def.path = "content";
    loader.pack = gr_alloc(&loader.def.allocator, 1, sizeof *loader.pack);
    if (!loader.pack) return GRUE_ERROR_MEMORY;
    if (!loader.def.schema && grue_schema_create(&loader.def.allocator, &loader.pack->own_schema)) {
        gr_free(&loader.def.allocator, loader.pack);
        return GRUE_ERROR_MEMORY;
    }
    loader.schema = loader.pack->schema =
        loader.def.schema ? loader.def.schema : loader.pack->own_schema;
    loader.scratch.allocator = loader.pack->pile.allocator = loader.def.allocator;
    loader.allocator = &loader.pack->pile.allocator;

    run_stages(&loader);
    if (diagnostics) *diagnostics = gr_diagnostics_finish(&loader);
    release(&loader);
    if (loader.errors == 0 && !loader.incomplete) {
        *pack = loader.pack;
        return GRUE_OK;
    }
    grue_pack_destroy(loader.pack);
    return loader.out_of_memory ? GRUE_ERROR_MEMORY : loader.failure;
}
