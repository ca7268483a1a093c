/* What the rest of the core needs of the schema, the loader and the pack, beyond the public API.
 *
 * A load goes: parse; merge (stock, include, case, --set, the map's content beneath, extends);
 * name every section's entries; `prepare` hooks; decode every part; report names that were used
 * but never declared; checks. */
#ifndef GR_LOADER_H
#define GR_LOADER_H

#include "base/names.h"
#include "grue/content.h"

/* ---- Schema ---- */

/* A schema with only what loading itself needs: `grue`, `include`, `cases`, `round`, `level`,
 * `level.legend`, and the vocabularies "sites" and "calls". Stock content is loaded once the schema
 * has "brains". */
grue_status gr_schema_create(const grue_allocator *allocator, grue_schema **schema);

/* Runs when every section's names are known and before any field is decoded. */
grue_status gr_schema_add_prepare(grue_schema *schema, void (*prepare)(grue_loader *loader));

typedef struct gr_goal_body {
    const char *key;
    const grue_verb *driver;
} gr_goal_body;

/* In the order they were added; null past the end. */
const grue_kind *gr_schema_kind(const grue_schema *schema, int32_t index);
const grue_fact *gr_schema_fact(const grue_schema *schema, int32_t index);
const grue_level_reader *gr_schema_level_reader(const grue_schema *schema, int32_t index);
const grue_verb *gr_schema_verb(const grue_schema *schema, int32_t index);
const gr_goal_body *gr_schema_goal_body(const grue_schema *schema, int32_t index);

/* ---- Pack ---- */

const grue_schema *gr_pack_schema(const grue_pack *pack);
/* A kind's number is its index in the schema. */
const gr_names *gr_pack_names(const grue_pack *pack, int32_t kind);

/* What a recording needs to load the pack again: the path, case and overrides that it was given,
 * and the text of each grue_pack_file. */
const grue_load_def *gr_pack_origin(const grue_pack *pack);
const char *gr_pack_text(const grue_pack *pack, int32_t index);

/* The compiled language (language.h), which the expression compiler owns. */
typedef struct gr_language gr_language;
gr_language *gr_pack_language(const grue_pack *pack);
void gr_loader_set_language(grue_loader *loader, gr_language *language);

/* ---- Loader ---- */

gr_pile *gr_loader_pile(grue_loader *loader); /* lives as long as the pack */
void gr_loader_out_of_memory(grue_loader *loader);
bool gr_loader_lints(const grue_loader *loader);
/* A check that warns of definitions which nothing names. */
void gr_lint_unused(grue_loader *loader);

/* From a `prepare` hook: adds fields that the content itself declared, for this pack alone. A name
 * that the section already has is reported at `declared_at`'s key of that name. */
void gr_loader_add_fields(grue_loader *loader, const char *section, const grue_type *type,
                          const grue_node *declared_at);

/* The place of byte `offset` of a scalar's text. */
grue_source gr_node_source_at(const grue_loader *loader, const grue_node *node, size_t offset);
bool gr_node_is_stock(const grue_node *node);
/* Further errors are only counted, so no work should go into wording them. */
bool gr_errors_are_full(const grue_loader *loader);

/* Resolves a use of a name. In a section an unknown name is reported now, with a suggestion, and
 * gives GRUE_NONE. In a vocabulary it gets an id, and is reported at the end unless something
 * declares it. */
grue_id gr_loader_use_name(grue_loader *loader, int32_t kind, const char *text, size_t length,
                           grue_source source);
grue_id gr_loader_declare_name(grue_loader *loader, int32_t kind, const char *text, size_t length);

/* Finds the candidate closest to a misspelt word. Start it as {text, length}. */
typedef struct gr_suggestion {
    const char *text;
    size_t length;
    const char *best; /* null if nothing is close; not zero-terminated if the candidate was not */
    size_t best_length;
    int32_t distance;
    int32_t compared;
} gr_suggestion;

void gr_suggest(gr_suggestion *suggestion, const char *candidate, size_t length);

/* A number with its unit, as in `3m`, `3 m`, `500ms`, `2turns`, `45%`, `1.4m/s`. */
typedef struct gr_quantity {
    double value;   /* in metres, seconds or degrees */
    grue_unit unit; /* GRUE_UNIT_NONE if bare */
    bool whole;     /* written without a fraction, and still whole in the base unit */
} gr_quantity;

/* Returns the bytes used, 0 if there is no number. Letters that are not a unit are left unread. */
size_t gr_read_quantity(const char *text, size_t length, grue_time round, gr_quantity *quantity);

#endif
