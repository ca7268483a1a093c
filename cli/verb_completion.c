/* grue completion: a script that teaches a shell the verbs and options. */
#include "describe/describe.h"
#include "verb.h"

#include <string.h>

static int run(const cli_args *args) {
    static const struct {
        const char *name;
        void (*write)(FILE *out);
    } shells[] = {{"bash", cli_write_bash}, {"zsh", cli_write_zsh}, {"fish", cli_write_fish}};
    cli_guess guess = {args->operands[0]};
    for (size_t i = 0; i < sizeof shells / sizeof *shells; i++) {
        cli_guess_offer(&guess, shells[i].name);
        if (strcmp(shells[i].name, guess.word) != 0) continue;
        cli_print_written(shells[i].write, args->json);
        return CLI_FINE;
    }
    return cli_unknown(&guess, "shell", "the shells are bash, zsh and fish");
}

const cli_verb cli_verb_completion = {
    .name = "completion",
    .usage = "bash|zsh|fish",
    .summary = "Print a script that completes this command in a shell.",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
