/* The public face of a thinking mind: grue/goal.h. */
#include "mind/think.h"
#include "state/variables.h"

#include <string.h>

static const gr_think *peek(const grue_context *context) { return (const gr_think *)context; }

static bool in_goal(const grue_context *context) {
    return context && peek(context)->at >= 0 && peek(context)->at < peek(context)->frame_count;
}

grue_world *grue_context_world(const grue_context *context) {
    return context ? peek(context)->context.world : NULL;
}
grue_actor grue_context_self(const grue_context *context) {
    return context ? context->self : (grue_actor){0};
}
void *grue_context_user(const grue_context *context) { return context ? context->user : NULL; }
grue_random *grue_context_random(grue_context *context) { return context ? context->random : NULL; }

void grue_context_evaluate(grue_context *context, const grue_expr *expr, grue_value *value) {
    if (!value) return;
    *value = (grue_value){0};
    if (context && expr) gr_eval(context, expr, value);
}

bool grue_context_locate(grue_context *context, const grue_value *place, grue_vec3 *point) {
    return context && place && point && context->reader->locate(context, place, point);
}

grue_status grue_context_set(grue_context *context, grue_id variable, const grue_value *value) {
    if (!context || !value) return GRUE_ERROR_ARGUMENT;
    gr_context *mind = gr_context_of(context);
    const gr_variable *def = gr_variable_def(mind->world, variable);
    if (!def) return GRUE_ERROR_NOT_FOUND;
    if (def->stat || !gr_value_fits(mind->world, def->type, value)) return GRUE_ERROR_ARGUMENT;
    gr_variable_write(mind, variable, mind->slot, value, false);
    return GRUE_OK;
}

grue_status grue_context_get(grue_context *context, grue_id variable, grue_value *value) {
    if (!context || !value) return GRUE_ERROR_ARGUMENT;
    const gr_context *mind = gr_context_of(context);
    if (!gr_variable_def(mind->world, variable)) return GRUE_ERROR_NOT_FOUND;
    *value = gr_variable_read(mind, variable, mind->slot);
    return GRUE_OK;
}

void *grue_context_scratch(grue_context *context, const void *key, size_t size) {
    if (!context || !size) return NULL;
    gr_lane *lane = gr_context_of(context)->lane;
    gr_scratch **link = &gr_minds_of(lane->world)->scratch[lane->worker];
    while (*link && ((*link)->key != key || (*link)->size != size)) link = &(*link)->next;
    if (!*link) *link = gr_alloc(gr_allocator(lane->world), 1, sizeof **link);
    if (*link && !(*link)->block)
        **link =
            (gr_scratch){(*link)->next, key, size, gr_alloc(gr_allocator(lane->world), 1, size)};
    void *block = *link ? (*link)->block : NULL;
    lane->failed |= !block;
    return block;
}

static int32_t goal_frame(const grue_context *context) {
    return in_goal(context) ? gr_goal_frame(peek(context), peek(context)->at) : -1;
}

grue_id grue_goal_id(const grue_context *context) {
    int32_t frame = goal_frame(context);
    return frame < 0 ? GRUE_NONE : gr_call_at(peek(context), frame)->id;
}

grue_time grue_goal_began(const grue_context *context) {
    return in_goal(context) ? peek(context)->frames[peek(context)->at].began : 0;
}

const grue_value *grue_goal_args(const grue_context *context, int32_t *count) {
    int32_t frame = goal_frame(context);
    if (count) *count = frame < 0 ? 0 : gr_call_at(peek(context), frame)->arg_count;
    return frame < 0 ? NULL : &peek(context)->values[peek(context)->first_value[frame]];
}

static grue_status push(grue_context *context, const grue_calls *calls, const grue_value *args,
                        int32_t count, grue_queue_end end) {
    if (!in_goal(context) || !calls || (uint32_t)end > GRUE_QUEUE_BESIDE)
        return GRUE_ERROR_ARGUMENT;
    gr_think *think = gr_think_of(context);
    return gr_push_frame(think, think->at, calls, args, count, end) < 0 ? GRUE_ERROR_LIMIT
                                                                        : GRUE_OK;
}

grue_status grue_goal_push(grue_context *context, const grue_calls *calls, grue_queue_end end) {
    return push(context, calls, NULL, 0, end);
}

grue_status grue_goal_push_value(grue_context *context, const grue_value *goal,
                                 grue_queue_end end) {
    if (!context || !goal || goal->type != GRUE_VALUE_GOAL) return GRUE_ERROR_ARGUMENT;
    return push(context, gr_calls_by_id(gr_context_of(context)->world->pack, goal->name), NULL, 0,
                end);
}

grue_status grue_goal_push_named(grue_context *context, const char *goal, const grue_value *args,
                                 int32_t arg_count, grue_queue_end end) {
    if (!context || !goal) return GRUE_ERROR_ARGUMENT;
    const grue_world *world = gr_context_of(context)->world;
    const grue_calls *calls = gr_calls_by_name(world->pack, goal);
    if (!calls) return GRUE_ERROR_NOT_FOUND;
    const gr_call *call = calls->items;
    if (call->kind == GR_CALL_VERB && call->verb->flags & GRUE_FOR_SCRIPTS)
        return GRUE_ERROR_NOT_FOUND;
    if (!gr_args_fit(world, call, args, arg_count)) return GRUE_ERROR_ARGUMENT;
    /* The arguments may be the caller's own values, which pushing can move. */
    grue_value copy[GR_MAX_FRAME_VALUES];
    if (arg_count) memcpy(copy, args, (size_t)arg_count * sizeof *copy);
    return push(context, calls, copy, arg_count, end);
}

void grue_goal_clear(grue_context *context) {
    if (in_goal(context)) gr_drop_subgoals(gr_think_of(context), peek(context)->at);
}

int32_t grue_goal_pending(const grue_context *context) {
    if (!in_goal(context)) return 0;
    const gr_think *think = peek(context);
    int32_t count = 0;
    int32_t end = gr_frame_end(think, think->at);
    for (int32_t child = think->at + 1; child < end; child = gr_frame_end(think, child)) count++;
    return count;
}

grue_result grue_goal_last(const grue_context *context) {
    return in_goal(context) ? (grue_result)peek(context)->frames[peek(context)->at].last
                            : GRUE_RUNNING;
}

void grue_goal_sleep(grue_context *context, grue_time until) {
    if (!in_goal(context)) return;
    gr_think_of(context)->slept = true;
    gr_wake_by(gr_think_of(context), until < 0 ? 0 : until);
}

grue_result grue_goal_fail(grue_context *context, const char *reason) {
    if (!context) return GRUE_FAILED;
    gr_think *think = gr_think_of(context);
    gr_lane *lane = think->context.lane;
    think->reason = NULL;
    if (reason && gr_tracing(lane, GRUE_TRACE_EVENTS)) {
        size_t length = strlen(reason);
        if (length >= sizeof think->reason_text) length = sizeof think->reason_text - 1;
        while (length > 0 && (reason[length] & 0xC0) == 0x80) length--; /* keep characters whole */
        memmove(think->reason_text, reason, length);
        think->reason_text[length] = 0;
        think->reason = think->reason_text;
    }
    return GRUE_FAILED;
}

static grue_trace *trace_at(grue_context *context, const char *event, grue_source source) {
    const gr_context *mind = gr_context_of(context);
    grue_trace *trace = gr_trace(mind->lane, GRUE_TRACE_EVENTS, mind->slot, event, NULL);
    if (trace) trace->source = source;
    return trace;
}

grue_result grue_goal_error(grue_context *context, grue_source source, const char *reason) {
    if (!context) return GRUE_FAILED;
    gr_trace_copy(gr_context_of(context)->lane, trace_at(context, "error", source), "reason",
                  reason);
    return grue_goal_fail(context, reason);
}

void grue_goal_chose(grue_context *context, grue_source source, const char *option, double odds,
                     double roll) {
    if (!in_goal(context)) return;
    grue_trace *trace = trace_at(context, "choose", source);
    gr_trace_text(trace, "goal", gr_call_at(peek(context), peek(context)->at)->name);
    gr_trace_copy(gr_context_of(context)->lane, trace, "option", option);
    gr_trace_number(trace, "odds", odds);
    gr_trace_number(trace, "roll", roll);
}
