/* The arena's saves, reloads and snapshots. Its state is the start of its struct, up to
 * `allocator`, and the first of gr_arena_vectors. */
#include "save.h"

#define STATE_BYTES offsetof(grue_arena, allocator)

static void free_state(grue_arena *arena) {
    for (int32_t i = 0; i < GR_STATE_VECTORS; i++)
        gr_vector_free(&arena->allocator, vector_of(arena, i));
}

/* Moves the state, and leaves each arena its settings and scratch memory. */
static void move_state(grue_arena *to, const grue_arena *from) {
    memcpy(to, from, STATE_BYTES);
    for (int32_t i = 0; i < GR_STATE_VECTORS; i++) *vector_of(to, i) = *vector_of(from, i);
    to->pack = from->pack;
    to->rules = from->rules;
    to->intents_read = from->intents_read;
    to->nearby.fresh = to->players_fresh = false;
}

/* The world's trace starts empty, and a script that has begun to listen needs it. */
static void start_afresh(grue_arena *arena) {
    gr_recorder *recorder = &arena->recorder;
    arena->traces_read = recorder->list.count = 0;
    recorder->needed = recorder->kept || gr_script_listens(arena->rules.scenario);
    if (!recorder->kept)
        grue_world_set_trace(arena->world, recorder->needed ? GRUE_TRACE_EVENTS : GRUE_TRACE_OFF);
}

static grue_status check_arena(const grue_arena *arena) {
    if (!arena) return GRUE_ERROR_ARGUMENT;
    return arena->stepping || arena->running ? GRUE_ERROR_BUSY : GRUE_OK;
}

/* ---- Saves and reloads ---- */

grue_status grue_arena_save(const grue_arena *arena, grue_buffer *save) {
    grue_status status = check_arena(arena);
    if (status) return status;
    grue_buffer chunk = {.allocator = arena->allocator};
    status = gr_saved_write(arena, &chunk);
    if (!status) status = grue_world_save(arena->world, chunk.data, chunk.size, save);
    grue_buffer_free(&chunk);
    return status;
}

typedef struct change {
    grue_arena *arena;
    const void *chunk;
    size_t chunk_size;
} change;

static grue_status accept(void *user, grue_world *world, bool mended) {
    const change *work = user;
    grue_arena *arena = work->arena, old = *arena;
    grue_arena empty = {.clock = old.clock,
                        .free_condition = -1,
                        .pack = grue_world_pack(world),
                        .rules = gr_arena_find_rules(grue_world_pack(world))};
    const gr_scenario *was = old.rules.scenario, *now = empty.rules.scenario;
    if (old.clock.tick == was->tick) empty.clock.tick = now->tick;
    if (old.clock.duration == was->duration) empty.clock.duration = now->duration;
    move_state(arena, &empty);
    if (gr_saved_read(arena, work->chunk, work->chunk_size) == GRUE_OK && mended)
        gr_saved_mend(arena);
    grue_status status = arena->status;
    arena->status = GRUE_OK;
    free_state(status ? arena : &old);
    if (status) move_state(arena, &old);
    if (status) return status;
    start_afresh(arena);
    gr_arena_fit_memory(arena);
    return GRUE_OK;
}

grue_status grue_arena_load(grue_arena *arena, const void *save, size_t size, grue_notes **notes) {
    if (notes) *notes = NULL;
    grue_status status = save || size == 0 ? check_arena(arena) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    grue_save_info info = {0};
    grue_save_inspect(save, size, &info, sizeof info); /* the world says what is wrong, if any */
    change work = {arena, info.chunk, info.chunk_size};
    grue_change_def def = {sizeof def, save ? save : "", size, NULL, accept, &work};
    return grue_world_change(arena->world, &def, notes);
}

grue_status grue_arena_reload(grue_arena *arena, const grue_pack *pack, grue_notes **notes) {
    if (notes) *notes = NULL;
    grue_status status = check_arena(arena);
    if (status) return status;
    if (!grue_pack_part(pack, "", &gr_scenario_type)) return GRUE_ERROR_ARGUMENT;
    grue_buffer chunk = {.allocator = arena->allocator};
    status = gr_saved_write(arena, &chunk);
    change work = {arena, chunk.data, chunk.size};
    grue_change_def def = {sizeof def, NULL, 0, pack, accept, &work};
    if (!status) status = grue_world_change(arena->world, &def, notes);
    grue_buffer_free(&chunk);
    return status;
}

/* ---- Snapshots ---- */

struct grue_arena_snapshot {
    grue_arena arena; /* only its state and its allocator */
    grue_snapshot *world;
};

static bool make_room(grue_arena *in, const grue_arena *for_state) {
    for (int32_t i = 0; i < GR_STATE_VECTORS; i++) {
        gr_vector *vector = vector_of(in, i);
        int32_t count = vector->count, wanted = vector_of(for_state, i)->count;
        if (wanted > vector->capacity &&
            !gr_vector_add(&in->allocator, vector, gr_arena_vectors[i].item_size, wanted - count))
            return false;
        vector->count = count;
    }
    return true;
}

static void copy_state(grue_arena *to, const grue_arena *from) {
    gr_vector own[GR_STATE_VECTORS];
    for (int32_t i = 0; i < GR_STATE_VECTORS; i++) own[i] = *vector_of(to, i);
    move_state(to, from);
    for (int32_t i = 0; i < GR_STATE_VECTORS; i++) {
        const gr_vector *theirs = vector_of(from, i);
        own[i].count = theirs->count;
        if (theirs->count > 0)
            memcpy(own[i].items, theirs->items,
                   (size_t)theirs->count * gr_arena_vectors[i].item_size);
        *vector_of(to, i) = own[i];
    }
}

grue_status grue_arena_take_snapshot(const grue_arena *arena, grue_arena_snapshot **out) {
    grue_status status = out ? check_arena(arena) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    grue_arena_snapshot *snapshot =
        *out ? *out : grue_resize(&arena->allocator, NULL, sizeof *snapshot);
    if (!snapshot) return GRUE_ERROR_MEMORY;
    if (!*out) *snapshot = (grue_arena_snapshot){.arena.allocator = arena->allocator};
    status = make_room(&snapshot->arena, arena)
                 ? grue_world_take_snapshot(arena->world, &snapshot->world)
                 : GRUE_ERROR_MEMORY;
    if (status) {
        if (!*out) grue_arena_snapshot_destroy(snapshot);
        return status;
    }
    copy_state(&snapshot->arena, arena);
    *out = snapshot;
    return GRUE_OK;
}

grue_status grue_arena_restore(grue_arena *arena, const grue_arena_snapshot *snapshot) {
    grue_status status = snapshot ? check_arena(arena) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    if (!make_room(arena, &snapshot->arena)) return GRUE_ERROR_MEMORY;
    status = grue_world_restore(arena->world, snapshot->world);
    if (status) return status;
    copy_state(arena, &snapshot->arena);
    start_afresh(arena);
    return GRUE_OK;
}

size_t grue_arena_snapshot_size(const grue_arena_snapshot *snapshot) {
    if (!snapshot) return 0;
    size_t size = grue_snapshot_size(snapshot->world);
    for (int32_t i = 0; i < GR_STATE_VECTORS; i++)
        size += (size_t)vector_of(&snapshot->arena, i)->count * gr_arena_vectors[i].item_size;
    return size;
}

void grue_arena_snapshot_destroy(grue_arena_snapshot *snapshot) {
    if (!snapshot) return;
    grue_allocator allocator = snapshot->arena.allocator;
    free_state(&snapshot->arena);
    grue_snapshot_destroy(snapshot->world);
    grue_resize(&allocator, snapshot, 0);
}
