/* The movement verbs and facts, on the grid and again in a game's own space that answers late. */
#include "levels.h"
#include "yard.h"

#define ROUTES                                                                                     \
    "routes:\n"                                                                                    \
    "  ring: [{at: [2, 2]}, {at: [5, 2], wait: 2s, facing: 180deg}, {at: [5, 5]}]\n"               \
    "  beat: {mode: back_and_forth, points: [{at: [2, 2]}, {at: [5, 2]}, {at: [5, 5]}]}\n"         \
    "  broken: [{at: [2, 2]}, {at: [11.5, 7.5]}, {at: [5, 2]}, {at: [5, 5]}]\n"                    \
    "  post: [{at: [2, 2]}]\n"

static bool own_space;

static yard *open_with(const char *content) {
    return yard_open((yard_def){content, .own_space = own_space, .lateness = 2});
}

TEST(move_to_can_keep_facing_a_place) {
    yard *game = open_with(FIELD);
    yard_actor *man = yard_add(game, "man", 5, 5);
    ORDER(game, man, "move_to", point(15, 5), USUAL, USUAL, USUAL, point(10, 12));
    yard_finish(game, 8);
    assert_near(looks_past(man, 10, 12), 0, 1.5);
    ORDER(game, man, "move_to", point(20, 5));
    yard_finish(game, 8);
    assert_near(man->body.facing, 0, 0.2);
    yard_close(game);
}

TEST(approach_catches_one_who_walks_away_round_a_wall) {
    yard *game = open_with(HOUSE);
    yard_actor *hunter = yard_add(game, "man", 1.5, 1.5), *prey = yard_add(game, "man", 5.5, 6.5);
    ORDER(game, prey, "move_to", point(7.5, 1.5));
    ORDER(game, hunter, "approach", number(1), who(prey));
    while (hunter->end < 0 && yard_time(game) < 6) yard_step(game);
    assert_int_equal(hunter->end, GRUE_ORDER_DONE);
    assert_near(apart(hunter, prey), 0.85, 0.16);
    assert_true(game->asked[GRUE_ASK_PATH] < 16);
    yard_close(game);
}

TEST(approach_is_done_at_once_when_near_unless_a_wall_is_between) {
    yard *game = open_with(HOUSE);
    yard_actor *near = yard_add(game, "man", 9.5, 2.5), *cut_off = yard_add(game, "man", 5.5, 2.5);
    yard_actor *prey = yard_add(game, "man", 7.5, 2.5);
    ORDER(game, near, "approach", number(3), who(prey));
    ORDER(game, cut_off, "approach", number(3), who(prey));
    yard_finish(game, 6);
    assert_int_equal(near->moves, 0);
    assert_true(near->ended < (own_space ? 0.2 : 0.06));
    assert_int_equal(cut_off->end, GRUE_ORDER_DONE);
    assert_true(cut_off->body.position.x > 7);
    assert_near(apart(cut_off, prey), 2.5, 0.5);
    yard_close(game);
}

TEST(approach_goes_as_near_as_it_can_and_fails) {
    yard *game = open_with(HOUSE);
    yard_actor *hunter = yard_add(game, "man", 8.5, 1.5), *prey = yard_add(game, "man", 11.5, 7.5);
    ORDER(game, hunter, "approach", number(2.5), who(prey));
    yard_finish(game, 4);
    assert_int_equal(hunter->end, GRUE_ORDER_FAILED);
    assert_near(apart(hunter, prey), 2, 0.2);
    yard_close(game);
}

TEST(approach_measures_between_centres_edges_or_cells) {
    static const char *const measures[] = {"centres", "edges", "cells"};
    /* On the diagonal, two cells off is entered at 2.5 * sqrt(2). */
    static const double expected[] = {2, 2 + 0.35 + 0.8, 3.536};
    for (int32_t i = 0; i < 3; i++) {
        yard *game = open_with(FIELD);
        yard_actor *man = yard_add(game, "man", 5.5, 5.5),
                   *ogre = yard_add(game, "ogre", 12.5, 12.5);
        ORDER(game, man, "approach", number(2), who(ogre), named(game, "paces", "walk"),
              named(game, "measures", measures[i]));
        yard_finish(game, 8);
        assert_int_equal(man->end, GRUE_ORDER_DONE);
        assert_near(apart(man, ogre), expected[i] - 0.04, 0.041);
        yard_close(game);
    }
}

TEST(follow_runs_to_catch_up_and_then_ignores_small_moves) {
    yard *game = open_with(FIELD);
    yard_actor *dog = yard_add(game, "man", 2, 5), *master = yard_add(game, "man", 17, 5);
    ORDER(game, dog, "follow", who(master));
    yard_run(game, 5);
    assert_near(apart(dog, master), 1.4, 0.1);
    int32_t moves = dog->moves;
    master->body.position.x += 0.4F;
    yard_run(game, 2);
    assert_int_equal(dog->moves, moves);
    ORDER(game, master, "move_to", point(17, 30));
    yard_run(game, 20);
    assert_true(apart(dog, master) <= 2);
    assert_true(dog->stops <= 3);
    assert_int_equal(dog->end, -1);
    yard_close(game);
}

TEST(keep_distance_backs_off_facing_and_fails_in_a_corner) {
    yard *game = open_with(FIELD);
    yard_actor *threat = yard_add(game, "man", 2, 2);
    yard_actor *open = yard_add(game, "man", 3, 2), *trapped = yard_add(game, "man", 0.4, 0.4);
    open->body.facing = 180;
    ORDER(game, open, "keep_distance", number(5), who(threat));
    ORDER(game, trapped, "keep_distance", number(5), who(threat));
    yard_finish(game, 3);
    assert_int_equal(open->end, GRUE_ORDER_DONE);
    assert_near(apart(open, threat), 5.1, 0.11);
    assert_near(looks_past(open, 2, 2), 0, 1);
    assert_int_equal(trapped->end, GRUE_ORDER_FAILED);
    yard_close(game);
}

TEST(flee_turns_its_back_and_finds_the_doorway) {
    yard *game = open_with(HALLS);
    yard_actor *man = yard_add(game, "man", 10.5, 3.5);
    ORDER(game, man, "flee", point(3.5, 2.5), number(15));
    yard_finish(game, 15);
    assert_int_equal(man->end, GRUE_ORDER_DONE);
    assert_near(gap(man, 3.5, 2.5), 15.1, 0.11);
    assert_true(looks_past(man, 3.5, 2.5) > 90);
    ORDER(game, man, "flee", point(3.5, 2.5), number(50));
    yard_finish(game, 15);
    assert_int_equal(man->end, GRUE_ORDER_FAILED);
    assert_true(gap(man, 3.5, 2.5) > 19.5);
    yard_close(game);
}

TEST(strafe_circles_to_the_side_asked_for) {
    for (int32_t left = 0; left < 2; left++) {
        yard *game = open_with(FIELD);
        yard_actor *man = yard_add(game, "man", 16, 20);
        ORDER(game, man, "strafe", number(3), named(game, "sides", left ? "left" : "right"),
              point(20, 20));
        yard_finish(game, 3.2);
        assert_int_equal(man->end, GRUE_ORDER_DONE);
        assert_near(man->ended, 3.05, 0.06);
        assert_near(gap(man, 20, 20), 4, 0.1);
        assert_near(man->travelled, 4.1, 0.5);
        assert_true(left ? man->body.position.y > 23 : man->body.position.y < 17);
        assert_near(looks_past(man, 20, 20), 0, 2);
        yard_close(game);
    }
}

TEST(face_and_turn_take_the_time_that_turning_does) {
    yard *game = open_with(FIELD);
    yard_actor *a = yard_add(game, "man", 5, 5), *b = yard_add(game, "man", 15, 5);
    ORDER(game, a, "face", point(5, 9));
    ORDER(game, b, "turn", number(-180));
    yard_finish(game, 1);
    assert_near(a->body.facing, 90, 0.1);
    assert_near(a->ended, 0.05 + 0.25, 0.051);
    assert_near(fabsf(b->body.facing), 180, 0.1);
    assert_near(b->ended, 0.05 + 0.5, 0.051);
    assert_int_equal(a->end + b->end, GRUE_ORDER_DONE);
    yard_close(game);
}

TEST(go_home_takes_up_the_old_facing) {
    yard *game = open_with(HOUSE);
    yard_actor *man = yard_add(game, "man", 2.5, 2.5);
    ORDER(game, man, "go_home", USUAL);
    yard_finish(game, 0.05);
    man->body.position = point(9.5, 2.5).point;
    ORDER(game, man, "go_home", USUAL);
    yard_finish(game, 12);
    assert_int_equal(man->end, GRUE_ORDER_DONE);
    assert_near(gap(man, 2.5, 2.5), 0, 0.1);
    assert_near(man->body.facing, 0, 0.1);
    yard_close(game);
}

/* The next points that it comes to, as a, b and c for (2, 2), (5, 2) and (5, 5). */
static void expect_visits(yard *game, const yard_actor *man, const char *visits) {
    static const double points[][2] = {{2, 2}, {5, 2}, {5, 5}};
    double end = yard_time(game) + 40;
    for (int32_t last = -1; *visits; yard_step(game)) {
        assert_true(yard_time(game) < end);
        for (int32_t i = 0; i < 3; i++) {
            if (i == last || gap(man, points[i][0], points[i][1]) > 0.1) continue;
            assert_int_equal('a' + i, *visits++);
            last = i;
        }
    }
}

TEST(patrol_loops_or_turns_back_from_the_nearest_point_and_skips_the_unreachable) {
    static const char *const cases[][2] = {
        {"ring", "cabcab"}, {"beat", "cbabcb"}, {"broken", "cabcab"}, {"post", "a"}};
    for (int32_t i = 0; i < 4; i++) {
        yard *game = open_with(HOUSE ROUTES);
        yard_actor *man = yard_add(game, "man", 4, 6);
        ORDER(game, man, "patrol", named(game, "routes", cases[i][0]));
        expect_visits(game, man, cases[i][1]);
        yard_run(game, 1);
        assert_int_equal(man->end, -1);
        yard_close(game);
    }
}

TEST(patrol_waits_and_faces_and_goes_on_after_a_break) {
    yard *game = open_with(HOUSE ROUTES);
    yard_actor *man = yard_add(game, "man", 1.5, 2);
    ORDER(game, man, "patrol", named(game, "routes", "ring"));
    expect_visits(game, man, "ab");
    yard_run(game, 1.9);
    assert_near(gap(man, 5, 2), 0, 0.1);
    assert_near(fabsf(man->body.facing), 180, 0.1);
    yard_run(game, 0.6);
    assert_true(gap(man, 5, 2) > 0.3);
    ORDER(game, man, "move_to", point(2, 2.5));
    yard_finish(game, 5);
    ORDER(game, man, "patrol", named(game, "routes", "ring"));
    expect_visits(game, man, "ca");
    yard_close(game);
}

TEST(wander_goes_to_different_points_within_its_radius) {
    yard *game = open_with(HOUSE);
    yard_actor *man = yard_add(game, "man", 9.5, 4.5);
    for (int32_t i = 0; i < 20; i++) {
        ORDER(game, man, "wander", number(3.5), point(9.5, 5.5));
        yard_finish(game, 12);
        assert_int_equal(man->end, GRUE_ORDER_DONE);
        assert_true(gap(man, 9.5, 5.5) < 3.6);
    }
    assert_true(man->travelled > 25);
    yard_close(game);
}

TEST(search_looks_in_the_hiding_place_and_ends_on_time) {
    yard *game = open_with(HOUSE);
    yard_actor *man = yard_add(game, "man", 4.5, 2.5);
    ORDER(game, man, "search", point(3.5, 3.5), number(4), number(6));
    double nearest = INFINITY, turned = 0;
    while (man->end < 0 && yard_time(game) < 7) {
        float facing = man->body.facing;
        yard_step(game);
        nearest = fmin(nearest, gap(man, 1.5, 5.5));
        if (man->move.speed == 0) turned += fabs(grue_wrap_angle(man->body.facing - facing));
    }
    assert_int_equal(man->end, GRUE_ORDER_DONE);
    assert_near(man->ended, 6.05, 0.06);
    assert_true(nearest < 1);
    assert_true(turned > 170);
    yard_close(game);
}

#define PROBES                                                                                     \
    "marks: {cell: {kind: spot, at: [11.5, 7.5]}, east: {kind: spot, at: [8.5, 1.5]}}\n"           \
    "goals: {ponder: {steps: wait(9s), while: cell.reachable or east.path_length < 0m}}\n"         \
    "probes:\n"                                                                                    \
    "  sealed: cell.reachable\n"                                                                   \
    "  open: east.reachable\n"                                                                     \
    "  length: east.path_length\n"                                                                 \
    "  moving: self.moving\n"                                                                      \
    "  spot: spot_near(east, 2m)\n"

TEST(facts_tell_of_ways_and_looking_at_them_changes_nothing) {
    yard *game = open_with(HOUSE PROBES);
    yard_actor *man = yard_add(game, "man", 4.5, 1.5);
    uint64_t hash = grue_world_hash(game->world);
    assert_int_equal(yard_probe(game, man, "sealed").number, own_space);
    assert_near(yard_probe(game, man, "length").number, own_space ? 4 : 13.6, 0.9);
    assert_false(yard_probe(game, man, "moving").number);
    grue_vec3 spot = yard_probe(game, man, "spot").point;
    assert_true(hypot(spot.x - 8.5, spot.y - 1.5) <= 2);
    assert_true(own_space || (spot.x > 7.3 && spot.y > 1.3));
    assert_int_equal(grue_world_hash(game->world), hash);

    yard_order(game, man, "ponder", NULL, 0);
    yard_finish(game, 0.5);
    assert_false(yard_probe(game, man, "sealed").number);
    assert_true(yard_probe(game, man, "open").number);
    ORDER(game, man, "move_to", point(2, 2));
    yard_run(game, 0.5);
    assert_true(yard_probe(game, man, "moving").number);
    yard_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(move_to_can_keep_facing_a_place),
        cmocka_unit_test(approach_catches_one_who_walks_away_round_a_wall),
        cmocka_unit_test(approach_is_done_at_once_when_near_unless_a_wall_is_between),
        cmocka_unit_test(approach_goes_as_near_as_it_can_and_fails),
        cmocka_unit_test(approach_measures_between_centres_edges_or_cells),
        cmocka_unit_test(follow_runs_to_catch_up_and_then_ignores_small_moves),
        cmocka_unit_test(keep_distance_backs_off_facing_and_fails_in_a_corner),
        cmocka_unit_test(flee_turns_its_back_and_finds_the_doorway),
        cmocka_unit_test(strafe_circles_to_the_side_asked_for),
        cmocka_unit_test(face_and_turn_take_the_time_that_turning_does),
        cmocka_unit_test(go_home_takes_up_the_old_facing),
        cmocka_unit_test(
            patrol_loops_or_turns_back_from_the_nearest_point_and_skips_the_unreachable),
        cmocka_unit_test(patrol_waits_and_faces_and_goes_on_after_a_break),
        cmocka_unit_test(wander_goes_to_different_points_within_its_radius),
        cmocka_unit_test(search_looks_in_the_hiding_place_and_ends_on_time),
        cmocka_unit_test(facts_tell_of_ways_and_looking_at_them_changes_nothing),
    };
    int failed = cmocka_run_group_tests_name("on the grid", tests, NULL, NULL);
    own_space = true;
    return failed + cmocka_run_group_tests_name("in the game's space", tests, NULL, NULL);
}
