/* What each cell of the world must be, by its type and then by the list below.
 * A bound may be widened but never narrowed, as stored saves must keep loading.
 * tests/hard/test_brim.c and test_wild.c show that a running world stays within them. */
#include "world/codec.h"

#include "mind/actions.h"
#include "mind/loot.h"
#include "mind/threat.h"
#include "mind/walk.h"
#include "mind/wheel.h"
#include "sense/senses.h"
#include "space/motion.h"
#include "state/relations.h"
#include "state/roster.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#define EARLIEST (-(INT64_C(1) << 61))   /* so that a difference of two times cannot overflow */
#define LATEST_NOW 1152921504606846976.0 /* 2^60, as far as a step will go */
#define FAR 1e9 /* metres: points that minds work out may be beyond the world's edge */
#define EDGE -GRUE_MAX_COORDINATE, GRUE_MAX_COORDINATE
#define ANY -INFINITY, INFINITY /* content computes it, so it may be infinite or NaN */
#define PAST 0, -1              /* a time that is not after the present */
#define LONG 0, GR_MAX_LIST     /* a list that only the content or the level bounds */

enum { NAME_PIECES = GR_NAME_BYTES / sizeof(gr_name_piece) + 1 };

typedef struct limit {
    const char *table;
    const char *column; /* null to limit the length of a list, or the number of rows */
    double low, high;
} limit;

static const limit limits[] = {
    {"clock", "now", 0, LATEST_NOW},
    {"bodies", "position", EDGE},
    {"bodies", "previous", EDGE},
    {"bodies", "velocity", -FLT_MAX, FLT_MAX},
    {"bodies", "facing", -180, 180},
    {"bodies", "crouch", 0, 1},
    {"actors", "home", EDGE},
    {"actors", "home_facing", -180, 180},
    {"names", NULL, 0, NAME_PIECES},
    {"effects", NULL, LONG},
    {"values", NULL, LONG},
    {"grudges", NULL, 0, GR_MAX_GRUDGES},
    {"inbox", NULL, 0, GR_MAX_INBOX},
    {"inbox", "event.amount", ANY},
    {"event_details", NULL, 0, 1},
    {"event_details", "amount", ANY},
    {"plans", NULL, 0, 1},
    {"plans", "score", ANY},
    {"plan_corners", NULL, LONG},
    {"plan_claims", NULL, 0, 1},
    {"memos", NULL, LONG},
    {"memos", "value", ANY},
    {"turns", NULL, 0, 1},
    {"strides", NULL, LONG},
    {"relation_changes", "relation", 0, GRUE_RELATION_ALLIED},
    {"claims", NULL, 0, 1},
    {"changed_cells", "x", 0, INT16_MAX},
    {"changed_cells", "y", 0, INT16_MAX},
    {"questions", NULL, LONG},
    {"questions", "question.kind", 0, GRUE_ASK_SAMPLE},
    {"questions", "status", 0, GRUE_ANSWER_LATER},
    {"questions", "since", PAST},
    {"answered_paths", NULL, LONG},
    {"world_questions", "question.kind", 0, GRUE_ASK_SAMPLE},
    {"world_questions", "status", 0, GRUE_ANSWER_LATER},
    {"world_questions", "since", PAST},
    {"sounds", NULL, 0, GRUE_MAX_SOUNDS},
    {"sounds", "sound.made", PAST},
    {"sounds", "sound.radius", 0, FLT_MAX},
    {"treads", NULL, 0, GRUE_MAX_SOUNDS},
    {"treads", "radius", 0, FLT_MAX},
    {"clouds", NULL, 0, GRUE_MAX_CLOUDS},
    {"clouds", "radius", 0, FLT_MAX},
    {"scents", NULL, 0, GR_MAX_SCENTS},
    {"scents", "left", PAST},
    {"keenness", NULL, 0, 1},
    {"keenness", "sight", 0, 1000},
    {"keenness", "hearing", 0, 1000},
    {"keenness", "smell", 0, 1000},
    {"keenness", "around", 0, GRUE_MAX_COORDINATE},
    {"beliefs", NULL, 0, GRUE_MAX_BELIEFS},
    {"beliefs", "sensed", PAST},
    {"beliefs", "awareness", 0, 1},
    {"beliefs", "sense", 0, GR_BY_WORD},
    {"beliefs", "health", ANY},
    {"finds", NULL, LONG},
    {"delayed", NULL, 0, GR_MAX_DELAYED},
    {"echoes", NULL, 0, GR_MAX_ECHOES},
    {"echoes", "sound.made", PAST},
    {"recalls", NULL, 0, GR_MAX_RECALLS},
    {"recalls", "began", PAST},
    {"recalls", "used", PAST},
    {"recalls", "status", 0, GRUE_ANSWER_LATER},
    {"doings", "phase", 0, GR_ACTION_OPEN},
    {"deeds", NULL, 0, 1},
    {"spendings", NULL, LONG},
    {"spendings", "uses", 0, INT32_MAX - 1},
    {"recent_uses", NULL, 0, GR_KEPT_USES},
    {"recent_uses", "began", PAST},
    {"minds", "entered", PAST},
    {"minds", "role", 0, GR_ORDER_ROLE},
    {"frames", NULL, 0, GR_MAX_FRAMES},
    {"frames", "began", PAST},
    {"frames", "last", 0, GRUE_ABANDONED},
    {"frame_values", NULL, 0, GR_MAX_VALUES},
    {"timers", NULL, LONG},
    {"role_tickets", NULL, LONG},
    {"choices", NULL, 0, GR_KEPT_CHOICES},
    {"behaviours_off", NULL, LONG},
    {"skill_delays", NULL, LONG},
    {"threats", NULL, 0, GR_MAX_THREATS},
    {"touchers", NULL, LONG},
    {"loot", NULL, 0, GR_MAX_LOOT},
    {"speakers", NULL, 0, 1},
    {"pool_usage", NULL, LONG},
    {"orders", NULL, 0, 1},
    {"orders", "since", PAST},
    {"orders", "phase", 0, 2},
    {"order_args", NULL, 0, GRUE_MAX_PARAMS},
    {"beats", NULL, LONG},
    {"verdicts", NULL, 0, GR_KEPT_VERDICTS},
    {"movers", "state", 0, GR_WALK_BLOCKED},
    {"walks", NULL, 0, 1},
    {"walks", "within", ANY},
    {"walks", "speed", 0, FLT_MAX},
    {"walks", "asked", PAST},
    {"corners", NULL, 0, GR_KEPT_CORNERS},
    {"crossings", NULL, 0, 1},
    {"crossings", "speed", 0, FLT_MAX},
    {"fates", NULL, 0, 1},
    {"followers", NULL, 0, 1},
    {"stirrings", NULL, 0, 1},
};

static const limit *limit_of(const char *table, const char *column) {
    for (int32_t i = 0; i < GR_COUNT(limits); i++) {
        const char *name = limits[i].column;
        if (strcmp(limits[i].table, table) == 0 &&
            (name && column ? strcmp(name, column) == 0 : name == column))
            return &limits[i];
    }
    return NULL;
}

int32_t gr_length_limit(const char *table) {
    const limit *length = limit_of(table, NULL);
    return length ? (int32_t)length->high : 0;
}

const char *gr_stray_limit(const grue_world *world) {
    for (int32_t i = 0; i < GR_COUNT(limits); i++) {
        const gr_table *table = gr_table_named(world, limits[i].table);
        if (!table) return limits[i].table;
        if (limits[i].column && !gr_column_named(table->def, limits[i].column))
            return limits[i].column;
    }
    return NULL;
}

const char *gr_list_without_limit(const grue_world *world) {
    gr_table_walk walk = {0};
    for (const gr_table *table; (table = gr_next_table(world, &walk));) {
        const gr_table_def *def = table->def;
        if (def->shape == GR_LISTS && def->column_count && !gr_length_limit(def->name))
            return def->name;
    }
    return NULL;
}

typedef struct range {
    double low, high;
} range;

static range range_by_type(const grue_pack *pack, const gr_column *column) {
    if (column->nature == GR_BOOL_CELL) return (range){0, 1};
    if (column->nature == GR_TIME_CELL) return (range){(double)EARLIEST, (double)GRUE_NEVER};
    if (column->type == GR_VEC3) return (range){-FAR, FAR};
    if (column->type < GR_NAME) return (range){-DBL_MAX, DBL_MAX};
    /* A row that nothing has written holds 0, even if the content has no such names. */
    double last = grue_pack_count(pack, column->kind) - 1;
    return column->type == GR_KEY ? (range){0, last} : (range){GRUE_NONE, gr_max(last, 0)};
}

static bool within(range allowed, double number) {
    return allowed.high == INFINITY || (number >= allowed.low && number <= allowed.high);
}

/* Arithmetic in content may give any number or point, and those who read a value expect that. */
static bool value_is_sound(const grue_pack *pack, const grue_value *value) {
    const gr_names *names = gr_pack_names(pack, value->kind);
    switch (value->type) {
    case GRUE_VALUE_BOOL: return value->number == 0 || value->number == 1;
    case GRUE_VALUE_NAME: return names && gr_names_get(names, value->name);
    case GRUE_VALUE_GOAL: return gr_calls_by_id(pack, value->name) != NULL;
    default: return value->type < GRUE_VALUE_NAME;
    }
}

static bool cell_is_sound(const grue_pack *pack, const gr_column *column, range allowed,
                          const void *cell) {
    const grue_vec3 *point = cell;
    switch (column->type) {
    case GR_U8: return within(allowed, *(const uint8_t *)cell);
    case GR_U16: return within(allowed, *(const uint16_t *)cell);
    case GR_U32: return within(allowed, *(const uint32_t *)cell);
    case GR_U64: return within(allowed, (double)*(const int64_t *)cell);
    case GR_F32: return within(allowed, *(const float *)cell);
    case GR_F64: return within(allowed, *(const double *)cell);
    case GR_VEC3:
        return within(allowed, point->x) && within(allowed, point->y) && within(allowed, point->z);
    case GR_ACTOR: return true;
    case GR_VALUE: return value_is_sound(pack, cell);
    default: return within(allowed, *(const grue_id *)cell);
    }
}

static const gr_column *judge(const grue_pack *pack, const gr_table_def *def, const range *ranges,
                              const char *rows, int32_t count) {
    for (int32_t row = 0; row < count; row++) {
        for (int32_t c = 0; c < def->column_count; c++) {
            const gr_column *column = &def->columns[c];
            const char *cells = rows + (size_t)row * def->row_size + column->offset;
            for (int32_t i = 0; i < gr_cell_count(column); i++)
                if (!cell_is_sound(pack, column, ranges[c], cells + i * gr_cell_size(column->type)))
                    return column;
        }
    }
    return NULL;
}

const gr_column *gr_find_nonsense(const grue_pack *pack, const gr_table_def *def, const void *rows,
                                  int32_t count) {
    range ranges[GRUE_MAX_COLUMNS] = {{0}};
    for (int32_t c = 0; c < def->column_count; c++)
        ranges[c] = range_by_type(pack, &def->columns[c]);
    return judge(pack, def, ranges, rows, count);
}

static bool check_rows(gr_audit *audit, const gr_table *table, const range *ranges, int32_t longest,
                       uint32_t slot) {
    int32_t count = 0;
    gr_room room;
    const char *rows = gr_view_rows(audit->world, table, slot, &room, &count);
    const gr_column *bad = judge(audit->world->pack, table->def, ranges, rows, count);
    bool too_long = longest && count > longest;
    if (!bad && !too_long) return true;
    char problem[200];
    (void)snprintf(problem, sizeof problem, "the %s of '%s' is out of range",
                   bad ? bad->name : "length", table->def->name);
    return gr_fault(audit, slot, problem);
}

static bool check_table(gr_audit *audit, const gr_table *table) {
    const grue_world *world = audit->world;
    const gr_table_def *def = table->def;
    range ranges[GRUE_MAX_COLUMNS] = {{0}};
    for (int32_t c = 0; c < def->column_count; c++) {
        const limit *own = limit_of(def->name, def->columns[c].name);
        ranges[c] = range_by_type(world->pack, &def->columns[c]);
        if (own && own->high < own->low) ranges[c].high = (double)world->now;
        if (own && own->high >= own->low) ranges[c] = (range){own->low, own->high};
    }
    int32_t longest = gr_length_limit(def->name);
    if (def->shape < GR_PER_ACTOR) return check_rows(audit, table, ranges, longest, GR_NOBODY);
    GR_EACH_SLOT(world, slot) if (!check_rows(audit, table, ranges, longest, slot)) return false;
    return true;
}

static bool has_a_name(const grue_world *world, uint32_t slot) {
    int32_t count = 0;
    const char *name = gr_list(&gr_roster_of(world)->names, slot, &count);
    const char *end = name ? memchr(name, 0, (size_t)count * sizeof(gr_name_piece)) : NULL;
    return end && end > name && end - name < GR_NAME_BYTES;
}

bool gr_check_tables(gr_audit *audit) {
    const grue_world *world = audit->world;
    gr_table_walk walk = {0};
    for (const gr_table *table; (table = gr_next_table(world, &walk));)
        if (table->def->column_count <= GRUE_MAX_COLUMNS && !check_table(audit, table))
            return false;
    GR_EACH_SLOT(world, slot)
    if (!has_a_name(world, slot)) return gr_fault(audit, slot, "its name is empty or endless");
    return true;
}
