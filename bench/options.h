/* The benchmark's command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "bench.h"

typedef struct bench_options {
    const char *json;  /* a path, or "-" */
    const char *suite; /* the only one to run */
    bool help;
} bench_options;

/* False, having said why, if the words make no sense. */
bool bench_read_options(bench *self, bench_options *options, char **words);
void bench_print_help(void);

#endif
