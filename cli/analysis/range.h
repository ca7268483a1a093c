/* What --over says: `NAME=0..12m`, `NAME=0..12m:25` or `NAME=a,b,c`. */
#ifndef CLI_ANALYSIS_RANGE_H
#define CLI_ANALYSIS_RANGE_H

#include "output.h"

#define CLI_MAX_STEPS 10000

typedef struct cli_range {
    char *name;
    char **values; /* as content would write them */
    int32_t count;
    bool listed;
    double low, high; /* unless listed, in `unit` */
    const char *unit;
} cli_range;

/* A number and perhaps a unit, in metres, seconds or degrees. `round` is the length of a turn. */
bool cli_quantity(const char *text, grue_time round, double *number);
/* The length of the unit at `text`, which may be 0, and what it is in those. A turn is `round`. */
size_t cli_unit_at(const char *text, grue_time round, double *scale);

/* Reports a mistake. Without a count it takes about `steps`, at round numbers if it can. Free the
 * range either way. */
bool cli_range_read(cli_range *range, const char *text, int32_t steps);
/* Rounds the values of a span to whole numbers, and drops repeats. */
void cli_range_make_whole(cli_range *range);
char *cli_range_text(const cli_range *range, double number); /* the caller frees it */
void cli_range_free(cli_range *range);

#endif
