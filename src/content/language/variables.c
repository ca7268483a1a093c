/* Variables and stats, and the `set` key with which creatures and actors give their first values.
 */
#include "content/language/compiler.h"

typedef struct initial {
    grue_id variable;
    grue_value value;
} initial;

typedef struct gr_initials {
    const grue_node *set;
    initial *items;
    int32_t count;
} gr_initials;

static gr_scope read_scope(const grue_node *entry) {
    const char *scope = grue_node_text(gr_declared(entry, "scope"));
    if (scope && strcmp(scope, "group") == 0) return GR_SCOPE_GROUP;
    return scope && strcmp(scope, "world") == 0 ? GR_SCOPE_WORLD : GR_SCOPE_ACTOR;
}

static bool read_variable(gr_compiler *c, const grue_node *key, const grue_node *entry,
                          gr_variable *variable) {
    if (!gr_name_is_free(c, key) || !gr_declared_type(c, key, entry, &variable->type)) return false;
    if (variable->type.type == GRUE_VALUE_GOAL || gr_type_is_any(variable->type)) {
        gr_compiler_read(c, key);
        gr_fail(c, 0, "wrong-type", "'%s' cannot hold %s; a setting or a parameter can", c->text,
                gr_type_phrase(c, variable->type).text);
        return false;
    }
    variable->initial = gr_type_zero(variable->type);
    const grue_node *fallback = gr_declared(entry, "default");
    return !fallback || gr_compile_constant(c, fallback, variable->type, &variable->initial);
}

static bool declare_section(gr_compiler *c, const grue_node *section, bool stat, int32_t *counts) {
    gr_language *language = c->language;
    for (int32_t i = 0; i < grue_node_count(section); i++) {
        const grue_node *key = grue_node_key(section, i), *entry = grue_node_item(section, i);
        gr_compiler_read(c, key);
        grue_id id =
            gr_loader_declare_name(c->loader, language->kinds.values, c->text, (size_t)c->length);
        if (id == GRUE_NONE) return false;
        if (id != language->variable_count) {
            gr_fail_taken(c, key, "stats", "variables");
            continue;
        }
        gr_variable *variable = &language->variables[language->variable_count++];
        variable->stat = stat;
        variable->scope = stat ? GR_SCOPE_ACTOR : read_scope(entry);
        variable->index = counts[variable->scope]++;
        language->broken_variables[id] = !read_variable(c, key, entry, variable);
    }
    return true;
}

bool gr_declare_variables(gr_compiler *c) {
    const grue_node *variables = gr_section(c, "variables"), *stats = gr_section(c, "stats");
    size_t count = (size_t)grue_node_count(variables) + (size_t)grue_node_count(stats);
    c->language->variables = gr_keep(c, count, sizeof(gr_variable));
    c->language->broken_variables = gr_keep(c, count, sizeof(bool));
    int32_t counts[GR_SCOPE_WORLD + 1] = {0};
    return c->language->variables && c->language->broken_variables &&
           declare_section(c, variables, false, counts) && declare_section(c, stats, true, counts);
}

const gr_variable *gr_variables(const grue_pack *pack, int32_t *count) {
    const gr_language *language = gr_pack_language(pack);
    if (count) *count = language ? language->variable_count : 0;
    return language ? language->variables : NULL;
}

/* ---- `set` ---- */

static bool read_initial(gr_compiler *c, const grue_node *key, const grue_node *value,
                         initial *item) {
    gr_compiler_read(c, key);
    grue_id id = gr_find_name(c, c->language->kinds.values, gr_word_of(c->text));
    if (id < 0 || id >= c->language->variable_count) {
        gr_suggestion guess = {c->text, (size_t)c->length};
        gr_suggest_names(c, c->language->kinds.values, &guess);
        gr_fail_unknown(c, 0, "variable or stat", &guess);
        return false;
    }
    const gr_variable *variable = &c->language->variables[id];
    if (variable->scope != GR_SCOPE_ACTOR) {
        gr_fail(c, 0, "wrong-scope", "'%s' is not an actor's own; change its default", c->text);
        return false;
    }
    item->variable = id;
    return !c->language->broken_variables[id] &&
           gr_compile_constant(c, value, variable->type, &item->value);
}

static void check_initials(grue_loader *loader, void *record, const grue_node *node) {
    (void)node;
    gr_initials *initials = record;
    const grue_node *set = initials->set;
    gr_compiler c = gr_compiler_start(loader, NULL);
    if (!c.language || grue_node_type_of(set) == GRUE_NODE_NULL) return;
    if (grue_node_type_of(set) != GRUE_NODE_MAP) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, set, "wrong-type",
                           "'set' is a map, as in {mana: 50}");
        return;
    }
    initials->items = gr_keep(&c, (size_t)grue_node_count(set), sizeof(initial));
    for (int32_t i = 0; initials->items && i < grue_node_count(set); i++)
        if (read_initial(&c, grue_node_key(set, i), grue_node_item(set, i),
                         &initials->items[initials->count]))
            initials->count++;
}

static const grue_field initials_fields[] = {
    {"set", GRUE_FIELD_NODE, offsetof(gr_initials, set), "What its variables and stats start as"}};

const grue_type gr_initials_type = {.name = "initial values",
                                    .size = sizeof(gr_initials),
                                    .fields = initials_fields,
                                    .field_count = GR_COUNT(initials_fields),
                                    .check = check_initials};

static const grue_value *own_initial(const gr_holders *holders, grue_id entry, grue_id variable) {
    if (!holders->initials || entry < 0 || entry >= holders->count) return NULL;
    const gr_initials *initials = &holders->initials[entry];
    for (int32_t i = 0; i < initials->count; i++)
        if (initials->items[i].variable == variable) return &initials->items[i].value;
    return NULL;
}

const grue_value *gr_initial_value(const grue_pack *pack, grue_id variable, grue_id creature,
                                   grue_id placement) {
    const gr_language *language = gr_pack_language(pack);
    if (!language || variable < 0 || variable >= language->variable_count) return NULL;
    const grue_value *value = own_initial(&language->actors, placement, variable);
    if (!value) value = own_initial(&language->creatures, creature, variable);
    return value ? value : &language->variables[variable].initial;
}
