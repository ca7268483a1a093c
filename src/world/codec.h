/* The bytes of saves and recordings. Whole numbers are LEB128, floats are IEEE 754 with the low
 * byte first, and text has its length before it and a zero after it. A name of the content is
 * spelled out with its kind where it first occurs, and numbered from then on.
 *
 * Both ends keep their first failure and then do nothing, so a caller checks once, at the end. */
#ifndef GR_CODEC_H
#define GR_CODEC_H

#include "state/audit.h"

typedef struct gr_out {
    grue_buffer *buffer;
    const grue_pack *pack;
    const grue_allocator *allocator;
    gr_array codes; /* for each kind, a gr_array of each id's number, or 0 */
    uint32_t names;
    grue_status status;
} gr_out;

/* Makes room for `size` more bytes, and returns them or null. */
uint8_t *gr_put_room(gr_out *out, size_t size);
void gr_put_bytes(gr_out *out, const void *bytes, size_t size);
void gr_put_block(gr_out *out, const void *bytes, size_t size); /* with its size */
void gr_put_whole(gr_out *out, uint64_t whole);
void gr_put_fixed(gr_out *out, uint64_t whole, size_t size);
void gr_put_text(gr_out *out, const char *text);
/* `kind` is that of a name, as grue_pack_kind gives it. */
void gr_put_cell(gr_out *out, gr_column_type type, int32_t kind, const void *cell);
/* Forgets the names so far, and frees what held them. */
void gr_out_free(gr_out *out);

typedef struct gr_in {
    const uint8_t *at, *end;
    const grue_pack *pack;
    const grue_allocator *allocator;
    gr_audit *audit; /* if given, it hears of each name that is gone */
    gr_array names;
    bool altered; /* a name was gone or renamed, or a table differs from ours */
    bool renamed;
    grue_status status;
} gr_in;

bool gr_in_fail(gr_in *in, grue_status status); /* returns false */
const uint8_t *gr_get_bytes(gr_in *in, size_t size);
const uint8_t *gr_get_block(gr_in *in, size_t *size);
uint64_t gr_get_whole(gr_in *in, uint64_t most);
/* A number of things that each take a byte or more, so no more than the bytes that are left. */
int32_t gr_get_count(gr_in *in, int32_t most);
uint64_t gr_get_fixed(gr_in *in, size_t size);
const char *gr_get_text(gr_in *in); /* within the bytes; never null */
void gr_get_cell(gr_in *in, gr_column_type type, int32_t kind, void *cell);
void gr_in_free(gr_in *in);

void gr_store_fixed(uint8_t *bytes, uint64_t whole, size_t size);
uint64_t gr_load_fixed(const uint8_t *bytes, size_t size);
size_t gr_cell_size(gr_column_type type);

static inline int32_t gr_cell_count(const gr_column *column) {
    return column->count > 0 ? column->count : 1;
}

/* ---- rows.c: a table is its heading, then its rows ---- */

/* The columns as the bytes have them, each with ours of that name, if any. */
typedef struct gr_layout {
    const gr_table_def *def; /* null while rows are only skipped */
    const char *name;
    gr_shape shape;
    int32_t count;
    struct gr_stored_column {
        const char *name;
        gr_column_type type;
        int32_t count, kind;
        const gr_column *ours;
    } columns[GRUE_MAX_COLUMNS];
} gr_layout;

void gr_put_heading(gr_out *out, const gr_table_def *def, gr_layout *layout);
void gr_put_rows(gr_out *out, const gr_layout *layout, const void *rows, int32_t count);

bool gr_get_heading(gr_in *in, gr_layout *layout);
void gr_match_columns(gr_in *in, gr_layout *layout, const gr_table_def *def);
/* Fills zeroed rows, and returns how many it kept: in a list, a row goes when its key has. */
int32_t gr_get_rows(gr_in *in, const gr_layout *layout, void *rows, int32_t count);
/* The count and the rows of a table that is not by actor. */
void gr_get_array(gr_in *in, const gr_layout *layout, const grue_allocator *allocator,
                  gr_array *rows);

/* ---- limits.c: what any cell must be ---- */

/* The first column that holds nonsense, or null. It is for a game's rows, which have no limits. */
const gr_column *gr_find_nonsense(const grue_pack *pack, const gr_table_def *def, const void *rows,
                                  int32_t count);
/* Needs `slots`, `bodies` and `now`, but nothing else that `bind` sets. */
bool gr_check_tables(gr_audit *audit);
/* For a test: a limit that names no column of this world, and a saved table of lists whose length
 * has no limit; or null. */
const char *gr_stray_limit(const grue_world *world);
const char *gr_list_without_limit(const grue_world *world);
/* The most rows that a load takes in that table, or in each of its lists; 0 if it takes any. */
int32_t gr_length_limit(const char *table);

/* Drops the rows that renames have made repeat another. False if memory ran out. */
bool gr_merge_rows(grue_world *world);

#endif
