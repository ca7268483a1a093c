/* Walkers among other bodies, at every frame rate. Two men touch at 0.7m. */
#include "levels.h"
#include "yard.h"

static const double RATES[] = {10, 20, 30, 60, 144, -1};
#define AT_EVERY_RATE                                                                              \
    for (const double *fps = RATES; fps < RATES + sizeof RATES / sizeof *RATES; fps++)

static void finish_well(yard *game, double seconds, double nearest) {
    yard_finish(game, seconds);
    for (int32_t i = 0; i < game->count; i++)
        assert_int_equal(game->actors[i].end, GRUE_ORDER_DONE);
    assert_near(fmin(game->nearest, nearest), nearest, 0);
    assert_near(game->scraped, 0, 0.02);
}

static void send(yard *game, const char *creature, double x, double y, double to_x, double to_y) {
    yard_actor *actor = yard_add(game, creature, x, y);
    ORDER(game, actor, "move_to", point(to_x, to_y));
}

TEST(two_who_meet_head_on_pass) {
    AT_EVERY_RATE {
        yard *game = yard_open((yard_def){FIELD, .fps = *fps});
        send(game, "man", 5, 10, 15, 10);
        send(game, "man", 15, 10, 5, 10);
        finish_well(game, 7.5, 0.65);
        yard_close(game);
    }
}

TEST(two_who_cross_at_a_run_pass) {
    AT_EVERY_RATE {
        yard *game = yard_open((yard_def){FIELD, .set = "creatures.man.speed.walk=5", .fps = *fps});
        send(game, "man", 5, 15, 25, 15);
        send(game, "man", 15, 5, 15, 25);
        finish_well(game, 5, 0.55);
        yard_close(game);
    }
}

#define PLAYER "actors: {hero: {creature: man, at: [80, 10], player: true}}\n"

TEST(only_those_near_a_player_steer) {
    for (int32_t far = 0; far < 2; far++) {
        yard *game = yard_open(
            (yard_def){far ? "level: {size: [90, 20]}\ndetail: {near: 20m, far: 99m}\n" PLAYER
                           : "level: {size: [90, 20]}\ndetail: {near: 99m}\n" PLAYER});
        yard_actor *a = yard_add(game, "man", 5, 10), *b = yard_add(game, "man", 15, 10);
        assert_int_equal(grue_world_populate(game->world), GRUE_OK);
        ORDER(game, a, "move_to", point(15, 10));
        ORDER(game, b, "move_to", point(5, 10));
        yard_finish(game, 12);
        assert_true(far ? game->nearest < 0.1 : game->nearest > 0.5);
        yard_close(game);
    }
}

/* They do not steer, but a player who comes by must not find them inside one another. */
TEST(those_far_from_a_player_still_stop_at_a_huddle) {
    yard *game =
        yard_open((yard_def){"level: {size: [90, 20]}\ndetail: {near: 20m, far: 99m}\n" PLAYER});
    yard_actor *first = yard_add(game, "man", 10, 10), *second = yard_add(game, "man", 5, 10);
    assert_int_equal(grue_world_populate(game->world), GRUE_OK);
    ORDER(game, second, "move_to", point(10, 10));
    yard_finish(game, 5);
    assert_int_equal(second->end, GRUE_ORDER_DONE);
    assert_near(apart(first, second), 0.8, 0.1);
    yard_close(game);
}

TEST(a_dormant_walker_still_minds_corners_and_new_walls) {
    yard *game = yard_open(
        (yard_def){"level: {size: [90, 20]}\n"
                   "detail: {near: 9m, far: 9m, asleep: 500m, every: 30s}\n" PLAYER
                   "brains: {errand: {states: {out: {goal: 'move_to([25, 2]); wait(60s)'}}}}\n",
                   .set = "creatures.ghost.brain=errand"});
    for (int32_t y = 0; y < 15; y++) grue_world_set_terrain(game->world, 12, y, GRUE_TERRAIN_WALL);
    yard_actor *ghost = yard_add(game, "ghost", 3, 2);
    yard_run(game, 1);
    assert_int_equal(grue_world_populate(game->world), GRUE_OK);
    yard_run(game, 12);
    grue_actor_info info;
    assert_int_equal(grue_actor_get(game->world, ghost->body.actor, &info, sizeof info), GRUE_OK);
    assert_true(info.dormant && ghost->body.position.x > 13);
    for (int32_t y = 0; y < 15; y++) grue_world_set_terrain(game->world, 20, y, GRUE_TERRAIN_WALL);
    yard_run(game, 15);
    assert_true(gap(ghost, 25, 2) < 0.11);
    assert_near(game->scraped, 0, 0.01);
    yard_close(game);
}

TEST(without_avoids_they_walk_through_each_other) {
    yard *game = yard_open((yard_def){FIELD});
    send(game, "ghost", 5, 10, 15, 10);
    send(game, "ghost", 15, 10, 5, 10);
    yard_finish(game, 7);
    assert_true(game->nearest < 0.1);
    yard_close(game);
}

TEST(a_ring_swaps_sides) {
    AT_EVERY_RATE {
        yard *game = yard_open((yard_def){FIELD, .fps = *fps});
        for (int32_t i = 0; i < 16; i++) {
            double x = 6 * grue_cos(22.5 * i), y = 6 * grue_sin(22.5 * i);
            send(game, "man", 20 + x, 20 + y, 20 - x, 20 - y);
        }
        finish_well(game, 22, 0.45);
        yard_close(game);
    }
}

TEST(twenty_each_way_get_through_one_door) {
    AT_EVERY_RATE {
        yard *game = yard_open((yard_def){HALLS, .fps = *fps});
        for (int32_t column = 0; column < 4; column++) {
            for (int32_t row = 0; row < 5; row++) {
                double x = 2 + 1.5 * column, y = 2.5 + 1.5 * row;
                send(game, "man", x, y, x + 16, y);
                send(game, "man", x + 16, y, x, y);
            }
        }
        finish_well(game, 65, 0.25);
        /* Of some 2000 seconds of walking in all. */
        assert_true(game->crushed < 15);
        assert_true(game->jerks < 2000);
        yard_close(game);
    }
}

TEST(one_backs_out_of_a_passage_for_the_other) {
    AT_EVERY_RATE {
        yard *game = yard_open((yard_def){PASSAGE, .fps = *fps});
        send(game, "man", 2.5, 3.5, 15.5, 3.5);
        send(game, "man", 15.5, 3.5, 2.5, 3.5);
        finish_well(game, 22, 0.55);
        yard_close(game);
    }
}

TEST(a_walker_goes_round_those_who_stand) {
    AT_EVERY_RATE {
        yard *game = yard_open((yard_def){FIELD, .fps = *fps});
        for (int32_t i = -1; i <= 1; i++) yard_add(game, "man", 10, 10 + 0.8 * i);
        yard_add(game, "ogre", 14, 10);
        send(game, "man", 5, 10, 18, 10);
        finish_well(game, 11, 0.68);
        for (int32_t i = 0; i < 4; i++) assert_int_equal(game->actors[i].moves, 0);
        yard_close(game);
    }
}

TEST(a_walker_squeezes_past_one_who_fills_the_doorway) {
    AT_EVERY_RATE {
        yard *game = yard_open((yard_def){HALLS, .fps = *fps});
        yard_add(game, "man", 12.5, 5.5);
        send(game, "man", 8.5, 3.5, 16.5, 5.5);
        finish_well(game, 13, 0.1);
        yard_close(game);
    }
}

TEST(one_whom_the_game_will_not_let_squeeze_past_is_blocked) {
    yard *game = yard_open((yard_def){HALLS});
    yard_add(game, "man", 12.5, 5.5);
    send(game, "man", 11.8, 5.5, 16.5, 5.5);
    game->actors[1].pinned = true;
    yard_finish(game, 11);
    assert_int_equal(game->actors[1].end, GRUE_ORDER_FAILED);
    yard_close(game);
}

TEST(the_dead_are_walked_over) {
    yard *game = yard_open((yard_def){FIELD});
    yard_add(game, "man", 10, 10)->body.hp = 0;
    send(game, "man", 5, 10, 15, 10);
    yard_finish(game, 7);
    assert_true(game->nearest < 0.1);
    yard_close(game);
}

TEST(all_who_are_sent_to_one_spot_finish_and_stand_still) {
    AT_EVERY_RATE {
        yard *game = yard_open((yard_def){FIELD, .fps = *fps});
        for (int32_t i = 0; i < 16; i++)
            send(game, "man", 20 + 6 * grue_cos(22.5 * i), 20 + 6 * grue_sin(22.5 * i), 20, 20);
        finish_well(game, 7, 0.45);
        int32_t moves = 0;
        for (int32_t i = 0; i < 16; i++) moves += game->actors[i].moves;
        yard_run(game, 1);
        for (int32_t i = 0; i < 16; i++) {
            moves -= game->actors[i].moves;
            assert_true(gap(&game->actors[i], 20, 20) < 2.5);
        }
        assert_int_equal(moves, 0);
        yard_close(game);
    }
}

TEST(they_pass_in_the_games_own_space_without_touching_its_walls) {
    for (int32_t lateness = 0; lateness <= 3; lateness += 3) {
        yard *game = yard_open((yard_def){HALLS, .own_space = true, .lateness = lateness});
        send(game, "man", 1.5, 1.4, 11.5, 1.4);
        send(game, "man", 11.5, 1.4, 1.5, 1.4);
        finish_well(game, 10, 0.55);
        yard_close(game);
    }
}

TEST(a_party_gets_through_a_door_in_the_games_own_space) {
    yard *game = yard_open((yard_def){HALLS, .own_space = true, .lateness = 2});
    for (int32_t i = 0; i < 6; i++) {
        send(game, "man", 6, 2 + i, 19, 2 + i);
        send(game, "man", 19, 2 + i, 6, 2 + i);
    }
    yard_finish(game, 45);
    assert_near(game->scraped, 0, 0.05);
    assert_true(game->nearest > 0.4);
    for (int32_t i = 0; i < 12; i++) assert_int_equal(game->actors[i].end, GRUE_ORDER_DONE);
    yard_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_who_meet_head_on_pass),
        cmocka_unit_test(two_who_cross_at_a_run_pass),
        cmocka_unit_test(only_those_near_a_player_steer),
        cmocka_unit_test(those_far_from_a_player_still_stop_at_a_huddle),
        cmocka_unit_test(a_dormant_walker_still_minds_corners_and_new_walls),
        cmocka_unit_test(without_avoids_they_walk_through_each_other),
        cmocka_unit_test(a_ring_swaps_sides),
        cmocka_unit_test(twenty_each_way_get_through_one_door),
        cmocka_unit_test(one_backs_out_of_a_passage_for_the_other),
        cmocka_unit_test(a_walker_goes_round_those_who_stand),
        cmocka_unit_test(a_walker_squeezes_past_one_who_fills_the_doorway),
        cmocka_unit_test(one_whom_the_game_will_not_let_squeeze_past_is_blocked),
        cmocka_unit_test(the_dead_are_walked_over),
        cmocka_unit_test(all_who_are_sent_to_one_spot_finish_and_stand_still),
        cmocka_unit_test(they_pass_in_the_games_own_space_without_touching_its_walls),
        cmocka_unit_test(a_party_gets_through_a_door_in_the_games_own_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
