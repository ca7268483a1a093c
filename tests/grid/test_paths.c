#include "sketch.h"

#include <stdlib.h>

static const char *const mixes[] = {"#", "#.DL", "#.12P", "12P.", "#Doc1P."};

static void compare_with_flood(sketch *s, int32_t size, uint32_t flags) {
    int32_t width = s->level.width;
    int32_t x = pick(s, width);
    int32_t y = pick(s, s->level.height);
    double half = size / 2.0;
    double *lengths = flood_lengths(s, x, y, size, flags);
    for (int32_t i = 0; i < 40 && lengths[y * width + x] == 0; i++) {
        grue_vec3 cell = any_centre(s);
        grue_vec3 from = xy(x + half, y + half);
        grue_vec3 to = xy(cell.x - 0.5 + half, cell.y - 0.5 + half);
        double length = lengths[(int32_t)cell.y * width + (int32_t)cell.x];
        grue_answer answer = ask_path(s, from, to, (float)half, flags | GRUE_QUESTION_UNSMOOTHED);
        if (length < INFINITY) {
            assert_int_equal(answer.status, GRUE_ANSWER_WHOLE);
            assert_near(answer.value, length, 1e-6);
        } else if (size == 1) {
            assert_int_equal(answer.status, GRUE_ANSWER_FAILED);
            assert_int_equal(gr_search_work(s->search), 1);
        }
        if (size == 1 || length < INFINITY)
            assert_int_equal(gr_grid_reachable(s->grid, from, to, (float)half, flags),
                             length < INFINITY);
    }
    free(lengths);
}

TEST(paths_are_as_short_as_a_flood_finds_while_cells_change) {
    for (int32_t seed = 0; seed < 40; seed++) {
        const char *keys = mixes[seed % GR_COUNT(mixes)];
        sketch *s = sketch_random(seed, 30 + seed * 7 % 45, 70 - seed, keys, seed % 2 ? 90 : 700,
                                  seed % 2 ? 8 : 1);
        assert_int_equal(gr_grid_prepare(s->grid, 1, 0), GRUE_OK);
        for (int32_t round = 0; round < 12; round++) {
            compare_with_flood(s, round % 3 ? 1 : 2 + round / 9,
                               round % 2 ? GRUE_QUESTION_OPENS_DOORS : 0);
            for (int32_t i = 0; i < 15; i++) edit_at_random(s, keys);
        }
        sketch_free(s);
    }
}

TEST(regions_follow_every_single_change) {
    /* Two fifths wall is where one cell most often joins or parts whole regions. */
    sketch *s = sketch_random(1, 70, 50, "#", 1700, 1);
    for (int32_t round = 0; round < 1500; round++) {
        edit_at_random(s, "##...");
        if (round % 10 == 0) compare_with_flood(s, 1, 0);
    }
    sketch_free(s);
}

TEST(smoothed_paths_keep_clear_and_end_at_the_goal) {
    static const float radii[] = {0.1F, 0.35F, 0.5F, 0.9F, 1.3F};
    int32_t walked = 0;
    for (int32_t seed = 0; seed < 25; seed++) {
        sketch *s = sketch_random(seed, 40, 30, mixes[seed % 5], 35, 5);
        float radius = radii[seed / 5];
        for (int32_t i = 0; i < 60; i++) {
            grue_vec3 from = any_point(s);
            grue_vec3 to = any_point(s);
            uint32_t flags = i % 2 ? GRUE_QUESTION_OPENS_DOORS : 0;
            grue_answer answer =
                ask_path(s, from, to, radius, flags | GRUE_QUESTION_ALLOWS_PARTIAL);
            assert_int_equal(gr_grid_reachable(s->grid, from, to, radius, flags),
                             answer.status == GRUE_ANSWER_WHOLE);
            if (answer.status == GRUE_ANSWER_FAILED) continue;
            if (answer.status == GRUE_ANSWER_WHOLE && clearance(s, to, flags) >= radius)
                assert_near(apart(answer.path[answer.path_count - 1], to), 0, 0);
            bool fits = clearance(s, from, flags) >= radius;
            double length = 0;
            for (int32_t k = 0; k < answer.path_count; from = answer.path[k++]) {
                length += apart(from, answer.path[k]);
                if (k > 0 || fits)
                    assert_true(line_clearance(s, from, answer.path[k], flags) > radius - 0.002);
            }
            assert_near(answer.value, length, 1e-3);
            walked++;
        }
        sketch_free(s);
    }
    assert_true(walked > 1200);
}

/* Checks a shared answer's legs, and gives its length. */
static double walk_shared(sketch *s, const grue_question *question, const grue_answer *answer) {
    grue_vec3 from = question->from;
    bool fits = clearance(s, from, question->flags) >= question->radius;
    double length = 0;
    for (int32_t k = 0; k < answer->path_count; from = answer->path[k++]) {
        length += apart(from, answer->path[k]);
        if (k > 0 || fits)
            assert_true(line_clearance(s, from, answer->path[k], question->flags) >
                        question->radius - 0.002);
    }
    assert_near(answer->value, length, 1e-3);
    return length;
}

TEST(a_party_gets_paths_as_good_as_each_would_alone) {
    static const float radii[] = {0.35F, 0.5F, 0.9F};
    double shared = 0, alone = 0;
    grue_search *search;
    assert_int_equal(grue_search_create(NULL, &search), GRUE_OK);
    for (int32_t seed = 0; seed < 60; seed++) {
        sketch *s =
            sketch_random(seed, 70, 45, mixes[seed % 5], seed % 4 ? 70 : 400, seed % 4 ? 7 : 1);
        grue_question questions[40], question = {.kind = GRUE_ASK_PATH, .radius = radii[seed % 3]};
        question.to = any_centre(s);
        question.flags = GRUE_QUESTION_ALLOWS_PARTIAL | (seed % 2 ? GRUE_QUESTION_OPENS_DOORS : 0);
        double *lengths =
            flood_lengths(s, (int32_t)question.to.x, (int32_t)question.to.y, 1, question.flags);
        gr_party_begin(search);
        for (int32_t i = 0; i < GR_COUNT(questions); i++) {
            question.from = i % 2 ? any_point(s) : any_centre(s);
            if (seed % 7 == 0) question.from.x = fmodf(question.from.x, 9);
            questions[i] = question;
            assert_int_equal(gr_party_add(s->grid, search, &question), GRUE_OK);
        }
        assert_int_equal(gr_party_search(s->grid, search, &question), GRUE_OK);
        for (int32_t i = 0; i < GR_COUNT(questions); i++) {
            grue_answer own = ask(s, questions[i]), answer;
            assert_int_equal(gr_party_answer(s->grid, search, i, &questions[i], &answer), GRUE_OK);
            assert_int_equal(answer.status, own.status);
            if (own.status == GRUE_ANSWER_FAILED) continue;
            assert_near(apart(answer.point, own.point), 0, 0);
            shared += walk_shared(s, &questions[i], &answer);
            alone += own.value;
            grue_vec3 from = questions[i].from;
            if (question.radius <= 0.5 && i % 2 == 0)
                assert_true(answer.value <= lengths[(int32_t)from.y * 70 + (int32_t)from.x] + 1e-4);
        }
        free(lengths);
        sketch_free(s);
    }
    grue_search_destroy(search);
    assert_true(alone > 50000);
    assert_near(shared / alone, 1, 0.005);
}

TEST(a_partial_path_ends_in_the_nearest_cell_that_can_be_reached) {
    for (int32_t seed = 0; seed < 30; seed++) {
        sketch *s = sketch_random(seed, 70, 60, "#P", 90, 12);
        grue_vec3 from = any_centre(s);
        double *lengths = flood_lengths(s, (int32_t)from.x, (int32_t)from.y, 1, 0);
        for (int32_t i = 0; i < 20 && can_stand(s, (int32_t)from.x, (int32_t)from.y, 0); i++) {
            grue_vec3 to = any_centre(s);
            double nearest = INFINITY;
            for (int32_t y = 0; y < 60; y++)
                for (int32_t x = 0; x < 70; x++)
                    if (lengths[y * 70 + x] < INFINITY)
                        nearest = fmin(nearest, apart(to, xy(x + 0.5, y + 0.5)));
            grue_answer answer = ask_path(s, from, to, 0.3F, GRUE_QUESTION_ALLOWS_PARTIAL);
            assert_int_equal(answer.status, nearest == 0 ? GRUE_ANSWER_WHOLE : GRUE_ANSWER_PARTIAL);
            grue_vec3 end = answer.path[answer.path_count - 1];
            assert_near(apart(to, xy(floorf(end.x) + 0.5, floorf(end.y) + 0.5)), nearest, 1e-6);
        }
        free(lengths);
        sketch_free(s);
    }
}

TEST(wide_bodies_take_the_gap_they_fit) {
    sketch *s = sketch_text("....#....\n"
                            ".........\n"
                            "....#....\n"
                            "....#....\n"
                            ".........\n"
                            ".........\n"
                            "....#....\n");
    grue_vec3 from = xy(1.5, 1.5);
    grue_vec3 to = xy(7.5, 1.5);
    assert_int_equal(ask_path(s, from, to, 0.5F, 0).path_count, 1);
    grue_answer answer = ask_path(s, from, to, 0.9F, 0);
    assert_int_equal(answer.status, GRUE_ANSWER_WHOLE);
    assert_true(answer.value > 9);
    assert_int_equal(ask_path(s, from, to, 1.1F, 0).status, GRUE_ANSWER_FAILED);
    answer = ask_path(s, from, xy(8.5, 3.5), 0.9F, 0);
    assert_int_equal(answer.status, GRUE_ANSWER_WHOLE);
    assert_near(apart(answer.point, xy(8.1, 3.5)), 0, 1e-4);
    sketch_free(s);
}

TEST(doors_stop_only_those_who_cannot_open_them) {
    sketch *s = sketch_text("..D..L..\n");
    grue_vec3 from = xy(0.5, 0.5);
    int32_t x = 0;
    int32_t y = 0;
    assert_int_equal(ask_path(s, from, xy(4, 0.5), 0.4F, 0).status, GRUE_ANSWER_FAILED);
    assert_int_equal(ask_path(s, from, xy(4, 0.5), 0.4F, GRUE_QUESTION_OPENS_DOORS).status,
                     GRUE_ANSWER_WHOLE);
    assert_int_equal(ask_path(s, from, xy(7, 0.5), 0.4F, GRUE_QUESTION_OPENS_DOORS).status,
                     GRUE_ANSWER_FAILED);
    assert_true(gr_grid_first_door(s->grid, xy(7, 0.5), from, 0.4F, &x, &y));
    assert_int_equal(x, 5);
    assert_false(gr_grid_first_door(s->grid, from, xy(1.5, 0.5), 0.4F, &x, &y));
    assert_int_equal(grue_grid_set_door(s->grid, 5, 0, true), GRUE_OK);
    assert_int_equal(ask_path(s, from, xy(7, 0.5), 0.4F, GRUE_QUESTION_OPENS_DOORS).status,
                     GRUE_ANSWER_WHOLE);
    assert_true(gr_grid_first_door(s->grid, xy(7, 0.5), from, 0.4F, &x, &y));
    assert_int_equal(x, 2);
    sketch_free(s);
}

TEST(stairs_are_climbed_and_a_chaser_waits_on_its_own_side_of_a_perch) {
    sketch *s = sketch_text(".2....\n"
                            ".1..P.\n"
                            "......\n");
    grue_answer answer = ask_path(s, xy(0.5, 0.5), xy(1.5, 0.5), 0.3F, 0);
    assert_true(answer.value > 2);
    assert_near(answer.point.z, 0.8, 1e-6);
    answer = ask_path(s, xy(4.5, 2.5), xy(4.5, 1.5), 0.3F, GRUE_QUESTION_ALLOWS_PARTIAL);
    assert_int_equal(answer.status, GRUE_ANSWER_PARTIAL);
    assert_near(apart(answer.point, xy(4.5, 2.3)), 0, 1e-4);
    assert_int_equal(ask_path(s, xy(4.5, 1.5), xy(4.5, 2.5), 0.3F, 0).status, GRUE_ANSWER_FAILED);
    sketch_free(s);
}

TEST(a_start_inside_a_wall_gets_a_way_out) {
    sketch *s = sketch_text("###...\n"
                            "###.#.\n");
    grue_answer answer = ask_path(s, xy(1.5, 1.5), xy(5.5, 1.5), 0.4F, 0);
    assert_int_equal(answer.status, GRUE_ANSWER_WHOLE);
    assert_near(apart(answer.path[0], xy(3.5, 1.5)), 0, 0.11);
    sketch_free(s);
}

TEST(a_range_fails_exactly_the_longer_paths_and_early) {
    sketch *s = sketch_random(3, 120, 120, "#", 260, 6);
    int64_t saved = 0;
    for (int32_t i = 0; i < 300; i++) {
        grue_question question = {.kind = GRUE_ASK_PATH, .radius = 0.3F, .range = 50};
        question.from = any_point(s);
        question.to = any_point(s);
        grue_answer unlimited = ask_path(s, question.from, question.to, 0.3F, 0);
        saved += gr_search_work(s->search);
        bool within = unlimited.status == GRUE_ANSWER_WHOLE && unlimited.value <= 50;
        assert_int_equal(ask(s, question).status, within ? GRUE_ANSWER_WHOLE : GRUE_ANSWER_FAILED);
        saved -= 4 * gr_search_work(s->search);
    }
    assert_true(saved > 0);
    sketch_free(s);
}

TEST(lengths_scale_with_the_cell) {
    sketch *s = sketch_blank(3, 3);
    s->cells[1] = s->cells[4] = GRUE_TERRAIN_WALL;
    s->level.cell = 0.3;
    sketch_start(s);
    grue_answer answer =
        ask_path(s, xy(0.15, 0.15), xy(0.75, 0.15), 0.15F, GRUE_QUESTION_UNSMOOTHED);
    assert_near(answer.value, 1.8, 1e-5);
    assert_int_equal(answer.path_count, 3);
    assert_near(apart(answer.point, xy(0.75, 0.15)), 0, 0);
    sketch_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_as_short_as_a_flood_finds_while_cells_change),
        cmocka_unit_test(regions_follow_every_single_change),
        cmocka_unit_test(smoothed_paths_keep_clear_and_end_at_the_goal),
        cmocka_unit_test(a_party_gets_paths_as_good_as_each_would_alone),
        cmocka_unit_test(a_partial_path_ends_in_the_nearest_cell_that_can_be_reached),
        cmocka_unit_test(wide_bodies_take_the_gap_they_fit),
        cmocka_unit_test(doors_stop_only_those_who_cannot_open_them),
        cmocka_unit_test(stairs_are_climbed_and_a_chaser_waits_on_its_own_side_of_a_perch),
        cmocka_unit_test(a_start_inside_a_wall_gets_a_way_out),
        cmocka_unit_test(a_range_fails_exactly_the_longer_paths_and_early),
        cmocka_unit_test(lengths_scale_with_the_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
