/* Making nodes and looking things up in them. Maps keep their keys in the order written. */
#include "content/load.h"

enum { SMALL_MAP = 8 }; /* up to here a scan beats hashing */

grue_node *gr_node_new(grue_loader *loader, grue_node_type type, grue_source source) {
    grue_node *node = grue_loader_alloc(loader, sizeof *node);
    if (!node) return NULL;
    node->type = (uint8_t)type;
    node->source = source;
    return node;
}

grue_node *gr_node_scalar(grue_loader *loader, grue_source source, const char *text,
                          size_t length) {
    grue_node *node = gr_node_new(loader, GRUE_NODE_SCALAR, source);
    char *copy = grue_loader_alloc(loader, length + 1);
    if (!node || !copy) return NULL;
    memcpy(copy, text, length);
    node->text = copy;
    node->count = (int32_t)length;
    return node;
}

static bool key_is(const grue_node *key, const char *text, size_t length) {
    return (size_t)key->count == length && memcmp(key->text, text, length) == 0;
}

static int32_t *bucket_of(const grue_node *map, const char *key, size_t length) {
    uint32_t size = (uint32_t)map->capacity * 2;
    uint32_t at = (uint32_t)grue_hash_bytes(0, key, length) % size;
    while (map->buckets[at] && !key_is(map->pairs[map->buckets[at] - 1].key, key, length))
        at = at + 1 < size ? at + 1 : 0;
    return &map->buckets[at];
}

static void index_pairs(grue_node *map, int32_t from) {
    for (int32_t i = from; map->buckets && i < map->count; i++)
        *bucket_of(map, map->pairs[i].key->text, (size_t)map->pairs[i].key->count) = i + 1;
}

int32_t gr_map_find(const grue_node *map, const char *key, size_t length) {
    if (!gr_is_map(map)) return -1;
    if (map->buckets) return *bucket_of(map, key, length) - 1;
    for (int32_t i = 0; i < map->count; i++)
        if (key_is(map->pairs[i].key, key, length)) return i;
    return -1;
}

bool gr_node_reserve(grue_loader *loader, grue_node *node, int32_t count) {
    if (!node) return false;
    if (count <= node->capacity) return true;
    bool is_map = gr_is_map(node);
    size_t size = is_map ? sizeof(gr_pair) : sizeof(void *);
    int32_t capacity = count > node->capacity * 2 ? count : node->capacity * 2;
    bool indexed = is_map && capacity > SMALL_MAP;
    void *children = grue_loader_alloc(loader, (size_t)capacity * size);
    int32_t *buckets =
        indexed ? grue_loader_alloc(loader, (size_t)capacity * 2 * sizeof *buckets) : NULL;
    if (!children || (indexed && !buckets)) return false;
    if (node->count > 0) memcpy(children, node->pairs, (size_t)node->count * size);
    node->pairs = children;
    node->buckets = buckets;
    node->capacity = capacity;
    index_pairs(node, 0);
    return true;
}

grue_node *gr_node_copy(grue_loader *loader, const grue_node *node, int32_t extra) {
    grue_node *copy = node ? grue_loader_alloc(loader, sizeof *copy) : NULL;
    if (!copy) return NULL;
    *copy = *node;
    copy->capacity = 0;
    copy->buckets = NULL;
    copy->owner = 0;
    return gr_node_reserve(loader, copy, node->count + extra) ? copy : NULL;
}

void gr_node_append(grue_loader *loader, grue_node *list, const grue_node *item) {
    if (list && item && gr_node_reserve(loader, list, list->count + 1))
        list->items[list->count++] = item;
}

void gr_map_set(grue_loader *loader, grue_node *map, const grue_node *key, const grue_node *value) {
    if (!map || !key || !value) return;
    int32_t at = gr_map_find(map, key->text, (size_t)key->count);
    if (at >= 0) {
        map->pairs[at] = (gr_pair){key, value};
    } else if (gr_node_reserve(loader, map, map->count + 1)) {
        map->pairs[map->count++] = (gr_pair){key, value};
        index_pairs(map, map->count - 1);
    }
}

void gr_map_compact(grue_node *map) {
    int32_t kept = 0;
    for (int32_t i = 0; i < map->count; i++)
        if (map->pairs[i].value) map->pairs[kept++] = map->pairs[i];
    map->count = kept;
    if (map->buckets) memset(map->buckets, 0, (size_t)map->capacity * 2 * sizeof *map->buckets);
    index_pairs(map, 0);
}

const gr_link *gr_link_add(grue_loader *loader, const gr_link *earlier, const grue_node *node) {
    gr_link *link = grue_loader_alloc(loader, sizeof *link);
    if (link) *link = (gr_link){node, earlier};
    return link;
}

const grue_node *gr_node_at(const grue_node *root, const char *path) {
    while (root && *path) {
        size_t length = strcspn(path, ".");
        int32_t at = gr_map_find(root, path, length);
        root = at < 0 ? NULL : root->pairs[at].value;
        path += length + (path[length] == '.');
    }
    return root;
}

/* A lone plus is an ordinary key, as legends use it for doors. */
bool gr_key_appends(const grue_node *key) {
    return key->count > 1 && key->text[key->count - 1] == '+';
}

bool gr_node_is_number(const grue_node *node) {
    double number;
    return gr_is_scalar(node) && grue_parse_number(node->text, (size_t)node->count, &number) > 0;
}

const char *gr_node_noun(const grue_node *node) {
    static const char *const nouns[] = {"nothing", "a single value", "a list", "a map"};
    return nouns[grue_node_type_of(node)];
}

bool gr_node_is_stock(const grue_node *node) {
    return node && node->source.file &&
           strncmp(node->source.file, GR_STOCK_PREFIX, strlen(GR_STOCK_PREFIX)) == 0;
}

grue_node_type grue_node_type_of(const grue_node *node) {
    return node ? (grue_node_type)node->type : GRUE_NODE_NULL;
}

grue_source grue_node_source(const grue_node *node) {
    return node ? node->source : (grue_source){"", 0, 0};
}

const char *grue_node_text(const grue_node *node) { return gr_is_scalar(node) ? node->text : NULL; }

int32_t grue_node_count(const grue_node *node) {
    return gr_is_list(node) || gr_is_map(node) ? node->count : 0;
}

const grue_node *grue_node_item(const grue_node *node, int32_t index) {
    if (index < 0 || index >= grue_node_count(node)) return NULL;
    return gr_is_map(node) ? node->pairs[index].value : node->items[index];
}

const grue_node *grue_node_key(const grue_node *node, int32_t index) {
    return gr_is_map(node) && index >= 0 && index < node->count ? node->pairs[index].key : NULL;
}

const grue_node *grue_node_get(const grue_node *node, const char *key) {
    return key ? grue_node_item(node, gr_map_find(node, key, strlen(key))) : NULL;
}

/* A reader's own copy of a file's name need not outlive the load. */
static grue_source lasting(grue_loader *loader, grue_source source) {
    if (!source.file || !gr_file_named(loader, source.file, &source.file)) source.file = "";
    return source;
}

grue_node *grue_loader_scalar(grue_loader *loader, grue_source source, const char *text) {
    if (!loader || !text) return NULL;
    return gr_node_scalar(loader, lasting(loader, source), text, strlen(text));
}

static grue_node *new_collection(grue_loader *loader, grue_node_type type, grue_source source) {
    grue_node *node = loader ? gr_node_new(loader, type, lasting(loader, source)) : NULL;
    if (node) node->flags = GR_NODE_PATCH; /* there is no telling what will be put in it */
    return node;
}

grue_node *grue_loader_list(grue_loader *loader, grue_source source) {
    return new_collection(loader, GRUE_NODE_LIST, source);
}

grue_node *grue_loader_map(grue_loader *loader, grue_source source) {
    return new_collection(loader, GRUE_NODE_MAP, source);
}

void grue_loader_put(grue_loader *loader, grue_node *parent, const char *key,
                     const grue_node *value) {
    if (!loader || !value) return;
    if (gr_is_list(parent) && !key) gr_node_append(loader, parent, value);
    if (gr_is_map(parent) && key)
        gr_map_set(loader, parent, gr_node_scalar(loader, value->source, key, strlen(key)), value);
}
