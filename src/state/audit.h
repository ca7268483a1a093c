/* Judging and repairing state that came from a save, or that was made under other content.
 *
 * By the time a module's hooks run, the world is bound, every id is in range or GRUE_NONE, numbers
 * are finite, bools are 0 or 1, and the bounds in src/world/limits.c hold. Then:
 *   check   calls gr_fault for anything else that could crash or hang a step. It changes nothing.
 *   mend    runs only if the content differs: it repairs what no longer fits, and calls gr_note.
 * In that case `check` runs both before, with `unmended` set, and after. */
#ifndef GR_AUDIT_H
#define GR_AUDIT_H

#include "grue/save.h"
#include "state/lane.h"

struct gr_audit {
    grue_world *world;
    gr_lane *lane; /* alone */
    bool unmended;
    bool
        *restarted; /* by slot: the mind's mend dropped its goals, perhaps without their `finish` */
    grue_status status;
    bool noting;
    grue_notes *notes;
    int64_t unnoted;
};

gr_audit gr_audit_begin(grue_world *world, grue_notes **notes);
/* Hands over the notes, and returns `status` unless the audit has an error of its own. */
grue_status gr_audit_end(gr_audit *audit, grue_status status, grue_notes **notes);

/* Formats are printf's. `slot` may be GR_NOBODY; otherwise the message starts with its name. */
void gr_note(gr_audit *audit, uint32_t slot, const char *code, const char *format, ...);
/* Only the first counts. Both return false. */
bool gr_refuse(gr_audit *audit, grue_status status, const char *code, const char *format, ...);
bool gr_fault(gr_audit *audit, uint32_t slot, const char *problem);

/* Walks the actors: start from GR_NOBODY, which also ends it. */
uint32_t gr_next_slot(const grue_world *world, uint32_t after);
#define GR_EACH_SLOT(world, slot)                                                                  \
    for (uint32_t slot = GR_NOBODY; ((slot) = gr_next_slot(world, slot)) != GR_NOBODY;)

/* A value whose name the content no longer has is none, with this as its `kind`. */
enum { GR_LOST_KIND = UINT16_MAX };
/* Whether it is none, or near enough to the type to be read as one. */
bool gr_value_suits(gr_value_type type, const grue_value *value);

/* ---- Rows by their description, for those whose struct is private to a module ---- */

gr_table *gr_table_named(const grue_world *world, const char *name);           /* or null */
const gr_column *gr_column_named(const gr_table_def *table, const char *name); /* or null */
/* An actor's rows, or all of them in a table that is not by actor. */
void *gr_rows_of(const gr_table *table, uint32_t slot, int32_t *count);
/* The same for reading, which also finds rows that are kept packed: those are put in `room`. */
typedef struct gr_room {
    uint64_t words[GR_MAX_VIEW / sizeof(uint64_t)];
} gr_room;
const void *gr_view_rows(const grue_world *world, const gr_table *table, uint32_t slot,
                         gr_room *room, int32_t *count);
void *gr_cell(const gr_table *table, uint32_t slot, int32_t row, const char *column);
#define GR_CELL(type, ...) (*(type *)gr_cell(__VA_ARGS__))

/* ---- The hooks of this layer's modules ---- */

void gr_check_actors(gr_audit *audit);
void gr_mend_actors(gr_audit *audit);
void gr_check_variables(gr_audit *audit);
void gr_mend_variables(gr_audit *audit);
void gr_mend_values(gr_audit *audit, uint32_t slot); /* one actor's, or the shared ones */
void gr_check_marks(gr_audit *audit);
void gr_mend_marks(gr_audit *audit);

#endif
