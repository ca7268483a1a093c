/* The least game that can host minds: it moves bodies as it is asked and writes the trace down. */
#ifndef TESTS_GAME_H
#define TESTS_GAME_H

#include "check.h"
#include "grue/grue.h"

enum { GAME_ACTORS = 64, TICK = 50000 };

typedef struct game game;

struct game {
    /* Set before game_open. */
    grue_world_def def;
    grue_status (*extend)(grue_schema *schema);
    const char *path, *case_name; /* a file, in place of the text */
    bool own_actions;             /* the test reports on actions; otherwise the timer does */
    void (*on_intent)(game *self, const grue_intent *intent); /* in place of moving the body */
    void (*on_trace)(game *self, const grue_trace *trace);
    void *user;

    grue_schema *schema;
    grue_pack *pack;
    grue_world *world;
    grue_body bodies[GAME_ACTORS]; /* by slot */
    bool started;
    char log[1 << 16]; /* a line for each event: "1.5 gus state normal confused" */
};

void game_open(game *self, const char *text);
void game_close(game *self);
void game_step(game *self, grue_time dt);
/* Steps at TICK until the clock reads this many seconds. */
void game_run(game *self, double until);

grue_actor game_actor(const game *self, const char *name);
grue_body *game_body(game *self, const char *name);
const char *game_state(const game *self, const char *name);
void game_report(game *self, const char *to, const char *event, const char *source);
void game_set(game *self, const char *actor, const char *variable, double number);
uint32_t game_order(game *self, const char *actor, const char *goal, uint32_t breaks, bool resumes);
/* The lines that were barked, joined by spaces. */
const char *game_barks(const game *self);
int game_count(const game *self, const char *part);

/* Asserts that the text does not load, for a reason that holds `message`. */
void assert_refused(const char *text, const char *message);

#define assert_logged(game, part)                                                                  \
    do {                                                                                           \
        if (!game_count(game, part)) fail_msg("no `%s` in:\n%s", part, (game)->log);               \
    } while (0)

#endif
