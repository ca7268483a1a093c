/* Tilesets, and the custom properties that tiles and objects carry. */
#include "tiled.h"

#include <stdio.h>

enum { MOST_TILESETS = 4096 };

/* ---- Properties ---- */

static gr_item *read_property(gr_import *import, const gr_item *property);

static gr_item *read_properties(gr_import *import, gr_items items) {
    gr_item *first = NULL, **tail = &first;
    for (const gr_item *item; (item = gr_items_next(&items)) != NULL;) {
        *tail = read_property(import, item);
        if (*tail) tail = &(*tail)->next;
    }
    return first;
}

static gr_item *read_property(gr_import *import, const gr_item *property) {
    const char *type = gr_item_text(import, property, "type");
    gr_item *read = gr_item_create(import, GR_ITEM_NULL, gr_item_text(import, property, "name"),
                                   property->source);
    if (!read) return NULL;
    const gr_item *value = gr_item_get(property, "value");
    if (!value) value = gr_item_get(property, GR_ITEM_BODY);
    if (gr_text_same(type, "list")) {
        read->kind = GR_ITEM_LIST;
        read->first = read_properties(import, gr_items_in(import, property, "value", "item"));
    } else if (gr_item_get(property, "properties")) {
        read->kind = GR_ITEM_MAP;
        read->first = (gr_item *)gr_tiled_properties(import, property);
    } else if (value && gr_text_same(type, "object") && value->kind == GR_ITEM_TEXT) {
        read->kind = GR_ITEM_REFERENCE;
        gr_item_set_text(read, gr_text_same(value->text, "0") ? "" : value->text);
    } else if (value && (value->kind == GR_ITEM_MAP || !gr_text_same(type, "class"))) {
        const char *name = read->name;
        *read = *value;
        read->name = name;
        read->next = NULL;
    }
    return read;
}

const gr_item *gr_tiled_properties(gr_import *import, const gr_item *owner) {
    const gr_item *properties = gr_item_get(owner, "properties");
    if (!properties || properties->kind != GR_ITEM_MAP)
        return read_properties(import, gr_items_in(import, owner, "properties", NULL));
    const gr_item *first = properties->first;
    if (first && first->kind == GR_ITEM_MAP && gr_text_same(first->name, "property"))
        return read_properties(import, (gr_items){import, first, "property"});
    return first; /* JSON before Tiled 1.2 has plain keys and values */
}

const char *gr_tiled_class(gr_import *import, const gr_item *owner) {
    const char *name = gr_item_text(import, owner, "class");
    return name[0] ? name : gr_item_text(import, owner, "type");
}

/* ---- Tilesets ---- */

static void add_tile(gr_tiled *tiled, gr_tileset *tileset, const char *id, const gr_item *item,
                     const gr_item *properties) {
    gr_tile *tile = gr_dictionary_get(&tileset->tiles, id);
    if (!tile) tile = gr_import_alloc(tiled->import, sizeof *tile);
    if (!tile) return;
    if (!tile->class_name) tile->class_name = gr_tiled_class(tiled->import, item);
    if (properties) tile->properties = properties;
    tile->look.source = item->source;
    gr_look_read(&tiled->ground, &tile->look, properties);
    gr_look_name(&tiled->ground, &tile->look, tile->class_name);
    gr_dictionary_set(tiled->import, &tileset->tiles, id, tile);
}

/* Before Tiled 1.2, JSON kept tiles and their properties in two objects keyed by id. */
static void add_keyed_tiles(gr_tiled *tiled, gr_tileset *tileset, const gr_item *tiles,
                            bool are_properties) {
    if (!tiles || tiles->kind != GR_ITEM_MAP) return;
    for (const gr_item *item = tiles->first; item; item = item->next)
        if (item->kind == GR_ITEM_MAP)
            add_tile(tiled, tileset, item->name, item, are_properties ? item->first : NULL);
}

static void read_tiles(gr_tiled *tiled, gr_tileset *tileset, const gr_item *root) {
    gr_import *import = tiled->import;
    const gr_item *keyed = gr_item_get(root, "tiles");
    add_keyed_tiles(tiled, tileset, keyed, false);
    add_keyed_tiles(tiled, tileset, gr_item_get(root, "tileproperties"), true);
    if (keyed && keyed->kind == GR_ITEM_MAP) return;
    gr_items tiles = gr_items_in(import, root, "tiles", "tile");
    for (const gr_item *tile; (tile = gr_items_next(&tiles)) != NULL;) {
        long long id = gr_item_whole(import, tile, "id", 0, GR_TILED_ID_BITS);
        const gr_item *properties = gr_tiled_properties(import, tile);
        add_tile(tiled, tileset, gr_import_format(import, "%lld", id), tile, properties);
    }
}

static gr_point anchor_of(const gr_tiled *tiled, const char *alignment) {
    static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (gr_text_same(alignment, names[row * 3 + column]))
                return (gr_point){column / 2.0, row / 2.0};
    return (gr_point){tiled->isometric ? 0.5 : 0, 1};
}

static gr_tileset *read_tileset(gr_tiled *tiled, const gr_item *root) {
    gr_import *import = tiled->import;
    gr_tileset *tileset = gr_import_alloc(import, sizeof *tileset);
    if (!tileset) return NULL;
    tileset->anchor = anchor_of(tiled, gr_item_text(import, root, "objectalignment"));
    tileset->tile_size.x = gr_item_number(import, root, "tilewidth", tiled->tile_size.x);
    tileset->tile_size.y = gr_item_number(import, root, "tileheight", tiled->tile_size.y);
    read_tiles(tiled, tileset, root);
    return tileset;
}

static const gr_tileset *load_tileset(gr_tiled *tiled, const gr_item *source) {
    gr_import *import = tiled->import;
    const char *path = source->kind == GR_ITEM_TEXT
                           ? grue_loader_path(import->loader, source->source.file, source->text)
                           : NULL;
    gr_tileset *tileset = gr_dictionary_get(&tiled->tileset_files, path);
    if (tileset) return tileset;
    /* Tilesets built into the editor, for automapping, are no files. */
    if (path && source->text[0] == ':') return read_tileset(tiled, NULL);
    const gr_item *root = gr_document_follow(import, source);
    if (!root) return NULL;
    const char *type = root->name ? root->name : gr_item_text(import, root, "type");
    if (root->kind != GR_ITEM_MAP || !gr_text_among(type, "|tileset"))
        gr_import_fail(import, root->source, "bad-map", "this file is not a Tiled tileset");
    tileset = read_tileset(tiled, root);
    if (path) gr_dictionary_set(import, &tiled->tileset_files, path, tileset);
    return tileset;
}

static void add_use(gr_tiled *tiled, const gr_item *item, gr_tilesets *tilesets) {
    uint32_t first = (uint32_t)gr_item_whole(tiled->import, item, "firstgid", 1, GR_TILED_ID_BITS);
    const gr_item *source = gr_item_get(item, "source");
    const gr_tileset *tileset = source ? load_tileset(tiled, source) : read_tileset(tiled, item);
    if (!tileset) return;
    int32_t at = tilesets->count++;
    for (; at > 0 && tilesets->uses[at - 1].first > first; at--)
        tilesets->uses[at] = tilesets->uses[at - 1];
    tilesets->uses[at] = (struct gr_tileset_use){first, tileset};
}

void gr_tilesets_read(gr_tiled *tiled, const gr_item *owner, gr_tilesets *tilesets) {
    gr_items items = gr_items_in(tiled->import, owner, "tilesets", "tileset"), counted = items;
    size_t count = 0;
    for (const gr_item *item; (item = gr_items_next(&counted)) != NULL;)
        if (++count > MOST_TILESETS)
            gr_import_fail(tiled->import, item->source, "limit",
                           "the map passes the limit of %d tilesets", MOST_TILESETS);
    tilesets->uses = gr_import_alloc(tiled->import, count * sizeof *tilesets->uses);
    for (const gr_item *item; tilesets->uses && (item = gr_items_next(&items)) != NULL;)
        add_use(tiled, item, tilesets);
}

const gr_tile *gr_tilesets_find(const gr_tilesets *tilesets, uint32_t gid,
                                const gr_tileset **tileset) {
    gid &= GR_TILED_ID_BITS;
    int32_t low = 0, high = tilesets->count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (tilesets->uses[middle].first <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0) return NULL;
    const struct gr_tileset_use *use = &tilesets->uses[low - 1];
    if (tileset) *tileset = use->tileset;
    if (use->tileset->tiles.count == 0) return NULL;
    char id[16];
    (void)snprintf(id, sizeof id, "%lu", (unsigned long)(gid - use->first));
    return gr_dictionary_get(&use->tileset->tiles, id);
}
