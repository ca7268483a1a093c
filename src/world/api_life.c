/* The public calls of grue/life.h. */
#include "director/schedules.h"
#include "mind/switches.h"
#include "world/tape.h"

grue_time grue_world_time_of_day(const grue_world *world) {
    return world ? gr_time_of_day(world) : 0;
}

static grue_status set_time(grue_world *world, grue_time time, bool skip) {
    grue_status status = gr_check_world(world);
    if (!status && (time < 0 || time > GRUE_DAY)) status = GRUE_ERROR_ARGUMENT;
    if (!status) gr_set_time_of_day(world, time, skip);
    return status;
}

grue_status grue_world_set_time_of_day(grue_world *world, grue_time time) {
    GR_RECORD(world, time);
    return set_time(world, time, false);
}

grue_status grue_world_skip_to(grue_world *world, grue_time time) {
    GR_RECORD(world, time);
    return set_time(world, time, true);
}

grue_status grue_world_set_day_length(grue_world *world, grue_time length) {
    GR_RECORD(world, length);
    grue_status status = gr_check_world(world);
    if (!status && length < GRUE_SECOND) status = GRUE_ERROR_ARGUMENT;
    if (!status) gr_set_day_length(world, length);
    return status;
}

grue_status grue_actor_set_behaviour(grue_world *world, grue_actor actor, grue_id behaviour,
                                     bool on) {
    GR_RECORD(world, actor, behaviour, on);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    if (!grue_pack_name(world->pack, "behaviours", behaviour)) return GRUE_ERROR_NOT_FOUND;
    gr_switch_behaviour(&world->lane, actor.slot, behaviour, on);
    return gr_outcome(world);
}
