/* A cache of the stats that the game writes in bulk, as dense arrays by slot. Most of what a game
 * writes has not changed, and this says so without touching the actor; conditions read it too. */
#ifndef GR_MIRROR_H
#define GR_MIRROR_H

#include "state/world.h"

enum { GR_MIRROR_BATCH = 256 };

typedef struct gr_mirror {
    gr_array holders;  /* grue_actor: whose the numbers in each slot are */
    gr_array *numbers; /* for each variable: double by slot, NaN where it is not known */
    int32_t count;
    grue_id covered[8]; /* the first few that have any numbers */
    int32_t covered_count;
} gr_mirror;

bool gr_mirror_init(gr_mirror *mirror, const grue_allocator *allocator, int32_t variable_count);
void gr_mirror_free(gr_mirror *mirror, const grue_allocator *allocator);
/* Makes room for a variable in this many slots; false if memory ran out. */
bool gr_mirror_cover(gr_mirror *mirror, const grue_allocator *allocator, grue_id variable,
                     uint32_t slots);
void gr_mirror_forget(gr_mirror *mirror, uint32_t slot);

/* Null if there is no room for it. */
static inline double *gr_mirrored(const gr_mirror *mirror, grue_id variable, uint32_t slot) {
    const gr_array *numbers = &mirror->numbers[variable];
    return slot < (uint32_t)numbers->count ? GR_AT(numbers, double, slot) : NULL;
}

static inline void gr_mirror_note(gr_mirror *mirror, grue_id variable, grue_actor actor,
                                  double number) {
    double *cell = gr_mirrored(mirror, variable, actor.slot);
    if (!cell) return;
    *cell = number;
    *GR_AT(&mirror->holders, grue_actor, actor.slot) = actor;
}

/* Lists which of up to GR_MIRROR_BATCH entries it may not already hold, and counts them. */
int32_t gr_mirror_compare(const gr_mirror *mirror, grue_id variable, const grue_actor *actors,
                          const double *numbers, int32_t count, uint8_t *changed);

#endif
