/* The compiled form of an expression, an immutable tree in the pack's pile; and inline ways to
 * evaluate it, for the paths that run in every think. */
#ifndef GR_LANGUAGE_TREE_H
#define GR_LANGUAGE_TREE_H

#include "content/language.h"

#include <math.h>

typedef enum gr_op {
    /* These depend on the context. */
    GR_OP_FACT,
    GR_OP_VARIABLE, /* `id` of the actor args[0] */
    GR_OP_SETTING,  /* likewise */
    GR_OP_PARAM,    /* `index` of the goal `id` */
    GR_OP_SELF,
    GR_OP_ACTOR, /* the one called `name` */
    GR_OP_MARK,  /* `id` */
    GR_OP_LOCATE,
    GR_OP_ROLL, /* from value.number to `limit` */
    GR_OP_CHANCE,
    /* These depend on their arguments alone, and so can be folded. */
    GR_OP_CONSTANT,
    GR_OP_AND,
    GR_OP_OR,
    GR_OP_NOT,
    GR_OP_EXISTS,
    GR_OP_COMPARE,       /* two numbers; holds if their order is among `test` */
    GR_OP_COMPARE_LIMIT, /* the same, with the second in `limit` */
    GR_OP_AMONG,         /* args[0] is within `limit` of a later one; the opposite if `test` is 0 */
    GR_OP_IF,
    GR_OP_ADD,
    GR_OP_SUBTRACT,
    GR_OP_MULTIPLY,
    GR_OP_DIVIDE,
    GR_OP_NEGATE,
    GR_OP_ABS,
    GR_OP_MIN,
    GR_OP_MAX,
    GR_OP_CLAMP,
    GR_OP_FLOOR,
    GR_OP_CEIL,
    GR_OP_ROUND,
    GR_OP_SQRT,
    GR_OP_COORDINATE, /* `index` of the point args[0] */
    GR_OP_POINT,
    GR_OP_POINT_ADD,
    GR_OP_POINT_SUBTRACT,
    GR_OP_POINT_SCALE, /* the point is args[index], the factor the other */
    GR_OP_COUNT
} gr_op;

/* How two numbers can stand to each other. They are unordered if either is NaN. */
enum { GR_LESS = 1, GR_EQUAL = 2, GR_GREATER = 4, GR_UNORDERED = 8 };

/* Holds if the order of one of self's stats and `limit` is among `test`. */
typedef struct gr_clause {
    double limit;
    grue_id stat;
    uint8_t test;
} gr_clause;

struct grue_expr {
    uint8_t op; /* a gr_op */
    uint8_t test;
    bool whole;   /* of a roll */
    bool of_self; /* its only argument is `self` */
    int32_t count;
    const grue_expr *const *args;
    uint32_t flags;
    int32_t clause_count; /* if not 0, it holds exactly when all of these do */
    const gr_clause *clauses;
    double limit;
    grue_value value; /* a constant's value; otherwise the zero of its type */
    const grue_fact *fact;
    grue_id id;
    int32_t index;
    const char *name;
    gr_value_type type;
    const char *text;
    grue_source source;
};

/* Whether it can change with nothing to wake the mind. */
static inline bool gr_must_poll(const grue_expr *expr) {
    return expr && expr->flags & (GR_EXPR_POLLED | GR_EXPR_RANDOM);
}

/* As gr_eval_bool. */
static inline bool gr_holds(grue_context *context, const grue_expr *expr) {
    if (!expr) return true;
    if (!expr->clause_count || !context->stats || context->stand_in)
        return gr_eval_bool(context, expr);
    uint32_t slot = context->self.slot, holds = 1;
    for (const gr_clause *clause = expr->clauses, *end = clause + expr->clause_count; clause < end;
         clause++) {
        const gr_array *known = &context->stats[clause->stat];
        double x = slot < (uint32_t)known->count ? *GR_AT(known, double, slot) : NAN;
        if (isnan(x)) return gr_eval_bool(context, expr);
        holds &= (uint32_t)clause->test >> ((x >= clause->limit) + (x > clause->limit));
    }
    return holds;
}

/* As gr_eval. */
static inline void gr_evaluate(grue_context *context, const grue_expr *expr, grue_value *out) {
    if (expr && expr->op == GR_OP_CONSTANT)
        *out = expr->value;
    else
        gr_eval(context, expr, out);
}

/* A value that gr_settle will replace with that of `expr`. */
grue_value gr_value_later(const grue_expr *expr);

#endif
