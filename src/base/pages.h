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
    char *slab;     /* the first large stock is one block, which stays until the end */
    int32_t slab_pages;
} gr_pages;

/* Not zeroed; null on failure. Threads may take pages side by side, but do nothing else. */
void *gr_page_take(gr_pages *pages);
void gr_page_give(gr_pages *pages, void *page);

static inline int32_t gr_pages_lent(const gr_pages *pages) {
    return pages->held - pages->spare.count;
}

/* Allocates until it holds `count`, and frees spare ones until it holds no more than `count`,
 * or has only the slab's to spare. */
bool gr_pages_stock(gr_pages *pages, int32_t count);
void gr_pages_trim(gr_pages *pages, int32_t count);
void gr_pages_free(gr_pages *pages);

/* Records in borrowed pages, written and then read. All zero is empty. */
typedef struct gr_spool {
    struct gr_spool_page *first, *last;
} gr_spool;

/* Records that follow one another in a spool. All zero is empty. */
typedef struct gr_passage {
    const struct gr_spool_page *page;
    size_t at, size;
} gr_passage;

/* Adds items, as many to a page as fit whole, to a passage that is empty or ends the spool. `size`
 * is a multiple of 8. */
bool gr_spool_add(gr_spool *spool, gr_pages *pages, gr_passage *passage, const void *items,
                  size_t size, int32_t count);
/* Takes from a passage as much as lies in one page. Null ends it. */
const char *gr_passage_next(gr_passage *passage, size_t *size);
void gr_spool_clear(gr_spool *spool, gr_pages *pages);

#endif
