/* A group's members: how many live, and what they hear of each other. */
#include "mind/groups.h"

#include "mind/modules.h"

typedef struct groups {
    int32_t *living; /* cache for a step: how many of each large group, or GRUE_NONE */
} groups;

static groups *groups_of(const grue_world *world) { return world->states[GR_MODULE_GROUPS]; }

static bool is_about(const grue_world *world, uint32_t slot) {
    return !(world->bodies[slot].flags & (GR_DEAD | GR_ABSENT));
}

static int32_t count_living(const grue_world *world, grue_id group) {
    int32_t count, living = 0;
    const uint32_t *members = gr_members(world, group, &count);
    for (int32_t i = 0; i < count; i++) living += is_about(world, members[i]);
    return living;
}

static void begin(gr_lane *lane) {
    const grue_world *world = lane->world;
    for (grue_id group = 0; world->real_time && group < world->sections.group_count; group++) {
        int32_t count;
        (void)gr_members(world, group, &count);
        groups_of(world)->living[group] =
            count >= GR_LARGE_GROUP ? count_living(world, group) : GRUE_NONE;
    }
}

static void read_members(grue_context *base, const grue_value *args, grue_value *out) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    grue_id group = context->slot == GR_NOBODY ? GRUE_NONE : world->actors[context->slot].group;
    if (group == GRUE_NONE) return;
    int32_t counted = gr_sees_step_begin(context) ? groups_of(world)->living[group] : GRUE_NONE;
    out->number = counted != GRUE_NONE ? counted : count_living(world, group);
}

static void tell(gr_lane *lane, uint32_t ally, const grue_event *event) {
    if (ally != GR_NOBODY && is_about(lane->world, ally)) gr_post(lane, ally, event);
}

/* In a battle between large groups, telling those who cannot answer would swamp the step. */
static void tell_group(gr_lane *lane, uint32_t slot, const grue_event *event) {
    const grue_world *world = lane->world;
    const gr_minds *minds = gr_minds_of(world);
    uint64_t bit = UINT64_C(1) << event->event;
    uint32_t master = gr_slot(world, world->actors[slot].master);
    int32_t count;
    const uint32_t *members = gr_members(world, world->actors[slot].group, &count);
    for (int32_t i = 0; minds->awaited & bit && i < count; i++) {
        const gr_actor *member = &world->actors[members[i]];
        uint64_t own = member->brain == GRUE_NONE ? 0 : minds->brains[member->brain].events;
        if ((own | minds->awaited_by_all) & bit && members[i] != slot && members[i] != master &&
            !gr_same(member->master, event->other))
            tell(lane, members[i], event);
    }
}

/* Its master, minions and group hear of it once each. */
static void tell_allies(gr_lane *lane, uint32_t slot, grue_id what, grue_event event) {
    const grue_world *world = lane->world;
    event.event = what;
    event.other = gr_handle(world, slot);
    event.at = world->bodies[slot].position;
    tell(lane, gr_slot(world, world->actors[slot].master), &event);
    for (uint32_t ally = GR_NOBODY; (ally = gr_next_minion(world, slot, ally)) != GR_NOBODY;)
        tell(lane, ally, &event);
    tell_group(lane, slot, &event);
}

static void observe(gr_lane *lane, uint32_t slot, const grue_event *event) {
    if (event->event == GRUE_EVENT_DAMAGED) tell_allies(lane, slot, GRUE_EVENT_ALLY_HURT, *event);
    if (event->event == GRUE_EVENT_DIED) tell_allies(lane, slot, GRUE_EVENT_ALLY_DIED, *event);
}

static grue_status describe(grue_schema *schema) {
    static const grue_fact members = {
        "group.members -> number", "How many of my group live, myself included; 0 if I have none.",
        read_members};
    return grue_schema_add_facts(schema, &members, 1);
}

static void release(grue_world *world) { gr_free(gr_allocator(world), groups_of(world)->living); }

static grue_status bind(grue_world *world) {
    groups *self = groups_of(world);
    release(world);
    self->living =
        gr_alloc(gr_allocator(world), (size_t)world->sections.group_count, sizeof *self->living);
    return self->living ? GRUE_OK : GRUE_ERROR_MEMORY;
}

const gr_module gr_groups_module = {
    .size = sizeof(groups),
    .describe = describe,
    .bind = bind,
    .release = release,
    .begin = begin,
    .observe = observe,
};
