#include "fuzz.h"

#include "grue/detour.h"
#include "grue/formats.h"
#include "grue/lua.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const fuzz_target FUZZ_TARGETS[] = {{"content", fuzz_content},
                                    {"expression", fuzz_expression},
                                    {"movingai", fuzz_movingai},
                                    {"queries", fuzz_queries},
                                    {"tiled", fuzz_tiled},
                                    {"ldtk", fuzz_ldtk},
#ifdef FUZZ_DETOUR
                                    {"obj", fuzz_obj},
#endif
                                    {"rathena", fuzz_rathena},
                                    {"hercules", fuzz_hercules},
                                    {"save", fuzz_save, fuzz_save_seed},
                                    {"recording", fuzz_recording, fuzz_recording_seed},
                                    {NULL}};

void fuzz_fail(const char *why) {
    (void)fprintf(stderr, "broken promise: %s\n", why);
    abort();
}

const grue_schema *fuzz_schema(void) {
    static grue_schema *schema;
    if (schema) return schema;
    REQUIRE(!grue_schema_create(NULL, &schema));
    REQUIRE(!grue_arena_register(schema) && !grue_formats_register(schema));
#ifdef FUZZ_DETOUR
    REQUIRE(!grue_detour_register(schema));
#endif
#ifdef FUZZ_LUA
    REQUIRE(!grue_lua_register(schema));
#endif
    return schema;
}

static void *resize_capped(void *user, void *block, size_t size) {
    static size_t held;
    (void)user;
    max_align_t *head = block ? (max_align_t *)block - 1 : NULL;
    size_t others = held - (head ? *(size_t *)head : 0);
    if (size > ((size_t)128 << 20) - others) return NULL;
    held = others + size;
    if (size == 0) {
        free(head);
        return NULL;
    }
    head = realloc(head, sizeof *head + size);
    REQUIRE(head);
    *(size_t *)head = size;
    return head + 1;
}

const grue_allocator FUZZ_MEMORY = {resize_capped};

void fuzz_append(grue_buffer *buffer, const void *bytes, size_t size) {
    if (size == 0) return;
    buffer->capacity = buffer->size + size; /* no slack, so that ASan sees a read past the end */
    buffer->data = grue_resize(NULL, buffer->data, buffer->capacity);
    REQUIRE(buffer->data);
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
}

void fuzz_check(grue_world *world) {
    grue_notes *notes;
    if (grue_world_check(world, &notes) == GRUE_ERROR_DATA)
        fuzz_fail(grue_notes_get(notes, 0)->message);
    grue_notes_destroy(notes);
}

void fuzz_play(grue_arena *arena, int ticks) {
    for (int i = 0; i < ticks; i++) (void)grue_arena_step(arena, i * GRUE_SECOND / 10);
    fuzz_check(grue_arena_world(arena));
    grue_buffer save = {.allocator = FUZZ_MEMORY};
    grue_notes *notes = NULL;
    if (!grue_arena_save(arena, &save) &&
        grue_arena_load(arena, save.data, save.size, &notes) == GRUE_ERROR_DATA)
        fuzz_fail(notes ? grue_notes_get(notes, 0)->message : "its own save is refused");
    grue_notes_destroy(notes);
    grue_buffer_free(&save);
}
