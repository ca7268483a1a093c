#include "state/renames.h"

#include "content/defs.h"

#include <string.h>

enum { LONGEST_CHAIN = 64, LONGEST_PATH = 2048 };

typedef struct renames {
    const grue_node *renamed;
} renames;

static const char *declared(const grue_pack *pack, const char *kind, const char *name) {
    const grue_node *section = grue_node_get(grue_pack_root(pack), "renamed");
    if (strcmp(kind, "values") != 0)
        return grue_node_text(grue_node_get(grue_node_get(section, kind), name));
    const char *variable = declared(pack, "variables", name);
    return variable ? variable : declared(pack, "stats", name);
}

const char *gr_renamed(const grue_pack *pack, const char *kind, const char *name) {
    name = declared(pack, kind, name);
    for (int32_t i = 0; name && i < LONGEST_CHAIN; i++) {
        if (grue_pack_find(pack, kind, name) != GRUE_NONE) return name;
        name = declared(pack, kind, name);
    }
    return NULL;
}

/* Sites and calls are named by a path such as "goals.combo.steps:feint;use", in which a word is an
 * entry of the section before it, or after the colon a goal or an output. */
static const char *renamed_word(const grue_pack *pack, const char *section, const char *word) {
    if (section) return gr_renamed(pack, section, word);
    const char *goal = gr_renamed(pack, "goals", word);
    return goal ? goal : gr_renamed(pack, "outputs", word);
}

static grue_id find_old_path(const grue_pack *pack, const char *kind, const char *old) {
    char words[LONGEST_PATH], path[LONGEST_PATH];
    if (strlen(old) >= sizeof words) return GRUE_NONE;
    memcpy(words, old, strlen(old) + 1);
    size_t used = 0;
    const char *section = strchr(old, '.') ? "" : NULL;
    for (char *word = words;;) {
        size_t length = strcspn(word, ".:;/");
        char mark = word[length];
        word[length] = '\0';
        const char *now = renamed_word(pack, section, word);
        if (!now) now = word;
        if (used + strlen(now) + 2 > sizeof path) return GRUE_NONE;
        memcpy(path + used, now, strlen(now) + 1);
        used += strlen(now);
        path[used++] = mark;
        if (!mark) return grue_pack_find(pack, kind, path);
        section = mark == ':' || mark == ';' ? NULL : word;
        word += length + 1;
    }
}

grue_id gr_find_old_name(const grue_pack *pack, const char *kind, const char *name) {
    grue_id id = grue_pack_find(pack, kind, name);
    if (id != GRUE_NONE || !grue_node_get(grue_pack_root(pack), "renamed")) return id;
    if (strcmp(kind, "calls") == 0 || strcmp(kind, "sites") == 0)
        return find_old_path(pack, kind, name);
    return grue_pack_find(pack, kind, gr_renamed(pack, kind, name));
}

/* ---- Loading ---- */

static void check_pair(grue_loader *loader, const char *kind, const grue_node *key,
                       const grue_node *value) {
    const grue_pack *pack = grue_loader_pack(loader);
    const char *old = grue_node_text(key);
    const grue_kind *def = gr_schema_kind(gr_pack_schema(pack), grue_pack_kind(pack, kind));
    if (!grue_node_text(value)) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, value, "wrong-type",
                           "a rename is written 'old_name: new_name'");
    } else if (!gr_renamed(pack, kind, old)) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, value, "unknown-name",
                           "'%s' is renamed to '%s', but there is no such %s", old,
                           grue_node_text(value), def->noun);
    } else if (def->flags & GRUE_KIND_SECTION && grue_pack_find(pack, kind, old) != GRUE_NONE) {
        grue_loader_report(loader, GRUE_SEVERITY_WARNING, key, "idle-rename",
                           "the %s '%s' still exists, so this rename does nothing", def->noun, old);
    }
}

static void check_renames(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    const grue_node *section = grue_node_get(grue_pack_root(pack), "renamed");
    if (section && grue_node_type_of(section) != GRUE_NODE_MAP) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, section, "wrong-type",
                           "'renamed' is a map, such as {creatures: {old_name: new_name}}");
        return;
    }
    for (int32_t i = 0; i < grue_node_count(section); i++) {
        const grue_node *key = grue_node_key(section, i), *pairs = grue_node_item(section, i);
        const char *kind = grue_node_text(key);
        if (grue_pack_kind(pack, kind) < 0) {
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, key, "unknown-key",
                               "'%s' is not a kind of name, as creatures, states and goals are",
                               kind);
        } else if (grue_node_type_of(pairs) != GRUE_NODE_MAP) {
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, pairs, "wrong-type",
                               "renames are a map, such as {old_name: new_name}");
        } else {
            for (int32_t j = 0; j < grue_node_count(pairs); j++)
                check_pair(loader, kind, grue_node_key(pairs, j), grue_node_item(pairs, j));
        }
    }
}

static const grue_field fields[] = {
    {"renamed", GRUE_FIELD_NODE, offsetof(renames, renamed),
     "Old names and what they became, by kind, for saves and reloads: {creatures: {old: new}}."},
};
static const grue_type type = {GR_TYPE("renames", renames, fields)};

grue_status gr_renames_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "", &type);
    return status ? status : grue_schema_add_check(schema, check_renames);
}
