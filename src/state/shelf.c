#include "state/shelf.h"

#include <string.h>

enum {
    EXACT_WORDS = 32, /* larger blocks come in steps of COARSE_WORDS */
    COARSE_WORDS = 4,
    PAGE_WORDS = GR_PAGE / GR_WORD,
    SECOND_PAGES = GR_PAGE / sizeof(char *),
    MOST_PAGES = 1 << (32 - GR_SPAN_PAGE_SHIFT),
    COUNT_MASK = (1 << GR_SPAN_COUNT_BITS) - 1
};

/* ---- Pages ---- */

/* The first word of each. */
typedef struct heading {
    uint32_t size, owners;
} heading;

static heading *heading_of(char *page) { return (heading *)(void *)page; }

static int32_t directory_size(const gr_shelf *shelf) {
    return shelf->more_pages[1] ? MOST_PAGES : shelf->more_pages[0] ? SECOND_PAGES : GR_FIRST_PAGES;
}

static bool widen_directory(gr_shelf *shelf) {
    if (shelf->page_count < directory_size(shelf)) return true;
    if (shelf->more_pages[1]) return false;
    bool second = !shelf->more_pages[0];
    char **wider =
        (char **)(second ? gr_page_take(shelf->reserve)
                         : gr_alloc(shelf->reserve->allocator, MOST_PAGES, sizeof *wider));
    if (!wider) return false;
    for (int32_t i = 0; i < shelf->page_count; i++) wider[i] = shelf->pages[i];
    shelf->pages = shelf->more_pages[!second] = wider;
    return true;
}

static gr_span enter_page(gr_shelf *shelf, char *page) {
    heading_of(page)->owners++;
    shelf->bytes += heading_of(page)->size;
    shelf->pages[shelf->page_count] = page;
    return (gr_span)shelf->page_count++ << GR_SPAN_PAGE_SHIFT;
}

static bool add_page(gr_shelf *shelf, size_t size, gr_span *start) {
    if (!widen_directory(shelf)) return false;
    char *page = size == GR_PAGE ? gr_page_take(shelf->reserve)
                                 : grue_resize(shelf->reserve->allocator, NULL, size);
    if (!page) return false;
    *heading_of(page) = (heading){.size = (uint32_t)size};
    *start = enter_page(shelf, page);
    return true;
}

void gr_shelf_init(gr_shelf *shelf, gr_pages *reserve) {
    *shelf = (gr_shelf){.reserve = reserve, .pages = shelf->first_pages};
}

void gr_shelf_clear(gr_shelf *shelf) {
    gr_pages *reserve = shelf->reserve;
    for (int32_t i = shelf->page_count; i-- > 0;) {
        char *page = shelf->pages[i];
        if (--heading_of(page)->owners > 0) continue;
        if (heading_of(page)->size == GR_PAGE)
            gr_page_give(reserve, page);
        else
            gr_free(reserve->allocator, page);
    }
    if (shelf->more_pages[0]) gr_page_give(reserve, (void *)shelf->more_pages[0]);
    gr_free(reserve->allocator, (void *)shelf->more_pages[1]);
    gr_shelf_init(shelf, reserve);
}

void gr_shelf_move(gr_shelf *to, gr_shelf *from) {
    *to = *from;
    if (!to->more_pages[0]) to->pages = to->first_pages;
    gr_shelf_init(from, from->reserve);
}

/* ---- Small blocks. A place is a span with no count. ---- */

static uint32_t words_for(size_t bytes) {
    uint32_t words = (uint32_t)((bytes + GR_WORD - 1) / GR_WORD);
    return words <= EXACT_WORDS ? words : (words + COARSE_WORDS - 1) / COARSE_WORDS * COARSE_WORDS;
}

/* The list of the largest size that is no more than `words`. */
static gr_span *idle_of(gr_shelf *shelf, uint32_t words) {
    return &shelf->idle[words <= EXACT_WORDS ? words
                                             : EXACT_WORDS + (words - EXACT_WORDS) / COARSE_WORDS];
}

static gr_span words_on(gr_span place, uint32_t words) {
    return place + (words << GR_SPAN_COUNT_BITS);
}

static void push(const gr_shelf *shelf, gr_span *list, gr_span place) {
    memcpy(gr_span_rows(shelf->pages, place), list, sizeof *list);
    *list = place | 1;
}

static gr_span pop(const gr_shelf *shelf, gr_span *list) {
    gr_span place = *list - 1;
    memcpy(list, gr_span_rows(shelf->pages, place), sizeof *list);
    return place;
}

/* Cuts from the largest free block that is worth it, or else from a new page. */
static bool find_room(gr_shelf *shelf, uint32_t words) {
    gr_span place = 0;
    uint32_t room = GR_LARGEST_SMALL / GR_WORD;
    while (room >= words && room >= EXACT_WORDS && !*idle_of(shelf, room)) room -= COARSE_WORDS;
    if (room >= words && room >= EXACT_WORDS) {
        place = pop(shelf, idle_of(shelf, room));
    } else {
        if (!add_page(shelf, GR_PAGE, &place)) return false;
        place = words_on(place, 1);
        room = PAGE_WORDS - 1;
    }
    if (shelf->room) push(shelf, idle_of(shelf, shelf->room), shelf->next);
    shelf->next = place;
    shelf->room = room;
    return true;
}

/* ---- Big blocks ---- */

static size_t big_size(const gr_shelf *shelf, gr_span span) {
    return heading_of(shelf->pages[span >> GR_SPAN_PAGE_SHIFT])->size;
}

static gr_span take_big(gr_shelf *shelf, size_t bytes) {
    size_t size = GR_PAGE;
    while (size < bytes + GR_WORD) size *= 2;
    gr_span *link = &shelf->idle_big;
    while (*link && big_size(shelf, *link) < size)
        link = (gr_span *)(void *)gr_span_rows(shelf->pages, *link);
    gr_span place = *link ? pop(shelf, link) : 0;
    if (!place && !add_page(shelf, size, &place)) return 0;
    shelf->used += (int64_t)big_size(shelf, place);
    return place | GR_SPAN_BIG;
}

/* ---- Either ---- */

static gr_span place_of(gr_span span) { return span - (gr_span)gr_span_count(span); }

gr_span gr_shelf_take(gr_shelf *shelf, size_t row_size, int32_t count) {
    size_t bytes = row_size * (size_t)count;
    if (bytes > GR_LARGEST_SMALL) {
        gr_span place = take_big(shelf, bytes);
        return place ? place | (gr_span)count : 0;
    }
    uint32_t words = words_for(bytes);
    gr_span *idle = idle_of(shelf, words);
    gr_span place = 0;
    if (*idle) {
        place = pop(shelf, idle);
    } else {
        if (shelf->room < words && !find_room(shelf, words)) return 0;
        place = shelf->next;
        shelf->next = words_on(place, words);
        shelf->room -= words;
    }
    shelf->used += (int64_t)words * GR_WORD;
    return place | (gr_span)count;
}

void gr_shelf_give(gr_shelf *shelf, size_t row_size, gr_span span) {
    if (span & GR_SPAN_BIG) {
        shelf->used -= (int64_t)big_size(shelf, span);
        push(shelf, &shelf->idle_big, place_of(span));
    } else {
        uint32_t words = words_for(row_size * (span & COUNT_MASK));
        shelf->used -= (int64_t)words * GR_WORD;
        push(shelf, idle_of(shelf, words), place_of(span));
    }
}

gr_span gr_shelf_refit(gr_shelf *shelf, size_t row_size, gr_span span, int32_t count) {
    size_t bytes = row_size * (size_t)count;
    gr_span place = place_of(span);
    if (span & GR_SPAN_BIG)
        return bytes + GR_WORD <= big_size(shelf, span) ? place | (gr_span)count : 0;
    if (bytes > GR_LARGEST_SMALL) return 0;
    uint32_t had = words_for(row_size * (span & COUNT_MASK));
    uint32_t words = words_for(bytes);
    if (words > had) return 0;
    if (words < had) push(shelf, idle_of(shelf, had - words), words_on(place, words));
    shelf->used -= (int64_t)(had - words) * GR_WORD;
    return place | (gr_span)count;
}

gr_span gr_shelf_copy(gr_shelf *to, const gr_shelf *from, size_t row_size, gr_span span) {
    size_t bytes = row_size * (size_t)gr_span_count(span);
    if (bytes <= GR_LARGEST_SMALL) {
        gr_span copy = gr_shelf_take(to, row_size, gr_span_count(span));
        if (copy) memcpy(gr_span_rows(to->pages, copy), gr_span_rows(from->pages, span), bytes);
        return copy;
    }
    if (!widen_directory(to)) return 0;
    to->used += (int64_t)big_size(from, span);
    return enter_page(to, from->pages[span >> GR_SPAN_PAGE_SHIFT]) | GR_SPAN_BIG |
           (gr_span)gr_span_count(span);
}
