/* Reading a loaded pack. */
#include "content/load.h"

void grue_pack_destroy(grue_pack *pack) {
    if (!pack) return;
    grue_allocator allocator = pack->pile.allocator;
    for (int32_t i = 0; i < pack->kind_count; i++) gr_names_free(&pack->names[i], &allocator);
    gr_array_free(&allocator, &pack->parts);
    gr_array_free(&allocator, &pack->files);
    for (int32_t i = 0; i < pack->texts.count; i++)
        gr_free(&allocator, *GR_AT(&pack->texts, char *, i));
    gr_array_free(&allocator, &pack->texts);
    gr_pile_free(&pack->pile);
    grue_schema_destroy(pack->own_schema);
    gr_free(&allocator, pack);
}

const grue_schema *gr_pack_schema(const grue_pack *pack) { return pack->schema; }
gr_language *gr_pack_language(const grue_pack *pack) { return pack->language; }

const grue_load_def *gr_pack_origin(const grue_pack *pack) { return &pack->origin; }

const char *gr_pack_text(const grue_pack *pack, int32_t index) {
    return *GR_AT(&pack->texts, char *, index);
}

const gr_names *gr_pack_names(const grue_pack *pack, int32_t kind) {
    return pack && kind >= 0 && kind < pack->kind_count ? &pack->names[kind] : NULL;
}

int32_t grue_pack_kind(const grue_pack *pack, const char *kind) {
    int32_t index = pack ? gr_schema_find_kind(pack->schema, kind) : -1;
    return gr_pack_names(pack, index) ? index : -1;
}

const char *grue_pack_kind_name(const grue_pack *pack, int32_t kind) {
    return gr_pack_names(pack, kind) ? gr_schema_kind(pack->schema, kind)->name : NULL;
}

grue_id grue_pack_find(const grue_pack *pack, const char *kind, const char *name) {
    const gr_names *names = gr_pack_names(pack, grue_pack_kind(pack, kind));
    return names && name ? gr_names_find(names, name, strlen(name)) : GRUE_NONE;
}

const char *grue_pack_name(const grue_pack *pack, const char *kind, grue_id id) {
    const gr_names *names = gr_pack_names(pack, grue_pack_kind(pack, kind));
    const gr_name *name = names ? gr_names_get(names, id) : NULL;
    return name ? name->text : NULL;
}

int32_t grue_pack_count(const grue_pack *pack, const char *kind) {
    const gr_names *names = gr_pack_names(pack, grue_pack_kind(pack, kind));
    return names ? names->names.count : 0;
}

const void *grue_pack_part(const grue_pack *pack, const char *section, const grue_type *type) {
    for (int32_t i = 0; pack && section && i < pack->parts.count; i++) {
        const gr_part *part = GR_AT(&pack->parts, gr_part, i);
        if (part->type == type && strcmp(part->section, section) == 0) return part->records;
    }
    return NULL;
}

const grue_type *grue_pack_type(const grue_pack *pack, const char *section, int32_t index) {
    return pack ? gr_nth_type(&pack->parts, section, index) : NULL;
}

const char *grue_pack_file(const grue_pack *pack, int32_t index) {
    if (!pack || index < 0 || index >= pack->files.count) return NULL;
    return *GR_AT(&pack->files, const char *, index);
}

const grue_node *grue_pack_root(const grue_pack *pack) { return pack ? pack->root : NULL; }
const grue_level *grue_pack_level(const grue_pack *pack) { return pack ? &pack->level : NULL; }
grue_time grue_pack_round(const grue_pack *pack) { return pack ? pack->round : 0; }
