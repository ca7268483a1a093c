/* Reading content without knowing its structs. */
#include "studio/session.h"

#include <stdlib.h>
#include <string.h>

json_t *studio_json_node(const grue_node *node) {
    grue_node_type type = grue_node_type_of(node);
    if (type == GRUE_NODE_NULL || type == GRUE_NODE_SCALAR)
        return cli_json_text(grue_node_text(node));
    json_t *value = type == GRUE_NODE_MAP ? json_object() : json_array();
    for (int32_t i = 0; i < grue_node_count(node); i++) {
        json_t *item = studio_json_node(grue_node_item(node, i));
        if (type == GRUE_NODE_MAP)
            json_object_set_new(value, grue_node_text(grue_node_key(node, i)), item);
        else
            json_array_append_new(value, item);
    }
    return value;
}

json_t *studio_json_source(grue_source source) {
    if (!source.file || source.line == 0) return json_null();
    const char *slash = strrchr(source.file, '/');
    char *text = cli_format("%s:%d", slash ? slash + 1 : source.file, (int)source.line);
    json_t *value = cli_json_text(text);
    free(text);
    return value;
}

const grue_node *studio_node_at(const grue_pack *pack, const json_t *path, size_t steps) {
    const grue_node *node = grue_pack_root(pack);
    for (size_t i = 0; node && i < steps; i++) {
        const char *step = json_string_value(json_array_get(path, i));
        if (!step) return NULL;
        node = grue_node_type_of(node) == GRUE_NODE_LIST
                   ? grue_node_item(node, (int32_t)strtol(step, NULL, 10))
                   : grue_node_get(node, step);
    }
    return node;
}

double studio_field(const grue_pack *pack, const char *section, grue_id id, const char *name) {
    const grue_type *type = NULL;
    for (int32_t i = 0; id >= 0 && (type = grue_pack_type(pack, section, i)); i++)
        for (const grue_field *field = type->fields; field < type->fields + type->field_count;
             field++) {
            if (!field->name || strcmp(field->name, name) != 0) continue;
            const char *part = grue_pack_part(pack, section, type);
            if (!part) return 0;
            const void *at = part + (size_t)id * type->size + field->offset;
            if (field->kind == GRUE_FIELD_NUMBER) return *(const double *)at;
            const grue_value *value = at;
            return field->kind == GRUE_FIELD_VALUE && value->type == GRUE_VALUE_NUMBER
                       ? value->number
                       : 0;
        }
    return 0;
}
