/* The memory of one lane's lists, of every table: pages from the world's reserve, cut into blocks.
 *
 * A span says in 32 bits where a list is and how many rows it has. A small list has a block of
 * just its size, so its span needs no capacity. A big one has a page or more to itself.
 *
 *   small   page:13  0  offset:9 (in words)  count:9
 *   big     page:13  1  count:18 */
#ifndef GR_SHELF_H
#define GR_SHELF_H

#include "base/pages.h"

typedef uint32_t gr_span; /* 0 is an empty list */

enum {
    GR_SPAN_COUNT_BITS = 9,
    GR_SPAN_BIG = 1 << 18,
    GR_SPAN_PAGE_SHIFT = 19,
    GR_WORD = 8,
    GR_LARGEST_SMALL = 2016, /* bytes */
    GR_BLOCK_SIZES = 88,
    GR_FIRST_PAGES = 48
};

typedef struct gr_shelf {
    gr_pages *reserve;
    /* A directory that is outgrown stays, as other lanes may be reading their way through it. */
    char **pages;
    char *first_pages[GR_FIRST_PAGES];
    char **more_pages[2];
    int32_t page_count;
    int32_t settled; /* so many first pages were there before the step, so any lane may read them */
    gr_span next;    /* where the next block is cut from */
    uint32_t room;   /* words left there */
    int64_t bytes, used;  /* in its pages, and in blocks that are in use */
    int64_t packed_waste; /* the difference, when it was last packed */
    gr_span idle_big;     /* free blocks, each linked to the next; a count of 1 marks them */
    gr_span idle[GR_BLOCK_SIZES]; /* the same, for each small size */
} gr_shelf;

static inline int32_t gr_span_count(gr_span span) {
    return (int32_t)(span & (span & GR_SPAN_BIG ? GR_SPAN_BIG - 1 : (1 << GR_SPAN_COUNT_BITS) - 1));
}

/* A page's first word is its heading. */
static inline char *gr_span_rows(char *const *pages, gr_span span) {
    size_t words = span & GR_SPAN_BIG ? 1 : (span & (GR_SPAN_BIG - 1)) >> GR_SPAN_COUNT_BITS;
    return pages[span >> GR_SPAN_PAGE_SHIFT] + words * GR_WORD;
}

void gr_shelf_init(gr_shelf *shelf, gr_pages *reserve);
/* These two are only for a lane that is alone. Moving leaves `from` empty. */
void gr_shelf_clear(gr_shelf *shelf);
void gr_shelf_move(gr_shelf *to, gr_shelf *from);

/* A block for `count` rows, not zeroed; 0 on failure. */
gr_span gr_shelf_take(gr_shelf *shelf, size_t row_size, int32_t count);
void gr_shelf_give(gr_shelf *shelf, size_t row_size, gr_span span);
/* The span of the same block with another count above 0, or 0 if it has no room for that. */
gr_span gr_shelf_refit(gr_shelf *shelf, size_t row_size, gr_span span, int32_t count);
/* Puts a list on another shelf as well, for packing. A big block is shared, not copied. */
gr_span gr_shelf_copy(gr_shelf *to, const gr_shelf *from, size_t row_size, gr_span span);

/* The bytes that packing its lists into fresh pages would win. */
static inline int64_t gr_shelf_waste(const gr_shelf *shelf) {
    return shelf->bytes - shelf->used - shelf->packed_waste;
}

#endif
