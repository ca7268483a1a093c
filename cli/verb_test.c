/* grue test: plays each case, and checks its `expect` and the bounds of its `measures`. */
#include "analysis/estimate.h"
#include "analysis/junit.h"
#include "analysis/trial.h"
#include "clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct suite {
    cli_batch batch;
    double rate;
    bool quiet;
    bool broken; /* something could not be loaded or played */
    int32_t passed, failed, unchecked;
    json_t *cases;
    cli_file junit;
} suite;

/* Takes `expected` and `message`, which is null if it passed. */
static void add_check(json_t *checks, grue_source source, char *expected, char *message) {
    json_array_append_new(checks,
                          json_pack("{sb so si si so so}", "passed", !message, "file",
                                    cli_json_text(source.file), "line", source.line, "column",
                                    source.column, "expected", cli_json_text(expected), "message",
                                    cli_json_text(message ? message : "")));
    free(expected);
    free(message);
}

/* ---- One seed ---- */

static bool play_once(const suite *s, cli_scenario *scenario, int32_t run) {
    cli_setup setup = s->batch.setup;
    setup.arena.seed = cli_batch_seed(&s->batch, scenario->pack, run);
    setup.arena.has_seed = true;
    return cli_scenario_start(scenario, &setup) &&
           cli_scenario_play(scenario, GRUE_NEVER, NULL, NULL);
}

static void add_expectations(const cli_scenario *scenario, json_t *checks) {
    for (int32_t i = 0; i < grue_arena_check_count(scenario->arena); i++) {
        grue_arena_check check = cli_check(scenario, i);
        char *message = NULL;
        if (check.verdict == GRUE_VERDICT_FAILED) message = cli_format("%s", check.message);
        if (check.verdict == GRUE_VERDICT_PENDING)
            message = cli_format("the run ended before this was settled: %s", check.text);
        add_check(checks, check.source, cli_format("%s", check.text), message);
    }
}

/* ---- Many seeds ---- */

/* A shortfall is followed by the story of the first seed that failed. */
static bool add_pass_rate(suite *s, cli_scenario *scenario, json_t *checks) {
    json_t *outcomes = cli_outcomes(&s->batch, scenario, s->batch.seeds, false);
    if (!outcomes) return false;
    int32_t passes = 0, first = -1, seeds = s->batch.seeds;
    for (int32_t i = 0; i < seeds; i++) {
        const json_t *result =
            json_object_get(json_array_get(outcomes, (size_t)i), CLI_EXPECT_MEASURE);
        bool passed = !result || json_number_value(json_array_get(result, 1)) != 0;
        passes += passed;
        if (!passed && first < 0) first = i;
    }
    json_decref(outcomes);
    bool enough = passes >= s->rate * seeds - 1e-9;
    if (enough && grue_arena_check_count(scenario->arena) == 0) return true;
    add_check(
        checks, (grue_source){scenario->path},
        cli_format("`expect` passes with %g%% of %d seeds", s->rate * 100, seeds),
        enough ? NULL
               : cli_format("`expect` passed with %d of %d seeds, and %g%% must; with --seed %llu:",
                            passes, seeds, s->rate * 100,
                            (unsigned long long)cli_batch_seed(&s->batch, scenario->pack, first)));
    if (enough) return true;
    if (!play_once(s, scenario, first)) return false;
    add_expectations(scenario, checks);
    return true;
}

static void add_bound(json_t *checks, const grue_measure_info *m, const json_t *outcomes) {
    json_t *column = json_pack("[iss?]", m->kind, m->name, m->option), *own = json_array();
    for (size_t i = 0; i < (size_t)m->seeds; i++)
        json_array_append(own, json_array_get(outcomes, i));
    cli_estimate estimate = cli_estimate_of(column, own);
    char low[GRUE_NUMBER_TEXT + 2], high[GRUE_NUMBER_TEXT + 2];
    bool has_low = isfinite(m->at_least), has_high = isfinite(m->at_most);
    char *expected = cli_format("%s%s%s%s%s%s over %d seeds", m->name, has_low ? " at least " : "",
                                has_low ? cli_figure(low, m->kind, m->at_least) : "",
                                has_low && has_high ? " and" : "", has_high ? " at most " : "",
                                has_high ? cli_figure(high, m->kind, m->at_most) : "", m->seeds);
    char *found = cli_estimate_text(m->kind, estimate);
    double value = estimate.point.value;
    add_check(checks, m->source, expected,
              value >= m->at_least - 1e-9 && value <= m->at_most + 1e-9
                  ? NULL
                  : cli_format("%s:%d:%d: expected %s\n  but %s%s", m->source.file, m->source.line,
                               m->source.column, expected,
                               estimate.runs ? "it was " : "no run had anything to measure",
                               estimate.runs ? found : ""));
    free(found);
    json_decref(column);
    json_decref(own);
}

static bool is_bounded(const grue_measure_info *m) {
    return isfinite(m->at_least) || isfinite(m->at_most);
}

static bool add_bounds(suite *s, const cli_scenario *scenario, json_t *checks) {
    grue_measure_info m;
    int32_t seeds = 0;
    for (int32_t i = 0; !grue_pack_measure(scenario->pack, i, &m, sizeof m); i++)
        if (is_bounded(&m) && m.seeds > seeds) seeds = m.seeds;
    if (seeds == 0) return true;
    json_t *outcomes = cli_outcomes(&s->batch, scenario, seeds, false);
    if (!outcomes) return false;
    for (int32_t i = 0; !grue_pack_measure(scenario->pack, i, &m, sizeof m); i++)
        if (is_bounded(&m)) add_bound(checks, &m, outcomes);
    json_decref(outcomes);
    return true;
}

/* ---- Cases ---- */

static void print_case(const cli_scenario *scenario, const json_t *checks, bool failed) {
    size_t count = json_array_size(checks);
    cli_style style = failed ? CLI_RED : count ? CLI_GREEN : CLI_YELLOW;
    cli_pad(stdout, style, failed ? "FAIL" : count ? "ok" : "--", 6);
    cli_print(stdout, CLI_PLAIN, "%s", scenario->path);
    if (scenario->case_name) cli_print(stdout, CLI_BOLD, " %s", scenario->case_name);
    puts(count ? "" : ": nothing to check, as it has no `expect`");
    for (size_t i = 0; i < count; i++) {
        const char *message =
            json_string_value(json_object_get(json_array_get(checks, i), "message"));
        if (*message) cli_block(stdout, "      ", message);
    }
    fflush(stdout);
}

static void add_case(suite *s, const cli_scenario *scenario, const char *result, json_t *checks,
                     double seconds) {
    json_t *one =
        json_pack("{so so ss so so}", "file", cli_json_text(scenario->path), "case",
                  cli_json_text(scenario->case_name), "result", result, "hash",
                  scenario->arena ? cli_json_hash(grue_arena_hash(scenario->arena)) : json_null(),
                  "checks", checks);
    json_object_set_new(one, "seconds", cli_json_number(seconds, 3));
    json_array_append_new(s->cases, one);
}

static void add_broken(suite *s, const cli_scenario *scenario) {
    s->broken = true;
    add_case(s, scenario, "broken", json_array(), 0);
}

static void test_scenario(suite *s, cli_scenario *scenario) {
    double began = cli_clock();
    json_t *checks = json_array();
    bool many = s->batch.seeds > 1, failed = false, played = play_once(s, scenario, 0);
    if (played && !many) add_expectations(scenario, checks);
    if (!played || (many && !add_pass_rate(s, scenario, checks)) ||
        !add_bounds(s, scenario, checks)) {
        json_decref(checks);
        add_broken(s, scenario);
        return;
    }
    size_t count = json_array_size(checks);
    for (size_t i = 0; i < count; i++)
        failed |= !json_is_true(json_object_get(json_array_get(checks, i), "passed"));
    s->failed += failed;
    s->passed += count && !failed;
    s->unchecked += !count;
    if (!s->quiet) print_case(scenario, checks, failed);
    add_case(s, scenario,
             failed  ? "failed"
             : count ? "passed"
                     : "unchecked",
             checks, cli_clock() - began);
}

static void test_case(suite *s, const char *path, const char *name) {
    cli_scenario scenario;
    if (cli_scenario_load(&scenario, &s->batch.setup, path, name))
        test_scenario(s, &scenario);
    else
        add_broken(s, &scenario);
    cli_scenario_free(&scenario);
}

static void test_file(suite *s, const char *path) {
    const cli_setup *setup = &s->batch.setup;
    cli_scenario base;
    if (!cli_scenario_load(&base, setup, path, setup->case_name)) {
        add_broken(s, &base);
        return;
    }
    int32_t cases = setup->case_name ? 0 : grue_pack_count(base.pack, "cases");
    if (cases == 0) test_scenario(s, &base);
    for (grue_id id = 0; id < cases; id++) test_case(s, path, cli_name(&base, "cases", id));
    cli_scenario_free(&base);
}

static void print_totals(const suite *s, bool json) {
    if (json) {
        /* Only JUnit has the wall clock's times, so that the same run gives the same JSON. */
        for (size_t i = 0; i < json_array_size(s->cases); i++)
            json_object_del(json_array_get(s->cases, i), "seconds");
        cli_print_json(json_pack("{si si si sO}", "passed", s->passed, "failed", s->failed,
                                 "unchecked", s->unchecked, "cases", s->cases));
        return;
    }
    if (s->broken) puts("Some content could not be tested.");
    printf("%d passed, %d failed\n", s->passed, s->failed);
}

/* `--junit *.yaml` would otherwise take a file of content for the report. */
static bool open_junit(suite *s, const char *path) {
    const char *ending = strrchr(path, '.');
    if (ending && (!strcmp(ending, ".yaml") || !strcmp(ending, ".yml")))
        return !cli_error_in(path, "this is named as content, so --junit will not write it");
    return cli_file_open(&s->junit, path, NULL);
}

static bool prepare(suite *s, const cli_args *args) {
    const char *junit = cli_value(args, "--junit");
    if (!cli_batch_open(&s->batch, args, 1) || !cli_number(args, "--rate", 0, 1, &s->rate))
        return false;
    if (cli_value(args, "--rate") && s->batch.seeds == 1)
        return !cli_error("--rate goes with --seeds");
    if (junit && !open_junit(s, junit)) return false;
    s->quiet = args->json || s->junit.stream == stdout;
    return true;
}

static int run(const cli_args *args) {
    suite s = {.rate = 1, .cases = json_array()};
    s.broken = !prepare(&s, args);
    if (!s.broken) {
        for (int32_t i = 0; i < args->operand_count; i++) test_file(&s, args->operands[i]);
        if (s.junit.stream) cli_junit_write(s.junit.stream, s.cases);
        if (s.junit.stream != stdout) print_totals(&s, args->json);
        s.broken |= !cli_file_close(&s.junit, true);
    }
    json_decref(s.cases);
    cli_batch_close(&s.batch);
    return s.broken ? CLI_BAD_INPUT : s.failed ? CLI_DIFFERENT : CLI_FINE;
}

static const cli_option options[] = {
    {"--seeds", "N", "check `expect` with this many seeds in a row (default 1)"},
    {"--rate", "SHARE", "with --seeds, the share of them that must pass (default 100%)"},
    {"--junit", "FILE", "write the results as JUnit XML"},
    {0},
};

const cli_verb cli_verb_test = {
    .name = "test",
    .usage = "FILE...",
    .summary = "Play each case and check its `expect`.",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = {options, cli_content_options, cli_scenario_options},
    .run = run,
};
