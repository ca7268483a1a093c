/* Loading the largest import, from files in memory. */
#include "stage.h"

#include <stdio.h>
#include <string.h>

enum { SAMPLES = 7 };

static size_t bytes_in(const bench_files *files) {
    size_t bytes = 0;
    for (int32_t i = 0; i < files->count; i++) bytes += strlen(files->texts[i]);
    return bytes;
}

/* Tries each server's tables under each rule set, and keeps whichever makes the most content. */
static bool import_largest(const bench *self, bench_files *largest, char name[32]) {
    for (int32_t i = 0; i < (self->small ? 1 : 4); i++) {
        grue_dialect dialect = i / 2 ? GRUE_DIALECT_HERCULES : GRUE_DIALECT_RATHENA;
        bench_files files = {0};
        bool made = bench_import(self, &files, dialect, i % 2, NULL);
        if (made && bytes_in(&files) > bytes_in(largest)) {
            bench_files smaller = *largest;
            *largest = files;
            files = smaller;
            (void)snprintf(name, 32, "%s %s", i / 2 ? "Hercules" : "rAthena",
                           i % 2 ? "re" : "pre-re");
        }
        bench_free_files(&files);
        if (!made) return false;
    }
    return true;
}

static void say(bench *self, const char *import, const char *what, const char *unit,
                double *samples, int32_t count) {
    char name[BENCH_NAME];
    (void)snprintf(name, sizeof name, "the largest import, %s: %s", import, what);
    (void)bench_report(self, name, unit, samples, count);
}

bool bench_loading(bench *self) {
    if (!self->data) {
        bench_skip(self, "the largest import", "the folder of monster tables is absent");
        return true;
    }
    char import[32] = "";
    bench_files files = {0};
    double times[SAMPLES], creatures = 0;
    int32_t count = self->small ? 1 : SAMPLES;
    bool ran = import_largest(self, &files, import);
    for (int32_t i = 0; ran && i < count; i++) {
        bench_content content;
        double began = bench_now();
        ran = bench_load(&content, "main.yaml", NULL, &files);
        times[i] = (bench_now() - began) * 1e3;
        if (ran) creatures = grue_pack_count(content.pack, "creatures");
        bench_unload(&content);
    }
    if (ran) {
        say(self, import, "creatures", "", &creatures, 1);
        say(self, import, "text", "KiB", &(double){(double)bytes_in(&files) / 1024}, 1);
        say(self, import, "load", "ms", times, count);
    }
    bench_free_files(&files);
    return ran;
}
