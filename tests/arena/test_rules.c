/* Each field and verb has a case in one of these files. */
#include "run.h"

TEST(attacks) { assert_int_equal(failures_in("tests/arena/attacks.yaml", 0, 0), 0); }
TEST(missiles) { assert_int_equal(failures_in("tests/arena/missiles.yaml", 0, 0), 0); }
TEST(defence) { assert_int_equal(failures_in("tests/arena/defence.yaml", 0, 0), 0); }
TEST(effects) { assert_int_equal(failures_in("tests/arena/effects.yaml", 0, 0), 0); }
TEST(bodies) { assert_int_equal(failures_in("tests/arena/bodies.yaml", 0, 0), 0); }
TEST(scripts) { assert_int_equal(failures_in("tests/arena/scripts.yaml", 0, 0), 0); }
TEST(inputs) { assert_int_equal(failures_in("tests/arena/inputs.yaml", 0, 0), 0); }

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(attacks), cmocka_unit_test(missiles),
                                       cmocka_unit_test(defence), cmocka_unit_test(effects),
                                       cmocka_unit_test(bodies),  cmocka_unit_test(scripts),
                                       cmocka_unit_test(inputs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
