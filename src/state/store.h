/* The memory behind a world's lists: a shelf for each lane, and the reserve that they all draw on.
 * Nothing that a mind does may depend on where a list lies. */
#ifndef GR_STORE_H
#define GR_STORE_H

#include "state/table.h"

typedef struct gr_store {
    gr_pages reserve;
    gr_array shelves;        /* gr_shelf * */
    gr_array pinned;         /* the same, for pinned tables: one to every GR_PINNED_SLOTS */
    gr_table *tables;        /* of lists that are not pinned */
    gr_table *hot;           /* and those that are hot in some pass */
    int32_t next_shelf;      /* to be looked at for packing */
    int32_t least;           /* pages that the reserve holds at least */
    int32_t watched, wanted; /* steps since it was last trimmed, and the most that one wanted */
    bool untried;            /* no step has yet shown what the latest actors need */
} gr_store;

#define GR_PINNED_SLOTS (64 * GR_LANE_SLOTS)

static inline gr_shelf *gr_shelf_at(const gr_array *shelves, uint32_t index) {
    return ((gr_shelf **)shelves->items)[index];
}

static inline gr_shelf *gr_shelf_for(const gr_table *table, uint32_t slot) {
    return table->def->pinned ? gr_shelf_at(&table->store->pinned, slot / GR_PINNED_SLOTS)
                              : gr_shelf_at(&table->store->shelves, slot / GR_LANE_SLOTS);
}

void gr_store_adopt(gr_store *store, gr_table *table);
bool gr_store_grow(gr_store *store, int32_t lanes);
/* Stocks the reserve with what that many actors usually need. */
bool gr_store_reserve(gr_store *store, int32_t slots);
void gr_store_free(gr_store *store);

/* After a step, when nobody holds a list: packs a few wasteful shelves, restocks a reserve
 * that ran dry, and trims one that has long been too large. False if memory ran out, which loses
 * nothing. */
bool gr_store_tend(gr_store *store);

#endif
