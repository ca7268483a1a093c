/* Whole scenarios for the benchmarks: content made in memory, and timed ticks of the arena. */
#ifndef BENCH_STAGE_H
#define BENCH_STAGE_H

#include "bench.h"
#include "content.h"
#include "grue/arena.h"
#include "grue/import.h"

/* The level repeated `across` by `down` times, as the text of a Moving AI map. The caller frees it.
 */
char *bench_tiled_map(const grue_level *level, int32_t across, int32_t down);

/* Each makes `actors` of them at one density, whatever their number. `more` is further content.
 * The monsters are rAthena's, with one player to every hundred: on a field where they only wander
 * until they are struck, and as hunters in a dungeon, where most attack on sight. */
bool bench_guards(const bench *self, bench_content *content, int32_t actors, const char *more);
bool bench_monsters(const bench *self, bench_content *content, int32_t actors, const char *more);
bool bench_hunters(const bench *self, bench_content *content, int32_t actors, const char *more);
/* An import, as files in memory. Free them with bench_free_files. `map` may be null. */
bool bench_import(const bench *self, bench_files *files, grue_dialect dialect, bool renewal,
                  const char *map);

typedef struct bench_run {
    grue_arena *arena;
    bench_meter meter;
    size_t empty; /* the bytes that it took before it had actors */
} bench_run;

/* `jobs` may be null; only then is memory counted. */
bool bench_start(bench_run *run, const grue_pack *pack, const grue_jobs *jobs,
                 grue_trace_level trace);
void bench_stop(bench_run *run);
/* Plays ticks, and writes the seconds that each took if `times` is given. */
bool bench_play(bench_run *run, int32_t ticks, double *times);

#endif
