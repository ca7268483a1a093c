/* Numbers the entries of each section, and decodes them into the pack's parts. */
#include "content/load.h"

static bool is_single(const grue_kind *kind) { return !kind || kind->flags & GRUE_KIND_SINGLE; }

static void name_entries(grue_loader *loader, int32_t index) {
    const grue_kind *kind = gr_schema_kind(loader->schema, index);
    size_t length = 0;
    for (const char *words = kind->builtin, *word; (word = gr_next_word(&words, &length));)
        (void)gr_loader_declare_name(loader, index, word, length);
    if (!(kind->flags & GRUE_KIND_SECTION) || is_single(kind)) return;
    const grue_node *section = gr_node_at(loader->pack->root, kind->name);
    if (!gr_is_null(section) && !gr_is_map(section)) {
        gr_error(loader, section, "wrong-type", "'%s' is a map with a name for each %s, not %s",
                 kind->name, kind->noun, gr_node_noun(section));
        loader->vocabularies[index].doubtful = true;
    }
    for (int32_t i = 0; gr_is_map(section) && i < section->count; i++) {
        const grue_node *key = section->pairs[i].key;
        if (key->count == 0) gr_error(loader, key, "wrong-type", "a name cannot be empty");
        (void)gr_loader_declare_name(loader, index, key->text, (size_t)key->count);
    }
}

/* Fields for a section that the schema never got have nothing to be read from. */
static void add_part(grue_loader *loader, const char *section, const grue_type *type) {
    int32_t index = gr_schema_find_kind(loader->schema, section);
    const grue_kind *kind = gr_schema_kind(loader->schema, index);
    if (*section && (!kind || !(kind->flags & GRUE_KIND_SECTION))) return;
    size_t count = is_single(kind) ? 1 : (size_t)loader->pack->names[index].names.count;
    void *records = grue_loader_alloc(loader, count * type->size);
    gr_part *part = records ? gr_push(loader, &loader->pack->parts, sizeof *part) : NULL;
    if (part) *part = (gr_part){kind ? kind->name : "", type, records};
}

/* `round` is read ahead of the rest, as any time may be written in turns. */
static void read_round(grue_loader *loader) {
    gr_header header = {0};
    gr_part part = {"", &gr_header_type, &header};
    gr_shape shape = {.noun = "", .parts = &part, .part_count = 1, .open = true};
    loader->pack->round = 0;
    gr_decode_record(&(gr_decoder){loader, "", GRUE_NONE}, &shape, loader->pack->root);
    loader->pack->round = header.round > 0 ? header.round : GRUE_SECOND;
}

void gr_name_entries(grue_loader *loader) {
    for (int32_t kind = 0; kind < loader->pack->kind_count; kind++) name_entries(loader, kind);
    for (int32_t i = 0; i < loader->schema->parts.count; i++) {
        const gr_part *part = GR_AT(&loader->schema->parts, gr_part, i);
        add_part(loader, part->section, part->type);
    }
    read_round(loader);
}

static bool has_key(const grue_loader *loader, const char *section, const char *key) {
    const grue_type *type = NULL;
    for (int32_t i = 0; (type = grue_pack_type(loader->pack, section, i)); i++)
        if (gr_type_field(type, key)) return true;
    return gr_schema_reserves(loader->schema, section, key);
}

void gr_loader_add_fields(grue_loader *loader, const char *section, const grue_type *type,
                          const grue_node *declared_at) {
    for (int32_t i = 0; i < type->field_count; i++) {
        const char *name = type->fields[i].name;
        if (!name || !has_key(loader, section, name)) continue;
        const grue_node *key =
            grue_node_key(declared_at, gr_map_find(declared_at, name, strlen(name)));
        gr_error(loader, key ? key : declared_at, "name-taken",
                 "'%s' is already a key of %s; choose another name", name,
                 *section ? section : "the file");
    }
    add_part(loader, section, type);
}

static gr_shape shape_of(grue_loader *loader, const grue_kind *kind) {
    const gr_array *all = &loader->pack->parts;
    gr_part *parts = gr_scratch(loader, (size_t)all->count * sizeof *parts);
    gr_shape shape = {.noun = kind ? kind->noun : "", .parts = parts};
    shape.section = kind ? kind->name : "";
    shape.extends = kind && kind->flags & GRUE_KIND_EXTENDS;
    for (int32_t i = 0; parts && i < all->count; i++)
        if (strcmp(GR_AT(all, gr_part, i)->section, shape.section) == 0)
            parts[shape.part_count++] = *GR_AT(all, gr_part, i);
    return shape;
}

static void decode_section(grue_loader *loader, int32_t index) {
    const grue_kind *kind = gr_schema_kind(loader->schema, index);
    gr_shape shape = shape_of(loader, kind);
    const grue_node *section = gr_node_at(loader->pack->root, shape.section);
    gr_decoder decoder = {loader, shape.section, GRUE_NONE};
    int32_t top = gr_path_enter(loader, shape.section);
    if (is_single(kind)) gr_decode_record(&decoder, &shape, section);
    int32_t count = is_single(kind) ? 0 : loader->pack->names[index].names.count;
    for (grue_id id = 0; id < count && !loader->incomplete; id++) {
        const char *name = gr_names_get(&loader->pack->names[index], id)->text;
        int32_t path = gr_path_enter(loader, name);
        decoder.entry = shape.index = id;
        gr_decode_record(&decoder, &shape, grue_node_get(section, name));
        gr_path_leave(loader, path);
    }
    gr_path_leave(loader, top);
}

/* The cases that were not asked for are only overlays, but their top keys can be checked. */
static void check_case_keys(grue_loader *loader, const gr_shape *top) {
    const grue_node *cases = grue_node_get(loader->pack->root, "cases");
    for (int32_t i = 0; gr_is_map(cases) && i < cases->count; i++)
        (void)gr_check_keys(loader, top, cases->pairs[i].value);
}

void gr_decode_sections(grue_loader *loader) {
    /* A misspelt section is found first, to excuse the uses of what it holds. */
    gr_shape top = shape_of(loader, NULL);
    (void)gr_check_keys(loader, &top, loader->pack->root);
    for (int32_t index = 0; index < loader->pack->kind_count && !loader->incomplete; index++) {
        const grue_kind *kind = gr_schema_kind(loader->schema, index);
        if (kind->flags & GRUE_KIND_SECTION && strcmp(kind->name, "cases") != 0)
            decode_section(loader, index);
    }
    if (!loader->incomplete) decode_section(loader, GR_TOP);
    if (!loader->incomplete) gr_report_undeclared(loader);
    check_case_keys(loader, &top);
}
