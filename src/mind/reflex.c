/* A short cut through the think, for a game that does the acting itself and asks only what to do.
 *
 * A reflex is a `first` with `recheck` whose rows put something out and then `wait()`. When a mind
 * that rests in one is stirred by a change to its own variables, nothing else can have happened to
 * it, so choosing the row again is the whole think. The result is the same to the bit: whenever it
 * might not be, this does nothing and leaves it to the full think. */
#include "mind/choose.h"

static bool is_plain(const gr_row *row) {
    return !row->chance && !row->cooldown && !row->behaviours.count && !gr_must_poll(row->when);
}

static bool is_wait(const gr_call *call) {
    return call->kind == GR_CALL_VERB && call->verb->update == gr_update_wait;
}

static bool ends_at_rest(const grue_calls *calls) {
    if (!calls || calls->count == 0 || calls->count >= GR_THINK_BUDGET) return false;
    const gr_call *last = &calls->items[calls->count - 1];
    for (const gr_call *call = calls->items; call < last; call++)
        if (call->kind != GR_CALL_OUTPUT && call->kind != GR_CALL_SET && call->kind != GR_CALL_ADD)
            return false;
    grue_value lasts;
    return is_wait(last) && gr_expr_constant(last->args[0], &lasts) &&
           gr_micros(lasts.number) == GRUE_NEVER;
}

void gr_find_reflex(gr_goal *goal) {
    gr_row *rows = (gr_row *)goal->first.items;
    goal->reflex_rows = 0;
    if (!goal->recheck || goal->while_ || goal->timeout || !rows) return;
    while (goal->reflex_rows < goal->first.count && is_plain(&rows[goal->reflex_rows])) {
        gr_row *row = &rows[goal->reflex_rows++];
        row->rests = ends_at_rest(row->calls);
    }
}

static bool a_watch_may_act(gr_think *think) {
    const gr_state *state = think->state;
    for (int32_t i = 0; i < state->watch_count; i++) {
        const gr_row *row = &state->watches[i]->row;
        if (gr_row_is_off(think, row)) continue;
        if (gr_timer_until(think, row->site) || gr_holds(&think->context.base, row->when))
            return true;
    }
    return false;
}

/* The goal, if the tree is just a reflex and a wait in one of its rows. */
static const gr_goal *resting_in(const gr_think *think) {
    if (think->frame_count != 2 || think->frames[0].flags != GR_BEGUN ||
        think->frames[1].flags != GR_BEGUN)
        return NULL;
    const gr_call *call = gr_call_at(think, 0);
    if (call->kind != GR_CALL_GOAL || !is_wait(gr_call_at(think, 1))) return NULL;
    const gr_goal *goal = &think->minds->goals[call->id];
    return goal->reflex_rows ? goal : NULL;
}

static void switch_to(gr_think *think, const gr_row *row) {
    const gr_call *call = gr_call_at(think, 0);
    const grue_calls *calls = think->calls[1] = row->calls;
    gr_frame *frame = &think->frames[1];
    (void)gr_trace_choice(think, row->source, call->name, calls->text);
    gr_set_site(think, &gr_values_at(think, 0)[call->arg_count], row);
    *frame = (gr_frame){.calls = calls->id, .depth = 1, .value_count = 1};
    for (think->at = 1; frame->item < calls->count - 1; frame->item++)
        gr_run_builtin(think, &calls->items[frame->item]);
    *gr_values_at(think, 1) = calls->items[frame->item].args[0]->value;
    frame->flags = GR_BEGUN;
    frame->began = think->context.world->now;
    gr_store_frames(think);
}

bool gr_reflex(gr_think *think) {
    const gr_goal *goal = think->state ? resting_in(think) : NULL;
    if (!goal || gr_tracing(think->context.lane, GRUE_TRACE_DECISIONS) ||
        think->context.world->own[think->context.slot].target.generation || a_watch_may_act(think))
        return false;
    const gr_row *row = goal->first.items, *end = row + goal->reflex_rows;
    think->at = 0;
    while (row < end && !gr_holds(&think->context.base, row->when)) row++;
    think->at = -1;
    if (row == end) return false;
    if (row->calls == think->calls[1]) return true;
    if (row->rests) switch_to(think, row);
    return row->rests;
}
