/* The walking module, and the pieces that its verbs are made of. */
#include "mind/turns.h"
#include "mind/walk_parts.h"

#define TURN_GRACE 5.0   /* seconds, beyond what a half turn takes */
#define NEARLY_FACING 10 /* degrees: will do for a body that turns no further */

/* ---- Walking ---- */

static bool owns_walk(const gr_context *context, const grue_value *legs) {
    return gr_is_set(&legs[GR_LEG_WALK]) &&
           legs[GR_LEG_WALK].number == gr_walk_id(context->world, context->slot);
}

gr_walk_state gr_go(gr_context *context, grue_value *legs, const gr_walk_def *def) {
    gr_walk_state state = gr_walk_state_of(context->world, context->slot);
    if (owns_walk(context, legs) && state != GR_WALK_NONE) {
        gr_walk_steer(context->lane, context->slot, def->destination, def->pace);
    } else if (gr_is_set(&legs[GR_LEG_WALK]) && state == GR_WALK_UNDER_WAY) {
        return state; /* a goal beside this one has taken over, so this one waits its turn */
    } else {
        legs[GR_LEG_WALK] = gr_number(gr_walk_start(context->lane, context->slot, def));
        state = gr_walk_state_of(context->world, context->slot);
    }
    if (state != GR_WALK_UNDER_WAY) legs[GR_LEG_WALK] = (grue_value){0};
    return state;
}

void gr_halt(gr_context *context, grue_value *legs) {
    if (owns_walk(context, legs)) gr_move_stop(context->lane, context->slot);
    legs[GR_LEG_WALK] = (grue_value){0};
}

grue_result gr_give_up(gr_context *context, const grue_value *place, gr_walk_state state) {
    if (place) gr_note_no_way(context, place);
    return grue_goal_fail(&context->base, state == GR_WALK_BLOCKED ? "the way is blocked"
                                                                   : "there is no way there");
}

/* ---- Facing ---- */

void gr_hold_facing(gr_context *context, grue_value *legs, float degrees) {
    gr_face(context->lane, context->slot, degrees);
    if (!gr_is_set(&legs[GR_LEG_FACES])) legs[GR_LEG_FACES] = gr_bool(true);
}

void gr_hold_facing_to(gr_context *context, grue_value *legs, grue_vec3 point) {
    const gr_body *body = gr_self_body(context);
    bool on_it = gr_flat_distance(body->position, point) < 0.01F;
    gr_hold_facing(context, legs, on_it ? body->facing : gr_angle_to(body->position, point));
}

void gr_let_go_facing(gr_context *context, grue_value *legs) {
    if (gr_is_set(&legs[GR_LEG_FACES])) gr_face_release(context->lane, context->slot);
    legs[GR_LEG_FACES] = (grue_value){0};
}

grue_result gr_turn(gr_context *context, grue_value *legs, float degrees) {
    const grue_world *world = context->world;
    grue_value *deadline = &legs[GR_LEG_FACES];
    double rate = gr_creature_of(world, context->slot)->turning;
    if (!gr_faces(world, context->slot, degrees)) {
        if (deadline->type != GRUE_VALUE_NUMBER)
            *deadline = gr_moment(gr_later(world->now, gr_micros(180 / rate + TURN_GRACE)));
        if (world->now < gr_moment_of(deadline)) {
            gr_hold_facing(context, legs, degrees);
            return gr_doze(context, gr_moment_of(deadline));
        }
    }
    gr_let_go_facing(context, legs);
    double off = fabs(grue_wrap_angle((double)degrees - gr_self_body(context)->facing));
    return off <= NEARLY_FACING ? GRUE_SUCCEEDED : GRUE_FAILED;
}

void gr_rest(grue_context *context, grue_value *legs) {
    gr_halt(gr_context_of(context), legs);
    gr_let_go_facing(gr_context_of(context), legs);
}

/* ---- Asking and waiting ---- */

bool gr_enquire(gr_context *context, grue_value *legs, const grue_question *question,
                grue_answer *answer) {
    /* The key keeps it from an answer that an earlier goal left behind. */
    uint64_t began = (uint64_t)grue_goal_began(&context->base);
    uint64_t key = grue_hash_word(grue_hash_word(0, began), gr_whole_of(&legs[GR_LEG_ASKED]));
    if (!gr_ask(context->lane, context->slot, key, question, answer)) {
        gr_turn_state *turn = gr_turn_of(context->world, context->slot);
        if (turn) turn->flags |= GR_SEARCHING;
        gr_doze(context, GRUE_NEVER);
        return false;
    }
    legs[GR_LEG_ASKED] = gr_number(legs[GR_LEG_ASKED].number + 1);
    return true;
}

grue_question gr_sample_question(gr_context *context, grue_vec3 around, double radius) {
    grue_question question = gr_question(context->world, context->slot, GRUE_ASK_SAMPLE);
    question.to = around;
    question.range = (float)gr_clamp(radius, 0, GRUE_MAX_COORDINATE);
    question.seed = grue_random_next(grue_context_random(&context->base));
    return question;
}

grue_result gr_doze(gr_context *context, grue_time until) {
    grue_goal_sleep(&context->base, until);
    return GRUE_RUNNING;
}

grue_result gr_doze_unless_watching(gr_context *context, const grue_value *place) {
    return gr_doze(context, place->type == GRUE_VALUE_ACTOR ? context->world->now : GRUE_NEVER);
}

/* ---- The module ---- */

static const grue_kind kinds[] = {
    {"measures", "measure", "How a distance between two bodies is taken.", 0,
     "centres|edges|cells"},
    {"sides", "side", "Which way to step.", 0, "left|right|either"},
};

static grue_status describe(grue_schema *schema) {
    grue_status status = GRUE_OK;
    for (int32_t i = 0; !status && i < GR_COUNT(kinds); i++)
        status = grue_schema_add_kind(schema, &kinds[i]);
    if (!status) status = gr_describe_going(schema);
    if (!status) status = gr_describe_evading(schema);
    if (!status) status = gr_describe_roaming(schema);
    return status ? status : gr_describe_way_facts(schema);
}

static const gr_column beat_columns[] = {
    GR_COLUMN(gr_beat, route, GR_KEY, "routes"),
    GR_COLUMN(gr_beat, next, GR_U32),
    GR_COLUMN(gr_beat, backwards, GR_U8),
};
static const gr_column verdict_columns[] = {
    GR_COLUMN(gr_verdict, place, GR_U64),
    GR_COLUMN(gr_verdict, until, GR_U64),
    GR_COLUMN(gr_verdict, length, GR_F32),
};
static const gr_table_def tables[] = {
    GR_TABLE(gr_walking, beats, GR_LISTS, gr_beat, beat_columns),
    GR_TABLE(gr_walking, verdicts, GR_LISTS, gr_verdict, verdict_columns),
};

const gr_module gr_walking_module = {
    .size = sizeof(gr_walking),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
};
