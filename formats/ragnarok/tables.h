/* A server's tables, in one form for both dialects: rAthena's bits and words, milliseconds and
 * cells. The readers fill them in, and the writers turn them into content. */
#ifndef GR_RAGNAROK_TABLES_H
#define GR_RAGNAROK_TABLES_H

#include "tree.h"

#define GR_RO_MAX_ROWS 50
#define GR_RO_MAX_LEVEL 100
#define GR_RO_MAX_ENTRIES 50000 /* monsters, or skills */
#define GR_RO_VALUES 5

enum {
    GR_RO_CAN_MOVE = 0x1,
    GR_RO_LOOTER = 0x2,
    GR_RO_AGGRESSIVE = 0x4,
    GR_RO_ASSIST = 0x8,
    GR_RO_CAST_SENSOR_IDLE = 0x10,
    GR_RO_NO_RANDOM_WALK = 0x20,
    GR_RO_NO_CAST = 0x40,
    GR_RO_CAN_ATTACK = 0x80,
    GR_RO_CAST_SENSOR_CHASE = 0x200,
    GR_RO_CHANGE_CHASE = 0x400,
    GR_RO_ANGRY = 0x800,
    GR_RO_CHANGE_TARGET_MELEE = 0x1000,
    GR_RO_CHANGE_TARGET_CHASE = 0x2000,
    GR_RO_TARGET_WEAK = 0x4000,
    GR_RO_RANDOM_TARGET = 0x8000,
    GR_RO_IGNORES_ALL = 0x170000,
    GR_RO_MVP = 0x80000,
    GR_RO_KNOCKBACK_IMMUNE = 0x200000,
    GR_RO_DETECTOR = 0x2000000,
    GR_RO_STATUS_IMMUNE = 0x4000000,
    GR_RO_BOSS = 0x6200000,
    GR_RO_SERVES = 0x100 /* ours, in a bit that rAthena leaves unused */
};

/* A word of the tables and what it stands for. A null name ends a list. */
typedef struct gr_ro_word {
    const char *name;
    uint32_t value;
} gr_ro_word;

/* In any letter case; null if it is not listed. */
const gr_ro_word *gr_ro_look_up(const gr_ro_word *words, gr_span name);

typedef struct gr_ro_skill {
    int64_t id;
    const char *key, *title;         /* AL_HEAL, Heal */
    uint8_t ranges[GR_RO_MAX_LEVEL]; /* by level, from 1; 0 where none is given */
    bool ground, on_self, magic, weapon;
    const char *name; /* in content, once a row needs it */
    struct gr_ro_skill *next;
} gr_ro_skill;

typedef enum gr_ro_state {
    GR_RO_ANY,
    GR_RO_ANY_TARGET,
    GR_RO_IDLE,
    GR_RO_WALK,
    GR_RO_LOOT,
    GR_RO_CHASE,
    GR_RO_ATTACK,
    GR_RO_FOLLOW,
    GR_RO_ANGRY_ATTACK,
    GR_RO_DEAD
} gr_ro_state;

typedef enum gr_ro_aim {
    GR_RO_TARGET,
    GR_RO_SELF,
    GR_RO_RANDOM,
    GR_RO_FRIEND,
    GR_RO_MASTER,
    GR_RO_AROUND_1,                     /* to 4: around itself */
    GR_RO_AROUND_5 = GR_RO_AROUND_1 + 4 /* to 8: around its target */
} gr_ro_aim;

typedef enum gr_ro_operand {
    GR_RO_NOTHING,
    GR_RO_NUMBER,
    GR_RO_RANGE, /* from the number to the first value */
    GR_RO_STATUS,
    GR_RO_SKILL
} gr_ro_operand;

/* A condition of the tables, and how content says it. In `when`, $ stands for the operand and @ for
 * the end of a range. */
typedef struct gr_ro_condition {
    const char *names; /* "onspawn|spawn" */
    gr_ro_operand operand;
    const char *event, *when; /* either may be null */
    const char *when_zero;    /* in its place, for the skill 0 */
} gr_ro_condition;

const gr_ro_condition *gr_ro_condition_named(gr_span name);

typedef struct gr_ro_row {
    grue_source source;
    int32_t order; /* among all rows read */
    gr_ro_skill *skill;
    gr_ro_state state;
    gr_ro_aim aim;
    const gr_ro_condition *condition;
    const char *status;     /* the operand, if it is one */
    const char *emote_name; /* in place of a number */
    int64_t operand, level, rate, cast, delay, emote, chat;
    int64_t values[GR_RO_VALUES];
    bool cancelable;
    bool crowded_out; /* of some monster, which has been reported */
    bool reported;    /* the writer has given its warnings: a global row is written often */
    struct gr_ro_row *next;
} gr_ro_row;

typedef struct gr_ro_rows {
    gr_ro_row *first, *last;
} gr_ro_rows;

typedef struct gr_ro_stats {
    int64_t level, hp, attack, attack2, reach, aggro, chase, walk, delay, motion, flinch;
    uint32_t mode, class_bits;
} gr_ro_stats;

typedef struct gr_ro_monster {
    int64_t id;
    grue_source source;
    const char *key, *title; /* GREEN_SLIME, Green Slime */
    gr_ro_stats stats;
    gr_ro_rows own;
    gr_ro_row *rows[GR_RO_MAX_ROWS]; /* its own and the global ones, once all are read */
    int32_t row_count;
    bool serves;      /* some row summons it as a slave */
    const char *name; /* in content */
    struct gr_ro_monster *next;
} gr_ro_monster;

typedef struct gr_ro_spawn {
    const gr_ro_monster *monster;
    int64_t count, delay, variance;
    int32_t left, right, south, north; /* cells, inclusive */
    struct gr_ro_spawn *next;
} gr_ro_spawn;

enum { GR_RO_WALL = 1, GR_RO_WATER = 3, GR_RO_GAP = 5 };

typedef struct gr_ro_map {
    int32_t width, height;
    uint8_t *cells; /* from the south-west corner */
    gr_ro_spawn *spawns;
    gr_ro_spawn players;
    int64_t searched; /* cells looked at for floor, as a short list can ask for endless work */
} gr_ro_map;

enum { GR_RO_BOSSES, GR_RO_NON_BOSSES, GR_RO_EVERYONE, GR_RO_GLOBALS };

typedef struct gr_ro_tables {
    gr_ro_job *job;
    gr_ro_monster *monsters, *last_monster;
    gr_ro_skill *skills, *last_skill;
    gr_ro_index monster_index, skill_index; /* by id and by key */
    gr_ro_index chat;                       /* the text, by id */
    gr_ro_index files;                      /* those that have been read */
    gr_ro_rows globals[GR_RO_GLOBALS];
    int32_t skill_count, rows_read;
    gr_ro_map map;
} gr_ro_tables;

/* Finds one by id, or adds it. Null if the job has failed. */
gr_ro_monster *gr_ro_monster_of(gr_ro_tables *tables, int64_t id, grue_source source);
gr_ro_skill *gr_ro_skill_of(gr_ro_tables *tables, int64_t id, grue_source source);
/* By id or by key. */
void *gr_ro_named(gr_ro_tables *tables, const gr_ro_index *index, gr_span name);
/* Reads `Id`, and warns that the entry is skipped if it has none. */
bool gr_ro_entry_id(gr_ro_job *job, const gr_ro_node *entry, int64_t *id);
/* Takes the names that an entry gives. A monster is also found by any key that it once had. */
void gr_ro_name_monster(gr_ro_tables *tables, gr_ro_monster *monster, const char *key,
                        const char *title);
void gr_ro_name_skill(gr_ro_tables *tables, gr_ro_skill *skill, const char *key, const char *title);
/* The node's text if it is one of `choices` ("a|b"). Otherwise null, and a warning. */
const char *gr_ro_choice(gr_ro_job *job, const gr_ro_node *node, const char *choices);
void gr_ro_type_skill(gr_ro_job *job, gr_ro_skill *skill, const gr_ro_node *node);
uint8_t gr_ro_range(int64_t range);
/* Sets or clears the bit that each entry of a map names. */
void gr_ro_read_modes(gr_ro_job *job, const gr_ro_node *map, const gr_ro_word *own, uint32_t *mode);

/* ---- Skill rows ---- */

/* A row as either dialect writes it, less Hercules' prefixes. */
typedef struct gr_ro_draft {
    gr_ro_row row;
    gr_span skill, state, aim, condition, operand;
} gr_ro_draft;

/* Counts a skipped row and returns the job, for the warning. */
gr_ro_job *gr_ro_skipping(gr_ro_tables *tables);
void gr_ro_add_row(gr_ro_tables *tables, gr_ro_rows *rows, const gr_ro_draft *draft);
/* Gives each monster its rows and its final numbers. */
void gr_ro_settle(gr_ro_tables *tables);

/* ---- The readers, and the writer ---- */

void gr_ro_read_rathena(gr_ro_tables *tables);
void gr_ro_read_hercules(gr_ro_tables *tables);
uint32_t gr_ro_hercules_mode(int64_t mode); /* as rAthena's bits */
void gr_ro_read_map(gr_ro_tables *tables);
void gr_ro_read_spawns(gr_ro_tables *tables);

#define GR_RO_MAX_OUTPUTS 8
/* Returns how many files it filled in. */
int32_t gr_ro_write(gr_ro_tables *tables, grue_import_file files[GR_RO_MAX_OUTPUTS]);

#endif
