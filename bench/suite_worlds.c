/* Whole worlds at 10 Hz: senses, minds, paths, steering and the arena. Only the ticks are timed.
 * All sizes of a world play the same seconds of its life. */
#include "race.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SIZES = 3 };

typedef struct workload {
    const char *name;
    bool (*make)(const bench *self, bench_content *content, int32_t actors, const char *more);
    bench_plan plan;
    bool fights, tries_detail;
} workload;

/* Monsters that spawn together wander in waves of about five seconds, so a stretch is that long. */
static const workload workloads[] = {{"guards", bench_guards, {50, 10}, false, true},
                                     {"monsters", bench_monsters, {200, 50}, true, true},
                                     {"hunters", bench_hunters, {100, 12}, true}};

static const workload *workload_named(const char *name) {
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++)
        if (strcmp(name, workloads[i].name) == 0) return &workloads[i];
    return NULL;
}

bool bench_has_world(const char *name) { return workload_named(name) != NULL; }

/* Runs of one workload: each size on one thread, and then perhaps the largest on several. */
typedef struct trial {
    const workload *kind;
    bench_plan plan;
    bool detail;
    int32_t actors[MOST_SIZES], sizes, threads;
} trial;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report_steps(bench *self, bench_runner *runner) {
    int32_t ticks = runner->ticks;
    (void)bench_say_stretches(self, runner, "mean step", "ms", runner->time);
    qsort(runner->times, (size_t)ticks, sizeof *runner->times, ascending);
    bench_say(self, runner, "99th percentile", "ms",
              runner->times[(ticks * 99 + 99) / 100 - 1] * 1e3);
    bench_say(self, runner, "worst step", "ms", runner->times[ticks - 1] * 1e3);
}

/* False if the world is not as busy as it claims to be. */
static bool report_census(bench *self, const trial *t, const bench_runner *runner) {
    const bench_census *c = &runner->census;
    double living = c->others - c->dead;
    bench_say(self, runner, "awake, of the living", "%", 100 * c->awake / living);
    bench_say(self, runner, "walking", "%", 100 * c->walking / living);
    bench_say(self, runner, "with a target", "%", 100 * c->engaged / living);
    if (t->kind->fights) {
        bench_say(self, runner, "dead and due to return", "%", 100 * c->dead / c->others);
        if (c->players > 0)
            bench_say(self, runner, "players in mid-attack", "%", 100 * c->acting / c->players);
    }
    bool busy = c->walking > 0 && (t->detail || c->awake == living) &&
                (!t->kind->fights || (c->acting > 0 && c->dead > 0));
    return busy || bench_refuse("%s are not all awake and busy", runner->name);
}

/* All that is held, spare room and players included, beyond what an empty world takes. */
static void report_costs(bench *self, const bench_runner *runner, int32_t actors) {
    double frames[BENCH_STRETCHES];
    for (int32_t i = 0; i < BENCH_STRETCHES; i++) frames[i] = 100;
    double all = (double)(runner->run.meter.bytes - runner->run.empty) / actors;
    double arena = (double)grue_arena_size(runner->run.arena) / actors;
    bench_say_ratio(self, runner, "against real time", frames, runner->time);
    bench_say(self, runner, "memory for each", "bytes", all);
    bench_say(self, runner, "of which the core", "bytes", all - arena);
    bench_say(self, runner, "of which the arena", "bytes", arena);
    bench_say(self, runner, "allocations in a step", "",
              (double)runner->allocations / runner->ticks);
}

static bool report_threads(bench *self, const bench_runner *one, const bench_runner *many) {
    if (!bench_same_hash(one, many)) return false;
    (void)bench_say_stretches(self, many, "mean step by the clock", "ms", many->wall);
    (void)bench_say_stretches(self, many, "of which on one thread alone", "ms", many->serial);
    bench_say_ratio(self, many, "against one thread, same hash", one->wall, many->wall);
    return true;
}

static bool report(bench *self, const trial *t, bench_runner *runners) {
    bench_runner *largest = &runners[t->sizes - 1];
    for (int32_t i = 0; i < t->sizes; i++) {
        report_steps(self, &runners[i]);
        if (i > 0)
            bench_say_ratio(self, &runners[i], "against a tenth as many", runners[i].time,
                            runners[i - 1].time);
    }
    if (!t->detail || self->one.world) report_costs(self, largest, t->actors[t->sizes - 1]);
    bool sound = report_census(self, t, largest) &&
                 (t->threads <= 1 || report_threads(self, largest, largest + 1));
    if (self->one.world) printf("hash %016" PRIx64 "\n", grue_arena_hash(largest->run.arena));
    return sound;
}

static bool run_trial(bench *self, const trial *t) {
    bench_content contents[MOST_SIZES] = {{0}};
    bench_runner runners[MOST_SIZES + 1] = {{.name = ""}};
    bool ran = true;
    int32_t count = t->sizes + (t->threads > 1);
    for (int32_t i = 0; i < t->sizes; i++) {
        ran = ran &&
              t->kind->make(self, &contents[i], t->actors[i],
                            t->detail ? "detail: {enabled: true}\n" : "detail: {enabled: false}\n");
        runners[i].pack = contents[i].pack;
        (void)snprintf(runners[i].name, sizeof runners[i].name, "%d %s%s", (int)t->actors[i],
                       t->kind->name, t->detail ? ", detail on" : "");
    }
    bench_runner *many = &runners[t->sizes];
    *many = (bench_runner){.pack = many[-1].pack, .threads = t->threads};
    (void)snprintf(many->name, sizeof many->name, "%d %s, %d threads", (int)t->actors[t->sizes - 1],
                   t->kind->name, (int)t->threads);
    if (!self->one.folder)
        ran = ran && bench_race(runners, count, t->plan) && report(self, t, runners);
    bench_race_end(runners, count);
    for (int32_t i = 0; i < t->sizes; i++) bench_unload(&contents[i]);
    return ran;
}

static bool run_chosen(bench *self, const workload *kind) {
    const bench_choice *one = &self->one;
    trial t = {kind, kind->plan, one->detail, {one->actors ? one->actors : 10000}, 1, one->threads};
    if (one->settling) t.plan.settling = one->settling;
    if (one->ticks) t.plan.stretch = (one->ticks + BENCH_STRETCHES - 1) / BENCH_STRETCHES;
    return run_trial(self, &t);
}

static bool run_all(bench *self, const workload *kind) {
    trial t = {kind, kind->plan, false, {1000, 10000, 100000}, MOST_SIZES, 2};
    if (self->small) t = (trial){kind, {kind->plan.settling / 5, 2}, false, {1000, 10000}, 2, 2};
    if (!run_trial(self, &t)) return false;
    if (!kind->tries_detail) return true;
    t.detail = true;
    t.threads = 1;
    return run_trial(self, &t);
}

bool bench_worlds(bench *self) {
    if (!self->data) {
        bench_skip(self, "whole worlds", "the folder of real maps and monster tables is absent");
        return true;
    }
    if (self->one.world) return run_chosen(self, workload_named(self->one.world));
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++)
        if (!run_all(self, &workloads[i])) return false;
    return true;
}
