/* Expressions, calls, and the names that content declares for them: variables, stats, settings,
 * outputs and the parameters of goals. All are type-checked and compiled at load. */
#ifndef GR_LANGUAGE_H
#define GR_LANGUAGE_H

#include "content/loader.h"

/* Adds the sections `variables`, `stats`, `settings`, `outputs`, `events` and `goals` (with its
 * `params` field only), and the vocabulary "values". Call it before adding checks that use
 * gr_setting, gr_initial_value or gr_calls_by_name. Like any descriptor `events` must outlive the
 * schema: `static const grue_kind events = GR_EVENTS_KIND("a|b|c")`. */
grue_status gr_language_describe(grue_schema *schema, const grue_kind *events);
#define GR_EVENTS_KIND(builtin)                                                                    \
    {                                                                                              \
        "events", "event", "Things that happen, which rules can answer", GRUE_KIND_SECTION,        \
            (builtin)                                                                              \
    }

/* The functions and steps that are part of the language (abs, min, if, set...), for the reference
 * page. False past the end. */
bool gr_language_builtin(int32_t index, const char **signature, const char **help);

typedef struct gr_value_type {
    uint16_t type; /* a grue_value_type; GRUE_VALUE_NONE with `place` unset means any */
    uint16_t kind; /* for names */
    grue_unit unit;
    bool place; /* an actor, a point or a mark */
} gr_value_type;

/* ---- Compiling: the decoder calls these ---- */

typedef struct gr_where {
    const char *path;    /* dotted path of the field, to name the calls by */
    const char *section; /* the section and entry being read, so that a goal sees its parameters */
    grue_id entry;
    bool scripted;
} gr_where;

/* Each reports its own errors, and then returns null or false. */
const grue_expr *gr_compile_expr(grue_loader *loader, const grue_node *node, const char *type,
                                 const gr_where *where);
const grue_calls *gr_compile_calls(grue_loader *loader, const grue_node *node,
                                   const gr_where *where);
bool gr_compile_value(grue_loader *loader, const grue_node *node, const char *type,
                      const gr_where *where, grue_value *value);
/* Whether a fact's or verb's signature is well formed. Type names are resolved at load.
 * `event.x`, `group.x` and `world.x` are always dotted names, never members. A member is read even
 * when its subject is none, so that each fact chooses its own answer for nobody. */
bool gr_signature_is_valid(const char *signature, bool is_fact);

/* ---- Declarations ---- */

typedef enum gr_scope { GR_SCOPE_ACTOR, GR_SCOPE_GROUP, GR_SCOPE_WORLD } gr_scope;

/* Entries of `variables` and `stats` share the vocabulary "values". A stat is an actor's variable
 * that only the game writes. */
typedef struct gr_variable {
    gr_value_type type;
    gr_scope scope;
    bool stat;
    int32_t index; /* among those of its scope */
    grue_value initial;
} gr_variable;

const gr_variable *gr_variables(const grue_pack *pack, int32_t *count); /* by id in "values" */

/* What an actor's variable or stat starts as: the placement's `set`, else the creature's, else the
 * default. Either id may be none. Null if there is no such variable. */
const grue_value *gr_initial_value(const grue_pack *pack, grue_id variable, grue_id creature,
                                   grue_id placement);

/* A setting is a constant that content declares and that is then written as a key of a creature,
 * or of an actor to override it: `battle: wolf_battle`. `placement` is an id in "actors" or none.
 * Null if there is no such setting.
 *
 * A roll, a named actor or a mark is known only when it is read, and has the type GR_VALUE_LATER.
 * reader->setting hands that on untouched and the evaluator settles it. Other code calls gr_settle
 * on its own copy, and never keeps an unsettled value in the world's state. */
const grue_value *gr_setting(const grue_pack *pack, grue_id setting, grue_id creature,
                             grue_id placement);
enum { GR_VALUE_LATER = 0x100 };
void gr_settle(grue_context *context, grue_value *unsettled);

typedef struct gr_param {
    const char *name;
    gr_value_type type;
    const grue_expr *fallback; /* null if the argument is required */
} gr_param;

/* ---- Calls ---- */

typedef enum gr_call_kind {
    GR_CALL_VERB,   /* `verb` */
    GR_CALL_GOAL,   /* `id` in "goals" */
    GR_CALL_OUTPUT, /* `id` in "outputs" */
    GR_CALL_VALUE,  /* runs the goal that args[0] gives: a setting or a parameter of type goal */
    GR_CALL_SET, /* `id` in "values" becomes args[0]; args[1] says whose, and is self unless given
                  */
    GR_CALL_ADD  /* as GR_CALL_SET, but args[0] is added to it */
} gr_call_kind;

typedef struct gr_call {
    gr_call_kind kind;
    const char *name;
    const grue_verb *verb;
    grue_id id;
    bool instant;      /* it takes no time */
    int32_t arg_count; /* one for each parameter, with the defaults filled in */
    const grue_expr *const *args;
    const gr_param *params;
    grue_source source;
} gr_call;

struct grue_calls {
    grue_id id; /* in "calls": the dotted path plus the names called, so a changed list is new */
    int32_t count;
    const gr_call *items;
    bool instant; /* nothing in it takes time */
    bool sure;    /* nothing in it can be hindered */
    const char *text;
    grue_source source;
};

/* Whether it is, or may lead to, a verb with a `hindrance`. */
static inline bool gr_may_be_hindered(const gr_call *call) {
    return call->kind == GR_CALL_VERB ? call->verb->hindrance != NULL
                                      : call->kind == GR_CALL_GOAL || call->kind == GR_CALL_VALUE;
}

const grue_calls *gr_calls_by_id(const grue_pack *pack, grue_id id);
/* The same for every id below *count. */
const grue_calls *const *gr_all_calls(const grue_pack *pack, int32_t *count);
/* For each goal, verb and output, calls with it as their one item, for a game that gives its own
 * arguments. Required arguments are null there. Null if nothing has the name. */
const grue_calls *gr_calls_by_name(const grue_pack *pack, const char *name);

/* ---- Evaluating ---- */

/* What evaluation asks of the layers above. `out` arrives as the zero of its type. */
typedef struct gr_reader {
    void (*variable)(grue_context *context, grue_id variable, grue_actor subject, grue_value *out);
    void (*setting)(grue_context *context, grue_id setting, grue_actor subject, grue_value *out);
    void (*param)(grue_context *context, grue_id goal, int32_t index, grue_value *out);
    void (*actor_named)(grue_context *context, const char *name, grue_value *out);
    void (*mark_named)(grue_context *context, grue_id mark, grue_value *out);
    /* Turns an actor into where it is believed to be; false if that is unknown. */
    bool (*locate)(grue_context *context, const grue_value *place, grue_vec3 *point);
    /* Optional: a quicker way to a number or bool of self's. */
    double (*own_number)(grue_context *context, grue_id variable);
} gr_reader;

/* A number that a term is to read as, for asking "what if". */
typedef struct gr_stand_in {
    const char *term; /* as written, without `self.` */
    double number;
    bool read;
} gr_stand_in;

struct grue_context {
    const gr_reader *reader;
    grue_actor self;
    grue_random *random; /* rolls draw from it */
    void *user;          /* of the fact or verb that is running */
    gr_stand_in *stand_in;
    const gr_array *stats; /* optional; for each variable, doubles by slot: NaN where not known */
};

void gr_eval(grue_context *context, const grue_expr *expr, grue_value *out);
double gr_eval_number(grue_context *context, const grue_expr *expr);
/* A null expression holds. */
bool gr_eval_bool(grue_context *context, const grue_expr *expr);

enum {
    GR_EXPR_POLLED = 1 << 0, /* reads a fact that is not steady, or a variable that is not self's */
    GR_EXPR_RANDOM = 1 << 1, /* rolls */
    GR_EXPR_CONSTANT = 1 << 2
};

uint32_t gr_expr_flags(const grue_expr *expr);
gr_value_type gr_expr_type(const grue_expr *expr);
const char *gr_expr_text(const grue_expr *expr);
grue_source gr_expr_source(const grue_expr *expr);
/* Whether its value is known at load. `out` may be null. */
bool gr_expr_constant(const grue_expr *expr, grue_value *out);

/* Evaluates as gr_eval does, with the same draws, and tells `term` the value of each fact,
 * variable and comparison on the way, inner ones first. Their text lives as long as the pack. */
typedef void gr_term_fn(void *user, const grue_expr *term, const grue_value *value);
void gr_eval_explained(grue_context *context, const grue_expr *expr, grue_value *out,
                       gr_term_fn *term, void *user);

/* Whether `b` must hold when `a` does, as far as their form shows. Null always holds. */
bool gr_expr_implies(const grue_expr *a, const grue_expr *b);

/* Whether it reads this fact anywhere, so that costly terms are worked out only when used. */
bool gr_expr_reads(const grue_expr *expr, const grue_fact *fact);

#endif
