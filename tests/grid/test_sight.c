#include "sketch.h"

static double sight(sketch *s, grue_vec3 from, grue_vec3 to, float eye, float height) {
    return ask(s,
               (grue_question){
                   .kind = GRUE_ASK_SIGHT, .from = from, .to = to, .eye = eye, .height = height})
        .value;
}

static bool sees(sketch *s, double x0, double y0, double x1, double y1) {
    double there = sight(s, xy(x0, y0), xy(x1, y1), 1.6F, 1.8F);
    assert_near(sight(s, xy(x1, y1), xy(x0, y0), 1.6F, 1.8F), there, 0);
    return there > 0;
}

/* Whether a line has any length strictly inside a cell. */
static bool enters(grue_vec3 a, grue_vec3 b, int32_t x, int32_t y) {
    const double from[2] = {(double)a.x - x, (double)a.y - y};
    const double by[2] = {(double)b.x - a.x, (double)b.y - a.y};
    double first = 0;
    double last = 1;
    for (int32_t i = 0; i < 2; i++) {
        if (by[i] == 0 && (from[i] <= 0 || from[i] >= 1)) return false;
        if (by[i] == 0) continue;
        first = fmax(first, fmin(-from[i] / by[i], (1 - from[i]) / by[i]));
        last = fmin(last, fmax(-from[i] / by[i], (1 - from[i]) / by[i]));
    }
    return first < last;
}

static bool enters_any(const sketch *s, grue_vec3 a, grue_vec3 b) {
    for (int32_t y = 0; y < s->level.height; y++)
        for (int32_t x = 0; x < s->level.width; x++)
            if (!grue_grid_cell(s->grid, x, y).clear && enters(a, b, x, y)) return true;
    return false;
}

TEST(sight_is_blocked_by_just_the_cells_it_enters) {
    int32_t clear = 0;
    for (int32_t seed = 0; seed < 20; seed++) {
        sketch *s = sketch_random(seed, 20, 15, seed % 2 ? "#Do" : "#\"o", 25, 2);
        for (int32_t i = 0; i < 500; i++) {
            grue_vec3 a = any_point(s);
            grue_vec3 b = any_point(s);
            assert_int_equal(sees(s, a.x, a.y, b.x, b.y), !enters_any(s, a, b));
            clear += !enters_any(s, a, b);
        }
        sketch_free(s);
    }
    assert_in_range(clear, 2000, 8000);
}

TEST(sight_between_corners_and_edges_is_symmetric_and_never_crosses_a_diagonal_wall) {
    sketch *s = sketch_blank(6, 6);
    for (int32_t i = 0; i < 6; i++) s->cells[i * 6 + i] = GRUE_TERRAIN_WALL;
    sketch_start(s);
    for (int32_t i = 0; i < 13 * 13 * 13 * 13; i++) {
        const int32_t half[4] = {i % 13, i / 13 % 13, i / 169 % 13, i / 2197};
        bool seen = sees(s, half[0] / 2.0, half[1] / 2.0, half[2] / 2.0, half[3] / 2.0);
        if (half[0] > half[1] && half[2] < half[3]) assert_false(seen);
    }
    sketch_free(s);
}

TEST(grazing_is_clear_and_the_least_cut_is_not) {
    sketch *s = sketch_text(".....\n"
                            ".##..\n"
                            ".....\n");
    assert_true(sees(s, 0.5, 1.5, 1.5, 0.5));
    assert_false(sees(s, 0.5, 1.5, 1.5, 0.501));
    assert_true(sees(s, 0.5, 1, 4.5, 1));
    assert_true(sees(s, 3, 0, 3, 3));
    assert_false(sees(s, 2, 0.5, 2, 2.5));
    assert_false(sees(s, 1.5, 1.5, 1.5, 1.5));
    assert_true(sees(s, 0.5, 0.5, 0.5, 0.5));
    assert_false(sees(s, 0.5, 0.5, -0.5, 0.5));
    sketch_free(s);
}

TEST(doors_block_sight_while_shut) {
    sketch *s = sketch_text(".D.\n");
    assert_false(sees(s, 0.5, 0.5, 2.5, 0.5));
    assert_int_equal(grue_grid_set_door(s->grid, 1, 0, true), GRUE_OK);
    assert_true(sees(s, 0.5, 0.5, 2.5, 0.5));
    sketch_free(s);
}

TEST(low_cover_hides_what_is_below_the_line_over_it) {
    sketch *s = sketch_text("....c.....\n");
    /* From 1.5m, over the far edge of the cover 4.5m away, the line drops 1m in 9m. */
    assert_near(sight(s, xy(0.5, 0.5), xy(9.5, 0.5), 1.5F, 2), 0.75, 1e-6);
    assert_near(sight(s, xy(9.5, 0.5), xy(0.5, 0.5), 1.5F, 2), 1 - (1.5 - 0.5 * 9 / 5.5) / 2, 1e-6);
    assert_near(sight(s, xy(0.5, 0.5), xy(5.5, 0.5), 1.5F, 0.9F), 0, 0);
    /* From 0.5m it is the near edge, 3.5m away, that counts. */
    assert_near(sight(s, xy(0.5, 0.5), xy(7.5, 0.5), 0.5F, 2), 0.25, 1e-6);
    assert_near(sight(s, xy(0.5, 0.5), (grue_vec3){9.5F, 0.5F, 0.6F}, 1.5F, 0), 1, 0);
    assert_near(sight(s, xy(0.5, 0.5), (grue_vec3){9.5F, 0.5F, 0.4F}, 1.5F, 0), 0, 0);
    sketch_free(s);
}

TEST(a_perch_is_seen_from_below_and_hides_what_is_behind_it) {
    sketch *s = sketch_text("...P...\n");
    grue_vec3 perched = {3.5F, 0.5F, 3};
    assert_near(sight(s, xy(2.5, 0.5), perched, 1.6F, 1.8F), 1, 0);
    assert_near(sight(s, perched, xy(2.5, 0.5), 1.6F, 1.8F), 1, 0);
    assert_false(sees(s, 0.5, 0.5, 6.5, 0.5));
    sketch_free(s);
}

TEST(light_is_the_terrains_or_else_the_levels) {
    sketch *s = sketch_text(".*\n");
    assert_near(ask(s, (grue_question){.kind = GRUE_ASK_LIGHT, .to = xy(0.5, 0.5)}).value, 0.75, 0);
    assert_near(ask(s, (grue_question){.kind = GRUE_ASK_LIGHT, .to = xy(1.5, 0.5)}).value, 0, 0);
    sketch_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_is_blocked_by_just_the_cells_it_enters),
        cmocka_unit_test(
            sight_between_corners_and_edges_is_symmetric_and_never_crosses_a_diagonal_wall),
        cmocka_unit_test(grazing_is_clear_and_the_least_cut_is_not),
        cmocka_unit_test(doors_block_sight_while_shut),
        cmocka_unit_test(low_cover_hides_what_is_below_the_line_over_it),
        cmocka_unit_test(a_perch_is_seen_from_below_and_hides_what_is_behind_it),
        cmocka_unit_test(light_is_the_terrains_or_else_the_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
