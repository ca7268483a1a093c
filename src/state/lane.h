/* What a lane puts out: intents, trace entries, and changes to others that wait for the commit. */
#ifndef GR_LANE_H
#define GR_LANE_H

#include "state/world.h"

/* A zeroed intent, but for `name` and `detail`, which are GRUE_NONE. Null if memory ran out. */
grue_intent *gr_intend(gr_lane *lane, grue_intent_kind kind, uint32_t slot);
void gr_intend_values(gr_lane *lane, grue_intent *intent, const grue_value *values, int32_t count);

typedef struct gr_deferred gr_deferred;
typedef void gr_commit_fn(gr_lane *lane, const gr_deferred *change);

/* All but `commit` is the caller's to use. Actors may be gone by the time it is committed. */
struct gr_deferred {
    gr_commit_fn *commit;
    grue_actor self, other;
    grue_id id;
    int32_t detail;
    double amount;
    grue_value value;
    grue_event event;
};

/* Commits after the phase, in id order; at once if the lane is alone. */
void gr_defer(gr_lane *lane, const gr_deferred *change);

/* What others are to see of a mind that has thought. */
typedef struct gr_showing {
    grue_actor target;
    grue_id state, action;
    uint32_t slot;
    bool topples; /* GR_DOWN is to change, either way */
} gr_showing;

/* Takes effect after the phase and before any change is committed; at once if the lane is alone. */
void gr_show(gr_lane *lane, const gr_showing *showing);

static inline bool gr_tracing(const gr_lane *lane, grue_trace_level level) {
    return lane->world->def.trace >= level;
}

grue_trace *gr_add_trace(gr_lane *lane, grue_trace_level level, uint32_t slot, const char *event,
                         const grue_node *source);
void gr_add_trace_field(grue_trace *trace, const char *key, const char *text,
                        const grue_value *value);

/* An entry, or null when that level is off; `source` may be null. The functions that add a field
 * accept null, but work done to compute one should be skipped. An entry is good until the next. */
static inline grue_trace *gr_trace(gr_lane *lane, grue_trace_level level, uint32_t slot,
                                   const char *event, const grue_node *source) {
    return gr_tracing(lane, level) ? gr_add_trace(lane, level, slot, event, source) : NULL;
}

static inline void gr_trace_value(grue_trace *trace, const char *key, grue_value value) {
    if (trace) gr_add_trace_field(trace, key, NULL, &value);
}

static inline void gr_trace_number(grue_trace *trace, const char *key, double number) {
    if (trace) gr_trace_value(trace, key, gr_number(number));
}

static inline void gr_trace_actor(grue_trace *trace, const char *key, grue_actor actor) {
    if (trace && actor.generation) gr_trace_value(trace, key, gr_actor_value(actor));
}

/* Text that lives as long as the pack; null adds nothing. */
static inline void gr_trace_text(grue_trace *trace, const char *key, const char *text) {
    if (trace && text) gr_add_trace_field(trace, key, text, NULL);
}

void gr_trace_copy(gr_lane *lane, grue_trace *trace, const char *key, const char *text);
void gr_trace_name(gr_lane *lane, grue_trace *trace, const char *key, const char *kind, grue_id id);

/* Begins or ends the game's loan of the intents and values. Either ends the loan before. */
void gr_lane_lend(gr_lane *lane, bool lent);
/* gr_array_fit for one of those two. */
bool gr_lane_fit(gr_lane *lane, gr_array *array, size_t size, int64_t count);

void gr_lane_free(gr_lane *lane);

#endif
