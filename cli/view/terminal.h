/* Taking over the terminal for an animation, and giving it back. */
#ifndef CLI_VIEW_TERMINAL_H
#define CLI_VIEW_TERMINAL_H

#include <stdbool.h>
#include <termios.h>

typedef struct cli_terminal {
    struct termios saved;
    bool reads_keys;
} cli_terminal;

void cli_terminal_enter(cli_terminal *terminal);
void cli_terminal_leave(cli_terminal *terminal);
/* Leaves them alone if standard output has no size. */
void cli_terminal_size(int *columns, int *rows);
/* Waits at most that long, and returns the key pressed or 0. A signal ends the wait. */
char cli_terminal_wait(const cli_terminal *terminal, double seconds);

#endif
