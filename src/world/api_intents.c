/* Carrying out intents, for a game without physics. */
#include "state/world.h"

static void walk(const grue_intent *intent, grue_body *body, float seconds) {
    grue_vec3 stride = gr_scale(intent->velocity, seconds);
    grue_vec3 left = gr_sub(intent->point, body->position);
    float length = gr_length(gr_flat(stride));
    float room = gr_length(gr_flat(left));
    if (intent->flags & GRUE_MOVE_ON_LINK && gr_length(stride) >= gr_length(left)) {
        body->position = intent->point;
        return;
    }
    /* Only a stride that is heading for the waypoint is cut short at it: not a sidestep. */
    if (length > room && gr_dot(gr_flat(stride), left) >= 0.9F * length * room)
        stride = gr_scale(stride, room / length);
    body->position = gr_add(body->position, stride);
}

void grue_intent_apply(const grue_world *world, const grue_intent *intent, grue_body *body,
                       grue_time dt) {
    if (!world || !intent || !body || dt <= 0) return;
    if (intent->kind == GRUE_INTENT_MOVE) walk(intent, body, (float)gr_seconds(dt));
    if (intent->kind != GRUE_INTENT_FACE) return;
    double left = grue_wrap_angle((double)intent->angle - body->facing);
    double most = intent->speed * gr_seconds(dt);
    body->facing = fabs(left) <= most
                       ? intent->angle
                       : (float)grue_wrap_angle(body->facing + (left < 0 ? -most : most));
}
