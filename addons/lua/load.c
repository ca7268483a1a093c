/* The `lua` field of a goal: reading its script, compiling it and checking it. */
#include "grue/lua.h"
#include "script.h"

#include <string.h>

typedef struct compiling {
    gr_lua_call call; /* first, for the library, which refuses to use the mind at load */
    grue_loader *loader;
    gr_lua_script *script;
    const char *text;
    char *code;
} compiling;

static void *keep(lua_State *L, size_t size) {
    void *block = grue_loader_alloc(((compiling *)gr_lua_user(L))->loader, size + 1);
    if (!block) luaL_error(L, "out of memory");
    return block;
}

static void parse(lua_State *L, const char *text, size_t size) {
    if (luaL_loadbufferx(L, text, size, "=" GR_LUA_CHUNK, "t")) lua_error(L);
}

static int write_code(lua_State *L, const void *bytes, size_t size, void *user) {
    (void)L;
    compiling *job = user;
    if (job->code && size) memcpy(job->code + job->script->code_size, bytes, size);
    job->script->code_size += size;
    return 0;
}

/* The text as written is parsed first, so that messages speak of that. */
static int check_syntax(lua_State *L) {
    const compiling *job = gr_lua_user(L);
    parse(L, job->text, strlen(job->text));
    return 0;
}

static int compile(lua_State *L) {
    compiling *job = gr_lua_user(L);
    gr_lua_script *script = job->script;
    size_t size = gr_lua_rewrite(job->text, NULL, NULL, &script->word_count);
    char *text = keep(L, size);
    gr_lua_word *words = keep(L, (size_t)script->word_count * sizeof *words);
    (void)gr_lua_rewrite(job->text, text, words, &script->word_count);
    script->words = words;
    parse(L, text, size);
    (void)lua_dump(L, write_code, job, false);
    script->code = job->code = keep(L, script->code_size);
    script->code_size = 0;
    return lua_dump(L, write_code, job, false);
}

static int find_hooks(lua_State *L) {
    gr_lua_script *script = ((compiling *)gr_lua_user(L))->script;
    gr_lua_run_top(L, script);
    bool any = false;
    for (int hook = 0; hook < GR_LUA_HOOKS; hook++) {
        lua_pushstring(L, gr_lua_hook_names[hook]);
        if (lua_rawget(L, 1) == LUA_TNIL) continue;
        lua_Debug info = {0};
        if (!lua_isfunction(L, -1) || !lua_getinfo(L, ">S", &info) || info.linedefined <= 0)
            luaL_error(L, "`%s` must be a function of the script", gr_lua_hook_names[hook]);
        script->hook_lines[hook] = info.linedefined;
        any = true;
    }
    if (!any) luaL_error(L, "a script needs a global function start, update, interrupt or finish");
    return 0;
}

/* ---- Reading ---- */

/* The size of a line and its end, as Lua counts them. */
static size_t line_size(const char *text) {
    size_t size = strcspn(text, "\r\n");
    if (!text[size]) return size;
    return size + (text[size + 1] == '\r' + '\n' - text[size] ? 2 : 1);
}

static bool place_lines(compiling *job, const char *path) {
    gr_lua_script *script = job->script;
    for (const char *at = job->text; *at; at += line_size(at)) script->line_count++;
    grue_source *lines = grue_loader_alloc(job->loader, (script->line_count + 2U) * sizeof *lines);
    if (!lines) return false;
    lines[0] = path ? (grue_source){path, 1, 1} : grue_node_source(script->text);
    const char *at = job->text;
    for (int line = 1; line <= script->line_count; line++, at += line_size(at)) {
        size_t indent = strspn(at, " \t");
        lines[line] = path ? (grue_source){path, line, (int32_t)indent + 1}
                           : grue_loader_source_at(job->loader, script->text,
                                                   (size_t)(at - job->text) + indent);
    }
    /* A missing `end` is found on the line after the last. */
    lines[script->line_count + 1] = lines[script->line_count];
    script->line_count++;
    script->lines = lines;
    return true;
}

static bool read_text(compiling *job) {
    const gr_lua_script *script = job->script;
    const char *file = grue_node_text(script->file);
    job->text = grue_node_text(script->text);
    if (!file == !job->text) {
        grue_loader_report(job->loader, GRUE_SEVERITY_ERROR, script->source, "lua",
                           "a Lua goal needs either `script` or `file`, as text");
        return false;
    }
    grue_source asked_at = grue_node_source(file ? script->file : script->text);
    const char *path = file ? grue_loader_path(job->loader, asked_at.file, file) : NULL;
    if (path) job->text = grue_loader_read(job->loader, path, asked_at, NULL);
    if (!job->text) return false;
    if (strlen(job->text) <= GR_LUA_SCRIPT_BYTES) return place_lines(job, path);
    grue_loader_report_at(job->loader, GRUE_SEVERITY_ERROR, asked_at, "limit",
                          "a script is at most 64 KiB long");
    return false;
}

static void label_variables(grue_loader *loader, gr_lua_script *script) {
    const grue_node *node = grue_node_get(script->source, "variables");
    if (script->variables.count > GR_LUA_VARIABLES) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "limit",
                           "a Lua goal has at most %d variables", GR_LUA_VARIABLES);
        return;
    }
    for (int32_t i = 0; i < script->variables.count; i++) {
        const char *name = script->variables.keys[i];
        script->labels[i] = (uint32_t)(grue_hash_bytes(0, name, strlen(name)) % 0xFFFFFF) + 1;
        for (int32_t j = 0; j < i; j++)
            if (script->labels[j] == script->labels[i])
                grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "lua",
                                   "a save could not tell `%s` from `%s`; rename one", name,
                                   script->variables.keys[j]);
    }
}

static void load_script(grue_loader *loader, gr_lua_machine *machine, gr_lua_script *script) {
    static const lua_CFunction stages[] = {check_syntax, compile, find_hooks};
    compiling job = {.loader = loader, .script = script};
    label_variables(loader, script);
    if (!read_text(&job)) return;
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        gr_lua_fault fault;
        if (gr_lua_machine_run(machine, stages[i], &job, &fault)) continue;
        grue_loader_report_at(loader, GRUE_SEVERITY_ERROR, gr_lua_source(script, fault.line), "lua",
                              "%s", fault.message);
        return;
    }
}

static void load_scripts(grue_loader *loader) {
    gr_lua_script *scripts = grue_loader_part(loader, "goals", &gr_lua_goal_type);
    gr_lua_machine *machine = NULL;
    for (grue_id id = 0; id < grue_pack_count(grue_loader_pack(loader), "goals"); id++) {
        if (!scripts[id].source) continue;
        if (!machine) {
            machine = grue_resize(grue_loader_allocator(loader), NULL, gr_lua_machine_size());
            if (machine) gr_lua_machine_init(machine);
        }
        if (machine)
            load_script(loader, machine, &scripts[id]);
        else
            (void)grue_loader_alloc(loader, SIZE_MAX); /* fails the load for want of memory */
    }
    if (machine) (void)grue_resize(grue_loader_allocator(loader), machine, 0);
}

/* ---- The schema ---- */

static const grue_field script_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_lua_script, source)},
    {"script", GRUE_FIELD_NODE, offsetof(gr_lua_script, text),
     "Lua that defines any of the functions start, update, interrupt and finish."},
    {"file", GRUE_FIELD_NODE, offsetof(gr_lua_script, file),
     "A file that holds the script, as seen from this one."},
    {"variables", GRUE_FIELD_EXPR, offsetof(gr_lua_script, variables),
     "What `self` keeps between calls, with each one's first value; at most 12.", .flags = GRUE_MAP,
     .of = "any"},
    {"read", GRUE_FIELD_EXPR, offsetof(gr_lua_script, reads),
     "Expressions that the script reads as `mind.NAME`.", .flags = GRUE_MAP, .of = "any"},
    {"steps", GRUE_FIELD_CALLS, offsetof(gr_lua_script, steps),
     "Steps that the script can push by name.", .flags = GRUE_MAP},
};
static const grue_type script_type = {"Lua script", sizeof(gr_lua_script), script_fields,
                                      sizeof script_fields / sizeof *script_fields, "script"};

static const grue_field goal_fields[] = {
    {"lua", GRUE_FIELD_RECORD, 0, "A script that runs the goal.", .type = &script_type},
};
const grue_type gr_lua_goal_type = {"goal", sizeof(gr_lua_script), goal_fields, 1};

grue_status grue_lua_register(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "goals", &gr_lua_goal_type);
    if (!status) status = grue_schema_add_goal_body(schema, "lua", &gr_lua_driver);
    return status ? status : grue_schema_add_check(schema, load_scripts);
}
