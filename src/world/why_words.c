/* The lines of an answer, and the phrases that all answers share. */
#include "world/why.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

grue_status gr_answer_begin(gr_answer *answer, grue_why *why, grue_world *world, grue_actor actor) {
    static const gr_diary blank = {{0}};
    grue_status status = why ? gr_check_actor(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    *answer = (gr_answer){why, world, actor, .diary = &blank};
    if ((int32_t)actor.slot < why->diaries.count &&
        gr_same(GR_AT(&why->diaries, gr_diary, actor.slot)->actor, actor))
        answer->diary = GR_AT(&why->diaries, gr_diary, actor.slot);
    why->failed = false;
    why->lines.count = 0;
    gr_pile_free(&why->line_pile);
    status = grue_actor_get(world, actor, &answer->info, sizeof answer->info);
    answer->info.position = gr_point_in(world, answer->info.position);
    return status;
}

grue_status gr_answer_end(gr_answer *answer, const grue_why_line **lines, int32_t *count) {
    *lines = answer->why->lines.items;
    *count = answer->why->lines.count;
    return answer->why->failed ? GRUE_ERROR_MEMORY : GRUE_OK;
}

void gr_say(gr_answer *answer, int32_t depth, grue_source source, const char *format, ...) {
    grue_why *why = answer->why;
    va_list list;
    va_start(list, format);
    int length = vsnprintf(NULL, 0, format, list);
    va_end(list);
    char *text = length < 0 ? NULL : gr_pile_alloc(&why->line_pile, (size_t)length + 1);
    grue_why_line *line = text ? GR_PUSH(&why->allocator, &why->lines, grue_why_line) : NULL;
    why->failed |= !line;
    if (!line) return;
    va_start(list, format);
    (void)vsnprintf(text, (size_t)length + 1, format, list);
    va_end(list);
    for (char *end = text; (end = strchr(end, '\n')) != NULL;) *end = ' ';
    *line = (grue_why_line){answer->section, text, depth, source};
}

static gr_words words_of(const char *first, const char *second) {
    gr_words words;
    (void)snprintf(words.text, sizeof words.text, "%s%s", first ? first : "none", second);
    return words;
}

gr_words gr_figure(double number, const char *unit) {
    char text[GRUE_NUMBER_TEXT];
    bool share = unit[0] == '%';
    return words_of(grue_format_number(text, share ? number * 100 : number, share ? 1 : 3), unit);
}

gr_words gr_moment(grue_time time) { return gr_figure(gr_seconds(time), "s"); }

gr_words gr_value_words(const gr_answer *answer, const grue_value *value) {
    const grue_pack *pack = answer->world->pack;
    grue_actor_info other;
    gr_words words;
    char x[GRUE_NUMBER_TEXT], y[GRUE_NUMBER_TEXT];
    switch (value->type) {
    case GRUE_VALUE_BOOL: return words_of(value->number != 0 ? "true" : "false", "");
    case GRUE_VALUE_NUMBER: return gr_figure(value->number, "");
    case GRUE_VALUE_ACTOR:
        if (grue_actor_get(answer->world, value->actor, &other, sizeof other))
            return words_of("someone who has gone", "");
        return words_of(other.name, "");
    case GRUE_VALUE_POINT:
    case GRUE_VALUE_MARK:
        (void)snprintf(words.text, sizeof words.text, "[%s, %s]",
                       grue_format_number(x, value->point.x, 1),
                       grue_format_number(y, value->point.y, 1));
        return words;
    case GRUE_VALUE_NAME:
        return words_of(grue_pack_name(pack, grue_pack_kind_name(pack, value->kind), value->name),
                        "");
    case GRUE_VALUE_GOAL: return words_of("a goal", "");
    default: return words_of(NULL, "");
    }
}

void gr_say_terms(gr_answer *answer, int32_t depth, const gr_memo *memo, int32_t index) {
    int32_t first = index;
    while (first > 0 && gr_entry_is(gr_memo_entry(memo, first - 1), "term")) first--;
    for (int32_t i = first; i < index; i++) {
        const grue_trace *term = gr_memo_entry(memo, i);
        const grue_trace_field *value = grue_trace_get(term, "value");
        if (value && gr_entry_text(term, "term"))
            gr_say(answer, depth, term->source, "%s is %s", gr_entry_text(term, "term"),
                   gr_value_words(answer, &value->value).text);
    }
}

static double total_weight(const gr_memo *memo) {
    double total = 0;
    for (int32_t i = 0; i < memo->entries.count; i++) {
        const grue_trace_field *weight = grue_trace_get(gr_memo_entry(memo, i), "weight");
        if (weight) total += weight->value.number;
    }
    return total;
}

static void append(char *text, size_t size, const char *more) {
    size_t used = strlen(text);
    (void)snprintf(text + used, size - used, "%s", more);
}

/* Whatever a chooser recorded is told, so that a new kind needs nothing here. */
static void list_fields(const gr_answer *answer, const gr_memo *memo, const grue_trace *entry,
                        char *text, size_t size) {
    for (int32_t i = 0; i < entry->field_count; i++) {
        const grue_trace_field *field = &entry->fields[i];
        if (!strcmp(field->key, "option") || !strcmp(field->key, "reason")) continue;
        append(text, size, *text ? ", " : "");
        append(text, size, field->key);
        append(text, size, " ");
        append(text, size, field->text ? field->text : gr_value_words(answer, &field->value).text);
        if (strcmp(field->key, "weight") != 0 || field->value.number <= 0) continue;
        append(text, size, ", odds ");
        append(text, size, gr_figure(field->value.number / total_weight(memo), "%").text);
    }
}

void gr_say_option(gr_answer *answer, int32_t depth, const gr_memo *memo, int32_t index) {
    const grue_trace *entry = gr_memo_entry(memo, index);
    const char *reason = gr_entry_text(entry, "reason"), *name = gr_entry_text(entry, "option");
    char text[1024] = "";
    list_fields(answer, memo, entry, text, sizeof text);
    append(text, sizeof text,
           !reason ? (*text ? "" : "passes")
           : *text ? "; out, as "
                   : "out, as ");
    gr_say(answer, depth, entry->source, "%s: %s%s", name ? name : "", text, reason ? reason : "");
    gr_say_terms(answer, depth + 1, memo, index);
}

typedef struct teller {
    gr_answer *answer;
    int32_t depth;
    grue_source source;
} teller;

static void tell_term(void *user, const char *text, const grue_value *value) {
    const teller *to = user;
    gr_say(to->answer, to->depth, to->source, "%s is %s", text,
           gr_value_words(to->answer, value).text);
}

bool gr_say_condition(gr_answer *answer, int32_t depth, const char *key, const grue_expr *expr) {
    grue_value value = {0};
    if (!expr || grue_world_evaluate(answer->world, expr, answer->actor, &value)) return true;
    teller to = {answer, depth + 1, gr_expr_source(expr)};
    gr_say(answer, depth, to.source, "`%s: %s` %s now", key, gr_expr_text(expr),
           value.number != 0 ? "holds" : "does not hold");
    if (grue_world_explain(answer->world, expr, answer->actor, &value, tell_term, &to))
        answer->why->failed = true;
    return value.number != 0;
}

const grue_node *gr_written(const gr_answer *answer, const char *section, grue_id id,
                            const char *inner) {
    const grue_pack *pack = answer->world->pack;
    const char *name = grue_pack_name(pack, section, id);
    if (!name) return NULL;
    const grue_node *entry = grue_node_get(grue_node_get(grue_pack_root(pack), section), name);
    return inner && grue_node_get(entry, inner) ? grue_node_get(entry, inner) : entry;
}
