/* Lists against a plain model of them, through growth, packing and failed allocations. */
#include "check.h"
#include "state/store.h"

#include <stdlib.h>
#include <string.h>

enum { TABLES = 3, SLOTS = GR_LANE_SLOTS + 40 };

static const gr_table_def defs[TABLES] = {
    {"thin", 0, GR_LISTS, 4}, {"odd", 0, GR_LISTS, 12, .pinned = true}, {"wide", 0, GR_LISTS, 144}};

typedef struct rig {
    grue_allocator allocator;
    grue_random random;
    int blocks, calls, fail_every;
    gr_store store;
    gr_table tables[TABLES];
    unsigned char *rows[TABLES][SLOTS];
    int32_t counts[TABLES][SLOTS];
} rig;

static void *resize(void *user, void *block, size_t size) {
    rig *r = user;
    if (size == 0) {
        r->blocks--;
        free(block);
        return NULL;
    }
    r->calls++;
    if (r->fail_every && r->calls % r->fail_every == 0) return NULL;
    r->blocks += !block;
    return realloc(block, size);
}

static rig *open_rig(void) {
    rig *r = calloc(1, sizeof *r);
    r->allocator = (grue_allocator){resize, r};
    r->random = grue_random_stream(1, "lists");
    r->store.reserve.allocator = &r->allocator;
    for (int t = 0; t < TABLES; t++) {
        assert_true(gr_table_init(&r->tables[t], &defs[t], &r->allocator));
        gr_store_adopt(&r->store, &r->tables[t]);
        assert_true(gr_table_grow(&r->tables[t], SLOTS));
    }
    return r;
}

static void close_rig(rig *r) {
    for (int t = 0; t < TABLES; t++) {
        gr_table_free(&r->tables[t]);
        for (int slot = 0; slot < SLOTS; slot++) free(r->rows[t][slot]);
    }
    gr_store_free(&r->store);
    assert_int_equal(r->blocks, 0);
    free(r);
}

static int32_t below(rig *r, int32_t limit) {
    return (int32_t)(grue_random_unit(&r->random) * limit);
}

static void compare(const rig *r, int t, uint32_t slot) {
    int32_t count = -1;
    const void *rows = gr_list(&r->tables[t], slot, &count);
    assert_int_equal(count, r->counts[t][slot]);
    assert_int_equal(rows != NULL, count > 0);
    if (rows) assert_true(!memcmp(rows, r->rows[t][slot], (size_t)count * defs[t].row_size));
}

static void compare_all(const rig *r) {
    for (int t = 0; t < TABLES; t++) {
        bool any[2] = {false, false};
        for (uint32_t slot = 0; slot < SLOTS; slot++) {
            compare(r, t, slot);
            any[slot / GR_LANE_SLOTS] |= r->counts[t][slot] > 0;
        }
        assert_int_equal(gr_lane_has_lists(&r->tables[t], 0), any[0]);
        assert_int_equal(gr_lane_has_lists(&r->tables[t], GR_LANE_SLOTS), any[1]);
    }
}

/* Gives one list `count` rows, by keeping the old ones or by replacing them. */
static void change(rig *r, int t, uint32_t slot, int32_t count, bool keeps) {
    size_t size = defs[t].row_size;
    int32_t before = r->counts[t][slot], now = 0;
    unsigned char *rows = calloc((size_t)count + 1, size);
    const void *was_at = gr_list(&r->tables[t], slot, &now);
    for (size_t i = 0, seed = (size_t)below(r, 251); !keeps && i < (size_t)count * size; i++)
        rows[i] = (unsigned char)(seed + i % 251);
    if (keeps && before)
        memcpy(rows, r->rows[t][slot], (size_t)(count < before ? count : before) * size);
    bool done = keeps ? gr_list_resize(&r->tables[t], slot, count)
                      : gr_list_assign(&r->tables[t], slot, rows, count);
    assert_true(done || (r->fail_every && count > 0 && (!keeps || count > before)));
    if (keeps && count > 0 && count <= before)
        assert_ptr_equal(gr_list(&r->tables[t], slot, &now), was_at);
    free(done ? r->rows[t][slot] : rows);
    if (done) r->rows[t][slot] = rows;
    if (done) r->counts[t][slot] = count;
    compare(r, t, slot);
}

static void churn(rig *r, int rounds, int32_t longest) {
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < 200; i++) {
            int t = below(r, TABLES);
            change(r, t, (uint32_t)below(r, SLOTS), below(r, below(r, 20) ? 6 : longest),
                   below(r, 2) && !defs[t].pinned);
        }
        assert_true(gr_store_tend(&r->store) || r->fail_every);
        compare_all(r);
    }
}

TEST(lists_of_every_size_keep_their_rows) {
    rig *r = open_rig();
    churn(r, 100, 700);
    change(r, 0, 3, GR_MAX_LIST, false);
    assert_false(gr_list_resize(&r->tables[0], 3, GR_MAX_LIST + 1));
    for (uint32_t slot = 0; slot < SLOTS; slot++) change(r, 0, slot, 600, false);
    for (uint32_t slot = 0; slot < SLOTS; slot++) change(r, 2, slot, 20, false);
    churn(r, 30, 700);
    close_rig(r);
}

TEST(a_failed_allocation_loses_nothing) {
    for (int every = 1; every <= 7; every += 3) {
        rig *r = open_rig();
        r->fail_every = every;
        churn(r, 40, 200);
        close_rig(r);
    }
}

TEST(steady_churn_does_not_allocate) {
    rig *r = open_rig();
    churn(r, 50, 12);
    int calls = r->calls;
    churn(r, 300, 12);
    assert_int_equal(r->calls, calls);
    close_rig(r);
}

TEST(emptied_lists_give_their_pages_back_and_pinned_ones_stay_put) {
    rig *r = open_rig();
    int32_t count = 0;
    change(r, 1, 7, 2, false);
    const void *pinned = gr_list(&r->tables[1], 7, &count);
    for (uint32_t slot = 0; slot < SLOTS; slot++) change(r, 2, slot, 5, false);
    assert_true(gr_pages_lent(&r->store.reserve) > SLOTS * 5 * 144 / GR_PAGE);
    for (uint32_t slot = 1; slot < SLOTS; slot++) change(r, 2, slot, 0, true);
    for (int i = 0; i < 2; i++) assert_true(gr_store_tend(&r->store));
    assert_int_equal(gr_pages_lent(&r->store.reserve), 2);
    assert_ptr_equal(gr_list(&r->tables[1], 7, &count), pinned);
    compare_all(r);
    close_rig(r);
}

TEST(the_reserve_lets_go_of_a_burst_in_time) {
    rig *r = open_rig();
    for (uint32_t slot = 0; slot < SLOTS; slot++) change(r, 2, slot, 10, false);
    assert_true(gr_store_tend(&r->store));
    for (uint32_t slot = 0; slot < SLOTS; slot++) change(r, 2, slot, 0, true);
    for (int i = 0; i < 100; i++) assert_true(gr_store_tend(&r->store));
    assert_true(r->blocks > SLOTS * 10 * 144 / GR_PAGE);
    for (int i = 0; i < 10000; i++) assert_true(gr_store_tend(&r->store));
    assert_true(r->blocks < 30);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_of_every_size_keep_their_rows),
        cmocka_unit_test(a_failed_allocation_loses_nothing),
        cmocka_unit_test(the_reserve_lets_go_of_a_burst_in_time),
        cmocka_unit_test(steady_churn_does_not_allocate),
        cmocka_unit_test(emptied_lists_give_their_pages_back_and_pinned_ones_stay_put)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
