/* What a script can ask of the engine. Nothing called from here runs another goal. */
#include "script.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ENGINE_COST = 20 }; /* instructions charged for each call into the engine */

#define LONGEST_SLEEP 9e15 /* microseconds that a number holds exactly */

static gr_lua_call *enter(lua_State *L) {
    gr_lua_call *call = gr_lua_user(L);
    if (!call->inside)
        luaL_error(L, "the mind can be used only inside start, update, interrupt and finish");
    gr_lua_charge(L, ENGINE_COST);
    return call;
}

static gr_lua_call *enter_running(lua_State *L) {
    gr_lua_call *call = enter(L);
    if (call->hook == GR_LUA_FINISH) luaL_error(L, "in `finish` the goal has already ended");
    return call;
}

static const grue_pack *pack_of(const gr_lua_call *call) {
    return grue_world_pack(grue_context_world(call->context));
}

static grue_time time_of(const gr_lua_call *call) {
    return grue_world_time(grue_context_world(call->context));
}

static int give(lua_State *L, grue_value value) {
    gr_lua_push_value(L, &value);
    return 1;
}

grue_random *gr_lua_random(lua_State *L) { return grue_context_random(enter(L)->context); }

/* ---- Reading ---- */

static int read_named(lua_State *L) {
    const gr_lua_call *call = enter(L);
    const char *name = luaL_checkstring(L, 2);
    int32_t index = gr_lua_find_key(&call->script->reads, name);
    if (index < 0) return luaL_error(L, "`%s` is not in this goal's `read`", name);
    grue_value value;
    grue_context_evaluate(call->context,
                          ((const grue_expr *const *)call->script->reads.items)[index], &value);
    return give(L, value);
}

static int read_argument(lua_State *L) {
    const gr_lua_call *call = enter(L);
    const char *name = luaL_checkstring(L, 2);
    const char *goal = grue_pack_name(pack_of(call), "goals", grue_goal_id(call->context));
    int32_t count = 0;
    const grue_value *args = grue_goal_args(call->context, &count);
    grue_param param;
    for (int32_t i = 0; i < count && !grue_pack_param(pack_of(call), goal, i, &param, sizeof param);
         i++)
        if (strcmp(param.name, name) == 0) return give(L, args[i]);
    return luaL_error(L, "`%s` is not among this goal's `params`", name);
}

static int me(lua_State *L) {
    return give(
        L, (grue_value){.type = GRUE_VALUE_ACTOR, .actor = grue_context_self(enter(L)->context)});
}

static int now(lua_State *L) { return give(L, gr_lua_number((double)time_of(enter(L)) / 1e6)); }

static int elapsed(lua_State *L) {
    const gr_lua_call *call = enter(L);
    return give(L, gr_lua_number((double)(time_of(call) - grue_goal_began(call->context)) / 1e6));
}

static int locate(lua_State *L) {
    const gr_lua_call *call = enter(L);
    grue_value place = gr_lua_to_value(L, 1, -1, "locate");
    grue_value found = {.type = GRUE_VALUE_POINT};
    return give(L,
                grue_context_locate(call->context, &place, &found.point) ? found : (grue_value){0});
}

/* ---- The content's variables ---- */

static grue_id check_variable(lua_State *L, const gr_lua_call *call) {
    grue_id id = grue_pack_find(pack_of(call), "values", luaL_checkstring(L, 1));
    if (id == GRUE_NONE) luaL_error(L, "there is no variable or stat `%s`", lua_tostring(L, 1));
    return id;
}

static int get(lua_State *L) {
    const gr_lua_call *call = enter(L);
    grue_value value = {0};
    (void)grue_context_get(call->context, check_variable(L, call), &value);
    return give(L, value);
}

static int set(lua_State *L) {
    const gr_lua_call *call = enter(L);
    const grue_pack *pack = pack_of(call);
    grue_id id = check_variable(L, call);
    luaL_checkany(L, 2);
    grue_value value = gr_lua_to_value(L, 2, -1, lua_tostring(L, 1));
    bool is_name = value.type == GRUE_VALUE_NAME;
    /* Several kinds may have the name, and only the variable's own is accepted. */
    while ((is_name && value.name == GRUE_NONE) || grue_context_set(call->context, id, &value)) {
        const char *kind = is_name ? grue_pack_kind_name(pack, ++value.kind) : NULL;
        if (!kind)
            luaL_error(L, "`%s` is a stat, or cannot hold that %s", lua_tostring(L, 1),
                       luaL_typename(L, 2));
        value.name = kind ? grue_pack_find(pack, kind, lua_tostring(L, 2)) : GRUE_NONE;
    }
    return 0;
}

/* ---- The wheel ---- */

/* Leaves the nth key and its weight on the stack. */
static double weight_at(lua_State *L, lua_Integer index) {
    lua_settop(L, 2);
    lua_rawgeti(L, 2, index);
    lua_pushvalue(L, -1);
    double weight = lua_rawget(L, 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (!(weight >= 0 && isfinite(weight)))
        luaL_error(L, "the weight of `%s` must be a finite number, 0 or more",
                   gr_lua_text(L, 3, NULL));
    return weight;
}

static int spin(lua_State *L) {
    const gr_lua_call *call = enter(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_Integer count = gr_lua_sorted_keys(L, 1);
    double total = 0;
    for (lua_Integer i = 1; i <= count; i++) total += weight_at(L, i);
    if (!isfinite(total)) return luaL_error(L, "the weights are too large to add up");
    if (total == 0) return give(L, (grue_value){0});
    double roll = grue_random_unit(grue_context_random(call->context));
    double point = roll * total;
    lua_Integer chosen = 1;
    for (lua_Integer i = 1; i <= count && point >= 0; i++) {
        double weight = weight_at(L, i);
        if (weight > 0) chosen = i;
        point -= weight;
    }
    double odds = weight_at(L, chosen) / total;
    grue_goal_chose(call->context, gr_lua_source(call->script, gr_lua_line(L)),
                    gr_lua_text(L, 3, NULL), odds, roll);
    lua_settop(L, 3);
    return 1;
}

/* ---- Subgoals ---- */

static void take_named_arguments(lua_State *L, const grue_pack *pack, gr_lua_push *push,
                                 int table) {
    lua_Integer count = gr_lua_sorted_keys(L, table);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, table + 1, i);
        const char *key = gr_lua_text(L, -1, NULL);
        grue_param param = {0};
        int32_t at = 0;
        for (; !grue_pack_param(pack, push->name, at, &param, sizeof param); at++)
            if (strcmp(param.name, key) == 0) break;
        if (grue_pack_param(pack, push->name, at, &param, sizeof param))
            luaL_error(L, "`%s` has no parameter `%s`", push->name, key);
        lua_rawget(L, table);
        push->args[at] = gr_lua_to_value(L, -1, param.kind, param.name);
        if (at >= push->arg_count) push->arg_count = at + 1;
        lua_settop(L, table + 1);
    }
}

static void take_arguments(lua_State *L, const grue_pack *pack, gr_lua_push *push) {
    int top = lua_gettop(L);
    bool named = top > 1 && lua_istable(L, top) && !gr_lua_is_point(L, top);
    for (int i = 2; i <= top - named; i++) {
        grue_param param = {0};
        if (grue_pack_param(pack, push->name, i - 2, &param, sizeof param))
            luaL_error(L, "too many arguments: `%s` takes %d", push->name, i - 2);
        push->args[push->arg_count++] = gr_lua_to_value(L, i, param.kind, param.name);
    }
    if (named) take_named_arguments(L, pack, push, top);
}

static void take_goal(lua_State *L, const gr_lua_call *call, gr_lua_push *push) {
    if (lua_type(L, 1) == LUA_TSTRING) {
        const grue_pack *pack = pack_of(call);
        const char *name = lua_tostring(L, 1);
        int32_t own = gr_lua_find_key(&call->script->steps, name);
        if (own >= 0) {
            push->calls = ((const grue_calls *const *)call->script->steps.items)[own];
        } else {
            push->name = grue_pack_name(pack, "calls", grue_pack_find(pack, "calls", name));
            if (!push->name) luaL_error(L, "there is no goal, verb or output `%s`", name);
            take_arguments(L, pack, push);
            return;
        }
    } else {
        if (lua_isuserdata(L, 1)) push->args[0] = gr_lua_to_value(L, 1, -1, "push");
        luaL_argexpected(L, push->args[0].type == GRUE_VALUE_GOAL, 1, "a goal or its name");
    }
    luaL_argcheck(L, lua_gettop(L) == 1, 2, "these steps take no arguments");
}

static int queue(lua_State *L, grue_queue_end end) {
    gr_lua_call *call = enter_running(L);
    if (call->push_count == GR_LUA_PUSHES)
        luaL_error(L, "one call can push at most %d subgoals", GR_LUA_PUSHES);
    gr_lua_push push = {.end = end, .line = gr_lua_line(L)};
    take_goal(L, call, &push);
    call->pushes[call->push_count++] = push;
    return 0;
}

static int push_back(lua_State *L) { return queue(L, GRUE_QUEUE_BACK); }
static int push_front(lua_State *L) { return queue(L, GRUE_QUEUE_FRONT); }
static int push_beside(lua_State *L) { return queue(L, GRUE_QUEUE_BESIDE); }

static int clear(lua_State *L) {
    gr_lua_call *call = enter_running(L);
    call->clears = true;
    call->push_count = 0;
    return 0;
}

static int pending(lua_State *L) {
    const gr_lua_call *call = enter(L);
    lua_pushinteger(L, (call->clears ? 0 : grue_goal_pending(call->context)) + call->push_count);
    return 1;
}

static int last(lua_State *L) {
    grue_result result = grue_goal_last(enter(L)->context);
    lua_pushstring(L, result == GRUE_RUNNING  ? NULL
                      : result == GRUE_FAILED ? "failed"
                                              : "succeeded");
    return 1;
}

/* ---- Going on, and ending ---- */

static int sleep_for(lua_State *L) {
    gr_lua_call *call = enter_running(L);
    double seconds = luaL_optnumber(L, 1, INFINITY);
    luaL_argcheck(L, seconds >= 0, 1, "a time of 0 or more expected");
    double micros = floor(seconds * 1e6 + 0.5);
    double until = (double)time_of(call) + (micros < 1 ? 1 : micros);
    call->wake = gr_lua_number(until < LONGEST_SLEEP ? until : -1);
    return 0;
}

static int succeed(lua_State *L) {
    enter_running(L)->verdict = GRUE_SUCCEEDED;
    return 0;
}

static int fail(lua_State *L) {
    gr_lua_call *call = enter_running(L);
    call->verdict = GRUE_FAILED;
    (void)snprintf(call->reason, sizeof call->reason, "%s",
                   lua_isnoneornil(L, 1) ? "its script gave up" : gr_lua_text(L, 1, NULL));
    return 0;
}

void gr_lua_open_mind(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"me", me},         {"now", now},         {"elapsed", elapsed},
        {"locate", locate}, {"get", get},         {"set", set},
        {"spin", spin},     {"push", push_back},  {"push_front", push_front},
        {"clear", clear},   {"pending", pending}, {"push_beside", push_beside},
        {"last", last},     {"sleep", sleep_for}, {"succeed", succeed},
        {"fail", fail},     {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_pushcfunction(L, read_named);
    gr_lua_seal(L);
    lua_setfield(L, -2, "mind");
    lua_pushcfunction(L, read_argument);
    gr_lua_seal(L);
    lua_setfield(L, -2, "args");
}
