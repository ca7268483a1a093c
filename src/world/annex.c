#include "world/annex.h"

static const gr_table_def *const tables[] = {&gr_intents_table, &gr_intent_values_table,
                                             &gr_placed_actors_table, &gr_placed_marks_table,
                                             &gr_creatures_used_table};

gr_table *gr_annex_table(gr_annex *annex, int32_t index) {
    return index < GR_COUNT(tables) ? (gr_table *)(void *)((char *)annex + tables[index]->offset)
                                    : NULL;
}

void gr_annex_init(gr_annex *annex, const grue_allocator *allocator) {
    for (int32_t i = 0; i < GR_COUNT(tables); i++)
        (void)gr_table_init(gr_annex_table(annex, i), tables[i], allocator);
}

void gr_annex_free(gr_annex *annex) {
    for (int32_t i = 0; i < GR_COUNT(tables); i++) gr_table_free(gr_annex_table(annex, i));
}
