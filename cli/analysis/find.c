/* Searches one setting for a wanted outcome. It scans the range for two neighbours that lie either
 * side of it, and halves the gap. Every value is played with the same seeds. */
#include "analysis/estimate.h"
#include "analysis/survey.h"
#include "analysis/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HALVINGS = 8 };

typedef struct probe {
    double at;
    cli_estimate estimate;
} probe;

typedef struct search {
    cli_sweep *sweep;
    char *name;
    double wanted;
    json_t *columns;
    probe best;
} search;

static double miss(const search *s, probe p) { return p.estimate.point.value - s->wanted; }

static bool try_value(search *s, double at, probe *p) {
    cli_sweep *sweep = s->sweep;
    cli_scenario scenario;
    char *text = cli_range_text(sweep->ranges, at);
    const char *values[] = {text};
    json_t *outcomes =
        cli_sweep_load(sweep, &scenario, sweep->base.case_name, values, false)
            ? cli_outcomes(&sweep->batch, &scenario, sweep->batch.seeds, sweep->automatic)
            : NULL;
    cli_add_columns(s->columns, outcomes);
    const json_t *column = json_object_get(s->columns, s->name);
    *p = (probe){at, column ? cli_estimate_of(column, outcomes) : (cli_estimate){{NAN, NAN, NAN}}};
    if (isnan(miss(s, s->best)) || fabs(miss(s, *p)) < fabs(miss(s, s->best))) s->best = *p;
    bool fine = outcomes != NULL;
    json_decref(outcomes);
    cli_scenario_free(&scenario);
    free(text);
    return fine;
}

static bool narrow(search *s, probe low, probe high) {
    for (int i = 0; i < HALVINGS && miss(s, s->best) != 0; i++) {
        double at = s->sweep->whole ? floor((low.at + high.at) / 2) : (low.at + high.at) / 2;
        probe middle;
        if (at <= low.at) break;
        if (!try_value(s, at, &middle)) return false;
        *(miss(s, low) * miss(s, middle) > 0 ? &low : &high) = middle;
    }
    return true;
}

/* A rate that first shows up part of the way along was 0 until then, so its name is learnt first.
 */
static bool scan(search *s) {
    const cli_range *range = s->sweep->ranges;
    probe last = {0}, next;
    if (s->sweep->automatic && !try_value(s, range->high, &next)) return false;
    for (int32_t i = 0; i < range->count; i++) {
        if (!try_value(s, strtod(range->values[i], NULL), &next)) return false;
        if (i > 0 && miss(s, last) * miss(s, next) <= 0) return narrow(s, last, next);
        last = next;
    }
    return true;
}

static int tell(const search *s) {
    const json_t *column = json_object_get(s->columns, s->name);
    json_t *only = json_pack("[o]", cli_json_text(s->name));
    bool known = cli_survey_check_names(only, s->columns);
    json_decref(only);
    if (!known) return CLI_BAD_INPUT;
    if (!column) return cli_error("--find needs one option of that share, as in %s.NAME", s->name);
    cli_point point = s->best.estimate.point;
    bool found = fabs(miss(s, s->best)) <= 0.01 * fabs(s->wanted) ||
                 (point.low <= s->wanted && s->wanted <= point.high);
    const cli_range *range = s->sweep->ranges;
    char *value = cli_range_text(range, s->best.at);
    char *figure = cli_estimate_text(cli_column_kind(column), s->best.estimate);
    if (s->sweep->args->json)
        cli_print_json(json_pack("{sb so ss so so}", "found", found, "setting",
                                 cli_json_text(range->name), "value", value, "measure",
                                 cli_json_text(s->name), "estimate",
                                 cli_json_estimate(cli_column_kind(column), s->best.estimate)));
    else
        cli_line(stdout, "%s%s=%s gives %s %s",
                 found ? "" : "Not found. The nearest: ", range->name, value, s->name, figure);
    free(value);
    free(figure);
    return found ? CLI_FINE : CLI_DIFFERENT;
}

int cli_sweep_find(cli_sweep *sweep) {
    const char *text = cli_value(sweep->args, "--find"), *sign = strrchr(text, '=');
    search s = {sweep, .best = {0, {{NAN, NAN, NAN}}}};
    if (!sign || !cli_quantity(sign + 1, grue_pack_round(sweep->base.pack), &s.wanted))
        return cli_error("--find takes MEASURE=VALUE, as in escapes=40%%, not '%s'", text);
    if (sweep->range_count != 1 || sweep->ranges->listed)
        return cli_error("--find needs exactly one --over PATH=LOW..HIGH");
    if (json_array_size(sweep->cases) > 1) return cli_error("--find needs one --case");
    s.name = cli_format("%.*s", (int)(sign - text), text);
    s.columns = json_object();
    int code = scan(&s) ? tell(&s) : CLI_BAD_INPUT;
    json_decref(s.columns);
    free(s.name);
    return code;
}
