/* Collects errors and warnings, and at the end sorts them and adds each one's line and caret. */
#include "content/load.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MOST_KEPT = 100, /* of each severity */
    MESSAGE_SIZE = 2048,
    SHOWN_BEFORE = 100, /* characters of a long line, either side of the caret */
    SHOWN_AFTER = 60,
    EXCERPT_SIZE = (SHOWN_BEFORE + SHOWN_AFTER) * 6 + 32
};

struct grue_diagnostics {
    gr_pile pile;
    grue_diagnostic *items;
    int32_t count;
};

void gr_phrase_add(gr_phrase *phrase, const char *format, ...) {
    size_t used = strlen(phrase->text);
    va_list args;
    va_start(args, format);
    (void)vsnprintf(phrase->text + used, sizeof phrase->text - used, format, args);
    va_end(args);
}

bool gr_errors_are_full(const grue_loader *loader) {
    return loader->kept[GRUE_SEVERITY_ERROR] >= MOST_KEPT || loader->out_of_memory;
}

/* Users' text must not break a line, steer a terminal or spoil the UTF-8 around it. */
static void make_printable(char *text) {
    size_t size = strlen(text);
    for (size_t at = gr_valid_utf8(text, size); at < size;) {
        text[at] = '?';
        at += gr_valid_utf8(text + at, size - at);
    }
    for (; *text; text++) {
        if ((uint8_t)text[0] == 0xC2 && (uint8_t)text[1] < 0xA0) text[0] = text[1] = '?';
        if ((uint8_t)*text < ' ' || *text == 0x7F) *text = strchr("\t\r\n", *text) ? ' ' : '?';
    }
}

static const char *copy_text(grue_loader *loader, gr_pile *pile, const char *text) {
    const char *copy = gr_pile_text(pile, text, strlen(text));
    if (!copy) gr_loader_out_of_memory(loader);
    return copy ? copy : "";
}

static bool is_repeat(const grue_loader *loader, grue_source source, const char *message) {
    for (int32_t i = 0; i < loader->reports.count; i++) {
        const grue_diagnostic *old = GR_AT(&loader->reports, grue_diagnostic, i);
        if (old->source.line == source.line && old->source.column == source.column &&
            strcmp(old->source.file, source.file) == 0 && strcmp(old->message, message) == 0)
            return true;
    }
    return false;
}

static void report(grue_loader *loader, grue_severity severity, grue_source source,
                   const char *code, const char *format, va_list args) {
    if (!loader || !code || !format) return;
    if (severity != GRUE_SEVERITY_WARNING) severity = GRUE_SEVERITY_ERROR;
    loader->errors += severity == GRUE_SEVERITY_ERROR;
    if (severity == GRUE_SEVERITY_ERROR && strcmp(code, "limit") == 0)
        loader->failure = GRUE_ERROR_LIMIT;
    if (loader->out_of_memory) return;
    if (loader->kept[severity] >= MOST_KEPT) {
        loader->overflowed = true;
        return;
    }
    char message[MESSAGE_SIZE];
    (void)vsnprintf(message, sizeof message, format, args);
    make_printable(message);
    if (!source.file || !*source.file) source = (grue_source){loader->def.path, 1, 1};
    if (is_repeat(loader, source, message)) return;
    grue_diagnostic *added = gr_push(loader, &loader->reports, sizeof *added);
    if (!added) return;
    loader->kept[severity]++;
    *added = (grue_diagnostic){.severity = severity, .source = source};
    added->source.file = copy_text(loader, &loader->scratch, source.file);
    added->code = copy_text(loader, &loader->scratch, code);
    added->message = copy_text(loader, &loader->scratch, message);
}

void grue_loader_report(grue_loader *loader, grue_severity severity, const grue_node *node,
                        const char *code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(loader, severity, grue_node_source(node), code, format, args);
    va_end(args);
}

void grue_loader_report_at(grue_loader *loader, grue_severity severity, grue_source source,
                           const char *code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(loader, severity, source, code, format, args);
    va_end(args);
}

static grue_id file_of(const grue_loader *loader, grue_source source) {
    return gr_names_find(&loader->file_names, source.file, strlen(source.file));
}

/* Files go in the order they were first named. */
static bool comes_before(const grue_loader *loader, grue_source a, grue_source b) {
    uint32_t file_a = (uint32_t)file_of(loader, a);
    uint32_t file_b = (uint32_t)file_of(loader, b);
    if (file_a != file_b) return file_a < file_b;
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

static void sort_reports(grue_loader *loader) {
    grue_diagnostic *items = loader->reports.items;
    for (int32_t i = 1; i < loader->reports.count; i++) {
        grue_diagnostic moved = items[i];
        int32_t at = i;
        for (; at > 0 && comes_before(loader, moved.source, items[at - 1].source); at--)
            items[at] = items[at - 1];
        items[at] = moved;
    }
}

/* The cells a character takes in a terminal: none for an accent, two for East Asian scripts. */
static size_t cell_width(const char *text, size_t size) {
    if (size < 2) return 1;
    uint32_t code = (uint8_t)text[0] & (0xFFU >> (size + 1));
    for (size_t i = 1; i < size; i++) code = code << 6 | ((uint8_t)text[i] & 0x3FU);
    if ((code >= 0x300 && code < 0x370) || code == 0x3099 || code == 0x309A) return 0;
    bool wide = (code >= 0x1100 && code < 0x1160) || (code >= 0x2E80 && code < 0xA4D0) ||
                (code >= 0xAC00 && code < 0xD7A4) || (code >= 0xF900 && code < 0xFB00) ||
                (code >= 0xFF01 && code < 0xFF61) || (code >= 0x1F300 && code < 0x40000);
    return wide ? 2 : 1;
}

/* Writes the line that starts at `line`, and a caret beneath it, each after a line break. */
static void write_excerpt(char out[EXCERPT_SIZE], gr_cursor line, int32_t column) {
    gr_cursor_seek(&line, line.line, column - SHOWN_BEFORE);
    size_t used = (size_t)snprintf(out, EXCERPT_SIZE, "\n  %s", line.column > 1 ? "..." : "");
    size_t indent = used - 1;
    for (int shown = 0; *line.at && !gr_break_size(line.at); shown++, gr_cursor_step(&line)) {
        bool cut = shown >= SHOWN_BEFORE + SHOWN_AFTER;
        size_t size = cut ? 3 : gr_char_size(line.at);
        if (size > 4) size = 1;
        memcpy(out + used, cut ? "..." : line.at, size);
        used += size;
        if (cut) break;
        if (line.column < column) indent += cell_width(line.at, size);
    }
    out[used] = '\0';
    make_printable(out + 1);
    (void)snprintf(out + used, EXCERPT_SIZE - used, "\n%*s^", (int)indent, "");
}

/* Reports come sorted, so one cursor passes through each file once. */
typedef struct line_finder {
    grue_id file;
    gr_cursor cursor;
} line_finder;

static bool find_line(const grue_loader *loader, line_finder *finder, grue_source source) {
    grue_id file = file_of(loader, source);
    if (file == GRUE_NONE || source.line < 1 || source.column < 1) return false;
    if (file != finder->file)
        *finder = (line_finder){file, {GR_AT(&loader->files, gr_file, file)->text, 1, 1}};
    if (!finder->cursor.at) return false;
    gr_cursor_seek(&finder->cursor, source.line, 1);
    return *finder->cursor.at && finder->cursor.line == source.line;
}

static void publish(grue_loader *loader, grue_diagnostics *set, grue_diagnostic item,
                    const char *excerpt) {
    char text[MESSAGE_SIZE * 2 + EXCERPT_SIZE];
    if (item.source.line < 1) item.source.line = 1;
    if (item.source.column < 1) item.source.column = 1;
    (void)snprintf(text, sizeof text - EXCERPT_SIZE, "%s:%d:%d: %s%s", item.source.file,
                   (int)item.source.line, (int)item.source.column,
                   item.severity == GRUE_SEVERITY_WARNING ? "warning: " : "", item.message);
    make_printable(text);
    memcpy(text + strlen(text), excerpt, strlen(excerpt) + 1);
    item.text = copy_text(loader, &set->pile, text);
    item.code = copy_text(loader, &set->pile, item.code);
    item.message = copy_text(loader, &set->pile, item.message);
    item.source.file = copy_text(loader, &set->pile, item.source.file);
    set->items[set->count++] = item;
}

static void publish_all(grue_loader *loader, grue_diagnostics *set) {
    line_finder finder = {.file = GRUE_NONE};
    grue_diagnostic item = {0};
    for (int32_t i = 0; i < loader->reports.count; i++) {
        char excerpt[EXCERPT_SIZE] = "";
        item = *GR_AT(&loader->reports, grue_diagnostic, i);
        if (find_line(loader, &finder, item.source))
            write_excerpt(excerpt, finder.cursor, item.source.column);
        publish(loader, set, item, excerpt);
    }
    if (!loader->overflowed || !item.source.file) return;
    item.severity = loader->errors > 0 ? GRUE_SEVERITY_ERROR : GRUE_SEVERITY_WARNING;
    item.code = "too-many";
    item.message = "there are more problems than are shown; mend these first";
    publish(loader, set, item, "");
}

grue_diagnostics *gr_diagnostics_finish(grue_loader *loader) {
    if (loader->reports.count == 0 || loader->out_of_memory) return NULL;
    sort_reports(loader);
    grue_diagnostics *set = gr_alloc(loader->allocator, 1, sizeof *set);
    if (set) {
        set->pile.allocator = *loader->allocator;
        set->items =
            gr_pile_alloc(&set->pile, ((size_t)loader->reports.count + 1) * sizeof *set->items);
    }
    if (set && set->items)
        publish_all(loader, set);
    else
        gr_loader_out_of_memory(loader);
    if (!loader->out_of_memory) return set;
    grue_diagnostics_destroy(set);
    return NULL;
}

int32_t grue_diagnostics_count(const grue_diagnostics *diagnostics) {
    return diagnostics ? diagnostics->count : 0;
}

const grue_diagnostic *grue_diagnostics_get(const grue_diagnostics *diagnostics, int32_t index) {
    if (index < 0 || index >= grue_diagnostics_count(diagnostics)) return NULL;
    return &diagnostics->items[index];
}

void grue_diagnostics_destroy(grue_diagnostics *diagnostics) {
    if (!diagnostics) return;
    grue_allocator allocator = diagnostics->pile.allocator;
    gr_pile_free(&diagnostics->pile);
    gr_free(&allocator, diagnostics);
}
