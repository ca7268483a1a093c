/* grue stock: prints the content that is built into the library. */
#include "verb.h"

#include <string.h>

/* A stock file opens with a comment that says what it is. */
static void print_entry(const char *name, int columns) {
    const char *text = grue_stock_text(name);
    const char *comment = text && text[0] == '#' ? text + strspn(text, "# ") : "";
    cli_pad(stdout, CLI_BOLD, name, *comment ? columns + 2 : 0);
    cli_line(stdout, "%.*s", (int)strcspn(comment, "\n"), comment);
}

static int list(bool json) {
    json_t *names = json_array();
    int columns = 0;
    for (int32_t i = 0; grue_stock_name(i); i++) {
        json_array_append_new(names, cli_json_text(grue_stock_name(i)));
        if (cli_width(grue_stock_name(i)) > columns) columns = cli_width(grue_stock_name(i));
    }
    for (int32_t i = 0; !json && grue_stock_name(i); i++) print_entry(grue_stock_name(i), columns);
    if (json) cli_print_json(json_pack("{sO}", "stock", names));
    json_decref(names);
    return CLI_FINE;
}

static int run(const cli_args *args) {
    if (args->operand_count == 0) return list(args->json);
    const char *name = args->operands[0];
    const char *text = grue_stock_text(name);
    if (!text) {
        cli_guess guess = {name};
        for (int32_t i = 0; grue_stock_name(i); i++) cli_guess_offer(&guess, grue_stock_name(i));
        return cli_unknown(&guess, "stock brain or file", "grue stock lists them");
    }
    if (args->json)
        cli_print_json(
            json_pack("{so so}", "name", cli_json_text(name), "text", cli_json_text(text)));
    else
        fputs(text, stdout);
    return CLI_FINE;
}

const cli_verb cli_verb_stock = {
    .name = "stock",
    .usage = "[NAME]",
    .summary = "Print a built-in brain as YAML, or list them.",
    .max_operands = 1,
    .run = run,
};
