/* Changes, history, memory and bad input. */
#include "sketch.h"

#include <stdlib.h>

static grue_question any_question(sketch *s) {
    grue_question question = {.eye = 1.6F, .height = 1.8F};
    question.kind = (grue_question_kind)pick(s, GRUE_ASK_SAMPLE + 1);
    question.flags = (uint32_t)pick(s, 16);
    question.seed = grue_random_next(&s->random);
    question.from = any_point(s);
    question.to = any_point(s);
    question.radius = 0.3F * (float)pick(s, 5);
    question.range = 10.0F * (float)pick(s, 6);
    return question;
}

static void assert_same(grue_answer a, grue_answer b) {
    assert_int_equal(a.status, b.status);
    assert_near(a.value, b.value, 0);
    assert_near(apart(a.point, b.point), 0, 0);
    assert_int_equal(a.path_count, b.path_count);
    for (int32_t i = 0; i < a.path_count; i++) assert_near(apart(a.path[i], b.path[i]), 0, 0);
}

static void undo_changes(grue_grid *grid) {
    gr_grid_change change;
    for (int64_t cursor = 0; gr_grid_next_change(grid, &cursor, &change);)
        (void)grue_grid_set_terrain(grid, change.x, change.y, grid->level->cells[cursor - 1]);
}

TEST(a_grid_restored_from_its_changes_answers_the_same_at_the_same_cost) {
    sketch *old = sketch_random(2, 66, 50, "##DL1Pho", 110, 5);
    uint64_t untouched = gr_grid_revision(old->grid);
    assert_int_equal(gr_grid_prepare(old->grid, 0.9F, GRUE_QUESTION_OPENS_DOORS), GRUE_OK);
    for (int32_t round = 0; round < 10; round++) {
        for (int32_t i = 0; i < 60; i++) edit_at_random(old, "#..DP");
        sketch *fresh = sketch_random(2, 66, 50, "##DL1Pho", 110, 5);
        int32_t count = 0;
        gr_grid_change change;
        for (int64_t cursor = 0; gr_grid_next_change(old->grid, &cursor, &change); count++) {
            (void)grue_grid_set_terrain(fresh->grid, change.x, change.y, change.terrain);
            (void)grue_grid_set_door(fresh->grid, change.x, change.y, change.open);
        }
        assert_int_equal(count, old->grid->change_count);
        assert_int_equal(gr_grid_revision(fresh->grid), gr_grid_revision(old->grid));
        assert_int_not_equal(gr_grid_revision(fresh->grid), untouched);
        for (int32_t i = 0; i < 300; i++) {
            grue_question question = any_question(old);
            assert_same(ask(old, question), ask(fresh, question));
            assert_int_equal(gr_search_work(old->search), gr_search_work(fresh->search));
        }
        sketch_free(fresh);
    }
    undo_changes(old->grid);
    assert_int_equal(old->grid->change_count, 0);
    assert_int_equal(gr_grid_revision(old->grid), untouched);
    sketch_free(old);
}

typedef struct meter {
    int32_t calls, fail_at, live;
} meter;

static void *metered(void *user, void *block, size_t size) {
    meter *m = user;
    if (size == 0) {
        m->live--;
        free(block);
        return NULL;
    }
    if (++m->calls == m->fail_at) return NULL;
    m->live += block == NULL;
    return realloc(block, size);
}

/* Whichever allocation fails, asking again gives what a grid that never failed gives. */
static void work_through(const grue_allocator *allocator) {
    sketch *s = sketch_random(4, 40, 30, "#D", 50, 4);
    grue_grid *grid = NULL;
    grue_search *search = NULL;
    while (grue_grid_create(&s->level, allocator, &grid) != GRUE_OK) assert_null(grid);
    while (grue_search_create(allocator, &search) != GRUE_OK) assert_null(search);
    (void)gr_grid_prepare(grid, 0.9F, 0);
    for (int32_t i = 0; i < 16 * 8; i++) {
        int32_t x = i % 8 * 2 + i / 8 % 2;
        if (grue_grid_set_terrain(grid, x, i / 8, GRUE_TERRAIN_WALL) == GRUE_ERROR_MEMORY) {
            assert_int_equal(gr_grid_revision(grid), gr_grid_revision(s->grid));
            assert_int_equal(grue_grid_set_terrain(grid, x, i / 8, GRUE_TERRAIN_WALL), GRUE_OK);
        }
        assert_int_equal(grue_grid_set_terrain(s->grid, x, i / 8, GRUE_TERRAIN_WALL), GRUE_OK);
    }
    for (int32_t i = 0; i < 50; i++) {
        grue_question question = any_question(s);
        grue_answer answer;
        if (grue_grid_ask(grid, search, &question, &answer) == GRUE_ERROR_MEMORY)
            assert_int_equal(grue_grid_ask(grid, search, &question, &answer), GRUE_OK);
        assert_same(answer, ask(s, question));
    }
    grue_search_destroy(search);
    grue_grid_destroy(grid);
    sketch_free(s);
}

TEST(every_failed_allocation_is_survived) {
    meter m = {0};
    for (int32_t fail_at = 1; m.calls >= m.fail_at; fail_at++) {
        m = (meter){.fail_at = fail_at};
        work_through(&(grue_allocator){metered, &m});
        assert_int_equal(m.live, 0);
    }
    assert_true(m.calls > 30);
}

TEST(questions_and_doors_stop_allocating) {
    meter m = {0};
    grue_allocator allocator = {metered, &m};
    sketch *s = sketch_random(6, 50, 50, "#D", 90, 4);
    grue_search_destroy(s->search);
    grue_grid_destroy(s->grid);
    assert_int_equal(grue_grid_create(&s->level, &allocator, &s->grid), GRUE_OK);
    assert_int_equal(grue_search_create(&allocator, &s->search), GRUE_OK);
    for (int32_t round = 0; round < 3; round++) {
        m.calls = 0;
        s->random.counter = 0;
        for (int32_t i = 0; i < 1500; i++) {
            grue_question question = any_question(s);
            assert_int_equal(gr_grid_prepare(s->grid, question.radius, question.flags), GRUE_OK);
            (void)grue_grid_set_door(s->grid, (int32_t)question.to.x, (int32_t)question.to.y, true);
            (void)ask(s, question);
        }
        undo_changes(s->grid);
    }
    assert_int_equal(m.calls, 0);
    sketch_free(s);
}

TEST(wild_numbers_give_finite_answers) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e9F,
                                 -1,  0,        1e-30F,    64,    63.5F};
    sketch *s = sketch_random(7, 64, 64, "#DcPh", 60, 4);
    for (int32_t i = 0; i < 6000; i++) {
        grue_question q = any_question(s);
        float *const fields[] = {&q.from.x, &q.from.y, &q.from.z, &q.to.x, &q.to.y,
                                 &q.to.z,   &q.radius, &q.range,  &q.eye,  &q.height};
        for (int32_t k = 0; k < 3; k++) {
            float *field = fields[pick(s, GR_COUNT(fields))];
            *field = wild[pick(s, GR_COUNT(wild))];
        }
        grue_answer answer = ask(s, q);
        assert_true(isfinite(answer.value) && isfinite(answer.point.x) &&
                    isfinite(answer.point.y) && isfinite(answer.point.z));
        if (q.kind == GRUE_ASK_SIGHT) assert_near(answer.value, 0.5, 0.5);
        assert_false(gr_grid_blocked_at(s->grid, grue_grid_slide(s->grid, q.from, q.to, q.radius)));
        int32_t x;
        int32_t y;
        if (gr_grid_first_door(s->grid, q.from, q.to, q.radius, &x, &y))
            assert_int_equal(grue_grid_cell(s->grid, x, y).terrain, terrain_of('D'));
        if (gr_grid_blocked_at(s->grid, q.to))
            assert_false(gr_grid_reachable(s->grid, q.from, q.to, 0.3F, 0));
    }
    sketch_free(s);
}

TEST(misuse_is_refused) {
    sketch *s = sketch_text(".D\n");
    grue_grid *grid;
    grue_answer answer;
    assert_int_equal(grue_grid_set_door(s->grid, 0, 0, true), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_grid_set_terrain(s->grid, 2, 0, 0), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_grid_set_terrain(s->grid, 0, 0, 99), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_grid_ask(s->grid, NULL, &(grue_question){.kind = GRUE_ASK_PATH}, &answer),
                     GRUE_ERROR_ARGUMENT);
    static const grue_question spare[] = {
        {.flags = 2 * GRUE_QUESTION_NO_LINKS}, {.reserved = {1}}, {.reserved = {0, 1}}};
    for (int32_t i = 0; i < 3; i++)
        assert_int_equal(grue_grid_ask(s->grid, s->search, &spare[i], &answer),
                         GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_grid_ask(s->grid, s->search, &(grue_question){0}, &answer), GRUE_OK);
    grue_level level = s->level;
    level.terrain_count = 2;
    assert_int_equal(grue_grid_create(&level, NULL, &grid), GRUE_ERROR_ARGUMENT);
    level.width = 8193;
    assert_int_equal(grue_grid_create(&level, NULL, &grid), GRUE_ERROR_LIMIT);
    sketch_free(s);
}

TEST(a_level_without_cells_leaves_questions_to_their_fallbacks) {
    sketch *s = sketch_start(sketch_blank(0, 0));
    assert_int_equal(ask_path(s, xy(1, 1), xy(5, 5), 0.4F, 0).status, GRUE_ANSWER_NONE);
    assert_near(grue_grid_slide(s->grid, xy(1, 1), xy(-5, 5), 0.4F).x, -5, 0);
    sketch_free(s);
}

TEST(the_far_end_of_the_widest_level_is_as_exact_as_the_near_end) {
    sketch *s = sketch_blank(8192, 3);
    s->level.cell = 0.7;
    s->cells[8190] = s->cells[8192 + 8190] = GRUE_TERRAIN_WALL;
    sketch_start(s);
    grue_vec3 at = xy(0.35, 0.35);
    grue_answer answer = ask_path(s, at, xy(8191.5 * 0.7, 0.35), 0.35F, 0);
    assert_int_equal(answer.status, GRUE_ANSWER_WHOLE);
    for (int32_t i = 0; i < answer.path_count; i++)
        at = grue_grid_slide(s->grid, at, answer.path[i], 0.35F);
    assert_near(apart(at, xy(8191.5 * 0.7, 0.35)), 0, 0.002);
    sketch_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_restored_from_its_changes_answers_the_same_at_the_same_cost),
        cmocka_unit_test(every_failed_allocation_is_survived),
        cmocka_unit_test(questions_and_doors_stop_allocating),
        cmocka_unit_test(wild_numbers_give_finite_answers),
        cmocka_unit_test(misuse_is_refused),
        cmocka_unit_test(a_level_without_cells_leaves_questions_to_their_fallbacks),
        cmocka_unit_test(the_far_end_of_the_widest_level_is_as_exact_as_the_near_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
