/* The types and units that operators take and give. */
#include "content/language/compiler.h"

/* In scripts and expectations numbers match within 0.01, and a hair more for rounding. */
#define SCRIPT_SLACK (0.01 + 1e-9)

bool gr_unify(gr_compiler *c, int32_t at, const char *deed, gr_value_type *type,
              gr_value_type other) {
    bool numeric = gr_type_is_numeric(*type) && gr_type_is_numeric(other);
    if (gr_type_equal(*type, other)) return true;
    if (numeric && (!type->unit || !other.unit)) {
        *type = GR_NUMBER_OF(type->unit ? type->unit : other.unit);
    } else if (gr_type_is_place(*type) && gr_type_is_place(other)) {
        *type = GR_PLACE;
    } else if (gr_type_is_any(*type) || gr_type_is_any(other)) {
        *type = GR_ANY;
    } else {
        gr_fail(c, at, numeric ? "wrong-unit" : "wrong-type", "cannot %s %s and %s", deed,
                gr_type_phrase(c, *type).text, gr_type_phrase(c, other).text);
        return false;
    }
    return true;
}

static const grue_expr *as_number(gr_compiler *c, const gr_syntax *syntax, const grue_expr *expr) {
    if (!expr || gr_type_is_numeric(expr->type)) return expr;
    return gr_fit(c, syntax, expr, GR_TYPE(NUMBER));
}

static const grue_expr *scale_point(gr_compiler *c, const gr_syntax *syntax,
                                    const grue_expr *const *args, int32_t point_index) {
    grue_expr *expr = gr_make(c, syntax, GR_OP_POINT_SCALE, GR_TYPE(POINT), args, 2);
    if (expr) expr->index = point_index;
    return gr_fold(expr);
}

const grue_expr *gr_check_unary(gr_compiler *c, const gr_syntax *syntax) {
    if (gr_word_is(syntax->word, "not")) {
        const grue_expr *operand = gr_check_as(c, syntax->first, GR_TYPE(BOOL));
        return gr_fold(gr_make(c, syntax, GR_OP_NOT, GR_TYPE(BOOL), &operand, 1));
    }
    const grue_expr *operand = as_number(c, syntax->first, gr_check(c, syntax->first, GR_ANY));
    if (!operand) return NULL;
    return gr_fold(gr_make(c, syntax, GR_OP_NEGATE, GR_NUMBER_OF(operand->type.unit), &operand, 1));
}

/* A bare factor may be a weight or a rate (`0.2 * moved`), so it leaves the result without a unit.
 * The unit is kept only where there is no doubt of it. */
static grue_unit product_unit(grue_unit a, grue_unit b, bool divide) {
    static const grue_unit rates[][2] = {{GRUE_UNIT_SPEED, GRUE_UNIT_DISTANCE},
                                         {GRUE_UNIT_TURN_RATE, GRUE_UNIT_ANGLE}};
    if (b == GRUE_UNIT_SHARE) return a;
    if (a == GRUE_UNIT_SHARE && !divide) return b;
    for (int32_t i = 0; i < GR_COUNT(rates); i++) {
        grue_unit rate = rates[i][0], amount = rates[i][1];
        if (divide && a == amount && b == GRUE_UNIT_TIME) return rate;
        if (divide && a == amount && b == rate) return GRUE_UNIT_TIME;
        if (!divide && ((a == rate && b == GRUE_UNIT_TIME) || (b == rate && a == GRUE_UNIT_TIME)))
            return amount;
    }
    return GRUE_UNIT_NONE;
}

static const grue_expr *check_point_arithmetic(gr_compiler *c, const gr_syntax *syntax,
                                               const grue_expr **args) {
    const gr_syntax *sides[2] = {syntax->first, syntax->first->next};
    char sign = syntax->word.text[0];
    if (sign == '/')
        return gr_fail(c, syntax->at, "wrong-type", "a place cannot be divided; multiply it");
    int32_t point = gr_type_is_place(args[0]->type) ? 0 : 1;
    for (int32_t i = 0; i < 2; i++)
        args[i] = sign == '*' && i != point ? as_number(c, sides[i], args[i])
                                            : gr_fit(c, sides[i], args[i], GR_TYPE(POINT));
    if (sign == '*') return scale_point(c, syntax, args, point);
    gr_op op = sign == '+' ? GR_OP_POINT_ADD : GR_OP_POINT_SUBTRACT;
    return gr_fold(gr_make(c, syntax, op, GR_TYPE(POINT), args, 2));
}

static const grue_expr *check_arithmetic(gr_compiler *c, const gr_syntax *syntax) {
    const gr_syntax *left = syntax->first, *right = left->next;
    const grue_expr *args[2];
    args[0] = gr_check(c, left, GR_ANY);
    args[1] = gr_check(c, right, GR_ANY);
    if (!args[0] || !args[1]) return NULL;
    if (gr_type_is_place(args[0]->type) || gr_type_is_place(args[1]->type))
        return check_point_arithmetic(c, syntax, args);
    args[0] = as_number(c, left, args[0]);
    args[1] = as_number(c, right, args[1]);
    if (!args[0] || !args[1]) return NULL;
    char sign = syntax->word.text[0];
    gr_value_type type = GR_NUMBER_OF(args[0]->type.unit);
    if (sign == '*' || sign == '/')
        type.unit = product_unit(type.unit, args[1]->type.unit, sign == '/');
    else if (!gr_unify(c, syntax->at, sign == '+' ? "add" : "take the difference of", &type,
                       args[1]->type))
        return NULL;
    gr_op op = sign == '+'   ? GR_OP_ADD
               : sign == '-' ? GR_OP_SUBTRACT
               : sign == '*' ? GR_OP_MULTIPLY
                             : GR_OP_DIVIDE;
    return gr_fold(gr_make(c, syntax, op, type, args, 2));
}

static const grue_expr *compare_numbers(gr_compiler *c, const gr_syntax *syntax,
                                        const grue_expr *const *args, uint8_t test) {
    gr_value_type type = args[0]->type;
    if (!gr_unify(c, syntax->at, "compare", &type, args[1]->type)) return NULL;
    bool fixed = args[1]->op == GR_OP_CONSTANT;
    grue_expr *expr =
        gr_make(c, syntax, fixed ? GR_OP_COMPARE_LIMIT : GR_OP_COMPARE, GR_TYPE(BOOL), args, 2);
    if (!expr) return NULL;
    expr->test = test;
    expr->limit = args[1]->value.number;
    return gr_fold(expr);
}

static const grue_expr *check_order(gr_compiler *c, const gr_syntax *syntax) {
    const gr_syntax *left = syntax->first, *right = left->next;
    const grue_expr *args[2];
    args[0] = as_number(c, left, gr_check(c, left, GR_ANY));
    args[1] = as_number(c, right, gr_check(c, right, GR_ANY));
    if (!args[0] || !args[1]) return NULL;
    int test = (syntax->word.text[0] == '<' ? GR_LESS : GR_GREATER) |
               (syntax->word.length == 2 ? GR_EQUAL : 0);
    return compare_numbers(c, syntax, args, (uint8_t)test);
}

/* Only names and places need help to be read. Beside a goal a word is a value, not a step. */
static gr_value_type hint_from(const grue_expr *other) {
    bool helps = other->type.type == GRUE_VALUE_NAME || gr_type_is_place(other->type);
    return helps ? other->type : GR_ANY;
}

/* Only a parameter can be a number that was left out. */
static bool comparable(gr_compiler *c, int32_t at, const grue_expr *a, const grue_expr *b) {
    const grue_expr *other = gr_is_none(a) ? b : gr_is_none(b) ? a : NULL;
    if (other && gr_type_is_numeric(other->type) && other->op != GR_OP_PARAM) {
        gr_fail(c, at, "wrong-type", "'%s' is %s, which is never none", other->text,
                gr_type_phrase(c, other->type).text);
        return false;
    }
    gr_value_type type = a->type;
    if (!gr_unify(c, at, "compare", &type, b->type)) return false;
    if (!type.place || a->type.place || b->type.place) return true;
    gr_fail(c, at, "wrong-type", "%s is never equal to %s; test the distance between them",
            gr_type_phrase(c, a->type).text, gr_type_phrase(c, b->type).text);
    return false;
}

/* In `idle == state` it is the right side that says what the left one means. */
static bool right_leads(gr_compiler *c, const gr_syntax *left, const gr_syntax *right) {
    gr_value_type left_type, right_type;
    if (left->kind != GR_SYNTAX_WORD || left->called) return false;
    bool known = gr_word_type(c, left, &left_type);
    if (known && left_type.type == GRUE_VALUE_NAME) return false;
    if (right->kind != GR_SYNTAX_WORD || right->called) return true;
    return gr_word_type(c, right, &right_type) && (!known || right_type.type == GRUE_VALUE_NAME);
}

static const grue_expr *make_among(gr_compiler *c, const gr_syntax *syntax,
                                   const grue_expr *const *args, int32_t count, bool equal) {
    grue_expr *expr = gr_make(c, syntax, GR_OP_AMONG, GR_TYPE(BOOL), args, count);
    if (!expr) return NULL;
    expr->test = equal ? GR_EQUAL : 0;
    expr->limit = c->scripted ? SCRIPT_SLACK : 0;
    return gr_fold(expr);
}

static const grue_expr *check_equality(gr_compiler *c, const gr_syntax *syntax) {
    const gr_syntax *sides[2] = {syntax->first, syntax->first->next};
    int32_t lead = right_leads(c, sides[0], sides[1]) ? 1 : 0;
    const grue_expr *args[2];
    args[lead] = gr_check(c, sides[lead], GR_ANY);
    if (!args[lead]) return NULL;
    args[1 - lead] = gr_check(c, sides[1 - lead], hint_from(args[lead]));
    if (!args[1 - lead] || !comparable(c, syntax->at, args[0], args[1])) return NULL;
    bool equal = syntax->word.text[0] == '=';
    if (!c->scripted && gr_type_is_numeric(args[0]->type) && gr_type_is_numeric(args[1]->type))
        return compare_numbers(c, syntax, args,
                               equal ? GR_EQUAL : GR_LESS | GR_GREATER | GR_UNORDERED);
    return make_among(c, syntax, args, 2, equal);
}

static const grue_expr *check_in(gr_compiler *c, const gr_syntax *syntax) {
    const gr_syntax *list = syntax->first->next;
    if (list->kind != GR_SYNTAX_LIST || !list->count)
        return gr_fail(c, list->start, "syntax", "'in' needs a list of values: [a, b]");
    const grue_expr **args = gr_keep(c, (size_t)list->count + 1, sizeof(const grue_expr *));
    if (!args) return NULL;
    args[0] = gr_check(c, syntax->first, GR_ANY);
    if (!args[0]) return NULL;
    int32_t count = 1;
    for (const gr_syntax *item = list->first; item; item = item->next) {
        const grue_expr *expr =
            item->kind == GR_SYNTAX_ROLL
                ? gr_fail(c, item->start, "wrong-type", "this is a roll, not a range; use < and >")
                : gr_check(c, item, hint_from(args[0]));
        args[count++] = expr && comparable(c, item->start, args[0], expr) ? expr : NULL;
    }
    return make_among(c, syntax, args, count, gr_word_is(syntax->word, "in"));
}

const grue_expr *gr_check_binary(gr_compiler *c, const gr_syntax *syntax) {
    gr_word sign = syntax->word;
    if (strchr("+-*/", sign.text[0])) return check_arithmetic(c, syntax);
    if (strchr("<>", sign.text[0])) return check_order(c, syntax);
    if (strchr("=!", sign.text[0])) return check_equality(c, syntax);
    if (gr_word_is(sign, "in") || gr_word_is(sign, "not")) return check_in(c, syntax);
    const grue_expr *args[2];
    args[0] = gr_check_as(c, syntax->first, GR_TYPE(BOOL));
    args[1] = gr_check_as(c, syntax->first->next, GR_TYPE(BOOL));
    gr_op op = gr_word_is(sign, "and") ? GR_OP_AND : GR_OP_OR;
    return gr_fold(gr_make(c, syntax, op, GR_TYPE(BOOL), args, 2));
}
