/* The targets that read files. They see the input's own files, and never the disk. */
#include "fuzz.h"

#include "grue/formats.h"
#include "grue/import.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ACTORS = 200, MOST_CELLS = 1 << 16 }; /* more is legal, but too slow to play here */

typedef struct span {
    const uint8_t *at, *end;
} span;

typedef struct bundle {
    span bytes;
    const char *first; /* the path of the file that has no heading */
} bundle;

static const char HEADING[] = "\n==> ";

static bool take(span *bytes, const char *text) {
    size_t length = strlen(text);
    if ((size_t)(bytes->end - bytes->at) < length || memcmp(bytes->at, text, length) != 0)
        return false;
    bytes->at += length;
    return true;
}

/* Gives what comes before the next heading, and moves past that heading's arrow. */
static span next_file(span *rest) {
    span file = {rest->at, rest->at};
    while (rest->at < rest->end && !(*rest->at == '\n' && take(rest, HEADING)))
        file.end = ++rest->at;
    return file;
}

static void *open_span(span bytes) {
    span *file = malloc(sizeof *file);
    REQUIRE(file);
    *file = bytes;
    return file;
}

static void *open_bundled(void *user, const char *path) {
    const bundle *all = user;
    span rest = all->bytes, file = next_file(&rest);
    if (strcmp(path, all->first) == 0) return open_span(file);
    while (rest.at < rest.end) {
        file = next_file(&rest);
        if (take(&file, path) && take(&file, "\n")) return open_span(file);
    }
    return NULL;
}

static int64_t read_span(void *user, void *handle, void *buffer, size_t size) {
    (void)user;
    span *file = handle;
    if (size > (size_t)(file->end - file->at)) size = (size_t)(file->end - file->at);
    memcpy(buffer, file->at, size);
    file->at += size;
    return (int64_t)size;
}

static void close_span(void *user, void *file) {
    (void)user;
    free(file);
}

static grue_files files_of(bundle *all) {
    return (grue_files){open_bundled, read_span, close_span, all};
}

static void play(const grue_pack *pack) {
    const grue_level *level = grue_pack_level(pack);
    if (level->width * level->height > MOST_CELLS) return;
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    def.allocator = FUZZ_MEMORY;
    def.trace = GRUE_TRACE_DECISIONS;
    grue_arena *arena;
    if (grue_arena_create(&def, &arena)) return;
    if (grue_arena_body_count(arena) <= MOST_ACTORS) fuzz_play(arena, 12);
    grue_arena_destroy(arena);
}

/* A load fails exactly when it gives an error, unless memory ran out. */
static grue_status load(grue_files files, const char *path, const char *text) {
    grue_load_def def = {sizeof def,  fuzz_schema(),  path,
                         text,        .files = files, .allocator = FUZZ_MEMORY,
                         .lint = true};
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    grue_status status = grue_pack_load(&def, &pack, &diagnostics);
    bool has_error = false;
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++) {
        const grue_diagnostic *said = grue_diagnostics_get(diagnostics, i);
        REQUIRE(strlen(said->text) > 0 && strlen(said->message) > 0);
        has_error |= said->severity == GRUE_SEVERITY_ERROR;
    }
    REQUIRE(status == GRUE_ERROR_MEMORY || has_error == (status != GRUE_OK));
    grue_diagnostics_destroy(diagnostics);
    if (pack) play(pack);
    grue_pack_destroy(pack);
    return status;
}

static bool load_bundle(const uint8_t *data, size_t size, const char *first, const char *text) {
    bundle all = {{data, data + size}, first};
    return load(files_of(&all), "main.yaml", text) == GRUE_OK;
}

static bool has_large_number(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        double number = 0;
        if (i > 0 && data[i - 1] >= '.' && data[i - 1] <= '9') continue;
        if (grue_parse_number((const char *)data + i, size - i, &number) && number > 99)
            return true;
        if (i > 0 && (data[i] == 'e' || data[i] == 'E') && data[i - 1] == '.') return true;
    }
    return false;
}

#define ON_THE_MESH                                                                                \
    "factions: {a: {hostile: [b]}, b: {}}\n"                                                       \
    "creatures: {wolf: {brain: mob_aggressive, faction: a}, hare: {brain: mob_passive, "           \
    "faction: b, wander_pause: 0.1s}}\n"                                                           \
    "actors: {ann: {creature: wolf, at: [1, 1]}, bob: {creature: hare, at: [5, 3, 1]}}\n"

/* A wide level is legal but slow to build, so one with large numbers is read in micrometres. */
bool fuzz_obj(const uint8_t *data, size_t size) {
    return load_bundle(
        data, size, "level.obj",
        has_large_number(data, size)
            ? "grue: 1\nlevel: {file: level.obj, mesh: {unit: 0.000001m, voxel: 4m}}\n" ON_THE_MESH
            : "grue: 1\nlevel: {file: level.obj, mesh: {voxel: 0.35m}}\n" ON_THE_MESH);
}

bool fuzz_content(const uint8_t *data, size_t size) {
    return load_bundle(data, size, "main.yaml", NULL);
}

/* The input is a line of steps, which can hold any expression. */
bool fuzz_expression(const uint8_t *data, size_t size) {
    static const char HEAD[] =
        "grue: 1\nlevel: {size: [9, 9]}\nfactions: {a: {hostile: [b]}, b: {}}\n"
        "actions: {jab: {range: 2m, windup: 0.2s, damage: 1..3}}\n"
        "variables: {n: 1}\nroutes: {round: [[1, 1], [5, 5]]}\n"
        "actors: {ann: {creature: fencer, at: [2, 2]}, bob: {creature: post, at: [4, 2]}}\n"
        "creatures:\n  post: {faction: b}\n"
        "  fencer:\n    faction: a\n    brain: fighter\n"
        "    sight: {cones: {all: {arc: 360deg, range: 9m, notice: 0s}}}\n    battle: '";
    grue_buffer text = {0};
    fuzz_append(&text, HEAD, sizeof HEAD - 1);
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '\'') fuzz_append(&text, "'", 1);
        fuzz_append(&text, data[i] == '\n' ? (const uint8_t *)" " : &data[i], 1);
    }
    fuzz_append(&text, "'\n", 3);
    bool loaded = load_bundle(data, 0, "", (const char *)text.data);
    grue_buffer_free(&text);
    return loaded;
}

#define WITH_LEVEL(file) "grue: 1\ncreatures: {thief: {brain: guard}}\nlevel: {file: " file "}"

bool fuzz_movingai(const uint8_t *data, size_t size) {
    return load_bundle(data, size, "a.map", WITH_LEVEL("a.map"));
}

bool fuzz_tiled(const uint8_t *data, size_t size) {
    return load_bundle(data, size, "a.tmx", WITH_LEVEL("a.tmx"));
}

bool fuzz_ldtk(const uint8_t *data, size_t size) {
    return load_bundle(data, size, "a.ldtk", WITH_LEVEL("a.ldtk"));
}

bool fuzz_queries(const uint8_t *data, size_t size) {
    static const grue_level level = {.width = 3, .height = 2};
    bundle all = {{data, data + size}, "a.scen"};
    grue_scen_def def = {sizeof def, all.first, NULL, files_of(&all), FUZZ_MEMORY};
    grue_scen scen;
    bool accepted = grue_scen_read(&def, &scen, sizeof scen) == GRUE_OK;
    REQUIRE(accepted == !scen.error[0]);
    grue_scen_free(&scen);
    def.level = &level;
    (void)grue_scen_read(&def, &scen, sizeof scen);
    for (const grue_scen_query *q = scen.queries; q && q < scen.queries + scen.count; q++)
        REQUIRE((uint32_t)q->start_x < 3 && (uint32_t)q->goal_x < 3 && (uint32_t)q->start_y < 2 &&
                (uint32_t)q->goal_y < 2);
    grue_scen_free(&scen);
    return accepted;
}

static void *open_imported(void *import, const char *path) {
    const grue_import_file *file;
    for (int32_t i = 0; (file = grue_import_file_get(import, i)); i++) {
        const uint8_t *text = (const uint8_t *)file->text;
        if (strcmp(file->name, path) == 0) return open_span((span){text, text + file->length});
    }
    return NULL;
}

/* Whatever an import writes must load. */
static bool run_import(const uint8_t *data, size_t size, grue_dialect dialect) {
    static const char *const lists[] = {"spawns.txt"};
    bundle all = {{data, data + size}, "server/spawns.txt"};
    grue_import_def def = {sizeof def,
                           dialect,
                           false,
                           "server",
                           "fen",
                           lists,
                           1,
                           .files = files_of(&all),
                           .allocator = FUZZ_MEMORY};
    grue_import *import;
    bool accepted = grue_import_run(&def, &import) == GRUE_OK;
    if (accepted && grue_import_summary(import)->spawned <= MOST_ACTORS) {
        grue_files written = {open_imported, read_span, close_span, import};
        grue_status status = load(written, "main.yaml", NULL);
        REQUIRE(status == GRUE_OK || status == GRUE_ERROR_MEMORY);
    }
    grue_import_destroy(import);
    return accepted;
}

bool fuzz_rathena(const uint8_t *data, size_t size) {
    return run_import(data, size, GRUE_DIALECT_RATHENA);
}

bool fuzz_hercules(const uint8_t *data, size_t size) {
    return run_import(data, size, GRUE_DIALECT_HERCULES);
}
