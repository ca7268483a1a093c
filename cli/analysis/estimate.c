#include "analysis/estimate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double Z95 = 1.959963985, Z99 = 2.575829304;

grue_measure_kind cli_column_kind(const json_t *column) {
    return (grue_measure_kind)json_integer_value(json_array_get(column, 0));
}

const char *cli_column_measure(const json_t *column) {
    return json_string_value(json_array_get(column, 1));
}

const char *cli_kind_unit(grue_measure_kind kind) {
    if (kind == GRUE_MEASURE_RATE || kind == GRUE_MEASURE_SHARE) return "%";
    return kind == GRUE_MEASURE_TIME ? "s" : "";
}

static void add_column(json_t *columns, const char *name, int kind, const char *measure,
                       const char *option) {
    if (!json_object_get(columns, name))
        json_object_set_new(columns, name, json_pack("[iss?]", kind, measure, option));
}

static void add_measure(json_t *columns, const char *measure, const json_t *result) {
    const char *option = json_string_value(json_array_get(result, 2));
    if (cli_column_kind(result) != GRUE_MEASURE_SHARE || option) {
        add_column(columns, measure, (int)cli_column_kind(result), measure, option);
        return;
    }
    json_t *count = NULL;
    json_object_foreach(json_array_get(result, 1), option, count) {
        char *name = cli_format("%s.%s", measure, option);
        add_column(columns, name, GRUE_MEASURE_SHARE, measure, option);
        free(name);
    }
}

void cli_add_columns(json_t *columns, const json_t *outcomes) {
    const char *measure = NULL;
    json_t *result = NULL;
    for (size_t i = 0; i < json_array_size(outcomes); i++)
        json_object_foreach(json_array_get(outcomes, i), measure, result)
            add_measure(columns, measure, result);
}

typedef struct sample {
    double part, whole;
} sample;

static sample sample_of(const json_t *column, const json_t *outcome) {
    json_t *value = json_array_get(json_object_get(outcome, cli_column_measure(column)), 1);
    grue_measure_kind kind = cli_column_kind(column);
    if (kind != GRUE_MEASURE_SHARE)
        return (sample){json_number_value(value),
                        value || kind == GRUE_MEASURE_RATE || kind == GRUE_MEASURE_COUNT};
    sample share = {
        json_number_value(json_object_get(value, json_string_value(json_array_get(column, 2)))), 0};
    const char *option = NULL;
    json_t *count = NULL;
    json_object_foreach(value, option, count) share.whole += json_number_value(count);
    return share;
}

typedef struct ratio {
    double mean, whole;
    int32_t runs;
} ratio;

static ratio ratio_of(const json_t *column, const json_t *outcomes) {
    ratio sum = {0};
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        sample one = sample_of(column, json_array_get(outcomes, i));
        sum = (ratio){sum.mean + one.part, sum.whole + one.whole, sum.runs + (one.whole > 0)};
    }
    sum.mean = sum.runs ? sum.mean / sum.whole : NAN;
    return sum;
}

/* How far one run moves the mean. */
static double pull(const json_t *column, const json_t *outcomes, size_t run, ratio all) {
    sample one = sample_of(column, json_array_get(outcomes, run));
    return (one.part - all.mean * one.whole) / all.whole;
}

/* The quantile of Student's t that stands where `z` does in the normal distribution: exact for one
 * and two degrees of freedom, and then the Cornish-Fisher series. */
static double student(double z, double freedom) {
    double inside = erf(z / sqrt(2)), z2 = z * z;
    if (freedom == 1) return tan(M_PI / 2 * inside);
    if (freedom == 2) return inside * sqrt(2 / (1 - inside * inside));
    double terms[] = {(z2 + 1) / 4, ((5 * z2 + 16) * z2 + 3) / 96,
                      (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384,
                      ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92160};
    double sum = 0;
    for (int i = 3; i >= 0; i--) sum = (sum + terms[i]) / freedom;
    return z * (1 + sum);
}

static cli_point wilson(double rate, double runs) {
    double z2 = Z95 * Z95 / runs, middle = (rate + z2 / 2) / (1 + z2);
    double half = sqrt(z2 * rate * (1 - rate) + z2 * z2 / 4) / (1 + z2);
    return (cli_point){rate, fmax(0, middle - half), fmin(1, middle + half)};
}

cli_estimate cli_estimate_of(const json_t *column, const json_t *outcomes) {
    ratio all = ratio_of(column, outcomes);
    grue_measure_kind kind = cli_column_kind(column);
    if (kind == GRUE_MEASURE_RATE && all.runs)
        return (cli_estimate){wilson(all.mean, all.runs), all.runs};
    if (all.runs < 2) return (cli_estimate){{all.mean, NAN, NAN}, all.runs};
    double squares = 0;
    for (size_t i = 0; i < json_array_size(outcomes); i++)
        squares += pow(pull(column, outcomes, i, all), 2);
    double half = student(Z95, all.runs - 1) * sqrt(squares * all.runs / (all.runs - 1));
    cli_point point = {all.mean, all.mean - half, all.mean + half};
    if (kind != GRUE_MEASURE_VALUE) point.low = fmax(0, point.low);
    if (kind == GRUE_MEASURE_SHARE) point.high = fmin(1, point.high);
    return (cli_estimate){point, all.runs};
}

bool cli_has_moved(const json_t *column, const json_t *before, const json_t *after) {
    ratio old = ratio_of(column, before), new = ratio_of(column, after);
    double runs = fmin(old.runs, new.runs), squares = 0;
    if (runs < 2)
        return runs == 0 && (size_t)old.runs + (size_t) new.runs == json_array_size(before);
    for (size_t i = 0; i < json_array_size(before); i++)
        squares += pow(pull(column, after, i, new) - pull(column, before, i, old), 2);
    double chance = student(Z99, runs - 1) * sqrt(squares * runs / (runs - 1));
    return fabs(new.mean - old.mean) > chance + 1e-9;
}

char *cli_figure(char text[GRUE_NUMBER_TEXT + 2], grue_measure_kind kind, double number) {
    const char *unit = cli_kind_unit(kind);
    char digits[GRUE_NUMBER_TEXT];
    grue_format_number(digits, *unit == '%' ? number * 100 : number, *unit == '%' ? 1 : 2);
    snprintf(text, GRUE_NUMBER_TEXT + 2, "%s%s", isnan(number) ? "-" : digits,
             isnan(number) ? "" : unit);
    return text;
}

char *cli_estimate_text(grue_measure_kind kind, cli_estimate estimate) {
    char value[GRUE_NUMBER_TEXT + 2], low[GRUE_NUMBER_TEXT + 2], high[GRUE_NUMBER_TEXT + 2];
    cli_figure(value, kind, estimate.point.value);
    cli_figure(low, kind, estimate.point.low);
    cli_figure(high, kind, estimate.point.high);
    return strcmp(low, high) != 0 ? cli_format("%s (%s to %s)", value, low, high)
                                  : cli_format("%s", value);
}

json_t *cli_json_estimate(grue_measure_kind kind, cli_estimate estimate) {
    static const char *const kinds[] = {"rate", "time", "count", "share", "value"};
    double scale = kind == GRUE_MEASURE_TIME ? 1000 : 1; /* every time in JSON is in milliseconds */
    return json_pack("{ss so so so si}", "kind", kinds[kind], "value",
                     cli_json_number(estimate.point.value * scale, 6), "low",
                     cli_json_number(estimate.point.low * scale, 6), "high",
                     cli_json_number(estimate.point.high * scale, 6), "runs", estimate.runs);
}
