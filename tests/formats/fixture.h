/* Loads maps from files held in memory, and looks at what came of the latest load. */
#ifndef TESTS_FORMATS_FIXTURE_H
#define TESTS_FORMATS_FIXTURE_H

#include "check.h"
#include "grue/formats.h"

/* Sets a file. In put_file each ' becomes ", to keep JSON readable here. Other paths are read
 * from the disk. */
void put_file(const char *path, const char *text);
void put_bytes(const char *path, const void *bytes, size_t size);
grue_files fixture_files(void);

/* An allocator that counts, and fails its n-th request; 0 for none. */
grue_allocator fixture_allocator(void);
void fail_allocation(int64_t n);
bool allocation_failed(void);
int64_t blocks_in_use(void);
/* The largest single request since the latest load began. */
size_t largest_allocation(void);

/* Loads `level: {file: PATH, OPTIONS}` beside the creatures sentry and thief. */
grue_status load(const char *path, const char *options);
/* Puts a file and loads it, which must succeed. */
void load_text(const char *path, const char *text, const char *options);
/* The same, but it must fail with one error that starts with `place` and holds `cause`. */
void refuse_text(const char *path, const char *text, const char *options, const char *place,
                 const char *cause);
void assert_error(const char *place, const char *cause);
int unload(void **state);

const grue_pack *loaded_pack(void);
const grue_terrain *terrain_at(int x, int y);
int count_unwalkable(void);
/* Rows between slashes: # solid, + door, ~ pit, c cover, o opaque, h hiding, . otherwise. */
const char *picture(void);
/* The content at a dotted path, in YAML's flow style; "" if absent. */
const char *content(const char *path);
/* The message of the one warning with this code; "" if there is none. */
const char *warning(const char *code);
int diagnostic_count(void);
void assert_holds(const char *text, const char *part);

/* Formats into one of a few buffers that are used in turn. */
__attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...);
/* Bytes as Tiled stores them. `compression` is "", "gzip", "zlib" or "zstd". */
const char *encode(const void *bytes, size_t size, const char *compression);

#endif
