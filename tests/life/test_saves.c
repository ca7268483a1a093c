/* The time of day, schedules and voices come back from a save as they were. */
#include "grue/save.h"
#include "stage.h"

static void save_and_load(grue_world *world) {
    grue_buffer save = {0};
    assert_int_equal(grue_world_save(world, NULL, 0, &save), GRUE_OK);
    assert_int_equal(grue_world_load(world, save.data, save.size, NULL), GRUE_OK);
    grue_buffer_free(&save);
}

TEST(a_level_that_is_saved_and_loaded_plays_the_same) {
    stage plain = stage_load("tests/life/soak.yaml", NULL);
    stage broken = stage_load("tests/life/soak.yaml", NULL);
    stage_begin(&plain, NULL);
    stage_begin(&broken, NULL);
    for (int second = 0; second < 900; second += 5) {
        stage_play(&plain, second);
        stage_play(&broken, second);
        assert_int_equal(grue_world_hash(plain.world), grue_world_hash(broken.world));
        if (second % 20 == 0) { /* so that some saves hold a skip that is still to happen */
            grue_time time = second % 24 * GRUE_HOUR;
            assert_int_equal(grue_world_skip_to(plain.world, time), GRUE_OK);
            assert_int_equal(grue_world_skip_to(broken.world, time), GRUE_OK);
        }
        save_and_load(broken.world);
    }
    stage_close(&plain);
    stage_close(&broken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_that_is_saved_and_loaded_plays_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
