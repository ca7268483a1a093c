/* What the two kinds of sweep share: the grid of cli/verb_sweep.c and the search of find.c. */
#ifndef CLI_ANALYSIS_SWEEP_H
#define CLI_ANALYSIS_SWEEP_H

#include "analysis/range.h"
#include "analysis/trial.h"

typedef struct cli_sweep {
    const cli_args *args;
    cli_batch batch;
    json_t *cases, *only;
    json_t *definitions; /* of --measure, as overrides */
    cli_range *ranges;
    int32_t range_count;
    cli_scenario base; /* the first case, with no range applied */
    bool automatic;    /* no measure is named */
    bool whole;        /* the last range takes only whole numbers */
} cli_sweep;

/* Loads a case with a value for each range. A quiet load reports nothing. */
bool cli_sweep_load(const cli_sweep *sweep, cli_scenario *scenario, const char *case_name,
                    const char *const *values, bool quiet);
/* --find. Returns the exit code. */
int cli_sweep_find(cli_sweep *sweep);

#endif
