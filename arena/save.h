/* The arena's state as rows for a save, with links by index turned into handles and names. */
#ifndef GR_ARENA_SAVE_H
#define GR_ARENA_SAVE_H

#include "grue/arena_save.h"
#include "state.h"

typedef struct gr_saved_body {
    gr_body body;
    gr_activity activity;
    grue_id origin;
    grue_id stance; /* these two are wider in a save than in a body */
    uint32_t flags;
    char name[GRUE_MAX_NAME + 17];
} gr_saved_body;

typedef struct gr_saved_condition {
    gr_condition condition;
    int32_t body;
    grue_id effect, site;
} gr_saved_condition;

/* Entries of the script are known by their site. */
typedef struct gr_saved_cue {
    gr_cue cue;
    grue_id site;
} gr_saved_cue;

typedef struct gr_saved_due {
    grue_actor cause;
    grue_id site;
} gr_saved_due;

/* An expectation is known by its text, and a fault by its entry's site. */
typedef struct gr_saved_check {
    gr_check check;
    grue_id site;
    bool fault;
} gr_saved_check;

enum {
    GR_SAVED_ARENA, /* one grue_arena, of which only plain members are columns */
    GR_SAVED_BODIES,
    GR_SAVED_GONE, /* int32_t: indices of bodies, oldest first */
    GR_SAVED_CONDITIONS,
    GR_SAVED_MISSILES,
    GR_SAVED_GASES,
    GR_SAVED_CUES,
    GR_SAVED_DUE,
    GR_SAVED_CHECKS,
    GR_SAVED_MARKS,
    GR_SAVED_COUNT
};

/* save_rows.c */
void gr_saved_describe(grue_rows tables[GR_SAVED_COUNT]);
grue_status gr_saved_write(const grue_arena *arena, grue_buffer *chunk);

/* save_read.c: fills an arena whose state is empty, and whose world has just been loaded. */
grue_status gr_saved_read(grue_arena *arena, const void *chunk, size_t size);

/* save_mend.c: brings what it copied from the content into line with other content. */
void gr_saved_mend(grue_arena *arena);

static inline const gr_script_entry *script_entry(const grue_arena *arena, int32_t index) {
    return AT(arena->rules.scenario->script, const gr_script_entry, index);
}

#endif
