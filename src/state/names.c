/* Actors' names, and an index from a name to its slot. */
#include "state/roster.h"

#include <stdio.h>
#include <string.h>

const char *gr_actor_name(const grue_world *world, uint32_t slot) {
    int32_t count = 0;
    const char *name = gr_list(&gr_roster_of(world)->names, slot, &count);
    return name ? name : "";
}

static uint32_t first_bucket(const gr_roster *roster, const char *name) {
    return (uint32_t)grue_hash_bytes(0, name, strlen(name)) & roster->name_mask;
}

static uint32_t bucket_of(const grue_world *world, const char *name) {
    const gr_roster *roster = gr_roster_of(world);
    uint32_t at = first_bucket(roster, name);
    while (roster->by_name[at] && strcmp(gr_actor_name(world, roster->by_name[at] - 1), name) != 0)
        at = (at + 1) & roster->name_mask;
    return at;
}

uint32_t gr_actor_named(const grue_world *world, const char *name) {
    return gr_roster_of(world)->by_name[bucket_of(world, name)] - 1;
}

bool gr_index_names(grue_world *world) {
    gr_roster *roster = gr_roster_of(world);
    uint32_t size = 16;
    while (size < world->slots * 3) size *= 2;
    uint32_t *buckets = gr_alloc(gr_allocator(world), size, sizeof *buckets);
    if (!buckets) return false;
    gr_free(gr_allocator(world), roster->by_name);
    roster->by_name = buckets;
    roster->name_mask = size - 1;
    for (uint32_t slot = 0; slot < world->slots; slot++)
        if (world->bodies[slot].flags & GR_EXISTS)
            buckets[bucket_of(world, gr_actor_name(world, slot))] = slot + 1;
    return true;
}

bool gr_give_actor_name(grue_world *world, uint32_t slot, const char *name) {
    gr_roster *roster = gr_roster_of(world);
    if (world->slots * 2 > roster->name_mask && !gr_index_names(world)) return false;
    size_t length = strlen(name);
    int32_t count = (int32_t)(length / sizeof(gr_name_piece)) + 1;
    if (!gr_list_resize(&roster->names, slot, count)) return false;
    char *stored = gr_list(&roster->names, slot, &count);
    if (stored) memcpy(stored, name, length + 1);
    roster->by_name[bucket_of(world, name)] = slot + 1;
    return true;
}

/* Closes the gap by moving back each later entry that probed past it. */
void gr_drop_actor_name(grue_world *world, uint32_t slot) {
    gr_roster *roster = gr_roster_of(world);
    uint32_t mask = roster->name_mask;
    uint32_t gap = bucket_of(world, gr_actor_name(world, slot));
    for (uint32_t at = (gap + 1) & mask; roster->by_name[at]; at = (at + 1) & mask) {
        uint32_t first = first_bucket(roster, gr_actor_name(world, roster->by_name[at] - 1));
        if (((at - first) & mask) < ((at - gap) & mask)) continue;
        roster->by_name[gap] = roster->by_name[at];
        gap = at;
    }
    roster->by_name[gap] = 0;
}

gr_tally *gr_tally_of(const grue_world *world, grue_id creature) {
    gr_table *tallies = &gr_roster_of(world)->tallies;
    for (int32_t i = tallies->rows.count - 1; i >= 0; i--)
        if (GR_ROW(tallies, gr_tally, i)->creature == creature) return GR_ROW(tallies, gr_tally, i);
    gr_tally *tally = gr_rows_add(tallies);
    if (tally) tally->creature = creature;
    return tally;
}

bool gr_make_name(grue_world *world, grue_id creature, char name[GR_NAME_BYTES]) {
    gr_tally *tally = gr_tally_of(world, creature);
    if (!tally) return false;
    const char *stem = grue_pack_name(world->pack, "creatures", creature);
    do {
        (void)snprintf(name, GR_NAME_BYTES, "%.*s#%lu", GRUE_MAX_NAME, stem,
                       (unsigned long)++tally->count);
    } while (gr_actor_named(world, name) != GR_NOBODY);
    return true;
}
