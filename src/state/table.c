#include "state/table.h"

#include "state/store.h"

#include <string.h>

const gr_spans gr_no_spans = {{0}};

bool gr_table_init(gr_table *table, const gr_table_def *def, const grue_allocator *allocator) {
    *table = (gr_table){.def = def, .allocator = allocator, .row_size = def->row_size};
    return def->shape != GR_SINGLE || gr_rows_add(table);
}

void gr_table_free(gr_table *table) { gr_array_free(table->allocator, &table->rows); }

bool gr_table_reserve(gr_table *table, int32_t slots) {
    const gr_table_def *def = table->def;
    int32_t rows = def->shape == GR_PER_ACTOR ? slots
                   : def->share               ? gr_room_for(slots, def->share)
                                              : 0;
    return rows <= table->rows.capacity ||
           gr_array_fit(table->allocator, &table->rows, table->row_size, rows);
}

static bool add_lanes(gr_table *table, int32_t lanes) {
    if (lanes <= table->rows.count) return true;
    if (!gr_store_grow(table->store, lanes) ||
        !gr_array_fit(table->allocator, &table->rows, sizeof(gr_lane_lists), lanes))
        return false;
    while (table->rows.count < lanes)
        *GR_ROW(table, gr_lane_lists, table->rows.count++) = (gr_lane_lists){&gr_no_spans};
    return true;
}

bool gr_table_grow(gr_table *table, int32_t slots) {
    if (table->def->shape == GR_LISTS) return add_lanes(table, gr_lanes_for(slots));
    if (!gr_table_reserve(table, slots)) return false;
    return table->def->shape != GR_PER_ACTOR || slots <= table->rows.count ||
           gr_array_add(table->allocator, &table->rows, table->row_size, slots - table->rows.count);
}

void gr_table_wipe(gr_table *table, uint32_t slot) {
    if (table->def->shape == GR_LISTS && gr_list_count(table, slot))
        (void)gr_list_resize(table, slot, 0);
    if (table->def->shape == GR_PER_ACTOR)
        memset((char *)table->rows.items + slot * table->row_size, 0, table->row_size);
}

void *gr_rows_add(gr_table *table) {
    return gr_array_add(table->allocator, &table->rows, table->row_size, 1);
}

static void close_gap(char *rows, size_t size, int32_t index, int32_t count) {
    char *gap = rows + (size_t)index * size;
    memmove(gap, gap + size, (size_t)(count - index - 1) * size);
}

void gr_rows_remove(gr_table *table, int32_t index) {
    close_gap(table->rows.items, table->row_size, index, table->rows.count--);
}

/* ---- Lists ---- */

static gr_spans *open_spans(gr_lane_lists *lane, gr_shelf *shelf) {
    if (lane->spans != &gr_no_spans) return (gr_spans *)lane->spans;
    gr_span self = gr_shelf_take(shelf, sizeof(gr_spans), 1);
    if (!self) return NULL;
    gr_spans *spans = (gr_spans *)(void *)gr_span_rows(shelf->pages, self);
    *spans = (gr_spans){.self = self};
    lane->spans = spans;
    return spans;
}

/* Moves the list to a block for `count` rows, taking its first `kept` along. */
static bool move_list(const gr_table *table, gr_shelf *shelf, gr_span *span, int32_t count,
                      int32_t kept) {
    gr_span fresh = gr_shelf_take(shelf, table->row_size, count);
    if (!fresh) return false;
    if (kept)
        memcpy(gr_span_rows(shelf->pages, fresh), gr_span_rows(shelf->pages, *span),
               (size_t)kept * table->row_size);
    if (*span) gr_shelf_give(shelf, table->row_size, *span);
    *span = fresh;
    return true;
}

/* A list that keeps no rows changes blocks even to shrink, as whole blocks are of more use to
 * others than the ends of them. */
static bool fit_list(const gr_table *table, gr_shelf *shelf, gr_span *span, int32_t count,
                     int32_t kept) {
    bool swaps = !*span || (kept == 0 && !(*span & GR_SPAN_BIG));
    gr_span same = swaps ? 0 : gr_shelf_refit(shelf, table->row_size, *span, count);
    if (same) *span = same;
    return same || move_list(table, shelf, span, count, kept);
}

/* Leaves all rows but the first `kept` as they are found. */
static bool set_count(gr_table *table, uint32_t slot, int32_t count, int32_t kept) {
    gr_lane_lists *lane = gr_lists_around(table, slot);
    gr_shelf *shelf = gr_shelf_for(table, slot);
    gr_spans *spans = count <= GR_MAX_LIST ? open_spans(lane, shelf) : NULL;
    if (!spans) return false;
    gr_span *span = &spans->of[slot % GR_LANE_SLOTS];
    bool done = true;
    spans->lists -= *span != 0;
    if (count > 0) {
        done = fit_list(table, shelf, span, count, kept);
    } else if (*span) {
        gr_shelf_give(shelf, table->row_size, *span);
        *span = 0;
    }
    spans->lists += *span != 0;
    if (lane->pages != shelf->pages) lane->pages = shelf->pages;
    if (spans->lists == 0) {
        gr_shelf_give(shelf, sizeof *spans, spans->self);
        lane->spans = &gr_no_spans;
    }
    return done;
}

bool gr_list_resize(gr_table *table, uint32_t slot, int32_t count) {
    int32_t before = gr_list_count(table, slot);
    if (count == before) return true;
    if (!set_count(table, slot, count, before < count ? before : count)) return false;
    char *rows = gr_list(table, slot, &count);
    if (rows && count > before)
        memset(rows + (size_t)before * table->row_size, 0,
               (size_t)(count - before) * table->row_size);
    return true;
}

bool gr_list_assign(gr_table *table, uint32_t slot, const void *rows, int32_t count) {
    if (count != gr_list_count(table, slot) && !set_count(table, slot, count, 0)) return false;
    void *stored = gr_list(table, slot, &count);
    if (stored) memcpy(stored, rows, (size_t)count * table->row_size);
    return true;
}

void *gr_list_add(gr_table *table, uint32_t slot) {
    int32_t count = gr_list_count(table, slot) + 1;
    if (!gr_list_resize(table, slot, count)) return NULL;
    return (char *)gr_list(table, slot, &count) + (size_t)(count - 1) * table->row_size;
}

void gr_list_remove(gr_table *table, uint32_t slot, int32_t index) {
    int32_t count = 0;
    char *rows = gr_list(table, slot, &count);
    if (!rows) return;
    close_gap(rows, table->row_size, index, count);
    (void)set_count(table, slot, count - 1, count - 1);
}

void gr_lists_clear(gr_table *table, uint32_t first) {
    uint32_t end = (uint32_t)table->rows.count * GR_LANE_SLOTS;
    for (uint32_t slot = first; (slot = gr_next_list(table, slot, end)) < end;)
        (void)set_count(table, slot, 0, 0);
}
