/* The public calls that command a mind or look into it. */
#include "mind/orders.h"
#include "mind/wheel.h"
#include "state/nearby.h"
#include "world/tape.h"
#include "world/units.h"

#include <string.h>

static grue_order default_order(void) { return (grue_order){.breaks = GRUE_BREAK_ON_DAMAGE}; }

void grue_order_defaults(grue_order *order, size_t size) {
    grue_order defaults = default_order();
    grue_sized_give(order, size, &defaults, sizeof defaults);
}

/* Calls from another pack, such as the one before a reload, have ids that mean something else. */
static bool belongs(const grue_world *world, const grue_calls *calls) {
    return calls && gr_calls_by_id(world->pack, calls->id) == calls;
}

static bool for_scripts(const grue_calls *calls) {
    for (int32_t i = 0; i < calls->count; i++)
        if (calls->items[i].kind == GR_CALL_VERB && calls->items[i].verb->flags & GRUE_FOR_SCRIPTS)
            return true;
    return false;
}

static grue_status resolve(const grue_world *world, grue_order *order) {
    if (order->breaks & ~(uint32_t)(GRUE_BREAK_ON_DAMAGE | GRUE_BREAK_ON_SPOTTING))
        return GRUE_ERROR_ARGUMENT;
    if (order->calls) {
        if (order->goal || order->arg_count || !belongs(world, order->calls))
            return GRUE_ERROR_ARGUMENT;
    } else {
        if (!order->goal) return GRUE_ERROR_ARGUMENT;
        order->calls = gr_calls_by_name(world->pack, order->goal);
        if (!order->calls) return GRUE_ERROR_NOT_FOUND;
        if (!gr_args_fit(world, order->calls->items, order->args, order->arg_count))
            return GRUE_ERROR_ARGUMENT;
    }
    return for_scripts(order->calls) ? GRUE_ERROR_ARGUMENT : GRUE_OK;
}

grue_status grue_actor_order(grue_world *world, grue_actor actor, const grue_order *given,
                             uint32_t *id) {
    given = GR_IN(gr_order_in, world, given, &(grue_order){0}, (grue_value[GRUE_MAX_PARAMS]){0});
    GR_RECORD(world, actor, given);
    grue_order order = default_order();
    grue_status status = gr_check_actor(world, actor);
    if (!status)
        status = grue_sized_take(&order, sizeof order, given) ? resolve(world, &order)
                                                              : GRUE_ERROR_ARGUMENT;
    uint32_t made = status ? 0 : gr_give_order(&world->lane, actor.slot, &order);
    if (id) *id = made;
    return status ? status : gr_outcome(world);
}

grue_status grue_actor_cancel_order(grue_world *world, grue_actor actor) {
    GR_RECORD(world, actor);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    gr_cancel_order(&world->lane, actor.slot);
    return gr_outcome(world);
}

bool grue_calls_are_instant(const grue_calls *calls) { return calls && calls->instant; }

static grue_status check_self(const grue_world *world, grue_actor self) {
    return self.generation ? gr_check_actor(world, self) : gr_check_world(world);
}

/* A step at a time, as a recording treats the game's own verbs differently. */
static bool run_step(gr_think *think, const grue_calls *calls, int32_t item) {
    grue_world *world = think->context.world;
    grue_actor self = think->context.base.self;
    bool skipped = gr_tape_skips(world, &calls->items[item]);
    if (!skipped) GR_RECORD(world, calls->id, item, self);
    bool done = gr_run_instant(think, &(grue_calls){calls->id, 1, &calls->items[item]}, 0) >= 0;
    uint32_t slot = gr_slot(world, self);
    const grue_random *random =
        slot == GR_NOBODY ? &gr_clock_of(world)->random : &world->own[slot].random;
    if (skipped) GR_RECORD_AS("run_draws", world, self, random->counter);
    return done;
}

grue_status grue_world_run(grue_world *world, const grue_calls *calls, grue_actor self) {
    grue_status status = check_self(world, self);
    if (status) return status;
    if (!belongs(world, calls) || !calls->instant) return GRUE_ERROR_ARGUMENT;
    gr_think think;
    gr_think_init(&think, &world->lane, gr_slot(world, self));
    bool failed = false;
    for (int32_t i = 0; i < calls->count && !failed; i++) failed = !run_step(&think, calls, i);
    status = gr_outcome(world);
    return status ? status : failed ? GRUE_ERROR_NOT_FOUND : GRUE_OK;
}

typedef struct listener {
    grue_term_fn *term;
    void *user;
} listener;

static void pass_on(void *user, const grue_expr *term, const grue_value *value) {
    const listener *to = user;
    to->term(to->user, gr_expr_text(term), value);
}

grue_status grue_world_explain(grue_world *world, const grue_expr *expr, grue_actor self,
                               grue_value *value, grue_term_fn *term, void *user) {
    grue_status status = check_self(world, self);
    if (status) return status;
    if (!expr || !value) return GRUE_ERROR_ARGUMENT;
    gr_think think;
    gr_think_init(&think, &world->lane, gr_slot(world, self));
    gr_nearby_refresh(&world->lane);
    grue_random spare = *think.context.base.random;
    think.context.base.random = &spare;
    *value = (grue_value){0};
    if (term) {
        gr_eval_explained(&think.context.base, expr, value, pass_on, &(listener){term, user});
    } else {
        gr_eval(&think.context.base, expr, value);
    }
    gr_value_out(world, value);
    return gr_outcome(world);
}

grue_status grue_world_evaluate(grue_world *world, const grue_expr *expr, grue_actor self,
                                grue_value *value) {
    return grue_world_explain(world, expr, self, value, NULL, NULL);
}

/* Opens the goal's frame without starting it, with the arguments it is running with if it is. */
static bool open_goal(gr_think *think, grue_id goal) {
    gr_load_frames(think);
    for (think->at = 0; think->at < think->frame_count; think->at++)
        if (gr_goal_frame(think, think->at) == think->at &&
            gr_call_at(think, think->at)->id == goal)
            return true;
    const grue_pack *pack = think->context.world->pack;
    const grue_calls *calls = gr_calls_by_name(pack, grue_pack_name(pack, "goals", goal));
    think->at = think->frame_count = think->value_count = 0;
    if (!calls || calls->items->kind != GR_CALL_GOAL || !gr_insert_frame(think, 0, calls, 0) ||
        !gr_resize_values(think, 0, calls->items->arg_count))
        return false;
    gr_evaluate_args(think, calls->items, gr_values_at(think, 0), 0);
    think->frames[0].flags = GR_BEGUN;
    return true;
}

static grue_status weigh_odds(grue_world *world, grue_actor actor, grue_id goal,
                              gr_stand_in *stand_in, grue_odds *odds, int32_t capacity,
                              int32_t *count) {
    grue_status status =
        gr_can_list(odds, capacity, count) ? gr_check_actor(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    const gr_wheel *wheel =
        grue_pack_name(world->pack, "goals", goal) ? gr_wheel_of(world, goal) : NULL;
    gr_think think;
    gr_think_init(&think, &world->lane, actor.slot);
    gr_nearby_refresh(&world->lane);
    grue_random spare = *think.context.base.random;
    think.context.base.random = &spare;
    think.context.base.stand_in = stand_in;
    if (!wheel || !open_goal(&think, goal)) return GRUE_ERROR_NOT_FOUND;
    double weights[GR_MAX_OPTIONS] = {0};
    grue_trace_level level = world->def.trace;
    world->def.trace = GRUE_TRACE_OFF;
    double total = gr_weigh_wheel(&think, goal, weights);
    world->def.trace = level;
    *count = wheel->options.count;
    for (int32_t i = 0; i < *count && i < capacity; i++)
        odds[i] =
            (grue_odds){wheel->options.keys[i], weights[i], total > 0 ? weights[i] / total : 0};
    status = gr_outcome(world);
    return total < 0 ? GRUE_ERROR_CONTENT : status;
}

grue_status grue_actor_odds(grue_world *world, grue_actor actor, grue_id goal, grue_odds *odds,
                            int32_t capacity, int32_t *count) {
    return weigh_odds(world, actor, goal, NULL, odds, capacity, count);
}

grue_status grue_actor_odds_if(grue_world *world, grue_actor actor, grue_id goal, const char *term,
                               double number, bool *read, grue_odds *odds, int32_t capacity,
                               int32_t *count) {
    if (!term || !read || !isfinite(number)) return GRUE_ERROR_ARGUMENT;
    gr_stand_in stand_in = {strncmp(term, "self.", 5) == 0 ? term + 5 : term, number, false};
    grue_status status = weigh_odds(world, actor, goal, &stand_in, odds, capacity, count);
    *read = stand_in.read;
    return status;
}

const char *grue_expr_text(const grue_expr *expr) { return expr ? gr_expr_text(expr) : NULL; }

grue_status grue_world_set_trace(grue_world *world, grue_trace_level level) {
    grue_status status = gr_check_world(world);
    if (!status && (uint32_t)level > GRUE_TRACE_DECISIONS) status = GRUE_ERROR_ARGUMENT;
    if (!status) world->def.trace = level;
    return status;
}

const grue_trace *grue_world_trace(grue_world *world, int32_t *count) {
    if (count) *count = 0;
    if (gr_check_world(world) || !count) return NULL;
    *count = world->trace_read = world->lane.trace.count;
    return world->lane.trace.items;
}

const grue_trace_field *grue_trace_get(const grue_trace *trace, const char *key) {
    for (int32_t i = 0; trace && key && i < trace->field_count; i++)
        if (strcmp(trace->fields[i].key, key) == 0) return &trace->fields[i];
    return NULL;
}

grue_status grue_actor_goal(const grue_world *world, grue_actor actor, int32_t index,
                            grue_goal_info *out, size_t size) {
    grue_status status =
        gr_can_fill(out, size) ? gr_check_actor(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    gr_frame frames[GR_MAX_FRAMES];
    int32_t count = gr_view_frames(world, actor.slot, frames);
    if (index < 0 || index >= count) return GRUE_ERROR_NOT_FOUND;
    const gr_frame *frame = &frames[index];
    const grue_calls *calls = gr_calls_by_id(world->pack, frame->calls);
    if (frame->item >= calls->count) return GRUE_ERROR_NOT_FOUND;
    const gr_call *call = &calls->items[frame->item];
    grue_goal_info info = {
        0, call->name, call->source, frame->depth, frame->flags & GR_BEGUN, frame->began};
    return grue_sized_give(out, size, &info, sizeof info);
}
