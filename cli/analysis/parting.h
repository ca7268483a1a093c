/* Two versions of a scenario, played side by side with one seed. */
#ifndef CLI_ANALYSIS_PARTING_H
#define CLI_ANALYSIS_PARTING_H

#include "analysis/batch.h"

/* A new object that gives, for each actor who ever acts differently, the first time it does:
 * `actor`, `creature`, `player`, `time`, `seed`, and what it did in `old` and `new`. Any thread may
 * call it. Null if a version could not be played. */
json_t *cli_partings(const cli_batch *batch, const grue_pack *old, const grue_pack *new,
                     int32_t run);

#endif
