/* Reading a verb's arguments, and describing them. */
#include "verb.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const cli_option common[] = {
    {"--json", NULL, "print one JSON value in place of the text"},
    {"--help", NULL, "show this help", "-h"},
    {0},
};

const cli_option *cli_option_at(const cli_verb *verb, int32_t index) {
    for (int i = 0; i <= CLI_OPTION_TABLES; i++) {
        const cli_option *option = i < CLI_OPTION_TABLES ? verb->options[i] : common;
        for (; option && option->name; option++)
            if (index-- == 0) return option;
    }
    return NULL;
}

static const cli_option *find_option(const cli_verb *verb, const char *name) {
    cli_guess guess = {name};
    for (int32_t i = 0; cli_option_at(verb, i); i++) {
        const cli_option *option = cli_option_at(verb, i);
        if (!strcmp(option->name, name) || (option->alias && !strcmp(option->alias, name)))
            return option;
        cli_guess_offer(&guess, option->name);
    }
    char *advice = cli_format("see grue %s --help", verb->name);
    cli_unknown(&guess, "option", advice);
    free(advice);
    return NULL;
}

/* Returns how many words the option took, or 0 after a mistake. `next` may be null. */
static int read_option(const cli_verb *verb, const char *word, const char *next, cli_args *args) {
    const char *equals = strchr(word, '=');
    char *name = cli_format("%.*s", (int)strcspn(word, "="), word);
    const cli_option *option = find_option(verb, name);
    free(name);
    if (!option) return 0;
    if (!option->value && equals) {
        cli_error("%s takes no value", option->name);
        return 0;
    }
    const char *value = "";
    if (option->value && equals) value = equals + 1;
    if (option->value && !equals && next && strncmp(next, "--", 2) != 0) value = next;
    if (option->value && !*value) {
        cli_error("%s needs a value: %s %s", option->name, option->name, option->value);
        return 0;
    }
    args->given[args->given_count++] = (cli_given){option, value};
    return option->value && !equals ? 2 : 1;
}

static bool check_operands(const cli_verb *verb, const cli_args *args) {
    if (args->operand_count < verb->min_operands)
        cli_error("something is missing; usage: grue %s %s", verb->name, verb->usage);
    else if (args->operand_count > verb->max_operands)
        cli_error("unexpected '%s'; usage: grue %s %s", args->operands[verb->max_operands],
                  verb->name, verb->usage);
    else
        return true;
    return false;
}

bool cli_args_parse(const cli_verb *verb, int count, char **words, cli_args *args) {
    *args = (cli_args){.operands = cli_zeroed((size_t)count + 1, sizeof(const char *)),
                       .given = cli_zeroed((size_t)count, sizeof(cli_given))};
    bool options = true;
    for (int i = 0, taken; i < count; i += taken) {
        taken = 1;
        if (options && !strcmp(words[i], "--"))
            options = false;
        else if (options && words[i][0] == '-' && words[i][1])
            taken = read_option(verb, words[i], i + 1 < count ? words[i + 1] : NULL, args);
        else
            args->operands[args->operand_count++] = words[i];
        if (taken == 0) return false;
    }
    args->json = cli_value(args, "--json") != NULL;
    return cli_value(args, "--help") || check_operands(verb, args);
}

void cli_args_free(cli_args *args) {
    free(args->operands);
    free(args->given);
}

static void print_json_help(const cli_verb *verb) {
    json_t *options = json_object();
    for (int32_t i = 0; cli_option_at(verb, i); i++) {
        const cli_option *option = cli_option_at(verb, i);
        json_object_set_new(options, option->name,
                            json_pack("{ss? ss? ss}", "value", option->value, "alias",
                                      option->alias, "help", option->help));
    }
    cli_print_json(json_pack("{ss ss ss so}", "verb", verb->name, "usage", verb->usage, "summary",
                             verb->summary, "options", options));
}

void cli_verb_help(const cli_verb *verb, bool json) {
    if (json) {
        print_json_help(verb);
        return;
    }
    printf("usage: grue %s %s%s[options]\n\n%s\n\n", verb->name, verb->usage,
           *verb->usage ? " " : "", verb->summary);
    for (int32_t i = 0; cli_option_at(verb, i); i++) {
        const cli_option *option = cli_option_at(verb, i);
        char *form =
            cli_format("  %s%s%s %s ", option->alias ? option->alias : "",
                       option->alias ? ", " : "", option->name, option->value ? option->value : "");
        cli_pad(stdout, CLI_BOLD, form, 22);
        puts(option->help);
        free(form);
    }
}

const char *cli_value(const cli_args *args, const char *name) {
    for (int32_t i = args->given_count; i-- > 0;)
        if (!strcmp(args->given[i].option->name, name)) return args->given[i].value;
    return NULL;
}

bool cli_whole(const cli_args *args, const char *name, uint64_t min, uint64_t max, uint64_t *out) {
    const char *text = cli_value(args, name);
    if (!text) return true;
    errno = 0;
    uint64_t number = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || errno || number < min || number > max) {
        cli_error("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, min,
                  max, text);
        return false;
    }
    *out = number;
    return true;
}

/* Returns the unit that follows the number, or null if there is no number. */
static const char *read_number(const char *text, double *number) {
    size_t used = grue_parse_number(text, strlen(text), number);
    return used ? text + used + strspn(text + used, " ") : NULL;
}

static const char *comma_hint(const char *text) {
    return strchr(text, ',') ? "; write decimals with a point" : "";
}

bool cli_number(const cli_args *args, const char *name, double min, double max, double *out) {
    const char *text = cli_value(args, name);
    if (!text) return true;
    double number = 0;
    const char *unit = read_number(text, &number);
    bool percent = unit && !strcmp(unit, "%");
    if (percent) number /= 100;
    if (!unit || (*unit && !percent) || !(number >= min && number <= max)) {
        cli_error("%s takes a number from %g to %g, not '%s'%s", name, min, max, text,
                  comma_hint(text));
        return false;
    }
    *out = number;
    return true;
}

bool cli_time(const cli_args *args, const char *name, grue_time round, grue_time *out) {
    const struct {
        const char *name;
        grue_time length;
    } units[] = {{"", GRUE_SECOND},         {"s", GRUE_SECOND},        {"ms", GRUE_SECOND / 1000},
                 {"min", 60 * GRUE_SECOND}, {"h", 3600 * GRUE_SECOND}, {"turn", round},
                 {"turns", round}};
    const char *text = cli_value(args, name);
    if (!text) return true;
    double number = 0;
    const char *unit = read_number(text, &number);
    for (size_t i = 0; unit && i < sizeof units / sizeof *units; i++) {
        double time = number * (double)units[i].length;
        if (strcmp(unit, units[i].name) != 0 || !(time >= 0 && time < 1e18)) continue;
        *out = llround(time);
        return true;
    }
    cli_error("%s takes a time such as 1.5s, 500ms, 2min or 3turns, not '%s'%s", name, text,
              comma_hint(text));
    return false;
}
