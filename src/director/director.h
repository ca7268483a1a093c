/* What the director's files share: where each actor came from, why it may be away, and what is due
 * to happen to it. Whatever takes a lane needs one that is alone. */
#ifndef GR_DIRECTOR_H
#define GR_DIRECTOR_H

#include "director/floor.h"
#include "director/modules.h"
#include "state/actors.h"

#define GR_LONGEST_WAIT 1e9 /* seconds */
#define GR_MOST_REFUSALS 16 /* of one actor's spots by a game's space, before the last is taken */
#define GR_FLOOR_REACH 16   /* metres by which a game's own space may move a spot */

/* ---- Content ---- */

/* How a creature, a named actor or an entry of `spawns` comes back. */
typedef struct gr_return_def {
    const grue_node *source;
    grue_roll respawn;
    grue_value respawns, keeps_state; /* bools, or none */
    bool timed;                       /* `respawn` was given */
} gr_return_def;

typedef struct gr_spawner {
    gr_return_def back;
    grue_id creature, brain, faction, route, group;
    int32_t count;
    grue_area area; /* filled in if it was left out */
    grue_vec3 at;
    grue_value facing;
    bool player, has_at;
    uint64_t key; /* the same however the list is reordered or added to */
} gr_spawner;

typedef struct gr_spawn_list {
    grue_list spawns;      /* gr_spawner */
    const int32_t *by_key; /* open addressing: index + 1 */
    uint32_t mask;
} gr_spawn_list;

typedef struct gr_mortal_def {
    gr_return_def back;
    grue_time corpse;
    grue_id leaves, class_id;
    bool decays; /* `corpse` was given */
} gr_mortal_def;

typedef struct gr_summons_def {
    grue_list creatures;
    const grue_expr *count;
    double radius;
    bool minions;
} gr_summons_def;

/* What a region may take from `director`. */
typedef struct gr_region_rules {
    const grue_node *source;
    grue_list population; /* int32_t, keyed by class */
    grue_roll refill_after;
    double wake, unseen_within, unload_beyond;
} gr_region_rules;

typedef struct gr_director_def {
    gr_region_rules rules;
    grue_time corpse, marks_last;
} gr_director_def;

extern const grue_type gr_spawn_list_type, gr_mortal_type, gr_returning_actor_type;
extern const grue_type gr_summoner_type, gr_director_type;

grue_status gr_spawn_fields_describe(grue_schema *schema);
grue_status gr_summons_describe(grue_schema *schema);

/* ---- State ---- */

typedef enum gr_origin { GR_PLACED, GR_SPAWNED, GR_SUMMONED, GR_FILLED } gr_origin;

/* Why an actor has no body. With any of them it is GR_ABSENT. */
enum { GR_LEFT = 1 << 0, GR_UNLOADED = 1 << 1, GR_ARRIVING = 1 << 2 };

/* It outlasts a reset. */
typedef struct gr_life {
    uint64_t spawner; /* the key of its entry of `spawns` */
    uint32_t draws;   /* random streams taken so far */
    grue_id creature; /* as it first was */
    grue_id brain;    /* the same, if that is not the one that content gives it */
    grue_id region;   /* whose population it belongs to */
    int32_t counted;  /* cache: the tally that it is in + 1 */
    uint8_t origin, away;
    bool born; /* the row has been filled in */
} gr_life;

enum { GR_VANISHES = 1 << 0, GR_DISMISSED = 1 << 1, GR_JUST_DIED = 1 << 2 };

/* Only an actor with something due has one. */
typedef struct gr_fate {
    grue_time leaves, returns;
    grue_actor target; /* these two as it died */
    grue_id state;
    grue_id becomes;
    uint8_t flags;
    uint8_t refusals; /* of spots, by the game's space */
} gr_fate;

typedef struct gr_lives {
    gr_table lives, fates, remains;
    const gr_spawn_list *spawns;
    const gr_mortal_def *creatures;
    const gr_return_def *placements;
    const gr_summons_def *summons;
    const gr_director_def *director;
    gr_crowd crowd;
    gr_array next_due; /* cache: for each lane, a grue_time before which no fate is due */
    bool morphing;
} gr_lives;

static inline gr_lives *gr_lives_of(const grue_world *world) {
    return world->states[GR_MODULE_SPAWNS];
}

static inline gr_life *gr_life_of(const grue_world *world, uint32_t slot) {
    return GR_ROW(&gr_lives_of(world)->lives, gr_life, slot);
}

static inline gr_fate *gr_fate_of(const grue_world *world, uint32_t slot) {
    int32_t count = 0;
    return gr_list(&gr_lives_of(world)->fates, slot, &count);
}

/* Nothing brings these back, so they are destroyed when their bodies go. */
static inline bool gr_transient(const gr_life *life) { return life->origin >= GR_SUMMONED; }

/* ---- presence.c: bodies coming and going ---- */

/* Makes one if need be, and has it looked at in the next settle. Null if memory ran out. */
gr_fate *gr_plan_fate(gr_lane *lane, uint32_t slot);
/* A stream of the actor's that its mind's draws do not disturb. */
grue_random gr_fresh_random(const grue_world *world, uint32_t slot);
/* Sets why it is away, and tells the game if its body comes or goes. */
void gr_set_away(gr_lane *lane, uint32_t slot, uint32_t reasons);
/* Announces a new or renewed actor. With `unsure`, a game's own space first vets its spot. */
void gr_arrive(gr_lane *lane, uint32_t slot, bool unsure);
void gr_continue_arrival(gr_lane *lane, uint32_t slot);
/* Creates an actor and takes its spot; the caller then has it arrive. GR_NOBODY on failure. */
uint32_t gr_create(gr_lane *lane, const grue_actor_def *def, uint64_t stream, gr_origin origin);
/* Destroys it, and tells the game if it has a body. */
void gr_dismiss(gr_lane *lane, uint32_t slot);

/* ---- spawns.c ---- */

void gr_populate(gr_lane *lane);
const gr_spawner *gr_spawner_of(const grue_world *world, uint32_t slot); /* or null */
/* Gives it a new home by the rules that placed it, if any did. */
void gr_rehome(gr_lane *lane, uint32_t slot, gr_searches *searches); /* those may be null */

/* ---- lives.c ---- */

/* Whether it has a respawn timer to bring it back. */
bool gr_will_respawn(const grue_world *world, uint32_t slot);
/* Brings its fate up to date, before the body of an unloaded actor is shown again. */
void gr_resume_fate(gr_lane *lane, uint32_t slot);
void gr_rest_world(gr_lane *lane);

/* ---- summons.c ---- */

void gr_summon_on_landing(gr_context *context, const grue_event *event);

#endif
