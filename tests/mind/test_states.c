#include "game.h"

#define WITH_BRAIN(brain)                                                                          \
    "grue: 1\nevents: {poke: {}, prod: {}}\nstats: {heat: 0}\nvariables: {count: 0}\n"             \
    "creatures: {thing: {brain: test}}\nactors: {a: {creature: thing, at: [0, 0]}}\nbrains:\n  "   \
    "test:\n" brain

TEST(outputs_come_before_the_change_of_state) {
    game g = {0};
    game_open(&g,
              WITH_BRAIN(
                  "    states:\n"
                  "      one: {leave: bark(out), rules: [{event: poke, do: bark(rule), to: two}]}\n"
                  "      two: {enter: bark(inside), goal: bark(goal); wait()}\n"));
    game_run(&g, 0);
    game_report(&g, "a", "poke", NULL);
    game_run(&g, 1);
    assert_logged(&g, "0.05 a bark rule\n0.05 a bark out\n0.05 a state one two poke\n0.05 a bark "
                      "inside\n0.05 a bark goal\n");
    game_close(&g);
}

TEST(rules_fire_in_order_until_one_changes_the_state) {
    game g = {0};
    game_open(
        &g,
        WITH_BRAIN(
            "    start: two\n"
            "    rules: [{event: poke, do: bark(all)}, {event: poke, from: one, do: bark(from)},\n"
            "            {event: poke, except: two, do: bark(except)}]\n"
            "    states:\n"
            "      one: {}\n"
            "      two: {rules: [{event: [prod, poke], to: one}, {event: poke, do: "
            "bark(late)}]}\n"));
    game_report(&g, "a", "poke", NULL);
    game_report(&g, "a", "poke", NULL);
    game_run(&g, 0);
    assert_string_equal(game_barks(&g), "all all from except");
    game_close(&g);
}

TEST(a_watch_fires_once_each_time_it_comes_true) {
    game g = {0};
    game_open(&g, WITH_BRAIN("    states: {one: {rules: [{when: heat > 5, do: bark(hot)}]}}\n"));
    const double heats[] = {6, 7, 1, 9};
    for (int i = 0; i < 4; i++) {
        game_set(&g, "a", "heat", heats[i]);
        game_run(&g, i + 1);
    }
    assert_string_equal(game_barks(&g), "hot hot");
    game_close(&g);
}

TEST(a_cooldown_paces_a_watch_whatever_the_frame_rate) {
    for (grue_time dt = 10000; dt <= 250000; dt *= 5) {
        game g = {0};
        game_open(
            &g,
            WITH_BRAIN(
                "    states: {one: {rules: [{when: heat == 0, cooldown: 1s, do: bark(tick)}]}}\n"));
        while (grue_world_time(g.world) < 9500000) game_step(&g, dt);
        assert_int_equal(game_count(&g, "bark tick"), 10);
        game_close(&g);
    }
}

TEST(a_rule_takes_its_chance) {
    game g = {0};
    game_open(
        &g, WITH_BRAIN("    states: {one: {rules: [{event: poke, chance: 25%, do: bark(x)}]}}\n"));
    for (int i = 0; i < 2000; i++) {
        game_report(&g, "a", "poke", NULL);
        game_step(&g, TICK);
    }
    assert_near(game_count(&g, "bark x"), 500, 60); /* three standard deviations */
    game_close(&g);
}

TEST(a_lasting_reaction_gives_way_to_the_states_goal_again) {
    game g = {0};
    game_open(&g, WITH_BRAIN("    states: {one: {goal: bark(work); wait(), rules: [{event: poke, "
                             "do: wait(1s); bark(ouch)}]}}\n"));
    game_run(&g, 0.95);
    game_report(&g, "a", "poke", NULL);
    game_run(&g, 3);
    assert_logged(&g, "0 a bark work\n2 a bark ouch\n2 a bark work\n");
    game_close(&g);
}

TEST(a_goal_that_ends_raises_done_or_failed) {
    game g = {0};
    game_open(
        &g, WITH_BRAIN("    states:\n"
                       "      one: {goal: wait(1s), rules: [{event: failed, to: one}, {event: "
                       "done, to: two}]}\n"
                       "      two: {goal: wait(1s); fail(), rules: [{event: failed, to: three}]}\n"
                       "      three: {}\n"));
    game_run(&g, 3);
    assert_logged(&g, "1 a state one two done\n2 a state two three failed\n");
    game_close(&g);
}

TEST(a_mind_that_loops_is_stopped_for_the_step_and_reported) {
    const char *loops[] = {
        WITH_BRAIN("    states: {one: {rules: [{when: true, to: two}]}, two: {rules: [{when: true, "
                   "to: one}]}}\n"),
        WITH_BRAIN("    states: {one: {goal: 'repeat(add(count, 1))'}}\n"),
        WITH_BRAIN("    states: {one: {rules: [{event: [spawned, poke], do: raise(poke)}]}}\n"),
    };
    for (int i = 0; i < 3; i++) {
        game g = {0};
        game_open(&g, loops[i]);
        game_run(&g, 0.1);
        assert_int_equal(game_count(&g, " a loop"), 3);
        game_close(&g);
    }
}

TEST(a_mind_sees_its_own_variable_at_once_and_others_after_the_step) {
    game g = {0};
    game_open(&g, "grue: 1\nvariables: {total: {scope: world, default: 0}}\n"
                  "brains: {test: {states: {one: {goal: 'add(total, 1); when(total == 1, "
                  "bark(own)); wait(1s); when(total == 2, bark(both)); wait()'}}}}\n"
                  "creatures: {thing: {brain: test}}\nactors: {a: {creature: thing, at: [0, 0]}, "
                  "b: {creature: thing, at: [5, 0]}}\n");
    game_run(&g, 2);
    assert_string_equal(game_barks(&g), "own own both both");
    game_close(&g);
}

TEST(a_swapped_brain_keeps_the_target_and_a_state_of_the_same_name) {
    game g = {0};
    game_open(&g,
              "grue: 1\nevents: {poke: {}}\nbrains:\n"
              "  old: {states: {one: {rules: [{event: poke, do: engage(event.source), to: two}]}, "
              "two: {goal: become(new); wait()}}}\n"
              "  new: {states: {three: {}, two: {goal: 'when(target == b, bark(kept)); wait()'}}}\n"
              "creatures: {thing: {brain: old}}\nactors: {a: {creature: thing, at: [0, 0]}, b: "
              "{creature: thing, at: [5, 0]}}\n");
    game_report(&g, "a", "poke", "b");
    game_run(&g, 1);
    assert_string_equal(game_state(&g, "a"), "two");
    assert_string_equal(game_barks(&g), "kept");
    assert_int_equal(
        grue_actor_set_brain(g.world, game_actor(&g, "b"), grue_pack_find(g.pack, "brains", "new")),
        GRUE_OK);
    game_run(&g, 2);
    assert_string_equal(game_state(&g, "b"), "three");
    game_close(&g);
}

TEST(only_a_down_states_goal_runs_for_the_dead) {
    game g = {0};
    game_open(
        &g, WITH_BRAIN("    states:\n"
                       "      one: {goal: wait(1s); bark(alive), rules: [{event: poke, to: two}]}\n"
                       "      two: {down: true, goal: wait(1s); bark(rattle); wait()}\n"));
    game_run(&g, 1.5);
    game_body(&g, "a")->hp = 0;
    game_run(&g, 4);
    game_report(&g, "a", "poke", NULL);
    game_run(&g, 8);
    assert_string_equal(game_barks(&g), "alive rattle");
    game_close(&g);
}

TEST(a_flood_of_events_does_not_wash_away_a_recovery) {
    game g = {0};
    game_open(&g, WITH_BRAIN("    states:\n"
                             "      one: {rules: [{event: recovered, to: two}]}\n"
                             "      two: {goal: wait()}\n"));
    game_run(&g, 1);
    game_report(&g, "a", "recovered", NULL);
    for (int i = 0; i < 200; i++) game_report(&g, "a", "poke", NULL);
    game_run(&g, 2);
    assert_string_equal(game_state(&g, "a"), "two");
    game_close(&g);
}

TEST(mistakes_in_brains_are_named) {
    assert_refused(WITH_BRAIN("    states: {one: {rules: [{event: poke, to: alerted}]}}\n"),
                   "brain `test` has no state `alerted`");
    assert_refused(WITH_BRAIN("    states: {one: {rules: [{event: poke}]}}\n"),
                   "needs `to` or `do`");
    assert_refused(WITH_BRAIN("    states: {one: {rules: [{to: one}]}}\n"),
                   "needs `event` or `when`");
    assert_refused(WITH_BRAIN("    states: {one: {enter: wait(1s)}}\n"), "take no time");
    assert_refused(WITH_BRAIN("    rules: [{event: poke, do: bark(x)}]\n"), "has no states");
    assert_refused("grue: 1\ncreatures: {c: {brain: mob_moves}}\n", "`mob_moves` is a trait");
    assert_refused("grue: 1\ngoals: {g: {timeout: 1s}}\n", "does nothing");
    assert_refused("grue: 1\ngoals: {g: {steps: wait(), first: [wait()]}}\n", "has both");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outputs_come_before_the_change_of_state),
        cmocka_unit_test(rules_fire_in_order_until_one_changes_the_state),
        cmocka_unit_test(a_watch_fires_once_each_time_it_comes_true),
        cmocka_unit_test(a_cooldown_paces_a_watch_whatever_the_frame_rate),
        cmocka_unit_test(a_rule_takes_its_chance),
        cmocka_unit_test(a_lasting_reaction_gives_way_to_the_states_goal_again),
        cmocka_unit_test(a_goal_that_ends_raises_done_or_failed),
        cmocka_unit_test(a_mind_that_loops_is_stopped_for_the_step_and_reported),
        cmocka_unit_test(a_mind_sees_its_own_variable_at_once_and_others_after_the_step),
        cmocka_unit_test(a_swapped_brain_keeps_the_target_and_a_state_of_the_same_name),
        cmocka_unit_test(only_a_down_states_goal_runs_for_the_dead),
        cmocka_unit_test(a_flood_of_events_does_not_wash_away_a_recovery),
        cmocka_unit_test(mistakes_in_brains_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
