/* The names of types, and simple questions about them. */
#include "content/language/compiler.h"

#include <stdio.h>

static const struct {
    const char *name;
    gr_value_type type;
} builtin[] = {{"bool", {.type = GRUE_VALUE_BOOL}},
               {"number", {.type = GRUE_VALUE_NUMBER}},
               {"distance", {.type = GRUE_VALUE_NUMBER, .unit = GRUE_UNIT_DISTANCE}},
               {"time", {.type = GRUE_VALUE_NUMBER, .unit = GRUE_UNIT_TIME}},
               {"angle", {.type = GRUE_VALUE_NUMBER, .unit = GRUE_UNIT_ANGLE}},
               {"share", {.type = GRUE_VALUE_NUMBER, .unit = GRUE_UNIT_SHARE}},
               {"speed", {.type = GRUE_VALUE_NUMBER, .unit = GRUE_UNIT_SPEED}},
               {"turn_rate", {.type = GRUE_VALUE_NUMBER, .unit = GRUE_UNIT_TURN_RATE}},
               {"actor", {.type = GRUE_VALUE_ACTOR}},
               {"point", {.type = GRUE_VALUE_POINT}},
               {"mark", {.type = GRUE_VALUE_MARK}},
               {"place", {.place = true}},
               {"goal", {.type = GRUE_VALUE_GOAL}},
               {"any", {.type = GRUE_VALUE_NONE}}};

static const grue_kind *kind_at(const gr_compiler *c, int32_t index) {
    return gr_schema_kind(gr_pack_schema(c->pack), index);
}

bool gr_type_named(const gr_compiler *c, gr_word name, gr_value_type *type) {
    for (int32_t i = 0; i < GR_COUNT(builtin); i++) {
        if (!gr_word_is(name, builtin[i].name)) continue;
        *type = builtin[i].type;
        return true;
    }
    for (int32_t i = 0; kind_at(c, i); i++) {
        const grue_kind *kind = kind_at(c, i);
        if (!kind->noun || kind->flags & GRUE_KIND_SINGLE || !gr_word_is(name, kind->noun))
            continue;
        *type = (gr_value_type){.type = GRUE_VALUE_NAME, .kind = (uint16_t)i};
        return true;
    }
    return false;
}

void gr_suggest_types(const gr_compiler *c, gr_suggestion *guess) {
    for (int32_t i = 0; i < GR_COUNT(builtin); i++)
        gr_suggest(guess, builtin[i].name, strlen(builtin[i].name));
    for (int32_t i = 0; kind_at(c, i); i++) {
        const char *noun = kind_at(c, i)->noun;
        if (noun) gr_suggest(guess, noun, strlen(noun));
    }
}

const char *gr_type_name(const gr_compiler *c, gr_value_type type) {
    for (int32_t i = 0; i < GR_COUNT(builtin); i++)
        if (gr_type_equal(type, builtin[i].type)) return builtin[i].name;
    return kind_at(c, type.kind)->noun;
}

gr_phrase gr_type_phrase(const gr_compiler *c, gr_value_type type) {
    if (type.type == GRUE_VALUE_BOOL) return (gr_phrase){"true or false"};
    if (gr_type_is_any(type)) return (gr_phrase){"a value of any type"};
    gr_phrase phrase;
    const char *name = gr_type_name(c, type);
    snprintf(phrase.text, sizeof phrase.text, "%s %s", strchr("aeiou", *name) ? "an" : "a", name);
    return phrase;
}

bool gr_type_equal(gr_value_type a, gr_value_type b) {
    return a.type == b.type && a.kind == b.kind && a.unit == b.unit && a.place == b.place;
}

bool gr_type_is_any(gr_value_type type) { return type.type == GRUE_VALUE_NONE && !type.place; }

bool gr_type_is_place(gr_value_type type) {
    return type.place || type.type == GRUE_VALUE_ACTOR || type.type == GRUE_VALUE_POINT ||
           type.type == GRUE_VALUE_MARK;
}

bool gr_type_is_numeric(gr_value_type type) {
    return type.type == GRUE_VALUE_NUMBER || type.type == GRUE_VALUE_BOOL;
}

grue_value gr_type_zero(gr_value_type type) {
    return (grue_value){.type = gr_type_is_numeric(type) ? type.type : GRUE_VALUE_NONE};
}

bool gr_is_none(const grue_expr *expr) {
    return expr->op == GR_OP_CONSTANT && gr_type_is_any(expr->type) &&
           expr->value.type == GRUE_VALUE_NONE;
}
