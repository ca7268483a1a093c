#include "base/pages.h"

#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

enum { LEAST_SLAB = 1024 }; /* pages */

/* Returns the old value. The job hook orders all else, so this need not. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the intrinsic writes through it */
static int32_t add_atomically(int32_t *counter, int32_t amount) {
#ifdef _MSC_VER
    return _InterlockedExchangeAdd((volatile long *)counter, amount);
#else
    return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
#endif
}

static void **spare_at(const gr_pages *pages, int32_t index) {
    return (void **)pages->spare.items + index;
}

static bool is_in_slab(const gr_pages *pages, const void *page) {
    return (uintptr_t)page - (uintptr_t)pages->slab < (size_t)pages->slab_pages * GR_PAGE;
}

void *gr_page_take(gr_pages *pages) {
    int32_t left = add_atomically(&pages->spare.count, -1);
    if (left > 0) return *spare_at(pages, left - 1);
    (void)add_atomically(&pages->spare.count, 1);
    void *page = grue_resize(pages->allocator, NULL, GR_PAGE);
    if (!page) return NULL;
    (void)add_atomically(&pages->held, 1);
    (void)add_atomically(&pages->misses, 1);
    return page;
}

/* When the list of spares is full, one page must go, and it cannot be one of the slab's. */
void gr_page_give(gr_pages *pages, void *page) {
    if (gr_pages_lent(pages) > pages->peak) pages->peak = gr_pages_lent(pages);
    if (pages->spare.count == pages->spare.capacity && is_in_slab(pages, page))
        gr_pages_trim(pages, pages->held - 1);
    if (pages->spare.count < pages->spare.capacity) {
        *spare_at(pages, pages->spare.count++) = page;
    } else {
        gr_free(pages->allocator, page);
        pages->held--;
    }
}

/* Pages that lie together cost the processor fewer look-ups of their addresses. */
static bool add_slab(gr_pages *pages, int32_t count) {
    pages->slab = grue_resize(pages->allocator, NULL, (size_t)count * GR_PAGE);
    if (!pages->slab) return false;
    pages->slab_pages = count;
    pages->held += count;
    while (count-- > 0)
        *spare_at(pages, pages->spare.count++) = pages->slab + (size_t)count * GR_PAGE;
    return true;
}

bool gr_pages_stock(gr_pages *pages, int32_t count) {
    int32_t most = count > pages->held ? count : pages->held;
    if (!gr_array_reserve(pages->allocator, &pages->spare, sizeof(void *), most)) return false;
    if (!pages->slab && count - pages->held >= LEAST_SLAB)
        return add_slab(pages, count - pages->held);
    for (; pages->held < count; pages->held++) {
        void *page = grue_resize(pages->allocator, NULL, GR_PAGE);
        if (!page) return false;
        *spare_at(pages, pages->spare.count++) = page;
    }
    return true;
}

void gr_pages_trim(gr_pages *pages, int32_t count) {
    for (int32_t i = pages->spare.count; pages->held > count && i-- > 0;) {
        void **page = spare_at(pages, i);
        if (is_in_slab(pages, *page)) continue;
        gr_free(pages->allocator, *page);
        *page = *spare_at(pages, --pages->spare.count);
        pages->held--;
    }
}

void gr_pages_free(gr_pages *pages) {
    gr_pages_trim(pages, 0);
    gr_free(pages->allocator, pages->slab);
    gr_array_free(pages->allocator, &pages->spare);
    *pages = (gr_pages){pages->allocator};
}

/* ---- Spools ---- */

typedef struct gr_spool_page {
    struct gr_spool_page *next;
    size_t used;
    uint64_t data[];
} spool_page;

#define SPOOL_ROOM (GR_PAGE - offsetof(spool_page, data))

static bool turn_page(gr_spool *spool, gr_pages *pages) {
    spool_page *page = gr_page_take(pages);
    if (!page) return false;
    page->next = NULL;
    page->used = 0;
    *(spool->last ? &spool->last->next : &spool->first) = page;
    spool->last = page;
    return true;
}

bool gr_spool_add(gr_spool *spool, gr_pages *pages, gr_passage *passage, const void *items,
                  size_t size, int32_t count) {
    const char *from = items;
    for (size_t left = size * (size_t)count; left > 0;) {
        if ((!spool->last || spool->last->used + size > SPOOL_ROOM) && !turn_page(spool, pages))
            return false;
        spool_page *page = spool->last;
        size_t room = SPOOL_ROOM - page->used;
        size_t part = left <= room ? left : room - room % size;
        memcpy((char *)page->data + page->used, from, part);
        if (passage->size == 0) *passage = (gr_passage){page, page->used};
        passage->size += part;
        page->used += part;
        from += part;
        left -= part;
    }
    return true;
}

const char *gr_passage_next(gr_passage *passage, size_t *size) {
    const spool_page *page = passage->page;
    *size = 0;
    if (passage->size == 0) return NULL;
    const char *from = (const char *)page->data + passage->at;
    *size = page->used - passage->at < passage->size ? page->used - passage->at : passage->size;
    *passage = (gr_passage){page->next, 0, passage->size - *size};
    return from;
}

void gr_spool_clear(gr_spool *spool, gr_pages *pages) {
    while (spool->first) {
        spool_page *page = spool->first;
        spool->first = page->next;
        gr_page_give(pages, page);
    }
    spool->last = NULL;
}
