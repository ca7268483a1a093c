/* Rolling back a world whose game answers for space. From the second restore on, memory is used
 * again, so each test restores several times. */
#include "grue/life.h"
#include "grue/turns.h"
#include "rig.h"

enum { RESTORES = 3, MOST_CALLS = 600 };

static struct {
    bool puts_off;
    int32_t asked;
} game;

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    (void)user, (void)questions;
    game.asked += count;
    for (int32_t i = 0; game.puts_off && i < count; i++) answers[i].status = GRUE_ANSWER_LATER;
}

static grue_world *open_world(const char *case_name) {
    grue_world_def def;
    grue_world *world;
    grue_world_defaults(&def, sizeof def);
    def.pack = try_pack("tests/saves/rollback.yaml", case_name, NULL);
    def.space.ask = ask;
    game.puts_off = true;
    OK(grue_world_create(&def, &world));
    OK(grue_world_populate(world));
    return world;
}

/* `play` must end alike from the world as it is, and after each restore to that. */
static void assert_replays(grue_world *world, void (*play)(grue_world *world)) {
    grue_snapshot *snapshot = NULL;
    OK(grue_world_take_snapshot(world, &snapshot));
    play(world);
    uint64_t hash = grue_world_hash(world);
    for (int32_t i = 0; i < RESTORES; i++) {
        OK(grue_world_restore(world, snapshot));
        play(world);
        assert_int_equal(grue_world_hash(world), hash);
    }
    grue_snapshot_destroy(snapshot);
    grue_world_destroy(world);
}

static void play_steps(grue_world *world) {
    game.asked = 0;
    for (int32_t i = 0; i < 10; i++) OK(grue_world_step(world, GRUE_SECOND / 10));
    assert_int_equal(game.asked, 3);
}

TEST(questions_that_were_yet_to_be_sent_are_sent) {
    grue_world *world = open_world("arrivals");
    OK(grue_world_step(world, GRUE_SECOND / 10));
    OK(grue_world_rest(world));
    game.puts_off = false;
    assert_replays(world, play_steps);
}

static void finish_turn(grue_world *world, grue_actor actor) {
    grue_plan plan = {.thinking = true};
    for (int32_t calls = 0; plan.thinking; calls++) {
        assert_in_range(calls, 0, MOST_CALLS);
        OK(grue_turn_next(world, actor, 0, &plan, sizeof plan));
    }
    OK(grue_turn_end(world, actor));
}

static void play_turns(grue_world *world) {
    finish_turn(world, grue_actor_find(world, "ann"));
    OK(grue_turn_begin(world, grue_actor_find(world, "bob")));
    finish_turn(world, grue_actor_find(world, "bob"));
}

TEST(a_turn_still_gives_up_on_an_answer) {
    grue_world *world = open_world("walkers");
    grue_plan plan;
    OK(grue_turn_begin(world, grue_actor_find(world, "ann")));
    OK(grue_turn_next(world, grue_actor_find(world, "ann"), 0, &plan, sizeof plan));
    assert_true(plan.thinking);
    assert_replays(world, play_turns);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(questions_that_were_yet_to_be_sent_are_sent),
        cmocka_unit_test(a_turn_still_gives_up_on_an_answer),
    };
    return cmocka_run_group_tests(tests, rig_begin, rig_end);
}
