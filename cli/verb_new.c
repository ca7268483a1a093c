/* grue new: a folder with a working scenario and the schema that editors check it by. */
#include "describe/describe.h"
#include "scenario.h"
#include "templates/templates.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SCHEMA_FILE "grue.schema.json"

static const cli_option options[] = {
    {"--genre", "stealth|boss|field|tactics|living", "the kind of game (default stealth)"},
    {0},
};

static const char *find_template(const char *genre) {
    cli_guess guess = {genre};
    char *names[16] = {0};
    const char *text = NULL;
    for (int32_t i = 0; i < 16 && cli_templates[i].name; i++) {
        names[i] =
            cli_format("%.*s", (int)strcspn(cli_templates[i].name, "."), cli_templates[i].name);
        if (strcmp(names[i], genre) == 0) text = cli_templates[i].text;
        cli_guess_offer(&guess, names[i]);
    }
    if (!text)
        (void)cli_unknown(&guess, "genre",
                          "the genres are stealth, boss, field, tactics and living");
    for (int32_t i = 0; i < 16; i++) free(names[i]);
    return text;
}

static bool make_folders(const char *path) {
    char *part = cli_format("%s/", path);
    bool made = true;
    for (char *slash = strchr(part + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        made = mkdir(part, 0777) == 0 || errno == EEXIST;
        if (!made) (void)cli_error_in(part, "cannot make the folder: %s", strerror(errno));
        *slash = '/';
    }
    free(part);
    return made;
}

static bool is_free(const char *path) {
    struct stat found;
    if (lstat(path, &found) != 0) return true;
    (void)cli_error_in(path, "it already exists, and `grue new` overwrites nothing");
    return false;
}

static bool write_scenario(const char *path, const char *text) {
    cli_file file = {0};
    if (!cli_file_open(&file, path, NULL)) return false;
    (void)fprintf(file.stream, "# yaml-language-server: $schema=" SCHEMA_FILE "\n%s", text);
    return cli_file_close(&file, true);
}

static bool write_schema(const char *path, const cli_args *args, const char *scenario_path) {
    cli_setup setup;
    cli_scenario scenario = {0};
    cli_file file = {0};
    bool fine = cli_setup_read(&setup, args) &&
                cli_scenario_load(&scenario, &setup, scenario_path, NULL) &&
                cli_file_open(&file, path, NULL);
    if (fine) cli_write_json(file.stream, cli_json_schema(setup.schema, scenario.pack));
    fine = fine && cli_file_close(&file, true);
    cli_scenario_free(&scenario);
    cli_setup_free(&setup);
    return fine;
}

static int run(const cli_args *args) {
    const char *folder = args->operands[0];
    const char *genre = cli_value(args, "--genre") ? cli_value(args, "--genre") : "stealth";
    if (!*folder) return cli_error("the folder needs a name");
    const char *text = find_template(genre);
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    char *scenario = cli_format("%s%smain.yaml", folder, slash);
    char *schema = cli_format("%s%s" SCHEMA_FILE, folder, slash);
    bool fine = text && is_free(scenario) && is_free(schema) && make_folders(folder) &&
                write_scenario(scenario, text) && write_schema(schema, args, scenario);
    if (fine && args->json) {
        cli_print_json(json_pack("{so s[oo]}", "genre", cli_json_text(genre), "files",
                                 cli_json_text(scenario), cli_json_text(schema)));
    } else if (fine) {
        cli_line(stdout, "Wrote %s. Next:", scenario);
        cli_line(stdout, "  grue run %s --watch", scenario);
        cli_line(stdout, "  grue test %s", scenario);
    }
    free(scenario);
    free(schema);
    return fine ? CLI_FINE : CLI_BAD_INPUT;
}

const cli_verb cli_verb_new = {
    .name = "new",
    .usage = "DIR",
    .summary = "Start a project: a working scenario with cases, in any of the five genres.",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options},
    .run = run,
};
