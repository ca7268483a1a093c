#include "run.h"

#include <stdio.h>

static run load(const char *path, const char *text, const char *case_name) {
    run r = {0};
    assert_int_equal(grue_schema_create(NULL, &r.schema), GRUE_OK);
    assert_int_equal(grue_arena_register(r.schema), GRUE_OK);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = r.schema;
    def.path = path;
    def.text = text;
    def.case_name = case_name;
    grue_pack_load(&def, &r.pack, &r.diagnostics);
    return r;
}

run try_file(const char *path, const char *case_name) { return load(path, NULL, case_name); }

run try_text(const char *text) {
    char whole[4096];
    (void)snprintf(whole, sizeof whole, "grue: 1\ninclude: yard.yaml\n%s\n", text);
    return load("tests/arena/text.yaml", whole, NULL);
}

static run loaded(run r) {
    for (int32_t i = 0; !r.pack && i < grue_diagnostics_count(r.diagnostics); i++)
        print_error("%s\n", grue_diagnostics_get(r.diagnostics, i)->text);
    assert_non_null(r.pack);
    return r;
}

run load_file(const char *path, const char *case_name) { return loaded(try_file(path, case_name)); }

run load_text(const char *text) { return loaded(try_text(text)); }

grue_arena_def defaults_for(const run *r) {
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = r->pack;
    return def;
}

void begin(run *r, const grue_arena_def *def) {
    grue_arena_def plain = defaults_for(r);
    grue_arena_destroy(r->arena);
    assert_int_equal(grue_arena_create(def ? def : &plain, &r->arena), GRUE_OK);
}

void play_until(run *r, grue_time time) {
    while (!grue_arena_ended(r->arena) && grue_arena_next_time(r->arena) <= time)
        assert_int_equal(grue_arena_tick(r->arena), GRUE_OK);
}

void play(run *r, const grue_arena_def *def) {
    begin(r, def);
    play_until(r, GRUE_NEVER);
}

void finish(run *r) {
    grue_arena_destroy(r->arena);
    grue_diagnostics_destroy(r->diagnostics);
    grue_pack_destroy(r->pack);
    grue_schema_destroy(r->schema);
}

grue_arena_check check_of(const run *r, int32_t index) {
    grue_arena_check check;
    assert_int_equal(grue_arena_check_get(r->arena, index, &check, sizeof check), GRUE_OK);
    return check;
}

grue_arena_body body_named(const run *r, const char *name) {
    grue_arena_body body = {0};
    for (int32_t i = 0; grue_arena_body_get(r->arena, i, &body, sizeof body) == GRUE_OK; i++)
        if (strcmp(body.name, name) == 0) return body;
    fail_msg("nobody is called %s", name);
    return body;
}

static int32_t failures_in_case(const char *path, const char *name, grue_time tick, double jitter) {
    run r = load_file(path, name);
    grue_arena_def def = defaults_for(&r);
    def.tick = tick;
    def.jitter = jitter;
    play(&r, &def);
    int32_t failures = 0;
    assert_true(grue_arena_check_count(r.arena) > 0);
    for (int32_t i = 0; i < grue_arena_check_count(r.arena); i++) {
        if (check_of(&r, i).verdict == GRUE_VERDICT_PASSED) continue;
        print_error("%s: %s\n", name, check_of(&r, i).message);
        failures++;
    }
    finish(&r);
    return failures;
}

int32_t failures_in(const char *path, grue_time tick, double jitter) {
    run r = load_file(path, NULL);
    int32_t failures = 0, count = grue_pack_count(r.pack, "cases");
    assert_true(count > 0);
    for (grue_id id = 0; id < count; id++)
        failures += failures_in_case(path, grue_pack_name(r.pack, "cases", id), tick, jitter);
    finish(&r);
    return failures;
}
