/* Indexes of each master's minions and each group's members, both sorted by slot. */
#include "state/roster.h"

#include <string.h>

/* The first index whose slot is above `after`; GR_NOBODY is below every slot. */
static int32_t first_above(const uint32_t *slots, int32_t count, uint32_t after) {
    int32_t low = 0;
    while (after != GR_NOBODY && low < count) {
        int32_t middle = (low + count) / 2;
        if (slots[middle] <= after) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static uint32_t next_in(const uint32_t *slots, int32_t count, uint32_t after) {
    if (!slots) return GR_NOBODY;
    int32_t at = first_above(slots, count, after);
    return at < count ? slots[at] : GR_NOBODY;
}

/* The array has just grown by one. */
static void insert(uint32_t *slots, int32_t count, uint32_t slot) {
    if (!slots) return;
    int32_t at = first_above(slots, count - 1, slot);
    memmove(slots + at + 1, slots + at, (size_t)(count - 1 - at) * sizeof *slots);
    slots[at] = slot;
}

static int32_t index_of(const uint32_t *slots, int32_t count, uint32_t slot) {
    int32_t at = slots ? first_above(slots, count, slot) - 1 : -1;
    return at >= 0 && slots[at] == slot ? at : -1;
}

static gr_array *members_of(const grue_world *world, grue_id group) {
    const gr_array *groups = &gr_roster_of(world)->members;
    return group >= 0 && group < groups->count ? GR_AT(groups, gr_array, group) : NULL;
}

uint32_t gr_next_minion(const grue_world *world, uint32_t master, uint32_t after) {
    int32_t count = 0;
    const uint32_t *slots = gr_list(&gr_roster_of(world)->minions, master, &count);
    return next_in(slots, count, after);
}

const uint32_t *gr_members(const grue_world *world, grue_id group, int32_t *count) {
    const gr_array *members = members_of(world, group);
    *count = members ? members->count : 0;
    return members ? members->items : NULL;
}

bool gr_join(grue_world *world, uint32_t slot) {
    gr_array *members = members_of(world, world->actors[slot].group);
    if (members) {
        if (!GR_PUSH(gr_allocator(world), members, uint32_t)) return false;
        insert(members->items, members->count, slot);
    }
    uint32_t master = gr_slot(world, world->actors[slot].master);
    if (master == GR_NOBODY) return true;
    gr_table *minions = &gr_roster_of(world)->minions;
    if (!gr_list_add(minions, master)) return false;
    int32_t count = 0;
    uint32_t *slots = gr_list(minions, master, &count);
    insert(slots, count, slot);
    return true;
}

void gr_leave(grue_world *world, uint32_t slot) {
    gr_array *members = members_of(world, world->actors[slot].group);
    int32_t at = members ? index_of(members->items, members->count, slot) : -1;
    if (at >= 0) {
        uint32_t *gap = GR_AT(members, uint32_t, at);
        memmove(gap, gap + 1, (size_t)(--members->count - at) * sizeof *gap);
    }
    uint32_t master = gr_slot(world, world->actors[slot].master);
    if (master == GR_NOBODY) return;
    gr_table *minions = &gr_roster_of(world)->minions;
    int32_t count = 0;
    const uint32_t *slots = gr_list(minions, master, &count);
    at = index_of(slots, count, slot);
    if (at >= 0) gr_list_remove(minions, master, at);
}

void gr_set_master(gr_lane *lane, uint32_t slot, grue_actor master) {
    grue_world *world = lane->world;
    gr_leave(world, slot);
    world->actors[slot].master = gr_slot(world, master) == slot ? (grue_actor){0} : master;
    if (!gr_join(world, slot)) lane->failed = true;
    gr_wake(world, slot);
}

void gr_free_ties(grue_world *world) {
    gr_array *groups = &gr_roster_of(world)->members;
    for (int32_t i = 0; i < groups->count; i++)
        gr_array_free(gr_allocator(world), GR_AT(groups, gr_array, i));
    gr_array_free(gr_allocator(world), groups);
}

bool gr_index_ties(grue_world *world) {
    gr_roster *roster = gr_roster_of(world);
    gr_free_ties(world);
    if (!gr_array_add(gr_allocator(world), &roster->members, sizeof(gr_array),
                      world->sections.group_count))
        return false;
    for (uint32_t slot = 0; slot < world->slots; slot++) gr_table_wipe(&roster->minions, slot);
    for (uint32_t slot = 0; slot < world->slots; slot++)
        if (world->bodies[slot].flags & GR_EXISTS && !gr_join(world, slot)) return false;
    return true;
}
