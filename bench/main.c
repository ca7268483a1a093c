#include "options.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

enum { SUITES = sizeof suites / sizeof *suites, BAD_INPUT = 2 };

static void list_suites(FILE *to) {
    (void)fputs("The suites are:", to);
    for (size_t i = 0; i < SUITES; i++) (void)fprintf(to, " %s", suites[i].name);
    (void)fputs("\n", to);
}

static bool is_suite(const char *name) {
    for (size_t i = 0; i < SUITES; i++)
        if (strcmp(name, suites[i].name) == 0) return true;
    (void)bench_refuse("there is no suite `%s`", name);
    list_suites(stderr);
    return false;
}

/* Before the run, so that none is wasted; to append, so that a run that is stopped loses no earlier
 * results. With "-", the table makes way. */
static FILE *open_json(const char *path) {
    if (strcmp(path, "-") != 0) return fopen(path, "a");
    int out = dup(STDOUT_FILENO);
    return out < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ? NULL : fdopen(out, "w");
}

static bool write_json(const json_t *all, FILE *file, const char *path) {
    if (strcmp(path, "-") != 0) file = freopen(path, "w", file);
    bool written = file && json_dumpf(all, file, JSON_INDENT(1) | JSON_REAL_PRECISION(6)) == 0;
    if (file && fclose(file) != 0) written = false;
    return written || bench_refuse("cannot write %s", path);
}

/* Prints the targets, and writes all as JSON if there is a file. */
static bool close_table(const bench *self, FILE *file, const char *path) {
    json_t *targets = json_array();
    bool whole = self->one.world || bench_close_with_targets(self, targets);
    json_t *all = json_pack("{soso}", "rows", bench_rows_as_json(self), "targets", targets);
    bool written = !file || write_json(all, file, path);
    json_decref(all);
    return whole && written;
}

static bool run_suites(bench *self, const char *only) {
    bool passed = true;
    for (size_t i = 0; i < SUITES; i++) {
        if (only && strcmp(only, suites[i].name) != 0) continue;
        self->suite = suites[i].name;
        if (!suites[i].run(self)) passed = bench_refuse("the suite `%s` failed", self->suite);
    }
    return passed;
}

int main(int argc, char **argv) {
    bench self = {0};
    bench_options options = {0};
    if (argc < 1 || !bench_read_options(&self, &options, argv + 1)) return BAD_INPUT;
    if (options.help) {
        bench_print_help();
        (void)puts("");
        list_suites(stdout);
        return 0;
    }
    if (options.suite && !is_suite(options.suite)) return BAD_INPUT;
    FILE *json = options.json ? open_json(options.json) : NULL;
    if (options.json && !json) {
        perror(options.json);
        return BAD_INPUT;
    }
    bool passed = run_suites(&self, options.suite);
    passed = close_table(&self, json, options.json) && passed;
    free(self.rows);
    return !passed;
}

/* For the command's pool of threads, which the benchmarks borrow. */
void *cli_zeroed(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) exit(2);
    return block;
}
