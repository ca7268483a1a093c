/* The trace: what minds did in a step, and why. Reading or keeping it never changes a world.
 * Its values are in metres with z up. */
#ifndef GRUE_TRACE_H
#define GRUE_TRACE_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grue_trace_field {
    const char *key;
    const char *text; /* if not null, this is the value */
    grue_value value;
} grue_trace_field;

#define GRUE_TRACE_FIELDS 8

/* docs/trace.md lists the events and their fields. */
typedef struct grue_trace {
    grue_time time;
    const char *event; /* "state", "choose", "use"... */
    grue_actor actor;
    grue_source source; /* the content that caused it; file is null if none did */
    bool detail;        /* only kept at GRUE_TRACE_DECISIONS */
    int32_t field_count;
    grue_trace_field fields[GRUE_TRACE_FIELDS];
} grue_trace;

GRUE_API grue_status grue_world_set_trace(grue_world *world, grue_trace_level level);

/* The entries of the last step, then any that calls have caused since. One that has not been
 * returned here is kept through the next step. They live until the world next changes. */
GRUE_API const grue_trace *grue_world_trace(grue_world *world, int32_t *count);
/* The field with this key, or null. */
GRUE_API const grue_trace_field *grue_trace_get(const grue_trace *trace, const char *key);

/* One of the goals that an actor is running or has queued, outermost first. */
typedef struct grue_goal_info {
    size_t size;
    const char *name;
    grue_source source;
    int32_t depth;
    bool begun;
    grue_time began;
} grue_goal_info;

/* GRUE_ERROR_NOT_FOUND past the last. */
GRUE_API grue_status grue_actor_goal(const grue_world *world, grue_actor actor, int32_t index,
                                     grue_goal_info *info, size_t size);

typedef struct grue_odds {
    const char *option;
    double weight, probability;
} grue_odds;

/* The odds of a goal's wheel if the actor spun it now, from the code that spins it. Fills up to
 * `capacity` entries and sets `count` to the number of options. GRUE_ERROR_NOT_FOUND if the goal is
 * not a wheel, GRUE_ERROR_CONTENT if a weight is negative or not finite. */
GRUE_API grue_status grue_actor_odds(grue_world *world, grue_actor actor, grue_id goal,
                                     grue_odds *odds, int32_t capacity, int32_t *count);

/* The same, if a numeric term such as "target.distance" read as `number`. Other facts do not
 * follow it. `read` gets whether the wheel read that term. */
GRUE_API grue_status grue_actor_odds_if(grue_world *world, grue_actor actor, grue_id goal,
                                        const char *term, double number, bool *read,
                                        grue_odds *odds, int32_t capacity, int32_t *count);

/* Evaluates as grue_world_evaluate does, and tells `term`, which may be null, each fact and
 * comparison on the way. What `term` gets is in content's units, and lives until it returns. */
typedef void grue_term_fn(void *user, const char *text, const grue_value *value);
GRUE_API grue_status grue_world_explain(grue_world *world, const grue_expr *expr, grue_actor self,
                                        grue_value *value, grue_term_fn *term, void *user);
/* As it was written; it lives as long as the pack. */
GRUE_API const char *grue_expr_text(const grue_expr *expr);

#ifdef __cplusplus
}
#endif
#endif
