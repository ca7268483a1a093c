/* The public calls that make, read and tie actors. */
#include "mind/think.h"
#include "state/relations.h"
#include "world/tape.h"
#include "world/units.h"
#include "world/world.h"

static bool optional_id(grue_id id, int32_t count) { return id >= GRUE_NONE && id < count; }

static bool usable_brain(const grue_world *world, grue_id brain) {
    return optional_id(brain, world->sections.brain_count) &&
           (brain == GRUE_NONE || gr_minds_of(world)->brains[brain].whole);
}

void grue_actor_defaults(grue_actor_def *def, size_t size) {
    grue_actor_def defaults = gr_actor_def(GRUE_NONE);
    grue_sized_give(def, size, &defaults, sizeof defaults);
}

static bool names_exist(const grue_world *world, const grue_actor_def *def) {
    const gr_sections *sections = &world->sections;
    return def->creature >= 0 && def->creature < sections->creature_count &&
           usable_brain(world, def->brain) && optional_id(def->faction, sections->faction_count) &&
           optional_id(def->route, sections->route_count) &&
           optional_id(def->group, sections->group_count) &&
           optional_id(def->placement, sections->placement_count);
}

grue_status gr_check_pair(const grue_world *world, grue_actor actor, grue_actor other) {
    grue_status status = gr_check_actor(world, actor);
    if (!status) status = gr_check_actor(world, other);
    return !status && gr_same(actor, other) ? GRUE_ERROR_ARGUMENT : status;
}

grue_status grue_actor_create(grue_world *world, const grue_actor_def *given, grue_actor *actor) {
    if (!actor)
        return GRUE_ERROR_ARGUMENT; /* before the recording, whose replay would supply one */
    given = GR_IN(gr_actor_def_in, world, given, &(grue_actor_def){0});
    GR_RECORD(world, given);
    *actor = (grue_actor){0};
    grue_status status = gr_check_world(world);
    if (status) return status;
    grue_actor_def def = gr_actor_def(GRUE_NONE);
    if (!grue_sized_take(&def, sizeof def, given) || !gr_valid_point(def.position) ||
        !isfinite(def.facing) || !isfinite(def.hp))
        return GRUE_ERROR_ARGUMENT;
    if (!names_exist(world, &def)) return GRUE_ERROR_NOT_FOUND;
    if (def.master.generation && gr_slot(world, def.master) == GR_NOBODY) return GRUE_ERROR_STALE;
    uint32_t slot = 0;
    status = gr_actor_create(&world->lane, &def, 0, &slot);
    if (status) return status;
    status = gr_outcome(world);
    if (!status) {
        *actor = gr_handle(world, slot);
        return GRUE_OK;
    }
    gr_actor_destroy(&world->lane, slot);
    (void)gr_outcome(world);
    return status;
}

grue_status grue_actor_destroy(grue_world *world, grue_actor actor) {
    GR_RECORD(world, actor);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    gr_actor_destroy(&world->lane, actor.slot);
    return gr_outcome(world);
}

grue_status grue_actor_reset(grue_world *world, grue_actor actor) {
    GR_RECORD(world, actor);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    gr_actor_reset(&world->lane, actor.slot, world->bodies[actor.slot].creature);
    gr_announce_spawn(&world->lane, actor.slot, GRUE_NONE);
    return gr_outcome(world);
}

grue_status grue_actor_set_home(grue_world *world, grue_actor actor, grue_vec3 position,
                                float facing) {
    position = gr_point_in(world, position);
    facing = gr_facing_in(world, facing);
    GR_RECORD(world, actor, position, facing);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    if (!gr_valid_point(position) || !isfinite(facing)) return GRUE_ERROR_ARGUMENT;
    world->actors[actor.slot].home = position;
    world->actors[actor.slot].home_facing = (float)grue_wrap_angle(facing);
    gr_wake(world, actor.slot);
    return GRUE_OK;
}

grue_status grue_actor_set_brain(grue_world *world, grue_actor actor, grue_id brain) {
    GR_RECORD(world, actor, brain);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    if (!usable_brain(world, brain)) return GRUE_ERROR_NOT_FOUND;
    world->actors[actor.slot].brain = brain;
    gr_wake(world, actor.slot);
    return GRUE_OK;
}

grue_actor grue_actor_find(const grue_world *world, const char *name) {
    return world && name ? gr_handle(world, gr_actor_named(world, name)) : (grue_actor){0};
}

grue_actor grue_actor_next(const grue_world *world, grue_actor after) {
    uint64_t slot = after.generation ? (uint64_t)after.slot + 1 : 0;
    for (; world && slot < world->slots; slot++)
        if (world->bodies[slot].flags & GR_EXISTS) return gr_handle(world, (uint32_t)slot);
    return (grue_actor){0};
}

grue_status grue_actor_get(const grue_world *world, grue_actor actor, grue_actor_info *out,
                           size_t size) {
    if (!world || !gr_can_fill(out, size)) return GRUE_ERROR_ARGUMENT;
    uint32_t slot = gr_slot(world, actor);
    if (slot == GR_NOBODY) return GRUE_ERROR_STALE;
    const gr_body *body = &world->bodies[slot];
    const gr_actor *row = &world->actors[slot];
    const grue_creature *creature = gr_creature_of(world, slot);
    grue_actor_info info = {
        .name = gr_actor_name(world, slot),
        .creature = body->creature,
        .faction = body->faction,
        .brain = row->brain,
        .state = row->state,
        .group = row->group,
        .placement = row->placement,
        .action = row->action,
        .target = gr_handle(world, gr_slot(world, row->target)),
        .master = gr_handle(world, gr_slot(world, row->master)),
        .position = gr_point_out(world, body->position),
        .home = gr_point_out(world, row->home),
        .facing = gr_facing_out(world, body->facing),
        .home_facing = gr_facing_out(world, row->home_facing),
        .radius = gr_length_out(world, body->radius),
        .height = gr_length_out(world, (float)creature->height),
        .hp = body->hp,
        .max_hp = creature->hp,
        .alive = !(body->flags & GR_DEAD),
        .player = body->flags & GR_PLAYER,
        .disabled = body->flags & GR_DISABLED,
        .hidden = body->flags & GR_HIDDEN,
        .dormant = !gr_awake(body),
    };
    return grue_sized_give(out, size, &info, sizeof info);
}

bool grue_actor_is_hostile(const grue_world *world, grue_actor actor, grue_actor other) {
    return world && gr_hostile(world, gr_slot(world, actor), gr_slot(world, other));
}

bool grue_actor_is_allied(const grue_world *world, grue_actor actor, grue_actor other) {
    return world && gr_allied(world, gr_slot(world, actor), gr_slot(world, other));
}

grue_status grue_world_set_relation(grue_world *world, grue_id faction, grue_id other,
                                    grue_relation relation) {
    GR_RECORD(world, faction, other, relation);
    grue_status status = gr_check_world(world);
    if (status) return status;
    uint32_t count = (uint32_t)world->sections.faction_count;
    if ((uint32_t)faction >= count || (uint32_t)other >= count) return GRUE_ERROR_NOT_FOUND;
    if ((uint32_t)relation > GRUE_RELATION_ALLIED) return GRUE_ERROR_ARGUMENT;
    gr_set_relation(&world->lane, faction, other, relation);
    return gr_outcome(world);
}

grue_status grue_actor_set_grudge(grue_world *world, grue_actor actor, grue_actor against,
                                  bool held) {
    GR_RECORD(world, actor, against, held);
    grue_status status = gr_check_actor(world, actor);
    if (!status && held) status = gr_check_actor(world, against);
    if (status) return status;
    gr_set_grudge(&world->lane, actor.slot, against, held);
    return gr_outcome(world);
}
