/* Scripts in a crowd: threads, the world's allocator, and the hash. */
#include "fixture.h"

#include <pthread.h>
#include <stdlib.h>

enum { WORKERS = 3, CROWD = 700 };

static const char content[] =
    "grue: 1\n"
    "goals:\n"
    "  fidget:\n"
    "    lua:\n"
    "      variables: {sum: 0, mood: none}\n"
    "      script: |\n"
    "        function update(self)\n"
    "          self.mood = spin{calm = 5, cross = 2, greedy = 0.05}\n"
    "          self.sum = self.sum + math.random() ^ 1.5\n"
    "          local hoard = {}\n"
    "          while self.mood == 'greedy' do hoard = {hoard} end\n"
    "          if self.mood == 'cross' then push('wait', math.random(2) / 20) end\n"
    "        end\n"
    "brains: {restless: {start: up, states: {up: {goal: fidget}}}}\n"
    "creatures: {imp: {brain: restless}}\n";

typedef struct share {
    grue_task_fn *task;
    void *data;
    int32_t count, worker;
} share;

static void *work(void *user) {
    const share *own = user;
    for (int32_t i = own->worker; i < own->count; i += WORKERS)
        own->task(own->data, i, own->worker);
    return NULL;
}

static void run_threads(void *user, grue_task_fn *task, void *data, int32_t count) {
    *(bool *)user |= count >= WORKERS;
    pthread_t threads[WORKERS];
    share shares[WORKERS];
    for (int32_t i = 0; i < WORKERS; i++) {
        shares[i] = (share){task, data, count, i};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &shares[i]), 0);
    }
    for (int32_t i = 0; i < WORKERS; i++) pthread_join(threads[i], NULL);
}

static game *open_crowd(grue_world_def def, int count) {
    static game self;
    self = (game){.def = def, .extend = grue_lua_register};
    game_open(&self, content);
    grue_actor_def imp;
    grue_actor_defaults(&imp, sizeof imp);
    imp.creature = grue_pack_find(self.pack, "creatures", "imp");
    grue_actor actor;
    while (count-- > 0) assert_int_equal(grue_actor_create(self.world, &imp, &actor), GRUE_OK);
    return &self;
}

static uint64_t hash_of_run(grue_world_def def) {
    game *self = open_crowd(def, CROWD);
    for (int i = 0; i < 6; i++) assert_int_equal(grue_world_step(self->world, TICK), GRUE_OK);
    uint64_t hash = grue_world_hash(self->world);
    game_close(self);
    return hash;
}

TEST(threads_and_tracing_give_the_same_hash) {
    bool shared = false;
    uint64_t alone = hash_of_run((grue_world_def){0});
    assert_int_equal(alone, hash_of_run((grue_world_def){.jobs = {run_threads, WORKERS, &shared}}));
    assert_true(shared);
    assert_int_equal(alone, hash_of_run((grue_world_def){.trace = GRUE_TRACE_DECISIONS}));
    assert_int_not_equal(alone, hash_of_run((grue_world_def){.seed = 2}));
}

typedef struct ration {
    bool refuses;
    int large;
} ration;

static void *resize(void *user, void *block, size_t size) {
    ration *self = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    if (size > 4 << 20 && self->refuses) return NULL;
    self->large += size > 4 << 20;
    return realloc(block, size);
}

TEST(the_state_is_one_block_from_the_world) {
    ration given = {.refuses = true};
    game *self = open_crowd((grue_world_def){.allocator = {resize, &given}}, 5);
    assert_int_equal(grue_world_step(self->world, TICK), GRUE_ERROR_MEMORY);
    given.refuses = false;
    for (int i = 0; i < 20; i++) assert_int_equal(grue_world_step(self->world, TICK), GRUE_OK);
    assert_int_equal(given.large, 1);
    game_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_and_tracing_give_the_same_hash),
                                       cmocka_unit_test(the_state_is_one_block_from_the_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
