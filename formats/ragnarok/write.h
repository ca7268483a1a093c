/* What the parts of the writer share. */
#ifndef GR_RAGNAROK_WRITE_H
#define GR_RAGNAROK_WRITE_H

#include "tables.h"

#define GR_RO_FARTHEST 14 /* cells: nothing is in range beyond it */

typedef struct gr_ro_writer {
    gr_ro_job *job;
    gr_ro_tables *tables;
    gr_ro_buffer out;    /* the file being written */
    gr_ro_buffer brains; /* a line for each mix of traits in use */
    gr_ro_index brain_names, creature_names, action_names;
} gr_ro_writer;

GR_FORMAT_AT(2) void gr_ro_emit(gr_ro_writer *writer, const char *format, ...);
/* As a YAML scalar that any reader takes for this text, even between braces. */
const char *gr_ro_quote(gr_ro_job *job, const char *text);
const char *gr_ro_time(gr_ro_job *job, int64_t milliseconds);

/* A name that is plain in YAML and in expressions, and that `taken` did not hold. */
const char *gr_ro_new_name(gr_ro_job *job, gr_ro_index *taken, const char *key, int64_t id);
/* Each also sees that the thing named gets written. */
const char *gr_ro_skill_name(gr_ro_writer *writer, gr_ro_skill *skill);
const char *gr_ro_brain_name(gr_ro_writer *writer, uint32_t mode);
int gr_ro_skill_range(const gr_ro_skill *skill, int64_t level);

void gr_ro_mark_slaves(gr_ro_tables *tables);
void gr_ro_write_row(gr_ro_writer *writer, const gr_ro_monster *monster, gr_ro_row *row);
void gr_ro_write_terrain(gr_ro_writer *writer);
void gr_ro_write_spawns(gr_ro_writer *writer);

#endif
