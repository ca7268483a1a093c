/* Brains and goals as the loader leaves them. */
#ifndef GR_BRAIN_H
#define GR_BRAIN_H

#include "sense/beliefs.h"

/* What rules, interrupts and the rows of `first` share: when a row applies, and what it does. */
typedef struct gr_row {
    const grue_node *source;
    grue_id site;
    grue_list events; /* grue_id */
    const grue_expr *when, *chance, *cooldown;
    const grue_calls *calls;
    grue_list behaviours; /* grue_id: it is passed over while any of them is switched off */
    bool rests;           /* derived, in a reflex: after instant steps it waits for ever */
} gr_row;

typedef struct gr_rule {
    gr_row row;
    grue_list from, except; /* grue_id in "states" */
    grue_id to;
} gr_rule;

enum { GR_THEN_END, GR_THEN_RESUME, GR_THEN_QUEUE };

typedef struct gr_interrupt {
    gr_row row;
    int32_t then;
} gr_interrupt;

typedef struct gr_state {
    const grue_node *source;
    const grue_calls *goal, *enter, *leave;
    grue_list rules; /* gr_rule */
    gr_acuity_def senses;
    bool down;
    /* Derived: the brain's rules that apply here and then its own, with and without events. */
    const gr_rule **answers, **watches;
    int32_t answer_count, watch_count;
    bool polled; /* a watch can come true with nothing to wake the mind */
} gr_state;

typedef struct gr_brain {
    const grue_node *source;
    grue_id start;
    grue_list states; /* gr_state, keyed by "states" */
    grue_list rules;
    gr_acuity_def senses;
    bool whole;      /* derived: it can run, and is not just a trait to mix in */
    uint64_t events; /* derived: gr_event_bits of those that its rules answer */
} gr_brain;

/* A bit for each of the first 64 events, which include all that the engine sends. */
static inline uint64_t gr_event_bits(grue_list events) {
    uint64_t bits = 0;
    for (int32_t i = 0; i < events.count; i++) {
        uint32_t event = (uint32_t)((const grue_id *)events.items)[i];
        bits |= event < 64 ? UINT64_C(1) << event : 0;
    }
    return bits;
}

typedef struct gr_goal {
    const grue_node *source;
    const grue_calls *steps;
    const grue_expr *while_, *timeout;
    grue_list interrupts; /* gr_interrupt */
    grue_list first;      /* gr_row */
    bool recheck;
    const grue_verb *driver; /* derived */
    int32_t reflex_rows;     /* derived: how many of `first` are simple enough for reflex.c */
} gr_goal;

extern const grue_type gr_brain_type, gr_goal_type;
extern const grue_verb gr_steps_driver, gr_value_driver, gr_first_driver;

/* lint.c: a check that warns of states, rows and attacks that can never come into play. */
void gr_lint_minds(grue_loader *loader);

grue_status gr_brains_describe(grue_schema *schema);
void gr_find_reflex(gr_goal *goal);

/* Or null. */
static inline const gr_state *gr_find_state(const gr_brain *brain, grue_id state) {
    for (int32_t i = 0; i < brain->states.count; i++)
        if (brain->states.key_ids[i] == state) return (const gr_state *)brain->states.items + i;
    return NULL;
}

static inline const gr_acuity_def *gr_senses_in(const gr_brain *brain, const gr_state *state) {
    return state->senses.source ? &state->senses : &brain->senses;
}

#endif
