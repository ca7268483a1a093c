/* The public calls by which a game writes what is true and reports what happened. */
#include "mind/actions.h"
#include "state/marks.h"
#include "state/variables.h"
#include "world/tape.h"
#include "world/units.h"

grue_status grue_world_write_stat(grue_world *world, grue_id stat, const grue_actor *actors,
                                  const double *numbers, int32_t count) {
    GR_RECORD(world, stat, actors, numbers, count);
    grue_status first = gr_check_world(world);
    if (first) return first;
    const gr_variable *def = gr_variable_def(world, stat);
    if (!def) return GRUE_ERROR_NOT_FOUND;
    bool truth = def->type.type == GRUE_VALUE_BOOL;
    if (count < 0 || (count > 0 && (!actors || !numbers)) ||
        (!truth && def->type.type != GRUE_VALUE_NUMBER))
        return GRUE_ERROR_ARGUMENT;
    first = gr_variable_write_all(&world->lane, stat, actors, numbers, count);
    grue_status outcome = gr_outcome(world);
    return first ? first : outcome;
}

static grue_status find_holder(const grue_world *world, grue_id variable, grue_actor actor,
                               uint32_t *slot) {
    const gr_variable *def = gr_variable_def(world, variable);
    if (!def) return GRUE_ERROR_NOT_FOUND;
    *slot = gr_slot(world, actor);
    return *slot == GR_NOBODY && def->scope != GR_SCOPE_WORLD ? GRUE_ERROR_STALE : GRUE_OK;
}

grue_status grue_variable_set(grue_world *world, grue_id variable, grue_actor actor,
                              const grue_value *value) {
    value = gr_value_in(world, value, &(grue_value){0});
    GR_RECORD(world, variable, actor, value);
    uint32_t slot = 0;
    grue_status status = gr_check_world(world);
    if (!status) status = find_holder(world, variable, actor, &slot);
    if (status) return status;
    if (!value || !gr_value_fits(world, gr_variable_def(world, variable)->type, value))
        return GRUE_ERROR_ARGUMENT;
    gr_variable_set(&world->lane, variable, slot, value);
    return gr_outcome(world);
}

grue_status grue_variable_get(const grue_world *world, grue_id variable, grue_actor actor,
                              grue_value *value) {
    uint32_t slot = 0;
    grue_status status =
        world && value ? find_holder(world, variable, actor, &slot) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    *value = gr_variable_get(world, variable, slot);
    gr_value_out(world, value);
    return GRUE_OK;
}

grue_status grue_actor_set_effect(grue_world *world, grue_actor actor, grue_id effect, bool on) {
    GR_RECORD(world, actor, effect, on);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    if (effect < 0 || effect >= world->sections.effect_count) return GRUE_ERROR_NOT_FOUND;
    gr_set_effect(&world->lane, actor.slot, effect, on);
    return gr_outcome(world);
}

void grue_event_defaults(grue_event *event, size_t size) {
    grue_event defaults = gr_event(GRUE_NONE);
    grue_sized_give(event, size, &defaults, sizeof defaults);
}

static grue_status check_event(const grue_world *world, const grue_event *event) {
    /* A death is told by writing hit points, so that the body and the mind cannot disagree. */
    if (event->event == GRUE_EVENT_DIED || !gr_valid_point(event->at) || !isfinite(event->amount))
        return GRUE_ERROR_ARGUMENT;
    bool named = event->event >= 0 && event->event < world->sections.event_count &&
                 event->action >= GRUE_NONE && event->action < world->sections.action_count &&
                 (event->sound == GRUE_NONE || grue_pack_name(world->pack, "sounds", event->sound));
    return named ? GRUE_OK : GRUE_ERROR_NOT_FOUND;
}

grue_status grue_event_report(grue_world *world, grue_actor actor, const grue_event *given) {
    given = GR_IN(gr_event_in, world, given, &(grue_event){0});
    GR_RECORD(world, actor, given);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    grue_event event = gr_event(GRUE_NONE);
    status = grue_sized_take(&event, sizeof event, given) ? check_event(world, &event)
                                                          : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    event.size = sizeof event;
    gr_report(&world->lane, actor.slot, &event);
    return gr_outcome(world);
}

grue_status grue_action_report(grue_world *world, grue_actor actor, uint32_t id,
                               grue_action_news news) {
    GR_RECORD(world, actor, id, news);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    if ((uint32_t)news > GRUE_ACTION_REFUSED) return GRUE_ERROR_ARGUMENT;
    gr_note_action_news(world, actor.slot, id, news);
    return GRUE_OK;
}

grue_status grue_action_announce(grue_world *world, grue_actor actor, grue_id action,
                                 grue_actor aim) {
    GR_RECORD(world, actor, action, aim);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    if (action < 0 || action >= world->sections.action_count) return GRUE_ERROR_NOT_FOUND;
    gr_announce_action(&world->lane, actor.slot, action, aim,
                       world->sections.actions[action].windup);
    return gr_outcome(world);
}

grue_status grue_mark_create(grue_world *world, grue_id mark_kind, grue_vec3 at, float facing,
                             uint64_t *id) {
    at = gr_point_in(world, at);
    facing = gr_facing_in(world, facing);
    GR_RECORD(world, mark_kind, at, facing);
    grue_status status = gr_check_world(world);
    if (status) return status;
    if (!grue_pack_name(world->pack, "mark_kinds", mark_kind)) return GRUE_ERROR_NOT_FOUND;
    if (!gr_valid_point(at) || !isfinite(facing)) return GRUE_ERROR_ARGUMENT;
    const gr_mark *mark =
        gr_mark_create(&world->lane, mark_kind, at, (float)grue_wrap_angle(facing));
    if (id) *id = mark ? mark->id : 0;
    return gr_outcome(world);
}

grue_status grue_mark_destroy(grue_world *world, uint64_t mark) {
    GR_RECORD(world, mark);
    grue_status status = gr_check_world(world);
    if (status) return status;
    return gr_mark_destroy(&world->lane, mark) ? GRUE_OK : GRUE_ERROR_NOT_FOUND;
}

grue_status grue_world_mark(const grue_world *world, int32_t index, grue_mark *mark, size_t size) {
    if (!world || !gr_can_fill(mark, size)) return GRUE_ERROR_ARGUMENT;
    const gr_mark *row = gr_mark_at(world, index);
    if (!row) return GRUE_ERROR_NOT_FOUND;
    grue_mark ours = {0,
                      row->id,
                      row->name,
                      row->kind,
                      gr_point_out(world, row->at),
                      gr_facing_out(world, row->facing),
                      row->holder,
                      row->owner};
    return grue_sized_give(mark, size, &ours, sizeof ours);
}
