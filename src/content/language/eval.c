/* Walks a compiled tree. `holds` and `number` work on plain bools and doubles, and only `value`
 * builds a grue_value. Operands are always read left to right, because any of them may draw. */
#include "base/maths.h"
#include "content/language/tree.h"

#include <float.h>
#include <string.h>

typedef struct run {
    grue_context *context;
    gr_term_fn *term; /* null unless explaining */
    void *user;
} run;

static void value(const run *r, const grue_expr *e, grue_value *out);
static double compute(const run *r, const grue_expr *e);
static inline bool holds(const run *r, const grue_expr *e);

/* ---- Reading the world ---- */

static inline void actor_value(grue_actor actor, grue_value *out) {
    *out =
        (grue_value){.actor = actor,
                     .type = actor.slot || actor.generation ? GRUE_VALUE_ACTOR : GRUE_VALUE_NONE};
}

/* Nobody and no name have one form, whichever way the reader said it. */
static inline void tidy(const grue_expr *e, grue_value *out) {
    if (out->type == GRUE_VALUE_ACTOR) actor_value(out->actor, out);
    if (out->type != GRUE_VALUE_NAME && out->type != GRUE_VALUE_GOAL) return;
    if (e->type.type == GRUE_VALUE_NAME) out->kind = e->type.kind;
    if (out->name == GRUE_NONE) *out = (grue_value){0};
}

static inline void call_fact(grue_context *context, const grue_expr *e, const grue_value *args,
                             grue_value *out) {
    void *user = context->user;
    context->user = e->fact->user;
    *out = e->value;
    e->fact->read(context, args, out);
    context->user = user;
}

static void read_term(const run *r, const grue_expr *e, grue_value *out);

/* As `value`, sparing the commonest operands its switch. */
static inline void operand(const run *r, const grue_expr *e, grue_value *out) {
    if (e->op == GR_OP_CONSTANT)
        *out = e->value;
    else if (e->op <= GR_OP_PARAM)
        read_term(r, e, out);
    else
        value(r, e, out);
}

static inline void read_fact(const run *r, const grue_expr *e, grue_value *out) {
    grue_value args[GRUE_MAX_PARAMS + 1];
    args[0] = (grue_value){0};
    for (int32_t i = 0; i < e->count; i++) operand(r, e->args[i], &args[i]);
    call_fact(r->context, e, args, out);
}

static grue_actor subject_of(const run *r, const grue_expr *e) {
    grue_value subject;
    value(r, e->args[0], &subject);
    return subject.type == GRUE_VALUE_ACTOR ? subject.actor : (grue_actor){0};
}

static void stand_in_for(gr_stand_in *stand_in, const grue_expr *e, grue_value *out) {
    const char *text = e->text && strncmp(e->text, "self.", 5) == 0 ? e->text + 5 : e->text;
    if (!text || e->type.type != GRUE_VALUE_NUMBER || strcmp(text, stand_in->term) != 0) return;
    *out = (grue_value){.number = stand_in->number, .type = GRUE_VALUE_NUMBER};
    stand_in->read = true;
}

/* A fact, variable, setting or parameter. */
static void read_term(const run *r, const grue_expr *e, grue_value *out) {
    grue_context *context = r->context;
    if (e->op == GR_OP_FACT && e->of_self) {
        grue_value self;
        actor_value(context->self, &self);
        call_fact(context, e, &self, out);
    } else if (e->op == GR_OP_FACT) {
        read_fact(r, e, out);
    } else if (e->op == GR_OP_PARAM) {
        *out = e->value;
        context->reader->param(context, e->id, e->index, out);
    } else {
        grue_actor subject = e->of_self ? context->self : subject_of(r, e);
        *out = e->value;
        if (e->op == GR_OP_VARIABLE) {
            context->reader->variable(context, e->id, subject, out);
        } else {
            context->reader->setting(context, e->id, subject, out);
            gr_settle(context, out);
        }
    }
    if (out->type > GRUE_VALUE_NUMBER) tidy(e, out);
    if (context->stand_in) stand_in_for(context->stand_in, e, out);
    if (r->term) r->term(r->user, e, out);
}

/* ---- Numbers ---- */

/* Most conditions ask for a number of self's, so that has a path of its own. */
static inline double term_number(const run *r, const grue_expr *e) {
    grue_context *context = r->context;
    grue_value read;
    if (!e->of_self || e->op == GR_OP_SETTING || r->term || context->stand_in) {
        read_term(r, e, &read);
    } else if (e->op == GR_OP_VARIABLE) {
        if (context->reader->own_number) return context->reader->own_number(context, e->id);
        read = e->value;
        context->reader->variable(context, e->id, context->self, &read);
    } else {
        grue_value self;
        actor_value(context->self, &self);
        call_fact(context, e, &self, &read);
    }
    return read.number;
}

static inline double number(const run *r, const grue_expr *e) {
    if (e->op <= GR_OP_PARAM) return term_number(r, e);
    return e->op == GR_OP_CONSTANT ? e->value.number : compute(r, e);
}

static double arithmetic(const run *r, const grue_expr *e) {
    double a = number(r, e->args[0]);
    double b = number(r, e->args[1]);
    if (e->op == GR_OP_ADD) return a + b;
    if (e->op == GR_OP_SUBTRACT) return a - b;
    return e->op == GR_OP_MULTIPLY ? a * b : a / b;
}

static double extreme(const run *r, const grue_expr *e) {
    double result = number(r, e->args[0]);
    for (int32_t i = 1; i < e->count; i++) {
        double next = number(r, e->args[i]);
        bool raise = e->op == GR_OP_MAX || (e->op == GR_OP_CLAMP && i == 1);
        if (isnan(result) || (raise ? next > result : next < result)) result = next;
    }
    return result;
}

/* Adding a half first would round 0.49999999999999994 up. */
static double nearest(double x) {
    double whole = floor(fabs(x));
    if (fabs(x) - whole >= 0.5) whole += 1;
    return x < 0 ? -whole : whole;
}

static double coordinate(const run *r, const grue_expr *e) {
    grue_value place;
    value(r, e->args[0], &place);
    double along = e->index == 0 ? place.point.x : e->index == 1 ? place.point.y : place.point.z;
    grue_value result = {.number = place.type ? along : 0, .type = GRUE_VALUE_NUMBER};
    if (r->term) r->term(r->user, e, &result);
    return result.number;
}

static double compute(const run *r, const grue_expr *e) {
    switch ((gr_op)e->op) {
    case GR_OP_ADD:
    case GR_OP_SUBTRACT:
    case GR_OP_MULTIPLY:
    case GR_OP_DIVIDE: return arithmetic(r, e);
    case GR_OP_MIN:
    case GR_OP_MAX:
    case GR_OP_CLAMP: return extreme(r, e);
    case GR_OP_NEGATE: return -number(r, e->args[0]);
    case GR_OP_ABS: return fabs(number(r, e->args[0]));
    case GR_OP_FLOOR: return floor(number(r, e->args[0]));
    case GR_OP_CEIL: return ceil(number(r, e->args[0]));
    case GR_OP_ROUND: return nearest(number(r, e->args[0]));
    case GR_OP_SQRT: return sqrt(number(r, e->args[0]));
    case GR_OP_COORDINATE: return coordinate(r, e);
    case GR_OP_IF: return number(r, e->args[holds(r, e->args[0]) ? 1 : 2]);
    case GR_OP_ROLL:
        return grue_random_roll(r->context->random,
                                (grue_roll){e->value.number, e->limit, e->whole});
    default: return holds(r, e);
    }
}

/* ---- Conditions ---- */

static bool is_numeric(uint16_t type) {
    return type == GRUE_VALUE_BOOL || type == GRUE_VALUE_NUMBER;
}

static bool same(const grue_value *a, const grue_value *b, double slack) {
    if (is_numeric(a->type) && is_numeric(b->type))
        return a->number == b->number || fabs(a->number - b->number) <= slack;
    if (a->type != b->type) return false;
    switch (a->type) {
    case GRUE_VALUE_ACTOR: return gr_same(a->actor, b->actor);
    case GRUE_VALUE_MARK: return a->mark == b->mark;
    case GRUE_VALUE_NAME: return a->name == b->name && a->kind == b->kind;
    case GRUE_VALUE_GOAL: return a->name == b->name;
    case GRUE_VALUE_POINT:
        return a->point.x == b->point.x && a->point.y == b->point.y && a->point.z == b->point.z;
    default: return true;
    }
}

static bool among(const run *r, const grue_expr *e) {
    grue_value sought, item;
    value(r, e->args[0], &sought);
    for (int32_t i = 1; i < e->count; i++) {
        const grue_expr *arg = e->args[i];
        if (arg->op != GR_OP_CONSTANT) value(r, arg, &item);
        if (same(&sought, arg->op == GR_OP_CONSTANT ? &arg->value : &item, e->limit)) return true;
    }
    return false;
}

static inline bool in_order(double a, double b, uint8_t test) {
    return test & (a < b ? GR_LESS : a > b ? GR_GREATER : a == b ? GR_EQUAL : GR_UNORDERED);
}

static inline bool told(const run *r, const grue_expr *e, bool result) {
    if (r->term) r->term(r->user, e, &(grue_value){.number = result, .type = GRUE_VALUE_BOOL});
    return result;
}

/* A value of type `any` may turn out to be false or zero. */
static inline bool exists(const run *r, const grue_expr *e) {
    grue_value found;
    operand(r, e, &found);
    return is_numeric(found.type) ? found.number != 0 : found.type != GRUE_VALUE_NONE;
}

static bool test_limit(const run *r, const grue_expr *e) {
    const grue_expr *left = e->args[0];
    double x = left->op <= GR_OP_PARAM ? term_number(r, left) : number(r, left);
    return told(r, e, in_order(x, e->limit, e->test));
}

static bool test_order(const run *r, const grue_expr *e) {
    double first = number(r, e->args[0]);
    return told(r, e, in_order(first, number(r, e->args[1]), e->test));
}

static bool test_and(const run *r, const grue_expr *e) {
    return holds(r, e->args[0]) && holds(r, e->args[1]);
}
static bool test_or(const run *r, const grue_expr *e) {
    return holds(r, e->args[0]) || holds(r, e->args[1]);
}
static bool test_not(const run *r, const grue_expr *e) { return !holds(r, e->args[0]); }
static bool test_exists(const run *r, const grue_expr *e) { return exists(r, e->args[0]); }
static bool test_among(const run *r, const grue_expr *e) {
    return told(r, e, among(r, e) == (e->test == GR_EQUAL));
}

static bool test_chance(const run *r, const grue_expr *e) {
    double share = number(r, e->args[0]);
    return told(r, e, grue_random_unit(r->context->random) < share);
}

static bool test_value(const run *r, const grue_expr *e) {
    if (!is_numeric(e->type.type)) return exists(r, e);
    return (e->op <= GR_OP_PARAM ? term_number(r, e) : number(r, e)) != 0;
}

/* A table in place of a switch, so that a cheap test does not pay for the stack frame of a dear
 * one. */
static inline bool holds(const run *r, const grue_expr *e) {
    static bool (*const tests[GR_OP_COUNT])(const run *, const grue_expr *) = {
        [GR_OP_COMPARE_LIMIT] = test_limit,
        [GR_OP_COMPARE] = test_order,
        [GR_OP_AND] = test_and,
        [GR_OP_OR] = test_or,
        [GR_OP_NOT] = test_not,
        [GR_OP_EXISTS] = test_exists,
        [GR_OP_AMONG] = test_among,
        [GR_OP_CHANCE] = test_chance};
    return tests[e->op] ? tests[e->op](r, e) : test_value(r, e);
}

/* ---- Values of any type ---- */

/* A point that a float cannot hold is nowhere. */
static void point_value(double x, double y, double z, grue_value *out) {
    *out = (grue_value){0};
    if (!(fabs(x) <= FLT_MAX && fabs(y) <= FLT_MAX && fabs(z) <= FLT_MAX)) return;
    out->type = GRUE_VALUE_POINT;
    out->point = (grue_vec3){(float)x, (float)y, (float)z};
}

static void build_point(const run *r, const grue_expr *e, grue_value *out) {
    double along[3] = {0};
    for (int32_t i = 0; i < e->count; i++) along[i] = number(r, e->args[i]);
    point_value(along[0], along[1], along[2], out);
}

static void combine_points(const run *r, const grue_expr *e, grue_value *out) {
    grue_value sides[2];
    value(r, e->args[0], &sides[0]);
    value(r, e->args[1], &sides[1]);
    grue_vec3 a = sides[e->index].point, b = sides[1].point;
    if (sides[0].type == GRUE_VALUE_NONE || sides[1].type == GRUE_VALUE_NONE) {
        *out = (grue_value){0};
    } else if (e->op == GR_OP_POINT_SCALE) {
        double by = sides[1 - e->index].number;
        point_value(a.x * by, a.y * by, a.z * by, out);
    } else {
        double sign = e->op == GR_OP_POINT_ADD ? 1 : -1;
        point_value(a.x + sign * b.x, a.y + sign * b.y, a.z + sign * b.z, out);
    }
}

static void locate(const run *r, const grue_expr *e, grue_value *out) {
    value(r, e->args[0], out);
    if (out->type == GRUE_VALUE_NONE || out->type == GRUE_VALUE_POINT) return;
    grue_vec3 point = {0};
    bool known = r->context->reader->locate(r->context, out, &point);
    *out = known ? (grue_value){.point = point, .type = GRUE_VALUE_POINT} : (grue_value){0};
}

static void find_named(grue_context *context, const grue_expr *e, grue_value *out) {
    *out = (grue_value){0};
    if (e->op == GR_OP_ACTOR)
        context->reader->actor_named(context, e->name, out);
    else
        context->reader->mark_named(context, e->id, out);
    tidy(e, out);
}

/* The bits of a NaN differ between processors, and a result may end up in the world's hash. */
static inline double canonical(double x) { return isnan(x) ? (double)NAN : x; }

static void value(const run *r, const grue_expr *e, grue_value *out) {
    switch ((gr_op)e->op) {
    case GR_OP_FACT:
    case GR_OP_VARIABLE:
    case GR_OP_SETTING:
    case GR_OP_PARAM: read_term(r, e, out); break;
    case GR_OP_CONSTANT: *out = e->value; break;
    case GR_OP_SELF: actor_value(r->context->self, out); break;
    case GR_OP_ACTOR:
    case GR_OP_MARK: find_named(r->context, e, out); break;
    case GR_OP_LOCATE: locate(r, e, out); break;
    case GR_OP_IF: value(r, e->args[holds(r, e->args[0]) ? 1 : 2], out); break;
    case GR_OP_POINT: build_point(r, e, out); break;
    case GR_OP_POINT_ADD:
    case GR_OP_POINT_SUBTRACT:
    case GR_OP_POINT_SCALE: combine_points(r, e, out); break;
    default: *out = (grue_value){.number = canonical(compute(r, e)), .type = e->type.type};
    }
}

/* ---- The ways in ---- */

void gr_eval_explained(grue_context *context, const grue_expr *expr, grue_value *out,
                       gr_term_fn *term, void *user) {
    /* `out` may be the very variable that the expression reads. */
    grue_value result = {0};
    if (expr) value(&(run){context, term, user}, expr, &result);
    *out = result;
}

void gr_eval(grue_context *context, const grue_expr *expr, grue_value *out) {
    gr_eval_explained(context, expr, out, NULL, NULL);
}

double gr_eval_number(grue_context *context, const grue_expr *expr) {
    if (!expr) return 0;
    run r = {context, NULL, NULL};
    return is_numeric(expr->type.type) ? canonical(number(&r, expr)) : exists(&r, expr);
}

bool gr_eval_bool(grue_context *context, const grue_expr *expr) {
    return !expr || holds(&(run){context, NULL, NULL}, expr);
}

typedef struct later {
    const grue_expr *expr;
} later;

_Static_assert(sizeof(later) <= sizeof(uint64_t), "a pointer fits in a value");

grue_value gr_value_later(const grue_expr *expr) {
    grue_value result = {.type = GR_VALUE_LATER};
    memcpy(&result.mark, &(later){expr}, sizeof(later));
    return result;
}

void gr_settle(grue_context *context, grue_value *unsettled) {
    if (unsettled->type != GR_VALUE_LATER) return;
    later pending;
    memcpy(&pending, &unsettled->mark, sizeof pending);
    gr_eval(context, pending.expr, unsettled);
}
