/* A creature's skill table: a `first` table that runs beside its brain's states. Checks fall on the
 * clock and on events, so how often a row is rolled never depends on the length of a step. */
#ifndef GR_SKILLS_H
#define GR_SKILLS_H

#include "mind/think.h"

enum { GR_MAX_SKILL_VALUES = 12 };

typedef struct gr_skill {
    gr_row row; /* `calls` follow the landing */
    grue_id action;
    grue_list states, broken_by; /* grue_id */
    grue_list values;            /* grue_value */
    const grue_expr *aim;
    double range;   /* negative for the action's own, */
    grue_time cast; /* and so is this */
    grue_time delay;
    int32_t level;
    grue_id talk, emote, brain;
    bool interruptible, periodic;
    bool needs_comrade; /* derived: its `when` is tried on each ally */
} gr_skill;

enum { GR_AT_START, GR_AT_END };
enum { GR_DELAY_OF_ROW, GR_DELAY_OF_FIRST_ROW };
enum { GR_TRY_NEXT_ROW, GR_STOP_CHECK };

/* The rules that differ between games. */
typedef struct gr_casting {
    grue_time every, pause;
    grue_roll first;
    int32_t delay_from, talk_at, delay_of, no_aim;
    double comrades;
} gr_casting;

typedef struct gr_skill_table {
    grue_list rows; /* gr_skill */
    gr_casting casting;
    grue_id normal_attack;
    double attack_range;
    int32_t ranges_in;
    bool has_range, has_measure; /* they were written, and not taken from an attack */
    /* Derived: for each state or event that some row may be tried in, the bit of its id. */
    uint64_t periodic_states, events;
} gr_skill_table;

static inline uint64_t gr_id_bit(grue_id id) { return UINT64_C(1) << (id & 63); }

/* What a brain adds. */
typedef struct gr_temper {
    grue_list tags;
    bool casts;
} gr_temper;

extern const grue_type gr_skill_table_type, gr_temper_type;

enum {
    GR_ARMED = 1 << 0, /* checks have been kept up, so an overdue one is owed */
    GR_PACED = 1 << 1, /* the cast in progress took the place of a blow */
    GR_CHAINS = 1 << 2 /* a cast has just ended, and the rows for `used` have yet to be tried */
};

typedef struct gr_caster {
    grue_time next_check, next_blow;
    float between_blows; /* seconds */
    grue_id last_skill;
    uint32_t comrade; /* its slot + 1, only while a row is being tried */
    uint32_t flags;
} gr_caster;

typedef struct gr_skill_delay {
    grue_time until;
    grue_id action;
} gr_skill_delay;

typedef struct gr_skills {
    gr_table casters, skill_delays;
    const gr_skill_table *tables; /* by creature */
    const gr_temper *tempers;     /* by brain */
    const grue_calls *cast;
} gr_skills;

static inline gr_skills *gr_skills_of(const grue_world *world) {
    return world->states[GR_MODULE_SKILLS];
}

static inline const gr_skill_table *gr_skill_table_of(const grue_world *world, uint32_t slot) {
    return &gr_skills_of(world)->tables[world->bodies[slot].creature];
}

static inline gr_caster *gr_caster_of(const grue_world *world, uint32_t slot) {
    return GR_ROW(&gr_skills_of(world)->casters, gr_caster, slot);
}

static inline const gr_skill *gr_skill_at(const gr_skill_table *table, int32_t index) {
    return (const gr_skill *)table->rows.items + index;
}

static inline bool gr_skill_fits(const gr_skill *skill, grue_id state) {
    return skill->states.count == 0 || grue_list_holds(&skill->states, state);
}

/* ---- skills_cast.c ---- */

/* When the action's delay ends; 0 if it has none left. */
grue_time gr_skill_delay_of(const grue_world *world, uint32_t slot, grue_id action);
bool gr_begin_cast(gr_think *think, const gr_skill *skill, const grue_value *aim);
/* The dead have no time to cast, so all that the row does is done at once. */
void gr_cast_dying(gr_think *think, const gr_skill *skill, const grue_value *aim);
/* Breaks the cast in progress if its row says that this event does. */
void gr_disturb_cast(gr_think *think, const grue_event *event);
grue_status gr_describe_casts(grue_schema *schema);

/* ---- skills_facts.c ---- */

extern const grue_fact gr_comrade_fact;

/* The target, or else whoever is behind the event being answered. */
grue_value gr_foe(const gr_think *think);
/* Whether the mind knows where a place is, and has it within `range` and not behind a wall. */
bool gr_within(gr_context *context, const grue_value *place, int32_t measure, double range);
/* The distance to a point, or to `other` there, as the actor's creature measures its ranges; and
 * the radius of a circle that holds all that is within such a range. */
double gr_away(const grue_world *world, uint32_t slot, grue_vec3 point, uint32_t other);
double gr_covering(const grue_world *world, uint32_t slot, double range);
/* Whether `other`, who may be nobody, is hidden and the actor is no detector. */
bool gr_concealed(const grue_world *world, uint32_t slot, uint32_t other);
grue_status gr_describe_skill_facts(grue_schema *schema);

/* ---- skills_reach.c ---- */

/* Of the actions for enemies that a creature's `battle` names, the one of least range; or null. */
const grue_action *gr_shortest_attack(const grue_pack *pack, grue_id creature);

/* ---- skills_fields.c ---- */

grue_status gr_describe_skill_fields(grue_schema *schema);

#endif
