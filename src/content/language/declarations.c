/* The sections in which content declares names. Expressions anywhere may use those names, so they
 * are read from the nodes before any field is decoded; the descriptors here check their keys. */
#include "content/language/compiler.h"

typedef struct declaration {
    const char *type, *help;
    int32_t scope;
    const grue_node *fallback, *min, *max;
    grue_list params;
} declaration;

#define FIELD(key, sort, member, text)                                                             \
    .name = (key), .kind = GRUE_FIELD_##sort, .offset = offsetof(declaration, member),             \
    .help = (text)
#define TYPE_FIELD                                                                                 \
    {                                                                                              \
        FIELD("type", TEXT, type,                                                                  \
              "Such as bool, number, distance or action; else that of the default")                \
    }
#define HELP_FIELD                                                                                 \
    { FIELD("help", TEXT, help, "One line that says what it is for") }
#define PARAMS_FIELD                                                                               \
    {                                                                                              \
        FIELD("params", NODE, params, "Each a type, `type = default`, or a default alone"),        \
            .flags = GRUE_MAP                                                                      \
    }

static const grue_field variable_fields[] = {
    TYPE_FIELD,
    {FIELD("scope", CHOICE, scope, "Who has one"), .of = "actor|group|world", .fallback = "actor"},
    {FIELD("default", NODE, fallback, "What it starts as")},
    HELP_FIELD};
static const grue_field stat_fields[] = {
    TYPE_FIELD,
    {FIELD("default", NODE, fallback, "What it is until the game writes it")},
    HELP_FIELD};
static const grue_field setting_fields[] = {
    TYPE_FIELD,
    {FIELD("default", NODE, fallback, "What it is for a creature that does not give it")},
    {FIELD("min", NODE, min, "The least that a number may be")},
    {FIELD("max", NODE, max, "The most that a number may be")},
    HELP_FIELD};
static const grue_field output_fields[] = {PARAMS_FIELD, HELP_FIELD};
static const grue_field event_fields[] = {HELP_FIELD};
static const grue_field goal_fields[] = {PARAMS_FIELD};

#define RECORD(noun, list, lone)                                                                   \
    { (noun), sizeof(declaration), (list), GR_COUNT(list), (lone), NULL }

static const struct {
    grue_kind kind;
    grue_type type;
} sections[] = {
    {{"variables", "variable", "Values that content and the game can read and set",
      GRUE_KIND_SECTION},
     RECORD("variable", variable_fields, "default")},
    {{"stats", "stat", "Values of each actor that the game writes", GRUE_KIND_SECTION},
     RECORD("stat", stat_fields, "default")},
    {{"settings", "setting", "Further keys that creatures and actors may have", GRUE_KIND_SECTION},
     RECORD("setting", setting_fields, "default")},
    {{"outputs", "output", "Intents of the game's own, which steps can issue", GRUE_KIND_SECTION},
     RECORD("output", output_fields, "help")},
    {{"goals", "goal", "What a creature can set out to do", GRUE_KIND_SECTION | GRUE_KIND_EXTENDS},
     RECORD("goal", goal_fields, NULL)}};

static const grue_type event_type = RECORD("event", event_fields, "help");
static const grue_kind values = {"values", "value", "Every variable and stat"};

/* ---- Reading declarations ---- */

const grue_node *gr_section(const gr_compiler *c, const char *name) {
    const grue_node *section = grue_node_get(grue_pack_root(c->pack), name);
    return grue_node_type_of(section) == GRUE_NODE_MAP ? section : NULL;
}

const grue_node *gr_declared(const grue_node *entry, const char *key) {
    const grue_node *node = grue_node_type_of(entry) == GRUE_NODE_MAP ? grue_node_get(entry, key)
                            : strcmp(key, "default") == 0             ? entry
                                                                      : NULL;
    return grue_node_type_of(node) == GRUE_NODE_NULL ? NULL : node;
}

bool gr_name_is_free(gr_compiler *c, const grue_node *key) {
    gr_compiler_read(c, key);
    if (!gr_is_keyword(gr_word_of(c->text))) return true;
    gr_fail(c, 0, "name-taken", "'%s' is a word of the language; choose another name", c->text);
    return false;
}

void gr_fail_taken(gr_compiler *c, const grue_node *key, const char *section, const char *other) {
    const char *name = grue_node_text(key);
    const grue_node *entries = gr_section(c, other);
    for (int32_t i = 0; gr_node_is_stock(key) && i < grue_node_count(entries); i++)
        if (strcmp(grue_node_text(grue_node_key(entries, i)), name) == 0)
            key = grue_node_key(entries, i);
    gr_compiler_read(c, key);
    gr_fail(c, 0, "name-taken", "'%s' is in both '%s' and '%s'; choose another name", name, other,
            section);
}

bool gr_read_type(gr_compiler *c, const grue_node *node, gr_word name, gr_value_type *type) {
    if (gr_type_named(c, name, type)) return true;
    gr_suggestion guess = {name.text, (size_t)name.length};
    gr_suggest_types(c, &guess);
    gr_compiler_read(c, node);
    gr_fail_unknown(c, 0, "type", &guess);
    return false;
}

bool gr_infer_type(gr_compiler *c, const grue_node *node, gr_value_type *type) {
    gr_compiler inner = *c;
    gr_compiler_read(&inner, node);
    gr_word word = gr_word_of(inner.text);
    if (word.length && gr_identifier_length(word.text) == word.length &&
        !gr_word_is(word, "true") && !gr_word_is(word, "false") && !gr_word_is(word, "forever")) {
        gr_fail(&inner, 0, "wrong-type", "the type cannot be told from '%s'; write %s%s}",
                word.text,
                gr_type_named(c, word, type) ? "{type: " : "{type: ..., default: ", word.text);
        return false;
    }
    inner.constant = true;
    const grue_expr *expr = gr_compile_node(&inner, node, GR_ANY);
    if (expr) *type = expr->type;
    return expr != NULL;
}

bool gr_declared_type(gr_compiler *c, const grue_node *key, const grue_node *entry,
                      gr_value_type *type) {
    const grue_node *written = gr_declared(entry, "type"),
                    *fallback = gr_declared(entry, "default");
    /* The decoder reports a type that is not text. */
    if (written)
        return grue_node_text(written) &&
               gr_read_type(c, written, gr_word_of(grue_node_text(written)), type);
    if (fallback) return gr_infer_type(c, fallback, type);
    gr_compiler_read(c, key);
    gr_fail(c, 0, "missing-key", "'%s' needs a type or a default", c->text);
    return false;
}

/* ---- The hooks ---- */

static void find_kinds(gr_compiler *c) {
    gr_language *language = c->language;
    language->kinds.values = grue_pack_kind(c->pack, "values");
    language->kinds.settings = grue_pack_kind(c->pack, "settings");
    language->kinds.goals = grue_pack_kind(c->pack, "goals");
    language->kinds.outputs = grue_pack_kind(c->pack, "outputs");
    language->kinds.calls = grue_pack_kind(c->pack, "calls");
    language->kinds.actors = grue_pack_kind(c->pack, "actors");
    language->kinds.creatures = grue_pack_kind(c->pack, "creatures");
    language->kinds.regions = grue_pack_kind(c->pack, "regions");
    language->kinds.marks = grue_pack_kind(c->pack, "marks");
    language->kinds.newcomers = grue_pack_kind(c->pack, "newcomers");
}

static void add_holder_fields(gr_compiler *c, const char *section) {
    if (grue_pack_kind(c->pack, section) < 0) return;
    gr_loader_add_fields(c->loader, section, &gr_initials_type, NULL);
    if (c->language->setting_count)
        gr_loader_add_fields(c->loader, section, &c->language->settings_type,
                             gr_section(c, "settings"));
}

static void prepare(grue_loader *loader) {
    gr_compiler c = gr_compiler_start(loader, NULL);
    gr_language *language = c.language = gr_keep(&c, 1, sizeof *language);
    if (!language) return;
    find_kinds(&c);
    if (!gr_list_routines(&c) || !gr_declare_variables(&c) || !gr_declare_settings(&c) ||
        !gr_declare_params(&c, "goals", &language->goals) ||
        !gr_declare_params(&c, "outputs", &language->outputs))
        return;
    /* Only a whole language is published, so that running out of memory leaves none. */
    gr_loader_set_language(loader, language);
    for (grue_id id = 0; id < language->goals.count; id++)
        gr_routine_ready(&c, &language->goals.items[id], 0);
    for (grue_id id = 0; id < language->outputs.count; id++)
        gr_routine_ready(&c, &language->outputs.items[id], 0);
    gr_compile_setting_defaults(&c);
    add_holder_fields(&c, "creatures");
    add_holder_fields(&c, "actors");
}

static gr_holders find_holders(const gr_compiler *c, const char *section) {
    gr_holders holders = {.count = gr_count_names(c, grue_pack_kind(c->pack, section))};
    if (!holders.count) return holders;
    holders.settings = grue_pack_part(c->pack, section, &c->language->settings_type);
    holders.initials = grue_pack_part(c->pack, section, &gr_initials_type);
    return holders;
}

static void check(grue_loader *loader) {
    gr_compiler c = gr_compiler_start(loader, NULL);
    if (!c.language) return;
    c.language->creatures = find_holders(&c, "creatures");
    c.language->actors = find_holders(&c, "actors");
    gr_check_cycles(&c);
    gr_list_direct_calls(&c);
}

static grue_status add_section(grue_schema *schema, const grue_kind *kind, const grue_type *type) {
    grue_status status = grue_schema_add_kind(schema, kind);
    return status ? status : grue_schema_add_fields(schema, kind->name, type);
}

grue_status gr_language_describe(grue_schema *schema, const grue_kind *events) {
    grue_status status = grue_schema_add_kind(schema, &values);
    for (int32_t i = 0; !status && i < GR_COUNT(sections); i++)
        status = add_section(schema, &sections[i].kind, &sections[i].type);
    if (!status) status = add_section(schema, events, &event_type);
    if (!status) status = gr_schema_add_prepare(schema, prepare);
    return status ? status : grue_schema_add_check(schema, check);
}
