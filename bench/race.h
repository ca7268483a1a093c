/* Several runs played side by side. They take turns, a stretch at a time, so that each meets the
 * same machine and their ratios can be trusted. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "stage.h"

enum { BENCH_STRETCHES = 9 };

typedef struct bench_plan {
    int32_t settling, stretch; /* in ticks: before any timing, and of each stretch */
} bench_plan;

/* What the actors were doing just before the timing, summed over several ticks. */
typedef struct bench_census {
    double others, dead, awake, walking, engaged; /* of those who are not players */
    double players, acting;
} bench_census;

/* Set the first four members, and leave the rest zero. */
typedef struct bench_runner {
    char name[48];
    const grue_pack *pack;
    int32_t threads;
    grue_trace_level trace;

    bench_run run;
    grue_jobs pool;
    double in_lanes; /* seconds spent in the job hook */
    double *times;   /* of each timed tick */
    int32_t ticks;
    /* Milliseconds a tick in each stretch. Time is this thread's, and serial is outside the hook.
     */
    double time[BENCH_STRETCHES], wall[BENCH_STRETCHES], serial[BENCH_STRETCHES];
    size_t allocations; /* in the timed ticks, on one thread */
    bench_census census;
} bench_runner;

/* End it whether or not it ran. The packs must last until then. */
bool bench_race(bench_runner *runners, int32_t count, bench_plan plan);
void bench_race_end(bench_runner *runners, int32_t count);
bool bench_same_hash(const bench_runner *a, const bench_runner *b);

/* These add a line called `NAME: what`. `ratio` divides stretch by stretch. */
void bench_say(bench *self, const bench_runner *runner, const char *what, const char *unit,
               double value);
double bench_say_stretches(bench *self, const bench_runner *runner, const char *what,
                           const char *unit, const double *values);
void bench_say_ratio(bench *self, const bench_runner *runner, const char *what, const double *over,
                     const double *under);

#endif
