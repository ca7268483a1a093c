/* The time of day and named behaviours, from C. */
#include "grue/save.h"
#include "stage.h"

#include <stdio.h>

#define MINUTE (60 * GRUE_SECOND)

static const char *const shop =
    "grue: 1\nday: {starts: 6am, lasts: forever}\nlevel: {size: [30, 4]}\n"
    "marks: {till: {kind: till, at: [20.5, 1.5]}}\n"
    "schedules: {s: [{from: 9am, to: 5pm, at: till}]}\n"
    "brains: {b: {states: {a: {goal: follow_schedule(s),\n"
    "  rules: [{behaviour: grumble, event: damaged, do: bark(oi)}]}}}}\n"
    "creatures: {c: {brain: b, speed: {walk: 1}}}\n"
    "actors: {ann: {creature: c, at: [1.5, 1.5]}}\n"
    "script: [{at: 1s, every: 1s, do: 'damage(ann, 0.1)'}]\n";

TEST(times_are_read_as_people_write_them) {
    static const struct {
        const char *text;
        int seconds;
    } times[] = {{"08:30", 30600},   {"8:30", 30600},
                 {"'08:30'", 30600}, {"8", 28800},
                 {"8h", 28800},      {"08:30:15", 30615},
                 {"24:00", 0},       {"0:00", 0},
                 {"12am", 0},        {"12:30 pm", 45000},
                 {"5 P.M.", 61200},  {"Noon", 43200},
                 {"midnight", 0},    {"5:00\xE2\x80\xAFPM", 61200}};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        char text[128];
        (void)snprintf(text, sizeof text, "grue: 1\nday:\n  starts: %s\n", times[i].text);
        stage self = stage_open(text);
        assert_int_equal(grue_world_time_of_day(self.world), times[i].seconds * GRUE_SECOND);
        stage_close(&self);
    }
}

TEST(mistakes_are_named) {
    static const char *const bad[] = {"25:00", "24:01", "8:60", "8:5",       "8.30",
                                      "0830",  "13pm",  "0am",  "-1",        "pm",
                                      "noons", "[8]",   "''",   "8:30:00:00"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        char text[128];
        (void)snprintf(text, sizeof text, "grue: 1\nday:\n  starts: %s\n", bad[i]);
        assert_diagnosed(text, "not a time of day");
    }
    assert_diagnosed("grue: 1\nday: {lasts: 0s}\n", "at least 1s");
    assert_diagnosed("grue: 1\nscript: [{do: 'skip_to(24:30)'}]\n", "00:00 to 24:00");
    assert_diagnosed("grue: 1\nschedules: {s: [{from: 22, to: 6}, {from: 1, to: 2}]}\n",
                     "earlier entries cover");
    assert_diagnosed("grue: 1\nscript: [{do: 'behaviour(retaliat, false)'}]\n", "retaliate");
}

TEST(the_day_runs_at_its_pace_and_wraps) {
    stage self = stage_open("grue: 1\nday: {starts: 23:00, lasts: 24min}\n");
    assert_int_equal(grue_world_step(self.world, 90 * GRUE_SECOND), GRUE_OK);
    assert_int_equal(grue_world_time_of_day(self.world), 30 * MINUTE);
    assert_int_equal(grue_world_set_day_length(self.world, GRUE_DAY), GRUE_OK);
    assert_int_equal(grue_world_step(self.world, 10000 * GRUE_DAY + MINUTE), GRUE_OK);
    assert_int_equal(grue_world_time_of_day(self.world), 31 * MINUTE);
    assert_int_equal(grue_world_set_day_length(self.world, GRUE_NEVER), GRUE_OK);
    assert_int_equal(grue_world_step(self.world, GRUE_HOUR), GRUE_OK);
    assert_int_equal(grue_world_time_of_day(self.world), 31 * MINUTE);
    stage_close(&self);
}

TEST(a_reload_changes_the_pace_from_the_present_time) {
    stage self = stage_open("grue: 1\nday: {starts: 01:00, lasts: 24min}\n");
    stage slower = stage_load("slower.yaml", "grue: 1\nday: {starts: 09:00, lasts: 48min}\n");
    stage edited = stage_load("edited.yaml", "grue: 1\nday: {starts: 10:00, lasts: 48min}\n");
    assert_int_equal(grue_world_step(self.world, 60 * GRUE_SECOND), GRUE_OK);
    assert_int_equal(grue_world_reload(self.world, slower.pack, NULL), GRUE_OK);
    assert_int_equal(grue_world_time_of_day(self.world), 120 * MINUTE);
    assert_int_equal(grue_world_step(self.world, 60 * GRUE_SECOND), GRUE_OK);
    assert_int_equal(grue_world_time_of_day(self.world), 150 * MINUTE);
    assert_int_equal(grue_world_set_day_length(self.world, GRUE_NEVER), GRUE_OK);
    assert_int_equal(grue_world_reload(self.world, edited.pack, NULL), GRUE_OK);
    assert_int_equal(grue_world_step(self.world, 60 * GRUE_SECOND), GRUE_OK);
    assert_int_equal(grue_world_time_of_day(self.world), 150 * MINUTE);
    stage_close(&self);
    stage_close(&slower);
    stage_close(&edited);
}

TEST(a_game_sets_it_every_frame_or_skips) {
    stage self = stage_open(shop);
    for (int frame = 0; frame <= 300; frame++) { /* from 06:00 to 11:00, a minute a frame */
        assert_int_equal(grue_world_set_time_of_day(self.world, (360 + frame) * MINUTE), GRUE_OK);
        assert_int_equal(grue_arena_tick(self.arena), GRUE_OK);
    }
    assert_near(stage_body(&self, "ann").position.x, 1.5 + 6, 0.15);
    assert_int_equal(grue_world_skip_to(self.world, 12 * GRUE_HOUR), GRUE_OK);
    assert_int_equal(grue_arena_tick(self.arena), GRUE_OK);
    assert_near(stage_body(&self, "ann").position.x, 20.5, 0.01);
    assert_int_equal(grue_world_skip_to(self.world, GRUE_DAY), GRUE_OK);
    stage_play(&self, 16);
    assert_near(stage_body(&self, "ann").position.x, 1.5, 0.01);
    grue_mark mark;
    assert_int_equal(grue_world_mark(self.world, 0, &mark, sizeof mark), GRUE_OK);
    assert_int_equal(mark.holder.generation, 0);
    stage_close(&self);
}

TEST(a_game_switches_a_behaviour) {
    stage self = stage_open(shop);
    grue_actor ann = grue_actor_find(self.world, "ann");
    grue_id grumble = grue_pack_find(self.pack, "behaviours", "grumble");
    for (int second = 1; second <= 4; second++) {
        assert_int_equal(grue_actor_set_behaviour(self.world, ann, grumble, second % 2), GRUE_OK);
        stage_play(&self, second);
        assert_int_equal(stage_saw(&self, "bark", "line") != NULL, second % 2);
    }
    stage_close(&self);
}

TEST(misuse_is_refused) {
    stage self = stage_open(shop);
    grue_actor ann = grue_actor_find(self.world, "ann");
    uint64_t hash = grue_world_hash(self.world);
    assert_int_equal(grue_world_time_of_day(NULL), 0);
    assert_int_equal(grue_world_skip_to(NULL, 0), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_skip_to(self.world, GRUE_DAY + 1), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_set_time_of_day(self.world, -1), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_set_day_length(self.world, 0), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_actor_set_behaviour(self.world, ann, -1, false), GRUE_ERROR_NOT_FOUND);
    ann.generation++;
    assert_int_equal(grue_actor_set_behaviour(self.world, ann, 0, false), GRUE_ERROR_STALE);
    assert_int_equal(grue_world_hash(self.world), hash);
    stage_close(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_read_as_people_write_them),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(the_day_runs_at_its_pace_and_wraps),
        cmocka_unit_test(a_reload_changes_the_pace_from_the_present_time),
        cmocka_unit_test(a_game_sets_it_every_frame_or_skips),
        cmocka_unit_test(a_game_switches_a_behaviour),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
