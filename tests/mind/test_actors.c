#include "game.h"

#include <stdio.h>

static const char things[] =
    "grue: 1\nfactions: {red: {hostile: [blue], allied: [green]}, blue: {}, green: {}}\n"
    "creatures: {thing: {faction: red}, other: {faction: blue}, third: {faction: green}}\n";

static grue_actor make(game *g, const char *creature, const char *name) {
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(g->pack, "creatures", creature);
    def.name = name;
    grue_actor actor;
    assert_int_equal(grue_actor_create(g->world, &def, &actor), GRUE_OK);
    return actor;
}

TEST(a_stale_handle_or_name_never_reaches_a_new_actor) {
    enum { COUNT = 3000 };
    static grue_actor handles[COUNT];
    static bool gone[COUNT];
    game g = {0};
    game_open(&g, things);
    grue_random random = grue_random_stream(3, "churn");
    for (int made = 0; made < COUNT;) {
        handles[made++] = make(&g, "thing", NULL);
        for (int i = 0; i < 2; i++) {
            int victim = (int)(grue_random_next(&random) % (uint64_t)made);
            assert_int_equal(grue_actor_destroy(g.world, handles[victim]),
                             gone[victim] ? GRUE_ERROR_STALE : GRUE_OK);
            gone[victim] = true;
        }
    }
    for (int i = 0; i < COUNT; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "thing#%d", i + 1);
        grue_actor_info info;
        grue_body body = {handles[i], .hp = 1};
        assert_int_equal(grue_actor_get(g.world, handles[i], &info, sizeof info),
                         gone[i] ? GRUE_ERROR_STALE : GRUE_OK);
        assert_int_equal(grue_world_write_bodies(g.world, &body, 1),
                         gone[i] ? GRUE_ERROR_STALE : GRUE_OK);
        assert_int_equal(grue_actor_find(g.world, name).generation,
                         gone[i] ? 0 : handles[i].generation);
        if (!gone[i]) assert_string_equal(info.name, name);
    }
    game_close(&g);
}

TEST(relations_are_one_way_and_can_change) {
    game g = {0};
    game_open(&g, things);
    grue_actor red = make(&g, "thing", NULL);
    grue_actor blue = make(&g, "other", NULL);
    grue_actor green = make(&g, "third", NULL);
    assert_true(grue_actor_is_hostile(g.world, red, blue) &&
                !grue_actor_is_hostile(g.world, blue, red));
    assert_true(grue_actor_is_allied(g.world, red, green) &&
                !grue_actor_is_allied(g.world, green, red));
    assert_int_equal(grue_actor_set_grudge(g.world, red, green, true), GRUE_OK);
    assert_true(grue_actor_is_hostile(g.world, red, green) &&
                !grue_actor_is_allied(g.world, red, green));
    assert_int_equal(grue_world_set_relation(g.world, grue_pack_find(g.pack, "factions", "red"),
                                             grue_pack_find(g.pack, "factions", "blue"),
                                             GRUE_RELATION_NEUTRAL),
                     GRUE_OK);
    assert_false(grue_actor_is_hostile(g.world, red, blue));
    game_close(&g);
}

TEST(a_definition_must_come_from_its_defaults_and_be_sound) {
    game g = {0};
    game_open(&g, things);
    grue_actor actor;
    grue_actor_def def = {0};
    assert_int_equal(grue_actor_create(g.world, &def, &actor), GRUE_ERROR_ARGUMENT);
    /* A program built when the struct ended at `facing` gets the defaults for the rest. */
    grue_actor_defaults(&def, offsetof(grue_actor_def, hp));
    def.creature = 0;
    def.name = "old";
    assert_int_equal(grue_actor_create(g.world, &def, &actor), GRUE_OK);
    grue_actor_info info;
    assert_int_equal(grue_actor_get(g.world, actor, &info, sizeof info), GRUE_OK);
    assert_near(info.hp, 100, 0);
    assert_int_equal(grue_actor_create(g.world, &def, &actor), GRUE_ERROR_ARGUMENT);
    def.name = NULL;
    def.position.x = NAN;
    assert_int_equal(grue_actor_create(g.world, &def, &actor), GRUE_ERROR_ARGUMENT);
    game_close(&g);
}

static uint64_t hash_of(const char *text, uint64_t seed, grue_trace_level trace, float *x) {
    game g = {.def = {.seed = seed, .trace = trace}};
    game_open(&g, text);
    game_run(&g, 20);
    uint64_t hash = grue_world_hash(g.world);
    *x = game_body(&g, "a")->position.x;
    game_close(&g);
    return hash;
}

#define ROAMER "thing: {brain: guard, routine: 'wander(); wait(0.5s..1s)'}"

TEST(the_hash_follows_the_state_and_not_the_order_of_content) {
    float x[5];
    const char *plain =
        "grue: 1\ncreatures: {" ROAMER ", spare: {}}\nactors: {a: {creature: thing, at: [0, 0]}}\n";
    uint64_t hash = hash_of(plain, 1, GRUE_TRACE_EVENTS, &x[0]);
    assert_int_equal(hash_of(plain, 1, GRUE_TRACE_DECISIONS, &x[1]), hash);
    assert_int_not_equal(hash_of(plain, 2, GRUE_TRACE_EVENTS, &x[2]), hash);
    assert_int_equal(hash_of("grue: 1\ncreatures: {spare: {}, " ROAMER
                             "}\nactors: {a: {creature: thing, at: [0, 0]}}\n",
                             1, GRUE_TRACE_EVENTS, &x[3]),
                     hash);
    /* Another actor, placed first, does not reshuffle its draws. */
    (void)hash_of(
        "grue: 1\ncreatures: {" ROAMER
        "}\nactors: {b: {creature: thing, at: [500, 0]}, a: {creature: thing, at: [0, 0]}}\n",
        1, GRUE_TRACE_EVENTS, &x[4]);
    assert_near(x[4], x[0], 0);
    assert_true(x[2] != x[0]);
}

TEST(two_never_hold_one_mark_and_a_claim_ends_with_its_holder) {
    game g = {0};
    game_open(&g, "grue: 1\nmarks: {bed: {kind: bed, at: [3, 0], facing: 90}}\n"
                  "brains: {test: {states: {one: {goal: 'holding(nearest_mark(bed), "
                  "(require(claimed.facing == 90); bark(mine); wait()))'}}}}\n"
                  "creatures: {thing: {brain: test}}\nactors: {a: {creature: thing, at: [0, 0]}, "
                  "b: {creature: thing, at: [2, 0]}}\n");
    game_run(&g, 1);
    assert_string_equal(game_barks(&g), "mine");
    grue_mark first;
    assert_int_equal(grue_world_mark(g.world, 0, &first, sizeof first), GRUE_OK);
    assert_int_equal(first.holder.slot, game_actor(&g, "a").slot);
    game_body(&g, "a")->hp = 0;
    game_run(&g, 2);
    assert_logged(&g, "b bark mine");
    game_close(&g);
}

TEST(the_nearest_of_many_marks_is_the_one_that_brute_force_finds) {
    game g = {0};
    game_open(
        &g,
        "grue: 1\nvariables: {found: {type: mark}}\nmarks: {first: {kind: coin, at: [900, 900]}}\n"
        "brains: {test: {states: {one: {goal: 'set(found, nearest_mark(coin, within=20m)); "
        "wait(0.05s)'}}}}\n"
        "creatures: {thing: {brain: test}}\nactors: {a: {creature: thing, at: [0, 0]}}\n");
    grue_random random = grue_random_stream(1, "coins");
    grue_vec3 *here = &game_body(&g, "a")->position;
    for (int round = 0; round < 600; round++) {
        float draws[4];
        for (int i = 0; i < 4; i++)
            draws[i] = (float)grue_random_roll(&random, (grue_roll){-200, 200, false});
        assert_int_equal(grue_mark_create(g.world, grue_pack_find(g.pack, "mark_kinds", "coin"),
                                          (grue_vec3){draws[0], draws[1], 0}, 0, NULL),
                         GRUE_OK);
        *here = (grue_vec3){draws[2], draws[3], 0};
        game_step(&g, TICK);
        uint64_t expected = 0;
        float nearest = 20;
        grue_mark mark;
        for (int32_t i = 0; !grue_world_mark(g.world, i, &mark, sizeof mark); i++) {
            float distance = hypotf(mark.at.x - here->x, mark.at.y - here->y);
            if (distance < nearest) expected = mark.id;
            nearest = fminf(nearest, distance);
        }
        grue_value found;
        assert_int_equal(grue_variable_get(g.world, grue_pack_find(g.pack, "values", "found"),
                                           game_actor(&g, "a"), &found),
                         GRUE_OK);
        assert_int_equal(found.type ? found.mark : 0, expected);
    }
    game_close(&g);
}

TEST(a_group_takes_turns_in_the_order_it_asked) {
    game g = {0};
    game_open(&g, "grue: 1\ngroups: {pack: {attackers: 2, roles: {leader: 1}}}\n"
                  "brains: {test: {states: {one: {enter: seek_role(leader), goal: "
                  "'in_turn(attacker, (bark(go); wait(1s)), meanwhile=wait(9s))',\n"
                  "  rules: [{when: has_role(leader), do: bark(lead)}]}}}}\n"
                  "creatures: {thing: {brain: test}}\n"
                  "actors: {a: {creature: thing, at: [0, 0], group: pack}, b: {extends: a}, c: "
                  "{extends: a}}\n");
    game_run(&g, 1.5);
    assert_logged(
        &g, "0.05 a bark lead\n0.05 a bark go\n0.05 b bark go\n1.1 a bark go\n1.1 c bark go\n");
    game_body(&g, "a")->hp = 0;
    game_run(&g, 1.6);
    assert_logged(&g, "1.55 b bark lead\n1.55 b bark go\n");
    game_close(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_or_name_never_reaches_a_new_actor),
        cmocka_unit_test(relations_are_one_way_and_can_change),
        cmocka_unit_test(a_definition_must_come_from_its_defaults_and_be_sound),
        cmocka_unit_test(the_hash_follows_the_state_and_not_the_order_of_content),
        cmocka_unit_test(two_never_hold_one_mark_and_a_claim_ends_with_its_holder),
        cmocka_unit_test(the_nearest_of_many_marks_is_the_one_that_brute_force_finds),
        cmocka_unit_test(a_group_takes_turns_in_the_order_it_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
