/* The world's space. The grid is a cache: the state is the list of cells that differ from the
 * level, from which `bind` builds it again. */
#include "space/space.h"

#include "space/grid_room.h"
#include "space/mend.h"

#include <string.h>

static const grue_field setting_fields[] = {
    {"answer_timeout", GRUE_FIELD_TIME, offsetof(gr_space_settings, answer_timeout),
     "How long the game's own space may put off an answer before the fallback is used.", "2s",
     GRUE_UNIT_TIME, 0, 3600},
};
static const grue_type settings_type = {GR_TYPE("space", gr_space_settings, setting_fields)};

static const grue_field creature_fields[] = {
    {"opens_doors", GRUE_FIELD_BOOL, offsetof(gr_space_creature, opens_doors),
     "Whether it opens shut doors that are not locked, rather than going round.", "false"},
};
static const grue_type creature_type = {GR_TYPE("creature", gr_space_creature, creature_fields)};

static grue_status describe(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "", &settings_type);
    if (!status) status = grue_schema_add_check(schema, gr_lint_routes);
    return status ? status : grue_schema_add_fields(schema, "creatures", &creature_type);
}

const grue_grid *gr_grid(const grue_world *world) { return gr_space_of(world)->grid; }

grue_question gr_question(const grue_world *world, uint32_t slot, grue_question_kind kind) {
    grue_question question = {.kind = kind};
    if (slot == GR_NOBODY) return question;
    const gr_body *body = &world->bodies[slot];
    question.asker = gr_handle(world, slot);
    question.from = body->position;
    question.radius = body->radius;
    question.eye = (float)(0.9 * gr_creature_of(world, slot)->height * (1 - body->crouch));
    if (gr_space_of(world)->creatures[body->creature].opens_doors)
        question.flags = GRUE_QUESTION_OPENS_DOORS;
    return question;
}

static grue_status prepare_for(grue_world *world, uint32_t slot) {
    grue_grid *grid = gr_space_of(world)->grid;
    if (!grid) return GRUE_OK;
    float radius = (float)gr_creature_of(world, slot)->radius;
    uint32_t flags = gr_question(world, slot, GRUE_ASK_PATH).flags;
    grue_status status = gr_grid_prepare(grid, radius, flags);
    /* One who opens doors goes round those that will not open. */
    return status || !flags ? status : gr_grid_prepare(grid, radius, 0);
}

/* ---- Changes to the level ---- */

/* The index of the first change that is not before this cell. */
static int32_t find_change(const gr_table *changes, int32_t x, int32_t y) {
    int32_t low = 0, high = changes->rows.count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        const gr_grid_change *row = GR_ROW(changes, gr_grid_change, middle);
        if (row->y < y || (row->y == y && row->x < x))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The cell's row, made if need be; -1 if memory ran out. */
static int32_t place_change(gr_table *changes, int32_t x, int32_t y) {
    int32_t index = find_change(changes, x, y), count = changes->rows.count;
    if (index < count) {
        const gr_grid_change *row = GR_ROW(changes, gr_grid_change, index);
        if (row->x == x && row->y == y) return index;
    }
    if (!gr_rows_add(changes)) return -1;
    gr_grid_change *row = GR_ROW(changes, gr_grid_change, index);
    memmove(row + 1, row, (size_t)(count - index) * sizeof *row);
    return index;
}

grue_status gr_space_change(grue_world *world, gr_grid_change change) {
    gr_space *space = gr_space_of(world);
    grue_grid *grid = space->grid;
    int32_t x = change.x, y = change.y;
    if (!grid || !gr_grid_inside(grid, x, y)) return GRUE_ERROR_ARGUMENT;
    bool door = change.terrain == GRUE_NONE;
    if (door && !gr_grid_terrain(grid, x, y)->door) return GRUE_ERROR_ARGUMENT;

    int32_t index = place_change(&space->changes, x, y);
    if (index < 0) return GRUE_ERROR_MEMORY;
    grue_status status = door ? grue_grid_set_door(grid, x, y, change.open)
                              : grue_grid_set_terrain(grid, x, y, change.terrain);
    grue_cell cell = grue_grid_cell(grid, x, y);
    *GR_ROW(&space->changes, gr_grid_change, index) =
        (gr_grid_change){x, y, cell.terrain, cell.open};
    if (!gr_plane_get(&grid->planes[GR_PLANE_CHANGED], x, y))
        gr_rows_remove(&space->changes, index);
    /* A graph that memory ran out for is made again, or every `reachable` would build its own. */
    for (uint32_t slot = 0; status == GRUE_ERROR_MEMORY && slot < world->slots; slot++)
        if (world->bodies[slot].flags & GR_EXISTS && prepare_for(world, slot)) break;
    return status;
}

/* ---- The module ---- */

static grue_status build_grid(grue_world *world) {
    gr_space *space = gr_space_of(world);
    const grue_level *level = grue_pack_level(world->pack);
    grue_grid_destroy(space->grid);
    space->grid = NULL;
    if (world->def.space.ask || level->width == 0) return GRUE_OK;
    grue_status status = grue_grid_create(level, gr_allocator(world), &space->grid);
    for (int32_t i = 0; !status && i < space->changes.rows.count; i++) {
        const gr_grid_change *change = GR_ROW(&space->changes, gr_grid_change, i);
        /* After a reload the level may be smaller, and the cell is then refused. */
        if (grue_grid_set_terrain(space->grid, change->x, change->y, change->terrain)) continue;
        if (level->terrains[change->terrain].door)
            status = grue_grid_set_door(space->grid, change->x, change->y, change->open);
    }
    for (uint32_t slot = 0; !status && slot < world->slots; slot++)
        if (world->bodies[slot].flags & GR_EXISTS) status = prepare_for(world, slot);
    return status;
}

static grue_status make_level_space(grue_world *world) {
    gr_space *space = gr_space_of(world);
    const grue_level_space *maker = grue_pack_level(world->pack)->space;
    grue_status status =
        maker ? maker->create(world->pack, gr_allocator(world), &space->level) : GRUE_OK;
    space->maker = status ? NULL : maker;
    return status;
}

static void release(grue_world *world) {
    gr_space *space = gr_space_of(world);
    const grue_allocator *allocator = gr_allocator(world);
    for (int32_t i = 0; i < space->worker_count; i++) {
        grue_search_destroy(space->workers[i].search);
        gr_array_free(allocator, &space->workers[i].path);
        gr_array_free(allocator, &space->workers[i].links);
    }
    gr_free(allocator, space->workers);
    gr_array_free(allocator, &space->questions);
    gr_array_free(allocator, &space->answers);
    gr_array_free(allocator, &space->unsent.words);
    gr_array_free(allocator, &space->ageing.words);
    grue_grid_destroy(space->grid);
    if (space->maker) space->maker->destroy(&space->level);
    space->maker = NULL;
    space->workers = NULL;
    space->worker_count = 0;
    space->grid = NULL;
}

static grue_status bind(grue_world *world) {
    gr_space *space = gr_space_of(world);
    release(world);
    space->settings = grue_pack_part(world->pack, "", &settings_type);
    space->creatures = grue_pack_part(world->pack, "creatures", &creature_type);
    int32_t count = gr_workers(world) > 1 ? gr_workers(world) : 1;
    space->workers = gr_alloc(gr_allocator(world), (size_t)count, sizeof *space->workers);
    if (!space->workers) return GRUE_ERROR_MEMORY;
    space->worker_count = count;
    grue_status status = build_grid(world);
    if (!status) status = make_level_space(world);
    for (int32_t i = 0; !status && space->grid && i < count; i++) {
        status = grue_search_create(gr_allocator(world), &space->workers[i].search);
        if (!status) status = gr_search_prepare(space->workers[i].search, space->grid);
        if (!status) status = gr_search_prepare_sounds(space->workers[i].search, space->grid);
        if (!status && i == 0)
            status = gr_search_prepare_party(space->workers[i].search, space->grid);
    }
    return status;
}

static void added(gr_lane *lane, uint32_t slot) {
    if (prepare_for(lane->world, slot)) lane->failed = true;
}

static const gr_column change_columns[] = {
    GR_COLUMN(gr_grid_change, x, GR_U32),
    GR_COLUMN(gr_grid_change, y, GR_U32),
    GR_COLUMN(gr_grid_change, terrain, GR_KEY, "level.legend"),
    GR_COLUMN(gr_grid_change, open, GR_U8),
};
static const gr_column count_columns[] = {GR_COLUMN(gr_space_counts, tickets, GR_U64)};
static const gr_column asked_columns[] = {
    GR_COLUMN(gr_asked, question.ticket, GR_U64),
    GR_COLUMN(gr_asked, question.seed, GR_U64),
    GR_COLUMN(gr_asked, question.asker, GR_ACTOR),
    GR_COLUMN(gr_asked, question.subject, GR_ACTOR),
    GR_COLUMN(gr_asked, question.kind, GR_U32),
    GR_COLUMN(gr_asked, question.flags, GR_U32),
    GR_COLUMN(gr_asked, question.from, GR_VEC3),
    GR_COLUMN(gr_asked, question.to, GR_VEC3),
    GR_COLUMN(gr_asked, question.radius, GR_F32),
    GR_COLUMN(gr_asked, question.range, GR_F32),
    GR_COLUMN(gr_asked, question.eye, GR_F32),
    GR_COLUMN(gr_asked, question.height, GR_F32),
    GR_COLUMN(gr_asked, key, GR_U64),
    GR_COLUMN(gr_asked, since, GR_U64),
    GR_COLUMN(gr_asked, value, GR_F64),
    GR_COLUMN(gr_asked, point, GR_VEC3),
    GR_COLUMN(gr_asked, status, GR_U32),
    GR_COLUMN(gr_asked, steps, GR_U32),
};
static const gr_column corner_columns[] = {
    GR_COLUMN(gr_asked_corner, ticket, GR_U64),
    GR_COLUMN(gr_asked_corner, at, GR_VEC3),
    GR_COLUMN(gr_asked_corner, link, GR_U32),
};

#define TABLE(name, member, shape, row, columns)                                                   \
    { name, offsetof(gr_space, member), shape, sizeof(row), columns, GR_COUNT(columns) }

static const gr_table_def tables[] = {
    TABLE("changed_cells", changes, GR_ROWS, gr_grid_change, change_columns),
    TABLE("tickets", counts, GR_SINGLE, gr_space_counts, count_columns),
    TABLE("questions", asked, GR_LISTS, gr_asked, asked_columns),
    TABLE("answered_paths", corners, GR_LISTS, gr_asked_corner, corner_columns),
    TABLE("world_questions", nobody_asked, GR_ROWS, gr_asked, asked_columns),
    TABLE("world_answered_paths", nobody_corners, GR_ROWS, gr_asked_corner, corner_columns),
};

const gr_module gr_space_module = {
    .size = sizeof(gr_space),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .release = release,
    .added = added,
    .begin = gr_space_expire,
    .settle = gr_ask_flush,
    .end = gr_ask_flush,
    .check = gr_check_space,
    .mend = gr_mend_space,
};
