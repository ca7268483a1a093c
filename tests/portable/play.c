/* Plays scenarios to their end and prints each one's hash, where there is no `grue run`. */
#include "grue/arena.h"
#include "grue/formats.h"

#include <inttypes.h>
#include <stdio.h>

static grue_status play(const grue_pack *pack, const char *path) {
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    grue_arena *arena = NULL;
    grue_status status = grue_arena_create(&def, &arena);
    while (!status && !grue_arena_ended(arena)) status = grue_arena_tick(arena);
    if (!status) printf("%016" PRIx64 " %s\n", grue_arena_hash(arena), path);
    if (arena) grue_arena_destroy(arena);
    return status;
}

static grue_status load_and_play(const grue_schema *schema, const char *path) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = path;
    grue_pack *pack = NULL;
    grue_status status = grue_pack_load(&def, &pack, NULL);
    if (!status) status = play(pack, path);
    if (pack) grue_pack_destroy(pack);
    return status;
}

int main(int count, char **paths) {
    grue_schema *schema = NULL;
    grue_status status = grue_schema_create(NULL, &schema);
    if (!status) status = grue_arena_register(schema);
    if (!status) status = grue_formats_register(schema);
    for (int i = 1; i < count && !status; i++) status = load_and_play(schema, paths[i]);
    if (status) (void)fprintf(stderr, "play: %s\n", grue_status_text(status));
    if (schema) grue_schema_destroy(schema);
    return status != GRUE_OK;
}
