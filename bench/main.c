#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

/* Prints the targets, and writes all as JSON if there is a path. */
static bool close_table(const bench *self, const char *path) {
    json_t *targets = json_array();
    bool whole = self->one.world || bench_close_with_targets(self, targets);
    json_t *all = json_pack("{soso}", "rows", bench_rows_as_json(self), "targets", targets);
    bool written = !path || json_dump_file(all, path, JSON_INDENT(1) | JSON_REAL_PRECISION(6)) == 0;
    json_decref(all);
    if (!written) (void)fprintf(stderr, "grue_bench: cannot write %s\n", path);
    return whole && written;
}

static int usage(void) {
    (void)fprintf(
        stderr,
        "usage: grue_bench [--small] [--json FILE] [--data FOLDER] [SUITE]\n"
        "       grue_bench --world guards|monsters|hunters [--actors N] [--threads N]\n"
        "                  [--detail] [--settle TICKS] [--ticks TICKS] [--write FOLDER]\nsuites:");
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
    if (!close_table(&self, json)) passed = false;
    free(self.rows);
    return !self.suite ? usage() : !passed;
}

/* For the command's pool of threads, which the benchmarks borrow. */
void *cli_zeroed(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) exit(2);
    return block;
}
