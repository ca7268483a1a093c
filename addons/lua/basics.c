/* The global functions, the operators that scripts are rewritten to use, and read-only tables. */
#include "machine.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char library_key = 0, operand_key = 0;

/* ---- Text ---- */

size_t gr_lua_print_number(char *text, size_t size, const char *format, double number) {
    (void)snprintf(text, size, format, isnan(number) ? fabs(number) : number);
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        if (strchr("0123456789+- eEinfaINFA", *at))
            text[length++] = *at;
        else if (!length || text[length - 1] != '.')
            text[length++] = '.';
    }
    text[length] = 0;
    return length;
}

const char *gr_lua_text(lua_State *L, int index, size_t *length) {
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER && !lua_isinteger(L, index)) {
        char text[GRUE_NUMBER_TEXT];
        size_t used = gr_lua_print_number(text, sizeof text, "%.14g", lua_tonumber(L, index));
        lua_pushfstring(L, strspn(text, "-0123456789") == used ? "%s.0" : "%s", text);
    } else if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA) {
        lua_pushstring(L, lua_typename(L, type));
    } else {
        return luaL_tolstring(L, index, length);
    }
    return lua_tolstring(L, -1, length);
}

static int to_string(lua_State *L) {
    luaL_checkany(L, 1);
    (void)gr_lua_text(L, 1, NULL);
    return 1;
}

/* Decimal only: Lua's own would also take the locale's decimal comma. */
static int to_number(lua_State *L) {
    luaL_checkany(L, 1);
    luaL_argcheck(L, lua_isnoneornil(L, 2), 2, "only decimal numbers are read");
    lua_settop(L, 1);
    if (lua_type(L, 1) == LUA_TNUMBER) return 1;
    size_t length = 0;
    const char *text = lua_type(L, 1) == LUA_TSTRING ? lua_tolstring(L, 1, &length) : "";
    gr_lua_charge(L, (double)length / 8);
    bool decimal = strspn(text, "0123456789+-.eE \t\r\n") == length;
    if (!decimal || !lua_stringtonumber(L, text)) lua_pushnil(L);
    return 1;
}

/* ---- Operators: see rewrite.c ---- */

/* The inner half of a rewritten operator keeps its operand for the outer half, which runs next. */
static int hold_operand(lua_State *L) {
    lua_settop(L, 2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &operand_key);
    lua_pushlightuserdata(L, NULL);
    return 1;
}

static void fetch_operands(lua_State *L, bool text_too, const char *verb) {
    lua_settop(L, 1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &operand_key);
    for (int i = 1; i <= 2; i++)
        if (lua_type(L, i) != LUA_TNUMBER && !(text_too && lua_type(L, i) == LUA_TSTRING))
            luaL_error(L, "attempt to %s a %s value", verb, luaL_typename(L, i));
}

static int length_of(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TSTRING)
        lua_len(L, index);
    else if (lua_istable(L, index))
        lua_pushinteger(L, gr_lua_length(L, index));
    else
        luaL_error(L, "attempt to get length of a %s value", luaL_typename(L, index));
    return 1;
}

static int power(lua_State *L) {
    if (!lua_islightuserdata(L, 2)) return lua_toboolean(L, 1) ? length_of(L, 2) : hold_operand(L);
    fetch_operands(L, false, "perform arithmetic on");
    lua_pushnumber(L, gr_lua_power(lua_tonumber(L, 1), lua_tonumber(L, 2)));
    return 1;
}

static int join(lua_State *L) {
    if (!lua_islightuserdata(L, 2)) return hold_operand(L);
    fetch_operands(L, true, "concatenate");
    (void)gr_lua_text(L, 1, NULL);
    (void)gr_lua_text(L, 2, NULL);
    lua_concat(L, 2);
    return 1;
}

static void open_operators(lua_State *L) {
    static const luaL_Reg operators[] = {{"__pow", power}, {"__concat", join}, {NULL, NULL}};
    lua_pushboolean(L, false);
    lua_pushlightuserdata(L, NULL);
    luaL_newlib(L, operators);
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -3);
    lua_setmetatable(L, -3);
    lua_pop(L, 2);
}

/* ---- Errors ---- */

/* A spent budget cannot be caught. */
static int protected_call(lua_State *L) {
    luaL_checkany(L, 1);
    gr_lua_charge(L, 5 + lua_gettop(L));
    bool passed = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0) == LUA_OK;
    gr_lua_charge(L, passed ? 0 : 50);
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, passed);
    lua_insert(L, 1);
    return lua_gettop(L);
}

/* ---- Tables that cannot be changed ---- */

static int refuse_write(lua_State *L) {
    return luaL_error(L, "`%s` cannot be changed; keep what must last in `self`",
                      gr_lua_text(L, 2, NULL));
}

static int refuse_read(lua_State *L) {
    return luaL_error(L, "`%s` is not defined", gr_lua_text(L, 2, NULL));
}

/* Gives the table on top a metatable through which it reads the table below, which is removed. */
static void read_through(lua_State *L) {
    lua_createtable(L, 0, 2);
    lua_rotate(L, -3, -1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}

static void forbid_writes(lua_State *L, int view) {
    lua_getmetatable(L, view);
    lua_pushcfunction(L, refuse_write);
    lua_setfield(L, -2, "__newindex");
    lua_pop(L, 1);
}

void gr_lua_seal(lua_State *L) {
    lua_newtable(L);
    read_through(L);
    forbid_writes(L, -1);
}

void gr_lua_freeze_globals(lua_State *L, int view) { forbid_writes(L, view); }

void gr_lua_push_globals(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &library_key);
    lua_createtable(L, 0, 4);
    read_through(L);
    lua_pushvalue(L, -1);
    lua_newtable(L);
    read_through(L);
    lua_getmetatable(L, -1);
    lua_pushvalue(L, -3);
    lua_setfield(L, -2, "__newindex");
    lua_pop(L, 1);
}

/* It comes last, and takes the table as the library. */
void gr_lua_open_basics(lua_State *L) {
    static const char *const borrowed[] = {"assert", "error", "ipairs", "select", "type"};
    static const luaL_Reg own[] = {
        {"tostring", to_string}, {"tonumber", to_number}, {"pcall", protected_call}, {NULL, NULL}};
    lua_pushcfunction(L, luaopen_base);
    lua_call(L, 0, 1);
    for (size_t i = 0; i < sizeof borrowed / sizeof *borrowed; i++) {
        lua_getfield(L, -1, borrowed[i]);
        lua_setfield(L, -3, borrowed[i]);
    }
    lua_pop(L, 1);
    luaL_setfuncs(L, own, 0);
    open_operators(L);
    lua_pushcfunction(L, refuse_read);
    lua_insert(L, -2);
    read_through(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &library_key);
}
