#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACTORS_A_TILE = 1000 };

char *bench_tiled_map(const grue_level *level, int32_t across, int32_t down) {
    size_t width = (size_t)level->width * (size_t)across;
    size_t height = (size_t)level->height * (size_t)down;
    char *text = malloc(64 + (width + 1) * height);
    if (!text) return NULL;
    char *at =
        text + snprintf(text, 64, "type octile\nheight %zu\nwidth %zu\nmap\n", height, width);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = level->cells + y % (size_t)level->height * (size_t)level->width;
        for (size_t x = 0; x < width; x++) {
            const grue_terrain *terrain = &level->terrains[row[x % (size_t)level->width]];
            *at++ = terrain->solid ? '@' : terrain->pit ? 'W' : '.';
        }
        *at++ = '\n';
    }
    *at = 0;
    return text;
}

/* More actors get more copies of the map, side by side. */
static bool add_tiles(bench_files *files, const grue_pack *pack, int32_t actors) {
    int32_t tiles = actors > ACTORS_A_TILE ? actors / ACTORS_A_TILE : 1;
    int32_t down = 1;
    for (int32_t side = 1; side * side <= tiles; side++)
        if (tiles % side == 0) down = side;
    return bench_add_file(files, "tiles.map",
                          bench_tiled_map(grue_pack_level(pack), tiles / down, down));
}

static bool load_world(const bench *self, bench_content *content, bench_files *files) {
    if (self->one.folder && !bench_write_files(files, self->one.folder)) return false;
    return bench_load(content, "world.yaml", NULL, files);
}

static const char guards[] =
    "grue: 1\n"
    "factions: {keep: {hostile: [thieves]}, thieves: {hostile: [keep]}}\n"
    "goals: {roam: 'try(wander(radius=15m)); wait(1.0s..3s)'}\n"
    "brains: {prowler: {states: {prowling: {goal: 'try(wander(radius=30m, pace=run))'}}}}\n"
    "creatures:\n"
    "  sentry: {brain: guard, faction: keep, routine: roam, speed: {walk: 1.4, run: 4}, sight: "
    "{cones: {\n"
    "    near: {arc: 60deg, range: 8m, notice: 0.3s}, far: {arc: 40deg, range: 20m, notice: "
    "1.5s},\n"
    "    side: {arc: 175deg, range: 10m, notice: 1s, glimpse: true}}}}\n"
    "  thief: {faction: thieves, speed: {walk: 1.4, run: 5}}\n"
    "tick: 100ms\nlevel: {file: tiles.map}\n";

bool bench_guards(const bench *self, bench_content *content, int32_t actors, const char *more) {
    bench_files files = {0};
    char *path = bench_text("%s/movingai/den520d.map", self->data);
    bool made =
        path && bench_load(content, path, NULL, NULL) && add_tiles(&files, content->pack, actors);
    bench_unload(content);
    made = made &&
           bench_add_file(&files, "world.yaml",
                          bench_text("%s%sspawns: [{creature: sentry, count: %d}, {creature: "
                                     "thief, count: %d, player: true, brain: prowler}]\n",
                                     guards, more, (int)actors, (int)actors / 100)) &&
           load_world(self, content, &files);
    free(path);
    bench_free_files(&files);
    return made;
}

bool bench_import(const bench *self, bench_files *files, grue_dialect dialect, bool renewal,
                  const char *map) {
    static const char *const lists[] = {"npc/pre-re/mobs/fields/prontera.txt",
                                        "npc/pre-re/mobs/dungeons/pay_dun.txt"};
    char *root =
        bench_text("%s/%s", self->data, dialect == GRUE_DIALECT_HERCULES ? "hercules" : "rathena");
    grue_import_def def;
    grue_import_defaults(&def, sizeof def);
    def.dialect = dialect;
    def.root = root;
    def.renewal = renewal;
    def.map = map;
    def.spawn_lists = lists;
    def.spawn_list_count = map ? 2 : 0;
    def.players = map != NULL;
    grue_import *import = NULL;
    bool made = root && !grue_import_run(&def, &import);
    const grue_import_file *file = NULL;
    for (int32_t i = 0; made && (file = grue_import_file_get(import, i)); i++)
        made = bench_add_file(files, file->name, strdup(file->text));
    grue_import_destroy(import);
    free(root);
    return made;
}

static double count_of(const grue_node *spawn) {
    const char *text = grue_node_text(grue_node_get(spawn, "count"));
    double count = 1;
    if (text) (void)grue_parse_number(text, strlen(text), &count);
    return count;
}

/* The field's own spawns, in their own proportions and with their own timers, anywhere on the map.
 */
static char *scaled_spawns(const grue_pack *pack, int32_t actors) {
    static const char *const keys[] = {"creature", "player", "brain", "respawn"};
    const grue_node *spawns = grue_node_get(grue_pack_root(pack), "spawns");
    double total = 0;
    for (int32_t i = 0; i < grue_node_count(spawns); i++)
        if (!grue_node_get(grue_node_item(spawns, i), "player"))
            total += count_of(grue_node_item(spawns, i));
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (int32_t i = 0; out && i < grue_node_count(spawns); i++) {
        const grue_node *spawn = grue_node_item(spawns, i);
        (void)fprintf(out, "- {count: %.0f",
                      grue_node_get(spawn, "player") ? actors / 100.0
                                                     : count_of(spawn) * actors / total);
        for (size_t k = 0; k < sizeof keys / sizeof *keys; k++)
            if (grue_node_get(spawn, keys[k]))
                (void)fprintf(out, ", %s: '%s'", keys[k],
                              grue_node_text(grue_node_get(spawn, keys[k])));
        (void)fprintf(out, "}\n");
    }
    if (out) (void)fclose(out);
    return text;
}

static bool populate(const bench *self, bench_content *content, const char *map, int32_t actors,
                     const char *more) {
    bench_files files = {0};
    *content = (bench_content){0};
    bool made = bench_import(self, &files, GRUE_DIALECT_RATHENA, false, map) &&
                bench_load(content, "main.yaml", NULL, &files) &&
                add_tiles(&files, content->pack, actors);
    char *spawns = made ? scaled_spawns(content->pack, actors) : NULL;
    bench_unload(content);
    made =
        spawns &&
        bench_add_file(
            &files, "world.yaml",
            bench_text(
                "grue: 1\ninclude: main.yaml\ntick: 100ms\nlevel: {file: tiles.map}\n%sspawns:\n%s",
                more, spawns)) &&
        load_world(self, content, &files);
    free(spawns);
    bench_free_files(&files);
    return made;
}

bool bench_monsters(const bench *self, bench_content *content, int32_t actors, const char *more) {
    return populate(self, content, "prt_fild08", actors, more);
}

bool bench_hunters(const bench *self, bench_content *content, int32_t actors, const char *more) {
    return populate(self, content, "pay_dun00", actors, more);
}

bool bench_start(bench_run *run, const grue_pack *pack, const grue_jobs *jobs,
                 grue_trace_level trace) {
    *run = (bench_run){0};
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    def.trace = trace;
    def.duration = GRUE_NEVER;
    if (jobs) def.jobs = *jobs;
    if (!jobs) def.allocator = bench_allocator(&run->meter);
    grue_world_def bare;
    grue_world_defaults(&bare, sizeof bare);
    bare.pack = pack;
    bare.allocator = def.allocator;
    grue_world *world = NULL;
    if (grue_world_create(&bare, &world)) return false;
    run->empty = run->meter.bytes;
    grue_world_destroy(world);
    return !grue_arena_create(&def, &run->arena);
}

void bench_stop(bench_run *run) {
    grue_arena_destroy(run->arena);
    run->arena = NULL;
}

bool bench_play(bench_run *run, int32_t ticks, double *times) {
    for (int32_t i = 0; i < ticks; i++) {
        double began = bench_now();
        if (grue_arena_tick(run->arena)) return false;
        if (times) times[i] = bench_now() - began;
    }
    return true;
}
