/* grue schema: everything that content can say, for editors or for people. */
#include "describe/describe.h"
#include "scenario.h"

static const cli_option options[] = {
    {"--markdown", NULL, "write the reference page in place of the schema"}, {0}};

static bool load(cli_scenario *scenario, const cli_setup *setup, const char *path) {
    if (path) return cli_scenario_load(scenario, setup, path, NULL);
    grue_load_def def = cli_setup_load_def(setup, "stock", NULL);
    def.text = "grue: 1\n";
    grue_status status = grue_pack_load(&def, &scenario->pack, NULL);
    if (status) (void)cli_error("cannot load the stock content: %s", grue_status_text(status));
    return !status;
}

static int run(const cli_args *args) {
    bool markdown = cli_value(args, "--markdown") != NULL;
    if (markdown && args->json) return cli_error("--markdown and --json cannot go together");
    cli_setup setup;
    cli_scenario scenario = {0};
    bool fine = cli_setup_read(&setup, args) &&
                load(&scenario, &setup, args->operand_count ? args->operands[0] : NULL);
    if (fine && markdown) {
        cli_write_reference(stdout, setup.schema, scenario.pack);
    } else if (fine) {
        cli_claim_output();
        cli_write_json(stdout, cli_json_schema(setup.schema, scenario.pack));
    }
    cli_scenario_free(&scenario);
    cli_setup_free(&setup);
    return fine ? CLI_FINE : CLI_BAD_INPUT;
}

const cli_verb cli_verb_schema = {
    .name = "schema",
    .usage = "[FILE]",
    .summary = "Print a JSON Schema of content for editors, with the settings that FILE declares.",
    .max_operands = 1,
    .options = {options},
    .run = run,
};
