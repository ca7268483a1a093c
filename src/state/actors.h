/* Actors: their slots, names, inboxes and effects. Creating, destroying, resetting, reporting and
 * setting effects need a lane that is alone. */
#ifndef GR_ACTORS_H
#define GR_ACTORS_H

#include "state/lane.h"

extern const gr_module gr_actors_module;

gr_clock *gr_clock_of(const grue_world *world);

/* Makes room for this many in all, where the number is known beforehand. */
bool gr_reserve_slots(grue_world *world, int64_t count);
/* The slots that the tables have room for, by which a cache is best sized too. */
int32_t gr_slot_room(const grue_world *world);
grue_actor_def gr_actor_def(grue_id creature);
/* `stream` keys its random numbers in place of its name, unless it is 0. */
grue_status gr_actor_create(gr_lane *lane, const grue_actor_def *def, uint64_t stream,
                            uint32_t *slot);
void gr_actor_destroy(gr_lane *lane, uint32_t slot);
/* As new, at its home, as `creature`; it keeps its handle, name, ties and random stream. */
void gr_actor_reset(gr_lane *lane, uint32_t slot, grue_id creature);
/* Issues and traces the spawn intent. `region` may be GRUE_NONE. */
void gr_announce_spawn(gr_lane *lane, uint32_t slot, grue_id region);
void gr_announce_despawn(gr_lane *lane, uint32_t slot);
/* Marks it dead and tells it and every module. */
void gr_actor_die(gr_lane *lane, uint32_t slot);

const char *gr_actor_name(const grue_world *world, uint32_t slot);
uint32_t gr_actor_named(const grue_world *world, const char *name);

/* The minions of a master, in id order: start from GR_NOBODY, which also ends it. */
uint32_t gr_next_minion(const grue_world *world, uint32_t master, uint32_t after);
void gr_set_master(gr_lane *lane, uint32_t slot, grue_actor master);
/* The slots of a group's members, in order. They are good until an actor comes or goes. */
const uint32_t *gr_members(const grue_world *world, grue_id group, int32_t *count);

/* ---- Events ---- */

#define GR_MAX_INBOX 64 /* the oldest that can be spared is dropped beyond it */

grue_event gr_event(grue_id event);
/* Puts an event in an inbox and wakes the mind. From a lane, only to the actor at hand. */
void gr_post(gr_lane *lane, uint32_t slot, const grue_event *event);
/* To anyone, from any lane: it is posted at the commit. */
void gr_send(gr_lane *lane, grue_actor to, const grue_event *event);
/* Posts it and lets every module observe it. */
void gr_report(gr_lane *lane, uint32_t slot, const grue_event *event);
bool gr_take_event(grue_world *world, uint32_t slot, grue_event *event);

/* The columns of a grue_event that is `member` of `row`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member designator cannot be bracketed */
#define GR_EVENT_COLUMNS(row, member)                                                              \
    GR_COLUMN(row, member.event, GR_NAME, "events"),                                               \
        GR_COLUMN(row, member.action, GR_NAME, "actions"),                                         \
        GR_COLUMN(row, member.sound, GR_NAME, "sounds"), GR_COLUMN(row, member.at, GR_VEC3),       \
        GR_COLUMN(row, member.source, GR_ACTOR), GR_COLUMN(row, member.other, GR_ACTOR),           \
        GR_COLUMN(row, member.amount, GR_F64)
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Effects ---- */

void gr_set_effect(gr_lane *lane, uint32_t slot, grue_id effect, bool on);
/* Brings its flags into line with its effects, and tells it of any change. */
void gr_feel_effects(gr_lane *lane, uint32_t slot);
const grue_id *gr_effects(const grue_world *world, uint32_t slot, int32_t *count);

typedef struct gr_multipliers {
    double speed, sight, hearing;
} gr_multipliers;

gr_multipliers gr_effect_multipliers(const grue_world *world, uint32_t slot);

#endif
