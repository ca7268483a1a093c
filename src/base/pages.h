/* A reserve of equal pages that threads share. What comes and goes during a step borrows from it,
 * so that the peaks of its users cancel out and a steady step need not call the allocator. */
#ifndef GR_PAGES_H
#define GR_PAGES_H

#include "base/memory.h"

#define GR_PAGE 4096

typedef struct gr_pages {
    const grue_allocator *allocator;
    gr_array spare; /* void * */
    int32_t held;   /* spare or lent */
    int32_t peak;   /* the most lent at once, since its owner last cleared this */
    int32_t misses; /* pages that had to be allocated, likewise */
} gr_pages;

/* Not zeroed; null on failure. Threads may take pages side by side, but do nothing else. */
void *gr_page_take(gr_pages *pages);
void gr_page_give(gr_pages *pages, void *page);

static inline int32_t gr_pages_lent(const gr_pages *pages) {
    return pages->held - pages->spare.count;
}

/* Allocates until it holds `count`, and frees spare ones until it holds no more than `count`. */
bool gr_pages_stock(gr_pages *pages, int32_t count);
void gr_pages_trim(gr_pages *pages, int32_t count);
void gr_pages_free(gr_pages *pages);

/* A queue of records in borrowed pages, written and then read once. All zero is empty. */
typedef struct gr_spool {
    struct gr_spool_page *first, *last;
} gr_spool;

/* Adds items, as many to a page as fit whole. `size` is a multiple of 8. */
bool gr_spool_add(gr_spool *spool, gr_pages *pages, const void *items, size_t size, int32_t count);
/* The bytes in the page after `previous`, or in the first if that is null. Null ends it. */
const char *gr_spool_next(const gr_spool *spool, const char *previous, size_t *size);
void gr_spool_clear(gr_spool *spool, gr_pages *pages);

#endif
