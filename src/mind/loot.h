/* What a looter has picked up, oldest first. */
#ifndef GR_LOOT_H
#define GR_LOOT_H

#include "state/lane.h"

enum { GR_MAX_LOOT = 1000 };

typedef struct gr_loot {
    uint64_t mark; /* the one that it was taken as, which is gone */
    grue_id kind;
} gr_loot;

const gr_loot *gr_loot_held(const grue_world *world, uint32_t slot, int32_t *count);

#endif
