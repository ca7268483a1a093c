/* Nothing outside `self` outlasts a call. A script that changes an outer local, or a table made at
 * its top, expects otherwise, and is told so.
 *
 * The record is a list of threes: a table or function, its name, and a digest of what it holds.
 * Digests use addresses, but are only ever compared with those of the same call. */
#include "script.h"

#include <string.h>

static uint64_t digest_value(lua_State *L, int index, uint64_t hash) {
    uint64_t bits = (uint64_t)(uintptr_t)lua_topointer(L, index);
    if (lua_isboolean(L, index)) bits = (uint64_t)lua_toboolean(L, index);
    if (lua_isinteger(L, index)) {
        bits = (uint64_t)lua_tointeger(L, index);
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        memcpy(&bits, &number, sizeof bits);
    }
    return grue_hash_word(grue_hash_word(hash, (uint64_t)lua_type(L, index)), bits);
}

/* Of the table or the plain value on top. */
static lua_Integer digest(lua_State *L, bool contents) {
    if (!contents) return (lua_Integer)digest_value(L, -1, 0);
    uint64_t sum = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        sum += digest_value(L, -1, digest_value(L, -2, 0));
    return (lua_Integer)sum;
}

typedef struct walk {
    int record, seen;
    lua_Integer count;
} walk;

/* Adds the value on top, if it is new and can hold others, under the name at `name`. */
static void reach(lua_State *L, walk *self, int name) {
    if (!lua_istable(L, -1) && !lua_isfunction(L, -1)) return;
    lua_pushvalue(L, -1);
    bool known = lua_rawget(L, self->seen) != LUA_TNIL;
    lua_pop(L, 1);
    if (known) return;
    lua_pushvalue(L, -1);
    lua_pushboolean(L, true);
    lua_rawset(L, self->seen);
    lua_pushvalue(L, -1);
    lua_rawseti(L, self->record, ++self->count);
    lua_pushvalue(L, name);
    lua_rawseti(L, self->record, ++self->count);
    lua_pushinteger(L, 0);
    lua_rawseti(L, self->record, ++self->count);
}

/* A function's digest is a list, with one for each upvalue, so that the error can name it. */
static void visit_function(lua_State *L, walk *self) {
    int function = lua_gettop(L);
    lua_newtable(L);
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++) {
        lua_pushinteger(L, digest(L, false));
        lua_rawseti(L, function + 1, i);
        lua_pushlstring(L, name, strlen(name));
        lua_insert(L, -2);
        if (!lua_iscfunction(L, function)) reach(L, self, function + 2);
        lua_pop(L, 2);
    }
}

/* What the table of globals holds is named by its key, and anything else after its holder. */
static void visit_table(lua_State *L, walk *self, bool globals) {
    int table = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table);) {
        reach(L, self, globals ? table + 1 : table - 1);
        lua_pop(L, 1);
        reach(L, self, table - 1);
    }
    lua_pushinteger(L, digest(L, true));
}

void gr_lua_watch(lua_State *L, int globals) {
    lua_createtable(L, 24, 0);
    lua_createtable(L, 0, 8);
    walk self = {lua_gettop(L) - 1, lua_gettop(L), 0};
    lua_pushliteral(L, "_ENV");
    lua_pushvalue(L, globals);
    reach(L, &self, self.seen + 1);
    for (lua_Integer i = 1; i < self.count; i += 3) {
        lua_rawgeti(L, self.record, i + 1);
        if (lua_rawgeti(L, self.record, i) == LUA_TTABLE)
            visit_table(L, &self, i == 1);
        else
            visit_function(L, &self);
        lua_rawseti(L, self.record, i + 2);
        lua_pop(L, 2);
    }
    lua_settop(L, self.record);
}

static void refuse(lua_State *L, const char *name) {
    luaL_error(L, "`%s` cannot be changed; keep what must last in `self`", *name ? name : "?");
}

static void check_upvalues(lua_State *L, int function, int digests) {
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++) {
        lua_Integer now = digest(L, false);
        lua_rawgeti(L, digests, i);
        if (now != lua_tointeger(L, -1)) refuse(L, name);
        lua_pop(L, 2);
    }
}

void gr_lua_check_unchanged(lua_State *L, int record) {
    int top = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, record, i + 1) != LUA_TNIL; i += 3) {
        lua_rawgeti(L, record, i + 2);
        if (lua_rawgeti(L, record, i) != LUA_TTABLE)
            check_upvalues(L, top + 3, top + 2);
        else if (digest(L, true) != lua_tointeger(L, top + 2))
            refuse(L, gr_lua_text(L, top + 1, NULL));
        lua_settop(L, top);
    }
    lua_settop(L, top);
}
