#include "grue/formats.h"
#include "readers.h"

/* The readers take these from the node, as they run before fields are decoded. Being fields gets
 * them checked and documented. */
typedef struct map_options {
    grue_list walls, objects;
    const char *name;
} map_options;

static const grue_field option_fields[] = {
    {"walls", GRUE_FIELD_TEXT, offsetof(map_options, walls),
     "More layers or IntGrid values of a Tiled or LDtk map that hold walls.", .flags = GRUE_LIST},
    {"name", GRUE_FIELD_TEXT, offsetof(map_options, name),
     "Which level of an LDtk project to use; otherwise the first."},
    {"objects", GRUE_FIELD_NAME, offsetof(map_options, objects),
     "The creature for each class of object in a Tiled or LDtk map.", .flags = GRUE_MAP,
     .of = "creatures"},
};

enum { OPTION_COUNT = sizeof option_fields / sizeof *option_fields };

static void check_options(grue_loader *loader, void *record, const grue_node *node) {
    (void)record;
    if (grue_node_type_of(grue_node_get(node, "file")) != GRUE_NODE_NULL) return;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const grue_node *option = grue_node_get(node, option_fields[i].name);
        if (grue_node_type_of(option) != GRUE_NODE_NULL)
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, option, "unused-field",
                               "level.%s applies only to a level read from a file",
                               option_fields[i].name);
    }
}

static const grue_type options_type = {"level", sizeof(map_options), option_fields, OPTION_COUNT,
                                       .check = check_options};

static grue_status read_movingai(grue_loader *loader, const char *path, const grue_node *options,
                                 grue_map *map) {
    gr_import import = {loader, path, options, map};
    gr_span text;
    if (gr_import_read_map(&import, &text)) gr_movingai_read(&import, text);
    return gr_import_end(&import);
}

/* Both editors can save as .json, so what a file holds decides, not its name. */
static grue_status read_document(grue_loader *loader, const char *path, const grue_node *options,
                                 grue_map *map) {
    gr_import import = {loader, path, options, map};
    gr_span text;
    const gr_item *root =
        gr_import_read_map(&import, &text) ? gr_document_parse(&import, text, path) : NULL;
    if (root) (gr_ldtk_recognises(root) ? gr_ldtk_read : gr_tiled_read)(&import, root);
    return gr_import_end(&import);
}

static const grue_level_reader readers[] = {
    {"Moving AI", "map", read_movingai},
    {"Tiled", "tmx|tmj|json|xml", read_document},
    {"LDtk", "ldtk|ldtkl", read_document},
};

grue_status grue_formats_register(grue_schema *schema) {
    if (!schema) return GRUE_ERROR_ARGUMENT;
    grue_status status = grue_schema_add_fields(schema, "level", &options_type);
    for (size_t i = 0; status == GRUE_OK && i < sizeof readers / sizeof *readers; i++)
        status = grue_schema_add_level_reader(schema, &readers[i]);
    return status;
}
