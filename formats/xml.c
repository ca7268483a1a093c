/* XML to a document, with expat. Maps have no use for a DTD of their own, which is where entity
 * bombs live, so one is refused before it is read. External ones are never fetched. */
#include "document.h"

#include <expat.h>
#include <string.h>

enum { FEED_SIZE = 1 << 20 };

typedef struct open_element {
    gr_item *item, **tail;
    bool leaf;  /* no child element so far */
    bool tiles; /* has had <tile> children that went into the body */
} open_element;

typedef struct builder {
    gr_import *import;
    XML_Parser parser;
    grue_source start;
    gr_item *root;
    open_element open[GR_DOCUMENT_DEPTH + 1];
    int depth;
    int hidden; /* depth inside an element that makes no item */
    char *body;
    size_t body_length, body_capacity;
    grue_source body_source;
} builder;

static grue_source here(const builder *b) {
    grue_source source = b->start;
    int32_t lines = (int32_t)XML_GetCurrentLineNumber(b->parser) - 1;
    source.column = (lines ? 1 : source.column) + (int32_t)XML_GetCurrentColumnNumber(b->parser);
    source.line += lines;
    return source;
}

/* Expat may call a handler or two after being stopped, so each one asks this first. */
static bool going(const builder *b) {
    if (!gr_import_ok(b->import)) XML_StopParser(b->parser, XML_FALSE);
    return gr_import_ok(b->import);
}

static void add_to_body(builder *b, gr_span text) {
    if (text.length == 0) return;
    if (b->body_length == 0) b->body_source = here(b);
    if (b->body_length + text.length > b->body_capacity) {
        size_t capacity = (b->body_length + text.length) * 3 / 2;
        char *grown = grue_resize(grue_loader_allocator(b->import->loader), b->body, capacity);
        if (!grown) {
            gr_import_stop(b->import, GRUE_ERROR_MEMORY);
            return;
        }
        b->body = grown;
        b->body_capacity = capacity;
    }
    memcpy(b->body + b->body_length, text.text, text.length);
    b->body_length += text.length;
}

static gr_item *add_item(builder *b, gr_item_kind kind, const char *name, grue_source source) {
    gr_item *item = gr_item_create(b->import, kind, name, source);
    open_element *parent = &b->open[b->depth];
    if (!item) return NULL;
    *parent->tail = item;
    parent->tail = &item->next;
    return item;
}

static void add_text(builder *b, const char *name, gr_span text, grue_source source) {
    gr_item *item = add_item(b, GR_ITEM_TEXT, name, source);
    if (item) gr_item_set_text(item, gr_import_copy(b->import, text));
}

static void add_tile(builder *b, const char **attributes) {
    gr_span gid = gr_span_of("0");
    for (; *attributes; attributes += 2)
        if (!strcmp(attributes[0], "gid")) gid = gr_span_trim(gr_span_of(attributes[1]));
    int64_t number = 0;
    if (!gr_span_integer(gid, &number) || number > UINT32_MAX ||
        strspn(gid.text, "0123456789") != gid.length)
        gr_import_fail(b->import, here(b), "bad-map", "'%.*s' is not a tile number",
                       gr_span_shown(gid), gid.text);
    if (b->open[b->depth].tiles) add_to_body(b, gr_span_of(","));
    add_to_body(b, gid);
    b->open[b->depth].tiles = true;
}

static void open_item(builder *b, const char *name, const char **attributes) {
    grue_source source = here(b);
    b->open[b->depth].leaf = false;
    b->body_length = 0;
    gr_item *item = add_item(b, GR_ITEM_MAP, gr_import_copy(b->import, gr_span_of(name)), source);
    if (!item) return;
    b->open[++b->depth] = (open_element){item, &item->first, true, false};
    for (; *attributes; attributes += 2)
        add_text(b, gr_import_copy(b->import, gr_span_of(attributes[0])), gr_span_of(attributes[1]),
                 source);
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    builder *b = user;
    if (!going(b)) return;
    const gr_item *parent = b->open[b->depth].item;
    if (b->depth + b->hidden == GR_DOCUMENT_DEPTH) {
        gr_import_fail(b->import, here(b), "limit", "elements nest deeper than the limit of %d",
                       GR_DOCUMENT_DEPTH);
    } else if (b->hidden) {
        b->hidden++;
    } else if (parent && !strcmp(name, "tile") && gr_text_among(parent->name, "data|chunk")) {
        add_tile(b, attributes);
        b->hidden++;
    } else {
        open_item(b, name, attributes);
    }
}

static void XMLCALL on_end(void *user, const char *name) {
    (void)name;
    builder *b = user;
    if (!going(b)) return;
    if (b->hidden) {
        b->hidden--;
        return;
    }
    if (b->open[b->depth].leaf && b->body_length)
        add_text(b, GR_ITEM_BODY, (gr_span){b->body, b->body_length}, b->body_source);
    b->body_length = 0;
    b->depth--;
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    builder *b = user;
    if (going(b) && !b->hidden && b->open[b->depth].leaf)
        add_to_body(b, (gr_span){text, (size_t)length});
}

static void XMLCALL on_doctype(void *user, const char *name, const char *system, const char *known,
                               int has_declarations) {
    (void)name, (void)system, (void)known;
    builder *b = user;
    if (!has_declarations) return;
    gr_import_fail(b->import, here(b), "bad-map",
                   "a DOCTYPE that declares entities or anything else is not allowed in a map");
    going(b);
}

static void report(const builder *b) {
    enum XML_Error error = XML_GetErrorCode(b->parser);
    if (error == XML_ERROR_NO_MEMORY) gr_import_stop(b->import, GRUE_ERROR_MEMORY);
    if (error == XML_ERROR_NO_ELEMENTS && b->depth)
        gr_import_fail(b->import, here(b), "syntax", "the file ends before <%.40s> is closed",
                       b->open[b->depth].item->name);
    gr_import_fail(b->import, here(b), "syntax", "invalid XML: %s", XML_ErrorString(error));
}

gr_item *gr_xml_parse(gr_import *import, gr_span text, const char *path) {
    gr_span rest = gr_span_trim(text);
    /* The text is UTF-8 by now, whatever its declaration says. */
    builder b = {.import = import, .parser = XML_ParserCreate("UTF-8")};
    if (!b.parser) {
        gr_import_stop(import, GRUE_ERROR_MEMORY);
        return NULL;
    }
    b.start = gr_source_after((grue_source){path, 1, 1}, text.text, rest.text);
    b.open[0].tail = &b.root;
    XML_SetUserData(b.parser, &b);
    XML_SetElementHandler(b.parser, on_start, on_end);
    XML_SetCharacterDataHandler(b.parser, on_text);
    XML_SetStartDoctypeDeclHandler(b.parser, on_doctype);
    /* In pieces, as expat copies what it is given. */
    for (size_t at = 0; at < rest.length && gr_import_ok(import); at += FEED_SIZE) {
        bool last = rest.length - at <= FEED_SIZE;
        int size = last ? (int)(rest.length - at) : FEED_SIZE;
        if (XML_Parse(b.parser, rest.text + at, size, last) != XML_STATUS_OK) report(&b);
        /* Expat holds a whole tag, with every attribute, before it tells of any. */
        if (!last && XML_GetCurrentByteIndex(b.parser) < (XML_Index)at)
            gr_import_fail(import, here(&b), "limit", "this tag passes the limit of 1 MiB");
    }
    XML_ParserFree(b.parser);
    if (b.body) grue_resize(grue_loader_allocator(import->loader), b.body, 0);
    return gr_import_ok(import) ? b.root : NULL;
}
