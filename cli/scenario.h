/* Loading content and playing it in the arena, as most verbs do:
 *
 *     cli_setup setup;
 *     cli_scenario scenario = {0};
 *     bool fine = cli_setup_read(&setup, args) &&
 *                 cli_scenario_load(&scenario, &setup, path, setup.case_name) &&
 *                 cli_scenario_start(&scenario, &setup) &&
 *                 cli_scenario_play(&scenario, GRUE_NEVER, NULL, NULL);
 *     cli_scenario_free(&scenario);
 *     cli_setup_free(&setup);
 *
 * Whatever returns false has reported why. */
#ifndef CLI_SCENARIO_H
#define CLI_SCENARIO_H

#include "grue/arena.h"
#include "verb.h"

typedef grue_status cli_register(grue_schema *schema);
extern cli_register *const cli_registers[]; /* every library that was built; ends with null */

extern const cli_option cli_content_options[];  /* --case, --set */
extern const cli_option cli_scenario_options[]; /* --seed, --threads, --tick, --jitter */

/* What those options said. A verb may change it between loads. */
typedef struct cli_setup {
    const cli_args *args;
    grue_schema *schema;
    const char *case_name;
    const char **sets;
    int32_t set_count;
    grue_arena_def arena; /* all but the pack and the tick */
    grue_jobs pool;
    bool lint;
} cli_setup;

/* Free the setup whatever this returns. */
bool cli_setup_read(cli_setup *setup, const cli_args *args);
void cli_setup_free(cli_setup *setup);
/* For a verb that loads packs by itself: quietly, or from other threads. */
grue_load_def cli_setup_load_def(const cli_setup *setup, const char *path, const char *case_name);

typedef struct cli_scenario {
    const char *path;
    const char *case_name; /* null for the base content */
    grue_pack *pack;
    grue_arena *arena;
} cli_scenario;

/* Prints the diagnostics. */
bool cli_scenario_load(cli_scenario *scenario, const cli_setup *setup, const char *path,
                       const char *case_name);
/* Makes its arena, in place of any that it had. */
bool cli_scenario_start(cli_scenario *scenario, const cli_setup *setup);
void cli_scenario_free(cli_scenario *scenario);

/* Called after each tick. It returns false to stop, which is not a failure. */
typedef bool cli_observer(void *user, const cli_scenario *scenario);
/* Plays every tick up to `until`, or to the scenario's end. The observer may be null. */
bool cli_scenario_play(cli_scenario *scenario, grue_time until, cli_observer *observer, void *user);

/* These give all zero for an index that is out of range. */
grue_arena_body cli_body(const cli_scenario *scenario, int32_t index);
grue_arena_check cli_check(const cli_scenario *scenario, int32_t index);
/* A name within a kind, or null for GRUE_NONE. */
const char *cli_name(const cli_scenario *scenario, const char *kind, grue_id id);

/* A record as a line of --events holds it. */
json_t *cli_json_record(const grue_arena_record *record);

#endif
