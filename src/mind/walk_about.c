/* Verbs that go about an area: patrol, wander and search. */
#include "mind/walk_parts.h"

#define SPOT_WITHIN 0.1F

static grue_time earlier(grue_time a, grue_time b) { return a < b ? a : b; }

/* ---- patrol ---- */

enum { PATROL_ROUTE, PATROL_PACE, PATROL_LEGS };
/* At a point, LEAVES is when its wait is over, and TURNED is set once it has its facing. */
enum { PATROL_LEAVES = PATROL_LEGS + GR_LEG_COUNT, PATROL_TURNED, PATROL_END };

#define AFTER_A_MISS (GRUE_SECOND / 4) /* so that a route it is shut out of costs little */

static const grue_waypoint *point_of(const grue_route *route, int32_t index) {
    return &((const grue_waypoint *)route->points.items)[index];
}

static int32_t nearest_point(const grue_route *route, grue_vec3 to) {
    int32_t best = 0;
    for (int32_t i = 1; i < route->points.count; i++)
        if (gr_distance(point_of(route, i)->at, to) < gr_distance(point_of(route, best)->at, to))
            best = i;
    return best;
}

/* Null if memory ran out. */
static gr_beat *beat_on(gr_context *context, grue_id id, const grue_route *route) {
    gr_table *table = &gr_walking_of(context->world)->beats;
    int32_t count;
    gr_beat *beats = gr_list(table, context->slot, &count), *beat = NULL;
    for (int32_t i = 0; i < count; i++)
        if (beats[i].route == id) beat = &beats[i];
    /* A reload may have shortened the route. */
    if (beat && (uint32_t)beat->next < (uint32_t)route->points.count) return beat;
    if (!beat) beat = gr_list_add(table, context->slot);
    if (beat)
        *beat = (gr_beat){id, nearest_point(route, gr_self_body(context)->position), false};
    else
        context->lane->failed = true;
    return beat;
}

static void advance(gr_beat *beat, const grue_route *route) {
    int32_t count = route->points.count;
    if (route->mode == GRUE_ROUTE_LOOP || count == 1) {
        beat->next = (beat->next + 1) % count;
        return;
    }
    if (beat->next == 0 || beat->next == count - 1) beat->backwards = beat->next > 0;
    beat->next += beat->backwards ? -1 : 1;
}

/* True once it is done with the point; until then it has been put to sleep. */
static bool visit(gr_context *context, grue_value *values, const grue_waypoint *point) {
    grue_value *legs = &values[PATROL_LEGS];
    grue_time now = context->world->now;
    if (!gr_is_set(&values[PATROL_LEAVES])) {
        gr_walk_def def = {point->at, SPOT_WITHIN, gr_name_of(&values[PATROL_PACE]),
                           GR_WALK_SHARES};
        gr_walk_state state = gr_go(context, legs, &def);
        if (state == GR_WALK_UNDER_WAY) {
            gr_doze(context, GRUE_NEVER);
            return false;
        }
        bool arrived = state == GR_WALK_ARRIVED;
        grue_time wait = AFTER_A_MISS;
        if (arrived)
            wait = gr_micros(grue_random_roll(grue_context_random(&context->base), point->wait));
        values[PATROL_LEAVES] = gr_moment(gr_later(now, wait));
        values[PATROL_TURNED] = gr_bool(!arrived || !gr_is_set(&point->facing));
    }
    if (values[PATROL_TURNED].number == 0) {
        if (gr_turn(context, legs, (float)point->facing.number) == GRUE_RUNNING) return false;
        values[PATROL_TURNED] = gr_bool(true);
    }
    grue_time leaves = gr_moment_of(&values[PATROL_LEAVES]);
    if (now < leaves)
        gr_doze(context, leaves);
    else
        values[PATROL_LEAVES] = (grue_value){0};
    return now >= leaves;
}

static grue_result patrol(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    grue_id id = gr_name_of(&values[PATROL_ROUTE]);
    const grue_route *route = grue_pack_route(context->world->pack, id);
    if (!route || route->points.count == 0) return grue_goal_fail(base, "it has no route");
    gr_beat *beat = beat_on(context, id, route);
    if (!beat) return GRUE_RUNNING;
    for (int32_t i = 0; i <= route->points.count; i++) {
        if (!visit(context, values, point_of(route, beat->next))) return GRUE_RUNNING;
        advance(beat, route);
    }
    /* The whole route is where it stands. */
    return gr_doze(context, gr_later(context->world->now, GRUE_SECOND));
}

static void end_patrol(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_rest(base, &values[PATROL_LEGS]);
}

/* ---- wander ---- */

enum { WANDER_RADIUS, WANDER_AROUND, WANDER_PACE, WANDER_LEGS };
enum { WANDER_POINT = WANDER_LEGS + GR_LEG_COUNT, WANDER_END };

static grue_result wander(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    grue_value *legs = &values[WANDER_LEGS];
    if (!gr_is_set(&values[WANDER_POINT])) {
        grue_vec3 around;
        if (!grue_context_locate(base, &values[WANDER_AROUND], &around))
            return grue_goal_fail(base, GR_UNKNOWN_PLACE);
        grue_question question = gr_sample_question(context, around, values[WANDER_RADIUS].number);
        grue_answer answer;
        if (!gr_enquire(context, legs, &question, &answer)) return GRUE_RUNNING;
        if (answer.status == GRUE_ANSWER_FAILED)
            return grue_goal_fail(base, "it has nowhere to go");
        values[WANDER_POINT] = gr_point(answer.point);
    }
    gr_walk_def def = {values[WANDER_POINT].point, SPOT_WITHIN, gr_name_of(&values[WANDER_PACE]),
                       GR_WALK_SHARES};
    gr_walk_state state = gr_go(context, legs, &def);
    if (state == GR_WALK_UNDER_WAY) return gr_doze(context, GRUE_NEVER);
    return state == GR_WALK_ARRIVED ? GRUE_SUCCEEDED : gr_give_up(context, NULL, state);
}

static void end_wander(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_rest(base, &values[WANDER_LEGS]);
}

/* ---- search ---- */

enum { SEARCH_AROUND, SEARCH_RADIUS, SEARCH_LASTS, SEARCH_PACE, SEARCH_LEGS };
/* It walks to POINT, then takes LOOKS more glances, the present one ending at UNTIL. */
enum { SEARCH_POINT = SEARCH_LEGS + GR_LEG_COUNT, SEARCH_LOOKS, SEARCH_UNTIL, SEARCH_END };

#define GLANCE (GRUE_SECOND * 7 / 10)
#define GLANCES 2
#define PEER_WITHIN 0.4F

/* Left, and then as far to the right. */
static void glance(gr_context *context, grue_value *values) {
    double looks = values[SEARCH_LOOKS].number;
    double turn = 60 + 40 * grue_random_unit(grue_context_random(&context->base));
    if (looks < GLANCES) turn *= -2;
    /* Just short of a half turn, so that it sweeps back the way it came. */
    turn = gr_max(turn, -175);
    gr_hold_facing(context, &values[SEARCH_LEGS], (float)(gr_self_body(context)->facing + turn));
    values[SEARCH_LOOKS] = gr_number(looks - 1);
    values[SEARCH_UNTIL] = gr_moment(gr_later(context->world->now, GLANCE));
}

/* True once it has been to a hiding place, or has found none that it can get to. */
static bool peer(gr_context *context, grue_value *values) {
    grue_value *legs = &values[SEARCH_LEGS];
    if (!gr_is_set(&values[SEARCH_POINT])) {
        grue_question question =
            gr_sample_question(context, values[SEARCH_AROUND].point, values[SEARCH_RADIUS].number);
        question.flags |= GRUE_QUESTION_HIDDEN;
        question.height = question.eye;
        grue_answer answer;
        if (!gr_enquire(context, legs, &question, &answer)) return false;
        if (answer.status == GRUE_ANSWER_FAILED) return true;
        values[SEARCH_POINT] = gr_point(answer.point);
        gr_let_go_facing(context, legs);
    }
    gr_walk_def def = {values[SEARCH_POINT].point, PEER_WITHIN, gr_name_of(&values[SEARCH_PACE]),
                       GR_WALK_SHARES};
    if (gr_go(context, legs, &def) == GR_WALK_UNDER_WAY) return false;
    values[SEARCH_POINT] = (grue_value){0};
    return true;
}

static grue_result search(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    grue_time now = context->world->now;
    grue_time end = gr_later(grue_goal_began(base), gr_micros(values[SEARCH_LASTS].number));
    if (now >= end) return GRUE_SUCCEEDED;
    grue_vec3 around;
    if (!grue_context_locate(base, &values[SEARCH_AROUND], &around))
        return grue_goal_fail(base, GR_UNKNOWN_PLACE);
    values[SEARCH_AROUND] = gr_point(around);
    if (now >= gr_moment_of(&values[SEARCH_UNTIL])) {
        if (values[SEARCH_LOOKS].number == 0) {
            if (!peer(context, values)) return gr_doze(context, end);
            values[SEARCH_LOOKS] = gr_number(GLANCES);
        }
        glance(context, values);
    }
    return gr_doze(context, earlier(end, gr_moment_of(&values[SEARCH_UNTIL])));
}

static void end_search(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_rest(base, &values[SEARCH_LEGS]);
}

static const grue_verb verbs[] = {
    {"patrol(route: route = self.route, pace: pace = walk)",
     "Walks a route for ever, from its nearest point or from where it last left off.", patrol,
     patrol, end_patrol, .locals = PATROL_END - PATROL_LEGS},
    {"wander(radius: distance = 7m, around: place = self, pace: pace = walk)",
     "Takes one walk to a random point that it can reach.", wander, wander, end_wander,
     .locals = WANDER_END - WANDER_LEGS},
    {"search(around: place, radius: distance = 5m, lasts: time = 5s, pace: pace = walk)",
     "Visits likely hiding places and looks about, and succeeds when the time is up.", search,
     search, end_search, .locals = SEARCH_END - SEARCH_LEGS},
};

grue_status gr_describe_roaming(grue_schema *schema) {
    return grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}
