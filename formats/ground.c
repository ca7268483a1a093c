#include "ground.h"

#include <string.h>

static const char WALL_WORDS[] = "collision|collisions|walls|solid";

enum { SOLID, PIT, OPAQUE, DOOR, OPEN, LOCKED, HIDING, COVER, HEIGHT, LOUDNESS, MUFFLE, LIGHT };
enum { FIRST_AMOUNT = COVER, FIELDS = FIRST_AMOUNT + GR_LOOK_AMOUNTS };
#define BIT(field) (1U << (field))

static const struct {
    const char *name;
    bool (*read)(gr_span text, double *amount);
    const char *expected;
    double min, max;
} fields[FIELDS] = {
    {"solid"},
    {"pit"},
    {"opaque"},
    {"door"},
    {"open"},
    {"locked"},
    {"hiding"},
    {"cover", gr_span_distance, "a height from 0 to 1000 m", 0, 1000},
    {"height", gr_span_distance, "a height from -1000 to 1000 km", -1e6, 1e6},
    {"loudness", gr_span_share, "a number from 0 to 1000", 0, 1000},
    {"muffle", gr_span_distance, "a distance from 0 to 1000 km", 0, 1e6},
    {"light", gr_span_share, "a share from 0 to 1", 0, 1},
};

/* ---- Looks ---- */

static int field_called(const char *name) {
    for (int field = 0; field < FIELDS; field++)
        if (gr_text_same(name, fields[field].name)) return field;
    return gr_text_same(name, "collides") ? SOLID : -1;
}

static bool read_truth(gr_look *look, int field, gr_span text) {
    bool on = gr_span_among(text, "true|yes|on|1");
    if (!on && !gr_span_among(text, "false|no|off|0")) return false;
    look->given |= BIT(field);
    look->on |= on ? BIT(field) : 0;
    return true;
}

static bool read_amount(gr_look *look, int field, gr_span text) {
    double amount = 0;
    if (!fields[field].read(text, &amount) || amount < fields[field].min ||
        amount > fields[field].max)
        return false;
    look->given |= BIT(field);
    look->amounts[field - FIRST_AMOUNT] = amount;
    return true;
}

void gr_look_read(gr_ground *ground, gr_look *look, const gr_item *properties) {
    uint32_t settled = look->given;
    for (const gr_item *property = properties; property; property = property->next) {
        int field = field_called(property->name);
        gr_span text = gr_span_trim(gr_item_span(property));
        if (field < 0 || settled & BIT(field) || text.length == 0) continue;
        bool amount = field >= FIRST_AMOUNT;
        if (amount ? read_amount(look, field, text) : read_truth(look, field, text)) continue;
        /* A game may use the same word for something of its own. */
        if (!ground->warned_of_property)
            gr_import_warn(ground->import, property->source, "unused-property",
                           "'%s' is ignored wherever it is not %s, as here: '%.*s'", property->name,
                           amount ? fields[field].expected : "true or false", gr_span_shown(text),
                           text.text);
        ground->warned_of_property = true;
    }
}

void gr_look_name(const gr_ground *ground, gr_look *look, const char *name) {
    const gr_dictionary_entry *entry = gr_dictionary_find(&ground->legend, name);
    if (entry) look->legend = entry->key;
}

void gr_look_word(gr_look *look, const char *word) {
    if (!gr_text_among(word, "door|pit|opaque|hiding")) return;
    for (int field = 0; field < FIRST_AMOUNT; field++)
        if (gr_text_same(word, fields[field].name)) read_truth(look, field, gr_span_of("true"));
}

static bool has_cover(const gr_look *look) { return look->amounts[COVER - FIRST_AMOUNT] > 0; }

bool gr_look_is_obstacle(const gr_look *look) {
    return look->legend || look->on & ~(BIT(OPEN) | BIT(LOCKED)) || has_cover(look);
}

gr_brush gr_brush_of(gr_look look, bool wall) {
    if (look.legend) return (gr_brush){{.legend = look.legend, .source = look.source}};
    if (wall) look.on |= BIT(SOLID);
    if (look.on & (BIT(DOOR) | BIT(PIT)) || has_cover(&look)) look.on &= ~BIT(SOLID);
    /* `solid: false` takes no wall away, and a locked chest is no door. */
    uint32_t dropped = look.on & BIT(DOOR) ? BIT(SOLID) : BIT(SOLID) | BIT(OPEN) | BIT(LOCKED);
    look.on &= ~dropped | BIT(SOLID);
    look.given = (look.given & ~dropped) | look.on;
    return (gr_brush){look};
}

/* Later layers win field by field, except that a wall gives way only to a door set in it. */
static gr_look lay_over(gr_look under, const gr_look *over) {
    if (over->on & BIT(SOLID)) {
        gr_look wall = {BIT(SOLID), BIT(SOLID), .source = over->source};
        return under.on & BIT(DOOR) ? under : wall;
    }
    if (under.on & BIT(SOLID) && !(over->on & BIT(DOOR))) return under;
    if (under.legend && !gr_look_is_obstacle(over)) return under;
    if (over->legend) return *over;
    under.legend = NULL;
    under.on = ((under.on & ~over->given) | over->on) & ~BIT(SOLID);
    if (!(under.on & BIT(DOOR))) under.on &= ~(BIT(OPEN) | BIT(LOCKED));
    under.given = ((under.given | over->given) & ~(BIT(FIRST_AMOUNT) - 1)) | under.on;
    for (int i = 0; i < GR_LOOK_AMOUNTS; i++)
        if (over->given & BIT(FIRST_AMOUNT + i)) under.amounts[i] = over->amounts[i];
    under.source = over->source;
    return under;
}

static bool same_look(const gr_look *a, const gr_look *b) {
    if (a->given != b->given || a->on != b->on || a->legend != b->legend) return false;
    for (int i = 0; i < GR_LOOK_AMOUNTS; i++)
        if (a->amounts[i] != b->amounts[i]) return false;
    return true;
}

static uint8_t look_index(gr_ground *ground, gr_look look) {
    for (int32_t i = 0; i < ground->look_count; i++)
        if (same_look(&ground->looks[i], &look)) return (uint8_t)i;
    if (ground->look_count == GR_GROUND_LOOKS) {
        gr_import_fail(ground->import, look.source, "limit",
                       "tile properties combine into more than the limit of %d terrains",
                       GR_GROUND_LOOKS);
        return 0;
    }
    ground->looks[ground->look_count] = look;
    return (uint8_t)ground->look_count++;
}

void gr_ground_paint(gr_ground *ground, int64_t x, int64_t y, gr_brush *brush) {
    if (x < 0 || y < 0 || x >= ground->width || y >= ground->height) {
        if (!ground->warned_of_outside)
            gr_import_warn(ground->import, brush->look.source, "outside-map",
                           "an offset moves some walls or terrain off the map");
        ground->warned_of_outside = true;
        return;
    }
    uint8_t *cell = &ground->cells[y * ground->width + x];
    if (!brush->used || brush->from != *cell) {
        brush->used = true;
        brush->from = *cell;
        brush->to = look_index(ground, lay_over(ground->looks[*cell], &brush->look));
    }
    *cell = brush->to;
}

void gr_ground_paint_row(gr_ground *ground, int64_t from, int64_t to, int64_t y, gr_brush *brush) {
    uint8_t *row = ground->cells + y * ground->width;
    while (from < to) {
        int64_t end = from + 1;
        while (end < to && row[end] == row[from]) end++;
        gr_ground_paint(ground, from, y, brush);
        memset(row + from, row[from], (size_t)(end - from));
        from = end;
    }
}

/* ---- Names of walls ---- */

static const grue_node *named_wall(const gr_import *import, int32_t index) {
    const grue_node *walls = grue_node_get(import->options, "walls");
    if (grue_node_type_of(walls) == GRUE_NODE_LIST)
        return index < grue_node_count(walls) ? grue_node_item(walls, index) : NULL;
    return index == 0 ? walls : NULL;
}

bool gr_ground_is_named(gr_ground *ground, const char *name) {
    gr_dictionary_entry *entry = gr_dictionary_find(&ground->named_walls, name);
    if (entry) entry->count = 1;
    return entry != NULL;
}

bool gr_ground_is_wall(gr_ground *ground, const char *name) {
    return gr_ground_is_named(ground, name) || gr_text_among(name, WALL_WORDS);
}

static bool check_named_walls(const gr_ground *ground) {
    const grue_node *name = NULL;
    for (int32_t i = 0; (name = named_wall(ground->import, i)) != NULL; i++) {
        const gr_dictionary_entry *entry =
            gr_dictionary_find(&ground->named_walls, grue_node_text(name));
        if (entry && !entry->count)
            gr_import_fail(ground->import, grue_node_source(name), "unknown-layer",
                           "the map has no layer '%.80s' that can hold walls; its layers: %s",
                           grue_node_text(name), gr_listing_text(&ground->layers));
    }
    return gr_import_ok(ground->import);
}

/* ---- The level ---- */

bool gr_ground_start(gr_ground *ground, gr_import *import) {
    *ground = (gr_ground){.import = import, .look_count = 1};
    ground->legend.any_case = ground->named_walls.any_case = true;
    ground->looks = gr_import_alloc(import, GR_GROUND_LOOKS * sizeof *ground->looks);
    const grue_node *name = NULL;
    for (int32_t i = 0; (name = named_wall(import, i)) != NULL; i++)
        if (grue_node_text(name))
            gr_dictionary_add(import, &ground->named_walls, grue_node_text(name));
    const grue_node *legend = grue_node_get(import->options, "legend");
    for (int32_t i = 0; i < grue_node_count(legend); i++) {
        const char *key = grue_node_text(grue_node_key(legend, i));
        if (key) gr_dictionary_add(import, &ground->legend, key);
    }
    return gr_import_ok(import);
}

bool gr_ground_size(gr_ground *ground, int64_t width, int64_t height, grue_source source) {
    if (!gr_import_ok(ground->import)) return false;
    ground->cells = grue_map_cells(ground->import->map, width, height, source);
    if (!ground->cells) return gr_import_stop(ground->import, GRUE_ERROR_CONTENT);
    ground->width = width;
    ground->height = height;
    return true;
}

/* Adds an entry named after what it holds, such as `door+locked`, and returns that name. */
static const char *add_entry(gr_import *import, grue_node *legend, const gr_look *look) {
    grue_loader *loader = import->loader;
    grue_node *entry = grue_loader_map(loader, look->source);
    const char *key = "";
    for (int field = 0; field < FIELDS; field++) {
        if (!(look->given & BIT(field))) continue;
        char value[GRUE_NUMBER_TEXT] = "true";
        key = gr_import_format(import, "%s%s%s", key, key[0] ? "+" : "", fields[field].name);
        if (field >= FIRST_AMOUNT) {
            grue_format_number(value, look->amounts[field - FIRST_AMOUNT], 6);
            key = gr_import_format(import, "%s=%s", key, value);
        }
        grue_loader_put(loader, entry, fields[field].name,
                        grue_loader_scalar(loader, look->source, value));
    }
    grue_loader_put(loader, legend, key, entry);
    return key;
}

static void choose_terrains(gr_ground *ground, const bool *used, uint8_t *terrains,
                            grue_source source) {
    gr_import *import = ground->import;
    grue_node *level = grue_loader_map(import->loader, source);
    grue_node *legend = grue_loader_map(import->loader, source);
    grue_loader_put(import->loader, level, "legend", legend);
    grue_loader_put(import->loader, grue_map_content(import->map), "level", level);
    for (int32_t i = 1; i < ground->look_count; i++) {
        const gr_look *look = &ground->looks[i];
        if (!used[i]) continue;
        const char *key = look->on & BIT(SOLID) ? "#" : look->legend;
        if (!key) key = add_entry(import, legend, look);
        if (gr_import_ok(import)) terrains[i] = grue_map_terrain(import->map, key, look->source);
    }
}

bool gr_ground_finish(gr_ground *ground, grue_source source) {
    if (!check_named_walls(ground)) return false;
    size_t count = (size_t)(ground->width * ground->height);
    bool used[GR_GROUND_LOOKS] = {0}, walls = false;
    uint8_t terrains[GR_GROUND_LOOKS] = {0};
    for (size_t i = 0; i < count; i++) used[ground->cells[i]] = true;
    choose_terrains(ground, used, terrains, source);
    for (size_t i = 0; i < count; i++) ground->cells[i] = terrains[ground->cells[i]];
    for (int32_t i = 0; i < ground->look_count; i++)
        walls |= used[i] && (ground->looks[i].on & BIT(SOLID) || ground->looks[i].legend);
    if (!walls)
        gr_import_warn(ground->import, source, "no-walls",
                       "no walls found: call a layer Collision or Walls, give tiles a true 'solid' "
                       "property, or name layers in level.walls; the map's layers: %s",
                       gr_listing_text(&ground->layers));
    return gr_import_ok(ground->import);
}
