/* Why an actor does what it does, in a designer's words, for an overlay or a tool.
 *
 * A grue_why remembers the latest decisions of the actors that it watches. Run the world at
 * GRUE_TRACE_DECISIONS and feed it each step's trace. Nothing here changes the simulation. */
#ifndef GRUE_WHY_H
#define GRUE_WHY_H

#include "grue/trace.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grue_why grue_why;

typedef struct grue_why_line {
    /* "state", "goals", "beliefs", "cooldowns" or "choice"; from grue_why_not, "sight", "action",
     * "goal", "option" or "state". Static. */
    const char *section;
    const char *text;
    int32_t depth;      /* how far to indent it: a line explains the last one that is shallower */
    grue_source source; /* file is null if no content is behind it */
} grue_why_line;

/* The allocator may be null. */
GRUE_API grue_status grue_why_create(const grue_allocator *allocator, grue_why **why);
GRUE_API void grue_why_destroy(grue_why *why);

/* Starts or stops remembering an actor's decisions. Nobody stands for everybody. */
GRUE_API grue_status grue_why_watch(grue_why *why, grue_actor actor, bool on);
/* Drops all that it remembers, as after a load, a rollback or a reload. It goes on watching. */
GRUE_API void grue_why_forget(grue_why *why);
/* Takes what grue_world_trace gave, each entry once. What it needs is copied. */
GRUE_API grue_status grue_why_feed(grue_why *why, const grue_trace *trace, int32_t count);

/* The actor's state and the rule that led there, its goals, beliefs and cooldowns, and its last
 * choices. The lines live until the next question, or until the world's pack is destroyed. */
GRUE_API grue_status grue_why_explain(grue_why *why, grue_world *world, grue_actor actor,
                                      const grue_why_line **lines, int32_t *count);
/* Why it does not see the actor, use the action, pursue the goal or enter the state that has this
 * name: each of those that exists is answered, or else an option that it has weighed.
 * GRUE_ERROR_NOT_FOUND if there is none. */
GRUE_API grue_status grue_why_not(grue_why *why, grue_world *world, grue_actor actor,
                                  const char *name, const grue_why_line **lines, int32_t *count);

#ifdef __cplusplus
}
#endif
#endif
