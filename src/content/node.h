/* The tree that content is parsed and merged into. Nodes are shared freely, between aliases and
 * between a parent and its heirs, so only the code that made a node may change it. */
#ifndef GR_NODE_H
#define GR_NODE_H

#include "content/loader.h"

enum {
    GR_NODE_PATCH = 1 << 0,   /* holds a null or a `key+` somewhere, so a merge must look inside */
    GR_NODE_PATH = 1 << 1,    /* a step of a --set path that has met nothing beneath it yet */
    GR_NODE_BLANK = 1 << 2,   /* a null that was written as nothing at all */
    GR_NODE_PLAIN = 1 << 3,   /* a scalar without quotes */
    GR_NODE_PARTIAL = 1 << 4, /* an error, already reported, may have cost it some keys */
    GR_NODE_SET = 1 << 5      /* the last key of a --set path */
};

/* A chain of nodes, latest first. */
typedef struct gr_link {
    const grue_node *node;
    const struct gr_link *earlier;
} gr_link;

typedef struct gr_pair {
    const grue_node *key, *value;
} gr_pair;

/* What a merge leaves for the decoder to judge, as only that knows the fields. */
typedef struct gr_leftovers {
    const gr_link *idle_keys;   /* keys set to null that had nothing to delete */
    const grue_node *shorthand; /* the value, not a map, that this map was laid over */
} gr_leftovers;

struct grue_node {
    grue_source source;
    uint8_t type, flags;
    int32_t count; /* items, pairs or bytes */
    union {
        struct {
            const char *text;
            const char *raw;        /* where it starts in its file; valid only during the load */
            const gr_link *history; /* on the key of a section's entry: each layer written for it */
        };
        struct {
            union {
                const grue_node **items;
                gr_pair *pairs;
            };
            int32_t *buckets; /* twice the capacity, in large maps only; each is index + 1 */
            const gr_leftovers *leftovers;
            int32_t capacity;
            uint32_t owner; /* the merge that made it, and may still change it */
        };
    };
};

static inline bool gr_is_map(const grue_node *node) { return node && node->type == GRUE_NODE_MAP; }
static inline bool gr_is_list(const grue_node *node) {
    return node && node->type == GRUE_NODE_LIST;
}
static inline bool gr_is_scalar(const grue_node *node) {
    return node && node->type == GRUE_NODE_SCALAR;
}
static inline bool gr_is_null(const grue_node *node) {
    return !node || node->type == GRUE_NODE_NULL;
}
static inline bool gr_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline char gr_lower(char c) { return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c; }

/* A value seen as a list, in which a lone item needs no brackets. */
static inline int32_t gr_many_count(const grue_node *node) {
    return gr_is_list(node) ? node->count : !gr_is_null(node);
}
static inline const grue_node *gr_many_item(const grue_node *node, int32_t index) {
    return gr_is_list(node) ? node->items[index] : node;
}

/* Those that allocate accept null, and fail the load if memory runs out. */
grue_node *gr_node_new(grue_loader *loader, grue_node_type type, grue_source source);
grue_node *gr_node_scalar(grue_loader *loader, grue_source source, const char *text, size_t length);
/* A list or map with the same children, and room for `extra` more. */
grue_node *gr_node_copy(grue_loader *loader, const grue_node *node, int32_t extra);
bool gr_node_reserve(grue_loader *loader, grue_node *node, int32_t count);
void gr_node_append(grue_loader *loader, grue_node *list, const grue_node *item);
void gr_map_set(grue_loader *loader, grue_node *map, const grue_node *key, const grue_node *value);
/* Closes the gaps left by pairs whose value was set to null. */
void gr_map_compact(grue_node *map);
int32_t gr_map_find(const grue_node *map, const char *key, size_t length); /* or -1 */
const gr_link *gr_link_add(grue_loader *loader, const gr_link *earlier, const grue_node *node);

/* The node at a dotted path of plain keys; the root itself for "". */
const grue_node *gr_node_at(const grue_node *root, const char *path);
bool gr_key_appends(const grue_node *key);
bool gr_node_is_number(const grue_node *node);
const char *gr_node_noun(const grue_node *node); /* "a list" */

#endif
