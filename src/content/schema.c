/* The table of everything content can say, and the checks on what is added to it. */
#include "content/language.h"
#include "content/load.h"

static const grue_field HEADER_FIELDS[] = {
    {"grue", GRUE_FIELD_NODE, offsetof(gr_header, version), "The format version: 1."},
    {"include", GRUE_FIELD_NODE, offsetof(gr_header, include),
     "Files that lie beneath this one: paths relative to it, or stock:NAME."},
    {"round", GRUE_FIELD_TIME, offsetof(gr_header, round),
     "How long a round of turns is, and so 1turn.", "6s", GRUE_UNIT_TIME, 0, 86400, GRUE_ABOVE_MIN},
};

const grue_type gr_header_type = {"file", sizeof(gr_header), HEADER_FIELDS,
                                  GR_COUNT(HEADER_FIELDS)};

static const grue_kind OWN_KINDS[] = {
    {"cases", "case", "Named overlays, each a variation of the file.", GRUE_KIND_SECTION},
    {"sites", "site", "The records that running state refers to, by dotted path."},
    {"calls", "calls", "The lists of steps, by dotted path."},
};

static const void *pointer_at(const gr_array *array, int32_t index) {
    return index >= 0 && index < array->count ? *GR_AT(array, const void *, index) : NULL;
}

/* Adds all of `count` descriptors, or none. */
static grue_status add_pointers(grue_schema *schema, gr_array *array, const void *first,
                                size_t size, int32_t count) {
    const void **slots = gr_array_add(&schema->allocator, array, sizeof(void *), count);
    if (!slots) return GRUE_ERROR_MEMORY;
    for (int32_t i = 0; i < count; i++) slots[i] = (const char *)first + (size_t)i * size;
    return GRUE_OK;
}

grue_status gr_schema_create(const grue_allocator *allocator, grue_schema **schema) {
    if (!schema) return GRUE_ERROR_ARGUMENT;
    grue_schema *made = *schema = gr_alloc(allocator, 1, sizeof *made);
    if (!made) return GRUE_ERROR_MEMORY;
    if (allocator) made->allocator = *allocator;
    grue_status status = grue_schema_add_fields(made, "", &gr_header_type);
    for (int32_t i = 0; status == GRUE_OK && i < GR_COUNT(OWN_KINDS); i++)
        status = grue_schema_add_kind(made, &OWN_KINDS[i]);
    if (status == GRUE_OK) status = gr_level_describe(made);
    if (status == GRUE_OK) return GRUE_OK;
    grue_schema_destroy(made);
    *schema = NULL;
    return status;
}

void grue_schema_destroy(grue_schema *schema) {
    if (!schema) return;
    grue_allocator allocator = schema->allocator;
    gr_array *arrays[] = {&schema->kinds, &schema->facts,  &schema->verbs,    &schema->readers,
                          &schema->parts, &schema->bodies, &schema->prepares, &schema->checks};
    for (size_t i = 0; i < sizeof arrays / sizeof(void *); i++)
        gr_array_free(&allocator, arrays[i]);
    gr_free(&allocator, schema);
}

/* ---- Looking things up ---- */

const grue_kind *gr_schema_kind(const grue_schema *schema, int32_t index) {
    return schema ? pointer_at(&schema->kinds, index) : NULL;
}

const grue_fact *gr_schema_fact(const grue_schema *schema, int32_t index) {
    return schema ? pointer_at(&schema->facts, index) : NULL;
}

const grue_verb *gr_schema_verb(const grue_schema *schema, int32_t index) {
    return schema ? pointer_at(&schema->verbs, index) : NULL;
}

const gr_goal_body *gr_schema_goal_body(const grue_schema *schema, int32_t index) {
    if (!schema || index < 0 || index >= schema->bodies.count) return NULL;
    return GR_AT(&schema->bodies, gr_goal_body, index);
}

const grue_kind *grue_schema_kind(const grue_schema *schema, int32_t index) {
    return gr_schema_kind(schema, index);
}

const grue_fact *grue_schema_fact(const grue_schema *schema, int32_t index) {
    return gr_schema_fact(schema, index);
}

const grue_verb *grue_schema_verb(const grue_schema *schema, int32_t index) {
    return gr_schema_verb(schema, index);
}

const grue_level_reader *gr_schema_level_reader(const grue_schema *schema, int32_t index) {
    return schema ? pointer_at(&schema->readers, index) : NULL;
}

const grue_type *gr_nth_type(const gr_array *parts, const char *section, int32_t index) {
    for (int32_t i = 0; section && i < parts->count; i++) {
        const gr_part *part = GR_AT(parts, gr_part, i);
        if (strcmp(part->section, section) == 0 && index-- == 0) return part->type;
    }
    return NULL;
}

const grue_type *grue_schema_type(const grue_schema *schema, const char *section, int32_t index) {
    return schema ? gr_nth_type(&schema->parts, section, index) : NULL;
}

int32_t gr_schema_find_kind(const grue_schema *schema, const char *name) {
    for (int32_t i = 0; name && i < schema->kinds.count; i++) {
        const char *known = gr_schema_kind(schema, i)->name;
        if (*known == *name && strcmp(known, name) == 0) return i;
    }
    return -1;
}

const char *gr_section_key(const grue_kind *kind, const char *parent) {
    size_t length = strlen(parent);
    if (!(kind->flags & GRUE_KIND_SECTION) || strncmp(kind->name, parent, length) != 0) return NULL;
    if (length > 0 && kind->name[length] != '.') return NULL;
    const char *key = kind->name + length + (length > 0);
    return strchr(key, '.') ? NULL : key;
}

const grue_field *gr_type_field(const grue_type *type, const char *name) {
    for (int32_t i = 0; name && i < type->field_count; i++) {
        const char *known = type->fields[i].name;
        if (known && *known == *name && strcmp(known, name) == 0) return &type->fields[i];
    }
    return NULL;
}

bool gr_schema_reserves(const grue_schema *schema, const char *section, const char *key) {
    const grue_kind *kind = NULL;
    for (int32_t i = 0; (kind = gr_schema_kind(schema, i)); i++) {
        const char *nested = gr_section_key(kind, section);
        if (nested && strcmp(nested, key) == 0) return true;
        if (kind->flags & GRUE_KIND_EXTENDS && strcmp(kind->name, section) == 0 &&
            strcmp(key, "extends") == 0)
            return true;
    }
    return false;
}

const grue_level_reader *gr_schema_reader_for(const grue_schema *schema, const char *path) {
    size_t size = strlen(path);
    const grue_level_reader *reader = NULL;
    for (int32_t i = 0; (reader = gr_schema_level_reader(schema, i)); i++) {
        size_t length = 0;
        for (const char *words = reader->extensions, *word; (word = gr_next_word(&words, &length));)
            if (size > length && path[size - length - 1] == '.' &&
                gr_same_letters(path + size - length, word, length))
                return reader;
    }
    return NULL;
}

/* ---- Adding ---- */

/* The types being checked, innermost first: a type may hold a list of itself. */
typedef struct enclosing {
    const grue_type *type;
    const struct enclosing *outer;
} enclosing;

static bool type_is_valid(const grue_type *type, const enclosing *outer);

static int32_t word_count(const char *words) {
    int32_t count = 0;
    for (size_t length = 0; gr_next_word(&words, &length);) count++;
    return count;
}

/* Spare flags and `reserved` members are refused, so that a later version can give them a use. */
static bool are_known(uint32_t flags, uint32_t last) { return flags < 2 * last; }

static bool verb_is_valid(const grue_verb *verb) {
    return verb->locals >= 0 && !verb->reserved && are_known(verb->flags, GRUE_VERB_WATCHES);
}

static bool field_is_valid(const grue_field *field, const enclosing *within) {
    if ((unsigned)field->kind > GRUE_FIELD_SITE || (unsigned)field->unit > GRUE_UNIT_TURN_RATE)
        return false;
    if (field->reserved || !are_known(field->flags, GRUE_ABOVE_MIN)) return false;
    if (field->kind < GRUE_FIELD_SOURCE && (!field->name || !*field->name)) return false;
    if (field->name && gr_type_field(within->type, field->name) != field) return false;
    if (field->max != 0 && !(field->min <= field->max)) return false;
    bool needs_of = field->kind >= GRUE_FIELD_CHOICE && field->kind <= GRUE_FIELD_NAME;
    if (needs_of && (!field->of || !*field->of)) return false;
    if (field->kind == GRUE_FIELD_FLAGS && word_count(field->of) > 32) return false;
    if (field->kind == GRUE_FIELD_RECORD) {
        bool in_place = !(field->flags & (GRUE_LIST | GRUE_MAP));
        if (!type_is_valid(field->type, within) || (in_place && field->type == within->type))
            return false;
    }
    size_t size = within->type->size;
    return field->offset <= size && gr_field_size(field) <= size - field->offset;
}

static bool type_is_valid(const grue_type *type, const enclosing *outer) {
    if (!type || !type->name || type->reserved || type->field_count < 0 ||
        (type->field_count && !type->fields))
        return false;
    for (const enclosing *link = outer; link; link = link->outer)
        if (link->type == type) return true;
    for (int32_t i = 0; i < type->field_count; i++)
        if (!field_is_valid(&type->fields[i], &(enclosing){type, outer})) return false;
    return !type->shorthand || gr_type_field(type, type->shorthand);
}

grue_status grue_schema_add_kind(grue_schema *schema, const grue_kind *kind) {
    if (!schema || !kind || !kind->name || !*kind->name || !kind->noun) return GRUE_ERROR_ARGUMENT;
    if (kind->reserved || !are_known(kind->flags, GRUE_KIND_OPEN)) return GRUE_ERROR_ARGUMENT;
    if (gr_schema_find_kind(schema, kind->name) >= 0) return GRUE_ERROR_ARGUMENT;
    bool is_section = kind->flags & GRUE_KIND_SECTION;
    uint32_t form = kind->flags & (GRUE_KIND_SINGLE | GRUE_KIND_EXTENDS);
    if (form && (!is_section || form == (GRUE_KIND_SINGLE | GRUE_KIND_EXTENDS)))
        return GRUE_ERROR_ARGUMENT;
    for (int32_t i = 0; i < schema->parts.count; i++) {
        const gr_part *part = GR_AT(&schema->parts, gr_part, i);
        if (gr_type_field(part->type, gr_section_key(kind, part->section)))
            return GRUE_ERROR_ARGUMENT;
    }
    return add_pointers(schema, &schema->kinds, kind, 0, 1);
}

static bool key_is_taken(const grue_schema *schema, const char *section, const char *key) {
    const grue_type *type = NULL;
    for (int32_t i = 0; (type = grue_schema_type(schema, section, i)); i++)
        if (gr_type_field(type, key)) return true;
    return gr_schema_reserves(schema, section, key);
}

grue_status grue_schema_add_fields(grue_schema *schema, const char *section,
                                   const grue_type *type) {
    if (!schema || !section || !type_is_valid(type, NULL)) return GRUE_ERROR_ARGUMENT;
    for (int32_t i = 0; i < type->field_count; i++)
        if (type->fields[i].name && key_is_taken(schema, section, type->fields[i].name))
            return GRUE_ERROR_ARGUMENT;
    gr_part *part = GR_PUSH(&schema->allocator, &schema->parts, gr_part);
    if (!part) return GRUE_ERROR_MEMORY;
    *part = (gr_part){section, type, NULL};
    return GRUE_OK;
}

static bool same_name(const char *a, const char *b) {
    size_t length = strcspn(a, "( ");
    return length == strcspn(b, "( ") && memcmp(a, b, length) == 0;
}

/* Facts and verbs both start with their signature. */
static grue_status add_signed(grue_schema *schema, gr_array *array, const void *first, size_t size,
                              int32_t count) {
    if (count < 0 || (count > 0 && !first)) return GRUE_ERROR_ARGUMENT;
    int32_t before = array->count;
    grue_status status = add_pointers(schema, array, first, size, count);
    for (int32_t i = before; status == GRUE_OK && i < array->count; i++) {
        const char *signature = *(const char *const *)pointer_at(array, i);
        if (!signature || !gr_signature_is_valid(signature, array == &schema->facts))
            status = GRUE_ERROR_ARGUMENT;
        for (int32_t j = 0; status == GRUE_OK && j < i; j++)
            if (same_name(signature, *(const char *const *)pointer_at(array, j)))
                status = GRUE_ERROR_ARGUMENT;
    }
    if (status != GRUE_OK) array->count = before;
    return status;
}

grue_status grue_schema_add_facts(grue_schema *schema, const grue_fact *facts, int32_t count) {
    if (!schema) return GRUE_ERROR_ARGUMENT;
    for (int32_t i = 0; facts && i < count; i++)
        if (!facts[i].read || facts[i].reserved || !are_known(facts[i].flags, GRUE_VERB_WATCHES))
            return GRUE_ERROR_ARGUMENT;
    return add_signed(schema, &schema->facts, facts, sizeof *facts, count);
}

grue_status grue_schema_add_verbs(grue_schema *schema, const grue_verb *verbs, int32_t count) {
    if (!schema) return GRUE_ERROR_ARGUMENT;
    for (int32_t i = 0; verbs && i < count; i++)
        if (!verb_is_valid(&verbs[i])) return GRUE_ERROR_ARGUMENT;
    return add_signed(schema, &schema->verbs, verbs, sizeof *verbs, count);
}

grue_status grue_schema_add_goal_body(grue_schema *schema, const char *key,
                                      const grue_verb *driver) {
    if (!schema || !key || !*key || !driver || !verb_is_valid(driver)) return GRUE_ERROR_ARGUMENT;
    for (int32_t i = 0; i < schema->bodies.count; i++)
        if (strcmp(gr_schema_goal_body(schema, i)->key, key) == 0) return GRUE_ERROR_ARGUMENT;
    gr_goal_body *body = GR_PUSH(&schema->allocator, &schema->bodies, gr_goal_body);
    if (!body) return GRUE_ERROR_MEMORY;
    *body = (gr_goal_body){key, driver};
    return GRUE_OK;
}

grue_status grue_schema_add_level_reader(grue_schema *schema, const grue_level_reader *reader) {
    if (!schema || !reader || !reader->name || !reader->read || reader->reserved ||
        !word_count(reader->extensions))
        return GRUE_ERROR_ARGUMENT;
    size_t length = 0;
    for (const char *words = reader->extensions, *word; (word = gr_next_word(&words, &length));) {
        gr_phrase sample = {""};
        gr_phrase_add(&sample, ".%.*s", (int)length, word);
        if (gr_schema_reader_for(schema, sample.text)) return GRUE_ERROR_ARGUMENT;
    }
    return add_pointers(schema, &schema->readers, reader, 0, 1);
}

static grue_status add_hook(grue_schema *schema, gr_array *hooks, void (*run)(grue_loader *)) {
    gr_hook *hook = GR_PUSH(&schema->allocator, hooks, gr_hook);
    if (!hook) return GRUE_ERROR_MEMORY;
    hook->run = run;
    return GRUE_OK;
}

grue_status grue_schema_add_check(grue_schema *schema, void (*check)(grue_loader *loader)) {
    return schema && check ? add_hook(schema, &schema->checks, check) : GRUE_ERROR_ARGUMENT;
}

grue_status gr_schema_add_prepare(grue_schema *schema, void (*prepare)(grue_loader *loader)) {
    return schema && prepare ? add_hook(schema, &schema->prepares, prepare) : GRUE_ERROR_ARGUMENT;
}
