/* Completion for bash, zsh and fish, from the table of verbs. */
#include "describe/describe.h"
#include "verb.h"

#include <string.h>

/* What can be offered for a value, going by what the help calls it. */
typedef enum offer { NOTHING, FILES, FOLDERS, CHOICES } offer;

static offer offer_for(const char *value) {
    size_t length = strcspn(value, " ");
    if (memchr(value, '|', length)) return CHOICES;
    if (!strncmp(value, "DIR", 3) || !strncmp(value, "ROOT", 4)) return FOLDERS;
    return strncmp(value, "FILE", 4) ? NOTHING : FILES;
}

/* A usage may open with choices, which are for the first operand alone. This is what follows. */
static const char *after_choices(const cli_verb *verb) {
    const char *usage = verb->usage;
    if (offer_for(usage) == CHOICES) usage += strcspn(usage, " ");
    return usage + strspn(usage, " [");
}

static offer offer_for_operands(const cli_verb *verb) {
    const char *usage = after_choices(verb);
    if (!*usage || !strncmp(usage, "NAME", 4)) return NOTHING;
    return offer_for(usage) == FOLDERS ? FOLDERS : FILES;
}

static void put_choices(FILE *out, const char *value) {
    for (; *value && *value != ' '; value++) (void)fputc(*value == '|' ? ' ' : *value, out);
}

/* Text inside single quotes, with a backslash before each of `special`. */
static void put_quoted(FILE *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text)) (void)fputc('\\', out);
        (void)(*text == '\'' ? fputs("'\\''", out) : fputc(*text, out));
    }
}

/* ---- bash ---- */

static void bash_offer(FILE *out, offer kind, const char *value) {
    static const char *const offers[] = {"offer=()", "offer=(-f)", "offer=(-d)", "offer=(-W '"};
    (void)fputs(offers[kind], out);
    if (kind != CHOICES) return;
    put_choices(out, value);
    (void)fputs("')", out);
}

static void bash_verb(FILE *out, const cli_verb *verb) {
    const cli_option *option;
    (void)fprintf(out, "    %s)\n        case $before,$word in\n", verb->name);
    for (int32_t i = 0; (option = cli_option_at(verb, i)); i++) {
        if (!option->value) continue;
        (void)fprintf(out, "        %s,*", option->name);
        if (option->alias) (void)fprintf(out, " | %s,*", option->alias);
        (void)fputs(") ", out);
        bash_offer(out, offer_for(option->value), option->value);
        (void)fputs(" ;;\n", out);
    }
    (void)fputs("        *,-*) offer=(-W '", out);
    for (int32_t i = 0; (option = cli_option_at(verb, i)); i++)
        (void)fprintf(out, "%s%s", i ? " " : "", option->name);
    if (offer_for(verb->usage) == CHOICES) {
        (void)fprintf(out, "') ;;\n        %s,*) offer=(-W '", verb->name);
        put_choices(out, verb->usage);
    }
    (void)fputs("') ;;\n        *) ", out);
    bash_offer(out, offer_for_operands(verb), NULL);
    (void)fputs(" ;;\n        esac\n        ;;\n", out);
}

void cli_write_bash(FILE *out) {
    (void)fputs("# shellcheck shell=bash\n_grue() {\n"
                "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
                "    local verb=${COMP_WORDS[1]} offer=() one\n"
                "    # bash makes three words of --option=value.\n"
                "    if [[ $word == = ]]; then word=; fi\n"
                "    if [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"
                "    if ((COMP_CWORD == 1)); then verb=help; fi\n"
                "    case $verb in\n    help) offer=(-W '--help --version",
                out);
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++)
        (void)fprintf(out, " %s", (*verb)->name);
    (void)fputs("') ;;\n", out);
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++) bash_verb(out, *verb);
    (void)fputs("    esac\n    COMPREPLY=()\n    ((${#offer[@]})) || return 0\n"
                "    if [[ ${offer[0]} != -W ]]; then compopt -o filenames 2>/dev/null; fi\n"
                "    while IFS= read -r one; do COMPREPLY+=(\"$one\"); done \\\n"
                "        < <(compgen \"${offer[@]}\" -- \"$word\")\n}\ncomplete -F _grue grue\n",
                out);
}

/* ---- zsh ---- */

static void zsh_offer(FILE *out, offer kind, const char *value) {
    static const char *const offers[] = {" ", "_files", "_files -/", "("};
    (void)fputs(offers[kind], out);
    if (kind != CHOICES) return;
    put_choices(out, value);
    (void)fputc(')', out);
}

static void zsh_option(FILE *out, const char *name, const cli_option *option) {
    bool repeats = strstr(option->help, "may be repeated") != NULL;
    (void)fprintf(out, " \\\n            '%s%s%s[", repeats ? "*" : "", name,
                  option->value && name[1] == '-' ? "=" : "");
    put_quoted(out, option->help, "[]:\\");
    (void)fputc(']', out);
    if (option->value) {
        (void)fputc(':', out);
        put_quoted(out, option->value, ":\\");
        (void)fputc(':', out);
        zsh_offer(out, offer_for(option->value), option->value);
    }
    (void)fputc('\'', out);
}

static void zsh_verb(FILE *out, const cli_verb *verb) {
    const cli_option *option;
    (void)fprintf(out, "    %s)\n        _arguments -S", verb->name);
    for (int32_t i = 0; (option = cli_option_at(verb, i)); i++) {
        zsh_option(out, option->name, option);
        if (option->alias) zsh_option(out, option->alias, option);
    }
    if (offer_for(verb->usage) == CHOICES) {
        (void)fputs(" \\\n            '1:choice:", out);
        zsh_offer(out, CHOICES, verb->usage);
        (void)fputc('\'', out);
    }
    (void)fputs(" \\\n            '*:argument:", out);
    zsh_offer(out, offer_for_operands(verb), NULL);
    (void)fputs("'\n        ;;\n", out);
}

void cli_write_zsh(FILE *out) {
    (void)fputs("#compdef grue\nlocal -a verbs=(\n", out);
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++) {
        (void)fprintf(out, "    '%s:", (*verb)->name);
        put_quoted(out, (*verb)->summary, "\\");
        (void)fputs("'\n", out);
    }
    (void)fputs(")\nif ((CURRENT == 2)); then\n    _describe verb verbs\n    return\nfi\n"
                "shift words\n((CURRENT--))\ncase $words[1] in\n",
                out);
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++) zsh_verb(out, *verb);
    (void)fputs("esac\n", out);
}

/* ---- fish ---- */

static void fish_begin(FILE *out, const cli_verb *verb) {
    (void)fprintf(out, "complete -c grue -n '__grue_verb %s'", verb->name);
}

static void fish_offer(FILE *out, offer kind, const char *value) {
    static const char *const offers[] = {" -f", " -F", " -f -a '(__fish_complete_directories)'",
                                         " -f -a '"};
    (void)fputs(offers[kind], out);
    if (kind != CHOICES) return;
    put_choices(out, value);
    (void)fputc('\'', out);
}

static void fish_describe(FILE *out, const char *text) {
    (void)fputs(" -d '", out);
    put_quoted(out, text, "\\");
    (void)fputs("'\n", out);
}

static void fish_verb(FILE *out, const cli_verb *verb) {
    (void)fprintf(out, "\ncomplete -c grue -n __fish_use_subcommand -f -a %s", verb->name);
    fish_describe(out, verb->summary);
    bool chooses = offer_for(verb->usage) == CHOICES;
    if (chooses) {
        fish_begin(out, verb);
        (void)fputs(" -n __grue_first", out);
        fish_offer(out, CHOICES, verb->usage);
        (void)fputc('\n', out);
    }
    fish_begin(out, verb);
    if (chooses) (void)fputs(" -n 'not __grue_first'", out);
    fish_offer(out, offer_for_operands(verb), NULL);
    (void)fputc('\n', out);
    const cli_option *option;
    for (int32_t i = 0; (option = cli_option_at(verb, i)); i++) {
        fish_begin(out, verb);
        (void)fprintf(out, " -l %s%s", option->name + 2, option->value ? " -r" : "");
        if (option->alias) (void)fprintf(out, " -s %s", option->alias + 1);
        if (option->value) fish_offer(out, offer_for(option->value), option->value);
        fish_describe(out, option->help);
    }
}

void cli_write_fish(FILE *out) {
    (void)fputs("function __grue_verb\n    set -l words (commandline -opc)\n"
                "    test \"$words[2]\" = $argv[1]\nend\n"
                "function __grue_first\n    test (count (commandline -opc)) = 2\nend\n",
                out);
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++) fish_verb(out, *verb);
}
