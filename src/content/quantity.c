/* Numbers with their units. */
#include "base/maths.h"
#include "content/load.h"

/* Small units divide rather than multiply, so that 45% is exactly the double 0.45. */
typedef struct suffix {
    const char *text;
    grue_unit unit;
    double times, per; /* times 0 stands for a round */
} suffix;

/* Each comes before any that it starts with. */
static const suffix SUFFIXES[] = {
    {"m/s", GRUE_UNIT_SPEED, 1, 1},
    {"deg/s", GRUE_UNIT_TURN_RATE, 1, 1},
    {"\xC2\xB0/s", GRUE_UNIT_TURN_RATE, 1, 1},
    {"min", GRUE_UNIT_TIME, 60, 1},
    {"ms", GRUE_UNIT_TIME, 1, 1000},
    {"m", GRUE_UNIT_DISTANCE, 1, 1},
    {"s", GRUE_UNIT_TIME, 1, 1},
    {"%", GRUE_UNIT_SHARE, 1, 100},
    {"deg", GRUE_UNIT_ANGLE, 1, 1},
    {"\xC2\xB0", GRUE_UNIT_ANGLE, 1, 1},
    {"cm", GRUE_UNIT_DISTANCE, 1, 100},
    {"km", GRUE_UNIT_DISTANCE, 1000, 1},
    {"h", GRUE_UNIT_TIME, 3600, 1},
    {"turns", GRUE_UNIT_TIME, 0, 1},
    {"turn", GRUE_UNIT_TIME, 0, 1},
};

static bool starts_with(const char *text, size_t length, const char *start) {
    return length >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

static bool continues_word(char c) {
    return (gr_lower(c) >= 'a' && gr_lower(c) <= 'z') || gr_is_digit(c) || c == '_' ||
           (uint8_t)c >= 0x80;
}

/* Word processors put a no-break space, wide or narrow, between a number and its unit. */
static size_t skip_spaces(const char *text, size_t length, size_t at) {
    while (at < length && text[at] == ' ') at++;
    if (starts_with(text + at, length - at, "\xC2\xA0")) return at + 2;
    return starts_with(text + at, length - at, "\xE2\x80\xAF") ? at + 3 : at;
}

static const suffix *find_suffix(const char *text, size_t length) {
    for (int32_t i = 0; length > 0 && i < GR_COUNT(SUFFIXES); i++) {
        const char *name = SUFFIXES[i].text;
        if (*text != *name || !starts_with(text, length, name)) continue;
        if (strlen(name) == length || !continues_word(text[strlen(name)])) return &SUFFIXES[i];
    }
    return NULL;
}

size_t gr_read_quantity(const char *text, size_t length, grue_time round, gr_quantity *quantity) {
    double value = 0;
    size_t used = grue_parse_number(text, length, &value);
    if (used == 0) return 0;
    bool has_fraction = memchr(text, '.', used) != NULL;
    size_t unit_at = skip_spaces(text, length, used);
    const suffix *found = find_suffix(text + unit_at, length - unit_at);
    if (found) {
        value = value * (found->times > 0 ? found->times : gr_seconds(round)) / found->per;
        used = unit_at + strlen(found->text);
    }
    grue_unit unit = found ? found->unit : GRUE_UNIT_NONE;
    /* 0%..100% is every share between, not a coin toss. */
    bool whole = !has_fraction && value == floor(value) && unit != GRUE_UNIT_SHARE;
    *quantity = (gr_quantity){value, unit, whole};
    return used;
}
