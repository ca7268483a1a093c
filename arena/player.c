/* A body that a person drives. */
#include "state.h"

static grue_status find(const grue_arena *arena, grue_actor actor, gr_body **body) {
    if (!arena) return GRUE_ERROR_ARGUMENT;
    if (arena->stepping) return GRUE_ERROR_BUSY;
    *body = gr_arena_body(arena, actor);
    return *body ? GRUE_OK : GRUE_ERROR_STALE;
}

grue_status grue_arena_walk(grue_arena *arena, grue_actor actor, grue_vec3 direction) {
    gr_body *body;
    grue_status status = is_place(direction) ? find(arena, actor, &body) : GRUE_ERROR_ARGUMENT;
    if (status != GRUE_OK) return status;
    direction.z = 0;
    double length = flat_distance((grue_vec3){0}, direction);
    arena->status = GRUE_OK;
    if (!gr_arena_stir(arena, body)) return arena->status;
    activity_of(arena, body)->drive = moved_by((grue_vec3){0}, direction, 1 / greater(1, length));
    body->flags =
        length > 0 ? body->flags | GR_BODY_DRIVEN : body->flags & ~(uint32_t)GR_BODY_DRIVEN;
    return GRUE_OK;
}

grue_status grue_arena_set_stance(grue_arena *arena, grue_actor actor, grue_id stance) {
    gr_body *body;
    grue_status status = find(arena, actor, &body);
    if (status != GRUE_OK) return status;
    if (!grue_pack_name(arena->pack, "stances", stance)) return GRUE_ERROR_NOT_FOUND;
    gr_arena_set_stance(arena, body, stance);
    return GRUE_OK;
}

grue_status gr_arena_command(grue_arena *arena, grue_actor actor, const char *goal,
                             const grue_value *args, int32_t count) {
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.goal = goal;
    order.args = args;
    order.arg_count = count;
    order.breaks = 0;
    return grue_actor_order(arena->world, actor, &order, NULL);
}

grue_status grue_arena_use(grue_arena *arena, grue_actor actor, grue_id action, grue_actor aim,
                           grue_vec3 point) {
    gr_body *body;
    grue_status status = is_place(point) ? find(arena, actor, &body) : GRUE_ERROR_ARGUMENT;
    if (status != GRUE_OK) return status;
    const grue_action *def = grue_pack_action(arena->pack, action);
    if (!def) return GRUE_ERROR_NOT_FOUND;
    if (is_somebody(aim) && !gr_arena_body(arena, aim)) return GRUE_ERROR_STALE;
    grue_value args[3] = {{.name = action,
                           .type = GRUE_VALUE_NAME,
                           .kind = (uint16_t)grue_pack_kind(arena->pack, "actions")},
                          {.point = point, .type = GRUE_VALUE_POINT},
                          {.number = 1, .type = GRUE_VALUE_BOOL}}; /* in range or not */
    if (def->aim == GRUE_AIM_SELF) aim = actor;
    if (is_somebody(aim)) args[1] = (grue_value){.actor = aim, .type = GRUE_VALUE_ACTOR};
    return gr_arena_command(arena, actor, "use", args, COUNT(args));
}

grue_status grue_arena_go(grue_arena *arena, grue_actor actor, grue_vec3 to) {
    gr_body *body;
    grue_status status = is_place(to) ? find(arena, actor, &body) : GRUE_ERROR_ARGUMENT;
    if (status != GRUE_OK) return status;
    grue_value place = {.point = gr_arena_on_floor(arena, to), .type = GRUE_VALUE_POINT};
    return gr_arena_command(arena, actor, "move_to", &place, 1);
}

grue_status grue_arena_teleport(grue_arena *arena, grue_actor actor, grue_vec3 to) {
    gr_body *body;
    grue_status status = is_place(to) ? find(arena, actor, &body) : GRUE_ERROR_ARGUMENT;
    if (status != GRUE_OK) return status;
    arena->status = GRUE_OK;
    gr_arena_put(arena, body, gr_arena_free_spot(arena, to, body->radius));
    body->flags &= ~(uint32_t)GR_BODY_MOVING;
    return arena->status;
}

grue_status grue_arena_stance_get(const grue_pack *pack, grue_id id, grue_arena_stance *stance,
                                  size_t size) {
    const gr_scenario *scenario = pack ? grue_pack_part(pack, "", &gr_scenario_type) : NULL;
    if (!scenario) return GRUE_ERROR_ARGUMENT;
    if (!grue_pack_name(pack, "stances", id)) return GRUE_ERROR_NOT_FOUND;
    const gr_stance *found = &scenario->all_stances[id];
    grue_arena_stance ours = {0, found->speed, found->crouch, found->footsteps};
    return grue_sized_give(stance, size, &ours, sizeof ours);
}
