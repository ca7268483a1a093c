/* Finding one level among a project's worlds. */
#include "ldtk.h"
#include "readers.h"

typedef struct search {
    gr_import *import;
    const grue_node *wanted;
    const gr_item *found;
    gr_listing all, matches;
    int32_t match_count;
} search;

bool gr_ldtk_recognises(const gr_item *root) {
    return !root->name && (gr_item_get(root, "jsonVersion") || gr_item_get(root, "__header__") ||
                           gr_item_get(root, "defs") || gr_item_get(root, "layerInstances"));
}

static void search_world(search *s, const gr_item *world, const char *world_name) {
    gr_import *import = s->import;
    const char *wanted = grue_node_text(s->wanted);
    gr_items levels = gr_items_in(import, world, "levels", NULL);
    for (const gr_item *level; (level = gr_items_next(&levels)) != NULL;) {
        const char *name = gr_item_text(import, level, "identifier");
        const char *path =
            world_name ? gr_import_format(import, "%.200s/%s", world_name, name) : name;
        gr_listing_add(&s->all, path);
        if (wanted && !gr_text_same(wanted, name) && !gr_text_same(wanted, path) &&
            !gr_text_same(wanted, gr_item_text(import, level, "iid")))
            continue;
        if (s->match_count++ == 0) s->found = level;
        gr_listing_add(&s->matches, path);
    }
}

const gr_item *gr_ldtk_choose_level(gr_import *import, const gr_item *project) {
    if (gr_item_get(project, "layerInstances"))
        gr_import_fail(import, project->source, "bad-map",
                       "this is one level of an LDtk project, without its definitions: use the "
                       ".ldtk file, with level.name set to '%.80s'",
                       gr_item_text(import, project, "identifier"));
    search s = {import, grue_node_get(import->options, "name")};
    search_world(&s, project, NULL);
    gr_items worlds = gr_items_in(import, project, "worlds", NULL);
    for (const gr_item *world; (world = gr_items_next(&worlds)) != NULL;)
        search_world(&s, world, gr_item_text(import, world, "identifier"));

    const char *wanted = grue_node_text(s.wanted);
    if (wanted && !s.found)
        gr_import_fail(import, grue_node_source(s.wanted), "unknown-level",
                       "the project has no level '%.80s'; its levels: %s", wanted,
                       gr_listing_text(&s.all));
    if (wanted && s.match_count > 1)
        gr_import_fail(import, grue_node_source(s.wanted), "unknown-level",
                       "several levels are called '%.80s'; name one of: %s", wanted,
                       s.matches.text);
    if (!s.found) gr_import_fail(import, project->source, "bad-map", "the project has no levels");
    if (!gr_import_ok(import)) return NULL;

    const gr_item *file = gr_item_get(s.found, "externalRelPath");
    if (file && !gr_item_get(s.found, "layerInstances")) s.found = gr_document_follow(import, file);
    return gr_item_need(import, s.found, "layerInstances") ? s.found : NULL;
}
