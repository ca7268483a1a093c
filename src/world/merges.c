/* Renames can give two names of a save the same new one. The tables below hold one row for each
 * name, so of the rows that then coincide the first is kept. */
#include "world/codec.h"

#include <string.h>

/* Rows coincide if their keys do, and their `group` if they have one. */
static const char *const sets[] = {
    "tallies",        "effects",    "values",       "shared_values", "relation_changes",
    "switches",       "spendings",  "skill_delays", "beats",         "timers",
    "behaviours_off", "pool_usage", "shared_usage", "regions",       "quotas",
};

static bool coincide(const gr_table_def *def, const char *a, const char *b) {
    for (int32_t c = 0; c < def->column_count; c++) {
        const gr_column *column = &def->columns[c];
        if ((column->type == GR_KEY || strcmp(column->name, "group") == 0) &&
            memcmp(a + column->offset, b + column->offset, sizeof(grue_id)) != 0)
            return false;
    }
    return true;
}

static void merge(gr_table *table, uint32_t slot) {
    size_t size = table->def->row_size;
    int32_t count = 0, kept = 0;
    char *rows = gr_rows_of(table, slot, &count);
    for (int32_t i = 0; i < count; i++) {
        const char *row = rows + (size_t)i * size;
        int32_t at = 0;
        while (at < kept && !coincide(table->def, rows + (size_t)at * size, row)) at++;
        if (at == kept) memmove(rows + (size_t)kept++ * size, row, size);
    }
    if (slot == GR_NOBODY)
        table->rows.count = kept;
    else if (kept < count)
        (void)gr_list_resize(table, slot, kept);
}

void gr_merge_rows(grue_world *world) {
    for (int32_t i = 0; i < GR_COUNT(sets); i++) {
        gr_table *table = gr_table_named(world, sets[i]);
        if (table->def->shape == GR_ROWS)
            merge(table, GR_NOBODY);
        else
            for (uint32_t slot = 0; slot < world->slots; slot++) merge(table, slot);
    }
}
