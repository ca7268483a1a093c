/* Whole worlds at 10 Hz: senses, minds, paths, steering and the arena. Only the ticks are timed. */
#include "../cli/pool.h"
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 50, SETTLING = 60, PARTS = 5 }; /* by six seconds, every monster has set off */

typedef struct workload {
    const char *name;
    bool (*make)(const bench *self, bench_content *content, int32_t actors, const char *more);
} workload;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static const char *label(char text[96], const char *world, const char *what) {
    (void)snprintf(text, 96, "%s: %s", world, what);
    return text;
}

/* Returns the mean step in seconds: the median of its means over five stretches of the run. */
static double report_steps(bench *self, const char *world, double *times, int32_t ticks,
                           int32_t actors) {
    char name[96];
    double means[PARTS] = {0};
    for (int32_t i = 0; i < ticks; i++) means[i * PARTS / ticks] += times[i] * 1e3 * PARTS / ticks;
    double mean = bench_report(self, label(name, world, "mean step"), "ms", means, PARTS) / 1e3;
    qsort(times, (size_t)ticks, sizeof *times, ascending);
    bench_figure(self, label(name, world, "99th percentile"), "ms",
                 times[(ticks - 1) * 99 / 100] * 1e3);
    bench_figure(self, label(name, world, "worst step"), "ms", times[ticks - 1] * 1e3);
    bench_figure(self, label(name, world, "for each actor"), "ns", mean * 1e9 / actors);
    return mean;
}

static int32_t ticks_for(const bench *self, int32_t actors) {
    return self->small ? 10 : actors <= 10000 ? 3 * TICKS : TICKS;
}

/* The same ticks on one thread and on two, taken in turns so that both meet the same machine. */
static bool compare_threads(bench *self, const char *world, const grue_pack *pack) {
    grue_jobs serial = {0};
    grue_jobs pool = cli_pool_create(2);
    bench_run runs[2] = {{0}};
    int32_t stretch = self->small ? 2 : TICKS / PARTS;
    bool ran = bench_start(&runs[0], pack, &serial, GRUE_TRACE_OFF) &&
               bench_start(&runs[1], pack, &pool, GRUE_TRACE_OFF);
    for (int i = 0; i < 2; i++) ran = ran && bench_play(&runs[i], self->small ? 2 : SETTLING, NULL);
    double ratios[PARTS];
    for (int part = 0; ran && part < PARTS; part++) {
        double spent[2];
        for (int i = 0; i < 2; i++) {
            double began = bench_wall();
            ran = ran && bench_play(&runs[i], stretch, NULL);
            spent[i] = bench_wall() - began;
        }
        ratios[part] = spent[0] / spent[1];
    }
    char name[96];
    ran = ran && grue_arena_hash(runs[0].arena) == grue_arena_hash(runs[1].arena);
    if (ran)
        (void)bench_report(self, label(name, world, "two threads against one, same hash"), "x",
                           ratios, PARTS);
    for (int i = 0; i < 2; i++) bench_stop(&runs[i]);
    cli_pool_destroy(&pool);
    return ran;
}

/* `mean` holds that of the world a tenth the size, or 0, and gets this one's. */
static bool measure(bench *self, const workload *kind, int32_t actors, bool detail, bool largest,
                    double *mean) {
    char world[48];
    char name[96];
    (void)snprintf(world, sizeof world, "%d %s%s", (int)actors, kind->name,
                   detail ? ", detail on" : "");
    bench_content content = {0};
    bench_run run = {0};
    double times[3 * TICKS];
    int32_t ticks = ticks_for(self, actors);
    bool ran = kind->make(self, &content, actors,
                          detail ? "detail: {enabled: true}\n" : "detail: {enabled: false}\n") &&
               bench_start(&run, content.pack, NULL, GRUE_TRACE_OFF) &&
               bench_play(&run, self->small ? 2 : SETTLING, NULL);
    size_t calls = run.meter.calls;
    ran = ran && bench_play(&run, ticks, times);
    if (ran) {
        double smaller = *mean;
        *mean = report_steps(self, world, times, ticks, actors);
        if (smaller > 0)
            bench_figure(self, label(name, world, "against a tenth as many"), "x", *mean / smaller);
    }
    if (ran && largest && !detail) {
        bench_figure(self, label(name, world, "against real time"), "x", 0.1 / *mean);
        bench_figure(self, label(name, world, "memory for each, arena included"), "bytes",
                     (double)(run.meter.bytes - run.empty) / actors);
        bench_figure(self, label(name, world, "allocations in a step"), "",
                     (double)(run.meter.calls - calls) / ticks);
    }
    bench_stop(&run);
    if (ran && largest && !detail && kind->make == bench_monsters)
        ran = compare_threads(self, world, content.pack);
    bench_unload(&content);
    return ran;
}

static bool measure_one(bench *self, const workload *kind) {
    const bench_choice *one = &self->one;
    int32_t actors = one->actors ? one->actors : 10000;
    int32_t ticks = one->ticks ? one->ticks : TICKS;
    grue_jobs pool = one->threads > 1 ? cli_pool_create(one->threads) : (grue_jobs){0};
    bench_content content = {0};
    bench_run run = {0};
    bool ran = kind->make(self, &content, actors,
                          one->detail ? "detail: {enabled: true}\n" : "detail: {enabled: false}\n");
    if (ran && !one->folder) {
        ran = bench_start(&run, content.pack, pool.run ? &pool : NULL, GRUE_TRACE_OFF) &&
              bench_play(&run, one->settling ? one->settling : SETTLING, NULL);
        size_t calls = run.meter.calls;
        double *times = calloc((size_t)ticks, sizeof *times);
        double began = bench_wall();
        ran = ran && times && bench_play(&run, ticks, times);
        bench_figure(self, "mean step by the wall clock", "ms",
                     (bench_wall() - began) * 1e3 / ticks);
        if (ran) (void)report_steps(self, kind->name, times, ticks, actors);
        if (ran && !pool.run) {
            bench_figure(self, "memory for each", "bytes",
                         (double)(run.meter.bytes - run.empty) / actors);
            bench_figure(self, "allocations in a step", "",
                         (double)(run.meter.calls - calls) / ticks);
        }
        if (ran) printf("hash %016llx\n", (unsigned long long)grue_arena_hash(run.arena));
        free(times);
    }
    bench_stop(&run);
    bench_unload(&content);
    cli_pool_destroy(&pool);
    return ran;
}

bool bench_worlds(bench *self) {
    static const workload kinds[] = {{"guards", bench_guards}, {"monsters", bench_monsters}};
    if (!self->data) {
        bench_skip(self, "whole worlds", "the folder of real maps and monster tables is absent");
        return true;
    }
    for (int i = 0; self->one.world && i < 2; i++)
        if (strcmp(self->one.world, kinds[i].name) == 0) return measure_one(self, &kinds[i]);
    if (self->one.world) return false;
    int32_t most = self->small ? 1000 : 100000;
    for (int i = 0; i < 4; i++) {
        double mean = 0;
        for (int32_t actors = 1000; actors <= most; actors *= 10)
            if (!measure(self, &kinds[i / 2], actors, i % 2, actors == most, &mean)) return false;
    }
    return true;
}
