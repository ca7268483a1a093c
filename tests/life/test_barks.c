/* Drawing lines. tests/scenarios/life/barks.yaml covers when they are spoken. */
#include "stage.h"

#include <stdio.h>

static stage talkers(const char *lines, const char *more, const char *actors) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "grue: 1\nlevel: {size: [20, 20]}\n"
                   "voices: {v: {pools: {idle: {every: 50ms, lasts: 0s, lines: [%s], %s}}}}\n"
                   "creatures: {c: {brain: guard, routine: wander(), voice: v}}\n"
                   "actors: {%s}\n",
                   lines, more, actors);
    return stage_open(text);
}

#define ANN "ann: {creature: c, at: [5, 5]}"

/* With no repeats, a line of weight w out of W comes up in proportion to w * (W - w). */
TEST(weights_hold_and_nothing_repeats) {
    stage self = talkers("{line: a, weight: 6}, {line: b, weight: 3}, c", "", ANN);
    enum { DRAWS = 20000 };
    double counts[3] = {0};
    char last = 0;
    stage_play(&self, 0);
    for (int i = 0; i < DRAWS; i++) {
        assert_int_equal(grue_arena_tick(self.arena), GRUE_OK);
        const char *line = stage_saw(&self, "bark", "line");
        assert_non_null(line);
        assert_int_not_equal(line[0], last);
        last = line[0];
        counts[last - 'a']++;
    }
    assert_near(counts[0] / DRAWS, 24.0 / 54, 0.01);
    assert_near(counts[1] / DRAWS, 21.0 / 54, 0.01);
    assert_near(counts[2] / DRAWS, 9.0 / 54, 0.01);
    stage_close(&self);
}

TEST(one_does_not_echo_another) {
    stage self = talkers("a, b, c", "", ANN ", bob: {creature: c, at: [6, 5]}");
    char last = 0;
    int heard = 0;
    for (int i = 0; i <= 200; i++) {
        assert_int_equal(grue_arena_tick(self.arena), GRUE_OK);
        int32_t count = 0;
        const grue_arena_record *records = grue_arena_records(self.arena, &count);
        for (int32_t j = 0; j < count; j++) {
            const grue_arena_record_field *line = grue_arena_record_get(&records[j], "line");
            if (!line) continue;
            assert_int_not_equal(line->text[0], last);
            last = line->text[0];
            heard++;
        }
    }
    assert_int_equal(heard, 400);
    stage_close(&self);
}

TEST(a_voice_rolls_without_changing_what_its_actor_does) {
    stage quiet =
        stage_open("grue: 1\nlevel: {size: [20, 20]}\n"
                   "creatures: {c: {brain: guard, routine: wander()}}\nactors: {" ANN "}\n");
    stage loud = talkers("a, b, c", "chance: 50%, when: chance(50%)", ANN);
    int spoken = 0;
    for (int i = 0; i < 4000; i++) {
        assert_int_equal(grue_arena_tick(quiet.arena), GRUE_OK);
        assert_int_equal(grue_arena_tick(loud.arena), GRUE_OK);
        grue_vec3 a = stage_body(&quiet, "ann").position;
        grue_vec3 b = stage_body(&loud, "ann").position;
        assert_true(a.x == b.x && a.y == b.y);
        spoken += stage_saw(&loud, "bark", "line") != NULL;
    }
    assert_near(spoken, 1000, 90);
    assert_true(stage_body(&loud, "ann").position.x != 5);
    stage_close(&quiet);
    stage_close(&loud);
}

TEST(mistakes_are_named) {
#define POOL(fields) "grue: 1\nvoices: {v: {pools: {p: {" fields "}}}}\n"
    assert_diagnosed(POOL("event: died"), "needs `lines` or `moods`");
    assert_diagnosed(POOL("lines: a"), "needs `event`, `state` or `every`");
    assert_diagnosed(POOL("event: died, every: 1s, lines: a"), "not both");
    assert_diagnosed(POOL("state: alertd, lines: a"), "alerted");
    assert_diagnosed(POOL("event: died, lines: [{line: a, weight: 0}]"), "weight");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_hold_and_nothing_repeats),
        cmocka_unit_test(one_does_not_echo_another),
        cmocka_unit_test(a_voice_rolls_without_changing_what_its_actor_does),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
