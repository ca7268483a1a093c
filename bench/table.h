/* The table of results, for those who close it. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "bench.h"

#include <jansson.h>

typedef struct bench_row {
    const char *suite;
    char name[BENCH_NAME];
    const char *unit, *skipped;
    double median, low, high;
} bench_row;

int bench_decimals(double figure);
json_t *bench_rows_as_json(const bench *self);

/* Prints each target that was measured, and adds it to `list`. Missing a target is no failure, but
 * it is false if a suite ran in full without giving a target its figure. */
bool bench_close_with_targets(const bench *self, json_t *list);

#endif
