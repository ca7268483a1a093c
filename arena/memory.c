/* The arena's vectors: growing, fitting, counting and freeing them. */
#include "state.h"

#define VECTOR(member, type)                                                                       \
    { offsetof(grue_arena, member), sizeof(type) }

const gr_vector_place gr_arena_vectors[] = {
    VECTOR(bodies, gr_body),
    VECTOR(origins, grue_id),
    VECTOR(names, char),
    VECTOR(activities, gr_activity),
    VECTOR(rosters, gr_rosters),
    VECTOR(conditions, gr_condition),
    VECTOR(missiles, gr_missile),
    VECTOR(gases, gr_gas),
    VECTOR(cues, gr_cue),
    VECTOR(due, gr_due),
    VECTOR(by_slot, int32_t),
    VECTOR(checks, gr_check),
    VECTOR(recorder.mark_names, gr_mark_name),
    [GR_STATE_VECTORS] = VECTOR(players, int32_t),
    VECTOR(errands, grue_intent),
    VECTOR(errand_values, grue_value),
    VECTOR(parcel, gr_parcel_item),
    VECTOR(nearby.heads, int32_t),
    VECTOR(nearby.links, int32_t),
    VECTOR(nearby.found, int32_t),
    VECTOR(recorder.list, grue_arena_record),
};

void *gr_arena_grow(grue_arena *arena, gr_vector *vector, size_t size, int32_t count) {
    void *first = gr_vector_add(&arena->allocator, vector, size, count);
    if (!first) arena->status = GRUE_ERROR_MEMORY;
    return first;
}

static void fit(grue_arena *arena, gr_vector *vector, size_t size, int32_t capacity) {
    if (!gr_vector_fit(&arena->allocator, vector, size, capacity))
        arena->status = GRUE_ERROR_MEMORY;
}

/* A share of a crowd, but enough for a small one, whose peaks do not average out. */
static int32_t some(int32_t crowd, int32_t share) {
    return crowd / share > 128 ? crowd / share : 128;
}

bool gr_arena_fit_parcel(grue_arena *arena, int32_t count) {
    if (count > arena->parcel.capacity)
        fit(arena, &arena->parcel, sizeof(gr_parcel_item), arena->bodies.capacity);
    return count <= arena->parcel.capacity;
}

void gr_arena_fit_memory(grue_arena *arena) {
    int32_t crowd = arena->bodies.count, spare = crowd / 128;
    if (crowd < 256) return;
    if (!arena->search) gr_arena_note(arena, grue_search_create(&arena->allocator, &arena->search));
    fit(arena, &arena->bodies, sizeof(gr_body), crowd + spare);
    fit(arena, &arena->by_slot, sizeof(int32_t), arena->by_slot.count + spare);
    fit(arena, &arena->names, 1, arena->names.count + 16 * spare);
    fit(arena, &arena->activities, sizeof(gr_activity), some(crowd, 32));
    fit(arena, &arena->errands, sizeof(grue_intent), some(crowd, 64));
    fit(arena, &arena->errand_values, sizeof(grue_value), some(crowd, 64));
    fit(arena, &arena->conditions, sizeof(gr_condition), some(crowd, 128));
    if (has_threads(arena)) gr_arena_fit_parcel(arena, crowd);
}

void gr_arena_free_memory(grue_arena *arena) {
    for (int32_t i = 0; i < COUNT(gr_arena_vectors); i++)
        gr_vector_free(&arena->allocator, vector_of(arena, i));
    gr_scratch_free(&arena->allocator, &arena->recorder.memory);
}

size_t grue_arena_size(const grue_arena *arena) {
    if (!arena) return 0;
    size_t size = sizeof *arena + gr_scratch_size(&arena->recorder.memory);
    for (int32_t i = 0; i < COUNT(gr_arena_vectors); i++)
        size += (size_t)vector_of(arena, i)->capacity * gr_arena_vectors[i].item_size;
    return size;
}
