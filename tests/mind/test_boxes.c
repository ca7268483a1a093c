/* The tree of boxes, against brute force. */
#include "check.h"
#include "state/boxes.h"

enum { MOST = 700, SIDE = 400 };

static grue_random dice;
static gr_box boxes[MOST];

static float roll(int32_t sides) { return floorf((float)(grue_random_unit(&dice) * sides)); }

/* Whole numbers, so that many only just touch. A few are large. */
static gr_box any_box(void) {
    float left = roll(SIDE), top = roll(SIDE), wide = roll(roll(30) > 0 ? 8 : SIDE);
    return (gr_box){left, top, left + wide, top + roll(8)};
}

static float gap_by_hand(gr_box a, gr_box b) {
    float x = fmaxf(0, fmaxf(a.left, b.left) - fminf(a.right, b.right));
    float y = fmaxf(0, fmaxf(a.top, b.top) - fminf(a.bottom, b.bottom));
    return x * x + y * y;
}

static void check_area(const gr_boxes *tree, int32_t count, gr_box area) {
    int32_t touching = 0;
    float nearest = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        touching += gap_by_hand(area, boxes[i]) == 0;
        nearest = fminf(nearest, gap_by_hand(area, boxes[i]));
    }
    assert_true(gr_boxes_nearest(tree, area, 0, INFINITY) == nearest);
    gr_box_walk walk;
    gr_boxes_walk(&walk, tree, area, count);
    for (int32_t i = 0; i < count; i++)
        if (touching > GR_COUNT(walk.numbers) || gap_by_hand(area, boxes[i]) == 0)
            assert_int_equal(gr_boxes_next(&walk), i);
    assert_int_equal(gr_boxes_next(&walk), GRUE_NONE);
}

TEST(a_walk_meets_those_that_touch_in_order_and_the_nearest_is_found) {
    const grue_allocator *memory = &(grue_allocator){0};
    dice = grue_random_stream(3, "boxes");
    for (int32_t count = 0; count <= MOST; count += 1 + count / 8) {
        gr_boxes tree = {0};
        assert_true(gr_boxes_reserve(&tree, memory, count));
        for (int32_t i = 0; i < count; i++) {
            boxes[i] = i % 5 == 4 ? boxes[i - 1] : any_box();
            gr_boxes_add(&tree, boxes[i]);
        }
        gr_boxes_sort(&tree);
        for (int32_t i = 0; i < 100; i++) check_area(&tree, count, any_box());
        check_area(&tree, count, (gr_box){0, 0, SIDE, SIDE});
        gr_boxes_free(&tree, memory);
    }
}

TEST(a_tree_that_is_out_of_date_gives_all) {
    gr_box_walk walk;
    gr_boxes_walk(&walk, &(gr_boxes){0}, GR_NO_BOX, 100);
    for (int32_t i = 0; i < 100; i++) assert_int_equal(gr_boxes_next(&walk), i);
    assert_int_equal(gr_boxes_next(&walk), GRUE_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_meets_those_that_touch_in_order_and_the_nearest_is_found),
        cmocka_unit_test(a_tree_that_is_out_of_date_gives_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
