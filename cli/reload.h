/* Reloads a running scenario when any of its files is saved. Files are polled by name, so an editor
 * may write a new one and rename it. */
#ifndef CLI_RELOAD_H
#define CLI_RELOAD_H

#include "scenario.h"

typedef struct cli_reloader cli_reloader;

/* Gets a line about each outcome: the errors, or what the reload had to change. */
typedef void cli_reload_news(void *user, const char *line);

cli_reloader *cli_reloader_create(const cli_setup *setup, cli_scenario *scenario);
void cli_reloader_destroy(cli_reloader *reloader);

/* Cheap enough to call between any two ticks. The scenario may have a new pack afterwards. */
void cli_reloader_poll(cli_reloader *reloader, cli_reload_news *news, void *user);

#endif
