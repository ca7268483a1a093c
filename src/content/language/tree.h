/* The compiled form of an expression: an immutable tree in the pack's pile. */
#ifndef GR_LANGUAGE_TREE_H
#define GR_LANGUAGE_TREE_H

#include "content/language.h"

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

struct grue_expr {
    uint8_t op; /* a gr_op */
    uint8_t test;
    bool whole;   /* of a roll */
    bool of_self; /* its only argument is `self` */
    int32_t count;
    const grue_expr *const *args;
    double limit;
    grue_value value; /* a constant's value; otherwise the zero of its type */
    const grue_fact *fact;
    grue_id id;
    int32_t index;
    const char *name;
    uint32_t flags;
    gr_value_type type;
    const char *text;
    grue_source source;
};

/* A value that gr_settle will replace with that of `expr`. */
grue_value gr_value_later(const grue_expr *expr);

#endif
