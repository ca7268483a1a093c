/* The state of the actors module, shared by the files that make it up. */
#ifndef GR_ROSTER_H
#define GR_ROSTER_H

#include "state/actors.h"

typedef struct gr_name_piece {
    char text[8];
} gr_name_piece;

/* How many of a creature have been given a name of the form `creature#n`. */
typedef struct gr_tally {
    grue_id creature;
    uint32_t count;
} gr_tally;

typedef struct gr_letter {
    grue_event event;
} gr_letter;

typedef struct gr_roster {
    gr_table clock, bodies, actors, own, names, tallies, inbox, effects;
    /* The rest are caches. */
    gr_table minions;  /* slots, in order */
    gr_array members;  /* for each group, a gr_array of slots, in order */
    uint32_t *by_name; /* open addressing: slot + 1 */
    uint32_t name_mask;
    uint32_t free_count, lowest_free;
    gr_roll vacant; /* the slots that may be free */
} gr_roster;

static inline gr_roster *gr_roster_of(const grue_world *world) {
    return world->states[GR_MODULE_ACTORS];
}

/* names.c */
#define GR_NAME_BYTES (GRUE_MAX_NAME + 17)
/* Null if memory ran out. It may move when a creature first gets one. */
gr_tally *gr_tally_of(const grue_world *world, grue_id creature);
/* Picks the next free `creature#n`. */
bool gr_make_name(grue_world *world, grue_id creature, char name[GR_NAME_BYTES]);
bool gr_give_actor_name(grue_world *world, uint32_t slot, const char *name);
void gr_drop_actor_name(grue_world *world, uint32_t slot);
bool gr_index_names(grue_world *world);

/* ties.c */
bool gr_join(grue_world *world, uint32_t slot);
void gr_leave(grue_world *world, uint32_t slot);
bool gr_index_ties(grue_world *world);
void gr_free_ties(grue_world *world);

#endif
