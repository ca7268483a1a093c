#include "content.h"

#include "grue/arena.h"
#include "grue/formats.h"

#include <stdio.h>

bool bench_load(bench_content *content, const char *path, const char *text) {
    *content = (bench_content){0};
    if (grue_schema_create(NULL, &content->schema) || grue_arena_register(content->schema) ||
        grue_formats_register(content->schema))
        return false;
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = content->schema;
    def.path = path;
    def.text = text;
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
