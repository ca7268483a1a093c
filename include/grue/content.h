/* Loading content into a pack: an immutable, compiled form that any number of worlds and threads
 * can share. Every pointer got from a pack lives as long as the pack. */
#ifndef GRUE_CONTENT_H
#define GRUE_CONTENT_H

#include "grue/schema.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grue_pack grue_pack;
typedef struct grue_diagnostics grue_diagnostics;
typedef struct grue_level_space grue_level_space; /* in space.h */

/* A place in a file. Lines and columns count from 1, columns in characters. */
typedef struct grue_source {
    const char *file; /* "stock:guard" for stock content, "--set" for an override */
    int32_t line, column;
} grue_source;

/* ---- Loading ---- */

typedef struct grue_load_def {
    size_t size;
    const grue_schema *schema; /* null for the core alone */
    const char *path;          /* content, or a map that a level reader knows */
    const char *text;          /* if given, stands in for the contents of `path` */
    const char *case_name;     /* the entry of `cases` to lay over the content, or null */
    const char *const *sets;   /* overrides: "creatures.sentry.hp=50" */
    int32_t set_count;
    grue_files files;
    grue_allocator allocator;
    bool lint; /* also warn of what is legal but probably a mistake, which takes longer */
} grue_load_def;

GRUE_API void grue_load_defaults(grue_load_def *def, size_t size);

/* On failure *pack is null. `diagnostics` may be null; otherwise it gets the errors and warnings,
 * or null if there are none, and the caller destroys it. */
GRUE_API grue_status grue_pack_load(const grue_load_def *def, grue_pack **pack,
                                    grue_diagnostics **diagnostics);
GRUE_API void grue_pack_destroy(grue_pack *pack);

typedef enum grue_severity { GRUE_SEVERITY_WARNING, GRUE_SEVERITY_ERROR } grue_severity;

typedef struct grue_diagnostic {
    grue_severity severity;
    const char *code; /* stable, for tests and tools: "unknown-key" */
    grue_source source;
    const char *message;
    const char *text; /* `file:line:column: message`, the source line and a caret, ready to print */
} grue_diagnostic;

/* These accept null, as an empty set. */
GRUE_API int32_t grue_diagnostics_count(const grue_diagnostics *diagnostics);
GRUE_API const grue_diagnostic *grue_diagnostics_get(const grue_diagnostics *diagnostics,
                                                     int32_t index);
GRUE_API void grue_diagnostics_destroy(grue_diagnostics *diagnostics);

/* ---- Names and fields ---- */

/* Kinds are named as in content: "creatures", "actions", "events", "states", "cases"... */
GRUE_API grue_id grue_pack_find(const grue_pack *pack, const char *kind, const char *name);
GRUE_API const char *grue_pack_name(const grue_pack *pack, const char *kind, grue_id id);
GRUE_API int32_t grue_pack_count(const grue_pack *pack, const char *kind);
/* A kind's number, as grue_value holds it, or -1; and back. */
GRUE_API int32_t grue_pack_kind(const grue_pack *pack, const char *kind);
GRUE_API const char *grue_pack_kind_name(const grue_pack *pack, int32_t kind);

/* The structs read for a type given to grue_schema_add_fields, indexed by id; a single struct for
 * "" and for a single section. It searches, so keep the result. */
GRUE_API const void *grue_pack_part(const grue_pack *pack, const char *section,
                                    const grue_type *type);
/* As grue_schema_type, and then the types holding the fields that this content declared. */
GRUE_API const grue_type *grue_pack_type(const grue_pack *pack, const char *section, int32_t index);

typedef struct grue_param {
    size_t size;
    const char *name;
    int32_t kind; /* if it takes a name, the number of that kind; otherwise -1 */
} grue_param;

/* A parameter of the goal, verb or output with this name. */
GRUE_API grue_status grue_pack_param(const grue_pack *pack, const char *name, int32_t index,
                                     grue_param *param, size_t size);

/* The content after every merge, stock included. */
GRUE_API const grue_node *grue_pack_root(const grue_pack *pack);
/* The path of each file that was read, then null. */
GRUE_API const char *grue_pack_file(const grue_pack *pack, int32_t index);

/* The name of each stock file ("guard.yaml"), then null; and the text of one, found by that name,
 * with or without its ending, or by that of a brain in it, or null. */
GRUE_API const char *grue_stock_name(int32_t index);
GRUE_API const char *grue_stock_text(const char *name);

/* ---- Content as written. All accept a null node. ---- */

typedef enum grue_node_type {
    GRUE_NODE_NULL,
    GRUE_NODE_SCALAR,
    GRUE_NODE_LIST,
    GRUE_NODE_MAP
} grue_node_type;

GRUE_API grue_node_type grue_node_type_of(const grue_node *node);
GRUE_API grue_source grue_node_source(const grue_node *node);
GRUE_API const char *grue_node_text(const grue_node *node); /* null unless a scalar */
GRUE_API int32_t grue_node_count(const grue_node *node);
GRUE_API const grue_node *grue_node_item(const grue_node *node, int32_t index);
GRUE_API const grue_node *grue_node_key(const grue_node *node, int32_t index);
GRUE_API const grue_node *grue_node_get(const grue_node *node, const char *key);

/* ---- For checks and level readers ---- */

/* The pack so far. A check may fill in derived members of its own parts. */
GRUE_API const grue_pack *grue_loader_pack(const grue_loader *loader);
GRUE_API void *grue_loader_part(grue_loader *loader, const char *section, const grue_type *type);
GRUE_API const grue_schema *grue_loader_schema(const grue_loader *loader);
GRUE_API const grue_allocator *grue_loader_allocator(const grue_loader *loader);
/* Zeroed memory that lives as long as the pack. If it returns null the load fails by itself. */
GRUE_API void *grue_loader_alloc(grue_loader *loader, size_t size);

/* Any error fails the load, which still goes on so as to find the others. Formats are printf's. */
GRUE_API void grue_loader_report(grue_loader *loader, grue_severity severity, const grue_node *node,
                                 const char *code, const char *format, ...);
GRUE_API void grue_loader_report_at(grue_loader *loader, grue_severity severity, grue_source source,
                                    const char *code, const char *format, ...);

/* Where a byte of a scalar's text stands in its file. */
GRUE_API grue_source grue_loader_source_at(const grue_loader *loader, const grue_node *node,
                                           size_t offset);

/* `path` as seen from the file `beside`, living as long as the pack. */
GRUE_API const char *grue_loader_path(grue_loader *loader, const char *beside, const char *path);
/* Reads a text file through the hook as UTF-8 ending in a zero byte, whatever byte order mark it
 * had. It lives until the load ends. A failure has been reported at `asked_at`, and gives null. */
GRUE_API const char *grue_loader_read(grue_loader *loader, const char *path, grue_source asked_at,
                                      size_t *size);

/* New nodes. Text is copied. On failure the load fails by itself; null is accepted throughout. */
GRUE_API grue_node *grue_loader_scalar(grue_loader *loader, grue_source source, const char *text);
GRUE_API grue_node *grue_loader_list(grue_loader *loader, grue_source source);
GRUE_API grue_node *grue_loader_map(grue_loader *loader, grue_source source);
/* Appends to a list (key null) or sets a key of a map. */
GRUE_API void grue_loader_put(grue_loader *loader, grue_node *parent, const char *key,
                              const grue_node *value);

/* Sizes the level and returns its cells, row by row and all floor, for the reader to fill with
 * terrains. Past the size limit it reports at `source` and returns null. */
GRUE_API uint8_t *grue_map_cells(grue_map *map, int64_t width, int64_t height, grue_source source);
/* In place of cells. `space` must live as long as the pack. One that lacks its size or a hook fails
 * the load, and gives GRUE_ERROR_ARGUMENT. */
GRUE_API grue_status grue_map_set_space(grue_map *map, const grue_level_space *space);
/* The cell value for an entry of `level.legend`, which the content or the reader's own content
 * defines. "." and "#" always exist. */
GRUE_API uint8_t grue_map_terrain(grue_map *map, const char *legend_key, grue_source source);
/* A map of sections (`actors`, `routes`, `level`...) that goes beneath the user's content. */
GRUE_API grue_node *grue_map_content(grue_map *map);
/* The user's content, merged but for `extends` and the map's own. */
GRUE_API const grue_node *grue_map_context(const grue_map *map);

/* ---- The level ---- */

typedef struct grue_terrain {
    bool solid;      /* blocks walking and sight */
    bool pit;        /* blocks walking only */
    bool opaque;     /* blocks sight only */
    bool door;       /* blocks both while shut */
    bool open;       /* a door's state at the start */
    bool locked;     /* a door that creatures cannot open */
    bool hiding;     /* searchers look here */
    double cover;    /* the height of low cover, which blocks walking and hides what is behind it */
    double height;   /* of the floor; a difference above grue_level.step cannot be walked */
    double loudness; /* multiplies the radius of footsteps */
    double muffle;   /* extra distance for a sound that passes through it while it is shut */
    double light;    /* its own ambient light, or negative for the level's */
    double reserved[2];
} grue_terrain;

enum { GRUE_TERRAIN_FLOOR, GRUE_TERRAIN_WALL };

typedef struct grue_level {
    int32_t width, height;        /* in cells; 0 when content has no level */
    double cell;                  /* the side of a cell */
    double light;                 /* ambient, 0 to 1 */
    double step;                  /* the greatest change of height that can be walked */
    const uint8_t *cells;         /* row by row; ids within "level.legend" */
    const grue_terrain *terrains; /* by that id */
    int32_t terrain_count;
    const grue_level_space *space; /* for a level that has no cells, but a shape of its own */
} grue_level;

GRUE_API const grue_level *grue_pack_level(const grue_pack *pack);

/* How long a round of turns is, and so `1turn`. */
GRUE_API grue_time grue_pack_round(const grue_pack *pack);

#ifdef __cplusplus
}
#endif
#endif
