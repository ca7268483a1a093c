/* A target gives any bytes to one reader, uses whatever that accepts, and aborts if a promise is
 * broken. libFuzzer runs them through main.c, and ctest through test_corpus.c. */
#ifndef FUZZ_H
#define FUZZ_H

#include "grue/arena_save.h"

typedef struct fuzz_target {
    const char *name;
    bool (*run)(const uint8_t *data, size_t size); /* whether the reader accepted it */
    /* For a format that changes with the engine: makes a valid input, or false past the last. */
    bool (*seed)(int index, grue_buffer *input);
} fuzz_target;

extern const fuzz_target FUZZ_TARGETS[]; /* a null name ends it */

/* ---- common.c ---- */

#define REQUIRE(holds) ((holds) ? (void)0 : fuzz_fail(#holds))
_Noreturn void fuzz_fail(const char *why);

const grue_schema *fuzz_schema(void);
/* It refuses to hold more than 128 MiB. */
extern const grue_allocator FUZZ_MEMORY;
void fuzz_append(grue_buffer *buffer, const void *bytes, size_t size);
void fuzz_check(grue_world *world);
/* Ticks, and checks that the world is consistent and can be saved and loaded. */
void fuzz_play(grue_arena *arena, int ticks);

/* ---- files.c: an input is one file, then any others, each after a line `==> its/path` ---- */

bool fuzz_content(const uint8_t *data, size_t size);
bool fuzz_expression(const uint8_t *data, size_t size);
bool fuzz_movingai(const uint8_t *data, size_t size);
bool fuzz_queries(const uint8_t *data, size_t size);
bool fuzz_tiled(const uint8_t *data, size_t size);
bool fuzz_ldtk(const uint8_t *data, size_t size);
bool fuzz_obj(const uint8_t *data, size_t size);
bool fuzz_rathena(const uint8_t *data, size_t size);
bool fuzz_hercules(const uint8_t *data, size_t size);

/* ---- states.c: lengths and checksums are repaired, so that nonsense gets inside ---- */

bool fuzz_save(const uint8_t *data, size_t size);
bool fuzz_save_seed(int index, grue_buffer *input);
bool fuzz_recording(const uint8_t *data, size_t size);
bool fuzz_recording_seed(int index, grue_buffer *input);

#endif
