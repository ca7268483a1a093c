/* The map as content. North is at the top, so the server's cell (x, y) is (x, height - 1 - y). */
#include "write.h"

void gr_ro_write_terrain(gr_ro_writer *writer) {
    static const char signs[] = ".#.~._."; /* by the server's cell types */
    const gr_ro_map *map = &writer->tables->map;
    gr_ro_emit(writer,
               "# %s, with north at the top: the server's y is %d less the row.\n\nlevel:\n"
               "  legend:\n    \"~\": {} # water\n    _: {pit: true} # a gap\n  grid: |\n",
               gr_ro_quote(writer->job, writer->job->def.map), map->height - 1);
    char *row = gr_ro_alloc(writer->job, (size_t)map->width + 1);
    for (int32_t y = map->height - 1; row && y >= 0; y--) {
        for (int32_t x = 0; x < map->width; x++) row[x] = signs[map->cells[x + y * map->width]];
        gr_ro_emit(writer, "    %s\n", row);
    }
}

static void write_area(gr_ro_writer *writer, const gr_ro_spawn *spawn) {
    int32_t height = writer->tables->map.height;
    gr_ro_emit(writer, ", area: {from: [%d, %d], to: [%d, %d]}", spawn->left,
               height - 1 - spawn->north, spawn->right + 1, height - spawn->south);
}

static void write_spawn(gr_ro_writer *writer, const gr_ro_spawn *spawn) {
    gr_ro_emit(writer, "  - {creature: %s, count: %d", spawn->monster->name, (int)spawn->count);
    write_area(writer, spawn);
    char low[GRUE_NUMBER_TEXT], high[GRUE_NUMBER_TEXT];
    grue_format_number(low, spawn->delay / 1000.0, 3);
    grue_format_number(high, (spawn->delay + spawn->variance) / 1000.0, 3);
    /* A roll between whole numbers would give only whole seconds. */
    if (spawn->variance)
        gr_ro_emit(writer, ", respawn: %s%ss..%ss}\n", low, spawn->delay % 1000 ? "" : ".0", high);
    else
        gr_ro_emit(writer, ", respawn: %s}\n", gr_ro_time(writer->job, spawn->delay));
}

static const char stand_in[] =
    "\n# A stand-in for players, who wanders and fights. None of this is from the server.\n"
    "creatures:\n"
    "  adventurer:\n"
    "    faction: players\n"

    "    level: 50\n"
    "    hp: 4000\n"
    "    speed: 6.667m/s\n"
    "    normal_attack: adventurer_attack\n"
    "actions:\n"
    "  adventurer_attack: {extends: melee_attack, windup: 400ms, cooldown: 400ms, damage: "
    "150..250}\n";

void gr_ro_write_spawns(gr_ro_writer *writer) {
    const gr_ro_map *map = &writer->tables->map;
    int32_t players = writer->job->def.players;
    gr_ro_emit(
        writer,
        "\n# More than 18 cells from any player, diagonals included, a monster thinks lazily.\n"
        "detail: {near: 26m, far: 26m, asleep: 1km, every: 1s}\n");
    if (map->spawns || players) gr_ro_emit(writer, "\nspawns:\n");
    for (const gr_ro_spawn *spawn = map->spawns; spawn; spawn = spawn->next)
        write_spawn(writer, spawn);
    if (!players) return;
    gr_ro_emit(writer, "  - {creature: adventurer, count: %d", players);
    write_area(writer, &map->players);
    gr_ro_emit(writer, ", respawn: 10s, player: true, brain: mob_hunter}\n%s", stand_in);
}
