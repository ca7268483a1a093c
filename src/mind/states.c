/* One think: events, then rules that watch, then goals; again for as long as something ends. */
#include "mind/actions.h"
#include "mind/choose.h"
#include "mind/orders.h"

static gr_mind *mind_of(const gr_think *think) {
    return gr_mind_of(think->context.world, think->context.slot);
}

const gr_state *gr_state_of(const grue_world *world, uint32_t slot) {
    const gr_mind *mind = gr_mind_of(world, slot);
    return mind->brain == GRUE_NONE
               ? NULL
               : gr_find_state(&gr_minds_of(world)->brains[mind->brain], mind->state);
}

/* ---- The top goal ---- */

void gr_drop_top(gr_think *think) {
    gr_mind *mind = mind_of(think);
    if (think->frame_count) gr_drop_frame(think, 0);
    if (mind->role == GR_ORDER_ROLE) gr_order_ended(think, GRUE_ORDER_BROKEN);
    mind->role = GR_NO_ROLE;
    think->at = -1;
}

bool gr_take_over(gr_think *think, gr_role role, const grue_calls *calls, const grue_value *args,
                  int32_t arg_count) {
    if (mind_of(think)->role > (uint32_t)role) return false;
    gr_drop_top(think);
    if (gr_push_frame(think, -1, calls, args, arg_count, GRUE_QUEUE_BACK) < 0) return false;
    mind_of(think)->role = role;
    return true;
}

/* ---- Changing state ---- */

static void enter(gr_think *think, grue_id name) {
    gr_mind *mind = mind_of(think);
    mind->state = name;
    mind->entered = think->context.world->now;
    const gr_state *state = think->state = gr_state_of(think->context.world, think->context.slot);
    gr_set_acuity(&think->context,
                  state ? gr_senses_in(&think->minds->brains[mind->brain], state) : NULL);
    if (state && state->enter) (void)gr_run_instant(think, state->enter, 0);
}

static void leave(gr_think *think) {
    const gr_state *state = think->state;
    if (mind_of(think)->role < GR_SKILL_ROLE) gr_drop_top(think);
    if (!state) return;
    if (state->leave) (void)gr_run_instant(think, state->leave, 0);
    /* Its own watches may fire afresh on the next visit. */
    for (int32_t i = 0; i < state->rules.count; i++) {
        const gr_row *row = &((const gr_rule *)state->rules.items)[i].row;
        if (!row->cooldown && !row->events.count && gr_timer_until(think, row->site))
            gr_set_timer(think, row->site, 0);
    }
}

static void trace_change(gr_think *think, grue_id to, const grue_node *source) {
    gr_lane *lane = think->context.lane;
    grue_id from = mind_of(think)->state;
    if (from == to || from == GRUE_NONE) return;
    grue_trace *trace = gr_trace(lane, GRUE_TRACE_EVENTS, think->context.slot, "state", source);
    gr_trace_name(lane, trace, "from", "states", from);
    gr_trace_name(lane, trace, "to", "states", to);
    if (think->event) gr_trace_name(lane, trace, "on", "events", think->event->event);
}

/* Takes up the brain that it should be running, keeping its state if the brain has one so named. */
static void adopt_brain(gr_think *think) {
    gr_mind *mind = mind_of(think);
    grue_id wanted = think->context.world->actors[think->context.slot].brain;
    if (wanted != GRUE_NONE && !think->minds->brains[wanted].whole) wanted = GRUE_NONE;
    if (mind->brain == wanted && (wanted == GRUE_NONE || think->state)) return;
    const gr_brain *brain = wanted == GRUE_NONE ? NULL : &think->minds->brains[wanted];
    grue_id to = !brain                              ? GRUE_NONE
                 : gr_find_state(brain, mind->state) ? mind->state
                                                     : brain->start;
    leave(think);
    trace_change(think, to, brain ? brain->source : NULL);
    if (mind->brain != GRUE_NONE && mind->brain != wanted)
        gr_notice_afresh(think->context.world, think->context.slot);
    mind->brain = wanted;
    enter(think, to);
}

/* ---- Rules ---- */

/* Instant steps come before the change of state. Any that take time run first in the new one. */
static bool fire(gr_think *think, const gr_rule *rule) {
    const grue_calls *calls = rule->row.calls;
    gr_row_taken(think, &rule->row);
    int32_t rest = calls ? gr_run_instant(think, calls, 0) : -1;
    bool lasting = calls && rest >= 0 && rest < calls->count;
    if (!lasting && rule->to == GRUE_NONE) return false;
    if (think->event) gr_keep_event(think);
    if (rule->to != GRUE_NONE) {
        think->budget -= think->budget >= GR_STATE_COST ? GR_STATE_COST : 0;
        (void)gr_spend_start(think, grue_node_source(rule->row.source));
        leave(think);
        trace_change(think, rule->to, rule->row.source);
        enter(think, rule->to);
    }
    if (lasting && gr_take_over(think, GR_REACTION_ROLE, calls, NULL, 0))
        think->frames[0].item = (uint16_t)rest;
    return true;
}

static bool passes(gr_think *think, const gr_rule *rule) {
    gr_lane *lane = think->context.lane;
    const char *objection = gr_row_objection(think, &rule->row, false);
    if (!gr_tracing(lane, GRUE_TRACE_DECISIONS)) return !objection;
    grue_trace *trace =
        gr_trace(lane, GRUE_TRACE_DECISIONS, think->context.slot, "rule", rule->row.source);
    if (think->event) gr_trace_name(lane, trace, "on", "events", think->event->event);
    gr_trace_name(lane, trace, "to", "states", rule->to);
    gr_trace_text(trace, "reason", objection);
    return !objection;
}

/* Every rule that answers the event fires, until one changes what the actor is doing. */
static bool answer(gr_think *think) {
    const gr_state *state = think->state;
    for (int32_t i = 0; state && i < state->answer_count; i++) {
        const gr_rule *rule = state->answers[i];
        if (grue_list_holds(&rule->row.events, think->event->event) && passes(think, rule) &&
            fire(think, rule))
            return true;
    }
    return false;
}

/* A watch that leaves the state as it is, or that rolls, would otherwise do so once a frame. So it
 * fires once each time `when` comes true, or with a `cooldown` that often while it stays true. */
static bool watch_fires(gr_think *think, const gr_rule *rule) {
    const gr_row *row = &rule->row;
    if (gr_row_is_off(think, row)) return false;
    bool once = row->chance || rule->to == GRUE_NONE || rule->to == mind_of(think)->state;
    grue_time held = once || row->cooldown ? gr_timer_until(think, row->site) : 0;
    if (held && row->cooldown) {
        gr_wake_by(think, held);
        return false;
    }
    grue_random before = *think->context.base.random;
    if (!gr_holds(&think->context.base, row->when)) {
        if (held) gr_set_timer(think, row->site, 0);
        return false;
    }
    if (held) return false;
    *think->context.base.random = before; /* it is evaluated again for the record */
    bool passed = passes(think, rule);
    if (row->cooldown) {
        if (!passed) gr_row_taken(think, row);
        gr_wake_by(think, 0);
    } else if (once) {
        gr_set_timer(think, row->site, GRUE_NEVER);
    }
    return passed;
}

static bool watch(gr_think *think) {
    const gr_state *state = think->state;
    if (!state || mind_of(think)->role == GR_SKILL_ROLE) return false;
    for (int32_t i = 0; i < state->watch_count; i++)
        if (watch_fires(think, state->watches[i]) && fire(think, state->watches[i])) return true;
    return false;
}

static void handle(gr_think *think, const grue_event *event) {
    grue_world *world = think->context.world;
    gr_own *own = &world->own[think->context.slot];
    gr_feed_on(&think->context.lane->feed);
    think->event = event;
    think->at = -1;
    if (event->event == GRUE_EVENT_GONE && gr_same(event->source, own->target))
        own->target = (grue_actor){0};
    gr_order_feel(think, event);
    if (!answer(think)) gr_bubble(think);
    for (int32_t i = 0; i < think->minds->listener_count; i++)
        think->minds->listeners[i]->on_event(&think->context, event);
    think->event = NULL;
}

/* ---- Goals ---- */

static bool helpless(const gr_think *think) {
    return think->context.world->bodies[think->context.slot].flags & (GR_DEAD | GR_DISABLED);
}

/* Returns whether the top goal ended. `spent` is the state whose goal has already come and gone in
 * this think: starting it again at once would spin, so that waits for the next step. */
static bool run_top(gr_think *think, const gr_state **spent) {
    gr_mind *mind = mind_of(think);
    const gr_state *state = think->state;
    if (helpless(think) && !(state && state->down && mind->role <= GR_REACTION_ROLE)) {
        bool had_goal = mind->role != GR_NO_ROLE;
        gr_drop_top(think);
        return had_goal;
    }
    bool fresh = mind->role == GR_NO_ROLE;
    if (fresh && state && state->goal && state == *spent) gr_wake_by(think, 0);
    if (fresh && !(state && state->goal && state != *spent &&
                   gr_take_over(think, GR_STATE_ROLE, state->goal, NULL, 0)))
        return false;
    grue_result result = think->frame_count ? gr_run_frame(think, 0) : GRUE_FAILED;
    think->at = -1;
    if (result == GRUE_RUNNING) return false;
    gr_role role = (gr_role)mind->role;
    mind->role = GR_NO_ROLE;
    if (role == GR_ORDER_ROLE)
        gr_order_ended(think, result == GRUE_SUCCEEDED ? GRUE_ORDER_DONE : GRUE_ORDER_FAILED);
    if (role == GR_STATE_ROLE) {
        if (fresh) *spent = state;
        grue_event ended = gr_event(result == GRUE_SUCCEEDED ? GRUE_EVENT_DONE : GRUE_EVENT_FAILED);
        ended.at = think->context.world->bodies[think->context.slot].position;
        handle(think, &ended);
    }
    return true;
}

/* ---- What others see ---- */

static void publish(gr_think *think) {
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    const gr_actor *actor = &world->actors[slot];
    grue_actor target = world->own[slot].target;
    grue_id action = gr_action_in_progress(world, slot);
    if (mind_of(think)->entered != world->now && gr_same(actor->target, target) &&
        actor->action == action)
        return;
    const gr_state *state = gr_state_of(world, slot);
    bool lies = state && state->down, lay = world->bodies[slot].flags & GR_DOWN;
    gr_show(think->context.lane,
            &(gr_showing){target, mind_of(think)->state, action, slot, lies != lay});
}

static bool read_inbox(gr_think *think) {
    bool any = false;
    grue_event event;
    while (think->budget >= 0 && gr_take_event(think->context.world, think->context.slot, &event)) {
        handle(think, &event);
        if (gr_spend_start(think, (grue_source){0})) any = true;
    }
    return any;
}

void gr_think_for(gr_lane *lane, uint32_t slot) {
    gr_think think;
    gr_think_init(&think, lane, slot);
    gr_load_frames(&think);
    bool stirred = lane->world->own[slot].wake == GR_STIRRED;
    lane->world->own[slot].wake = GRUE_NEVER;
    think.state = gr_state_of(lane->world, slot);
    if (stirred && gr_reflex(&think)) return;
    gr_feed_on(&lane->feed);
    adopt_brain(&think);
    gr_follow_action(&think);
    (void)read_inbox(&think);
    const gr_state *spent = NULL;
    for (bool first = true, again = true; again && think.budget >= 0; first = false) {
        while (think.budget >= 0 && watch(&think)) (void)gr_spend_start(&think, (grue_source){0});
        gr_order_think(&think);
        for (int32_t i = 0; first && i < think.minds->thinker_count; i++)
            think.minds->thinkers[i]->on_think(&think.context);
        again = run_top(&think, &spent);
        again |= read_inbox(&think);
    }
    const gr_state *state = think.state;
    if (state && state->polled) gr_wake_by(&think, 0);
    for (int32_t i = 0; i < think.minds->closer_count; i++)
        think.minds->closers[i]->after_think(&think.context);
    gr_store_frames(&think);
    publish(&think);
}
