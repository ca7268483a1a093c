/* Verbs that go to a place, or turn to one. */
#include "mind/walk_parts.h"
#include "sense/beliefs.h"

#define HOME_WITHIN 0.1F

static grue_result turn_or_fail(gr_context *context, grue_value *legs, float degrees) {
    grue_result result = gr_turn(context, legs, degrees);
    return result == GRUE_FAILED ? grue_goal_fail(&context->base, "it cannot turn") : result;
}

/* ---- move_to ---- */

enum { MOVE_TO, MOVE_PACE, MOVE_WITHIN, MOVE_PARTIAL, MOVE_FACING, MOVE_LEGS };
enum { MOVE_POINT = MOVE_LEGS + GR_LEG_COUNT, MOVE_END };

static grue_result move_to(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    grue_value *legs = &values[MOVE_LEGS];
    grue_vec3 point;
    if (!gr_is_set(&values[MOVE_POINT])) {
        if (!grue_context_locate(base, &values[MOVE_TO], &point))
            return grue_goal_fail(base, GR_UNKNOWN_PLACE);
        values[MOVE_POINT] = gr_point(point);
    }
    gr_walk_def def = {values[MOVE_POINT].point, (float)values[MOVE_WITHIN].number,
                       gr_name_of(&values[MOVE_PACE]), GR_WALK_SHARES};
    if (values[MOVE_PARTIAL].number != 0) def.options |= GR_WALK_PARTIAL;
    gr_walk_state state = gr_go(context, legs, &def);
    if (state == GR_WALK_ARRIVED) return GRUE_SUCCEEDED;
    if (state != GR_WALK_UNDER_WAY) return gr_give_up(context, &values[MOVE_TO], state);
    if (!gr_is_set(&values[MOVE_FACING])) return gr_doze(context, GRUE_NEVER);
    if (grue_context_locate(base, &values[MOVE_FACING], &point))
        gr_hold_facing_to(context, legs, point);
    return GRUE_RUNNING;
}

static void end_move(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_rest(base, &values[MOVE_LEGS]);
}

/* ---- approach ---- */

enum { NEAR_WITHIN, NEAR_TO, NEAR_PACE, NEAR_MEASURE, NEAR_LEGS };
/* CLOSER is set once coming within the distance has proved not to be enough. */
enum { NEAR_CLOSER = NEAR_LEGS + GR_LEG_COUNT, NEAR_POINT, NEAR_END };

typedef enum verdict { NO, YES, NOT_KNOWN_YET } verdict;

static verdict is_in_the_open(gr_context *context, grue_value *values, grue_vec3 point) {
    const grue_world *world = context->world;
    if (!world->def.space.ask) return gr_in_the_open(world, context->slot, point) ? YES : NO;
    uint32_t other = gr_value_slot(world, &values[NEAR_TO]);
    grue_actor who = gr_handle(world, other);
    const gr_belief *belief =
        other == GR_NOBODY ? NULL : gr_belief_about(world, context->slot, who);
    if (belief && belief->flags & GR_IN_SIGHT) return YES;
    grue_question question = gr_question(world, context->slot, GRUE_ASK_SIGHT);
    question.to = point;
    question.subject = who;
    question.height =
        (float)gr_creature_of(world, other == GR_NOBODY ? context->slot : other)->height;
    grue_answer answer;
    if (!gr_enquire(context, &values[NEAR_LEGS], &question, &answer)) return NOT_KNOWN_YET;
    if (answer.value <= 0) values[NEAR_CLOSER] = gr_bool(true);
    return answer.value > 0 ? YES : NO;
}

static double both_radii(const gr_context *context, const grue_value *place) {
    uint32_t other = gr_value_slot(context->world, place);
    return gr_self_body(context)->radius +
           (other == GR_NOBODY ? 0 : context->world->bodies[other].radius);
}

/* A distance between centres that is sure to be within reach on level ground. */
static float reach_on_the_floor(const gr_context *context, const grue_value *values) {
    double within = values[NEAR_WITHIN].number;
    grue_id measure = gr_name_of(&values[NEAR_MEASURE]);
    if (gr_is_set(&values[NEAR_CLOSER])) return 0;
    if (measure == GRUE_BETWEEN_EDGES) within += both_radii(context, &values[NEAR_TO]);
    if (measure == GRUE_BETWEEN_CELLS) within -= grue_pack_level(context->world->pack)->cell / 2;
    return (float)(within * 0.999);
}

static verdict is_within(gr_context *context, grue_value *values, grue_vec3 point) {
    const grue_world *world = context->world;
    grue_vec3 position = gr_self_body(context)->position;
    /* A point written as [x, y] means the floor there, however high that is. */
    if (gr_grid(world) && values[NEAR_TO].type != GRUE_VALUE_ACTOR) point.z = position.z;
    double distance = grue_pack_distance(world->pack, gr_name_of(&values[NEAR_MEASURE]), position,
                                         point, both_radii(context, &values[NEAR_TO]));
    if (distance > gr_max(values[NEAR_WITHIN].number, 0.03) + 1e-6) return NO;
    return is_in_the_open(context, values, point);
}

static grue_result approach(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    grue_value *legs = &values[NEAR_LEGS];
    const grue_value *to = &values[NEAR_TO];
    gr_walk_def def = {.pace = gr_name_of(&values[NEAR_PACE]), .options = GR_WALK_PARTIAL};
    if (!grue_context_locate(base, to, &def.destination))
        return grue_goal_fail(base, GR_UNKNOWN_PLACE);
    verdict there = is_within(context, values, def.destination);
    if (there == YES) return GRUE_SUCCEEDED;
    if (there == NOT_KNOWN_YET) {
        if (!gr_is_set(&values[NEAR_CLOSER])) gr_halt(context, legs);
        return GRUE_RUNNING;
    }
    bool moved = gr_is_set(&values[NEAR_POINT]) &&
                 gr_distance(values[NEAR_POINT].point, def.destination) > 0;
    values[NEAR_POINT] = gr_point(def.destination);
    if (to->type == GRUE_VALUE_ACTOR) def.toward = to->actor;
    def.within = reach_on_the_floor(context, values);
    gr_walk_state state = gr_go(context, legs, &def);
    if (state == GR_WALK_ARRIVED) {
        /* Not near enough after all: the place has moved on, or is above it or behind a wall. */
        if (!moved && gr_is_set(&values[NEAR_CLOSER]))
            return gr_give_up(context, to, GR_WALK_UNREACHABLE);
        if (!moved) values[NEAR_CLOSER] = gr_bool(true);
        def.within = reach_on_the_floor(context, values);
        state = gr_go(context, legs, &def);
    }
    if (state == GR_WALK_UNREACHABLE || state == GR_WALK_BLOCKED)
        return gr_give_up(context, to, state);
    /* Only a straight distance to a place that stays put can be left for the walk to watch. */
    bool watched = state == GR_WALK_UNDER_WAY && !gr_is_set(&values[NEAR_CLOSER]) &&
                   gr_name_of(&values[NEAR_MEASURE]) != GRUE_BETWEEN_CELLS;
    return watched ? gr_doze_unless_watching(context, to) : gr_doze(context, context->world->now);
}

static void end_approach(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_rest(base, &values[NEAR_LEGS]);
}

/* ---- follow ---- */

enum { FOLLOW_WHO, FOLLOW_WITHIN, FOLLOW_PACE, FOLLOW_LEGS };
enum { FOLLOW_HURRIES = FOLLOW_LEGS + GR_LEG_COUNT, FOLLOW_RETRY, FOLLOW_END };

#define FOLLOW_CLOSES_TO                                                                           \
    0.7                /* of `within`: it sets off outside that distance and stops at this         \
                        */
#define FOLLOW_LAG 3.0 /* metres beyond `within` at which it starts to run */

static grue_result follow(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    grue_value *legs = &values[FOLLOW_LEGS];
    const grue_value *who = &values[FOLLOW_WHO];
    double within =
        gr_max(values[FOLLOW_WITHIN].number, both_radii(context, who) / FOLLOW_CLOSES_TO);
    gr_walk_def def = {.within = (float)(within * FOLLOW_CLOSES_TO),
                       .options = GR_WALK_PARTIAL | GR_WALK_SHARES};
    if (!grue_context_locate(base, who, &def.destination))
        return grue_goal_fail(base, GR_UNKNOWN_PLACE);
    double gap = gr_flat_distance(gr_self_body(context)->position, def.destination) - within;
    if (!gr_is_set(&legs[GR_LEG_WALK])) {
        if (gap <= 0 && gr_open_to(context, who, def.destination))
            return gr_doze_unless_watching(context, who);
        if (world->now < gr_moment_of(&values[FOLLOW_RETRY]) && gap < FOLLOW_LAG)
            return GRUE_RUNNING;
    }
    if (gap > FOLLOW_LAG || gap <= 0) values[FOLLOW_HURRIES] = gr_bool(gap > 0);
    bool hurries = values[FOLLOW_HURRIES].number != 0;
    def.pace = hurries ? GRUE_PACE_RUN : gr_name_of(&values[FOLLOW_PACE]);
    gr_walk_state state = gr_go(context, legs, &def);
    if (state == GR_WALK_UNDER_WAY || (state == GR_WALK_ARRIVED && gap <= 0)) return GRUE_RUNNING;
    /* As near as it can get for now. */
    grue_time retry = gr_later(world->now, GRUE_SECOND);
    values[FOLLOW_RETRY] = gr_moment(retry);
    return state == GR_WALK_ARRIVED ? GRUE_RUNNING : gr_doze(context, retry);
}

static void end_follow(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_rest(base, &values[FOLLOW_LEGS]);
}

/* ---- face, turn and go_home, which each have one parameter ---- */

enum { SOLE_PARAM, SOLE_LEGS };
enum { FACE_ANGLE = SOLE_LEGS + GR_LEG_COUNT, FACE_END };
enum { HOME_REACHED = SOLE_LEGS + GR_LEG_COUNT, HOME_END };

static grue_result face(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    const gr_body *body = gr_self_body(context);
    grue_vec3 point;
    if (!grue_context_locate(base, &values[SOLE_PARAM], &point))
        return grue_goal_fail(base, GR_UNKNOWN_PLACE);
    if (gr_flat_distance(body->position, point) < 0.01F) return GRUE_SUCCEEDED;
    /* The facing is always a step behind a moving place, so the last angle asked for will do. */
    if (gr_is_set(&values[FACE_ANGLE]) &&
        gr_faces(context->world, context->slot, (float)values[FACE_ANGLE].number))
        return GRUE_SUCCEEDED;
    float angle = gr_angle_to(body->position, point);
    values[FACE_ANGLE] = gr_number(angle);
    grue_result result = turn_or_fail(context, &values[SOLE_LEGS], angle);
    return result == GRUE_RUNNING ? gr_doze(context, context->world->now) : result;
}

static grue_result turn(grue_context *base, grue_value *values) {
    return turn_or_fail(gr_context_of(base), &values[SOLE_LEGS], (float)values[SOLE_PARAM].number);
}

static grue_result go_home(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    const gr_actor *actor = &context->world->actors[context->slot];
    if (!gr_is_set(&values[HOME_REACHED])) {
        gr_walk_def def = {actor->home, HOME_WITHIN, gr_name_of(&values[SOLE_PARAM]),
                           GR_WALK_SHARES};
        gr_walk_state state = gr_go(context, &values[SOLE_LEGS], &def);
        if (state == GR_WALK_UNDER_WAY) return gr_doze(context, GRUE_NEVER);
        if (state != GR_WALK_ARRIVED) return gr_give_up(context, NULL, state);
        values[HOME_REACHED] = gr_bool(true);
    }
    /* One who cannot turn is home all the same. */
    grue_result result = gr_turn(context, &values[SOLE_LEGS], actor->home_facing);
    return result == GRUE_RUNNING ? result : GRUE_SUCCEEDED;
}

static void end_sole(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_rest(base, &values[SOLE_LEGS]);
}

static const grue_verb verbs[] = {
    {"move_to(to: place, pace: pace = walk, within: distance = 0.1m, partial: bool = false, "
     "facing: place = none)",
     "Walks to where a place is now. Fails if there is no way; with `partial`, once it has gone as "
     "near as it can.",
     move_to, move_to, end_move, .locals = MOVE_END - MOVE_LEGS},
    {"approach(within: distance = 1.5m, to: place = target, pace: pace = run, "
     "measure: measure = centres)",
     "Closes on a place, which may move, until it is that near with no wall between. If it cannot, "
     "it goes as near as it can and fails.",
     approach, approach, end_approach, .locals = NEAR_END - NEAR_LEGS},
    {"follow(who: place, within: distance = 2m, pace: pace = walk)",
     "Stays near someone, running to catch up, for as long as it knows where they are.", follow,
     follow, end_follow, .locals = FOLLOW_END - FOLLOW_LEGS},
    {"face(toward: place = target)", "Turns until it faces a place.", face, face, end_sole,
     .locals = FACE_END - SOLE_LEGS},
    {"turn(to: angle)", "Turns until it faces that way.", turn, turn, end_sole,
     .locals = GR_LEG_COUNT},
    {"go_home(pace: pace = walk)", "Walks home and takes up its facing there.", go_home, go_home,
     end_sole, .locals = HOME_END - SOLE_LEGS},
};

grue_status gr_describe_going(grue_schema *schema) {
    return grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}
