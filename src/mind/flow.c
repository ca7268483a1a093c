/* Verbs that wait, branch and combine other goals. */
#include "mind/choose.h"

#define HOOK(name) static grue_result name(grue_context *context, grue_value *args)

/* Runs a goal, or succeeds if there is none. */
static grue_result run(grue_context *context, const grue_value *goal, grue_queue_end end) {
    if (goal->type != GRUE_VALUE_GOAL) return GRUE_SUCCEEDED;
    return grue_goal_push_value(context, goal, end)
               ? grue_goal_fail(context, "too many goals at once")
               : GRUE_RUNNING;
}

/* Whether `span` seconds have passed since the goal began; if not, it sleeps until they have. */
static bool elapsed(grue_context *context, const grue_value *span) {
    gr_think *think = gr_think_of(context);
    grue_time end = gr_later(think->frames[think->at].began, gr_micros(span->number));
    if (think->context.world->now >= end) return true;
    gr_sleep(think, end);
    return false;
}

grue_result gr_update_wait(grue_context *context, grue_value *args) {
    return elapsed(context, args) ? GRUE_SUCCEEDED : GRUE_RUNNING;
}

HOOK(start_require) {
    return args->number ? GRUE_SUCCEEDED
                        : grue_goal_fail(context, "what it requires does not hold");
}

HOOK(start_fail) {
    (void)args;
    return grue_goal_fail(context, "it was told to fail");
}

HOOK(start_when) { return run(context, &args[args->number ? 1 : 2], GRUE_QUEUE_BACK); }

HOOK(start_maybe) {
    bool won = grue_random_unit(context->random) < args->number;
    return run(context, &args[won ? 1 : 2], GRUE_QUEUE_BACK);
}

HOOK(start_first_arg) { return run(context, args, GRUE_QUEUE_BACK); }

HOOK(update_try) {
    if (grue_goal_last(context) == GRUE_SUCCEEDED || args[2].type) return grue_goal_last(context);
    args[2] = gr_bool(true);
    return run(context, &args[1], GRUE_QUEUE_BACK);
}

HOOK(update_repeat) {
    if (grue_goal_last(context) == GRUE_FAILED) return GRUE_FAILED;
    if (args[2].number + 1 > args[1].number) return GRUE_SUCCEEDED;
    args[2] = gr_number(args[2].number + 1);
    return run(context, args, GRUE_QUEUE_BACK);
}

HOOK(start_together) {
    grue_result result = run(context, args, GRUE_QUEUE_BACK);
    for (int32_t i = 1; result == GRUE_RUNNING && i < 3; i++)
        if (run(context, &args[i], GRUE_QUEUE_BESIDE) == GRUE_FAILED) return GRUE_FAILED;
    return result;
}

HOOK(start_within) {
    if (elapsed(context, args)) return GRUE_SUCCEEDED;
    return run(context, &args[1], GRUE_QUEUE_BACK);
}

HOOK(update_within) {
    if (grue_goal_last(context) != GRUE_RUNNING) return grue_goal_last(context);
    return elapsed(context, args) ? GRUE_SUCCEEDED : GRUE_RUNNING;
}

/* The condition is read afresh each time, unlike other arguments. */
static const grue_expr *condition_of(gr_think *think) {
    return gr_call_at(think, think->at)->args[0];
}

static grue_result keep_waiting(grue_context *context, grue_value *args) {
    gr_think *think = gr_think_of(context);
    if (elapsed(context, &args[2])) return grue_goal_fail(context, "it timed out");
    gr_watch(think, condition_of(think));
    return GRUE_RUNNING;
}

HOOK(start_until) {
    if (args->number) return GRUE_SUCCEEDED;
    if (run(context, &args[1], GRUE_QUEUE_BACK) == GRUE_FAILED) return GRUE_FAILED;
    return keep_waiting(context, args);
}

HOOK(update_until) {
    gr_think *think = gr_think_of(context);
    if (condition_of(think) && gr_eval_bool(context, condition_of(think))) return GRUE_SUCCEEDED;
    return grue_goal_last(context) == GRUE_FAILED ? GRUE_FAILED : keep_waiting(context, args);
}

static const grue_verb verbs[] = {
    {"wait(lasts: time = forever)", "Does nothing for a while.", NULL, gr_update_wait},
    {"require(condition: bool)", "Fails unless the condition holds.", start_require},
    {"fail()", "Fails.", start_fail},
    {"when(condition: bool, then: goal, otherwise: goal = none)", "Runs one goal or the other.",
     start_when},
    {"maybe(chance: share, then: goal, otherwise: goal = none)",
     "Runs one goal or the other, on a roll.", start_maybe},
    {"try(goal: goal, otherwise: goal = none)",
     "Runs a goal, and if that fails the other; with no other it succeeds anyway.", start_first_arg,
     update_try, .locals = 1},
    {"repeat(goal: goal, times: number = forever)", "Runs a goal again and again, until it fails.",
     NULL, update_repeat, .locals = 1},
    {"together(goal: goal, beside: goal, also: goal = none)",
     "Runs goals at once, and ends as the first does.", start_together},
    {"at_most(lasts: time, goal: goal)", "Runs a goal, and succeeds if time runs out first.",
     start_within, update_within, .flags = GRUE_VERB_WATCHES},
    {"until(condition: bool, goal: goal = none, timeout: time = forever)",
     "Runs a goal, or waits, and succeeds as soon as the condition holds.", start_until,
     update_until, .flags = GRUE_VERB_WATCHES},
};

grue_status gr_flow_describe(grue_schema *schema) {
    return grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}
