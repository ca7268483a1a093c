/* Runs a goal whose body is a script. */
#include "script.h"

#include <stdio.h>
#include <string.h>

const char *const gr_lua_hook_names[GR_LUA_HOOKS] = {"start", "update", "interrupt", "finish"};

/* ---- Inside Lua ---- */

void gr_lua_run_top(lua_State *L, const gr_lua_script *script) {
    gr_lua_push_globals(L);
    if (luaL_loadbufferx(L, script->code, script->code_size, "=" GR_LUA_CHUNK, "b")) lua_error(L);
    lua_pushvalue(L, -2);
    (void)lua_setupvalue(L, -2, 1);
    gr_lua_start_meter(L);
    lua_call(L, 0, 0);
    gr_lua_freeze_globals(L, -1);
    lua_pop(L, 1);
}

static void put_name(lua_State *L, const grue_pack *pack, const char *key, const char *kind,
                     grue_id id) {
    const char *name = grue_pack_name(pack, kind, id);
    if (!name) return;
    lua_pushlstring(L, name, strlen(name));
    lua_setfield(L, -2, key);
}

static void put(lua_State *L, const char *key, grue_value value) {
    if (value.type == GRUE_VALUE_ACTOR && !value.actor.generation) return;
    gr_lua_push_value(L, &value);
    lua_setfield(L, -2, key);
}

static void push_event(lua_State *L, const grue_context *context) {
    const grue_pack *pack = grue_world_pack(grue_context_world(context));
    const grue_event *event = grue_context_event(context);
    lua_createtable(L, 0, 7);
    put_name(L, pack, "name", "events", event->event);
    put_name(L, pack, "action", "actions", event->action);
    put_name(L, pack, "sound", "sounds", event->sound);
    put(L, "source", (grue_value){.type = GRUE_VALUE_ACTOR, .actor = event->source});
    put(L, "other", (grue_value){.type = GRUE_VALUE_ACTOR, .actor = event->other});
    put(L, "at", (grue_value){.type = GRUE_VALUE_POINT, .point = event->at});
    put(L, "amount", gr_lua_number(event->amount));
}

static int run_hook(lua_State *L) {
    enum { GLOBALS = 1, RECORD, SELF };
    static const char *const results[] = {"running", "succeeded", "failed", "abandoned"};
    gr_lua_call *call = gr_lua_user(L);
    gr_lua_run_top(L, call->script);
    gr_lua_watch(L, GLOBALS);
    gr_lua_push_self(L);
    if (call->script->hook_lines[call->hook]) {
        lua_getfield(L, GLOBALS, gr_lua_hook_names[call->hook]);
        lua_pushvalue(L, SELF);
        if (call->hook == GR_LUA_INTERRUPT) push_event(L, call->context);
        if (call->hook == GR_LUA_FINISH) lua_pushstring(L, results[call->ended]);
        call->inside = true;
        lua_call(L, lua_gettop(L) - SELF - 1, 1);
        call->handled = lua_toboolean(L, -1);
        if (call->hook != GR_LUA_INTERRUPT && !lua_isnil(L, -1))
            luaL_error(L, "`%s` returns nothing; call succeed() or fail() to end the goal",
                       gr_lua_hook_names[call->hook]);
        gr_lua_check_unchanged(L, RECORD);
    }
    gr_lua_charge(L, 0);
    gr_lua_keep_self(L, SELF);
    return 0;
}

/* ---- Outside it ---- */

static const gr_lua_script *script_of(const grue_context *context) {
    const gr_lua_script *scripts =
        grue_pack_part(grue_world_pack(grue_context_world(context)), "goals", &gr_lua_goal_type);
    return &scripts[grue_goal_id(context)];
}

/* A script's text can be any bytes, and the trace holds UTF-8. */
static void mend_text(char *text) {
    for (uint8_t *at = (uint8_t *)text; *at;) {
        int size = *at < 0x80 ? 1 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
        bool sound = *at < 0x80 || (*at >= 0xC2 && *at <= 0xF4);
        for (int i = 1; sound && i < size; i++) sound = (at[i] & 0xC0) == 0x80;
        if (sound && (*at == 0xE0 || *at == 0xF0)) sound = at[1] >= (*at == 0xE0 ? 0xA0 : 0x90);
        if (sound && (*at == 0xED || *at == 0xF4)) sound = at[1] <= (*at == 0xED ? 0x9F : 0x8F);
        if (!sound) *at = '?';
        at += sound ? size : 1;
    }
}

static grue_result report(const gr_lua_call *call, int line, const char *message) {
    grue_source source =
        gr_lua_source(call->script, line ? line : call->script->hook_lines[call->hook]);
    char reason[1024];
    (void)snprintf(reason, sizeof reason, "%s:%d: %s", source.file, (int)source.line, message);
    mend_text(reason);
    return grue_goal_error(call->context, source, reason);
}

static grue_result carry_out(const gr_lua_call *call, const gr_lua_push *push) {
    grue_status status = push->calls  ? grue_goal_push(call->context, push->calls, push->end)
                         : push->name ? grue_goal_push_named(call->context, push->name, push->args,
                                                             push->arg_count, push->end)
                                      : grue_goal_push_value(call->context, push->args, push->end);
    if (status == GRUE_OK) return GRUE_RUNNING;
    char message[200];
    (void)snprintf(
        message, sizeof message, "cannot push `%s`: %s", push->name ? push->name : "steps",
        status == GRUE_ERROR_LIMIT       ? "too many goals at once"
        : status == GRUE_ERROR_NOT_FOUND ? "a mind has no such goal"
                                         : "an argument is missing or of the wrong type");
    return report(call, push->line, message);
}

static grue_result run(gr_lua_call *call) {
    gr_lua_machine *machine =
        grue_context_scratch(call->context, &gr_lua_driver, gr_lua_machine_size());
    if (!machine) return grue_goal_fail(call->context, "there was no memory for Lua");
    gr_lua_fault fault;
    if (!gr_lua_machine_run(machine, run_hook, call, &fault))
        return report(call, fault.line, fault.message);
    if (call->verdict == GRUE_FAILED) {
        mend_text(call->reason);
        return grue_goal_fail(call->context, call->reason);
    }
    if (call->verdict != GRUE_RUNNING) return call->verdict;
    if (call->wake.type || call->handled) call->locals[GR_LUA_WAKE] = call->wake;
    if (call->clears) grue_goal_clear(call->context);
    for (int32_t i = 0; i < call->push_count; i++)
        if (carry_out(call, &call->pushes[i]) == GRUE_FAILED) return GRUE_FAILED;
    return GRUE_RUNNING;
}

static grue_result run_with_subgoals(grue_context *context, grue_value *locals, gr_lua_hook hook,
                                     bool *handled) {
    gr_lua_push pushes[GR_LUA_PUSHES];
    gr_lua_call call = {script_of(context), context, locals, hook, .pushes = pushes};
    grue_result result = run(&call);
    if (handled) *handled = call.handled;
    return result;
}

static bool has(const grue_context *context, gr_lua_hook hook) {
    return script_of(context)->hook_lines[hook] != 0;
}

/* It runs even without a `start`, to give the variables their first values. */
static grue_result start(grue_context *context, grue_value *locals) {
    return run_with_subgoals(context, locals, GR_LUA_START, NULL);
}

static bool sleeps(grue_context *context, grue_value *locals) {
    grue_value *wake = &locals[GR_LUA_WAKE];
    if (wake->type != GRUE_VALUE_NUMBER) return false;
    grue_time until =
        wake->number >= 0 && wake->number < 1e18 ? (grue_time)wake->number : GRUE_NEVER;
    bool asleep = grue_world_time(grue_context_world(context)) < until;
    if (asleep)
        grue_goal_sleep(context, until);
    else
        *wake = (grue_value){0};
    return asleep;
}

static grue_result update(grue_context *context, grue_value *locals) {
    if (locals[GR_LUA_VERDICT].type)
        return locals[GR_LUA_VERDICT].number == GRUE_SUCCEEDED
                   ? GRUE_SUCCEEDED
                   : grue_goal_fail(context, "its `interrupt` failed it");
    if (sleeps(context, locals)) return GRUE_RUNNING;
    if (!has(context, GR_LUA_UPDATE))
        return grue_goal_last(context) == GRUE_FAILED ? GRUE_FAILED : GRUE_SUCCEEDED;
    grue_result result = run_with_subgoals(context, locals, GR_LUA_UPDATE, NULL);
    if (result == GRUE_RUNNING) (void)sleeps(context, locals);
    return result;
}

static bool interrupt(grue_context *context, grue_value *locals) {
    if (!has(context, GR_LUA_INTERRUPT) || locals[GR_LUA_VERDICT].type) return false;
    bool handled = false;
    grue_result result = run_with_subgoals(context, locals, GR_LUA_INTERRUPT, &handled);
    if (result != GRUE_RUNNING) {
        locals[GR_LUA_VERDICT] = gr_lua_number(result);
        grue_goal_clear(context);
    }
    return handled;
}

static void finish(grue_context *context, grue_value *locals, grue_result result) {
    gr_lua_call call = {script_of(context), context, locals, GR_LUA_FINISH, result};
    if (has(context, GR_LUA_FINISH)) (void)run(&call);
}

const grue_verb gr_lua_driver = {"lua()",   "Runs a goal's script.", start, update, finish,
                                 interrupt, .locals = GR_LUA_LOCALS};
