/* What holds of every plan, tried on random battles. */
#include "battle.h"
#include "grue/save.h"

static grue_plan preview(const stage *level) {
    grue_plan plan;
    assert_int_equal(grue_turn_preview(level->world, actor(level, "b0"), &plan, sizeof plan),
                     GRUE_OK);
    return plan;
}

/* `calls` is how many it took. */
static grue_plan first_plan(const stage *level, int32_t budget, int32_t *calls) {
    grue_plan plan = {.thinking = true};
    grue_actor me = actor(level, "b0");
    assert_int_equal(grue_turn_begin(level->world, me), GRUE_OK);
    for (*calls = 0; plan.thinking; ++*calls)
        assert_int_equal(grue_turn_next(level->world, me, budget, &plan, sizeof plan), GRUE_OK);
    return plan;
}

TEST(an_enemy_never_perceived_changes_no_plan) {
    grue_random random = grue_random_stream(2, "battles");
    int32_t tried = 0;
    for (int32_t i = 0; i < 150; i++) {
        battle fight = random_battle(&random);
        stage bare = load_battle(&fight, "");
        stage level =
            load_battle(&fight, "  lurker: {creature: swiper, faction: blue, at: [0.5, 0.5]}\n");
        grue_plan without = preview(&bare);
        for (int32_t cell = 0; cell < WIDTH * HEIGHT; cell++) {
            int32_t x = cell % WIDTH, y = cell / WIDTH;
            if (!is_free(&fight, x, y) ||
                in_sight(&level, fight.bodies[0].x, fight.bodies[0].y, x, y))
                continue;
            grue_body lurker = {actor(&level, "lurker"), {(float)x + 0.5F, (float)y + 0.5F}, 0, 1};
            assert_int_equal(grue_world_write_bodies(level.world, &lurker, 1), GRUE_OK);
            grue_plan with = preview(&level);
            if (!plans_are_equal(&with, &without)) fail_msg("battle %d, lurker at %d, %d", i, x, y);
            tried++;
        }
        strike(&bare);
        strike(&level);
    }
    assert_true(tried > 2000);
}

TEST(a_preview_changes_nothing_and_comes_true) {
    grue_random random = grue_random_stream(3, "battles");
    for (int32_t i = 0; i < 100; i++) {
        battle fight = random_battle(&random);
        stage level = load_battle(&fight, "");
        int32_t calls, before, after;
        uint64_t hash = grue_world_hash(level.world);
        (void)grue_world_trace(level.world, &before);
        grue_plan foreseen = preview(&level);
        (void)grue_world_trace(level.world, &after);
        assert_true(grue_world_hash(level.world) == hash && before == after);
        grue_plan made = first_plan(&level, 0, &calls);
        assert_true(plans_are_equal(&foreseen, &made));
        hash = grue_world_hash(level.world);
        (void)preview(&level);
        assert_true(grue_world_hash(level.world) == hash);
        strike(&level);
    }
}

TEST(a_budget_spreads_the_search_and_gives_the_same_plan) {
    grue_random random = grue_random_stream(4, "battles");
    int32_t all_calls = 0;
    for (int32_t i = 0; i < 100; i++) {
        battle fight = random_battle(&random);
        stage level = load_battle(&fight, "");
        int32_t calls;
        grue_plan whole = first_plan(&level, 0, &calls);
        uint64_t hash = grue_world_hash(level.world);
        assert_int_equal(calls, 1);
        open_arena(&level, GRUE_TRACE_EVENTS, 1);
        grue_plan spread = first_plan(&level, 40, &calls);
        assert_true(plans_are_equal(&whole, &spread));
        assert_true(grue_world_hash(level.world) == hash);
        all_calls += calls;
        strike(&level);
    }
    assert_true(all_calls > 500);
}

TEST(a_search_in_progress_survives_a_save) {
    grue_random random = grue_random_stream(7, "battles");
    for (int32_t i = 0; i < 20; i++) {
        battle fight = random_battle(&random);
        stage level = load_battle(&fight, ""), copy = load_battle(&fight, "");
        grue_actor me = actor(&level, "b0");
        grue_plan plan = {.thinking = true}, other;
        grue_buffer save = {0};
        assert_int_equal(grue_turn_begin(level.world, me), GRUE_OK);
        while (plan.thinking) {
            assert_int_equal(grue_world_save(level.world, NULL, 0, &save), GRUE_OK);
            assert_int_equal(grue_world_load(copy.world, save.data, save.size, NULL), GRUE_OK);
            assert_int_equal(grue_turn_next(level.world, me, 100, &plan, sizeof plan), GRUE_OK);
            assert_int_equal(grue_turn_next(copy.world, me, 100, &other, sizeof other), GRUE_OK);
            assert_true(plans_are_equal(&plan, &other));
            assert_true(grue_world_hash(level.world) == grue_world_hash(copy.world));
        }
        grue_buffer_free(&save);
        strike(&level);
        strike(&copy);
    }
}

static uint64_t played_hash(stage *level, grue_trace_level trace) {
    open_arena(level, trace, 1);
    while (!grue_arena_ended(level->arena))
        assert_int_equal(grue_arena_tick(level->arena), GRUE_OK);
    return grue_arena_hash(level->arena);
}

TEST(tracing_changes_nothing) {
    grue_random random = grue_random_stream(5, "battles");
    for (int32_t i = 0; i < 100; i++) {
        battle fight = random_battle(&random);
        stage level = load_battle(&fight, "");
        uint64_t quiet = played_hash(&level, GRUE_TRACE_OFF);
        assert_true(played_hash(&level, GRUE_TRACE_DECISIONS) == quiet);
        strike(&level);
    }
}

TEST(the_hottest_place_has_the_chosen_score) {
    grue_random random = grue_random_stream(6, "battles");
    for (int32_t i = 0; i < 100; i++) {
        battle fight = random_battle(&random);
        stage level = load_battle(&fight, "");
        open_arena(&level, GRUE_TRACE_DECISIONS, 1);
        assert_int_equal(grue_arena_tick(level.arena), GRUE_OK);
        const grue_arena_record *record = find_record(&level, "place");
        double hottest = -INFINITY;
        for (; strcmp(record->event, "choose") != 0; record++)
            if (strcmp(record->event, "place") == 0)
                hottest = fmax(hottest, number_in(record, "score"));
        assert_near(hottest, number_in(record, "score"), 1e-6);
        strike(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enemy_never_perceived_changes_no_plan),
        cmocka_unit_test(a_preview_changes_nothing_and_comes_true),
        cmocka_unit_test(a_budget_spreads_the_search_and_gives_the_same_plan),
        cmocka_unit_test(a_search_in_progress_survives_a_save),
        cmocka_unit_test(tracing_changes_nothing),
        cmocka_unit_test(the_hottest_place_has_the_chosen_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
