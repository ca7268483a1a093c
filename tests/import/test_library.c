/* The importer through its C interface: failed allocations, damaged files and misuse. */
#include "check.h"
#include "grue/arena.h"
#include "grue/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Serves the fixtures and a small map, and damages the file that is opened `victim`-th. */
typedef struct disk {
    char bytes[1 << 13];
    size_t size, at;
    int opened, victim;
    grue_random random;
} disk;

static size_t make_map(char *bytes, bool single) {
    static const char cache[] = "\0\0\0\0\1\0\0\0fen\0\0\0\0\0\0\0\0\0", alone[18] = "\1";
    static const Bytef cells[12 * 10] = {1, 5, 3};
    size_t at = single ? sizeof alone : sizeof cache - 1;
    memcpy(bytes, single ? alone : cache, at);
    uLongf size = 200;
    assert_int_equal(compress((Bytef *)bytes + at + 8, &size, cells, sizeof cells), Z_OK);
    memcpy(bytes + at, (char[8]){12, 0, 10, 0, (char)size}, 8);
    return at + 8 + size;
}

static void damage(disk *d) {
    static const char signs[] = "{}[]():,\"'/*\\\t\n -&#0x9\xFF\xC3";
    for (uint64_t left = 1 + grue_random_next(&d->random) % 3; left > 0; left--) {
        size_t at = grue_random_next(&d->random) % d->size;
        uint64_t roll = grue_random_next(&d->random);
        if (roll % 16 == 0)
            d->size = at + 1;
        else if (roll % 16 < 6)
            d->bytes[at] = d->bytes[(roll >> 8) % d->size];
        else
            d->bytes[at] = signs[(roll >> 8) % sizeof signs];
    }
}

static void *open_file(void *user, const char *path) {
    disk *d = user;
    d->at = 0;
    if (strstr(path, "db/map_cache.dat") || strstr(path, "fen.mcache")) {
        d->size = make_map(d->bytes, strstr(path, "fen.mcache"));
    } else {
        FILE *file = fopen(path, "rb");
        if (!file) return NULL;
        d->size = fread(d->bytes, 1, sizeof d->bytes, file);
        fclose(file);
    }
    if (++d->opened == d->victim) damage(d);
    return d;
}

static int64_t read_file(void *user, void *file, void *buffer, size_t size) {
    (void)user;
    disk *d = file;
    if (size > d->size - d->at) size = d->size - d->at;
    memcpy(buffer, d->bytes + d->at, size);
    d->at += size;
    return (int64_t)size;
}

static void close_file(void *user, void *file) {
    (void)user;
    (void)file;
}

static grue_import_def fen(grue_dialect dialect, disk *d) {
    static const char *const lists[] = {"npc/pre-re/mobs/fen.txt"};
    grue_import_def def;
    grue_import_defaults(&def, sizeof def);
    def.dialect = dialect;
    def.root = dialect == GRUE_DIALECT_RATHENA ? "tests/import/rathena" : "tests/import/hercules";
    def.map = "fen";
    def.spawn_lists = lists;
    def.spawn_list_count = 1;
    def.files = (grue_files){open_file, read_file, close_file, d};
    return def;
}

typedef struct budget {
    int left, live;
} budget;

static void *fail_once(void *user, void *block, size_t size) {
    budget *b = user;
    if (size && b->left-- == 0) return NULL;
    b->live += (size && !block) - (!size && block);
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

TEST(every_allocation_may_fail) {
    for (grue_dialect dialect = GRUE_DIALECT_RATHENA; dialect <= GRUE_DIALECT_HERCULES; dialect++) {
        grue_status status = GRUE_ERROR_MEMORY;
        for (int allowed = 0; status == GRUE_ERROR_MEMORY; allowed++) {
            disk d = {0};
            budget b = {allowed};
            grue_import_def def = fen(dialect, &d);
            def.allocator = (grue_allocator){fail_once, &b};
            grue_import *import;
            status = grue_import_run(&def, &import);
            assert_int_equal(status, b.left < 0 ? GRUE_ERROR_MEMORY : GRUE_OK);
            if (status == GRUE_OK) assert_int_equal(grue_import_summary(import)->spawned, 6);
            grue_import_destroy(import);
            assert_int_equal(b.live, 0);
        }
    }
}

/* ---- Loading the result straight from memory ---- */

static void *open_result(void *import, const char *path) {
    const grue_import_file *file;
    for (int32_t i = 0; (file = grue_import_file_get(import, i)); i++)
        if (!strcmp(file->name, path)) {
            disk *d = calloc(1, sizeof *d);
            if (!d || file->length > sizeof d->bytes) abort();
            memcpy(d->bytes, file->text, d->size = file->length);
            return d;
        }
    return NULL;
}

static void close_result(void *import, void *file) {
    (void)import;
    free(file);
}

static void assert_loads(const grue_schema *schema, grue_import *import) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = "main.yaml";
    def.files = (grue_files){open_result, read_file, close_result, import};
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    if (grue_pack_load(&def, &pack, &diagnostics) != GRUE_OK)
        fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    assert_int_equal(grue_pack_count(pack, "creatures"), grue_import_summary(import)->creatures);
    grue_diagnostics_destroy(diagnostics);
    grue_pack_destroy(pack);
}

TEST(a_damaged_server_is_refused_or_gives_content_that_loads) {
    grue_schema *schema;
    assert_int_equal(grue_schema_create(NULL, &schema), GRUE_OK);
    assert_int_equal(grue_arena_register(schema), GRUE_OK);
    int refused = 0, rounds = 300;
    for (int seed = 0; seed < rounds; seed++) {
        disk d = {.victim = 1 + seed / 2 % 7, .random = grue_random_stream((uint64_t)seed, "")};
        grue_import_def def = fen(seed % 2 ? GRUE_DIALECT_HERCULES : GRUE_DIALECT_RATHENA, &d);
        grue_import *import;
        if (grue_import_run(&def, &import) == GRUE_OK) {
            assert_loads(schema, import);
        } else {
            refused++;
            const grue_diagnostic *last =
                grue_import_diagnostic(import, grue_import_summary(import)->warnings);
            assert_int_equal(last->severity, GRUE_SEVERITY_ERROR);
            assert_null(grue_import_file_get(import, 0));
        }
        grue_import_destroy(import);
    }
    assert_in_range(refused, rounds / 10, rounds * 9 / 10);
    grue_schema_destroy(schema);
}

TEST(misuse_is_an_error) {
    disk d = {0};
    grue_import_def defs[4];
    for (int i = 0; i < 4; i++) defs[i] = fen(GRUE_DIALECT_RATHENA, &d);
    defs[0].size = 0;
    defs[1].root = NULL;
    defs[2].spawn_lists = NULL;
    defs[3].players = -1;
    grue_import *import;
    for (int i = 0; i < 4; i++)
        assert_int_equal(grue_import_run(&defs[i], &import), GRUE_ERROR_ARGUMENT);
    assert_null(import);
    assert_int_equal(grue_import_run(NULL, &import), GRUE_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_damaged_server_is_refused_or_gives_content_that_loads),
        cmocka_unit_test(misuse_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
