/* Loading and running scenarios in the arena. Each helper fails the test if it cannot. */
#ifndef TESTS_ARENA_RUN_H
#define TESTS_ARENA_RUN_H

#include <string.h>

#include "check.h"
#include "grue/arena.h"

typedef struct run {
    grue_schema *schema;
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    grue_arena *arena;
} run;

/* Loads a case of a file, or `text` laid over yard.yaml. The pack is null if it is refused. */
run try_file(const char *path, const char *case_name);
run try_text(const char *text);
run load_file(const char *path, const char *case_name);
run load_text(const char *text);

grue_arena_def defaults_for(const run *r);
/* Makes a new arena in place of any other. `def` may be null. */
void begin(run *r, const grue_arena_def *def);
void play_until(run *r, grue_time time);
void play(run *r, const grue_arena_def *def);
void finish(run *r);

grue_arena_check check_of(const run *r, int32_t index);
grue_arena_body body_named(const run *r, const char *name);
/* Plays each case of a file, prints what fails, and returns how many checks did. */
int32_t failures_in(const char *path, grue_time tick, double jitter);

#define assert_has(text, part)                                                                     \
    do {                                                                                           \
        const char *text_ = (text);                                                                \
        if (!strstr(text_, part)) fail_msg("no \"%s\" in:\n%s", part, text_);                      \
    } while (0)

#endif
