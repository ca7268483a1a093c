/* A Lua state that lives wholly inside one block of memory, with the collector off.
 *
 * Once its library is built the block is copied aside, and every call starts by copying it back.
 * So nothing that a script does can outlast the call, and what the call costs cannot depend on
 * which calls the same worker made before. */
#ifndef GR_LUA_MACHINE_H
#define GR_LUA_MACHINE_H

#include "grue/goal.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

/* What one call may use. */
enum {
    GR_LUA_INSTRUCTIONS = 100000,
    GR_LUA_OBJECT_BYTES = 512 * 1024, /* strings, tables and closures made, garbage or not */
    GR_LUA_VECTOR_BYTES = 512 * 1024, /* the contents of tables, and the stack, at any one time */
    GR_LUA_STRING_BYTES = 16 * 1024
};

/* How Lua's own messages name a script. The path is left out, as a script can read them. */
#define GR_LUA_CHUNK "script"

typedef struct gr_lua_machine gr_lua_machine;

typedef struct gr_lua_fault {
    int line; /* of the script; 0 if unknown */
    char message[200];
} gr_lua_fault;

/* The size of the zeroed block that a machine needs. */
size_t gr_lua_machine_size(void);
/* Does for zeroing the block. A machine holds nothing that needs releasing. */
void gr_lua_machine_init(gr_lua_machine *machine);

/* Calls `body` in a fresh state, where gr_lua_user gives `user`. False if it raised an error. */
bool gr_lua_machine_run(gr_lua_machine *machine, lua_CFunction body, void *user,
                        gr_lua_fault *fault);
void *gr_lua_user(lua_State *L);

/* From here on instructions and memory count against the budget. */
void gr_lua_start_meter(lua_State *L);
/* Counts work done in C as so many instructions, and raises an error if the budget is spent. */
void gr_lua_charge(lua_State *L, double instructions);
/* The line of the script that is running, or 0. */
int gr_lua_line(lua_State *L);

/* ---- The library. Each adds its names to the table on top of the stack. ---- */

void gr_lua_open_basics(lua_State *L);
void gr_lua_open_maths(lua_State *L);
void gr_lua_open_strings(lua_State *L);
void gr_lua_open_tables(lua_State *L);
void gr_lua_open_mind(lua_State *L);

/* Replaces the table on top of the stack with a view of it that cannot be written to. */
void gr_lua_seal(lua_State *L);
/* Pushes a table for a script's globals, and above it the empty view that is its _ENV. */
void gr_lua_push_globals(lua_State *L);
/* Makes writing through that view an error from now on. */
void gr_lua_freeze_globals(lua_State *L, int view);

/* As tostring, but with no address and no locale. Pushes the text. */
const char *gr_lua_text(lua_State *L, int index, size_t *length);
/* snprintf for one double, with a point whatever the locale. Returns the length. */
size_t gr_lua_print_number(char *text, size_t size, const char *format, double number);
double gr_lua_power(double base, double exponent);
/* The length of a table, which with holes in it still depends on its keys alone. */
lua_Integer gr_lua_length(lua_State *L, int table);
/* Pushes a list of a table's keys in order, and returns their count. */
lua_Integer gr_lua_sorted_keys(lua_State *L, int table);
/* The stream of the actor that the call is for. */
grue_random *gr_lua_random(lua_State *L);

#endif
