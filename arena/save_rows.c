/* The columns of the arena's state, and writing it. */
#include "save.h"

#define COLUMN(member, type, ...)                                                                  \
    { #member, offsetof(ROW, member), GRUE_COLUMN_##type, __VA_ARGS__ }
#define CELL(member, type) COLUMN(member, type, NULL)
#define TEXT(member) COLUMN(member, U8, NULL, sizeof(((ROW *)0)->member))

#define ROW grue_arena
static const grue_column arena_columns[] = {
    CELL(clock.now, TIME),
    CELL(clock.next, TIME),
    CELL(clock.tick, TIME),
    CELL(clock.duration, TIME),
    CELL(clock.jitter, DOUBLE),
    CELL(clock.random.key, U64),
    CELL(clock.ticks, U64),
    CELL(clock.random.counter, U64),
    CELL(seed, U64),
    CELL(gases_made, U32),
    CELL(intents_read, U32),
    CELL(battle.whose, ACTOR),
    CELL(battle.round, U32),
    CELL(battle.last_round, U32),
    CELL(battle.on, BOOL),
    CELL(battle.ending, BOOL),
    CELL(battle.awaits_players, BOOL),
};
#undef ROW

#define ROW gr_saved_body
static const grue_column body_columns[] = {
    TEXT(name),
    COLUMN(origin, NAME, "regions"),
    COLUMN(body.creature, NAME, "creatures"),
    {"body.stance", offsetof(ROW, stance), GRUE_COLUMN_NAME, "stances"},
    COLUMN(activity.weapon, NAME, "weapons"),
    COLUMN(activity.act.action, NAME, "actions"),
    {"body.flags", offsetof(ROW, flags), GRUE_COLUMN_U32},
    CELL(body.pose.actor, ACTOR),
    CELL(body.pose.position, VEC3),
    CELL(body.pose.facing, FLOAT),
    CELL(body.pose.hp, DOUBLE),
    CELL(activity.act.id, U32),
    CELL(activity.act.flags, U32),
    CELL(activity.act.landed, BOOL),
    CELL(activity.act.opened, BOOL),
    CELL(activity.act.aim, ACTOR),
    CELL(activity.act.point, VEC3),
    CELL(activity.act.dash, FLOAT),
    CELL(activity.act.dash_heading, FLOAT),
    CELL(activity.act.poise, FLOAT),
    CELL(activity.act.begins, TIME),
    CELL(activity.act.lands, TIME),
    CELL(activity.act.ends, TIME),
    CELL(body.stride.velocity, VEC3),
    CELL(body.stride.to_x, FLOAT),
    CELL(body.stride.to_y, FLOAT),
    CELL(body.stride.to_z, FLOAT),
    CELL(body.stride.angle, FLOAT),
    CELL(body.stride.turning, FLOAT),
    CELL(activity.drive, VEC3),
    CELL(body.radius, FLOAT),
    CELL(body.walked, FLOAT),
    CELL(body.max_hp, DOUBLE),
    CELL(activity.stamina, DOUBLE),
    CELL(activity.poise_lost, DOUBLE),
    CELL(activity.poise_returns, TIME),
    CELL(activity.staggered_until, TIME),
    CELL(body.random.key, U64),
    CELL(body.random.counter, U64),
};
#undef ROW

static const grue_column gone_columns[] = {{"body", 0, GRUE_COLUMN_U32}};

#define ROW gr_saved_condition
static const grue_column condition_columns[] = {
    CELL(body, U32),
    COLUMN(effect, NAME, "effects"),
    COLUMN(site, NAME, "sites"),
    CELL(condition.kind, U32),
    CELL(condition.id, U32),
    CELL(condition.by, ACTOR),
    CELL(condition.until, TIME),
    CELL(condition.next_time, TIME),
    CELL(condition.level, DOUBLE),
};
#undef ROW

#define ROW gr_missile
static const grue_column missile_columns[] = {
    COLUMN(blow.action, KEY, "actions"),
    CELL(blow.by, ACTOR),
    CELL(blow.aim, ACTOR),
    CELL(blow.from, VEC3),
    CELL(blow.poise, FLOAT),
    CELL(blow.melee, BOOL),
    CELL(position, VEC3),
    CELL(direction, VEC3),
    CELL(left, DOUBLE),
    CELL(passed, ACTOR),
    CELL(moved, TIME),
};
#undef ROW

#define ROW gr_gas
static const grue_column gas_columns[] = {
    COLUMN(effect, KEY, "effects"),
    CELL(id, U32),
    CELL(by, ACTOR),
    CELL(at, VEC3),
    CELL(radius, FLOAT),
    CELL(until, TIME),
};
#undef ROW

#define ROW gr_saved_cue
static const grue_column cue_columns[] = {COLUMN(site, KEY, "sites"), CELL(cue.starts, U64),
                                          CELL(cue.order, U32), CELL(cue.level, U32)};
#undef ROW

#define ROW gr_saved_due
static const grue_column due_columns[] = {COLUMN(site, KEY, "sites"), CELL(cause, ACTOR)};
#undef ROW

#define ROW gr_saved_check
#define MISS(i)                                                                                    \
    CELL(check.nearest[i].flaws, U32), CELL(check.nearest[i].outside, U64),                        \
        TEXT(check.nearest[i].line)
static const grue_column check_columns[] = {
    COLUMN(site, NAME, "sites"),
    CELL(fault, BOOL),
    CELL(check.verdict, U32),
    CELL(check.seen, TIME),
    CELL(check.tested, BOOL),
    CELL(check.near_count, U32),
    TEXT(check.text),
    TEXT(check.message),
    MISS(0),
    MISS(1),
    MISS(2),
    MISS(3),
};
_Static_assert(GR_NEAREST == 4, "each near miss has its columns");
#undef ROW

#define ROW gr_mark_name
static const grue_column mark_columns[] = {CELL(mark, U64), COLUMN(name, KEY, "marks")};
#undef ROW

#define TABLE(name, row, columns)                                                                  \
    { name, columns, COUNT(columns), sizeof(row) }

void gr_saved_describe(grue_rows tables[GR_SAVED_COUNT]) {
    static const grue_rows all[GR_SAVED_COUNT] = {
        TABLE("arena", grue_arena, arena_columns),
        TABLE("bodies", gr_saved_body, body_columns),
        TABLE("gone", int32_t, gone_columns),
        TABLE("conditions", gr_saved_condition, condition_columns),
        TABLE("missiles", gr_missile, missile_columns),
        TABLE("gases", gr_gas, gas_columns),
        TABLE("cues", gr_saved_cue, cue_columns),
        TABLE("due", gr_saved_due, due_columns),
        TABLE("checks", gr_saved_check, check_columns),
        TABLE("mark_names", gr_mark_name, mark_columns),
    };
    memcpy(tables, all, sizeof all);
}

/* ---- Writing ---- */

typedef struct writer {
    const grue_arena *arena;
    grue_rows tables[GR_SAVED_COUNT];
    gr_vector rows[GR_SAVED_COUNT];
    bool failed;
} writer;

static void add(writer *w, int32_t table, const void *rows, int32_t count) {
    size_t size = w->tables[table].row_size;
    if (count == 0) return;
    void *added = gr_vector_add(&w->arena->allocator, &w->rows[table], size, count);
    if (added) memcpy(added, rows, size * (size_t)count);
    w->failed |= !added;
}

static void add_body(writer *w, int32_t index) {
    const grue_arena *arena = w->arena;
    const gr_body *body = body_at(arena, index);
    gr_saved_body row = {*body, gr_arena_activity(arena, body), origin_of(arena, body),
                         body->stance, body->flags};
    /* What is left of old strides is not state. */
    const gr_stride *stride = &body->stride;
    row.body.stride = (gr_stride){0};
    if (body->flags & GR_BODY_MOVING)
        row.body.stride = (gr_stride){stride->velocity, stride->to_x, stride->to_y, stride->to_z};
    if (!(body->flags & GR_BODY_DRIVEN)) row.activity.drive = (grue_vec3){0};
    if (body->flags & GR_BODY_TURNING) {
        row.body.stride.angle = stride->angle;
        row.body.stride.turning = stride->turning;
    }
    gr_text_append(row.name, sizeof row.name, "%s", name_of(arena, body));
    add(w, GR_SAVED_BODIES, &row, 1);
    for (int32_t at = row.activity.first_condition; at >= 0;) {
        const gr_condition *condition = AT(arena->conditions, gr_condition, at);
        gr_saved_condition saved = {*condition, index, GRUE_NONE, GRUE_NONE};
        if (condition->kind == GR_INSIDE)
            saved.site = script_entry(arena, condition->id)->site;
        else if (condition->kind != GR_BREATHED)
            saved.effect = condition->id;
        add(w, GR_SAVED_CONDITIONS, &saved, 1);
        at = condition->next;
    }
}

static grue_id site_at(const grue_arena *arena, grue_source place) {
    for (int32_t i = 0; i < arena->cues.count; i++) {
        grue_source source = grue_node_source(script_entry(arena, i)->source);
        if (source.file == place.file && source.line == place.line && source.column == place.column)
            return script_entry(arena, i)->site;
    }
    return GRUE_NONE;
}

static void add_script(writer *w) {
    const grue_arena *arena = w->arena;
    for (int32_t i = 0; i < arena->cues.count; i++)
        add(w, GR_SAVED_CUES,
            &(gr_saved_cue){*AT(arena->cues, gr_cue, i), script_entry(arena, i)->site}, 1);
    for (int32_t i = 0; i < arena->due.count; i++) {
        const gr_due *due = AT(arena->due, gr_due, i);
        add(w, GR_SAVED_DUE, &(gr_saved_due){due->cause, script_entry(arena, due->entry)->site}, 1);
    }
    for (int32_t i = 0; i < arena->checks.count; i++) {
        const gr_check *check = AT(arena->checks, gr_check, i);
        bool fault = i >= arena->rules.scenario->expect.count;
        add(w, GR_SAVED_CHECKS,
            &(gr_saved_check){*check, fault ? site_at(arena, check->source) : GRUE_NONE, fault}, 1);
    }
}

grue_status gr_saved_write(const grue_arena *arena, grue_buffer *chunk) {
    writer w = {arena};
    gr_saved_describe(w.tables);
    add(&w, GR_SAVED_ARENA, arena, 1);
    for (int32_t i = 0; i < arena->bodies.count; i++) add_body(&w, i);
    for (int32_t link = arena->oldest_gone; link; link = body_at(arena, link - 1)->gone.newer)
        add(&w, GR_SAVED_GONE, &(int32_t){link - 1}, 1);
    add(&w, GR_SAVED_MISSILES, arena->missiles.items, arena->missiles.count);
    add(&w, GR_SAVED_GASES, arena->gases.items, arena->gases.count);
    add(&w, GR_SAVED_MARKS, arena->recorder.mark_names.items, arena->recorder.mark_names.count);
    add_script(&w);
    for (int32_t i = 0; i < GR_SAVED_COUNT; i++) {
        w.tables[i].items = w.rows[i].items;
        w.tables[i].count = w.rows[i].count;
    }
    grue_status status = w.failed ? GRUE_ERROR_MEMORY
                                  : grue_rows_write(arena->pack, w.tables, GR_SAVED_COUNT, chunk);
    for (int32_t i = 0; i < GR_SAVED_COUNT; i++) gr_vector_free(&arena->allocator, &w.rows[i]);
    return status;
}
