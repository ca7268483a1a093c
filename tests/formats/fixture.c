#include "fixture.h"

#include "content/loader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum { MOST_FILES = 32, TEXT_SIZE = 1 << 17 };

static struct {
    char path[64], *bytes;
    size_t size;
} files[MOST_FILES];
static int64_t countdown, blocks;
static bool failed;
static size_t largest;
static grue_schema *schema;
static grue_pack *pack;
static grue_diagnostics *diagnostics;

/* ---- Files and memory ---- */

static int file_slot(const char *path) {
    int i = 0;
    while (files[i].bytes && strcmp(files[i].path, path) != 0) i++;
    assert_true(i < MOST_FILES - 1);
    return i;
}

void put_bytes(const char *path, const void *bytes, size_t size) {
    int i = file_slot(path);
    free(files[i].bytes);
    (void)snprintf(files[i].path, sizeof files[i].path, "%s", path);
    files[i].bytes = memcpy(malloc(size + 1), bytes, size);
    files[i].size = size;
}

void put_file(const char *path, const char *text) {
    put_bytes(path, text, strlen(text));
    char *bytes = files[file_slot(path)].bytes;
    for (size_t i = 0; text[i]; i++)
        if (text[i] == '\'') bytes[i] = '"';
}

/* One of ours, or else one on the disk. Wine's tmpfile fails when several tests use it at once. */
typedef struct opened {
    const char *at;
    size_t left;
    FILE *disk;
} opened;

static void *open_file(void *user, const char *path) {
    (void)user;
    int i = file_slot(path);
    opened file = {files[i].bytes, files[i].size, files[i].bytes ? NULL : fopen(path, "rb")};
    return file.at || file.disk ? memcpy(malloc(sizeof file), &file, sizeof file) : NULL;
}

static int64_t read_file(void *user, void *handle, void *buffer, size_t size) {
    (void)user;
    opened *file = handle;
    if (file->disk) return (int64_t)fread(buffer, 1, size, file->disk);
    if (size > file->left) size = file->left;
    memcpy(buffer, file->at, size);
    file->at += size;
    file->left -= size;
    return (int64_t)size;
}

static void close_file(void *user, void *handle) {
    (void)user;
    opened *file = handle;
    if (file->disk) (void)fclose(file->disk);
    free(file);
}

grue_files fixture_files(void) { return (grue_files){open_file, read_file, close_file}; }

static void *resize(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) {
        blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (size > largest) largest = size;
    if (countdown && --countdown == 0) {
        failed = true;
        return NULL;
    }
    blocks += block == NULL;
    return realloc(block, size);
}

grue_allocator fixture_allocator(void) { return (grue_allocator){resize}; }
bool allocation_failed(void) { return failed; }
int64_t blocks_in_use(void) { return blocks; }
size_t largest_allocation(void) { return largest; }

void fail_allocation(int64_t n) {
    countdown = n;
    failed = false;
}

/* ---- A schema with just the sections that maps write, read as they come ---- */

#define ANY(name)                                                                                  \
    { name, GRUE_FIELD_NODE, 0, "Anything." }
#define TYPE(fields)                                                                               \
    { "entry", sizeof(void *), fields, sizeof(fields) / sizeof *(fields) }

static void create_schema(void) {
    static const grue_field creature[] = {ANY("hp")};
    static const grue_field actor[] = {ANY("creature"), ANY("at"), ANY("facing"), ANY("player"),
                                       ANY("route"),    ANY("hp"), ANY("master"), ANY("stats")};
    static const grue_field route[] = {
        ANY("points"), {"mode", GRUE_FIELD_CHOICE, 0, "How.", .of = "loop|back_and_forth"}};
    static const grue_field lamp[] = {ANY("at"), ANY("radius"), ANY("lit")};
    static const grue_field region[] = {ANY("area"), ANY("wake")};
    static const grue_field mark[] = {ANY("kind"), ANY("at"), ANY("facing")};
    static const grue_type types[] = {TYPE(creature), TYPE(actor),  TYPE(route),
                                      TYPE(lamp),     TYPE(region), TYPE(mark)};
    static const grue_kind kinds[] = {{"creatures", "creature", "Kinds.", GRUE_KIND_SECTION},
                                      {"actors", "actor", "Bodies.", GRUE_KIND_SECTION},
                                      {"routes", "route", "Walks.", GRUE_KIND_SECTION},
                                      {"lamps", "lamp", "Lights.", GRUE_KIND_SECTION},
                                      {"regions", "region", "Areas.", GRUE_KIND_SECTION},
                                      {"marks", "mark", "Places.", GRUE_KIND_SECTION}};
    assert_int_equal(gr_schema_create(NULL, &schema), GRUE_OK);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        assert_int_equal(grue_schema_add_kind(schema, &kinds[i]), GRUE_OK);
        assert_int_equal(grue_schema_add_fields(schema, kinds[i].name, &types[i]), GRUE_OK);
    }
    assert_int_equal(grue_formats_register(schema), GRUE_OK);
}

/* ---- Loading ---- */

int unload(void **state) {
    (void)state;
    grue_pack_destroy(pack);
    grue_diagnostics_destroy(diagnostics);
    pack = NULL;
    diagnostics = NULL;
    return blocks != 0;
}

grue_status load(const char *path, const char *options) {
    if (!schema) create_schema();
    assert_int_equal(unload(NULL), 0);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = "main.yaml";
    def.text =
        text_of("grue: 1\ncreatures: {sentry: {hp: 1}, thief: {hp: 1}}\nlevel: {%s%s,\n%s}\n",
                path ? "file: " : "size: [2, 2]", path ? path : "", options);
    def.files = fixture_files();
    def.allocator = fixture_allocator();
    largest = 0;
    return grue_pack_load(&def, &pack, &diagnostics);
}

static void print_diagnostics(void) {
    for (int32_t i = 0; i < diagnostic_count(); i++)
        print_error("%s\n", grue_diagnostics_get(diagnostics, i)->text);
}

void load_text(const char *path, const char *text, const char *options) {
    put_file(path, text);
    grue_status status = load(path, options);
    if (status != GRUE_OK) print_diagnostics();
    assert_int_equal(status, GRUE_OK);
}

void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("no \"%s\" in \"%s\"", part, text);
}

void assert_error(const char *place, const char *cause) {
    assert_null(pack);
    if (diagnostic_count() != 1) print_diagnostics();
    assert_int_equal(diagnostic_count(), 1);
    const grue_diagnostic *error = grue_diagnostics_get(diagnostics, 0);
    assert_int_equal(error->severity, GRUE_SEVERITY_ERROR);
    if (strncmp(error->text, place, strlen(place)) != 0)
        fail_msg("not at %s: %s", place, error->text);
    assert_holds(error->message, cause);
}

void refuse_text(const char *path, const char *text, const char *options, const char *place,
                 const char *cause) {
    put_file(path, text);
    if (load(path, options) == GRUE_OK) fail_msg("loaded, in spite of \"%s\"", cause);
    assert_error(place, cause);
}

/* ---- Looking ---- */

const grue_pack *loaded_pack(void) { return pack; }
int diagnostic_count(void) { return grue_diagnostics_count(diagnostics); }

const char *warning(const char *code) {
    const char *message = "";
    for (int32_t i = 0; i < diagnostic_count(); i++) {
        const grue_diagnostic *found = grue_diagnostics_get(diagnostics, i);
        if (found->severity != GRUE_SEVERITY_WARNING || strcmp(found->code, code) != 0) continue;
        assert_string_equal(message, "");
        message = found->message;
    }
    return message;
}

const grue_terrain *terrain_at(int x, int y) {
    const grue_level *level = grue_pack_level(pack);
    return &level->terrains[level->cells[y * level->width + x]];
}

static char symbol(const grue_terrain *t) {
    const bool is[] = {t->solid, t->door, t->pit, t->cover > 0, t->opaque, t->hiding, true};
    int i = 0;
    while (!is[i]) i++;
    return "#+~coh."[i];
}

int count_unwalkable(void) {
    const grue_level *level = grue_pack_level(pack);
    int count = 0;
    for (int y = 0; y < level->height; y++)
        for (int x = 0; x < level->width; x++)
            count += strchr("#+~c", symbol(terrain_at(x, y))) != NULL;
    return count;
}

static char *next_buffer(void) {
    static char buffers[8][TEXT_SIZE];
    static int turn;
    turn = (turn + 1) % 8;
    buffers[turn][0] = '\0';
    return buffers[turn];
}

const char *picture(void) {
    const grue_level *level = grue_pack_level(pack);
    assert_true((level->width + 1) * level->height < TEXT_SIZE);
    char *text = next_buffer(), *at = text;
    for (int y = 0; y < level->height; y++) {
        if (y) *at++ = '/';
        for (int x = 0; x < level->width; x++) *at++ = symbol(terrain_at(x, y));
    }
    *at = '\0';
    return text;
}

static void append(char *text, const char *more) {
    size_t length = strlen(text);
    (void)snprintf(text + length, TEXT_SIZE - length, "%s", more);
}

static void render(char *text, const grue_node *node) {
    bool map = grue_node_type_of(node) == GRUE_NODE_MAP;
    if (grue_node_text(node)) append(text, grue_node_text(node));
    if (!map && grue_node_type_of(node) != GRUE_NODE_LIST) return;
    append(text, map ? "{" : "[");
    for (int32_t i = 0; i < grue_node_count(node); i++) {
        if (i) append(text, ", ");
        if (map) render(text, grue_node_key(node, i));
        if (map) append(text, ": ");
        render(text, grue_node_item(node, i));
    }
    append(text, map ? "}" : "]");
}

const char *content(const char *path) {
    const grue_node *node = grue_pack_root(pack);
    while (*path) {
        int length = (int)strcspn(path, ".");
        node = grue_node_get(node, text_of("%.*s", length, path));
        path += length + (path[length] == '.');
    }
    char *text = next_buffer();
    render(text, node);
    return text;
}

/* ---- Writing ---- */

const char *text_of(const char *format, ...) {
    static char formatted[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(formatted, TEXT_SIZE, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, TEXT_SIZE - 1);
    return memcpy(next_buffer(), formatted, (size_t)length + 1);
}

static size_t deflated(uint8_t *out, size_t room, const void *bytes, size_t size, bool gzip) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size, .avail_out = (uInt)room};
    stream.next_out = out;
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, gzip ? 31 : 15, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return room - stream.avail_out;
}

const char *encode(const void *bytes, size_t size, const char *compression) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static uint8_t packed[TEXT_SIZE / 2];
    if (!strcmp(compression, "zstd"))
        size = ZSTD_compress(packed, sizeof packed, bytes, size, 1);
    else if (compression[0])
        size = deflated(packed, sizeof packed, bytes, size, compression[0] == 'g');
    assert_true(size <= sizeof packed);
    const uint8_t *in = compression[0] ? packed : bytes;
    char *text = next_buffer(), *at = text;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t bits = 0;
        for (size_t j = 0; j < 3; j++) bits = bits << 8 | (i + j < size ? in[i + j] : 0);
        for (size_t j = 0; j < 4; j++)
            *at++ = i + j <= size ? digits[bits >> (18 - 6 * j) & 63] : '=';
    }
    *at = '\0';
    return text;
}
