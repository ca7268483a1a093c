/* Moving AI query files: an optional `version` line, then one query to a line. The older dialect
 * separates fields with spaces and the newer with tabs, and a map's path may hold spaces, so the
 * numbers are counted from the end of the line. */
#include "grue/formats.h"
#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_FILE = 64 << 20, FIRST_BLOCK = 1 << 16 };
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, NUMBERS };

typedef struct reader {
    const grue_scen_def *def;
    grue_scen *scen;
    char *text;
    size_t size;
    gr_span line;
    int32_t line_number, capacity;
} reader;

/* `at` is a place in the current line, or null for the file as a whole. */
static grue_status fail(reader *r, grue_status status, const char *at, const char *format, ...) {
    char message[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    int line = at ? r->line_number : 1;
    int column = at ? gr_text_characters(r->line.text, at) + 1 : 1;
    (void)snprintf(r->scen->error, sizeof r->scen->error, "%.680s:%d:%d: %s", r->def->path, line,
                   column, message);
    return status;
}

static grue_status out_of_memory(reader *r) {
    return fail(r, GRUE_ERROR_MEMORY, NULL, "out of memory");
}

/* ---- The file ---- */

static grue_status read_all(reader *r, const grue_files *files, void *file) {
    for (size_t capacity = 0;;) {
        if (r->size > LARGEST_FILE)
            return fail(r, GRUE_ERROR_LIMIT, NULL, "the file is larger than the limit of 64 MiB");
        if (r->size == capacity) {
            capacity = capacity * 2 + FIRST_BLOCK;
            if (capacity > LARGEST_FILE) capacity = LARGEST_FILE + 1;
            char *grown = grue_resize(&r->def->allocator, r->text, capacity);
            if (!grown) return out_of_memory(r);
            r->text = grown;
        }
        int64_t count = files->read(files->user, file, r->text + r->size, capacity - r->size);
        if (count < 0) return fail(r, GRUE_ERROR_FILE, NULL, "cannot read the file");
        if (count == 0) return GRUE_OK;
        r->size += (size_t)count;
    }
}

static grue_status read_file(reader *r) {
    grue_files files = r->def->files;
    if (!files.open) files = *grue_standard_files();
    void *file = files.open(files.user, r->def->path);
    if (!file) return fail(r, GRUE_ERROR_FILE, NULL, "cannot open the file");
    grue_status status = read_all(r, &files, file);
    if (files.close) files.close(files.user, file);
    return status;
}

/* Drops a byte order mark. Only ASCII matters in a query, so UTF-16 is narrowed in place. */
static gr_span plain_text(char *text, size_t size) {
    if (size >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3)) return (gr_span){text + 3, size - 3};
    bool big = size >= 2 && !memcmp(text, "\xFE\xFF", 2);
    bool little = size >= 2 && !memcmp(text, "\xFF\xFE", 2);
    if (!big && !little) return (gr_span){text, size};
    size_t length = 0;
    for (size_t i = 2; i + 1 < size; i += 2) {
        bool ascii = text[i + little] == 0 && (unsigned char)text[i + big] < 0x80;
        text[length++] = ascii ? text[i + big] : '?';
    }
    return (gr_span){text, length};
}

/* ---- Queries ---- */

static grue_status read_whole(reader *r, gr_span word, const char *what, int32_t *out) {
    int64_t number = 0;
    if (!gr_span_integer(word, &number) || number < 0 || number > INT32_MAX)
        return fail(r, GRUE_ERROR_CONTENT, word.text,
                    "the %s must be a whole number, 0 or more, not '%.*s'", what,
                    gr_span_shown(word), word.text);
    *out = (int32_t)number;
    return GRUE_OK;
}

static grue_status read_numbers(reader *r, const gr_span *words, int32_t *values) {
    static const char *const names[] = {"map width", "map height", "start x",
                                        "start y",   "goal x",     "goal y"};
    for (int i = 0; i < LENGTH; i++) {
        grue_status status = read_whole(r, words[i], names[i], &values[i]);
        if (status != GRUE_OK) return status;
        if (i >= START_X && values[i] >= values[i % 2])
            return fail(r, GRUE_ERROR_CONTENT, words[i].text,
                        "%s %d is outside a map of %d x %d cells", names[i], values[i],
                        values[WIDTH], values[HEIGHT]);
    }
    const grue_level *level = r->def->level;
    if (level && (level->width != values[WIDTH] || level->height != values[HEIGHT]))
        return fail(r, GRUE_ERROR_CONTENT, words[WIDTH].text,
                    "this query is for a map of %d x %d cells, but the map is %d x %d",
                    values[WIDTH], values[HEIGHT], level->width, level->height);
    return GRUE_OK;
}

static grue_status append(reader *r, grue_scen_query query) {
    grue_scen *scen = r->scen;
    if (scen->count == r->capacity) {
        r->capacity = r->capacity * 2 + 256;
        void *grown = grue_resize(&scen->allocator, scen->queries, r->capacity * sizeof query);
        if (!grown) return out_of_memory(r);
        scen->queries = grown;
    }
    scen->queries[scen->count++] = query;
    return GRUE_OK;
}

static grue_status read_query(reader *r, gr_span bucket, gr_span rest) {
    gr_span words[NUMBERS] = {0}, word;
    int fields = 1;
    for (; gr_span_take_word(&rest, &word); fields++) {
        memmove(words, words + 1, sizeof words - sizeof word);
        words[LENGTH] = word;
    }
    if (fields < NUMBERS + 2)
        return fail(r, GRUE_ERROR_CONTENT, bucket.text,
                    "a query has 9 fields between tabs or spaces (bucket, map, width, height, "
                    "start x, start y, goal x, goal y, length), but this line has %d",
                    fields);
    int32_t values[LENGTH] = {0};
    grue_scen_query query = {.line = r->line_number};
    grue_status status = read_whole(r, bucket, "bucket", &query.bucket);
    if (status == GRUE_OK) status = read_numbers(r, words, values);
    if (status != GRUE_OK) return status;
    word = words[LENGTH];
    if (!gr_span_number(word, &query.length))
        return fail(r, GRUE_ERROR_CONTENT, word.text,
                    "the length must be a number such as 12.5, not '%.*s'", gr_span_shown(word),
                    word.text);
    query.start_x = values[START_X];
    query.start_y = values[START_Y];
    query.goal_x = values[GOAL_X];
    query.goal_y = values[GOAL_Y];
    return append(r, query);
}

static grue_status read_version(reader *r, gr_span rest) {
    double version = 0;
    rest = gr_span_trim(rest);
    if (gr_span_number(rest, &version) && (version == 0 || version == 1)) return GRUE_OK;
    return fail(r, GRUE_ERROR_CONTENT, rest.text, "unknown version '%.*s': expected 1 or 1.0",
                gr_span_shown(rest), rest.text);
}

static grue_status read_lines(reader *r) {
    gr_span text = plain_text(r->text, r->size);
    bool empty = true;
    while (gr_span_take_line(&text, &r->line)) {
        r->line_number++;
        gr_span rest = r->line, first;
        if (!gr_span_take_word(&rest, &first)) continue;
        empty = false;
        grue_status status =
            gr_span_among(first, "version") ? read_version(r, rest) : read_query(r, first, rest);
        if (status != GRUE_OK) return status;
    }
    return empty ? fail(r, GRUE_ERROR_CONTENT, NULL, "the file is empty") : GRUE_OK;
}

void grue_scen_defaults(grue_scen_def *def, size_t size) {
    grue_sized_give(def, size, &(grue_scen_def){0}, sizeof *def);
}

grue_status grue_scen_read(const grue_scen_def *given, grue_scen *scen, size_t size) {
    /* It is filled in place, so it needs every member that the first release had. */
    if (!scen || size < offsetof(grue_scen, error) + sizeof scen->error) return GRUE_ERROR_ARGUMENT;
    grue_sized_give(scen, size, &(grue_scen){0}, sizeof *scen);
    grue_scen_def def = {0};
    if (!grue_sized_take(&def, sizeof def, given) || !def.path ||
        (def.files.open && !def.files.read))
        return GRUE_ERROR_ARGUMENT;
    scen->allocator = def.allocator;
    reader r = {.def = &def, .scen = scen};
    grue_status status = read_file(&r);
    if (status == GRUE_OK) status = read_lines(&r);
    if (r.text) grue_resize(&def.allocator, r.text, 0);
    if (status != GRUE_OK) grue_scen_free(scen);
    return status;
}

void grue_scen_free(grue_scen *scen) {
    if (!scen) return;
    if (scen->queries) grue_resize(&scen->allocator, scen->queries, 0);
    scen->queries = NULL;
    scen->count = 0;
}
