/* An actor's turn, and the surfaces on the level.
 *
 * In its turn a mind thinks as it always does, with the clock stopped. Whatever it then wants (an
 * action, a facing or a walk) is handed to the game as a step, and paid for from the turn. */
#ifndef GR_TURNS_H
#define GR_TURNS_H

#include "grue/turns.h"
#include "mind/think.h"

typedef struct gr_turn_creature {
    double move, difficulty;
    grue_list actions; /* grue_id */
    grue_id free_attack;
} gr_turn_creature;

typedef struct gr_turn_action {
    bool bonus;
} gr_turn_action;

typedef struct gr_surface_def {
    grue_list reacts_to; /* grue_id in "tags" */
} gr_surface_def;

enum {
    GR_ACTION_SPENT = 1 << 0,
    GR_BONUS_SPENT = 1 << 1,
    GR_HAS_FOUGHT = 1 << 2, /* a `best` with actions has run its course, so the next must wait */
    GR_HAS_PLACED = 1 << 3, /* the same for one without */
    GR_SEARCHING = 1 << 4,  /* the last think ended in a search, or waiting for an answer */
    GR_HAS_SENSED = 1 << 5  /* for the round's length, as it does once */
};

typedef struct gr_turn_state {
    double move_left;
    uint64_t inputs; /* a hash of what the search in progress began from */
    int64_t work;    /* that it has been allowed so far */
    uint32_t action; /* the id of the use that the game is carrying out */
    uint16_t steps, flags;
    uint8_t looks; /* at the game's space, that it has still to take before it thinks */
} gr_turn_state;

typedef struct gr_turns {
    gr_table turns;    /* one row while it is the actor's turn */
    gr_table strides;  /* grue_vec3: the walk that the game is carrying out, from its start */
    gr_table surfaces; /* the cells that differ from the level, in order */
    const gr_turn_creature *creatures;
    const gr_turn_action *actions;
    const gr_surface_def *surface_defs;
    const grue_id *terrain_surfaces;
    int32_t surface_count;
    /* These last no longer than a call from the game. */
    int32_t budget;
    bool previewing;
    gr_array corners, kept_rows, patch, patch_marks;
    gr_lane preview_lane;
} gr_turns;

extern const grue_type gr_turn_creature_type;

static inline gr_turns *gr_turns_of(const grue_world *world) {
    return world->states[GR_MODULE_TURNS];
}

static inline const gr_turn_creature *gr_turn_creature_of(const grue_world *world, uint32_t slot) {
    return &gr_turns_of(world)->creatures[world->bodies[slot].creature];
}

/* Null in real time. */
static inline gr_turn_state *gr_turn_of(const grue_world *world, uint32_t slot) {
    int32_t count;
    return gr_list(&gr_turns_of(world)->turns, slot, &count);
}

/* Its creature's `move`, as its effects leave it. */
double gr_whole_move(const grue_world *world, uint32_t slot);
/* False if it is the actor's turn, and that has no room left for the action. */
bool gr_turn_permits(const grue_world *world, uint32_t slot, grue_id action);

void gr_open_turn(gr_lane *lane, uint32_t slot);
void gr_close_turn(gr_lane *lane, uint32_t slot);
/* Hands the game a walk from where the actor stands. */
void gr_give_walk(gr_lane *lane, uint32_t slot, const grue_vec3 *corners, int32_t count);
bool gr_walk_is_given(const grue_world *world, uint32_t slot);
/* Takes the last step as carried out, and pays for it. `excused`: it is known why a walk failed. */
void gr_settle_step(gr_lane *lane, uint32_t slot, bool excused);
/* After a think, makes steps of what it wants. `use` is the intent that it issued, or null. */
void gr_collect_steps(gr_lane *lane, uint32_t slot, const grue_intent *use, grue_plan *plan);
void gr_plan_walk(gr_lane *lane, grue_plan *plan, grue_vec3 from, const grue_vec3 *corners,
                  int32_t count);
void gr_plan_use(grue_plan *plan, grue_id action, grue_actor aim, grue_vec3 point);

/* ---- turns_surfaces.c ---- */

typedef struct gr_surface_change {
    int32_t x, y;
    grue_id surface;
} gr_surface_change;

grue_status gr_surfaces_describe(grue_schema *schema);
void gr_surfaces_bind(grue_world *world);
grue_id gr_surface_at(const grue_world *world, grue_vec3 at);
grue_status gr_set_surface(grue_world *world, grue_vec3 at, grue_id surface);
bool gr_surface_reacts(const grue_world *world, grue_id surface, grue_id action);
/* Appends the patch at a point to `cells`, as grue_vec3. `marks` is scratch. */
bool gr_find_patch(const grue_world *world, grue_vec3 at, gr_array *cells, gr_array *marks);

#endif
