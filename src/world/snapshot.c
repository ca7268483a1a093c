/* Rollback. A snapshot is each table's rows, end to end. Restoring fills the state that the last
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

/* Each list that is not empty comes after its slot and count, and the number of slots ends them. */
static void put_lists(copier *to, const gr_table *table, uint32_t slots) {
    for (uint32_t slot = 0; (slot = gr_next_list(table, slot, slots)) < slots; slot++) {
        int32_t count = 0;
        const void *rows = gr_list(table, slot, &count);
        put(to, &slot, sizeof slot);
        put(to, &count, sizeof count);
        put(to, rows, (size_t)count * table->row_size);
    }
    put(to, &slots, sizeof slots);
}

static size_t put_world(const grue_world *world, char *bytes) {
    copier to = {bytes};
    put(&to, &world->slots, sizeof world->slots);
    gr_table_walk walk = {0};
    for (const gr_table *table; (table = gr_next_table(world, &walk));) {
        if (table->def->shape == GR_LISTS)
            put_lists(&to, table, world->slots);
        else
            put_array(&to, &table->rows, table->row_size);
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

/* The table may still hold the lists of an earlier state, whose blocks are used again. */
static bool get_lists(const char **from, gr_table *table, uint32_t slots) {
    if (!gr_table_grow(table, (int32_t)slots)) return false;
    for (uint32_t done = 0, slot = 0;; done = slot + 1) {
        get(from, &slot, sizeof slot);
        while ((done = gr_next_list(table, done, slot)) < slot) gr_table_wipe(table, done);
        if (slot == slots) break;
        int32_t count = 0;
        get(from, &count, sizeof count);
        if (!gr_list_assign(table, slot, *from, count)) return false;
        *from += (size_t)count * table->row_size;
    }
    gr_lists_clear(table, slots);
    return true;
}

static bool get_table(const char **from, gr_table *table, uint32_t slots) {
    if (table->def->shape == GR_LISTS) return get_lists(from, table, slots);
    return gr_table_reserve(table, (int32_t)slots) &&
           get_array(from, table->allocator, &table->rows, table->row_size);
}

static grue_status fill(grue_world *world, const grue_snapshot *snapshot, bool reused) {
    const char *from = snapshot->bytes;
    uint32_t slots = 0;
    get(&from, &slots, sizeof slots);
    gr_table_walk walk = {0};
    for (gr_table *table; (table = gr_next_table(world, &walk));)
        if (!get_table(&from, table, slots)) return GRUE_ERROR_MEMORY;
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
