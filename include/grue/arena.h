/* The arena: Grue's reference game, in the library grue_arena. It owns bodies, damage and effects,
 * runs a scenario's `script` and checks its `expect`, all through the public API. It works in
 * metres with z up, and is used from one thread at a time. */
#ifndef GRUE_ARENA_H
#define GRUE_ARENA_H

#include "grue/trace.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grue_arena grue_arena;

/* Adds the arena's sections, fields and script verbs. Call it before loading content. */
GRUE_API grue_status grue_arena_register(grue_schema *schema);

/* ---- Running a scenario ---- */

typedef struct grue_arena_def {
    size_t size;
    const grue_pack *pack; /* loaded with a registered schema; must outlive the arena */
    uint64_t seed;         /* 0 for the scenario's own, */
    bool has_seed;         /* unless this says that 0 is meant */
    grue_allocator allocator;
    grue_jobs jobs;
    /* GRUE_TRACE_OFF keeps no records and checks no `see` or `never`. GRUE_TRACE_EVENTS is the
     * default, and GRUE_TRACE_DECISIONS adds the records marked `detail`. */
    grue_trace_level trace;
    grue_time tick;     /* 0 for the scenario's own */
    grue_time duration; /* negative for the scenario's own; GRUE_NEVER to play on for ever */
    double jitter;      /* 0 to 0.9: each tick is longer or shorter by up to this share, by seed */
    /* Optional: gets each entry of the world's trace once, as grue_why_feed wants them. It must not
     * change the world. */
    void (*on_trace)(void *user, const grue_world *world, const grue_trace *trace, int32_t count);
    void *user;
} grue_arena_def;

GRUE_API void grue_arena_defaults(grue_arena_def *def, size_t size);
/* Makes the world and its actors. The first tick is still to come. */
GRUE_API grue_status grue_arena_create(const grue_arena_def *def, grue_arena **arena);
GRUE_API void grue_arena_destroy(grue_arena *arena);

/* Runs one tick: the first at time 0, the last at the duration. Does nothing after that. */
GRUE_API grue_status grue_arena_tick(grue_arena *arena);
/* The same, with the caller's own frame time. The first tick is at time 0 whatever `dt` is. */
GRUE_API grue_status grue_arena_step(grue_arena *arena, grue_time dt);

GRUE_API bool grue_arena_ended(const grue_arena *arena);
GRUE_API grue_time grue_arena_time(const grue_arena *arena);      /* of the last tick */
GRUE_API grue_time grue_arena_next_time(const grue_arena *arena); /* GRUE_NEVER once it has ended */
GRUE_API grue_time grue_arena_duration(const grue_arena *arena);
GRUE_API uint64_t grue_arena_seed(const grue_arena *arena);
/* The arena reads this world's intents and trace, so its caller should not. */
GRUE_API grue_world *grue_arena_world(const grue_arena *arena);
/* Covers the world's hash and the arena's own state. Records and expectations are no part of it. */
GRUE_API uint64_t grue_arena_hash(const grue_arena *arena);
/* The bytes that it holds, with spare room and without its world. */
GRUE_API size_t grue_arena_size(const grue_arena *arena);

/* ---- Bodies and other things to draw ---- */

typedef struct grue_arena_body {
    size_t size;
    const char *name; /* lives until the next tick */
    grue_actor actor;
    grue_id creature, stance;
    grue_id state;  /* in "states"; GRUE_NONE without a brain, or once it has gone */
    grue_id action; /* in progress, or GRUE_NONE */
    grue_vec3 position;
    float facing, radius;
    double hp, max_hp, stamina, max_stamina;
    bool alive, player;
    bool winding_up; /* its action has not landed yet */
    bool gone;       /* it has left the world; the rest is as it last was */
    float footsteps; /* how far its steps carry in its stance, on an ordinary floor */
} grue_arena_body;

/* Everyone who has had a body, in order of arrival. The arena remembers the last
 * GRUE_ARENA_MAX_GONE who left; a newer body may take the index of an older one. */
#define GRUE_ARENA_MAX_GONE 4096
GRUE_API int32_t grue_arena_body_count(const grue_arena *arena);
GRUE_API grue_status grue_arena_body_get(const grue_arena *arena, int32_t index,
                                         grue_arena_body *body, size_t size);
/* The index of an actor's body, or -1. */
GRUE_API int32_t grue_arena_body_of(const grue_arena *arena, grue_actor actor);

typedef struct grue_arena_missile {
    size_t size;
    grue_id action;
    grue_actor by;
    grue_vec3 position, direction;
} grue_arena_missile;

/* Projectiles in flight. GRUE_ERROR_NOT_FOUND past the last. */
GRUE_API grue_status grue_arena_missile_get(const grue_arena *arena, int32_t index,
                                            grue_arena_missile *missile, size_t size);

/* ---- Records: what happened in the last tick ---- */

typedef enum grue_arena_record_type {
    GRUE_ARENA_RECORD_TEXT, /* actors, marks and names are given as their names */
    GRUE_ARENA_RECORD_NUMBER,
    GRUE_ARENA_RECORD_BOOL /* number is 0 or 1 */
} grue_arena_record_type;

/* A point becomes two numbers: `x` and `y` for the key `at`, otherwise `KEY_x` and `KEY_y`.
 * A value that is none is left out. */
typedef struct grue_arena_record_field {
    const char *key;
    const char *text;
    double number;
    grue_arena_record_type type;
} grue_arena_record_field;

typedef struct grue_arena_record {
    grue_time time;
    const char *event;
    const char *actor;  /* null for something that happened to nobody, such as a cloud */
    grue_source source; /* the content that caused it; file is null if none did */
    bool detail;
    int32_t field_count;
    const grue_arena_record_field *fields;
} grue_arena_record;

/* In order. They live until the next tick. */
GRUE_API const grue_arena_record *grue_arena_records(const grue_arena *arena, int32_t *count);
/* The field with this key, or null. */
GRUE_API const grue_arena_record_field *grue_arena_record_get(const grue_arena_record *record,
                                                              const char *key);
/* Writes `1.5s gus state from=normal to=confused`, cut to fit, and returns `text`. */
GRUE_API char *grue_arena_record_format(const grue_arena_record *record, char *text, size_t size);

/* ---- Expectations ---- */

typedef enum grue_verdict {
    GRUE_VERDICT_PENDING, /* the run has not got far enough, or is keeping no records */
    GRUE_VERDICT_PASSED,
    GRUE_VERDICT_FAILED
} grue_verdict;

typedef struct grue_arena_check {
    size_t size;
    grue_verdict verdict;
    grue_source source;
    const char *text; /* what was expected, on one line */
    /* If it failed: `file:line:column: ...`, what happened instead and the nearest events, on
     * several lines with no newline at the end. Otherwise "". Both live until the next tick. */
    const char *message;
} grue_arena_check;

/* One for each entry of `expect`, in order; then one for each entry of `script` that could not be
 * carried out, as when it names an actor who is not there. */
GRUE_API int32_t grue_arena_check_count(const grue_arena *arena);
GRUE_API grue_status grue_arena_check_get(const grue_arena *arena, int32_t index,
                                          grue_arena_check *check, size_t size);

/* ---- A body that a person drives. Each takes effect in the next tick. ---- */

/* Walks along `direction` until told otherwise, at its stance's pace. A direction shorter than 1
 * is slower, and zero stops. */
GRUE_API grue_status grue_arena_walk(grue_arena *arena, grue_actor actor, grue_vec3 direction);
GRUE_API grue_status grue_arena_set_stance(grue_arena *arena, grue_actor actor, grue_id stance);
/* Uses an action on `aim`, or if that is nobody at `point`, as an order that nothing breaks. */
GRUE_API grue_status grue_arena_use(grue_arena *arena, grue_actor actor, grue_id action,
                                    grue_actor aim, grue_vec3 point);
GRUE_API grue_status grue_arena_teleport(grue_arena *arena, grue_actor actor, grue_vec3 to);
/* Walks to a point, as an order that nothing breaks. */
GRUE_API grue_status grue_arena_go(grue_arena *arena, grue_actor actor, grue_vec3 to);

typedef enum grue_arena_input_kind {
    GRUE_ARENA_INPUT_CONTROL,  /* takes `actor` from the script, and awaits the players' turns */
    GRUE_ARENA_INPUT_RELEASE,  /* ends that */
    GRUE_ARENA_INPUT_WALK,     /* `actor`, `direction` */
    GRUE_ARENA_INPUT_GO,       /* `actor`, `at` */
    GRUE_ARENA_INPUT_PUT,      /* teleports `actor` to `at` */
    GRUE_ARENA_INPUT_STANCE,   /* `actor`, `stance` */
    GRUE_ARENA_INPUT_USE,      /* `actor`, `action`, and `aim` or else `at` */
    GRUE_ARENA_INPUT_TAKE,     /* `actor` picks up the mark `at` a place */
    GRUE_ARENA_INPUT_END_TURN, /* of the player who is awaited */
    GRUE_ARENA_INPUT_NOISE,    /* `at`, `radius` */
    GRUE_ARENA_INPUT_LAMP,     /* `lamp`, `lit` */
    GRUE_ARENA_INPUT_REST      /* puts everyone back home, alive and whole */
} grue_arena_input_kind;

/* One thing that a person does, as data. An entry of a scenario's `inputs` holds the same and is
 * carried out by the same code, so what was played can be kept as a case. */
typedef struct grue_arena_input {
    size_t size;
    int32_t kind;            /* a grue_arena_input_kind */
    const char *actor, *aim; /* names */
    grue_vec3 at, direction;
    grue_id action, stance, lamp;
    double radius;
    bool lit;
} grue_arena_input;

GRUE_API void grue_arena_input_defaults(grue_arena_input *input, size_t size);
/* GRUE_ERROR_NOT_FOUND if nobody has a name that it gives. The names are not kept. */
GRUE_API grue_status grue_arena_apply(grue_arena *arena, const grue_arena_input *input);

typedef struct grue_arena_stance {
    size_t size;
    double speed, crouch, footsteps;
} grue_arena_stance;

/* By id in "stances", with the usual values where content gives none. */
GRUE_API grue_status grue_arena_stance_get(const grue_pack *pack, grue_id id,
                                           grue_arena_stance *stance, size_t size);

/* ---- Turns. A tick is one turn, whatever its `dt`; time passes between rounds. ---- */

/* From 1; 0 in real time. */
GRUE_API int32_t grue_arena_round(const grue_arena *arena);
/* Makes each player's turn last until grue_arena_end_turn. Meanwhile every tick carries out the
 * orders of grue_arena_go and grue_arena_use, as far as the turn allows. */
GRUE_API grue_status grue_arena_await_players(grue_arena *arena, bool await);
/* The player whose turn is waiting, or nobody. grue_turn_preview says what is left of it. */
GRUE_API grue_actor grue_arena_awaited(const grue_arena *arena);
/* In the next tick. GRUE_ERROR_NOT_FOUND if no turn is waiting. */
GRUE_API grue_status grue_arena_end_turn(grue_arena *arena);

#ifdef __cplusplus
}
#endif
#endif
