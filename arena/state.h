/* The arena's state, and what its files ask of one another.
 *
 * All that a run depends on is plain data without pointers: the clock, bodies, activities,
 * conditions, missiles, gases and cues. Content is referred to by id and other bodies by handle.
 * Pointers to bodies last until someone next arrives, and to activities until one is next stirred.
 */
#ifndef GR_ARENA_STATE_H
#define GR_ARENA_STATE_H

#include "grue/goal.h"
#include "grue/motion.h"
#include "grue/senses.h"
#include "grue/turns.h"
#include "rules.h"

#ifdef __GNUC__
/* Without the empty instruction, GCC drops a call to a function that only prefetches. */
#define PREFETCH(address)                                                                          \
    do {                                                                                           \
        __builtin_prefetch(address, 1);                                                            \
        __asm__ volatile("");                                                                      \
    } while (0)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* ---- State ---- */

typedef struct gr_clock {
    grue_time now, next; /* next is GRUE_NEVER once the run has ended */
    grue_time tick, duration;
    double jitter;
    grue_random random;
    uint64_t ticks;
} gr_clock;

/* All zero, but for `awaits_players`, in real time. */
typedef struct gr_battle {
    grue_actor whose;          /* the player whose turn is waiting to be ended */
    int32_t round, last_round; /* from 1; the last is 0 if only the script can end them */
    bool on, awaits_players, ending;
} gr_battle;

/* The action that a body is performing. */
typedef struct gr_act {
    grue_id action; /* GRUE_NONE for none, and then the rest is zero */
    uint32_t id, flags;
    bool landed, opened;
    grue_actor aim;
    grue_vec3 point;
    float dash, dash_heading, poise;
    grue_time begins, lands, ends;
} gr_act;

/* The last move and face intents, which are carried out over the next tick. */
typedef struct gr_stride {
    grue_vec3 velocity;
    float to_x, to_y; /* the waypoint */
    float to_z;       /* its height, on a link; a walk follows the floor */
    float angle, turning;
} gr_stride;

enum {
    GR_BODY_GONE = 1 << 0,
    GR_BODY_PLAYER = 1 << 1,
    GR_BODY_MOVING = 1 << 2,
    GR_BODY_TURNING = 1 << 3,
    GR_BODY_DRIVEN = 1 << 4, /* a person holds a direction, kept in `drive` */
    GR_BODY_TIRED = 1 << 5,  /* short of stamina */
    GR_BODY_GUARDING = 1 << 6,
    GR_BODY_CHANGED = 1 << 7, /* since the world was last told; and the same for its stats: */
    GR_BODY_STATS_CHANGED = 1 << 8,
    GR_BODY_PLAYED = 1 << 9, /* its turn in this round has begun */
    GR_BODY_TAKEN = 1 << 10, /* by a person, so the script gives it no orders */
    GR_BODY_ON_LINK = 1 << 12
};

typedef struct gr_pose {
    grue_actor actor;
    grue_vec3 position;
    float facing;
    double hp;
} gr_pose;

/* Links to bodies and activities are one more than the index, so that zero is none. Each pass over
 * a crowd wants one run of members, which ends with `activity` or before. */
typedef struct gr_body {
    union {
        gr_stride stride;
        struct {
            int32_t older, newer;
        } gone; /* its neighbours among those who have left */
    };
    float walked; /* since its last footstep */
    uint16_t flags, stance;
    gr_pose pose;
    float radius;
    int32_t activity;
    grue_id creature;
    int32_t name; /* in `names`, after a byte that counts the spare room behind it */
    double max_hp;
    grue_random random;
} gr_body;

/* What few of a crowd have at any one time. A body without one is as gr_arena_at_rest says. */
typedef struct gr_activity {
    gr_act act;
    grue_vec3 drive;
    int32_t first_condition; /* or -1 */
    grue_id weapon;
    int32_t next_free;
    double stamina, poise_lost;
    grue_time poise_returns, staggered_until;
} gr_activity;

/* Sets of bodies, a bit each, so that a pass reads only those that concern it. */
typedef enum gr_roster {
    GR_ACTIVE,    /* it has an activity */
    GR_UNWRITTEN, /* it is GR_BODY_CHANGED */
    GR_UNSTATED,  /* it may be GR_BODY_STATS_CHANGED */
    GR_HELD_BACK, /* within a tick: its move must come in order */
    GR_STEPPED,   /* within a tick: its footstep has yet to sound */
    GR_ROSTER_COUNT
} gr_roster;

typedef struct gr_rosters {
    uint64_t bits[GR_ROSTER_COUNT];
    bool striding[64]; /* it may have a move or a turn to make; no bits, as threads set these */
} gr_rosters;

typedef enum gr_condition_kind {
    GR_EFFECT,   /* id: the effect; next_time: when it next hurts or heals */
    GR_GAUGE,    /* id: the effect that is building up; level, as it was at next_time */
    GR_BREATHED, /* id: the gas that has already affected the body */
    GR_INSIDE    /* id: the entry of the script in whose region the body is */
} gr_condition_kind;

/* Something that is true of a body for a time. Each body has a list of them, oldest first. */
typedef struct gr_condition {
    int32_t next; /* or -1 */
    gr_condition_kind kind;
    int32_t id;
    grue_actor by;
    grue_time until, next_time;
    double level;
} gr_condition;

/* One use of an action, as it reaches its victims. */
typedef struct gr_blow {
    grue_id action;
    grue_actor by, aim;
    grue_vec3 from;
    float poise;
    bool melee; /* it can be parried, and can bounce */
} gr_blow;

typedef struct gr_missile {
    gr_blow blow;
    grue_vec3 position, direction;
    double left;       /* of its flight, in metres */
    grue_actor passed; /* who last dodged it */
    grue_time moved;
} gr_missile;

/* A cloud that applies an effect. The world keeps the opaque ones. */
typedef struct gr_gas {
    int32_t id;
    grue_id effect;
    grue_actor by;
    grue_vec3 at;
    float radius;
    grue_time until;
} gr_gas;

/* The progress of one entry of the script. */
typedef struct gr_cue {
    int64_t starts;
    uint32_t order; /* the last that it gave */
    int32_t level;  /* whether `when` held in the last tick */
} gr_cue;

/* An entry that an event has set off, to start in the next tick. */
typedef struct gr_due {
    int32_t entry;
    grue_actor cause;
} gr_due;

enum { GR_NEAREST = 4 };

typedef struct gr_near_miss {
    int32_t flaws;     /* how unlike the wanted event it is */
    grue_time outside; /* how far outside the window */
    char line[200];
} gr_near_miss;

typedef struct gr_check {
    grue_verdict verdict;
    grue_source source;
    int64_t seen;
    bool tested;
    int32_t near_count;
    gr_near_miss nearest[GR_NEAREST]; /* in order of time */
    char text[400], message[2400];
} gr_check;

typedef struct gr_mark_name {
    uint64_t mark;
    grue_id name;
} gr_mark_name;

/* ---- The arena ---- */

/* The names in stock/combat.yaml that the arena acts on. */
typedef enum gr_news {
    GR_STAGGERED,
    GR_BLOCKED,
    GR_BOUNCED,
    GR_PARRIED,
    GR_GUARD_BROKEN,
    GR_DODGED,
    GR_PROJECTILE,
    GR_ATTACK_MISSED,
    GR_NEWS_COUNT
} gr_news;

/* The parts of the pack that the arena reads, found once. */
typedef struct gr_rules {
    const gr_scenario *scenario;
    const gr_creature_rules *creatures;
    const gr_action_rules *actions;
    const gr_effect_rules *effects;
    const gr_surface_rules *surfaces;
    const gr_placement_rules *placements;
    grue_id news[GR_NEWS_COUNT];
    grue_id stamina, guarding, weapon; /* in "values" */

} gr_rules;

typedef struct gr_nearby {
    gr_vector heads, links, found; /* int32_t */
    float widest;
    bool fresh;
} gr_nearby;

enum { GR_RECORD_FIELDS = 3 * GRUE_MAX_PARAMS };

typedef struct gr_recorder {
    bool kept;      /* for the caller */
    bool needed;    /* for the caller or the script */
    gr_vector list; /* grue_arena_record */
    gr_scratch memory;
    grue_arena_record open; /* the one being written */
    grue_actor open_actor;
    grue_arena_record_field fields[GR_RECORD_FIELDS];
    gr_vector mark_names; /* the marks that content names, which may be gone when one is recorded */
} gr_recorder;

struct grue_arena {
    gr_clock clock;
    gr_battle battle;
    uint64_t seed;
    gr_vector bodies;  /* gr_body, in order of arrival */
    gr_vector origins; /* grue_id: the region that placed each body, up to the last that has one */
    gr_vector activities; /* gr_activity */
    gr_vector rosters;    /* gr_rosters, one for every 64 bodies */
    gr_vector names;      /* char */
    gr_vector conditions; /* gr_condition */
    gr_vector missiles;   /* gr_missile */
    gr_vector gases;      /* gr_gas */
    gr_vector cues;       /* gr_cue, one for each entry of the script */
    gr_vector due;        /* gr_due */
    int32_t oldest_gone, newest_gone, gone_count;
    int32_t free_activity, free_condition, gases_made;

    /* The rest is not state: it is found again, or lasts no longer than a tick. */
    grue_allocator allocator;
    grue_jobs jobs;
    const grue_pack *pack;
    grue_world *world;
    gr_rules rules;
    grue_status status; /* the first error of this tick */
    bool stepping;
    int32_t intents_read, traces_read;
    gr_vector by_slot; /* int32_t: one more than the index of each slot's last body */
    gr_vector players; /* int32_t, when `players_fresh` */
    bool players_fresh;
    gr_nearby nearby;
    grue_search *search;
    gr_vector errands, errand_values;
    gr_vector parcel; /* gr_parcel_item, or smaller ones: what threads have packed for one call */
    const gr_script_entry *running; /* the entry that is acting on the world */
    gr_recorder recorder;
    void (*on_trace)(void *user, const grue_world *world, const grue_trace *trace, int32_t count);
    void *user;
    gr_vector checks; /* one for each expectation, then the script's faults */
};

/* The key under which the world knows its arena. */
#define GR_ARENA_KEY (&gr_scenario_type)

#define PUSH(arena, vector, type) ((type *)gr_arena_grow(arena, &(vector), sizeof(type), 1))

/* arena.c. `note` keeps a failed allocation, for the tick to return. */
grue_status gr_arena_note(grue_arena *arena, grue_status status);
gr_rules gr_arena_find_rules(const grue_pack *pack);

/* memory.c: every vector of an arena. The first GR_STATE_VECTORS are state. */
typedef struct gr_vector_place {
    size_t offset, item_size;
} gr_vector_place;

enum { GR_STATE_VECTORS = 13 };
extern const gr_vector_place gr_arena_vectors[];

void *gr_arena_grow(grue_arena *arena, gr_vector *vector, size_t size, int32_t count); /* notes */
/* Once a population has arrived: gives back spare memory, and sets some aside for its fights. */
void gr_arena_fit_memory(grue_arena *arena);
/* Room to send that many at once. Notes a failure. */
bool gr_arena_fit_parcel(grue_arena *arena, int32_t count);
void gr_arena_free_memory(grue_arena *arena);

static inline gr_vector *vector_of(const grue_arena *arena, int32_t index) {
    return (gr_vector *)(void *)((char *)arena + gr_arena_vectors[index].offset);
}

static inline gr_body *body_at(const grue_arena *arena, int32_t index) {
    return AT(arena->bodies, gr_body, index);
}

static inline int32_t index_of(const grue_arena *arena, const gr_body *body) {
    return (int32_t)(body - body_at(arena, 0));
}

static inline const char *name_of(const grue_arena *arena, const gr_body *body) {
    return AT(arena->names, char, body->name);
}

static inline grue_id origin_of(const grue_arena *arena, const gr_body *body) {
    int32_t index = index_of(arena, body);
    return index < arena->origins.count ? *AT(arena->origins, grue_id, index) : GRUE_NONE;
}

static inline const gr_stance *stance_of(const grue_arena *arena, const gr_body *body) {
    return &arena->rules.scenario->all_stances[body->stance];
}

/* Null if it has none. */
static inline gr_activity *activity_of(const grue_arena *arena, const gr_body *body) {
    return body->activity ? AT(arena->activities, gr_activity, body->activity - 1) : NULL;
}

static inline const gr_act *act_of(const grue_arena *arena, const gr_body *body) {
    static const gr_act none = {GRUE_NONE};
    return body->activity ? &activity_of(arena, body)->act : &none;
}

static inline uint64_t *roster_word(const grue_arena *arena, gr_roster roster, int32_t index) {
    return &AT(arena->rosters, gr_rosters, (uint32_t)index / 64)->bits[roster];
}

static inline void enlist(grue_arena *arena, gr_roster roster, int32_t index) {
    *roster_word(arena, roster, index) |= UINT64_C(1) << (uint32_t)index % 64;
}

static inline void delist(grue_arena *arena, gr_roster roster, int32_t index) {
    *roster_word(arena, roster, index) &= ~(UINT64_C(1) << (uint32_t)index % 64);
}

static inline bool *striding(const grue_arena *arena, int32_t index) {
    return &AT(arena->rosters, gr_rosters, (uint32_t)index / 64)->striding[(uint32_t)index % 64];
}

/* `what` is GR_BODY_CHANGED, GR_BODY_STATS_CHANGED or both. */
static inline void note_change(grue_arena *arena, gr_body *body, uint32_t what) {
    body->flags |= what;
    if (what & GR_BODY_CHANGED) enlist(arena, GR_UNWRITTEN, index_of(arena, body));
    if (what & GR_BODY_STATS_CHANGED) enlist(arena, GR_UNSTATED, index_of(arena, body));
}

static inline bool is_alive(const gr_body *body) {
    return body && !(body->flags & GR_BODY_GONE) && body->pose.hp > 0;
}

static inline bool is_place(grue_vec3 point) {
    return fabs((double)point.x) <= GRUE_MAX_COORDINATE &&
           fabs((double)point.y) <= GRUE_MAX_COORDINATE &&
           fabs((double)point.z) <= GRUE_MAX_COORDINATE;
}

static inline grue_vec3 nearest_place(grue_vec3 point) {
    return (grue_vec3){(float)bounded(point.x, GRUE_MAX_COORDINATE),
                       (float)bounded(point.y, GRUE_MAX_COORDINATE),
                       (float)bounded(point.z, GRUE_MAX_COORDINATE)};
}

static inline bool has_roll(grue_roll roll) { return roll.high > 0; }

/* crowd.c. `next` is the first body of a roster after that index, or -1; start from -1. */
int32_t gr_arena_next(const grue_arena *arena, gr_roster roster, int32_t after);

/* One call of the world's that takes an item for each of many bodies. */
typedef struct gr_courier {
    size_t item_size; /* at most that of a gr_parcel_item */
    /* On any thread; changes nothing but the body. */
    void (*pack)(const grue_arena *arena, gr_body *body, void *item);
    grue_status (*send)(grue_world *world, const void *items, int32_t count);
} gr_courier;

typedef union gr_parcel_item {
    grue_body body;
    grue_sound sound;
} gr_parcel_item;

/* Sends those of a roster from index `first` to before `end`, in order, and takes them off it. */
void gr_arena_send(grue_arena *arena, gr_roster roster, int32_t first, int32_t end,
                   const gr_courier *courier);

static inline bool has_threads(const grue_arena *arena) {
    return arena->jobs.run && arena->jobs.workers > 1;
}

/* Runs the tasks on the caller's threads, if it gave any. */
void gr_arena_share_out(const grue_arena *arena, grue_task_fn *task, void *data, int32_t count);

/* activity.c. `stir` gives a body an activity if it has none, and is null if memory runs out. */
gr_activity *gr_arena_stir(grue_arena *arena, gr_body *body);
gr_activity gr_arena_at_rest(const grue_arena *arena, grue_id creature);
gr_activity gr_arena_activity(const grue_arena *arena, const gr_body *body); /* a copy, to read */
void gr_arena_rest_if_idle(grue_arena *arena, gr_body *body);
void gr_arena_forget_activity(grue_arena *arena, gr_body *body);

/* bodies.c */
gr_body *gr_arena_body(const grue_arena *arena, grue_actor actor);    /* null if it has gone */
const char *gr_arena_name(const grue_arena *arena, grue_actor actor); /* also of one who has */
void gr_arena_arrive(grue_arena *arena, const grue_intent *spawn);
void gr_arena_leave(grue_arena *arena, gr_body *body);
void gr_arena_set_stance(grue_arena *arena, gr_body *body, grue_id stance);
/* A body that has only a name, or null. */
gr_body *gr_arena_add_body(grue_arena *arena, const char *name);
bool gr_arena_give_name(grue_arena *arena, gr_body *body, const char *name);
void gr_arena_set_origin(grue_arena *arena, const gr_body *body, grue_id region);
void gr_arena_join_the_gone(grue_arena *arena, gr_body *body);
void gr_arena_write_body(grue_arena *arena, const gr_body *body); /* its pose alone */
void gr_arena_write_bodies(grue_arena *arena);

/* moving.c */
void gr_arena_put(grue_arena *arena, gr_body *body, grue_vec3 position);
/* Puts it there as one who has walked: with footsteps, and onto whatever covers the floor. */
void gr_arena_step_to(grue_arena *arena, gr_body *body, grue_vec3 to);
void gr_arena_move_all(grue_arena *arena, grue_time dt);
void gr_arena_dash(grue_arena *arena, gr_body *body, grue_time since);
void gr_arena_teleport(grue_arena *arena, gr_body *body, grue_vec3 to);

/* level.c */
static inline bool gr_arena_on_mesh(const grue_arena *arena) {
    return grue_pack_level(arena->pack)->space != NULL;
}
grue_vec3 gr_arena_on_floor(const grue_arena *arena, grue_vec3 point);
grue_vec3 gr_arena_free_spot(grue_arena *arena, grue_vec3 spot, float radius);
grue_status gr_arena_terrain(grue_arena *arena, grue_vec3 from, grue_vec3 to, grue_id terrain);
/* The share of the way that a blow or a missile gets before it meets a wall or a shut door. */
double gr_arena_clear_share(const grue_arena *arena, grue_vec3 from, grue_vec3 to);
void gr_arena_sound(grue_arena *arena, grue_vec3 at, double radius, grue_id sound, grue_actor by);
grue_status gr_arena_door(grue_arena *arena, grue_actor by, grue_vec3 at, bool open);
void gr_arena_drop(grue_arena *arena, grue_actor by, grue_id kind, grue_vec3 at);
bool gr_arena_locate(const grue_arena *arena, const grue_value *place, grue_vec3 *point);

/* nearby.c: the indices, in order, of the living whose edge may be within `radius` on the floor.
 * They last until the next call. */
const int32_t *gr_arena_nearby(grue_arena *arena, grue_vec3 at, double radius, int32_t *count);

/* intents.c: reads what the world has said since it was last read, and carries it out. */
void gr_arena_listen(grue_arena *arena);
/* The first half of that, for the intents from `first` to `end`: all but running the errands. */
void gr_arena_take_intents(grue_arena *arena, const grue_intent *intents, int32_t first,
                           int32_t end);

/* outputs.c. `values` is padded with none to GRUE_MAX_PARAMS. */
void gr_arena_output(grue_arena *arena, gr_body *body, grue_id output, const grue_value *values);

/* actions.c. `tuning` is the dash and poise that came with the use, padded likewise, or null. */
void gr_arena_start_action(grue_arena *arena, gr_body *body, const grue_intent *use,
                           const grue_value *tuning);
void gr_arena_advance_action(grue_arena *arena, gr_body *body, grue_time dt);
/* Why the body cannot start an action, or null. */
const char *gr_arena_obstacle(const grue_arena *arena, const gr_body *body,
                              const gr_action_rules *rules);
void gr_arena_drop_action(grue_arena *arena, gr_body *body);
void gr_arena_tire(grue_arena *arena, gr_body *body, double cost);
void gr_arena_interrupt(grue_arena *arena, gr_body *body);

/* landing.c */
void gr_arena_land(grue_arena *arena, gr_body *user);
/* What an action does at the spot where it comes down: its area, noise, cloud and mark. */
void gr_arena_burst(grue_arena *arena, const gr_blow *blow, grue_vec3 at);
bool gr_arena_is_thrown(const gr_action_rules *rules);
bool gr_arena_is_hostile(const grue_arena *arena, const gr_blow *blow, const gr_body *other);
bool gr_arena_area_takes_in(const grue_arena *arena, const gr_blow *blow, const gr_body *other);

/* surfaces.c. `set_off` is false unless the blow is aimed at a surface that reacts to it. */
bool gr_arena_would_react(const grue_arena *arena, const gr_blow *blow, grue_vec3 at);
bool gr_arena_set_off(grue_arena *arena, const gr_blow *blow, grue_vec3 at);
void gr_arena_spread(grue_arena *arena, const gr_blow *blow, grue_vec3 at);
/* After a body has walked, lets the cell that it has come onto hurt it. */
void gr_arena_tread(grue_arena *arena, gr_body *body, grue_vec3 from);

/* turns.c. `rounds` is 0 for no limit. `play_turn` is false once the round is over. */
void gr_arena_begin_turns(grue_arena *arena, int32_t rounds);
void gr_arena_end_turns(grue_arena *arena);
bool gr_arena_has_round(const grue_arena *arena); /* at this time: not at the scenario's end */
bool gr_arena_play_turn(grue_arena *arena);
void gr_arena_next_round(grue_arena *arena);

/* estimates.c */
void gr_arena_estimate(void *user, const grue_estimate_question *question, grue_estimate *estimate);

/* missiles.c */
void gr_arena_launch(grue_arena *arena, const gr_blow *blow, grue_vec3 to, double reach);
void gr_arena_fly(grue_arena *arena);

/* blows.c. `strike` is false if the victim dodged, so that a missile flies on. */
bool gr_arena_strike(grue_arena *arena, const gr_blow *blow, gr_body *victim);
bool gr_arena_faces(const gr_body *body, grue_vec3 point, double arc);
/* Whether it catches something that was thrown at it. If so, that is recorded. */
bool gr_arena_catches(grue_arena *arena, const gr_blow *blow, const gr_body *victim);
/* Whether the victim is dodging. If so, its mind is told. */
bool gr_arena_dodges(grue_arena *arena, const gr_blow *blow, const gr_body *victim);
void gr_arena_tell(grue_arena *arena, grue_actor actor, gr_news news, grue_actor source,
                   grue_id action);
void gr_arena_find_news(const grue_pack *pack, grue_id news[GR_NEWS_COUNT]);

/* health.c */
typedef struct gr_cause {
    grue_actor by;
    grue_id action, effect;
} gr_cause;

void gr_arena_damage(grue_arena *arena, gr_body *body, double amount, gr_cause cause);
void gr_arena_heal(grue_arena *arena, gr_body *body, double amount, gr_cause cause);
void gr_arena_kill(grue_arena *arena, gr_body *body, grue_actor by);

/* effects.c */
void gr_arena_apply(grue_arena *arena, gr_body *body, grue_id effect, grue_actor by);
void gr_arena_cure(grue_arena *arena, gr_body *body, grue_id effect);
typedef bool gr_effect_test(const grue_arena *arena, grue_id effect);
/* Ends each effect that passes the test, or all if it is null, except `spared`. */
void gr_arena_cure_all(grue_arena *arena, gr_body *body, gr_effect_test *test, grue_id spared);
void gr_arena_build_up(grue_arena *arena, gr_body *body, grue_id effect, double amount,
                       grue_actor by);
double gr_arena_gauge(const grue_arena *arena, const gr_body *body, grue_id effect);
bool gr_arena_is_disabled(const grue_arena *arena, const gr_body *body);
/* The product of the speeds of its effects; 0 if one disables it. */
double gr_arena_mobility(const grue_arena *arena, const gr_body *body);
/* Lets a body's effects hurt and heal up to the present, and ends those that are over by `ends`. */
void gr_arena_advance_effects(grue_arena *arena, gr_body *body, grue_time ends);
void gr_arena_forget_conditions(grue_arena *arena, gr_body *body);
/* False if the body has breathed that gas before. */
bool gr_arena_breathe(grue_arena *arena, gr_body *body, const gr_gas *gas);
/* Notes whether a body is in the region of an entry of the script. True if it has just come in. */
bool gr_arena_cross(grue_arena *arena, gr_body *body, int32_t entry, bool inside);

/* clouds.c */
void gr_arena_cloud(grue_arena *arena, const gr_cloud_rules *cloud, grue_vec3 at, grue_actor by);
void gr_arena_advance_gases(grue_arena *arena);

/* records.c. A record is begun, given fields and ended. `begin` is false if nobody would read it.
 */
bool gr_record_begin(grue_arena *arena, const char *event, grue_actor actor);
void gr_record_text(grue_arena *arena, const char *key, const char *text);
void gr_record_number(grue_arena *arena, const char *key, double number);
void gr_record_bool(grue_arena *arena, const char *key, bool truth);
void gr_record_point(grue_arena *arena, const char *key, grue_vec3 point);
void gr_record_actor(grue_arena *arena, const char *key, grue_actor actor);
void gr_record_name(grue_arena *arena, const char *key, const char *kind, grue_id id);
void gr_record_end(grue_arena *arena);
void gr_record_trace(grue_arena *arena, const grue_trace *trace);
void gr_record_learn_marks(grue_arena *arena);
void gr_arena_append_value(const grue_arena *arena, const grue_value *value, char *text,
                           size_t size);

/* script.c */
grue_status gr_arena_rest(grue_arena *arena);
/* A person's order, which nothing breaks. */
grue_status gr_arena_command(grue_arena *arena, grue_actor actor, const char *goal,
                             const grue_value *args, int32_t count);
void gr_inputs_run(grue_arena *arena);
void gr_script_run(grue_arena *arena);
int64_t gr_script_starts_by_now(const grue_arena *arena, const gr_script_entry *entry);
void gr_script_hear(grue_arena *arena, const grue_arena_record *record, grue_actor actor);
bool gr_script_listens(const gr_scenario *scenario);
/* Finds an actor whom an entry's steps name, as `key=` or with no key anywhere, but who is not in
 * the world. The entry may be null. */
bool gr_script_absentee(const grue_arena *arena, const gr_script_entry *entry, const char *key,
                        char name[GRUE_MAX_NAME + 1]);
/* Makes it a fault if an order failed for want of someone whom it names. */
void gr_script_order_failed(grue_arena *arena, uint32_t order);

/* expect.c */
void gr_expect_prepare(grue_arena *arena);
void gr_expect_hear(grue_arena *arena, const grue_arena_record *record);
void gr_expect_test(grue_arena *arena);
/* Adds a failed check for a part of the script that could not be carried out. */
void gr_expect_fault(grue_arena *arena, grue_source source, const char *what, const char *why);

#endif
