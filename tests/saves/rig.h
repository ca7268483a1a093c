/* What the save tests share: a schema, an allocator that can fail, and the camp. */
#ifndef TESTS_SAVES_RIG_H
#define TESTS_SAVES_RIG_H

#include "check.h"
#include "grue/arena_save.h"
#include "grue/grue.h"
#include "grue/replay.h"

#include <stdlib.h>
#include <string.h>

#define OK(call) assert_int_equal(call, GRUE_OK)
#define SETS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CAMP "tests/saves/camp.yaml"

/* For cmocka_run_group_tests. The end destroys every pack and arena, and fails on a leak. */
int rig_begin(void **state);
int rig_end(void **state);
void rig_clear(void);

extern grue_schema *schema;
extern grue_allocator allocator;
extern int64_t blocks;    /* that are allocated now */
extern int64_t countdown; /* the allocation that fails, from 1; 0 or less for none */

/* Null if it does not load. `sets` ends with null, and may be null. */
grue_pack *try_pack(const char *path, const char *case_name, const char *const *sets);
grue_pack *camp(const char *const *sets);
/* The camp with each word replaced by the one after it, and `more` added at its end. */
grue_pack *camp_edited(const char *const *pairs, const char *more);

grue_arena *arena_at(const grue_pack *pack, double seconds);
void play_to(grue_arena *arena, double seconds);

grue_actor actor_named(const grue_arena *arena, const char *name);
grue_actor_info info_of(const grue_arena *arena, const char *name);
const char *state_of(const grue_arena *arena, const char *name);
double tally_of(const grue_world *world, const char *name);

/* The codes of the notes, as "a b c", until the next call. It destroys them. */
const char *codes(grue_notes *notes);
const char *reload(grue_arena *arena, const grue_pack *pack);
void assert_consistent(grue_world *world);

/* Gives a save that was tampered with the right length and checksum. */
void reseal(uint8_t *save, size_t size);
/* The sample of that name in tests/saves, until the next call. It frees `fresh`, which becomes the
 * sample if there is none and GRUE_STORE_SAMPLES is set. */
const grue_buffer *stored(const char *name, grue_buffer *fresh);
void record_to(grue_world *world, grue_buffer *recording);
grue_replay *replay_of(const void *bytes, size_t size);
/* Closes it and plays it as far as it goes, which ends with `last`. */
grue_replay_info play_out(grue_replay *replay, grue_status last);

#endif
