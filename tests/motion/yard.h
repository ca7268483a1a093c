/* A small game for the movement tests. It carries out intents, never separates bodies, and keeps
 * the figures that the tests judge. */
#ifndef TESTS_YARD_H
#define TESTS_YARD_H

#include "check.h"
#include "grue/defs.h"
#include "grue/motion.h"

#define YARD_ACTORS 1024
#define YARD_LATE 256

typedef struct yard_actor {
    grue_body body;
    grue_intent move, face; /* the last step's; no speed if there was none */
    float radius;
    uint32_t order;
    int32_t end; /* a grue_order_end, or -1 while the order runs */
    double ended, first_moved, travelled;
    int32_t moves, stops, opens;
    bool pinned; /* the game will not move it */
} yard_actor;

typedef struct yard_def {
    const char *content; /* after the version, the factions and the creatures of yard.c */
    const char *set;
    double fps;       /* 0 for 20; negative for uneven frames */
    bool own_space;   /* Grue gets no grid, and its questions are answered here */
    int32_t lateness; /* in steps */
    bool navigates;
    bool ignores_doors;
    int32_t workers; /* above 1, lanes are run last first */
    grue_allocator allocator;
    /* Spoils an answer of the game's own space. */
    void (*tamper)(const grue_question *question, grue_answer *answer);
} yard_def;

typedef struct yard {
    yard_def def;
    grue_schema *schema;
    grue_pack *pack;
    grue_world *world;
    grue_grid *own_grid;
    grue_search *search;
    grue_random random;
    yard_actor actors[YARD_ACTORS];
    int32_t count, steps;
    struct {
        grue_question question;
        int32_t due;
    } late[YARD_LATE];
    int32_t late_count, asked[GRUE_ASK_SAMPLE + 1];
    double nearest; /* that two centres have been; watched for up to 64 actors */
    int32_t jerks;  /* times that a body has turned right round at over 0.3m/s in one step */
    double crushed; /* seconds that pairs of them have spent under 0.5m apart */
    double scraped; /* the most that a wall has had to correct a step by */
} yard;

yard *yard_open(yard_def def);
void yard_close(yard *game);
yard_actor *yard_add(yard *game, const char *creature, double x, double y);
void yard_order(yard *game, yard_actor *actor, const char *goal, const grue_value *args,
                int32_t count);
#define ORDER(game, actor, goal, ...)                                                              \
    yard_order(game, actor, goal, (grue_value[]){__VA_ARGS__},                                     \
               (int32_t)(sizeof((grue_value[]){__VA_ARGS__}) / sizeof(grue_value)))

double yard_time(const yard *game);
void yard_step(yard *game);
void yard_step_by(yard *game, grue_time dt);
void yard_run(yard *game, double seconds);
/* Runs until every order has ended, and fails the test if that takes longer. */
void yard_finish(yard *game, double seconds);
/* An entry of the content's `probes`, as the actor would evaluate it. */
grue_value yard_probe(yard *game, const yard_actor *actor, const char *name);

double gap(const yard_actor *actor, double x, double y);
double apart(const yard_actor *a, const yard_actor *b);
/* How far its facing is from the direction of a point, in degrees. */
double looks_past(const yard_actor *actor, double x, double y);

grue_value point(double x, double y);
grue_value number(double value);
grue_value truth(bool value);
grue_value who(const yard_actor *actor);
grue_value named(const yard *game, const char *kind, const char *name);
#define USUAL ((grue_value){.type = GRUE_VALUE_NONE})

static inline int32_t corners_left(const grue_world *world, grue_actor actor) {
    int32_t count = -1;
    return grue_actor_path(world, actor, NULL, 0, &count) ? -1 : count;
}

#endif
