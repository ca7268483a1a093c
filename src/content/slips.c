/* Names the cause of common typing slips, which YAML would report obscurely or misread. */
#include "content/load.h"

static const char *line_start(const char *text, grue_source start, int32_t line) {
    gr_cursor cursor = {text, start.line, 1};
    gr_cursor_seek(&cursor, line, 1);
    return cursor.at;
}

static bool line_has(const char *line, const char *characters) {
    return strcspn(line, characters) < strcspn(line, "\r\n");
}

static const char *syntax_advice(const char *line, const char *problem, const char *context) {

    if (strncmp(line, "```", 3) == 0) return "; remove the Markdown fence";
    if (strstr(context, "flow") && line_has(line, "("))
        return "; inside { } or [ ], put quotes around a call or an expression";
    if (strstr(context, "flow")) return "; is a bracket or a comma missing?";
    if (strstr(context, "quoted")) return "; check the quotes and any backslash";
    if (strstr(problem, "mapping values"))
        return "; check the indentation, and put quotes around text that holds ': '";
    if (strstr(problem, "':'")) return "; a key needs a colon and then a space";
    if (strstr(context, "block")) return "; check the indentation";
    return "; put quotes around a key or value that starts with a symbol";
}

/* One after a colon or in the indentation is noticed by YAML on that line or a later one. */
static const char *find_no_break_space(const char *text, const char *line) {
    const char *end = line + strcspn(line, "\r\n");
    for (const char *at = text; (at = strstr(at, "\xC2\xA0")) && at < end; at += 2)
        if (at == text || strchr(":- \n", at[-1])) return at;
    return NULL;
}

void gr_report_syntax(grue_loader *loader, const char *text, grue_source start, grue_source place,
                      const char *problem, const char *context, grue_source context_place) {
    if (context && strstr(context, "simple key")) place = context_place;
    const char *line = line_start(text, start, place.line);
    size_t spaces = strspn(line, " ");
    if (line[spaces] == '\t') {
        place.column = (int32_t)spaces + 1;
        gr_error_at(loader, place, "tab-indent",
                    "this line is indented with a tab; YAML allows only spaces");
        return;
    }
    const char *no_break = find_no_break_space(text, line);
    if (no_break) {
        gr_error_at(loader, gr_source_of_byte(start, text, (size_t)(no_break - text)), "syntax",
                    "invalid YAML: %s" GR_NO_BREAK_ADVICE, problem);
        return;
    }
    gr_phrase where = {""};
    if (context && context_place.line != place.line)
        gr_phrase_add(&where, " %s that starts on line %d", context, (int)context_place.line);
    gr_error_at(loader, place, "syntax", "invalid YAML: %s%s%s", problem, where.text,
                syntax_advice(line, problem, context ? context : ""));
}

void gr_report_decimal_comma(grue_loader *loader, grue_source source, const char *text) {
    gr_error_at(loader, source, "decimal-comma",
                "'%s' has a comma in a number; write decimals with a point, as in 1.5, and "
                "thousands with no separator",
                text);
}

static bool is_plain(const grue_node *node) {
    return gr_is_scalar(node) && node->flags & GR_NODE_PLAIN && node->count > 0;
}

/* Whether nothing but a comma lies between a digit of one and a digit of the other. */
static bool digits_touch(const grue_node *left, const grue_node *right) {
    return is_plain(left) && is_plain(right) && right->raw - left->raw == left->count + 1 &&
           gr_is_digit(left->text[left->count - 1]) && gr_is_digit(right->text[0]);
}

static bool is_integer(const grue_node *node) {
    const char *digits = node->text + (node->text[0] == '-');
    return !digits[strspn(digits, "0123456789")];
}

static bool has_open_call(const grue_node *node) {
    int32_t open = 0;
    for (int32_t i = 0; is_plain(node) && i < node->count; i++)
        open += (node->text[i] == '(') - (node->text[i] == ')');
    return open > 0;
}

/* Reports the comma, and gives the number that was meant so that no other error follows. */
static const grue_node *join_number(grue_loader *loader, const grue_node *left,
                                    const grue_node *right) {
    size_t length = (size_t)left->count + 1 + (size_t)right->count;
    grue_node *joined = gr_node_scalar(loader, left->source, left->raw, length);
    if (!joined) return left;
    if (!memchr(left->raw, ',', (size_t)left->count))
        gr_report_decimal_comma(loader, left->source, joined->text);
    for (char *at = (char *)joined->text; *at; at++)
        if (*at == ',') *at = '.';
    joined->raw = left->raw;
    joined->flags = GR_NODE_PLAIN | GR_NODE_PARTIAL;
    return joined;
}

/* `[3,4]` is two numbers. `[3,4, 5]` and `[1,5s]` are taken for slips. */
static bool splits_in_list(const grue_node *left, const grue_node *right, bool spaced) {
    if (!digits_touch(left, right) || !is_integer(left)) return false;
    return spaced ? !strchr(right->text, '.') || strstr(right->text, "..")
                  : !gr_is_digit(right->text[right->count - 1]);
}

static bool has_spaced_comma(const grue_node **items, int32_t count) {
    for (int32_t i = 0; i + 1 < count; i++)
        if (is_plain(items[i]) && strncmp(items[i]->raw, items[i]->text, items[i]->count) == 0 &&
            strncmp(items[i]->raw + items[i]->count, ", ", 2) == 0)
            return true;
    return false;
}

int32_t gr_mend_commas(grue_loader *loader, const grue_node **children, int32_t count,
                       bool is_map) {
    int32_t stride = is_map ? 2 : 1;
    bool spaced = !is_map && has_spaced_comma(children, count);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i += stride) {
        const grue_node *left = kept > 0 ? children[kept - 1] : NULL;
        const grue_node *right = children[i];
        bool loose = left && (!is_map || children[i + 1]->flags & GR_NODE_BLANK);

        if (loose && has_open_call(left)) {
            gr_error(loader, left, "split-call",
                     "inside { } or [ ] a comma ends the value; put quotes around this one");
            loader->incomplete = true;
            return kept;
        }
        if (loose && (is_map ? digits_touch(left, right) : splits_in_list(left, right, spaced))) {
            children[kept - 1] = join_number(loader, left, right);
            continue;
        }
        for (int32_t j = 0; j < stride; j++) children[kept++] = children[i + j];
    }
    return kept;
}
