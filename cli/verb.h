/* A verb of the command, and its arguments. To add one, define `const cli_verb cli_verb_NAME` in
 * cli/verb_NAME.c: the build lists it, and --help, --json and the parsing come with that. */
#ifndef CLI_VERB_H
#define CLI_VERB_H

#include "output.h"

enum { CLI_FINE, CLI_DIFFERENT, CLI_BAD_INPUT }; /* exit codes */

typedef struct cli_option {
    const char *name;  /* "--seed"; null ends a table */
    const char *value; /* null for a switch; the shells complete FILE, DIR and "one|other" */
    const char *help;  /* a phrase, in lower case */
    const char *alias; /* "-o" */
} cli_option;

typedef struct cli_given {
    const cli_option *option;
    const char *value;
} cli_given;

typedef struct cli_args {
    const char **operands;
    int32_t operand_count;
    cli_given *given; /* in the order typed */
    int32_t given_count;
    bool json;
} cli_args;

#define CLI_OPTION_TABLES 3
#define CLI_ANY_NUMBER INT32_MAX

typedef struct cli_verb {
    const char *name;
    const char *usage;   /* what follows the name: "MAP --scen FILE" */
    const char *summary; /* one sentence */
    int32_t min_operands, max_operands;
    const cli_option *options[CLI_OPTION_TABLES];
    /* Returns the exit code. With --json it calls cli_print_json once, unless it fails. */
    int (*run)(const cli_args *args);
} cli_verb;

extern const cli_verb *const cli_verbs[]; /* ends with null */

/* The verb's options and then the common ones; null past the last. */
const cli_option *cli_option_at(const cli_verb *verb, int32_t index);

/* Reads the words after the verb, reporting a mistake. Free the arguments either way. */
bool cli_args_parse(const cli_verb *verb, int count, char **words, cli_args *args);
void cli_args_free(cli_args *args);
void cli_verb_help(const cli_verb *verb, bool json);

/* The last value given for an option, "" for a switch that is on, or null. */
const char *cli_value(const cli_args *args, const char *name);

/* Each leaves *out alone if the option is absent, and reports a bad value and returns false. */
bool cli_whole(const cli_args *args, const char *name, uint64_t min, uint64_t max, uint64_t *out);
bool cli_number(const cli_args *args, const char *name, double min, double max, double *out);
/* A time as content writes it; `round` is the length of `1turn`. */
bool cli_time(const cli_args *args, const char *name, grue_time round, grue_time *out);

/* Finds what a mistyped word meant. Start with {word}, and offer each candidate. */
typedef struct cli_guess {
    const char *word;
    const char *best; /* null while nothing is near */
    size_t distance;
} cli_guess;

void cli_guess_offer(cli_guess *guess, const char *candidate);
/* Reports "unknown NOUN 'word'", then the guess or else `advice`. Returns CLI_BAD_INPUT. */
int cli_unknown(const cli_guess *guess, const char *noun, const char *advice);

#endif
