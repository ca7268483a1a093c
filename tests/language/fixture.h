/* A small game for the language's tests: its own facts and verbs, and a world of three actors.
 * Self is in slot 1, `hero` in 2 and `blob#1` in 3. Slot n stands at (n, 2n, 0); 3 is hidden. */
#ifndef TESTS_LANGUAGE_FIXTURE_H
#define TESTS_LANGUAGE_FIXTURE_H

#include "check.h"
#include "content/language.h"

#include <stdio.h>
#include <string.h>

/* The keys at the top of a test's content. */
typedef struct top {
    const grue_expr *expr, *when, *weight, *delay, *spot, *is, *move;
    const grue_calls *calls, *script;
    grue_value fixed;
} top;

typedef struct goal {
    const grue_calls *steps;
    const grue_expr *condition;
} goal;

typedef struct game {
    grue_context context; /* first, so that facts can find the rest */
    grue_random random;
    grue_pack *pack;
    const top *top;
    grue_actor target;
    grue_value variables[4][16], params[GRUE_MAX_PARAMS];
    grue_id creature, placement;
    int32_t reads; /* of the fact `counted` */
} game;

enum { FACT_HEALTH, FACT_TARGET };
extern const grue_fact fixture_facts[];

/* Declarations that most tests share. */
extern const char *const common;

/* The name under which content is loaded. One that starts with "stock:" makes it stock. */
extern const char *content_path;

grue_status try_load(const char *text, grue_allocator allocator, grue_pack **pack,
                     grue_diagnostics **diagnostics);
/* Loads `grue: 1` and the formatted text, or fails the test. The game lasts until the next load. */
game *load(const char *format, ...);
/* Loads `common` with `key: text`. */
game *load_key(const char *key, const char *text);
grue_value evaluate(const char *text);
double number_of(const char *text);
const goal *goal_named(const game *g, const char *name);
grue_value argument(game *g, const gr_call *call, int32_t index);

/* The content must give exactly one error, with this code, and `words` in its printed form. */
void refuse(const char *code, const char *words, const char *format, ...);
void refuse_key(const char *key, const char *text, const char *code, const char *words);

int fixture_start(void **state);
int fixture_stop(void **state);

#endif
