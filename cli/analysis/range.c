#include "analysis/range.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *base;
    double scale; /* 0 for a turn */
} units[] = {{"deg/s", "deg/s", 1}, {"m/s", "m/s", 1}, {"turns", "turns", 0}, {"turn", "turns", 0},
             {"min", "s", 60},      {"ms", "s", 1e-3}, {"deg", "deg", 1},     {"m", "m", 1},
             {"s", "s", 1},         {"h", "s", 3600},  {"%", "%", 0.01},      {"", "", 1}};

static size_t unit_at(const char *text) {
    for (size_t i = 0;; i++) {
        size_t length = strlen(units[i].name);
        if (!length ||
            (!strncmp(text, units[i].name, length) && !isalnum((unsigned char)text[length])))
            return i;
    }
}

size_t cli_unit_at(const char *text, grue_time round, double *scale) {
    size_t unit = unit_at(text);
    *scale = units[unit].scale != 0 ? units[unit].scale : (double)round / GRUE_SECOND;
    return strlen(units[unit].name);
}

bool cli_quantity(const char *text, grue_time round, double *number) {
    size_t used = grue_parse_number(text, strlen(text), number);
    double scale = 1;
    if (!used || text[used + cli_unit_at(text + used, round, &scale)]) return false;
    *number *= scale;
    return isfinite(*number);
}

char *cli_range_text(const cli_range *range, double number) {
    char text[GRUE_NUMBER_TEXT];
    int decimals = (int)fmin(9, fmax(0, 4 - floor(log10(range->high - range->low))));
    return cli_format("%s%s", grue_format_number(text, number, decimals), range->unit);
}

static bool read_end(const char *text, size_t length, double *number, size_t *unit) {
    size_t used = grue_parse_number(text, length, number);
    *unit = unit_at(text + used);
    return used && used + strlen(units[*unit].name) == length && fabs(*number) < 1e15;
}

/* A bare end takes the other's unit. */
static bool read_ends(cli_range *range, const char *text, size_t length) {
    size_t first = (size_t)(strstr(text, "..") - text), low = 0, high = 0;
    if (first + 2 > length || !read_end(text, first, &range->low, &low) ||
        !read_end(text + first + 2, length - first - 2, &range->high, &high))
        return false;
    if (!*units[low].name) low = high;
    if (!*units[high].name) high = low;
    if (strcmp(units[low].base, units[high].base) != 0) return false;
    range->unit = low == high ? units[high].name : units[high].base;
    if (low != high && units[low].scale != 0) {
        range->low *= units[low].scale;
        range->high *= units[high].scale;
    }
    return range->low < range->high;
}

/* The count nearest to `wanted` whose steps are 1, 2, 2.5 or 5 times a power of ten. */
static int32_t round_count(double span, int32_t wanted) {
    for (int32_t away = 0; away <= wanted; away++) {
        int32_t count = wanted + (away % 2 ? away + 1 : -away) / 2;
        double step = span / (count - 1), digits = step / pow(10, floor(log10(step) + 1e-9));
        if (fabs(digits - 1) < 1e-6 || fabs(digits - 2) < 1e-6 || fabs(digits - 2.5) < 1e-6 ||
            fabs(digits - 5) < 1e-6)
            return count;
    }
    return wanted;
}

static bool read_span(cli_range *range, const char *text, int32_t steps) {
    size_t length = strcspn(text, ":");
    if (!read_ends(range, text, length)) return false;
    char *end = NULL;
    long count = text[length] ? strtol(text + length + 1, &end, 10)
                              : round_count(range->high - range->low, steps);
    if ((end && *end) || count < 2 || count > CLI_MAX_STEPS) return false;
    range->values = cli_zeroed((size_t)count, sizeof *range->values);
    for (; range->count < count; range->count++)
        range->values[range->count] = cli_range_text(
            range, range->low + (range->high - range->low) * range->count / (double)(count - 1));
    return true;
}

/* A comma inside brackets belongs to its value. */
static size_t item_length(const char *text) {
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || text[length] != ','); length++)
        depth += !!strchr("[{(", text[length]) - !!strchr("]})", text[length]);
    return length;
}

static bool read_list(cli_range *range, const char *text) {
    range->listed = true;
    range->values = cli_zeroed(strlen(text) + 1, sizeof *range->values);
    do {
        text += strspn(text, " ");
        size_t length = item_length(text);
        if (length == 0) return false;
        range->values[range->count++] = cli_format("%.*s", (int)length, text);
        text += length;
    } while (*text++);
    return true;
}

/* As in --set, a step in quotes may hold dots and equals signs. */
static size_t name_length(const char *text) {
    for (const char *at = text;; at++) {
        const char *close = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
        if (close) at = close;
        at += strcspn(at, ".=");
        if (*at != '.') return (size_t)(at - text);
    }
}

bool cli_range_read(cli_range *range, const char *text, int32_t steps) {
    size_t length = name_length(text);
    *range = (cli_range){cli_format("%.*s", (int)length, text), .unit = ""};
    const char *rest = text + length + 1;
    bool fine = length > 0 && text[length] &&
                (strstr(rest, "..") && !strchr(rest, ',') ? read_span(range, rest, steps)
                                                          : read_list(range, rest));
    if (!fine)
        cli_error("--over takes NAME=LOW..HIGH, NAME=LOW..HIGH:STEPS (2 to %d) or NAME=A,B,C, not "
                  "'%s'",
                  CLI_MAX_STEPS, text);
    return fine;
}

void cli_range_make_whole(cli_range *range) {
    int32_t kept = 0;
    for (int32_t i = 0; i < range->count; i++) {
        char *whole = cli_range_text(range, round(strtod(range->values[i], NULL)));
        free(range->values[i]);
        if (kept && !strcmp(whole, range->values[kept - 1]))
            free(whole);
        else
            range->values[kept++] = whole;
    }
    range->count = kept;
}

void cli_range_free(cli_range *range) {
    for (int32_t i = 0; i < range->count; i++) free(range->values[i]);
    free(range->values);
    free(range->name);
    *range = (cli_range){0};
}
