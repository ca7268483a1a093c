#include "mind/orders.h"

enum { WAITING, RUNNING, SUSPENDED };

/* An actor has at most one. */
typedef struct order {
    grue_time since; /* when it was last suspended */
    grue_id calls;
    grue_id state; /* the brain's when it began, to resume in */
    uint32_t id, breaks;
    uint16_t item; /* the step to begin with */
    uint8_t phase;
    bool resumes;
} order;

typedef struct orders {
    gr_table orders, order_args;
} orders;

static orders *orders_of(const grue_world *world) { return world->states[GR_MODULE_ORDERS]; }

static order *order_of(const grue_world *world, uint32_t slot) {
    int32_t count = 0;
    return gr_list(&orders_of(world)->orders, slot, &count);
}

bool gr_has_order(const grue_world *world, uint32_t slot) { return order_of(world, slot) != NULL; }

bool gr_lane_has_orders(const gr_lane *lane) {
    return gr_lane_has_lists(&orders_of(lane->world)->orders, lane->first);
}

static void announce(gr_lane *lane, uint32_t slot, const order *ended, grue_order_end end,
                     const char *reason) {
    static const char *const names[] = {"done", "failed", "broken", "suspended", "cancelled"};
    grue_intent *intent = gr_intend(lane, GRUE_INTENT_ORDER_ENDED, slot);
    if (intent) {
        intent->id = ended->id;
        intent->detail = (int32_t)end;
    }
    grue_trace *trace = gr_trace(lane, GRUE_TRACE_EVENTS, slot, "order", NULL);
    const grue_calls *calls = gr_calls_by_id(lane->world->pack, ended->calls);
    if (trace && calls) trace->source = calls->source;
    gr_trace_text(trace, "result", names[end]);
    if (calls) gr_trace_text(trace, "goal", calls->text);
    gr_trace_copy(lane, trace, "reason", reason);
}

static void close_order(gr_lane *lane, uint32_t slot, grue_order_end end, const char *reason) {
    const order *ended = order_of(lane->world, slot);
    if (!ended) return;
    announce(lane, slot, ended, end, reason);
    gr_table_wipe(&orders_of(lane->world)->orders, slot);
    gr_table_wipe(&orders_of(lane->world)->order_args, slot);
}

void gr_order_ended(gr_think *think, grue_order_end end) {
    const order *running = order_of(think->context.world, think->context.slot);
    if (running && running->phase == RUNNING)
        close_order(think->context.lane, think->context.slot, end,
                    end == GRUE_ORDER_FAILED ? think->reason : NULL);
}

/* The goal itself is abandoned in the next think, which finds it without a running order. */
void gr_cancel_order(gr_lane *lane, uint32_t slot) {
    close_order(lane, slot, GRUE_ORDER_CANCELLED, NULL);
    gr_wake(lane->world, slot);
}

uint32_t gr_give_order(gr_lane *lane, uint32_t slot, const grue_order *given) {
    orders *self = orders_of(lane->world);
    gr_cancel_order(lane, slot);
    order *added = gr_list_add(&self->orders, slot);
    if (!added || !gr_list_assign(&self->order_args, slot, given->args, given->arg_count)) {
        gr_table_wipe(&self->orders, slot);
        lane->failed = true;
        return 0;
    }
    uint32_t id = (uint32_t)(gr_clock_of(lane->world)->serial++ % UINT32_MAX) + 1;
    *added = (order){.calls = given->calls->id,
                     .state = GRUE_NONE,
                     .id = id,
                     .breaks = given->breaks,
                     .resumes = given->resumes};
    return id;
}

static bool breaks(const order *running, grue_id event) {
    return event == GRUE_EVENT_DISABLED ||
           (event == GRUE_EVENT_DAMAGED && running->breaks & GRUE_BREAK_ON_DAMAGE) ||
           (event == GRUE_EVENT_SPOTTED && running->breaks & GRUE_BREAK_ON_SPOTTING);
}

/* It resumes at the step it was on. An order that is just a goal of plain steps resumes within
 * them. */
static void keep_place(const gr_think *think, order *running) {
    if (think->frame_count == 0) return;
    const gr_call *call = gr_call_at(think, 0);
    const gr_goal *goal = call->kind == GR_CALL_GOAL ? &think->minds->goals[call->id] : NULL;
    bool plain =
        goal && !call->arg_count && !goal->while_ && !goal->timeout && !goal->interrupts.count;
    int32_t frame = plain && think->calls[0]->count == 1 && think->frame_count > 1 &&
                    think->calls[1] == goal->steps;
    running->calls = think->frames[frame].calls;
    running->item = think->frames[frame].item;
}

void gr_order_feel(gr_think *think, const grue_event *event) {
    gr_context *context = &think->context;
    order *running = order_of(context->world, context->slot);
    bool died = event->event == GRUE_EVENT_DIED;
    if (!running || !(died || (running->phase == RUNNING && breaks(running, event->event)))) return;
    const char *reason = gr_tracing(context->lane, GRUE_TRACE_EVENTS)
                             ? grue_pack_name(context->world->pack, "events", event->event)
                             : NULL;
    if (running->resumes && !died) {
        running->phase = SUSPENDED;
        running->since = context->world->now;
        keep_place(think, running);
        announce(context->lane, context->slot, running, GRUE_ORDER_SUSPENDED, reason);
    } else {
        close_order(context->lane, context->slot, GRUE_ORDER_BROKEN, reason);
    }
    if (gr_mind_of(context->world, context->slot)->role == GR_ORDER_ROLE) gr_drop_top(think);
}

/* The brain gets the step in which the order broke, and keeps control until it has settled. */
static bool may_resume(gr_think *think, const order *waiting) {
    const grue_world *world = think->context.world;
    const gr_mind *mind = gr_mind_of(world, think->context.slot);
    if (waiting->since == world->now) gr_wake_by(think, 0);
    return waiting->since < world->now && mind->state == waiting->state &&
           mind->role <= GR_STATE_ROLE;
}

void gr_order_think(gr_think *think) {
    gr_context *context = &think->context;
    const grue_world *world = context->world;
    const gr_mind *mind = gr_mind_of(world, context->slot);
    order *waiting = order_of(world, context->slot);
    if (waiting && waiting->phase == RUNNING) return;
    if (mind->role == GR_ORDER_ROLE) gr_drop_top(think);
    if (!waiting) return;
    const grue_calls *calls = gr_calls_by_id(world->pack, waiting->calls);
    uint32_t flags = world->bodies[context->slot].flags;
    if (flags & GR_DEAD || !calls) {
        close_order(context->lane, context->slot, GRUE_ORDER_FAILED,
                    calls ? "it is dead" : "its goal is gone");
        return;
    }
    if (flags & GR_DISABLED || (waiting->phase == SUSPENDED && !may_resume(think, waiting))) return;
    int32_t count = 0;
    const grue_value *args = gr_list(&orders_of(world)->order_args, context->slot, &count);
    if (!gr_take_over(think, GR_ORDER_ROLE, calls, args, count)) return;
    think->frames[0].item = waiting->item;
    waiting->state = mind->state;
    waiting->phase = RUNNING;
}

static const gr_column order_columns[] = {
    GR_COLUMN(order, since, GR_U64),
    GR_COLUMN(order, calls, GR_NAME, "calls"),
    GR_COLUMN(order, state, GR_NAME, "states"),
    GR_COLUMN(order, id, GR_U32),
    GR_COLUMN(order, breaks, GR_U32),
    GR_COLUMN(order, item, GR_U16),
    GR_COLUMN(order, phase, GR_U8),
    GR_COLUMN(order, resumes, GR_U8),
};
static const gr_column arg_columns[] = {{"value", 0, GR_VALUE}};
static const gr_table_def tables[] = {
    GR_TABLE(orders, orders, GR_LISTS, order, order_columns),
    GR_TABLE(orders, order_args, GR_LISTS, grue_value, arg_columns),
};

const gr_module gr_orders_module = {.size = sizeof(orders),
                                    .tables = tables,
                                    .table_count = GR_COUNT(tables),
                                    .removed = gr_cancel_order};
