/* `pairs`, `next` and the `table` library. Lua's own depend on where keys fall in a hash table,
 * which differs from run to run, and they work without counting instructions. */
#include "machine.h"

#include <string.h>

enum { MOST_UNPACKED = 250 };

static bool holds(lua_State *L, int table, lua_Integer index) {
    bool held = lua_rawgeti(L, table, index) != LUA_TNIL;
    lua_pop(L, 1);
    return held;
}

lua_Integer gr_lua_length(lua_State *L, int table) {
    lua_Integer low = 0;
    lua_Integer high = 1;
    for (; high < LUA_MAXINTEGER / 4 && holds(L, table, high); high *= 2) low = high;
    while (high - low > 1) {
        lua_Integer middle = low + (high - low) / 2;
        *(holds(L, table, middle) ? &low : &high) = middle;
    }
    return low;
}

static lua_Integer check_list(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    return gr_lua_length(L, 1);
}

/* ---- Order ---- */

static bool is_ordered(int type) {
    return type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING;
}

/* Booleans, then numbers, then strings by their bytes. */
static bool comes_before(lua_State *L, int a, int b) {
    int type = lua_type(L, a);
    if (type != lua_type(L, b)) return type < lua_type(L, b);
    if (type == LUA_TBOOLEAN) return lua_toboolean(L, a) < lua_toboolean(L, b);
    if (type != LUA_TSTRING) return lua_compare(L, a, b, LUA_OPLT);
    size_t a_size = 0;
    size_t b_size = 0;
    const char *a_text = lua_tolstring(L, a, &a_size);
    const char *b_text = lua_tolstring(L, b, &b_size);
    int order = memcmp(a_text, b_text, a_size < b_size ? a_size : b_size);
    return order ? order < 0 : a_size < b_size;
}

typedef struct sorting {
    int list, spare, order; /* places on the stack; `order` is 0 without a function */
} sorting;

/* Whether the value on top belongs before the one beneath it. */
static bool top_is_first(lua_State *L, const sorting *how) {
    if (!how->order) return comes_before(L, -1, -2);
    lua_pushvalue(L, how->order);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_call(L, 2, 1);
    bool first = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return first;
}

static void merge_sort(lua_State *L, const sorting *how, lua_Integer low, lua_Integer high) {
    if (low >= high) return;
    lua_Integer middle = low + (high - low) / 2;
    merge_sort(L, how, low, middle);
    merge_sort(L, how, middle + 1, high);
    for (lua_Integer i = low; i <= middle; i++) {
        lua_rawgeti(L, how->list, i);
        lua_rawseti(L, how->spare, i);
    }
    for (lua_Integer left = low, right = middle + 1, to = low; left <= middle; to++) {
        lua_rawgeti(L, how->spare, left);
        lua_rawgeti(L, how->list, right);
        bool from_right = right <= high && top_is_first(L, how);
        lua_remove(L, from_right ? -2 : -1);
        lua_rawseti(L, how->list, to);
        ++*(from_right ? &right : &left);
    }
}

/* The charge is the same whatever order the items come in. */
static void sort_list(lua_State *L, int list, lua_Integer count, int order) {
    for (lua_Integer run = 1; run < count; run *= 2) gr_lua_charge(L, (double)count);
    lua_createtable(L, (int)count, 0);
    merge_sort(L, &(sorting){list, lua_gettop(L), order}, 1, count);
    lua_pop(L, 1);
}

static lua_Integer count_keys(lua_State *L, int table) {
    lua_Integer count = 0;
    bool ordered = true;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        ordered &= is_ordered(lua_type(L, -2));
        count++;
    }
    gr_lua_charge(L, (double)count + 5);
    if (!ordered) luaL_error(L, "only keys that are booleans, numbers or strings have an order");
    return count;
}

lua_Integer gr_lua_sorted_keys(lua_State *L, int table) {
    lua_Integer count = count_keys(L, table);
    lua_createtable(L, (int)count, 0);
    int keys = lua_gettop(L);
    lua_pushnil(L);
    for (lua_Integer i = 1; lua_next(L, table); i++) {
        lua_copy(L, -2, -1);
        lua_rawseti(L, keys, i);
    }
    sort_list(L, keys, count, 0);
    return count;
}

/* Its upvalues are the table, its keys, and how many of those have been given. */
static int next_pair(lua_State *L) {
    for (lua_Integer i = lua_tointeger(L, lua_upvalueindex(3)) + 1;
         lua_rawgeti(L, lua_upvalueindex(2), i) != LUA_TNIL; i++) {
        lua_pushinteger(L, i);
        lua_replace(L, lua_upvalueindex(3));
        lua_pushvalue(L, -1);
        if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    return 1;
}

static int pairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    (void)gr_lua_sorted_keys(L, 1);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_pair, 3);
    return 1;
}

static int next(lua_State *L) {
    enum { TABLE = 1, AFTER, BEST, KEY };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, AFTER);
    lua_settop(L, BEST);
    (void)count_keys(L, TABLE);
    for (lua_pushnil(L); lua_next(L, TABLE); lua_pop(L, 1))
        if (comes_before(L, AFTER, KEY) && (lua_isnil(L, BEST) || comes_before(L, KEY, BEST)))
            lua_copy(L, KEY, BEST);
    if (lua_isnil(L, BEST)) return 1;
    lua_pushvalue(L, BEST);
    lua_rawget(L, TABLE);
    return 2;
}

/* ---- Lists ---- */

static int sort(lua_State *L) {
    lua_Integer count = check_list(L);
    bool plain = lua_isnoneornil(L, 2);
    if (!plain) luaL_checktype(L, 2, LUA_TFUNCTION);
    gr_lua_charge(L, (double)count);
    int first = lua_rawgeti(L, 1, 1);
    for (lua_Integer i = 2; plain && i <= count; i++) {
        if (lua_rawgeti(L, 1, i) != first || (first != LUA_TNUMBER && first != LUA_TSTRING))
            luaL_error(L, "without a function, sort needs all numbers or all strings");
        lua_pop(L, 1);
    }
    sort_list(L, 1, count, plain ? 0 : 2);
    return 0;
}

static int insert(lua_State *L) {
    lua_Integer end = check_list(L) + 1;
    if (lua_gettop(L) < 2 || lua_gettop(L) > 3)
        luaL_error(L, "wrong number of arguments to 'insert'");
    lua_Integer at = lua_gettop(L) == 3 ? luaL_checkinteger(L, 2) : end;
    luaL_argcheck(L, at >= 1 && at <= end, 2, "position out of bounds");
    gr_lua_charge(L, (double)(end - at));
    for (; end > at; end--) {
        lua_rawgeti(L, 1, end - 1);
        lua_seti(L, 1, end);
    }
    lua_seti(L, 1, at);
    return 0;
}

static int take_out(lua_State *L) {
    lua_Integer count = check_list(L);
    lua_Integer at = luaL_optinteger(L, 2, count);
    luaL_argcheck(L, at == count || (at >= 1 && at <= count + 1), 2, "position out of bounds");
    gr_lua_charge(L, (double)(count + 1 - at));
    lua_rawgeti(L, 1, at);
    for (; at < count; at++) {
        lua_rawgeti(L, 1, at + 1);
        lua_rawseti(L, 1, at);
    }
    lua_pushnil(L);
    lua_rawseti(L, 1, at);
    return 1;
}

/* Reads the optional ends of a range from two arguments, and charges for its length. */
static lua_Integer check_range(lua_State *L, int index, lua_Integer *first) {
    lua_Integer last = luaL_optinteger(L, index + 1, check_list(L));
    *first = luaL_optinteger(L, index, 1);
    if (last < *first) return 0;
    uint64_t more = (uint64_t)last - (uint64_t)*first;
    gr_lua_charge(L, (double)more + 1);
    return (lua_Integer)more + 1;
}

static int unpack(lua_State *L) {
    lua_Integer first = 0;
    lua_Integer count = check_range(L, 2, &first);
    if (count > MOST_UNPACKED) luaL_error(L, "at most %d values can be unpacked", MOST_UNPACKED);
    luaL_checkstack(L, (int)count, NULL);
    for (lua_Integer i = 0; i < count; i++) lua_rawgeti(L, 1, first + i);
    return (int)count;
}

static int pack(lua_State *L) {
    int count = lua_gettop(L);
    gr_lua_charge(L, count);
    lua_createtable(L, count, 1);
    lua_insert(L, 1);
    for (int i = count; i > 0; i--) lua_rawseti(L, 1, i);
    lua_pushinteger(L, count);
    lua_setfield(L, 1, "n");
    return 1;
}

static int concat(lua_State *L) {
    lua_Integer first = 0;
    lua_Integer count = check_range(L, 3, &first);
    size_t gap = 0;
    const char *between = luaL_optlstring(L, 2, "", &gap);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (lua_Integer i = 0; i < count; i++) {
        if (i) luaL_addlstring(&buffer, between, gap);
        lua_rawgeti(L, 1, first + i);
        if (!lua_isstring(L, -1)) luaL_error(L, "item %I is not text or a number", first + i);
        (void)gr_lua_text(L, -1, NULL);
        lua_remove(L, -2);
        luaL_addvalue(&buffer);
        gr_lua_charge(L, 0);
    }
    luaL_pushresult(&buffer);
    return 1;
}

void gr_lua_open_tables(lua_State *L) {
    static const luaL_Reg globals[] = {{"pairs", pairs}, {"next", next}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"sort", sort}, {"insert", insert}, {"remove", take_out}, {"unpack", unpack},
        {"pack", pack}, {"concat", concat}, {NULL, NULL}};
    luaL_setfuncs(L, globals, 0);
    luaL_newlib(L, functions);
    gr_lua_seal(L);
    lua_setfield(L, -2, "table");
}
