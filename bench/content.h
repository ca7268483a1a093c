/* Loading content for a benchmark. */
#ifndef BENCH_CONTENT_H
#define BENCH_CONTENT_H

#include "grue/content.h"

typedef struct bench_content {
    grue_schema *schema;
    grue_pack *pack;
} bench_content;

/* With the arena and the formats registered. `text` may be null, to read `path`. Prints any errors.
 */
bool bench_load(bench_content *content, const char *path, const char *text);
void bench_unload(bench_content *content);

#endif
