/* The game's estimates, in a recording. */
#include "world/calls.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a member designator cannot be bracketed */
#define ROLL_COLUMNS(row, member)                                                                  \
    GR_COLUMN(row, member.low, GR_F64), GR_COLUMN(row, member.high, GR_F64),                       \
        GR_COLUMN(row, member.whole, GR_U8)
/* NOLINTEND(bugprone-macro-parentheses) */

static const gr_column columns[] = {
    GR_COLUMN(gr_estimated, question.kind, GR_U32),
    GR_COLUMN(gr_estimated, question.action, GR_NAME, "actions"),
    GR_COLUMN(gr_estimated, question.surface, GR_NAME, "surfaces"),
    GR_COLUMN(gr_estimated, question.aimed, GR_U32),
    GR_COLUMN(gr_estimated, question.user, GR_ACTOR),
    GR_COLUMN(gr_estimated, question.victim, GR_ACTOR),
    GR_COLUMN(gr_estimated, question.from, GR_VEC3),
    GR_COLUMN(gr_estimated, estimate.unusable, GR_U8),
    GR_COLUMN(gr_estimated, estimate.by_place, GR_U8),
    GR_COLUMN(gr_estimated, estimate.spreads, GR_NAME, "surfaces"),
    GR_COLUMN(gr_estimated, estimate.area, GR_F64),
    GR_COLUMN(gr_estimated, estimate.arc, GR_F64),
    GR_COLUMN(gr_estimated, estimate.cost, GR_F64),
    GR_COLUMN(gr_estimated, estimate.chance, GR_F64),
    GR_COLUMN(gr_estimated, estimate.hits, GR_U32),
    GR_COLUMN(gr_estimated, estimate.effect_count, GR_U32),
    ROLL_COLUMNS(gr_estimated, estimate.damage),
    ROLL_COLUMNS(gr_estimated, estimate.heal),
    ROLL_COLUMNS(gr_estimated, estimate.drain),
};
static const gr_column effect_columns[] = {
    GR_COLUMN(grue_effect_estimate, effect, GR_NAME, "effects"),
    GR_COLUMN(grue_effect_estimate, cured, GR_U8),
    GR_COLUMN(grue_effect_estimate, pulses, GR_U32),
    GR_COLUMN(grue_effect_estimate, later_pulses, GR_U32),
    ROLL_COLUMNS(grue_effect_estimate, damage),
    ROLL_COLUMNS(grue_effect_estimate, heal),
};

void gr_put_estimate(gr_out *out, const gr_estimated *row) {
    (void)gr_put_record(out, columns, GR_COUNT(columns), row);
    for (int32_t i = 0; i < row->estimate.effect_count && i < GRUE_MAX_ESTIMATED_EFFECTS; i++)
        (void)gr_put_record(out, effect_columns, GR_COUNT(effect_columns),
                            &row->estimate.effects[i]);
}

void gr_get_estimate(gr_in *in, gr_estimated *row) {
    gr_get_record(in, columns, GR_COUNT(columns), row);
    for (int32_t i = 0; i < row->estimate.effect_count && i < GRUE_MAX_ESTIMATED_EFFECTS; i++)
        gr_get_record(in, effect_columns, GR_COUNT(effect_columns), &row->estimate.effects[i]);
}

/* A name that the kind of question does not use may be any number, and is recorded as none. */
bool gr_same_question(const grue_estimate_question *a, const grue_estimate_question *b) {
    return a->kind == b->kind && (a->action == b->action || a->action == GRUE_NONE) &&
           (a->surface == b->surface || a->surface == GRUE_NONE) && a->aimed == b->aimed &&
           gr_same(a->user, b->user) && gr_same(a->victim, b->victim) && a->from.x == b->from.x &&
           a->from.y == b->from.y && a->from.z == b->from.z;
}
