/* Saving, reloading and rolling back an arena together with its world: bodies, missiles, and the
 * progress of the script and the expectations. As in save.h, a failure changes nothing. Success
 * empties the records of the last tick. */
#ifndef GRUE_ARENA_SAVE_H
#define GRUE_ARENA_SAVE_H

#include "grue/arena.h"
#include "grue/save.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A save of its world, with the arena's state as the chunk. */
GRUE_API grue_status grue_arena_save(const grue_arena *arena, grue_buffer *save);
/* It takes the save's time and seed, and keeps its own tick, jitter and duration. */
GRUE_API grue_status grue_arena_load(grue_arena *arena, const void *save, size_t size,
                                     grue_notes **notes);
/* Afterwards the old pack may be destroyed. The tick and duration follow the content's, unless the
 * arena was made with its own. */
GRUE_API grue_status grue_arena_reload(grue_arena *arena, const grue_pack *pack,
                                       grue_notes **notes);

typedef struct grue_arena_snapshot grue_arena_snapshot;

/* Makes one if `*snapshot` is null, and otherwise reuses its memory. Its pack must outlive its last
 * restore, which also takes the arena back to that content. */
GRUE_API grue_status grue_arena_take_snapshot(const grue_arena *arena,
                                              grue_arena_snapshot **snapshot);
GRUE_API grue_status grue_arena_restore(grue_arena *arena, const grue_arena_snapshot *snapshot);
GRUE_API size_t grue_arena_snapshot_size(const grue_arena_snapshot *snapshot); /* in bytes */
GRUE_API void grue_arena_snapshot_destroy(grue_arena_snapshot *snapshot);

#ifdef __cplusplus
}
#endif
#endif
