/* What the arena asks of the level, and does to it. */
#include "state.h"

static int32_t cell_of(const grue_level *level, double metres) {
    return (int32_t)greater(-1, lesser(floor(metres / level->cell), 1e9));
}

/* ---- A level that is a mesh ---- */

static grue_vec3 nearest_on_mesh(const grue_arena *arena, grue_vec3 point, float radius,
                                 float range) {
    grue_question question = {
        .kind = GRUE_ASK_NEAREST, .from = point, .to = point, .radius = radius, .range = range};
    grue_answer answer;
    bool found =
        !grue_world_ask(arena->world, &question, &answer) && answer.status == GRUE_ANSWER_WHOLE;
    return found ? answer.point : point;
}

/* Blows and missiles pass over what a chest would. */
static bool is_clear_on_mesh(const grue_arena *arena, grue_vec3 from, grue_vec3 to, double share) {
    grue_vec3 way = {to.x - from.x, to.y - from.y, to.z - from.z};
    grue_question question = {.kind = GRUE_ASK_SIGHT,
                              .from = from,
                              .to = moved_by(from, way, share),
                              .eye = 1.4F,
                              .height = 1.6F};
    grue_answer answer;
    return grue_world_ask(arena->world, &question, &answer) || answer.value > 0;
}

static double clear_share_on_mesh(const grue_arena *arena, grue_vec3 from, grue_vec3 to) {
    if (is_clear_on_mesh(arena, from, to, 1)) return 1;
    double clear = 0;
    for (int32_t parts = 2; parts <= 256; parts *= 2)
        if (is_clear_on_mesh(arena, from, to, clear + 1.0 / parts)) clear += 1.0 / parts;
    return clear;
}

/* ---- Any level ---- */

grue_vec3 gr_arena_on_floor(const grue_arena *arena, grue_vec3 point) {
    const grue_grid *grid = grue_world_grid(arena->world);
    if (gr_arena_on_mesh(arena)) point.z = nearest_on_mesh(arena, point, 0, 4).z;
    if (!grid) return point;
    const grue_level *level = grue_grid_level(grid);
    grue_cell cell = grue_grid_cell(grid, cell_of(level, point.x), cell_of(level, point.y));
    point.z = (float)level->terrains[cell.terrain].height;
    return point;
}

grue_vec3 gr_arena_free_spot(grue_arena *arena, grue_vec3 spot, float radius) {
    const grue_grid *grid = grue_world_grid(arena->world);
    if (!grid) return nearest_on_mesh(arena, spot, radius, 50);
    if (!arena->search) gr_arena_note(arena, grue_search_create(&arena->allocator, &arena->search));
    spot = gr_arena_on_floor(arena, spot);
    grue_question question = {
        .kind = GRUE_ASK_NEAREST, .from = spot, .to = spot, .radius = radius, .range = 50};
    grue_answer answer = {0};
    if (arena->search) gr_arena_note(arena, grue_grid_ask(grid, arena->search, &question, &answer));
    return answer.status == GRUE_ANSWER_WHOLE ? gr_arena_on_floor(arena, answer.point) : spot;
}

/* Blows and missiles cross pits, low cover and foliage. */
static bool stops_blows(const grue_grid *grid, int32_t x, int32_t y) {
    grue_cell cell = grue_grid_cell(grid, x, y);
    return !cell.walkable && !cell.clear;
}

/* The share of the way at which a line leaves `cell` along one axis. */
static double exit_share(const grue_level *level, int32_t cell, double from, double to) {
    if (from == to) return HUGE_VAL;
    return ((cell + (to > from)) * level->cell - from) / (to - from);
}

double gr_arena_clear_share(const grue_arena *arena, grue_vec3 from, grue_vec3 to) {
    const grue_grid *grid = grue_world_grid(arena->world);
    if (!grid) return gr_arena_on_mesh(arena) ? clear_share_on_mesh(arena, from, to) : 1;
    const grue_level *level = grue_grid_level(grid);
    int32_t x = cell_of(level, from.x), step_x = to.x > from.x ? 1 : -1;
    int32_t y = cell_of(level, from.y), step_y = to.y > from.y ? 1 : -1;
    for (;;) {
        double across = exit_share(level, x, from.x, to.x),
               down = exit_share(level, y, from.y, to.y);
        double share = greater(0, lesser(across, down));
        /* A line that ends on the very face of a wall has met it. */
        if (share >= 1)
            return stops_blows(grid, cell_of(level, to.x), cell_of(level, to.y)) ? 1 - 1e-6 : 1;
        if (across == down && stops_blows(grid, x + step_x, y) && stops_blows(grid, x, y + step_y))
            return share;
        if (across <= down) x += step_x;
        if (down <= across) y += step_y;
        if (stops_blows(grid, x, y)) return share;
    }
}

bool gr_arena_locate(const grue_arena *arena, const grue_value *place, grue_vec3 *point) {
    const gr_body *body =
        place->type == GRUE_VALUE_ACTOR ? gr_arena_body(arena, place->actor) : NULL;
    *point = body ? body->pose.position : place->point;
    if (!body && point->z == 0) *point = gr_arena_on_floor(arena, *point);
    return is_place(*point) &&
           (body || place->type == GRUE_VALUE_POINT || place->type == GRUE_VALUE_MARK);
}

void gr_arena_sound(grue_arena *arena, grue_vec3 at, double radius, grue_id kind, grue_actor by) {
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = at;
    sound.radius = (float)radius;
    sound.sound = kind == GRUE_NONE ? GRUE_SOUND_NOISE : kind;
    sound.source = by;
    gr_arena_note(arena, grue_world_make_sound(arena->world, &sound));
    if (!gr_record_begin(arena, "sound", by)) return;
    gr_record_point(arena, "at", at);
    gr_record_number(arena, "radius", radius);
    gr_record_name(arena, "sound", "sounds", sound.sound);
    gr_record_end(arena);
}

grue_status gr_arena_door(grue_arena *arena, grue_actor by, grue_vec3 at, bool open) {
    const grue_grid *grid = grue_world_grid(arena->world);
    if (!grid) return GRUE_ERROR_ARGUMENT;
    const grue_level *level = grue_grid_level(grid);
    bool was_open = grue_grid_cell(grid, cell_of(level, at.x), cell_of(level, at.y)).open;
    grue_status status = gr_arena_note(arena, grue_world_set_door_at(arena->world, at, open));
    if (status != GRUE_OK || was_open == open || !gr_record_begin(arena, "door", by)) return status;
    gr_record_point(arena, "at", at);
    gr_record_bool(arena, "open", open);
    gr_record_end(arena);
    return GRUE_OK;
}

grue_status gr_arena_terrain(grue_arena *arena, grue_vec3 from, grue_vec3 to, grue_id terrain) {
    const grue_level *level = grue_pack_level(arena->pack);
    if (!grue_world_grid(arena->world)) return GRUE_ERROR_ARGUMENT;
    int32_t left = cell_of(level, lesser(from.x, to.x)),
            right = cell_of(level, greater(from.x, to.x));
    int32_t top = cell_of(level, lesser(from.y, to.y)),
            bottom = cell_of(level, greater(from.y, to.y));
    if (left < 0 || top < 0 || right >= level->width || bottom >= level->height)
        return GRUE_ERROR_ARGUMENT;
    grue_status status = GRUE_OK;
    for (int32_t y = top; y <= bottom; y++)
        for (int32_t x = left; x <= right && status == GRUE_OK; x++)
            status = grue_world_set_terrain(arena->world, x, y, terrain);
    return gr_arena_note(arena, status);
}

void gr_arena_drop(grue_arena *arena, grue_actor by, grue_id kind, grue_vec3 at) {
    uint64_t mark;
    if (gr_arena_note(arena, grue_mark_create(arena->world, kind, at, 0, &mark)) != GRUE_OK) return;
    if (!gr_record_begin(arena, "drop", by)) return;
    gr_record_point(arena, "at", at);
    gr_record_name(arena, "kind", "mark_kinds", kind);
    gr_record_end(arena);
}
