#include "analysis/trial.h"

#include "grue/senses.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

grue_arena_body cli_body_named(const grue_arena *arena, const char *name) {
    grue_arena_body body = {0};
    if (!name) return body;
    grue_actor actor = grue_actor_find(grue_arena_world(arena), name);
    if (actor.generation &&
        !grue_arena_body_get(arena, grue_arena_body_of(arena, actor), &body, sizeof body))
        return body;
    for (int32_t i = 0; !grue_arena_body_get(arena, i, &body, sizeof body); i++)
        if (body.name && !strcmp(body.name, name)) return body;
    return (grue_arena_body){0};
}

const char *cli_record_text(const grue_arena_record *record, const char *key) {
    if (!strcmp(key, "actor")) return record->actor;
    if (!strcmp(key, "event")) return record->event;
    const grue_arena_record_field *field = grue_arena_record_get(record, key);
    return field ? field->text : NULL;
}

static void put(json_t *outcome, const char *name, grue_measure_kind kind, double number) {
    if (isfinite(number)) json_object_set_new(outcome, name, json_pack("[if]", kind, number));
}

static void note_event(json_t *outcome, const char *name, grue_measure_kind kind, grue_time time) {
    json_t *old = json_array_get(json_object_get(outcome, name), 1);
    if (kind == GRUE_MEASURE_TIME && !old) put(outcome, name, kind, (double)time / GRUE_SECOND);
    if (kind == GRUE_MEASURE_RATE) put(outcome, name, kind, 1);
    if (kind == GRUE_MEASURE_COUNT) put(outcome, name, kind, json_number_value(old) + 1);
}

static void note_share(json_t *counts, const grue_arena_record *record, const char *by) {
    const grue_arena_record_field *field = grue_arena_record_get(record, by);
    const char *value = cli_record_text(record, by);
    char number[GRUE_NUMBER_TEXT];
    if (!value && field && field->type == GRUE_ARENA_RECORD_BOOL)
        value = field->number != 0 ? "true" : "false";
    if (!value && field) value = grue_format_number(number, field->number, 2);
    cli_tally(counts, value ? value : "none", 1);
}

/* A player goes by its own name, as its creature has no mind to change. */
static void note_automatic(const cli_trial *trial, const grue_arena *arena,
                           const grue_arena_record *record) {
    static const struct {
        const char *event, *words, *key;
        grue_measure_kind kind;
    } notes[] = {{"state", "enters ", "to", GRUE_MEASURE_RATE},
                 {"state", "time to ", "to", GRUE_MEASURE_TIME},
                 {"use", "uses ", "action", GRUE_MEASURE_COUNT},
                 {"die", "dies", NULL, GRUE_MEASURE_RATE}};
    for (size_t i = 0; i < sizeof notes / sizeof *notes; i++) {
        if (strcmp(record->event, notes[i].event) != 0) continue;
        grue_arena_body body = cli_body_named(arena, record->actor);
        const char *what = notes[i].key ? cli_record_text(record, notes[i].key) : "";
        if (!body.name || !what) continue;
        char *name = cli_format(
            "%s %s%s",
            body.player ? body.name : grue_pack_name(trial->pack, "creatures", body.creature),
            notes[i].words, what);
        note_event(trial->outcome, name, notes[i].kind, record->time);
        free(name);
    }
}

static void note_records(const cli_trial *trial, const grue_arena *arena) {
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(arena, &count);
    grue_measure_info m;
    for (int32_t i = 0; count && !grue_pack_measure(trial->pack, i, &m, sizeof m); i++)
        for (int32_t j = 0; j < count; j++) {
            if (!grue_measure_matches(trial->pack, i, &records[j])) continue;
            note_event(trial->outcome, m.name, m.kind, records[j].time);
            if (m.kind == GRUE_MEASURE_SHARE)
                note_share(json_array_get(json_object_get(trial->outcome, m.name), 1), &records[j],
                           m.by);
        }
    for (int32_t j = 0; trial->automatic && j < count; j++)
        note_automatic(trial, arena, &records[j]);
}

static bool is_seen(const grue_world *world, grue_actor actor) {
    grue_watcher watchers[64];
    int32_t count = 0;
    if (grue_actor_watchers(world, actor, watchers, 64, &count)) return false;
    for (int32_t i = 0; i < count && i < 64; i++)
        if (watchers[i].sees && watchers[i].awareness >= GRUE_GLIMPSE) return true;
    return false;
}

static void note_players(const cli_trial *trial, const grue_arena *arena) {
    const grue_level *level = grue_pack_level(trial->pack);
    grue_arena_body body;
    for (int32_t i = 0; !grue_arena_body_get(arena, i, &body, sizeof body); i++) {
        double x = floor(body.position.x / level->cell), y = floor(body.position.y / level->cell);
        if (!body.player || !body.alive || body.gone || x < 0 || y < 0 || x >= level->width ||
            y >= level->height)
            continue;
        char key[GRUE_NUMBER_TEXT];
        grue_format_number(key, y * level->width + x, 0);
        if (!json_is_true(json_object_get(trial->cells, key)))
            json_object_set_new(trial->cells, key,
                                json_boolean(is_seen(grue_arena_world(arena), body.actor)));
    }
}

/* Every named measure has a place from the start, so that one that never happens is still told. */
static void begin(cli_trial *trial) {
    grue_measure_info m;
    trial->outcome = json_object();
    trial->cells = trial->heat ? json_object() : NULL;
    for (int32_t i = 0; !grue_pack_measure(trial->pack, i, &m, sizeof m); i++)
        json_object_set_new(trial->outcome, m.name,
                            m.kind == GRUE_MEASURE_SHARE
                                ? json_pack("[i{}o]", m.kind, cli_json_text(m.option))
                                : json_pack("[i]", m.kind));
}

static void finish(const cli_trial *trial, const grue_arena *arena) {
    grue_measure_info m;
    grue_value value;
    for (int32_t i = 0; !grue_pack_measure(trial->pack, i, &m, sizeof m); i++)
        if (m.value &&
            !grue_world_evaluate(grue_arena_world(arena), m.value, (grue_actor){0}, &value))
            put(trial->outcome, m.name, m.kind, value.number);
    grue_arena_check check;
    bool passed = true;
    for (int32_t i = 0; !grue_arena_check_get(arena, i, &check, sizeof check); i++)
        passed &= check.verdict == GRUE_VERDICT_PASSED;
    if (grue_arena_check_count(arena) > 0 && !json_object_get(trial->outcome, CLI_EXPECT_MEASURE))
        put(trial->outcome, CLI_EXPECT_MEASURE, GRUE_MEASURE_RATE, passed);
}

typedef struct series {
    const cli_batch *batch;
    cli_trial *trials;
} series;

static void play(void *data, int32_t index, int32_t worker) {
    (void)worker;
    const series *all = data;
    cli_trial *trial = &all->trials[index];
    grue_arena *arena = NULL;
    begin(trial);
    trial->status = cli_batch_arena(all->batch, trial->pack, trial->run, GRUE_TRACE_EVENTS, &arena);
    while (!trial->status && !grue_arena_ended(arena)) {
        trial->status = grue_arena_tick(arena);
        note_records(trial, arena);
        if (trial->heat) note_players(trial, arena);
    }
    if (!trial->status) finish(trial, arena);
    if (arena) grue_arena_destroy(arena);
}

bool cli_trials_play(cli_batch *batch, const char *path, cli_trial *trials, int32_t count) {
    cli_batch_run(batch, play, &(series){batch, trials}, count);
    for (int32_t i = 0; i < count; i++)
        if (trials[i].status)
            return !cli_error_in(
                path, "the run with seed %llu stopped: %s",
                (unsigned long long)cli_batch_seed(batch, trials[i].pack, trials[i].run),
                grue_status_text(trials[i].status));
    return true;
}

json_t *cli_outcomes(cli_batch *batch, const cli_scenario *scenario, int32_t seeds,
                     bool automatic) {
    cli_trial *trials = cli_zeroed((size_t)seeds, sizeof *trials);
    for (int32_t i = 0; i < seeds; i++) trials[i] = (cli_trial){scenario->pack, i, automatic};
    bool fine = cli_trials_play(batch, scenario->path, trials, seeds);
    json_t *outcomes = json_array();
    for (int32_t i = 0; i < seeds; i++) json_array_append_new(outcomes, trials[i].outcome);
    free(trials);
    if (!fine) json_decref(outcomes);
    return fine ? outcomes : NULL;
}
