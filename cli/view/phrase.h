/* The arena's records in plain words. */
#ifndef CLI_VIEW_PHRASE_H
#define CLI_VIEW_PHRASE_H

#include "scenario.h"

/* How much a record matters to a story. */
typedef enum cli_weight { CLI_NOISE, CLI_DETAIL, CLI_BLOW, CLI_TURNING_POINT } cli_weight;

cli_weight cli_record_weight(const grue_arena_record *record);
/* "gus goes from normal to confused". The caller frees it. */
char *cli_record_phrase(const grue_arena_record *record);
/* "1.55s", or "10min 2s". */
char *cli_time_text(char text[GRUE_NUMBER_TEXT], grue_time time);

#endif
