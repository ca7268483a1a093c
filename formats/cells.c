#include "cells.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum { BUFFER_SIZE = 8192 };

static bool fail(gr_cells *cells, grue_source source, const char *problem) {
    return gr_import_fail(cells->import, source, "bad-map", "layer '%.80s' %s", cells->layer,
                          problem);
}

static bool take(gr_cells *cells, uint32_t value) {
    if (cells->y == cells->height || cells->width == 0)
        return fail(cells, cells->source,
                    gr_import_format(cells->import, "holds more cells than its size of %lld x %lld",
                                     (long long)cells->width, (long long)cells->height));
    if (value) cells->visit(cells->user, cells->x, cells->y, value);
    if (++cells->x == cells->width) {
        cells->x = 0;
        cells->y++;
    }
    return gr_import_ok(cells->import);
}

static bool finish(gr_cells *cells) {
    long long count = cells->y * cells->width + cells->x;
    if (count == cells->width * cells->height) return gr_import_ok(cells->import);
    return fail(cells, cells->source,
                gr_import_format(cells->import, "holds %lld cells, too few for %lld x %lld", count,
                                 (long long)cells->width, (long long)cells->height));
}

/* ---- Commas ---- */

static const char *after_space(const char *at, const char *end) {
    while (at < end && gr_text_is_space(*at)) at++;
    return at;
}

static bool bad_number(gr_cells *cells, const gr_item *data, const char *at) {
    gr_span word = {at, strcspn(at, ",] \t\r\n")};
    const char *problem = "has a cell with no number";
    if (word.length)
        problem = gr_import_format(cells->import,
                                   "has '%.*s' where a whole number from 0 to 4294967295 belongs",
                                   gr_span_shown(word), word.text);
    return fail(cells, gr_source_after(data->source, data->text, at), problem);
}

bool gr_cells_read_csv(gr_cells *cells, const gr_item *data) {
    if (!data) return finish(cells);
    if (!data->text) return fail(cells, data->source, "must hold a list of numbers");
    int brackets = data->kind == GR_ITEM_UNREAD;
    const char *end = data->text + data->length - brackets;
    for (const char *at = after_space(data->text + brackets, end); at < end;) {
        const char *start = at;
        uint64_t value = 0;
        for (; at < end && *at >= '0' && *at <= '9' && value <= UINT32_MAX; at++)
            value = value * 10 + (uint64_t)(*at - '0');
        bool ended = at == end || *at == ',' || gr_text_is_space(*at);
        if (at == start || !ended || value > UINT32_MAX) return bad_number(cells, data, start);
        if (!take(cells, (uint32_t)value)) return false;
        at = after_space(at, end);
        if (at < end && *at == ',') at = after_space(at + 1, end);
    }
    return finish(cells);
}

/* ---- Bytes ---- */

typedef struct words {
    gr_cells *cells;
    uint32_t partial;
    int bytes;
} words;

static bool take_bytes(words *w, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        w->partial = w->partial >> 8 | (uint32_t)bytes[i] << 24;
        w->bytes = (w->bytes + 1) % 4;
        if (w->bytes == 0 && !take(w->cells, w->partial)) return false;
    }
    return true;
}

static bool damaged(gr_cells *cells, const char *compression, const char *reason) {
    return fail(cells, cells->source,
                gr_import_format(cells->import, "has damaged %s data: %s", compression, reason));
}

static void *zlib_alloc(void *allocator, uInt count, uInt size) {
    return grue_resize(allocator, NULL, (size_t)count * size);
}

static void zlib_free(void *allocator, void *block) { grue_resize(allocator, block, 0); }

static void take_deflated(words *w, const uint8_t *bytes, size_t size, const char *compression) {
    enum { EITHER_HEADER = MAX_WBITS + 32 };
    gr_import *import = w->cells->import;
    grue_allocator allocator = *grue_loader_allocator(import->loader);
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size, .opaque = &allocator};
    stream.zalloc = zlib_alloc;
    stream.zfree = zlib_free;
    int result = inflateInit2(&stream, EITHER_HEADER);
    while (result == Z_OK && gr_import_ok(import)) {
        uint8_t buffer[BUFFER_SIZE];
        stream.next_out = buffer;
        stream.avail_out = sizeof buffer;
        result = inflate(&stream, Z_NO_FLUSH);
        take_bytes(w, buffer, sizeof buffer - stream.avail_out);
    }
    if (result == Z_MEM_ERROR) gr_import_stop(import, GRUE_ERROR_MEMORY);
    if (result != Z_STREAM_END)
        damaged(w->cells, compression, stream.msg ? stream.msg : "it is cut short");
    inflateEnd(&stream);
}

static void take_zstd(words *w, const uint8_t *bytes, size_t size) {
    gr_import *import = w->cells->import;
    ZSTD_DStream *stream = ZSTD_createDStream();
    if (!stream) gr_import_stop(import, GRUE_ERROR_MEMORY);
    ZSTD_inBuffer in = {bytes, size, 0};
    while (gr_import_ok(import)) {
        uint8_t buffer[BUFFER_SIZE];
        ZSTD_outBuffer out = {buffer, sizeof buffer, 0};
        size_t left = ZSTD_decompressStream(stream, &out, &in);
        if (ZSTD_isError(left)) damaged(w->cells, "zstd", ZSTD_getErrorName(left));
        if (ZSTD_isError(left) || !take_bytes(w, buffer, out.pos) || in.pos < in.size) continue;
        if (left == 0) break;
        if (out.pos < out.size) damaged(w->cells, "zstd", "it is cut short");
    }
    ZSTD_freeDStream(stream);
}

static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

static size_t decode_base64(gr_cells *cells, const gr_item *data, uint8_t *bytes) {
    size_t size = 0;
    uint32_t bits = 0, count = 0;
    bool padded = false;
    for (const char *at = data->text; at < data->text + data->length; at++) {
        padded |= *at == '=';
        if (*at == '=' || gr_text_is_space(*at)) continue;
        int digit = base64_digit(*at);
        if (digit < 0 || padded) {
            fail(cells, gr_source_after(data->source, data->text, at),
                 "has a character that does not belong in base64");
            break;
        }
        bits = bits << 6 | (uint32_t)digit;
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes[size++] = (uint8_t)(bits >> count);
    }
    return size;
}

bool gr_cells_read_base64(gr_cells *cells, const gr_item *data, const char *compression) {
    gr_import *import = cells->import;
    if (!gr_text_among(compression, "|gzip|zlib|zstd"))
        return fail(cells, cells->source,
                    gr_import_format(import, "has the compression '%.40s', not gzip, zlib or zstd",
                                     compression));
    if (!data) return finish(cells);
    if (data->kind != GR_ITEM_TEXT) return fail(cells, data->source, "must hold base64 text");
    uint8_t *bytes = gr_import_alloc(import, (size_t)data->length / 4 * 3 + 3);
    size_t size = bytes ? decode_base64(cells, data, bytes) : 0;
    if (!bytes || !gr_import_ok(import)) return false;
    words w = {cells};
    if (!compression[0]) take_bytes(&w, bytes, size);
    if (gr_text_among(compression, "gzip|zlib")) take_deflated(&w, bytes, size, compression);
    if (gr_text_same(compression, "zstd")) take_zstd(&w, bytes, size);
    return finish(cells) && (w.bytes == 0 || fail(cells, cells->source, "ends in part of a cell"));
}
