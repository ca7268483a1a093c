/* A sweep's runs, as one JSON object. A shard is the same object with only its own runs, so the
 * report of a merge is made by the same code from the same numbers as that of an unsplit sweep.
 *
 *   plan    what every shard shares: `content` (a hash), `seeds`, `axes` (each a `name` and its
 *           `values`; the first varies slowest), `only` (measures to report), `automatic` and
 * perhaps `level` runs    the outcome of each, point by point and then seed by seed; null if not
 * played heat    for each cell that a player was in: [runs in which it was, runs in which it was
 * seen]
 */
#ifndef CLI_ANALYSIS_SURVEY_H
#define CLI_ANALYSIS_SURVEY_H

#include "verb.h"

#define CLI_SURVEY_FORMAT 1

size_t cli_survey_points(const json_t *plan); /* saturates */
/* The value that an axis has at a point. */
const char *cli_survey_value(const json_t *plan, size_t point, size_t axis);
void cli_survey_add_heat(json_t *heat, const char *cell, int64_t visits, int64_t sightings);

/* Writes one shard's runs. */
void cli_shard_write(FILE *out, json_t *survey);
/* Reads the operands as shards. Null, after a report, unless they make one whole sweep. */
json_t *cli_shards_merge(const cli_args *args);

/* The table or JSON, and the files of --csv, --svg and --heat. `inputs` may be null. */
bool cli_survey_report(const json_t *survey, const cli_args *args, const grue_pack *inputs);
/* Reports a name that is neither a column nor its measure. */
bool cli_survey_check_names(const json_t *only, json_t *columns);

/* The plan's `level`, and the picture of where players were seen on it. */
json_t *cli_heat_level(const grue_pack *pack);
void cli_heat_draw(FILE *out, const json_t *level, json_t *heat);

#endif
