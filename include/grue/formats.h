/* The library grue_formats: levels from Moving AI, Tiled and LDtk files. See docs/maps.md. */
#ifndef GRUE_FORMATS_H
#define GRUE_FORMATS_H

#include "grue/content.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Lets `level: {file: ...}` name a map in any of these formats, and adds the fields `walls`,
 * `name` and `objects` to `level`. */
GRUE_API grue_status grue_formats_register(grue_schema *schema);

/* ---- Moving AI query files (.scen) ---- */

typedef struct grue_scen_query {
    int32_t start_x, start_y, goal_x, goal_y; /* cells */
    int32_t bucket;
    int32_t line;  /* where it stands in the file */
    double length; /* of the shortest path, as the file gives it */
} grue_scen_query;

typedef struct grue_scen_def {
    size_t size;
    const char *path;
    const grue_level *level; /* if a pack's is given, a query for another size is an error */
    grue_files files;
    grue_allocator allocator;
} grue_scen_def;

typedef struct grue_scen {
    size_t size;
    grue_scen_query *queries; /* in the order written */
    int32_t count;
    grue_allocator allocator;
    char error[1024]; /* `file:line:column: message` after a failure, otherwise empty */
} grue_scen;

GRUE_API void grue_scen_defaults(grue_scen_def *def, size_t size);

/* After a failure `scen` holds no queries, and needs no freeing. */
GRUE_API grue_status grue_scen_read(const grue_scen_def *def, grue_scen *scen, size_t size);
GRUE_API void grue_scen_free(grue_scen *scen);

#ifdef __cplusplus
}
#endif
#endif
