#include "sketch.h"

/* Infinite if it is not heard. */
static double sound(sketch *s, grue_vec3 from, grue_vec3 to, float range) {
    grue_answer answer =
        ask(s, (grue_question){.kind = GRUE_ASK_SOUND, .from = from, .to = to, .range = range});
    return answer.status == GRUE_ANSWER_WHOLE ? answer.value : INFINITY;
}

#define SLACK 0.5 /* the last bend is looked for at the corners of the listener's cell alone */

enum { SIDE = 40, MOST_CORNERS = (SIDE + 1) * (SIDE + 1) + 1 };

typedef struct corners {
    int32_t count;
    grue_vec3 at[MOST_CORNERS];
    double length[MOST_CORNERS];
} corners;

static double by_corners(const sketch *s, const corners *c, grue_vec3 to) {
    double best = INFINITY;
    for (int32_t i = 0; i < c->count; i++) {
        double length = c->length[i] + apart(c->at[i], to);
        if (length < best && gr_grid_sight(s->grid, c->at[i], to, 0, 0) > 0) best = length;
    }
    return best;
}

/* The true distances to every corner that juts out, over lines of sight between them. */
static void measure_corners(const sketch *s, grue_vec3 from, corners *c) {
    *c = (corners){1, {from}, {0}};
    for (int32_t y = 0; y <= SIDE; y++) {
        for (int32_t x = 0; x <= SIDE; x++) {
            int32_t walls = 0;
            for (int32_t i = 0; i < 4; i++) walls += !can_stand(s, x - i % 2, y - i / 2, 0);
            if (walls != 1) continue;
            c->at[c->count] = xy(x, y);
            c->length[c->count++] = INFINITY;
        }
    }
    for (bool shorter = true; shorter;) {
        shorter = false;
        for (int32_t i = 1; i < c->count; i++) {
            double length = by_corners(s, c, c->at[i]);
            shorter |= length < c->length[i];
            c->length[i] = fmin(length, c->length[i]);
        }
    }
}

TEST(sound_takes_the_true_way_round) {
    static corners c;
    int32_t bent = 0, inexact = 0;
    for (int32_t seed = 0; seed < 40; seed++) {
        static const int32_t boxes[] = {360, 70, 40, 15}, longest[] = {1, 5, 1, 20};
        sketch *s = sketch_random(seed, SIDE, SIDE, "#", boxes[seed % 4], longest[seed % 4]);
        grue_vec3 from = seed % 3 ? any_point(s) : any_centre(s);
        measure_corners(s, from, &c);
        for (int32_t i = 0; i < 200 && !gr_grid_blocked_at(s->grid, from); i++) {
            grue_vec3 to = i % 3 ? any_point(s) : any_centre(s);
            if (gr_grid_blocked_at(s->grid, to)) continue;
            float range = i < 100 ? 500 : 20;
            double truth = by_corners(s, &c, to), heard = sound(s, from, to, range);
            assert_true(heard >= truth - 1e-3);
            if (truth < range - SLACK) assert_true(heard <= truth + SLACK);
            inexact += truth < range - SLACK && heard > truth + 1e-3;
            bent += heard < INFINITY && heard > apart(from, to) + 0.01;
        }
        sketch_free(s);
    }
    assert_true(bent > 1500);
    assert_in_range(inexact, 0, bent * 3 / 100);
}

static void set_doors(sketch *s, grue_id terrain, bool open) {
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        if (s->cells[i] != terrain_of('D')) continue;
        assert_int_equal(grue_grid_set_terrain(s->grid, i % SIDE, i / SIDE, terrain), GRUE_OK);
        if (open) assert_int_equal(grue_grid_set_door(s->grid, i % SIDE, i / SIDE, true), GRUE_OK);
    }
}

TEST(shut_doors_lie_between_open_ones_and_walls) {
    int32_t muffled = 0;
    for (int32_t seed = 0; seed < 200; seed++) {
        sketch *s = sketch_random(seed, SIDE, SIDE, "#D", seed % 2 ? 120 : 700, seed % 2 ? 6 : 1);
        grue_vec3 from = any_point(s), to = any_point(s);
        if (!gr_grid_blocked_at(s->grid, from) && !gr_grid_blocked_at(s->grid, to)) {
            double shut = sound(s, from, to, 5000);
            set_doors(s, terrain_of('D'), true);
            double open = sound(s, from, to, 5000);
            set_doors(s, terrain_of('#'), false);
            double walled = sound(s, from, to, 5000);
            assert_true(isinf(shut) == isinf(open) && shut <= walled + SLACK);
            assert_true(shut >= fmin(open + 5, walled) - SLACK);
            muffled += shut < walled - 1;
        }
        sketch_free(s);
    }
    assert_true(muffled > 10);
}

TEST(a_very_loud_sound_goes_a_very_long_way_round) {
    sketch *s = sketch_blank(1500, 3);
    for (int32_t x = 0; x < 1400; x++) s->cells[1500 + x] = (uint8_t)terrain_of('#');
    sketch_start(s);
    for (int32_t x = 0; x < 1400; x += 70) {
        double truth = hypot(1399.5 - 700, 0.5) + 1 + hypot(1399.5 - x, 0.5);
        assert_near(sound(s, xy(700.5, 0.5), xy(x + 0.5, 2.5), 3000), truth, 0.01);
        assert_near(sound(s, xy(x + 0.5, 0.5), xy(1399.5, 2.5), 3000),
                    hypot(1399.5 - x, 0.5) + 1 + hypot(0.5, 0.5), 0.01);
        assert_true(sound(s, xy(700.5, 0.5), xy(x + 0.5, 2.5), (float)truth - 1) == INFINITY);
    }
    sketch_free(s);
}

TEST(a_kept_flood_answers_as_a_fresh_one_does) {
    sketch *s = sketch_random(5, 40, 40, "##D\"wo", 90, 4);
    grue_vec3 sources[10];
    for (int32_t i = 0; i < 10; i++) sources[i] = any_point(s);
    int32_t heard = 0;
    for (int32_t i = 0; i < 1200; i++) {
        if (i % 100 == 0) edit_at_random(s, "#D");
        grue_vec3 from = sources[pick(s, 10)];
        grue_vec3 to = any_point(s);
        float range = i % 7 ? 25 : 15;
        double kept = sound(s, from, to, range);
        grue_search *used = s->search;
        assert_int_equal(grue_search_create(NULL, &s->search), GRUE_OK);
        assert_true(sound(s, from, to, range) == kept);
        grue_search_destroy(s->search);
        s->search = used;
        heard += kept < INFINITY;
    }
    assert_in_range(heard, 200, 1000);
    sketch_free(s);
}

TEST(doors_curtains_and_thin_walls_muffle) {
    sketch *s = sketch_text("..#....\n"
                            "..#....\n"
                            "..D.oc.\n"
                            "#######\n"
                            ".\".w.#.\n");
    assert_near(sound(s, xy(0.5, 2.5), xy(6.5, 2.5), 20), 6 + 5, 1e-3);
    assert_near(sound(s, xy(1.5, 0.5), xy(3.5, 0.5), 20), 2 * hypot(0.5, 1.5) + 1 + 5, 1e-3);
    assert_true(sound(s, xy(0.5, 2.5), xy(6.5, 2.5), 10.9F) == INFINITY);
    assert_int_equal(grue_grid_set_door(s->grid, 2, 2, true), GRUE_OK);
    assert_near(sound(s, xy(0.5, 2.5), xy(6.5, 2.5), 6), 6, 0);
    assert_near(sound(s, xy(1.5, 0.5), xy(3.5, 0.5), 20), 2 * hypot(0.5, 1.5) + 1, 1e-3);
    assert_near(sound(s, xy(0.5, 4.5), xy(4.5, 4.5), 20), 4 + 2 + 10, 1e-3);
    assert_true(sound(s, xy(4.5, 4.5), xy(6.5, 4.5), 99) == INFINITY);
    sketch_free(s);
}

TEST(a_sound_on_a_walls_face_stays_on_its_side) {
    sketch *s = sketch_text("..#..\n");
    assert_true(sound(s, xy(2, 0.5), xy(4.5, 0.5), 20) == INFINITY);
    assert_near(sound(s, xy(2, 0.5), xy(0.5, 0.5), 20), 1.5, 1e-3);
    assert_near(sound(s, xy(2.5, 0.5), xy(0.5, 0.5), 20), 2, 0.3);
    sketch_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_takes_the_true_way_round),
        cmocka_unit_test(shut_doors_lie_between_open_ones_and_walls),
        cmocka_unit_test(a_very_loud_sound_goes_a_very_long_way_round),
        cmocka_unit_test(a_kept_flood_answers_as_a_fresh_one_does),
        cmocka_unit_test(doors_curtains_and_thin_walls_muffle),
        cmocka_unit_test(a_sound_on_a_walls_face_stays_on_its_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
