#include "table.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Enough that a rare event does not read as none. */
int bench_decimals(double figure) { return figure >= 100 ? 0 : figure > 0 && figure < 0.1 ? 3 : 2; }

static void add_row(bench *self, const char *name, bench_row row) {
    if (self->row_count == 0)
        printf("%-10s %-64s %10s %-8s %s\n", "Suite", "Figure", "median", "", "spread");
    bench_row *rows = realloc(self->rows, (size_t)(self->row_count + 1) * sizeof *rows);
    if (!rows) return;
    row.suite = self->suite;
    (void)snprintf(row.name, sizeof row.name, "%s", name);
    rows[self->row_count++] = row;
    self->rows = rows;
    printf("%-10s %-64s ", row.suite, row.name);
    if (row.skipped) {
        printf("skipped: %s\n", row.skipped);
    } else {
        int decimals = bench_decimals(row.median);
        printf("%10.*f %-8s", decimals, row.median, row.unit);
        if (row.high > row.low) printf(" %.*f to %.*f", decimals, row.low, decimals, row.high);
        printf("\n");
    }
    (void)fflush(stdout);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_report(bench *self, const char *name, const char *unit, double *samples,
                    int32_t count) {
    qsort(samples, (size_t)count, sizeof *samples, ascending);
    double median = (samples[(count - 1) / 2] + samples[count / 2]) / 2;
    add_row(
        self, name,
        (bench_row){.unit = unit, .median = median, .low = samples[0], .high = samples[count - 1]});
    return median;
}

void bench_figure(bench *self, const char *name, const char *unit, double value) {
    (void)bench_report(self, name, unit, &value, 1);
}
void bench_skip(bench *self, const char *name, const char *reason) {
    add_row(self, name, (bench_row){.skipped = reason});
}

bool bench_refuse(const char *format, ...) {
    va_list args;
    va_start(args, format);
    (void)fputs("grue_bench: ", stderr);
    (void)vfprintf(stderr, format, args);
    (void)fputs("\n", stderr);
    va_end(args);
    return false;
}

json_t *bench_rows_as_json(const bench *self) {
    json_t *rows = json_array();
    for (const bench_row *row = self->rows; row < self->rows + self->row_count; row++)
        json_array_append_new(
            rows, row->skipped ? json_pack("{ssssss}", "suite", row->suite, "name", row->name,
                                           "skipped", row->skipped)
                               : json_pack("{sssssssfsfsf}", "suite", row->suite, "name", row->name,
                                           "unit", row->unit, "median", row->median, "low",
                                           row->low, "high", row->high));
    return rows;
}
