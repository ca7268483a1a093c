/* The scripted peers. Each makes one call into the script a tick, which loops over the guards. */
#include "decisions.h"

#include <dlfcn.h>
#include <lauxlib.h>
#include <stdlib.h>

/* ---- Lua 5.4, calling C accessors ---- */

typedef struct host {
    lua_State *lua;
    const facts *now;
    int32_t *branches;
} host;

static const char script[] = "local health, distance, visible, noise, decide, count = ...\n"
                             "return function()\n"
                             "  for i = 0, count - 1 do\n"
                             "    if health(i) < 0.3 then decide(i, 0)\n"
                             "    elseif visible(i) then decide(i, distance(i) < 2 and 1 or 2)\n"
                             "    elseif noise(i) then decide(i, 3)\n"
                             "    else decide(i, 4) end\n"
                             "  end\n"
                             "end";

static host *host_of(lua_State *lua) { return *(host **)lua_getextraspace(lua); }
static double fact(lua_State *lua, int which) {
    return host_of(lua)->now->of[which][lua_tointeger(lua, 1)];
}

static int health(lua_State *lua) {
    lua_pushnumber(lua, fact(lua, HEALTH));
    return 1;
}

static int distance(lua_State *lua) {
    lua_pushnumber(lua, fact(lua, DISTANCE));
    return 1;
}

static int visible(lua_State *lua) {
    lua_pushboolean(lua, fact(lua, VISIBLE) != 0);
    return 1;
}

static int noise(lua_State *lua) {
    lua_pushboolean(lua, fact(lua, NOISE) != 0);
    return 1;
}

static int decide(lua_State *lua) {
    host_of(lua)->branches[lua_tointeger(lua, 1)] = (int32_t)lua_tointeger(lua, 2);
    return 0;
}

static void *open_lua(void) {
    host *self = calloc(1, sizeof *self);
    lua_State *lua = self ? luaL_newstate() : NULL;
    if (!lua) {
        free(self);
        return NULL;
    }
    self->lua = lua;
    *(host **)lua_getextraspace(lua) = self;
    (void)luaL_loadstring(lua, script);
    const lua_CFunction accessors[] = {health, distance, visible, noise, decide};
    for (int i = 0; i < 5; i++) lua_pushcfunction(lua, accessors[i]);
    lua_pushinteger(lua, GUARDS);
    lua_call(lua, 6, 1);
    return self;
}

static bool tick_lua(void *data, const facts *now, int32_t *branches) {
    host *self = data;
    self->now = now;
    self->branches = branches;
    lua_pushvalue(self->lua, -1);
    return lua_pcall(self->lua, 0, 0, 0) == LUA_OK;
}

static void close_lua(void *data) {
    lua_close(((host *)data)->lua);
    free(data);
}

const decider lua_decider = {"Lua 5.4 with C accessors", open_lua, tick_lua, close_lua};

/* ---- LuaJIT, reading the host's arrays through its FFI ---- */

/* It has the same symbols as Lua 5.4, so it is loaded apart, at run time. */
typedef struct jit {
    void *library, *lua;
    void *(*newstate)(void);
    void (*openlibs)(void *lua);
    int (*loadstring)(void *lua, const char *text);
    int (*pcall)(void *lua, int args, int results, int handler);
    void (*pushvalue)(void *lua, int index);
    void (*pushpointer)(void *lua, void *pointer);
    void (*close)(void *lua);
} jit;

static const char jit_script[] =
    "local ffi = require 'ffi'\n"
    "local count = 10000\n"
    "return function(facts, out)\n"
    "  local health, branches = ffi.cast('const double *', facts), ffi.cast('int32_t *', out)\n"
    "  local distance, visible, noise = health + count, health + 2 * count, health + 3 * count\n"
    "  for i = 0, count - 1 do\n"
    "    if health[i] < 0.3 then branches[i] = 0\n"
    "    elseif visible[i] ~= 0 then branches[i] = distance[i] < 2 and 1 or 2\n"
    "    elseif noise[i] ~= 0 then branches[i] = 3\n"
    "    else branches[i] = 4 end\n"
    "  end\n"
    "end";

static void close_jit(void *data) {
    jit *self = data;
    if (self->lua) self->close(self->lua);
    if (self->library) dlclose(self->library);
    free(self);
}

static bool find(jit *self, void *function, const char *name) {
    return (*(void **)function = dlsym(self->library, name)) != NULL;
}

static void *open_jit(void) {
    jit *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->library = dlopen("libluajit-5.1.so.2", RTLD_NOW | RTLD_LOCAL);
    if (self->library && find(self, &self->newstate, "luaL_newstate") &&
        find(self, &self->openlibs, "luaL_openlibs") &&
        find(self, &self->loadstring, "luaL_loadstring") && find(self, &self->pcall, "lua_pcall") &&
        find(self, &self->pushvalue, "lua_pushvalue") &&
        find(self, &self->pushpointer, "lua_pushlightuserdata") &&
        find(self, &self->close, "lua_close"))
        self->lua = self->newstate();
    if (self->lua) self->openlibs(self->lua);
    if (self->lua && !self->loadstring(self->lua, jit_script) && !self->pcall(self->lua, 0, 1, 0))
        return self;
    close_jit(self);
    return NULL;
}

static bool tick_jit(void *data, const facts *now, int32_t *branches) {
    jit *self = data;
    self->pushvalue(self->lua, -1);
    self->pushpointer(self->lua, (void *)now);
    self->pushpointer(self->lua, branches);
    return self->pcall(self->lua, 2, 0, 0) == 0;
}

const decider luajit_decider = {"LuaJIT with FFI", open_jit, tick_jit, close_jit};
