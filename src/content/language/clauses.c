/* Fuses a condition that only compares the actor's own stats with limits, such as `in_sight and
 * reach < 2`, into a flat list that is tested without calls or branches. */
#include "content/language/compiler.h"

enum { MOST_CLAUSES = 8, ANY_ORDER = GR_LESS | GR_EQUAL | GR_GREATER };

typedef struct fusing {
    const gr_variable *variables;
    gr_clause clauses[MOST_CLAUSES];
    int32_t count;
} fusing;

static bool add(fusing *self, const grue_expr *stat, uint8_t test, double limit, bool negated) {
    if (stat->op != GR_OP_VARIABLE || !stat->of_self || !self->variables[stat->id].stat ||
        !gr_type_is_numeric(stat->type) || isnan(limit) || self->count == MOST_CLAUSES)
        return false;
    self->clauses[self->count++] =
        (gr_clause){limit, stat->id, (uint8_t)((negated ? ~test : test) & ANY_ORDER)};
    return true;
}

static bool fuse(fusing *self, const grue_expr *e, bool negated) {
    if (e->op == GR_OP_NOT) return fuse(self, e->args[0], !negated);
    if (e->op == (negated ? GR_OP_OR : GR_OP_AND))
        return fuse(self, e->args[0], negated) && fuse(self, e->args[1], negated);
    if (e->op == GR_OP_COMPARE_LIMIT) return add(self, e->args[0], e->test, e->limit, negated);
    return add(self, e, GR_LESS | GR_GREATER, 0, negated);
}

const grue_expr *gr_fuse(gr_compiler *c, const grue_expr *expr) {
    fusing self = {c->language->variables};
    if (!expr || !fuse(&self, expr, false)) return expr;
    grue_expr *fused = gr_keep(c, 1, sizeof *fused + (size_t)self.count * sizeof(gr_clause));
    if (!fused) return NULL;
    *fused = *expr;
    fused->clauses = memcpy(fused + 1, self.clauses, (size_t)self.count * sizeof(gr_clause));
    fused->clause_count = self.count;
    return fused;
}
