/* The `first` chooser. Its one value is the site of the row that is running. */
#include "mind/choose.h"

static const gr_goal *goal_of(const gr_think *think) {
    return &think->minds->goals[gr_call_at(think, think->at)->id];
}

static const gr_row *row_at(const gr_goal *goal, int32_t index) {
    return (const gr_row *)goal->first.items + index;
}

static grue_result take(gr_think *think, grue_value *running, const gr_row *row) {
    grue_context *context = &think->context.base;
    grue_goal_clear(context);
    (void)gr_trace_choice(think, row->source, gr_call_at(think, think->at)->name, row->calls->text);
    gr_row_taken(think, row);
    *running =
        (grue_value){.type = GRUE_VALUE_NAME, .kind = think->minds->site_kind, .name = row->site};
    return grue_goal_push(context, row->calls, GRUE_QUEUE_BACK)
               ? grue_goal_fail(context, "too many goals at once")
               : GRUE_RUNNING;
}

/* Keeps the mind awake only as far as the rows that it has looked at need. Returns the flags of the
 * row's `when`. */
static uint32_t watch(gr_think *think, const gr_goal *goal, const gr_row *row) {
    if (!goal->recheck) return 0;
    uint32_t flags = row->when ? gr_expr_flags(row->when) : 0;
    if (flags & (GR_EXPR_RANDOM | GR_EXPR_POLLED)) gr_wake_by(think, 0);
    grue_time ready = row->cooldown ? gr_timer_until(think, row->site) : 0;
    if (ready) gr_wake_by(think, ready);
    return flags;
}

static grue_result choose_from(gr_think *think, grue_value *running, int32_t first) {
    grue_context *context = &think->context.base;
    const gr_goal *goal = goal_of(think);
    grue_goal_sleep(context, GRUE_NEVER);
    for (int32_t i = first; i < goal->first.count; i++) {
        const gr_row *row = row_at(goal, i);
        const char *objection = gr_row_objection(think, row, true);
        (void)watch(think, goal, row);
        (void)gr_trace_option(think, row->source, row->calls->text, objection);
        if (!objection) return take(think, running, row);
    }
    return grue_goal_fail(context, "no row of its `first` passes");
}

static grue_result choose(grue_context *context, grue_value *running) {
    return choose_from(gr_think_of(context), running, 0);
}

/* The row to choose again from, or -1 if the running one should go on. A row with a `chance` gets
 * its roll only when the goal chooses anyway, or its odds would depend on the frame rate. Rows that
 * have just failed are passed over, unless the record or a roll needs them. */
static int32_t recheck(gr_think *think, const gr_goal *goal, grue_id running) {
    grue_context *context = &think->context.base;
    bool from_top = gr_tracing(think->context.lane, GRUE_TRACE_DECISIONS);
    for (int32_t i = 0; i < goal->first.count; i++) {
        const gr_row *row = row_at(goal, i);
        if (gr_row_is_off(think, row) && row->site == running) return 0;
        if (gr_row_is_off(think, row)) continue;
        uint32_t flags = watch(think, goal, row);
        from_top |= row->chance || flags & (GR_EXPR_RANDOM | GR_EXPR_POLLED);
        if (row->site == running)
            return gr_eval_bool(context, row->when) ? -1 : from_top ? 0 : i + 1;
        if (row->chance || (row->cooldown && gr_timer_until(think, row->site))) continue;
        if (!gr_eval_bool(context, row->when)) continue;
        if (!gr_hindrance(think, row->calls)) return from_top ? 0 : i;
        from_top = true;
        gr_wake_by(think, 0);
    }
    return 0;
}

static grue_result update(grue_context *context, grue_value *running) {
    gr_think *think = gr_think_of(context);
    const gr_goal *goal = goal_of(think);
    if (grue_goal_last(context) != GRUE_RUNNING) return grue_goal_last(context);
    grue_goal_sleep(context, GRUE_NEVER);
    int32_t first = goal->recheck ? recheck(think, goal, gr_name_of(running)) : -1;
    return first < 0 ? GRUE_RUNNING : choose_from(think, running, first);
}

const grue_verb gr_first_driver = {"first()",   "Runs the first row that passes.", choose, update,
                                   .locals = 1, .flags = GRUE_VERB_WATCHES};
