/* Part of the library grue_formats: turns the monster tables of an rAthena or Hercules server into
 * content. It reads through the host's hooks and writes nothing. See docs/import.md. */
#ifndef GRUE_IMPORT_H
#define GRUE_IMPORT_H

#include "grue/content.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grue_import grue_import;

typedef enum grue_dialect { GRUE_DIALECT_RATHENA, GRUE_DIALECT_HERCULES } grue_dialect;

/* Converts one line that is not UTF-8. Returns the bytes written to `out`, or -1 if it cannot. */
typedef int64_t grue_recode_fn(void *user, const char *line, size_t size, char *out,
                               size_t capacity);

#define GRUE_IMPORT_MAX_PLAYERS 100000

typedef struct grue_import_def {
    size_t size;
    grue_dialect dialect;
    bool renewal;                   /* the rule set `re`, and otherwise `pre-re` */
    const char *root;               /* the folder that holds `db` */
    const char *map;                /* null for the monsters alone */
    const char *const *spawn_lists; /* the files to search for that map's spawns, from the root */
    int32_t spawn_list_count;
    int32_t players;        /* how many to add to the map */
    grue_recode_fn *recode; /* null reads such lines as Windows-1252, with a warning */
    void *recode_user;
    grue_files files;
    grue_allocator allocator;
} grue_import_def;

GRUE_API void grue_import_defaults(grue_import_def *def, size_t size);

/* *import is null after GRUE_ERROR_ARGUMENT and GRUE_ERROR_MEMORY. After any other failure it has
 * no files, and its last diagnostic is the error. The caller destroys it. */
GRUE_API grue_status grue_import_run(const grue_import_def *def, grue_import **import);
GRUE_API void grue_import_destroy(grue_import *import);

/* What these return lives as long as the import. Past the last index they return null. */
typedef struct grue_import_file {
    const char *name; /* "main.yaml" comes first */
    const char *text; /* UTF-8, ending in a zero byte */
    size_t length;
} grue_import_file;

GRUE_API const grue_import_file *grue_import_file_get(const grue_import *import, int32_t index);

#define GRUE_IMPORT_MAX_WARNINGS 10000 /* more are counted but not kept */
GRUE_API const grue_diagnostic *grue_import_diagnostic(const grue_import *import, int32_t index);

typedef struct grue_import_counts {
    int32_t creatures, skills; /* as written: `skills` counts rows */
    int32_t skipped_rows;      /* skill rows that were read and not written */
    int32_t spawned;           /* monsters that the map starts with */
    int32_t width, height, solid;
    int32_t warnings;
} grue_import_counts;

GRUE_API const grue_import_counts *grue_import_summary(const grue_import *import);

#ifdef __cplusplus
}
#endif
#endif
