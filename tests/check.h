/* cmocka with the headers it needs first, and what all tests share. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(value, expected, within)                                                       \
    do {                                                                                           \
        double got_ = (value);                                                                     \
        double want_ = (expected);                                                                 \
        if (!(fabs(got_ - want_) <= (within)))                                                     \
            fail_msg("%s is %.12g, not %.12g", #value, got_, want_);                               \
    } while (0)

/* What a program returns, after saying why, when the data it reads is absent. */
enum { TEST_SKIPPED = 77 };

#endif
