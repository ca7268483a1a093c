/* Tables as bytes, ours and a game's. A heading names each column and gives its type, so a reader
 * skips what it does not know and leaves empty what the bytes lack. */
#include "world/codec.h"

#include <string.h>

/* ---- Writing ---- */

void gr_put_heading(gr_out *out, const gr_table_def *def, gr_layout *layout) {
    if (def->column_count > GRUE_MAX_COLUMNS) out->status = GRUE_ERROR_LIMIT;
    layout->def = def;
    layout->count = out->status ? 0 : def->column_count;
    gr_put_text(out, def->name);
    gr_put_whole(out, def->shape);
    gr_put_whole(out, (uint64_t)layout->count);
    for (int32_t i = 0; i < layout->count; i++) {
        const gr_column *column = &def->columns[i];
        int32_t kind = column->kind ? grue_pack_kind(out->pack, column->kind) : -1;
        layout->columns[i] = (struct gr_stored_column){column->name, column->type,
                                                       gr_cell_count(column), kind, column};
        gr_put_text(out, column->name);
        gr_put_whole(out, column->type);
        gr_put_whole(out, (uint64_t)gr_cell_count(column));
    }
}

/* An array says how many cells it has, and one of bytes leaves out the zeros at its end. */
static void put_cells(gr_out *out, const struct gr_stored_column *column, const char *cells) {
    int32_t count = column->count;
    if (count > 1) {
        while (column->type == GR_U8 && count > 0 && !cells[count - 1]) count--;
        gr_put_whole(out, (uint64_t)count);
    }
    for (int32_t i = 0; i < count; i++)
        gr_put_cell(out, column->type, column->kind, cells + i * gr_cell_size(column->type));
}

void gr_put_rows(gr_out *out, const gr_layout *layout, const void *rows, int32_t count) {
    for (int32_t row = 0; row < count && !out->status; row++)
        for (int32_t c = 0; c < layout->count; c++)
            put_cells(out, &layout->columns[c],
                      (const char *)rows + (size_t)row * layout->def->row_size +
                          layout->columns[c].ours->offset);
}

/* ---- Reading ---- */

bool gr_get_heading(gr_in *in, gr_layout *layout) {
    layout->def = NULL;
    layout->name = gr_get_text(in);
    layout->shape = (gr_shape)gr_get_whole(in, GR_LISTS);
    layout->count = gr_get_count(in, GRUE_MAX_COLUMNS);
    if (layout->count == 0) gr_in_fail(in, GRUE_ERROR_DATA);
    for (int32_t i = 0; i < layout->count; i++) {
        struct gr_stored_column *column = &layout->columns[i];
        *column = (struct gr_stored_column){.name = gr_get_text(in), .kind = -1};
        column->type = (gr_column_type)gr_get_whole(in, GR_KEY);
        column->count = (int32_t)gr_get_whole(in, INT32_MAX);
        if (column->count == 0) gr_in_fail(in, GRUE_ERROR_DATA);
    }
    return !in->status;
}

/* A later version may widen a whole number, or turn a name into a key or back. */
static bool converts(gr_column_type from, gr_column_type to) {
    return from == to || (from <= GR_U64 && to <= GR_U64 && from < to) ||
           (from >= GR_NAME && to >= GR_NAME);
}

void gr_match_columns(gr_in *in, gr_layout *layout, const gr_table_def *def) {
    layout->def = def;
    in->altered |= layout->count != def->column_count;
    for (int32_t i = 0; i < layout->count; i++) {
        struct gr_stored_column *column = &layout->columns[i];
        const gr_column *ours = gr_column_named(def, column->name);
        column->ours = ours && converts(column->type, ours->type) ? ours : NULL;
        in->altered |= !column->ours;
        if (column->ours && ours->kind) column->kind = grue_pack_kind(in->pack, ours->kind);
    }
}

static void get_cells(gr_in *in, const struct gr_stored_column *column, char *row) {
    const gr_column *ours = column->ours;
    int32_t count = column->count > 1 ? gr_get_count(in, column->count) : 1;
    for (int32_t i = 0; i < count; i++) {
        grue_value skipped;
        if (ours && i < gr_cell_count(ours))
            gr_get_cell(in, ours->type, column->kind,
                        row + ours->offset + i * gr_cell_size(ours->type));
        else
            gr_get_cell(in, column->type, -1, &skipped);
    }
}

static void clear_names(const gr_table_def *def, char *row) {
    for (int32_t c = 0; c < def->column_count; c++)
        if (def->columns[c].type >= GR_NAME)
            memset(row + def->columns[c].offset, 0xFF,
                   (size_t)gr_cell_count(&def->columns[c]) * sizeof(grue_id));
}

static bool has_its_keys(const gr_table_def *def, const char *row) {
    for (int32_t c = 0; c < def->column_count; c++)
        if (def->columns[c].type == GR_KEY &&
            *(const grue_id *)(const void *)(row + def->columns[c].offset) == GRUE_NONE)
            return false;
    return true;
}

int32_t gr_get_rows(gr_in *in, const gr_layout *layout, void *rows, int32_t count) {
    const gr_table_def *def = layout->def;
    int32_t kept = 0;
    for (int32_t i = 0; i < count && !in->status; i++) {
        char *row = def ? (char *)rows + (size_t)kept * def->row_size : NULL;
        if (def) clear_names(def, row);
        for (int32_t c = 0; c < layout->count; c++) get_cells(in, &layout->columns[c], row);
        if (!def) continue;
        if (def->shape == GR_SINGLE || def->shape == GR_PER_ACTOR || has_its_keys(def, row)) {
            kept++;
        } else {
            in->altered = true;
            memset(row, 0, def->row_size);
        }
    }
    return kept;
}

/* Rows are added as they are read, so a false count cannot ask for memory that no bytes fill. */
void gr_get_array(gr_in *in, const gr_layout *layout, const grue_allocator *allocator,
                  gr_array *rows) {
    const gr_table_def *def = layout->def;
    int32_t count = gr_get_count(in, INT32_MAX);
    if (def) rows->count = 0;
    for (int32_t i = 0; i < count && !in->status; i++) {
        void *row = def ? gr_array_add(allocator, rows, def->row_size, 1) : NULL;
        if (def && !row)
            gr_in_fail(in, GRUE_ERROR_MEMORY);
        else if (gr_get_rows(in, layout, row, 1) == 0 && def)
            rows->count--;
    }
}

/* ---- A game's own ---- */

_Static_assert((int)GRUE_COLUMN_KEY == (int)GR_KEY && (int)GRUE_COLUMN_VEC3 == (int)GR_VEC3,
               "the public types start with ours");

typedef struct description {
    gr_table_def def;
    gr_column columns[GRUE_MAX_COLUMNS];
} description;

static bool describe(const grue_rows *table, description *ours) {
    if (!table->name || !table->columns || table->reserved || table->column_count < 1 ||
        table->column_count > GRUE_MAX_COLUMNS)
        return false;
    ours->def = (gr_table_def){table->name,        0, GR_ROWS, table->row_size, ours->columns,
                               table->column_count};
    for (int32_t i = 0; i < table->column_count; i++) {
        const grue_column *given = &table->columns[i];
        gr_column *column = &ours->columns[i];
        if (!given->name || given->reserved || (uint32_t)given->type > GRUE_COLUMN_TIME)
            return false;
        *column = (gr_column){given->name, given->offset, (gr_column_type)given->type, given->kind,
                              given->count};
        if (given->type >= GRUE_COLUMN_BOOL) {
            column->type = given->type == GRUE_COLUMN_BOOL ? GR_U8 : GR_U64;
            column->nature = given->type == GRUE_COLUMN_BOOL ? GR_BOOL_CELL : GR_TIME_CELL;
        }
        size_t size = (size_t)gr_cell_count(column) * gr_cell_size(column->type);
        if (size > table->row_size || column->offset > table->row_size - size ||
            (column->type >= GR_NAME && !column->kind))
            return false;
    }
    return true;
}

grue_status grue_rows_write(const grue_pack *pack, const grue_rows *tables, int32_t count,
                            grue_buffer *bytes) {
    if (!pack || !tables || count < 0 || !bytes) return GRUE_ERROR_ARGUMENT;
    bytes->size = 0;
    gr_out out = {bytes, pack, &bytes->allocator};
    for (int32_t i = 0; i < count && !out.status; i++) {
        const grue_rows *table = &tables[i];
        description ours;
        gr_layout layout;
        if (!describe(table, &ours) || table->count < 0 || (table->count && !table->items)) {
            out.status = GRUE_ERROR_ARGUMENT;
            break;
        }
        gr_put_heading(&out, &ours.def, &layout);
        gr_put_whole(&out, (uint64_t)table->count);
        gr_put_rows(&out, &layout, table->items, table->count);
    }
    gr_out_free(&out);
    if (out.status) bytes->size = 0;
    return out.status;
}

static void read_table(gr_in *in, grue_rows *tables, int32_t count) {
    gr_layout layout;
    description ours;
    if (!gr_get_heading(in, &layout)) return;
    grue_rows *table = NULL;
    for (int32_t i = 0; i < count; i++)
        if (strcmp(tables[i].name, layout.name) == 0 && !tables[i].items) table = &tables[i];
    if (table && describe(table, &ours)) gr_match_columns(in, &layout, &ours.def);
    gr_array rows = {0};
    gr_get_array(in, &layout, in->allocator, &rows);
    if (!table || !layout.def) return;
    table->items = rows.items;
    table->count = rows.count;
    if (gr_find_nonsense(in->pack, layout.def, rows.items, rows.count))
        gr_in_fail(in, GRUE_ERROR_DATA);
}

grue_status grue_rows_read(const grue_pack *pack, const void *bytes, size_t size,
                           const grue_allocator *allocator, grue_rows *tables, int32_t count) {
    if (!pack || !bytes || !tables || count < 0) return GRUE_ERROR_ARGUMENT;
    gr_in in = {bytes, (const uint8_t *)bytes + size, pack, allocator};
    for (int32_t i = 0; i < count; i++) {
        description ours;
        if (!describe(&tables[i], &ours)) gr_in_fail(&in, GRUE_ERROR_ARGUMENT);
        tables[i].items = NULL;
        tables[i].count = 0;
    }
    while (in.at < in.end) read_table(&in, tables, count);
    for (int32_t i = 0; in.status && i < count; i++) {
        gr_free(allocator, tables[i].items);
        tables[i].items = NULL;
        tables[i].count = 0;
    }
    gr_in_free(&in);
    return in.status;
}
