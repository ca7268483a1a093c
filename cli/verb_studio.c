#include "scenario.h"

#ifdef GRUE_HAS_STUDIO
#include "studio/session.h"

#include <fcntl.h>
#include <spawn.h>

extern char **environ;

static volatile sig_atomic_t stop;

static void on_signal(int number) { stop = number; }

static void open_browser(const char *url) {
#ifdef __APPLE__
    char *words[] = {"open", (char *)url, NULL};
#else
    char *words[] = {"xdg-open", (char *)url, NULL};
#endif
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (int stream = 0; stream < 3; stream++)
        posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
    pid_t child;
    if (posix_spawnp(&child, words[0], &quiet, NULL, words, environ) != 0)
        cli_line(stderr, "No browser could be started: open that address yourself.");
    posix_spawn_file_actions_destroy(&quiet);
}

/* A mistake in the first file is reported here, as by any verb, before there is a page to show it.
 */
static bool can_start(const cli_setup *setup) {
    const char *path = setup->args->operands[0];
    if (cli_is_recording(path)) {
        studio_tape tape;
        const char *problem = studio_tape_open(&tape, setup, path, NULL);
        if (problem) cli_error_in(path, "cannot replay it: %s", problem);
        studio_tape_close(&tape);
        return !problem;
    }
    cli_scenario scenario = {0};
    bool fine = cli_scenario_load(&scenario, setup, path, setup->case_name) &&
                cli_scenario_start(&scenario, setup);
    cli_scenario_free(&scenario);
    return fine;
}

static int serve(cli_setup *setup, int port) {
    studio_server *server = studio_server_start(port);
    if (!server) return CLI_BAD_INPUT;
    const char *url = studio_server_url(server);
    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (setup->args->json)
        cli_print_json(json_pack("{ss}", "url", url));
    else
        cli_line(stdout, "%s", url);
    (void)fflush(stdout);
    if (cli_is_terminal(stderr)) cli_line(stderr, "The studio is running. Ctrl+C stops it.");
    if (!cli_value(setup->args, "--no-open")) open_browser(url);
    return studio_run(setup, server, &stop);
}

static int run(const cli_args *args) {
    cli_setup setup;
    uint64_t port = 0;
    bool ready = cli_setup_read(&setup, args) && cli_whole(args, "--port", 0, 65535, &port) &&
                 can_start(&setup);
    int code = ready ? serve(&setup, (int)port) : CLI_BAD_INPUT;
    cli_setup_free(&setup);
    return code;
}
#else
static int run(const cli_args *args) {
    (void)args;
    return cli_error("this grue was built without the studio: install civetweb (on Debian, "
                     "libcivetweb-dev) and build it again with GRUE_STUDIO on");
}
#endif

static const cli_option options[] = {
    {"--port", "N", "listen on this port of 127.0.0.1; 0, the default, picks a free one"},
    {"--no-open", NULL, "only print the address, and start no browser"},
    {"--paused", NULL, "wait at the first tick"},
    {0},
};

const cli_verb cli_verb_studio = {
    .name = "studio",
    .usage = "FILE...",
    .summary = "Play, inspect, tune and rewind scenarios in a browser.",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = {options, cli_content_options, cli_scenario_options},
    .run = run,
};
