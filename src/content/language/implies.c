/* Whether one condition makes another redundant. It errs toward "no". */
#include "content/language/tree.h"

#include <string.h>

static bool alike(const grue_expr *a, const grue_expr *b) {
    return a->text && b->text && strcmp(a->text, b->text) == 0 && !(a->flags & GR_EXPR_RANDOM);
}

static bool passes(const grue_expr *test, double x) {
    return test->test & (x < test->limit ? GR_LESS : x > test->limit ? GR_GREATER : GR_EQUAL);
}

/* Two limits cut the line into five parts, and one point stands for each. */
static bool within(const grue_expr *a, const grue_expr *b) {
    double low = a->limit < b->limit ? a->limit : b->limit;
    double high = a->limit < b->limit ? b->limit : a->limit;
    const double points[] = {low - 1, low, low / 2 + high / 2, high, high + 1};
    for (int32_t i = 0; i < GR_COUNT(points); i++)
        if (passes(a, points[i]) && !passes(b, points[i])) return false;
    return true;
}

/* `fuel` bounds the search, which could otherwise double with each level of brackets. */
static bool implies(const grue_expr *a, const grue_expr *b, int32_t *fuel) {
    if (!b || (b->op == GR_OP_CONSTANT && b->value.number != 0)) return true;
    if (!a || --*fuel < 0) return false;
    if (alike(a, b)) return true;
    if (a->op == GR_OP_COMPARE_LIMIT && b->op == GR_OP_COMPARE_LIMIT)
        return alike(a->args[0], b->args[0]) && within(a, b);
    bool every_a = a->op == GR_OP_OR;
    bool every_b = b->op == GR_OP_AND;
    if (every_a || every_b) {
        for (int32_t i = 0; i < (every_a ? a : b)->count; i++)
            if (!implies(every_a ? a->args[i] : a, every_a ? b : b->args[i], fuel)) return false;
        return true;
    }
    for (int32_t i = 0; a->op == GR_OP_AND && i < a->count; i++)
        if (implies(a->args[i], b, fuel)) return true;
    for (int32_t i = 0; b->op == GR_OP_OR && i < b->count; i++)
        if (implies(a, b->args[i], fuel)) return true;
    return false;
}

bool gr_expr_implies(const grue_expr *a, const grue_expr *b) {
    int32_t fuel = 256;
    return implies(a, b, &fuel);
}
