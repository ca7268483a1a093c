/* The least game that can watch the director: it tracks which actors have bodies. */
#ifndef TESTS_DIRECTOR_HOST_H
#define TESTS_DIRECTOR_HOST_H

#include "check.h"
#include "grue/director.h"
#include "grue/grue.h"

#define TICK (GRUE_SECOND / 10)

typedef struct host {
    grue_schema *schema;
    grue_pack *pack;
    grue_world *world;
    int32_t read;             /* intents since the last step */
    int32_t spawns, despawns; /* all told */
    int32_t dead_spawns;
} host;

/* `text` follows the line `grue: 1`. `def` may be null. */
host load(const char *text);
host start(const char *text, const grue_world_def *def);
void finish(host *game);
void assert_refused(const char *text, const char *code, int32_t line);

void listen_to(host *game);
void run_for(host *game, grue_time span);

grue_actor named(const host *game, const char *name);
grue_actor_info info_of(const host *game, grue_actor actor);
void put(host *game, grue_actor actor, float x, float y, double hp);
void slay(host *game, grue_actor actor);
int32_t count_living(const host *game, const char *creature);

#define EACH_ACTOR(game, actor)                                                                    \
    for (grue_actor actor = grue_actor_next((game)->world, (grue_actor){0}); (actor).generation;   \
         (actor) = grue_actor_next((game)->world, actor))

#endif
