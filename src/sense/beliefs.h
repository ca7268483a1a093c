/* What a mind believes about others. Only the actor at hand's beliefs are read or changed in a
 * lane; a lane alone may touch anyone's. */
#ifndef GR_BELIEFS_H
#define GR_BELIEFS_H

#include "state/lane.h"

extern const gr_module gr_stimuli_module; /* sounds, lamps, clouds, scent */
extern const gr_module gr_senses_module;

typedef enum gr_sense { GR_BY_SIGHT, GR_BY_HEARING, GR_BY_SMELL, GR_BY_TOUCH, GR_BY_WORD } gr_sense;

enum {
    GR_IN_SIGHT = 1 << 0,
    GR_CERTAIN = 1 << 1, /* it knows where they are now, and `position` follows them */
    GR_GLIMPSED = 1 << 2,
    GR_SPOTTED = 1 << 3,   /* goes with GR_CERTAIN when they are lost */
    GR_ANNOUNCED = 1 << 4, /* `spotted` has been sent, which learning by touch does not do */
    GR_REACTING = 1 << 5   /* but it still waits out the creature's `reaction` */
};

typedef struct gr_belief {
    grue_actor who;
    grue_actor teller;
    grue_time sensed; /* when it last had news */
    grue_vec3 position;
    float facing, health;
    float awareness;
    uint8_t sense; /* a gr_sense: how that news came */
    uint8_t flags;
} gr_belief;

/* A `spotted` that is still on its way needs no repeating. */
static inline void gr_unannounce(gr_belief *belief) {
    if (!(belief->flags & GR_REACTING)) belief->flags &= (uint8_t)~GR_ANNOUNCED;
}

const gr_belief *gr_beliefs(const grue_world *world, uint32_t slot, int32_t *count);
const gr_belief *gr_belief_about(const grue_world *world, uint32_t slot, grue_actor who);

/* Full awareness of someone at a place. By touch it is certain for memory.certain, as after a
 * sighting. By word it knows only that place, and gets `told`. */
void gr_learn(gr_lane *lane, uint32_t slot, grue_actor who, grue_vec3 at, gr_sense sense,
              grue_actor teller);
void gr_forget(gr_lane *lane, uint32_t slot, grue_actor who);
/* Has `spotted` sent again for each enemy in sight, for rules that were not there to answer it. */
void gr_notice_afresh(grue_world *world, uint32_t slot);

/* Whether the mind may read the truth about `other`: itself, an ally, anyone who is not an enemy,
 * or an enemy whose place it is certain of. GR_NOBODY, an onlooker, knows all, and so does an actor
 * without a brain, which is the game's puppet. */
bool gr_knows(const grue_world *world, uint32_t slot, uint32_t other);
/* The truth if it knows, else what it believes; false if it has no idea. */
bool gr_locate(const grue_world *world, uint32_t slot, grue_actor who, grue_vec3 *point);

/* The same for an actor, a point or a mark. A point beyond the world's edge is nowhere. */
bool gr_locate_place(const grue_world *world, uint32_t slot, const grue_value *place,
                     grue_vec3 *point);

/* Whether it is of a living enemy whom the mind has spotted, reacted to and not lost. */
bool gr_is_known_enemy(const grue_world *world, uint32_t slot, const gr_belief *belief);

/* One actor's share of the sense phase, as if `dt` had passed since its last. */
void gr_sense_actor(gr_lane *lane, uint32_t slot, grue_time dt);

/* How a brain's state sharpens or dulls the creature's senses: its `senses` field. */
typedef struct gr_acuity_def {
    const grue_node *source;
    const grue_expr *sight, *hearing, *smell; /* multipliers of range; null is 1 */
    const grue_expr *around;  /* within this it notices at once, all round, in any light */
    const grue_expr *detects; /* it sees the hidden */
    bool ignores_fallen;      /* derived: nothing that this brain runs answers `found` */
} gr_acuity_def;

extern const grue_type gr_acuity_type;

/* Evaluates it now and keeps the result. Null gives the creature's own senses. */
void gr_set_acuity(gr_context *context, const gr_acuity_def *acuity);

#endif
