/* grue test: plays each case and checks its `expect`. */
#include "scenario.h"

typedef struct suite {
    cli_setup setup;
    bool json;
    bool broken; /* something could not be loaded or played */
    int32_t passed, failed, unchecked;
    json_t *cases;
} suite;

static int32_t count_failures(const cli_scenario *scenario) {
    int32_t failures = 0;
    for (int32_t i = 0; i < grue_arena_check_count(scenario->arena); i++)
        failures += cli_check(scenario, i).verdict != GRUE_VERDICT_PASSED;
    return failures;
}

static json_t *describe_case(const cli_scenario *scenario, const char *result) {
    json_t *checks = json_array();
    for (int32_t i = 0; i < grue_arena_check_count(scenario->arena); i++) {
        grue_check check = cli_check(scenario, i);
        json_array_append_new(
            checks,
            json_pack("{sb so si so so}", "passed", check.verdict == GRUE_VERDICT_PASSED, "file",
                      cli_json_text(check.source.file), "line", check.source.line, "expected",
                      cli_json_text(check.text), "message", cli_json_text(check.message)));
    }
    return json_pack("{so so ss so so}", "file", cli_json_text(scenario->path), "case",
                     cli_json_text(scenario->case_name), "result", result, "hash",
                     cli_json_hash(grue_arena_hash(scenario->arena)), "checks", checks);
}

static void print_case(const cli_scenario *scenario, int32_t failures) {
    int32_t count = grue_arena_check_count(scenario->arena);
    cli_style style = failures ? CLI_RED : count ? CLI_GREEN : CLI_YELLOW;
    cli_pad(stdout, style, failures ? "FAIL" : count ? "ok" : "--", 6);
    cli_print(stdout, CLI_PLAIN, "%s", scenario->path);
    if (scenario->case_name) cli_print(stdout, CLI_BOLD, " %s", scenario->case_name);
    puts(count ? "" : ": nothing to check, as it has no `expect`");
    for (int32_t i = 0; i < count; i++) {
        grue_check check = cli_check(scenario, i);
        if (check.verdict == GRUE_VERDICT_FAILED) cli_block(stdout, "      ", check.message);
        if (check.verdict == GRUE_VERDICT_PENDING)
            cli_line(stdout, "      the run ended before this was settled: %s", check.text);
    }
    fflush(stdout);
}

static void test_scenario(suite *s, cli_scenario *scenario) {
    if (!cli_scenario_start(scenario, &s->setup) ||
        !cli_scenario_play(scenario, GRUE_NEVER, NULL, NULL)) {
        s->broken = true;
        return;
    }
    int32_t failures = count_failures(scenario);
    bool checked = grue_arena_check_count(scenario->arena) > 0;
    s->failed += failures > 0;
    s->passed += checked && failures == 0;
    s->unchecked += !checked;
    const char *result = failures ? "failed" : checked ? "passed" : "unchecked";
    if (s->json)
        json_array_append_new(s->cases, describe_case(scenario, result));
    else
        print_case(scenario, failures);
}

static void test_case(suite *s, const char *path, const char *name) {
    cli_scenario scenario;
    if (cli_scenario_load(&scenario, &s->setup, path, name))
        test_scenario(s, &scenario);
    else
        s->broken = true;
    cli_scenario_free(&scenario);
}

static void test_file(suite *s, const char *path) {
    cli_scenario base;
    if (!cli_scenario_load(&base, &s->setup, path, s->setup.case_name)) {
        s->broken = true;
        return;
    }
    int32_t cases = s->setup.case_name ? 0 : grue_pack_count(base.pack, "cases");
    if (cases == 0) test_scenario(s, &base);
    for (grue_id id = 0; id < cases; id++) test_case(s, path, cli_name(&base, "cases", id));
    cli_scenario_free(&base);
}

static void print_totals(const suite *s) {
    if (s->json) {
        cli_print_json(json_pack("{si si si sO}", "passed", s->passed, "failed", s->failed,
                                 "unchecked", s->unchecked, "cases", s->cases));
        return;
    }
    if (s->broken) puts("Some content could not be tested.");
    printf("%d passed, %d failed\n", s->passed, s->failed);
}

static int run(const cli_args *args) {
    suite s = {.json = args->json, .cases = json_array()};
    s.broken = !cli_setup_read(&s.setup, args);
    if (!s.broken) {
        for (int32_t i = 0; i < args->operand_count; i++) test_file(&s, args->operands[i]);
        print_totals(&s);
    }
    json_decref(s.cases);
    cli_setup_free(&s.setup);
    return s.broken ? CLI_BAD_INPUT : s.failed ? CLI_DIFFERENT : CLI_FINE;
}

const cli_verb cli_verb_test = {
    .name = "test",
    .usage = "FILE...",
    .summary = "Play each case and check its `expect`.",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = {cli_content_options, cli_scenario_options},
    .run = run,
};
