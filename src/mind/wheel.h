/* The `wheel` chooser: weighted odds, rebuilt at every spin. */
#ifndef GR_WHEEL_H
#define GR_WHEEL_H

#include "mind/think.h"

enum { GR_MAX_OPTIONS = 256, GR_KEPT_CHOICES = 8 };

typedef struct gr_option {
    gr_row row;
    const grue_expr *weight, *repeat;
} gr_option;

/* A row of `table` or `adjust`. */
typedef struct gr_weights {
    const grue_node *source;
    const grue_expr *when;
    grue_list numbers; /* const grue_expr *, keyed by "options" */
} gr_weights;

typedef struct gr_wheel {
    const grue_node *source;
    grue_list options; /* gr_option, keyed by "options" */
    grue_list table, adjust;
} gr_wheel;

extern const grue_type gr_wheel_part;
extern const grue_verb gr_wheel_driver;

grue_status gr_wheel_describe(grue_schema *schema);
/* An option's place on the wheel, or -1. */
int32_t gr_option_index(const gr_wheel *wheel, grue_id option);

/* Null if the goal is not a wheel. */
const gr_wheel *gr_wheel_of(const grue_world *world, grue_id goal);
/* Fills in each option's weight, for the goal whose frame is at hand, and returns their total. It
 * is negative if a weight was negative or not finite. */
double gr_weigh_wheel(gr_think *think, grue_id goal, double weights[GR_MAX_OPTIONS]);

#endif
