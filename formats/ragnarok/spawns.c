/* Spawn lists: `map,x,y,xs,ys <tab> monster <tab> name <tab> id,count,delay1,delay2`. */
#include "tables.h"

#include <string.h>

#define MAX_SPAWNED 1000000
#define LEAST_DELAY 5000
#define EDGE 15
#define MAX_SEARCHED 500000000

enum { PLACE, KIND, TITLE, NUMBERS, FIELDS };
enum { X = 1, Y, HALF_WIDTH, HALF_HEIGHT, PLACE_PARTS };
enum { COUNT = 1, DELAY, VARIANCE, EVENT, SIZE, AI, NUMBER_PARTS };

/* Tabs part the fields, and people line them up with more than one. */
static int32_t split_fields(gr_span line, gr_span fields[FIELDS]) {
    int32_t count = 0;
    for (; line.length; count++) {
        const char *tab = count < NUMBERS ? memchr(line.text, '\t', line.length) : NULL;
        size_t length = tab ? (size_t)(tab - line.text) : line.length;
        fields[count] = gr_span_trim((gr_span){line.text, length});
        line = gr_span_trim((gr_span){line.text + length, line.length - length});
    }
    return count;
}

/* Reads parts 1 to `last`. An empty one is 0. */
static bool read_numbers(const gr_span *parts, int last, int64_t *numbers) {
    for (int i = 1; i <= last; i++)
        if (parts[i].length && (!gr_ro_integer(parts[i], &numbers[i]) || numbers[i] < 0))
            return false;
    return true;
}

static bool has_floor(gr_ro_map *map, const gr_ro_spawn *spawn) {
    for (int32_t y = spawn->south; y <= spawn->north; y++)
        for (int32_t x = spawn->left; x <= spawn->right; x++, map->searched++) {
            uint8_t cell = map->cells[x + y * map->width];
            if (cell != GR_RO_WALL && cell != GR_RO_GAP) return true;
        }
    return false;
}

/* rAthena shifts each monster's centre within the box and then places it within a box around
 * that, so its monsters reach twice as far. The last row and column are never walkable. */
static void set_area(const gr_ro_tables *tables, const int64_t *place, gr_ro_spawn *spawn) {
    const gr_ro_map *map = &tables->map;
    int64_t across = place[HALF_WIDTH], up = place[HALF_HEIGHT];
    if (!gr_ro_hercules(tables->job)) {
        across = across > 0 ? 2 * (across - 1) : 0;
        up = up > 0 ? 2 * (up - 1) : 0;
    }
    spawn->left = (int32_t)gr_ro_clamp(place[X] - across, 0, map->width);
    spawn->right = (int32_t)gr_ro_clamp(place[X] + across, 0, map->width - 2);
    spawn->south = (int32_t)gr_ro_clamp(place[Y] - up, 0, map->height);
    spawn->north = (int32_t)gr_ro_clamp(place[Y] + up, 0, map->height - 2);
}

/* Clear of the edge, if that leaves any floor. */
static bool set_anywhere(gr_ro_map *map, gr_ro_spawn *spawn) {
    for (int32_t margin = EDGE; margin >= 0; margin -= EDGE) {
        spawn->left = spawn->south = margin;
        spawn->right = map->width - 1 - (margin ? margin : 1);
        spawn->north = map->height - 1 - (margin ? margin : 1);
        if (has_floor(map, spawn)) return true;
    }
    return false;
}

static void set_timers(const gr_ro_job *job, const int64_t *numbers, bool boss,
                       gr_ro_spawn *spawn) {
    bool hercules = gr_ro_hercules(job);
    spawn->delay = gr_ro_clamp(numbers[DELAY], 0, UINT32_MAX);
    spawn->variance = hercules || boss ? gr_ro_clamp(numbers[VARIANCE], 0, UINT32_MAX) : 0;
    if (!hercules) {
        if (spawn->delay < 1000) spawn->delay = LEAST_DELAY;
    } else if (spawn->delay < LEAST_DELAY) {
        spawn->variance = gr_ro_clamp(spawn->delay + spawn->variance - LEAST_DELAY, 0, UINT32_MAX);
        spawn->delay = LEAST_DELAY;
    }
}

static bool read_spawn(gr_ro_tables *tables, const gr_span *fields, grue_source at,
                       gr_ro_spawn *spawn) {
    gr_ro_job *job = tables->job;
    gr_span place_parts[PLACE_PARTS], parts[NUMBER_PARTS], title[2];
    int64_t place[PLACE_PARTS] = {0}, numbers[NUMBER_PARTS] = {0};
    gr_ro_split(fields[PLACE], ',', place_parts, PLACE_PARTS);
    gr_ro_split(fields[NUMBERS], ',', parts, NUMBER_PARTS);
    gr_ro_split(fields[TITLE], ',', title, 2);
    if (!read_numbers(place_parts, HALF_HEIGHT, place) || !read_numbers(parts, VARIANCE, numbers) ||
        numbers[COUNT] < 1)
        return gr_ro_warn(job, at, "bad-spawn",
                          "a spawn needs whole numbers, and a count of 1 or more; it is skipped");
    spawn->monster = gr_ro_named(tables, &tables->monster_index, parts[0]);
    if (!spawn->monster)
        return gr_ro_warn(job, at, "unknown-monster",
                          "there is no monster '%.*s'; the spawn is skipped",
                          gr_span_shown(parts[0]), parts[0].text);
    spawn->count = numbers[COUNT];
    if (spawn->count + job->counts.spawned + job->def.players > MAX_SPAWNED)
        return gr_ro_fail(job, at, "limit", "the map would hold more than a million actors");
    if (tables->map.searched > MAX_SEARCHED)
        return gr_ro_fail(job, at, "limit", "the spawns' areas cover more than 500 million walls");
    set_timers(job, numbers, gr_span_among(fields[KIND], "boss_monster"), spawn);
    set_area(tables, place, spawn);
    bool placed = place[X] || place[Y];
    if (!placed || !has_floor(&tables->map, spawn)) {
        if (!set_anywhere(&tables->map, spawn))
            return gr_ro_warn(job, at, "bad-spawn", "the map has no floor; the spawn is skipped");
        if (placed) gr_ro_warn(job, at, "bad-spawn", "its area has no floor; it goes anywhere");
    }
    if (title[1].length || (parts[AI].length && !gr_span_among(parts[AI], "0")))
        gr_ro_warn(job, at, "not-carried", "a spawn's own level and AI are not carried over");
    return true;
}

static gr_ro_spawn *read_line(gr_ro_tables *tables, gr_span line, grue_source at) {
    const char *map = tables->job->def.map;
    size_t length = strlen(map);
    if (line.length < length || memcmp(line.text, map, length) != 0 ||
        !strchr(", \t\n", line.text[length]))
        return NULL;
    gr_span fields[FIELDS];
    if (split_fields(line, fields) < FIELDS ||
        !gr_span_among(fields[KIND], "monster|boss_monster|miniboss_monster")) {
        gr_ro_warn(tables->job, at, "bad-spawn",
                   "expected four fields between tabs, the second `monster`; the line is skipped");
        return NULL;
    }
    gr_ro_spawn *spawn = gr_ro_alloc(tables->job, sizeof *spawn);
    return spawn && read_spawn(tables, fields, at, spawn) ? spawn : NULL;
}

/* What is left of a line outside comments. A block comment opens at the start of a line. */
static gr_span live_part(gr_span line, bool *in_block) {
    line = gr_span_trim(line);
    *in_block |= line.length >= 2 && !memcmp(line.text, "/*", 2);
    for (size_t i = 0; *in_block && i + 1 < line.length; i++)
        if (!memcmp(line.text + i, "*/", 2)) {
            *in_block = false;
            line = (gr_span){line.text + i + 2, line.length - i - 2};
        }
    return *in_block ? (gr_span){"", 0} : gr_ro_uncomment(line);
}

void gr_ro_read_spawns(gr_ro_tables *tables) {
    gr_ro_job *job = tables->job;
    gr_ro_spawn **link = &tables->map.spawns;
    gr_ro_file file;
    for (int32_t i = 0; i < job->def.spawn_list_count &&
                        gr_ro_read_text(job, job->def.spawn_lists[i], &(grue_source){0}, &file);
         i++) {
        bool in_block = false;
        gr_span line;
        for (grue_source at = {file.path, 1, 1};
             gr_ro_ok(job) && gr_span_take_line(&file.bytes, &line); at.line++) {
            *link = read_line(tables, live_part(line, &in_block), at);
            if (!*link) continue;
            job->counts.spawned += (int32_t)(*link)->count;
            link = &(*link)->next;
        }
    }
    if (job->def.players && !set_anywhere(&tables->map, &tables->map.players))
        gr_ro_fail(job, (grue_source){job->def.root}, "bad-map", "%s has no floor for players",
                   job->def.map);
    if (!tables->map.spawns)
        gr_ro_warn(job, (grue_source){job->def.root}, "no-spawns",
                   "no list in npc/%s/mobs spawns anything on %s", gr_ro_rules(job), job->def.map);
}
