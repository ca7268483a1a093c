/* A small made-up schema, and loads from files held in memory. It has no brains, so no stock
 * content lies beneath it. */
#ifndef TESTS_CONTENT_FIXTURE_H
#define TESTS_CONTENT_FIXTURE_H

#include "check.h"
#include "content/loader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct eye {
    double arc, range;
    grue_id site;
} eye;

typedef struct gait {
    double walk, run;
    const grue_node *source;
} gait;

typedef struct stop {
    grue_vec3 at;
    grue_time wait;
} stop;

typedef struct trick {
    grue_id use;
    double chance;
    grue_time delay;
    grue_id mood;
} trick;

typedef struct beast {
    int32_t hp;
    bool tame;
    double reach, spin;
    grue_time nap;
    grue_roll bite, pause;
    const char *title;
    int32_t pace;
    uint32_t senses;
    grue_id prey;
    gait speed;
    grue_list eyes, tricks, labels, moods, dens;
    double twice_reach; /* derived by the check */
} beast;

typedef struct trail {
    grue_list stops;
    bool loop;
} trail;

extern const grue_type BEAST, TRAIL;

typedef struct file {
    const char *path, *text;
    size_t size; /* 0 for the text's length */
} file;

typedef struct request {
    const char *text; /* of main.yaml, after a first line of `grue: 1` */
    const char *path; /* if there is no text */
    const char *case_name;
    const char *sets[4];
    file files[5];
    grue_allocator allocator;
} request;

/* The outcome of the latest load, which the next load frees. */
extern grue_pack *pack;
extern grue_diagnostics *diagnostics;
extern grue_schema *schema;

int set_up(void **state);
int tear_down(void **state);
void forget_load(void);

grue_status try_load(request asked);
void must_load(request asked);
/* Expects a failure with this one diagnostic, whose text holds `words`. */
void must_fail(request asked, const char *code, const char *words);

#define TRY(...) try_load((request){__VA_ARGS__})
#define LOAD(...) must_load((request){__VA_ARGS__})
#define FAILS(code, words, ...) must_fail((request){__VA_ARGS__}, code, words)

const beast *beast_named(const char *name);
/* The merged content at a dotted path, in YAML's flow style. */
const char *merged(const char *path);
/* Appends to a growing string, which starts as null and is the caller's to free. */
void add_text(char **text, size_t *length, const char *format, ...);

#endif
