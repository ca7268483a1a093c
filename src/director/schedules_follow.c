/* Following a schedule: claim the place, walk there, turn, and do what the hours say. */
#include "director/schedules_parts.h"
#include "mind/walk_parts.h"
#include "state/marks.h"
#include "state/nearby.h"

#define RETRY GRUE_SECOND /* after finding its place taken or out of reach */

static const gr_hours *hours_now(const grue_world *world, grue_id id, int32_t *index) {
    const gr_schedule *schedule = &gr_schedules_of(world)->schedules[id];
    *index = gr_hours_at(schedule, gr_time_of_day(world));
    return *index < 0 ? NULL : (const gr_hours *)schedule->hours.items + *index;
}

/* Its home outside all hours, and none for hours without a place. */
static grue_value place_for(gr_context *context, const gr_hours *hours) {
    grue_value place = {0};
    if (!hours) return gr_point(context->world->actors[context->slot].home);
    if (hours->at) gr_eval(&context->base, hours->at, &place);
    return place;
}

static const gr_mark *mark_in(const grue_world *world, const grue_value *place) {
    return place->type == GRUE_VALUE_MARK ? gr_mark_find(world, place->mark) : NULL;
}

static gr_follower *enrol(gr_lane *lane, uint32_t slot, grue_id schedule) {
    gr_follower *follower = gr_follower_of(lane->world, slot);
    if (!follower) follower = gr_list_add(&gr_schedules_of(lane->world)->followers, slot);
    if (follower) follower->schedule = schedule;
    lane->failed |= !follower;
    return follower;
}

/* ---- Marks and placing, which need a lane alone ---- */

void gr_schedule_vacate(grue_world *world, uint32_t slot) {
    gr_follower *follower = gr_follower_of(world, slot);
    const gr_mark *held = gr_mark_held(world, slot);
    if (follower && held && held->id == follower->mark) gr_marks_release(world, slot);
    if (follower) follower->mark = 0;
}

static bool occupy(grue_world *world, uint32_t slot, uint64_t mark) {
    gr_follower *follower = gr_follower_of(world, slot);
    if (!follower || !gr_mark_claim(world, mark, slot)) return false;
    follower->mark = mark;
    return true;
}

bool gr_schedule_place(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    grue_id schedule = gr_schedule_of(world, slot);
    gr_body *body = &world->bodies[slot];
    if (schedule == GRUE_NONE || body->flags & (GR_DEAD | GR_PLAYER)) return false;
    if (!enrol(lane, slot, schedule)) return false;
    gr_think think;
    gr_think_init(&think, lane, slot);
    int32_t index = 0;
    const gr_hours *hours = hours_now(world, schedule, &index);
    grue_value place = place_for(&think.context, hours);
    const gr_mark *mark = mark_in(world, &place);
    grue_vec3 at;
    if (!grue_context_locate(&think.context.base, &place, &at)) return false;
    if (mark && !occupy(world, slot, mark->id)) return false;
    if (mark) body->facing = (float)grue_wrap_angle(mark->facing);
    if (!hours) body->facing = world->actors[slot].home_facing;
    body->position = body->previous = gr_on_the_floor(world->pack, at);
    gr_nearby_touch(world, slot);
    gr_wake(world, slot);
    return true;
}

void gr_schedule_warp(gr_lane *lane, uint32_t slot) {
    gr_body *body = &lane->world->bodies[slot];
    grue_vec3 before = body->position;
    float facing = body->facing;
    grue_id warp = gr_schedules_of(lane->world)->warp;
    if (warp == GRUE_NONE || !gr_schedule_place(lane, slot)) return;
    body->facing = facing; /* the output does not carry one, so it turns by itself */
    if (gr_distance(before, body->position) == 0) return;
    grue_value to = gr_point(body->position);
    grue_intent *intent = gr_intend(lane, GRUE_INTENT_OUTPUT, slot);
    if (intent) intent->name = warp;
    gr_intend_values(lane, intent, &to, 1);
    gr_trace_value(gr_trace(lane, GRUE_TRACE_EVENTS, slot, "warp", NULL), "to", to);
}

enum { VACATE, OCCUPY, WARP };

static void commit(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->self);
    if (slot == GR_NOBODY) return;
    if (change->detail == VACATE) gr_schedule_vacate(lane->world, slot);
    if (change->detail == OCCUPY) (void)occupy(lane->world, slot, change->value.mark);
    if (change->detail == WARP) gr_schedule_warp(lane, slot);
}

static void defer(gr_context *context, int32_t what, grue_value value) {
    gr_defer(context->lane,
             &(gr_deferred){
                 .commit = commit, .self = context->base.self, .detail = what, .value = value});
}

void gr_schedule_after_think(gr_context *context) {
    if (!gr_schedules_of(context->world)->count) return;
    const gr_follower *follower = gr_follower_of(context->world, context->slot);
    if (follower && follower->mark && !follower->following) defer(context, VACATE, (grue_value){0});
}

/* ---- The verb ---- */

enum { SCHEDULE, HOURS, STAGE, PLACE, NOT_BEFORE, VALUE_COUNT };
typedef enum stage { SEEKING, WALKING, TURNING, DOING, RESTING } stage;

static void move_on(grue_value *values, stage next) { values[STAGE] = gr_number(next); }

static void hold_until(grue_context *base, grue_value *values, grue_time time) {
    values[NOT_BEFORE] = gr_moment(time);
    grue_goal_sleep(base, time);
}

static void start_over(grue_context *base, grue_value *values, grue_time not_before) {
    grue_goal_clear(base);
    move_on(values, SEEKING);
    values[PLACE] = (grue_value){0};
    values[NOT_BEFORE] = gr_moment(not_before);
}

static void seek(gr_context *context, grue_value *values, const gr_hours *hours) {
    grue_context *base = &context->base;
    grue_value place = place_for(context, hours);
    const gr_mark *mark = mark_in(context->world, &place);
    if (mark && !mark->holder.generation) {
        /* It looks again after the commit, and so picks another if it has lost this one. */
        defer(context, OCCUPY, place);
        grue_goal_sleep(base, 0);
    } else if (mark ? !gr_same(mark->holder, base->self) : place.type == GRUE_VALUE_NONE) {
        hold_until(base, values, context->world->now + RETRY);
    } else {
        bool person = place.type == GRUE_VALUE_ACTOR;
        grue_value args[] = {place,
                             {.name = hours ? hours->pace : GRUE_PACE_WALK,
                              .type = GRUE_VALUE_NAME,
                              .kind = (uint16_t)grue_pack_kind(context->world->pack, "paces")},
                             gr_number(person ? 1.5 : 0.1)};
        if (mark) defer(context, OCCUPY, place);
        values[PLACE] = place;
        move_on(values, WALKING);
        (void)grue_goal_push_named(base, "move_to", args, GR_COUNT(args), GRUE_QUEUE_BACK);
    }
}

static void turn(gr_context *context, grue_value *values, const gr_hours *hours) {
    const gr_mark *mark = mark_in(context->world, &values[PLACE]);
    grue_value angle =
        gr_number(mark ? mark->facing : context->world->actors[context->slot].home_facing);
    move_on(values, TURNING);
    if (mark || !hours)
        (void)grue_goal_push_named(&context->base, "turn", &angle, 1, GRUE_QUEUE_BACK);
}

static void act(gr_context *context, grue_value *values, const gr_hours *hours) {
    const grue_calls *calls = hours ? hours->calls : NULL;
    move_on(values, calls && !calls->instant ? DOING : RESTING);
    if (calls) (void)grue_goal_push(&context->base, calls, GRUE_QUEUE_BACK);
    /* Steps that end at once start again in the next step, not this one. */
    values[NOT_BEFORE] = gr_moment(context->world->now + 1);
}

/* Takes up the next stage, as the last one's subgoal has ended. */
static void advance(gr_context *context, grue_value *values, const gr_hours *hours) {
    grue_context *base = &context->base;
    stage now = (stage)gr_clamp(values[STAGE].number, SEEKING, RESTING);
    if ((now == WALKING || now == DOING) && grue_goal_last(base) == GRUE_FAILED) {
        start_over(base, values, context->world->now + RETRY);
        now = SEEKING;
    }
    if (now == RESTING) return;
    if (context->world->now < gr_moment_of(&values[NOT_BEFORE])) {
        grue_goal_sleep(base, gr_moment_of(&values[NOT_BEFORE]));
    } else if (now == SEEKING && (!hours || hours->at)) {
        seek(context, values, hours);
    } else {
        if (now == WALKING) turn(context, values, hours);
        if (grue_goal_pending(base) == 0) act(context, values, hours);
    }
}

static grue_result start(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    if (gr_name_of(values) == GRUE_NONE) return grue_goal_fail(base, "it has no schedule");
    gr_follower *follower = enrol(context->lane, context->slot, values->name);
    if (!follower) return GRUE_FAILED;
    follower->following = true;
    /* A game may skip before the first step, when nobody is following anything yet. */
    follower->to_be_placed = gr_day_of(context->world)->skipping;
    return GRUE_RUNNING;
}

static grue_result update(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    gr_follower *follower = gr_follower_of(context->world, context->slot);
    if (!follower || gr_name_of(values) == GRUE_NONE)
        return grue_goal_fail(base, "its schedule is gone");
    int32_t index = 0;
    const gr_hours *hours = hours_now(context->world, values->name, &index);
    const gr_mark *mark = mark_in(context->world, &values[PLACE]);
    bool displaced =
        values[PLACE].type == GRUE_VALUE_MARK && !(mark && gr_same(mark->holder, base->self));
    if (displaced || !values[HOURS].type || values[HOURS].number != index)
        start_over(base, values, 0);
    values[HOURS] = gr_number(index);
    grue_goal_sleep(base, GRUE_NEVER);
    if (follower->to_be_placed) {
        follower->to_be_placed = false;
        start_over(base, values, context->world->now + 1);
        defer(context, WARP, (grue_value){0});
    }
    if (grue_goal_pending(base) == 0) advance(context, values, hours);
    return GRUE_RUNNING;
}

static void finish(grue_context *base, grue_value *values, grue_result result) {
    (void)values;
    (void)result;
    gr_context *context = gr_context_of(base);
    gr_follower *follower = gr_follower_of(context->world, context->slot);
    if (follower) follower->following = follower->to_be_placed = false;
    defer(context, VACATE, (grue_value){0});
}

grue_status gr_schedule_verbs_describe(grue_schema *schema) {
    static const grue_verb verb = {
        "follow_schedule(schedule: schedule = self.schedule)",
        "Goes where the time of day says and does what it says there. Never succeeds.",
        start,
        update,
        finish,
        .locals = VALUE_COUNT - 1,
        .flags = GRUE_VERB_WATCHES};
    return grue_schema_add_verbs(schema, &verb, 1);
}
