#include "mind/choose.h"

#include <string.h>

/* ---- Delays ---- */

grue_time gr_timer_until(const gr_think *think, grue_id site) {
    int32_t count = 0;
    const gr_timer *timers = gr_list(&think->minds->timers, think->context.slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (timers[i].site == site && timers[i].until > think->context.world->now)
            return timers[i].until;
    return 0;
}

void gr_set_timer(gr_think *think, grue_id site, grue_time until) {
    const grue_world *world = think->context.world;
    gr_table *table = &gr_minds_of(world)->timers;
    uint32_t slot = think->context.slot;
    for (int32_t i = gr_list_count(table, slot) - 1; i >= 0; i--) {
        int32_t count = 0;
        const gr_timer *timers = gr_list(table, slot, &count);
        if (timers && (timers[i].site == site || timers[i].until <= world->now))
            gr_list_remove(table, slot, i);
    }
    if (until <= world->now) return;
    gr_timer *timer = gr_list_add(table, slot);
    if (timer) *timer = (gr_timer){until, site};
    think->context.lane->failed |= !timer;
}

/* ---- Whether an option can run ---- */

static const char *look_into(gr_think *think, int32_t parent, const grue_calls *calls, bool first,
                             bool *settled);

static const char *look_at(gr_think *think, int32_t frame, bool first, bool *settled) {
    const gr_call *call = gr_call_at(think, frame);
    if (call->instant && call->kind == GR_CALL_VERB && strcmp(call->name, "engage") == 0)
        think->foreseeing = true;
    if (!gr_may_be_hindered(call)) return NULL;
    bool hindered = call->kind == GR_CALL_VERB;
    if (!gr_resize_values(think, frame, call->arg_count + (hindered ? call->verb->locals : 0)))
        return NULL;
    grue_value *values = gr_values_at(think, frame);
    think->at = frame;
    gr_evaluate_args(think, call, values, 0);
    think->frames[frame].flags = GR_BEGUN;
    if (hindered) {
        *settled = true;
        think->context.base.user = call->verb->user;
        return call->verb->hindrance(&think->context.base, values);
    }
    if (call->kind == GR_CALL_VALUE) {
        if (values->type != GRUE_VALUE_GOAL) return "no goal was given for it";
        return look_into(think, frame, gr_calls_by_id(think->context.world->pack, values->name),
                         first, settled);
    }
    const gr_goal *goal = &think->minds->goals[call->id];
    /* Only a goal that comes first is held to its `while`: earlier steps may make it true. */
    if (first && !gr_holds(&think->context.base, goal->while_)) return "its `while` does not hold";
    *settled = !goal->steps;
    return goal->steps ? look_into(think, frame, goal->steps, first, settled) : NULL;
}

/* Borrows a frame, so that arguments can read the parameters around them. */
static const char *look_into(gr_think *think, int32_t parent, const grue_calls *calls, bool first,
                             bool *settled) {
    int32_t frame = parent + 1;
    if (!gr_insert_frame(think, frame, calls, parent < 0 ? 0 : think->frames[parent].depth + 1))
        return NULL;
    const char *hindrance = NULL;
    for (int32_t i = 0; i < calls->count && !hindrance && !*settled; i++) {
        think->frames[frame].item = (uint16_t)i;
        think->frames[frame].flags = 0;
        hindrance = look_at(think, frame, first && i == 0, settled);
    }
    gr_remove_frame(think, frame);
    return hindrance;
}

const char *gr_look_ahead(gr_think *think, const grue_calls *calls) {
    grue_context saved = think->context.base;
    grue_random spare = *saved.random;
    int32_t at = think->at;
    bool settled = false;
    think->context.base.random = &spare;
    const char *hindrance = look_into(think, at, calls, true, &settled);
    think->foreseeing = false;
    think->context.base = saved;
    think->at = at;
    return hindrance;
}

/* ---- The record ---- */

static void trace_term(void *user, const grue_expr *term, const grue_value *value) {
    gr_think *think = user;
    grue_trace *trace =
        gr_trace(think->context.lane, GRUE_TRACE_DECISIONS, think->context.slot, "term", NULL);
    if (trace) trace->source = gr_expr_source(term);
    gr_trace_text(trace, "term", gr_expr_text(term));
    gr_trace_value(trace, "value", *value);
}

double gr_weigh(gr_think *think, const grue_expr *expr) {
    if (!gr_tracing(think->context.lane, GRUE_TRACE_DECISIONS))
        return gr_eval_number(&think->context.base, expr);
    grue_value value = {0};
    gr_eval_explained(&think->context.base, expr, &value, trace_term, think);
    return value.number;
}

bool gr_test(gr_think *think, const grue_expr *expr) {
    if (!expr || !gr_tracing(think->context.lane, GRUE_TRACE_DECISIONS))
        return gr_holds(&think->context.base, expr);
    return gr_weigh(think, expr) != 0;
}

grue_trace *gr_add_option(gr_think *think, const grue_node *source, const char *option,
                          const char *objection) {
    grue_trace *trace =
        gr_trace(think->context.lane, GRUE_TRACE_DECISIONS, think->context.slot, "option", source);
    gr_trace_text(trace, "option", option);
    gr_trace_text(trace, "reason", objection);
    return trace;
}

grue_trace *gr_add_choice(gr_think *think, const grue_node *source, const char *goal,
                          const char *option) {
    grue_trace_level level =
        source && gr_node_is_stock(source) ? GRUE_TRACE_DECISIONS : GRUE_TRACE_EVENTS;
    grue_trace *trace = gr_trace(think->context.lane, level, think->context.slot, "choose", source);
    gr_trace_text(trace, "goal", goal);
    gr_trace_text(trace, "option", option);
    return trace;
}

/* ---- Rows ---- */

const char *gr_row_objection(gr_think *think, const gr_row *row, bool must_run) {
    if (gr_row_is_off(think, row)) return "its `behaviour` is switched off";
    if (row->cooldown && gr_timer_until(think, row->site)) return "it is cooling down";
    if (!gr_test(think, row->when)) return "its `when` does not hold";
    const char *hindrance = must_run ? gr_hindrance(think, row->calls) : NULL;
    if (hindrance || !row->chance) return hindrance;
    double chance = gr_weigh(think, row->chance);
    return grue_random_unit(think->context.base.random) < chance
               ? NULL
               : "it lost the roll of its `chance`";
}

void gr_row_taken(gr_think *think, const gr_row *row) {
    if (!row->cooldown) return;
    grue_time span = gr_micros(gr_eval_number(&think->context.base, row->cooldown));
    gr_set_timer(think, row->site, gr_later(think->context.world->now, span));
}
