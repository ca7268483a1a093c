#include "base/names.h"
#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double radians = 3.14159265358979323846 / 180;

TEST(maths_agrees_with_libm) {
    grue_random random = grue_random_stream(1, "maths");
    for (int i = 0; i < 20000; i++) {
        double a = grue_random_roll(&random, (grue_roll){-720, 720, false});
        double b = grue_random_roll(&random, (grue_roll){-720, 720, false});
        assert_near(grue_sin(a), sin(a * radians), 1e-12);
        assert_near(grue_cos(a), cos(a * radians), 1e-12);
        assert_near(grue_atan2(a, b), atan2(a, b) / radians, 1e-10);
        assert_near(grue_exp(a / 20) / exp(a / 20), 1, 1e-12);
        assert_near(grue_log(fabs(a)), log(fabs(a)), 1e-12);
    }
}

TEST(angles_read_back_up_to_and_including_180) {
    assert_near(grue_wrap_angle(-180), 180, 0);
    assert_near(grue_wrap_angle(550), -170, 0);
    assert_near(grue_atan2(-0.0, -1), 180, 0);
    assert_near(grue_cos(90), 0, 0);
}

TEST(the_stream_is_splitmix64) {
    grue_random random = {0, 0}; /* the published first outputs for seed 0 */
    assert_int_equal(grue_random_next(&random), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(grue_random_next(&random), UINT64_C(0x6e789e6aa1b965f4));
}

TEST(whole_rolls_reach_both_ends_evenly) {
    grue_random random = grue_random_stream(7, "dice");
    int counts[5] = {0};
    for (int i = 0; i < 50000; i++)
        counts[(int)grue_random_roll(&random, (grue_roll){4, 8, true}) - 4]++;
    for (int i = 0; i < 5; i++) assert_near(counts[i], 10000, 400);
}

TEST(numbers_parse_as_strtod_does) {
    const char *texts[] = {"0", "1.4", "-0.05", "2000000000", ".5", "+3", "1e3", "2.5E-2"};
    for (int i = 0; i < GR_COUNT(texts); i++) {
        double number = 0;
        assert_int_equal(grue_parse_number(texts[i], strlen(texts[i]), &number), strlen(texts[i]));
        assert_near(number, strtod(texts[i], NULL), 0);
    }
    double number = 0;
    assert_int_equal(grue_parse_number("4..8", 4, &number), 1);
    assert_int_equal(grue_parse_number("-m", 2, &number), 0);
}

TEST(numbers_print_without_trailing_zeros) {
    char text[GRUE_NUMBER_TEXT];
    assert_string_equal(grue_format_number(text, 1.05, 3), "1.05");
    assert_string_equal(grue_format_number(text, -0.0001, 2), "0");
    assert_string_equal(grue_format_number(text, -9.999, 2), "-10");
    assert_string_equal(grue_format_number(text, 2e9, 9), "2000000000");
}

TEST(names_keep_their_ids_as_the_set_grows) {
    gr_pile pile = {0};
    gr_names set = {0};
    char text[16];
    for (int i = 0; i < 2000; i++) {
        size_t length = (size_t)snprintf(text, sizeof text, "n%d", i % 1000);
        assert_int_equal(gr_names_add(&set, &pile, text, length), i % 1000);
    }
    assert_int_equal(gr_names_find(&set, "n12x", 3), 12);
    assert_true(gr_names_find(&set, "n", 1) == GRUE_NONE);
    gr_names_free(&set, NULL);
    gr_pile_free(&pile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maths_agrees_with_libm),
        cmocka_unit_test(angles_read_back_up_to_and_including_180),
        cmocka_unit_test(the_stream_is_splitmix64),
        cmocka_unit_test(whole_rolls_reach_both_ends_evenly),
        cmocka_unit_test(numbers_parse_as_strtod_does),
        cmocka_unit_test(numbers_print_without_trailing_zeros),
        cmocka_unit_test(names_keep_their_ids_as_the_set_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
