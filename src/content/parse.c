/* Turns libyaml's events into nodes. An alias shares its anchor's node; what it would expand to is
 * only counted, so a bomb is refused before it costs anything. */
#include "content/load.h"

#include <yaml.h>

/* A node with the size and height it would have if aliases were expanded. */
typedef struct measured {
    const grue_node *node;
    int64_t size;
    int32_t height;
} measured;

typedef struct parser {
    grue_loader *loader;
    yaml_parser_t yaml;
    yaml_event_t event;
    const char *text;
    grue_source start;
    gr_cursor cursor;
    gr_array children; /* const grue_node *: of each open collection */
    gr_names anchor_names;
    gr_array anchors; /* measured */
    int64_t written, aliased;
} parser;

enum { BYTES_A_NODE = 128 }; /* each use of an alias is read again, so a long text counts as many */

static const measured FAILED = {0};

static grue_source source_of(const parser *p, yaml_mark_t mark) {
    int32_t first_column = mark.line == 0 ? p->start.column : 1;
    return (grue_source){p->start.file, p->start.line + (int32_t)mark.line,
                         first_column + (int32_t)mark.column};
}

static bool next_event(parser *p) {
    yaml_event_delete(&p->event);
    if (yaml_parser_parse(&p->yaml, &p->event)) return true;
    const yaml_parser_t *yaml = &p->yaml;
    if (yaml->error == YAML_MEMORY_ERROR)
        gr_loader_out_of_memory(p->loader);
    else if (yaml->error == YAML_READER_ERROR)
        gr_error_at(p->loader, gr_source_of_byte(p->start, p->text, yaml->problem_offset),
                    "encoding", "this is not plain UTF-8 text: %s", yaml->problem);
    else
        gr_report_syntax(p->loader, p->text, p->start, source_of(p, yaml->problem_mark),
                         yaml->problem, yaml->context, source_of(p, yaml->context_mark));
    return false;
}

static bool spells_null(const char *text) {
    return !*text || (strchr("~nN", *text) && gr_word_index("~|null|Null|NULL", text) >= 0);
}

/* A key is always text, even `~` or `null`. */
static measured read_scalar(parser *p, grue_source source, bool is_key) {
    const char *text = (const char *)p->event.data.scalar.value;
    size_t length = p->event.data.scalar.length;
    if (strlen(text) != length) {
        gr_error_at(p->loader, source, "encoding", "text cannot hold a zero character");
        return FAILED;
    }
    bool plain = p->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (plain && !is_key && !p->event.data.scalar.tag && length <= 4 && spells_null(text)) {
        grue_node *null = gr_node_new(p->loader, GRUE_NODE_NULL, source);
        if (null) null->flags = GR_NODE_PATCH | (length == 0 ? GR_NODE_BLANK : 0);
        return (measured){null, 1, 0};
    }
    grue_node *node = gr_node_scalar(p->loader, source, text, length);
    if (!node) return FAILED;
    gr_cursor_seek(&p->cursor, source.line, source.column);
    node->raw = p->cursor.at;
    node->flags = plain ? GR_NODE_PLAIN : 0;
    return (measured){node, 1 + (int64_t)length / BYTES_A_NODE, 0};
}

static measured too_deep(parser *p, grue_source source) {
    gr_error_at(p->loader, source, "limit", "content is nested deeper than the limit of %d",
                GR_MAX_DEPTH);
    return FAILED;
}

static measured read_alias(parser *p, grue_source source, int32_t depth) {
    const char *name = (const char *)p->event.data.alias.anchor;
    grue_id id = gr_names_find(&p->anchor_names, name, strlen(name));
    measured found = id == GRUE_NONE ? FAILED : *GR_AT(&p->anchors, measured, id);
    if (!found.node) {
        gr_error_at(p->loader, source, "unknown-anchor",
                    id == GRUE_NONE ? "no anchor '&%s' comes before this alias"
                                    : "the alias '*%s' is inside its own anchor",
                    name);
        return FAILED;
    }
    p->aliased += found.size;
    if (p->aliased > GR_MAX_ALIASED) {
        gr_error_at(p->loader, source, "limit", "aliases expand past the limit of a million nodes");
        return FAILED;
    }
    return depth + found.height > GR_MAX_DEPTH ? too_deep(p, source) : found;
}

static bool is_merge_key(const grue_node *key) {
    return key->flags & GR_NODE_PLAIN && key->count == 2 && strcmp(key->text, "<<") == 0;
}

/* YAML's own `<<`: a map's own keys win, and then the earlier of the maps listed. */
static void take_merged_keys(parser *p, grue_node *map, const grue_node *sources) {
    for (int32_t i = 0; i < gr_many_count(sources); i++) {
        const grue_node *from = gr_many_item(sources, i);
        if (!gr_is_map(from)) {
            gr_error(p->loader, from, "wrong-type", "'<<' takes a map or a list of maps");
            continue;
        }
        for (int32_t j = 0; j < from->count; j++)
            if (!grue_node_get(map, from->pairs[j].key->text))
                gr_map_set(p->loader, map, from->pairs[j].key, from->pairs[j].value);
    }
}

static grue_node *with_merged_keys(parser *p, grue_node *own, const grue_node **children,
                                   int32_t count) {
    grue_node *map = gr_node_new(p->loader, GRUE_NODE_MAP, own->source);
    for (int32_t i = 0; i < count; i += 2)
        if (is_merge_key(children[i])) take_merged_keys(p, map, children[i + 1]);
    for (int32_t i = 0; i < own->count; i++)
        gr_map_set(p->loader, map, own->pairs[i].key, own->pairs[i].value);
    return map;
}

static grue_node *build_map(parser *p, grue_source source, const grue_node **children,
                            int32_t count) {
    grue_node *map = gr_node_new(p->loader, GRUE_NODE_MAP, source);
    if (!gr_node_reserve(p->loader, map, count / 2)) return NULL;
    bool merges = false;
    for (int32_t i = 0; i < count; i += 2) {
        const grue_node *key = children[i];
        int32_t earlier = gr_map_find(map, key->text, (size_t)key->count);
        if (is_merge_key(key))
            merges = true;
        else if (earlier >= 0)
            gr_error(p->loader, key, "duplicate-key", "duplicate key '%s'; it is also on line %d",
                     key->text, (int)map->pairs[earlier].key->source.line);
        else
            gr_map_set(p->loader, map, key, children[i + 1]);
        if (earlier >= 0 && gr_errors_are_full(p->loader)) return NULL; /* each makes a copy */
        /* What the second held is lost, and every use of it would be a false error. */
        if (earlier >= 0 && gr_is_map(children[i + 1]) && gr_is_map(map->pairs[earlier].value)) {
            grue_node *both = gr_node_copy(p->loader, map->pairs[earlier].value, 0);
            take_merged_keys(p, both, children[i + 1]);
            if (both) both->flags |= GR_NODE_PATCH;
            gr_map_set(p->loader, map, map->pairs[earlier].key, both);
        }
    }
    return merges ? with_merged_keys(p, map, children, count) : map;
}

static grue_node *build_list(parser *p, grue_source source, const grue_node **children,
                             int32_t count) {
    grue_node *list = gr_node_new(p->loader, GRUE_NODE_LIST, source);
    if (!gr_node_reserve(p->loader, list, count)) return NULL;
    for (int32_t i = 0; i < count; i++) gr_node_append(p->loader, list, children[i]);
    return list;
}

static measured read_node(parser *p, int32_t depth, bool is_key);

/* Stacks up the children, and adds their measure and their GR_NODE_PATCH to the parent's. */
static bool read_children(parser *p, int32_t depth, bool is_map, measured *whole, uint8_t *flags) {
    for (bool is_key = is_map; next_event(p); is_key = is_map && !is_key) {
        if (p->event.type == YAML_MAPPING_END_EVENT || p->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        measured child = read_node(p, depth + 1, is_key);
        if (!child.node) return false;
        if (is_key && !gr_is_scalar(child.node)) {
            gr_error(p->loader, child.node, "syntax", "a key must be a name, not %s",
                     gr_node_noun(child.node));
            return false;
        }
        const grue_node **slot = gr_push(p->loader, &p->children, sizeof(void *));
        if (!slot) return false;
        *slot = child.node;
        whole->size += child.size;
        if (child.height >= whole->height) whole->height = child.height + 1;
        *flags |= child.node->flags & GR_NODE_PATCH;
        if (is_key && gr_key_appends(child.node)) *flags |= GR_NODE_PATCH;
    }
    return false;
}

static measured read_collection(parser *p, grue_source source, int32_t depth) {
    if (depth >= GR_MAX_DEPTH) return too_deep(p, source);
    bool is_map = p->event.type == YAML_MAPPING_START_EVENT;
    bool flow = is_map ? p->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                       : p->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    int32_t first = p->children.count;
    measured whole = {NULL, 1, 1};
    uint8_t flags = 0;
    if (!read_children(p, depth, is_map, &whole, &flags)) return FAILED;
    int32_t count = p->children.count - first;
    const grue_node **children = count ? GR_AT(&p->children, const grue_node *, first) : NULL;
    if (flow && children) count = gr_mend_commas(p->loader, children, count, is_map);
    grue_node *node = (is_map ? build_map : build_list)(p, source, children, count);
    if (node) node->flags = flags;
    p->children.count = first;
    whole.node = node;
    return whole;
}

/* The anchor's slot stays empty until its node is complete. */
static grue_id open_anchor(parser *p) {
    const yaml_event_t *event = &p->event;
    const char *name = (const char *)(event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                                      : event->type == YAML_MAPPING_START_EVENT
                                          ? event->data.mapping_start.anchor
                                          : event->data.sequence_start.anchor);
    if (!name) return GRUE_NONE;
    grue_id id = gr_names_add(&p->anchor_names, &p->loader->scratch, name, strlen(name));
    if (id == GRUE_NONE ||
        (id == p->anchors.count && !gr_push(p->loader, &p->anchors, sizeof(measured)))) {
        gr_loader_out_of_memory(p->loader);
        return GRUE_NONE;
    }
    *GR_AT(&p->anchors, measured, id) = FAILED;
    return id;
}

static measured read_node(parser *p, int32_t depth, bool is_key) {
    grue_source source = source_of(p, p->event.start_mark);
    if (p->event.type == YAML_ALIAS_EVENT) return read_alias(p, source, depth);
    if (++p->written > GR_MAX_WRITTEN) {
        gr_error_at(p->loader, source, "limit",
                    "this file holds more keys and values than the limit of two million");
        return FAILED;
    }
    grue_id anchor = open_anchor(p);
    measured read = p->event.type == YAML_SCALAR_EVENT ? read_scalar(p, source, is_key)
                                                       : read_collection(p, source, depth);
    if (anchor != GRUE_NONE) *GR_AT(&p->anchors, measured, anchor) = read;
    return p->loader->out_of_memory ? FAILED : read;
}

/* Empty documents, which a stray `---` makes, are passed over. */
static const grue_node *read_stream(parser *p) {
    const grue_node *root = gr_node_new(p->loader, GRUE_NODE_NULL, p->start);
    while (root && next_event(p)) {
        if (p->event.type == YAML_STREAM_END_EVENT) return root;
        if (p->event.type != YAML_DOCUMENT_START_EVENT) continue;
        grue_source source = source_of(p, p->event.start_mark);
        const grue_node *document = next_event(p) ? read_node(p, 0, false).node : NULL;
        if (!document) return NULL;
        if (!gr_is_null(root) && !gr_is_null(document)) {
            gr_error_at(p->loader, source, "second-document",
                        "a second YAML document starts here, but a file holds only one; remove the "
                        "'---', or move the rest to a file of its own and include it");
            return NULL;
        }
        if (gr_is_null(root)) root = document;
    }
    return NULL;
}

const grue_node *gr_parse_yaml(grue_loader *loader, const char *text, size_t size,
                               grue_source start) {
    parser p = {.loader = loader, .text = text, .start = start};
    p.cursor = (gr_cursor){text, start.line, start.column};
    if (!yaml_parser_initialize(&p.yaml)) {
        gr_loader_out_of_memory(loader);
        return NULL;
    }
    yaml_parser_set_input_string(&p.yaml, (const unsigned char *)text, size);
    yaml_parser_set_encoding(&p.yaml, YAML_UTF8_ENCODING);
    const grue_node *root = read_stream(&p);
    yaml_event_delete(&p.event);
    yaml_parser_delete(&p.yaml);
    gr_array_free(loader->allocator, &p.children);
    gr_array_free(loader->allocator, &p.anchors);
    gr_names_free(&p.anchor_names, loader->allocator);
    return root;
}
