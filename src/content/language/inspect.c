/* What can be told of a compiled expression without running it. All accept null. */
#include "content/language/tree.h"

uint32_t gr_expr_flags(const grue_expr *expr) { return expr ? expr->flags : GR_EXPR_CONSTANT; }
gr_value_type gr_expr_type(const grue_expr *expr) { return expr ? expr->type : (gr_value_type){0}; }
const char *gr_expr_text(const grue_expr *expr) { return expr ? expr->text : ""; }
grue_source gr_expr_source(const grue_expr *expr) { return expr ? expr->source : (grue_source){0}; }

bool gr_expr_constant(const grue_expr *expr, grue_value *out) {
    if (!expr || expr->op != GR_OP_CONSTANT) return false;
    if (out) *out = expr->value;
    return true;
}

bool gr_expr_reads(const grue_expr *expr, const grue_fact *fact) {
    if (!expr) return false;
    if (expr->op == GR_OP_FACT && expr->fact == fact) return true;
    for (int32_t i = 0; i < expr->count; i++)
        if (gr_expr_reads(expr->args[i], fact)) return true;
    return false;
}
