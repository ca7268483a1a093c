/* The level: from a grid of text, an open size, or a file that a reader knows. */
#include "content/load.h"
#include "grue/space.h"

typedef struct level_record {
    const grue_node *grid;
    grue_list size;
    const char *file;
    double cell, light, step;
} level_record;

/* A reader runs before the legend is complete, so its cells first hold numbers of the map's own. */
struct grue_map {
    grue_loader *loader;
    grue_node *content;
    const grue_node *context;
    grue_node *legend_keys; /* a map whose keys are in the order of those numbers */
};

#define LEVEL(member, kind) #member, GRUE_FIELD_##kind, offsetof(level_record, member)
#define TERRAIN(member, kind) #member, GRUE_FIELD_##kind, offsetof(grue_terrain, member)

static const grue_field LEVEL_FIELDS[] = {
    {LEVEL(grid, NODE), "Rows of text: # is solid, . is floor, and the rest come from the legend."},
    {LEVEL(size, INT), "An open floor of [width, height] cells.", .min = 1, .max = INT32_MAX,
     .flags = GRUE_LIST},
    {LEVEL(file, TEXT), "A map file, relative to the file that names it."},
    {LEVEL(cell, NUMBER), "The side of a cell.", "1m", GRUE_UNIT_DISTANCE, 0.01, 1000},
    {LEVEL(light, NUMBER), "The ambient light.", "100%", GRUE_UNIT_SHARE, 0, 1},
    {LEVEL(step, NUMBER), "The greatest change of floor height that can be walked.", "0.5m",
     GRUE_UNIT_DISTANCE, 0, 1e6},
};

static const grue_field TERRAIN_FIELDS[] = {
    {TERRAIN(solid, BOOL), "Blocks walking and sight."},
    {TERRAIN(pit, BOOL), "Blocks walking only."},
    {TERRAIN(opaque, BOOL), "Blocks sight only."},
    {TERRAIN(door, BOOL), "Blocks walking and sight while it is shut."},
    {TERRAIN(open, BOOL), "The door starts open."},
    {TERRAIN(locked, BOOL), "Creatures cannot open the door."},
    {TERRAIN(hiding, BOOL), "Searchers look here."},
    {TERRAIN(cover, NUMBER), "The height of low cover, which blocks walking and hides a body.",
     NULL, GRUE_UNIT_DISTANCE, 0, 1000},
    {TERRAIN(height, NUMBER), "The height of the floor.", NULL, GRUE_UNIT_DISTANCE, -1e6, 1e6},
    {TERRAIN(loudness, NUMBER), "Multiplies the radius of footsteps.", "1", GRUE_UNIT_NONE, 0,
     1000},
    {TERRAIN(muffle, NUMBER), "Extra distance for a sound passing through; 6m for a shut door.",
     NULL, GRUE_UNIT_DISTANCE, 0, 1e6},
    {TERRAIN(light, NUMBER), "Its own ambient light, in place of the level's.", NULL,
     GRUE_UNIT_SHARE, 0, 1},
};

static bool gives(const grue_node *node, const char *key) {
    return !gr_is_null(grue_node_get(node, key));
}

static void check_terrain(grue_loader *loader, void *record, const grue_node *node) {
    grue_terrain *terrain = record;
    if (!gives(node, "light")) terrain->light = -1;
    if (!gives(node, "muffle") && terrain->door) terrain->muffle = 6;
    if (!terrain->door && (terrain->open || terrain->locked)) {
        const char *key = terrain->open ? "open" : "locked";
        gr_error(loader, grue_node_get(node, key), "conflict",
                 "'%s' is for doors; add 'door: true'", key);
    }
}

static const grue_type LEVEL_TYPE = {"level", sizeof(level_record), LEVEL_FIELDS,
                                     GR_COUNT(LEVEL_FIELDS)};
static const grue_type TERRAIN_TYPE = {
    "terrain", sizeof(grue_terrain), TERRAIN_FIELDS, GR_COUNT(TERRAIN_FIELDS), NULL, check_terrain};
static const grue_kind LEVEL_KIND = {"level", "level", "The ground that actors stand on.",
                                     GRUE_KIND_SECTION | GRUE_KIND_SINGLE};
static const grue_kind LEGEND_KIND = {"level.legend", "terrain",
                                      "What each character of the grid stands for.",
                                      GRUE_KIND_SECTION, ".|#"};

grue_status gr_level_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_kind(schema, &LEVEL_KIND);
    if (status == GRUE_OK) status = grue_schema_add_kind(schema, &LEGEND_KIND);
    if (status == GRUE_OK) status = grue_schema_add_fields(schema, "level", &LEVEL_TYPE);
    if (status == GRUE_OK) status = grue_schema_add_fields(schema, "level.legend", &TERRAIN_TYPE);
    return status;
}

static uint8_t *new_cells(grue_loader *loader, int64_t width, int64_t height, grue_source source) {
    if (width > GR_MAX_SIDE || height > GR_MAX_SIDE) {
        gr_error_at(loader, source, "limit",
                    "a level of %lld x %lld cells is past the limit of %d x %d", (long long)width,
                    (long long)height, GR_MAX_SIDE, GR_MAX_SIDE);
        return NULL;
    }
    if (width < 1 || height < 1) {
        gr_error_at(loader, source, "bad-level", "the level has no cells");
        return NULL;
    }
    uint8_t *cells = grue_loader_alloc(loader, (size_t)(width * height));
    if (cells) loader->pack->level = (grue_level){(int32_t)width, (int32_t)height, .cells = cells};
    return cells;
}

/* ---- Files ---- */

uint8_t *grue_map_cells(grue_map *map, int64_t width, int64_t height, grue_source source) {
    return map ? new_cells(map->loader, width, height, source) : NULL;
}

grue_status grue_map_set_space(grue_map *map, const grue_level_space *space) {
    if (!map) return GRUE_ERROR_ARGUMENT;
    grue_level_space known = {0};
    if (!grue_sized_take(&known, sizeof known, space) || !known.create || !known.destroy) {
        gr_error(map->loader, map->content, "bad-level",
                 "the reader of this level gave a space without its `size`, `create` or `destroy`");
        return GRUE_ERROR_ARGUMENT;
    }
    map->loader->pack->level.space = space;
    return GRUE_OK;
}

uint8_t grue_map_terrain(grue_map *map, const char *legend_key, grue_source source) {
    if (!map || !legend_key) return GRUE_TERRAIN_FLOOR;
    grue_node *keys = map->legend_keys;
    int32_t number = gr_map_find(keys, legend_key, strlen(legend_key));
    if (number >= 0) return (uint8_t)number;
    if (keys->count == GR_MAX_TERRAINS) {
        gr_error_at(map->loader, source, "limit", "a level has at most %d kinds of terrain",
                    GR_MAX_TERRAINS);
        return GRUE_TERRAIN_FLOOR;
    }
    const grue_node *key = grue_loader_scalar(map->loader, source, legend_key);
    gr_map_set(map->loader, keys, key, key);
    return map->loader->out_of_memory ? GRUE_TERRAIN_FLOOR : (uint8_t)(keys->count - 1);
}

grue_node *grue_map_content(grue_map *map) { return map ? map->content : NULL; }
const grue_node *grue_map_context(const grue_map *map) { return map ? map->context : NULL; }

static void report_unknown_format(grue_loader *loader, const grue_node *file) {
    gr_phrase known = {""};
    const grue_level_reader *reader = NULL;
    for (int32_t i = 0; (reader = gr_schema_level_reader(loader->schema, i)); i++)
        gr_phrase_add(&known, "%s%s (%s)", i ? ", " : "; it reads ", reader->name,
                      reader->extensions);
    gr_error(loader, file, "unknown-format", "this program has no reader for the map '%s'%s",
             file->text, known.text);
}

static grue_map *new_map(grue_loader *loader, grue_source start) {
    grue_map *map = gr_scratch(loader, sizeof *map);
    if (!map) return NULL;
    map->loader = loader;
    map->context = gr_merge_layers(loader, NULL, true);
    map->content = grue_loader_map(loader, start);
    map->legend_keys = grue_loader_map(loader, start);
    if (loader->out_of_memory) return NULL;
    (void)grue_map_terrain(map, ".", start);
    (void)grue_map_terrain(map, "#", start);
    return loader->out_of_memory ? NULL : map;
}

static void insert_above_stock(grue_loader *loader, const grue_node *content) {
    gr_add_layer(loader, content);
    const grue_node **layers = loader->layers.items;
    for (int32_t i = loader->layers.count - 1; i > loader->stock_layers; i--)
        layers[i] = layers[i - 1];
    layers[loader->stock_layers] = content;
}

void gr_read_level_file(grue_loader *loader) {
    const grue_node *level = grue_node_get(gr_merge_layers(loader, "level", true), "level");
    const grue_node *file = grue_node_get(level, "file");
    if (!gr_is_scalar(file) || gives(level, "grid") || gives(level, "size")) return;
    const grue_level_reader *reader = gr_schema_reader_for(loader->schema, file->text);
    const char *path = grue_loader_path(loader, file->source.file, file->text);
    int64_t errors = loader->errors;
    if (!reader) report_unknown_format(loader, file);
    /* Read here first, so that a missing file is reported where it is named. */
    if (reader && reader->any_encoding && !gr_read_any_encoding(loader, path, file->source))
        reader = NULL;
    if (reader && grue_loader_read(loader, path, file->source, NULL))
        loader->map = new_map(loader, (grue_source){path, 1, 1});
    grue_status status = GRUE_ERROR_CONTENT;
    if (reader && loader->map) status = reader->read(loader, path, level, loader->map);
    if (status == GRUE_ERROR_MEMORY) gr_loader_out_of_memory(loader);
    const grue_level *read = &loader->pack->level;
    if (loader->errors == errors && (status != GRUE_OK || !(read->cells || read->space)))
        gr_error(loader, file, "bad-level", "no level could be read from '%s'", file->text);
    if (loader->errors > errors || !loader->map)
        loader->incomplete = true;
    else
        insert_above_stock(loader, loader->map->content);
}

static void renumber_cells(grue_loader *loader, int32_t legend) {
    const grue_node *keys = loader->map->legend_keys;
    uint8_t ids[GR_MAX_TERRAINS] = {0};
    bool same = true;
    for (int32_t i = 0; i < keys->count; i++) {
        const grue_node *key = keys->pairs[i].key;
        grue_id id = gr_loader_use_name(loader, legend, key->text, (size_t)key->count, key->source);
        ids[i] = id == GRUE_NONE ? GRUE_TERRAIN_FLOOR : (uint8_t)id;
        same &= ids[i] == i;
    }
    const grue_level *level = &loader->pack->level;
    uint8_t *cells = (uint8_t *)level->cells;
    for (size_t i = 0; !same && i < (size_t)level->width * (size_t)level->height; i++)
        cells[i] = ids[cells[i]];
}

/* ---- Text ---- */

typedef struct grid_reader {
    grue_loader *loader;
    const grue_node *node;
    const gr_names *legend;
    grue_id ascii[128];
    gr_names reported; /* unknown characters */
} grid_reader;

/* A row without the spaces after it, which no one can see. */
typedef struct row {
    const char *start, *end, *next;
    int32_t width;
} row;

static row row_at(const grid_reader *grid, const char *start) {
    row line = {start, start + strcspn(start, "\n")};
    line.next = line.end + (*line.end == '\n');
    bool spaces_count = grid->ascii[' '] != GRUE_NONE;
    while (line.end > start && strchr(spaces_count ? "\t\r" : " \t\r", line.end[-1])) line.end--;
    for (const char *at = start; at < line.end; at++) line.width += ((uint8_t)*at & 0xC0) != 0x80;
    return line;
}

static grue_source place_in(const grid_reader *grid, const char *at) {
    if (gr_errors_are_full(grid->loader)) return grid->node->source;
    return gr_node_source_at(grid->loader, grid->node, (size_t)(at - grid->node->text));
}

static uint8_t terrain_at(grid_reader *grid, const char *at, size_t size) {
    grue_id id = size == 1 ? grid->ascii[*at & 0x7F] : gr_names_find(grid->legend, at, size);
    if (id != GRUE_NONE) return (uint8_t)id;
    if (gr_names_find(&grid->reported, at, size) != GRUE_NONE) return GRUE_TERRAIN_FLOOR;
    if (gr_names_add(&grid->reported, &grid->loader->scratch, at, size) == GRUE_NONE)
        gr_loader_out_of_memory(grid->loader);
    bool folded = *at == ' ' && grid->node->raw && *grid->node->raw != '|';
    gr_error_at(grid->loader, place_in(grid, at), "unknown-terrain",
                "'%.*s' is not in the level's legend%s", (int)size, at,
                folded ? "; write 'grid: |' to keep the rows apart" : "");
    return GRUE_TERRAIN_FLOOR;
}

static void read_row(grid_reader *grid, row line, uint8_t *cells, int32_t width) {
    const char *at = line.start;
    for (int32_t x = 0; x < width && at < line.end; x++) {
        size_t size = gr_char_size(at);
        cells[x] = terrain_at(grid, at, size);
        at += size;
    }
    if (line.width != width)
        gr_error_at(grid->loader, place_in(grid, at), "ragged-grid",
                    "this row has %d cells, but the grid is %d wide", (int)line.width, (int)width);
}

static void read_grid(grue_loader *loader, const grue_node *node, const gr_names *legend) {
    if (!gr_expect_scalar(loader, &LEVEL_FIELDS[0], node, "rows of text after a '|'")) return;
    grid_reader grid = {.loader = loader, .node = node, .legend = legend};
    for (int c = 0; c < GR_COUNT(grid.ascii); c++)
        grid.ascii[c] = c ? gr_names_find(legend, &(char){(char)c}, 1) : GRUE_NONE;
    const char *first = node->text;
    while (*first && row_at(&grid, first).width == 0) first = row_at(&grid, first).next;

    /* The width is that of most rows, so that one bad first row is one error. */
    int32_t width = 0, votes = 0, height = 0, rows = 0;
    for (row line = row_at(&grid, first); *line.start; line = row_at(&grid, line.next)) {
        rows++;
        if (line.width == 0) continue;
        height = rows;
        votes += line.width == width ? 1 : -1;
        if (votes >= 0) continue;
        width = line.width;
        votes = 1;
    }
    uint8_t *cells = new_cells(loader, width, height, node->source);
    row line = row_at(&grid, first);
    for (int32_t y = 0; cells && y < height; y++, line = row_at(&grid, line.next))
        read_row(&grid, line, cells + (size_t)y * (size_t)width, width);
    gr_names_free(&grid.reported, loader->allocator);
}

static void read_size(grue_loader *loader, const grue_node *node, grue_list size) {
    const int32_t *sides = size.items;
    if (size.count != 2 && !gr_is_map(node))
        gr_error(loader, node, "wrong-type", "'size' takes [width, height], in cells");
    else if (size.count == 2 && sides[0] > 0 && sides[1] > 0)
        (void)new_cells(loader, sides[0], sides[1], node->source);
}

void gr_finish_level(grue_loader *loader) {
    grue_pack *pack = loader->pack;
    const grue_node *node = grue_node_get(pack->root, "level");
    const grue_node *written = grue_node_get(node, "legend");
    const level_record *record = grue_pack_part(pack, "level", &LEVEL_TYPE);
    grue_terrain *terrains = grue_loader_part(loader, "level.legend", &TERRAIN_TYPE);
    int32_t legend = gr_schema_find_kind(loader->schema, "level.legend");
    int32_t count = pack->names[legend].names.count;
    if (count > GR_MAX_TERRAINS)
        gr_error(loader, written, "limit", "a level has at most %d kinds of terrain, not %d",
                 GR_MAX_TERRAINS, (int)count);
    else if (gives(node, "grid") + gives(node, "size") + gives(node, "file") > 1)
        gr_error(loader, node, "conflict", "a level takes only one of 'grid', 'size' and 'file'");
    else if (loader->map)
        renumber_cells(loader, legend);
    else if (record->grid && !loader->vocabularies[legend].doubtful)
        read_grid(loader, record->grid, &pack->names[legend]);
    else if (gives(node, "size"))
        read_size(loader, grue_node_get(node, "size"), record->size);
    else if (grue_node_get(node, "grid")) /* without the bar, rows that start with # are comments */
        gr_error(loader, grue_node_get(node, "grid"), "bad-level",
                 "the grid is empty; write 'grid: |' above its rows");
    if (!gives(grue_node_get(written, "#"), "solid")) terrains[GRUE_TERRAIN_WALL].solid = true;
    pack->level.cell = record->cell;
    pack->level.light = record->light;
    pack->level.step = record->step;
    pack->level.terrains = terrains;
    pack->level.terrain_count = count;
}
