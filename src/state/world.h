/* The world as the layers see it: a clock, the actors' shared rows, and a list of modules, each
 * with its own tables and its part of every step.
 *
 * A step runs these phases, each through the modules in order:
 *   begin   alone    the clock has advanced
 *   sense   lanes    an actor changes only its own rows, and reads only the shared rows of others
 *   decide  lanes    the same; then minds are shown, and what they deferred is committed by id
 *   settle  alone    paths, population, claims
 *   move    lanes    steering; then a second commit
 *   end     alone
 * "Alone" means the world's own lane, which spans every slot and may change anything. */
#ifndef GR_WORLD_H
#define GR_WORLD_H

#include "base/maths.h"
#include "content/defs.h"
#include "grue/goal.h"
#include "grue/trace.h"
#include "state/feed.h"
#include "state/roll.h"
#include "state/store.h"

#define GR_NOBODY UINT32_MAX /* as a slot */

enum {
    GR_EXISTS = 1 << 0,
    GR_DEAD = 1 << 1,
    GR_PLAYER = 1 << 2,
    GR_DORMANT = 1 << 3,  /* neither senses nor thinks this step; an event waits in its inbox */
    GR_DISABLED = 1 << 4, /* these three follow its effects */
    GR_HIDDEN = 1 << 5,
    GR_SILENCED = 1 << 6,
    GR_DOWN = 1 << 7,   /* its state says that it lies on the floor */
    GR_ABSENT = 1 << 8, /* has no body in the level just now: unloaded, or waiting to respawn */
    GR_REMOTE = 1 << 9, /* too far from any player to fight other creatures */
    GR_ASLEEP = 1 << 10 /* dormant, and stands still too */
};

/* What others can see of an actor. It changes only while one lane runs alone. What they most
 * often want comes first, to share a cache line. */
typedef struct gr_body {
    grue_vec3 position;
    uint32_t flags;
    float radius; /* cache of the creature's */
    uint32_t generation;
    grue_id creature;
    float facing;
    grue_vec3 velocity; /* over the last step */
    grue_id faction;
    grue_vec3 previous;
    float crouch;
    double hp;
} gr_body;

/* The same, but read less often. */
typedef struct gr_actor {
    grue_vec3 home;
    float home_facing;
    grue_actor master;
    grue_actor attacker; /* who last hurt it */
    grue_actor target;   /* these three as of the last commit */
    grue_id state, action;
    grue_id brain, placement, group, route;
} gr_actor;

/* An actor's own, which it changes in its lane. */
typedef struct gr_own {
    grue_time wake; /* its mind has nothing to do before this */
    grue_random random;
    grue_actor target;
} gr_own;

typedef struct gr_clock {
    grue_time now;
    uint64_t seed;
    grue_random random; /* for scripts */
    uint64_t serial;    /* counts marks, orders and places in queues */
} gr_clock;

typedef struct gr_lane gr_lane;
typedef struct gr_context gr_context;
typedef struct gr_audit gr_audit;

/* Every hook is optional. Those that take a slot are called alone. */
typedef struct gr_module {
    size_t size; /* of its struct, world->states[id], which starts zeroed */
    const gr_table_def *tables;
    int32_t table_count;
    grue_status (*describe)(grue_schema *schema);
    /* After the world is created, loaded or given new content: finds its parts of the pack and
     * rebuilds its caches. It must not change what the columns hold. */
    grue_status (*bind)(grue_world *world);
    void (*release)(grue_world *world);
    void (*start)(gr_lane *lane); /* once, in a new world */
    void (*populate)(gr_lane *lane);
    void (*added)(gr_lane *lane, uint32_t slot);   /* its rows are zero; also after a reset */
    void (*removed)(gr_lane *lane, uint32_t slot); /* before its rows are wiped, for a reset too */
    /* An event that the game reported, or a death, as it happens. */
    void (*observe)(gr_lane *lane, uint32_t slot, const grue_event *event);
    void (*begin)(gr_lane *lane);
    void (*sense)(gr_lane *lane);
    void (*decide)(gr_lane *lane);
    void (*settle)(gr_lane *lane);
    void (*move)(gr_lane *lane);
    void (*end)(gr_lane *lane);
    /* While a mind thinks: each event, after the brain's rules; then once, before its goals run. */
    void (*on_event)(gr_context *context, const grue_event *event);
    void (*on_think)(gr_context *context);
    void (*after_think)(gr_context *context); /* once its goals have run and its state is settled */
    /* After `bind`, for state from a save or from other content: see audit.h. */
    void (*check)(gr_audit *audit);
    void (*mend)(gr_audit *audit);
} gr_module;

/* In the order they run. src/world/modules.c says which module each is. */
typedef enum gr_module_id {
    GR_MODULE_ACTORS,
    GR_MODULE_RELATIONS,
    GR_MODULE_VARIABLES,
    GR_MODULE_MARKS,
    GR_MODULE_PLAYERS,
    GR_MODULE_NEARBY,
    GR_MODULE_SPACE,
    GR_MODULE_STIMULI,
    GR_MODULE_SENSES,
    GR_MODULE_ACTIONS,
    GR_MODULE_MIND,
    GR_MODULE_ORDERS,
    GR_MODULE_SWITCHES,
    GR_MODULE_WALKING,
    GR_MODULE_WHEEL,
    GR_MODULE_ROLES,
    GR_MODULE_GROUPS,
    GR_MODULE_SKILLS,
    GR_MODULE_THREAT,
    GR_MODULE_LOOT,
    GR_MODULE_TOUCH,
    GR_MODULE_BEST,
    GR_MODULE_TURNS,
    GR_MODULE_BARKS,
    GR_MODULE_SCHEDULES,
    GR_MODULE_SPAWNS,
    GR_MODULE_REGIONS,
    GR_MODULE_DETAIL,
    GR_MODULE_MOTION,
    GR_MODULE_COUNT
} gr_module_id;

/* The game may walk a lane's intents and values while it makes calls that add to them. */
typedef struct gr_loan {
    bool lent;
    void *outgrown; /* the block that it was lent, once the array has left it */
} gr_loan;

struct gr_lane {
    grue_world *world;
    uint32_t first, end; /* its slots */
    int32_t worker;      /* for picking scratch memory; below gr_workers */
    bool alone;
    bool failed;       /* set it when an allocation fails */
    gr_array intents;  /* grue_intent */
    gr_array values;   /* grue_value, of those intents */
    gr_array trace;    /* grue_trace */
    gr_array deferred; /* gr_deferred */
    gr_array showings; /* gr_showing */
    gr_pile trace_text;
    gr_loan loans[2]; /* of the intents, and of the values */
    gr_feed feed;
};

typedef void gr_chore_fn(grue_world *world);

struct grue_world {
    grue_world_def def;
    const grue_pack *pack;
    gr_sections sections;
    grue_time now; /* cache of the clock's */
    grue_time dt;  /* of the step in progress */
    bool stepping;
    bool real_time; /* every lane senses, decides and moves in this pass, as none does in turns */
    gr_roll low;    /* those who may have fallen or got up; whoever changes such flags adds to it */
    bool resetting; /* `removed` and `added` are being called for a reset */
    uint32_t slots; /* ever taken */
    gr_body *bodies; /* by slot; these three move when an actor is created */
    gr_actor *actors;
    gr_own *own;
    const gr_module *modules[GR_MODULE_COUNT];
    void *states[GR_MODULE_COUNT];
    gr_lane lane;           /* the one that runs alone; it holds what the game reads */
    gr_array workers;       /* gr_worker, whose lane runs one set of slots after another */
    gr_array backlogs;      /* gr_backlog, for each set */
    gr_chore_fn *chores[2]; /* see tasks.h */
    int32_t chore_count;
    gr_store store;
    int32_t intents_read, trace_read;
    gr_array attachments;
    bool populated;
    struct gr_tape *tape; /* while it is being recorded */
    grue_world *spare;    /* the state that a rollback displaced, whose memory the next reuses */
};

/* What a fact or verb is given. `slot` is GR_NOBODY in a script without an actor. */
struct gr_context {
    grue_context base;
    grue_world *world;
    gr_lane *lane;
    uint32_t slot;
    int32_t first_deferred; /* in the lane, since it began to think */
};

static inline gr_context *gr_context_of(grue_context *context) { return (gr_context *)context; }

static inline const grue_allocator *gr_allocator(const grue_world *world) {
    return &world->def.allocator;
}

static inline void gr_roll_cover(gr_roll *roll, gr_lane *lane) {
    lane->failed |= !gr_roll_grow(roll, gr_allocator(lane->world), lane->world->slots);
}

/* Walks every table: start from {0}; null ends it. */
typedef struct gr_table_walk {
    int32_t module, table;
} gr_table_walk;

gr_table *gr_next_table(const grue_world *world, gr_table_walk *walk);

static inline int32_t gr_workers(const grue_world *world) { return world->def.jobs.workers; }

static inline bool gr_has_threads(const grue_world *world) {
    return world->def.jobs.run && gr_workers(world) > 1;
}

/* GR_NOBODY if the handle is stale or zero. */
static inline uint32_t gr_slot(const grue_world *world, grue_actor actor) {
    if (actor.slot >= world->slots) return GR_NOBODY;
    const gr_body *body = &world->bodies[actor.slot];
    return body->generation == actor.generation && body->flags & GR_EXISTS ? actor.slot : GR_NOBODY;
}

/* For a call that goes through many actors, whose rows another thread may have had last. */
static inline void gr_prefetch_body(const grue_world *world, grue_actor actor) {
    if (actor.slot < world->slots) gr_prefetch_bytes(&world->bodies[actor.slot], sizeof(gr_body));
}

static inline grue_actor gr_handle(const grue_world *world, uint32_t slot) {
    return slot == GR_NOBODY ? (grue_actor){0} : (grue_actor){slot, world->bodies[slot].generation};
}

/* The slot of a value that is an actor who still exists. */
static inline uint32_t gr_value_slot(const grue_world *world, const grue_value *value) {
    return value->type == GRUE_VALUE_ACTOR ? gr_slot(world, value->actor) : GR_NOBODY;
}

/* Whether it takes part in a step at all. The dead do. */
static inline bool gr_awake(const gr_body *body) {
    return (body->flags & (GR_EXISTS | GR_DORMANT | GR_ABSENT)) == GR_EXISTS;
}

/* Whether its walk goes on, as it does between the thoughts of a distant mind. */
static inline bool gr_afoot(const gr_body *body) {
    return (body->flags & (GR_EXISTS | GR_ASLEEP | GR_ABSENT)) == GR_EXISTS;
}

static inline const grue_creature *gr_creature_of(const grue_world *world, uint32_t slot) {
    return &world->sections.creatures[world->bodies[slot].creature];
}

static inline void gr_wake(grue_world *world, uint32_t slot) { world->own[slot].wake = 0; }

/* The wake of a mind that was waiting for nothing, when only its own variables have changed. */
#define GR_STIRRED (-1)

static inline void gr_stir(grue_world *world, uint32_t slot) {
    grue_time *wake = &world->own[slot].wake;
    *wake = *wake == GRUE_NEVER || *wake == GR_STIRRED ? GR_STIRRED : 0;
}

/* What a public function checks first: a world that may be changed, and an actor in it. */
static inline grue_status gr_check_world(const grue_world *world) {
    if (!world) return GRUE_ERROR_ARGUMENT;
    return world->stepping ? GRUE_ERROR_BUSY : GRUE_OK;
}

grue_status gr_check_actor(const grue_world *world, grue_actor actor);

static inline bool gr_valid_point(grue_vec3 point) {
    const float limit = (float)GRUE_MAX_COORDINATE;
    return fabsf(point.x) <= limit && fabsf(point.y) <= limit && fabsf(point.z) <= limit;
}

static inline bool gr_valid_radius(float radius) {
    return radius >= 0 && radius <= GRUE_MAX_COORDINATE;
}

/* What it returns last: whether the world's own lane ran out of memory, which is then forgotten. */
grue_status gr_outcome(grue_world *world);

/* Why something could not be added. */
static inline grue_status gr_refusal(grue_world *world) {
    grue_status status = gr_outcome(world);
    return status ? status : GRUE_ERROR_LIMIT;
}

static inline grue_value gr_bool(bool truth) {
    return (grue_value){.type = GRUE_VALUE_BOOL, .number = truth};
}

static inline grue_value gr_number(double number) {
    return (grue_value){.type = GRUE_VALUE_NUMBER, .number = number};
}

static inline grue_value gr_point(grue_vec3 point) {
    return (grue_value){.type = GRUE_VALUE_POINT, .point = point};
}

static inline grue_value gr_actor_value(grue_actor actor) {
    return (grue_value){.type = actor.generation ? GRUE_VALUE_ACTOR : GRUE_VALUE_NONE,
                        .actor = actor};
}

/* Gives a fact's result a name, keeping the kind that it arrived with. */
static inline void gr_give_name(grue_value *out, grue_id name) {
    out->name = name;
    out->type = name == GRUE_NONE ? GRUE_VALUE_NONE : GRUE_VALUE_NAME;
}

static inline grue_id gr_name_of(const grue_value *value) {
    return value->type == GRUE_VALUE_NAME ? value->name : GRUE_NONE;
}

#endif
