#include "state/table.h"

#include <string.h>

static size_t stored_size(const gr_table *table) {
    return table->def->shape == GR_LISTS ? sizeof(gr_span) : table->row_size;
}

bool gr_table_init(gr_table *table, const gr_table_def *def, const grue_allocator *allocator) {
    *table = (gr_table){.def = def, .allocator = allocator, .row_size = def->row_size};
    return def->shape != GR_SINGLE || gr_rows_add(table);
}

void gr_table_free(gr_table *table) {
    for (int32_t i = 0; i < table->heaps.count; i++)
        gr_array_free(table->allocator, &GR_AT(&table->heaps, gr_heap, i)->rows);
    gr_array_free(table->allocator, &table->heaps);
    gr_array_free(table->allocator, &table->rows);
}

static bool grow_to(const gr_table *table, gr_array *array, size_t size, int32_t count) {
    return count <= array->count ||
           gr_array_add(table->allocator, array, size, count - array->count);
}

bool gr_table_grow(gr_table *table, int32_t slots) {
    if (table->def->shape < GR_PER_ACTOR) return true;
    int32_t lanes = table->def->shape == GR_LISTS ? (slots + GR_LANE_SLOTS - 1) / GR_LANE_SLOTS : 0;
    return grow_to(table, &table->heaps, sizeof(gr_heap), lanes) &&
           grow_to(table, &table->rows, stored_size(table), slots);
}

void gr_table_wipe(gr_table *table, uint32_t slot) {
    if (table->def->shape == GR_LISTS) (void)gr_list_resize(table, slot, 0);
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

/* Capacities go 1, 2, 3, 4, 6, 8, 12, 16..., so a list wastes at most a third. */
static int32_t capacity_of(int32_t size_class) {
    if (size_class == 0) return 1;
    return (size_class % 2 ? 2 : 3) << ((size_class - 1) / 2);
}

static int32_t class_for(int32_t count) {
    int32_t size_class = 0;
    while (capacity_of(size_class) < count) size_class++;
    return size_class;
}

static char *heap_row(const gr_table *table, const gr_heap *heap, uint32_t index) {
    return (char *)heap->rows.items + index * table->row_size;
}

/* A free block holds the link to the next in its first bytes. */
static void give_back(const gr_table *table, gr_heap *heap, gr_span span) {
    if (span.capacity == 0) return;
    uint32_t *spare = &heap->spare[class_for(span.capacity)];
    memcpy(heap_row(table, heap, span.first), spare, sizeof *spare);
    *spare = span.first + 1;
}

static bool take_block(const gr_table *table, gr_heap *heap, int32_t count, gr_span *span) {
    int32_t size_class = class_for(count);
    uint32_t *spare = &heap->spare[size_class];
    span->capacity = (uint16_t)capacity_of(size_class);
    if (*spare) {
        span->first = *spare - 1;
        memcpy(spare, heap_row(table, heap, span->first), sizeof *spare);
        return true;
    }
    span->first = (uint32_t)heap->rows.count;
    return gr_array_add(table->allocator, &heap->rows, table->row_size, span->capacity) != NULL;
}

/* Leaves any new rows as they are found. */
static bool set_count(gr_table *table, uint32_t slot, int32_t count) {
    gr_span *span = GR_ROW(table, gr_span, slot);
    gr_heap *heap = GR_AT(&table->heaps, gr_heap, slot / GR_LANE_SLOTS);
    int32_t change = (count > 0) - (span->count > 0);
    if (count == 0) {
        give_back(table, heap, *span);
        *span = (gr_span){0};
    } else if (count > span->capacity) {
        gr_span bigger = {0};
        if (count > GR_MAX_LIST || !take_block(table, heap, count, &bigger)) return false;
        memcpy(heap_row(table, heap, bigger.first), heap_row(table, heap, span->first),
               span->count * table->row_size);
        give_back(table, heap, *span);
        *span = bigger;
    }
    span->count = (uint16_t)count;
    heap->lists += change;
    return true;
}

bool gr_list_resize(gr_table *table, uint32_t slot, int32_t count) {
    int32_t before = gr_list_count(table, slot);
    if (!set_count(table, slot, count)) return false;
    char *rows = gr_list(table, slot, &count);
    if (rows && count > before)
        memset(rows + (size_t)before * table->row_size, 0,
               (size_t)(count - before) * table->row_size);
    return true;
}

bool gr_list_assign(gr_table *table, uint32_t slot, const void *rows, int32_t count) {
    if (count != gr_list_count(table, slot) && !set_count(table, slot, count)) return false;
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
    (void)set_count(table, slot, count - 1);
}
