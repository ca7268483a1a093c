/* The `first` chooser. Its one value is the site of the row that is running. */
#include "mind/choose.h"

static const gr_goal *goal_of(const gr_think *think) {
    return &think->minds->goals[gr_call_at(think, think->at)->id];
}

static const gr_row *row_at(const gr_goal *goal, int32_t index) {
    return (const gr_row *)goal->first.items + index;
}

static grue_result take(gr_think *think, grue_value *running, const gr_row *row) {
    gr_drop_subgoals(think, think->at);
    (void)gr_trace_choice(think, row->source, gr_call_at(think, think->at)->name, row->calls->text);
    if (row->cooldown) gr_row_taken(think, row);
    gr_set_site(think, running, row);
    return gr_queue(think, row->calls);
}

/* Keeps the mind awake only as far as the rows that it has looked at need. */
static inline void watch(gr_think *think, const gr_row *row) {
    gr_watch(think, row->when);
    grue_time ready = row->cooldown ? gr_timer_until(think, row->site) : 0;
    if (ready) gr_wake_by(think, ready);
}

static grue_result choose_from(gr_think *think, grue_value *running, int32_t first) {
    const gr_goal *goal = goal_of(think);
    gr_sleep(think, GRUE_NEVER);
    for (int32_t i = first; i < goal->first.count; i++) {
        const gr_row *row = row_at(goal, i);
        const char *objection = gr_row_objection(think, row, true);
        if (goal->recheck) watch(think, row);
        (void)gr_trace_option(think, row->source, row->calls->text, objection);
        if (!objection) return take(think, running, row);
    }
    return grue_goal_fail(&think->context.base, "no row of its `first` passes");
}

static grue_result choose(grue_context *context, grue_value *running) {
    return choose_from(gr_think_of(context), running, 0);
}

/* Chooses again unless the running row should go on. A row with a `chance` gets its roll only when
 * the goal chooses anyway, or its odds would depend on the frame rate. Rows that have just been
 * tried are not tried again, unless the record or a roll needs them. */
static grue_result recheck(gr_think *think, const gr_goal *goal, grue_value *running) {
    grue_context *context = &think->context.base;
    grue_id site = gr_name_of(running);
    bool from_top = gr_tracing(think->context.lane, GRUE_TRACE_DECISIONS);
    for (int32_t i = 0; i < goal->first.count; i++) {
        const gr_row *row = row_at(goal, i);
        if (gr_row_is_off(think, row)) {
            if (row->site == site) break;
            continue;
        }
        watch(think, row);
        from_top |= row->chance || gr_must_poll(row->when);
        if (row->site == site)
            return gr_holds(context, row->when) ? GRUE_RUNNING
                                                : choose_from(think, running, from_top ? 0 : i + 1);
        if (row->chance || (row->cooldown && gr_timer_until(think, row->site))) continue;
        if (!gr_holds(context, row->when)) continue;
        if (!gr_hindrance(think, row->calls)) {
            if (from_top) break;
            return take(think, running, row);
        }
        from_top = true;
        gr_wake_by(think, 0);
    }
    return choose_from(think, running, 0);
}

static grue_result update(grue_context *context, grue_value *running) {
    gr_think *think = gr_think_of(context);
    const gr_goal *goal = goal_of(think);
    grue_result last = (grue_result)think->frames[think->at].last;
    if (last != GRUE_RUNNING) return last;
    gr_sleep(think, GRUE_NEVER);
    return goal->recheck ? recheck(think, goal, running) : GRUE_RUNNING;
}

const grue_verb gr_first_driver = {"first()",   "Runs the first row that passes.", choose, update,
                                   .locals = 1, .flags = GRUE_VERB_WATCHES};
