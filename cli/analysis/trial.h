/* One run, measured. Its outcome is a JSON object, so that a shard can hold it as it is. Each
 * measure's name gives [kind, number], or for a share [kind, {value: count}, option or null]. A
 * time is absent from a run without its event, and so may be a rate or count of 0. */
#ifndef CLI_ANALYSIS_TRIAL_H
#define CLI_ANALYSIS_TRIAL_H

#include "analysis/batch.h"
#include "grue/measures.h"

#define CLI_EXPECT_MEASURE "expect" /* the rate at which all of `expect` passes */

typedef struct cli_trial {
    const grue_pack *pack;
    int32_t run;
    bool automatic; /* also measure each creature's states, actions and deaths */
    bool heat;
    /* The caller releases these two. */
    json_t *outcome;
    json_t *cells; /* with `heat`: the index of each cell that a player was in, to whether seen */
    grue_status status;
} cli_trial;

/* Plays them on every core, and reports the first that could not be played. */
bool cli_trials_play(cli_batch *batch, const char *path, cli_trial *trials, int32_t count);
/* A new array of the outcomes of the first `seeds` runs, or null after a report. */
json_t *cli_outcomes(cli_batch *batch, const cli_scenario *scenario, int32_t seeds, bool automatic);

/* Whose doing a record is: all zero for nobody. */
grue_arena_body cli_body_named(const grue_arena *arena, const char *name);
const char *cli_record_text(const grue_arena_record *record, const char *key); /* or null */

#endif
