/* The stealth scenario does not depend on the frame rate. */
#include <stdio.h>

#include "run.h"

static const char path[] = "../shared/scenarios/stealth.yaml";

TEST(at_its_own_tick) { assert_int_equal(failures_in(path, 0, 0), 0); }
TEST(at_30_hz) { assert_int_equal(failures_in(path, GRUE_SECOND / 30, 0), 0); }
TEST(at_144_hz) { assert_int_equal(failures_in(path, GRUE_SECOND / 144, 0), 0); }
TEST(with_uneven_frames) { assert_int_equal(failures_in(path, GRUE_SECOND / 30, 0.9), 0); }

int main(void) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        printf("skipped: %s is absent\n", path);
        return TEST_SKIPPED;
    }
    (void)fclose(file);
    const struct CMUnitTest tests[] = {cmocka_unit_test(at_its_own_tick),
                                       cmocka_unit_test(at_30_hz), cmocka_unit_test(at_144_hz),
                                       cmocka_unit_test(with_uneven_frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
