/* Clocks, and the allocator that counts. */
#include "bench.h"

#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double bench_now(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
double bench_wall(void) { return seconds_on(CLOCK_MONOTONIC); }

/* Counts for Grue's own allocator. Each block is preceded by its size. */
static void *metered(void *user, void *block, size_t size) {
    enum { HEADER = 16 };
    bench_meter *meter = user;
    size_t *old = block ? (size_t *)(void *)((char *)block - HEADER) : NULL;
    size_t before = old ? *old : 0;
    size_t *fresh = grue_resize(NULL, old, size ? size + HEADER : 0);
    if (size && !fresh) return NULL;
    meter->bytes += size - before;
    meter->calls += size > 0;
    if (meter->bytes > meter->peak) meter->peak = meter->bytes;
    if (!fresh) return NULL;
    *fresh = size;
    return (char *)fresh + HEADER;
}

grue_allocator bench_allocator(bench_meter *meter) { return (grue_allocator){metered, meter}; }
