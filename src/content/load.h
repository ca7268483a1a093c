/* The state of a load, and the stages that the loader's own files offer each other. */
#ifndef GR_LOAD_H
#define GR_LOAD_H

#include "content/node.h"

#include <string.h>

enum {
    GR_FORMAT_VERSION = 1,
    GR_MAX_FILE = 64 << 20,
    GR_MAX_DEPTH = 64, /* of nesting, of includes and of extends */
    GR_MAX_ALIASED = 1000000,
    GR_MAX_WRITTEN = 2000000, /* nodes in one file, each some 30 times the size of its text */
    GR_MAX_VALUES = 20000000,
    GR_MAX_SIDE = 8192,
    GR_MAX_TERRAINS = 256,
    GR_TOP = -1 /* in place of a kind: the top of the file */
};

#define GR_NO_BREAK_ADVICE "; retype the no-break space here as an ordinary space"
#define GR_SET_FILE "--set"
#define GR_STOCK_PREFIX "stock:"

typedef struct gr_part {
    const char *section;
    const grue_type *type;
    void *records; /* in a pack only */
} gr_part;

typedef struct gr_hook {
    void (*run)(grue_loader *loader);
} gr_hook;

struct grue_schema {
    grue_allocator allocator;
    gr_array kinds, facts, verbs, readers; /* pointers to their descriptors */
    gr_array parts;                        /* gr_part */
    gr_array bodies;                       /* gr_goal_body */
    gr_array prepares, checks;             /* gr_hook */
};

struct grue_pack {
    gr_pile pile;
    const grue_schema *schema;
    grue_schema *own_schema; /* the same, if the caller gave none */
    gr_names *names;         /* by kind */
    int32_t kind_count;
    gr_array parts; /* gr_part */
    gr_array files; /* const char * */
    gr_array texts; /* char *: what each of those held */
    grue_load_def origin;
    const grue_node *root;
    gr_language *language;
    grue_level level;
    grue_time round;
};

typedef struct gr_file {
    const char *text; /* null if it could not be read */
    size_t size;
    bool owned, included;
} gr_file;

typedef struct gr_vocabulary {
    gr_array declared; /* bool, by id */
    bool doubtful;     /* a reported error may have cost it some names */
} gr_vocabulary;

struct grue_loader {
    grue_load_def def;
    const grue_schema *schema;
    const grue_allocator *allocator;
    grue_pack *pack;
    gr_pile scratch;
    gr_names file_names;
    gr_array files;  /* gr_file, by id in file_names */
    gr_array layers; /* const grue_node *: whole documents, lowest first */
    int32_t stock_layers;
    uint32_t merges;
    gr_vocabulary *vocabularies; /* by kind */
    gr_array uses;               /* of names not yet declared; see vocabulary.c */
    gr_array plans;              /* what is known of each type; see decode.c */
    gr_array path;               /* char: the dotted path being decoded */
    gr_array reports;            /* grue_diagnostic */
    int32_t kept[2];             /* reports, by severity */
    bool overflowed;             /* some reports were not kept */
    int64_t errors;              /* counting repeats, and those not kept */
    int64_t spent;               /* see gr_spend */
    const char *tidy_path;       /* def.path, as an include would spell it */
    grue_status failure;         /* when there is a better one than GRUE_ERROR_CONTENT */
    bool incomplete;             /* a file is missing or malformed, so names cannot be judged */
    bool out_of_memory;
    grue_map *map;
};

/* ---- load.c. Each fails the load if memory runs out. ---- */

void *gr_scratch(grue_loader *loader, size_t size); /* zeroed; lives until the load ends */
void *gr_push(grue_loader *loader, gr_array *array, size_t size);

/* Counts values merged or decoded, since inheritance multiplies content as aliases do. False once
 * the load cannot go on. */
bool gr_spend(grue_loader *loader, int32_t values, const grue_node *node);

/* ---- diagnostics.c ---- */

#define gr_error(loader, ...) grue_loader_report(loader, GRUE_SEVERITY_ERROR, __VA_ARGS__)
#define gr_error_at(loader, ...) grue_loader_report_at(loader, GRUE_SEVERITY_ERROR, __VA_ARGS__)

grue_diagnostics *gr_diagnostics_finish(grue_loader *loader);

/* A piece of a message, cut short if it does not fit. */
typedef struct gr_phrase {
    char text[400];
} gr_phrase;

void gr_phrase_add(gr_phrase *phrase, const char *format, ...);

/* ---- vocabulary.c ---- */

/* "; did you mean 'x'?", or nothing. */
gr_phrase gr_hint(const gr_suggestion *suggestion);
gr_phrase gr_hint_from_keys(const grue_node *map, const char *text);
/* Steps through "a|b|c": gives a word's length and moves on, or returns null at the end. */
const char *gr_next_word(const char **words, size_t *length);
int32_t gr_word_index(const char *words, const char *text);        /* or -1 */
bool gr_same_letters(const char *a, const char *b, size_t length); /* in any ASCII case */
void gr_report_undeclared(grue_loader *loader);

/* ---- schema.c ---- */

int32_t gr_schema_find_kind(const grue_schema *schema, const char *name); /* or -1 */
/* The last step of a section's name if it lies directly under `parent`, else null. */
const char *gr_section_key(const grue_kind *kind, const char *parent);
const grue_field *gr_type_field(const grue_type *type, const char *name);
const grue_type *gr_nth_type(const gr_array *parts, const char *section, int32_t index);
/* Whether a key of a section is `extends` or a nested section, and so cannot be a field. */
bool gr_schema_reserves(const grue_schema *schema, const char *section, const char *key);
const grue_level_reader *gr_schema_reader_for(const grue_schema *schema, const char *path);

typedef struct gr_header {
    const grue_node *version, *include;
    grue_time round;
} gr_header;

extern const grue_type gr_header_type;

/* ---- text.c ---- */

/* A position that moves forward through zero-terminated UTF-8, counting as libyaml does. */
typedef struct gr_cursor {
    const char *at;
    int32_t line, column;
} gr_cursor;

size_t gr_char_size(const char *text);
size_t gr_break_size(const char *text); /* 0 unless a line break starts here */
void gr_cursor_step(gr_cursor *cursor);
void gr_cursor_seek(gr_cursor *cursor, int32_t line, int32_t column);
grue_source gr_source_of_byte(grue_source start, const char *text, size_t offset);
size_t gr_valid_utf8(const char *text, size_t size); /* the length of the valid start */

/* ---- files.c ---- */

/* Finds or adds a file's record, which moves when another is added. `name` gets a lasting copy. */
gr_file *gr_file_named(grue_loader *loader, const char *path, const char **name);
const char *gr_base_name(const char *path);
/* Reads a file ahead of grue_loader_read, and turns its bytes that are not UTF-8 into '?'. */
bool gr_read_any_encoding(grue_loader *loader, const char *path, grue_source asked_at);
void gr_files_free(grue_loader *loader);

/* ---- stock.c ---- */

int32_t gr_stock_find(const char *name);       /* with or without ".yaml"; or -1 */
gr_phrase gr_stock_source_name(int32_t index); /* "stock:guard" */

/* ---- parse.c, slips.c ---- */

/* Parses one document that begins at `start`. Null if it is malformed, which is reported. */
const grue_node *gr_parse_yaml(grue_loader *loader, const char *text, size_t size,
                               grue_source start);
void gr_report_syntax(grue_loader *loader, const char *text, grue_source start, grue_source place,
                      const char *problem, const char *context, grue_source context_place);
/* Finds values that a comma split inside braces or brackets. `children` alternate keys and values
 * for a map. Returns their number once the pieces are joined. */
int32_t gr_mend_commas(grue_loader *loader, const grue_node **children, int32_t count, bool is_map);
void gr_report_decimal_comma(grue_loader *loader, grue_source source, const char *text);

/* ---- layers.c, override.c, merge.c, extends.c ---- */

void gr_gather_layers(grue_loader *loader);
void gr_add_layer(grue_loader *loader, const grue_node *layer);
void gr_add_overrides(grue_loader *loader, const grue_node *cases);

typedef struct gr_merge {
    grue_loader *loader;
    uint32_t id;
    bool quiet; /* a trial, whose errors a later merge will report */
} gr_merge;

gr_merge gr_merge_begin(grue_loader *loader, bool quiet);
const grue_node *gr_merge_value(gr_merge *merge, const grue_node *base, const grue_node *over);
/* Merges the layers so far, or only their `section`. */
grue_node *gr_merge_layers(grue_loader *loader, const char *section, bool quiet);
void gr_resolve_extends(grue_loader *loader, const grue_node *root);

/* ---- sections.c, decode.c, keys.c, scalars.c ---- */

void gr_name_entries(grue_loader *loader);
void gr_decode_sections(grue_loader *loader);

typedef struct gr_decoder {
    grue_loader *loader;
    const char *section;
    grue_id entry;
    bool scripted;
    bool partial; /* keys may be missing through an error that was reported */
} gr_decoder;

/* The types that share one record's keys, and where each is read to. */
typedef struct gr_shape {
    const char *noun;
    const gr_part *parts;
    int32_t part_count;
    grue_id index;       /* of the record within each part */
    const char *section; /* null for a nested record */
    bool extends;
    bool open; /* other keys are someone else's to judge */
} gr_shape;

size_t gr_field_size(const grue_field *field);
void gr_decode_record(gr_decoder *decoder, const gr_shape *shape, const grue_node *node);
/* Reports the keys that the shape lacks. True if one seems a misspelling of a key it has. */
bool gr_check_keys(grue_loader *loader, const gr_shape *shape, const grue_node *node);
/* Adds a step to the dotted path, and returns the length to go back to. */
int32_t gr_path_enter(grue_loader *loader, const char *step);
void gr_path_leave(grue_loader *loader, int32_t length);
/* Reads the kinds of field from GRUE_FIELD_BOOL to GRUE_FIELD_FLAGS. */
void gr_decode_scalar(grue_loader *loader, const grue_field *field, const grue_node *node,
                      void *out);
bool gr_expect_scalar(grue_loader *loader, const grue_field *field, const grue_node *node,
                      const char *what);

/* ---- level.c ---- */

grue_status gr_level_describe(grue_schema *schema);
/* Runs the reader if the level is a file, and puts its content beneath the user's. */
void gr_read_level_file(grue_loader *loader);
void gr_finish_level(grue_loader *loader);

#endif
