/* `grue run --watch`. Without a terminal it waits for nothing and prints only the last frame. */
#ifndef CLI_VIEW_WATCH_H
#define CLI_VIEW_WATCH_H

#include "reload.h"

#include <signal.h>

#define CLI_SLOWEST 0.01
#define CLI_FASTEST 1000.0

typedef struct cli_watch cli_watch;

/* It stops waiting once a signal handler sets *stop. */
cli_watch *cli_watch_create(const cli_scenario *scenario, cli_reloader *reloader, double speed,
                            const volatile sig_atomic_t *stop);
/* After each tick: draws, and waits until the next is due, reloading meanwhile if a file is
 * saved. False if the viewer has had enough. */
bool cli_watch_observe(cli_watch *watch);
/* Restores the terminal, leaves the last frame on it if asked, and frees the watch. */
void cli_watch_end(cli_watch *watch, bool show_last);

#endif
