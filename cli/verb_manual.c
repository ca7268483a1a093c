/* grue manual: the man page. */
#include "describe/describe.h"
#include "verb.h"

static int run(const cli_args *args) {
    cli_print_written(cli_write_manual, args->json);
    return CLI_FINE;
}

const cli_verb cli_verb_manual = {
    .name = "manual",
    .usage = "",
    .summary = "Print the man page of this command, in roff.",
    .run = run,
};
