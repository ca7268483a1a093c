/* A scenario's `measures`: numbers that a designer wants to know over many runs. They are part of
 * the arena's content, in the library grue_arena; whoever plays the runs adds them up. */
#ifndef GRUE_MEASURES_H
#define GRUE_MEASURES_H

#include "grue/arena.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum grue_measure_kind {
    GRUE_MEASURE_RATE,  /* the share of runs with a matching event, or in which `value` holds */
    GRUE_MEASURE_TIME,  /* when the first one came, in the runs that had one */
    GRUE_MEASURE_COUNT, /* how many came */
    GRUE_MEASURE_SHARE, /* how they divide among the values of the key `by` */
    GRUE_MEASURE_VALUE  /* what `value` is at the end */
} grue_measure_kind;

typedef struct grue_measure_info {
    size_t size;
    const char *name;
    grue_source source;
    grue_measure_kind kind;
    const grue_expr *value; /* null for a measure of events */
    const char *by;
    const char *option;       /* the one value of `by` that is wanted, or null for each */
    double at_least, at_most; /* what a test asks of it; infinite if nothing */
    int32_t seeds;            /* how many runs that test takes */
} grue_measure_info;

/* In the order written. GRUE_ERROR_NOT_FOUND past the last. */
GRUE_API grue_status grue_pack_measure(const grue_pack *pack, int32_t index,
                                       grue_measure_info *measure, size_t size);
/* Whether a record is one of the events that the measure at `index` is about. */
GRUE_API bool grue_measure_matches(const grue_pack *pack, int32_t index,
                                   const grue_arena_record *record);

#ifdef __cplusplus
}
#endif
#endif
