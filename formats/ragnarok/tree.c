#include "tree.h"

#include <string.h>

const gr_ro_node *gr_ro_get(const gr_ro_node *node, const char *key) {
    const gr_ro_node *found = NULL;
    GR_RO_EACH(child, node) {
        if (gr_text_same(child->key, key)) found = child;
    }
    return found;
}

const char *gr_ro_text(const gr_ro_node *node, const char *key) {
    const gr_ro_node *child = gr_ro_get(node, key);
    return child && child->text && *child->text ? child->text : NULL;
}

static bool wrong(gr_ro_job *job, const gr_ro_node *node, const char *wanted) {
    gr_span text = gr_span_of(node->text ? node->text : "...");
    return gr_ro_warn(job, node->source, "bad-value", "%s needs %s, not '%.*s'; it is ignored",
                      node->key ? node->key : "this item", wanted, gr_span_shown(text), text.text);
}

bool gr_ro_number(gr_ro_job *job, const gr_ro_node *node, int64_t *out) {
    if (!node) return false;
    if (node->text && gr_ro_integer(gr_span_of(node->text), out)) return true;
    return wrong(job, node, "a whole number");
}

bool gr_ro_flag(gr_ro_job *job, const gr_ro_node *node, bool *out) {
    if (!node) return false;
    if (!node->text || !gr_text_among(node->text, "true|yes|on|1|false|no|off|0"))
        return wrong(job, node, "true or false");
    *out = gr_text_among(node->text, "true|yes|on|1");
    return true;
}

static int digit_of(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : 16;
}

bool gr_ro_integer(gr_span span, int64_t *out) {
    span = gr_span_trim(span);
    const char *c = span.text, *end = c + span.length;
    bool negative = c < end && *c == '-';
    if (c < end && (*c == '-' || *c == '+')) c++;
    int base = end - c > 2 && c[0] == '0' && (c[1] | 0x20) == 'x' ? 16 : 10;
    if (base == 16) c += 2;
    if (c == end || digit_of(*c) >= base) return false;
    int64_t value = 0;
    for (; c < end; c++) {
        if (*c == '.' && end - c == 2 && c[1] == '0') break; /* as a spreadsheet may save it */
        if (*c == '_') continue;                             /* Hercules writes 10_000 */
        if (digit_of(*c) >= base || value > INT64_C(1000000000000)) return false;
        value = value * base + digit_of(*c);
    }
    *out = negative ? -value : value;
    return true;
}

int32_t gr_ro_split(gr_span line, char separator, gr_span *fields, int32_t most) {
    for (int32_t i = 0; i < most; i++) fields[i] = (gr_span){"", 0};
    int32_t count = 0;
    for (int32_t i = 0;; i++) {
        const char *end = memchr(line.text, separator, line.length);
        size_t length = end ? (size_t)(end - line.text) : line.length;
        gr_span field = gr_span_trim((gr_span){line.text, length});
        if (i < most) fields[i] = field;
        if (i < most || field.length) count = i + 1;
        if (!end) return count;
        line = (gr_span){end + 1, line.length - length - 1};
    }
}

gr_span gr_ro_uncomment(gr_span line) {
    for (size_t i = 0; i + 1 < line.length; i++)
        if (line.text[i] == '/' && line.text[i + 1] == '/') line.length = i;
    return gr_span_trim(line);
}
