/* XML and JSON as one kind of tree whose items know their place, so that one reader serves both of
 * Tiled's formats and every error has a line and a column. */
#ifndef GR_FORMATS_DOCUMENT_H
#define GR_FORMATS_DOCUMENT_H

#include "import.h"

enum { GR_DOCUMENT_DEPTH = 64, GR_DOCUMENT_ITEMS = 1000000 };

typedef enum gr_item_kind {
    GR_ITEM_NULL,
    GR_ITEM_TEXT, /* an attribute; a JSON string, number or truth value */
    GR_ITEM_LIST,
    GR_ITEM_MAP,       /* a JSON object; an element, holding attributes and then elements */
    GR_ITEM_UNREAD,    /* a bulky JSON array left as it was written, brackets included */
    GR_ITEM_REFERENCE, /* in properties: the text is another object's id */
    GR_ITEM_POINT      /* in properties: two texts, in cells */
} gr_item_kind;

typedef struct gr_item {
    const char *name; /* null in a list */
    const char *text; /* ends in a zero byte unless unread; null for what has no text */
    struct gr_item *first, *next;
    grue_source source;
    uint32_t length; /* of the text */
    uint8_t kind;
} gr_item;

/* The text of an element that has no child elements is its child of this name. */
#define GR_ITEM_BODY "#text"

/* Each returns the root, or null after an error. In XML the `<tile gid>` elements of Tiled's
 * layers, which may be millions, become comma-separated text. */
gr_item *gr_xml_parse(gr_import *import, gr_span text, const char *path);
gr_item *gr_json_parse(gr_import *import, gr_span text, grue_source start);
/* Either of those, by how the text starts. */
gr_item *gr_document_parse(gr_import *import, gr_span text, const char *path);
/* Reads the file whose path is the text of `reference`. */
gr_item *gr_document_follow(gr_import *import, const gr_item *reference);

gr_item *gr_item_create(gr_import *import, gr_item_kind kind, const char *name, grue_source source);
void gr_item_set_text(gr_item *item, const char *text);
gr_span gr_item_span(const gr_item *item);
/* What it costs, in cells, to look through an item again: see gr_import_spend. */
int64_t gr_item_weight(const gr_item *item);
/* The place reached by reading from `from` to `to`. */
grue_source gr_source_after(grue_source source, const char *from, const char *to);

/* All of these accept a null parent, and take a JSON null to be absent. */
const gr_item *gr_item_get(const gr_item *parent, const char *name);
const gr_item *gr_item_need(gr_import *import, const gr_item *parent, const char *name);
/* "" if absent. */
const char *gr_item_text(gr_import *import, const gr_item *parent, const char *name);
double gr_item_number(gr_import *import, const gr_item *parent, const char *name, double fallback);
/* A whole number within the range, which must be present. Gives `min` after an error. */
int64_t gr_item_whole(gr_import *import, const gr_item *parent, const char *name, int64_t min,
                      int64_t max);
/* Reads `[x, y]`, which must be present. */
bool gr_item_pair(gr_import *import, const gr_item *parent, const char *name, double pair[2]);

/* Walks the objects of the JSON array `list` or, in XML, the elements named among `elements`. */
typedef struct gr_items {
    gr_import *import;
    const gr_item *next;
    const char *elements;
} gr_items;

gr_items gr_items_in(gr_import *import, const gr_item *parent, const char *list,
                     const char *elements);
/* Null at the end, and once the reading has failed. */
const gr_item *gr_items_next(gr_items *items);

#endif
