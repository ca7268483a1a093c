#include "studio/splice.h"

#include "studio/session.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

bool studio_yaml_open(studio_yaml *file, const char *path) {
    size_t size = 0;
    *file = (studio_yaml){.text = studio_read_file(path, &size)};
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

/* Follows a path as far as the file has it. Null if that ends at an alias. */
static yaml_node_t *follow(studio_yaml *file, const json_t *path, size_t *depth) {
    yaml_node_t *node = yaml_document_get_root_node(&file->document);
    for (*depth = 0; node && *depth < json_array_size(path); ++*depth) {
        size_t index = 0;
        for (bool found = false; index < count_of(node); index++) {
            json_t *step = step_of(file, node, index);
            found = json_equal(step, json_array_get(path, *depth));
            json_decref(step);
            if (found) break;
        }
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

static char *replace(const studio_yaml *file, const yaml_node_t *scalar, const char *value) {
    size_t from = byte_of(file, scalar->start_mark), to = byte_of(file, scalar->end_mark);
    while (from < to && strchr("&!", file->text[from])) { /* its anchor and tag stay */
        from += strcspn(file->text + from, " \t\r\n");
        from += strspn(file->text + from, " \t\r\n");
    }
    from = from > to ? to : from;
    while (to > from && strchr(" \t\r\n", file->text[to - 1])) to--;
    return splice(file, from, to, cli_format("%s%s", from == to ? " " : "", value));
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
    if (!node || node->type == YAML_SEQUENCE_NODE || (whole && node->type != YAML_SCALAR_NODE))
        return NULL;
    json_t *nested = json_deep_copy(value);
    for (size_t i = json_array_size(path); i > depth; i--)
        nested = json_pack("{so}", json_string_value(json_array_get(path, i - 1)), nested);
    char *flow = studio_yaml_flow(nested), *text = NULL;
    json_decref(nested);
    if (node->type == YAML_SCALAR_NODE) {
        text = replace(file, node, flow);
    } else {
        flow[strlen(flow) - 1] = '\0'; /* without its braces */
        text = add_pair(file, node, flow + 1);
    }
    free(flow);
    return text;
}

static char *indented(const char *key, const char *block, int columns) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = cli_text_begin(&text, &size);
    (void)fprintf(out, "%*s%s:\n", columns, "", key);
    for (const char *line = block; *line; line += strcspn(line, "\n") + 1)
        (void)fprintf(out, "%*s%.*s\n", columns + 2, "", (int)strcspn(line, "\n"), line);
    cli_text_end(out);
    return text;
}

static bool is_block_map(const yaml_node_t *node) {
    return node && node->type == YAML_MAPPING_NODE &&
           node->data.mapping.style != YAML_FLOW_MAPPING_STYLE;
}

char *studio_yaml_with_block(studio_yaml *file, const char *section, const char *key,
                             const char *block) {
    json_t *path = json_pack("[s]", section);
    size_t depth;
    const yaml_node_t *map = follow(file, path, &depth);
    json_decref(path);
    if (!is_block_map(map)) return NULL;
    /* A block map ends where the next thing begins; comments above that belong to it. */
    size_t at = byte_of(file, map->end_mark);
    for (size_t line = at; depth && file->text[at] && line > 0;) {
        for (line--; line > 0 && file->text[line - 1] != '\n';) line--;
        if (!strchr("#\r\n", file->text[line])) break;
        at = line;
    }
    int columns = depth ? (int)key_of(file, map, 0)->start_mark.column : 2;
    char *lines = indented(key, block, columns);
    char *insert = cli_format("%s\n%s%s%s", strchr("\r\n", file->text[at - 1]) ? "" : "\n",
                              depth ? "" : section, depth ? "" : ":\n", lines);
    free(lines);
    return splice(file, at, at, insert);
}
