/* The grue command: finds the verb and runs it. */
#include "verb.h"

#include <string.h>

static bool wants_json(int count, char **words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (!strcmp(words[i], "--json")) return true;
    return false;
}

static void print_verbs(FILE *stream) {
    fputs("usage: grue VERB [arguments]\n\n"
          "Checks, runs and explains the minds of game creatures.\n\n",
          stream);
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++) {
        fputs("  ", stream);
        cli_pad(stream, CLI_BOLD, (*verb)->name, 12);
        cli_line(stream, "%s", (*verb)->summary);
    }
    fputs("\nEvery verb has --help and --json. grue --version prints the version.\n"
          "Exit codes: 0 fine, 1 a test failed or a difference was found, 2 bad input.\n",
          stream);
}

static int help(bool json) {
    if (!json) {
        print_verbs(stdout);
        return CLI_FINE;
    }
    json_t *verbs = json_object();
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++)
        json_object_set_new(verbs, (*verb)->name, json_string((*verb)->summary));
    cli_print_json(json_pack("{so}", "verbs", verbs));
    return CLI_FINE;
}

static int version(bool json) {
    if (json)
        cli_print_json(json_pack("{ss}", "version", grue_version()));
    else
        printf("grue %s\n", grue_version());
    return CLI_FINE;
}

static const cli_verb *find_verb(const char *name) {
    cli_guess guess = {name};
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++) {
        if (!strcmp((*verb)->name, name)) return *verb;
        cli_guess_offer(&guess, (*verb)->name);
    }
    cli_guess_offer(&guess, "--help");
    cli_guess_offer(&guess, "--version");
    cli_unknown(&guess, "verb", "see grue --help");
    return NULL;
}

static int run_verb(const char *name, int count, char **words, bool json, bool explain) {
    const cli_verb *verb = find_verb(name);
    if (!verb) return CLI_BAD_INPUT;
    if (explain) {
        cli_verb_help(verb, json);
        return CLI_FINE;
    }
    cli_args args;
    int code = cli_args_parse(verb, count, words, &args) ? CLI_FINE : CLI_BAD_INPUT;
    args.json = json;
    if (code == CLI_FINE && cli_value(&args, "--help"))
        cli_verb_help(verb, json);
    else if (code == CLI_FINE)
        code = verb->run(&args);
    cli_args_free(&args);
    return code;
}

static int dispatch(int count, char **words, bool json) {
    for (; count > 0 && !strcmp(words[0], "--json"); count--) words++;
    if (count <= 0) {
        print_verbs(stderr);
        return cli_error("a verb is missing");
    }
    const char *first = words[0];
    if (!strcmp(first, "--version")) return version(json);
    if (strcmp(first, "--help") != 0 && strcmp(first, "-h") != 0 && strcmp(first, "help") != 0)
        return run_verb(first, count - 1, words + 1, json, false);
    if (count > 1 && words[1][0] != '-') return run_verb(words[1], 0, NULL, json, true);
    return help(json);
}

int main(int count, char **words) {
    cli_output_begin();
    bool json = wants_json(count, words);
    return cli_output_end(dispatch(count - 1, words + 1, json), json);
}
