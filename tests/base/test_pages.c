/* The reserve of pages and its spools, against a count of what the allocator has handed out. */
#include "base/pages.h"
#include "check.h"

#include <stdlib.h>
#include <string.h>

enum { LARGE = 1024, EXTRA = 700 };

static int32_t blocks;
static size_t refused_from = SIZE_MAX; /* bytes */

static void *counted(void *user, void *block, size_t size) {
    (void)user;
    if (size >= refused_from) return NULL;
    blocks += (size > 0) - (block != NULL);
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static const grue_allocator counting = {counted};

/* The pages beyond the stock come back first, and fill the list of spares. */
TEST(a_large_stock_is_one_block_and_loses_no_page) {
    static void *taken[LARGE + EXTRA];
    gr_pages pages = {&counting};
    assert_true(gr_pages_stock(&pages, LARGE));
    assert_int_equal(blocks, 2);
    for (int32_t i = 0; i < LARGE + EXTRA; i++) {
        taken[i] = gr_page_take(&pages);
        memset(taken[i], i, GR_PAGE);
    }
    assert_int_equal(blocks, 2 + EXTRA);
    for (int32_t i = LARGE + EXTRA; i-- > 0;) {
        const uint8_t *bytes = taken[i];
        assert_true(bytes[0] == (uint8_t)i && bytes[GR_PAGE - 1] == (uint8_t)i);
        gr_page_give(&pages, taken[i]);
    }
    assert_int_equal(gr_pages_lent(&pages), 0);
    assert_true(pages.held < LARGE + EXTRA);
    gr_pages_trim(&pages, 0);
    assert_int_equal(pages.held, LARGE);
    assert_int_equal(blocks, 2);
    gr_pages_free(&pages);
    assert_int_equal(blocks, 0);
}

TEST(a_refused_slab_leaves_the_reserve_as_it_was) {
    gr_pages pages = {&counting};
    assert_true(gr_pages_stock(&pages, 2));
    refused_from = (size_t)LARGE * GR_PAGE;
    bool stocked = gr_pages_stock(&pages, 2 + LARGE);
    refused_from = SIZE_MAX;
    assert_false(stocked);
    assert_int_equal(pages.held, 2);
    assert_int_equal(pages.slab_pages, 0);
    void *taken[3];
    for (int32_t i = 0; i < 3; i++) memset(taken[i] = gr_page_take(&pages), i, GR_PAGE);
    assert_int_equal(pages.misses, 1);
    for (int32_t i = 0; i < 3; i++) gr_page_give(&pages, taken[i]);
    assert_true(gr_pages_stock(&pages, 3 + LARGE));
    assert_int_equal(pages.slab_pages, LARGE);
    assert_int_equal(blocks, 3 + 2);
    gr_pages_free(&pages);
    assert_int_equal(blocks, 0);
}

TEST(passages_of_one_spool_read_back_whole) {
    enum { PASSAGES = 40, WORDS = 3 };
    static uint64_t items[PASSAGES * 10][WORDS];
    gr_pages pages = {&counting};
    gr_spool spool = {0};
    gr_passage passages[PASSAGES] = {{0}};
    assert_true(gr_pages_stock(&pages, 1));
    for (int32_t i = 0; i < PASSAGES; i++) {
        for (int32_t j = 0; j < 10 * i; j++) items[j][WORDS - 1] = 1000 * (uint64_t)i + (uint64_t)j;
        assert_true(gr_spool_add(&spool, &pages, &passages[i], items, sizeof *items, i));
        assert_true(gr_spool_add(&spool, &pages, &passages[i], items[i], sizeof *items, 9 * i));
    }
    for (int32_t i = 0; i < PASSAGES; i++) {
        size_t size = 0, count = 0;
        for (const uint64_t *at; (at = (const void *)gr_passage_next(&passages[i], &size));)
            for (size_t j = 0; j < size / sizeof *items; j++)
                assert_int_equal(at[j * WORDS + WORDS - 1], 1000 * (size_t)i + count++);
        assert_int_equal(count, 10 * i);
    }
    gr_spool_clear(&spool, &pages);
    gr_pages_free(&pages);
    assert_int_equal(blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_stock_is_one_block_and_loses_no_page),
        cmocka_unit_test(a_refused_slab_leaves_the_reserve_as_it_was),
        cmocka_unit_test(passages_of_one_spool_read_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
