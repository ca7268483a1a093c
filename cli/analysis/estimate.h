/* From the outcomes of runs to estimates with 95% intervals.
 *
 * Every measure is a ratio of two sums over the runs, so that the events of one run, which are not
 * independent, count as one sample. A rate has Wilson's interval, and the rest Student's. */
#ifndef CLI_ANALYSIS_ESTIMATE_H
#define CLI_ANALYSIS_ESTIMATE_H

#include "analysis/chart.h"
#include "grue/measures.h"

/* A column is [kind, measure, option or null]. This adds to an object, by name, those in an array
 * of outcomes that it lacks. A share gives `measure.option` for each option that came up. */
void cli_add_columns(json_t *columns, const json_t *outcomes);
grue_measure_kind cli_column_kind(const json_t *column);
const char *cli_column_measure(const json_t *column);
const char *cli_kind_unit(grue_measure_kind kind); /* "%", "s" or "" */

typedef struct cli_estimate {
    cli_point point; /* NaN where there are too few runs to say */
    int32_t runs;    /* those that had something to measure */
} cli_estimate;

cli_estimate cli_estimate_of(const json_t *column, const json_t *outcomes);
/* Whether it differs between two arrays of outcomes, paired by seed, at the 1% level. */
bool cli_has_moved(const json_t *column, const json_t *before, const json_t *after);

/* "42%", "1.5s" or "-". */
char *cli_figure(char text[GRUE_NUMBER_TEXT + 2], grue_measure_kind kind, double number);
/* "42% (33% to 52%)". The caller frees it. */
char *cli_estimate_text(grue_measure_kind kind, cli_estimate estimate);
json_t *cli_json_estimate(grue_measure_kind kind, cli_estimate estimate);

#endif
