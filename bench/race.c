#include "race.h"

#include "../cli/pool.h"
#include "grue/motion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void run_timed(void *user, grue_task_fn *task, void *data, int32_t count) {
    bench_runner *runner = user;
    double began = bench_wall();
    runner->pool.run(runner->pool.user, task, data, count);
    runner->in_lanes += bench_wall() - began;
}

static void take_census(bench_census *census, const grue_arena *arena) {
    const grue_world *world = grue_arena_world(arena);
    grue_arena_body body;
    for (int32_t i = 0; !grue_arena_body_get(arena, i, &body, sizeof body); i++) {
        grue_actor_info info;
        int32_t corners = 0;
        if (body.player) {
            census->players++;
            census->acting += body.action != GRUE_NONE;
            continue;
        }
        census->others++;
        census->dead += !body.alive;
        if (!body.alive || grue_actor_get(world, body.actor, &info, sizeof info)) continue;
        (void)grue_actor_path(world, body.actor, NULL, 0, &corners);
        census->awake += !info.dormant;
        census->walking += corners > 0;
        census->engaged += info.target.generation != 0;
    }
}

/* The census covers the last stretch of this, which is as busy as those that are timed. */
static bool settle(bench_runner *runner, bench_plan plan) {
    for (int32_t left = plan.settling - 1; left >= 0; left--) {
        if (!bench_play(&runner->run, 1, NULL)) return false;
        if (left < plan.stretch && left % 5 == 0) take_census(&runner->census, runner->run.arena);
    }
    return true;
}

static bool start(bench_runner *runner, bench_plan plan) {
    if (runner->threads > 1) runner->pool = cli_pool_create(runner->threads);
    grue_jobs jobs = {run_timed, runner->pool.workers, runner};
    runner->times = calloc((size_t)plan.stretch * BENCH_STRETCHES, sizeof *runner->times);
    return runner->times &&
           bench_start(&runner->run, runner->pack, runner->threads > 1 ? &jobs : NULL,
                       runner->trace) &&
           settle(runner, plan);
}

/* One untimed tick first brings the run back into the caches, where it would be if it were alone.
 */
static bool play_stretch(bench_runner *runner, int32_t stretch, int32_t ticks) {
    if (!bench_play(&runner->run, 1, NULL)) return false;
    double *times = runner->times + runner->ticks;
    size_t calls = runner->run.meter.calls;
    runner->in_lanes = 0;
    double began = bench_wall();
    if (!bench_play(&runner->run, ticks, times)) return false;
    runner->wall[stretch] = (bench_wall() - began) * 1e3 / ticks;
    runner->serial[stretch] = runner->wall[stretch] - runner->in_lanes * 1e3 / ticks;
    for (int32_t i = 0; i < ticks; i++) runner->time[stretch] += times[i] * 1e3 / ticks;
    runner->allocations += runner->run.meter.calls - calls;
    runner->ticks += ticks;
    return true;
}

bool bench_race(bench_runner *runners, int32_t count, bench_plan plan) {
    for (int32_t i = 0; i < count; i++)
        if (!start(&runners[i], plan)) return false;
    for (int32_t stretch = 0; stretch < BENCH_STRETCHES; stretch++)
        for (int32_t i = 0; i < count; i++)
            if (!play_stretch(&runners[i], stretch, plan.stretch)) return false;
    return true;
}

void bench_race_end(bench_runner *runners, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        bench_stop(&runners[i].run);
        cli_pool_destroy(&runners[i].pool);
        free(runners[i].times);
    }
}

bool bench_same_hash(const bench_runner *a, const bench_runner *b) {
    if (grue_arena_hash(a->run.arena) == grue_arena_hash(b->run.arena)) return true;
    return bench_refuse("two runs of %s ended with different hashes", a->name);
}

void bench_say(bench *self, const bench_runner *runner, const char *what, const char *unit,
               double value) {
    char name[BENCH_NAME];
    (void)snprintf(name, sizeof name, "%s: %s", runner->name, what);
    bench_figure(self, name, unit, value);
}

double bench_say_stretches(bench *self, const bench_runner *runner, const char *what,
                           const char *unit, const double *values) {
    char name[BENCH_NAME];
    double samples[BENCH_STRETCHES];
    (void)snprintf(name, sizeof name, "%s: %s", runner->name, what);
    memcpy(samples, values, sizeof samples);
    return bench_report(self, name, unit, samples, BENCH_STRETCHES);
}

void bench_say_ratio(bench *self, const bench_runner *runner, const char *what, const double *over,
                     const double *under) {
    double ratios[BENCH_STRETCHES];
    for (int32_t i = 0; i < BENCH_STRETCHES; i++) ratios[i] = over[i] / under[i];
    (void)bench_say_stretches(self, runner, what, "x", ratios);
}
