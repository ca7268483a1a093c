/* Charts in SVG: panels one above another, over the same evenly spaced x. */
#ifndef CLI_ANALYSIS_CHART_H
#define CLI_ANALYSIS_CHART_H

#include "output.h"

/* NaN leaves a gap. */
typedef struct cli_point {
    double value, low, high;
} cli_point;

typedef struct cli_panel {
    const char *title;
    const char *unit;  /* "%" shows shares from 0 to 100 */
    bool stacked;      /* otherwise lines, with their intervals */
    json_t *names;     /* of the series */
    cli_point *points; /* series by series, one for each x */
} cli_panel;

void cli_chart(FILE *out, const char *x_title, const json_t *x_labels, const cli_panel *panels,
               size_t count);

#endif
