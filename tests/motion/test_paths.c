/* One walker and its path: following, changes to the level, doors, and the budget. */
#include "grue/trace.h"
#include "levels.h"
#include "yard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(a_walk_takes_distance_over_speed_and_ends_with_one_stop) {
    yard *game = yard_open((yard_def){FIELD});
    yard_actor *man = yard_add(game, "man", 5, 5), *runner = yard_add(game, "man", 5, 20);
    ORDER(game, man, "move_to", point(14, 17));
    ORDER(game, runner, "move_to", point(25, 20), named(game, "paces", "run"));
    yard_finish(game, 11);
    yard_run(game, 1);
    assert_int_equal(man->end, GRUE_ORDER_DONE);
    assert_near(man->ended, 15 / 1.5, 0.11);
    assert_near(runner->ended, 20 / 4.0, 0.11);
    assert_near(gap(man, 14, 17), 0, 0.1);
    assert_near(man->body.facing, 53.13, 0.2);
    assert_int_equal(man->stops, 1);
    yard_close(game);
}

TEST(without_a_level_the_world_is_an_open_plain) {
    yard *game = yard_open((yard_def){""});
    yard_actor *man = yard_add(game, "man", -3, 0);
    ORDER(game, man, "move_to", point(3, 0), USUAL, number(2));
    yard_finish(game, 3);
    assert_null(grue_world_grid(game->world));
    assert_int_equal(grue_world_set_door(game->world, 0, 0, true), GRUE_ERROR_ARGUMENT);
    assert_near(gap(man, 3, 0), 1.95, 0.06);
    yard_close(game);
}

TEST(it_goes_round_walls_whatever_the_step) {
    static const double rates[] = {0.1, 1, 20, 500, -1};
    for (int32_t i = 0; i < 5; i++) {
        yard *game = yard_open((yard_def){HOUSE, .fps = rates[i]});
        yard_actor *man = yard_add(game, "man", 4.5, 1.5);
        ORDER(game, man, "move_to", point(8.5, 1.5));
        yard_step_by(game, 0);
        grue_vec3 corners[8];
        int32_t count = 0;
        (void)grue_actor_path(game->world, man->body.actor, corners, 8, &count);
        assert_in_range(count, 3, 8);
        assert_near(corners[count - 1].x, 8.5, 0);
        yard_finish(game, 100);
        assert_int_equal(man->end, GRUE_ORDER_DONE);
        assert_near(man->travelled, 13.6, 0.9);
        assert_near(game->scraped, 0, 0.002);
        assert_int_equal(corners_left(game->world, man->body.actor), 0);
        yard_close(game);
    }
}

TEST(with_no_way_it_fails_at_once_or_goes_as_near_as_it_can) {
    yard *game = yard_open((yard_def){HOUSE});
    yard_actor *man = yard_add(game, "man", 2.5, 2.5), *keen = yard_add(game, "man", 8.5, 1.5);
    yard_actor *ogre = yard_add(game, "ogre", 3.5, 5), *statue = yard_add(game, "statue", 1.5, 1.5);
    ORDER(game, man, "move_to", point(11.5, 7.5));
    ORDER(game, keen, "move_to", point(11.5, 7.5), USUAL, USUAL, truth(true));
    ORDER(game, ogre, "move_to", point(9, 3));
    ORDER(game, statue, "move_to", point(3, 1.5));
    yard_finish(game, 10);
    for (int32_t i = 0; i < 4; i++) assert_int_equal(game->actors[i].end, GRUE_ORDER_FAILED);
    assert_int_equal(man->moves + ogre->moves + statue->moves, 0);
    assert_true(man->ended < 0.11);
    assert_near(gap(keen, 11.5, 7.5), 2, 0.2);
    yard_close(game);
}

TEST(the_trace_says_why_a_walk_failed) {
    yard *game = yard_open((yard_def){HOUSE});
    grue_world_set_trace(game->world, GRUE_TRACE_DECISIONS);
    ORDER(game, yard_add(game, "man", 2.5, 2.5), "move_to", point(11.5, 7.5));
    yard_step(game);
    int32_t count, found = 0;
    const grue_trace *trace = grue_world_trace(game->world, &count);
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(trace[i].event, "blocked") != 0) continue;
        assert_string_equal(grue_trace_get(&trace[i], "why")->text, "no path");
        assert_near(grue_trace_get(&trace[i], "to")->value.point.x, 11.5, 0);
        found++;
    }
    assert_int_equal(found, 1);
    yard_close(game);
}

TEST(a_spot_hard_against_a_wall_can_be_arrived_at) {
    yard *game = yard_open((yard_def){HOUSE});
    yard_actor *man = yard_add(game, "man", 4.5, 4.5);
    ORDER(game, man, "move_to", point(1.02, 1.02));
    yard_finish(game, 5);
    assert_int_equal(man->end, GRUE_ORDER_DONE);
    assert_near(gap(man, 1.35, 1.35), 0, 0.25);
    yard_close(game);
}

TEST(it_takes_a_way_that_opens_and_leaves_one_that_shuts) {
    yard *game = yard_open((yard_def){HOUSE});
    yard_actor *man = yard_add(game, "man", 2.5, 1.5);
    ORDER(game, man, "move_to", point(9.5, 1.5));
    yard_run(game, 0.5);
    assert_int_equal(grue_world_set_door(game->world, 6, 1, true), GRUE_OK);
    yard_finish(game, 6);
    ORDER(game, man, "move_to", point(2.5, 1.5));
    yard_run(game, 0.5);
    assert_int_equal(grue_world_set_terrain(game->world, 6, 1, GRUE_TERRAIN_WALL), GRUE_OK);
    yard_finish(game, 12);
    assert_int_equal(man->end, GRUE_ORDER_DONE);
    ORDER(game, man, "move_to", point(9.5, 1.5));
    yard_run(game, 1);
    assert_int_equal(grue_world_set_terrain(game->world, 6, 7, GRUE_TERRAIN_WALL), GRUE_OK);
    yard_finish(game, 0.2);
    assert_int_equal(man->end, GRUE_ORDER_FAILED);
    assert_near(game->scraped, 0, 0.1);
    yard_close(game);
}

TEST(changes_are_state_and_undoing_them_leaves_none) {
    yard *game = yard_open((yard_def){HOUSE});
    grue_world *world = game->world;
    uint64_t before = grue_world_hash(world);
    assert_int_equal(grue_world_set_door(world, 2, 2, true), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_set_door_at(world, point(NAN, 1).point, true), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_set_terrain(world, 13, 0, 0), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_set_terrain(world, 2, 2, GRUE_NONE), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_world_hash(world), before);
    grue_world_set_door(world, 6, 1, true);
    grue_world_set_terrain(world, 2, 2, GRUE_TERRAIN_WALL);
    uint64_t both = grue_world_hash(world);
    assert_int_not_equal(both, before);
    assert_true(grue_grid_cell(grue_world_grid(world), 6, 1).open);
    grue_world_set_door(world, 6, 1, false);
    grue_world_set_door(world, 6, 1, true);
    assert_int_equal(grue_world_hash(world), both);
    grue_world_set_door(world, 6, 1, false);
    grue_world_set_terrain(world, 2, 2, GRUE_TERRAIN_FLOOR);
    assert_int_equal(grue_world_hash(world), before);
    yard_close(game);
}

TEST(one_who_opens_doors_walks_up_and_asks_once) {
    static const double rates[] = {0.5, 20, 144, -1};
    for (int32_t i = 0; i < 4; i++) {
        yard *game = yard_open((yard_def){HOUSE, .fps = rates[i]});
        yard_actor *porter = yard_add(game, "porter", 4.5, 3.5);
        ORDER(game, porter, "move_to", point(9.5, 1.5));
        while (!porter->opens && yard_time(game) < 20) yard_step(game);
        assert_true(gap(porter, 6.5, 1.5) < 1.45);
        yard_finish(game, 20);
        assert_int_equal(porter->end, GRUE_ORDER_DONE);
        assert_int_equal(porter->opens, 1);
        assert_true(porter->travelled < 7);
        assert_near(game->scraped, 0, 0.002);
        yard_close(game);
    }
}

TEST(a_door_that_stays_shut_is_gone_round_or_given_up_on) {
    for (int32_t walled = 0; walled < 2; walled++) {
        yard *game = yard_open((yard_def){HOUSE, .ignores_doors = true});
        yard_actor *porter = yard_add(game, "porter", 4.5, 1.5);
        if (walled) grue_world_set_terrain(game->world, 6, 7, GRUE_TERRAIN_WALL);
        ORDER(game, porter, "move_to", point(8.5, 1.5));
        yard_finish(game, walled ? 4 : 14);
        assert_int_equal(porter->end, walled ? GRUE_ORDER_FAILED : GRUE_ORDER_DONE);
        assert_int_equal(porter->opens, 3);
        yard_close(game);
    }
}

TEST(thrown_off_its_line_it_finds_a_new_one) {
    yard *game = yard_open((yard_def){HOUSE});
    yard_actor *man = yard_add(game, "man", 8.5, 6.5);
    ORDER(game, man, "move_to", point(8.5, 1.5));
    yard_run(game, 1);
    man->body.position = point(3.5, 2.5).point;
    yard_finish(game, 10);
    assert_int_equal(man->end, GRUE_ORDER_DONE);
    yard_close(game);
}

TEST(a_body_that_the_game_will_not_move_is_blocked_after_move_timeout) {
    for (int32_t brief = 0; brief < 2; brief++) {
        yard *game = yard_open((yard_def){FIELD, .set = brief ? "move_timeout=1.5s" : NULL});
        yard_actor *man = yard_add(game, "man", 5, 5);
        man->pinned = true;
        ORDER(game, man, "move_to", point(15, 5));
        yard_finish(game, 7);
        assert_int_equal(man->end, GRUE_ORDER_FAILED);
        assert_near(man->ended, brief ? 1.5 : 6, 0.3);
        yard_close(game);
    }
}

TEST(effects_slow_and_stop_it_and_the_dead_lie_still) {
    yard *game = yard_open((yard_def){FIELD});
    yard_actor *slow = yard_add(game, "man", 5, 5), *dazed = yard_add(game, "man", 5, 15);
    yard_actor *victim = yard_add(game, "man", 5, 25);
    for (int32_t i = 0; i < 3; i++) ORDER(game, &game->actors[i], "move_to", point(35, 5 + 10 * i));
    grue_actor_set_effect(game->world, slow->body.actor, named(game, "effects", "slowed").name,
                          true);
    yard_run(game, 1);
    grue_actor_set_effect(game->world, dazed->body.actor, named(game, "effects", "stunned").name,
                          true);
    victim->body.hp = 0;
    yard_run(game, 9);
    assert_near(slow->travelled, 7.5, 0.1);
    assert_near(dazed->travelled, 1.5, 0.1);
    assert_near(victim->travelled, 1.5, 0.1);
    assert_int_equal(dazed->stops + victim->stops, 2);
    yard_close(game);
}

/* Floor strewn with walls, doors, pits and platforms. */
static void strew(char *text, size_t size, grue_random *random) {
    static const char *const cells[] = {"0.25", "0.5", "1", "1", "2"};
    int used = snprintf(text, size,
                        "level:\n  cell: %s\n  legend: {D: {door: true}, o: {pit: true}, "
                        "s: {height: 0.4}, P: {height: 0.8}}\n  grid: |\n",
                        cells[grue_random_next(random) % 5]);
    double clutter = 0.3 * grue_random_unit(random);
    for (int32_t y = 0; y < 24; y++) {
        char row[25] = "";
        for (int32_t x = 0; x < 24; x++) {
            bool cluttered = grue_random_unit(random) < clutter;
            row[x] = (char)(cluttered ? "###DDosP"[grue_random_next(random) % 8] : '.');
        }
        used += snprintf(text + used, size - (size_t)used, "    %s\n", row);
    }
}

static grue_answer ask_grid(yard *game, grue_question question) {
    grue_search *search;
    grue_answer answer;
    assert_int_equal(grue_search_create(NULL, &search), GRUE_OK);
    assert_int_equal(grue_grid_ask(grue_world_grid(game->world), search, &question, &answer), 0);
    grue_search_destroy(search);
    return answer;
}

TEST(on_random_levels_it_arrives_exactly_when_the_grid_has_a_path) {
    static const char *const creatures[] = {"man", "porter", "ogre"};
    static const double rates[] = {1, 10, 60, -1};
    int32_t arrivals = 0;
    for (int32_t seed = 0; seed < 240; seed++) {
        grue_random random = grue_random_stream((uint64_t)seed, "level");
        char level[1024];
        strew(level, sizeof level, &random);
        yard *game = yard_open((yard_def){level, .fps = rates[seed % 4]});
        grue_question way = {.kind = GRUE_ASK_SAMPLE, .from = {-1, -1, 0}, .range = 100};
        way.radius = seed % 3 == 2 ? 0.8F : 0.35F;
        way.seed = grue_random_next(&random);
        grue_answer from = ask_grid(game, way);
        way.seed = grue_random_next(&random);
        grue_answer to = ask_grid(game, way);
        if (from.status == GRUE_ANSWER_WHOLE && to.status == GRUE_ANSWER_WHOLE) {
            grue_answer path = ask_grid(
                game, (grue_question){.kind = GRUE_ASK_PATH,
                                      .from = from.point,
                                      .to = to.point,
                                      .radius = way.radius,
                                      .flags = seed % 3 == 1 ? GRUE_QUESTION_OPENS_DOORS : 0});
            yard_actor *walker = yard_add(game, creatures[seed % 3], from.point.x, from.point.y);
            ORDER(game, walker, "move_to", point(to.point.x, to.point.y));
            yard_finish(game, 200);
            bool arrived = walker->end == GRUE_ORDER_DONE;
            assert_int_equal(arrived, path.status == GRUE_ANSWER_WHOLE);
            assert_true(!arrived || walker->travelled < path.value * 1.05 + 0.1);
            arrivals += arrived;
        }
        yard_close(game);
    }
    assert_true(arrivals > 100);
}

#define ERRANDS                                                                                    \
    "actions: {sneeze: {aim: self, windup: 1s, recover: 1s, locks: [move, turn]}}\n"               \
    "goals:\n"                                                                                     \
    "  east: {steps: 'move_to([11, 5])'}\n"                                                        \
    "  fit: {steps: 'wait(1s); use(sneeze)'}\n"                                                    \
    "  detour: {steps: 'wait(1s); move_to([5, 5])'}\n"                                             \
    "  sneezing: {steps: 'together(east, fit)'}\n"                                                 \
    "  dithering: {steps: 'together(east, detour)'}\n"

TEST(a_walk_goes_on_after_a_lock_or_a_walk_beside_it) {
    for (int32_t locked = 0; locked < 2; locked++) {
        yard *game = yard_open((yard_def){FIELD ERRANDS});
        yard_actor *man = yard_add(game, "man", 5, 5);
        yard_order(game, man, locked ? "sneezing" : "dithering", NULL, 0);
        yard_finish(game, 7);
        assert_int_equal(man->end, GRUE_ORDER_DONE);
        assert_near(gap(man, 11, 5), 0, 0.1);
        assert_near(man->ended, 6, 0.25);
        assert_near(man->travelled, locked ? 6 : 9, 0.3);
        yard_close(game);
    }
}

TEST(a_cancelled_order_stops_the_walk) {
    yard *game = yard_open((yard_def){FIELD});
    yard_actor *man = yard_add(game, "man", 5, 5);
    ORDER(game, man, "move_to", point(35, 5));
    yard_run(game, 2);
    grue_actor_cancel_order(game->world, man->body.actor);
    yard_run(game, 2);
    assert_near(man->travelled, 3, 0.1);
    assert_int_equal(man->stops, 1);
    yard_close(game);
}

/* Sends a thousand round a wall at once. Returns how many start in the first step. */
static int32_t stampede(const char *budget, double fps) {
    yard *game = yard_open((yard_def){"level: {size: [80, 60]}\n", .set = budget, .fps = fps});
    for (int32_t y = 0; y < 58; y++) grue_world_set_terrain(game->world, 50, y, GRUE_TERRAIN_WALL);
    for (int32_t i = 0; i < 1000; i++) {
        yard_actor *ghost = yard_add(game, "ghost", 1.5 + i % 40, 1.5 + floor(i / 40.0));
        ORDER(game, ghost, "move_to", point(70, 5));
    }
    yard_step(game);
    int32_t first = 0;
    for (int32_t i = 0; i < 1000; i++) first += game->actors[i].moves;
    yard_run(game, 0.45);
    for (int32_t i = 0; i < 1000; i++) {
        assert_true(game->actors[i].moves > 0);
        assert_true(game->actors[i].first_moved <= 0.5);
    }
    yard_close(game);
    return first;
}

TEST(the_budget_spreads_a_thousand_paths_over_half_a_second) {
    assert_int_equal(stampede("path_budget=100000000", 20), 1000);
    assert_in_range(stampede("path_budget=1", 20), 125, 126);
    assert_in_range(stampede("path_budget=1", 10), 250, 251);
    assert_in_range(stampede("path_budget=1", 60), 41, 43);
}

static void *rationed(void *user, void *block, size_t size) {
    int64_t *countdown = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return --*countdown == 0 ? NULL : realloc(block, size);
}

TEST(a_failed_allocation_never_leaves_a_walker_hanging) {
    for (int32_t own = 0; own < 2; own++) {
        int64_t countdown = 0;
        for (int64_t nth = 1; countdown <= 0; nth++) {
            countdown = -1;
            yard *game =
                yard_open((yard_def){HOUSE, .own_space = own, .allocator = {rationed, &countdown}});
            yard_actor *man = yard_add(game, "man", 4.5, 1.5);
            ORDER(game, man, "move_to", point(8.5, 1.5));
            countdown = nth;
            yard_run(game, 20);
            assert_int_equal(corners_left(game->world, man->body.actor), 0);
            assert_true(countdown <= 0 || man->end == GRUE_ORDER_DONE);
            yard_close(game);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_takes_distance_over_speed_and_ends_with_one_stop),
        cmocka_unit_test(without_a_level_the_world_is_an_open_plain),
        cmocka_unit_test(it_goes_round_walls_whatever_the_step),
        cmocka_unit_test(with_no_way_it_fails_at_once_or_goes_as_near_as_it_can),
        cmocka_unit_test(the_trace_says_why_a_walk_failed),
        cmocka_unit_test(a_spot_hard_against_a_wall_can_be_arrived_at),
        cmocka_unit_test(it_takes_a_way_that_opens_and_leaves_one_that_shuts),
        cmocka_unit_test(changes_are_state_and_undoing_them_leaves_none),
        cmocka_unit_test(one_who_opens_doors_walks_up_and_asks_once),
        cmocka_unit_test(a_door_that_stays_shut_is_gone_round_or_given_up_on),
        cmocka_unit_test(thrown_off_its_line_it_finds_a_new_one),
        cmocka_unit_test(a_body_that_the_game_will_not_move_is_blocked_after_move_timeout),
        cmocka_unit_test(effects_slow_and_stop_it_and_the_dead_lie_still),
        cmocka_unit_test(on_random_levels_it_arrives_exactly_when_the_grid_has_a_path),
        cmocka_unit_test(a_walk_goes_on_after_a_lock_or_a_walk_beside_it),
        cmocka_unit_test(a_cancelled_order_stops_the_walk),
        cmocka_unit_test(the_budget_spreads_a_thousand_paths_over_half_a_second),
        cmocka_unit_test(a_failed_allocation_never_leaves_a_walker_hanging),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
