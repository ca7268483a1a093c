/* What there is to be sensed: sounds, clouds, lamps, scent and fallen bodies. All of it is changed
 * only by a lane alone, so any lane may read it. */
#ifndef GR_STIMULI_H
#define GR_STIMULI_H

#include "grue/senses.h"
#include "sense/beliefs.h"
#include "state/boxes.h"

typedef struct gr_sound {
    uint64_t serial;
    grue_time made;
    grue_vec3 at;
    float radius;
    grue_id tag;
    grue_actor source;
    grue_actor about; /* if anyone, it is a word to allies that they are at `about_at` */
    grue_vec3 about_at;
    bool kin;    /* a word for the source's own creature only */
    bool spread; /* it has reached its listeners, and is kept only to be drawn */
} gr_sound;

/* NOLINTBEGIN(bugprone-macro-parentheses): a member designator cannot be bracketed */
#define GR_SOUND_COLUMNS(row, member)                                                              \
    GR_COLUMN(row, member.serial, GR_U64), GR_COLUMN(row, member.made, GR_U64),                    \
        GR_COLUMN(row, member.at, GR_VEC3), GR_COLUMN(row, member.radius, GR_F32),                 \
        GR_COLUMN(row, member.tag, GR_KEY, "sounds"), GR_COLUMN(row, member.source, GR_ACTOR),     \
        GR_COLUMN(row, member.about, GR_ACTOR), GR_COLUMN(row, member.about_at, GR_VEC3),          \
        GR_COLUMN(row, member.kin, GR_U8), GR_COLUMN(row, member.spread, GR_U8)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Recent sounds, past which footsteps are kept only if somebody hears them. */
#define GR_MOST_DRAWN 1024

/* Such a footstep, until the next step spreads it. */
typedef struct gr_tread {
    grue_actor source;
    grue_vec3 at;
    float radius;
    grue_id faction; /* the source's, so that one which nobody heeds need not visit its body */
} gr_tread;

typedef struct gr_cloud {
    uint64_t id;
    grue_time ends;
    grue_vec3 at;
    float radius;
} gr_cloud;

typedef struct gr_lamp_def {
    const grue_node *source;
    grue_vec3 at;
    double radius, brightness, height;
    bool lit;
} gr_lamp_def;

typedef struct gr_scent {
    grue_time left; /* when the body was last here */
    grue_vec3 at;
} gr_scent;

/* Numbers each time that a body goes down, so that it is found once for each. */
typedef struct gr_fall {
    uint32_t serial; /* 0 while it is up */
} gr_fall;

typedef struct gr_stimulus_count {
    uint64_t serial;
} gr_stimulus_count;

typedef struct gr_stimuli {
    gr_table stimulus_count; /* numbers sounds, clouds and falls */
    gr_table sounds;         /* gr_sound, oldest first */
    gr_table treads;         /* gr_tread, the same */
    gr_table clouds;         /* gr_cloud, oldest first */
    gr_table switches;       /* the lamps that are not as the content has them, by id */
    gr_table scents;         /* a list of gr_scent for each body, oldest first */
    gr_table falls;          /* gr_fall for each body */
    const gr_lamp_def *lamps;
    int32_t lamp_count, sound_kinds;
    gr_array lit;    /* cache: bool for each lamp */
    gr_array trails; /* cache, made as each step begins: the uint32_t slots that have one */
    gr_array fallen; /* the same */
    uint64_t fallen_factions;
    gr_boxes lamp_boxes, cloud_boxes, trail_boxes; /* caches, numbered as those are listed */
} gr_stimuli;

static inline gr_stimuli *gr_stimuli_of(const grue_world *world) {
    return world->states[GR_MODULE_STIMULI];
}

static inline uint64_t gr_next_stimulus(gr_stimuli *stimuli) {
    return ++GR_ROW(&stimuli->stimulus_count, gr_stimulus_count, 0)->serial;
}

/* How many more the limit allows. */
int32_t gr_sounds_to_spare(const grue_world *world);
/* False unless it is a footstep that would now be kept as a tread. */
bool gr_as_tread(const grue_world *world, const gr_sound *sound, gr_tread *tread);
/* False past the limit or out of memory. */
bool gr_make_sound(gr_lane *lane, const gr_sound *sound);
/* Adds one to the recent sounds as it is, but for its number and time. Null if memory ran out. */
gr_sound *gr_keep_sound(gr_lane *lane, const gr_sound *sound);
/* The radius with the floor's loudness counted, if it is of footsteps. */
float gr_sound_radius(const grue_world *world, grue_vec3 at, float radius, grue_id tag);

/* Its id; 0 past the limit or out of memory. */
uint64_t gr_add_cloud(gr_lane *lane, grue_vec3 at, float radius, grue_time lasts);
/* False if there is none of that id. */
bool gr_remove_cloud(grue_world *world, uint64_t id);
bool gr_clouded(const grue_world *world, grue_vec3 from, grue_vec3 to);
/* As a step begins: drops those that have ended, and indexes the rest. */
void gr_tend_clouds(gr_lane *lane);

void gr_set_lamp(gr_lane *lane, grue_id lamp, bool lit);
static inline bool gr_lamp_lit(const grue_world *world, grue_id lamp) {
    return *GR_AT(&gr_stimuli_of(world)->lit, bool, lamp);
}

/* Dead or knocked out; a sleeper is neither. */
bool gr_fallen(const grue_world *world, uint32_t slot);

/* Adds to a body's trail, and takes away what has faded. */
void gr_leave_scent(gr_lane *lane, uint32_t slot);
/* Adds it to `trails`, if it has one; false if memory ran out. */
bool gr_list_trail(grue_world *world, uint32_t slot);
double gr_scent_strength(const grue_world *world, uint32_t slot, const gr_scent *scent);

#endif
