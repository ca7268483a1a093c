/* A host that calls the public API at random, with arguments that are mostly sane. */
#ifndef MONKEY_H
#define MONKEY_H

#include "rig.h"

#include "grue/life.h"
#include "grue/monsters.h"
#include "grue/turns.h"
#include "grue/why.h"

enum { MONKEY_RECENT = 32, MONKEY_ROOM = 8 };

/* All is drawn before a call, as compilers differ in the order in which they evaluate arguments. */
typedef struct arguments {
    grue_world *world; /* sometimes null */
    grue_actor a, b;
    grue_vec3 at;
    float real;
    double number;
    grue_time time;
    int32_t small, x, y, room;
    uint32_t id;
    uint64_t ticket, mark, picks[2];
    grue_value value;
    bool flag, null; /* `null`: leave out the call's pointer */
    bool short_size; /* give a struct's size as too small */
} arguments;

typedef struct monkey {
    grue_world *world;
    meter memory;
    grue_random random;
    uint64_t wild; /* one argument in so many is nonsense */
    arguments with;

    grue_actor seen[MONKEY_RECENT], turn; /* some of these have gone */
    uint32_t ids[MONKEY_RECENT];
    uint64_t tickets[MONKEY_RECENT];
    uint32_t seen_count, id_count, ticket_count;
    grue_buffer save, actor_save;
    grue_snapshot *snapshot;
    grue_why *why;

    int32_t pick, offered; /* which call to make, and how many there are */
    const char *call;
    grue_status status;
    enum { CHANGES, REPLACES, ASKS } effect;
} monkey;

uint64_t below(monkey *m, uint64_t count);
void draw_arguments(monkey *m);
/* The first or second id of a call: usually one of the kind, and otherwise none or nonsense. */
grue_id id_in(const monkey *m, const char *kind, int which);

/* A game's space and estimator, whose answers are as wild as the arguments. */
void answer_wildly(void *user, const grue_question *questions, grue_answer *answers, int32_t count);
void estimate_wildly(void *user, const grue_estimate_question *question, grue_estimate *estimate);

/* Makes the call that `pick` names, if there is one, and counts them all in `offered`. */
void make_call(monkey *m);
/* A frame of a game that does as it is asked. */
grue_status play_frame(monkey *m);

#endif
