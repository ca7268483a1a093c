/* One import: its memory, its files and its diagnostics. The first error ends the job and silences
 * the rest, so a run of calls needs only one test of gr_ro_ok. */
#ifndef GR_RAGNAROK_JOB_H
#define GR_RAGNAROK_JOB_H

#include "grue/import.h"
#include "import.h"

#include <stdarg.h>

#define GR_RO_MAX_FILE (64 << 20)
#define GR_RO_MAX_READ (INT64_C(512) << 20)
#define GR_RO_MAX_DEPTH 64

/* Growing bytes, always followed by a zero. Start it as zero. */
typedef struct gr_ro_buffer {
    char *bytes;
    size_t length, capacity;
} gr_ro_buffer;

typedef struct gr_ro_job {
    grue_import_def def;
    grue_status status;
    struct gr_ro_block *blocks;
    int64_t bytes_read;
    gr_ro_buffer diagnostics; /* of grue_diagnostic */
    grue_import_counts counts;
} gr_ro_job;

static inline bool gr_ro_ok(const gr_ro_job *job) { return job->status == GRUE_OK; }
static inline bool gr_ro_hercules(const gr_ro_job *job) {
    return job->def.dialect == GRUE_DIALECT_HERCULES;
}
static inline const char *gr_ro_rules(const gr_ro_job *job) {
    return job->def.renewal ? "re" : "pre-re";
}

void gr_ro_job_end(gr_ro_job *job);

/* Zeroed, and kept until the job ends. Null means that the job has failed. */
void *gr_ro_alloc(gr_ro_job *job, size_t size);
/* These give "" on failure. */
const char *gr_ro_copy(gr_ro_job *job, gr_span span);
GR_FORMAT_AT(2) const char *gr_ro_format(gr_ro_job *job, const char *format, ...);

bool gr_ro_reserve(gr_ro_job *job, gr_ro_buffer *buffer, size_t more);
void gr_ro_append(gr_ro_job *job, gr_ro_buffer *buffer, const void *bytes, size_t size);
void gr_ro_vprint(gr_ro_job *job, gr_ro_buffer *buffer, const char *format, va_list list);
GR_FORMAT_AT(3) void gr_ro_print(gr_ro_job *job, gr_ro_buffer *buffer, const char *format, ...);
void gr_ro_release(gr_ro_job *job, gr_ro_buffer *buffer);

/* Both return false. The codes "limit" and "unreadable-file" choose their own status. */
GR_FORMAT_AT(4)
bool gr_ro_fail(gr_ro_job *job, grue_source source, const char *code, const char *format, ...);
GR_FORMAT_AT(4)
bool gr_ro_warn(gr_ro_job *job, grue_source source, const char *code, const char *format, ...);

/* ---- Input ---- */

typedef struct gr_ro_file {
    const char *path; /* with the root, as messages give it */
    gr_span bytes;
} gr_ro_file;

/* The one way in for every reader. `path` is from the root. False if the file is absent, which is
 * an error only when `needed_at` is given; a null file there stands for the file itself. */
bool gr_ro_read(gr_ro_job *job, const char *path, const grue_source *needed_at, gr_ro_file *file);
/* The same, as valid UTF-8 with LF line ends and no control characters but tabs. */
bool gr_ro_read_text(gr_ro_job *job, const char *path, const grue_source *needed_at,
                     gr_ro_file *file);

/* ---- A hash table from text, in any letter case, to pointers. Start it as zero. ---- */

typedef struct gr_ro_index {
    struct gr_ro_slot *slots;
    size_t capacity, count;
} gr_ro_index;

void *gr_ro_find(const gr_ro_index *index, const char *key);
void *gr_ro_find_id(const gr_ro_index *index, int64_t id);
void gr_ro_put(gr_ro_job *job, gr_ro_index *index, const char *key, void *value); /* keeps `key` */
void gr_ro_put_id(gr_ro_job *job, gr_ro_index *index, int64_t id, void *value);

#endif
