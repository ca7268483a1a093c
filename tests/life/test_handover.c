/* A scripted walk that a hit breaks hands over to the brain without a seam. */
#include "stage.h"

#include <stdio.h>

#define TICK 0.05
#define RUN 4.0
#define TURNING 180.0

static const char *const content =
    "grue: 1\n"
    "factions: {watch: {hostile: [guests]}, guests: {}}\n"
    "creatures:\n"
    "  warder: {brain: guard, faction: watch, speed: {walk: 1.5, run: 4}, turning: 180}\n"
    "  guest: {faction: guests}\n"
    "level:\n"
    "  grid: |\n"
    "    ..............\n"
    "    ....####......\n"
    "    .......#......\n"
    "    .......#......\n"
    "    ..............\n"
    "    ..............\n"
    "    ..............\n"
    "actors:\n"
    "  wyn: {creature: warder, at: [0.5, 0.5]}\n"
    "  hero: {creature: guest, at: [0.5, 6.5], player: true}\n"
    "script:\n"
    "  - {actor: wyn, do: 'move_to([6.5, 2.5]); move_to([12.5, 0.5]); move_to([12.5, 6.5])'}\n"
    "  - {at: %dms, do: 'damage(wyn, 1, by=hero)'}\n";

static double apart(grue_vec3 a, grue_vec3 b) { return hypotf(a.x - b.x, a.y - b.y); }

static void tick_smoothly(stage *self) {
    grue_arena_body before = stage_body(self, "wyn");
    assert_int_equal(grue_arena_tick(self->arena), GRUE_OK);
    grue_arena_body after = stage_body(self, "wyn");
    assert_true(apart(before.position, after.position) <= RUN * TICK + 1e-3);
    assert_true(fabs(grue_wrap_angle(after.facing - before.facing)) <= TURNING * TICK + 1e-3);
}

static void break_at(int milliseconds) {
    char text[1024];
    (void)snprintf(text, sizeof text, content, milliseconds);
    stage self = stage_open(text);
    while (grue_arena_next_time(self.arena) < milliseconds * INT64_C(1000)) {
        tick_smoothly(&self);
        assert_null(stage_saw(&self, "order", "result"));
    }
    tick_smoothly(&self);
    assert_string_equal(stage_saw(&self, "order", "result"), "broken");
    assert_string_equal(stage_saw(&self, "state", "to"), "alerted");
    grue_goal_info goal;
    grue_actor wyn = grue_actor_find(self.world, "wyn");
    assert_int_equal(grue_actor_goal(self.world, wyn, 0, &goal, sizeof goal), GRUE_OK);
    assert_string_equal(goal.name, "guard_engage");
    assert_true(goal.begun && goal.began == grue_world_time(self.world));
    grue_vec3 hit_at = stage_body(&self, "wyn").position;
    tick_smoothly(&self);
    assert_true(apart(hit_at, stage_body(&self, "wyn").position) > 0); /* no frame of standing */
    for (int i = 0; i < 20; i++) tick_smoothly(&self);
    stage_close(&self);
}

TEST(at_any_of_a_hundred_times) {
    for (int i = 1; i <= 100; i++) break_at(i * 137);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(at_any_of_a_hundred_times)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
