/* The public face of the senses: checks arguments, and copies answers out. */
#include "sense/senses.h"
#include "state/nearby.h"
#include "world/tape.h"
#include "world/units.h"
#include "world/world.h"

/* For questions, which unlike changes may also be put from inside a step. */
static grue_status check_reading(const grue_world *world, grue_actor actor) {
    if (!world) return GRUE_ERROR_ARGUMENT;
    return gr_slot(world, actor) == GR_NOBODY ? GRUE_ERROR_STALE : GRUE_OK;
}

/* ---- Clouds ---- */

void grue_cloud_defaults(grue_cloud *cloud, size_t size) {
    grue_cloud ours = {.radius = 3, .lasts = GRUE_NEVER};
    grue_sized_give(cloud, size, &ours, sizeof ours);
}

grue_status grue_cloud_create(grue_world *world, const grue_cloud *cloud, uint64_t *id) {
    cloud = GR_IN(gr_cloud_in, world, cloud, &(grue_cloud){0});
    GR_RECORD(world, cloud);
    grue_status status = gr_check_world(world);
    if (status) return status;
    grue_cloud def;
    grue_cloud_defaults(&def, sizeof def);
    if (!grue_sized_take(&def, sizeof def, cloud) || !gr_valid_point(def.at) ||
        !gr_valid_radius(def.radius) || def.lasts < 0)
        return GRUE_ERROR_ARGUMENT;
    uint64_t made = gr_add_cloud(&world->lane, def.at, def.radius, def.lasts);
    if (id) *id = made;
    return made ? GRUE_OK : gr_refusal(world);
}

grue_status grue_cloud_destroy(grue_world *world, uint64_t id) {
    GR_RECORD(world, id);
    grue_status status = gr_check_world(world);
    if (status) return status;
    return gr_remove_cloud(world, id) ? GRUE_OK : GRUE_ERROR_NOT_FOUND;
}

grue_status grue_world_cloud(const grue_world *world, int32_t index, grue_cloud *cloud,
                             size_t size) {
    if (!world || !gr_can_fill(cloud, size)) return GRUE_ERROR_ARGUMENT;
    const gr_table *clouds = &gr_stimuli_of(world)->clouds;
    if (index < 0 || index >= clouds->rows.count) return GRUE_ERROR_NOT_FOUND;
    const gr_cloud *row = GR_ROW(clouds, gr_cloud, index);
    grue_time left = row->ends == GRUE_NEVER ? GRUE_NEVER : row->ends - world->now;
    grue_cloud ours = {0, gr_point_out(world, row->at), gr_length_out(world, row->radius), left,
                       row->id};
    return grue_sized_give(cloud, size, &ours, sizeof ours);
}

/* ---- Light and scent ---- */

grue_status grue_world_lamp(const grue_world *world, grue_id id, grue_lamp *lamp, size_t size) {
    if (!world || !gr_can_fill(lamp, size)) return GRUE_ERROR_ARGUMENT;
    if (id < 0 || id >= gr_stimuli_of(world)->lamp_count) return GRUE_ERROR_NOT_FOUND;
    const gr_lamp_def *def = &gr_stimuli_of(world)->lamps[id];
    grue_lamp ours = {0, gr_point_out(world, def->at), gr_length_out(world, (float)def->radius),
                      (float)def->brightness, gr_lamp_lit(world, id)};
    return grue_sized_give(lamp, size, &ours, sizeof ours);
}

grue_status grue_world_set_lamp(grue_world *world, grue_id id, bool lit) {
    GR_RECORD(world, id, lit);
    grue_status status = gr_check_world(world);
    if (status) return status;
    if (id < 0 || id >= gr_stimuli_of(world)->lamp_count) return GRUE_ERROR_NOT_FOUND;
    gr_set_lamp(&world->lane, id, lit);
    return gr_outcome(world);
}

static double light_on(grue_world *world, grue_vec3 at, float height) {
    gr_probe probe = gr_probe_point(&world->lane, GR_NOBODY, at);
    return gr_probe_light(&probe, at, height);
}

grue_status grue_world_light(grue_world *world, grue_vec3 at, double *light) {
    at = gr_point_in(world, at);
    if (!world || !light || !gr_valid_point(at)) return GRUE_ERROR_ARGUMENT;
    *light = light_on(world, at, GR_SPOT_HEIGHT);
    return GRUE_OK;
}

grue_status grue_actor_scent(const grue_world *world, grue_actor actor, int32_t index,
                             grue_scent *scent, size_t size) {
    grue_status status =
        gr_can_fill(scent, size) ? check_reading(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    int32_t count;
    const gr_scent *points = gr_list(&gr_stimuli_of(world)->scents, actor.slot, &count);
    if (index < 0 || index >= count) return GRUE_ERROR_NOT_FOUND;
    grue_scent ours = {0, actor, gr_point_out(world, points[index].at),
                       gr_scent_strength(world, actor.slot, &points[index])};
    return grue_sized_give(scent, size, &ours, sizeof ours);
}

/* ---- An actor's senses ---- */

grue_status grue_actor_set_sense(grue_world *world, grue_actor actor, grue_sense sense, bool on) {
    GR_RECORD(world, actor, sense, on);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    if ((unsigned)sense > GRUE_SENSE_SMELL) return GRUE_ERROR_ARGUMENT;
    gr_switch_sense(world, actor.slot, sense, on);
    return GRUE_OK;
}

grue_status grue_actor_cone(const grue_world *world, grue_actor actor, int32_t index,
                            grue_cone *cone, size_t size) {
    grue_status status =
        gr_can_fill(cone, size) ? check_reading(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    const grue_list *cones = &gr_senses_def_of(world, actor.slot)->sight.cones;
    if (index < 0 || index >= cones->count) return GRUE_ERROR_NOT_FOUND;
    const gr_cone *def = (const gr_cone *)cones->items + index;
    grue_cone ours = {
        .name = cones->keys[index],
        .facing = (float)grue_wrap_angle(world->def.units.axes == GRUE_AXES_Y_UP ? -def->facing
                                                                                 : def->facing),
        .arc = (float)def->arc,
        .vertical = (float)def->vertical,
        .range = gr_length_out(world, (float)(def->range * gr_sight_scale(world, actor.slot))),
        .notice = def->notice,
        .glimpse = def->glimpse};
    return grue_sized_give(cone, size, &ours, sizeof ours);
}

/* ---- Beliefs ---- */

grue_status grue_actor_belief(const grue_world *world, grue_actor actor, int32_t index,
                              grue_belief *belief, size_t size) {
    grue_status status =
        gr_can_fill(belief, size) ? check_reading(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    int32_t count;
    const gr_belief *beliefs = gr_beliefs(world, actor.slot, &count);
    if (index < 0 || index >= count) return GRUE_ERROR_NOT_FOUND;
    const gr_belief *row = &beliefs[index];
    grue_belief ours = {.about = row->who,
                        .position = gr_point_out(world, row->position),
                        .awareness = row->awareness,
                        .sensed = row->sensed,
                        .by = (grue_learnt)row->sense,
                        .visible = row->flags & GR_IN_SIGHT,
                        .spotted = row->flags & GR_SPOTTED,
                        .certain = row->flags & GR_CERTAIN};
    return grue_sized_give(belief, size, &ours, sizeof ours);
}

grue_status grue_actor_plant_belief(grue_world *world, grue_actor actor, grue_actor about,
                                    grue_vec3 at) {
    at = gr_point_in(world, at);
    GR_RECORD(world, actor, about, at);
    grue_status status =
        gr_valid_point(at) ? gr_check_pair(world, actor, about) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    gr_learn(&world->lane, actor.slot, about, at, GR_BY_WORD, (grue_actor){0});
    return gr_outcome(world);
}

grue_status grue_actor_forget(grue_world *world, grue_actor actor, grue_actor about) {
    GR_RECORD(world, actor, about);
    grue_status status = gr_check_actor(world, actor);
    if (!status) gr_forget(&world->lane, actor.slot, about);
    return status;
}

/* ---- For a HUD ---- */

grue_status grue_actor_visibility(grue_world *world, grue_actor actor, double *visibility) {
    grue_status status = visibility ? check_reading(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    const gr_body *body = &world->bodies[actor.slot];
    float height = gr_body_height(world, actor.slot);
    grue_vec3 middle = gr_add(body->position, (grue_vec3){0, 0, height / 2});
    bool unseen = body->flags & (GR_HIDDEN | GR_ABSENT) || gr_clouded(world, middle, middle);
    *visibility = unseen ? 0 : light_on(world, body->position, height);
    return GRUE_OK;
}

static grue_watcher watching(const grue_world *world, uint32_t slot, grue_actor actor) {
    grue_watcher watcher = {gr_handle(world, slot)};
    const gr_belief *belief = gr_belief_about(world, slot, actor);
    if (belief && gr_conscious(&world->bodies[slot])) {
        watcher.awareness = belief->awareness;
        watcher.sees = belief->flags & GR_IN_SIGHT;
    }
    return watcher;
}

grue_status grue_actor_awareness(const grue_world *world, grue_actor watcher, grue_actor actor,
                                 double *awareness) {
    grue_status status = awareness ? check_reading(world, watcher) : GRUE_ERROR_ARGUMENT;
    if (!status) status = check_reading(world, actor);
    if (!status) *awareness = watching(world, watcher.slot, actor).awareness;
    return status;
}

grue_status grue_actor_watchers(const grue_world *world, grue_actor actor, grue_watcher *watchers,
                                int32_t capacity, int32_t *count) {
    if (!gr_can_list(watchers, capacity, count)) return GRUE_ERROR_ARGUMENT;
    grue_status status = check_reading(world, actor);
    if (status) return status;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        grue_watcher watcher = watching(world, slot, actor);
        if (watcher.awareness == 0) continue;
        int32_t at = *count < capacity ? *count : capacity;
        for (; at > 0 && watchers[at - 1].awareness < watcher.awareness; at--)
            if (at < capacity) watchers[at] = watchers[at - 1];
        if (at < capacity) watchers[at] = watcher;
        ++*count;
    }
    return GRUE_OK;
}

grue_status grue_actor_explain_sight(grue_world *world, grue_actor actor, grue_actor other,
                                     grue_view *view, size_t size) {
    grue_status status =
        gr_can_fill(view, size) ? gr_check_pair(world, actor, other) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    gr_eyes eyes;
    gr_open_eyes(&eyes, &world->lane, actor.slot);
    grue_view ours = {.awareness = watching(world, actor.slot, other).awareness};
    gr_explain_look(&eyes, other.slot, &ours);
    return grue_sized_give(view, size, &ours, sizeof ours);
}
