#include "studio/splice.h"

#include "studio/session.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

bool studio_yaml_open(studio_yaml *file, const char *path) {
    size_t size = 0;
    *file = (studio_yaml){.text = cli_read_file(path, &size)};
    yaml_parser_t parser;
    if (!file->text || strlen(file->text) != size || !yaml_parser_initialize(&parser)) {
        free(file->text);
        return false;
    }
    file->start = strncmp(file->text, "\xEF\xBB\xBF", 3) ? 0 : 3;
    yaml_parser_set_input_string(&parser, (unsigned char *)file->text + file->start,
                                 size - file->start);
    bool loaded = yaml_parser_load(&parser, &file->document);
    yaml_parser_delete(&parser);
    const yaml_node_t *root = loaded ? yaml_document_get_root_node(&file->document) : NULL;
    if (root && root->type == YAML_MAPPING_NODE) return true;
    if (loaded) yaml_document_delete(&file->document);
    free(file->text);
    return false;
}

void studio_yaml_close(studio_yaml *file) {
    yaml_document_delete(&file->document);
    free(file->text);
}

/* ---- Finding ---- */

static size_t count_of(const yaml_node_t *node) {
    if (node->type == YAML_MAPPING_NODE)
        return (size_t)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);
    if (node->type == YAML_SEQUENCE_NODE)
        return (size_t)(node->data.sequence.items.top - node->data.sequence.items.start);
    return 0;
}

static yaml_node_t *key_of(studio_yaml *file, const yaml_node_t *map, size_t index) {
    return yaml_document_get_node(&file->document, map->data.mapping.pairs.start[index].key);
}

/* Null for an alias. Nodes are numbered as they are written, so an alias points back. */
static yaml_node_t *item_of(studio_yaml *file, const yaml_node_t *node, size_t index) {
    int before = (int)(node - file->document.nodes.start) + 1, id = 0;
    if (node->type == YAML_MAPPING_NODE) {
        before = node->data.mapping.pairs.start[index].key;
        id = node->data.mapping.pairs.start[index].value;
    } else {
        id = node->data.sequence.items.start[index];
        for (size_t i = index; i-- > 0 && before < id;)
            if (node->data.sequence.items.start[i] >= id) before = id;
    }
    return id > before ? yaml_document_get_node(&file->document, id) : NULL;
}

static json_t *step_of(studio_yaml *file, const yaml_node_t *node, size_t index) {
    if (node->type == YAML_SEQUENCE_NODE) return json_sprintf("%zu", index);
    const yaml_node_t *key = key_of(file, node, index);
    return cli_json_text(key->type == YAML_SCALAR_NODE ? (char *)key->data.scalar.value : "");
}

/* The count of its items if it has no such step. */
static size_t index_of(studio_yaml *file, const yaml_node_t *node, const json_t *wanted) {
    for (size_t index = 0; index < count_of(node); index++) {
        json_t *step = step_of(file, node, index);
        bool found = json_equal(step, wanted);
        json_decref(step);
        if (found) return index;
    }
    return count_of(node);
}

/* Follows a path as far as the file has it. Null if that ends at an alias. */
static yaml_node_t *follow(studio_yaml *file, const json_t *path, size_t *depth) {
    yaml_node_t *node = yaml_document_get_root_node(&file->document);
    for (*depth = 0; node && *depth < json_array_size(path); ++*depth) {
        size_t index = index_of(file, node, json_array_get(path, *depth));
        if (index == count_of(node)) break;
        node = item_of(file, node, index);
    }
    return node;
}

size_t studio_yaml_depth(studio_yaml *file, const json_t *path) {
    size_t depth;
    (void)follow(file, path, &depth);
    return depth;
}

static bool search(studio_yaml *file, const yaml_node_t *node, grue_source place, json_t *path) {
    if (!node || json_array_size(path) > MAX_DEPTH) return false;
    if (node->type == YAML_SCALAR_NODE)
        return (int64_t)node->start_mark.line + 1 == place.line &&
               (int64_t)node->start_mark.column + 1 == place.column;
    for (size_t i = 0; i < count_of(node); i++) {
        json_array_append_new(path, step_of(file, node, i));
        if (search(file, item_of(file, node, i), place, path)) return true;
        json_array_remove(path, json_array_size(path) - 1);
    }
    return false;
}

json_t *studio_yaml_path_of(studio_yaml *file, grue_source place) {
    json_t *path = json_array();
    if (search(file, yaml_document_get_root_node(&file->document), place, path)) return path;
    json_decref(path);
    return NULL;
}

static json_t *json_of(studio_yaml *file, int id, int depth) {
    const yaml_node_t *node = yaml_document_get_node(&file->document, id);
    if (depth > MAX_DEPTH) return json_null();
    if (node->type == YAML_SCALAR_NODE) {
        const char *text = (const char *)node->data.scalar.value;
        bool is_null = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                       (!*text || !strcmp(text, "~") || !strcmp(text, "null"));
        return cli_json_text(is_null ? NULL : text);
    }
    json_t *value = node->type == YAML_MAPPING_NODE ? json_object() : json_array();
    for (size_t i = 0; i < count_of(node); i++) {
        json_t *step = step_of(file, node, i);
        if (node->type == YAML_MAPPING_NODE)
            json_object_set_new(value, json_string_value(step),
                                json_of(file, node->data.mapping.pairs.start[i].value, depth + 1));
        else
            json_array_append_new(value,
                                  json_of(file, node->data.sequence.items.start[i], depth + 1));
        json_decref(step);
    }
    return value;
}

json_t *studio_yaml_json(studio_yaml *file) { return json_of(file, 1, 0); }

/* ---- Writing values ---- */

static bool is_plain(const char *text) {
    size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ' || strchr(",[]{}#:\"'?", text[i])) return false;
    return length > 0 && !strchr(" &*!|>%@`~", text[0]) && text[length - 1] != ' ' &&
           strcmp(text, "null") != 0 && strcmp(text, "-") != 0 && strncmp(text, "- ", 2) != 0;
}

static void write_flow(FILE *out, const json_t *value) {
    if (json_is_array(value)) {
        (void)fputc('[', out);
        for (size_t i = 0; i < json_array_size(value); i++) {
            (void)fputs(i ? ", " : "", out);
            write_flow(out, json_array_get(value, i));
        }
        (void)fputc(']', out);
    } else if (json_is_object(value)) {
        json_t *map = (json_t *)value;
        (void)fputc('{', out);
        for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
            json_t *key = json_string(json_object_iter_key(at));
            (void)fputs(at == json_object_iter(map) ? "" : ", ", out);
            write_flow(out, key);
            (void)fputs(": ", out);
            write_flow(out, json_object_iter_value(at));
            json_decref(key);
        }
        (void)fputc('}', out);
    } else if (json_is_string(value) && is_plain(json_string_value(value))) {
        (void)fputs(json_string_value(value), out);
    } else {
        (void)json_dumpf(value, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    }
}

char *studio_yaml_flow(const json_t *value) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = cli_text_begin(&text, &size);
    write_flow(out, value);
    cli_text_end(out);
    return text;
}

/* ---- Splicing ---- */

/* libyaml counts characters. */
static size_t byte_of(const studio_yaml *file, yaml_mark_t mark) {
    size_t at = file->start;
    for (size_t i = 0; i < mark.index && file->text[at]; i++) do
            at++;
        while (((unsigned char)file->text[at] & 0xC0) == 0x80);
    return at;
}

/* Takes over `insert`, whose line ends become the file's own. */
static char *splice(const studio_yaml *file, size_t from, size_t to, char *insert) {
    const char *first_end = file->text + strcspn(file->text, "\r\n");
    const char *line_end = *first_end != '\r' ? "\n" : first_end[1] == '\n' ? "\r\n" : "\r";
    char *text = NULL;
    size_t size = 0;
    FILE *out = cli_text_begin(&text, &size);
    (void)fwrite(file->text, 1, from, out);
    for (const char *at = insert; *at; at++)
        (void)(*at == '\n' ? fputs(line_end, out) : fputc(*at, out));
    (void)fputs(file->text + to, out);
    cli_text_end(out);
    free(insert);
    return text;
}

/* A `|` or `>` block keeps its header and its indentation. */
static char *as_block(const char *old, const char *value) {
    size_t header = strcspn(old, "\r\n");
    const char *first = old + header + strspn(old + header, "\r\n");
    char *text = NULL;
    size_t size = 0;
    FILE *out = cli_text_begin(&text, &size);
    (void)fwrite(old, 1, header, out);
    for (int length = 0; *value; value += length + (value[length] == '\n')) {
        length = (int)strcspn(value, "\n");
        (void)fprintf(out, "\n%*s%.*s", length ? (int)strspn(first, " ") : 0, "", length, value);
    }
    cli_text_end(out);
    return text;
}

static bool ends_a_line(const char *text) { return *text && text[strlen(text) - 1] == '\n'; }

/* A value in the style of the scalar written at `old`, as far as that can hold it. */
static char *styled(const char *old, const yaml_node_t *scalar, const json_t *value) {
    const char *text = json_string_value(value), *was = (const char *)scalar->data.scalar.value;
    const char *line_end = text ? strchr(text, '\n') : NULL;
    if (!text || !*text || !*was) return studio_yaml_flow(value);
    bool fits = *old == '|' || (*old == '>' && (!line_end || !line_end[1]));
    if (fits && ends_a_line(text) == ends_a_line(was) && *text != ' ') return as_block(old, text);
    if (*old == '\'' && !strpbrk(text, "'\r\n")) return cli_format("'%s'", text);
    char *quoted = *old == '"' ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
    return quoted ? quoted : studio_yaml_flow(value);
}

static char *replace(const studio_yaml *file, const yaml_node_t *scalar, const json_t *value) {
    size_t from = byte_of(file, scalar->start_mark), to = byte_of(file, scalar->end_mark);
    while (from < to && strchr("&!", file->text[from])) { /* its anchor and tag stay */
        from += strcspn(file->text + from, " \t\r\n");
        from += strspn(file->text + from, " \t\r\n");
    }
    from = from > to ? to : from;
    while (to > from && strchr(" \t\r\n", file->text[to - 1])) to--;
    char *text = styled(file->text + from, scalar, value);
    char *insert = cli_format("%s%s", from == to ? " " : "", text);
    free(text);
    return splice(file, from, to, insert);
}

/* The alias that is the value of the path's first `depth` steps gives way to `value`; or, if that
 * is a map of what is to differ, is merged into it. The anchor and its other aliases stay as they
 * are. */
static char *replace_alias(studio_yaml *file, const json_t *path, size_t depth,
                           const json_t *value) {
    json_t *above = json_array();
    for (size_t i = 0; i + 1 < depth; i++) json_array_append(above, json_array_get(path, i));
    size_t reached;
    const yaml_node_t *map = follow(file, above, &reached);
    json_decref(above);
    if (!map || map->type != YAML_MAPPING_NODE) return NULL;
    const yaml_node_t *key =
        key_of(file, map, index_of(file, map, json_array_get(path, depth - 1)));
    size_t from = byte_of(file, key->end_mark);
    from += strspn(file->text + from, ": \t\r\n");
    if (file->text[from] != '*') return NULL;
    size_t length = strcspn(file->text + from, " \t\r\n,]}");
    char *flow = studio_yaml_flow(value);
    if (depth == json_array_size(path)) return splice(file, from, from + length, flow);
    char *merged = cli_format("{<<: %.*s, %s", (int)length, file->text + from, flow + 1);
    free(flow);
    return splice(file, from, from + length, merged);
}

static bool is_on_one_line(const yaml_node_t *node) {
    return node && node->start_mark.line == node->end_mark.line;
}

static char *add_pair(studio_yaml *file, const yaml_node_t *map, const char *pair) {
    size_t count = count_of(map);
    if (map->data.mapping.style == YAML_FLOW_MAPPING_STYLE) {
        const yaml_node_t *last = count ? item_of(file, map, count - 1) : NULL;
        if (last) {
            size_t at = byte_of(file, last->end_mark);
            return splice(file, at, at, cli_format(", %s", pair));
        }
        size_t at = count ? byte_of(file, key_of(file, map, 0)->start_mark)
                          : byte_of(file, map->end_mark) - 1;
        return splice(file, at, at, cli_format("%s%s", pair, count ? ", " : ""));
    }
    /* After a short line, so that comments above keys stay with them. */
    yaml_mark_t first = key_of(file, map, 0)->start_mark;
    while (count > 0 && !is_on_one_line(item_of(file, map, count - 1))) count--;
    size_t at = byte_of(file, count ? item_of(file, map, count - 1)->end_mark : first);
    if (!count) return splice(file, at, at, cli_format("%s\n%*s", pair, (int)first.column, ""));
    at += strcspn(file->text + at, "\r\n");
    return splice(file, at, at, cli_format("\n%*s%s", (int)first.column, "", pair));
}

char *studio_yaml_with(studio_yaml *file, const json_t *path, const json_t *value) {
    size_t depth;
    const yaml_node_t *node = follow(file, path, &depth);
    bool whole = depth == json_array_size(path);
    if (node && (node->type == YAML_SEQUENCE_NODE || (whole && node->type != YAML_SCALAR_NODE)))
        return NULL;
    json_t *nested = json_deep_copy(value);
    for (size_t i = json_array_size(path); i > depth; i--)
        nested = json_pack("{so}", json_string_value(json_array_get(path, i - 1)), nested);
    char *text = NULL;
    if (!node) {
        text = replace_alias(file, path, depth, nested);
    } else if (node->type == YAML_SCALAR_NODE) {
        text = replace(file, node, nested);
    } else {
        char *flow = studio_yaml_flow(nested);
        flow[strlen(flow) - 1] = '\0'; /* without its braces */
        text = add_pair(file, node, flow + 1);
        free(flow);
    }
    json_decref(nested);
    return text;
}

/* A line for each key of the entry, and for each item of its lists. */
static char *block_of(const char *key, json_t *entry, int columns) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = cli_text_begin(&text, &size);
    (void)fprintf(out, "%*s%s:\n", columns, "", key);
    for (void *at = json_object_iter(entry); at; at = json_object_iter_next(entry, at)) {
        const json_t *value = json_object_iter_value(at);
        size_t items = json_array_size(value);
        (void)fprintf(out, "%*s%s:%s", columns + 2, "", json_object_iter_key(at), items ? "" : " ");
        if (!items) write_flow(out, value);
        for (size_t i = 0; i < items; i++) {
            (void)fprintf(out, "\n%*s- ", columns + 4, "");
            write_flow(out, json_array_get(value, i));
        }
        (void)fputc('\n', out);
    }
    cli_text_end(out);
    return text;
}

static bool is_block_map(const yaml_node_t *node) {
    return node && node->type == YAML_MAPPING_NODE &&
           node->data.mapping.style != YAML_FLOW_MAPPING_STYLE;
}

char *studio_yaml_with_entry(studio_yaml *file, const char *section, const char *key,
                             json_t *entry) {
    json_t *path = json_pack("[ss]", section, key);
    size_t depth;
    const yaml_node_t *map = follow(file, path, &depth);
    char *in_flow = is_block_map(map) || depth > 1 ? NULL : studio_yaml_with(file, path, entry);
    json_decref(path);
    if (!is_block_map(map) || depth > 1) return in_flow;
    /* A block map ends where the next thing begins; comments above that belong to it. */
    size_t at = byte_of(file, map->end_mark);
    for (size_t line = at; depth && file->text[at] && line > 0;) {
        for (line--; line > 0 && file->text[line - 1] != '\n';) line--;
        if (!strchr("#\r\n", file->text[line])) break;
        at = line;
    }
    int columns = depth ? (int)key_of(file, map, 0)->start_mark.column : 2;
    char *lines = block_of(key, entry, columns);
    char *insert = cli_format("%s\n%s%s%s", strchr("\r\n", file->text[at - 1]) ? "" : "\n",
                              depth ? "" : section, depth ? "" : ":\n", lines);
    free(lines);
    return splice(file, at, at, insert);
}
