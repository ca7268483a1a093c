/* Content played in the arena. Each helper fails the test if it cannot do its job. */
#ifndef TESTS_LIFE_STAGE_H
#define TESTS_LIFE_STAGE_H

#include <string.h>

#include "check.h"
#include "grue/arena.h"
#include "grue/life.h"

typedef struct stage {
    grue_schema *schema;
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    grue_arena *arena;
    grue_world *world;
} stage;

/* `text`, if given, stands in for the file. The pack is null if it is refused. */
stage stage_load(const char *path, const char *text);
/* Makes an endless arena in place of any other. `allocator` may be null. */
void stage_begin(stage *self, const grue_allocator *allocator);
stage stage_open(const char *text);
void stage_close(stage *self);

void stage_play(stage *self, double until_seconds);
grue_arena_body stage_body(const stage *self, const char *name);
/* A field of the first such event of the last tick, or null. */
const char *stage_saw(const stage *self, const char *event, const char *key);

/* Asserts that loading the text gives a diagnostic that holds `message`. */
void assert_diagnosed(const char *text, const char *message);

#endif
