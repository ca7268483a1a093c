#include "import.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_SIZE = 1 << 16, MESSAGE_SIZE = 1024, MOST_WORK = 1 << 29, MOST_BYTES = 128 << 20 };

typedef struct gr_import_block {
    struct gr_import_block *next;
    size_t used, size;
    double data[]; /* doubles align everything that is kept here */
} block;

grue_status gr_import_end(gr_import *import) {
    while (import->blocks) {
        block *next = import->blocks->next;
        grue_resize(grue_loader_allocator(import->loader), import->blocks, 0);
        import->blocks = next;
    }
    return import->status;
}

static block *add_block(gr_import *import, size_t size) {
    block *added = grue_resize(grue_loader_allocator(import->loader), NULL, sizeof *added + size);
    if (!added) return NULL;
    /* A block made for one large request goes second, so that the first stays in use. */
    block **link = size != BLOCK_SIZE && import->blocks ? &import->blocks->next : &import->blocks;
    added->next = *link;
    added->used = 0;
    added->size = size;
    *link = added;
    return added;
}

void *gr_import_alloc(gr_import *import, size_t size) {
    if (!gr_import_ok(import)) return NULL;
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    block *from = import->blocks;
    if (!from || from->size - from->used < size)
        from = add_block(import, size > BLOCK_SIZE / 8 ? size : BLOCK_SIZE);
    if (!from) {
        gr_import_stop(import, GRUE_ERROR_MEMORY);
        return NULL;
    }
    from->used += size;
    return memset((char *)from->data + from->used - size, 0, size);
}

const char *gr_import_copy(gr_import *import, gr_span span) {
    char *copy = span.length ? gr_import_alloc(import, span.length + 1) : NULL;
    return copy ? memcpy(copy, span.text, span.length) : "";
}

/* Names from a file must not break a message's line or drive a terminal. */
static void write_message(char *message, const char *format, va_list arguments) {
    (void)vsnprintf(message, MESSAGE_SIZE, format, arguments);
    for (; *message; message++)
        if ((unsigned char)*message < ' ') *message = '?';
}

const char *gr_import_format(gr_import *import, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length > 0 ? gr_import_alloc(import, (size_t)length + 1) : NULL;
    if (!text) return "";
    va_start(arguments, format);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

bool gr_import_stop(gr_import *import, grue_status status) {
    if (gr_import_ok(import)) import->status = status;
    return false;
}

bool gr_import_fail(gr_import *import, grue_source source, const char *code, const char *format,
                    ...) {
    if (!gr_import_ok(import)) return false;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    write_message(message, format, arguments);
    va_end(arguments);
    grue_loader_report_at(import->loader, GRUE_SEVERITY_ERROR, source, code, "%s", message);
    return gr_import_stop(import, GRUE_ERROR_CONTENT);
}

void gr_import_warn(gr_import *import, grue_source source, const char *code, const char *format,
                    ...) {
    if (!gr_import_ok(import)) return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    write_message(message, format, arguments);
    va_end(arguments);
    grue_loader_report_at(import->loader, GRUE_SEVERITY_WARNING, source, code, "%s", message);
}

bool gr_import_spend(gr_import *import, int64_t cells, grue_source source) {
    import->work += cells;
    if (import->work <= MOST_WORK) return gr_import_ok(import);
    return gr_import_fail(
        import, source, "limit",
        "the map's layers and objects pass the limit of %d cells in all, where an "
        "object counts by the size of its text",
        MOST_WORK);
}

bool gr_import_read(gr_import *import, const char *path, grue_source asked_at, gr_span *text) {
    if (!gr_import_ok(import)) return false;
    text->text = grue_loader_read(import->loader, path, asked_at, &text->length);
    if (!text->text) return gr_import_stop(import, GRUE_ERROR_CONTENT);
    import->bytes_read += (int64_t)text->length;
    if (import->bytes_read > MOST_BYTES)
        return gr_import_fail(import, asked_at, "limit",
                              "the map and the files it uses pass the limit of 128 MiB in all");
    if (gr_span_trim(*text).length == 0)
        return gr_import_fail(import, (grue_source){path, 1, 1}, "bad-map", "the file is empty");
    return true;
}

bool gr_import_read_map(gr_import *import, gr_span *text) {
    const grue_node *file = grue_node_get(import->options, "file");
    grue_source asked_at = file ? grue_node_source(file) : (grue_source){import->path, 1, 1};
    return gr_import_read(import, import->path, asked_at, text);
}

bool gr_import_refuse_option(gr_import *import, const char *field, const char *what) {
    const grue_node *option = grue_node_get(import->options, field);
    if (grue_node_type_of(option) == GRUE_NODE_NULL) return gr_import_ok(import);
    return gr_import_fail(import, grue_node_source(option), "unused-field",
                          "level.%s does not apply to %s", field, what);
}

void gr_listing_add(gr_listing *listing, const char *name) {
    if (listing->full) return;
    size_t room = sizeof listing->text - listing->length;
    listing->full = strlen(name) + sizeof ", , ..." > room;
    listing->length += (size_t)snprintf(listing->text + listing->length, room, "%s%s",
                                        listing->length ? ", " : "", listing->full ? "..." : name);
}

const char *gr_listing_text(const gr_listing *listing) {
    return listing->length ? listing->text : "(none)";
}
