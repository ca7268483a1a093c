/* Turns syntax into typed nodes: making, folding and converting them, and the literals. */
#include "content/language/compiler.h"

#include <math.h>

enum { MAX_INNER_TEXT = 400 };

/* Inner nodes repeat their parents' text, so long ones are cut to keep memory in proportion. */
static const char *keep_text(gr_compiler *c, const gr_syntax *syntax) {
    gr_word text = gr_word_trim((gr_word){c->text + syntax->start, syntax->end - syntax->start});
    if (text.length <= MAX_INNER_TEXT || c->language->height <= 1) return gr_keep_word(c, text);
    size_t length = MAX_INNER_TEXT;
    while (length && ((unsigned char)text.text[length] & 0xC0) == 0x80) length--;
    char *cut = gr_keep(c, length + sizeof "...", 1);
    if (!cut) return NULL;
    memcpy(cut, text.text, length);
    memcpy(cut + length, "...", sizeof "...");
    return cut;
}

grue_expr *gr_make(gr_compiler *c, const gr_syntax *syntax, gr_op op, gr_value_type type,
                   const grue_expr *const *args, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (!args[i]) return NULL;
    grue_expr *expr = gr_keep(c, 1, sizeof *expr + (size_t)count * sizeof(const grue_expr *));
    const char *text = keep_text(c, syntax);
    if (!expr || !text) return NULL;
    const grue_expr **kept = (const grue_expr **)(expr + 1);
    *expr = (grue_expr){.op = (uint8_t)op,
                        .of_self = count == 1 && args[0]->op == GR_OP_SELF,
                        .count = count,
                        .args = kept,
                        .value = gr_type_zero(type),
                        .type = type,
                        .text = text,
                        .source = gr_source_at(c, syntax->start)};
    for (int32_t i = 0; i < count; i++) {
        kept[i] = args[i];
        expr->flags |= args[i]->flags & ~(uint32_t)GR_EXPR_CONSTANT;
    }
    return expr;
}

/* Whether a constant first argument settles `and` or `or`, so that the second is never read. */
static bool is_cut_short(const grue_expr *expr) {
    if (expr->op != GR_OP_AND && expr->op != GR_OP_OR) return false;
    const grue_expr *first = expr->args[0];
    return first->op == GR_OP_CONSTANT && (first->value.number != 0) == (expr->op == GR_OP_OR);
}

const grue_expr *gr_fold(grue_expr *expr) {
    if (!expr || expr->op < GR_OP_CONSTANT) return expr;
    for (int32_t i = 0; i < expr->count && !is_cut_short(expr); i++)
        if (expr->args[i]->op != GR_OP_CONSTANT) return expr;
    grue_context nobody = {0};
    grue_value value;
    gr_eval(&nobody, expr, &value);
    expr->op = GR_OP_CONSTANT;
    expr->value = value;
    expr->count = 0;
    expr->flags = GR_EXPR_CONSTANT;
    return expr;
}

const grue_expr *gr_make_constant(gr_compiler *c, const gr_syntax *syntax, gr_value_type type,
                                  grue_value value) {
    grue_expr *expr = gr_make(c, syntax, GR_OP_CONSTANT, type, NULL, 0);
    if (!expr) return NULL;
    expr->value = value;
    expr->flags = GR_EXPR_CONSTANT;
    return expr;
}

static const grue_expr *check_roll(gr_compiler *c, const gr_syntax *syntax) {
    gr_quantity low = syntax->low, high = syntax->high;
    gr_value_type type = GR_NUMBER_OF(low.unit);
    if (!gr_unify(c, syntax->start, "roll between", &type, GR_NUMBER_OF(high.unit))) return NULL;
    if (!(low.value <= high.value) || !isfinite(high.value - low.value))
        return gr_fail(c, syntax->start, "out-of-range",
                       "a roll goes from a lower number to a higher one, both finite");
    grue_value value = {.number = low.value, .type = GRUE_VALUE_NUMBER};
    if (low.value == high.value) return gr_make_constant(c, syntax, type, value);
    grue_expr *roll = gr_make(c, syntax, GR_OP_ROLL, type, NULL, 0);
    if (!roll) return NULL;
    roll->value = value;
    roll->limit = high.value;
    /* `0%..100%` is not a coin toss. */
    roll->whole = low.whole && high.whole && type.unit != GRUE_UNIT_SHARE;
    roll->flags = GR_EXPR_RANDOM;
    return roll;
}

static const grue_expr *check_point(gr_compiler *c, const gr_syntax *syntax) {
    if (syntax->count < 2 || syntax->count > 3)
        return gr_fail(c, syntax->start, "wrong-type",
                       "a point is [x, y] or [x, y, z]; any other list can only follow 'in'");
    const grue_expr *args[3];
    int32_t count = 0;
    for (const gr_syntax *item = syntax->first; item; item = item->next)
        args[count++] = gr_check_as(c, item, GR_NUMBER_OF(GRUE_UNIT_DISTANCE));
    return gr_fold(gr_make(c, syntax, GR_OP_POINT, GR_TYPE(POINT), args, count));
}

static const grue_expr *check_by_kind(gr_compiler *c, const gr_syntax *syntax, gr_value_type hint) {
    bool none =
        syntax->kind == GR_SYNTAX_WORD && !syntax->quoted && gr_word_is(syntax->word, "none");
    bool choice = gr_is_function(syntax) && gr_word_is(syntax->word, "if");
    if (hint.type == GRUE_VALUE_GOAL && !none && !choice) return gr_check_goal(c, syntax);
    switch (syntax->kind) {
    case GR_SYNTAX_NUMBER:
        return gr_make_constant(
            c, syntax, GR_NUMBER_OF(syntax->low.unit),
            (grue_value){.number = syntax->low.value, .type = GRUE_VALUE_NUMBER});
    case GR_SYNTAX_ROLL: return check_roll(c, syntax);
    case GR_SYNTAX_WORD:
        return gr_is_function(syntax) ? gr_check_function(c, syntax, hint)
                                      : gr_check_word(c, syntax, hint);
    case GR_SYNTAX_MEMBER: return gr_check_member(c, syntax);
    case GR_SYNTAX_UNARY: return gr_check_unary(c, syntax);
    case GR_SYNTAX_BINARY: return gr_check_binary(c, syntax);
    case GR_SYNTAX_LIST: return check_point(c, syntax);
    case GR_SYNTAX_SEQUENCE: break;
    }
    return gr_fail(c, syntax->start, "wrong-type", "expected one value, not a list of steps");
}

const grue_expr *gr_check(gr_compiler *c, const gr_syntax *syntax, gr_value_type hint) {
    if (c->language->height >= GR_MAX_HEIGHT) {
        gr_fail(c, syntax->start, "limit", "this has more than %d operations in a row",
                GR_MAX_HEIGHT);
        c->quiet = true; /* every neighbour would say the same */
        return NULL;
    }
    c->language->height++;
    const grue_expr *expr = check_by_kind(c, syntax, hint);
    c->language->height--;
    return expr;
}

static bool fits_as_it_is(const grue_expr *expr, gr_value_type want) {
    gr_value_type have = expr->type;
    if (gr_type_is_any(want)) return true;
    if (gr_is_none(expr)) return !gr_type_is_numeric(want);
    if (want.place) return gr_type_is_place(have);
    return have.type == want.type && have.kind == want.kind &&
           (have.unit == want.unit || !have.unit || !want.unit);
}

static const grue_expr *misfit(gr_compiler *c, const gr_syntax *syntax, const grue_expr *expr,
                               gr_value_type want) {
    gr_phrase wanted = gr_type_phrase(c, want);
    if (gr_is_none(expr))
        return gr_fail(c, syntax->start, "wrong-type", "expected %s, not none", wanted.text);
    bool number = expr->type.type == GRUE_VALUE_NUMBER;
    return gr_fail(c, syntax->start,
                   number && want.type == GRUE_VALUE_NUMBER ? "wrong-unit" : "wrong-type",
                   "expected %s, but '%s' is %s%s", wanted.text, expr->text,
                   gr_type_phrase(c, expr->type).text,
                   number && want.type == GRUE_VALUE_BOOL ? "; compare it, as in 'x > 0'" : "");
}

const grue_expr *gr_fit(gr_compiler *c, const gr_syntax *syntax, const grue_expr *expr,
                        gr_value_type want) {
    if (!expr || fits_as_it_is(expr, want)) return expr;
    gr_value_type have = expr->type;
    if (want.type == GRUE_VALUE_BOOL && have.type != GRUE_VALUE_NUMBER && !gr_is_none(expr))
        return gr_fold(gr_make(c, syntax, GR_OP_EXISTS, want, &expr, 1));
    /* The absolute value of a bool is that bool as a number. */
    if (want.type == GRUE_VALUE_NUMBER && !want.unit && have.type == GRUE_VALUE_BOOL)
        return gr_fold(gr_make(c, syntax, GR_OP_ABS, want, &expr, 1));
    if (want.type != GRUE_VALUE_POINT || !gr_type_is_place(have))
        return misfit(c, syntax, expr, want);
    grue_expr *point = gr_make(c, syntax, GR_OP_LOCATE, want, &expr, 1);
    if (point) point->flags |= GR_EXPR_POLLED;
    return point;
}

const grue_expr *gr_check_as(gr_compiler *c, const gr_syntax *syntax, gr_value_type want) {
    return gr_fit(c, syntax, gr_check(c, syntax, want), want);
}
