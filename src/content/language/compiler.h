/* What the parts of the compiler share. A function that returns null or false has reported why,
 * or was given a null that had been, so one mistake gives one message. */
#ifndef GR_LANGUAGE_COMPILER_H
#define GR_LANGUAGE_COMPILER_H

#include "content/language/syntax.h"
#include "content/language/tree.h"

/* ---- What a pack declares ---- */

/* A call of a goal, or of a goal-typed setting, kept for finding cycles. */
typedef struct gr_edge {
    struct gr_edge *next;
    int32_t to; /* a goal's id, or the count of goals plus a setting's */
    grue_source source;
} gr_edge;

typedef enum gr_progress { GR_UNTOUCHED, GR_UNDER_WAY, GR_READY, GR_BROKEN } gr_progress;

/* Where a parameter's default is written: in a node from `start` on, or in a signature. */
typedef struct gr_default {
    const grue_node *node;
    int32_t start;
    const char *text;
} gr_default;

/* A fact, verb, goal or output. Its parameters are ready once gr_routine_ready says so. */
typedef struct gr_routine {
    gr_word prefix;
    gr_word name; /* ends in a zero byte */
    const grue_fact *fact;
    const grue_verb *verb;
    bool member, typed;
    gr_value_type subject, result;
    gr_progress progress;
    int32_t count;
    gr_param *params;
    gr_default *defaults;
    gr_edge *edges;
} gr_routine;

typedef struct gr_routines {
    gr_routine *items;
    int32_t count;
} gr_routines;

typedef struct gr_setting_info {
    const char *name;
    const char
        *type_name; /* its own copy: the address tells gr_compile_value which setting it is */
    gr_value_type type;
    grue_value fallback;
    double min, max;
    bool broken;
    bool rolled; /* some creature or actor gives it a roll */
} gr_setting_info;

typedef struct gr_listed_calls {
    grue_calls calls;
    gr_edge *edges; /* of a setting's value */
} gr_listed_calls;

/* What creatures, or actors, say of settings and variables. */
typedef struct gr_holders {
    const grue_value *settings; /* a row for each entry */
    const struct gr_initials *initials;
    int32_t count;
} gr_holders;

struct gr_language {
    struct {
        int32_t values, settings, goals, outputs, calls, actors, creatures, regions, marks;
        int32_t newcomers; /* the names that a script gives to the actors it spawns */
    } kinds;               /* -1 for those that the schema lacks */
    gr_routines facts, verbs, goals, outputs;
    gr_variable *variables;
    bool *broken_variables;
    int32_t variable_count;
    gr_setting_info *settings;
    int32_t setting_count;
    grue_type settings_type;
    gr_holders creatures, actors;
    const grue_calls **calls; /* each is the start of a gr_listed_calls */
    int32_t calls_capacity;
    int32_t height; /* of the checker's recursion, which runs on through defaults */
};

/* ---- One piece of text being compiled (compiler.c) ---- */

struct gr_compiler {
    grue_loader *loader;
    const grue_pack *pack;
    gr_language *language;
    const grue_node *node; /* null for a default in a signature, whose errors go to `asked_at` */
    grue_source asked_at;
    const char *text;
    int32_t length;
    const char *path;
    int32_t nested;  /* goal arguments so far, to name them by */
    grue_id goal;    /* whose parameters are in scope */
    grue_id setting; /* whose value this is */
    gr_edge **edges; /* where to note the goals called, or null */
    bool stock, scripted;
    bool constant; /* nothing may be read */
    bool quiet;    /* report nothing */
};

/* `language` is null if memory ran out before it was made. */
gr_compiler gr_compiler_start(grue_loader *loader, const gr_where *where);
void gr_compiler_read(gr_compiler *c, const grue_node *node);
grue_source gr_source_at(const gr_compiler *c, int32_t at);
/* Reports an error at a byte of the text. Always returns null. */
void *gr_fail(gr_compiler *c, int32_t at, const char *code, const char *format, ...);
void *gr_fail_unknown(gr_compiler *c, int32_t at, const char *what, const gr_suggestion *guess);
void *gr_keep(gr_compiler *c, size_t count, size_t size);
const char *gr_keep_word(gr_compiler *c, gr_word word);
grue_id gr_find_name(const gr_compiler *c, int32_t kind, gr_word word);
int32_t gr_count_names(const gr_compiler *c, int32_t kind);
void gr_suggest_names(const gr_compiler *c, int32_t kind, gr_suggestion *guess);

/* Parses the text from `start`. The tree lives in *room, which the caller frees. */
const gr_syntax *gr_parse_text(gr_compiler *c, int32_t start, gr_value_type want, bool calls,
                               gr_syntax **room);
const grue_expr *gr_compile_text(gr_compiler *c, int32_t start, gr_value_type want);
const grue_expr *gr_compile_node(gr_compiler *c, const grue_node *node, gr_value_type want);
bool gr_compile_constant(gr_compiler *c, const grue_node *node, gr_value_type want,
                         grue_value *value);

/* ---- Types (types.c) ---- */

#define GR_TYPE(tag) ((gr_value_type){.type = GRUE_VALUE_##tag})
#define GR_NUMBER_OF(of_unit) ((gr_value_type){.type = GRUE_VALUE_NUMBER, .unit = (of_unit)})
#define GR_ANY GR_TYPE(NONE)
#define GR_PLACE ((gr_value_type){.place = true})

typedef struct gr_phrase {
    char text[80];
} gr_phrase;

bool gr_type_named(const gr_compiler *c, gr_word name, gr_value_type *type);
void gr_suggest_types(const gr_compiler *c, gr_suggestion *guess);
const char *gr_type_name(const gr_compiler *c, gr_value_type type);
gr_phrase gr_type_phrase(const gr_compiler *c, gr_value_type type); /* "a distance" */
bool gr_type_equal(gr_value_type a, gr_value_type b);
bool gr_type_is_any(gr_value_type type);
bool gr_type_is_place(gr_value_type type);
bool gr_type_is_numeric(gr_value_type type); /* a number or a bool */
grue_value gr_type_zero(gr_value_type type);
bool gr_is_none(const grue_expr *expr); /* the word `none` */

/* ---- Checking (check.c, operators.c, functions.c, words.c, routines.c) ---- */

/* A node for `syntax`. Null if any argument is. Finish it with gr_fold if it may be constant. */
grue_expr *gr_make(gr_compiler *c, const gr_syntax *syntax, gr_op op, gr_value_type type,
                   const grue_expr *const *args, int32_t count);
const grue_expr *gr_fold(grue_expr *expr);
const grue_expr *gr_make_constant(gr_compiler *c, const gr_syntax *syntax, gr_value_type type,
                                  grue_value value);
/* `hint` only guides the reading of bare words; gr_fit makes sure, and converts. */
const grue_expr *gr_check(gr_compiler *c, const gr_syntax *syntax, gr_value_type hint);
const grue_expr *gr_fit(gr_compiler *c, const gr_syntax *syntax, const grue_expr *expr,
                        gr_value_type want);
const grue_expr *gr_check_as(gr_compiler *c, const gr_syntax *syntax, gr_value_type want);

/* The same expression, with clauses if it can have them (clauses.c). */
const grue_expr *gr_fuse(gr_compiler *c, const grue_expr *expr);

const grue_expr *gr_check_unary(gr_compiler *c, const gr_syntax *syntax);
const grue_expr *gr_check_binary(gr_compiler *c, const gr_syntax *syntax);
/* Widens *type to cover `other` too, or reports that one cannot `deed` them. */
bool gr_unify(gr_compiler *c, int32_t at, const char *deed, gr_value_type *type,
              gr_value_type other);

bool gr_is_function(const gr_syntax *syntax);
const grue_expr *gr_check_function(gr_compiler *c, const gr_syntax *syntax, gr_value_type hint);
void gr_suggest_functions(gr_suggestion *guess);

const grue_expr *gr_check_word(gr_compiler *c, const gr_syntax *syntax, gr_value_type hint);
const grue_expr *gr_check_member(gr_compiler *c, const gr_syntax *syntax);
/* The type of what a bare word reads, if it reads anything. Reports nothing. */
bool gr_word_type(gr_compiler *c, const gr_syntax *syntax, gr_value_type *type);
const grue_expr *gr_make_self(gr_compiler *c, const gr_syntax *syntax);
int32_t gr_find_param(const gr_compiler *c, gr_word name);
const grue_expr *gr_read_param(gr_compiler *c, const gr_syntax *syntax, int32_t index);
const grue_expr *gr_read_setting(gr_compiler *c, const gr_syntax *syntax, grue_id id,
                                 const grue_expr *subject);
/* The variable that `set` or `add` names, and whose it is. */
grue_id gr_check_target(gr_compiler *c, const gr_syntax *syntax, const grue_expr **subject);

bool gr_list_routines(gr_compiler *c); /* the schema's facts and verbs */
bool gr_routine_ready(gr_compiler *c, gr_routine *routine, int32_t at);
/* Fills one argument for each parameter. */
bool gr_check_arguments(gr_compiler *c, const gr_syntax *call, gr_routine *routine,
                        const grue_expr **args);

/* ---- Calls (calls.c, cycles.c) ---- */

const grue_expr *gr_check_goal(gr_compiler *c, const gr_syntax *syntax);
gr_listed_calls *gr_compile_lines(gr_compiler *c, const grue_node *node);
void gr_list_direct_calls(gr_compiler *c);
void gr_check_cycles(gr_compiler *c);

/* ---- Declarations (declarations.c, variables.c, settings.c, params.c) ---- */

/* A key of a declaration, which may be written as its default alone. Null if absent. */
const grue_node *gr_declared(const grue_node *entry, const char *key);
const grue_node *gr_section(const gr_compiler *c, const char *name);
bool gr_name_is_free(gr_compiler *c, const grue_node *key);
/* Reports that `key` is also declared in another section, at whichever of the two a user wrote. */
void gr_fail_taken(gr_compiler *c, const grue_node *key, const char *section, const char *other);
bool gr_read_type(gr_compiler *c, const grue_node *node, gr_word name, gr_value_type *type);
bool gr_infer_type(gr_compiler *c, const grue_node *node, gr_value_type *type);
bool gr_declared_type(gr_compiler *c, const grue_node *key, const grue_node *entry,
                      gr_value_type *type);

extern const grue_type gr_initials_type;
bool gr_declare_variables(gr_compiler *c);
bool gr_declare_settings(gr_compiler *c);
void gr_compile_setting_defaults(gr_compiler *c);
bool gr_compile_setting(gr_compiler *c, grue_id id, const grue_node *node, grue_value *value);
bool gr_declare_params(gr_compiler *c, const char *section, gr_routines *routines);

#endif
