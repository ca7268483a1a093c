/* What the hooks of a fact or verb can call. They may run on any of the world's threads, so they
 * change nothing but their own values, and reach others through intents and events.
 * All here is in metres with z up, and a context lives until its hook returns. */
#ifndef GRUE_GOAL_H
#define GRUE_GOAL_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For reading, through the calls that take a const world. They answer in the game's units, and one
 * that cannot answer during a step gives GRUE_ERROR_BUSY. Leave other actors' beliefs and paths
 * alone, as other threads may be changing them. Only a GRUE_FOR_SCRIPTS verb under grue_world_run
 * may call what changes the world. */
GRUE_API grue_world *grue_context_world(const grue_context *context);
GRUE_API grue_actor grue_context_self(const grue_context *context);
/* The `user` of the fact or verb. */
GRUE_API void *grue_context_user(const grue_context *context);
/* The actor's own stream, or the world's when there is no actor. */
GRUE_API grue_random *grue_context_random(grue_context *context);
/* The event being handled, or else the last one that changed what the actor was doing. */
GRUE_API const grue_event *grue_context_event(const grue_context *context);

GRUE_API void grue_context_evaluate(grue_context *context, const grue_expr *expr,
                                    grue_value *value);
/* Where the mind believes a place is. False if it has no idea. */
GRUE_API bool grue_context_locate(grue_context *context, const grue_value *place, grue_vec3 *point);
/* The actor sees its own change at once, and others after the step. */
GRUE_API grue_status grue_context_set(grue_context *context, grue_id variable,
                                      const grue_value *value);
GRUE_API grue_status grue_context_get(grue_context *context, grue_id variable, grue_value *value);

/* Working memory from the world's allocator, one block for each worker and key, which is any
 * address. It starts zeroed and is no part of the state: it is not saved, and any later hook may
 * find it zeroed again. Null if memory ran out, which the step then reports. */
GRUE_API void *grue_context_scratch(grue_context *context, const void *key, size_t size);

/* ---- For a verb that is running as a goal ---- */

/* The entry of `goals` that a driver is running, or that encloses a plain verb; or GRUE_NONE. */
GRUE_API grue_id grue_goal_id(const grue_context *context);
GRUE_API grue_time grue_goal_began(const grue_context *context);
/* That goal's arguments. */
GRUE_API const grue_value *grue_goal_args(const grue_context *context, int32_t *count);

typedef enum grue_queue_end {
    GRUE_QUEUE_BACK,
    GRUE_QUEUE_FRONT, /* abandons the subgoal that is running, which starts afresh afterwards */
    GRUE_QUEUE_BESIDE /* runs together with the others, and is abandoned when they are done */
} grue_queue_end;

/* Queues subgoals. They run in order and a failure drops the rest. `update` is next called when
 * none is left. GRUE_ERROR_LIMIT if the actor would have more than 64 goals. */
GRUE_API grue_status grue_goal_push(grue_context *context, const grue_calls *calls,
                                    grue_queue_end end);
/* The same for a value of type goal, and for a goal or verb by name with its first arguments. */
GRUE_API grue_status grue_goal_push_value(grue_context *context, const grue_value *goal,
                                          grue_queue_end end);
GRUE_API grue_status grue_goal_push_named(grue_context *context, const char *goal,
                                          const grue_value *args, int32_t arg_count,
                                          grue_queue_end end);
/* Abandons every subgoal. */
GRUE_API void grue_goal_clear(grue_context *context);
GRUE_API int32_t grue_goal_pending(const grue_context *context);
/* How the subgoals ended; GRUE_RUNNING if there have been none yet or some are left. */
GRUE_API grue_result grue_goal_last(const grue_context *context);

/* Says that `update` has nothing to do before this time, which may be GRUE_NEVER. It can still be
 * called sooner, whenever the mind is woken. Without this it is called every step. */
GRUE_API void grue_goal_sleep(grue_context *context, grue_time until);
/* Gives the trace a reason, which is copied, and returns GRUE_FAILED. */
GRUE_API grue_result grue_goal_fail(grue_context *context, const char *reason);
/* The same for a fault in the content, which also leaves an `error` in the trace. */
GRUE_API grue_result grue_goal_error(grue_context *context, grue_source source, const char *reason);
/* Leaves a `choose` in the trace, as a wheel does. The option's name is copied. */
GRUE_API void grue_goal_chose(grue_context *context, grue_source source, const char *option,
                              double odds, double roll);

#ifdef __cplusplus
}
#endif
#endif
