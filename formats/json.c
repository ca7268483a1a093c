/* JSON to a document. Jansson does the parsing, but it keeps no places and spends some 40 bytes on
 * a number, so two light passes over the text go with it. One, before, enforces the limits and
 * blanks the arrays that hold a value for each cell, which stay unread until they are wanted. The
 * other, after, walks the text in step with the parsed values to find where each one stands.
 * Numbers are kept as they were written, which leaves the locale out of it. */
#include "document.h"

#include <jansson.h>
#include <string.h>

static const char BULKY[] = "data|intGridCsv|gridTiles|autoLayerTiles";

/* Each takes the place of an opening character, and returns the one after its partner. */
static const char *after_string(const char *at, const char *end) {
    for (at++; at < end; at++) {
        if (*at == '"') return at + 1;
        if (*at == '\\' && at + 1 < end) at++;
    }
    return end;
}

/* Null if it is never closed. */
static const char *after_array(const char *at, const char *end) {
    for (size_t depth = 0; at < end;) {
        if (*at == '[') depth++;
        if (*at == ']' && --depth == 0) return at + 1;
        at = *at == '"' ? after_string(at, end) : at + 1;
    }
    return NULL;
}

static const char *after_separators(const char *at, const char *end) {
    while (at < end && (gr_text_is_space(*at) || *at == ':' || *at == ',')) at++;
    return at;
}

/* ---- Before parsing ---- */

typedef struct survey {
    gr_import *import;
    gr_span text;
    grue_source start;
    char *lean; /* the text with its bulky arrays blanked */
    int32_t depth, values;
} survey;

static grue_source place(const survey *s, const char *at) {
    return gr_source_after(s->start, s->text.text, at);
}

static const char *survey_string(survey *s, const char *at, const char *end) {
    const char *after = after_string(at, end);
    const char *value = after_separators(after, end);
    if (value == end || *value != '[' || !memchr(after, ':', (size_t)(value - after)) ||
        !gr_span_among((gr_span){at + 1, (size_t)(after - at) - 2}, BULKY))
        return after;
    after = after_array(value, end);
    if (!after) {
        gr_import_fail(s->import, place(s, value), "syntax",
                       "invalid JSON: the file ends before this '[' is closed");
        return end;
    }
    memset(s->lean + (value - s->text.text) + 1, ' ', (size_t)(after - value) - 2);
    return after;
}

static bool survey_text(survey *s) {
    const char *end = s->text.text + s->text.length;
    for (const char *at = s->text.text; at < end;) {
        bool opens = *at == '[' || *at == '{';
        s->depth += opens - (*at == ']' || *at == '}');
        s->values += opens || *at == ',';
        if (s->depth > GR_DOCUMENT_DEPTH)
            return gr_import_fail(s->import, place(s, at), "limit",
                                  "values nest deeper than the limit of %d", GR_DOCUMENT_DEPTH);
        if (s->values > GR_DOCUMENT_ITEMS)
            return gr_import_fail(s->import, place(s, at), "limit",
                                  "the map passes the limit of %d values", GR_DOCUMENT_ITEMS);
        at = *at == '"' ? survey_string(s, at, end) : at + 1;
    }
    return gr_import_ok(s->import);
}

static json_t *parse(survey *s) {
    json_error_t error = {0};
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL;
    json_t *root = json_loadb(s->lean, s->text.length, flags, &error);
    if (root) return root;
    if (!error.text[0] || json_error_code(&error) == json_error_out_of_memory)
        gr_import_stop(s->import, GRUE_ERROR_MEMORY);
    size_t at = error.position > 0 ? (size_t)error.position - 1 : 0;
    gr_import_fail(s->import, place(s, s->text.text + (at < s->text.length ? at : 0)), "syntax",
                   "invalid JSON: %s", error.text);
    return NULL;
}

/* ---- After parsing ---- */

typedef struct walk {
    gr_import *import;
    const char *at, *end;
    grue_source source; /* of `at` */
} walk;

static void move_to(walk *w, const char *to) {
    w->source = gr_source_after(w->source, w->at, to);
    w->at = to;
}

static gr_item *convert(walk *w, json_t *value, const char *name);

static void convert_members(walk *w, json_t *object, gr_item **tail) {
    void *member = json_object_iter(object);
    for (; member; member = json_object_iter_next(object, member)) {
        move_to(w, after_string(after_separators(w->at, w->end), w->end));
        const char *key = gr_import_copy(w->import, gr_span_of(json_object_iter_key(member)));
        *tail = convert(w, json_object_iter_value(member), key);
        if (!*tail) return;
        tail = &(*tail)->next;
    }
}

static void convert_elements(walk *w, json_t *array, gr_item **tail) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        *tail = convert(w, json_array_get(array, i), NULL);
        if (!*tail) return;
        tail = &(*tail)->next;
    }
}

static void convert_container(walk *w, json_t *value, gr_item *item) {
    item->kind = json_is_object(value) ? GR_ITEM_MAP : GR_ITEM_LIST;
    if (item->kind == GR_ITEM_LIST && gr_text_among(item->name, BULKY)) {
        item->kind = GR_ITEM_UNREAD;
        item->text = w->at;
        move_to(w, after_array(w->at, w->end));
        item->length = (uint32_t)(w->at - item->text);
        return;
    }
    move_to(w, w->at + 1);
    if (item->kind == GR_ITEM_MAP) convert_members(w, value, &item->first);
    if (item->kind == GR_ITEM_LIST) convert_elements(w, value, &item->first);
    if (gr_import_ok(w->import)) move_to(w, after_separators(w->at, w->end) + 1);
}

static gr_item *convert(walk *w, json_t *value, const char *name) {
    move_to(w, after_separators(w->at, w->end));
    gr_item *item = gr_item_create(w->import, GR_ITEM_TEXT, name, w->source);
    if (!item) return NULL;
    if (json_is_object(value) || json_is_array(value)) {
        convert_container(w, value, item);
    } else if (json_is_string(value)) {
        gr_item_set_text(item, gr_import_copy(w->import, gr_span_of(json_string_value(value))));
        move_to(w, after_string(w->at, w->end));
    } else {
        gr_span word = {w->at, strcspn(w->at, ",]} \t\r\n")};
        if (json_is_null(value)) item->kind = GR_ITEM_NULL;
        if (!json_is_null(value)) gr_item_set_text(item, gr_import_copy(w->import, word));
        move_to(w, w->at + word.length);
    }
    return gr_import_ok(w->import) ? item : NULL;
}

gr_item *gr_json_parse(gr_import *import, gr_span text, grue_source start) {
    const grue_allocator *allocator = grue_loader_allocator(import->loader);
    survey s = {import, text, start, grue_resize(allocator, NULL, text.length + 1)};
    if (!s.lean) {
        gr_import_stop(import, GRUE_ERROR_MEMORY);
        return NULL;
    }
    memcpy(s.lean, text.text, text.length);
    json_t *root = survey_text(&s) ? parse(&s) : NULL;
    grue_resize(allocator, s.lean, 0);
    if (!root) return NULL;
    walk w = {import, text.text, text.text + text.length, start};
    gr_item *item = convert(&w, root, NULL);
    json_decref(root);
    return item;
}
