/* What the benchmarks share. Each file suite_NAME.c defines `bool bench_NAME(bench *)`, which
 * returns false if it could not run or its peers disagreed. */
#ifndef BENCH_H
#define BENCH_H

#include "grue/base.h"

enum { BENCH_NAME = 96 }; /* bytes in the name of a figure */

/* Narrows the suite `worlds`. Each member that is zero leaves the choice open. */
typedef struct bench_choice {
    const char *world;
    int32_t actors, threads, ticks, settling;
    bool detail;
    const char *folder; /* write the world's content here, for the command to run, and time none */
} bench_choice;

typedef struct bench {
    bench_choice one;
    bool small;       /* a run that only shows that the benchmark works */
    const char *data; /* the folder of real maps and monster tables, or null if it is absent */
    const char *suite;
    struct bench_row *rows;
    int32_t row_count;
} bench;

/* Seconds that this thread has run for, which other work on the machine does not add to; and
 * seconds on a steady clock, for what involves other threads or processes. */
double bench_now(void);
double bench_wall(void);

/* Adds a line to the table: the median of the samples, and their least and greatest. It sorts them,
 * and returns the median. */
double bench_report(bench *self, const char *name, const char *unit, double *samples,
                    int32_t count);
void bench_figure(bench *self, const char *name, const char *unit, double value);
void bench_skip(bench *self, const char *name, const char *reason);
/* Says it on standard error, and returns false. */
bool bench_refuse(const char *format, ...);

/* Whether `--world` can be this. */
bool bench_has_world(const char *name);

/* An allocator that counts. Not for threads. */
typedef struct bench_meter {
    size_t bytes, peak, calls;
} bench_meter;

grue_allocator bench_allocator(bench_meter *meter);

#endif
