/* The report of a sweep: a table, JSON, CSV and a chart. */
#include "analysis/survey.h"

#include "analysis/estimate.h"
#include "analysis/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct report {
    const json_t *plan, *axes;
    json_t *heat, *columns;
    json_t *points; /* for each, an array of outcomes */
} report;

static bool answers_to(const char *wanted, const char *name, const json_t *column) {
    return !strcmp(wanted, name) || !strcmp(wanted, cli_column_measure(column));
}

bool cli_survey_check_names(const json_t *only, json_t *columns) {
    for (size_t i = 0; i < json_array_size(only); i++) {
        cli_guess guess = {json_string_value(json_array_get(only, i))};
        const char *name = NULL;
        json_t *column = NULL;
        bool found = false;
        json_object_foreach(columns, name, column) {
            found |= answers_to(guess.word, name, column);
            cli_guess_offer(&guess, name);
        }
        if (!found) return !cli_unknown(&guess, "measure", "no run gave a measure of that name");
    }
    return true;
}

static void keep_only(json_t *columns, const json_t *only) {
    const char *name = NULL;
    json_t *column = NULL;
    void *next = NULL;
    json_object_foreach_safe(columns, next, name, column) {
        bool wanted = json_array_size(only) == 0;
        for (size_t i = 0; i < json_array_size(only); i++)
            wanted |= answers_to(json_string_value(json_array_get(only, i)), name, column);
        if (!wanted) json_object_del(columns, name);
    }
}

static const char *axis_name(const report *r, size_t axis) {
    return json_string_value(json_object_get(json_array_get(r->axes, axis), "name"));
}

/* A case that lacks a named measure has no value for it, rather than 0. */
static cli_estimate estimate_at(const report *r, const json_t *column, size_t point) {
    const json_t *outcomes = json_array_get(r->points, point);
    bool absent = !json_is_true(json_object_get(r->plan, "automatic")) &&
                  !json_object_get(json_array_get(outcomes, 0), cli_column_measure(column));
    return cli_estimate_of(column, absent ? NULL : outcomes);
}

static void add_figures(cli_table *table, grue_measure_kind kind, cli_estimate estimate, bool raw) {
    double numbers[] = {estimate.point.value, estimate.point.low, estimate.point.high};
    char text[GRUE_NUMBER_TEXT + 2];
    for (size_t i = 0; i < 3; i++)
        cli_table_figure(table, "%s",
                         !raw                ? cli_figure(text, kind, numbers[i])
                         : isnan(numbers[i]) ? ""
                                             : grue_format_number(text, numbers[i], 6));
    cli_table_figure(table, "%d", estimate.runs);
}

static bool is_number(const char *text) {
    double number = 0;
    return *text && grue_parse_number(text, strlen(text), &number) == strlen(text);
}

static cli_table tabulate(const report *r, bool raw) {
    static const char *const headings[] = {"measure", "value", "low", "high", "runs"};
    cli_table table = {0};
    const char *name = NULL;
    json_t *column = NULL;
    cli_table_row(&table);
    for (size_t i = 0; i < json_array_size(r->axes); i++)
        cli_table_text(&table, "%s", axis_name(r, i));
    for (size_t i = 0; i < 5; i++) cli_table_text(&table, "%s", headings[i]);
    json_object_foreach(r->columns, name, column) {
        for (size_t point = 0; point < json_array_size(r->points); point++) {
            cli_table_row(&table);
            for (size_t i = 0; i < json_array_size(r->axes); i++) {
                const char *value = cli_survey_value(r->plan, point, i);
                (raw && is_number(value) ? cli_table_figure : cli_table_text)(&table, "%s", value);
            }
            cli_table_text(&table, "%s", name);
            add_figures(&table, cli_column_kind(column), estimate_at(r, column, point), raw);
        }
    }
    return table;
}

static void print_json(const report *r) {
    json_t *points = json_array(), *column = NULL;
    const char *name = NULL;
    for (size_t point = 0; point < json_array_size(r->points); point++) {
        json_t *settings = json_object(), *measures = json_object();
        for (size_t i = 0; i < json_array_size(r->axes); i++)
            json_object_set_new(settings, axis_name(r, i),
                                json_string(cli_survey_value(r->plan, point, i)));
        json_object_foreach(r->columns, name, column) {
            json_object_set_new(
                measures, name,
                cli_json_estimate(cli_column_kind(column), estimate_at(r, column, point)));
        }
        json_array_append_new(points,
                              json_pack("{so so}", "settings", settings, "measures", measures));
    }
    cli_print_json(
        json_pack("{sO so}", "seeds", json_object_get(r->plan, "seeds"), "points", points));
}

/* ---- The chart: the last axis runs across, and each choice of the others is a series ---- */

static json_t *series_name(const report *r, size_t point, const char *option) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = cli_text_begin(&text, &size);
    fputs(option ? option : "", out);
    for (size_t i = 0; i + 1 < json_array_size(r->axes); i++)
        fprintf(out, "%s%s", i || option ? ", " : "", cli_survey_value(r->plan, point, i));
    cli_text_end(out);
    json_t *name = cli_json_text(text);
    free(text);
    return name;
}

static void add_series(const report *r, cli_panel *panel, const json_t *column, size_t across) {
    size_t count = json_array_size(r->points), had = json_array_size(panel->names) * across;
    const char *option = json_string_value(json_array_get(column, 2));
    panel->unit = cli_kind_unit(cli_column_kind(column));
    panel->stacked = option && count == across && had > 0;
    panel->points = cli_resize(panel->points, (had + count) * sizeof *panel->points);
    for (size_t point = 0; point < count; point++) {
        panel->points[had + point] = estimate_at(r, column, point).point;
        if (point % across == 0) json_array_append_new(panel->names, series_name(r, point, option));
    }
}

static void draw(const report *r, FILE *out) {
    size_t axes = json_array_size(r->axes), count = 0;
    json_t *labels = axes
                         ? json_incref(json_object_get(json_array_get(r->axes, axes - 1), "values"))
                         : json_pack("[s]", "");
    cli_panel *panels = cli_zeroed(json_object_size(r->columns), sizeof *panels);
    const char *name = NULL;
    json_t *column = NULL;
    json_object_foreach(r->columns, name, column) {
        size_t at = 0;
        while (at < count && strcmp(panels[at].title, cli_column_measure(column)) != 0) at++;
        if (at == count)
            panels[count++] = (cli_panel){cli_column_measure(column), .names = json_array()};
        add_series(r, &panels[at], column, json_array_size(labels));
    }
    cli_chart(out, axes ? axis_name(r, axes - 1) : "", labels, panels, count);
    for (size_t i = 0; i < count; i++) {
        json_decref(panels[i].names);
        free(panels[i].points);
    }
    free(panels);
    json_decref(labels);
}

static void write_csv(const report *r, FILE *out) {
    cli_table table = tabulate(r, true);
    cli_table_csv(&table, out);
}

static void write_heat(const report *r, FILE *out) {
    cli_heat_draw(out, json_object_get(r->plan, "level"), r->heat);
}

static bool write_all(const report *r, const cli_args *args, const grue_pack *inputs) {
    static const struct {
        const char *option;
        void (*write)(const report *, FILE *);
    } files[] = {{"--csv", write_csv}, {"--svg", draw}, {"--heat", write_heat}};
    bool taken = false;
    if (cli_value(args, "--heat") && !json_object_get(r->plan, "level"))
        return !cli_error("these shards were made without --heat");
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        const char *path = cli_value(args, files[i].option);
        cli_file file;
        if (!path) continue;
        if (!cli_file_open(&file, path, inputs)) return false;
        taken |= file.stream == stdout;
        files[i].write(r, file.stream);
        if (!cli_file_close(&file, true)) return false;
    }
    if (!taken && args->json) print_json(r);
    if (taken || args->json) return true;
    cli_table table = tabulate(r, false);
    cli_table_print(&table);
    puts(json_object_size(r->columns) ? "Low and high bound a 95% confidence interval."
                                      : "Nothing happened that could be measured.");
    return true;
}

bool cli_survey_report(const json_t *survey, const cli_args *args, const grue_pack *inputs) {
    const json_t *plan = json_object_get(survey, "plan"), *runs = json_object_get(survey, "runs");
    report r = {plan, json_object_get(plan, "axes"), json_object_get(survey, "heat"), json_object(),
                json_array()};
    size_t seeds = (size_t)json_integer_value(json_object_get(plan, "seeds"));
    for (size_t i = 0; i < json_array_size(runs); i++) {
        if (i % seeds == 0) json_array_append_new(r.points, json_array());
        json_array_append(json_array_get(r.points, i / seeds), json_array_get(runs, i));
    }
    cli_add_columns(r.columns, runs);
    bool fine = cli_survey_check_names(json_object_get(plan, "only"), r.columns);
    keep_only(r.columns, json_object_get(plan, "only"));
    fine = fine && write_all(&r, args, inputs);
    json_decref(r.columns);
    json_decref(r.points);
    return fine;
}
