#include "scenario.h"

#include "pool.h"

#include <stdlib.h>
#include <string.h>

const cli_option cli_content_options[] = {
    {"--case", "NAME", "use this entry of `cases`"},
    {"--set", "PATH=VALUE", "override a value, as in creatures.sentry.hp=50; may be repeated"},
    {0},
};

const cli_option cli_scenario_options[] = {
    {"--seed", "N", "seed the random streams, in place of the scenario's own seed"},
    {"--threads", "N", "think on N threads (default 1); the result is the same"},
    {"--tick", "TIME", "the length of a frame, in place of the scenario's own"},
    {"--jitter", "SHARE", "make each frame longer or shorter by up to this share, 0 to 90%"},
    {0},
};

static bool create_schema(cli_setup *setup) {
    grue_status status = grue_schema_create(NULL, &setup->schema);
    for (cli_register *const *add = cli_registers; *add && status == GRUE_OK; add++)
        status = (*add)(setup->schema);
    if (status != GRUE_OK) cli_error("cannot build the schema: %s", grue_status_text(status));
    return status == GRUE_OK;
}

/* Its length must wait for a pack, which knows how long a turn is. */
static bool check_tick(const cli_args *args) {
    grue_time tick = 1;
    if (!cli_time(args, "--tick", GRUE_SECOND, &tick)) return false;
    if (tick == 0) cli_error("--tick must be longer than 0");
    return tick > 0;
}

bool cli_setup_read(cli_setup *setup, const cli_args *args) {
    *setup = (cli_setup){.args = args, .case_name = cli_value(args, "--case")};
    setup->sets = cli_zeroed((size_t)args->given_count, sizeof *setup->sets);
    for (int32_t i = 0; i < args->given_count; i++)
        if (!strcmp(args->given[i].option->name, "--set"))
            setup->sets[setup->set_count++] = args->given[i].value;
    grue_arena_defaults(&setup->arena, sizeof setup->arena);
    setup->arena.has_seed = cli_value(args, "--seed") != NULL;
    uint64_t threads = 1;
    if (!cli_whole(args, "--seed", 0, UINT64_MAX, &setup->arena.seed) ||
        !cli_whole(args, "--threads", 1, CLI_MAX_THREADS, &threads) ||
        !cli_number(args, "--jitter", 0, 0.9, &setup->arena.jitter) || !check_tick(args))
        return false;
    setup->pool = cli_pool_create((int32_t)threads);
    if (threads > 1) setup->arena.jobs = setup->pool;
    return create_schema(setup);
}

void cli_setup_free(cli_setup *setup) {
    cli_pool_destroy(&setup->pool);
    if (setup->schema) grue_schema_destroy(setup->schema);
    free(setup->sets);
    *setup = (cli_setup){0};
}

grue_load_def cli_setup_load_def(const cli_setup *setup, const char *path, const char *case_name) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = setup->schema;
    def.path = path;
    def.case_name = case_name;
    def.sets = setup->sets;
    def.set_count = setup->set_count;
    def.lint = setup->lint;
    return def;
}

bool cli_scenario_load(cli_scenario *scenario, const cli_setup *setup, const char *path,
                       const char *case_name) {
    *scenario = (cli_scenario){.path = path, .case_name = case_name};
    grue_load_def def = cli_setup_load_def(setup, path, case_name);
    grue_diagnostics *diagnostics = NULL;
    int32_t errors = cli_error_count();
    grue_status status = grue_pack_load(&def, &scenario->pack, &diagnostics);
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++)
        cli_report(grue_diagnostics_get(diagnostics, i));
    grue_diagnostics_destroy(diagnostics);
    if (status != GRUE_OK && errors == cli_error_count())
        cli_error_in(path, "cannot load it: %s", grue_status_text(status));
    return status == GRUE_OK;
}

bool cli_scenario_start(cli_scenario *scenario, const cli_setup *setup) {
    grue_arena_def def = setup->arena;
    def.pack = scenario->pack;
    if (!cli_time(setup->args, "--tick", grue_pack_round(def.pack), &def.tick)) return false;
    if (scenario->arena) grue_arena_destroy(scenario->arena);
    scenario->arena = NULL;
    grue_status status = grue_arena_create(&def, &scenario->arena);
    if (status != GRUE_OK)
        cli_error_in(scenario->path, "cannot start the scenario: %s", grue_status_text(status));
    return status == GRUE_OK;
}

void cli_scenario_free(cli_scenario *scenario) {
    if (scenario->arena) grue_arena_destroy(scenario->arena);
    if (scenario->pack) grue_pack_destroy(scenario->pack);
    *scenario = (cli_scenario){0};
}

bool cli_scenario_play(cli_scenario *scenario, grue_time until, cli_observer *observer,
                       void *user) {
    grue_arena *arena = scenario->arena;
    while (!grue_arena_ended(arena) && grue_arena_next_time(arena) <= until) {
        grue_status status = grue_arena_tick(arena);
        if (status != GRUE_OK) {
            cli_error_in(scenario->path, "the scenario stopped at %gs: %s",
                         (double)grue_arena_time(arena) / GRUE_SECOND, grue_status_text(status));
            return false;
        }
        if (observer && !observer(user, scenario)) break;
    }
    return true;
}

grue_arena_body cli_body(const cli_scenario *scenario, int32_t index) {
    grue_arena_body body = {0};
    grue_arena_body_get(scenario->arena, index, &body, sizeof body);
    return body;
}

grue_arena_check cli_check(const cli_scenario *scenario, int32_t index) {
    grue_arena_check check = {0};
    grue_arena_check_get(scenario->arena, index, &check, sizeof check);
    return check;
}

const char *cli_name(const cli_scenario *scenario, const char *kind, grue_id id) {
    return id == GRUE_NONE ? NULL : grue_pack_name(scenario->pack, kind, id);
}

static json_t *json_field(const grue_arena_record_field *field) {
    if (field->type == GRUE_ARENA_RECORD_TEXT) return cli_json_text(field->text);
    if (field->type == GRUE_ARENA_RECORD_BOOL) return json_boolean(field->number != 0);
    return cli_json_number(field->number, 4);
}

json_t *cli_json_record(const grue_arena_record *record) {
    json_t *line = json_pack("{so so so}", "t", cli_json_time(record->time), "event",
                             cli_json_text(record->event), "actor", cli_json_text(record->actor));
    for (int32_t i = 0; i < record->field_count; i++) {
        /* A game's own output may have an argument called `actor`. */
        const char *key = record->fields[i].key;
        char *renamed = json_object_get(line, key) ? cli_format("%s_", key) : NULL;
        json_object_set_new(line, renamed ? renamed : key, json_field(&record->fields[i]));
        free(renamed);
    }
    return line;
}
