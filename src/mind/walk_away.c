/* Verbs that go away from a place, or round it. */
#include "mind/think.h"
#include "mind/walk_parts.h"

#define LEG_WITHIN 0.05F
#define WORTH_A_STEP 0.15F /* metres further from the threat */

/* The angle from a place out through the actor; backwards, if it stands right on it. */
static double angle_from(const gr_context *context, grue_vec3 place) {
    const gr_body *body = gr_self_body(context);
    if (gr_flat_distance(place, body->position) < 0.01F) return body->facing + 180.0;
    return gr_angle_to(place, body->position);
}

/* How far it gets walking straight to `to`. False while it waits to hear. */
static bool try_line(gr_context *context, grue_value *legs, grue_vec3 to, grue_vec3 *end) {
    grue_question question = gr_question(context->world, context->slot, GRUE_ASK_LINE);
    question.to = to;
    question.flags = 0;
    grue_answer answer;
    if (!gr_enquire(context, legs, &question, &answer)) return false;
    *end = answer.status == GRUE_ANSWER_FAILED ? question.from : answer.point;
    return true;
}

/* ---- keep_distance and flee ---- */

/* They weigh a series of places to retreat to, walk to the best, and look again from there. */
enum { AWAY_LEGS = 3 };
enum { AWAY_TRIED = AWAY_LEGS + GR_LEG_COUNT, AWAY_BEST, AWAY_SAMPLE, AWAY_GOING, AWAY_END };

enum { LINES = 9, SAMPLES = 8 };

typedef struct retreat {
    gr_context *context;
    grue_value *values;
    const grue_value *from;
    grue_vec3 threat;
    float distance;
    grue_id pace;
    bool flees; /* it turns its back, and will go round corners */
} retreat;

static float gap_at(const retreat *plan, grue_vec3 point) {
    return gr_flat_distance(point, plan->threat);
}

static void weigh(const retreat *plan, grue_vec3 point) {
    grue_value *best = &plan->values[AWAY_BEST];
    float to_beat = gr_is_set(best) ? gap_at(plan, best->point)
                                    : gap_at(plan, gr_self_body(plan->context)->position);
    float gap = gap_at(plan, point);
    if (gap > to_beat + WORTH_A_STEP || gap >= plan->distance) *best = gr_point(point);
}

/* Straight away first, and then more and more to either side. */
static bool weigh_line(const retreat *plan, int32_t index) {
    grue_vec3 position = gr_self_body(plan->context)->position;
    int32_t turns = (index + 1) / 2;
    double turn = 22.5 * turns * (index % 2 ? 1 : -1);
    double gap = gap_at(plan, position), wanted = plan->distance + 4 * LEG_WITHIN;
    double aside = gap * grue_sin(turn);
    double run = sqrt(gr_max(0, wanted * wanted - aside * aside)) - gap * grue_cos(turn);
    grue_vec3 way = gr_heading(angle_from(plan->context, plan->threat) + turn), end;
    grue_vec3 to = gr_add(position, gr_scale(way, (float)run));
    if (!try_line(plan->context, &plan->values[AWAY_LEGS], to, &end)) return false;
    weigh(plan, end);
    return true;
}

/* Whether a path leads past the threat. */
static bool runs_into(const retreat *plan, const grue_answer *answer) {
    grue_vec3 from = gr_self_body(plan->context)->position;
    float least = 0.6F * gap_at(plan, from);
    for (int32_t i = 0; i < answer->path_count; from = answer->path[i++])
        if (gap_at(plan, gr_nearest_on(from, answer->path[i], plan->threat)) < least) return true;
    return false;
}

static bool weigh_sample(const retreat *plan) {
    gr_context *context = plan->context;
    grue_value *legs = &plan->values[AWAY_LEGS], *sample = &plan->values[AWAY_SAMPLE];
    grue_vec3 position = gr_self_body(context)->position;
    grue_answer answer;
    if (!gr_is_set(sample)) {
        grue_question question = gr_sample_question(context, position, plan->distance);
        if (!gr_enquire(context, legs, &question, &answer)) return false;
        if (answer.status == GRUE_ANSWER_FAILED) return true;
        if (gap_at(plan, answer.point) <= gap_at(plan, position)) return true;
        *sample = gr_point(answer.point);
    }
    grue_question question = gr_question(context->world, context->slot, GRUE_ASK_PATH);
    question.to = sample->point;
    if (!gr_enquire(context, legs, &question, &answer)) return false;
    if (answer.status == GRUE_ANSWER_WHOLE && !runs_into(plan, &answer)) weigh(plan, sample->point);
    *sample = (grue_value){0};
    return true;
}

/* False while it waits to hear. */
static bool choose_retreat(const retreat *plan) {
    grue_value *tried = &plan->values[AWAY_TRIED];
    const grue_value *best = &plan->values[AWAY_BEST];
    for (int32_t i = (int32_t)gr_min(gr_whole_of(tried), LINES + SAMPLES);
         i < LINES + (plan->flees ? SAMPLES : 0); i++) {
        if (gr_is_set(best) && gap_at(plan, best->point) >= plan->distance) break;
        *tried = gr_number(i);
        if (!(i < LINES ? weigh_line(plan, i) : weigh_sample(plan))) return false;
    }
    *tried = (grue_value){0};
    return true;
}

static void drop_retreat(const retreat *plan) {
    gr_halt(plan->context, &plan->values[AWAY_LEGS]);
    plan->values[AWAY_GOING] = plan->values[AWAY_BEST] = (grue_value){0};
}

/* Walks on to the place that it chose, while the threat has not got nearer to that than it is. */
static gr_walk_state go_on(const retreat *plan) {
    gr_walk_def def = {plan->values[AWAY_BEST].point, LEG_WITHIN, plan->pace, GR_WALK_SHARES};
    if (!plan->flees) def.options |= GR_WALK_STRAIGHT;
    float gap = gap_at(plan, gr_self_body(plan->context)->position);
    gr_walk_state state = gap_at(plan, def.destination) < gap
                              ? GR_WALK_ARRIVED
                              : gr_go(plan->context, &plan->values[AWAY_LEGS], &def);
    if (state != GR_WALK_UNDER_WAY) drop_retreat(plan);
    return state;
}

static grue_result withdraw(retreat *plan) {
    gr_context *context = plan->context;
    grue_value *values = plan->values, *legs = &values[AWAY_LEGS];
    if (!grue_context_locate(&context->base, plan->from, &plan->threat)) {
        bool has_left = gr_is_set(&legs[GR_LEG_ASKED]);
        return has_left ? GRUE_SUCCEEDED : grue_goal_fail(&context->base, GR_UNKNOWN_PLACE);
    }
    if (gap_at(plan, gr_self_body(context)->position) >= plan->distance) return GRUE_SUCCEEDED;
    if (!plan->flees) gr_hold_facing_to(context, legs, plan->threat);

    gr_walk_state state = gr_is_set(&values[AWAY_GOING]) ? go_on(plan) : GR_WALK_ARRIVED;
    if (state == GR_WALK_ARRIVED) {
        if (!choose_retreat(plan)) return GRUE_RUNNING;
        if (!gr_is_set(&values[AWAY_BEST])) return grue_goal_fail(&context->base, "it is cornered");
        values[AWAY_GOING] = gr_bool(true);
        state = go_on(plan);
    }
    if (state == GR_WALK_UNREACHABLE || state == GR_WALK_BLOCKED)
        return gr_give_up(context, NULL, state);
    return GRUE_RUNNING;
}

static float sane(const grue_value *distance) {
    return (float)gr_min(distance->number, GRUE_MAX_COORDINATE / 4);
}

static grue_result keep_distance(grue_context *base, grue_value *values) {
    return withdraw(&(retreat){gr_context_of(base), values, &values[1],
                               .distance = sane(&values[0]), .pace = gr_name_of(&values[2])});
}

static grue_result flee(grue_context *base, grue_value *values) {
    return withdraw(&(retreat){gr_context_of(base), values, &values[0],
                               .distance = sane(&values[1]), .pace = gr_name_of(&values[2]),
                               .flees = true});
}

static void end_retreat(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_rest(base, &values[AWAY_LEGS]);
}

/* ---- strafe ---- */

enum { STRAFE_LASTS, STRAFE_SIDE, STRAFE_AROUND, STRAFE_PACE, STRAFE_LEGS };
/* TURN is 1 or -1, the sign of the angle that it goes round by; POINT ends the present chord. */
enum { STRAFE_TURN = STRAFE_LEGS + GR_LEG_COUNT, STRAFE_RADIUS, STRAFE_POINT, STRAFE_END };
enum { SIDE_LEFT, SIDE_RIGHT, SIDE_EITHER };

#define CHORD 1.0 /* metres */

static void start_circling(gr_context *context, grue_value *values, grue_vec3 centre) {
    grue_id side = gr_name_of(&values[STRAFE_SIDE]);
    if (side == SIDE_EITHER)
        side = grue_random_unit(grue_context_random(&context->base)) < 0.5 ? SIDE_LEFT : SIDE_RIGHT;
    values[STRAFE_TURN] = gr_number(side == SIDE_LEFT ? -1 : 1);
    double radius = gr_flat_distance(gr_self_body(context)->position, centre);
    values[STRAFE_RADIUS] = gr_number(gr_max(radius, 2 * gr_self_body(context)->radius));
}

/* Up against something, it stands, or with `either` goes back the other way. */
static void meet_obstacle(grue_value *values) {
    if (gr_name_of(&values[STRAFE_SIDE]) == SIDE_EITHER)
        values[STRAFE_TURN].number = -values[STRAFE_TURN].number;
}

static void choose_chord(gr_context *context, grue_value *values, grue_vec3 centre) {
    grue_vec3 position = gr_self_body(context)->position, end;
    /* It keeps to its circle, but does not chase a centre that has moved. */
    double now = gr_flat_distance(position, centre);
    double radius = gr_clamp(values[STRAFE_RADIUS].number, now - CHORD / 4, now + CHORD / 4);
    double turn = gr_min(30, 57.3 * CHORD / gr_max(radius, CHORD)) * values[STRAFE_TURN].number;
    grue_vec3 way = gr_heading(angle_from(context, centre) + turn);
    grue_vec3 to = gr_add(centre, gr_scale(way, (float)radius));
    to.z = position.z;
    if (!try_line(context, &values[STRAFE_LEGS], to, &end)) return;
    if (gr_flat_distance(position, end) > 3 * LEG_WITHIN)
        values[STRAFE_POINT] = gr_point(end);
    else
        meet_obstacle(values);
}

static void walk_chord(gr_context *context, grue_value *values) {
    if (!gr_is_set(&values[STRAFE_POINT])) return;
    gr_walk_def def = {values[STRAFE_POINT].point, LEG_WITHIN, gr_name_of(&values[STRAFE_PACE]),
                       GR_WALK_STRAIGHT | GR_WALK_SHARES};
    gr_walk_state state = gr_go(context, &values[STRAFE_LEGS], &def);
    if (state == GR_WALK_UNDER_WAY) return;
    if (gr_flat_distance(gr_self_body(context)->position, def.destination) > 3 * LEG_WITHIN)
        meet_obstacle(values);
    values[STRAFE_POINT] = (grue_value){0};
}

static grue_result strafe(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    grue_time end = gr_later(grue_goal_began(base), gr_micros(values[STRAFE_LASTS].number));
    if (context->world->now >= end) return GRUE_SUCCEEDED;
    grue_vec3 centre;
    if (!grue_context_locate(base, &values[STRAFE_AROUND], &centre))
        return grue_goal_fail(base, GR_UNKNOWN_PLACE);
    if (!gr_is_set(&values[STRAFE_TURN])) start_circling(context, values, centre);
    gr_hold_facing_to(context, &values[STRAFE_LEGS], centre);
    walk_chord(context, values);
    if (!gr_is_set(&values[STRAFE_POINT])) {
        choose_chord(context, values, centre);
        walk_chord(context, values);
    }
    return gr_doze(context, context->world->now);
}

static void end_strafe(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_rest(base, &values[STRAFE_LEGS]);
}

static const grue_verb verbs[] = {
    {"keep_distance(distance: distance, from: place = target, pace: pace = run)",
     "Backs off, facing a place, until it is that far from it. Fails when cornered.", keep_distance,
     keep_distance, end_retreat, .locals = AWAY_END - AWAY_LEGS},
    {"flee(from: place = target, distance: distance = 15m, pace: pace = run)",
     "Runs from a place, round corners too, until it is that far from it. Fails when cornered.",
     flee, flee, end_retreat, .locals = AWAY_END - AWAY_LEGS},
    {"strafe(lasts: time = 2s, side: side = either, around: place = target, pace: pace = walk)",
     "Circles a place for a time, facing it.", strafe, strafe, end_strafe,
     .locals = STRAFE_END - STRAFE_LEGS},
};

grue_status gr_describe_evading(grue_schema *schema) {
    return grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}
