/* grue sweep: many seeds at each point of a grid of settings. */
#include "analysis/survey.h"
#include "analysis/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 100, STEPS = 6, POINTS_AT_ONCE = 64 };

typedef struct grid {
    cli_sweep *sweep;
    json_t *survey, *plan;
    size_t shard, shards;
} grid;

bool cli_sweep_load(const cli_sweep *sweep, cli_scenario *scenario, const char *case_name,
                    const char *const *values, bool quiet) {
    cli_setup setup = sweep->batch.setup;
    size_t defined = json_array_size(sweep->definitions),
           ranged = values ? (size_t)sweep->range_count : 0;
    const char **sets = cli_zeroed((size_t)setup.set_count + defined + ranged, sizeof *sets);
    char **made = cli_zeroed(ranged, sizeof *made);
    for (int32_t i = 0; i < setup.set_count; i++) sets[i] = setup.sets[i];
    for (size_t i = 0; i < defined; i++)
        sets[setup.set_count++] = json_string_value(json_array_get(sweep->definitions, i));
    for (size_t i = 0; i < ranged; i++)
        sets[setup.set_count++] = made[i] = cli_format("%s=%s", sweep->ranges[i].name, values[i]);
    setup.sets = sets;
    *scenario = (cli_scenario){sweep->args->operands[0], case_name};
    grue_load_def def = cli_setup_load_def(&setup, scenario->path, case_name);
    bool fine = quiet ? grue_pack_load(&def, &scenario->pack, NULL) == GRUE_OK
                      : cli_scenario_load(scenario, &setup, def.path, case_name);
    for (size_t i = 0; i < ranged; i++) free(made[i]);
    free(made);
    free(sets);
    return fine;
}

/* ---- Reading the options ---- */

/* The loader knows which fields take only whole numbers. */
static bool takes_fractions(const cli_sweep *s, int32_t index) {
    const char **values = cli_zeroed((size_t)s->range_count, sizeof *values);
    const cli_range *range = &s->ranges[index];
    char *fraction = cli_format("%.1f", range->low + 0.5);
    cli_scenario scenario;
    for (int32_t i = 0; i < s->range_count; i++)
        values[i] = i == index ? fraction : s->ranges[i].values[0];
    bool fine = range->listed || *range->unit || range->low != floor(range->low) ||
                range->high != floor(range->high);
    if (!fine) {
        fine = cli_sweep_load(s, &scenario, s->base.case_name, values, true);
        cli_scenario_free(&scenario);
    }
    free(fraction);
    free(values);
    return fine;
}

static void read_measure(cli_sweep *s, const char *text) {
    char *name = cli_format("%.*s", (int)strcspn(text, "="), text);
    char *set = cli_format("measures.%s", text);
    json_array_append_new(s->only, cli_json_text(name));
    if (strchr(text, '=')) json_array_append_new(s->definitions, cli_json_text(set));
    free(name);
    free(set);
}

/* The later of two ranges of one setting would win, and the earlier one's column would lie. */
static bool add_range(cli_sweep *s, const char *text) {
    cli_range *range = &s->ranges[s->range_count++];
    if (!cli_range_read(range, text, STEPS)) return false;
    for (const cli_range *earlier = s->ranges; earlier < range; earlier++)
        if (!strcmp(earlier->name, range->name))
            return !cli_error("--over names %s twice; list its values as A,B,C", range->name);
    return true;
}

static bool prepare(cli_sweep *s) {
    s->ranges = cli_zeroed((size_t)s->args->given_count, sizeof *s->ranges);
    for (int32_t i = 0; i < s->args->given_count; i++) {
        const cli_given *given = &s->args->given[i];
        if (!strcmp(given->option->name, "--measure")) read_measure(s, given->value);
        if (!strcmp(given->option->name, "--over") && !add_range(s, given->value)) return false;
    }
    s->cases = cli_batch_cases(&s->batch, s->args->operands[0]);
    s->automatic = true;
    for (size_t i = json_array_size(s->cases); i-- > 0;) {
        grue_measure_info first;
        cli_scenario_free(&s->base);
        if (!cli_sweep_load(s, &s->base, json_string_value(json_array_get(s->cases, i)), NULL,
                            false))
            return false;
        s->automatic &= grue_pack_measure(s->base.pack, 0, &first, sizeof first) != GRUE_OK;
    }
    for (int32_t i = 0; s->cases && i < s->range_count; i++) {
        s->whole = !takes_fractions(s, i);
        if (s->whole) cli_range_make_whole(&s->ranges[i]);
    }
    return s->cases != NULL;
}

static bool read_shard(grid *g) {
    const char *text = cli_value(g->sweep->args, "--shard");
    char *slash = NULL, *end = NULL;
    if (!text) return true;
    long shard = strtol(text, &slash, 10), shards = *slash == '/' ? strtol(slash + 1, &end, 10) : 0;
    if (!end || *end || shard < 1 || shard > shards)
        return !cli_error("--shard takes I/N with I from 1 to N, as in 2/8, not '%s'", text);
    g->shard = (size_t)shard - 1;
    g->shards = (size_t)shards;
    return true;
}

/* ---- The plan ---- */

static uint64_t hash_text(uint64_t hash, const char *text) {
    return text ? grue_hash_bytes(hash, text, strlen(text) + 1) : grue_hash_word(hash, 0);
}

static uint64_t hash_node(uint64_t hash, const grue_node *node) {
    hash = grue_hash_word(hash_text(hash, grue_node_text(node)), (uint64_t)grue_node_count(node));
    for (int32_t i = 0; i < grue_node_count(node); i++)
        hash = hash_node(hash_text(hash, grue_node_text(grue_node_key(node, i))),
                         grue_node_item(node, i));
    return hash;
}

/* All that the runs depend on besides the axes, and nothing of where the files lie. */
static uint64_t hash_content(const cli_sweep *s) {
    uint64_t hash = hash_text(hash_text(hash_text(0, grue_version()), cli_value(s->args, "--tick")),
                              cli_value(s->args, "--jitter"));
    for (size_t i = 0; i < json_array_size(s->cases); i++) {
        cli_scenario scenario;
        if (!cli_sweep_load(s, &scenario, json_string_value(json_array_get(s->cases, i)), NULL,
                            true))
            continue;
        const grue_level *level = grue_pack_level(scenario.pack);
        hash = hash_node(grue_hash_word(hash, cli_batch_seed(&s->batch, scenario.pack, 0)),
                         grue_pack_root(scenario.pack));
        if (level->cells)
            hash =
                grue_hash_bytes(hash, level->cells, (size_t)level->width * (size_t)level->height);
        cli_scenario_free(&scenario);
    }
    return hash;
}

static json_t *make_plan(const cli_sweep *s) {
    json_t *axes = json_array();
    if (json_array_size(s->cases) > 1)
        json_array_append_new(axes, json_pack("{ss sO}", "name", "case", "values", s->cases));
    for (int32_t i = 0; i < s->range_count; i++) {
        json_t *values = json_array();
        for (int32_t j = 0; j < s->ranges[i].count; j++)
            json_array_append_new(values, cli_json_text(s->ranges[i].values[j]));
        json_array_append_new(
            axes, json_pack("{so so}", "name", cli_json_text(s->ranges[i].name), "values", values));
    }
    json_t *plan =
        json_pack("{so si so sO sb}", "content", cli_json_hash(hash_content(s)), "seeds",
                  s->batch.seeds, "axes", axes, "only", s->only, "automatic", s->automatic);
    if (cli_value(s->args, "--heat"))
        json_object_set_new(plan, "level", cli_heat_level(s->base.pack));
    return plan;
}

/* ---- Playing ---- */

static bool load_point(const grid *g, size_t point, cli_scenario *scenario) {
    const cli_sweep *s = g->sweep;
    size_t cased = json_array_size(s->cases) > 1;
    const char **values = cli_zeroed((size_t)s->range_count, sizeof *values);
    for (size_t i = 0; i < (size_t)s->range_count; i++)
        values[i] = cli_survey_value(g->plan, point, cased + i);
    bool fine =
        cli_sweep_load(s, scenario, cased ? cli_survey_value(g->plan, point, 0) : s->base.case_name,
                       values, false);
    free(values);
    const grue_level *ours = grue_pack_level(s->base.pack),
                     *its = fine ? grue_pack_level(scenario->pack) : ours;
    if (json_object_get(g->plan, "level") &&
        (!its->width || its->width != ours->width || its->height != ours->height))
        return !cli_error("--heat needs a level, and the same one in every run; try --case");
    return fine;
}

static void keep(const grid *g, size_t run, const cli_trial *trial) {
    const char *cell = NULL;
    json_t *seen = NULL;
    json_array_set_new(json_object_get(g->survey, "runs"), run, trial->outcome);
    json_object_foreach(trial->cells, cell, seen) {
        cli_survey_add_heat(json_object_get(g->survey, "heat"), cell, 1, json_is_true(seen));
    }
    json_decref(trial->cells);
}

static bool play_points(const grid *g, size_t first, size_t count) {
    cli_sweep *s = g->sweep;
    size_t seeds = (size_t)s->batch.seeds, used = 0;
    cli_scenario scenarios[POINTS_AT_ONCE] = {{0}};
    cli_trial *trials = cli_zeroed(count * seeds, sizeof *trials);
    size_t *runs = cli_zeroed(count * seeds, sizeof *runs);
    bool fine = true;
    for (size_t run = first * seeds; fine && run < (first + count) * seeds; run++) {
        cli_scenario *scenario = &scenarios[run / seeds - first];
        if (run % g->shards != g->shard) continue;
        fine = scenario->pack || load_point(g, run / seeds, scenario);
        runs[used] = run;
        trials[used++] = (cli_trial){scenario->pack, (int32_t)(run % seeds), s->automatic,
                                     cli_value(s->args, "--heat") != NULL};
    }
    fine = fine && cli_trials_play(&s->batch, s->base.path, trials, (int32_t)used);
    for (size_t i = 0; i < used && trials[i].outcome; i++) keep(g, runs[i], &trials[i]);
    for (size_t i = 0; i < count; i++) cli_scenario_free(&scenarios[i]);
    free(trials);
    free(runs);
    return fine;
}

static bool play_grid(const grid *g) {
    size_t points = cli_survey_points(g->plan), total = points * (size_t)g->sweep->batch.seeds;
    if (total > CLI_MAX_RUNS) return !cli_error("a sweep is at most %d runs", CLI_MAX_RUNS);
    for (size_t i = 0; i < total; i++)
        json_array_append_new(json_object_get(g->survey, "runs"), json_null());
    g->sweep->batch.planned = (int64_t)((total + g->shards - 1 - g->shard) / g->shards);
    for (size_t first = 0; first < points; first += POINTS_AT_ONCE)
        if (!play_points(g, first,
                         points - first < POINTS_AT_ONCE ? points - first : POINTS_AT_ONCE))
            return false;
    return true;
}

static int sweep_grid(cli_sweep *s) {
    grid g = {s, .plan = make_plan(s), .shards = 1};
    g.survey = json_pack("{so s[] s{}}", "plan", g.plan, "runs", "heat");
    bool fine = read_shard(&g) && play_grid(&g);
    if (fine && cli_value(s->args, "--shard")) {
        cli_claim_output();
        cli_shard_write(stdout, g.survey);
    } else if (fine) {
        fine = cli_survey_report(g.survey, s->args, s->base.pack);
    }
    json_decref(g.survey);
    return fine ? CLI_FINE : CLI_BAD_INPUT;
}

static bool options_agree(const cli_args *args) {
    static const char *const clashes[][2] = {
        {"--find", "--shard --csv --svg --heat"},
        {"--shard", "--csv --svg"},
        {"--merge",
         "--find --shard --over --measure --case --set --seeds --threads --tick --jitter"}};
    for (size_t i = 0; i < sizeof clashes / sizeof *clashes; i++)
        for (int32_t j = 0; cli_value(args, clashes[i][0]) && j < args->given_count; j++)
            if (strstr(clashes[i][1], args->given[j].option->name))
                return !cli_error("%s cannot go with %s", args->given[j].option->name,
                                  clashes[i][0]);
    if (args->operand_count > 1 && !cli_value(args, "--merge"))
        return !cli_error("sweep takes one file, or with --merge several shards");
    return true;
}

static int merge(const cli_args *args) {
    json_t *survey = cli_shards_merge(args);
    bool fine = survey && cli_survey_report(survey, args, NULL);
    json_decref(survey);
    return fine ? CLI_FINE : CLI_BAD_INPUT;
}

static int run(const cli_args *args) {
    if (!options_agree(args)) return CLI_BAD_INPUT;
    if (cli_value(args, "--merge")) return merge(args);
    cli_sweep s = {args, .only = json_array(), .definitions = json_array()};
    int code = CLI_BAD_INPUT;
    if (cli_batch_open(&s.batch, args, SEEDS) && prepare(&s))
        code = cli_value(args, "--find") ? cli_sweep_find(&s) : sweep_grid(&s);
    for (int32_t i = 0; i < s.range_count; i++) cli_range_free(&s.ranges[i]);
    free(s.ranges);
    cli_scenario_free(&s.base);
    json_decref(s.cases);
    json_decref(s.only);
    json_decref(s.definitions);
    cli_batch_close(&s.batch);
    return code;
}

static const cli_option options[] = {
    {"--over", "PATH=LOW..HIGH", "vary a setting; add :STEPS, or list A,B,C; may be repeated"},
    {"--measure", "NAME[=FORM]", "report only this measure, or define it; may be repeated"},
    {"--find", "MEASURE=VALUE", "search the one --over for this outcome"},
    {"--csv", "FILE", "write the table as CSV"},
    {"--svg", "FILE", "draw a chart"},
    {"--heat", "FILE", "draw a map of where a player gets seen"},
    {"--shard", "I/N", "play only part I of N, and print it for --merge"},
    {"--merge", NULL, "the files are shards: report on them together"},
    {0},
};

const cli_verb cli_verb_sweep = {
    .name = "sweep",
    .usage = "FILE [--over PATH=LOW..HIGH]",
    .summary = "Measure many seeds over ranges of settings.",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = {options, cli_content_options, cli_batch_options},
    .run = run,
};
