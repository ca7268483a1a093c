/* Moving AI maps: `type`, `height` and `width` lines, the word `map`, then a row to a line. */
#include "readers.h"

#include <string.h>

typedef struct reader {
    gr_import *import;
    gr_span rest, line;
    int32_t line_number;
    int64_t width, height;
    grue_source size_source; /* of the larger of the two */
    bool known[256];         /* by character */
    uint8_t terrains[256];
} reader;

static grue_source place(const reader *r, const char *at) {
    return (grue_source){r->import->path, r->line_number, gr_text_characters(r->line.text, at) + 1};
}

/* Gives the next line that is not blank, without the white space around it. */
static bool next_line(reader *r, gr_span *text) {
    while (gr_span_take_line(&r->rest, &r->line)) {
        r->line_number++;
        *text = gr_span_trim(r->line);
        if (text->length) return true;
    }
    return false;
}

static bool read_side(reader *r, const char *what, gr_span value, int64_t *side) {
    if (*side)
        return gr_import_fail(r->import, place(r, value.text), "bad-map", "the %s is given twice",
                              what);
    if (!gr_span_integer(value, side) || *side < 1)
        return gr_import_fail(r->import, place(r, value.text), "bad-map",
                              "the %s must be a whole number above 0, not '%.*s'", what,
                              gr_span_shown(value), value.text);
    if (*side >= r->width && *side >= r->height) r->size_source = place(r, value.text);
    return true;
}

static bool read_header(reader *r) {
    gr_span value, key;
    while (next_line(r, &value) && gr_span_take_word(&value, &key)) {
        value = gr_span_trim(value);
        if (gr_span_among(key, "map")) {
            if (r->width && r->height) return true;
            return gr_import_fail(r->import, place(r, key.text), "bad-map",
                                  "the header gives no %s", r->height ? "width" : "height");
        }
        if (gr_span_among(key, "height")) read_side(r, "height", value, &r->height);
        if (gr_span_among(key, "width")) read_side(r, "width", value, &r->width);
        if (gr_span_among(key, "type") && !gr_span_among(value, "octile"))
            gr_import_fail(r->import, place(r, value.text), "unsupported-map",
                           "a map of type '%.*s' cannot be simulated; only octile ones can",
                           gr_span_shown(value), value.text);
        if (!gr_span_among(key, "type|height|width"))
            gr_import_fail(r->import, place(r, key.text), "bad-map",
                           "expected 'type', 'height', 'width' or 'map' in the header of a Moving "
                           "AI map, not '%.*s'",
                           gr_span_shown(key), key.text);
        if (!gr_import_ok(r->import)) return false;
    }
    return gr_import_fail(r->import, place(r, r->line.text), "bad-map",
                          "the file ends before the line 'map'");
}

static void define_water(const gr_import *import, grue_source source) {
    static const char *const path[] = {"level", "legend", "W"};
    grue_node *parent = grue_map_content(import->map);
    for (size_t i = 0; i < sizeof path / sizeof *path; i++) {
        grue_node *child = grue_loader_map(import->loader, source);
        grue_loader_put(import->loader, parent, path[i], child);
        parent = child;
    }
    grue_loader_put(import->loader, parent, "pit",
                    grue_loader_scalar(import->loader, source, "true"));
}

/* The content's legend may give any character a meaning of its own. */
static bool learn_character(reader *r, const char *at) {
    unsigned char c = (unsigned char)*at;
    const char own[] = {*at, '\0'};
    const char *key = own;
    grue_source source = place(r, at);
    if (c < ' ' || c > '~')
        return gr_import_fail(r->import, source, "bad-map",
                              "this character is no terrain: expected one of . G S @ O T W");
    if (!grue_node_get(grue_node_get(r->import->options, "legend"), own)) {
        if (!strchr(".GS@OTW", c))
            return gr_import_fail(r->import, source, "bad-map",
                                  "unknown terrain '%c': expected one of . G S @ O T W, or an "
                                  "entry of level.legend",
                                  c);
        if (c == 'W') define_water(r->import, source);
        if (c != 'W') key = strchr(".GS", c) ? "." : "#";
    }
    r->terrains[c] = grue_map_terrain(r->import->map, key, source);
    r->known[c] = true;
    return true;
}

static bool read_row(reader *r, gr_span row, uint8_t *cells) {
    size_t width = (size_t)r->width, shared = row.length < width ? row.length : width;
    for (size_t x = 0; x < shared; x++) {
        unsigned char c = (unsigned char)row.text[x];
        if (!r->known[c] && !learn_character(r, row.text + x)) return false;
        cells[x] = r->terrains[c];
    }
    if (row.length == width) return true;
    return gr_import_fail(r->import, place(r, row.text + shared), "bad-map",
                          "this row has %zu cells, but the width is %zu", row.length, width);
}

void gr_movingai_read(gr_import *import, gr_span text) {
    reader r = {.import = import, .rest = text};
    gr_import_refuse_option(import, "walls", "a Moving AI map, which has no layers");
    gr_import_refuse_option(import, "objects", "a Moving AI map, which has no objects");
    gr_import_refuse_option(import, "name", "a Moving AI map, which holds one level");
    if (!gr_import_ok(import) || !read_header(&r)) return;
    uint8_t *cells = grue_map_cells(import->map, r.width, r.height, r.size_source);
    if (!cells) {
        gr_import_stop(import, GRUE_ERROR_CONTENT);
        return;
    }
    gr_span row;
    int64_t y = 0;
    for (; y < r.height && next_line(&r, &row); y++)
        if (!read_row(&r, row, cells + y * r.width)) return;
    if (y < r.height)
        gr_import_fail(import, place(&r, r.line.text), "bad-map",
                       "the map ends after %lld rows, but the height is %lld", (long long)y,
                       (long long)r.height);
    else if (next_line(&r, &row))
        gr_import_fail(import, place(&r, row.text), "bad-map",
                       "the map has more rows than its height of %lld", (long long)r.height);
}
