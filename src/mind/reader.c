/* What expressions read of a mind, beyond facts. */
#include "mind/think.h"
#include "state/marks.h"
#include "state/variables.h"

/* An enemy that it has lost track of reads as the defaults: no cheating. */
static uint32_t known_slot(const gr_context *context, grue_actor subject) {
    if (gr_same(subject, context->base.self)) return context->slot;
    return gr_if_known(context, gr_slot(context->world, subject));
}

static void read_variable(grue_context *base, grue_id variable, grue_actor subject,
                          grue_value *out) {
    const gr_context *context = gr_context_of(base);
    *out = gr_variable_read(context, variable, known_slot(context, subject));
    if (out->type == GRUE_VALUE_ACTOR && gr_slot(context->world, out->actor) == GR_NOBODY)
        *out = (grue_value){0};
}

static void read_setting(grue_context *base, grue_id setting, grue_actor subject, grue_value *out) {
    const grue_world *world = gr_context_of(base)->world;
    uint32_t slot = gr_slot(world, subject);
    bool nobody = slot == GR_NOBODY;
    const grue_value *value =
        gr_setting(world->pack, setting, nobody ? GRUE_NONE : world->bodies[slot].creature,
                   nobody ? GRUE_NONE : world->actors[slot].placement);
    if (value) *out = *value;
}

static void read_param(grue_context *base, grue_id goal, int32_t index, grue_value *out) {
    gr_think *think = gr_think_of(base);
    int32_t frame = gr_goal_frame(think, think->at);
    while (frame >= 0 && gr_call_at(think, frame)->id != goal)
        frame = gr_goal_frame(think, gr_parent_frame(think, frame));
    if (frame >= 0) *out = gr_values_at(think, frame)[index];
}

static void read_actor(grue_context *base, const char *name, grue_value *out) {
    const grue_world *world = gr_context_of(base)->world;
    *out = gr_actor_value(gr_handle(world, gr_actor_named(world, name)));
}

static void read_mark(grue_context *base, grue_id mark, grue_value *out) {
    *out = gr_mark_value(gr_mark_named(gr_context_of(base)->world, mark));
}

static bool locate(grue_context *base, const grue_value *place, grue_vec3 *point) {
    const gr_context *context = gr_context_of(base);
    return gr_locate_place(context->world, context->slot, place, point);
}

const gr_reader gr_mind_reader = {read_variable, read_setting, read_param,   read_actor,
                                  read_mark,     locate,       gr_own_number};
