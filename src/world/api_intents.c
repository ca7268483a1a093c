/* The public calls that read intents, and carry them out for a game without physics. */
#include "space/ask.h"
#include "space/grid.h"
#include "world/units.h"
#include "world/world.h"

const grue_intent *grue_world_intents(grue_world *world, int32_t *count) {
    if (count) *count = 0;
    if (gr_check_world(world) || !count) return NULL;
    const grue_intent *intents = world->lane.intents.items;
    if (gr_intents_out(world, &intents, world->lane.intents.count)) {
        world->intents_read = 0;
        world->lane.failed = true;
        return NULL;
    }
    gr_lane_lend(&world->lane, true);
    *count = world->intents_read = world->lane.intents.count;
    return intents;
}

const grue_value *grue_intent_values(const grue_world *world, const grue_intent *intent) {
    return world && intent ? gr_intent_values_out(world, intent) : NULL;
}

const char *grue_intent_name(const grue_world *world, const grue_intent *intent) {
    const char *kind = world && intent ? gr_intent_name_kind(intent->kind) : NULL;
    return kind ? grue_pack_name(world->pack, kind, intent->name) : NULL;
}

static grue_vec3 on_floor(const grue_world *world, grue_vec3 way) {
    return world->def.units.axes == GRUE_AXES_Y_UP ? (grue_vec3){way.x, 0, way.z} : gr_flat(way);
}

static void walk(const grue_world *world, const grue_intent *intent, grue_body *body,
                 float seconds) {
    grue_vec3 stride = gr_scale(intent->velocity, seconds);
    grue_vec3 left = gr_sub(intent->point, body->position);
    if (intent->flags & GRUE_MOVE_ON_LINK && gr_length(stride) >= gr_length(left)) {
        body->position = intent->point;
        return;
    }
    float length = gr_length(on_floor(world, stride));
    float room = gr_length(on_floor(world, left));
    /* Only a stride that is heading for the waypoint is cut short at it: not a sidestep. */
    if (length > room && gr_dot(on_floor(world, stride), left) >= 0.9F * length * room)
        stride = gr_scale(stride, room / length);
    body->position = gr_add(body->position, stride);
}

static void turn(const grue_intent *intent, grue_body *body, double seconds) {
    double left = grue_wrap_angle((double)intent->angle - body->facing);
    double most = intent->speed * seconds;
    body->facing = fabs(left) <= most
                       ? intent->angle
                       : (float)grue_wrap_angle(body->facing + (left < 0 ? -most : most));
}

void grue_intent_apply(const grue_world *world, const grue_intent *intent, grue_body *body,
                       grue_time dt) {
    if (!world || !intent || !body || dt <= 0) return;
    if (intent->kind == GRUE_INTENT_MOVE) {
        walk(world, intent, body, (float)gr_seconds(dt));
        /* A slide along the grid usually follows. */
        gr_grid_prefetch(gr_grid(world), GR_PLANE_BLOCKED, gr_point_in(world, body->position), 4);
    }
    if (intent->kind == GRUE_INTENT_FACE) turn(intent, body, gr_seconds(dt));
}
