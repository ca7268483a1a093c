#include "grue/monsters.h"

#include "mind/loot.h"
#include "mind/skills.h"
#include "mind/threat.h"
#include "world/tape.h"
#include "world/world.h"

grue_status grue_actor_engage(grue_world *world, grue_actor actor, grue_actor target) {
    GR_RECORD(world, actor, target);
    bool drops = gr_same(target, (grue_actor){0});
    grue_status status = drops ? gr_check_actor(world, actor) : gr_check_pair(world, actor, target);
    if (status) return status;
    world->own[actor.slot].target = world->actors[actor.slot].target = target;
    gr_wake(world, actor.slot);
    if (!drops && world->actors[actor.slot].brain != GRUE_NONE)
        gr_learn(&world->lane, actor.slot, target, world->bodies[target.slot].position, GR_BY_TOUCH,
                 (grue_actor){0});
    return gr_outcome(world);
}

grue_status grue_actor_skill_delay(const grue_world *world, grue_actor actor, grue_id action,
                                   grue_time *left) {
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    if (!left) return GRUE_ERROR_ARGUMENT;
    if (action < 0 || action >= world->sections.action_count) return GRUE_ERROR_NOT_FOUND;
    grue_time until = gr_skill_delay_of(world, actor.slot, action);
    *left = until ? until - world->now : 0;
    return GRUE_OK;
}

grue_status grue_actor_add_threat(grue_world *world, grue_actor actor, grue_actor who,
                                  double amount) {
    GR_RECORD(world, actor, who, amount);
    grue_status status = gr_check_pair(world, actor, who);
    if (status) return status;
    if (!isfinite(amount)) return GRUE_ERROR_ARGUMENT;
    gr_add_threat(&world->lane, actor.slot, who, amount);
    return gr_outcome(world);
}

grue_status grue_actor_threat(const grue_world *world, grue_actor actor, grue_actor who,
                              double *amount) {
    grue_status status = gr_check_pair(world, actor, who);
    if (status) return status;
    if (!amount) return GRUE_ERROR_ARGUMENT;
    *amount = gr_threat_of(world, actor.slot, who);
    return GRUE_OK;
}

uint64_t grue_actor_loot(const grue_world *world, grue_actor actor, int32_t index) {
    if (!world || gr_slot(world, actor) == GR_NOBODY) return 0;
    int32_t count = 0;
    const gr_loot *items = gr_loot_held(world, actor.slot, &count);
    return index >= 0 && index < count ? items[index].mark : 0;
}
