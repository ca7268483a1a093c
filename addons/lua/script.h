/* A goal's script, and one call of one of its functions. */
#ifndef GR_LUA_SCRIPT_H
#define GR_LUA_SCRIPT_H

#include "machine.h"

enum { GR_LUA_VARIABLES = 12, GR_LUA_PUSHES = 32, GR_LUA_SCRIPT_BYTES = 64 * 1024 };

/* The driver's locals. Each variable has a label, two to a value, so that it is found again by name
 * after the content has changed. */
enum {
    GR_LUA_LABELS = GR_LUA_VARIABLES,
    GR_LUA_WAKE = GR_LUA_LABELS + GR_LUA_VARIABLES / 2, /* when its sleep ends; -1 for never */
    GR_LUA_VERDICT, /* how an interrupt ended it, for the next update to say */
    GR_LUA_LOCALS
};

typedef enum gr_lua_hook {
    GR_LUA_START,
    GR_LUA_UPDATE,
    GR_LUA_INTERRUPT,
    GR_LUA_FINISH,
    GR_LUA_HOOKS
} gr_lua_hook;

extern const char *const gr_lua_hook_names[GR_LUA_HOOKS];

/* A name or quoted text in a script. */
typedef struct gr_lua_word {
    const char *text;
    size_t length;
    double hash;
} gr_lua_word;

typedef struct gr_lua_script {
    const grue_node *source, *text, *file;
    grue_list variables, reads; /* const grue_expr * */
    grue_list steps;            /* const grue_calls * */
    /* Derived. */
    const char *code; /* compiled at load; a save never holds any */
    size_t code_size;
    const grue_source *lines; /* where each line is, from 1; the script itself at 0 */
    int line_count;
    int hook_lines[GR_LUA_HOOKS]; /* 0 if it has no such function */
    const gr_lua_word *words;
    int32_t word_count;
    uint32_t labels[GR_LUA_VARIABLES];
} gr_lua_script;

extern const grue_type gr_lua_goal_type;
extern const grue_verb gr_lua_driver;

typedef struct gr_lua_push {
    const grue_calls *calls; /* or else a name, or else the goal in args[0] */
    const char *name;
    grue_value args[GRUE_MAX_PARAMS];
    int32_t arg_count;
    grue_queue_end end;
    int line;
} gr_lua_push;

/* What a script asks for is carried out once Lua has returned. So a script that fails has changed
 * no subgoal, and the engine never runs one script from inside another. */
typedef struct gr_lua_call {
    const gr_lua_script *script;
    grue_context *context;
    grue_value *locals;
    gr_lua_hook hook;
    grue_result ended; /* for `finish` */
    bool inside;       /* the function is running, and not the top of the script */
    bool handled, clears;
    grue_result verdict;
    char reason[200];
    grue_value wake; /* none unless it asked to sleep */
    gr_lua_push *pushes;
    int32_t push_count;
} gr_lua_call;

static inline grue_source gr_lua_source(const gr_lua_script *script, int line) {
    return script->lines[line > 0 && line <= script->line_count ? line : 0];
}

static inline grue_value gr_lua_number(double number) {
    return (grue_value){.type = GRUE_VALUE_NUMBER, .number = number};
}

/* ---- rewrite.c ---- */

/* Writes the text as it is to be compiled, and lists its words. Both outputs may be null, to count.
 * The text must be valid Lua. Returns the size written. */
size_t gr_lua_rewrite(const char *text, char *out, gr_lua_word *words, int32_t *word_count);
double gr_lua_hash(const char *text, size_t length);

/* ---- driver.c ---- */

/* Runs the top of the script, and leaves its globals, now frozen, on the stack. */
void gr_lua_run_top(lua_State *L, const gr_lua_script *script);

/* ---- values.c ---- */

void gr_lua_push_value(lua_State *L, const grue_value *value);
/* Text is taken as a name of `kind`, or if that is -1 of the first kind that has it. */
grue_value gr_lua_to_value(lua_State *L, int index, int32_t kind, const char *what);
bool gr_lua_is_point(lua_State *L, int index);
/* Pushes `self`; and keeps what it holds in the goal's locals. */
void gr_lua_push_self(lua_State *L);
void gr_lua_keep_self(lua_State *L, int self);
/* The index of a key of a map, or -1. */
int32_t gr_lua_find_key(const grue_list *map, const char *key);

/* ---- watch.c ---- */

/* Pushes a record of all that can be reached from a table; and raises an error if any of that has
 * changed since. */
void gr_lua_watch(lua_State *L, int globals);
void gr_lua_check_unchanged(lua_State *L, int record);

#endif
