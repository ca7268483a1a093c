/* Runs the goal tree. Every goal that begins passes through end_item exactly once, after its
 * subgoals have and before anything begins in its place. */
#include "mind/think.h"
#include "state/variables.h"

#include <string.h>

static const char *const result_names[] = {"running", "succeeded", "failed", "abandoned"};

bool gr_spend_start(gr_think *think, grue_source source) {
    if (--think->budget >= 0) return true;
    gr_wake_by(think, 0);
    if (think->budget < -1) return false;
    grue_trace *trace =
        gr_trace(think->context.lane, GRUE_TRACE_EVENTS, think->context.slot, "loop", NULL);
    if (trace) trace->source = source;
    gr_trace_name(think->context.lane, trace, "state", "states",
                  gr_mind_of(think->context.world, think->context.slot)->state);
    return false;
}

static inline void evaluate_args(gr_think *think, const gr_call *call, grue_value *values,
                                 int32_t given) {
    for (int32_t i = 0; i < call->arg_count; i++)
        if (i >= given || values[i].type == GRUE_VALUE_NONE)
            gr_evaluate(&think->context.base, call->args[i], &values[i]);
}

void gr_evaluate_args(gr_think *think, const gr_call *call, grue_value *values, int32_t given) {
    evaluate_args(think, call, values, given);
}

bool gr_args_fit(const grue_world *world, const gr_call *call, const grue_value *args,
                 int32_t count) {
    if (count < 0 || count > call->arg_count || (count > 0 && !args)) return false;
    for (int32_t i = 0; i < call->arg_count; i++) {
        bool given = i < count && args[i].type != GRUE_VALUE_NONE;
        if (given ? !gr_value_fits(world, call->params[i].type, &args[i]) : !call->args[i])
            return false;
    }
    return true;
}

static inline void put_out(gr_think *think, const gr_call *call, grue_value *values) {
    gr_lane *lane = think->context.lane;
    grue_intent *intent = gr_intend(lane, GRUE_INTENT_OUTPUT, think->context.slot);
    if (intent) intent->name = call->id;
    if (call->arg_count) gr_intend_values(lane, intent, values, call->arg_count);
    grue_trace *trace = gr_trace(lane, GRUE_TRACE_EVENTS, think->context.slot, call->name, NULL);
    if (trace) trace->source = call->source;
    for (int32_t i = 0; trace && i < call->arg_count; i++)
        gr_trace_value(trace, call->params[i].name, values[i]);
}

/* The calls that are part of the language, and so have no verb. */
static inline void run_builtin(gr_think *think, const gr_call *call, grue_value *values) {
    if (call->kind == GR_CALL_OUTPUT) {
        put_out(think, call, values);
        return;
    }
    uint32_t whose =
        call->arg_count > 1 ? gr_value_slot(think->context.world, &values[1]) : think->context.slot;
    gr_variable_write(&think->context, call->id, whose, values, call->kind == GR_CALL_ADD);
}

void gr_run_builtin(gr_think *think, const gr_call *call) {
    grue_value values[GR_MAX_FRAME_VALUES];
    evaluate_args(think, call, values, 0);
    run_builtin(think, call, values);
}

static bool run_instant_call(gr_think *think, const gr_call *call) {
    if (call->kind != GR_CALL_VERB) {
        gr_run_builtin(think, call);
        return true;
    }
    grue_value values[GR_MAX_FRAME_VALUES];
    grue_context *context = &think->context.base;
    evaluate_args(think, call, values, 0);
    const grue_verb *verb = call->verb;
    for (int32_t i = call->arg_count; i < call->arg_count + verb->locals && i < GR_MAX_FRAME_VALUES;
         i++)
        values[i] = (grue_value){0};
    context->user = verb->user;
    bool failed = verb->start && verb->start(context, values) == GRUE_FAILED;
    if (verb->finish) verb->finish(context, values, failed ? GRUE_FAILED : GRUE_SUCCEEDED);
    return !failed;
}

int32_t gr_run_instant(gr_think *think, const grue_calls *calls, int32_t first) {
    const gr_context *context = &think->context;
    for (; first < calls->count && calls->items[first].instant; first++) {
        /* A script's earlier step may have removed the actor, or moved every actor's rows. */
        if (gr_slot(context->world, context->base.self) != context->slot) return -1;
        if (context->lane->alone && context->slot != GR_NOBODY)
            think->context.base.random = &context->world->own[context->slot].random;
        if (!run_instant_call(think, &calls->items[first])) return -1;
    }
    return first;
}

/* Points the context at a frame, and returns the values that its verb's hooks are given. */
static grue_value *enter_hook(gr_think *think, int32_t frame, const grue_verb *verb) {
    const gr_call *call = gr_call_at(think, frame);
    think->at = frame;
    think->context.base.user = verb->user;
    return gr_values_at(think, frame) + (call->kind == GR_CALL_GOAL ? call->arg_count : 0);
}

static inline grue_trace *trace_goal(gr_think *think, int32_t frame, const char *event) {
    if (!gr_tracing(think->context.lane, GRUE_TRACE_DECISIONS)) return NULL;
    grue_trace *trace =
        gr_trace(think->context.lane, GRUE_TRACE_DECISIONS, think->context.slot, event, NULL);
    if (trace) trace->source = gr_call_at(think, frame)->source;
    gr_trace_text(trace, "goal", gr_call_at(think, frame)->name);
    gr_trace_number(trace, "depth", think->frames[frame].depth);
    return trace;
}

static inline bool has_subgoals(const gr_think *think, int32_t frame) {
    return frame + 1 < think->frame_count &&
           think->frames[frame + 1].depth > think->frames[frame].depth;
}

void gr_drop_subgoals(gr_think *think, int32_t frame) {
    while (has_subgoals(think, frame)) gr_drop_frame(think, frame + 1);
}

static void end_item(gr_think *think, int32_t frame, grue_result result) {
    if (think->frames[frame].flags & GR_BEGUN) {
        if (has_subgoals(think, frame)) gr_drop_subgoals(think, frame);
        const grue_verb *verb = gr_verb_of(think->minds, gr_call_at(think, frame));
        if (verb && verb->finish && !(think->frames[frame].flags & GR_UNSTARTED)) {
            verb->finish(&think->context.base, enter_hook(think, frame, verb), result);
            gr_drop_subgoals(think, frame);
        }
        grue_trace *trace = trace_goal(think, frame, "end");
        gr_trace_text(trace, "result", result_names[result]);
        if (result == GRUE_FAILED)
            gr_trace_copy(think->context.lane, trace, "reason", think->reason);
    }
    (void)gr_resize_values(think, frame, 0);
    gr_frame *ended = &think->frames[frame];
    *ended = (gr_frame){.calls = ended->calls,
                        .item = ended->item,
                        .depth = ended->depth,
                        .flags = ended->flags & (GR_BESIDE | GR_ANSWERING)};
}

void gr_drop_frame(gr_think *think, int32_t frame) {
    int32_t at = think->at;
    void *user = think->context.base.user;
    end_item(think, frame, GRUE_ABANDONED);
    gr_remove_frame(think, frame);
    think->at = at;
    think->context.base.user = user;
}

/* The next child of `parent` from `frame` on that is, or is not, beside the queue; or -1. */
static int32_t find_child(const gr_think *think, int32_t parent, int32_t frame, bool beside) {
    int32_t depth = think->frames[parent].depth + 1;
    for (; frame < think->frame_count && think->frames[frame].depth >= depth; frame++)
        if (think->frames[frame].depth == depth &&
            ((think->frames[frame].flags & GR_BESIDE) != 0) == beside)
            return frame;
    return -1;
}

/* The subgoal that is running will start afresh, with the arguments it was begun with if it was
 * pushed by name, since there is then no expression to evaluate again. */
static void set_aside(gr_think *think, int32_t parent, int32_t frame) {
    if (!(think->frames[frame].flags & GR_BEGUN)) return;
    const gr_call *call = gr_call_at(think, frame);
    int32_t count = think->frames[frame].flags & GR_GIVEN ? call->arg_count : 0;
    grue_value args[GR_MAX_FRAME_VALUES];
    memcpy(args, gr_values_at(think, frame), (size_t)count * sizeof *args);
    void *user = think->context.base.user;
    end_item(think, frame, GRUE_ABANDONED);
    think->context.base.user = user;
    think->at = parent;
    if (count == 0 || !gr_resize_values(think, frame, count)) return;
    memcpy(gr_values_at(think, frame), args, (size_t)count * sizeof *args);
    think->frames[frame].flags |= GR_GIVEN;
}

int32_t gr_push_frame(gr_think *think, int32_t parent, const grue_calls *calls,
                      const grue_value *args, int32_t arg_count, grue_queue_end end) {
    int32_t running =
        parent >= 0 && end == GRUE_QUEUE_FRONT ? find_child(think, parent, parent + 1, false) : -1;
    if (running >= 0) set_aside(think, parent, running);
    int32_t at = running >= 0 ? running : parent < 0 ? 0 : gr_frame_end(think, parent);
    if (!gr_insert_frame(think, at, calls, parent < 0 ? 0 : think->frames[parent].depth + 1))
        return -1;
    if (!gr_resize_values(think, at, arg_count)) {
        gr_remove_frame(think, at);
        return -1;
    }
    if (arg_count) memcpy(gr_values_at(think, at), args, (size_t)arg_count * sizeof *args);
    think->frames[at].flags =
        (arg_count ? GR_GIVEN : 0) | (end == GRUE_QUEUE_BESIDE ? GR_BESIDE : 0);
    if (parent >= 0) think->frames[parent].last = GRUE_RUNNING;
    return at;
}

grue_result gr_queue(gr_think *think, const grue_calls *calls) {
    int32_t parent = think->at;
    int32_t at = has_subgoals(think, parent) ? gr_frame_end(think, parent) : parent + 1;
    if (!calls || !gr_insert_frame(think, at, calls, think->frames[parent].depth + 1))
        return grue_goal_fail(&think->context.base, "too many goals at once");
    think->frames[parent].last = GRUE_RUNNING;
    return GRUE_RUNNING;
}

static grue_result run_subgoals(gr_think *think, int32_t parent) {
    bool queued = false;
    grue_result result = GRUE_SUCCEEDED;
    for (int32_t next;
         result == GRUE_SUCCEEDED && (next = find_child(think, parent, parent + 1, false)) >= 0;
         queued = true)
        result = gr_run_frame(think, next);
    if (queued && result != GRUE_RUNNING) {
        gr_drop_subgoals(think, parent);
        return result;
    }
    for (int32_t next = parent + 1; (next = find_child(think, parent, next, true)) >= 0;)
        if (gr_run_frame(think, next) == GRUE_RUNNING) next++;
    return has_subgoals(think, parent) ? GRUE_RUNNING : GRUE_SUCCEEDED;
}

static inline grue_result update(gr_think *think, int32_t frame, const grue_verb *verb) {
    think->slept = false;
    grue_result result = verb->update(&think->context.base, enter_hook(think, frame, verb));
    bool waiting = verb->flags & GRUE_VERB_WATCHES || !has_subgoals(think, frame);
    if (result == GRUE_RUNNING && waiting && !think->slept) gr_wake_by(think, 0);
    return result == GRUE_ABANDONED ? GRUE_FAILED : result;
}

static grue_result drive(gr_think *think, int32_t frame, const grue_verb *verb, bool fresh) {
    bool in_charge = verb->update && !(think->frames[frame].flags & GR_INTERRUPTED);
    if (in_charge && verb->flags & GRUE_VERB_WATCHES && has_subgoals(think, frame)) {
        grue_result result = fresh ? GRUE_RUNNING : update(think, frame, verb);
        if (result != GRUE_RUNNING) return result;
        if (fresh && !think->slept) gr_wake_by(think, 0);
    }
    for (;;) {
        if (has_subgoals(think, frame)) {
            grue_result result = run_subgoals(think, frame);
            if (result == GRUE_RUNNING) return result;
            think->frames[frame].last = (uint8_t)result;
        }
        if (!in_charge)
            return think->frames[frame].last == GRUE_FAILED ? GRUE_FAILED : GRUE_SUCCEEDED;
        grue_result result = update(think, frame, verb);
        if (result != GRUE_RUNNING || !has_subgoals(think, frame)) return result;
    }
}

/* The goal that a call runs, if it has a `while` or a `timeout`. */
static inline const gr_goal *bounded_goal(const gr_think *think, const gr_call *call) {
    if (call->kind != GR_CALL_GOAL) return NULL;
    const gr_goal *goal = &think->minds->goals[call->id];
    return goal->while_ || goal->timeout ? goal : NULL;
}

static bool may_go_on(gr_think *think, int32_t frame, const gr_goal *goal) {
    think->at = frame;
    if (goal->timeout) {
        if (think->context.world->now >= think->frames[frame].deadline) {
            think->reason = "it timed out";
            return false;
        }
        gr_wake_by(think, think->frames[frame].deadline);
    }
    if (!goal->while_ || think->frames[frame].flags & GR_INTERRUPTED) return true;
    gr_watch(think, goal->while_);
    if (gr_holds(&think->context.base, goal->while_)) return true;
    think->reason = "its `while` does not hold";
    return false;
}

static bool may_begin(gr_think *think, int32_t frame, const gr_goal *goal) {
    if (goal->timeout)
        think->frames[frame].deadline =
            gr_later(think->context.world->now,
                     gr_micros(gr_eval_number(&think->context.base, goal->timeout)));
    return may_go_on(think, frame, goal);
}

static grue_result begin_item(gr_think *think, int32_t frame) {
    const gr_call *call = gr_call_at(think, frame);
    const grue_verb *verb = gr_verb_of(think->minds, call);
    grue_context *context = &think->context.base;
    if (!gr_spend_start(think, call->source)) return GRUE_RUNNING;
    int32_t given = think->frames[frame].value_count;
    think->reason = NULL;
    if (!gr_resize_values(think, frame, call->arg_count + (verb ? verb->locals : 0)))
        return grue_goal_fail(context, "too many goals at once");
    think->at = frame;
    evaluate_args(think, call, gr_values_at(think, frame), given);
    think->frames[frame].flags |= GR_BEGUN;
    think->frames[frame].began = think->context.world->now;
    (void)trace_goal(think, frame, "begin");
    if (!verb) {
        run_builtin(think, call, gr_values_at(think, frame));
        return GRUE_SUCCEEDED;
    }
    const gr_goal *goal = bounded_goal(think, call);
    if (goal && !may_begin(think, frame, goal)) {
        think->frames[frame].flags |= GR_UNSTARTED;
        return GRUE_FAILED;
    }
    think->slept = false;
    grue_result result =
        verb->start ? verb->start(context, enter_hook(think, frame, verb)) : GRUE_RUNNING;
    if (result == GRUE_RUNNING) return drive(think, frame, verb, true);
    return result == GRUE_ABANDONED ? GRUE_FAILED : result;
}

static grue_result run_item(gr_think *think, int32_t frame) {
    if (!(think->frames[frame].flags & GR_BEGUN)) return begin_item(think, frame);
    const gr_call *call = gr_call_at(think, frame);
    const gr_goal *goal = bounded_goal(think, call);
    if (goal && !may_go_on(think, frame, goal)) return GRUE_FAILED;
    const grue_verb *verb = gr_verb_of(think->minds, call);
    return verb ? drive(think, frame, verb, false) : GRUE_SUCCEEDED;
}

/* An output or a `set` cannot fail or last, so unless it is to be traced it need not be begun and
 * ended. */
static bool skip_ahead(gr_think *think, int32_t frame) {
    const gr_call *call = gr_call_at(think, frame);
    if (gr_verb_of(think->minds, call) || think->budget <= 0 ||
        think->frames[frame].flags & GR_GIVEN ||
        gr_tracing(think->context.lane, GRUE_TRACE_DECISIONS))
        return false;
    think->budget--;
    think->at = frame;
    gr_run_builtin(think, call);
    think->frames[frame].item++;
    return true;
}

static grue_result run_items(gr_think *think, int32_t frame) {
    grue_result result = GRUE_SUCCEEDED;
    while (result == GRUE_SUCCEEDED && think->frames[frame].item < think->calls[frame]->count) {
        gr_feed_on(&think->context.lane->feed);
        if (skip_ahead(think, frame)) continue;
        result = run_item(think, frame);
        if (result == GRUE_RUNNING) return result;
        end_item(think, frame, result);
        think->frames[frame].item++;
    }
    gr_remove_frame(think, frame);
    return result;
}

/* Whether a frame has nothing to do until the subgoal that follows it ends. */
static inline bool only_waits(const gr_think *think, int32_t frame) {
    const gr_call *call = gr_call_at(think, frame);
    const grue_verb *verb = gr_verb_of(think->minds, call);
    return verb && !(verb->flags & GRUE_VERB_WATCHES) && !bounded_goal(think, call) &&
           !(think->frames[frame + 1].flags & GR_BESIDE);
}

/* Most trees are one chain, and most of its links only wait: those are passed over. */
grue_result gr_run_frame(gr_think *think, int32_t frame) {
    int32_t last = think->frame_count - 1, inner = frame;
    if (think->frames[last].depth - think->frames[frame].depth == last - frame)
        while (inner < last && only_waits(think, inner)) inner++;
    for (;;) {
        grue_result result = run_items(think, inner);
        if (result == GRUE_RUNNING || inner == frame) return result;
        think->frames[--inner].last = (uint8_t)result;
    }
}
