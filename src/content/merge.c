/* The one merge rule: maps merge, null deletes, `key+` appends, and anything else replaces.
 *
 * What a null or a `key+` does to an entry depends on what the entry inherits, which is not known
 * until every layer is in. So an entry's key keeps each layer written for it, and extends.c plays
 * them again over those of its ancestors. */
#include "content/load.h"

/* A map being merged into. `section` is null below the sections, and at the top. */
typedef struct target {
    grue_node *map;
    const grue_kind *section;
    bool holds_sections, has_gaps;
} target;

gr_merge gr_merge_begin(grue_loader *loader, bool quiet) {
    return (gr_merge){loader, ++loader->merges, quiet};
}

/* The node itself if this merge made it, and otherwise a copy that it may change. */
static grue_node *own(gr_merge *merge, const grue_node *node, int32_t extra) {
    if (!node || node->owner == merge->id) return (grue_node *)node;
    (void)gr_spend(merge->loader, node->count, node);
    grue_node *copy = gr_node_copy(merge->loader, node, extra);
    if (copy) copy->owner = merge->id;
    return copy;
}

static grue_node *fresh(gr_merge *merge, grue_node_type type, const grue_node *like) {
    grue_node *node = gr_node_new(merge->loader, type, like->source);
    if (!gr_node_reserve(merge->loader, node, grue_node_count(like))) return NULL;
    node->owner = merge->id;
    return node;
}

static gr_leftovers *new_leftovers(gr_merge *merge, grue_node *map) {
    gr_leftovers *leftovers = grue_loader_alloc(merge->loader, sizeof *leftovers);
    if (!leftovers) return NULL;
    if (map->leftovers) *leftovers = *map->leftovers;
    map->leftovers = leftovers;
    return leftovers;
}

static const grue_node *key_copy(gr_merge *merge, const grue_node *key, int32_t length,
                                 const gr_link *history) {
    grue_node *copy = gr_node_scalar(merge->loader, key->source, key->text, (size_t)length);
    if (copy) copy->history = history;
    return copy;
}

/* ---- Lists ---- */

/* `[x, y]` beside a list of points is one point. */
static bool is_lone_point(const grue_node *node, const grue_node *other) {
    const grue_node *neighbour = gr_many_count(other) > 0 ? gr_many_item(other, 0) : NULL;
    return gr_is_list(node) && gr_node_is_number(grue_node_item(node, 0)) &&
           grue_node_count(neighbour) > 0;
}

static void add_items(gr_merge *merge, grue_node *list, const grue_node *items, bool lone) {
    (void)gr_spend(merge->loader, gr_many_count(items), items);
    for (int32_t i = 0; i < (lone ? 1 : gr_many_count(items)); i++)
        gr_node_append(merge->loader, list, lone ? items : gr_many_item(items, i));
}

static const grue_node *append(gr_merge *merge, const grue_node *base, const grue_node *over) {
    if (gr_is_null(over)) return base;
    over = gr_merge_value(merge, NULL, over);
    if (gr_is_null(base) || !over) return over;
    bool lone_base = !gr_is_list(base) || is_lone_point(base, over);
    bool lone_over = is_lone_point(over, base);
    grue_node *list = lone_base ? fresh(merge, GRUE_NODE_LIST, base) : own(merge, base, 1);
    if (lone_base) add_items(merge, list, base, true);
    add_items(merge, list, over, lone_over);
    return list;
}

static int32_t item_number(const grue_node *key) {
    int32_t length = key->count - gr_key_appends(key);
    if (length == 0 || length > 9) return -1;
    int32_t number = 0;
    for (int32_t i = 0; i < length; i++) {
        if (!gr_is_digit(key->text[i])) return -1;
        number = number * 10 + (key->text[i] - '0');
    }
    return number;
}

static bool numbers_items(const grue_node *over) {
    for (int32_t i = 0; i < over->count; i++)
        if (item_number(over->pairs[i].key) < 0) return false;
    return over->count > 0;
}

/* Merges `{2: ...}` into the third item of a list. */
static const grue_node *merge_items(gr_merge *merge, const grue_node *base, const grue_node *over) {
    grue_node *list = own(merge, base, 0);
    if (!list) return NULL;
    for (int32_t i = 0; i < over->count; i++) {
        gr_pair pair = over->pairs[i];
        int32_t at = item_number(pair.key);
        if (at >= list->count) {
            if (!merge->quiet)
                gr_error(merge->loader, pair.key, "no-such-item",
                         "there is no item %d: the list has %d, numbered from 0", (int)at,
                         (int)list->count);
        } else if (gr_key_appends(pair.key)) {
            list->items[at] = append(merge, list->items[at], pair.value);
        } else {
            list->items[at] =
                gr_is_null(pair.value) ? NULL : gr_merge_value(merge, list->items[at], pair.value);
        }
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; i++)
        if (list->items[i]) list->items[kept++] = list->items[i];
    list->count = kept;
    return list;
}

/* Whether a path says item 0 of something that was written as a lone item, without brackets. */
static bool means_lone_item(const grue_node *base, const grue_node *over) {
    if (gr_is_null(base) || !(over->flags & GR_NODE_PATH)) return false;
    return item_number(over->pairs[0].key) == 0 && gr_map_find(base, "0", 1) < 0 &&
           !(gr_is_map(base) && base->count == 0);
}

static const grue_node *tidy_list(gr_merge *merge, const grue_node *over) {
    grue_node *list = fresh(merge, GRUE_NODE_LIST, over);
    for (int32_t i = 0; i < over->count; i++)
        gr_node_append(merge->loader, list, gr_merge_value(merge, NULL, over->items[i]));
    return list;
}

/* ---- Maps ---- */

static const grue_node *merge_map(gr_merge *merge, const grue_node *base, const grue_node *over,
                                  const grue_kind *section, bool holds_sections);

static bool holds_entries(const target *into) { return into->section && !into->holds_sections; }

static const grue_kind *section_under(const gr_merge *merge, const target *into, const char *key) {
    const grue_kind *kind = NULL;
    for (int32_t i = 0; into->holds_sections && (kind = gr_schema_kind(merge->loader->schema, i));
         i++) {
        const char *name = gr_section_key(kind, into->section ? into->section->name : "");
        if (name && strcmp(name, key) == 0) break;
    }
    return kind;
}

static void delete_pair(target *into, int32_t at) {
    into->map->pairs[at].value = NULL;
    into->has_gaps = true;
}

/* A user's goal with a body of its own, or brain with a base or a start of its own, owes nothing to
 * a stock one that shares its name. */
static bool supplants(const gr_merge *merge, const grue_kind *kind, const grue_node *old,
                      const grue_node *over) {
    if (!old || !gr_node_is_stock(old)) return false;
    if (strcmp(kind->name, "brains") == 0)
        return grue_node_get(over, "extends") ||
               (grue_node_get(over, "start") && grue_node_get(over, "states"));
    if (strcmp(kind->name, "goals") != 0) return false;
    bool has_body = !gr_is_map(over) || grue_node_get(over, "steps");
    const gr_goal_body *body = NULL;
    for (int32_t i = 0; !has_body && (body = gr_schema_goal_body(merge->loader->schema, i)); i++)
        has_body = grue_node_get(over, body->key) != NULL;
    return has_body;
}

/* Whether an override can be a new entry. A lone number is more likely a misspelt setting. */
static bool is_whole_entry(const grue_node *value) {
    return !gr_is_null(value) && !(value->flags & GR_NODE_PATH) && !gr_node_is_number(value);
}

static void merge_entry(gr_merge *merge, target *into, gr_pair pair, bool from_set) {
    grue_loader *loader = merge->loader;
    const grue_kind *kind = into->section;
    int32_t at = gr_map_find(into->map, pair.key->text, (size_t)pair.key->count);
    gr_pair old = at < 0 ? (gr_pair){0} : into->map->pairs[at];
    if (from_set && !old.value && !is_whole_entry(pair.value) &&
        gr_word_index(kind->builtin, pair.key->text) < 0) {
        if (!merge->quiet)
            gr_error(loader, pair.key, "unknown-name", "there is no '%s' in %s to set%s",
                     pair.key->text, kind->name, gr_hint_from_keys(into->map, pair.key->text).text);
        return;
    }
    if (gr_is_null(pair.value) && old.value) {
        delete_pair(into, at);
        return;
    }
    if (gr_is_null(pair.value)) pair.value = gr_node_new(loader, GRUE_NODE_MAP, pair.key->source);
    if (!pair.value) return;
    if (!from_set && supplants(merge, kind, old.value, pair.value)) old = (gr_pair){0};
    bool quiet = merge->quiet;
    const grue_node *key = from_set && old.key ? old.key : pair.key;
    if (kind->flags & GRUE_KIND_EXTENDS || strcmp(kind->name, "cases") == 0) {
        const gr_link *history = gr_link_add(loader, old.key ? old.key->history : NULL, pair.value);
        key = key_copy(merge, key, key->count, history);
        merge->quiet = true;
    }
    gr_map_set(loader, into->map, key, gr_merge_value(merge, old.value, pair.value));
    merge->quiet = quiet;
}

static void merge_null(gr_merge *merge, target *into, gr_pair pair, int32_t at) {
    if (at >= 0) {
        /* `states: {dead: }` said twice is still an empty record. */
        if (!gr_is_null(into->map->pairs[at].value) || !(pair.value->flags & GR_NODE_BLANK))
            delete_pair(into, at);
    } else if (pair.value->flags & GR_NODE_BLANK) {
        gr_map_set(merge->loader, into->map, pair.key, pair.value);
    } else {
        gr_leftovers *leftovers = new_leftovers(merge, into->map);
        if (leftovers)
            leftovers->idle_keys = gr_link_add(merge->loader, leftovers->idle_keys, pair.key);
    }
}

static void merge_pair(gr_merge *merge, target *into, gr_pair pair) {
    bool appends = gr_key_appends(pair.key);
    const grue_node *key =
        appends ? key_copy(merge, pair.key, pair.key->count - 1, NULL) : pair.key;
    if (!key) return;
    int32_t at = gr_map_find(into->map, key->text, (size_t)key->count);
    const grue_node *old = at < 0 ? NULL : into->map->pairs[at].value;
    const grue_kind *section = section_under(merge, into, key->text);
    const grue_node *value = NULL;
    if (section && pair.value->flags & GR_NODE_BLANK) return; /* a heading with nothing under it */
    if (section && gr_is_map(pair.value))
        value = merge_map(merge, old, pair.value, section, section->flags & GRUE_KIND_SINGLE);
    else if (appends)
        value = append(merge, old, pair.value);
    else if (gr_is_null(pair.value))
        merge_null(merge, into, pair, at);
    else
        value = gr_merge_value(merge, old, pair.value);
    if (old && pair.value->flags & GR_NODE_PATH) key = into->map->pairs[at].key;
    gr_map_set(merge->loader, into->map, key, value);
}

/* A level has one source of cells, so a layer that gives one takes away those beneath. */
static void drop_other_cells(target *into, const grue_node *over) {
    static const char *const sources[] = {"grid", "size", "file"};
    bool given = false;
    for (int i = 0; i < GR_COUNT(sources); i++)
        given |= !gr_is_null(grue_node_get(over, sources[i]));
    for (int i = 0; given && i < GR_COUNT(sources); i++) {
        int32_t at = gr_map_find(into->map, sources[i], strlen(sources[i]));
        if (at >= 0 && !grue_node_get(over, sources[i])) delete_pair(into, at);
    }
}

static grue_node *start_map(gr_merge *merge, const grue_node *base, const grue_node *over) {
    bool is_path = over->flags & GR_NODE_PATH;
    if (gr_is_map(base)) {
        grue_node *map = own(merge, base, over->count);
        if (map && !is_path) map->source = over->source;
        return map;
    }
    grue_node *map = fresh(merge, GRUE_NODE_MAP, over);
    if (!map) return NULL;
    if (!base && is_path) map->flags = GR_NODE_PATH;
    if (!gr_is_null(base) && (is_path || grue_node_get(over, "extends"))) {
        gr_leftovers *leftovers = new_leftovers(merge, map);
        if (leftovers) leftovers->shorthand = base;
    }
    return map;
}

static const grue_node *merge_map(gr_merge *merge, const grue_node *base, const grue_node *over,
                                  const grue_kind *section, bool holds_sections) {
    target into = {start_map(merge, base, over), section, holds_sections, false};
    if (!into.map) return NULL;
    (void)gr_spend(merge->loader, over->count + 1, over);
    /* Appends go last, so that `key` and `key+` in one map work in either order. */
    for (int appends = 0; appends < 2; appends++) {
        for (int32_t i = 0; i < over->count; i++) {
            gr_pair pair = over->pairs[i];
            if (holds_entries(&into)) {
                if (!appends) merge_entry(merge, &into, pair, over->flags & GR_NODE_PATH);
            } else if (gr_key_appends(pair.key) == appends) {
                merge_pair(merge, &into, pair);
            }
        }
    }
    if (section && strcmp(section->name, "level") == 0) drop_other_cells(&into, over);
    if (into.has_gaps) gr_map_compact(into.map);
    return into.map;
}

const grue_node *gr_merge_value(gr_merge *merge, const grue_node *base, const grue_node *over) {
    bool is_patch = over->flags & GR_NODE_PATCH;
    if (gr_is_list(over) && is_patch) return tidy_list(merge, over);
    if (!gr_is_map(over)) return over;
    if (gr_is_list(base) && numbers_items(over)) return merge_items(merge, base, over);
    if (means_lone_item(base, over)) {
        grue_node *list = fresh(merge, GRUE_NODE_LIST, base);
        gr_node_append(merge->loader, list, base);
        list = (grue_node *)merge_items(merge, list, over);
        return grue_node_count(list) == 1 ? list->items[0] : list;
    }
    if (gr_is_null(base) && !is_patch) return over;
    return merge_map(merge, base, over, NULL, false);
}

grue_node *gr_merge_layers(grue_loader *loader, const char *section, bool quiet) {
    gr_merge merge = gr_merge_begin(loader, quiet);
    grue_source top = {loader->def.path, 1, 1};
    grue_node *root = gr_node_new(loader, GRUE_NODE_MAP, top);
    for (int32_t i = 0; root && i < loader->layers.count; i++) {
        const grue_node *layer = *GR_AT(&loader->layers, const grue_node *, i);
        target into = {root, NULL, true, false};
        for (int appends = 0; appends < 2; appends++) {
            for (int32_t j = 0; j < layer->count; j++) {
                const grue_node *key = layer->pairs[j].key;
                if (gr_key_appends(key) == appends && (!section || !strcmp(key->text, section)))
                    merge_pair(&merge, &into, layer->pairs[j]);
            }
        }
        if (into.has_gaps) gr_map_compact(root);
    }
    return root;
}
