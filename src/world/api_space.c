/* The public calls of motion.h. */
#include "grue/motion.h"
#include "space/level.h"
#include "space/motion.h"
#include "space/space.h"
#include "world/tape.h"
#include "world/units.h"

const grue_grid *grue_world_grid(const grue_world *world) { return world ? gr_grid(world) : NULL; }

grue_status grue_world_set_terrain(grue_world *world, int32_t x, int32_t y, grue_id terrain) {
    GR_RECORD(world, x, y, terrain);
    grue_status status = gr_check_world(world);
    if (status) return status;
    if (terrain < 0 || terrain >= grue_pack_level(world->pack)->terrain_count)
        return GRUE_ERROR_NOT_FOUND;
    return gr_space_change(world, (gr_grid_change){x, y, terrain, false});
}

grue_status grue_world_set_door(grue_world *world, int32_t x, int32_t y, bool open) {
    GR_RECORD(world, x, y, open);
    grue_status status = gr_check_world(world);
    return status ? status : gr_space_change(world, (gr_grid_change){x, y, GRUE_NONE, open});
}

grue_status grue_world_set_door_at(grue_world *world, grue_vec3 point, bool open) {
    point = gr_point_in(world, point);
    const grue_grid *grid = grue_world_grid(world);
    if (!grid) return GRUE_ERROR_ARGUMENT;
    return grue_world_set_door(world, gr_grid_index(grid, point.x), gr_grid_index(grid, point.y),
                               open);
}

grue_status grue_world_ask(grue_world *world, const grue_question *question, grue_answer *answer) {
    grue_status status = question && answer ? gr_check_world(world) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    if (gr_uses_spare(question)) return GRUE_ERROR_ARGUMENT;
    grue_question ours = gr_question_in(world, *question);
    status = gr_ask_level(world, &ours, answer);
    return status ? status : gr_answer_out(world, ours.kind, answer);
}

grue_vec3 grue_world_slide(grue_world *world, grue_vec3 from, grue_vec3 to, float radius) {
    if (gr_check_world(world)) return to;
    return gr_point_out(world, gr_slide(world, gr_point_in(world, from), gr_point_in(world, to),
                                        gr_length_in(world, radius)));
}

grue_status grue_world_answer(grue_world *world, uint64_t ticket, const grue_answer *answer) {
    /* Before the recording, which does not hold that member. */
    if (answer && answer->reserved) return GRUE_ERROR_ARGUMENT;
    if (gr_answer_in(world, ticket, &answer)) return GRUE_ERROR_MEMORY;
    GR_RECORD(world, ticket, answer);
    grue_status status = gr_check_world(world);
    if (status) return status;
    if (!answer) return GRUE_ERROR_ARGUMENT;
    status = gr_space_answer(&world->lane, ticket, answer);
    return status ? status : gr_outcome(world);
}

grue_status grue_move_report(grue_world *world, grue_actor actor, uint32_t id,
                             grue_move_news news) {
    GR_RECORD(world, actor, id, news);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    if (news != GRUE_MOVE_ARRIVED && news != GRUE_MOVE_BLOCKED) return GRUE_ERROR_ARGUMENT;
    if (id == gr_walk_id(world, actor.slot))
        gr_walk_end(&world->lane, actor.slot,
                    news == GRUE_MOVE_ARRIVED ? GR_WALK_ARRIVED : GR_WALK_BLOCKED);
    return gr_outcome(world);
}

grue_status grue_actor_path(const grue_world *world, grue_actor actor, grue_vec3 *corners,
                            int32_t capacity, int32_t *count) {
    if (!gr_can_list(corners, capacity, count) || !world) return GRUE_ERROR_ARGUMENT;
    if (gr_slot(world, actor) == GR_NOBODY) return GRUE_ERROR_STALE;
    *count = gr_walk_path(world, actor.slot, corners, capacity);
    gr_points_out(world, corners, *count < capacity ? *count : capacity);
    return GRUE_OK;
}
