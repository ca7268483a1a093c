/* What the movement verbs share. Each keeps all its progress in its values and uses one function as
 * both `start` and `update`, which may be called at any time and does whatever is due. */
#ifndef GR_WALK_PARTS_H
#define GR_WALK_PARTS_H

#include "mind/walk.h"
#include "space/ask.h"
#include "space/motion.h"

#define GR_UNKNOWN_PLACE "it does not know where that is"

/* The first locals of every movement verb. `legs` below points at them. */
enum {
    GR_LEG_WALK,  /* the id of the walk that it is waiting for */
    GR_LEG_FACES, /* set while it holds a facing; during gr_turn, when that gives up */
    GR_LEG_ASKED, /* how many of its questions have been answered */
    GR_LEG_COUNT
};

/* Where a patrol has got to. */
typedef struct gr_beat {
    grue_id route;
    int32_t next;
    bool backwards;
} gr_beat;

/* What the game's own space, or its navigation, last said of the way to a place. */
typedef struct gr_verdict {
    uint64_t place;
    grue_time until;
    float length; /* negative if there is no way */
} gr_verdict;

typedef struct gr_walking {
    gr_table beats, verdicts;
} gr_walking;

static inline gr_walking *gr_walking_of(const grue_world *world) {
    return world->states[GR_MODULE_WALKING];
}

static inline const gr_body *gr_self_body(const gr_context *context) {
    return &context->world->bodies[context->slot];
}

static inline bool gr_is_set(const grue_value *value) { return value->type != GRUE_VALUE_NONE; }

/* A moment kept in a local, and back. */
static inline grue_value gr_moment(grue_time time) { return gr_number((double)time); }
static inline grue_time gr_moment_of(const grue_value *value) {
    return value->number < 9e18 ? (grue_time)gr_max(value->number, 0) : GRUE_NEVER;
}

/* Starts the walk, or steers the one under way, and says how it stands: never GR_WALK_NONE. After
 * an end, the next call starts another. */
gr_walk_state gr_go(gr_context *context, grue_value *legs, const gr_walk_def *def);
void gr_halt(gr_context *context, grue_value *legs);
/* Fails the goal for a walk that ended badly, and remembers that of `place`, which may be null. */
grue_result gr_give_up(gr_context *context, const grue_value *place, gr_walk_state state);

void gr_hold_facing(gr_context *context, grue_value *legs, float degrees);
void gr_hold_facing_to(gr_context *context, grue_value *legs, grue_vec3 point);
void gr_let_go_facing(gr_context *context, grue_value *legs);
/* Turns, sleeping meanwhile. It fails if the body has not come round in good time. */
grue_result gr_turn(gr_context *context, grue_value *legs, float degrees);
/* What every `finish` does. */
void gr_rest(grue_context *context, grue_value *legs);

/* A verb's questions go one at a time. False while it must wait, asleep, for the answer. */
bool gr_enquire(gr_context *context, grue_value *legs, const grue_question *question,
                grue_answer *answer);
/* A question for a random point near `around` that the actor can reach. */
grue_question gr_sample_question(gr_context *context, grue_vec3 around, double radius);

/* Sleeps and returns GRUE_RUNNING. */
grue_result gr_doze(gr_context *context, grue_time until);
/* The same, until a walk ends; but if `place` is an actor it must be watched every step. */
grue_result gr_doze_unless_watching(gr_context *context, const grue_value *place);

void gr_note_no_way(gr_context *context, const grue_value *place);

grue_status gr_describe_going(grue_schema *schema);     /* walk_to.c */
grue_status gr_describe_evading(grue_schema *schema);   /* walk_away.c */
grue_status gr_describe_roaming(grue_schema *schema);   /* walk_about.c */
grue_status gr_describe_way_facts(grue_schema *schema); /* walk_facts.c */

#endif
