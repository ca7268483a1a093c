/* The schema: one table of everything content can say. The core fills it, and a game adds its own
 * sections, fields, facts, verbs and level readers in the same way. Descriptors and their strings
 * are not copied and must outlive the schema, which must outlive its packs. */
#ifndef GRUE_SCHEMA_H
#define GRUE_SCHEMA_H

#include "grue/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grue_schema grue_schema;
typedef struct grue_loader grue_loader;   /* a load in progress */
typedef struct grue_node grue_node;       /* a piece of content as written, with its place */
typedef struct grue_expr grue_expr;       /* a compiled expression */
typedef struct grue_calls grue_calls;     /* compiled steps: `approach(within=3m); use(jab)` */
typedef struct grue_context grue_context; /* the mind that a fact or verb is running for */
typedef struct grue_map grue_map;         /* a level that a reader is building */

/* ---- Values ---- */

typedef enum grue_value_type {
    GRUE_VALUE_NONE,   /* nobody, nowhere, not given */
    GRUE_VALUE_BOOL,   /* number is 0 or 1 */
    GRUE_VALUE_NUMBER, /* metres, seconds, degrees; 45% is 0.45 */
    GRUE_VALUE_ACTOR,
    GRUE_VALUE_POINT,
    GRUE_VALUE_MARK, /* mark is its id, point where it is */
    GRUE_VALUE_NAME, /* name is an id within `kind` */
    GRUE_VALUE_GOAL  /* name is the id of some calls, not yet run */
} grue_value_type;

typedef struct grue_value {
    union {
        double number;
        grue_actor actor;
        uint64_t mark;
        grue_id name;
    };
    grue_vec3 point;
    uint16_t type; /* a grue_value_type */
    uint16_t kind; /* for a name: see grue_pack_kind */
} grue_value;

/* Types are spelled the same in signatures, in a field's `of` and in content:
 *   bool, number, distance, time, angle, share, speed   numbers, with their unit
 *   actor, point, mark, place (any of those three), goal, any
 *   the noun of a section or vocabulary: action, creature, state, tag, pace...
 * `none` fits every type but bool and the numbers. */

/* ---- Fields ---- */

/* Each with the C type that it fills. */
typedef enum grue_field_kind {
    GRUE_FIELD_BOOL,   /* bool */
    GRUE_FIELD_INT,    /* int32_t */
    GRUE_FIELD_NUMBER, /* double */
    GRUE_FIELD_TIME,   /* grue_time; min and max are in seconds */
    GRUE_FIELD_ROLL,   /* grue_roll; seconds if the unit is time */
    GRUE_FIELD_POINT,  /* grue_vec3, from [x, y] or [x, y, z] */
    GRUE_FIELD_TEXT,   /* const char *, null if absent */
    GRUE_FIELD_CHOICE, /* int32_t: which of the words in `of`, "walk|run" */
    GRUE_FIELD_FLAGS,  /* uint32_t: a bit for each word of `of` that is listed */
    GRUE_FIELD_NAME,   /* grue_id within the kind `of` ("actions"), GRUE_NONE if absent */
    GRUE_FIELD_VALUE,  /* grue_value: a constant of the type `of` */
    GRUE_FIELD_EXPR,   /* const grue_expr * of the type `of`, null if absent */
    GRUE_FIELD_CALLS,  /* const grue_calls *, from a line or a list of lines; null if absent */
    GRUE_FIELD_RECORD, /* the struct that `type` describes, in place */
    GRUE_FIELD_NODE,   /* const grue_node *, unread; null if absent */
    /* The last two have no name and no key. They tell a record about itself. */
    GRUE_FIELD_SOURCE, /* const grue_node *: the record as written; null if it was left out */
    GRUE_FIELD_SITE    /* grue_id within "sites", named by its dotted path, for state to refer to */
} grue_field_kind;

typedef enum grue_unit {
    GRUE_UNIT_NONE,
    GRUE_UNIT_DISTANCE,
    GRUE_UNIT_TIME,
    GRUE_UNIT_ANGLE,
    GRUE_UNIT_SHARE,    /* 45% or 0.45 */
    GRUE_UNIT_SPEED,    /* m/s */
    GRUE_UNIT_TURN_RATE /* deg/s */
} grue_unit;

enum {
    GRUE_LIST = 1 << 0, /* fills a grue_list; a lone item needs no brackets */
    GRUE_MAP = 1 << 1,  /* fills a grue_list with keys, in the order written */
    GRUE_REQUIRED = 1 << 2,
    GRUE_DECLARES = 1 << 3, /* the name, or each key of the map, joins its vocabulary */
    GRUE_SCRIPTED = 1 << 4, /* may use facts and verbs that are for scripts only */
    GRUE_ABOVE_MIN = 1 << 5 /* min itself is not allowed */
};

typedef struct grue_list {
    const void *items;
    const char *const *keys; /* maps only */
    const grue_id *key_ids;  /* maps whose field has `keys` only */
    int32_t count;
} grue_list;

typedef struct grue_type grue_type;

typedef struct grue_field {
    const char *name;
    grue_field_kind kind;
    size_t offset;
    const char *help;     /* one line */
    const char *fallback; /* the default, as it would be written; null means zero or absent */
    grue_unit unit;
    double min, max; /* inclusive; both 0 means any finite number */
    uint32_t flags;
    const char *of;
    const char *keys; /* for a map: the kind that its keys are names in */
    const grue_type *type;
    const void *reserved; /* null */
} grue_field;

struct grue_type {
    const char *name; /* for messages: "cone" */
    size_t size;
    const grue_field *fields;
    int32_t field_count;
    const char *shorthand; /* the field that gets the value when a record is not written as a map */
    /* Optional: checks a record that was read without errors, and may fill in derived members. It
     * is not called for a nested record that was left out, unless that has a fallback such as "{}".
     * In a section it is always called, with a null node if nothing was written. */
    void (*check)(grue_loader *loader, void *record, const grue_node *node);
    const void *reserved; /* null */
};

/* ---- Kinds: the sets of names ---- */

enum {
    GRUE_KIND_SECTION = 1 << 0, /* content defines each name under this dotted key */
    GRUE_KIND_SINGLE = 1 << 1,  /* a section that is one unnamed record, as `level` is */
    GRUE_KIND_EXTENDS = 1 << 2, /* its entries may say `extends` */
    GRUE_KIND_OPEN = 1 << 3     /* a vocabulary in which any use of a name declares it */
};

typedef struct grue_kind {
    const char *name; /* "actions" */
    const char *noun; /* "action" */
    const char *help;
    uint32_t flags;
    const char *builtin;  /* names that always exist and take the first ids: "walk|run" */
    const void *reserved; /* null */
} grue_kind;

/* ---- Facts and verbs ---- */

enum {
    GRUE_FOR_SCRIPTS = 1 << 0, /* refused outside GRUE_SCRIPTED fields */
    GRUE_FACT_STEADY = 1 << 1, /* changes only when the mind is woken anyway, so needs no polling */
    GRUE_FACT_RANDOM = 1 << 2, /* draws from the actor's stream */
    GRUE_VERB_WATCHES = 1 << 3 /* `update` runs while its subgoals do, not only after them */
};

/* Something an expression can read. Signatures:
 *   "distance_between(a: place, b: place) -> distance"     a function
 *   "actor.used(what: tag, within: time = 2s) -> bool"     a member: args[0] is the subject, and
 *                                                          self when written bare
 *   "world.time -> time"                                   a dotted name
 * Defaults are expressions. `out` arrives as the zero of its type (false, 0, none). During a step
 * facts may be read from several threads at once. */
typedef struct grue_fact {
    const char *signature;
    const char *help;
    void (*read)(grue_context *context, const grue_value *args, grue_value *out);
    uint32_t flags;
    void *user;           /* see grue_context_user */
    const void *reserved; /* null */
} grue_fact;

typedef enum grue_result {
    GRUE_RUNNING,
    GRUE_SUCCEEDED,
    GRUE_FAILED,
    GRUE_ABANDONED /* only ever given to `finish` */
} grue_result;

/* Something a step can do: "approach(within: distance = 1m, to: place = target)". One without
 * `update` is instant. `values` holds its arguments and then `locals` more, which start as none
 * and are saved with the world. Every hook is optional. See goal.h for what they can call. */
typedef struct grue_verb {
    const char *signature;
    const char *help;
    grue_result (*start)(grue_context *context, grue_value *values);
    grue_result (*update)(grue_context *context, grue_value *values);
    void (*finish)(grue_context *context, grue_value *values, grue_result result);
    /* True if it dealt with the current event, which then bubbles no further. */
    bool (*interrupt)(grue_context *context, grue_value *values);
    /* Why a chooser should not offer it now (static text), or null. Changes nothing. */
    const char *(*hindrance)(grue_context *context, const grue_value *values);
    int32_t locals;
    uint32_t flags;
    void *user;
    const void *reserved; /* null */
} grue_verb;

#define GRUE_MAX_PARAMS 12

/* Reads `level: {file: ...}`. It reports problems with grue_loader_report_at. */
typedef struct grue_level_reader {
    const char *name;       /* "Tiled" */
    const char *extensions; /* in any letter case: "tmx|tmj|json" */
    /* `options` is the `level` node, for fields that the reader added to that section. */
    grue_status (*read)(grue_loader *loader, const char *path, const grue_node *options,
                        grue_map *map);
    const void *reserved; /* null */
    bool any_encoding;    /* the file's bytes that are not UTF-8 are read as '?', and not refused */
} grue_level_reader;

/* ---- Building a schema ---- */

/* A schema holding the core's content. The allocator may be null. */
GRUE_API grue_status grue_schema_create(const grue_allocator *allocator, grue_schema **schema);
GRUE_API void grue_schema_destroy(grue_schema *schema);

/* Each returns GRUE_ERROR_ARGUMENT for a name that is taken or a malformed descriptor. */
GRUE_API grue_status grue_schema_add_kind(grue_schema *schema, const grue_kind *kind);
/* Adds a type's fields to every entry of a section, or to the top of the file if `section` is "".
 * They are read into an array of their own: see grue_pack_part. */
GRUE_API grue_status grue_schema_add_fields(grue_schema *schema, const char *section,
                                            const grue_type *type);
GRUE_API grue_status grue_schema_add_facts(grue_schema *schema, const grue_fact *facts,
                                           int32_t count);
GRUE_API grue_status grue_schema_add_verbs(grue_schema *schema, const grue_verb *verbs,
                                           int32_t count);
/* Lets an entry of `goals` be written with `key` in place of `steps`. The caller adds that field to
 * the section, and `driver`, which has no parameters, runs such goals. */
GRUE_API grue_status grue_schema_add_goal_body(grue_schema *schema, const char *key,
                                               const grue_verb *driver);
GRUE_API grue_status grue_schema_add_level_reader(grue_schema *schema,
                                                  const grue_level_reader *reader);
/* Runs once all content has been read without errors, for checks that span sections. */
GRUE_API grue_status grue_schema_add_check(grue_schema *schema, void (*check)(grue_loader *loader));

/* ---- Listing a schema. Each goes in the order added, and gives null past the end. ---- */

GRUE_API const grue_kind *grue_schema_kind(const grue_schema *schema, int32_t index);
/* The types of a section, or of "". See also grue_pack_type. */
GRUE_API const grue_type *grue_schema_type(const grue_schema *schema, const char *section,
                                           int32_t index);
GRUE_API const grue_fact *grue_schema_fact(const grue_schema *schema, int32_t index);
GRUE_API const grue_verb *grue_schema_verb(const grue_schema *schema, int32_t index);

#ifdef __cplusplus
}
#endif
#endif
