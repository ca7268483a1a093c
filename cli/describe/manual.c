/* The man page, from the table of verbs. */
#include "describe/describe.h"
#include "verb.h"

#include <stdlib.h>

static void put_roff(FILE *out, const char *text) {
    bool code = false;
    (void)fputs("\\&", out); /* a line must not begin with a point */
    for (; *text; text++) {
        code ^= *text == '`';
        if (*text == '`')
            (void)fputs(code ? "\\fB" : "\\fR", out);
        else if (*text == '-' || *text == '\\')
            (void)fputs(*text == '-' ? "\\-" : "\\e", out);
        else
            (void)fputc(*text, out);
    }
}

static void write_option(FILE *out, const cli_option *option) {
    char *form =
        cli_format("`%s%s%s`%s%s\n", option->alias ? option->alias : "", option->alias ? ", " : "",
                   option->name, option->value ? " " : "", option->value ? option->value : "");
    (void)fputs(".TP\n", out);
    put_roff(out, form);
    put_roff(out, option->help);
    (void)fputc('\n', out);
    free(form);
}

static void write_verb(FILE *out, const cli_verb *verb) {
    (void)fprintf(out, ".SS grue %s ", verb->name);
    put_roff(out, verb->usage);
    (void)fputc('\n', out);
    put_roff(out, verb->summary);
    (void)fputc('\n', out);
    for (int i = 0; i < CLI_OPTION_TABLES; i++)
        for (const cli_option *option = verb->options[i]; option && option->name; option++)
            write_option(out, option);
}

static const char opening[] =
    ".SH NAME\ngrue \\- check, run and explain the minds of game creatures\n"
    ".SH SYNOPSIS\n.B grue\n.I VERB\n.RI [ arguments ]\n.br\n.B grue \\-\\-version\n"
    ".SH DESCRIPTION\n"
    "Grue is an engine for game NPCs, whose creatures are described in YAML files.\n"
    "This command checks those files, and plays them in a reference game.\n"
    ".PP\nAn option's value follows a space or\n.BR = ,\nand\n.B \\-\\-\nends the options.\n"
    "A TIME is 1.5s, 500ms, 2min, 1h or 3turns; a bare number is seconds.\n"
    "A SHARE is 45% or 0.45.\nAn output FILE of\n.B \\-\nis standard output.\n"
    ".SH OPTIONS\nEvery verb takes these.\n";

static const char closing[] =
    ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n"
    ".SH EXIT STATUS\n.TP\n.B 0\nFine.\n.TP\n.B 1\nA test failed, or a difference was found.\n"
    ".TP\n.B 2\nBad input, or output could not be written.\nStandard error has the reason.\n"
    ".SH EXAMPLES\n.nf\ngrue new yard\ngrue test yard/main.yaml\ngrue studio yard/main.yaml\n.fi\n"
    ".SH SEE ALSO\n.B grue schema \\-\\-markdown\nprints every key, fact and verb of content.\n";

void cli_write_manual(FILE *out) {
    (void)fprintf(out, ".TH GRUE 1 \"\" \"Grue %s\"\n%s", grue_version(), opening);
    const cli_verb plain = {0};
    for (int32_t i = 0; cli_option_at(&plain, i); i++) write_option(out, cli_option_at(&plain, i));
    (void)fputs(".SH VERBS\n", out);
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++) write_verb(out, *verb);
    (void)fputs(closing, out);
}

void cli_print_written(void (*writer)(FILE *out), bool json) {
    if (!json) {
        writer(stdout);
        return;
    }
    char *text = NULL;
    size_t size = 0;
    FILE *stream = cli_text_begin(&text, &size);
    writer(stream);
    cli_text_end(stream);
    cli_print_json(json_pack("{so}", "text", cli_json_text(text)));
    free(text);
}
