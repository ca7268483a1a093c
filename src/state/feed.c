#include "state/world.h"

enum { PIECE = 7 * GR_CACHE_LINE, CACHED_SLOTS = 8 * GR_LANE_SLOTS };

static void line_up(gr_feed *feed, const void *from, size_t size) {
    if (feed->count < GR_COUNT(feed->runs))
        feed->runs[feed->count++] = (struct gr_feed_run){from, 0, (uint32_t)size};
}

static const char *row_of(const gr_table *table, uint32_t slot) {
    return (const char *)table->rows.items + slot * table->row_size;
}

bool gr_looks_ahead(const gr_lane *lane) {
    uint32_t slots = lane->world->slots;
    return slots >= CACHED_SLOTS && lane->end - lane->first == GR_LANE_SLOTS && lane->end < slots;
}

/* The shelf after the next is fed too, as it says where that one's pages are. */
void gr_feed_next_lane(gr_lane *lane, gr_pass pass) {
    const grue_world *world = lane->world;
    const gr_store *store = &world->store;
    gr_feed *feed = &lane->feed;
    uint32_t first = lane->end, index = first / GR_LANE_SLOTS;
    feed->next = feed->count = 0;
    if (!gr_looks_ahead(lane)) return;
    uint32_t count = world->slots - first < GR_LANE_SLOTS ? world->slots - first : GR_LANE_SLOTS;
    if (pass == GR_THINKING) {
        const gr_shelf *shelf = gr_shelf_at(&store->shelves, index);
        if (first + count < world->slots)
            line_up(feed, gr_shelf_at(&store->shelves, index + 1), sizeof(gr_shelf));
        for (int32_t i = 0; i < shelf->settled; i++) line_up(feed, shelf->first_pages[i], GR_PAGE);
    }
    for (const gr_table *table = store->hot; table; table = table->next_in_store)
        if (table->def->hot & pass) line_up(feed, row_of(table, first), count * table->row_size);
}

void gr_feed_piece(gr_feed *feed) {
    struct gr_feed_run *run = &feed->runs[feed->next];
    const char *from = run->from + run->fed;
    uint32_t left = run->size - run->fed;
    if (left > PIECE) {
        for (uint32_t at = 0; at < PIECE; at += GR_CACHE_LINE) GR_PREFETCH(from + at);
        run->fed += PIECE;
        return;
    }
    gr_prefetch_bytes(from, left);
    feed->next++;
}

void gr_send_for_next_lists(const gr_lane *lane, const gr_table *table) {
    if (!gr_looks_ahead(lane) || !gr_lane_has_lists(table, lane->end)) return;
    const gr_lane_lists *lists = gr_lists_around(table, lane->end);
    gr_prefetch_bytes(lists->spans, sizeof(gr_spans));
    gr_prefetch_bytes((const void *)lists->pages, GR_FIRST_PAGES / 2 * sizeof(char *));
}

void gr_fetch_actor(const gr_lane *lane, gr_pass pass, uint32_t slot) {
    for (const gr_table *table = lane->world->store.hot; table; table = table->next_in_store) {
        if (table->def->hot & pass) gr_prefetch_bytes(row_of(table, slot), table->row_size);
    }
}
