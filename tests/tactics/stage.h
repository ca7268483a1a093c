/* Content written by a test, and played in the arena. Each helper fails the test if it cannot. */
#ifndef TESTS_TACTICS_STAGE_H
#define TESTS_TACTICS_STAGE_H

#include <string.h>

#include "check.h"
#include "grue/arena.h"
#include "grue/turns.h"

typedef struct text {
    char chars[8192];
    size_t length;
} text;

void say(text *to, const char *format, ...) __attribute__((format(printf, 2, 3)));
int32_t between(grue_random *random, int32_t low, int32_t high);

/* Two factions, red and blue, and a creature `seer` with the tactician's brain and sight all round.
 */
extern const char *const common;

typedef struct stage {
    grue_schema *schema;
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    grue_arena *arena;
    grue_world *world;
} stage;

/* The pack is null if the content is refused. `content` may be null, to read the file. */
stage try_load(const char *path, const char *case_name, const char *content);
stage load(const char *content);
void open_arena(stage *self, grue_trace_level trace, uint64_t seed);
void strike(stage *self);

grue_actor actor(const stage *self, const char *name);
/* Of the last tick; null if there is none. */
const grue_arena_record *find_record(const stage *self, const char *event);
double number_in(const grue_arena_record *record, const char *key);
bool plans_are_equal(const grue_plan *a, const grue_plan *b);

#endif
