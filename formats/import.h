/* One reading of one map: its scratch memory, its limits and its first error. The first error ends
 * the reading and silences the rest, so a run of calls needs only one test of gr_import_ok. */
#ifndef GR_FORMATS_IMPORT_H
#define GR_FORMATS_IMPORT_H

#include "grue/content.h"
#include "text.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define GR_FORMAT_AT(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define GR_FORMAT_AT(index)
#endif

typedef struct gr_import {
    grue_loader *loader;
    const char *path;
    const grue_node *options; /* `level` */
    grue_map *map;
    grue_status status;
    struct gr_import_block *blocks;
    int64_t work, bytes_read;
    int32_t item_count;
} gr_import;

static inline bool gr_import_ok(const gr_import *import) { return import->status == GRUE_OK; }

/* Frees the scratch memory and returns the outcome. */
grue_status gr_import_end(gr_import *import);

/* Scratch memory is zeroed. Null means that the reading has failed. */
void *gr_import_alloc(gr_import *import, size_t size);
/* These two give "" on failure. */
const char *gr_import_copy(gr_import *import, gr_span span);
GR_FORMAT_AT(2) const char *gr_import_format(gr_import *import, const char *format, ...);

/* Ends the reading for a reason that needs no report, or has had one. Returns false. */
bool gr_import_stop(gr_import *import, grue_status status);
/* Reports an error and returns false. */
GR_FORMAT_AT(4)
bool gr_import_fail(gr_import *import, grue_source source, const char *code, const char *format,
                    ...);
GR_FORMAT_AT(4)
void gr_import_warn(gr_import *import, grue_source source, const char *code, const char *format,
                    ...);

/* Counts cells about to be visited, as a small file can describe endless work. */
bool gr_import_spend(gr_import *import, int64_t cells, grue_source source);
bool gr_import_read(gr_import *import, const char *path, grue_source asked_at, gr_span *text);
/* Reads the map's own file. */
bool gr_import_read_map(gr_import *import, gr_span *text);
/* Fails if `level` has this field, which means nothing for `what` ("a Tiled map"). */
bool gr_import_refuse_option(gr_import *import, const char *field, const char *what);

/* Names for a message, cut short when they are many. Start it as zero. */
typedef struct gr_listing {
    char text[600];
    size_t length;
    bool full;
} gr_listing;

void gr_listing_add(gr_listing *listing, const char *name);
const char *gr_listing_text(const gr_listing *listing);

#endif
