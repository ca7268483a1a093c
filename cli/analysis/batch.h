/* Many runs at once, each on one core, with a progress bar on a terminal. */
#ifndef CLI_ANALYSIS_BATCH_H
#define CLI_ANALYSIS_BATCH_H

#include "scenario.h"

#include <stdatomic.h>

#define CLI_MAX_SEEDS 100000
#define CLI_MAX_RUNS 1000000

/* As cli_scenario_options, but --seed is the first of many and --threads defaults to every core. */
extern const cli_option cli_batch_options[];

typedef struct cli_batch {
    cli_setup setup;
    grue_jobs pool;
    int32_t seeds;
    int64_t planned; /* the tasks that the bar stands for; 0 for each cli_batch_run by itself */
    atomic_llong done;
    double drawn;
} cli_batch;

/* Reports a bad option. Close the batch whatever this returns. */
bool cli_batch_open(cli_batch *batch, const cli_args *args, int32_t default_seeds);
void cli_batch_close(cli_batch *batch);
void cli_batch_run(cli_batch *batch, grue_task_fn *task, void *data, int32_t count);

/* The cases that a file is played in: a new array of names, or of one null for the base content.
 * Null if it does not load, which has been reported. */
json_t *cli_batch_cases(const cli_batch *batch, const char *path);

/* Any thread may call these. `run` counts seeds from the first. */
uint64_t cli_batch_seed(const cli_batch *batch, const grue_pack *pack, int32_t run);
grue_status cli_batch_arena(const cli_batch *batch, const grue_pack *pack, int32_t run,
                            grue_trace_level trace, grue_arena **arena);

#endif
