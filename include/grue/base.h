/* What every other Grue header uses: results, handles, the host's hooks, and maths that gives the
 * same bits everywhere. Angles are degrees and times microseconds. Distances are metres with z up,
 * but see units.h. */
#ifndef GRUE_BASE_H
#define GRUE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A game that links the Windows DLLs may define GRUE_SHARED; CMake's targets do. */
#if defined(_WIN32) && defined(GRUE_BUILD_SHARED)
#define GRUE_API __declspec(dllexport)
#elif defined(_WIN32) && defined(GRUE_SHARED)
#define GRUE_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GRUE_API __attribute__((visibility("default")))
#else
#define GRUE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define GRUE_VERSION "0.1.0"

/* The library's version, to compare with GRUE_VERSION. */
GRUE_API const char *grue_version(void);

typedef enum grue_status {
    GRUE_OK,
    GRUE_ERROR_ARGUMENT,  /* null, not finite, out of range, or a definition without defaults */
    GRUE_ERROR_MEMORY,    /* an allocation failed; the object is still usable */
    GRUE_ERROR_STALE,     /* the handle's actor is gone */
    GRUE_ERROR_NOT_FOUND, /* nothing has that name or id, or an index is past the last */
    GRUE_ERROR_CONTENT,   /* the diagnostics say what is wrong */
    GRUE_ERROR_FILE,      /* a file could not be read or written */
    GRUE_ERROR_LIMIT,     /* past a stated limit */
    GRUE_ERROR_BUSY,      /* not allowed from inside a step, or a recording has begun */
    GRUE_ERROR_DATA       /* a save or recording that is damaged, or in a later format */
} grue_status;

/* A short English phrase; static. */
GRUE_API const char *grue_status_text(grue_status status);

typedef int64_t grue_time; /* microseconds */
#define GRUE_SECOND INT64_C(1000000)
#define GRUE_NEVER INT64_MAX

typedef struct grue_vec3 {
    float x, y, z;
} grue_vec3;

/* An actor in one world. All zero means nobody. */
typedef struct grue_actor {
    uint32_t slot;
    uint32_t generation;
} grue_actor;

/* The index of a name within its kind ("creatures", "actions"...) in one pack. */
typedef int32_t grue_id;
#define GRUE_NONE (-1)

/* Behaves as realloc, and frees when size is 0. All zero means the C library's allocator. It must
 * outlive all that is made with it, and be thread-safe if the world is given jobs. */
typedef struct grue_allocator {
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} grue_allocator;

/* Allocates, resizes or (size 0) frees through an allocator, which may be null. */
GRUE_API void *grue_resize(const grue_allocator *allocator, void *block, size_t size);

/* For a library on top of Grue, whose structs start with their size so that they can grow.
 * `take` copies a caller's struct over ours, which holds the defaults; it is false if the caller
 * skipped the defaults function. `give` fills a caller's struct of `size` bytes and stamps that
 * size on it. Each leaves out the members that the other side lacks. */
GRUE_API bool grue_sized_take(void *ours, size_t our_size, const void *theirs);
GRUE_API grue_status grue_sized_give(void *theirs, size_t size, const void *ours, size_t our_size);

/* How content is read. Paths are UTF-8. All zero means the C library's files. */
typedef struct grue_files {
    void *(*open)(void *user, const char *path); /* null if it cannot be opened */
    int64_t (*read)(void *user, void *file, void *buffer, size_t size); /* 0 at the end, -1 error */
    void (*close)(void *user, void *file);
    void *user;
} grue_files;

/* The C library's files, taking UTF-8 paths on Windows too: for a hook to fall back on. Static. */
GRUE_API const grue_files *grue_standard_files(void);

/* The host's threads. `run` calls task(data, i, worker) once for each i below count, and returns
 * when all are done. `worker` is below `workers`, and no two running calls share one. */
typedef void grue_task_fn(void *data, int32_t index, int32_t worker);
typedef struct grue_jobs {
    void (*run)(void *user, grue_task_fn *task, void *data, int32_t count);
    int32_t workers; /* 1 to 256 */
    void *user;
} grue_jobs;

/* Trigonometry in degrees, from basic arithmetic alone: libm's differs between platforms. */
GRUE_API double grue_sin(double degrees);
GRUE_API double grue_cos(double degrees);
GRUE_API double grue_atan2(double y, double x);  /* in (-180, 180] */
GRUE_API double grue_wrap_angle(double degrees); /* into (-180, 180] */
GRUE_API double grue_exp(double x);
GRUE_API double grue_log(double x);

/* A counter-based stream: the n-th draw depends only on the key and n. */
typedef struct grue_random {
    uint64_t key;
    uint64_t counter;
} grue_random;

/* Content's `4..8`. A plain number has low == high. */
typedef struct grue_roll {
    double low, high;
    bool whole; /* only whole numbers come up */
} grue_roll;

GRUE_API grue_random grue_random_stream(uint64_t seed, const char *name);
GRUE_API uint64_t grue_random_next(grue_random *random);
GRUE_API double grue_random_unit(grue_random *random); /* in [0, 1) */
/* Draws nothing when low == high. */
GRUE_API double grue_random_roll(grue_random *random, grue_roll roll);

/* 64-bit hashing, the same on every platform. Start from 0 and chain. Not cryptographic. */
GRUE_API uint64_t grue_hash_bytes(uint64_t hash, const void *bytes, size_t size);
GRUE_API uint64_t grue_hash_word(uint64_t hash, uint64_t word);

/* Reads a decimal number whatever the locale. Returns the bytes used, 0 if there is none. */
GRUE_API size_t grue_parse_number(const char *text, size_t length, double *number);

/* Writes a number with at most `decimals` (0 to 9) decimals and no trailing zeros, whatever the
 * locale. Returns `text`. */
#define GRUE_NUMBER_TEXT 40
GRUE_API char *grue_format_number(char text[GRUE_NUMBER_TEXT], double number, int32_t decimals);

#ifdef __cplusplus
}
#endif
#endif
