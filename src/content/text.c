/* Lines, columns and characters of UTF-8 text, and places inside scalars. */
#include "content/load.h"

size_t gr_char_size(const char *text) {
    size_t size = 1;
    while (*text && ((uint8_t)text[size] & 0xC0) == 0x80) size++;
    return size;
}

size_t gr_break_size(const char *text) {
    const uint8_t *at = (const uint8_t *)text;
    if (at[0] == '\r') return at[1] == '\n' ? 2 : 1;
    if (at[0] == 0xC2) return at[1] == 0x85 ? 2 : 0;
    if (at[0] == 0xE2) return at[1] == 0x80 && (at[2] == 0xA8 || at[2] == 0xA9) ? 3 : 0;
    return at[0] == '\n';
}

void gr_cursor_step(gr_cursor *cursor) {
    if (!*cursor->at) return;
    size_t size = gr_break_size(cursor->at);
    cursor->at += size ? size : gr_char_size(cursor->at);
    cursor->line += size > 0;
    cursor->column = size ? 1 : cursor->column + 1;
}

void gr_cursor_seek(gr_cursor *cursor, int32_t line, int32_t column) {
    while (*cursor->at && cursor->line < line) gr_cursor_step(cursor);
    while (*cursor->at && cursor->column < column && !gr_break_size(cursor->at))
        gr_cursor_step(cursor);
}

grue_source gr_source_of_byte(grue_source start, const char *text, size_t offset) {
    gr_cursor cursor = {text, start.line, start.column};
    while (*cursor.at && cursor.at < text + offset) gr_cursor_step(&cursor);
    return (grue_source){start.file, cursor.line, cursor.column};
}

/* The size of a well-formed character of two bytes or more, else 0. */
static size_t sequence_size(const uint8_t *at, size_t left) {
    size_t size = at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : 2;
    if (at[0] < 0xC2 || at[0] > 0xF4 || size > left) return 0;
    uint8_t low = at[0] == 0xE0 ? 0xA0 : at[0] == 0xF0 ? 0x90 : 0x80;
    uint8_t high = at[0] == 0xED ? 0x9F : at[0] == 0xF4 ? 0x8F : 0xBF;
    if (at[1] < low || at[1] > high) return 0;
    for (size_t i = 2; i < size; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    return size;
}

/* Whether the next eight bytes are all from 1 to 127. */
static bool is_ascii_word(const uint8_t *bytes) {
    const uint64_t ones = 0x0101010101010101;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return ((word | (word - ones)) & ones << 7) == 0;
}

size_t gr_valid_utf8(const char *text, size_t size) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t at = 0;
    while (at < size && bytes[at]) {
        size_t step = bytes[at] < 0x80 ? 1 : sequence_size(bytes + at, size - at);
        if (step == 0) break;
        at += step;
        while (size - at >= 8 && is_ascii_word(bytes + at)) at += 8;
    }
    return at;
}

static bool is_blank(const char *text) {
    return *text == ' ' || *text == '\t' || gr_break_size(text);
}

static void skip_anchor_and_tag(gr_cursor *raw) {
    while (*raw->at == '&' || *raw->at == '!') {
        while (*raw->at && !is_blank(raw->at)) gr_cursor_step(raw);
        while (is_blank(raw->at)) gr_cursor_step(raw);
    }
}

/* Each line of a literal block is a line of the file, less its indentation. */
static void seek_in_literal(gr_cursor *raw, const char *text, size_t offset) {
    grue_source within = gr_source_of_byte((grue_source){NULL, 1, 1}, text, offset);
    gr_cursor_seek(raw, raw->line + within.line, 1);
    gr_cursor rest = {text + offset, 1, 1};
    gr_cursor_seek(&rest, 1, INT32_MAX);
    gr_cursor_seek(raw, raw->line, INT32_MAX);
    if (raw->column >= rest.column) raw->column -= rest.column - 1;
}

static int escape_length(char letter) {
    return letter == 'x' ? 4 : letter == 'u' ? 6 : letter == 'U' ? 10 : 2;
}

/* One byte and one column, and never part of an escape. Each compiled call asks for its place, so
 * passing these quickly matters to the time of every load. */
static bool is_simple(char c) { return c >= ' ' && c <= '~' && c != '\\' && c != '\''; }

/* Walks the file and the value together. They differ only in folded space and in escapes. */
static void seek_in_folded(gr_cursor *raw, const char *text, size_t offset, char quote) {
    const char *value = text;
    while (*raw->at) {
        for (; value + 1 < text + offset && *value == *raw->at && is_simple(*value); value++) {
            raw->at++;
            raw->column++;
        }
        bool escape = quote == '"' && *raw->at == '\\';
        if (escape ? gr_break_size(raw->at + 1) > 0 : is_blank(raw->at) && !is_blank(value)) {
            gr_cursor_step(raw);
            continue;
        }
        if (value >= text + offset) return;
        int steps = escape ? escape_length(raw->at[1]) : quote == '\'' && *raw->at == '\'' ? 2 : 1;
        if (!escape && is_blank(value) && !is_blank(raw->at)) steps = 0;
        while (steps-- > 0) gr_cursor_step(raw);
        value += gr_char_size(value);
        if (!*value) return;
    }
}

grue_source gr_node_source_at(const grue_loader *loader, const grue_node *node, size_t offset) {
    (void)loader; /* asked for because `raw` dies with it */
    if (!gr_is_scalar(node) || !node->raw) return grue_node_source(node);
    if (offset > (size_t)node->count) offset = (size_t)node->count;
    gr_cursor raw = {node->raw, node->source.line, node->source.column};
    skip_anchor_and_tag(&raw);
    char style = *raw.at;
    if (style == '>') gr_cursor_seek(&raw, raw.line + 1, 1);
    if (style == '"' || style == '\'') gr_cursor_step(&raw);
    if (style == '|')
        seek_in_literal(&raw, node->text, offset);
    else
        seek_in_folded(&raw, node->text, offset, style);
    return (grue_source){node->source.file, raw.line, raw.column};
}

grue_source grue_loader_source_at(const grue_loader *loader, const grue_node *node, size_t offset) {
    return gr_node_source_at(loader, node, offset);
}
