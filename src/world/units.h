/* Converting between a game's units and content's. It happens only around the public calls, and
 * before they are recorded, so no state, save or recording knows of it. "In" is toward content. */
#ifndef GR_UNITS_H
#define GR_UNITS_H

#include "grue/senses.h"
#include "grue/turns.h"
#include "state/world.h"

/* All of these accept a null world, since they come before a call's checks. */
static inline bool gr_converts(const grue_world *world) {
    return world && (world->def.units.per_metre != 1 || world->def.units.axes != GRUE_AXES_Z_UP);
}

static inline grue_vec3 gr_point_in(const grue_world *world, grue_vec3 point) {
    return gr_converts(world) ? grue_point_from_game(&world->def.units, point) : point;
}

static inline grue_vec3 gr_point_out(const grue_world *world, grue_vec3 point) {
    return gr_converts(world) ? grue_point_to_game(&world->def.units, point) : point;
}

static inline float gr_facing_in(const grue_world *world, float facing) {
    return gr_converts(world) ? grue_facing_from_game(&world->def.units, facing) : facing;
}

static inline float gr_facing_out(const grue_world *world, float facing) {
    return gr_converts(world) ? grue_facing_to_game(&world->def.units, facing) : facing;
}

static inline float gr_length_in(const grue_world *world, float length) {
    return world ? length / world->def.units.per_metre : length;
}

static inline float gr_length_out(const grue_world *world, float length) {
    return length * world->def.units.per_metre;
}

/* ---- units.c ---- */

/* Fills in the default. False if they make no sense. */
bool gr_take_units(grue_units *units);

void gr_points_out(const grue_world *world, grue_vec3 *points, int32_t count);
void gr_value_out(const grue_world *world, grue_value *value);
void gr_intent_out(const grue_world *world, grue_intent *intent);
grue_question gr_question_out(const grue_world *world, grue_question question);
grue_question gr_question_in(const grue_world *world, grue_question question);
void gr_plan_out(const grue_world *world, grue_plan *plan);

/* Gives `room`, converted; or null for null. */
const grue_value *gr_value_in(const grue_world *world, const grue_value *given, grue_value *room);

/* Calls one of those below, which give `room`, converted; or `given`, if it is bound to be refused.
 * It is a macro so that a world that converts nothing does not even clear the room. */
#define GR_IN(convert, world, given, ...)                                                          \
    (gr_converts(world) ? convert(world, given, __VA_ARGS__) : (given))
const grue_actor_def *gr_actor_def_in(const grue_world *world, const grue_actor_def *given,
                                      grue_actor_def *room);
const grue_event *gr_event_in(const grue_world *world, const grue_event *given, grue_event *room);
const grue_sound *gr_sound_in(const grue_world *world, const grue_sound *given, grue_sound *room);
const grue_cloud *gr_cloud_in(const grue_world *world, const grue_cloud *given, grue_cloud *room);
const grue_order *gr_order_in(const grue_world *world, const grue_order *given, grue_order *room,
                              grue_value args[GRUE_MAX_PARAMS]);

/* ---- edge.c: what needs memory of its own, which only a world that converts has ---- */

/* In a new world: puts a converter between it and the game's space and estimator. */
grue_status gr_edge_open(grue_world *world);

/* Each points its argument at a converted copy, which lives until the next of its kind. */
grue_status gr_bodies_in(grue_world *world, const grue_body **bodies, int32_t count);
grue_status gr_answer_in(grue_world *world, uint64_t ticket, const grue_answer **answer);
grue_status gr_answer_out(grue_world *world, grue_question_kind kind, grue_answer *answer);
grue_status gr_intents_out(grue_world *world, const grue_intent **intents, int32_t count);
/* Of an intent that the last gr_intents_out gave. */
const grue_value *gr_intent_values_out(const grue_world *world, const grue_intent *intent);

#endif
