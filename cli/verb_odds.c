/* grue odds: a wheel's exact odds, from the code that spins it. */
#include "analysis/chart.h"
#include "analysis/range.h"
#include "analysis/subject.h"
#include "analysis/table.h"
#include "scenario.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 256, STEPS = 13 };

typedef struct wheel {
    const cli_args *args;
    const char *actor_name, *name;
    cli_scenario scenario;
    grue_time at;
    grue_actor actor;
    grue_id goal;
    grue_odds odds[MOST_OPTIONS];
    int32_t count;
    bool spun; /* in the last tick, and `odds` are those of that spin */
    cli_range range;
    cli_point *points; /* option by option, for each value of the range */
} wheel;

static const grue_node *options_of(const grue_pack *pack, const char *goal) {
    const grue_node *node = grue_node_get(grue_node_get(grue_pack_root(pack), "goals"), goal);
    return grue_node_get(grue_node_get(node, "wheel"), "options");
}

static bool find_goal(wheel *w) {
    const grue_pack *pack = w->scenario.pack;
    w->goal = grue_pack_find(pack, "goals", w->name);
    if (options_of(pack, w->name)) return true;
    cli_guess guess = {w->name};
    cli_guess_names(&guess, pack, "goals");
    if (w->goal == GRUE_NONE)
        cli_unknown(&guess, "goal", "--goal takes an entry of `goals`");
    else
        cli_error("the goal '%s' is not a `wheel`; grue why explains other choices", w->name);
    return false;
}

static const char *text_of(const grue_arena_record *record, const char *key) {
    const grue_arena_record_field *field = grue_arena_record_get(record, key);
    return field && field->text ? field->text : "";
}

/* A spin changes the next one's odds, so its own are read from the options that it recorded. */
static bool read_spin(wheel *w, const grue_arena_record *records, int32_t choice) {
    const grue_node *options = options_of(w->scenario.pack, w->name);
    int32_t missing = w->count = grue_node_count(options);
    double total = 0;
    for (int32_t i = choice - 1; i >= 0 && missing > 0 && missing <= MOST_OPTIONS; i--) {
        const grue_arena_record_field *weight = grue_arena_record_get(&records[i], "weight");
        if (strcmp(records[i].event, "option") != 0 || !weight) continue;
        missing--;
        w->odds[missing] =
            (grue_odds){grue_node_text(grue_node_key(options, missing)), weight->number};
        total += weight->number;
    }
    for (int32_t i = 0; missing == 0 && i < w->count; i++)
        w->odds[i].probability = w->odds[i].weight / total;
    return missing == 0;
}

static bool observe(void *user, const cli_scenario *scenario) {
    wheel *w = user;
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(scenario->arena, &count);
    w->spun = false;
    for (int32_t i = 0; i < count && !w->spun; i++)
        w->spun = !strcmp(records[i].event, "choose") && records[i].actor &&
                  !strcmp(records[i].actor, w->actor_name) &&
                  !strcmp(text_of(&records[i], "goal"), w->name) && read_spin(w, records, i);
    return !w->spun || w->at != GRUE_NEVER;
}

static bool is_fine(const wheel *w, grue_status status) {
    if (status == GRUE_ERROR_CONTENT)
        cli_error_in(w->scenario.path, "a weight of '%s' is negative or not finite", w->name);
    else if (status)
        cli_error("cannot weigh '%s': %s", w->name, grue_status_text(status));
    return status == GRUE_OK;
}

static bool weigh_range(wheel *w, grue_world *world) {
    size_t steps = (size_t)w->range.count;
    bool ever_read = false;
    w->points = cli_zeroed(steps * (size_t)w->count, sizeof *w->points);
    for (size_t i = 0; i < steps; i++) {
        grue_odds odds[MOST_OPTIONS];
        double number = 0;
        bool read = false;
        if (!cli_quantity(w->range.values[i], grue_pack_round(w->scenario.pack), &number))
            return !cli_error("--over takes numbers here, not '%s'", w->range.values[i]);
        if (!is_fine(w, grue_actor_odds_if(world, w->actor, w->goal, w->range.name, number, &read,
                                           odds, MOST_OPTIONS, &w->count)))
            return false;
        ever_read |= read;
        for (size_t j = 0; j < (size_t)w->count; j++)
            w->points[j * steps + i] = (cli_point){odds[j].probability, NAN, NAN};
    }
    if (!ever_read)
        cli_error("'%s' reads no number written `%s` at this moment", w->name, w->range.name);
    return ever_read;
}

static bool weigh(wheel *w) {
    grue_world *world = grue_arena_world(w->scenario.arena);
    w->actor = cli_find_actor(world, w->actor_name);
    return w->actor.generation &&
           (w->spun || is_fine(w, grue_actor_odds(world, w->actor, w->goal, w->odds, MOST_OPTIONS,
                                                  &w->count))) &&
           (!w->range.count || weigh_range(w, world));
}

static double probability(const wheel *w, int32_t option, int32_t step) {
    return step < 0 ? w->odds[option].probability : w->points[option * w->range.count + step].value;
}

static json_t *json_odds(const wheel *w, int32_t step) {
    json_t *odds = json_object();
    for (int32_t i = 0; i < w->count; i++)
        json_object_set_new(odds, w->odds[i].option, cli_json_number(probability(w, i, step), 12));
    return odds;
}

static void print_json(const wheel *w) {
    json_t *weights = json_object(), *over = json_array();
    for (int32_t i = 0; i < w->count; i++)
        json_object_set_new(weights, w->odds[i].option, cli_json_number(w->odds[i].weight, 9));
    for (int32_t i = 0; i < w->range.count; i++)
        json_array_append_new(over, json_pack("{so so}", "value", cli_json_text(w->range.values[i]),
                                              "odds", json_odds(w, i)));
    cli_print_json(json_pack("{so so so sb so so so}", "actor", cli_json_text(w->actor_name),
                             "goal", cli_json_text(w->name), "time",
                             cli_json_time(grue_arena_time(w->scenario.arena)), "spun", w->spun,
                             "odds", json_odds(w, -1), "weights", weights, "over", over));
}

static void print_odds(const wheel *w) {
    cli_table table = {0};
    cli_line(stdout, w->spun ? "%s spins %s at %gs" : "if %s spun %s at %gs", w->actor_name,
             w->name, (double)grue_arena_time(w->scenario.arena) / GRUE_SECOND);
    cli_table_row(&table);
    cli_table_text(&table, "option");
    cli_table_text(&table, "weight");
    cli_table_text(&table, "odds");
    for (int32_t i = 0; i < w->count; i++) {
        cli_table_row(&table);
        cli_table_text(&table, "%s", w->odds[i].option);
        cli_table_figure(&table, "%g", w->odds[i].weight);
        cli_table_figure(&table, "%.4f", w->odds[i].probability);
    }
    cli_table_print(&table);
}

static void print_range(const wheel *w) {
    cli_table table = {0};
    cli_table_row(&table);
    cli_table_text(&table, "%s", w->range.name);
    for (int32_t i = 0; i < w->count; i++) cli_table_text(&table, "%s", w->odds[i].option);
    for (int32_t step = 0; step < w->range.count; step++) {
        cli_table_row(&table);
        cli_table_figure(&table, "%s", w->range.values[step]);
        for (int32_t i = 0; i < w->count; i++)
            cli_table_figure(&table, "%.4f", probability(w, i, step));
    }
    cli_table_print(&table);
}

static bool draw(const wheel *w, const char *path) {
    cli_file file;
    if (!cli_file_open(&file, path, w->scenario.pack)) return false;
    json_t *names = json_array(), *labels = json_array();
    for (int32_t i = 0; i < w->count; i++)
        json_array_append_new(names, cli_json_text(w->odds[i].option));
    for (int32_t i = 0; i < w->range.count; i++)
        json_array_append_new(labels, cli_json_text(w->range.values[i]));
    cli_chart(file.stream, w->range.name, labels,
              &(cli_panel){w->name, "%", true, names, w->points}, 1);
    json_decref(names);
    json_decref(labels);
    return cli_file_close(&file, true);
}

static bool answer(wheel *w, cli_setup *setup) {
    const char *over = cli_value(w->args, "--over"), *svg = cli_value(w->args, "--svg");
    if (svg && !over) return !cli_error("--svg goes with --over");
    if ((over && !cli_range_read(&w->range, over, STEPS)) ||
        !cli_scenario_load(&w->scenario, setup, w->args->operands[0], setup->case_name) ||
        !cli_time(w->args, "--at", grue_pack_round(w->scenario.pack), &w->at) || !find_goal(w))
        return false;
    setup->arena.trace = GRUE_TRACE_DECISIONS;
    if (w->at != GRUE_NEVER) setup->arena.duration = GRUE_NEVER;
    if (!cli_scenario_start(&w->scenario, setup) ||
        !cli_scenario_play(&w->scenario, w->at, observe, w) || !weigh(w) || (svg && !draw(w, svg)))
        return false;
    if (svg && !strcmp(svg, "-")) return true;
    (w->args->json ? print_json : over ? print_range : print_odds)(w);
    return true;
}

static int run(const cli_args *args) {
    wheel w = {args, cli_needed(args, "odds", "--actor"), .at = GRUE_NEVER};
    w.name = w.actor_name ? cli_needed(args, "odds", "--goal") : NULL;
    if (!w.name) return CLI_BAD_INPUT;
    cli_setup setup;
    bool fine = cli_setup_read(&setup, args) && answer(&w, &setup);
    free(w.points);
    cli_range_free(&w.range);
    cli_scenario_free(&w.scenario);
    cli_setup_free(&setup);
    return fine ? CLI_FINE : CLI_BAD_INPUT;
}

static const cli_option options[] = {
    {"--actor", "NAME", "who spins it"},
    {"--goal", "NAME", "the goal that is a wheel"},
    {"--at", "TIME", "the moment (default: its first spin)"},
    {"--over", "TERM=LOW..HIGH", "show how the odds shift, as in target.distance=0..12m"},
    {"--svg", "FILE", "with --over, draw them as a stacked chart"},
    {0},
};

const cli_verb cli_verb_odds = {
    .name = "odds",
    .usage = "FILE --actor NAME --goal NAME",
    .summary = "Give the exact odds of a wheel.",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, cli_content_options, cli_scenario_options},
    .run = run,
};
