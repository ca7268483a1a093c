/* A world stays correct after 60 days, which is past 2^32 milliseconds. */
#include "rig.h"

#include "grue/arena_save.h"
#include "grue/life.h"

static grue_arena *open_arena(int genre, meter *memory) {
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = genre_pack(genre);
    def.allocator = metered(memory);
    def.duration = GRUE_NEVER;
    grue_arena *arena;
    assert_int_equal(grue_arena_create(&def, &arena), GRUE_OK);
    assert_int_equal(grue_arena_tick(arena), GRUE_OK);
    return arena;
}

/* Ten seconds of ordinary ticks, and the rest in long strides. */
static void pass_a_day(grue_arena *arena) {
    for (int i = 0; i < 100; i++)
        assert_int_equal(grue_arena_step(arena, GRUE_SECOND / 10), GRUE_OK);
    for (int i = 0; i < 10; i++)
        assert_int_equal(grue_arena_step(arena, GRUE_DAY / 10 - GRUE_SECOND), GRUE_OK);
    assert_consistent(grue_arena_world(arena), "a day");
}

TEST(every_genre_stays_consistent_and_its_memory_flat) {
    for (int genre = 0; genre < GENRE_COUNT; genre++) {
        meter memory = {0};
        grue_arena *arena = open_arena(genre, &memory);
        for (int day = 0; day < 20; day++) pass_a_day(arena);
        size_t early = memory.held;
        for (int day = 20; day < 60; day++) pass_a_day(arena);
        assert_int_equal(grue_arena_time(arena), 60 * GRUE_DAY);
        assert_in_range(memory.held, 1, early + early / 4);
        grue_buffer save = {0};
        uint64_t hash = grue_arena_hash(arena);
        assert_int_equal(grue_arena_save(arena, &save), GRUE_OK);
        assert_int_equal(grue_arena_load(arena, save.data, save.size, NULL), GRUE_OK);
        assert_int_equal(grue_arena_hash(arena), hash);
        grue_buffer_free(&save);
        grue_arena_destroy(arena);
    }
}

/* Folds in what is asked of each body over 20 seconds, with the bodies doing as they are asked. */
static uint64_t intents_from(int genre, grue_time start, int32_t *total) {
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = genre_pack(genre);
    def.timed_actions = true;
    grue_world *world;
    assert_int_equal(grue_world_create(&def, &world), GRUE_OK);
    assert_int_equal(grue_world_step(world, start), GRUE_OK);
    assert_int_equal(grue_world_populate(world), GRUE_OK);
    uint64_t hash = 0;
    for (int32_t tick = 0, count; tick < 400; tick++) {
        assert_int_equal(grue_world_step(world, GRUE_SECOND / 20), GRUE_OK);
        const grue_intent *it = grue_world_intents(world, &count);
        grue_body bodies[256];
        assert_in_range(count, 0, 256);
        for (int32_t i = 0; i < count; i++, it++, ++*total) {
            grue_actor_info info = {0};
            (void)grue_actor_get(world, it->actor, &info, sizeof info);
            bodies[i] = (grue_body){it->actor, info.position, info.facing, info.hp};
            if (i > 0 && bodies[i - 1].actor.slot == it->actor.slot) bodies[i] = bodies[i - 1];
            grue_intent_apply(world, it, &bodies[i], GRUE_SECOND / 20);
            if (it->kind == GRUE_INTENT_BARK) continue; /* their dice are seeded by the time */
            const int32_t said[] = {tick, (int32_t)it->kind, (int32_t)it->actor.slot, it->name};
            hash = grue_hash_bytes(hash, said, sizeof said);
            hash = grue_hash_bytes(hash, &bodies[i].position, sizeof bodies[i].position);
        }
        (void)grue_world_write_bodies(world, bodies, count);
    }
    grue_world_destroy(world);
    return hash;
}

/* A clock kept in a float or in 32 bits anywhere would make the two differ. */
TEST(creatures_act_on_the_sixtieth_day_exactly_as_on_the_first) {
    for (int genre = 0; genre < GENRE_COUNT; genre++) {
        int32_t total = 0;
        uint64_t first = intents_from(genre, GRUE_DAY, &total);
        if (intents_from(genre, 61 * GRUE_DAY, &total) != first) fail_msg("%s", genre_path(genre));
        assert_true(total > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_genre_stays_consistent_and_its_memory_flat),
        cmocka_unit_test(creatures_act_on_the_sixtieth_day_exactly_as_on_the_first)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
