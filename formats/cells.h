/* A layer's numbers, one for each cell, decoded as a stream: however much a damaged or hostile
 * layer would expand to, decoding stops one number past the size that the layer declares. */
#ifndef GR_FORMATS_CELLS_H
#define GR_FORMATS_CELLS_H

#include "document.h"

typedef struct gr_cells {
    gr_import *import;
    const char *layer; /* its name, for messages */
    grue_source source;
    int64_t width, height;
    /* Called, row by row, for each cell that is not 0. */
    void (*visit)(void *user, int64_t x, int64_t y, uint32_t value);
    void *user;
    int64_t x, y; /* the next cell */
} gr_cells;

/* Numbers between commas: an element's text, or a JSON array. `data` may be null, for none. */
bool gr_cells_read_csv(gr_cells *cells, const gr_item *data);
/* Little-endian words in base64. `compression` is "", "gzip", "zlib" or "zstd". */
bool gr_cells_read_base64(gr_cells *cells, const gr_item *data, const char *compression);

#endif
