/* All mutable state lives in tables of plain rows. A table describes its columns, so that one piece
 * of code can hash it, save it and carry it across a reload. A member with no column is a cache:
 * it is zero after a load, and its module's `bind` must rebuild it. */
#ifndef GR_TABLE_H
#define GR_TABLE_H

#include "grue/schema.h"
#include "state/shelf.h"

/* Actors are stepped in lanes of this many slots, and a lane's lists share a shelf, so that lanes
 * can grow their own lists on different threads. */
#define GR_LANE_SLOTS 256

static inline int32_t gr_lanes_for(int32_t slots) {
    return (slots + GR_LANE_SLOTS - 1) / GR_LANE_SLOTS;
}

typedef enum gr_column_type {
    GR_U8, /* bool too */
    GR_U16,
    GR_U32, /* int32_t and enums too */
    GR_U64, /* grue_time too */
    GR_F32,
    GR_F64,
    GR_VEC3,
    GR_ACTOR, /* grue_actor, possibly stale */
    GR_VALUE, /* grue_value */
    GR_NAME, /* grue_id in `kind`, or GRUE_NONE, which it becomes if a reload takes the name away */
    GR_KEY   /* the same, but never GRUE_NONE: the row goes when the name does */
} gr_column_type;

/* What the member's C type adds, for judging a save. */
typedef enum gr_nature { GR_PLAIN_CELL, GR_BOOL_CELL, GR_TIME_CELL } gr_nature;

typedef struct gr_column {
    const char *name;
    size_t offset;
    gr_column_type type;
    const char *kind;
    int32_t count; /* for an array; 0 means 1 */
    gr_nature nature;
} gr_column;

#define GR_NATURE(cell)                                                                            \
    _Generic(cell, bool : GR_BOOL_CELL, grue_time : GR_TIME_CELL, default : GR_PLAIN_CELL)
#define GR_COLUMN(row, member, ...)                                                                \
    { #member, offsetof(row, member), __VA_ARGS__, .nature = GR_NATURE(((row *)0)->member) }

typedef enum gr_shape {
    GR_SINGLE,    /* exactly one row */
    GR_ROWS,      /* any number, in order */
    GR_PER_ACTOR, /* one for each slot, zeroed when the slot is taken */
    GR_LISTS      /* a list for each slot, emptied when its actor goes */
} gr_shape;

/* The passes of a step in which a table of GR_PER_ACTOR may be hot: see feed.h. */
typedef enum gr_pass {
    GR_REVIEWING = 1 << 0, /* through a lane, for its level of detail */
    GR_THINKING = 1 << 1,  /* through a lane, as it senses and decides */
    GR_WAKING = 1 << 2,    /* to one actor, whose mind is due */
    GR_COMMITTING = 1 << 3 /* to one who has deferred a change */
} gr_pass;

#define GR_MAX_VIEW 6144
struct grue_world;

typedef struct gr_table_def {
    const char *name; /* unique in the world */
    size_t offset;    /* of the gr_table within its module's struct */
    gr_shape shape;
    size_t row_size; /* at least 4 */
    const gr_column *columns;
    int32_t column_count;
    bool kept; /* an actor's rows survive its reset */
    /* For lists that their module keeps packed in a table without columns: writes a slot's rows,
     * GR_MAX_VIEW bytes at most, and counts them. The list itself holds rows only from the reading
     * of a save until `bind` packs them. */
    int32_t (*view)(const struct grue_world *world, uint32_t slot, void *rows);
    bool pinned;   /* GR_LISTS: never packed; so only filled and emptied, by a lane alone */
    int32_t share; /* GR_ROWS: unless 0, room is kept for a row to every so many slots */
    uint32_t hot;  /* gr_pass bits */
} gr_table_def;

#define GR_TABLE(module, member, shape, row, columns)                                              \
    { #member, offsetof(module, member), shape, sizeof(row), columns, GR_COUNT(columns) }

#define GR_KEPT_TABLE(module, member, shape, row, columns)                                         \
    { #member, offsetof(module, member), shape, sizeof(row), columns, GR_COUNT(columns), true }

#define GR_HOT_TABLE(module, member, row, columns, is_kept, passes)                                \
    {                                                                                              \
#member, offsetof(module, member), GR_PER_ACTOR, sizeof(row), columns, GR_COUNT(columns),  \
            is_kept, .hot = (passes)                                                               \
    }

#define GR_ROOMY_TABLE(module, member, row, columns, slots_a_row)                                  \
    {                                                                                              \
#member, offsetof(module, member), GR_ROWS, sizeof(row), columns, GR_COUNT(columns),       \
            .share = (slots_a_row)                                                                 \
    }

#define GR_MAX_LIST 32768

/* One table's lists in one lane. */
typedef struct gr_spans {
    gr_span of[GR_LANE_SLOTS];
    int32_t lists; /* how many are not empty */
    gr_span self;
} gr_spans;

typedef struct gr_lane_lists {
    const gr_spans *spans; /* on the shelf, or gr_no_spans while all are empty */
    char *const *pages;    /* the shelf's directory, as it was when a list last grew */
} gr_lane_lists;

extern const gr_spans gr_no_spans;

typedef struct gr_table {
    gr_array rows; /* for lists, the gr_lane_lists of each lane */
    size_t row_size;
    struct gr_store *store;
    const gr_table_def *def;
    const grue_allocator *allocator;
    struct gr_table *next_in_store;
    gr_span packed; /* its new spans, while a lane is being packed */
} gr_table;

/* A table of lists must then be given to a store, which owns their memory. */
bool gr_table_init(gr_table *table, const gr_table_def *def, const grue_allocator *allocator);
void gr_table_free(gr_table *table);
/* Makes room for this many slots; makes sure of them; wipes one. */
bool gr_table_reserve(gr_table *table, int32_t slots);
bool gr_table_grow(gr_table *table, int32_t slots);
void gr_table_wipe(gr_table *table, uint32_t slot);

#define GR_ROW(table, type, index) (&((type *)(table)->rows.items)[index])

/* GR_ROWS. Adding gives a zeroed row or null, and may move the others. Removing keeps the order. */
void *gr_rows_add(gr_table *table);
void gr_rows_remove(gr_table *table, int32_t index);

/* GR_LISTS. A list may move when it grows or is assigned, and any may as a step ends. While lanes
 * run side by side, a table is either changed only by each list's own actor and read by no other,
 * or not changed at all. */
static inline gr_lane_lists *gr_lists_around(const gr_table *table, uint32_t slot) {
    return GR_ROW(table, gr_lane_lists, slot / GR_LANE_SLOTS);
}

static inline void *gr_list(const gr_table *table, uint32_t slot, int32_t *count) {
    const gr_lane_lists *lane = gr_lists_around(table, slot);
    gr_span span = lane->spans->of[slot % GR_LANE_SLOTS];
    *count = 0;
    if (!span) return NULL;
    *count = gr_span_count(span);
    return gr_span_rows(lane->pages, span);
}

static inline int32_t gr_list_count(const gr_table *table, uint32_t slot) {
    return gr_span_count(gr_lists_around(table, slot)->spans->of[slot % GR_LANE_SLOTS]);
}

/* Whether anyone in the slot's lane has a list, so that a loop can pass over the whole lane. */
static inline bool gr_lane_has_lists(const gr_table *table, uint32_t slot) {
    return gr_lists_around(table, slot)->spans != &gr_no_spans;
}

/* The first slot from `slot` to before `end` whose list is not empty; `end` if there is none. */
static inline uint32_t gr_next_list(const gr_table *table, uint32_t slot, uint32_t end) {
    while (slot < end && !gr_list_count(table, slot))
        slot =
            gr_lane_has_lists(table, slot) ? slot + 1 : (slot / GR_LANE_SLOTS + 1) * GR_LANE_SLOTS;
    return slot < end ? slot : end;
}

/* New rows are zeroed. On failure nothing changes. Shrinking by `resize` or `remove` never fails,
 * and leaves the list where it is. `rows` must not be the list itself. */
bool gr_list_resize(gr_table *table, uint32_t slot, int32_t count);
bool gr_list_assign(gr_table *table, uint32_t slot, const void *rows, int32_t count);
void *gr_list_add(gr_table *table, uint32_t slot);
void gr_list_remove(gr_table *table, uint32_t slot, int32_t index);
/* Empties every list from that slot on. */
void gr_lists_clear(gr_table *table, uint32_t first);

#endif
