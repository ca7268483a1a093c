/* What the files of the senses share: a creature's fields, each actor's rows, and their parts of
 * the sense phase. The rest of the core needs only beliefs.h. */
#ifndef GR_SENSES_H
#define GR_SENSES_H

#include "sense/stimuli.h"
#include "state/nearby.h"

enum {
    GR_MAX_ECHOES = 12,   /* sounds on their way to one listener */
    GR_MAX_DELAYED = 64,  /* events that wait for its reaction */
    GR_MAX_RECALLS = 256, /* answers that it keeps from a game's own space */
    GR_MAX_SCENTS = 1024  /* points in its trail */
};

typedef struct gr_cone {
    double arc, vertical, facing, range;
    grue_time notice;
    bool glimpse;
} gr_cone;

typedef struct gr_sight_def {
    grue_list cones; /* gr_cone */
    double dark, fade, eye;
    double range; /* derived: of the longest cone */
} gr_sight_def;

typedef struct gr_memory_def {
    grue_time certain, search;
} gr_memory_def;

typedef struct gr_senses_def {
    gr_sight_def sight;
    gr_memory_def memory;
    double hearing, smell;
    grue_time scent, reaction;
    grue_list investigates; /* grue_id in "sounds" */
    bool choosy;            /* derived: whether that list was given */
} gr_senses_def;

extern const grue_type gr_senses_type;

/* An actor's senses as its state and the game have set them. */
typedef struct gr_acuity {
    bool detects, ignores_fallen;
    uint8_t off; /* a bit for each grue_sense */
    uint8_t padding;
} gr_acuity;

/* The rest of that, which an actor has only while it is not the usual. */
typedef struct gr_keenness {
    grue_time next_sniff;
    float sight, hearing, smell, around;
} gr_keenness;

/* A sound on its way to one listener. */
typedef struct gr_echo {
    gr_sound sound;
    grue_time due;
    float reach;    /* its radius times the listener's hearing */
    float distance; /* the straight one until it is measured */
    bool measured;
} gr_echo;

/* An event that waits out the creature's `reaction`. */
typedef struct gr_delayed {
    grue_time due;
    grue_event event;
} gr_delayed;

typedef struct gr_find {
    grue_actor who;
    uint32_t fall;
} gr_find;

/* The last answer of the game's own space to a question that is asked again and again. */
typedef struct gr_recall {
    uint64_t key;
    grue_time began, used;
    float value;
    uint8_t status; /* a grue_answer_status; GRUE_ANSWER_LATER until the first comes */
    bool kept;      /* a fact asked it, and may not do so every step */
} gr_recall;

/* Scratch for a step: see spreading.c. */
typedef struct gr_spreading {
    gr_array finders;          /* one for the lane that is alone, then one for each thread */
    gr_array deliveries, bags; /* and which are each lane's */
} gr_spreading;

typedef struct gr_senses {
    gr_table acuity;
    gr_table keenness, beliefs, echoes, delayed, finds, recalls; /* lists */
    const gr_senses_def *defs;                                   /* by creature */
    /* Caches, whose product no hearing exceeds: of creatures with effects, and of states. */
    double keenest_ear, keenest_state;
    gr_spreading spreading;
    gr_roll attentive; /* those who may have anything to do in the sense phase */
    bool scented;      /* some creature leaves a trail */
} gr_senses;

static inline gr_senses *gr_senses_of(const grue_world *world) {
    return world->states[GR_MODULE_SENSES];
}

static inline const gr_senses_def *gr_senses_def_of(const grue_world *world, uint32_t slot) {
    return &gr_senses_of(world)->defs[world->bodies[slot].creature];
}

static inline gr_acuity *gr_acuity_of(const grue_world *world, uint32_t slot) {
    return GR_ROW(&gr_senses_of(world)->acuity, gr_acuity, slot);
}

static inline gr_keenness gr_keenness_of(const grue_world *world, uint32_t slot) {
    int32_t count;
    const gr_keenness *row = gr_list(&gr_senses_of(world)->keenness, slot, &count);
    return row ? *row : (gr_keenness){.sight = 1, .hearing = 1, .smell = 1};
}

static inline bool gr_has_nothing_to_notice(const grue_world *world, uint32_t slot) {
    return gr_senses_def_of(world, slot)->sight.range == 0 &&
           gr_keenness_of(world, slot).around == 0 &&
           gr_list_count(&gr_senses_of(world)->beliefs, slot) == 0;
}

void gr_set_keenness(gr_lane *lane, uint32_t slot, const gr_keenness *keenness);

/* Called by whatever gives it something to do in the sense phase. */
static inline void gr_attend(const grue_world *world, uint32_t slot) {
    gr_roll_add(&gr_senses_of(world)->attentive, slot);
}

static inline bool gr_conscious(const gr_body *body) {
    return gr_awake(body) && !(body->flags & (GR_DEAD | GR_DISABLED));
}

static inline bool gr_can_use(const grue_world *world, uint32_t slot, grue_sense sense) {
    return gr_conscious(&world->bodies[slot]) && !(gr_acuity_of(world, slot)->off >> sense & 1);
}

void gr_switch_sense(grue_world *world, uint32_t slot, grue_sense sense, bool on);

/* ---- fields.c, facts.c, verbs.c ---- */

extern const grue_type gr_lamp_type;
grue_status gr_describe_lamps(grue_schema *schema);
grue_status gr_describe_senses(grue_schema *schema);
grue_status gr_add_sense_facts(grue_schema *schema);
grue_status gr_add_sense_verbs(grue_schema *schema);

/* ---- beliefs.c ---- */

/* The belief about `who`, made if there is none. When there is no room, a faint belief makes way;
 * or any but the target's, if this one is `pressing` or much nearer. Otherwise null. */
gr_belief *gr_hold_belief(gr_lane *lane, uint32_t slot, grue_actor who, grue_vec3 at,
                          bool pressing);
/* One that is not pressing finds room only from nearer than this, which may be endless. */
float gr_holding_distance(const grue_world *world, uint32_t slot);
/* Copies what can be seen of a body. */
void gr_follow(const grue_world *world, gr_belief *belief, uint32_t other);
/* News of a place alone, which changes nothing when it knows better. */
void gr_note_place(gr_lane *lane, uint32_t slot, grue_actor who, grue_vec3 at, gr_sense sense);

/* ---- reaction.c ---- */

/* Posts an event once the creature's `reaction` has passed. */
void gr_react(gr_lane *lane, uint32_t slot, const grue_event *event);
/* Posts it now, unless that would overtake a delayed one about the same source. */
void gr_post_in_turn(gr_lane *lane, uint32_t slot, const grue_event *event);
void gr_deliver_reactions(gr_lane *lane, uint32_t slot);
void gr_drop_reactions(grue_world *world, uint32_t slot, grue_actor about);
/* Traces what was sensed, and where. `about` may be nobody. */
grue_trace *gr_trace_sensed(gr_lane *lane, uint32_t slot, const char *event, grue_actor about,
                            grue_vec3 at);

/* ---- probe.c: sight lines and light, in any space ---- */

/* Who is asking, and about what. In the game's own space the answer is the last that came for
 * that `key`, and outside a step nothing new is asked. */
typedef struct gr_probe {
    gr_lane *lane;
    uint32_t slot; /* may be GR_NOBODY */
    uint64_t key;
    grue_actor subject;
    bool kept; /* see gr_recall */
} gr_probe;

/* A bare place is looked at, and lit, as something this tall would be there. */
#define GR_SPOT_HEIGHT 0.5F

static inline bool gr_answers_at_once(const grue_world *world) { return !world->def.space.ask; }
gr_probe gr_probe_body(gr_lane *lane, uint32_t slot, grue_actor body);
gr_probe gr_probe_point(gr_lane *lane, uint32_t slot, grue_vec3 point);
/* 0 until it is answered. */
double gr_probe_sight(const gr_probe *probe, grue_vec3 from, grue_vec3 to, float eye, float height);
double gr_probe_light(const gr_probe *probe, grue_vec3 at, float height);
void gr_expire_recalls(grue_world *world, uint32_t slot);

/* ---- sight.c ---- */

typedef struct gr_eyes {
    gr_lane *lane;
    uint32_t slot;
    const gr_body *body;
    const gr_sight_def *def;
    double scale;  /* of the cones' ranges */
    double around; /* the range of the all-round sense */
    double range;  /* the greatest of all; 0 if it is blind */
    float height;
    bool detects;
    bool kept; /* see gr_recall */
} gr_eyes;

typedef struct gr_look {
    double rate;  /* awareness a second; 0 if it is unseen, and may be infinite */
    bool focused; /* not only in glimpse cones */
} gr_look;

/* How tall it is as it now stands, crouches or lies. */
float gr_body_height(const grue_world *world, uint32_t slot);
/* What multiplies the ranges of its cones. */
double gr_sight_scale(const grue_world *world, uint32_t slot);
void gr_open_eyes(gr_eyes *eyes, gr_lane *lane, uint32_t slot);
gr_look gr_look_at(const gr_eyes *eyes, uint32_t other);
/* Whether gr_look_at could see it, without troubling the game's own space. */
bool gr_might_see(const gr_eyes *eyes, uint32_t other, bool focused);
/* Whichever way it faces. `probe` is its own. */
bool gr_line_is_clear(const gr_probe *probe, grue_vec3 to, float height);
void gr_explain_look(const gr_eyes *eyes, uint32_t other, grue_view *view);

/* ---- notice.c: from what is seen to awareness and events ---- */

/* The start of one actor's noticing, which changes nothing. In a large world each stage would wait
 * on memory, so a loop begins it a few actors ahead, and then sends for what it will look at. */
typedef struct gr_lookout {
    gr_eyes eyes;
    gr_nearby enemies;
    bool idle;
} gr_lookout;

void gr_begin_lookout(gr_lookout *lookout, gr_lane *lane, uint32_t slot);
void gr_send_for_sights(const gr_lookout *lookout);
void gr_notice(gr_lookout *lookout, grue_time dt);

/* ---- smell.c ---- */

void gr_sniff(gr_lane *lane, uint32_t slot);
/* Where the freshest trail within its reach leads next. */
bool gr_follow_scent(const grue_world *world, uint32_t slot, grue_vec3 *next);

#endif
