#include "view/terminal.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

void cli_terminal_enter(cli_terminal *terminal) {
    fputs("\033[?1049h\033[?25l\033[?7l", stdout); /* another screen, no cursor, no wrapping */
    terminal->reads_keys =
        tcgetpgrp(STDIN_FILENO) == getpgrp() && tcgetattr(STDIN_FILENO, &terminal->saved) == 0;
    if (!terminal->reads_keys) return;
    struct termios keys = terminal->saved;
    keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    keys.c_cc[VMIN] = 1;
    keys.c_cc[VTIME] = 0;
    keys.c_cc[VSUSP] = _POSIX_VDISABLE; /* Ctrl-Z would leave the shell on this screen */
    tcsetattr(STDIN_FILENO, TCSANOW, &keys);
}

void cli_terminal_leave(cli_terminal *terminal) {
    if (terminal->reads_keys) tcsetattr(STDIN_FILENO, TCSAFLUSH, &terminal->saved);
    fputs("\033[?7h\033[?25h\033[?1049l", stdout);
    fflush(stdout);
}

void cli_terminal_size(int *columns, int *rows) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_col || !size.ws_row) return;
    *columns = size.ws_col;
    *rows = size.ws_row;
}

char cli_terminal_wait(const cli_terminal *terminal, double seconds) {
    struct pollfd input = {STDIN_FILENO, POLLIN};
    char key = 0;
    if (poll(&input, terminal->reads_keys, (int)ceil(fmax(seconds, 0) * 1000)) <= 0) return 0;
    if (read(STDIN_FILENO, &key, 1) != 1) key = 'q'; /* the terminal has gone */
    return key;
}
