#include "analysis/batch.h"

#include "clock.h"
#include "pool.h"

#include <stdlib.h>
#include <unistd.h>

enum { BAR = 30 };

const cli_option cli_batch_options[] = {
    {"--seeds", "N", "how many seeds to play"},
    {"--seed", "N", "the first of them, in place of the scenario's own"},
    {"--threads", "N", "play N runs at once (default: every core); the result is the same"},
    {"--tick", "TIME", "the length of a frame, in place of the scenario's own"},
    {"--jitter", "SHARE", "make each frame longer or shorter by up to this share, 0 to 90%"},
    {0},
};

bool cli_batch_open(cli_batch *batch, const cli_args *args, int32_t default_seeds) {
    *batch = (cli_batch){.drawn = cli_clock()};
    uint64_t seeds = (uint64_t)default_seeds;
    if (!cli_setup_read(&batch->setup, args) ||
        !cli_whole(args, "--seeds", 1, CLI_MAX_SEEDS, &seeds))
        return false;
    batch->seeds = (int32_t)seeds;
    batch->pool = cli_value(args, "--threads")
                      ? batch->setup.pool
                      : cli_pool_create((int32_t)sysconf(_SC_NPROCESSORS_ONLN));
    return true;
}

void cli_batch_close(cli_batch *batch) {
    if (batch->pool.user != batch->setup.pool.user) cli_pool_destroy(&batch->pool);
    cli_setup_free(&batch->setup);
}

typedef struct work {
    cli_batch *batch;
    grue_task_fn *task;
    void *data;
    int64_t total;
    bool shown;
} work;

/* Worker 0 is the calling thread, which alone may print. */
static void do_task(void *data, int32_t index, int32_t worker) {
    work *w = data;
    w->task(w->data, index, worker);
    long long done = atomic_fetch_add(&w->batch->done, 1) + 1;
    if (worker != 0 || cli_clock() < w->batch->drawn + 0.1 || !cli_is_terminal(stderr)) return;
    w->batch->drawn = cli_clock();
    w->shown = true;
    fputs("\r[", stderr);
    for (int i = 0; i < BAR; i++) fputc(i * w->total < done * BAR ? '#' : '.', stderr);
    fprintf(stderr, "] %lld of %lld", done, (long long)w->total);
}

void cli_batch_run(cli_batch *batch, grue_task_fn *task, void *data, int32_t count) {
    work w = {batch, task, data, batch->planned ? batch->planned : count};
    if (!batch->planned) atomic_store(&batch->done, 0);
    batch->pool.run(batch->pool.user, do_task, &w, count);
    if (w.shown) fprintf(stderr, "\r%*s\r", BAR + 24, "");
}

json_t *cli_batch_cases(const cli_batch *batch, const char *path) {
    cli_scenario base;
    const char *only = batch->setup.case_name;
    if (!cli_scenario_load(&base, &batch->setup, path, only)) return NULL;
    json_t *names = json_array();
    for (grue_id id = 0; !only && id < grue_pack_count(base.pack, "cases"); id++)
        json_array_append_new(names, cli_json_text(cli_name(&base, "cases", id)));
    if (json_array_size(names) == 0) json_array_append_new(names, cli_json_text(only));
    cli_scenario_free(&base);
    return names;
}

uint64_t cli_batch_seed(const cli_batch *batch, const grue_pack *pack, int32_t run) {
    const char *own = grue_node_text(grue_node_get(grue_pack_root(pack), "seed"));
    uint64_t first = batch->setup.arena.has_seed ? batch->setup.arena.seed
                     : own                       ? strtoull(own, NULL, 10)
                                                 : 1;
    return first + (uint64_t)run;
}

grue_status cli_batch_arena(const cli_batch *batch, const grue_pack *pack, int32_t run,
                            grue_trace_level trace, grue_arena **arena) {
    grue_arena_def def = batch->setup.arena;
    def.pack = pack;
    def.seed = cli_batch_seed(batch, pack, run);
    def.has_seed = true;
    def.trace = trace;
    def.jobs = (grue_jobs){0};
    *arena = NULL;
    if (!cli_time(batch->setup.args, "--tick", grue_pack_round(pack), &def.tick))
        return GRUE_ERROR_ARGUMENT;
    return grue_arena_create(&def, arena);
}
