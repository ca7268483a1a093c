#include "text.h"

#include <math.h>
#include <string.h>

enum { MOST_SHOWN = 40 };

static bool continues_character(char c) { return ((unsigned char)c & 0xC0) == 0x80; }

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static bool same(gr_span a, gr_span b) {
    if (a.length != b.length) return false;
    for (size_t i = 0; i < a.length; i++)
        if (lower(a.text[i]) != lower(b.text[i])) return false;
    return true;
}

static void skip(gr_span *span, size_t count) {
    span->text += count;
    span->length -= count;
}

bool gr_text_is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

gr_span gr_span_of(const char *text) {
    return (gr_span){text ? text : "", text ? strlen(text) : 0};
}

gr_span gr_span_trim(gr_span span) {
    while (span.length && gr_text_is_space(span.text[0])) skip(&span, 1);
    while (span.length && gr_text_is_space(span.text[span.length - 1])) span.length--;
    return span;
}

bool gr_span_take_line(gr_span *rest, gr_span *line) {
    if (rest->length == 0) return false;
    size_t end = 0;
    while (end < rest->length && rest->text[end] != '\n' && rest->text[end] != '\r') end++;
    *line = (gr_span){rest->text, end};
    skip(rest, end);
    if (rest->length && rest->text[0] == '\r') skip(rest, 1);
    if (rest->length && rest->text[0] == '\n') skip(rest, 1);
    return true;
}

bool gr_span_take_word(gr_span *rest, gr_span *word) {
    while (rest->length && gr_text_is_space(rest->text[0])) skip(rest, 1);
    size_t end = 0;
    while (end < rest->length && !gr_text_is_space(rest->text[end])) end++;
    *word = (gr_span){rest->text, end};
    skip(rest, end);
    return end > 0;
}

bool gr_span_among(gr_span span, const char *words) {
    for (;;) {
        size_t length = strcspn(words, "|");
        if (same(span, (gr_span){words, length})) return true;
        if (!words[length]) return false;
        words += length + 1;
    }
}

bool gr_span_number(gr_span span, double *number) {
    span = gr_span_trim(span);
    return span.length && grue_parse_number(span.text, span.length, number) == span.length &&
           isfinite(*number);
}

bool gr_span_integer(gr_span span, int64_t *number) {
    double value = 0;
    if (!gr_span_number(span, &value) || value != floor(value) || fabs(value) > 9e15) return false;
    *number = (int64_t)value;
    return true;
}

/* Reads a number, and gives what follows it past any spaces, no-break ones included. */
static bool read_quantity(gr_span span, double *number, gr_span *unit) {
    *unit = gr_span_trim(span);
    size_t used = grue_parse_number(unit->text, unit->length, number);
    skip(unit, used);
    *unit = gr_span_trim(*unit);
    if (unit->length > 2 && !memcmp(unit->text, "\xC2\xA0", 2)) skip(unit, 2);
    if (unit->length > 3 && !memcmp(unit->text, "\xE2\x80\xAF", 3)) skip(unit, 3);
    return used > 0 && isfinite(*number);
}

bool gr_span_distance(gr_span span, double *metres) {
    gr_span unit;
    if (!read_quantity(span, metres, &unit)) return false;
    if (gr_span_among(unit, "cm")) *metres /= 100;
    if (gr_span_among(unit, "km")) *metres *= 1000;
    return gr_span_among(unit, "|m|cm|km");
}

bool gr_span_share(gr_span span, double *share) {
    gr_span unit;
    if (!read_quantity(span, share, &unit)) return false;
    if (gr_span_among(unit, "%")) *share /= 100;
    return gr_span_among(unit, "|%");
}

int gr_span_shown(gr_span span) {
    if (span.length <= MOST_SHOWN) return (int)span.length;
    int length = MOST_SHOWN;
    while (length > 0 && continues_character(span.text[length])) length--;
    return length;
}

bool gr_text_same(const char *a, const char *b) {
    if (!a || !b) return false;
    for (; *a && lower(*a) == lower(*b); a++) b++;
    return *a == *b;
}

bool gr_text_among(const char *text, const char *words) {
    return text && gr_span_among(gr_span_of(text), words);
}

int32_t gr_text_characters(const char *from, const char *to) {
    int32_t count = 0;
    for (; from < to; from++) count += !continues_character(*from);
    return count;
}
