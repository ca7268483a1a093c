/* Sounds and words on their way to listeners. As a step begins each sound is spread once, so that
 * the grid floods once for all who are near it. Each listener keeps the loudest, and hears them in
 * its own lane, where it also puts the question to a game's own space. */
#ifndef GR_HEARING_H
#define GR_HEARING_H

#include "sense/senses.h"

#define GR_EDGE_OF_HEARING 1e-4

typedef struct gr_listener {
    uint32_t slot;
    float reach, distance; /* as in gr_echo */
} gr_listener;

static inline bool gr_is_word(const gr_sound *sound) { return sound->about.generation != 0; }

static inline bool gr_carries(float reach, float distance) {
    return distance <= reach + GR_EDGE_OF_HEARING;
}

/* ---- earshot.c ---- */

/* False if the answer has yet to come. */
bool gr_measure_sound(gr_lane *lane, uint32_t slot, const gr_sound *sound, double range,
                      float *distance);
/* Adds to `found` a gr_listener for each of these factions who hears it, in no fixed order. In a
 * game's own space, walls are not yet counted. Any lane may ask, but only one that is alone makes
 * room: for another, it adds none and returns false if they do not fit. */
bool gr_find_listeners(gr_lane *lane, const gr_sound *sound, uint64_t factions, gr_array *found);

/* ---- spreading.c ---- */

/* From a lane alone: finds who hears each new sound. */
void gr_spread_sounds(gr_lane *lane);
/* Gives the lane's actors what was spread to them. It comes before they sense. */
void gr_deliver_sounds(gr_lane *lane);
/* The same for all that is left, as when memory ran out before the lanes could run. */
void gr_deliver_all_sounds(gr_lane *lane);
int32_t gr_count_listeners(gr_lane *lane, const gr_sound *sound);
void gr_free_spreading(grue_world *world);

/* ---- hearing.c ---- */

void gr_keep_echo(gr_lane *lane, uint32_t slot, const gr_echo *echo);
void gr_hear(gr_lane *lane, uint32_t slot);

#endif
