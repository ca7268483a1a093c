/* Actions in progress. The game's animations own the clock: a mind starts an action and then knows
 * only what the game reports, or what the built-in timer reports in its place. */
#ifndef GR_ACTIONS_H
#define GR_ACTIONS_H

#include "mind/think.h"

enum { GR_KEPT_USES = 4 }; /* the actions that an actor is known to have used lately */

extern const gr_module gr_actions_module;

typedef enum gr_action_phase {
    GR_ACTION_FINISHED,
    GR_ACTION_BROKEN, /* interrupted, cancelled, refused or timed out */
    GR_ACTION_WINDING_UP,
    GR_ACTION_LANDED,
    GR_ACTION_OPEN
} gr_action_phase;

typedef struct gr_use {
    grue_id action;
    grue_value aim;   /* a place, or none for itself */
    grue_time windup; /* negative for the action's own */
    double level;
    const grue_value *values;
    int32_t value_count;
    uint32_t flags; /* GRUE_USE_; GRUE_USE_INTERRUPTIBLE is cleared if the action is not */
    grue_source source;
} gr_use;

/* Why the actor cannot use the action, whatever its aim; or null. */
const char *gr_action_hindrance(gr_think *think, grue_id action);
/* Whether the aim is within the action's range, as far as the mind knows. */
bool gr_action_reaches(gr_think *think, grue_id action, const grue_value *aim);
/* Whether an earlier action has yet to end or open. */
bool gr_action_busy(const grue_world *world, uint32_t slot);
/* Issues the intent and returns its id. The actor must not be busy. */
uint32_t gr_start_action(gr_think *think, const gr_use *use);
/* An id that a newer action has replaced reads as finished. */
gr_action_phase gr_action_phase_of(const grue_world *world, uint32_t slot, uint32_t id);
bool gr_action_has_landed(const grue_world *world, uint32_t slot, uint32_t id);
/* Cancels it if it is still in progress and, unless forced, interruptible. */
void gr_cancel_action(gr_lane *lane, uint32_t slot, uint32_t id, bool force);
grue_id gr_action_in_progress(const grue_world *world, uint32_t slot);
int32_t gr_action_charges(const grue_world *world, uint32_t slot, grue_id action); /* left */

/* At the start of a think: takes in reports, timers and time-outs. */
void gr_follow_action(gr_think *think);

/* These need a lane that is alone. */
void gr_note_action_news(grue_world *world, uint32_t slot, uint32_t id, grue_action_news news);
void gr_announce_action(gr_lane *lane, uint32_t slot, grue_id action, grue_actor aim,
                        grue_time windup);

/* Whether the action has this tag or this name. */
bool gr_action_tagged(const grue_world *world, grue_id action, grue_id tag);
/* When the actor last began such an action, among its last few; or -1. */
grue_time gr_last_use(const grue_world *world, uint32_t slot, grue_id tag);

grue_status gr_use_describe(grue_schema *schema);

#endif
