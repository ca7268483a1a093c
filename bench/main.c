#include "bench.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

typedef struct bench_row {
    const char *suite;
    char name[96];
    const char *unit, *skipped;
    double median, low, high;
} bench_row;

#define SUITE(name) bool bench_##name(bench *self);
#include "suites.inc"
#undef SUITE

static const struct {
    const char *name;
    bool (*run)(bench *self);
} suites[] = {
#define SUITE(name) {#name, bench_##name},
#include "suites.inc"
#undef SUITE
};

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double bench_now(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
double bench_wall(void) { return seconds_on(CLOCK_MONOTONIC); }

static void add_row(bench *self, const char *name, bench_row row) {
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
        int decimals = row.median < 100 ? 2 : 0;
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

/* Each block is preceded by its size. */
static void *metered(void *user, void *block, size_t size) {
    enum { HEADER = 16 };
    bench_meter *meter = user;
    size_t *old = block ? (size_t *)(void *)((char *)block - HEADER) : NULL;
    size_t before = old ? *old : 0;
    size_t *fresh = size ? realloc(old, size + HEADER) : NULL;
    if (size && !fresh) return NULL;
    if (!size) free(old);
    meter->bytes += size - before;
    meter->calls += size > 0;
    if (meter->bytes > meter->peak) meter->peak = meter->bytes;
    if (!fresh) return NULL;
    *fresh = size;
    return (char *)fresh + HEADER;
}

grue_allocator bench_allocator(bench_meter *meter) { return (grue_allocator){metered, meter}; }

static bool write_json(const bench *self, const char *path) {
    json_t *rows = json_array();
    for (const bench_row *row = self->rows; row < self->rows + self->row_count; row++)
        json_array_append_new(
            rows, row->skipped ? json_pack("{ssssss}", "suite", row->suite, "name", row->name,
                                           "skipped", row->skipped)
                               : json_pack("{sssssssfsfsf}", "suite", row->suite, "name", row->name,
                                           "unit", row->unit, "median", row->median, "low",
                                           row->low, "high", row->high));
    bool written = json_dump_file(rows, path, JSON_INDENT(1) | JSON_REAL_PRECISION(6)) == 0;
    json_decref(rows);
    if (!written) (void)fprintf(stderr, "grue_bench: cannot write %s\n", path);
    return written;
}

static int usage(void) {
    (void)fprintf(
        stderr, "usage: grue_bench [--small] [--json FILE] [--data FOLDER] [SUITE]\n"
                "       grue_bench --world guards|monsters [--actors N] [--threads N] [--detail]\n"
                "                  [--settle TICKS] [--ticks TICKS] [--write FOLDER]\nsuites:");
    for (size_t i = 0; i < sizeof suites / sizeof *suites; i++)
        (void)fprintf(stderr, " %s", suites[i].name);
    (void)fprintf(stderr, "\n");
    return 2;
}

typedef struct option {
    const char *name;
    bool *flag;
    const char **text;
    int32_t *count;
} option;

static bool take_value(const option *wanted, const char *value) {
    if (!value) return false;
    if (wanted->text) return (*wanted->text = value) != NULL;
    char *end = NULL;
    long count = strtol(value, &end, 10);
    *wanted->count = (int32_t)count;
    return !*end && count >= 1 && count <= 1000000;
}

static bool read_options(bench *self, char **words, const char **json, const char **only) {
    const option options[] = {{"--small", &self->small},
                              {"--detail", &self->one.detail},
                              {"--json", .text = json},
                              {"--data", .text = &self->data},
                              {"--world", .text = &self->one.world},
                              {"--write", .text = &self->one.folder},
                              {"--actors", .count = &self->one.actors},
                              {"--threads", .count = &self->one.threads},
                              {"--settle", .count = &self->one.settling},
                              {"--ticks", .count = &self->one.ticks},
                              {0}};
    for (; *words; words++) {
        const option *found = options;
        while (found->name && strcmp(found->name, *words) != 0) found++;
        if (found->flag)
            *found->flag = true;
        else if (!found->name && **words != '-' && !*only)
            *only = *words;
        else if (!found->name || !take_value(found, *++words))
            return false;
    }
    if (self->one.world) *only = "worlds";
    return true;
}

int main(int argc, char **argv) {
    bench self = {.data = "../shared/data"};
    const char *json = NULL;
    const char *only = NULL;
    if (argc < 1 || !read_options(&self, argv + 1, &json, &only)) return usage();
    struct stat folder;
    if (stat(self.data, &folder) != 0) self.data = NULL;
    bool passed = true;
    for (size_t i = 0; i < sizeof suites / sizeof *suites; i++) {
        if (only && strcmp(only, suites[i].name) != 0) continue;
        self.suite = suites[i].name;
        if (suites[i].run(&self)) continue;
        (void)fprintf(stderr, "grue_bench: the suite `%s` failed\n", self.suite);
        passed = false;
    }
    if (json && !write_json(&self, json)) passed = false;
    free(self.rows);
    return !self.suite ? usage() : !passed;
}

/* For the command's pool of threads, which the benchmarks borrow. */
void *cli_zeroed(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) exit(2);
    return block;
}
