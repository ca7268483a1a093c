#include "analysis/written.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* ---- Reading ---- */

static char *from_utf16(char *bytes, size_t size) {
    size_t room = 2 * size;
    char *text = cli_zeroed(room + 1, 1), *in = bytes, *out = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter != -1) {
        iconv(converter, &in, &size, &out, &room);
        iconv_close(converter);
    }
    free(bytes);
    return text;
}

static char *read_text(const char *path) {
    size_t size = 0;
    char *text = cli_read_file(path, &size);
    if (!text) return NULL;
    if (!strncmp(text, "\xFF\xFE", 2) || !strncmp(text, "\xFE\xFF", 2))
        return from_utf16(text, size);
    if (!strncmp(text, "\xEF\xBB\xBF", 3)) memmove(text, text + 3, size - 2);
    return text;
}

typedef struct reader {
    yaml_parser_t parser;
    const char *text;
    size_t byte, line, column; /* a cursor that only moves on, as the parser's marks do */
    json_t *scalars;
} reader;

static size_t byte_at(reader *r, yaml_mark_t mark) {
    while (r->text[r->byte] && (r->line < mark.line || r->column < mark.column)) {
        uint32_t c = 0;
        int length = cli_decode(r->text + r->byte, &c);
        r->byte += (size_t)(length ? length : 1);
        bool breaks =
            c == '\n' || (c == '\r' && r->text[r->byte] != '\n') || c == 0x85 || (c | 1) == 0x2029;
        r->line += breaks;
        r->column = breaks ? 0 : r->column + 1;
    }
    return r->byte;
}

static void add_scalar(reader *r, const yaml_event_t *event, const char *path) {
    char *place = cli_format("%zu:%zu", event->start_mark.line + 1, event->start_mark.column + 1);
    json_int_t first = (json_int_t)byte_at(r, event->start_mark);
    json_int_t end = (json_int_t)byte_at(r, event->end_mark);
    json_object_set_new(r->scalars, place, json_pack("[oII]", cli_json_text(path), first, end));
    free(place);
}

static bool read_node(reader *r, const char *path, char **scalar);

static void read_children(reader *r, const char *path, bool keyed) {
    for (int index = 0, more = true; more; index++) {
        char *key = NULL;
        if (keyed && !read_node(r, "", &key)) return;
        const char *quote = key && strpbrk(key, ".=") ? "\"" : "";
        char *inner = key ? cli_format("%s%s%s%s%s", path, *path ? "." : "", quote, key, quote)
                          : cli_format("%s.%d", path, index);
        more = read_node(r, inner, NULL);
        free(inner);
        free(key);
    }
}

/* False at the end of a map, a list or the file. A key goes to `scalar`. */
static bool read_node(reader *r, const char *path, char **scalar) {
    yaml_event_t event;
    if (!yaml_parser_parse(&r->parser, &event)) return false;
    yaml_event_type_t type = event.type;
    if (type == YAML_SCALAR_EVENT && scalar) *scalar = cli_format("%s", event.data.scalar.value);
    if (type == YAML_SCALAR_EVENT && !scalar) add_scalar(r, &event, path);
    yaml_event_delete(&event);
    if (type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_START_EVENT)
        return read_node(r, path, scalar);
    bool nested = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
    if (nested) read_children(r, path, type == YAML_MAPPING_START_EVENT);
    return nested || type == YAML_SCALAR_EVENT || type == YAML_ALIAS_EVENT;
}

static bool is_content(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending &&
           (!strcmp(ending, ".yaml") || !strcmp(ending, ".yml") || !strcmp(ending, ".grue"));
}

void cli_written_add(json_t *written, const grue_pack *pack, const char *main_path) {
    const char *path = NULL;
    for (int32_t i = 0; (path = grue_pack_file(pack, i)); i++) {
        bool wanted =
            !json_object_get(written, path) && (is_content(path) || !strcmp(path, main_path));
        char *text = wanted ? read_text(path) : NULL;
        reader r = {.text = text};
        if (text && yaml_parser_initialize(&r.parser)) {
            r.scalars = json_object();
            yaml_parser_set_input_string(&r.parser, (const unsigned char *)text, strlen(text));
            read_node(&r, "", NULL);
            yaml_parser_delete(&r.parser);
            json_object_set_new_nocheck(
                written, path,
                json_pack("{so so}", "text", json_string_nocheck(text), "scalars", r.scalars));
        }
        free(text);
    }
}

const char *cli_written_text(const json_t *written, const char *file) {
    return json_string_value(json_object_get(json_object_get(written, file), "text"));
}

const json_t *cli_written_scalar(const json_t *written, grue_source source) {
    char place[32];
    snprintf(place, sizeof place, "%d:%d", source.line, source.column);
    return source.file
               ? json_object_get(json_object_get(json_object_get(written, source.file), "scalars"),
                                 place)
               : NULL;
}

/* ---- Loading with an edit ---- */

typedef struct edited {
    const char *file;
    char *text;
} edited;

static void *open_file(void *user, const char *path) {
    const edited *e = user;
    return strcmp(path, e->file) != 0 ? fopen(path, "rb") : fmemopen(e->text, strlen(e->text), "r");
}

grue_pack *cli_load_edited(grue_load_def def, const cli_edit *edit) {
    edited e = {edit->file, cli_format("%.*s%s%s", (int)edit->first, edit->text, edit->replacement,
                                       edit->text + edit->end)};
    grue_pack *pack = NULL;
    def.files = cli_stream_files(open_file, &e);
    grue_pack_load(&def, &pack, NULL);
    free(e.text);
    return pack;
}
