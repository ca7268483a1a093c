/* What changes only with the content, and the ground, which seldom changes. */
#include "clock.h"
#include "grue/defs.h"
#include "grue/motion.h"
#include "grue/turns.h"
#include "studio/session.h"
#include "view/scene.h"

#include <stdlib.h>
#include <string.h>

json_t *studio_point(grue_vec3 point) {
    return json_pack("[oo]", cli_json_number(point.x, 2), cli_json_number(point.y, 2));
}

static json_t *names(const grue_pack *pack, const char *kind) {
    json_t *list = json_array();
    for (grue_id id = 0; id < grue_pack_count(pack, kind); id++)
        json_array_append_new(list, cli_json_text(grue_pack_name(pack, kind, id)));
    return list;
}

static json_t *level(const grue_pack *pack) {
    const grue_level *def = grue_pack_level(pack);
    return json_pack("{si si sf sf}", "width", def->width, "height", def->height, "cell",
                     def->width ? def->cell : 1, "step", def->step);
}

static json_t *routes(const grue_pack *pack) {
    json_t *list = json_array();
    for (grue_id id = 0; id < grue_pack_count(pack, "routes"); id++) {
        const grue_route *route = grue_pack_route(pack, id);
        json_t *points = json_array();
        for (int32_t i = 0; i < route->points.count; i++)
            json_array_append_new(points,
                                  studio_point(((const grue_waypoint *)route->points.items)[i].at));
        json_array_append_new(
            list, json_pack("{so sb}", "points", points, "loop", route->mode == GRUE_ROUTE_LOOP));
    }
    return list;
}

static bool is_stock(const grue_node *node) {
    const char *file = grue_node_source(node).file;
    return !file || !strncmp(file, "stock:", 6);
}

static json_t *actions(const grue_pack *pack) {
    const grue_node *section = grue_node_get(grue_pack_root(pack), "actions");
    json_t *list = json_array();
    for (grue_id id = 0; id < grue_pack_count(pack, "actions"); id++) {
        const grue_action *action = grue_pack_action(pack, id);
        const char *name = grue_pack_name(pack, "actions", id);
        const grue_node *node = grue_node_get(section, name);
        json_array_append_new(
            list, json_pack("{so sb sf sf sf so sb sb sb sb}", "name", cli_json_text(name), "stock",
                            is_stock(node), "range", action->range, "arc",
                            studio_field(pack, "actions", id, "arc"), "area",
                            studio_field(pack, "actions", id, "area"), "windup",
                            cli_json_time(action->windup), "on_self", action->aim == GRUE_AIM_SELF,
                            "on_actors", (action->aim & (GRUE_AIM_ENEMY | GRUE_AIM_ALLY)) != 0,
                            "blocks", grue_node_get(node, "blocks") != NULL, "dodges",
                            grue_node_get(node, "dodges") != NULL));
    }
    return list;
}

/* Each section that can be tuned, with the project's own entries before the stock ones. */
static json_t *sections(const studio *self) {
    const grue_pack *pack = self->scenario.pack;
    json_t *all = json_object();
    const grue_kind *kind = NULL;
    for (int32_t i = 0; (kind = grue_schema_kind(self->setup->schema, i)); i++) {
        if (!(kind->flags & GRUE_KIND_SECTION) || strchr(kind->name, '.')) continue;
        const grue_node *section = grue_node_get(grue_pack_root(pack), kind->name);
        json_t *entries = json_array();
        size_t own = 0;
        if (kind->flags & GRUE_KIND_SINGLE) json_array_append_new(entries, json_string(""));
        for (grue_id id = 0;
             !(kind->flags & GRUE_KIND_SINGLE) && id < grue_pack_count(pack, kind->name); id++) {
            const char *name = grue_pack_name(pack, kind->name, id);
            bool stock = is_stock(grue_node_get(section, name));
            json_array_insert_new(entries, stock ? json_array_size(entries) : own++,
                                  cli_json_text(name));
        }
        json_object_set_new(all, kind->name, entries);
    }
    json_object_set_new(all, "stances", names(pack, "stances"));
    return all;
}

/* The first paragraph of the comment that the file opens with, or null. */
static json_t *about(const studio *self) {
    char line[512], *text = NULL;
    size_t size = 0;
    FILE *file = self->tape.replay ? NULL : fopen(self->scenario.path, "rb");
    FILE *out = cli_text_begin(&text, &size);
    for (int i = 0; file && i < 6 && fgets(line, sizeof line, file); i++) {
        const char *start = line + (i == 0 && !strncmp(line, "\xEF\xBB\xBF", 3) ? 3 : 0);
        if (strncmp(start, "# ", 2) != 0 || (unsigned char)start[2] <= ' ') break;
        if (!strstr(start, "yaml-language-server"))
            (void)fprintf(out, "%.*s", (int)strcspn(start + 1, "\r\n"), start + 1);
    }
    cli_text_end(out);
    if (file) (void)fclose(file);
    json_t *value = cli_json_text(size ? text + 1 : NULL);
    free(text);
    return value;
}

void studio_send_stage(studio *self) {
    static const char *const kinds[] = {"cases", "creatures", "factions", "states", "stances"};
    const grue_pack *pack = self->scenario.pack;
    json_t *files = json_array(), *lists = json_object();
    for (int32_t i = 0; i < self->setup->args->operand_count; i++)
        json_array_append_new(files, cli_json_text(self->setup->args->operands[i]));
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        json_object_set_new(lists, kinds[i], names(pack, kinds[i]));
    studio_server_send(self->server, "stage",
                       json_pack("{si so sb so si so so so so so so}", "protocol", STUDIO_PROTOCOL,
                                 "about", about(self), "recording", self->tape.replay != NULL,
                                 "files", files, "file", self->file, "case",
                                 cli_json_text(self->case_name), "names", lists, "level",
                                 level(pack), "routes", routes(pack), "actions", actions(pack),
                                 "sections", sections(self)));
    json_decref(self->ground);
    self->ground = NULL;
    self->ground_due = 0;
    self->cast = 0;
    self->stale = self->ground_stale = true;
    studio_send_knobs(self);
}

static cli_ground ground_of(grue_cell cell, const grue_terrain *terrain) {
    if (terrain->door) return cell.open ? CLI_OPEN_DOOR : CLI_DOOR;
    if (!cell.clear) return cell.walkable ? CLI_SCREEN : CLI_WALL;
    if (!cell.walkable) return terrain->cover > 0 ? CLI_COVER : CLI_PIT;
    return terrain->hiding ? CLI_HIDING : CLI_FLOOR;
}

/* Equal for cells that look the same. A game with its own space is shown on an open floor. */
static json_int_t cell_value(const grue_world *world, const grue_level *def, int64_t index) {
    if (!grue_world_grid(world)) return CLI_FLOOR;
    int32_t x = (int32_t)(index % def->width), y = (int32_t)(index / def->width);
    grue_cell cell = grue_grid_cell(grue_world_grid(world), x, y);
    grue_vec3 centre = {(float)((x + 0.5) * def->cell), (float)((y + 0.5) * def->cell), 0};
    json_int_t surface = grue_world_surface(world, centre) + 1;
    return ground_of(cell, &def->terrains[cell.terrain]) + 8 * (cell.terrain + 256 * surface);
}

static json_t *tile_of(const studio *self, json_int_t value) {
    static const char *const kinds[] = {
        [CLI_FLOOR] = "floor", [CLI_HIDING] = "hiding", [CLI_PIT] = "pit",
        [CLI_COVER] = "cover", [CLI_SCREEN] = "screen", [CLI_OPEN_DOOR] = "open_door",
        [CLI_DOOR] = "door",   [CLI_WALL] = "wall"};
    const grue_level *def = grue_pack_level(self->scenario.pack);
    const grue_terrain *terrain = &def->terrains[value / 8 % 256];
    const char *surface = cli_name(&self->scenario, "surfaces", (grue_id)(value / 2048 - 1));
    return json_pack("{ss so sf sf sf}", "kind", kinds[value % 8], "surface",
                     cli_json_text(surface), "light",
                     terrain->light < 0 ? def->light : terrain->light, "height", terrain->height,
                     "loudness", terrain->loudness);
}

static json_t *ground(const studio *self) {
    const grue_level *def = grue_pack_level(self->scenario.pack);
    const grue_world *world = studio_world(self);
    json_t *values = json_array(), *tiles = json_array(), *runs = json_array();
    for (int64_t at = 0, cells = (int64_t)def->width * def->height; at < cells;) {
        int64_t first = at;
        json_int_t value = cell_value(world, def, at);
        while (++at < cells && cell_value(world, def, at) == value) continue;
        size_t tile = 0, count = json_array_size(values);
        while (tile < count && json_integer_value(json_array_get(values, tile)) != value) tile++;
        if (tile == count) {
            json_array_append_new(values, json_integer(value));
            json_array_append_new(tiles, tile_of(self, value));
        }
        json_array_append_new(runs, json_integer((json_int_t)tile));
        json_array_append_new(runs, json_integer(at - first));
    }
    json_decref(values);
    return json_pack("{so so}", "tiles", tiles, "runs", runs);
}

/* Looking at every cell is given a hundredth of the time, so large levels are seen less often. */
void studio_send_ground(studio *self) {
    const grue_level *def = grue_pack_level(self->scenario.pack);
    bool small = (int64_t)def->width * def->height <= 4096;
    double began = cli_clock();
    if (!self->ground_stale || began < self->ground_due) return;
    json_t *now = ground(self);
    self->ground_due = small ? 0 : began + 100 * (cli_clock() - began);
    self->ground_stale = false;
    if (!json_equal(now, self->ground))
        studio_server_send(self->server, "ground", json_incref(now));
    json_decref(self->ground);
    self->ground = now;
}
