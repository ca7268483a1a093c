/* Reads the plain kinds of field from text, checking units and ranges. */
#include "base/maths.h"
#include "content/load.h"

#include <float.h>

#define LONGEST_TIME 1e12 /* seconds; see gr_micros */

static const struct {
    const char *noun, *symbol, *example;
} UNITS[] = {
    [GRUE_UNIT_NONE] = {"a plain number", "", "3"},
    [GRUE_UNIT_DISTANCE] = {"a distance", "m", "3m"},
    [GRUE_UNIT_TIME] = {"a time", "s", "1.5s, 500ms or 2min"},
    [GRUE_UNIT_ANGLE] = {"an angle", "deg", "60deg"},
    [GRUE_UNIT_SHARE] = {"a share", "%", "45%"},
    [GRUE_UNIT_SPEED] = {"a speed", "m/s", "1.4m/s"},
    [GRUE_UNIT_TURN_RATE] = {"a rate of turn", "deg/s", "180deg/s"},
};

static grue_unit unit_of(const grue_field *field) {
    if (field->kind == GRUE_FIELD_POINT) return GRUE_UNIT_DISTANCE;
    return field->kind == GRUE_FIELD_TIME ? GRUE_UNIT_TIME : field->unit;
}

bool gr_expect_scalar(grue_loader *loader, const grue_field *field, const grue_node *node,
                      const char *what) {
    if (gr_is_scalar(node)) return true;
    gr_error(loader, node, "wrong-type", "'%s' takes %s, not %s", field->name, what,
             gr_node_noun(node));
    return false;
}

static gr_phrase amount(const grue_field *field, double value) {
    char digits[GRUE_NUMBER_TEXT];
    grue_unit unit = unit_of(field);
    gr_phrase text = {""};
    gr_phrase_add(&text, "%s%s",
                  grue_format_number(digits, unit == GRUE_UNIT_SHARE ? value * 100 : value, 6),
                  UNITS[unit].symbol);
    return text;
}

static bool has_max(const grue_field *field) {
    return field->max > field->min || (field->max == field->min && field->max != 0);
}

static bool has_min(const grue_field *field) {
    return field->min != 0 || field->max != 0 || field->flags & GRUE_ABOVE_MIN ||
           field->kind == GRUE_FIELD_TIME;
}

/* The most that the field's C type can hold. */
static double capacity_of(const grue_field *field) {
    if (field->kind == GRUE_FIELD_INT) return INT32_MAX;
    if (field->kind == GRUE_FIELD_POINT) return FLT_MAX;
    return field->kind == GRUE_FIELD_TIME ? LONGEST_TIME : DBL_MAX;
}

static bool check_range(grue_loader *loader, const grue_field *field, const grue_node *node,
                        gr_quantity read) {
    bool above = field->flags & GRUE_ABOVE_MIN;
    bool low = has_min(field) && (above ? read.value <= field->min : read.value < field->min);
    bool high = has_max(field) && read.value > field->max;
    if (!low && !high && fabs(read.value) <= capacity_of(field)) return true;
    if (!low && !high) {
        gr_error(loader, node, "out-of-range", "%s is too large for '%s'", node->text, field->name);
        return false;
    }
    gr_phrase advice = {""};
    if (high && unit_of(field) == GRUE_UNIT_SHARE && read.unit == GRUE_UNIT_NONE &&
        read.value / 100 <= field->max)
        gr_phrase_add(&advice, "; a bare 1 is 100%%, so did you mean %s?",
                      amount(field, read.value / 100).text);
    const char *bound = high ? "at most" : above ? "more than" : "at least";
    gr_error(loader, node, "out-of-range", "'%s' must be %s %s, but is %s%s", field->name, bound,
             amount(field, high ? field->max : field->min).text, node->text, advice.text);
    return false;
}

static bool check_unit(grue_loader *loader, const grue_field *field, const grue_node *node,
                       gr_quantity read) {
    grue_unit unit = unit_of(field);
    if (read.unit == GRUE_UNIT_NONE || read.unit == unit) return true;
    gr_error(loader, node, "wrong-unit", "'%s' takes %s, such as %s, but %s is %s", field->name,
             UNITS[unit].noun, UNITS[unit].example, node->text, UNITS[read.unit].noun);
    return false;
}

/* Says why reading stopped at `rest`, which is the whole text if there was no number. */
static void report_unread(grue_loader *loader, const grue_field *field, const grue_node *node,
                          const char *rest) {
    if (node->flags & GR_NODE_PARTIAL) return;
    grue_unit unit = unit_of(field);
    bool after_digit = rest > node->text && gr_is_digit(rest[-1]);
    const char *word = rest + strspn(rest, " ");
    if (after_digit && rest[0] == ',' && gr_is_digit(rest[1]))
        gr_report_decimal_comma(loader, node->source, node->text);
    else if (rest > node->text && strncmp(word, "..", 2) == 0 && field->kind != GRUE_FIELD_ROLL)
        gr_error(loader, node, "wrong-type", "'%s' takes one number, not a roll such as %s",
                 field->name, node->text);
    else if (after_digit && gr_lower(*word) >= 'a' && gr_lower(*word) <= 'z')
        gr_error(loader, node, "wrong-unit", "unknown unit '%s'; '%s' takes %s, such as %s", word,
                 field->name, UNITS[unit].noun, UNITS[unit].example);
    else
        gr_error(loader, node, "bad-number", "'%s' takes %s, such as %s%s, not '%s'", field->name,
                 UNITS[unit].noun, UNITS[unit].example,
                 field->kind == GRUE_FIELD_ROLL ? ", or a roll such as 4..8" : "", node->text);
}

/* Reads a quantity and the spaces around it. Returns `text` itself if there is none. */
static const char *scan(const grue_loader *loader, const char *text, gr_quantity *read) {
    const char *start = text + strspn(text, " ");
    size_t used = gr_read_quantity(start, strlen(start), loader->pack->round, read);
    if (used == 0) return text;
    const char *end = start + used;
    return end[strspn(end, " \n")] ? end : end + strlen(end);
}

static bool read_number(grue_loader *loader, const grue_field *field, const grue_node *node,
                        double *out) {
    if (!gr_expect_scalar(loader, field, node, UNITS[unit_of(field)].noun)) return false;
    gr_quantity read = {0};
    const char *rest = scan(loader, node->text, &read);
    if (rest == node->text || *rest) {
        report_unread(loader, field, node, rest);
        return false;
    }
    if (!check_unit(loader, field, node, read) || !check_range(loader, field, node, read))
        return false;
    *out = read.value;
    return true;
}

static void read_int(grue_loader *loader, const grue_field *field, const grue_node *node,
                     int32_t *out) {
    double value = 0;
    if (!read_number(loader, field, node, &value)) return;
    if (value == floor(value))
        *out = (int32_t)value;
    else if (!(node->flags & GR_NODE_PARTIAL))
        gr_error(loader, node, "wrong-type", "'%s' takes a whole number, not %s", field->name,
                 node->text);
}

static void read_time(grue_loader *loader, const grue_field *field, const grue_node *node,
                      grue_time *out) {
    double seconds = 0;
    if (gr_is_scalar(node) && strcmp(node->text, "forever") == 0) {
        if (!has_max(field) || field->max >= LONGEST_TIME)
            *out = GRUE_NEVER;
        else
            check_range(loader, field, node, (gr_quantity){LONGEST_TIME, GRUE_UNIT_TIME, true});
    } else if (read_number(loader, field, node, &seconds)) {
        *out = seconds < 0 ? -gr_micros(-seconds) : gr_micros(seconds);
        if (*out == 0 && field->flags & GRUE_ABOVE_MIN && field->min >= 0)
            gr_error(loader, node, "out-of-range", "'%s' must be at least a microsecond",
                     field->name);
    }
}

/* Reads the bare end of a roll again, with the unit that the other end is written in. */
static void borrow_unit(const grue_loader *loader, gr_quantity *bare, const char *other) {
    double number = 0;
    other += strspn(other, " ");
    other += grue_parse_number(other, strlen(other), &number);
    char digits[GRUE_NUMBER_TEXT];
    gr_phrase text = {""};
    gr_phrase_add(&text, "%s%s", grue_format_number(digits, bare->value, 9), other);
    bool whole = bare->whole;
    if (isfinite(bare->value)) (void)scan(loader, text.text, bare);
    bare->whole &= whole;
}

static void read_roll(grue_loader *loader, const grue_field *field, const grue_node *node,
                      grue_roll *out) {
    if (!gr_expect_scalar(loader, field, node, "a number, or a roll such as 4..8")) return;
    gr_quantity low = {0};
    const char *rest = scan(loader, node->text, &low);
    gr_quantity high = low;
    const char *dots = rest + strspn(rest, " ");
    if (rest > node->text && strncmp(dots, "..", 2) == 0 && dots[2] != '.') {
        const char *end = scan(loader, dots + 2, &high);
        if (end > dots + 2) rest = end;
        if (!low.unit && high.unit) borrow_unit(loader, &low, dots + 2);
        if (!high.unit && low.unit) borrow_unit(loader, &high, node->text);
    }
    if (rest == node->text || *rest) {
        report_unread(loader, field, node, rest);
        return;
    }
    if (!check_unit(loader, field, node, low) || !check_unit(loader, field, node, high) ||
        !check_range(loader, field, node, low) || !check_range(loader, field, node, high))
        return;
    if (low.value > high.value)
        gr_error(loader, node, "out-of-range", "the roll %s must have its lower end first",
                 node->text);
    else
        *out = (grue_roll){low.value, high.value,
                           low.whole && high.whole && field->unit != GRUE_UNIT_SHARE};
}

static void read_point(grue_loader *loader, const grue_field *field, const grue_node *node,
                       grue_vec3 *out) {
    if (!gr_is_list(node) || node->count < 2 || node->count > 3) {
        bool commas = gr_is_list(node) && node->count > 3 && gr_node_is_number(node->items[0]);
        gr_error(loader, node, "wrong-type", "'%s' takes a point: [x, y] or [x, y, z]%s",
                 field->name, commas ? ", with a point and not a comma for decimals" : "");
        return;
    }
    double axes[3] = {0};
    for (int32_t i = 0; i < node->count; i++)
        if (!read_number(loader, field, node->items[i], &axes[i])) return;
    *out = (grue_vec3){(float)axes[0], (float)axes[1], (float)axes[2]};
}

static void read_bool(grue_loader *loader, const grue_field *field, const grue_node *node,
                      bool *out) {
    if (!gr_expect_scalar(loader, field, node, "true or false")) return;
    char word[sizeof "false"] = "";
    for (int32_t i = 0; (size_t)node->count < sizeof word && i < node->count; i++)
        word[i] = gr_lower(node->text[i]);
    int32_t index = gr_word_index("false|true|no|yes|off|on", word);
    if (index < 0)
        gr_error(loader, node, "wrong-type", "'%s' takes true or false, not '%s'", field->name,
                 node->text);
    *out = index % 2 == 1;
}

static int32_t read_choice(grue_loader *loader, const grue_field *field, const grue_node *node) {
    if (!gr_expect_scalar(loader, field, node, "a word")) return 0;
    int32_t index = gr_word_index(field->of, node->text);
    if (index >= 0) return index;
    gr_suggestion suggestion = {node->text, (size_t)node->count};
    gr_phrase choices = {""};
    size_t length = 0;
    for (const char *words = field->of, *word; (word = gr_next_word(&words, &length));) {
        gr_suggest(&suggestion, word, length);
        gr_phrase_add(&choices, "%s%.*s",
                      word == field->of ? ""
                      : *words          ? ", "
                                        : " or ",
                      (int)length, word);
    }
    gr_error(loader, node, "unknown-choice", "'%s' takes %s, not '%s'%s", field->name, choices.text,
             node->text, gr_hint(&suggestion).text);
    return 0;
}

void gr_decode_scalar(grue_loader *loader, const grue_field *field, const grue_node *node,
                      void *out) {
    switch (field->kind) {
    case GRUE_FIELD_BOOL: read_bool(loader, field, node, out); break;
    case GRUE_FIELD_INT: read_int(loader, field, node, out); break;
    case GRUE_FIELD_NUMBER: (void)read_number(loader, field, node, out); break;
    case GRUE_FIELD_TIME: read_time(loader, field, node, out); break;
    case GRUE_FIELD_ROLL: read_roll(loader, field, node, out); break;
    case GRUE_FIELD_POINT: read_point(loader, field, node, out); break;
    case GRUE_FIELD_CHOICE: *(int32_t *)out = read_choice(loader, field, node); break;
    case GRUE_FIELD_FLAGS:
        for (int32_t i = 0; i < gr_many_count(node); i++)
            *(uint32_t *)out |= UINT32_C(1) << read_choice(loader, field, gr_many_item(node, i));
        break;
    default:
        if (gr_expect_scalar(loader, field, node, "text")) *(const char **)out = node->text;
    }
}
