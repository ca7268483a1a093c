/* The functions that belong to the language. Unlike facts, they keep their arguments' units. */
#include "content/language/compiler.h"

typedef struct function {
    const char *signature, *help;
    gr_op op;
    int32_t least, most;
} function;

static const function functions[] = {
    {"abs(x)", "x without its sign", GR_OP_ABS, 1, 1},
    {"min(a, b, ...)", "The smallest", GR_OP_MIN, 2, GRUE_MAX_PARAMS},
    {"max(a, b, ...)", "The largest", GR_OP_MAX, 2, GRUE_MAX_PARAMS},
    {"clamp(x, low, high)", "x, kept between low and high", GR_OP_CLAMP, 3, 3},
    {"floor(x)", "x rounded down", GR_OP_FLOOR, 1, 1},
    {"ceil(x)", "x rounded up", GR_OP_CEIL, 1, 1},
    {"round(x)", "The nearest whole number; halves go away from zero", GR_OP_ROUND, 1, 1},
    {"sqrt(x)", "The square root", GR_OP_SQRT, 1, 1},
    {"chance(share)", "True that often, drawn afresh each time", GR_OP_CHANCE, 1, 1},
    {"if(condition, a, b)", "a if the condition holds, else b; the other is not read", GR_OP_IF, 3,
     3}};

bool gr_language_builtin(int32_t index, const char **signature, const char **help) {
    static const function steps[] = {{"set(variable, value)", "A step that changes a variable"},
                                     {"add(variable, amount)", "A step that adds to a variable"}};
    if (index < 0 || index >= GR_COUNT(functions) + GR_COUNT(steps)) return false;
    const function *found =
        index < GR_COUNT(functions) ? &functions[index] : &steps[index - GR_COUNT(functions)];
    *signature = found->signature;
    *help = found->help;
    return true;
}

static gr_word name_of(const function *f) {
    return (gr_word){f->signature, (int32_t)strcspn(f->signature, "(")};
}

static const function *find(gr_word name) {
    for (int32_t i = 0; i < GR_COUNT(functions); i++)
        if (gr_word_equal(name, name_of(&functions[i]))) return &functions[i];
    return NULL;
}

bool gr_is_function(const gr_syntax *syntax) {
    return syntax->kind == GR_SYNTAX_WORD && syntax->called && !syntax->quoted &&
           find(syntax->word);
}

void gr_suggest_functions(gr_suggestion *guess) {
    for (int32_t i = 0; i < GR_COUNT(functions); i++)
        gr_suggest(guess, functions[i].signature, (size_t)name_of(&functions[i]).length);
}

static const grue_expr *check_if(gr_compiler *c, const gr_syntax *syntax, gr_value_type hint) {
    const gr_syntax *yes = syntax->first->next, *no = yes->next;
    const grue_expr *args[3];
    args[0] = gr_check_as(c, syntax->first, GR_TYPE(BOOL));
    args[1] = gr_check(c, yes, hint);
    bool guided = gr_type_is_any(hint) && args[1] && args[1]->type.type == GRUE_VALUE_NAME;
    args[2] = gr_check(c, no, guided ? args[1]->type : hint);
    if (hint.type == GRUE_VALUE_BOOL) {
        args[1] = gr_fit(c, yes, args[1], hint);
        args[2] = gr_fit(c, no, args[2], hint);
    }
    if (!args[1] || !args[2]) return NULL;
    gr_value_type type = args[gr_is_none(args[1]) ? 2 : 1]->type;
    if (!gr_is_none(args[2]) && !gr_unify(c, no->start, "choose between", &type, args[2]->type))
        return NULL;
    args[1] = gr_fit(c, yes, args[1], type);
    args[2] = gr_fit(c, no, args[2], type);
    return gr_fold(gr_make(c, syntax, GR_OP_IF, type, args, 3));
}

static const grue_expr *check_chance(gr_compiler *c, const gr_syntax *syntax) {
    const grue_expr *share = gr_check_as(c, syntax->first, GR_NUMBER_OF(GRUE_UNIT_SHARE));
    if (share && share->op == GR_OP_CONSTANT &&
        !(share->value.number >= 0 && share->value.number <= 1))
        return gr_fail(c, syntax->first->start, "out-of-range",
                       "a chance is from 0%% to 100%%, as in chance(30%%)");
    grue_expr *expr = gr_make(c, syntax, GR_OP_CHANCE, GR_TYPE(BOOL), &share, 1);
    if (expr) expr->flags |= GR_EXPR_RANDOM;
    return expr;
}

static const grue_expr *check_numeric(gr_compiler *c, const gr_syntax *syntax, gr_op op) {
    const grue_expr *args[GRUE_MAX_PARAMS];
    gr_value_type type = GR_TYPE(NUMBER);
    int32_t count = 0;
    for (const gr_syntax *item = syntax->first; item; item = item->next) {
        const grue_expr *arg = gr_check_as(c, item, GR_TYPE(NUMBER));
        args[count++] = arg && gr_unify(c, item->start, "compare", &type, arg->type) ? arg : NULL;
    }
    if (op == GR_OP_SQRT) type.unit = GRUE_UNIT_NONE;
    return gr_fold(gr_make(c, syntax, op, type, args, count));
}

const grue_expr *gr_check_function(gr_compiler *c, const gr_syntax *syntax, gr_value_type hint) {
    const function *f = find(syntax->word);
    int32_t count = 0;
    for (const gr_syntax *item = syntax->first; item; item = item->next, count++) {
        if (item->label.length)
            return gr_fail(c, item->start, "bad-argument", "the arguments of %s have no names",
                           f->signature);
        if (syntax->count > f->most && gr_follows_comma(c, item->start)) {
            gr_fail_decimal_comma(c, item->start);
            return NULL;
        }
    }
    if (!count || count < f->least || count > f->most)
        return gr_fail(c, syntax->at, "bad-argument", "too %s arguments for %s",
                       count < f->least ? "few" : "many", f->signature);
    if (f->op == GR_OP_IF && count == 3) return check_if(c, syntax, hint);
    if (f->op == GR_OP_CHANCE) return check_chance(c, syntax);
    return check_numeric(c, syntax, f->op);
}
