/* Recording all that a game feeds to a world, and playing it back without the game. A recording
 * holds its own content. docs/saves.md says what it cannot hold, and what a later release does. */
#ifndef GRUE_REPLAY_H
#define GRUE_REPLAY_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GRUE_RECORDING_VERSION 1

/* ---- Recording ---- */

typedef struct grue_recording_def {
    size_t size;
    const char *path; /* a file to write; or else: */
    /* Gets the next bytes, before and after each step. It should not hold them back, so that they
     * outlive a crash, and must not call into the world. False if it failed. */
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
    int32_t hash_every; /* steps between the hashes that a replay compares; 1 by default */
} grue_recording_def;

GRUE_API void grue_recording_defaults(grue_recording_def *def, size_t size);
/* Starts from the world as it is now. GRUE_ERROR_BUSY if it is being recorded already. */
GRUE_API grue_status grue_world_begin_recording(grue_world *world, const grue_recording_def *def);
/* A failure to write or allocate ends the recording and never disturbs the world. This gives that
 * failure; GRUE_OK while all is well; or GRUE_ERROR_NOT_FOUND if there is no recording. */
GRUE_API grue_status grue_world_recording_status(const grue_world *world);
/* Marks it as whole, and returns the same. Destroying the world does this too. */
GRUE_API grue_status grue_world_end_recording(grue_world *world);

/* ---- Replaying ---- */

typedef struct grue_replay grue_replay;

typedef struct grue_replay_def {
    size_t size;
    /* Must outlive the replay, and have all that its content uses; null for the core alone. */
    const grue_schema *schema;
    grue_allocator allocator;
    grue_trace_level trace;
    /* Overrides on top of the recorded content, to see what they change; they are not copied. */
    const char *const *sets;
    int32_t set_count;
} grue_replay_def;

GRUE_API void grue_replay_defaults(grue_replay_def *def, size_t size);
GRUE_API grue_status grue_replay_create(const grue_replay_def *def, grue_replay **replay);
GRUE_API void grue_replay_destroy(grue_replay *replay);

/* Gives it more of the recording, in pieces of any size. They are copied. */
GRUE_API grue_status grue_replay_feed(grue_replay *replay, const void *bytes, size_t size);
/* Says that no more will come. What a cut recording holds after its last whole step can then be
 * played too, such as the step in which the game crashed. */
GRUE_API void grue_replay_close(grue_replay *replay);

/* Plays up to the end of the next step. The first call only sets up the world as it was when the
 * recording began. GRUE_ERROR_NOT_FOUND if no whole step has been fed. After any other error,
 * `problem` says what is wrong, and the replay goes no further. */
GRUE_API grue_status grue_replay_step(grue_replay *replay);

/* For reading, intents and trace included; null before the first step. Its pack changes when the
 * recording holds a reload. It is in metres with z up, whatever the game's units were. */
GRUE_API grue_world *grue_replay_world(const grue_replay *replay);

typedef struct grue_replay_info {
    size_t size;
    int64_t steps;    /* played so far. Beginning or going on with a turn counts as one. */
    int64_t compared; /* hashes */
    int64_t reloads;
    bool ended; /* it has reached the mark of a whole recording */
    /* The first hash that differed. Step 0 is the state that the recording began with. */
    bool differs;
    int64_t differing_step;
    grue_time differing_time;
    uint64_t recorded_hash, replayed_hash;
    const char *made_by;                 /* the version of Grue that recorded it */
    bool other_content;                  /* overrides or other stock files make it another */
    const char *problem;                 /* or null */
    const grue_diagnostics *diagnostics; /* of content that would not load */
} grue_replay_info;

/* Its pointers live as long as the replay. */
GRUE_API grue_status grue_replay_get(const grue_replay *replay, grue_replay_info *info,
                                     size_t size);

#ifdef __cplusplus
}
#endif
#endif
