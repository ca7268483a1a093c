/* Saves, hot reload and rollback. Each is done between steps, and one that fails leaves the world
 * as it was. One that succeeds keeps the world's address, settings and attachments, but ends every
 * pointer into it and empties its trace. docs/saves.md has the formats and the rules. */
#ifndef GRUE_SAVE_H
#define GRUE_SAVE_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GRUE_SAVE_VERSION 1
#define GRUE_MAX_SAVE 2147483647 /* bytes */

/* Bytes that grow as needed. Start it as all zero, or with an allocator; a later save reuses it. */
typedef struct grue_buffer {
    uint8_t *data;
    size_t size, capacity;
    grue_allocator allocator;
} grue_buffer;

/* It can then be used again. */
GRUE_API void grue_buffer_free(grue_buffer *buffer);

/* Writes `path`.part, flushes it to the disk and renames it, so that a full disk or a crash leaves
 * the old file whole. After GRUE_ERROR_FILE, errno has the cause. */
GRUE_API grue_status grue_file_replace(const char *path, const void *data, size_t size);

/* ---- Notes: what a load had to change, or why it was refused ---- */

typedef struct grue_notes grue_notes;

typedef struct grue_note {
    const char *code; /* stable, for tests and tools: "restarted" */
    const char *message;
    grue_actor actor; /* whom it concerns, if anyone */
} grue_note;

/* A function that takes `grue_notes **` accepts null. Otherwise it gives the notes, or null if
 * there are none, and the caller destroys them. After a refusal the only note says why. There are
 * at most 1000, then one that counts the rest. These three accept null, as an empty set. */
GRUE_API int32_t grue_notes_count(const grue_notes *notes);
GRUE_API const grue_note *grue_notes_get(const grue_notes *notes, int32_t index);
GRUE_API void grue_notes_destroy(grue_notes *notes);

/* ---- Saves and reload ---- */

/* Replaces what the buffer holds. `chunk`, which may be null, is the game's own. */
GRUE_API grue_status grue_world_save(const grue_world *world, const void *chunk, size_t chunk_size,
                                     grue_buffer *save);

typedef struct grue_save_info {
    size_t size;
    const char *problem; /* after GRUE_ERROR_DATA, what is wrong; static */
    uint32_t version;
    bool one_actor; /* it came from grue_actor_save */
    grue_time time;
    const void *chunk; /* within the save */
    size_t chunk_size;
} grue_save_info;

/* Checks the signature, version, length and checksum. It needs no content. */
GRUE_API grue_status grue_save_inspect(const void *save, size_t save_size, grue_save_info *info,
                                       size_t size);

/* Takes the save's state, under the world's present content. GRUE_ERROR_DATA if the save is
 * damaged, and GRUE_ERROR_CONTENT if the content has a creature for none of its actors. */
GRUE_API grue_status grue_world_load(grue_world *world, const void *save, size_t save_size,
                                     grue_notes **notes);

/* Goes on under other content. Afterwards the old pack may be destroyed, and ids and calls must be
 * looked up again. GRUE_ERROR_ARGUMENT if only one of the two levels is a mesh. */
GRUE_API grue_status grue_world_reload(grue_world *world, const grue_pack *pack,
                                       grue_notes **notes);

/* Either or both, for a game whose own state must change with the world's or not at all. */
typedef struct grue_change_def {
    size_t size;
    const void *save; /* null to keep the world's state */
    size_t save_size;
    const grue_pack *pack; /* null to keep its content */
    /* Optional. It gets the world as it would be, may change it further, and says whether to keep
     * it: any error undoes everything and is returned. `mended` is whether the content differs from
     * that which the state was made under. */
    grue_status (*accept)(void *user, grue_world *world, bool mended);
    void *user;
} grue_change_def;

GRUE_API void grue_change_defaults(grue_change_def *def, size_t size);
GRUE_API grue_status grue_world_change(grue_world *world, const grue_change_def *def,
                                       grue_notes **notes);

/* Whether the world's state is consistent, by the checks that a save must pass. If not, it gives
 * GRUE_ERROR_DATA. */
GRUE_API grue_status grue_world_check(grue_world *world, grue_notes **notes);

/* ---- Moving an actor between worlds ---- */

/* What it takes along: its name, creature, brain, faction, hit points, variables, effects,
 * cooldowns and random stream. Its goals and its memory of others stay behind. */
GRUE_API grue_status grue_actor_save(const grue_world *world, grue_actor actor, const void *chunk,
                                     size_t chunk_size, grue_buffer *save);
/* Of `where` it reads `position`, `facing`, `route`, `group`, `master`, and `name` unless that is
 * null. A saved name that is taken gives way to `creature#n`. */
GRUE_API grue_status grue_actor_load(grue_world *world, const void *save, size_t save_size,
                                     const grue_actor_def *where, grue_actor *actor,
                                     grue_notes **notes);

/* ---- Rollback ---- */

/* A raw copy of a world's state, for this process only. Its pack must outlive its last restore. */
typedef struct grue_snapshot grue_snapshot;

/* Makes one if `*snapshot` is null, and otherwise reuses its memory. */
GRUE_API grue_status grue_world_take_snapshot(const grue_world *world, grue_snapshot **snapshot);
/* The world also goes back to the content that it had then. */
GRUE_API grue_status grue_world_restore(grue_world *world, const grue_snapshot *snapshot);
GRUE_API size_t grue_snapshot_size(const grue_snapshot *snapshot); /* in bytes */
GRUE_API void grue_snapshot_destroy(grue_snapshot *snapshot);

/* ---- A game's own rows, stored as Grue stores its own, to go in a chunk ---- */

typedef enum grue_column_type {
    GRUE_COLUMN_U8,
    GRUE_COLUMN_U16,
    GRUE_COLUMN_U32, /* int32_t and enums too */
    GRUE_COLUMN_U64,
    GRUE_COLUMN_FLOAT, /* these three must be finite */
    GRUE_COLUMN_DOUBLE,
    GRUE_COLUMN_VEC3,
    GRUE_COLUMN_ACTOR,
    GRUE_COLUMN_VALUE,
    GRUE_COLUMN_NAME, /* a grue_id in `kind`; GRUE_NONE if the content no longer has the name */
    GRUE_COLUMN_KEY,  /* the same, but the row is then dropped */
    GRUE_COLUMN_BOOL,
    GRUE_COLUMN_TIME
} grue_column_type;

typedef struct grue_column {
    const char *name;
    size_t offset;
    grue_column_type type;
    const char *kind;
    int32_t count;        /* for an array; 0 means 1 */
    const void *reserved; /* null */
} grue_column;

#define GRUE_MAX_COLUMNS 64

typedef struct grue_rows {
    const char *name;
    const grue_column *columns;
    int32_t column_count;
    size_t row_size;
    void *items;
    int32_t count;
    const void *reserved; /* null */
} grue_rows;

/* Replaces what the buffer holds. */
GRUE_API grue_status grue_rows_write(const grue_pack *pack, const grue_rows *tables, int32_t count,
                                     grue_buffer *bytes);
/* Sets each table's `items`, which the caller frees with grue_resize, and `count`. Tables and
 * columns are matched by name: one that the bytes lack is empty, zero or GRUE_NONE. After a failure
 * there is nothing to free. */
GRUE_API grue_status grue_rows_read(const grue_pack *pack, const void *bytes, size_t size,
                                    const grue_allocator *allocator, grue_rows *tables,
                                    int32_t count);

#ifdef __cplusplus
}
#endif
#endif
