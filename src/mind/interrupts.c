/* Offers an event to the running goals, from the innermost outward, until one answers it. */
#include "mind/choose.h"

static void react(gr_think *think, int32_t frame, const gr_interrupt *interrupt) {
    const grue_calls *calls = interrupt->row.calls;
    if (calls->instant) {
        (void)gr_run_instant(think, calls, 0);
        return;
    }
    gr_keep_event(think);
    if (interrupt->then == GR_THEN_END) {
        gr_drop_subgoals(think, frame);
        think->frames[frame].flags |= GR_INTERRUPTED;
    }
    /* A new reaction replaces an unfinished one, or a run of hits would pile them up. */
    for (int32_t child = frame + 1; child < gr_frame_end(think, frame);
         child = gr_frame_end(think, child)) {
        if (!(think->frames[child].flags & GR_ANSWERING)) continue;
        gr_drop_frame(think, child);
        break;
    }
    int32_t pushed =
        gr_push_frame(think, frame, calls, NULL, 0,
                      interrupt->then == GR_THEN_RESUME ? GRUE_QUEUE_FRONT : GRUE_QUEUE_BACK);
    if (pushed >= 0) think->frames[pushed].flags |= GR_ANSWERING;
}

static bool try_rows(gr_think *think, int32_t frame, const gr_goal *goal) {
    for (int32_t i = 0; i < goal->interrupts.count; i++) {
        const gr_interrupt *interrupt = (const gr_interrupt *)goal->interrupts.items + i;
        const gr_row *row = &interrupt->row;
        if (!grue_list_holds(&row->events, think->event->event)) continue;
        think->at = frame;
        const char *objection = gr_row_objection(think, row, true);
        grue_trace *trace = gr_trace(think->context.lane, GRUE_TRACE_DECISIONS, think->context.slot,
                                     "interrupt", row->source);
        gr_trace_text(trace, "goal", gr_call_at(think, frame)->name);
        gr_trace_name(think->context.lane, trace, "on", "events", think->event->event);
        gr_trace_text(trace, "reason", objection);
        if (objection) continue;
        gr_row_taken(think, row);
        react(think, frame, interrupt);
        return true;
    }
    return false;
}

static bool offer(gr_think *think, int32_t frame) {
    const gr_call *call = gr_call_at(think, frame);
    const grue_verb *verb = gr_verb_of(think->minds, call);
    bool is_goal = call->kind == GR_CALL_GOAL;
    if (verb && verb->interrupt && !(think->frames[frame].flags & GR_INTERRUPTED)) {
        think->at = frame;
        think->context.base.user = verb->user;
        if (verb->interrupt(&think->context.base,
                            gr_values_at(think, frame) + (is_goal ? call->arg_count : 0)))
            return true;
    }
    return is_goal && try_rows(think, frame, &think->minds->goals[call->id]);
}

void gr_bubble(gr_think *think) {
    for (int32_t frame = think->frame_count - 1; frame >= 0; frame--)
        if (think->frames[frame].flags & GR_BEGUN && offer(think, frame)) break;
    think->at = -1;
}
