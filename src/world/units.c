/* Converting points, facings and the structs that hold them. */
#include "world/units.h"

#include "state/actors.h"

bool gr_take_units(grue_units *units) {
    if (units->per_metre == 0) units->per_metre = 1;
    return units->per_metre >= 0.001F && units->per_metre <= 1e6F &&
           (uint32_t)units->axes <= GRUE_AXES_Y_UP;
}

static float scale_of(const grue_units *units) {
    return units && units->per_metre > 0 ? units->per_metre : 1;
}

static bool has_y_up(const grue_units *units) { return units && units->axes == GRUE_AXES_Y_UP; }

static grue_vec3 swap_axes(const grue_units *units, grue_vec3 point) {
    return has_y_up(units) ? (grue_vec3){point.x, point.z, point.y} : point;
}

grue_vec3 grue_point_to_game(const grue_units *units, grue_vec3 point) {
    return swap_axes(units, gr_scale(point, scale_of(units)));
}

grue_vec3 grue_point_from_game(const grue_units *units, grue_vec3 point) {
    float scale = scale_of(units);
    return swap_axes(units, (grue_vec3){point.x / scale, point.y / scale, point.z / scale});
}

/* Swapping the two axes of the floor is its own inverse. What is not finite stays so, to be
 * refused. */
float grue_facing_to_game(const grue_units *units, float facing) {
    return has_y_up(units) && isfinite(facing) ? (float)grue_wrap_angle(90.0 - facing) : facing;
}

float grue_facing_from_game(const grue_units *units, float facing) {
    return grue_facing_to_game(units, facing);
}

grue_units grue_world_units(const grue_world *world) {
    return world ? world->def.units : (grue_units){1, GRUE_AXES_Z_UP};
}

/* ---- Out ---- */

void gr_points_out(const grue_world *world, grue_vec3 *points, int32_t count) {
    for (int32_t i = 0; gr_converts(world) && i < count; i++)
        points[i] = gr_point_out(world, points[i]);
}

static bool has_point(const grue_value *value) {
    return value->type == GRUE_VALUE_POINT || value->type == GRUE_VALUE_MARK;
}

void gr_value_out(const grue_world *world, grue_value *value) {
    if (has_point(value)) value->point = gr_point_out(world, value->point);
}

void gr_intent_out(const grue_world *world, grue_intent *intent) {
    intent->velocity = gr_point_out(world, intent->velocity);
    intent->point = gr_point_out(world, intent->point);
    intent->destination = gr_point_out(world, intent->destination);
    if (intent->kind == GRUE_INTENT_FACE || intent->kind == GRUE_INTENT_SPAWN)
        intent->angle = gr_facing_out(world, intent->angle);
    if (intent->kind != GRUE_INTENT_MOVE) return;
    intent->speed = gr_length_out(world, intent->speed);
    intent->amount *= world->def.units.per_metre;
}

/* The corners are the plan's own scratch, made afresh for each. */
void gr_plan_out(const grue_world *world, grue_plan *plan) {
    int32_t corners = 0;
    plan->move_left *= world->def.units.per_metre;
    for (grue_plan_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        step->point = gr_point_out(world, step->point);
        step->length *= world->def.units.per_metre;
        if (step->kind == GRUE_PLAN_FACE) step->angle = gr_facing_out(world, step->angle);
        if (step->first_corner + step->corner_count > corners)
            corners = step->first_corner + step->corner_count;
    }
    gr_points_out(world, (grue_vec3 *)plan->corners, corners);
}

/* ---- Either way ---- */

static grue_question convert(const grue_world *world, grue_question question,
                             grue_vec3 (*point)(const grue_world *, grue_vec3),
                             float (*length)(const grue_world *, float)) {
    question.from = point(world, question.from);
    question.to = point(world, question.to);
    question.radius = length(world, question.radius);
    question.range = length(world, question.range);
    question.eye = length(world, question.eye);
    question.height = length(world, question.height);
    return question;
}

grue_question gr_question_out(const grue_world *world, grue_question question) {
    return convert(world, question, gr_point_out, gr_length_out);
}

grue_question gr_question_in(const grue_world *world, grue_question question) {
    return convert(world, question, gr_point_in, gr_length_in);
}

/* ---- In ---- */

const grue_value *gr_value_in(const grue_world *world, const grue_value *given, grue_value *room) {
    if (!given) return NULL;
    *room = *given;
    if (has_point(room)) room->point = gr_point_in(world, room->point);
    return room;
}

/* `room` holds the defaults, and keeps its own size whatever that of the caller's struct is. */
static bool take(const void *given, void *room, size_t size) {
    bool taken = grue_sized_take(room, size, given);
    *(size_t *)room = size;
    return taken;
}

const grue_actor_def *gr_actor_def_in(const grue_world *world, const grue_actor_def *given,
                                      grue_actor_def *room) {
    grue_actor_defaults(room, sizeof *room);
    if (!take(given, room, sizeof *room)) return given;
    room->position = gr_point_in(world, room->position);
    room->facing = gr_facing_in(world, room->facing);
    return room;
}

const grue_event *gr_event_in(const grue_world *world, const grue_event *given, grue_event *room) {
    grue_event_defaults(room, sizeof *room);
    if (!take(given, room, sizeof *room)) return given;
    room->at = gr_point_in(world, room->at);
    if (room->event == GRUE_EVENT_HEARD) room->amount /= world->def.units.per_metre;
    return room;
}

const grue_sound *gr_sound_in(const grue_world *world, const grue_sound *given, grue_sound *room) {
    grue_sound_defaults(room, sizeof *room);
    if (!take(given, room, sizeof *room)) return given;
    room->at = gr_point_in(world, room->at);
    room->radius = gr_length_in(world, room->radius);
    return room;
}

const grue_cloud *gr_cloud_in(const grue_world *world, const grue_cloud *given, grue_cloud *room) {
    grue_cloud_defaults(room, sizeof *room);
    if (!take(given, room, sizeof *room)) return given;
    room->at = gr_point_in(world, room->at);
    room->radius = gr_length_in(world, room->radius);
    return room;
}

const grue_order *gr_order_in(const grue_world *world, const grue_order *given, grue_order *room,
                              grue_value args[GRUE_MAX_PARAMS]) {
    grue_order_defaults(room, sizeof *room);
    if (!take(given, room, sizeof *room) || !room->args || room->arg_count > GRUE_MAX_PARAMS)
        return given;
    for (int32_t i = 0; i < room->arg_count; i++)
        (void)gr_value_in(world, &room->args[i], &args[i]);
    room->args = args;
    return room;
}
