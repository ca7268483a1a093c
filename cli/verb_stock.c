/* grue stock: prints the content that is built into the library. */
#include "scenario.h"

#include <stdlib.h>
#include <string.h>

/* Each stock file's name without its extension, to the list of brains that it defines. */
static json_t *catalogue(const cli_setup *setup) {
    grue_load_def def = cli_setup_load_def(setup, "stock", NULL);
    def.text = "grue: 1\n";
    grue_pack *pack = NULL;
    grue_pack_load(&def, &pack, NULL);
    json_t *files = json_object();
    for (int32_t i = 0; grue_stock_name(i); i++) {
        const char *file = grue_stock_name(i);
        json_t *brains = json_array();
        for (grue_id id = 0; pack && id < grue_pack_count(pack, "brains"); id++) {
            const char *brain = grue_pack_name(pack, "brains", id);
            if (grue_stock_text(brain) == grue_stock_text(file))
                json_array_append_new(brains, cli_json_text(brain));
        }
        char *name = cli_format("%.*s", (int)strcspn(file, "."), file);
        json_object_set_new(files, name, brains);
        free(name);
    }
    if (pack) grue_pack_destroy(pack);
    return files;
}

/* A stock file opens with a comment, whose first sentence says what it is. */
static void print_summary(const char *text) {
    for (bool first = true; *text == '#'; first = false) {
        text += strspn(text, "# ");
        if (!first) putchar(' ');
        for (; *text && *text != '\n'; text++) {
            putchar(*text);
            if (*text == '.' && strchr(" \n", text[1])) return;
        }
        text += *text == '\n';
    }
}

static void print_catalogue(json_t *files) {
    enum { INDENT = 14, WIDTH = 100 };
    const char *name;
    json_t *brains;
    json_object_foreach(files, name, brains) {
        cli_pad(stdout, CLI_BOLD, name, INDENT - 1);
        putchar(' ');
        print_summary(grue_stock_text(name));
        int column = WIDTH;
        for (size_t i = 0; i < json_array_size(brains); i++) {
            const char *brain = json_string_value(json_array_get(brains, i));
            if (column + cli_width(brain) >= WIDTH)
                column = printf("\n%*s%-7s", INDENT, "", i ? "" : "brains:");
            column += printf(" %s", brain);
        }
        putchar('\n');
    }
}

static int refuse(const char *wanted, json_t *files) {
    cli_guess guess = {wanted};
    const char *name;
    json_t *brains;
    json_object_foreach(files, name, brains) {
        cli_guess_offer(&guess, name);
        for (size_t i = 0; i < json_array_size(brains); i++)
            cli_guess_offer(&guess, json_string_value(json_array_get(brains, i)));
    }
    return cli_unknown(&guess, "stock brain or file", "grue stock lists them");
}

static int list_or_refuse(const cli_args *args) {
    cli_setup setup;
    json_t *files = cli_setup_read(&setup, args) ? catalogue(&setup) : NULL;
    int code = files ? CLI_FINE : CLI_BAD_INPUT;
    if (files && args->operand_count)
        code = refuse(args->operands[0], files);
    else if (files && args->json)
        cli_print_json(json_pack("{sO}", "stock", files));
    else if (files)
        print_catalogue(files);
    json_decref(files);
    cli_setup_free(&setup);
    return code;
}

static int run(const cli_args *args) {
    const char *name = args->operands[0];
    const char *text = name ? grue_stock_text(name) : NULL;
    if (!text) return list_or_refuse(args);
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
