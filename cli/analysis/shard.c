#include "analysis/batch.h"
#include "analysis/survey.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

size_t cli_survey_points(const json_t *plan) {
    const json_t *axes = json_object_get(plan, "axes");
    size_t points = 1;
    for (size_t i = 0; i < json_array_size(axes) && points <= CLI_MAX_RUNS; i++)
        points *= json_array_size(json_object_get(json_array_get(axes, i), "values"));
    return points;
}

const char *cli_survey_value(const json_t *plan, size_t point, size_t axis) {
    const json_t *axes = json_object_get(plan, "axes");
    for (size_t i = json_array_size(axes); i-- > 0;) {
        const json_t *values = json_object_get(json_array_get(axes, i), "values");
        if (i == axis)
            return json_string_value(json_array_get(values, point % json_array_size(values)));
        point /= json_array_size(values);
    }
    return NULL;
}

void cli_survey_add_heat(json_t *heat, const char *cell, int64_t visits, int64_t sightings) {
    const json_t *old = json_object_get(heat, cell);
    json_object_set_new(heat, cell,
                        json_pack("[II]", json_integer_value(json_array_get(old, 0)) + visits,
                                  json_integer_value(json_array_get(old, 1)) + sightings));
}

/* Of the canonical text, so that a shard may be reformatted but not changed. */
static json_t *checksum(const json_t *body) {
    char *text = json_dumps(body, JSON_COMPACT | JSON_REAL_PRECISION(17));
    json_t *sum = cli_json_hash(text ? grue_hash_bytes(0, text, strlen(text)) : 0);
    free(text);
    return sum;
}

void cli_shard_write(FILE *out, json_t *survey) {
    json_t *own = json_array(), *run = NULL;
    size_t index = 0;
    json_array_foreach(json_object_get(survey, "runs"), index, run) {
        if (!json_is_null(run))
            json_array_append_new(own, json_pack("[IO]", (json_int_t)index, run));
    }
    json_t *body = json_pack("{sO so sO}", "plan", json_object_get(survey, "plan"), "runs", own,
                             "heat", json_object_get(survey, "heat"));
    json_t *shard = json_pack("{si so so}", "grue_shard", CLI_SURVEY_FORMAT, "checksum",
                              checksum(body), "body", body);
    json_dumpf(shard, out, JSON_COMPACT | JSON_REAL_PRECISION(17));
    fputc('\n', out);
    json_decref(shard);
}

/* Returns the body. A byte order mark is passed over. */
static json_t *read_shard(const char *path) {
    FILE *in = fopen(path, "rb");
    if (!in) {
        cli_error_in(path, "cannot read the file: %s", strerror(errno));
        return NULL;
    }
    char mark[3] = "";
    int first = fgetc(in);
    if (first != 0xEF || fread(mark, 1, 2, in) != 2) ungetc(first, in);
    json_error_t error;
    json_t *shard = json_loadf(in, 0, &error), *body = json_object_get(shard, "body");
    fclose(in);
    json_t *sum = checksum(body);
    bool ours = json_integer_value(json_object_get(shard, "grue_shard")) == CLI_SURVEY_FORMAT;
    bool whole = ours && body && json_equal(sum, json_object_get(shard, "checksum"));
    if (!shard)
        cli_error_in(path, "this is not a whole shard: line %d: %s", error.line, error.text);
    else if (!whole)
        cli_error_in(path, ours ? "this shard is damaged" : "this is not a shard of grue sweep");
    body = whole ? json_incref(body) : NULL;
    json_decref(sum);
    json_decref(shard);
    return body;
}

static json_t *begin_merge(json_t *plan) {
    json_t *runs = json_array();
    size_t total =
        cli_survey_points(plan) * (size_t)json_integer_value(json_object_get(plan, "seeds"));
    for (size_t i = 0; i < total && total <= CLI_MAX_RUNS; i++)
        json_array_append_new(runs, json_null());
    return json_pack("{sO? so s{}}", "plan", plan, "runs", runs, "heat");
}

static bool add_shard(json_t *survey, json_t *shard, const char *path) {
    if (!json_equal(json_object_get(survey, "plan"), json_object_get(shard, "plan")))
        return !cli_error_in(path, "this shard is of another sweep: its content or options differ");
    json_t *runs = json_object_get(survey, "runs"), *item = NULL;
    size_t index = 0;
    json_array_foreach(json_object_get(shard, "runs"), index, item) {
        size_t at = (size_t)json_integer_value(json_array_get(item, 0));
        if (!json_is_null(json_array_get(runs, at)))
            return !cli_error_in(path, "this shard repeats runs of an earlier one");
        json_array_set(runs, at, json_array_get(item, 1));
    }
    const char *cell = NULL;
    json_object_foreach(json_object_get(shard, "heat"), cell, item) {
        cli_survey_add_heat(json_object_get(survey, "heat"), cell,
                            json_integer_value(json_array_get(item, 0)),
                            json_integer_value(json_array_get(item, 1)));
    }
    return true;
}

json_t *cli_shards_merge(const cli_args *args) {
    json_t *survey = NULL;
    bool fine = true;
    for (int32_t i = 0; fine && i < args->operand_count; i++) {
        json_t *shard = read_shard(args->operands[i]);
        if (shard && !survey) survey = begin_merge(json_object_get(shard, "plan"));
        fine = shard && add_shard(survey, shard, args->operands[i]);
        json_decref(shard);
    }
    const json_t *runs = json_object_get(survey, "runs");
    size_t missing = 0, total = json_array_size(runs);
    for (size_t i = 0; i < total; i++) missing += json_is_null(json_array_get(runs, i));
    if (fine && (missing || !total))
        fine = !cli_error("a shard is missing: %zu of the %zu runs are not here", missing, total);
    if (!fine) json_decref(survey);
    return fine ? survey : NULL;
}
