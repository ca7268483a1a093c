/* grue path: answers a Moving AI query file, and compares the lengths with the file's own. */
#include "clock.h"
#include "grue/formats.h"
#include "scenario.h"

#include <math.h>
#include <stdlib.h>

#define TOLERANCE 0.01
#define MOST_SHOWN 10

typedef struct survey {
    const char *path;
    grue_scen scen;
    double *lengths; /* in cells; NAN where there is no path */
    double query_us;
    int32_t unreachable, different;
} survey;

static grue_vec3 centre(const grue_level *level, int32_t x, int32_t y) {
    return (grue_vec3){(float)((x + 0.5) * level->cell), (float)((y + 0.5) * level->cell), 0};
}

static grue_status measure(const grue_grid *grid, grue_search *search, const grue_scen_query *query,
                           double *length) {
    const grue_level *level = grue_grid_level(grid);
    *length = NAN;
    /* The grid would help a body that stands in a wall out of it, which is another question. */
    if (!grue_grid_cell(grid, query->start_x, query->start_y).walkable ||
        !grue_grid_cell(grid, query->goal_x, query->goal_y).walkable)
        return GRUE_OK;
    grue_question question = {.kind = GRUE_ASK_PATH,
                              .flags = GRUE_QUESTION_UNSMOOTHED,
                              .from = centre(level, query->start_x, query->start_y),
                              .to = centre(level, query->goal_x, query->goal_y)};
    grue_answer answer = {0};
    grue_status status = grue_grid_ask(grid, search, &question, &answer);
    if (answer.status == GRUE_ANSWER_WHOLE) *length = answer.value / level->cell;
    return status;
}

static grue_status measure_all(survey *s, const grue_level *level) {
    grue_grid *grid = NULL;
    grue_search *search = NULL;
    grue_status status = grue_grid_create(level, NULL, &grid);
    if (status == GRUE_OK) status = grue_search_create(NULL, &search);
    double began = cli_clock();
    for (int32_t i = 0; i < s->scen.count && status == GRUE_OK; i++)
        status = measure(grid, search, &s->scen.queries[i], &s->lengths[i]);
    if (s->scen.count) s->query_us = (cli_clock() - began) * 1e6 / s->scen.count;
    if (search) grue_search_destroy(search);
    if (grid) grue_grid_destroy(grid);
    return status;
}

/* A file that gives no positive length for a query makes no claim about it. */
static bool differs(const survey *s, int32_t index) {
    double given = s->scen.queries[index].length;
    return given > 0 && isfinite(given) && !(fabs(s->lengths[index] - given) <= TOLERANCE);
}

static bool answer(survey *s, const cli_scenario *map) {
    const grue_level *level = grue_pack_level(map->pack);
    if (level->width == 0) return !cli_error_in(map->path, "there is no level to find paths in");
    grue_scen_def def;
    grue_scen_defaults(&def, sizeof def);
    def.path = s->path;
    def.level = level;
    if (grue_scen_read(&def, &s->scen, sizeof s->scen) != GRUE_OK) {
        cli_report(&(grue_diagnostic){
            GRUE_SEVERITY_ERROR, "scen", {s->path}, s->scen.error, s->scen.error});
        return false;
    }
    s->lengths = cli_zeroed((size_t)s->scen.count, sizeof *s->lengths);
    grue_status status = measure_all(s, level);
    if (status != GRUE_OK)
        return !cli_error_in(map->path, "cannot search it: %s", grue_status_text(status));
    for (int32_t i = 0; i < s->scen.count; i++) {
        s->unreachable += isnan(s->lengths[i]) != 0;
        s->different += differs(s, i);
    }
    return true;
}

static void print_json(const survey *s) {
    json_t *lengths = json_array();
    for (int32_t i = 0; i < s->scen.count; i++)
        json_array_append_new(lengths, cli_json_number(s->lengths[i], 6));
    cli_print_json(json_pack("{so so sb si}", "lengths", lengths, "query_us",
                             cli_json_number(s->query_us, 3), "different", s->different > 0,
                             "differing_queries", s->different));
}

static void print_text(const survey *s) {
    for (int32_t i = 0, shown = 0; i < s->scen.count && shown < MOST_SHOWN; i++) {
        if (!differs(s, i)) continue;
        const grue_scen_query *query = &s->scen.queries[i];
        char found[GRUE_NUMBER_TEXT];
        cli_line(stdout, "%s:%d: from %d,%d to %d,%d the file says %.6g, but %s%s", s->path,
                 query->line, query->start_x, query->start_y, query->goal_x, query->goal_y,
                 query->length, isnan(s->lengths[i]) ? "there is no path" : "the shortest is ",
                 isnan(s->lengths[i]) ? "" : grue_format_number(found, s->lengths[i], 3));
        shown++;
    }
    printf("%d quer%s, %d with no path, %.1f us each; ", s->scen.count,
           s->scen.count == 1 ? "y" : "ies", s->unreachable, s->query_us);
    cli_print(stdout, s->different ? CLI_RED : CLI_GREEN, "%d differ%s from the file's lengths",
              s->different, s->different == 1 ? "s" : "");
    putchar('\n');
}

static int run(const cli_args *args) {
    survey s = {.path = cli_value(args, "--scen")};
    if (!s.path) return cli_error("path needs a query file: --scen FILE");
    cli_setup setup;
    cli_scenario map = {0};
    bool fine = cli_setup_read(&setup, args) &&
                cli_scenario_load(&map, &setup, args->operands[0], setup.case_name) &&
                answer(&s, &map);
    if (fine && args->json) print_json(&s);
    if (fine && !args->json) print_text(&s);
    if (s.lengths) grue_scen_free(&s.scen);
    free(s.lengths);
    cli_scenario_free(&map);
    cli_setup_free(&setup);
    return !fine ? CLI_BAD_INPUT : s.different ? CLI_DIFFERENT : CLI_FINE;
}

static const cli_option options[] = {
    {"--scen", "FILE", "the queries, in Moving AI's .scen format"},
    {0},
};

const cli_verb cli_verb_path = {
    .name = "path",
    .usage = "MAP --scen FILE",
    .summary = "Find the shortest paths of a Moving AI query file.",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, cli_content_options},
    .run = run,
};
