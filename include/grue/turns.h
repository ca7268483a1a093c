/* Turns, and what a game tells the `best` chooser of its rules.
 *
 * A round is: for each actor in the game's own order, grue_turn_begin; grue_turn_next and carry out
 * the plan's first step, until there is none; grue_turn_end. Then grue_world_next_round. Calling
 * grue_world_step again returns to real time. These calls issue and drop intents as a step does.
 * The trace grows through a turn, and is dropped when the next turn, round or step begins. */
#ifndef GRUE_TURNS_H
#define GRUE_TURNS_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Plans ---- */

typedef enum grue_plan_step_kind {
    GRUE_PLAN_WALK, /* along its corners, which end at `point`; doors on the way are to be opened */
    GRUE_PLAN_FACE, /* turn to `angle` */
    GRUE_PLAN_USE   /* as the first step, it comes with its `use` intent */
} grue_plan_step_kind;

typedef struct grue_plan_step {
    grue_plan_step_kind kind;
    grue_id action;
    grue_actor aim; /* nobody for a surface or a point */
    grue_vec3 point;
    float angle;
    double length;
    int32_t first_corner, corner_count;
    int32_t reserved[2];
} grue_plan_step;

#define GRUE_MAX_PLAN_STEPS 4  /* a walk, an action, a bonus action and a walk */
#define GRUE_MAX_TURN_STEPS 64 /* a turn is over after so many */

typedef struct grue_plan {
    size_t size;
    bool thinking; /* the budget ran out, or the game's space has yet to answer: ask again */
    bool action_left, bonus_left; /* these three: before any of the steps */
    double move_left;
    double score; /* 0 unless `best` made it */
    int32_t step_count;
    grue_plan_step steps[GRUE_MAX_PLAN_STEPS];
    const grue_vec3 *corners; /* live until the next plan, load, reload or restore */
} grue_plan;

/* The actor senses, and gets its movement, action and bonus action. Tick its effects first. */
GRUE_API grue_status grue_turn_begin(grue_world *world, grue_actor actor);

/* Lets the actor think, and gives the rest of its turn as far as it is decided. The game carries
 * out the first step, writes the bodies and asks again. An action counts as finished by then unless
 * it was reported otherwise, and a walk costs as much as was walked. `budget` is how much searching
 * this call may do, where 10,000 is very roughly a millisecond; 0 means no limit.
 * GRUE_ERROR_NOT_FOUND if it is not the actor's turn. */
GRUE_API grue_status grue_turn_next(grue_world *world, grue_actor actor, int32_t budget,
                                    grue_plan *plan, size_t size);

/* Drops the plan, so that the next is made afresh with what is left of the turn. The actor learns
 * of `blocker`, who may be nobody, as by touch. */
GRUE_API grue_status grue_turn_rethink(grue_world *world, grue_actor actor, grue_actor blocker);
GRUE_API grue_status grue_turn_end(grue_world *world, grue_actor actor);

/* The plan that the actor would make if its turn began now, or in its turn that it would go on
 * with. It changes no state or random stream, and leaves no intent or trace. */
GRUE_API grue_status grue_turn_preview(grue_world *world, grue_actor actor, grue_plan *plan,
                                       size_t size);

/* The cell centres where the actor could stop, nearest first, as far as it knows: with what is left
 * of its turn, or else with a whole one. Fills up to `capacity` and sets `count` to their number.
 * GRUE_ERROR_NOT_FOUND without the built-in grid. */
GRUE_API grue_status grue_turn_reach(grue_world *world, grue_actor actor, grue_vec3 *places,
                                     int32_t capacity, int32_t *count);

/* Advances the clock by one round. Nobody senses or thinks. */
GRUE_API grue_status grue_world_next_round(grue_world *world);

/* The action with which a creature strikes an enemy who walks out of its range, or GRUE_NONE. */
GRUE_API grue_id grue_pack_free_attack(const grue_pack *pack, grue_id creature);

/* ---- Surfaces: oil, water or fire on the level's cells ---- */

#define GRUE_MAX_PATCH 4096 /* cells that react together */

/* An id in "surfaces", or GRUE_NONE. It may be called on several threads at once. */
GRUE_API grue_id grue_world_surface(const grue_world *world, grue_vec3 at);
/* Covers the cell that holds a point, or with GRUE_NONE clears it. */
GRUE_API grue_status grue_world_set_surface(grue_world *world, grue_vec3 at, grue_id surface);
/* The centres of the cells of one surface that join a point's cell edge to edge, nearest first.
 * They live until this is called again or the world changes. */
GRUE_API grue_status grue_world_patch(grue_world *world, grue_vec3 at, const grue_vec3 **cells,
                                      int32_t *count);
/* Whether the action has a tag that the surface `reacts_to`. */
GRUE_API bool grue_surface_reacts(const grue_world *world, grue_id surface, grue_id action);

/* ---- The game's estimate of what an action would do: see grue_world_def.estimator ----
 *
 * An estimate arrives holding the fallback: one sure hit that takes a point from an enemy or
 * restores one to a friend, and no hazard. Within one call into the world, equal questions must get
 * equal answers, so that they can be recorded by question, in any order. */

typedef enum grue_estimate_kind {
    /* user, action. Answer: unusable, by_place, area, arc, cost, spreads. */
    GRUE_ESTIMATE_ACTION,
    /* user, action, victim, aimed, from. Answer, as for the next two: from `chance` on. */
    GRUE_ESTIMATE_HIT,
    GRUE_ESTIMATE_REACTION, /* user, action, surface, victim: who stands on it as it reacts */
    GRUE_ESTIMATE_HAZARD    /* surface, victim: who steps onto one cell of it */
} grue_estimate_kind;

struct grue_estimate_question {
    grue_estimate_kind kind;
    grue_id action, surface;
    uint32_t aimed; /* 1 if the victim is the aim, 0 if it is only caught in the area or arc */
    grue_actor user, victim;
    grue_vec3 from; /* where the user would stand if the action is `by_place`, else where it is */
};

typedef struct grue_effect_estimate {
    grue_id effect;
    bool cured;             /* it is taken off, not put on */
    grue_roll damage, heal; /* each time that it pulses */
    int32_t pulses;         /* in its first turn */
    int32_t later_pulses;
} grue_effect_estimate;

#define GRUE_MAX_ESTIMATED_EFFECTS 8

struct grue_estimate {
    bool unusable;   /* the game would refuse it */
    bool by_place;   /* its hits depend on where the user stands, so ask for each place */
    grue_id spreads; /* the surface that it lays over its area */
    double area;     /* the radius about its aim, in the game's unit */
    double arc;      /* the whole angle in which it strikes each enemy in range */
    double cost;
    double chance; /* of each hit; 0 if the victim is spared */
    int32_t hits;
    int32_t effect_count;
    grue_roll damage, heal;
    grue_roll drain; /* what each hit restores to the user */
    grue_effect_estimate effects[GRUE_MAX_ESTIMATED_EFFECTS]; /* given if anything hits */
};

#ifdef __cplusplus
}
#endif
#endif
