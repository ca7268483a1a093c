/* A world: one zone's minds. Each frame a game writes what is true, reports what happened, steps,
 * and reads the intents. A world is used from one thread at a time, and worlds share nothing.
 * Points, lengths, speeds and facings are in the game's units: see units.h. */
#ifndef GRUE_WORLD_H
#define GRUE_WORLD_H

#include "grue/space.h"
#include "grue/units.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grue_world grue_world;

#define GRUE_MAX_ACTORS 1000000
#define GRUE_MAX_NAME 255       /* bytes in an actor's name */
#define GRUE_MAX_COORDINATE 1e7 /* metres from the origin */

typedef enum grue_trace_level {
    GRUE_TRACE_OFF,
    GRUE_TRACE_EVENTS,   /* what happened: states, choices, actions */
    GRUE_TRACE_DECISIONS /* and why: rules, options, terms, goals */
} grue_trace_level;

typedef struct grue_estimate_question grue_estimate_question;
typedef struct grue_estimate grue_estimate;

/* The game's combat rules, for the `best` chooser: see turns.h. It is called on any of the world's
 * threads, and may read the world as a fact may: see goal.h. */
typedef struct grue_estimator {
    void (*estimate)(void *user, const grue_estimate_question *question, grue_estimate *estimate);
    void *user;
} grue_estimator;

typedef struct grue_world_def {
    size_t size;
    const grue_pack *pack; /* must outlive the world */
    uint64_t seed;
    grue_allocator allocator;
    grue_space space; /* the game's own; if not given, the grid of the pack's level, if any */
    grue_jobs jobs;
    grue_estimator estimator;
    grue_units units;
    grue_trace_level trace;
    bool timed_actions; /* Grue reports on actions itself, from `windup` and `recover` */
    bool navigates;     /* the game finds its own way: move intents hold only a destination */
} grue_world_def;

GRUE_API void grue_world_defaults(grue_world_def *def, size_t size);
GRUE_API grue_status grue_world_create(const grue_world_def *def, grue_world **world);
/* Does nothing from inside a step. */
GRUE_API void grue_world_destroy(grue_world *world);

/* Creates the content's `actors` and `spawns`, each announced by a spawn intent.
 * GRUE_ERROR_ARGUMENT if that has been done, in this world or in the one whose save it loaded. */
GRUE_API grue_status grue_world_populate(grue_world *world);

/* Advances the clock by `dt`, which may be 0, and lets every mind sense and decide. After
 * GRUE_ERROR_MEMORY some of the step's work is lost, but the world can go on. */
GRUE_API grue_status grue_world_step(grue_world *world, grue_time dt);

GRUE_API grue_time grue_world_time(const grue_world *world);
GRUE_API const grue_pack *grue_world_pack(const grue_world *world);
GRUE_API grue_units grue_world_units(const grue_world *world); /* `per_metre` is never 0 */
/* Covers the time and all state, but no cache or trace. */
GRUE_API uint64_t grue_world_hash(const grue_world *world);

/* Keeps a pointer for a game's or addon's facts and verbs to find, under any address as its key.
 * `release`, if given, is called when it is replaced or the world is destroyed, but not if this
 * call fails. Loads, reloads and restores keep it. */
GRUE_API grue_status grue_world_attach(grue_world *world, const void *key, void *data,
                                       void (*release)(void *data));
GRUE_API void *grue_world_attached(const grue_world *world, const void *key);

/* ---- Actors ---- */

typedef struct grue_actor_def {
    size_t size;
    grue_id creature;
    const char *name;   /* unique in the world; null gives `creature#1`, `creature#2`... */
    grue_vec3 position; /* with `facing`, also its home */
    float facing;
    double hp;              /* negative for the creature's own */
    bool player;            /* the game controls it, so it has no brain and only obeys orders */
    grue_id brain, faction; /* GRUE_NONE for the creature's own */
    grue_id route, group;
    grue_id placement; /* the entry of `actors` whose settings and variables it takes */
    grue_actor master;
} grue_actor_def;

GRUE_API void grue_actor_defaults(grue_actor_def *def, size_t size);
/* GRUE_ERROR_ARGUMENT if the name is empty or taken. */
GRUE_API grue_status grue_actor_create(grue_world *world, const grue_actor_def *def,
                                       grue_actor *actor);
/* Its goals are ended first. */
GRUE_API grue_status grue_actor_destroy(grue_world *world, grue_actor actor);
/* Makes it as new: alive, whole and at home, with its memory gone and its brain restarted. A spawn
 * intent tells the game so. */
GRUE_API grue_status grue_actor_reset(grue_world *world, grue_actor actor);
GRUE_API grue_status grue_actor_set_home(grue_world *world, grue_actor actor, grue_vec3 position,
                                         float facing);
/* From the next step. It keeps its target, memory and delays, and its state if the new brain has
 * one of that name. */
GRUE_API grue_status grue_actor_set_brain(grue_world *world, grue_actor actor, grue_id brain);

GRUE_API grue_actor grue_actor_find(const grue_world *world, const char *name);
/* Walks all actors in id order: start from a zero handle; a zero handle ends it. */
GRUE_API grue_actor grue_actor_next(const grue_world *world, grue_actor after);

typedef struct grue_actor_info {
    size_t size;
    const char *name; /* lives until the world next changes */
    grue_id creature, faction, brain, state, group, placement;
    grue_id action; /* the one in progress */
    grue_actor target, master;
    grue_vec3 position, home;
    float facing, home_facing;
    float radius, height;
    double hp, max_hp;
    bool alive, player, disabled, hidden;
    bool dormant; /* unloaded, or too far from any player to think */
} grue_actor_info;

GRUE_API grue_status grue_actor_get(const grue_world *world, grue_actor actor,
                                    grue_actor_info *info, size_t size);

/* Whether `actor` counts `other` as an enemy, by faction or by grudge. */
GRUE_API bool grue_actor_is_hostile(const grue_world *world, grue_actor actor, grue_actor other);
GRUE_API bool grue_actor_is_allied(const grue_world *world, grue_actor actor, grue_actor other);

typedef enum grue_relation {
    GRUE_RELATION_NEUTRAL,
    GRUE_RELATION_HOSTILE,
    GRUE_RELATION_ALLIED
} grue_relation;

/* How `faction` regards `other`; one way only. */
GRUE_API grue_status grue_world_set_relation(grue_world *world, grue_id faction, grue_id other,
                                             grue_relation relation);
GRUE_API grue_status grue_actor_set_grudge(grue_world *world, grue_actor actor, grue_actor against,
                                           bool held);

/* ---- 1. Write what is true ---- */

enum { GRUE_BODY_KEEPS_HP = 1 << 0 }; /* `hp` is not read: for a game that has none */

typedef struct grue_body {
    grue_actor actor;
    grue_vec3 position; /* of its feet */
    float facing;
    double hp;      /* it dies at 0, and only grue_actor_reset brings it back */
    float crouch;   /* the share of its height that it has ducked: 0 standing, up to 1 */
    uint32_t flags; /* GRUE_BODY_KEEPS_HP or 0 */
} grue_body;

/* Bad entries are skipped, and the first one's error is returned. All move before any dies. With
 * `jobs`, threads share a list of thousands, so a crowd is best written in one call. */
GRUE_API grue_status grue_world_write_bodies(grue_world *world, const grue_body *bodies,
                                             int32_t count);
/* A number or bool of `stats` or `variables`, by its id in "values", for many actors. */
GRUE_API grue_status grue_world_write_stat(grue_world *world, grue_id stat,
                                           const grue_actor *actors, const double *numbers,
                                           int32_t count);

/* Any stat or variable. For a group's, `actor` is a member; for the world's it is ignored. */
GRUE_API grue_status grue_variable_set(grue_world *world, grue_id variable, grue_actor actor,
                                       const grue_value *value);
GRUE_API grue_status grue_variable_get(const grue_world *world, grue_id variable, grue_actor actor,
                                       grue_value *value);

/* The game times effects; the mind feels them while they are on. */
GRUE_API grue_status grue_actor_set_effect(grue_world *world, grue_actor actor, grue_id effect,
                                           bool on);

/* ---- 2. Report what happened ---- */

/* The first ids of "events". Stock content and the game declare the rest. */
enum {
    GRUE_EVENT_SPAWNED,
    GRUE_EVENT_DIED,      /* source: who last hurt it */
    GRUE_EVENT_DAMAGED,   /* from the game: source, amount, action */
    GRUE_EVENT_DISABLED,  /* an effect that `disables` began */
    GRUE_EVENT_RECOVERED, /* the last such effect ended */
    GRUE_EVENT_GLIMPSED,  /* these six: source, at */
    GRUE_EVENT_SPOTTED,
    GRUE_EVENT_LOST,        /* it no longer knows where the source is; at: where it last did */
    GRUE_EVENT_GONE,        /* the source is known to be dead, or has left the world */
    GRUE_EVENT_FOUND,       /* it sees a fallen ally */
    GRUE_EVENT_TOLD,        /* where the source is; other: by whom */
    GRUE_EVENT_HEARD,       /* at, sound; amount: how much further it would have carried */
    GRUE_EVENT_SMELLED,     /* at; amount: the strength of the trail */
    GRUE_EVENT_DONE,        /* the state's goal succeeded */
    GRUE_EVENT_FAILED,      /* the state's goal failed */
    GRUE_EVENT_USED,        /* its own action landed: action, other */
    GRUE_EVENT_TARGETED,    /* the source began an action aimed at it; amount: the wind-up */
    GRUE_EVENT_TARGET_ACTS, /* its target began an action */
    GRUE_EVENT_ALLY_HURT,   /* other: its master, minion or group mate; source: by whom */
    GRUE_EVENT_ALLY_DIED    /* the same */
};

typedef struct grue_event {
    size_t size;
    grue_id event;
    grue_id action; /* the action that caused it */
    grue_id sound;  /* in "sounds" */
    grue_vec3 at;
    grue_actor source, other;
    double amount;
} grue_event;

GRUE_API void grue_event_defaults(grue_event *event, size_t size);
/* The actor hears of it in the next step. Reporting damage does not change hit points. */
GRUE_API grue_status grue_event_report(grue_world *world, grue_actor actor,
                                       const grue_event *event);

typedef enum grue_action_news {
    GRUE_ACTION_LANDED,
    GRUE_ACTION_OPEN, /* a follow-up may start */
    GRUE_ACTION_FINISHED,
    GRUE_ACTION_INTERRUPTED,
    GRUE_ACTION_REFUSED
} grue_action_news;

/* How the action of a `use` intent is going. News of an old id is ignored. */
GRUE_API grue_status grue_action_report(grue_world *world, grue_actor actor, uint32_t id,
                                        grue_action_news news);
/* Tells others that an actor began an action that Grue did not ask for, as a player does. */
GRUE_API grue_status grue_action_announce(grue_world *world, grue_actor actor, grue_id action,
                                          grue_actor aim);

/* ---- Marks: places that creatures look for and claim, such as alarms, beds and loot ---- */

/* `mark_kind` is an id in "mark_kinds". `mark` may be null. */
GRUE_API grue_status grue_mark_create(grue_world *world, grue_id mark_kind, grue_vec3 at,
                                      float facing, uint64_t *mark);
GRUE_API grue_status grue_mark_destroy(grue_world *world, uint64_t mark);

typedef struct grue_mark {
    size_t size;
    uint64_t id;
    grue_id name; /* in "marks"; GRUE_NONE if it was made while running */
    grue_id kind; /* in "mark_kinds" */
    grue_vec3 at;
    float facing;
    grue_actor holder; /* who has claimed it */
    grue_actor owner;  /* who left it there */
} grue_mark;

/* Oldest first. */
GRUE_API grue_status grue_world_mark(const grue_world *world, int32_t index, grue_mark *mark,
                                     size_t size);

/* ---- Orders ---- */

enum { GRUE_BREAK_ON_DAMAGE = 1 << 0, GRUE_BREAK_ON_SPOTTING = 1 << 1 };

typedef struct grue_order {
    size_t size;
    const grue_calls *calls; /* from a field of the content; or else: */
    const char *goal;        /* the name of a goal or verb, */
    const grue_value *args;  /* and its first arguments; a GRUE_VALUE_NONE takes the default */
    int32_t arg_count;
    uint32_t breaks; /* what hands control back to the brain; damage by default */
    bool resumes;    /* once broken, it goes on when the brain is back in the state it left */
} grue_order;

typedef enum grue_order_end {
    GRUE_ORDER_DONE,
    GRUE_ORDER_FAILED,
    GRUE_ORDER_BROKEN,
    GRUE_ORDER_SUSPENDED, /* broken, but it will resume and end again */
    GRUE_ORDER_CANCELLED  /* by the game, or by a newer order */
} grue_order_end;

GRUE_API void grue_order_defaults(grue_order *order, size_t size);
/* Gives an actor a new top goal from the next step. `id`, which may be null, comes back in the
 * intent that says how it ended. */
GRUE_API grue_status grue_actor_order(grue_world *world, grue_actor actor, const grue_order *order,
                                      uint32_t *id);
GRUE_API grue_status grue_actor_cancel_order(grue_world *world, grue_actor actor);

/* Runs calls that take no time, now, as `self` (who may be nobody). GRUE_ERROR_NOT_FOUND if a step
 * failed, which drops the rest. */
GRUE_API grue_status grue_world_run(grue_world *world, const grue_calls *calls, grue_actor self);
GRUE_API bool grue_calls_are_instant(const grue_calls *calls);

/* Evaluates as `self` would, or with nobody as an onlooker who knows all. Changes nothing. Here and
 * above, the expression or calls must be from the world's present pack. */
GRUE_API grue_status grue_world_evaluate(grue_world *world, const grue_expr *expr, grue_actor self,
                                         grue_value *value);

/* ---- 3. Step, and 4. read the intents ---- */

typedef enum grue_intent_kind {
    /* Each step while it walks, and once with no velocity when it stops. velocity; point: the next
     * waypoint; destination; speed; name: the pace; amount: how near is near enough; id; flags. */
    GRUE_INTENT_MOVE,
    /* Each step until it faces `angle`. speed: degrees a second. */
    GRUE_INTENT_FACE,
    /* name: the action; id; other and point: the aim; duration: the wind-up or cast; amount: its
     * level; values; flags. */
    GRUE_INTENT_USE,
    GRUE_INTENT_CANCEL, /* name, id: stop that action */
    GRUE_INTENT_LAND,   /* with timed_actions, the moment it lands: name, id, other, point */
    GRUE_INTENT_BARK,   /* name, in "lines" */
    GRUE_INTENT_EMOTE,  /* name, in "emotes" */
    /* Make or renew a body. name: the creature; point; angle; amount: hit points, 0 if it is
     * already dead; other: its master; detail: the region that placed it. */
    GRUE_INTENT_SPAWN,
    GRUE_INTENT_DESPAWN,    /* remove the body */
    GRUE_INTENT_OPEN,       /* the door at `point` */
    GRUE_INTENT_OUTPUT,     /* name, in "outputs"; values: its arguments */
    GRUE_INTENT_ORDER_ENDED /* id; detail: a grue_order_end */
} grue_intent_kind;

/* It is on a link of its path, such as a ladder. detail: which; point: the far end. */
enum { GRUE_MOVE_ON_LINK = 1 << 0 };

enum {
    GRUE_USE_INTERRUPTIBLE = 1 << 0,
    GRUE_USE_BREAKS_ON_DAMAGE = 1 << 1,
    GRUE_USE_DYING = 1 << 2 /* its user has just died: it lands at once, and needs no report */
};

typedef struct grue_intent {
    grue_intent_kind kind;
    uint32_t id;
    grue_actor actor, other;
    grue_id name;
    int32_t detail;
    grue_vec3 velocity, point, destination;
    float angle, speed;
    uint32_t flags;
    double amount;
    grue_time duration;
    int32_t first_value, value_count; /* see grue_intent_values */
} grue_intent;

/* Those of the last step, then any that calls have caused since, in order. One that has not been
 * returned here is kept through the next step.
 *
 * The array and its values stay as they are through calls that report or create. They live until
 * the next step, turn call, load, reload or restore, or until this is called again. */
GRUE_API const grue_intent *grue_world_intents(grue_world *world, int32_t *count);
/* Its `value_count` values, or null if it has none. */
GRUE_API const grue_value *grue_intent_values(const grue_world *world, const grue_intent *intent);
/* Its `name` as text, which lives as long as the pack; or null if it has none. */
GRUE_API const char *grue_intent_name(const grue_world *world, const grue_intent *intent);

/* For a game without physics: carries out a move or face intent for `dt`, without overshooting.
 * It moves `body` whoever's that is, and may be called on several threads at once. */
GRUE_API void grue_intent_apply(const grue_world *world, const grue_intent *intent, grue_body *body,
                                grue_time dt);

#ifdef __cplusplus
}
#endif
#endif
