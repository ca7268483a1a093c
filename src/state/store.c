#include "state/store.h"

enum {
    USUAL_BYTES = 304, /* of a simple mind's goals, walk and output */
    TRIM_STEPS = 4096,
    SPARE_PAGES = 8,   /* the reserve is stocked this many pages above the peak, */
    SPARE_SHARE = 8,   /* and this part of it; */
    SMALL_PAGES = 160, /* or half of up to so many, as a small world's peaks do not average out; */
    LARGE_PAGES = 512, /* but beyond so many pages, where they do, */
    LARGE_SHARE = 128, /* only this part */
    PACKED_SHARE = 8   /* no more than this part of the shelves is packed in a step */
};

void gr_store_adopt(gr_store *store, gr_table *table) {
    const gr_table_def *def = table->def;
    table->store = store;
    gr_table **chain = def->hot ? &store->hot : &store->tables;
    if (!def->hot && (def->shape != GR_LISTS || def->pinned)) return;
    table->next_in_store = *chain;
    *chain = table;
}

static bool add_shelves(gr_store *store, gr_array *shelves, int32_t count) {
    const grue_allocator *allocator = store->reserve.allocator;
    if (!gr_array_reserve(allocator, shelves, sizeof(gr_shelf *), count)) return false;
    while (shelves->count < count) {
        gr_shelf *shelf = gr_alloc(allocator, 1, sizeof *shelf);
        if (!shelf) return false;
        gr_shelf_init(shelf, &store->reserve);
        ((gr_shelf **)shelves->items)[shelves->count++] = shelf;
    }
    return true;
}

bool gr_store_grow(gr_store *store, int32_t lanes) {
    return add_shelves(store, &store->shelves, lanes) &&
           add_shelves(store, &store->pinned, (lanes - 1) * GR_LANE_SLOTS / GR_PINNED_SLOTS + 1);
}

static int32_t pages_for(int32_t slots) {
    return (int32_t)((int64_t)slots * USUAL_BYTES / GR_PAGE);
}

/* Each table with lists in a lane has a fixed cost there, and one lane at a time is packed. */
bool gr_store_reserve(gr_store *store, int32_t slots) {
    int32_t least = pages_for(slots) + pages_for(slots < GR_LANE_SLOTS ? slots : GR_LANE_SLOTS) +
                    2 * SPARE_PAGES;
    store->untried |= least > store->least;
    store->least = least;
    return gr_pages_stock(&store->reserve, store->least);
}

static void free_shelves(const gr_store *store, gr_array *shelves) {
    for (uint32_t i = 0; i < (uint32_t)shelves->count; i++) {
        gr_shelf_clear(gr_shelf_at(shelves, i));
        gr_free(store->reserve.allocator, gr_shelf_at(shelves, i));
    }
    gr_array_free(store->reserve.allocator, shelves);
}

void gr_store_free(gr_store *store) {
    free_shelves(store, &store->shelves);
    free_shelves(store, &store->pinned);
    gr_pages_free(&store->reserve);
}

/* ---- Packing: a lane's lists are copied to fresh pages, table by table and slot by slot ---- */

static gr_spans *spans_at(const gr_shelf *shelf, gr_span span) {
    return (gr_spans *)(void *)gr_span_rows(shelf->pages, span);
}

static bool copy_lists(gr_shelf *to, const gr_shelf *from, gr_table *table, int32_t lane) {
    table->packed = 0;
    if (lane >= table->rows.count || !gr_lane_has_lists(table, (uint32_t)lane * GR_LANE_SLOTS))
        return true;
    gr_span self = GR_ROW(table, gr_lane_lists, lane)->spans->self;
    table->packed = gr_shelf_copy(to, from, sizeof(gr_spans), self);
    if (!table->packed) return false;
    gr_spans *spans = spans_at(to, table->packed);
    spans->self = table->packed;
    for (gr_span *span = spans->of; span < spans->of + GR_LANE_SLOTS; span++) {
        if (!*span) continue;
        *span = gr_shelf_copy(to, from, table->row_size, *span);
        if (!*span) return false;
    }
    return true;
}

static bool pack(gr_store *store, int32_t lane) {
    gr_shelf *shelf = gr_shelf_at(&store->shelves, (uint32_t)lane);
    gr_shelf fresh;
    gr_shelf_init(&fresh, &store->reserve);
    for (gr_table *table = store->tables; table; table = table->next_in_store) {
        if (copy_lists(&fresh, shelf, table, lane)) continue;
        gr_shelf_clear(&fresh);
        return false;
    }
    gr_shelf_clear(shelf);
    gr_shelf_move(shelf, &fresh);
    shelf->packed_waste = shelf->bytes - shelf->used;
    for (gr_table *table = store->tables; table; table = table->next_in_store)
        if (table->packed)
            *GR_ROW(table, gr_lane_lists, lane) =
                (gr_lane_lists){spans_at(shelf, table->packed), shelf->pages};
    return true;
}

/* Waste is borne while the reserve has plenty, as its free blocks may yet be wanted. A large
 * world bears more, as its threads wait while it packs. */
static bool pack_some(gr_store *store, bool short_of_pages) {
    int32_t count = store->shelves.count;
    int32_t left = count / PACKED_SHARE + 1;
    int32_t borne = store->reserve.held > 4 * LARGE_PAGES ? 1 : 4;
    for (int32_t i = 0; i < count && left > 0; i++) {
        int32_t lane = store->next_shelf;
        store->next_shelf = (lane + 1) % count;
        const gr_shelf *shelf = gr_shelf_at(&store->shelves, (uint32_t)lane);
        if (gr_shelf_waste(shelf) < GR_PAGE + shelf->used / (short_of_pages ? 32 : borne)) continue;
        if (!pack(store, lane)) return false;
        left--;
    }
    return true;
}

/* What packing the fullest shelf would borrow. */
static int32_t pages_to_pack(const gr_store *store) {
    int32_t most = 0;
    for (int32_t i = 0; i < store->shelves.count; i++) {
        int32_t count = gr_shelf_at(&store->shelves, (uint32_t)i)->page_count;
        if (count > most) most = count;
    }
    return most;
}

/* Half as much again is left alone, so that a load that comes and goes does not allocate. */
static void trim(gr_store *store, int32_t wanted) {
    if (wanted > store->wanted) store->wanted = wanted;
    if (++store->watched < TRIM_STEPS) return;
    int32_t kept = store->wanted + store->wanted / 2;
    gr_pages_trim(&store->reserve, kept > store->least ? kept : store->least);
    store->watched = store->wanted = 0;
}

/* Minds that need more than the usual also vary more, as they notice things and give chase. */
static int32_t spare_above(const gr_store *store, int32_t peak) {
    int32_t small = peak < LARGE_PAGES ? peak : LARGE_PAGES;
    int32_t spare = small / SPARE_SHARE + (peak - small) / LARGE_SHARE;
    int32_t uneven = (peak < SMALL_PAGES ? peak : SMALL_PAGES) / 2;
    int32_t unusual = peak - store->least - store->least / SPARE_SHARE;
    return SPARE_PAGES + (spare > uneven ? spare : uneven) + (unusual > 0 ? unusual / 2 : 0);
}

static void settle_shelves(const gr_store *store) {
    for (int32_t i = 0; i < store->shelves.count; i++) {
        gr_shelf *shelf = gr_shelf_at(&store->shelves, (uint32_t)i);
        shelf->settled = shelf->page_count < GR_FIRST_PAGES ? shelf->page_count : GR_FIRST_PAGES;
    }
}

bool gr_store_tend(gr_store *store) {
    gr_pages *reserve = &store->reserve;
    int32_t peak = reserve->peak > gr_pages_lent(reserve) ? reserve->peak : gr_pages_lent(reserve);
    int32_t wanted = peak + spare_above(store, peak) + pages_to_pack(store);
    bool near_peak = peak + peak / SPARE_SHARE > reserve->held;
    bool done = pack_some(store, near_peak || wanted > reserve->held);
    if (done && (reserve->misses || store->untried)) done = gr_pages_stock(reserve, wanted);
    trim(store, wanted);
    settle_shelves(store);
    reserve->peak = reserve->misses = 0;
    store->untried = false;
    return done;
}
