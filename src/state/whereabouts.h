/* A dense copy of where the bodies stand, from which nearby.c sorts its index. Only those that have
 * been touched are read again, and reading is also when velocities are measured. It is a cache. */
#ifndef GR_WHEREABOUTS_H
#define GR_WHEREABOUTS_H

#include "state/buckets.h"

enum { GR_PLACE_TAKEN = 64, GR_PLACE_MINDED = 128 }; /* by a body; that is no player */

/* One lane's. A place is a slot's number within the lane. */
typedef struct gr_lane_places {
    gr_box bounds;
    uint64_t minded; /* the bits of the factions that have anyone here but players */
    int32_t count;
    bool restless;                   /* some body has a velocity, or is about to */
    uint16_t sizes[64];              /* of the factions, by bit */
    uint8_t present[GR_LANE_SLOTS];  /* the places of the `count` who are in the level, in order */
    uint8_t factions[GR_LANE_SLOTS]; /* by place: GR_PLACE_ flags above the bit */
    float x[GR_LANE_SLOTS], y[GR_LANE_SLOTS];
} gr_lane_places;

typedef struct gr_whereabouts {
    gr_array lanes;          /* gr_lane_places */
    gr_roll stale, restless; /* to be read; and to be measured */
} gr_whereabouts;

_Static_assert(GRUE_MAX_ACTORS <= GR_MOST_ENTRIES, "an entry has room for any slot");

static inline const gr_lane_places *gr_places_at(const gr_whereabouts *self, int32_t index) {
    return GR_AT(&self->lanes, gr_lane_places, index);
}

static inline gr_nearby_entry gr_entry_at(const gr_lane_places *lane, int32_t index,
                                          uint32_t place) {
    uint32_t slot = (uint32_t)index * GR_LANE_SLOTS + place;
    return (gr_nearby_entry){lane->x[place], lane->y[place], slot & (GR_MOST_ENTRIES - 1),
                             lane->factions[place] & 63};
}

static inline void gr_whereabouts_touch(gr_whereabouts *self, uint32_t slot) {
    gr_roll_add(&self->stale, slot);
    gr_roll_add(&self->restless, slot);
}

/* Brings it up to date, and if `measuring` the velocities over this step too. False if memory ran
 * out. */
bool gr_whereabouts_read(gr_whereabouts *self, grue_world *world, bool measuring);
void gr_whereabouts_forget(gr_whereabouts *self);
void gr_whereabouts_free(gr_whereabouts *self, const grue_allocator *allocator);

#endif
