/* Numbers to and from text without the C library, whose decimal point follows the locale. */
#include "base/maths.h"

#include <stdio.h>
#include <string.h>

enum { EXACT_POWER = 22, LARGEST_EXPONENT = 9999 };

typedef struct digits {
    uint64_t value;
    int exponent, count;
} digits;

static bool digit_at(const char *text, size_t length, size_t at) {
    return at < length && text[at] >= '0' && text[at] <= '9';
}

static size_t read_digits(const char *text, size_t length, size_t at, bool fraction, digits *out) {
    for (; digit_at(text, length, at); at++) {
        out->count = 1;
        if (out->value < UINT64_MAX / 10 - 9 && out->exponent > -LARGEST_EXPONENT) {
            out->value = out->value * 10 + (uint64_t)(text[at] - '0');
            out->exponent -= fraction;
        } else if (!fraction && out->exponent < LARGEST_EXPONENT) {
            out->exponent++;
        }
    }
    return at;
}

static size_t read_exponent(const char *text, size_t length, size_t at, int *exponent) {
    if (at + 1 >= length || (text[at] != 'e' && text[at] != 'E')) return at;
    bool negative = text[at + 1] == '-';
    size_t next = at + 1 + (negative || text[at + 1] == '+');
    if (!digit_at(text, length, next)) return at;
    int power = 0;
    for (; digit_at(text, length, next); next++)
        if (power < LARGEST_EXPONENT) power = power * 10 + (text[next] - '0');
    *exponent += negative ? -power : power;
    return next;
}

static double power_of_ten(int power) {
    double value = 1;
    while (power-- > 0) value *= 10;
    return value;
}

/* Correctly rounded for up to 15 digits and exponents within 22: both operands are then exact. */
static double scale(double value, int exponent) {
    for (; exponent > EXACT_POWER; exponent -= EXACT_POWER) value *= 1e22;
    for (; exponent < -EXACT_POWER; exponent += EXACT_POWER) value /= 1e22;
    return exponent < 0 ? value / power_of_ten(-exponent) : value * power_of_ten(exponent);
}

size_t grue_parse_number(const char *text, size_t length, double *number) {
    if (!text || !number || length == 0) return 0;
    bool negative = text[0] == '-';
    digits read = {0};
    size_t at = read_digits(text, length, negative || text[0] == '+', false, &read);
    /* A point needs a digit after it, so that `4..8` starts with 4. */
    if (digit_at(text, length, at + 1) && text[at] == '.')
        at = read_digits(text, length, at + 1, true, &read);
    if (read.count == 0) return 0;
    at = read_exponent(text, length, at, &read.exponent);
    double value = scale((double)read.value, read.exponent);
    *number = negative ? -value : value;
    return at;
}

char *grue_format_number(char text[GRUE_NUMBER_TEXT], double number, int32_t decimals) {
    if (!text) return NULL;
    const char *sign = number < 0 ? "-" : "";
    if (!isfinite(number)) {
        (void)snprintf(text, GRUE_NUMBER_TEXT, "%s%s", sign, isnan(number) ? "nan" : "inf");
        return text;
    }
    int places = (int)gr_clamp(decimals, 0, 9);
    double size = fabs(number);
    while (places > 0 && size * power_of_ten(places) > 9e15) places--;
    int exponent = 0;
    for (; size >= 1e18; exponent++) size /= 10;
    unsigned long long unit = (unsigned long long)power_of_ten(places);
    unsigned long long whole = (unsigned long long)floor(size * (double)unit + 0.5);
    unsigned long long fraction = whole % unit;
    int used = snprintf(text, GRUE_NUMBER_TEXT, "%s%llu", whole ? sign : "", whole / unit);
    for (; fraction && fraction % 10 == 0; fraction /= 10) places--;
    size_t room = (size_t)(GRUE_NUMBER_TEXT - used);
    if (fraction) (void)snprintf(text + used, room, ".%0*llu", places, fraction);
    if (exponent) (void)snprintf(text + used, room, "e%d", exponent);
    return text;
}
