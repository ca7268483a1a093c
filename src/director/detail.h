/* How closely each actor is simulated, by how far it is from the players. */
#ifndef GR_DETAIL_H
#define GR_DETAIL_H

#include "director/players.h"

/* Going out past a distance takes this much more than coming in, so that nothing flickers. */
#define GR_LEEWAY 1.1

typedef struct gr_detail {
    gr_table details, stirrings;
    const struct gr_detail_def *def;
    gr_array calms; /* cache: for each lane, no stirring ends before this; 0 if that is not known */
    uint64_t beats; /* cache: a bit for each phase whose beat falls in this step */
    bool at_rest;   /* cache: it is off, and nobody is left in a tier */
} gr_detail;

static inline gr_detail *gr_detail_of(const grue_world *world) {
    return world->states[GR_MODULE_DETAIL];
}

/* How far to search for the nearest player, when a tier is worked out; 0 if none is. */
float gr_detail_reach(const grue_world *world);
/* Has its tier worked out before it next thinks. */
void gr_review_soon(const grue_world *world, uint32_t slot);

#endif
