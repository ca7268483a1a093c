/* A goal tree is kept whole or not at all: if any frame no longer fits its call, those that still
 * do are ended, whatever the rest held is let go, and the state starts its goal again. */
#include "mind/mend.h"

#include "mind/actions.h"
#include "space/motion.h"
#include "state/marks.h"
#include "state/renames.h"

/* ---- Checks ---- */

typedef struct tree {
    const gr_frame *frames;
    const grue_value *values;
    int32_t frame_count, value_count;
    gr_room rooms[2];
} tree;

static void view_tree(const grue_world *world, uint32_t slot, tree *seen) {
    const gr_minds *minds = gr_minds_of(world);
    seen->frames = gr_view_rows(world, &minds->frames, slot, &seen->rooms[0], &seen->frame_count);
    seen->values =
        gr_view_rows(world, &minds->frame_values, slot, &seen->rooms[1], &seen->value_count);
}

static bool is_a_tree(const grue_world *world, uint32_t slot) {
    tree seen;
    view_tree(world, slot, &seen);
    return gr_is_a_tree(seen.frames, seen.frame_count, seen.value_count);
}

/* A verb may reuse an argument for something else, but it indexes the content by a name. */
static bool values_fit(const gr_call *call, const grue_value *values, int32_t count) {
    for (int32_t i = 0; values && i < count; i++) {
        if (values[i].type == GRUE_VALUE_NONE && values[i].kind == GR_LOST_KIND) return false;
        if (i >= call->arg_count || !call->params) continue;
        gr_value_type type = call->params[i].type;
        bool strict = call->kind == GR_CALL_GOAL || type.type >= GRUE_VALUE_NAME;
        if (strict && !gr_value_suits(type, &values[i])) return false;
    }
    return true;
}

static bool frame_fits(const grue_world *world, const gr_frame *frame, const grue_value *values) {
    const grue_calls *calls = gr_calls_by_id(world->pack, frame->calls);
    if (!calls) return false;
    for (int32_t i = 0; i < calls->count; i++)
        if (calls->items[i].kind == GR_CALL_VERB && calls->items[i].verb->flags & GRUE_FOR_SCRIPTS)
            return false;
    bool begun = frame->flags & GR_BEGUN;
    if (frame->item >= calls->count) return !frame->item && !begun && !frame->value_count;
    const gr_call *call = &calls->items[frame->item];
    const grue_verb *verb = gr_verb_of(gr_minds_of(world), call);
    if (begun ? !verb || frame->value_count != call->arg_count + verb->locals
              : frame->value_count > call->arg_count)
        return false;
    return values_fit(call, values, frame->value_count);
}

static bool frames_fit(const grue_world *world, uint32_t slot) {
    tree seen;
    view_tree(world, slot, &seen);
    for (int32_t i = 0, first = 0; i < seen.frame_count; first += seen.frames[i++].value_count)
        if (!frame_fits(world, &seen.frames[i], seen.values + first)) return false;
    return true;
}

typedef struct order_tables {
    gr_table *orders, *args;
} order_tables;

static order_tables orders_of(const grue_world *world) {
    return (order_tables){gr_table_named(world, "orders"), gr_table_named(world, "order_args")};
}

/* One whose calls are gone fits, as it fails by itself. */
static bool order_fits(const grue_world *world, order_tables tables, uint32_t slot) {
    if (gr_list_count(tables.orders, slot) == 0) return true;
    int32_t count = 0;
    const grue_value *args = gr_list(tables.args, slot, &count);
    gr_frame frame = {.calls = GR_CELL(grue_id, tables.orders, slot, 0, "calls"),
                      .item = GR_CELL(uint16_t, tables.orders, slot, 0, "item"),
                      .value_count = (uint8_t)count};
    return frame.calls == GRUE_NONE || frame_fits(world, &frame, args);
}

void gr_check_minds(gr_audit *audit) {
    const grue_world *world = audit->world;
    order_tables orders = orders_of(world);
    GR_EACH_SLOT(world, slot) {
        if (!is_a_tree(world, slot))
            gr_fault(audit, slot, "its goals do not form a tree");
        else if (!audit->unmended && !frames_fit(world, slot))
            gr_fault(audit, slot, "a goal does not fit its steps");
        else if (!audit->unmended && !order_fits(world, orders, slot))
            gr_fault(audit, slot, "its order does not fit its steps");
    }
}

/* ---- Ending goals that may no longer exist ---- */

static void end_what_fits(gr_think *think) {
    for (int32_t i = think->frame_count - 1; i >= 0; i--)
        if (!frame_fits(think->context.world, &think->frames[i], gr_values_at(think, i)))
            gr_remove_frame(think, i);
    while (think->frame_count) gr_drop_frame(think, 0);
    gr_store_frames(think);
}

static void let_go(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    gr_move_stop(lane, slot);
    gr_face_release(lane, slot);
    gr_marks_release(world, slot);
    gr_cancel_action(lane, slot, GR_CELL(uint32_t, gr_table_named(world, "doings"), slot, 0, "id"),
                     false);
    gr_table_wipe(gr_table_named(world, "role_tickets"), slot);
}

/* It waits to start again, at the step that it was on. */
static void rewind_order(const gr_think *think) {
    const gr_table *orders = orders_of(think->context.world).orders;
    uint32_t slot = think->context.slot;
    if (gr_list_count(orders, slot) == 0) return;
    GR_CELL(uint8_t, orders, slot, 0, "phase") = 0;
    if (think->frame_count && think->frames[0].calls == GR_CELL(grue_id, orders, slot, 0, "calls"))
        GR_CELL(uint16_t, orders, slot, 0, "item") = think->frames[0].item;
}

static void drop_goals(gr_audit *audit, uint32_t slot) {
    gr_think think;
    gr_think_init(&think, audit->lane, slot);
    gr_load_frames(&think);
    gr_mind *mind = gr_mind_of(audit->world, slot);
    if (mind->role == GR_ORDER_ROLE) rewind_order(&think);
    mind->role = GR_NO_ROLE;
    end_what_fits(&think);
    let_go(audit->lane, slot);
    audit->restarted[slot] = true;
}

/* ---- States ---- */

/* A brain that starts again has missed the events that would have taken it out of its start. */
static void retell(gr_lane *lane, uint32_t slot) {
    const gr_body *body = &lane->world->bodies[slot];
    grue_event event = gr_event(body->flags & GR_DEAD ? GRUE_EVENT_DIED : GRUE_EVENT_DISABLED);
    event.at = body->position;
    if (body->flags & (GR_DEAD | GR_DISABLED)) {
        gr_post(lane, slot, &event);
        return;
    }
    int32_t count = 0;
    const gr_belief *beliefs = gr_beliefs(lane->world, slot, &count);
    event.event = GRUE_EVENT_SPOTTED;
    for (int32_t i = 0; i < count; i++) {
        event.source = beliefs[i].who;
        event.at = beliefs[i].position;
        if (beliefs[i].flags & GR_SPOTTED) gr_post(lane, slot, &event);
    }
}

/* States share one vocabulary, so a name that this brain gave up may live on in another. */
static bool keep_state(grue_world *world, uint32_t slot) {
    gr_mind *mind = gr_mind_of(world, slot);
    grue_id wanted = world->actors[slot].brain;
    grue_id running = mind->brain == GRUE_NONE ? wanted : mind->brain;
    if (running == GRUE_NONE) return true;
    const gr_brain *brain = &gr_minds_of(world)->brains[running];
    if (mind->state == GRUE_NONE) return mind->brain == GRUE_NONE && !mind->role;
    if (gr_find_state(brain, mind->state)) return true;
    const char *now =
        gr_renamed(world->pack, "states", grue_pack_name(world->pack, "states", mind->state));
    grue_id state = grue_pack_find(world->pack, "states", now);
    if (state == GRUE_NONE || !gr_find_state(brain, state)) return false;
    world->actors[slot].state = mind->state = state;
    return true;
}

static void restart_brain(gr_audit *audit, uint32_t slot) {
    grue_world *world = audit->world;
    gr_mind *mind = gr_mind_of(world, slot);
    grue_id brain = world->actors[slot].brain;
    drop_goals(audit, slot);
    mind->brain = mind->state = GRUE_NONE;
    if (brain != GRUE_NONE && gr_minds_of(world)->brains[brain].whole)
        mind->state = gr_minds_of(world)->brains[brain].start;
    world->actors[slot].state = mind->state;
    retell(audit->lane, slot);
    gr_note(audit, slot, "restarted", "its state is gone, so its brain starts again");
}

/* What was worked out from the content as a state or goal began. */
static void refresh(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    gr_think think;
    gr_think_init(&think, lane, slot);
    const gr_state *state = gr_state_of(world, slot);
    const gr_acuity_def *senses = state ? &state->senses : NULL;
    if (state && !senses->source)
        senses = &think.minds->brains[gr_mind_of(world, slot)->brain].senses;
    gr_set_acuity(&think.context, senses);
    world->bodies[slot].flags &= ~(uint32_t)GR_DOWN;
    if (state && state->down) world->bodies[slot].flags |= GR_DOWN;
    if (gr_action_in_progress(world, slot) == GRUE_NONE) gr_motion_lock(lane, slot, 0);
    gr_load_frames(&think);
    for (think.at = 0; think.at < think.frame_count; think.at++) {
        gr_frame *frame = &think.frames[think.at];
        if (frame->deadline || gr_goal_frame(&think, think.at) != think.at) continue;
        const grue_expr *timeout = think.minds->goals[gr_call_at(&think, think.at)->id].timeout;
        if (timeout)
            frame->deadline =
                gr_later(frame->began, gr_micros(gr_eval_number(&think.context.base, timeout)));
    }
    gr_store_frames(&think);
}

void gr_mend_minds(gr_audit *audit) {
    grue_world *world = audit->world;
    order_tables orders = orders_of(world);
    GR_EACH_SLOT(world, slot) {
        if (!keep_state(world, slot)) {
            restart_brain(audit, slot);
        } else if (!frames_fit(world, slot)) {
            drop_goals(audit, slot);
            gr_note(audit, slot, "restarted",
                    "the goal it was running is gone or has other steps, so it starts afresh");
        }
        if (!order_fits(world, orders, slot))
            GR_CELL(grue_id, orders.orders, slot, 0, "calls") = GRUE_NONE;
        refresh(audit->lane, slot);
    }
}
