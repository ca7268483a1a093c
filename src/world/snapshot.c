/* Rollback. A snapshot is each table's arrays, end to end. Restoring fills the state that the last
 * restore displaced and then swaps, so it can fail without harm and reuses its memory and grid. */
#include "space/mend.h"
#include "state/actors.h"
#include "world/tape.h"
#include "world/world.h"

#include <string.h>

struct grue_snapshot {
    grue_allocator allocator;
    const grue_pack *pack;
    int32_t intents_read;
    bool populated;
    char *bytes;
    size_t size, capacity;
};

/* ---- Taking one: first to measure, with `bytes` null, and then to copy ---- */

typedef struct copier {
    char *bytes;
    size_t size;
} copier;

static void put(copier *to, const void *bytes, size_t size) {
    if (to->bytes && size) memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

static void put_array(copier *to, const gr_array *array, size_t item_size) {
    put(to, &array->count, sizeof array->count);
    put(to, array->items, (size_t)array->count * item_size);
}

static size_t item_size(const gr_table *table) {
    return table->def->shape == GR_LISTS ? sizeof(gr_span) : table->row_size;
}

static size_t put_world(const grue_world *world, char *bytes) {
    copier to = {bytes};
    gr_table_walk walk = {0};
    for (const gr_table *table; (table = gr_next_table(world, &walk));) {
        put_array(&to, &table->rows, item_size(table));
        put(&to, &table->heaps.count, sizeof table->heaps.count);
        for (int32_t i = 0; i < table->heaps.count; i++) {
            const gr_heap *heap = GR_AT(&table->heaps, gr_heap, i);
            put(&to, heap, sizeof *heap);
            put_array(&to, &heap->rows, table->row_size);
        }
    }
    put_array(&to, &world->lane.intents, sizeof(grue_intent));
    put_array(&to, &world->lane.values, sizeof(grue_value));
    return to.size;
}

static bool make_room(grue_snapshot *snapshot, size_t size) {
    if (size <= snapshot->capacity) return true;
    size_t capacity = snapshot->bytes ? size + size / 8 : size;
    char *bytes = grue_resize(&snapshot->allocator, snapshot->bytes, capacity);
    if (!bytes) return false;
    snapshot->bytes = bytes;
    snapshot->capacity = capacity;
    return true;
}

grue_status grue_world_take_snapshot(const grue_world *world, grue_snapshot **out) {
    grue_status status = out ? gr_check_world(world) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    grue_snapshot *snapshot = *out ? *out : gr_alloc(gr_allocator(world), 1, sizeof *snapshot);
    if (!snapshot) return GRUE_ERROR_MEMORY;
    if (!*out) snapshot->allocator = world->def.allocator;
    if (!make_room(snapshot, put_world(world, NULL))) {
        if (!*out) grue_snapshot_destroy(snapshot);
        return GRUE_ERROR_MEMORY;
    }
    snapshot->size = put_world(world, snapshot->bytes);
    snapshot->pack = world->pack;
    snapshot->intents_read = world->intents_read;
    snapshot->populated = world->populated;
    *out = snapshot;
    return GRUE_OK;
}

size_t grue_snapshot_size(const grue_snapshot *snapshot) { return snapshot ? snapshot->size : 0; }

void grue_snapshot_destroy(grue_snapshot *snapshot) {
    if (!snapshot) return;
    grue_allocator allocator = snapshot->allocator;
    gr_free(&allocator, snapshot->bytes);
    gr_free(&allocator, snapshot);
}

/* ---- Restoring ---- */

static void get(const char **from, void *bytes, size_t size) {
    if (size) memcpy(bytes, *from, size);
    *from += size;
}

static bool get_array(const char **from, const grue_allocator *allocator, gr_array *array,
                      size_t size) {
    int32_t count = 0;
    get(from, &count, sizeof count);
    if (count > 0 && !gr_array_reserve(allocator, array, size, count)) return false;
    array->count = count;
    get(from, array->items, (size_t)count * size);
    return true;
}

static bool get_table(const char **from, gr_table *table) {
    int32_t count = 0;
    gr_array *heaps = &table->heaps;
    if (!get_array(from, table->allocator, &table->rows, item_size(table))) return false;
    get(from, &count, sizeof count);
    for (; heaps->count > count; heaps->count--)
        gr_array_free(table->allocator, &GR_AT(heaps, gr_heap, heaps->count - 1)->rows);
    if (count > heaps->count &&
        !gr_array_add(table->allocator, heaps, sizeof(gr_heap), count - heaps->count))
        return false;
    for (int32_t i = 0; i < count; i++) {
        gr_heap *heap = GR_AT(heaps, gr_heap, i);
        gr_array own = heap->rows;
        get(from, heap, sizeof *heap);
        heap->rows = own;
        if (!get_array(from, table->allocator, &heap->rows, table->row_size)) return false;
    }
    return true;
}

static grue_status fill(grue_world *world, const grue_snapshot *snapshot, bool reused) {
    const char *from = snapshot->bytes;
    gr_table_walk walk = {0};
    for (gr_table *table; (table = gr_next_table(world, &walk));)
        if (!get_table(&from, table)) return GRUE_ERROR_MEMORY;
    gr_lane *lane = &world->lane;
    if (!get_array(&from, gr_allocator(world), &lane->intents, sizeof(grue_intent)) ||
        !get_array(&from, gr_allocator(world), &lane->values, sizeof(grue_value)))
        return GRUE_ERROR_MEMORY;
    lane->trace.count = world->trace_read = 0;
    world->intents_read = snapshot->intents_read;
    world->populated = snapshot->populated;
    world->def.seed = gr_clock_of(world)->seed;
    if (!reused) return gr_world_bind(world);
    grue_status status = GRUE_OK;
    for (int32_t i = 0; !status && i < GR_MODULE_COUNT; i++) {
        if (i == GR_MODULE_SPACE)
            status = gr_space_rewind(world);
        else if (world->modules[i]->bind)
            status = world->modules[i]->bind(world);
    }
    lane->end = world->slots;
    return status;
}

grue_status grue_world_restore(grue_world *world, const grue_snapshot *snapshot) {
    grue_status status = snapshot ? gr_check_world(world) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    bool same_pack = world->pack == snapshot->pack;
    bool reused = world->spare && same_pack;
    grue_world *other = reused ? world->spare : gr_alloc(gr_allocator(world), 1, sizeof *other);
    if (!other) return GRUE_ERROR_MEMORY;
    if (reused) {
        world->spare = NULL;
        gr_world_swap(world, other);
    } else {
        *other = *world;
        status = gr_world_furnish(world, snapshot->pack);
    }
    if (!status) status = fill(world, snapshot, reused);
    if (status) gr_world_swap(world, other);
    if (!status && same_pack) {
        world->spare = other;
    } else {
        gr_world_discard(world, other);
        gr_free(gr_allocator(world), other);
    }
    if (!status) gr_tape_state(world);
    return status;
}
