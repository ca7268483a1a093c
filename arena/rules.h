/* What content says to the arena: its combat numbers, its script and its expectations. */
#ifndef GR_ARENA_RULES_H
#define GR_ARENA_RULES_H

#include "grue/arena.h"
#include "grue/defs.h"
#include "support.h"

/* Numbers in events match those of content within this much. */
#define GR_TOLERANCE 0.01
/* The longest time that a field takes, in seconds: over three years. */
#define GR_LONGEST 1e8

/* How often an `every` comes round in one tick, or the longest tick could take hours. */
#define GR_MOST_REPEATS 100000

enum { GR_MOST_ROUNDS = 1000000000 };

#define FIELD(type, member, kind) #member, GRUE_FIELD_##kind, offsetof(type, member)
#define TYPE(name, type, fields) name, sizeof(type), fields, COUNT(fields)

/* ---- Combat ---- */

typedef struct gr_guard {
    double absorbs, arc, cost;
    bool repels;
} gr_guard;

typedef struct gr_creature_rules {
    grue_id stance;
    double stamina, stamina_recovery, poise, initiative;
    grue_time poise_recovery, stagger;
    gr_guard guard;
    grue_list weapons; /* grue_id */
    grue_list resists; /* double, keyed by effect */
} gr_creature_rules;

typedef struct gr_cloud_rules {
    double radius; /* 0 for no cloud */
    grue_time lasts;
    bool opaque;
    grue_id applies;
} gr_cloud_rules;

typedef struct gr_action_rules {
    grue_roll damage, heal;
    int32_t hits;
    double chance, reach, arc, area, dash, dash_angle, projectile, noise, stamina, poise;
    bool friendly_fire, blocks;
    grue_time follow_up, parries, dodges, catches;
    grue_id sound, leaves, weapon, spreads;
    grue_list applies, cures; /* grue_id */
    grue_list buildup;        /* double, keyed by effect */
    gr_cloud_rules cloud;
    bool follows; /* derived: `follow_up` was given */
} gr_action_rules;

typedef struct gr_effect_rules {
    grue_time lasts, every; /* 0 for until it is cured, and for one round */
    grue_roll damage, heal;
    bool ends_on_damage;
    double threshold, decay;
} gr_effect_rules;

typedef struct gr_surface_rules {
    grue_roll damage, hazard;
    grue_list applies; /* grue_id */
    grue_id becomes;
} gr_surface_rules;

typedef struct gr_placement_rules {
    grue_id stance;
    grue_value initiative; /* a number, or none */
} gr_placement_rules;

typedef struct gr_stance {
    const grue_node *source;
    double speed, crouch, footsteps;
} gr_stance;

extern const grue_type gr_creature_rules_type, gr_action_rules_type, gr_effect_rules_type,
    gr_surface_rules_type, gr_placement_rules_type, gr_stance_type;

/* ---- Matching events ---- */

/* One thing that a key may be: this text, or a number in this range. */
typedef struct gr_wanted {
    const char *text;
    bool numeric;
    double low, high;
} gr_wanted;

typedef struct gr_term {
    const char *key;
    const gr_wanted *any;
    int32_t count;
} gr_term;

typedef struct gr_matcher {
    const gr_term *terms;
    int32_t count;
} gr_matcher;

/* Reports any event, key or value that could never occur. */
void gr_matcher_compile(grue_loader *loader, const grue_node *node, gr_matcher *matcher);
bool gr_term_holds(const gr_term *term, const grue_arena_record *record);
bool gr_matcher_holds(const gr_matcher *matcher, const grue_arena_record *record);
/* Appends `{actor: gus, event: state}`. */
void gr_matcher_append(const gr_matcher *matcher, char *text, size_t size);

/* These report a name that cannot occur, with a suggestion. `event` may be null for any. */
bool gr_arena_check_event(grue_loader *loader, const grue_node *event);
void gr_arena_check_term(grue_loader *loader, const char *event, const grue_node *key,
                         const grue_node *value, const gr_wanted *wanted);
void gr_arena_check_actor(grue_loader *loader, const grue_node *name);

/* ---- The scenario ---- */

typedef enum gr_trigger { GR_START_AT, GR_START_ON, GR_START_ENTERS, GR_START_WHEN } gr_trigger;

typedef struct gr_script_entry {
    const grue_node *source;
    grue_id site;
    grue_time at, every;
    const grue_node *on;
    grue_id enters;
    const char *who, *actor;
    const grue_expr *when;
    bool once, resumes;
    uint32_t breaks;
    const grue_calls *calls;
    gr_trigger trigger; /* derived, as is the matcher */
    gr_matcher matcher;
} gr_script_entry;

typedef struct gr_input_entry {
    const grue_node *source;
    int32_t after;
    grue_arena_input input;
} gr_input_entry;

typedef struct gr_expectation {
    const grue_node *source, *see, *never;
    int32_t count;
    grue_list between; /* grue_time */
    grue_time at;
    const char *actor;
    const grue_expr *is;
    /* Derived. `is` without a time is tested once at the end, and has `from` GRUE_NEVER. */
    gr_matcher matcher;
    grue_time from, to;
    int64_t least, most;
} gr_expectation;

typedef struct gr_scenario {
    grue_time tick, duration;
    int32_t rounds;
    const grue_node *seed;
    grue_list stances;        /* gr_stance, keyed by stance */
    grue_list script;         /* gr_script_entry */
    grue_list inputs;         /* gr_input_entry */
    grue_list expect;         /* gr_expectation */
    int32_t rounds_in_turns;  /* derived: before real time; 0 if there is none after them */
    const int32_t *listeners; /* derived: the entries of the script that have `on` */
    int32_t listener_count;
    uint64_t seed_value;          /* derived */
    const gr_stance *all_stances; /* derived: by id in "stances", built-in ones included */
} gr_scenario;

extern const grue_type gr_scenario_type, gr_input_type;

void gr_inputs_check(grue_loader *loader, const gr_scenario *scenario);

void gr_arena_check_scenario(grue_loader *loader);
void gr_arena_check_combat(grue_loader *loader);
grue_status gr_arena_add_verbs(grue_schema *schema);
bool gr_arena_is_verb(const char *name);

/* Walks the words of an entry's `do` as written, since compiled steps are private to the core.
 * Start it as {the entry's node}. */
typedef struct gr_words {
    const grue_node *entry;
    int32_t line;
    const char *rest;
    char word[GRUE_MAX_NAME + 1];
    char next; /* the first character after the word that is not a space */
} gr_words;

bool gr_words_next(gr_words *words);

#endif
