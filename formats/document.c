#include "document.h"

#include <math.h>
#include <string.h>

/* Far beyond any map, and small enough that sums and products of such numbers stay finite. */
static const double LARGEST_NUMBER = 1e12;

gr_item *gr_document_parse(gr_import *import, gr_span text, const char *path) {
    if (gr_span_trim(text).text[0] == '<') return gr_xml_parse(import, text, path);
    return gr_json_parse(import, text, (grue_source){path, 1, 1});
}

gr_item *gr_document_follow(gr_import *import, const gr_item *reference) {
    if (reference->kind != GR_ITEM_TEXT || reference->length == 0) {
        gr_import_fail(import, reference->source, "bad-map", "'%s' must be the path of a file",
                       reference->name);
        return NULL;
    }
    const char *path = grue_loader_path(import->loader, reference->source.file, reference->text);
    if (!path) gr_import_stop(import, GRUE_ERROR_MEMORY);
    gr_span text;
    if (!gr_import_read(import, path, reference->source, &text)) return NULL;
    return gr_document_parse(import, text, path);
}

gr_item *gr_item_create(gr_import *import, gr_item_kind kind, const char *name,
                        grue_source source) {
    if (++import->item_count > GR_DOCUMENT_ITEMS)
        gr_import_fail(import, source, "limit", "the map passes the limit of %d values",
                       GR_DOCUMENT_ITEMS);
    gr_item *item = gr_import_alloc(import, sizeof *item);
    if (item) *item = (gr_item){.name = name, .source = source, .kind = (uint8_t)kind};
    return item;
}

void gr_item_set_text(gr_item *item, const char *text) {
    item->text = text;
    item->length = (uint32_t)strlen(text);
}

gr_span gr_item_span(const gr_item *item) {
    return item && item->text ? (gr_span){item->text, item->length} : gr_span_of("");
}

int64_t gr_item_weight(const gr_item *item) {
    enum { CELLS_FOR_AN_ITEM = 32, CELLS_FOR_A_BYTE = 8 };
    if (!item) return 0;
    size_t bytes = item->length + gr_span_of(item->name).length;
    int64_t weight = CELLS_FOR_AN_ITEM + (int64_t)bytes * CELLS_FOR_A_BYTE;
    for (const gr_item *child = item->first; child; child = child->next)
        weight += gr_item_weight(child);
    return weight;
}

grue_source gr_source_after(grue_source source, const char *from, const char *to) {
    const char *line = from;
    for (const char *c = from; c < to; c++) {
        if (*c != '\n' && (*c != '\r' || c[1] == '\n')) continue;
        source.line++;
        source.column = 1;
        line = c + 1;
    }
    source.column += gr_text_characters(line, to);
    return source;
}

const gr_item *gr_item_get(const gr_item *parent, const char *name) {
    for (const gr_item *item = parent ? parent->first : NULL; item; item = item->next)
        if (item->name && !strcmp(item->name, name))
            return item->kind == GR_ITEM_NULL ? NULL : item;
    return NULL;
}

const gr_item *gr_item_need(gr_import *import, const gr_item *parent, const char *name) {
    const gr_item *item = gr_item_get(parent, name);
    if (!item && parent)
        gr_import_fail(import, parent->source, "bad-map", "'%s' is missing here", name);
    return item;
}

const char *gr_item_text(gr_import *import, const gr_item *parent, const char *name) {
    const gr_item *item = gr_item_get(parent, name);
    if (!item) return "";
    if (item->kind == GR_ITEM_TEXT) return item->text;
    gr_import_fail(import, item->source, "bad-map", "'%s' must be text", name);
    return "";
}

static bool read_number(gr_import *import, const gr_item *item, const char *name, double *number) {
    gr_span span = gr_item_span(item);
    if (!gr_span_number(span, number))
        return gr_import_fail(import, item->source, "bad-map",
                              "'%s' must be a number such as 12.5, not '%.*s'", name,
                              gr_span_shown(span), span.text);
    if (fabs(*number) > LARGEST_NUMBER)
        return gr_import_fail(import, item->source, "limit", "'%s' is too large: %.*s", name,
                              gr_span_shown(span), span.text);
    return true;
}

double gr_item_number(gr_import *import, const gr_item *parent, const char *name, double fallback) {
    const gr_item *item = gr_item_get(parent, name);
    double number = 0;
    return item && read_number(import, item, name, &number) ? number : fallback;
}

int64_t gr_item_whole(gr_import *import, const gr_item *parent, const char *name, int64_t min,
                      int64_t max) {
    const gr_item *item = gr_item_need(import, parent, name);
    if (!item) return min;
    gr_span span = gr_item_span(item);
    int64_t number = 0;
    if (gr_span_integer(span, &number) && number >= min && number <= max) return number;
    gr_import_fail(import, item->source, "bad-map",
                   "'%s' must be a whole number from %lld to %lld, not '%.*s'", name,
                   (long long)min, (long long)max, gr_span_shown(span), span.text);
    return min;
}

bool gr_item_pair(gr_import *import, const gr_item *parent, const char *name, double pair[2]) {
    const gr_item *item = gr_item_need(import, parent, name);
    if (!item) return false;
    const gr_item *x = item->kind == GR_ITEM_LIST ? item->first : NULL;
    if (!x || !x->next || x->next->next)
        return gr_import_fail(import, item->source, "bad-map", "'%s' must be two numbers", name);
    return read_number(import, x, name, &pair[0]) && read_number(import, x->next, name, &pair[1]);
}

gr_items gr_items_in(gr_import *import, const gr_item *parent, const char *list,
                     const char *elements) {
    const gr_item *array = gr_item_get(parent, list);
    if (!array) return (gr_items){import, parent && elements ? parent->first : NULL, elements};
    if (array->kind == GR_ITEM_UNREAD)
        array = gr_json_parse(import, gr_item_span(array), array->source);
    else if (array->kind != GR_ITEM_LIST)
        gr_import_fail(import, array->source, "bad-map", "'%s' must be a list", list);
    return (gr_items){import, array ? array->first : NULL, NULL};
}

const gr_item *gr_items_next(gr_items *items) {
    while (items->next && gr_import_ok(items->import)) {
        const gr_item *item = items->next;
        items->next = item->next;
        if (items->elements && !gr_text_among(item->name, items->elements)) continue;
        if (item->kind == GR_ITEM_MAP) return item;
        if (!items->elements)
            gr_import_fail(items->import, item->source, "bad-map", "expected an object: {...}");
    }
    return NULL;
}
