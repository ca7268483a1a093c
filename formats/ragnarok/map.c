/* Terrain: rAthena's caches of many maps, and Hercules' files of one. */
#include "tables.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#define MAX_SIDE 8192
#define SHAPE 8 /* bytes: the width, the height and the stream's length */

static uint32_t little(const char *bytes, int size) {
    uint32_t value = 0;
    while (size--) value = value << 8 | (uint8_t)bytes[size];
    return value;
}

static bool damaged(gr_ro_job *job, const gr_ro_file *file, const char *how) {
    return gr_ro_fail(job, (grue_source){file->path}, "bad-map", "the map cache is damaged: %s",
                      how);
}

static void *zlib_alloc(void *job, unsigned count, unsigned size) {
    return gr_ro_alloc(job, (size_t)count * size);
}

static void zlib_free(void *job, void *block) {
    (void)job;
    (void)block;
}

/* The output is exactly the map's size, so a stream cannot blow up. */
static bool inflate_cells(gr_ro_job *job, gr_span packed, gr_ro_map *map) {
    z_stream stream = {.next_in = (const Bytef *)packed.text,
                       .avail_in = (uInt)packed.length,
                       .avail_out = (uInt)(map->width * map->height),
                       .zalloc = zlib_alloc,
                       .zfree = zlib_free,
                       .opaque = job};
    stream.next_out = map->cells = gr_ro_alloc(job, stream.avail_out);
    if (!map->cells || inflateInit(&stream) != Z_OK) return false;
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}

/* The stream that follows the shape at `at`. */
static bool stream_at(gr_ro_job *job, const gr_ro_file *file, size_t at, gr_span *stream) {
    size_t size = file->bytes.length;
    if (at + SHAPE > size || little(file->bytes.text + at + 4, 4) > size - at - SHAPE) {
        damaged(job, file, "it is cut short");
        return false;
    }
    *stream = (gr_span){file->bytes.text + at + SHAPE, little(file->bytes.text + at + 4, 4)};
    return true;
}

static void read_cells(gr_ro_tables *tables, const gr_ro_file *file, gr_span stream) {
    gr_ro_job *job = tables->job;
    gr_ro_map *map = &tables->map;
    map->width = (int16_t)little(stream.text - SHAPE, 2);
    map->height = (int16_t)little(stream.text - SHAPE + 2, 2);
    if (map->width > MAX_SIDE || map->height > MAX_SIDE)
        gr_ro_fail(job, (grue_source){file->path}, "limit",
                   "the map is %d x %d cells, past the limit of 8192 x 8192", map->width,
                   map->height);
    else if (map->width < 1 || map->height < 1)
        damaged(job, file, "the map has no cells");
    else if (!inflate_cells(job, stream, map))
        damaged(job, file, "the cells do not unpack to the map's size");
    if (!gr_ro_ok(job)) return;
    int32_t strange = 0;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        strange += map->cells[i] > 6;
        if (map->cells[i] > 6) map->cells[i] = GR_RO_WALL;
        job->counts.solid += map->cells[i] == GR_RO_WALL || map->cells[i] == GR_RO_GAP;
    }
    if (strange)
        gr_ro_warn(job, (grue_source){file->path}, "bad-map",
                   "%d cells are of no known type, and become walls", strange);
    job->counts.width = map->width;
    job->counts.height = map->height;
}

static bool search_cache(gr_ro_tables *tables, const char *path) {
    enum { HEADER = 8, NAME = 12 };
    gr_ro_file file;
    if (!gr_ro_read(tables->job, path, NULL, &file) || !file.bytes.length) return false;
    if (file.bytes.length < HEADER) return damaged(tables->job, &file, "it is cut short");
    size_t at = HEADER;
    gr_span stream;
    for (uint32_t left = little(file.bytes.text + 4, 2);
         left > 0 && stream_at(tables->job, &file, at + NAME, &stream); left--) {
        char name[NAME + 1] = {0};
        memcpy(name, file.bytes.text + at, NAME);
        if (!strcmp(name, tables->job->def.map)) {
            read_cells(tables, &file, stream);
            return true;
        }
        at += NAME + SHAPE + stream.length;
    }
    return false;
}

static bool read_single(gr_ro_tables *tables, const char *path) {
    enum { VERSION_AND_DIGEST = 18 }; /* zlib's own checksum does the digest's work */
    gr_ro_file file;
    gr_span stream;
    if (!gr_ro_read(tables->job, path, NULL, &file) ||
        !stream_at(tables->job, &file, VERSION_AND_DIGEST, &stream))
        return false;
    if (little(file.bytes.text, 2) != 1) return damaged(tables->job, &file, "its version is not 1");
    read_cells(tables, &file, stream);
    return true;
}

void gr_ro_read_map(gr_ro_tables *tables) {
    gr_ro_job *job = tables->job;
    const char *name = job->def.map, *rules = gr_ro_rules(job);
    grue_source root = {job->def.root};
    if (strpbrk(name, "/\\:")) {
        gr_ro_fail(job, root, "unknown-map", "'%s' is a path, not the name of a map", name);
    } else if (gr_ro_hercules(job)) {
        const char *path = gr_ro_format(job, "maps/%s/%s.mcache", rules, name);
        if (!read_single(tables, path))
            gr_ro_fail(job, root, "unknown-map", "there is no map '%s': %s is missing", name, path);
    } else if (!search_cache(tables, "db/import/map_cache.dat") &&
               !search_cache(tables, gr_ro_format(job, "db/%s/map_cache.dat", rules)) &&
               !search_cache(tables, "db/map_cache.dat")) {
        gr_ro_fail(job, root, "unknown-map",
                   "there is no map '%s' in a map_cache.dat of db/import, db/%s or db", name,
                   rules);
    }
}
