/* What the files of the schedules module share. */
#ifndef GR_SCHEDULES_PARTS_H
#define GR_SCHEDULES_PARTS_H

#include "director/schedules.h"
#include "mind/think.h"

typedef struct gr_hours {
    const grue_node *from_text, *to_text;
    const grue_expr *at;
    const grue_calls *calls;
    grue_id pace;
    grue_time from, lasts; /* derived; it may run past midnight */
} gr_hours;

typedef struct gr_schedule {
    grue_list hours; /* gr_hours */
} gr_schedule;

typedef struct gr_day_def {
    const grue_node *starts_text;
    grue_time length;
    grue_time starts; /* derived */
} gr_day_def;

typedef struct gr_day {
    grue_time since, time_then; /* the time of day was `time_then` at this time of the world */
    grue_time length;           /* of a whole day */
    grue_time written;          /* the length that content last gave */
    grue_time last;             /* the time of day in the last step */
    bool skip_due;              /* a skip waits for the next step */
    bool skipping;              /* and this is that step */
} gr_day;

/* Kept from when an actor first follows a schedule, so that it is known while it does not. */
typedef struct gr_follower {
    uint64_t mark; /* the one that it has claimed for these hours, or 0 */
    grue_id schedule;
    bool following;
    bool to_be_placed;
} gr_follower;

typedef struct gr_schedules {
    gr_table day, followers;
    const gr_day_def *day_def;
    const gr_schedule *schedules;
    const grue_id *of_creatures, *of_placements;
    int32_t count;
    grue_id warp;
    grue_time calm_from, calm_until; /* no hours begin or end inside this part of the day */
} gr_schedules;

static inline gr_schedules *gr_schedules_of(const grue_world *world) {
    return world->states[GR_MODULE_SCHEDULES];
}

static inline gr_day *gr_day_of(const grue_world *world) {
    return GR_ROW(&gr_schedules_of(world)->day, gr_day, 0);
}

static inline gr_follower *gr_follower_of(const grue_world *world, uint32_t slot) {
    int32_t count = 0;
    return gr_list(&gr_schedules_of(world)->followers, slot, &count);
}

static inline grue_time gr_within_day(grue_time time) {
    return (time % GRUE_DAY + GRUE_DAY) % GRUE_DAY;
}

/* ---- schedules_fields.c ---- */

extern const grue_type gr_schedule_type, gr_day_type, gr_scheduled_type;

grue_status gr_schedule_fields_describe(grue_schema *schema);
/* The index of the first hours that hold a time of day, or -1. */
int32_t gr_hours_at(const gr_schedule *schedule, grue_time time);
/* The one that its creature or placement names. */
grue_id gr_own_schedule(const grue_world *world, uint32_t slot);

/* The one that it last followed, or else its own. */
static inline grue_id gr_schedule_of(const grue_world *world, uint32_t slot) {
    const gr_follower *follower = gr_follower_of(world, slot);
    return follower ? follower->schedule : gr_own_schedule(world, slot);
}

/* ---- schedules_follow.c ---- */

grue_status gr_schedule_verbs_describe(grue_schema *schema);
/* Alone: gives up the mark that its hours had it claim. */
void gr_schedule_vacate(grue_world *world, uint32_t slot);
/* Gives that mark up if the actor was placed on it but turns out to have other business. */
void gr_schedule_after_think(gr_context *context);
/* gr_schedule_place, and the output that asks the game to move the body. */
void gr_schedule_warp(gr_lane *lane, uint32_t slot);

#endif
