/* Where `spawns` puts bodies, and what it refuses. */
#include "host.h"

#define CREATURES "creatures: {rat: {class: pest}, ox: {radius: 0.9m}, cat: {class: pet}}\n"
#define ROOMS                                                                                      \
    "level:\n  grid: |\n    ##########\n    #...#....#\n    #...#.##.#\n    #...#....#\n"          \
    "    ##########\n"

static void assert_apart(const host *game) {
    EACH_ACTOR(game, a) {
        grue_actor_info one = info_of(game, a);
        EACH_ACTOR(game, b) {
            grue_actor_info other = info_of(game, b);
            double gap =
                hypotf(one.position.x - other.position.x, one.position.y - other.position.y);
            assert_true(a.slot == b.slot || gap >= (one.radius + other.radius) * 0.99);
        }
    }
}

static void assert_on_floor(const host *game) {
    const grue_level *level = grue_pack_level(game->pack);
    EACH_ACTOR(game, actor) {
        grue_actor_info info = info_of(game, actor);
        for (int32_t corner = 0; corner < 4; corner++) {
            float reach = info.radius * 0.99F;
            int32_t x = (int32_t)(info.position.x + (corner & 1 ? reach : -reach));
            int32_t y = (int32_t)(info.position.y + (corner & 2 ? reach : -reach));
            assert_int_equal(level->cells[y * level->width + x], GRUE_TERRAIN_FLOOR);
        }
    }
}

TEST(the_last_free_cell_is_found) {
    host game = start(CREATURES ROOMS "actors: {tom: {creature: cat, at: [1.5, 1.5]}}\n"
                                      "spawns: [{creature: rat, count: 18}]",
                      NULL);
    assert_int_equal(game.spawns, 19);
    assert_on_floor(&game);
    assert_apart(&game);
    finish(&game);
}

TEST(more_than_fit_share_the_floor) {
    host game = start(CREATURES ROOMS "spawns: [{creature: rat, count: 500}]", NULL);
    assert_int_equal(game.spawns, 500);
    assert_on_floor(&game);
    finish(&game);
}

TEST(a_wide_body_needs_wide_floor) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        host game = start(CREATURES ROOMS "spawns: [{creature: ox}, {creature: rat, count: 6}]",
                          &(grue_world_def){.seed = seed});
        assert_on_floor(&game);
        assert_apart(&game);
        finish(&game);
    }
}

TEST(a_crowd_at_a_point_stays_in_its_room) {
    host game = start(CREATURES ROOMS "spawns: [{creature: rat, count: 12, at: [3.5, 2.5]}]", NULL);
    EACH_ACTOR(&game, actor) assert_true(info_of(&game, actor).position.x < 4);
    finish(&game);
}

TEST(they_spread_evenly) {
    host game =
        start(CREATURES "level: {size: [200, 200]}\nspawns: [{creature: rat, count: 4000}]", NULL);
    int32_t counts[16] = {0};
    EACH_ACTOR(&game, actor) {
        grue_vec3 at = info_of(&game, actor).position;
        counts[(int32_t)(at.x / 50) * 4 + (int32_t)(at.y / 50)]++;
    }
    double chi_square = 0;
    for (int32_t i = 0; i < 16; i++) chi_square += (counts[i] - 250) * (counts[i] - 250) / 250.0;
    assert_true(chi_square < 37.7); /* 15 degrees of freedom, p = 0.001 */
    finish(&game);
}

TEST(without_a_level_they_stand_apart) {
    host game = start(CREATURES
                      "spawns: [{creature: ox, count: 30}, {creature: rat, count: 40, at: [0, 0]}]",
                      NULL);
    assert_int_equal(game.spawns, 70);
    assert_apart(&game);
    finish(&game);
}

TEST(adding_an_entry_moves_nobody_else) {
    host before =
        start(CREATURES "level: {size: [300, 300]}\nspawns: [{creature: rat, count: 9}]", NULL);
    host after = start(CREATURES "level: {size: [300, 300]}\n"
                                 "actors: {tom: {creature: cat, at: [1, 1]}}\n"
                                 "spawns: [{creature: cat, count: 5}, {creature: rat, count: 12}]",
                       NULL);
    EACH_ACTOR(&before, actor) {
        grue_actor_info was = info_of(&before, actor),
                        is = info_of(&after, named(&after, was.name));
        assert_memory_equal(&was.position, &is.position, sizeof was.position);
        assert_near(was.facing, is.facing, 0);
    }
    finish(&before);
    finish(&after);
}

#define PLAIN                                                                                      \
    CREATURES "level: {size: [300, 300]}\nactors: {'rat#7': {creature: cat, at: [1, 1]}}\n"

TEST(a_crowd_is_created_by_place_and_named_as_drawn) {
    host few = start(PLAIN "spawns: [{creature: rat, count: 500}]", NULL);
    host many = start(PLAIN "spawns: [{creature: rat, count: 4000}, {creature: ox, count: 2},\n"
                            "         {creature: cat, count: 1000}]",
                      NULL);
    assert_int_equal(named(&few, "rat#6").slot, 6);
    assert_int_equal(named(&few, "rat#501").slot, 500);
    assert_int_equal(named(&many, "ox#1").slot, 1);
    assert_int_equal(named(&many, "ox#2").slot, 2);
    EACH_ACTOR(&few, actor) {
        grue_actor_info was = info_of(&few, actor), is = info_of(&many, named(&many, was.name));
        assert_memory_equal(&was.position, &is.position, sizeof was.position);
        assert_near(was.facing, is.facing, 0);
    }
    double tour = 0;
    grue_vec3 last = {0};
    EACH_ACTOR(&many, actor) {
        grue_vec3 at = info_of(&many, actor).position;
        tour += hypotf(at.x - last.x, at.y - last.y);
        last = at;
    }
    assert_int_equal(many.spawns, 5003);
    assert_true(tour / many.spawns < 8); /* two at random are 156 m apart */
    finish(&few);
    finish(&many);
}

TEST(a_point_picks_by_weight) {
    host game = start("creatures: {rat: {class: pest}, bat: {class: pest}, man: {}}\n"
                      "actors: {hero: {creature: man, at: [0, 0], player: true}}\n"
                      "regions:\n  barn:\n    area: {from: [0, 0], to: [9, 9]}\n"
                      "    population: {pest: 2000}\n"
                      "    points: [{at: [5, 5], creatures: {rat: 70, bat: 30}}]",
                      NULL);
    run_for(&game, TICK);
    assert_near(count_living(&game, "rat"), 1400, 70); /* 3.4 standard deviations */
    assert_int_equal(count_living(&game, "rat") + count_living(&game, "bat"), 2000);
    finish(&game);
}

TEST(mistakes_are_named) {
    assert_refused(CREATURES "spawns: [{creature: rat, area: {from: [4, 0], to: [5, 5]}}]\n" ROOMS,
                   "no-floor", 3);
    assert_refused(CREATURES "spawns: [{creature: ox, area: {from: [5, 0], to: [9, 5]}}]\n" ROOMS,
                   "no-floor", 3);
    assert_refused(CREATURES "spawns: [{creature: rat, at: [90, 2]}]\n" ROOMS, "no-floor", 3);
    assert_refused(CREATURES "spawns:\n- {creature: rat, count: 600000}\n"
                             "- {creature: cat, count: 400001}",
                   "limit", 5);
    assert_refused(CREATURES
                   "spawns: [{creature: rat, at: [1, 1], area: {from: [0, 0], to: [5, 5]}}]",
                   "conflict", 3);
    assert_refused(CREATURES "regions:\n  barn:\n    area: {from: [0, 0], to: [9, 9]}\n"
                             "    population: {pet: 1}\n"
                             "    points: [{at: [5, 5], creatures: {rat: 1, cat: 0}}]",
                   "no-supply", 6);
    assert_refused(CREATURES "director: {population: {pet: 1}}", "no-supply", 3);
    assert_refused(CREATURES "actions: {call: {summons: {creatures: rat, count: 10001}}}",
                   "out-of-range", 3);
    assert_refused("detail: {near: 50m, far: 20m}", "conflict", 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_free_cell_is_found),
        cmocka_unit_test(more_than_fit_share_the_floor),
        cmocka_unit_test(a_wide_body_needs_wide_floor),
        cmocka_unit_test(a_crowd_at_a_point_stays_in_its_room),
        cmocka_unit_test(they_spread_evenly),
        cmocka_unit_test(without_a_level_they_stand_apart),
        cmocka_unit_test(adding_an_entry_moves_nobody_else),
        cmocka_unit_test(a_crowd_is_created_by_place_and_named_as_drawn),
        cmocka_unit_test(a_point_picks_by_weight),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
