/* The engine's values as Lua sees them, and the variables that a goal keeps in the engine. */
#include "script.h"

#include <math.h>
#include <string.h>

#define LARGEST_EXACT 9007199254740992.0

/* A label is 24 bits of the hash of a variable's name, and a bit that says that it holds a word of
 * the script, as that word's hash. */
enum { LABEL_BITS = 25, HOLDS_WORD = 1 << 24 };

static const char *const axes[] = {"x", "y", "z"};

static const grue_pack *pack_of(lua_State *L) {
    const gr_lua_call *call = gr_lua_user(L);
    return grue_world_pack(grue_context_world(call->context));
}

int32_t gr_lua_find_key(const grue_list *map, const char *key) {
    int32_t index = map->count;
    while (--index >= 0 && strcmp(map->keys[index], key) != 0) {
    }
    return index;
}

/* ---- To Lua ---- */

static void push_number(lua_State *L, double number) {
    if (number == floor(number) && fabs(number) <= LARGEST_EXACT)
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

/* One userdata for each actor, mark or goal, so that `==` and table keys work. */
static void push_handle(lua_State *L, const grue_value *value) {
    const uint64_t key[] = {value->type,
                            value->type == GRUE_VALUE_GOAL ? (uint64_t)value->name : value->mark};
    lua_pushlstring(L, (const char *)key, sizeof key);
    if (lua_rawget(L, LUA_REGISTRYINDEX) != LUA_TNIL) return;
    lua_pop(L, 1);
    memcpy(lua_newuserdatauv(L, sizeof *value, 0), value, sizeof *value);
    lua_pushlstring(L, (const char *)key, sizeof key);
    lua_pushvalue(L, -2);
    lua_rawset(L, LUA_REGISTRYINDEX);
}

static void push_point(lua_State *L, grue_vec3 point) {
    const float numbers[] = {point.x, point.y, point.z};
    lua_createtable(L, 0, 3);
    for (int i = 0; i < 3; i++) {
        push_number(L, numbers[i]);
        lua_setfield(L, -2, axes[i]);
    }
}

static void push_name(lua_State *L, const grue_value *value) {
    const grue_pack *pack = pack_of(L);
    const char *name = grue_pack_name(pack, grue_pack_kind_name(pack, value->kind), value->name);
    if (name)
        lua_pushlstring(L, name, strlen(name));
    else
        lua_pushnil(L);
}

void gr_lua_push_value(lua_State *L, const grue_value *value) {
    switch (value->type) {
    case GRUE_VALUE_NONE: lua_pushnil(L); break;
    case GRUE_VALUE_BOOL: lua_pushboolean(L, value->number != 0); break;
    case GRUE_VALUE_NUMBER: push_number(L, value->number); break;
    case GRUE_VALUE_POINT: push_point(L, value->point); break;
    case GRUE_VALUE_NAME: push_name(L, value); break;
    default: push_handle(L, value); break;
    }
}

/* ---- From Lua ---- */

/* Pushes `point.x`, or else `point[1]`. */
static int push_axis(lua_State *L, int point, int axis) {
    lua_pushstring(L, axes[axis]);
    if (lua_rawget(L, point) != LUA_TNIL) return lua_type(L, -1);
    lua_pop(L, 1);
    return lua_rawgeti(L, point, axis + 1);
}

bool gr_lua_is_point(lua_State *L, int index) {
    if (!lua_istable(L, index)) return false;
    bool point = push_axis(L, index, 0) == LUA_TNUMBER;
    point &= push_axis(L, index, 1) == LUA_TNUMBER;
    lua_pop(L, 2);
    return point;
}

static grue_value to_point(lua_State *L, int index, const char *what) {
    float numbers[3];
    if (!gr_lua_is_point(L, index))
        luaL_error(L, "`%s` cannot take a table, other than a point {x, y}", what);
    for (int i = 0; i < 3; i++) {
        int type = push_axis(L, index, i);
        double number = type == LUA_TNUMBER ? lua_tonumber(L, -1) : type == LUA_TNIL ? 0 : NAN;
        if (!(fabs(number) <= GRUE_MAX_COORDINATE))
            luaL_error(L, "the %s of `%s` is not a number within the world", axes[i], what);
        numbers[i] = (float)number;
        lua_pop(L, 1);
    }
    return (grue_value){.type = GRUE_VALUE_POINT, .point = {numbers[0], numbers[1], numbers[2]}};
}

static grue_value to_name(lua_State *L, const char *text, int32_t wanted, const char *what) {
    const grue_pack *pack = pack_of(L);
    const char *name = NULL;
    for (int32_t kind = wanted < 0 ? 0 : wanted; (name = grue_pack_kind_name(pack, kind)); kind++) {
        grue_id id = grue_pack_find(pack, name, text);
        if (id != GRUE_NONE)
            return (grue_value){.type = GRUE_VALUE_NAME, .kind = (uint16_t)kind, .name = id};
        if (wanted >= 0) luaL_error(L, "`%s` is not among the content's %s", text, name);
    }
    luaL_error(L, "`%s` cannot take the text \"%s\"", what, text);
    return (grue_value){0};
}

grue_value gr_lua_to_value(lua_State *L, int index, int32_t kind, const char *what) {
    grue_value value = {0};
    index = lua_absindex(L, index);
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: break;
    case LUA_TBOOLEAN:
        return (grue_value){.type = GRUE_VALUE_BOOL, .number = lua_toboolean(L, index)};
    case LUA_TNUMBER:
        value = gr_lua_number(lua_tonumber(L, index));
        if (isnan(value.number)) luaL_error(L, "`%s` cannot take nan", what);
        if (lua_isinteger(L, index) && fabs(value.number) >= LARGEST_EXACT)
            luaL_error(L, "`%s` cannot take an integer of more than 53 bits", what);
        break;
    case LUA_TSTRING: return to_name(L, lua_tostring(L, index), kind, what);
    case LUA_TTABLE: return to_point(L, index, what);
    case LUA_TUSERDATA: memcpy(&value, lua_touserdata(L, index), sizeof value); break;
    default: luaL_error(L, "`%s` cannot take a %s", what, luaL_typename(L, index));
    }
    return value;
}

/* ---- self ---- */

static uint32_t label_at(const grue_value *locals, int32_t slot) {
    const grue_value *pair = &locals[GR_LUA_LABELS + slot / 2];
    if (pair->type != GRUE_VALUE_NUMBER || !(pair->number >= 0 && pair->number < LARGEST_EXACT))
        return 0;
    return (uint32_t)((uint64_t)pair->number >> (slot % 2 * LABEL_BITS)) & ((1U << LABEL_BITS) - 1);
}

static const gr_lua_word *find_word(const gr_lua_script *script, double hash) {
    for (int32_t i = 0; i < script->word_count; i++)
        if (script->words[i].hash == hash) return &script->words[i];
    return NULL;
}

/* False if the variable is new, or held a word that the script no longer has. */
static bool push_kept(lua_State *L, const gr_lua_call *call, uint32_t label) {
    for (int32_t slot = 0; slot < GR_LUA_VARIABLES; slot++) {
        uint32_t kept = label_at(call->locals, slot);
        if (kept == label) {
            gr_lua_push_value(L, &call->locals[slot]);
            return true;
        }
        if (kept != (label | HOLDS_WORD)) continue;
        const gr_lua_word *word = find_word(call->script, call->locals[slot].number);
        if (word) lua_pushlstring(L, word->text, word->length);
        return word != NULL;
    }
    return false;
}

/* Reads or writes a key that `self` does not hold at present. */
static int touch_self(lua_State *L) {
    const gr_lua_call *call = gr_lua_user(L);
    bool writing = lua_gettop(L) == 3;
    const char *key = gr_lua_text(L, 2, NULL);
    if (lua_type(L, 2) != LUA_TSTRING || gr_lua_find_key(&call->script->variables, key) < 0)
        luaL_error(L, "`%s` is not among this goal's `variables`", key);
    lua_pop(L, 1);
    if (writing) lua_rawset(L, 1);
    return 0;
}

void gr_lua_push_self(lua_State *L) {
    static const luaL_Reg guards[] = {
        {"__index", touch_self}, {"__newindex", touch_self}, {NULL, NULL}};
    const gr_lua_call *call = gr_lua_user(L);
    const grue_list *variables = &call->script->variables;
    lua_createtable(L, 0, variables->count);
    for (int32_t i = 0; i < variables->count; i++) {
        lua_pushlstring(L, variables->keys[i], strlen(variables->keys[i]));
        if (!push_kept(L, call, call->script->labels[i])) {
            grue_value first;
            grue_context_evaluate(call->context, ((const grue_expr *const *)variables->items)[i],
                                  &first);
            gr_lua_push_value(L, &first);
        }
        lua_rawset(L, -3);
    }
    lua_createtable(L, 0, 2);
    luaL_setfuncs(L, guards, 0);
    lua_setmetatable(L, -2);
}

static const gr_lua_word *word_on_top(lua_State *L, const gr_lua_script *script) {
    if (lua_type(L, -1) != LUA_TSTRING) return NULL;
    size_t length = 0;
    const char *text = lua_tolstring(L, -1, &length);
    return find_word(script, gr_lua_hash(text, length));
}

void gr_lua_keep_self(lua_State *L, int self) {
    const gr_lua_call *call = gr_lua_user(L);
    const grue_list *variables = &call->script->variables;
    grue_value kept[GR_LUA_WAKE] = {0};
    for (int32_t i = 0; i < variables->count; i++) {
        lua_pushlstring(L, variables->keys[i], strlen(variables->keys[i]));
        lua_rawget(L, self);
        const gr_lua_word *word = word_on_top(L, call->script);
        kept[i] = word ? gr_lua_number(word->hash) : gr_lua_to_value(L, -1, -1, variables->keys[i]);
        uint64_t label = call->script->labels[i] | (word ? HOLDS_WORD : 0);
        grue_value *pair = &kept[GR_LUA_LABELS + i / 2];
        *pair = gr_lua_number(pair->number + (double)(label << (i % 2 * LABEL_BITS)));
        lua_pop(L, 1);
    }
    memcpy(call->locals, kept, sizeof kept);
}
