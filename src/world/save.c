/* Writing a save. */
#include "world/save.h"

#include <string.h>

static uint64_t hash_node(uint64_t hash, const grue_node *node) {
    const char *text = grue_node_text(node);
    if (text) return grue_hash_bytes(hash, text, strlen(text));
    grue_node_type type = grue_node_type_of(node);
    hash = grue_hash_word(hash, (uint64_t)grue_node_count(node) << 2 | type);
    for (int32_t i = 0; i < grue_node_count(node); i++) {
        if (type == GRUE_NODE_MAP) hash = hash_node(hash, grue_node_key(node, i));
        hash = hash_node(hash, grue_node_item(node, i));
    }
    return hash;
}

/* Sections are summed, as their order means nothing. */
uint64_t gr_fingerprint(const grue_pack *pack) {
    const grue_node *root = grue_pack_root(pack);
    const grue_level *level = grue_pack_level(pack);
    uint64_t hash = grue_hash_bytes((uint64_t)level->width, level->cells,
                                    (size_t)level->width * (size_t)level->height);
    if (level->space) hash += level->space->fingerprint;
    for (int32_t i = 0; i < grue_node_count(root); i++) {
        const grue_node *key = grue_node_key(root, i);
        if (strcmp(grue_node_text(key), "cases") != 0)
            hash += hash_node(hash_node(0, key), grue_node_item(root, i));
    }
    return hash;
}

static void put_rows_of(gr_out *out, const gr_layout *layout, const grue_world *world,
                        const gr_table *table, uint32_t slot) {
    int32_t count = 0;
    gr_room room;
    const void *rows = gr_view_rows(world, table, slot, &room, &count);
    gr_shape shape = table->def->shape;
    if (shape == GR_ROWS || shape == GR_LISTS) gr_put_whole(out, (uint64_t)count);
    gr_put_rows(out, layout, rows, count);
}

static void put_table(gr_out *out, const grue_world *world, const gr_table *table, uint32_t only) {
    gr_layout layout;
    gr_put_heading(out, table->def, &layout);
    if (table->def->shape < GR_PER_ACTOR || only != GR_NOBODY) {
        put_rows_of(out, &layout, world, table, only);
        return;
    }
    GR_EACH_SLOT(world, slot) put_rows_of(out, &layout, world, table, slot);
}

static void put_slots(gr_out *out, const grue_world *world, uint32_t only) {
    uint32_t first = only == GR_NOBODY ? 0 : only;
    uint32_t end = only == GR_NOBODY ? world->slots : only + 1;
    gr_put_whole(out, end - first);
    for (uint32_t slot = first; slot < end; slot++)
        gr_put_whole(out, (uint64_t)world->bodies[slot].generation << 1 |
                              (world->bodies[slot].flags & GR_EXISTS));
}

static void put_annex(gr_out *out, const grue_world *world) {
    gr_annex annex;
    gr_annex_init(&annex, gr_allocator(world));
    if (!gr_annex_keep_intents(&annex, world) || !gr_annex_keep_cast(&annex, world))
        out->status = GRUE_ERROR_MEMORY;
    for (int32_t i = 0; gr_annex_table(&annex, i); i++)
        put_table(out, world, gr_annex_table(&annex, i), GR_NOBODY);
    gr_annex_free(&annex);
}

static void seal(gr_out *out) {
    grue_buffer *save = out->buffer;
    uint8_t *sum = gr_put_room(out, 8);
    if (!sum) return;
    gr_store_fixed(save->data + 12, save->size, 8);
    gr_store_fixed(sum, grue_hash_bytes(0, save->data, save->size - 8), 8);
}

grue_status gr_write_save(const grue_world *world, const gr_save_def *def, grue_buffer *save) {
    if (!save || (def->chunk_size && !def->chunk)) return GRUE_ERROR_ARGUMENT;
    bool whole = def->only == GR_NOBODY;
    gr_out out = {save, world->pack, gr_allocator(world)};
    save->size = 0;
    gr_put_bytes(&out, "GRUESAVE", 8);
    gr_put_fixed(&out, GRUE_SAVE_VERSION, 4);
    gr_put_fixed(&out, 0, 8);
    gr_put_whole(&out, !whole ? GR_SAVE_ONE_ACTOR : world->populated ? GR_SAVE_POPULATED : 0);
    gr_put_whole(&out, (uint64_t)world->now);
    gr_put_fixed(&out, whole ? gr_fingerprint(world->pack) : 0, 8);
    gr_put_block(&out, def->chunk, def->chunk_size);
    put_slots(&out, world, def->only);
    gr_table_walk walk = {0};
    for (const gr_table *table; (table = gr_next_table(world, &walk));)
        if (table->def->column_count > 0 && (whole || def->travels(table->def)))
            put_table(&out, world, table, def->only);
    if (whole) put_annex(&out, world);
    seal(&out);
    gr_out_free(&out);
    if (out.status) save->size = 0;
    return out.status;
}

grue_status grue_world_save(const grue_world *world, const void *chunk, size_t chunk_size,
                            grue_buffer *save) {
    grue_status status = gr_check_world(world);
    return status ? status
                  : gr_write_save(world, &(gr_save_def){chunk, chunk_size, GR_NOBODY}, save);
}
