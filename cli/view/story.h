/* What `grue run` prints: as much of what happened as fits a screen, and totals for the rest. */
#ifndef CLI_VIEW_STORY_H
#define CLI_VIEW_STORY_H

#include "scenario.h"

typedef struct cli_story cli_story;

#define CLI_MULTITUDE 10000 /* actors, whose events are not told unless asked for */

cli_story *cli_story_create(bool has_events);
void cli_story_observe(cli_story *story, const cli_scenario *scenario); /* after each tick */
void cli_story_print(const cli_story *story, const cli_scenario *scenario);
void cli_story_destroy(cli_story *story);

#endif
