/* YAML to a tree, through libyaml's events. */
#include "tree.h"

#include <string.h>
#include <yaml.h>

#define MAX_ALIASED 1000000

typedef struct anchor {
    const gr_ro_node *node;
    int64_t weight; /* the nodes that it stands for */
} anchor;

typedef struct reader {
    gr_ro_job *job;
    const char *path;
    yaml_parser_t parser;
    yaml_event_t event;
    gr_ro_index anchors;
    int64_t nodes, aliased;
} reader;

static grue_source place(const reader *in, yaml_mark_t mark) {
    return (grue_source){in->path, (int32_t)mark.line + 1, (int32_t)mark.column + 1};
}

static bool advance(reader *in) {
    yaml_event_delete(&in->event);
    if (!gr_ro_ok(in->job)) return false;
    if (yaml_parser_parse(&in->parser, &in->event)) return true;
    if (in->parser.error == YAML_MEMORY_ERROR) in->job->status = GRUE_ERROR_MEMORY;
    bool tab = in->parser.buffer.pointer && *in->parser.buffer.pointer == '\t';
    return gr_ro_fail(in->job, place(in, in->parser.problem_mark), "syntax", "this is not YAML: %s",
                      tab ? "it is indented with a tab, where YAML needs spaces"
                          : in->parser.problem);
}

static const char *scalar_text(reader *in) {
    const char *text = (const char *)in->event.data.scalar.value;
    return gr_ro_copy(in->job, gr_span_trim(gr_span_of(text)));
}

static const char *anchor_name(reader *in) {
    const yaml_event_t *event = &in->event;
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                              : event->type == YAML_MAPPING_START_EVENT
                                  ? event->data.mapping_start.anchor
                                  : event->data.sequence_start.anchor;
    return name ? gr_ro_copy(in->job, gr_span_of((const char *)name)) : NULL;
}

static void read_alias(reader *in, gr_ro_node *node) {
    const char *name = (const char *)in->event.data.alias.anchor;
    const anchor *found = gr_ro_find(&in->anchors, name);
    if (!found) {
        gr_ro_fail(in->job, node->source, "syntax", "there is no anchor '%s'", name);
        return;
    }
    node->text = found->node->text;
    node->first = found->node->first;
    in->aliased += found->weight;
    if (in->aliased > MAX_ALIASED)
        gr_ro_fail(in->job, node->source, "limit", "aliases expand past a million nodes");
}

/* `<<`: the other map's entries go in front, so that the map's own win. */
static void merge(reader *in, gr_ro_node *map, const gr_ro_node *other) {
    GR_RO_EACH(child, other) {
        if (!child->key) {
            if (child->first && child->first->key) merge(in, map, child);
            continue;
        }
        gr_ro_node *copy = gr_ro_alloc(in->job, sizeof *copy);
        if (!copy) return;
        *copy = *child;
        copy->next = map->first;
        map->first = copy;
    }
}

static gr_ro_node *read_node(reader *in, int depth);

static void read_children(reader *in, gr_ro_node *node, int depth) {
    bool map = in->event.type == YAML_MAPPING_START_EVENT;
    const gr_ro_node *merged = NULL;
    gr_ro_node **link = &node->first;
    while (advance(in) &&
           in->event.type != (map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
        const gr_ro_node *key = map ? read_node(in, depth + 1) : NULL;
        gr_ro_node *child = !map || (key && advance(in)) ? read_node(in, depth + 1) : NULL;
        if (!child) return;
        if (key) {
            child->key = key->text ? key->text : "";
            child->source = key->source;
            if (!strcmp(child->key, "<<")) merged = child;
        }
        if (child == merged) continue;
        *link = child;
        link = &child->next;
    }
    merge(in, node, merged);
}

static gr_ro_node *read_node(reader *in, int depth) {
    gr_ro_node *node = gr_ro_alloc(in->job, sizeof *node);
    if (!node) return NULL;
    node->source = place(in, in->event.start_mark);
    int64_t before = in->nodes++ + in->aliased;
    if (depth > GR_RO_MAX_DEPTH)
        gr_ro_fail(in->job, node->source, "limit", "this is nested more than 64 deep");
    if (in->nodes > GR_RO_MAX_NODES)
        gr_ro_fail(in->job, node->source, "limit", "the file has more than 4 million values");
    if (in->event.type == YAML_ALIAS_EVENT) {
        read_alias(in, node);
        return gr_ro_ok(in->job) ? node : NULL;
    }
    const char *name = anchor_name(in);
    if (in->event.type == YAML_SCALAR_EVENT)
        node->text = scalar_text(in);
    else
        read_children(in, node, depth);
    anchor *made = name ? gr_ro_alloc(in->job, sizeof *made) : NULL;
    if (made) {
        *made = (anchor){node, in->nodes + in->aliased - before};
        gr_ro_put(in->job, &in->anchors, name, made);
    }
    return gr_ro_ok(in->job) ? node : NULL;
}

static const gr_ro_node *read_stream(reader *in) {
    const gr_ro_node *root = NULL;
    while (advance(in) && in->event.type != YAML_STREAM_END_EVENT) {
        if (in->event.type != YAML_DOCUMENT_START_EVENT || !advance(in)) continue;
        const gr_ro_node *document = read_node(in, 0);
        if (!document || (document->text && !*document->text)) continue;
        if (root) gr_ro_fail(in->job, document->source, "syntax", "this is a second document");
        root = document;
    }
    return gr_ro_ok(in->job) ? root : NULL;
}

const gr_ro_node *gr_ro_parse_yaml(gr_ro_job *job, const gr_ro_file *file) {
    reader in = {.job = job, .path = file->path};
    if (!yaml_parser_initialize(&in.parser)) {
        job->status = GRUE_ERROR_MEMORY;
        return NULL;
    }
    yaml_parser_set_input_string(&in.parser, (const unsigned char *)file->bytes.text,
                                 file->bytes.length);
    const gr_ro_node *root = read_stream(&in);
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    return root;
}
