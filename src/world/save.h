/* A save is:
 *   "GRUESAVE", the version in 4 bytes, and the whole length in 8
 *   flags, the time, the content's fingerprint in 8 bytes, and the game's chunk
 *   the number of slots, then each one's generation * 2, + 1 if it has an actor
 *   tables, each with its heading, and with rows only for the slots that have an actor
 *   grue_hash_bytes of all that, in 8 bytes */
#ifndef GR_SAVE_H
#define GR_SAVE_H

#include "world/annex.h"
#include "world/codec.h"

enum { GR_SAVE_ONE_ACTOR = 1 << 0, GR_SAVE_POPULATED = 1 << 1 };

/* The same for two packs that say the same, whatever their layout and comments. */
uint64_t gr_fingerprint(const grue_pack *pack);

/* Of the whole world, or with `only` of one actor in the tables for which `travels` holds. */
typedef struct gr_save_def {
    const void *chunk;
    size_t chunk_size;
    uint32_t only;
    bool (*travels)(const gr_table_def *table);
} gr_save_def;

grue_status gr_write_save(const grue_world *world, const gr_save_def *def, grue_buffer *save);

typedef struct gr_reading {
    gr_audit *audit;
    gr_annex annex;
    gr_array orphans; /* grue_actor: those whose creature is gone, and who stand in as the first */
    bool one_actor;
    bool changed; /* the state was made under other content, or by another version */
} gr_reading;

/* Fills a furnished world's tables and checks their cells, but does not bind it. Free the reading
 * whatever this returns. */
bool gr_read_save(gr_reading *reading, const void *save, size_t size);
void gr_reading_free(gr_reading *reading);

#endif
