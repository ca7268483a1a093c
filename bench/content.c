#include "content.h"

#include "grue/arena.h"
#include "grue/formats.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *bench_text(const char *format, ...) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) return NULL;
    va_list list;
    va_start(list, format);
    (void)vfprintf(stream, format, list);
    va_end(list);
    (void)fclose(stream);
    return text;
}

bool bench_add_file(bench_files *files, const char *name, char *text) {
    char *copy = text && files->count < 64 ? strdup(name) : NULL;
    if (!copy) {
        free(text);
        return false;
    }
    files->names[files->count] = copy;
    files->texts[files->count++] = text;
    return true;
}

bool bench_write_files(const bench_files *files, const char *folder) {
    (void)mkdir(folder, 0777); /* if it fails and is not there, the first file says why */
    for (int32_t i = 0; i < files->count; i++) {
        char *path = bench_text("%s/%s", folder, files->names[i]);
        FILE *file = path ? fopen(path, "w") : NULL;
        bool written = file && fputs(files->texts[i], file) >= 0;
        if (file && fclose(file) != 0) written = false;
        if (!written) perror(path);
        free(path);
        if (!written) return false;
    }
    return true;
}

void bench_free_files(bench_files *files) {
    for (int32_t i = 0; i < files->count; i++) {
        free(files->names[i]);
        free(files->texts[i]);
    }
    files->count = 0;
}

static void *open_file(void *user, const char *path) {
    const bench_files *files = user;
    for (int32_t i = 0; i < files->count; i++)
        if (strcmp(files->names[i], path) == 0)
            return fmemopen(files->texts[i], strlen(files->texts[i]), "r");
    return NULL;
}

static int64_t read_file(void *user, void *file, void *buffer, size_t size) {
    (void)user;
    return (int64_t)fread(buffer, 1, size, file);
}

static void close_file(void *user, void *file) {
    (void)user;
    (void)fclose(file);
}

bool bench_load(bench_content *content, const char *path, const char *text, bench_files *files) {
    *content = (bench_content){0};
    if (grue_schema_create(NULL, &content->schema) || grue_arena_register(content->schema) ||
        grue_formats_register(content->schema))
        return false;
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = content->schema;
    def.path = path;
    def.text = text;
    if (files) def.files = (grue_files){open_file, read_file, close_file, files};
    grue_diagnostics *diagnostics = NULL;
    bool loaded = !grue_pack_load(&def, &content->pack, &diagnostics);
    for (int32_t i = 0; !loaded && i < grue_diagnostics_count(diagnostics); i++)
        (void)fprintf(stderr, "%s\n", grue_diagnostics_get(diagnostics, i)->text);
    grue_diagnostics_destroy(diagnostics);
    return loaded;
}

void bench_unload(bench_content *content) {
    grue_pack_destroy(content->pack);
    grue_schema_destroy(content->schema);
    *content = (bench_content){0};
}
