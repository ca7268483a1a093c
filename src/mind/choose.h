/* What every chooser shares: delays, the test of whether an option can run, and the record that a
 * choice leaves in the trace: each `option`, the `term`s behind it, then the `choose`. */
#ifndef GR_CHOOSE_H
#define GR_CHOOSE_H

#include "mind/switches.h"
#include "mind/think.h"

/* The hook of `wait`, by which a call of it is known. */
grue_result gr_update_wait(grue_context *context, grue_value *args);

/* A delay on anything with a site. gr_timer_until is 0 when there is none left. */
grue_time gr_timer_until(const gr_think *think, grue_id site);
void gr_set_timer(gr_think *think, grue_id site, grue_time until);

/* Why these calls could not run now, or null. It looks as far as their first action, changes
 * nothing and draws nothing. */
const char *gr_look_ahead(gr_think *think, const grue_calls *calls);

static inline const char *gr_hindrance(gr_think *think, const grue_calls *calls) {
    return calls && !calls->sure ? gr_look_ahead(think, calls) : NULL;
}

/* Evaluates, and at GRUE_TRACE_DECISIONS leaves a `term` entry for each value on the way. */
double gr_weigh(gr_think *think, const grue_expr *expr);
bool gr_test(gr_think *think, const grue_expr *expr); /* null holds */

static inline bool gr_row_is_off(const gr_think *think, const gr_row *row) {
    return row->behaviours.count &&
           gr_switched_off(think->context.world, think->context.slot, row->behaviours);
}

static inline void gr_set_site(const gr_think *think, grue_value *value, const gr_row *row) {
    *value = (grue_value){0};
    value->name = row->site;
    value->type = GRUE_VALUE_NAME;
    value->kind = think->minds->site_kind;
}

/* Why a row is passed over, or null if it is to be taken. It rolls the row's `chance`. */
const char *gr_row_objection(gr_think *think, const gr_row *row, bool must_run);
/* Starts its cooldown. */
void gr_row_taken(gr_think *think, const gr_row *row);

grue_trace *gr_add_option(gr_think *think, const grue_node *source, const char *option,
                          const char *objection);
grue_trace *gr_add_choice(gr_think *think, const grue_node *source, const char *goal,
                          const char *option);

/* An `option` entry, after its terms; `objection` is null if it was in the running. */
static inline grue_trace *gr_trace_option(gr_think *think, const grue_node *source,
                                          const char *option, const char *objection) {
    if (!gr_tracing(think->context.lane, GRUE_TRACE_DECISIONS)) return NULL;
    return gr_add_option(think, source, option, objection);
}

/* The `choose` entry. Choices within stock goals are kept only at GRUE_TRACE_DECISIONS. */
static inline grue_trace *gr_trace_choice(gr_think *think, const grue_node *source,
                                          const char *goal, const char *option) {
    if (!gr_tracing(think->context.lane, GRUE_TRACE_EVENTS)) return NULL;
    return gr_add_choice(think, source, goal, option);
}

#endif
