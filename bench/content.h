/* Loading content for a benchmark. */
#ifndef BENCH_CONTENT_H
#define BENCH_CONTENT_H

#include "grue/content.h"

/* Files that exist only in memory. Names and texts are owned. */
typedef struct bench_files {
    char *names[64], *texts[64];
    int32_t count;
} bench_files;

/* Takes `text`, which may be null after a failed allocation. */
bool bench_add_file(bench_files *files, const char *name, char *text);
bool bench_write_files(const bench_files *files, const char *folder);
void bench_free_files(bench_files *files);
char *bench_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

typedef struct bench_content {
    grue_schema *schema;
    grue_pack *pack;
} bench_content;

/* With the arena and the formats registered. It reads `text` if given, and `files` or else the
 * disk. Prints any errors. */
bool bench_load(bench_content *content, const char *path, const char *text, bench_files *files);
void bench_unload(bench_content *content);

#endif
