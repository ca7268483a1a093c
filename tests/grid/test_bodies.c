/* Lines, sliding, and places to stand. */
#include "sketch.h"

#include <stdlib.h>

static const float radii[] = {0, 0.3F, 0.5F, 0.9F};

TEST(a_line_stops_where_the_body_first_touches) {
    int32_t stopped = 0;
    for (int32_t seed = 0; seed < 24; seed++) {
        sketch *s = sketch_random(seed, 24, 20, seed % 3 ? "#o" : "#1P", 16, 3);
        float radius = radii[seed % 4];
        for (int32_t i = 0; i < 150; i++) {
            grue_vec3 from = any_point(s);
            grue_vec3 to = any_point(s);
            if (clearance(s, from, 0) < radius + 0.005) continue;
            grue_answer answer = ask(
                s,
                (grue_question){.kind = GRUE_ASK_LINE, .from = from, .to = to, .radius = radius});
            assert_true(line_clearance(s, from, answer.point, 0) > fmax(radius - 0.002, 0));
            assert_int_equal(gr_grid_walkable(s->grid, from, to, radius, 0),
                             answer.status == GRUE_ANSWER_WHOLE);
            if (answer.status == GRUE_ANSWER_WHOLE)
                assert_near(apart(answer.point, to), 0, 0);
            else
                assert_near(clearance(s, answer.point, 0), radius, 0.005);
            stopped += answer.status == GRUE_ANSWER_PARTIAL;
        }
        sketch_free(s);
    }
    assert_true(stopped > 500);
}

TEST(sliding_never_enters_or_crosses_a_wall) {
    static const double strides[] = {0.01, 0.2, 1, 7, 1e20};
    for (int32_t seed = 0; seed < 32; seed++) {
        float radius = radii[seed % 4];
        sketch *s = sketch_random(seed, 24, 20, seed % 3 ? "#" : "#1P", radius > 0.5 ? 30 : 200, 1);
        grue_vec3 at = any_centre(s);
        while (clearance(s, at, 0) < fmax(radius, 0.1)) at = any_centre(s);
        double *lengths = flood_lengths(s, (int32_t)at.x, (int32_t)at.y, 1, 0);
        double angle = 0;
        for (int32_t i = 0; i < 2000; i++) {
            if (i % 8 == 0) angle = i % 16 ? pick(s, 360) : pick(s, 8) * 45;
            double stride = strides[pick(s, 5)];
            grue_vec3 next = grue_grid_slide(
                s->grid, at, xy(at.x + grue_cos(angle) * stride, at.y + grue_sin(angle) * stride),
                radius);
            assert_true(apart(at, next) <= stride + 0.003);
            at = next;
            assert_true(clearance(s, at, 0) > fmax(radius - 0.002, 0));
            assert_true(lengths[(int32_t)at.y * 24 + (int32_t)at.x] < INFINITY);
        }
        free(lengths);
        sketch_free(s);
    }
}

TEST(sliding_keeps_its_speed_along_a_wall_and_rounds_a_corner) {
    sketch *s = sketch_text("..............................\n"
                            "..............................\n"
                            "############################.#\n"
                            "..............................\n");
    grue_vec3 at = xy(0.5, 1.6);
    for (int32_t i = 1; i <= 200; i++) {
        at = grue_grid_slide(s->grid, at, xy(at.x + 0.1, at.y + 0.1), 0.4F);
        assert_near(apart(at, xy(0.5 + 0.1 * i, 1.6)), 0, 1e-3);
    }
    assert_near(apart(grue_grid_slide(s->grid, xy(1, 1), xy(26, 9), 0.4F), xy(26, 1.6)), 0, 1e-3);
    for (int32_t wide = 0; wide < 2; wide++) {
        at = xy(28.2, 1);
        for (int32_t i = 0; i < 3000; i++)
            at = grue_grid_slide(s->grid, at, xy(at.x, at.y + 0.05), wide ? 0.52F : 0.5F);
        assert_int_equal(at.y > 3, !wide);
    }
    sketch_free(s);
}

TEST(sliding_pushes_a_body_out_and_follows_the_floor) {
    sketch *s = sketch_text("##.12.\n");
    assert_near(grue_grid_slide(s->grid, xy(2.1, 0.5), xy(2.1, 0.5), 0.4F).x, 2.4, 1e-4);
    assert_near(grue_grid_slide(s->grid, xy(0.5, 0.5), xy(0.5, 0.5), 0.4F).x, 2.4, 1e-4);
    grue_vec3 at = grue_grid_slide(s->grid, xy(2.5, 0.5), xy(5.5, 0.5), 0.4F);
    assert_near(at.x, 4.6, 1e-4);
    assert_near(at.z, 0.8, 1e-6);
    assert_near(grue_grid_slide(s->grid, xy(2.5, 0.5), xy(3.5, 0.5), 2).x, 3.5, 1e-4);
    sketch_free(s);
}

TEST(the_nearest_place_is_as_near_as_any_that_a_fine_search_finds) {
    for (int32_t seed = 0; seed < 30; seed++) {
        sketch *s = sketch_random(seed, 20, 18, "#", 12, 7);
        float radius = radii[1 + seed % 3];
        grue_question question = {.kind = GRUE_ASK_NEAREST, .radius = radius, .range = 3};
        for (int32_t i = 0; i < 12; i++) {
            question.to = any_point(s);
            grue_answer answer = ask(s, question);
            double found =
                answer.status == GRUE_ANSWER_WHOLE ? apart(answer.point, question.to) : 3;
            assert_true(found <= 3.001);
            if (answer.status == GRUE_ANSWER_WHOLE)
                assert_true(clearance(s, answer.point, 0) > radius - 0.002);
            for (int32_t y = 0; y < 18 * 8; y++) {
                for (int32_t x = 0; x < 20 * 8; x++) {
                    grue_vec3 other = xy(x / 8.0, y / 8.0);
                    if (apart(other, question.to) < found - (radius > 0.5 ? 0.5 : 0.1))
                        assert_true(clearance(s, other, 0) < radius);
                }
            }
        }
        sketch_free(s);
    }
}

static grue_answer sample(sketch *s, grue_vec3 from, float range, uint32_t flags, uint64_t seed) {
    return ask(s, (grue_question){.kind = GRUE_ASK_SAMPLE,
                                  .from = from,
                                  .to = from,
                                  .range = range,
                                  .radius = 0.3F,
                                  .flags = flags,
                                  .seed = seed});
}

TEST(samples_are_even_over_the_floor_that_can_be_reached) {
    sketch *s = sketch_text(".....#..\n"
                            ".###.#..\n"
                            ".....#..\n");
    for (int32_t buried = 0; buried < 2; buried++) {
        int32_t counts[3][8] = {{0}};
        int32_t cells = buried ? 18 : 12;
        for (int32_t seed = 0; seed < cells * 400; seed++) {
            grue_vec3 at = sample(s, xy(0.5 + buried, 1.5), INFINITY, 0, seed).point;
            assert_true(clearance(s, at, 0) > 0.298);
            counts[(int32_t)at.y][(int32_t)at.x]++;
        }
        for (int32_t i = 0; i < 24; i++) {
            bool reached = can_stand(s, i % 8, i / 8, 0) && (buried || i % 8 < 5);
            int32_t count = counts[i / 8][i % 8];
            assert_near(count, reached ? 400 : 0, reached ? 80 : 0);
        }
    }
    for (int32_t seed = 0; seed < 200; seed++)
        assert_true(apart(sample(s, xy(0.5, 1.5), 2, 0, seed).point, xy(0.5, 1.5)) <= 2.0001);
    assert_int_equal(sample(s, xy(2.5, 1.5), 0.4F, 0, 1).status, GRUE_ANSWER_FAILED);
    sketch_free(s);
}

TEST(a_sample_finds_the_one_free_cell_of_a_large_level) {
    sketch *s = sketch_blank(300, 300);
    for (int32_t i = 0; i < 300 * 300; i++) s->cells[i] = i != 300 * 200 + 77;
    sketch_start(s);
    assert_near(apart(sample(s, xy(1, 1), 1000, 0, 9).point, xy(77.5, 200.5)), 0, 0.3);
    sketch_free(s);
}

TEST(hidden_samples_prefer_hiding_places_and_then_the_unseen) {
    sketch *s = sketch_text("h....#h\n"
                            "..#..##\n"
                            "...h...\n");
    grue_vec3 from = xy(0.5, 1.5);
    int32_t first = 0;
    for (int32_t seed = 0; seed < 100; seed++) {
        grue_vec3 at = sample(s, from, 20, GRUE_QUESTION_HIDDEN, seed).point;
        assert_true(apart(at, xy(0.5, 0.5)) == 0 || apart(at, xy(3.5, 2.5)) == 0);
        first += at.y < 1;
    }
    assert_in_range(first, 30, 70);
    assert_int_equal(grue_grid_set_terrain(s->grid, 0, 0, GRUE_TERRAIN_FLOOR), GRUE_OK);
    assert_int_equal(grue_grid_set_terrain(s->grid, 3, 2, GRUE_TERRAIN_FLOOR), GRUE_OK);
    for (int32_t seed = 0; seed < 100; seed++) {
        grue_vec3 at = sample(s, from, 20, GRUE_QUESTION_HIDDEN, seed).point;
        assert_near(gr_grid_sight(s->grid, from, at, 0, 0), 0, 0);
        assert_int_equal(sample(s, from, 1, GRUE_QUESTION_HIDDEN, seed).status, GRUE_ANSWER_WHOLE);
    }
    sketch_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_stops_where_the_body_first_touches),
        cmocka_unit_test(sliding_never_enters_or_crosses_a_wall),
        cmocka_unit_test(sliding_keeps_its_speed_along_a_wall_and_rounds_a_corner),
        cmocka_unit_test(sliding_pushes_a_body_out_and_follows_the_floor),
        cmocka_unit_test(the_nearest_place_is_as_near_as_any_that_a_fine_search_finds),
        cmocka_unit_test(samples_are_even_over_the_floor_that_can_be_reached),
        cmocka_unit_test(a_sample_finds_the_one_free_cell_of_a_large_level),
        cmocka_unit_test(hidden_samples_prefer_hiding_places_and_then_the_unseen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
