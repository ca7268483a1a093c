#include "game.h"

static const char yard[] =
    "grue: 1\nfactions: {watch: {hostile: [thieves]}, thieves: {}}\neffects: {stun: {disables: "
    "true}}\n"
    "goals: {errand: 'bark(off); move_to([20, 5]); bark(there)', hopeless: fail()}\n"
    "creatures: {sentry: {brain: guard, faction: watch, memory: {certain: 0.5s, search: 1s}, "
    "speed: {walk: 2, run: 4},\n"
    "                     sight: {cones: {ahead: {arc: 60, range: 5, notice: 0}}}},\n"
    "            thief: {faction: thieves}}\n"
    "level: {size: [40, 20]}\nactors: {gus: {creature: sentry, at: [2, 5]}, rogue: {creature: "
    "thief, at: [2, 18]}}\n";

static grue_intent last_end;

static void keep_ends(game *self, const grue_intent *intent) {
    if (intent->kind == GRUE_INTENT_ORDER_ENDED) last_end = *intent;
    grue_intent_apply(self->world, intent, &self->bodies[intent->actor.slot], TICK);
}

static void assert_ended(uint32_t id, grue_order_end end) {
    assert_int_equal(last_end.id, id);
    assert_int_equal(last_end.detail, end);
}

TEST(the_game_hears_how_each_order_ended) {
    game g = {.on_intent = keep_ends};
    game_open(&g, yard);
    uint32_t id = game_order(&g, "gus", "errand", 0, false);
    game_run(&g, 1);
    uint32_t next = game_order(&g, "gus", "errand", 0, false);
    game_run(&g, 2);
    assert_ended(id, GRUE_ORDER_CANCELLED);
    game_run(&g, 10);
    assert_ended(next, GRUE_ORDER_DONE);
    id = game_order(&g, "gus", "hopeless", 0, false);
    game_run(&g, 11);
    assert_ended(id, GRUE_ORDER_FAILED);
    id = game_order(&g, "gus", "wait", 0, false);
    game_run(&g, 12);
    assert_int_equal(grue_actor_set_effect(g.world, game_actor(&g, "gus"),
                                           grue_pack_find(g.pack, "effects", "stun"), true),
                     GRUE_OK);
    game_run(&g, 13);
    assert_ended(id, GRUE_ORDER_BROKEN);
    game_close(&g);
}

TEST(a_hit_at_any_time_hands_over_in_that_step_without_a_jump) {
    for (int when = 1; when <= 100; when++) {
        game g = {.on_intent = keep_ends};
        game_open(&g, yard);
        uint32_t id = game_order(&g, "gus", "errand", GRUE_BREAK_ON_DAMAGE, false);
        for (int i = 0; i < when; i++) game_step(&g, TICK);
        grue_body before = *game_body(&g, "gus");
        game_report(&g, "gus", "damaged", "rogue");
        game_step(&g, TICK);
        assert_ended(id, GRUE_ORDER_BROKEN);
        assert_string_equal(game_state(&g, "gus"), "alerted");
        const grue_body *after = game_body(&g, "gus");
        /* It is already running at the attacker, and within one step of its speed and turning. */
        assert_true(after->position.y > before.position.y);
        assert_true(hypotf(after->position.x - before.position.x,
                           after->position.y - before.position.y) <= 4 * 0.05 + 1e-4);
        assert_true(fabs(grue_wrap_angle(after->facing - before.facing)) <= 360 * 0.05 + 1e-3);
        game_close(&g);
    }
}

TEST(what_breaks_an_order_is_its_own_choice) {
    for (uint32_t breaks = 0; breaks <= GRUE_BREAK_ON_SPOTTING; breaks++) {
        game g = {0};
        game_open(&g, yard);
        game_body(&g, "rogue")->position = (grue_vec3){12, 6, 0};
        (void)game_order(&g, "gus", "errand", breaks, false);
        game_run(&g, 10);
        assert_string_equal(game_barks(&g), breaks == GRUE_BREAK_ON_SPOTTING ? "off" : "off there");
        assert_logged(&g, "gus state normal alerted spotted");
        game_close(&g);
    }
}

TEST(an_order_resumes_at_its_step_once_the_brain_has_settled) {
    game g = {0};
    game_open(&g,
              "grue: 1\ngoals: {errand: bark(a); wait(2s); bark(b)}\n"
              "brains: {test: {states: {one: {rules: [{event: damaged, to: two}]}, two: {goal: "
              "wait(3s), rules: [{event: done, to: one}]}}}}\n"
              "creatures: {thing: {brain: test}}\nactors: {a: {creature: thing, at: [0, 0]}}\n");
    (void)game_order(&g, "a", "errand", GRUE_BREAK_ON_DAMAGE, true);
    game_run(&g, 0.95);
    game_report(&g, "a", "damaged", NULL);
    game_run(&g, 10);
    assert_logged(&g, "1 a order suspended");
    assert_logged(&g, "6 a bark b\n6 a order done");
    assert_string_equal(game_barks(&g), "a b");
    game_close(&g);
}

TEST(an_order_with_the_wrong_arguments_is_refused) {
    game g = {0};
    game_open(&g, yard);
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.goal = "dance";
    assert_int_equal(grue_actor_order(g.world, game_actor(&g, "gus"), &order, NULL),
                     GRUE_ERROR_NOT_FOUND);
    order.goal = "move_to";
    assert_int_equal(grue_actor_order(g.world, game_actor(&g, "gus"), &order, NULL),
                     GRUE_ERROR_ARGUMENT);
    grue_value to = {.type = GRUE_VALUE_NUMBER, .point = {6, 5, 0}};
    order.args = &to;
    order.arg_count = 1;
    assert_int_equal(grue_actor_order(g.world, game_actor(&g, "gus"), &order, NULL),
                     GRUE_ERROR_ARGUMENT);
    to.type = GRUE_VALUE_POINT;
    assert_int_equal(grue_actor_order(g.world, game_actor(&g, "gus"), &order, NULL), GRUE_OK);
    while (grue_world_time(g.world) < 3 * GRUE_SECOND && !game_count(&g, "order done"))
        game_step(&g, TICK);
    assert_near(game_body(&g, "gus")->position.x, 6, 0.11);
    game_close(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_hears_how_each_order_ended),
        cmocka_unit_test(a_hit_at_any_time_hands_over_in_that_step_without_a_jump),
        cmocka_unit_test(what_breaks_an_order_is_its_own_choice),
        cmocka_unit_test(an_order_resumes_at_its_step_once_the_brain_has_settled),
        cmocka_unit_test(an_order_with_the_wrong_arguments_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
