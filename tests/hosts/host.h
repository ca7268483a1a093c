/* A small game on boxes.h. It has no grid, and each test plays in every manner of answering. */
#ifndef HOST_H
#define HOST_H

#include "boxes.h"
#include "check.h"
#include "grue/grue.h"

typedef struct manner {
    int lateness; /* in steps; NEVER puts every answer off for good */
    bool navigates;
} manner;

enum { NEVER = -1, MOST_BODIES = 64, MOST_WAITING = 4096 };
#define STEP (GRUE_SECOND / 20)

typedef struct figure {
    grue_body body;
    bool present;
    int hits, spawns;  /* taken, and had */
    grue_intent order; /* to walk, in a game that navigates */
    char story[4096];  /* its states, emotes and outputs, each followed by a space */
    grue_id state;
} figure;

typedef struct host {
    manner how;
    boxes level;
    grue_schema *schema;
    grue_pack *pack;
    grue_world *world;
    figure figures[MOST_BODIES];
    struct {
        grue_question question;
        int due;
    } waiting[MOST_WAITING];
    grue_vec3 paths[MOST_WAITING][MOST_WAYPOINTS];
    int waiting_count, steps;
    int blows_through_walls;
    float deepest; /* that a move has tried to push into a box */
} host;

/* The level is 30m by 20m. A wall from y = 0 to 12 parts it at x = 10, a pillar stands at [20, 5],
 * and a closed pen round [27, 17]. A game that never answers is left to the fallbacks, which take
 * the floor to be open, so there it is. `content` follows some shared factions and actions. */
host *host_open(void **state, const char *content);
void host_close(host *game);
static inline bool has_walls(const host *game) { return game->level.count > 0; }

void host_step(host *game);
void host_play(host *game, double seconds);
void host_take_turn(host *game, figure *actor);

figure *who(host *game, const char *name);
static inline grue_vec3 at(const figure *actor) { return actor->body.position; }
bool is_in(const host *game, const figure *actor, const char *state);
void hurt(host *game, figure *victim, const figure *by, double amount);
void make_noise(host *game, grue_vec3 place, float radius);
void send_to(host *game, const figure *actor, float x, float y);

#define PLAY_UNTIL(game, seconds, condition)                                                       \
    for (int end_ = (game)->steps + (int)((seconds)*GRUE_SECOND / STEP); !(condition);             \
         host_step(game))                                                                          \
        if ((game)->steps >= end_) fail_msg("not within %gs: %s", (double)(seconds), #condition)

extern manner MANNERS[5];
#define HOST_TEST(name) static void name(void **state)
#define IN_MANNER(name, index, words)                                                              \
    { #name words, name, NULL, NULL, &MANNERS[index] }
#define IN_EVERY_MANNER(name)                                                                      \
    IN_MANNER(name, 0, ", at once"), IN_MANNER(name, 1, ", late"), IN_MANNER(name, 2, ", never"),  \
        IN_MANNER(name, 3, ", navigating"), IN_MANNER(name, 4, ", navigating and late")

#endif
