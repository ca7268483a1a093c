/* The `string` library. Lua cannot be interrupted inside a C function, so each of these is charged
 * beforehand for the most that it could do. */
#include "machine.h"

#include <math.h>
#include <string.h>

/* Calls Lua's own function, which is the first upvalue, with the same arguments. */
static int call_original(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

/* Lua would write a number with the locale's decimal point. */
static const char *check_text(lua_State *L, int index, size_t *length) {
    if (lua_type(L, index) == LUA_TNUMBER) {
        (void)gr_lua_text(L, index, NULL);
        lua_replace(L, index);
    }
    return luaL_checklstring(L, index, length);
}

static int linear(lua_State *L) {
    (void)check_text(L, 1, NULL);
    int results = call_original(L);
    gr_lua_charge(L, results);
    return results;
}

static int repeat(lua_State *L) {
    size_t length = 0;
    size_t gap = 0;
    (void)check_text(L, 1, &length);
    double count = (double)luaL_checkinteger(L, 2);
    if (!lua_isnoneornil(L, 3)) (void)check_text(L, 3, &gap);
    if (count * (double)(length + gap) - (double)gap > GR_LUA_STRING_BYTES)
        return luaL_error(L, "it made a string of more than %d bytes", GR_LUA_STRING_BYTES);
    gr_lua_charge(L, count > 0 ? count / 8 : 0);
    return call_original(L);
}

static int shift_letters(lua_State *L, char from, char to) {
    size_t length = 0;
    const char *text = check_text(L, 1, &length);
    luaL_Buffer buffer;
    char *out = luaL_buffinitsize(L, &buffer, length);
    for (size_t i = 0; i < length; i++)
        out[i] = (char)(text[i] >= from && text[i] < from + 26 ? text[i] - from + to : text[i]);
    luaL_pushresultsize(&buffer, length);
    return 1;
}

static int upper(lua_State *L) { return shift_letters(L, 'a', 'A'); }
static int lower(lua_State *L) { return shift_letters(L, 'A', 'a'); }

/* ---- Patterns ---- */

/* The index of the `]` that closes a set. */
static size_t end_of_set(const char *pattern, size_t length, size_t at) {
    at += pattern[at + 1] == '^' ? 2 : 1;
    do at += pattern[at] == '%' ? 2 : 1;
    while (at < length && pattern[at] != ']');
    return at;
}

/* The items that can match stretches of different lengths. */
static int count_stretches(const char *pattern, size_t length) {
    int count = 0;
    for (size_t i = 0; i < length; i++) {
        if (pattern[i] == '[' && i + 2 < length) {
            i = end_of_set(pattern, length, i);
        } else if (pattern[i] == '%' && pattern[i + 1] == 'b') {
            count++;
            i += 3;
        } else if (pattern[i] == '%') {
            i++;
            count += pattern[i] >= '1' && pattern[i] <= '9';
        } else {
            count += pattern[i] && strchr("*+-?", pattern[i]);
        }
    }
    return count;
}

/* Backtracking tries at most every way to cut the text at the start and after each stretch. */
static double charge_search(lua_State *L, bool plain, bool may_anchor) {
    size_t length = 0;
    size_t size = 0;
    (void)check_text(L, 1, &length);
    const char *pattern = check_text(L, 2, &size);
    int cuts = plain ? 1 : count_stretches(pattern, size) + !(may_anchor && pattern[0] == '^');
    double cost = (double)(size + 1) / 64;
    for (int i = 1; i <= cuts && cost <= GR_LUA_INSTRUCTIONS; i++)
        cost = cost * ((double)length + i) / i;
    if (cost > GR_LUA_INSTRUCTIONS)
        luaL_error(L, "this pattern could take too long on a text of %d bytes", (int)length);
    gr_lua_charge(L, cost + (double)size / 8);
    return cost;
}

static int find(lua_State *L) {
    (void)charge_search(L, lua_toboolean(L, 4), true);
    return call_original(L);
}

static int match(lua_State *L) {
    (void)charge_search(L, false, true);
    return call_original(L);
}

static int substitute(lua_State *L) {
    (void)charge_search(L, false, true);
    size_t size = 0;
    if (lua_isstring(L, 3)) (void)check_text(L, 3, &size);
    gr_lua_charge(L, (double)(lua_rawlen(L, 1) + 1) * (1 + (double)size / 64));
    return call_original(L);
}

/* A search that found nothing is made again each time that it is asked for. */
static int next_match(lua_State *L) {
    int results = call_original(L);
    if (results == 0) gr_lua_charge(L, lua_tonumber(L, lua_upvalueindex(2)));
    return results;
}

static int each_match(lua_State *L) {
    double cost = charge_search(L, false, false);
    (void)call_original(L);
    lua_pushnumber(L, cost);
    lua_pushcclosure(L, next_match, 2);
    return 1;
}

/* ---- Formatting ---- */

/* Pushes one argument as `spec` asks. */
static void format_item(lua_State *L, const char *spec, char letter, int index) {
    bool real = letter && strchr("eEfgG", letter);
    if (!real && !(letter && strchr("cdiosxX", letter)))
        luaL_error(L, "`%s` is not a format that scripts can use", spec);
    luaL_checkany(L, index);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushstring(L, spec);
    if (letter == 's')
        (void)gr_lua_text(L, index, NULL);
    else if (real)
        lua_pushnumber(L, luaL_checknumber(L, index));
    else
        lua_pushinteger(L, luaL_checkinteger(L, index));
    if (real) { /* Lua checks the spec. Its text is not kept, as that follows the locale. */
        char text[512];
        double number = lua_tonumber(L, -1);
        lua_pop(L, 1);
        lua_pushnumber(L, INFINITY);
        lua_call(L, 2, 0);
        lua_pushlstring(L, text, gr_lua_print_number(text, sizeof text, spec, number));
    } else {
        lua_call(L, 2, 1);
    }
}

static int format(lua_State *L) {
    size_t length = 0;
    const char *at = check_text(L, 1, &length);
    const char *end = at + length;
    int count = lua_gettop(L);
    gr_lua_charge(L, (double)length / 8 + 10 * count);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (int index = 2; at < end; at++) {
        if (*at != '%' || *++at == '%') {
            luaL_addchar(&buffer, *at);
            continue;
        }
        char spec[16] = "%";
        size_t size = strspn(at, "-+ #0123456789.");
        luaL_argcheck(L, size < sizeof spec - 2, 1, "a format is too long");
        luaL_argcheck(L, index <= count, index, "no value");
        memcpy(spec + 1, at, size + 1);
        at += size;
        format_item(L, spec, *at, index++);
        luaL_addvalue(&buffer);
    }
    luaL_pushresult(&buffer);
    return 1;
}

void gr_lua_open_strings(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"byte", linear},      {"char", call_original}, {"len", linear},    {"reverse", linear},
        {"sub", linear},       {"rep", repeat},         {"upper", upper},   {"lower", lower},
        {"find", find},        {"match", match},        {"format", format}, {"gsub", substitute},
        {"gmatch", each_match}};
    lua_pushcfunction(L, luaopen_string);
    lua_call(L, 0, 1);
    lua_newtable(L);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        lua_getfield(L, -2, functions[i].name);
        lua_pushcclosure(L, functions[i].func, 1);
        lua_setfield(L, -2, functions[i].name);
    }
    /* A new metatable also drops arithmetic on strings, which reads them by the locale. */
    lua_pushliteral(L, "");
    lua_newtable(L);
    lua_pushvalue(L, -3);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
    gr_lua_seal(L);
    lua_setfield(L, -3, "string");
    lua_pop(L, 1);
}
