/* Renames can give two names of a save the same new one. The tables below hold one row for each
 * name, or name and group. Of rows that then coincide, the one that ends later or else the first is
 * kept. */
#include "world/codec.h"

#include <string.h>

typedef struct set {
    const char *table;
    const char *ends; /* a column of times */
} set;

static const set sets[] = {
    {"tallies"},
    {"effects"},
    {"values"},
    {"shared_values"},
    {"relation_changes"},
    {"switches"},
    {"spendings", "ready"},
    {"skill_delays", "until"},
    {"beats"},
    {"timers", "until"},
    {"behaviours_off"},
    {"pool_usage", "ready"},
    {"shared_usage", "ready"},
    {"regions"},
    {"quotas"},
    {"role_tickets"},
};

enum { MOST_KEYS = 2 };

typedef struct merging {
    const grue_allocator *allocator;
    gr_table *table;
    size_t keys[MOST_KEYS]; /* offsets of ids */
    int32_t key_count;
    const gr_column *ends;
    gr_array seen; /* int32_t by hash: a row that is kept, plus 1 */
} merging;

static bool is_named(const gr_column *column, const char *name) {
    return name && strcmp(column->name, name) == 0;
}

static void find_columns(merging *work, const set *which) {
    const gr_table_def *def = work->table->def;
    work->key_count = 0;
    work->ends = NULL;
    for (const gr_column *column = def->columns; column < def->columns + def->column_count;
         column++) {
        if (column->type == GR_KEY || is_named(column, "group"))
            work->keys[work->key_count++] = column->offset;
        if (is_named(column, which->ends)) work->ends = column;
    }
}

static uint32_t key_of(const merging *work, const char *row, int32_t index) {
    uint32_t key;
    memcpy(&key, row + work->keys[index], sizeof key);
    return key;
}

static bool coincide(const merging *work, const char *a, const char *b) {
    for (int32_t i = 0; i < work->key_count; i++)
        if (key_of(work, a, i) != key_of(work, b, i)) return false;
    return true;
}

static grue_time end_of(const merging *work, const char *row) {
    grue_time end = 0;
    if (work->ends) memcpy(&end, row + work->ends->offset, sizeof end);
    return end;
}

/* The place in `seen` of the kept row that coincides with this one, or else a free place. */
static int32_t *place_of(const merging *work, const char *rows, const char *row) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < work->key_count; i++) hash = grue_hash_word(hash, key_of(work, row, i));
    for (;; hash++) {
        int32_t *place = GR_AT(&work->seen, int32_t, hash % (uint64_t)work->seen.count);
        if (!*place || coincide(work, rows + (size_t)(*place - 1) * work->table->row_size, row))
            return place;
    }
}

static bool merge(merging *work, uint32_t slot) {
    size_t size = work->table->row_size;
    int32_t count = 0, kept = 0;
    char *rows = gr_rows_of(work->table, slot, &count);
    if (count < 2) return true;
    work->seen.count = 0;
    if (!gr_array_add(work->allocator, &work->seen, sizeof(int32_t), count + count / 2))
        return false;
    for (const char *row = rows; row < rows + (size_t)count * size; row += size) {
        int32_t *place = place_of(work, rows, row);
        bool is_new = !*place;
        if (is_new) *place = ++kept;
        char *held = rows + (size_t)(*place - 1) * size;
        if (is_new || end_of(work, row) > end_of(work, held)) memmove(held, row, size);
    }
    if (slot == GR_NOBODY)
        work->table->rows.count = kept;
    else if (kept < count)
        (void)gr_list_resize(work->table, slot, kept);
    return true;
}

bool gr_merge_rows(grue_world *world) {
    merging work = {gr_allocator(world)};
    bool fine = true;
    for (int32_t i = 0; fine && i < GR_COUNT(sets); i++) {
        work.table = gr_table_named(world, sets[i].table);
        find_columns(&work, &sets[i]);
        if (work.table->def->shape == GR_ROWS)
            fine = merge(&work, GR_NOBODY);
        else
            for (uint32_t slot = 0; fine && slot < world->slots; slot++) fine = merge(&work, slot);
    }
    gr_array_free(work.allocator, &work.seen);
    return fine;
}
