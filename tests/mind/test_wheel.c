#include "game.h"

#include <string.h>

#define WITH_WHEEL(wheel)                                                                          \
    "grue: 1\nstats: {heat: 0}\nactions: {sip: {aim: self, charges: 1}}\n"                         \
    "brains: {test: {states: {one: {goal: spin(); wait(0.05s)}}}}\ncreatures: {thing: {brain: "    \
    "test}}\n"                                                                                     \
    "actors: {a: {creature: thing, at: [0, 0]}}\ngoals:\n  spin:\n    wheel:\n" wheel

static void assert_odds(game *g, const double *expected, int32_t count) {
    grue_odds odds[8];
    int32_t found = 0;
    assert_int_equal(grue_actor_odds(g->world, game_actor(g, "a"),
                                     grue_pack_find(g->pack, "goals", "spin"), odds, 8, &found),
                     GRUE_OK);
    assert_int_equal(found, count);
    for (int32_t i = 0; i < count; i++) assert_near(odds[i].probability, expected[i], 1e-12);
}

TEST(the_first_row_that_fits_gives_weights_and_every_adjustment_multiplies) {
    game g = {0};
    game_open(
        &g,
        WITH_WHEEL(
            "      options: {x: bark(x), y: bark(y), z: {do: bark(z), weight: 2}}\n"
            "      table: [{when: heat > 1, weights: {x: heat, y: 6}}, {weights: {x: 1, z: 3}}]\n"
            "      adjust: [{when: heat > 2, times: {x: 2}}, {when: heat > 3, times: {x: 3, y: "
            "0}}]\n"));
    assert_odds(&g, (double[]){0.25, 0, 0.75}, 3);
    game_set(&g, "a", "heat", 2);
    assert_odds(&g, (double[]){0.2, 0.6, 0.2}, 3);
    game_set(&g, "a", "heat", 4);
    uint64_t hash = grue_world_hash(g.world);
    assert_odds(&g, (double[]){24.0 / 26, 0, 2.0 / 26}, 3);
    assert_int_equal(grue_world_hash(g.world), hash);
    game_close(&g);
}

TEST(cooldowns_repeats_and_spent_actions_shrink_slices) {
    game g = {0};
    game_open(&g,
              WITH_WHEEL("      options: {x: {do: bark(x), repeat: 50%}, y: {do: bark(y), when: "
                         "heat > 0, cooldown: 9s}, z: {do: use(sip), when: heat > 1}}\n"));
    game_run(&g, 0.1);
    assert_string_equal(game_barks(&g), "x x x");
    game_set(&g, "a", "heat", 2);
    assert_odds(&g, (double[]){0.125 / 2.125, 1 / 2.125, 1 / 2.125}, 3);
    game_run(&g, 5);
    assert_int_equal(game_count(&g, "bark y"), 1);
    assert_int_equal(game_count(&g, "use sip"), 1);
    assert_odds(&g, (double[]){1, 0, 0}, 3);
    game_close(&g);
}

TEST(weights_can_read_its_own_last_choices) {
    game g = {0};
    game_open(&g, WITH_WHEEL("      options: {x: bark(x), y: bark(y), z: bark(z)}\n"
                             "      table: [{when: streak(x) == 2, weights: {y: 1}},\n"
                             "              {when: 'last_choice == y and chose(x, among=2)', "
                             "weights: {z: 1}}, {weights: {x: 1}}]\n"));
    game_run(&g, 0.35);
    assert_string_equal(game_barks(&g), "x x y z x x y z");
    game_close(&g);
}

TEST(an_empty_or_faulty_wheel_fails_and_says_why) {
    game g = {.def = {.trace = GRUE_TRACE_DECISIONS}};
    game_open(&g, WITH_WHEEL("      options: {x: {do: bark(x), weight: heat}}\n"));
    game_run(&g, 0);
    assert_logged(&g, "option x its weight is 0");
    assert_logged(&g, "end spin 0 failed every option has a weight of 0 or cannot run");
    game_set(&g, "a", "heat", -1);
    game_run(&g, 0.05);
    assert_logged(&g, "error a weight is negative or not finite heat");
    assert_string_equal(game_barks(&g), "");
    game_close(&g);
    assert_refused(WITH_WHEEL("      options: {x: bark(x)}\n      table: [{weights: {x: -1}}]\n"),
                   "0 or more");
    assert_refused(WITH_WHEEL("      options: {x: {do: bark(x), weight: 1 / 0}}\n"), "finite");
    assert_refused(
        WITH_WHEEL("      options: {slash: bark(x)}\n      adjust: [{times: {slsh: 2}}]\n"),
        "slash");
}

/* ---- Two wolves, 100,000 spins each ---- */

enum { SPINS = 100000 };

typedef struct tally {
    int spins[2];
    uint8_t chosen[2][SPINS];
} tally;

static void note(game *self, const grue_trace *trace) {
    tally *seen = self->user;
    uint32_t wolf = trace->actor.slot;
    if (strcmp(trace->event, "choose") == 0 && seen->spins[wolf] < SPINS)
        seen->chosen[wolf][seen->spins[wolf]++] =
            (uint8_t)(grue_trace_get(trace, "option")->text[0] - 'a');
}

static void assert_fair(const tally *seen, const double odds[5]) {
    double counts[2][5] = {{0}};
    double pairs[5][5] = {{0}};
    for (int i = 0; i < SPINS; i++) {
        for (int wolf = 0; wolf < 2; wolf++) counts[wolf][seen->chosen[wolf][i]]++;
        pairs[seen->chosen[0][i]][seen->chosen[1][i]]++;
    }
    double fit[2] = {0};
    double dependence = 0;
    for (int i = 0; i < 5; i++) {
        for (int wolf = 0; wolf < 2; wolf++)
            fit[wolf] += pow(counts[wolf][i] - SPINS * odds[i], 2) / (SPINS * odds[i]);
        for (int j = 0; j < 5; j++) {
            double expected = counts[0][i] * counts[1][j] / SPINS;
            dependence += pow(pairs[i][j] - expected, 2) / expected;
        }
    }
    /* Chi-square at p = 0.001, with 4 and 16 degrees of freedom. */
    assert_true(fit[0] < 18.467 && fit[1] < 18.467);
    assert_true(dependence < 39.252);
}

TEST(spins_fit_the_table_and_two_wolves_are_independent) {
    static tally seen;
    const double odds[2][5] = {{0.45, 0.4, 0.05, 0.05, 0.05}, {0.2, 0.2, 0.2, 0.2, 0.2}};
    for (int far = 0; far < 2; far++) {
        seen.spins[0] = seen.spins[1] = 0;
        game g = {.on_trace = note, .user = &seen};
        game_open(
            &g,
            "grue: 1\nfactions: {beasts: {hostile: [prey]}, prey: {}}\n"
            "goals: {bite: {wheel: {options: {a: wait(1ms), b: wait(1ms), c: wait(1ms), d: "
            "wait(1ms), e: wait(1ms)},\n"
            "  table: [{when: target.distance <= 4m, weights: {a: 45, b: 40, c: 5, d: 5, e: 5}},\n"
            "          {weights: {a: 20, b: 20, c: 20, d: 20, e: 20}}]}}}\n"
            "creatures: {wolf: {brain: fighter, faction: beasts, battle: bite, sight: {cones: "
            "{all: {arc: 360, range: 20, notice: 0}}}},\n"
            "            deer: {faction: prey}}\n"
            "actors: {one: {creature: wolf, at: [0, 1]}, two: {creature: wolf, at: [0, -1]}, deer: "
            "{creature: deer, at: [2, 0]}}\n");
        if (far) game_body(&g, "deer")->position.x = 9;
        for (int i = 0; i < SPINS; i++) game_step(&g, TICK);
        assert_int_equal(seen.spins[1], SPINS);
        assert_fair(&seen, odds[far]);
        game_close(&g);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_row_that_fits_gives_weights_and_every_adjustment_multiplies),
        cmocka_unit_test(cooldowns_repeats_and_spent_actions_shrink_slices),
        cmocka_unit_test(weights_can_read_its_own_last_choices),
        cmocka_unit_test(an_empty_or_faulty_wheel_fails_and_says_why),
        cmocka_unit_test(spins_fit_the_table_and_two_wolves_are_independent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
